"""Turns, phases, initiative, declarations, spells and movement."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from bot.display import board, dice, sheet
from bot.display.message import Button, Tone
from bot.display.render import Block, Reader, render
from bot.display.text import bold, plain, small
from bot.game.actions.cast import Casting, SpellNews
from bot.game.actions.declare import Declarations, DeclarationShown, Declared
from bot.game.actions.move import Moved
from bot.game.actions.turn import SURPRISED_ON, OrderChosen, Reacted, SurpriseRolled
from bot.game.initiative import InitiativeRolled
from bot.game.sight import Sight
from bot.game.state import Combatant
from bot.game.turns import PhaseBegan, Prompted, TurnBegan, actors_in
from bot.rules.words import agreeing, listed, mixed, sounds_plural

MOST_SIDES = 10
HEARD_AT_NEXT = small("The table hears it at the next Next.")
THE_REFEREE = "**The referee**"


@render.register
def _turn(event: TurnBegan, reader: Reader) -> Block:
    return Block(f"### Turn {event.turn}", tone=Tone.TURN)


@render.register
def _phase(event: PhaseBegan, reader: Reader) -> Block:
    head = f"{bold(event.title)}: {listed(map(bold, event.sides), 'then', MOST_SIDES)}"
    pings = [who.player for who in event.actors if who.player]
    return Block(head, [f"To act: {reader.names(event.actors)}", small(event.hint)], pings=pings, tone=Tone.TURN)


@render.register
def _prompted(event: Prompted, reader: Reader) -> Block:
    return Block(
        "", controls=board.controls(board.public_sight(reader.encounter)) if reader.encounter else [], aside=True
    )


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
    return Block(f"The initiative goes to {bold(event.order[0])}, who may move first or last", lines, buttons)


@render.register
def _order_chosen(event: OrderChosen, reader: Reader) -> Block:
    return Block(f"{bold(event.side)} will move {'first' if event.first else 'last'}")


@render.register
def _surprise(event: SurpriseRolled, reader: Reader) -> Block:
    rolls = list(zip(event.sides, event.faces, strict=True))
    caught = [bold(side) for side, face in rolls if face <= SURPRISED_ON]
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


@render.register
def _spell(event: SpellNews, reader: Reader) -> Block:
    says, spell = partial(reader.that, event.caster), bold(event.spell)
    target = f" at {reader.name(event.target)}" if event.target else ""
    return Block(
        {
            "begun": f"{says('begins')} {spell}{target}. It takes effect later in the turn, if they are left alone.",
            "postponed": f"{says('is')} {event.why}: {spell} is **postponed** to the next turn",
            "lost": f"{says('is')} {event.why}: {spell} is **lost**",
            "cast": f"{says('casts')} {spell}{target}: it **takes effect**",
        }[event.stage],
        [HEARD_AT_NEXT] * event.secret,
    )


@render.register
def _moved(event: Moved, reader: Reader) -> Block:
    allowance = event.allowance
    distance = f"**{mixed(Fraction(allowance.distance))} {allowance.unit}**"
    lines = [plain(", ".join(allowance.steps)), *(f"*{plain(note)}*" for note in allowance.notes)]
    return Block(f"{reader.name(event.who)} may {'charge' if event.charge else 'move'} {distance}", lines)


@board.notes.listen(order=5)
def _to_act(sight: Sight) -> Iterator[str]:
    if (phase := sight.header.current_phase) and (actors := actors_in(sight, phase)):
        yield f"⏳ {bold(phase.title)}: {listed((plain(c.name) for c in actors), most=8)}"


@board.notes.listen(order=30)
def _who_has_declared(sight: Sight) -> Iterator[str]:
    made = (sight.header.part(Declarations) or Declarations()).made
    declarers = [c for c in sight.in_the_open() if any(each.combatant == c.id for each in made)]
    if declarers:
        yield f"Declared: {listed((plain(c.name) for c in declarers), most=8)}"


@sheet.encounter_secrets.listen()
def _declarations(sight: Sight) -> Iterator[str]:
    for made in (sight.header.part(Declarations) or Declarations()).made:
        declarer = sight.combatants.get(made.combatant or 0)
        yield f"{bold(declarer.name) if declarer else THE_REFEREE} declares: {plain(made.text)}"


@board.tags.listen()
def _casting(sight: Sight, combatant: Combatant) -> Iterator[str]:
    if (casting := combatant.part(Casting)) and (not casting.secret or sight.is_referee):
        yield f"casting {plain(casting.spell)}"
