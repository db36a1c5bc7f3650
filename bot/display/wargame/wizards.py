"""A wizard in a battle: the throws, the missile, counter-spells and the sheet."""

from collections import Counter
from collections.abc import Iterator

from bot.display.core import Block, Button, Choice, Reader, bold, dice, render
from bot.display.core.combatants import open_sight
from bot.game.core import Combatant, Sight, Who
from bot.game.magic.spells import wizard_rank
from bot.game.wargame.wizards.counters import CounterOffered, CounterThrown, casters_against
from bot.game.wargame.wizards.landing import ComplexityThrown
from bot.game.wargame.wizards.missiles import MissileMet
from bot.game.wargame.wizards.repertoire import MissilePicked, WizardsMagic, spells_of
from bot.rules.core import Faces, capitalized, counted, listed
from bot.rules.wargame.wizardry import MissileFate, Timing, missiles

MOST_COUNTER_BUTTONS = 3
_TIMINGS: dict[Timing, str] = {
    "at once": "it **succeeds**",
    "late": "it is **a turn late**, and takes effect in the next one",
    "fails": "it **fails**",
}
_FATES: dict[MissileFate, str] = {
    "killed": "fails the save",
    "saves": "saves",
    "routs": "is **routed**",
    "falls back": "is unhurt, but must **fall back** one move",
    "no effect": "is unhurt: **no effect**",
}


def _throw(faces: Faces, reader: Reader, bonus: int = 0) -> str:
    return f"{dice.faces(faces, reader)}{f' {bonus:+}' * bool(bonus)} = {sum(faces) + bonus}"


def _needing(needs: int | None, reader: Reader, *wizards: Who) -> str:
    """The number would tell the grade of a foe whose strength is veiled."""
    return f", needing {needs}" if needs and all(map(reader.counts, wizards)) else ""


@render.register
def _picked(event: MissilePicked, reader: Reader) -> Block:
    return Block(f"{reader.that(event.who, 'takes')} {bold(event.missile)} as their missile for this battle")


@render.register
def _complexity(event: ComplexityThrown, reader: Reader) -> Block:
    why = f"Complexity {event.complexity}: {_throw(event.faces, reader)}{_needing(event.needs, reader, event.who)}"
    return Block(f"{reader.that(event.who, 'throws')} for {bold(event.spell)}: {_TIMINGS[event.timing]}", [why])


@render.register
def _met(event: MissileMet, reader: Reader) -> Block:
    if len(event.fates) == 1:
        head = reader.that(event.who, _FATES[event.fates[0]])
    elif reader.counts(event.who):
        saved, killed = (Counter(event.fates)[fate] for fate in ("saves", "killed"))
        counts = [counted(saved, "saves", "save")] * bool(saved) + [counted(killed, "fails", "fail")] * bool(killed)
        head = f"{reader.name(event.who)}: {' and '.join(counts)}"
    else:  # the dice would count them
        return Block(f"{reader.name(event.who)}: those who are covered throw to save")
    bonus = event.bonus if reader.counts(event.caster) else 0
    why = " (the caster is of a lesser grade)" * bool(bonus)
    thrown = " · ".join(_throw(faces, reader, bonus) for faces in event.throws)
    return Block(head, [f"{thrown}{_needing(event.needs, reader, event.caster, event.who)}{why}"] * bool(thrown))


@render.register
def _counter_offered(event: CounterOffered, reader: Reader) -> Block:
    """The same Next may have landed the spell already."""
    sight, caster = open_sight(reader, event.caster), event.caster.id
    present = [sight[who.id] for who in event.wizards if who.id in sight.combatants] if sight else []
    able = [c for c in present if sight and any(foe.id == caster for foe in casters_against(sight, c))]
    buttons = [
        Button(f"Counter-spell{f' by {c.name}' * (len(able) > 1)}", "counter", (c.id, c.attacked_at, caster))
        for c in able[:MOST_COUNTER_BUTTONS]
    ]
    return Block("", controls=buttons, about=reader.called(event.caster), aside=True)


@render.register
def _counter_thrown(event: CounterThrown, reader: Reader) -> Block:
    outcome = "it is **countered**, and lost" if event.succeeded else "the counter-spell **fails**"
    head = f"{reader.that(event.who, 'tries')} to counter the {bold(event.spell)} of {reader.name(event.caster)}"
    why = _throw(event.faces, reader) + _needing(event.needs, reader, event.who, event.caster)
    return Block(f"{head}: {outcome}", [why])


def wizard_facts(sight: Sight, wizard: Combatant) -> Iterator[str]:
    if not (sight.counts(wizard) and (rank := wizard_rank(sight, wizard))):
        return
    has, inches = wizard.part_or_blank(WizardsMagic), rank.grade.inches
    reach = f"a range of {inches} inches" if inches else "any range"
    yield f"Grade: {rank.name}, with {counted(rank.grade.spells, 'spell')} and {reach}"
    yield f"Missile: {has.missile or listed(missiles(), 'or') + ', not yet picked'}"
    yield from [f"Spells so far: {listed(has.spells, most=20)}"] * bool(has.spells)


def spell_choices(sight: Sight, wizard: Combatant) -> tuple[Choice, ...]:
    """For the Cast form. It is empty for anyone but a wizard in a battle."""
    choices, rank = [], wizard_rank(sight, wizard)
    for name, spell in spells_of(sight, wizard).items():
        assert rank
        kind = f"Complexity {spell.complexity}, needs {rank.needs(spell.complexity)}" if spell.complexity else "Missile"
        reach = f"range {inches} inches" if (inches := rank.inches(spell)) else "any range"
        choices += [Choice(capitalized(each), each, f"{kind}, {reach}") for each in (name, *spell.variants)]
    return tuple(choices)
