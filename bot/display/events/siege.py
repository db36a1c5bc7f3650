"""Engines, walls, assaults and their defense."""

from collections.abc import Iterator
from dataclasses import replace

from bot.display import board, dice, sheet
from bot.display.message import Button, Tone
from bot.display.order_buttons import order_button
from bot.display.render import Block, Reader, render
from bot.display.text import bold, plain, small
from bot.game.actions.assault import AssaultBegan, AssaultCalledOff
from bot.game.actions.defend import Defend, Defended
from bot.game.actions.siege_attack import SiegeOffered, SiegeShot
from bot.game.events import Who
from bot.game.sieges import fortifications
from bot.game.sieges.artillery import unloaded
from bot.game.sieges.fortifications import Climbed, Escalade, LaborNews, OilBurnedOut, has_defense, works
from bot.game.sieges.object_state import state_words
from bot.game.sieges.reloading import FiredEarly, RateOfFire, ReloadBegan
from bot.game.sight import Sight
from bot.game.state import Combatant
from bot.rules.sieges import siege
from bot.rules.sieges.engines import engine_called
from bot.rules.sieges.siege import MeasuredRoll, SiegeRoll
from bot.rules.sieges.siege_tables import is_ship, is_wall, mounts_of, row_of, siege_tables, work_of
from bot.rules.words import capitalized, counted, listed

_LABORS = {
    "mine": ("digging a mine under", "The mine under {} is fired"),
    "fill moat": ("filling the moat of", "The moat of {} is **filled**"),
    "block breach": ("blocking the gap in", "The gap in {} is **blocked**"),
    "clear breach": ("clearing the gap in", "The gap in {} is **cleared**"),
}
_ATTEMPTS = {
    "push ladder": ("heave at a ladder", "**pushed off**", "it stays up", f"{siege.PUSHED_OFF_ON}+ on a d6"),
    "disable ram": ("go for the ram", "**disabled**", "it swings on", f"{siege.RAM_DISABLED_ON}+ on 2d6"),
    "countermine": ("dig for the mine", "**found and closed**", "no sign of it", f"{siege.COUNTERMINED_ON}+ on a d6"),
}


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
    lines = dice.explain(event.roll, reader, event.target)
    return Block(f"{deed}: {dice.verdict(event.roll)}", lines, tone=Tone.HIT if event.roll.hits else Tone.PLAIN)


@render.register
def _offered(event: SiegeOffered, reader: Reader) -> Block:
    if not all(map(reader.knows, event.who)):
        return Block("", aside=True)
    if event.why == "spell":
        buttons = order_button("Resolve as an engine", event.attack, "primary")
        return Block("", controls=buttons, about=event.who[0].name, aside=True)
    buttons = order_button("It lands anyway", replace(event.attack, lands=True)) if event.why == "strayed" else []
    buttons += order_button("Fire again" if engine_called(event.attack.engine).is_artillery else "Again", event.attack)
    return Block("", controls=[*buttons, Button("Other orders", "siege-panel", (0,))], aside=True)


@render.register
def _reloading(event: ReloadBegan, reader: Reader) -> Block:
    return _pace(f"The {event.engine} can fire next in turn {event.ready}", event.crew)


@render.register
def _rate_of_fire(event: RateOfFire, reader: Reader) -> Block:
    return _pace(f"The {event.engine} fires once in {event.every} turns", event.crew)


def _pace(text: str, crew: int) -> Block:
    short = f", with a crew of {crew}" * (crew < siege.FULL_CREW)
    return Block(small(f"{text}{short}."), footnote=True, aside=True)


@render.register
def _early(event: FiredEarly, reader: Reader) -> Block:
    fault = f"was still reloading, until turn {event.ready}" if event.ready else "had already been used in this turn"
    subject = f"The {event.engine}" if event.who else f"If that is the same {event.engine} as before, it"
    return Block(small(f"{subject} {fault}. The referee may undo it."), footnote=True, aside=True)


@render.register
def _assault(event: AssaultBegan, reader: Reader) -> Block:
    who, wall = reader.name(event.who), reader.name(event.wall)
    if event.route == "breach":
        return Block(f"{who}: **inside**, through the gap in {wall}", [small("Fight on with /attack.")], tone=Tone.HIT)
    ways = counted(event.ways, "ladder" if event.route == "ladders" else "siege tower")
    line = f"Each takes {siege.CLIMBERS[event.route]} climbers a turn. They get in as the turn ends."
    answers = [("Pour oil", Defend("oil", event.wall.id))]
    if event.route == "ladders":
        answers += [("Drop stones", Defend("stones", event.wall.id, event.who.id))]
        answers += [("Push a ladder off", Defend("push ladder", event.wall.id, event.who.id))]
    seen = reader.encounter.version if reader.encounter else 0
    buttons = [button for label, order in answers for button in order_button(label, replace(order, seen=seen))]
    known = reader.knows(event.who) and reader.knows(event.wall)
    return Block(f"{who}: {ways} against {wall}", [line], buttons * known, tone=Tone.ASK)


@render.register
def _called_off(event: AssaultCalledOff, reader: Reader) -> Block:
    return Block(f"{reader.name(event.who)}: the assault on {reader.name(event.wall)} is called off")


@render.register
def _climbed(event: Climbed, reader: Reader) -> Block:
    who, wall = reader.name(event.who), reader.name(event.wall)
    if event.of == 1:
        head = f"{who} {'gets over' if event.count else 'is stopped by the spikes of'} {wall}"
    elif reader.counts(event.who):
        head = f"{who}: {event.count} over the top of {wall}, and {event.up} **inside** in all"
    elif not event.count:
        head = f"{who}: none get past the spikes of {wall}"
    elif event.up >= event.of:
        head = f"{who}: the last get over the top of {wall}, and all are **inside**"
    else:
        head = f"{who}: some get over the top of {wall}, and are **inside**"
    spikes = f"Spikes strike on a {siege.SPIKED_ON}: {dice.faces(event.spike_dice, reader)}"
    return Block(head, [spikes] * bool(event.spike_dice))


@render.register
def _labor(event: LaborNews, reader: Reader) -> Block:
    wall, (doing, done) = reader.name(event.wall), _LABORS[event.task]
    if event.stage == "begun":
        workers = f"{reader.name(event.by)}: " if event.by else "The defenders are "
        return Block(f"{workers}{doing} {wall}", [f"It takes {siege.LABOR_TURNS} turns, counting this one."])
    if event.stage == "stopped":
        return Block(f"Nobody is {doing} {wall} any longer")
    if event.face is None:
        return Block(done.format(wall))
    result = "the ground gives way" if event.face > siege.CAVES_IN_ON else "it caves in, and does no harm"
    return Block(f"{done.format(wall)}: **{result}** {dice.die(event.face)}", tone=Tone.HIT)


@render.register
def _oil_out(event: OilBurnedOut, reader: Reader) -> Block:
    return Block(f"The oil below {reader.name(event.wall)} has burned out")


@render.register
def _defended(event: Defended, reader: Reader) -> Block:
    wall, thrown = reader.name(event.wall), dice.faces(event.faces, reader)
    tone = Tone.HIT if event.hits else Tone.PLAIN
    if event.tactic in ("moat", "spikes"):
        return Block(f"{wall} now has {'a moat' if event.tactic == 'moat' else 'spikes'}")
    if event.tactic in _ATTEMPTS:
        deed, success, failure, needs = _ATTEMPTS[event.tactic]
        whose = f" of {reader.name(event.target)}" if event.target else ""
        head = f"The defenders of {wall} {deed}{whose}: {success if event.hits else failure}"
        return Block(head, [f"{needs}: {thrown}"], tone=tone)
    struck = f" on {reader.name(event.target)}: {bold(counted(event.hits, 'hit'))}" if event.target else ""
    if event.tactic == "oil":
        lines = [f"Each saves on {siege.OIL_SAVE}+: {thrown}"] * bool(event.faces)
        lines.append(f"It burns for {siege.OIL_TURNS} turns, and drives off ladders, towers and rams.")
        return Block(f"Burning oil from {wall}{struck}", lines, tone=tone)
    second, third = siege.ROCK_SAVES[1:]
    saves = f"The first has no save, the second saves on 1-{second} and the third on 1-{third}: {thrown}"
    return Block(f"Stones from {wall}{struck}", [saves] * bool(event.faces), tone=tone)


@board.tags.listen(order=20)
def _siege_tags(sight: Sight, c: Combatant) -> Iterator[str]:
    if c.stats.is_object:
        yield from state_words(sight, c)
        yield from (defense for defense in ("moat", "spikes") if has_defense(c, defense))
    if not c.parts:
        return
    state = works(c)
    yield from ["gap blocked"] * fortifications.is_blocked(c)
    yield from [f"oil burning through turn {state.oil_until}"] * (state.oil_until is not None)
    if c.in_fight and not is_ship(c.stats):
        slow = {name: ready for name, ready in unloaded(c, sight.header.turn).items() if ready > sight.header.turn + 1}
        waiting = slow if c.acts.spent else unloaded(c, sight.header.turn)
        yield from (f"{name} reloading until turn {ready}" for name, ready in waiting.items())
    if (climb := c.part(Escalade)) and not sight[climb.wall].hidden:
        yield from _climb_tags(sight, c, climb)


def _climb_tags(sight: Sight, c: Combatant, climb: Escalade) -> Iterator[str]:
    wall, inside = plain(sight[climb.wall].name), min(climb.up, c.health.standing)
    if fortifications.climbing(c):
        yield f"{'on ladders' if climb.route == 'ladders' else 'in a tower'} at {wall}"
    if inside:
        share = f"{inside} " if sight.counts(c) else "partly "
        yield f"{share * (inside < c.health.standing)}inside {wall}"


@board.notes.listen(order=40)
def _under_way(sight: Sight) -> Iterator[str]:
    for wall in (c for c in sight.visible() if c.parts):
        for labor in fortifications.known_labors(sight, wall):
            yield f"⏳ {capitalized(_LABORS[labor.task][0])} {bold(wall.name)}: done as turn {labor.until} ends"
    for name, ready in unloaded(sight.header, sight.header.turn).items():
        yield f"⏳ The {name} is reloading until turn {ready}"


@sheet.facts.listen()
def _structure_facts(sight: Sight, c: Combatant) -> Iterator[str]:
    if not c.stats.is_object:
        return
    if is_wall(c.stats):
        yield f"Can be defended with {listed(work_of(c.stats).defenses)}"
    if mounts := mounts_of(c.stats):
        yield f"Engines: {listed(mounts)}"
    if not siege.has_defense_points(c):
        needs = siege_tables().matrix[row_of(c.stats)].needs
        yield f"Hit on 2d6 by: {', '.join(f'{engine} {number}+' for engine, number in needs.items())}"
