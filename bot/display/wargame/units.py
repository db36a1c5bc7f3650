"""Units and their commanders, flight and rallying, and the report after a battle."""

from collections.abc import Iterator
from typing import get_args

from bot.display.core import (
    MENU_CHOICES,
    Block,
    Button,
    Choice,
    Control,
    Menu,
    Reader,
    Tone,
    bold,
    dice,
    mention,
    plain,
    render,
    small,
)
from bot.display.core.combatants import choices_of, open_sight
from bot.game.core import Combatant, Sight
from bot.game.map.table import has_map
from bot.game.wargame import commanders, flight, report
from bot.game.wargame.commanders import CommanderPlaced
from bot.game.wargame.fatigue_points import FatiguePoints
from bot.game.wargame.flight import Disordered
from bot.game.wargame.regrouping import UnitsCombined, UnitSplit
from bot.game.wargame.take_command import CommandOffered, CommandTaken, unclaimed
from bot.rules.core import agreeing, capitalized, counted, limits, listed, mixed, rulebook


@render.register
def _split(event: UnitSplit, reader: Reader) -> Block:
    return Block(f"{reader.that(event.into, 'splits')} off from {reader.name(event.who)}")


@render.register
def _combined(event: UnitsCombined, reader: Reader) -> Block:
    return Block(f"{reader.that(event.who, 'takes')} in {reader.names(event.joined)}")


@render.register
def _commander_placed(event: CommanderPlaced, reader: Reader) -> Block:
    near = [who for who in event.near if reader.knows(who)]
    places = [f"with {reader.name(event.unit)}: +1 on each die"] if event.unit and reader.knows(event.unit) else []
    if near:
        places.append(f"within 12 inches of {reader.names(near)}: {rulebook().battle.near_commander:+} on each roll")
    waits = [small("The bonus waits until the commander is in the open.")] * (event.who.hidden and bool(places))
    return Block(f"{reader.name(event.who)} is {'; and '.join(places) or 'with no unit, and near none'}", waits)


@render.register
def _commander_lost(event: commanders.CommanderLost, reader: Reader) -> Block:
    penalty = rulebook().battle.commander_lost
    head = f"{reader.name(event.who)} is **lost**, and every unit of {bold(event.side)} checks morale at {penalty:+}"
    return Block(head, tone=Tone.OMEN)


def _faces(needs: tuple[int, ...]) -> str:
    return f"{needs[0]} to {needs[-1]}" if len(needs) > 1 else str(needs[0])


@render.register
def _took_flight(event: flight.TookFlight, reader: Reader) -> Block:
    sight = open_sight(reader, event.who)
    if sight is None or has_map(sight):
        return Block("", aside=True)
    unit = sight[event.who.id]
    friends = [c for c in sight.in_the_open() if c.side == unit.side and c is not unit and c.is_group]
    menu = Menu("Does it run into friends?", "disorder", (unit.id,), choices_of(sight, friends))
    return Block("", controls=[menu] * bool(friends), about=unit.name, aside=True)


@render.register
def _rally_due(event: flight.RallyDue, reader: Reader) -> Block:
    if not event.needs:
        rest = "If the unit stays put and is left alone, it re-forms as this turn ends."
        return Block(f"{reader.that(event.who, 'is')} in flight. {rest}")
    button = Button("Rally", "rally", (event.who.id, event.turn), "primary")
    head = reader.that(event.who, f"is in flight, and needs {_faces(event.needs)} to rally")
    return Block(head, [], [button], event.who.name)


@render.register
def _rally_tried(event: flight.RallyTried, reader: Reader) -> Block:
    verb = agreeing("rallies" if event.rallied else "fails", plural=event.who.plural)
    head = f"{reader.name(event.who)} {bold(verb)}{' to rally' * (not event.rallied)}"
    if event.face is None:
        return Block(head, ["Left alone in its first turn, it needs no roll"])
    helped = ", and a commander is worth 1" * event.commanded
    return Block(head, [f"{dice.die(event.face, hit=event.rallied)} needing {_faces(event.needs)}{helped}"])


@render.register
def _fled(event: flight.FledTheField, reader: Reader) -> Block:
    return Block(f"{reader.name(event.who)} did not rally in time: **routed**, and removed from the table")


@render.register
def _disordered(event: Disordered, reader: Reader) -> Block:
    return Block(f"{reader.names(event.who)}: **disordered**, with no move in the next turn")


@render.register
def _driven_on(event: flight.DrivenOn, reader: Reader) -> Block:

    return Block(f"{reader.names(event.who)}: attacked in disorder, each **retreats** a move, and must rally")


def _command_controls(sight: Sight) -> list[Control]:
    sides = {c.side: c.id for c in reversed(unclaimed(sight))}
    choices = tuple(Choice(side, member) for side, member in reversed(sides.items()))[:MENU_CHOICES]
    if not choices:
        return []
    return [Menu("Take command of a side", "take-side", (), choices), Button("Take a unit or figure", "commands", (0,))]


@render.register
def _command_offered(event: CommandOffered, reader: Reader) -> Block:
    sight = open_sight(reader)
    head = "**Players:** take command of a whole side, or of single units and figures."
    return Block(head, controls=_command_controls(sight) if sight else [])


@render.register
def _command_taken(event: CommandTaken, reader: Reader) -> Block:
    deed = "gives up" if event.given_up else "takes"
    return Block(f"{mention(event.user)} {deed} command of {reader.names(event.who, most=6)}, for {bold(event.side)}")


def _side_report(side: report.SideReport, reader: Reader) -> tuple[str, list[str]]:
    head = f"__{bold(side.side)}__"
    if all(reader.counts(who) for who, _ in side.fates):
        losses = [f"{side.slain} slain", f"{side.fled} fled", f"{side.prisoners} captured"]
        lost = f"{mixed(side.points - side.points_left)} of {mixed(side.points)} points lost"
        head += f": of {counted(side.figures, 'figure')}, {', '.join(losses)} · {lost}"
    by_fate = {fate: [who for who, its in side.fates if its == fate] for fate in get_args(report.UnitFate)}
    return head, [
        f"{capitalized(fate)}: {reader.names(who, most=limits.COMBATANTS)}" for fate, who in by_fate.items() if who
    ]


@render.register
def _battle_report(event: report.BattleReport, reader: Reader) -> Block:
    """All of it is the outcome, so a long one goes to a file rather than lose a unit."""
    lines = [line for side in event.sides for head, fates in [_side_report(side, reader)] for line in (head, *fates)]
    return Block("\n".join(["**After-action report**", *lines]), tone=Tone.TURN)


def points_tags(sight: Sight, side: str) -> Iterator[str]:
    units = [c for c in sight.visible() if c.side == side] if sight.rules.spec.has_units else []
    if units and sight.counts(units[0]):
        left, began = report.strength(units)
        yield f"{mixed(left)}/{mixed(began)} points"


def army_tags(sight: Sight, c: Combatant) -> Iterator[str]:
    if not c.in_fight or not sight.rules.spec.has_units:
        return
    yield from ["commander"] * c.stats.has("commander")
    yield from ["must rally"] * c.has(*flight.IN_FLIGHT)
    if sight.options.on("thirty") and not sight.is_veiled(c):
        yield from (weapon.name for weapon in c.stats.melee_weapons[:1])
    if tally := c.part(FatiguePoints):
        yield f"fatigue {tally.total}/{rulebook().thirty.fatigued_at}"


def commander_facts(sight: Sight, c: Combatant) -> Iterator[str]:
    if led := c.part(commanders.Commanded):
        known = [(other, reach) for other in sight.visible() if (reach := led.by.get(other.id))]
        yield from [small(capitalized(listed(f"{reach} {plain(other.name)}" for other, reach in known)))] * bool(known)


def battle_controls(sight: Sight) -> Iterator[Control]:
    if not sight.rules.spec.has_units:
        return
    if owing := [c for c in sight.in_the_open() if c.morale_due]:
        choices = tuple(Choice(c.name, f"{c.morale_due}.{c.id}") for c in owing[:MENU_CHOICES])
        yield Menu("Roll a check that is owed", "owed-check", (), choices)
    if sight.in_the_open():
        yield Button("Orders", "orders", (0,))
    if unclaimed(sight):
        yield Button("Take command", "commands", (0,))
