"""Turns, phases, initiative and declarations."""

from collections import Counter
from collections.abc import Iterator

from bot.display.core import Block, Button, Reader, Tone, bold, dice, plain, render, small
from bot.game.combat.ending import Finished
from bot.game.core import Sight
from bot.game.turns.declarations import Declarations, DeclarationShown, Declared
from bot.game.turns.initiative import InitiativeRolled, Reacted, SurpriseRolled
from bot.game.turns.phases import OrderChosen, PhaseBegan, TurnBegan, awaited_in
from bot.rules.core import agreeing, listed, rulebook, sounds_plural

MOST_SIDES = 10
MOST_NAMED = 5
HEARD_AT_NEXT = small("The table hears it when play moves on.")
THE_REFEREE = "**The referee**"


@render.register
def _turn(event: TurnBegan, reader: Reader) -> Block:
    header = reader.encounter.header if reader.encounter else None
    if header and header.turn == event.turn and header.part(Finished) and header.options.get("turns") == "simultaneous":
        return Block("", aside=True)  # the turn that has just been told was the last
    return Block(f"### Turn {event.turn}", tone=Tone.TURN)


@render.register
def _phase(event: PhaseBegan, reader: Reader) -> Block:
    head = f"{bold(event.title)}: {listed(map(bold, event.sides), 'then', MOST_SIDES)}"
    pings = [who.player for who in event.actors if who.player]
    # The head has named the sides, and the board has everyone.
    named = [f"To act: {reader.names(event.actors)}"] * (len(event.actors) <= MOST_NAMED)
    wanted = f"It is your move, in the phase {event.title}."
    return Block(head, [*named, small(event.hint)], pings=pings, wanted=wanted, tone=Tone.TURN)


@render.register
def _initiative(event: InitiativeRolled, reader: Reader) -> Block:
    thrown = [
        f"{plain(side)} {dice.faces(faces, reader)}" for side, faces in zip(event.order, event.faces, strict=False)
    ]
    lines = [f"Initiative: {' · '.join(thrown[:MOST_SIDES])}"] if thrown else []
    if event.choice is None:
        first = event.order[0]
        return Block(f"{bold(first)} {agreeing('goes', plural=sounds_plural(first))} first", lines)
    buttons = [
        Button("Move first", "order", (event.choice, 1), "primary"),
        Button("Move last", "order", (event.choice, 0)),
    ]
    if reader.encounter and reader.encounter.header.choice != event.choice:  # play has moved past the choice
        buttons = []
    return Block(
        f"The initiative goes to {bold(event.order[0])}, who may move first or last", lines, buttons, event.order[0]
    )


@render.register
def _order_chosen(event: OrderChosen, reader: Reader) -> Block:
    return Block(f"{bold(event.side)} will move {'first' if event.first else 'last'}")


@render.register
def _surprise(event: SurpriseRolled, reader: Reader) -> Block:
    rolls = list(zip(event.sides, event.faces, strict=True))
    caught = [bold(side) for side, face in rolls if face <= rulebook().combat.surprised_on]
    head = f"{listed(caught, most=MOST_SIDES)}: **surprised**, and the others get a free action"
    thrown = " · ".join(f"{plain(side)} {dice.die(face)}" for side, face in rolls[:MOST_SIDES])
    return Block(head if 0 < len(caught) < len(rolls) else "Nobody is caught off guard", [f"On 1 or 2: {thrown}"])


@render.register
def _reacted(event: Reacted, reader: Reader) -> Block:
    bonus = f" {event.bonus:+}" if event.bonus else ""
    return Block(
        f"Reaction: **{event.mood}**", [f"{dice.faces(event.faces, reader)}{bonus} = {sum(event.faces) + event.bonus}"]
    )


@render.register
def _declared(event: Declared, reader: Reader) -> Block:
    declares = reader.that(event.who, "declares") if event.who else f"{THE_REFEREE} declares"
    return Block(f"{declares} in secret: {plain(event.text)}", [HEARD_AT_NEXT])


@render.register
def _declaration_shown(event: DeclarationShown, reader: Reader) -> Block:
    return Block(f"{reader.name(event.who) if event.who else THE_REFEREE} declared: *{plain(event.text)}*")


def who_is_to_act(sight: Sight) -> Iterator[str]:
    if (phase := sight.header.current_phase) is None:
        return
    awaited = awaited_in(sight, phase)
    by_side = Counter(c.side for c in awaited)
    many = (f"{count} of {plain(side)}" for side, count in by_side.items())
    names = listed((plain(c.name) for c in awaited) if len(awaited) <= MOST_NAMED else many, most=MOST_SIDES)
    if names or not sight.header.is_by_post:
        yield f"⏳ {bold(phase.title)}: waiting for {names or 'the referee to press Next'}"


def who_has_declared(sight: Sight) -> Iterator[str]:
    made = sight.header.part_or_blank(Declarations).made
    declarers = [c for c in sight.in_the_open() if any(each.combatant == c.id for each in made)]
    if declarers:
        yield f"Declared: {listed((plain(c.name) for c in declarers), most=8)}"


def secret_declarations(sight: Sight) -> Iterator[str]:
    for made in (each for each in sight.header.part_or_blank(Declarations).made if each.text):
        declarer = sight.combatants.get(made.combatant or 0)
        yield f"{bold(declarer.name) if declarer else THE_REFEREE} declares: {plain(made.text)}"
