"""The private panels from which a battle is run without typing."""

from collections.abc import Sequence

from bot.display.core import (
    MENU_CHOICES,
    MOST_ROWS,
    Button,
    Choice,
    Control,
    Menu,
    Message,
    Panel,
    in_rows,
    plain,
    small,
)
from bot.display.core.combatants import LineOf, choices_of
from bot.game.core import Combatant, Encounter, Sight
from bot.game.wargame import commanders, flight
from bot.game.wargame.take_command import unclaimed
from bot.rules.core import Refusal
from bot.rules.movement import terrains
from bot.rules.wargame import troops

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


def own_units(sight: Sight) -> list[Combatant]:
    return [c for c in sight.visible() if c.in_fight and sight.controls(c) and not c.stats.is_object]


def unit_picker(encounter: Encounter, sight: Sight, page: int) -> Message:
    own = own_units(sight)
    if not own:
        raise Refusal("You command nobody who is still in the fight. Press Take command, or ask the referee.")
    batches, more = _batches(own, page)
    controls: list[Control] = [
        Menu(
            _span(batch) if len(own) > MENU_CHOICES else "Choose a unit", "orders-for", (at,), choices_of(sight, batch)
        )
        for at, batch in enumerate(batches)
    ]
    return _panel(encounter, "Orders for whom?", controls + [Button("More names", "orders", (page + 1,))] * more)


def _commanders(sight: Sight, unit: Combatant) -> tuple[Choice, ...]:
    leaders = [c for c in sight.visible() if c.side == unit.side and c.in_fight and c.stats.has("commander")]
    wording = {"with": "is with it", "near": "is within 12 inches", None: "is farther off"}
    return tuple(
        Choice(f"{leader.name} {words}", f"{leader.id}.{reach or ''}")
        for leader in leaders
        for reach, words in wording.items()
        if leader is not unit and reach != commanders.reach_of(unit, leader.id)
    )[:MENU_CHOICES]


def _aims(foes: Sequence[Combatant], angles: Sequence[str]) -> tuple[Choice, ...]:
    """Units before lone figures. Where not all will fit, every front is kept, then the units' other angles."""
    aims = [(foe, angle) for foe in sorted(foes, key=lambda c: not c.is_group) for angle in angles]

    def need(at: int) -> tuple[bool, int]:
        foe, angle = aims[at]
        return angle != "front" and not foe.is_group, angles.index(angle)

    kept = (aims[at] for at in sorted(sorted(range(len(aims)), key=need)[:MENU_CHOICES]))
    return tuple(Choice(f"{foe.name}, {angle}", f"{foe.id}.{angle}") for foe, angle in kept)


def orders(encounter: Encounter, sight: Sight, unit: Combatant, line_of: LineOf) -> Message:
    header, thirty = sight.header, sight.options.on("thirty")
    controls: list[Control] = [Button("Move", "march", (unit.id, "open"), "primary")]
    controls += [Button("Rest", "rest-unit", (unit.id,))] * (header.settings["fatigue"] != "off")
    controls += [Button("Rally", "rally", (unit.id, header.turn), "primary")] * unit.has(*flight.IN_FLIGHT)
    second = unit.has(troops.SECOND_RANK)
    controls += [Button("To the front" if second else "Second rank", "rank", (unit.id, int(not second)))] * thirty
    controls.append(Button("Another unit", "orders", (0,)))
    ground = tuple(Choice(name, name, terrain.about) for name, terrain in terrains().items() if name != "open")
    controls.append(Menu("Move by road or across…", "march", (unit.id,), ground))
    foes = [c for c in sight.visible() if c.in_fight and c.side != unit.side and not c.stats.is_object]
    angles = ("front", "flank") if thirty else ("front", "flank", "rear")
    choices = _aims(foes, angles)
    for label, verb, command_name in (("Charge…", "charge", "/unit charge"), ("Melee…", "engage", "/melee")):
        rest = f" ({command_name} has more)" * (len(choices) < len(angles) * len(foes))
        controls.append(Menu(label + rest, verb, (encounter.version, unit.id), choices))
    controls.append(Menu("Where is the commander?", "reach", (unit.id,), _commanders(sight, unit)))
    return _panel(encounter, f"{line_of(sight, unit)}\n{small(plain(header.ruleset.describe(unit)))}", controls)
