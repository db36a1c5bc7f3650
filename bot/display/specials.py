"""A monster's special attacks and defenses: as the referee is told of them, and as they are used."""

from collections.abc import Iterator

from bot.display.core import Block, Button, Control, Reader, Tone, bold, dice, plain, render, small
from bot.game.combat.specials import VOLLEY, PutToRest, specials_of, uses_left
from bot.game.core import Actor, Combatant, Sight, View
from bot.game.specials.giving import SpecialsListed
from bot.game.specials.powers import PowerUsed, ready_powers
from bot.game.specials.regrowth import MayRise, Regenerated, can_be_put_to_rest
from bot.game.specials.striking import Touched
from bot.rules.combat.specials import GAZE
from bot.rules.core import Faces, capitalized


def power_buttons(view: View, creature: Combatant, *, named: bool = False) -> list[Control]:
    """Only a referee has those that take a ruling."""
    powers = specials_of(view, creature).powers
    ready = (each for each in ready_powers(view, creature) if view.is_referee or each.kind != GAZE)
    labels = {
        ("summon" if each.effect.summons else "power", creature.id, powers.index(each)): capitalized(each.name)
        for each in ready
    }
    if view.is_referee and can_be_put_to_rest(view, creature):
        bane = specials_of(view, creature).bane
        labels["put-to-rest", creature.id, 0] = f"Destroy it by {bane}" if bane else "Burn the fallen"
    whose = f"{creature.name}: " * named
    return [Button(whose + label, verb, (who, at)) for (verb, who, at), label in labels.items()]


def _buttons_for(reader: Reader, creature: int) -> list[Control]:
    encounter = reader.encounter
    if encounter is None or creature not in encounter.combatants:
        return []
    referee = Actor(user=next(iter(encounter.header.referees), 0))
    return power_buttons(View(encounter.header, encounter.combatants, referee), encounter.combatants[creature])


@render.register
def _listed(event: SpecialsListed, reader: Reader) -> Block:
    lines = [f"- {plain(capitalized(line))}" for line in event.lines]
    buttons = _buttons_for(reader, event.who[0].id) if len(event.who) == 1 else []
    how = "They apply by themselves. Any that takes your ruling is a button on its Act panel."
    return Block(
        f"For your eyes: the specials of {reader.names(event.who, 3)}", [*lines, small(how)], buttons, tone=Tone.OMEN
    )


def _chance(faces: Faces, reader: Reader) -> str:
    return f" {dice.faces(faces, reader)}" * bool(faces)


@render.register
def _touched(event: Touched, reader: Reader) -> Block:
    if not reader.knows(event.who):
        return Block("")
    reaches = "reaches" if event.strikes else "does not reach"
    whose = f"The {plain(event.name)} of {reader.name(event.who)}"
    return Block(f"{whose} {reaches} {reader.name(event.target)}{_chance(event.faces, reader)}")


@render.register
def _power_used(event: PowerUsed, reader: Reader) -> Block:
    if not reader.knows(event.who):
        return Block("Something unseen strikes." * event.comes, tone=Tone.HIT, aside=not event.comes)
    rolled = _chance(event.faces, reader)
    if not event.comes:
        return Block(f"{reader.that(event.who, 'holds')} back its {plain(event.name)}{rolled}, and may attack instead")
    at = f" on {reader.names(event.targets)}" if event.targets else ""
    return Block(f"{reader.that(event.who, 'uses')} {bold(event.name)}{at}{rolled}", tone=Tone.HIT)


@render.register
def _regenerated(event: Regenerated, reader: Reader) -> Block:
    return Block(reader.that(event.who, "regenerates") + ", and the fallen **rise again**" * bool(event.risen))


@render.register
def _may_rise(event: MayRise, reader: Reader) -> Block:
    text = f"For your eyes: {reader.name(event.who)} will rise again in a few turns, unless it is burned."
    return Block(text, controls=_buttons_for(reader, event.who.id), tone=Tone.OMEN)


@render.register
def _put_to_rest(event: PutToRest, reader: Reader) -> Block:
    return Block(f"{reader.name(event.who)}: what has fallen is **destroyed** for good")


def secret_specials(sight: Sight, creature: Combatant) -> Iterator[str]:
    specials = specials_of(sight, creature)
    most = {each.kind: each.uses for each in specials.powers if each.uses}
    most |= {VOLLEY: specials.volley.uses} if specials.volley else {}
    left = [f"{kind} {uses_left(creature, kind, uses)} of {uses} left" for kind, uses in most.items()]
    if specials.lines:
        yield f"Specials: {plain('; '.join([*specials.lines, *left]))}"
