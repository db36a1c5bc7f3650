"""The panel from which a player comes into a fight."""

import functools
from collections.abc import Sequence

import data
from bot.display.core import MENU_CHOICES, Button, Choice, Control, Menu, Message, Panel, Tone, bold, in_rows, plain
from bot.game.campaign.state import RosterEntry
from bot.game.core import Encounter, Sight
from bot.game.encounter.combatants import is_playing
from bot.game.wargame.take_command import unclaimed

ROLL_ONE = Button("Roll a character", "roll-character")


@functools.cache
def ready_made() -> dict[str, str]:
    """Stat lines, by what each is called."""
    return data.read("ready_made")


def join_panel(encounter: Encounter, sight: Sight, own: Sequence[RosterEntry]) -> Message:
    """`own` are this person's roster entries that are free to come."""
    fallen = [c for c in sight.visible() if c.player == sight.actor.user and not c.in_fight]
    lines = [*(plain(c.that("is out of the fight.")) for c in fallen[:3]), "**Who do you play?**"]
    controls: list[Control] = [Button(entry.name, "join-as", (entry.id,), "primary") for entry in own]
    if len(own) > 5:
        controls = [Menu("From the roster", "join-as", (), tuple(Choice(e.name, e.id) for e in own[:MENU_CHOICES]))]
    rows = in_rows(controls)
    if not is_playing(sight):
        lines += [f"{bold(kind)}: {stats}" for kind, stats in ready_made().items()]
        rows += in_rows(
            [Button(kind, "join-ready", (kind,), "secondary" if own else "primary") for kind in ready_made()]
        )
    rows.append(
        [
            Button("Make your own", "join-form"),
            *[ROLL_ONE] * (not encounter.header.ruleset.spec.has_units),
            *[Button("Take command", "commands", (0,))] * bool(unclaimed(sight)),
        ]
    )
    return Message([Panel("\n".join(lines), Tone.TURN)], rows, encounter_id=encounter.id)
