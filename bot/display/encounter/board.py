"""The live board: sides, health, conditions and what is awaited, as everyone may see them."""

import re
from collections.abc import Callable
from itertools import groupby

from bot.display import joust, magic, movement, orders, turns
from bot.display.combat import attacks, harm, morale
from bot.display.core import (
    MENU_CHOICES,
    Button,
    Control,
    Menu,
    Message,
    Panel,
    Tone,
    bold,
    chunks,
    in_rows,
    mention,
    plain,
    small,
)
from bot.display.core.combatants import health_text, public_sight, target_choice
from bot.display.creatures import cards, fantasy_combat
from bot.display.encounter.next_step import last_row, ways_on
from bot.display.map import pictures
from bot.display.siege import ships, walls
from bot.display.siege.panel import siege_button
from bot.display.wargame import melee, units
from bot.game.core import Combatant, Encounter, Sight
from bot.game.map.table import has_map, is_simultaneous
from bot.rules.core import Condition, agreeing, counted, listed, sounds_plural
from bot.rules.house import house_rules

ROSTER_LENGTH = 2_500
NOTES_LENGTH = 700

# What each feature adds to the board, in the order in which it is shown.
TAGS = (
    pictures.place_tags,
    movement.position_tags,
    walls.siege_tags,
    ships.ship_tags,
    harm.fatigue_tags,
    attacks.stance_tags,
    magic.spell_tags,
    units.army_tags,
)
"""Short public facts about a combatant, escaped."""
NOTES = (
    orders.who_is_awaited,
    turns.who_is_to_act,
    attacks.awaited_answers,
    fantasy_combat.awaited_openings,
    melee.melees_under_way,
    morale.awaited_checks,
    joust.awaited_picks,
    turns.who_has_declared,
    cards.face_down_cues,
    walls.work_under_way,
)
"""Lines under the sides: what is awaited."""
CONTROLS = (movement.position_menu, melee.melees_to_fight, units.battle_controls, siege_button, orders.board_buttons)


def board(encounter: Encounter) -> Message:
    with house_rules(encounter.header.house_rules):
        return _board(encounter)


def _board(encounter: Encounter) -> Message:
    sight = public_sight(encounter)
    lines, more = roster(sight), []
    if len("\n".join(lines)) > ROSTER_LENGTH:
        whole = chunks(roster(sight, _gathered), ROSTER_LENGTH)
        lines = [*whole[0], *[small("There are more than fit here.")] * (len(whole) > 1)]
        more = [Button("Everyone", "everyone", (0,))]
    if not lines:
        lines = [
            "Nobody is here yet.",
            "Players, press **Join**.",
            "Whoever started the fight adds the foes. It begins when everyone has pressed **Done**."
            if sight.header.is_unrefereed
            else "Referee, press **Act** to add their foes, and then **Next** to begin.",
        ]
    panels = [
        Panel(
            "\n".join([*_heading(sight), *lines]),
            Tone.TURN if sight.header.open else Tone.PLAIN,
            pictures.picture_of(sight),
        )
    ]
    if not sight.header.open:
        return Message(panels)
    if awaited := chunks([line for note in NOTES for line in note(sight)], NOTES_LENGTH)[0]:
        panels.append(Panel("\n".join(awaited), Tone.ASK))
    strikes_at_once = not has_map(sight) or (sight.header.turn and not is_simultaneous(sight))
    attacking: list[Control] = [*_target_menu(sight), *_shortcuts(sight)] if strikes_at_once else []
    own = [*attacking, *(c for offered in CONTROLS for c in offered(sight)), *more]
    rows = in_rows(sorted(own, key=lambda control: isinstance(control, Button)))
    # The fight may go on after one side has won, so the board keeps its Next.
    steps = dict.fromkeys([*last_row(encounter, own), *ways_on(sight.header)])
    return Message(panels, [*rows, *in_rows(list(steps))], encounter_id=encounter.id)


def _heading(sight: Sight) -> list[str]:
    header, phase = sight.header, sight.header.current_phase
    when = "ended" if not header.open else f"turn {header.turn}" if header.turn else "getting ready"
    facts = [
        f"{header.rules} rules",
        "no referee" if header.is_unrefereed else f"referee {listed(map(mention, header.referees), most=3)}",
    ]
    facts += [
        f"{name} {value}" for name, value in header.options.items() if value != header.ruleset.offered[name].default
    ]
    facts += ["house rules"] * bool(header.house_rules.figures or header.house_rules.gear)
    title = f"### {plain(header.name or 'Encounter')} · {when}{f' · {phase.title}' if phase and header.open else ''}"
    return [title, small(" · ".join(fact.replace("_", " ") for fact in facts))]


def roster(sight: Sight, lines_of: Callable[[Sight, list[Combatant]], list[str]] | None = None) -> list[str]:
    sides: dict[str, list[Combatant]] = {}
    for combatant in sight.visible():
        sides.setdefault(combatant.side, []).append(combatant)
    order, lines = sight.header.order, []
    for side, members in sides.items():
        facts = [agreeing("goes first", plural=sounds_plural(side))] * (
            len(order) > 1 and side == order[0] and sight.header.open
        )
        lines.append(
            " · ".join(
                [f"__{bold(side)}__", *facts, *pictures.livery_tags(sight, side), *units.points_tags(sight, side)]
            )
        )
        lines += lines_of(sight, members) if lines_of else [line(sight, member) for member in members]
    return lines


def line(sight: Sight, c: Combatant) -> str:
    name = bold(c.name) if c.in_fight else f"~~{plain(c.name)}~~"
    health = health_text(c.health, numbers=sight.counts(c))
    facts = [condition_text(held, sight.header.turn) for held in c.conditions] if not c.fallen else []
    facts += [tag for tags in TAGS for tag in tags(sight, c)] + ["hidden"] * c.hidden
    return " · ".join([f"{'✓ ' * (c.in_fight and c.acts.spent + c.acts.shots > 0)}{name} {health}", *facts])


def condition_text(held: Condition, turn: int) -> str:
    part = f"{held.members} " if held.members else ""
    left = held.turns_left(turn)
    if left is None or held.name == "surprised":  # surprise may be rolled before the one turn that it lasts
        return part + plain(held.word)
    return f"{part}{plain(held.word)} ({counted(left, 'turn')})"


def _gathered(sight: Sight, members: list[Combatant]) -> list[str]:
    """Numbered individuals of one name share a line."""
    lines = []
    for stem, run in groupby(members, key=lambda c: re.sub(r" \d+$", "", c.name)):
        alike = list(run)
        standing = sum(c.in_fight for c in alike)
        lines.append(line(sight, alike[0]) if len(alike) == 1 else f"{bold(stem)} ×{len(alike)} · {standing} standing")
    return lines


def _shortcuts(sight: Sight) -> list[Button]:
    """They open the Act panel too."""
    header, fighting = sight.header, sight.in_the_open() if len(sight.sides()) > 1 else []
    offered = {
        Button("Attack", "arm", (0, 0, 0)): fighting and header.allows("melee"),
        Button("Shoot", "arm", (1, 0, 0)): header.allows("shoot") and any(map(sight.rules.can_shoot, fighting)),
    }
    return [button for button, fits in offered.items() if fits]


def _target_menu(sight: Sight) -> list[Menu]:
    fighting = sight.in_the_open()
    attacking = sight.header.allows("melee") or sight.header.allows("shoot")
    played = {c.side for c in fighting if c.player and attacking}
    targets = [c for c in fighting if played - {c.side} and not c.stats.is_object][:MENU_CHOICES]
    seen = max((c.attacked_at for c in fighting), default=0)
    return (
        [Menu("Attack whom?", "strike", (seen, 0, 0), tuple(target_choice(sight, c) for c in targets))]
        if targets
        else []
    )
