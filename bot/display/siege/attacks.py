"""The shots of engines, and their reloading."""

from dataclasses import replace

from bot.display.core import Block, Reader, Tone, dice, plain, render, small
from bot.display.siege.buttons import order_button
from bot.game.core import Who
from bot.game.siege.attack import SiegeOffered, SiegeShot
from bot.game.siege.engines import FiredEarly, RateOfFire, ReloadBegan
from bot.rules.core import capitalized, counted, listed, rulebook
from bot.rules.siege import MeasuredRoll, SiegeRoll, engine_called


@dice.explain.register
def _thrown(roll: SiegeRoll, reader: Reader, target: Who) -> list[str]:
    plan = roll.plan
    needs = [f"{plan.needs}+ on 2d6"] * (plan.needs is not None) + ["a natural 12"] * plan.natural_twelve
    bonus = plan.bonus if plan.needs else 0
    working = f"{dice.faces(roll.faces, Reader())}{f' {bonus:+}' if bonus else ''} = **{sum(roll.faces) + bonus}**"
    lines = [f"{plain(plan.why)}, {listed(needs, 'or')}", working]
    return lines + [f"*{dice.modifiers(plan.modifiers)}*"] * bool(plan.modifiers and plan.needs)


@dice.explain.register
def _measured(roll: MeasuredRoll, reader: Reader, target: Who) -> list[str]:
    plan, engine = roll.plan, engine_called(roll.plan.why)
    effect = f"{counted(plan.points, 'point')} of damage" if plan.points else "all in its area are struck"
    lines = [f"{capitalized(engine.name)}: {effect} when it lands"]
    if roll.faces:
        drift = f"{counted(abs(roll.drift), 'inch', 'inches')} {'over' if roll.drift > 0 else 'short'}"
        over, under = map(dice.die, roll.faces)
        lines.append(f"Scatter: over {over} under {under}, **{drift if roll.drift else 'on target'}**")
    if engine.area and (roll.drift or not plan.points):
        lines.append(small(f"Its area, in inches: {engine.area}"))
    return lines


@render.register
def _shot(event: SiegeShot, reader: Reader) -> Block:
    engine, target = engine_called(event.engine), reader.name(event.target)
    if event.attacker:
        verb = "casts at" if engine.kind == "spell" else "fires at" if engine.is_artillery else "attacks"
        deed = f"{reader.name(event.attacker)} {verb} {target}"
    else:
        deed = f"{capitalized(engine.name)} against {target}"
    why, *working = dice.explain(event.roll, reader, event.target)
    tone = Tone.HIT if event.roll.hits else Tone.PLAIN
    if event.attacker and engine.kind == "creature" and not reader.knows(event.attacker):
        why, working = "", working * (not isinstance(event.roll, MeasuredRoll))  # they would say what it is
    return Block(f"{deed}: {dice.verdict(event.roll)}", reasons=[why], working=working, tone=tone)


@render.register
def _offered(event: SiegeOffered, reader: Reader) -> Block:
    if not all(map(reader.knows, event.who)):
        return Block("", aside=True)
    if event.why == "spell":
        buttons = order_button("Resolve as an engine", event.attack, "primary")
        return Block("", controls=buttons, about=event.who[0].name, aside=True)
    buttons = order_button("It lands anyway", replace(event.attack, lands=True)) if event.why == "strayed" else []
    return Block("", controls=buttons, aside=True)


@render.register
def _reloading(event: ReloadBegan, reader: Reader) -> Block:
    return _pace(f"The {event.engine} can fire next in turn {event.ready}", event.crew)


@render.register
def _rate_of_fire(event: RateOfFire, reader: Reader) -> Block:
    return _pace(f"The {event.engine} fires once in {event.every} turns", event.crew)


def _pace(text: str, crew: int) -> Block:
    short = f", with a crew of {crew}" * (crew < rulebook().siege.full_crew)
    return Block(small(f"{text}{short}."), footnote=True, aside=True)


@render.register
def _early(event: FiredEarly, reader: Reader) -> Block:
    fault = f"was still reloading, until turn {event.ready}" if event.ready else "had already been used in this turn"
    subject = f"The {event.engine}" if event.who else f"If that is the same {event.engine} as before, it"
    return Block(small(f"{subject} {fault}. The referee may undo it."), footnote=True, aside=True)
