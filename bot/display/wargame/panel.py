"""The private panel from which a player takes command of units."""

from collections.abc import Sequence

from bot.display.core import MENU_CHOICES, MOST_ROWS, Button, Choice, Control, Menu, Message, Panel, in_rows
from bot.game.core import Combatant, Encounter, Sight
from bot.game.wargame.take_command import unclaimed
from bot.rules.core import Refusal

MENUS_A_PAGE = 3


def _panel(encounter: Encounter, text: str, controls: Sequence[Control]) -> Message:
    filled = [control for control in controls if isinstance(control, Button) or control.choices]
    return Message([Panel(text)], in_rows(filled)[:MOST_ROWS], encounter_id=encounter.id)


def _batches(units: Sequence[Combatant], page: int) -> tuple[list[Sequence[Combatant]], bool]:
    """A page of menus, and whether there are other pages. Paging past the end starts again."""
    batches = [units[at : at + MENU_CHOICES] for at in range(0, len(units), MENU_CHOICES)]
    start = page % -(-len(batches) // MENUS_A_PAGE) * MENUS_A_PAGE
    return batches[start : start + MENUS_A_PAGE], len(batches) > MENUS_A_PAGE


def _span(batch: Sequence[Combatant]) -> str:
    return batch[0].name if len(batch) == 1 else f"{batch[0].name} … {batch[-1].name}"


def command_picker(encounter: Encounter, sight: Sight, page: int) -> Message:
    free = unclaimed(sight)
    if not free:
        raise Refusal("Nobody is left to command. The referee can hand a unit over with /edit player.")
    sides = {c.side: c.id for c in free}
    whole_sides = tuple(Choice(side, member) for side, member in sides.items())[:MENU_CHOICES]
    controls: list[Control] = [Menu("A whole side", "take-side", (), whole_sides)]
    batches, more = _batches(free, page)
    for at, batch in enumerate(batches):
        choices = tuple(Choice(c.name, c.id, c.side if sight.is_veiled(c) else c.stats.line()) for c in batch)
        controls.append(Menu(_span(batch), "take-unit", (at,), choices))
    controls += [Button("More names", "commands", (page + 1,))] * more
    return _panel(encounter, "Take command of whom? Pick again for more.", controls)
