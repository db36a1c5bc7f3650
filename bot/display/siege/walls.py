"""Walls, assaults and their defense."""

from collections.abc import Iterator
from dataclasses import replace

from bot.display.core import Block, Reader, Tone, bold, dice, plain, render, small
from bot.display.core.combatants import open_sight
from bot.display.siege.buttons import order_button
from bot.game.act.trial import owner_may
from bot.game.core import Combatant, Sight
from bot.game.siege import walls
from bot.game.siege.assault import AssaultBegan, AssaultCalledOff
from bot.game.siege.defense import Defend, Defended
from bot.game.siege.engines import unloaded
from bot.game.siege.objects import state_words
from bot.game.siege.walls import Climbed, Escalade, LaborNews, OilBurnedOut, has_defense, works
from bot.rules.core import capitalized, counted, listed, rulebook
from bot.rules.siege import is_ship, is_wall, mounts_of, row_of, shots, siege_tables, work_of

_LABORS = {
    "mine": ("digging a mine under", "The mine under {} is fired"),
    "fill moat": ("filling the moat of", "The moat of {} is **filled**"),
    "block breach": ("blocking the gap in", "The gap in {} is **blocked**"),
    "clear breach": ("clearing the gap in", "The gap in {} is **cleared**"),
}


@render.register
def _assault(event: AssaultBegan, reader: Reader) -> Block:
    who, wall = reader.name(event.who), reader.name(event.wall)
    if event.route == "breach":
        return Block(
            f"{who}: **inside**, through the gap in {wall}", [small("They can now attack those within.")], tone=Tone.HIT
        )
    ways = counted(event.ways, "ladder" if event.route == "ladders" else "siege tower")
    line = f"Each takes {rulebook().siege.climbers[event.route]} climbers a turn. They get in as the turn ends."
    answers = [("Pour oil", Defend("oil", event.wall.id))]
    if event.route == "ladders":
        answers += [("Drop stones", Defend("stones", event.wall.id, event.who.id))]
        answers += [("Push a ladder off", Defend("push ladder", event.wall.id, event.who.id))]
    seen = reader.encounter.version if reader.encounter else 0
    sight = open_sight(reader, event.who, event.wall)
    legal = [(label, order) for label, order in answers if sight and owner_may(sight, None, order)]
    buttons = [button for label, order in legal for button in order_button(label, replace(order, seen=seen))]
    return Block(f"{who}: {ways} against {wall}", [line], buttons, tone=Tone.ASK)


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
    spikes = f"Spikes strike on a {rulebook().siege.spiked_on}: {dice.faces(event.spike_dice, reader)}"
    return Block(head, [spikes] * bool(event.spike_dice))


@render.register
def _labor(event: LaborNews, reader: Reader) -> Block:
    wall, (doing, done) = reader.name(event.wall), _LABORS[event.task]
    if event.stage == "begun":
        workers = f"{reader.name(event.by)}: " if event.by else "The defenders are "
        return Block(f"{workers}{doing} {wall}", [f"It takes {rulebook().siege.labor_turns} turns, counting this one."])
    if event.stage == "stopped":
        return Block(f"Nobody is {doing} {wall} any longer")
    if event.face is None:
        return Block(done.format(wall))
    result = "the ground gives way" if event.face > rulebook().siege.caves_in_on else "it caves in, and does no harm"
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
    siege = rulebook().siege
    attempts = {
        "push ladder": ("heave at a ladder", "**pushed off**", "it stays up", f"{siege.pushed_off_on}+ on a d6"),
        "disable ram": ("go for the ram", "**disabled**", "it swings on", f"{siege.ram_disabled_on}+ on 2d6"),
        "countermine": (
            "dig for the mine",
            "**found and closed**",
            "no sign of it",
            f"{siege.countermined_on}+ on a d6",
        ),
    }
    if event.tactic in attempts:
        deed, success, failure, needs = attempts[event.tactic]
        whose = f" of {reader.name(event.target)}" if event.target else ""
        head = f"The defenders of {wall} {deed}{whose}: {success if event.hits else failure}"
        return Block(head, [f"{needs}: {thrown}"], tone=tone)
    struck = f" on {reader.name(event.target)}: {bold(counted(event.hits, 'hit'))}" if event.target else ""
    if event.tactic == "oil":
        lines = [f"Each saves on {rulebook().siege.oil_save}+: {thrown}"] * bool(event.faces)
        lines.append(f"It burns for {rulebook().siege.oil_turns} turns, and drives off ladders, towers and rams.")
        return Block(f"Burning oil from {wall}{struck}", lines, tone=tone)
    second, third = rulebook().siege.rock_saves[1:]
    saves = f"The first has no save, the second saves on 1-{second} and the third on 1-{third}: {thrown}"
    return Block(f"Stones from {wall}{struck}", [saves] * bool(event.faces), tone=tone)


def siege_tags(sight: Sight, c: Combatant) -> Iterator[str]:
    if c.stats.is_object:
        yield from state_words(sight, c)
        yield from (defense for defense in ("moat", "spikes") if has_defense(c, defense))
    if not c.parts:
        return
    state = works(c)
    yield from ["gap blocked"] * walls.is_blocked(c)
    yield from [f"oil burning through turn {state.oil_until}"] * (state.oil_until is not None)
    if c.in_fight and not is_ship(c.stats):
        slow = {name: ready for name, ready in unloaded(c, sight.header.turn).items() if ready > sight.header.turn + 1}
        waiting = slow if c.acts.spent else unloaded(c, sight.header.turn)
        yield from (f"{name} reloading until turn {ready}" for name, ready in waiting.items())
    if (climb := c.part(Escalade)) and not sight[climb.wall].hidden:
        yield from _climb_tags(sight, c, climb)


def _climb_tags(sight: Sight, c: Combatant, climb: Escalade) -> Iterator[str]:
    wall, inside = plain(sight[climb.wall].name), min(climb.up, c.health.standing)
    if walls.climbing(c):
        yield f"{'on ladders' if climb.route == 'ladders' else 'in a tower'} at {wall}"
    if inside:
        share = f"{inside} " if sight.counts(c) else "partly "
        yield f"{share * (inside < c.health.standing)}inside {wall}"


def work_under_way(sight: Sight) -> Iterator[str]:
    for wall in (c for c in sight.visible() if c.parts):
        for labor in walls.known_labors(sight, wall):
            yield f"⏳ {capitalized(_LABORS[labor.task][0])} {bold(wall.name)}: done as turn {labor.until} ends"
    for name, ready in unloaded(sight.header, sight.header.turn).items():
        yield f"⏳ The {name} is reloading until turn {ready}"


def structure_facts(sight: Sight, c: Combatant) -> Iterator[str]:
    if not c.stats.is_object:
        return
    if is_wall(c.stats):
        yield f"Can be defended with {listed(work_of(c.stats).defenses)}"
    if mounts := mounts_of(c.stats):
        yield f"Engines: {listed(mounts)}"
    if not shots.has_defense_points(c):
        needs = siege_tables().matrix[row_of(c.stats)].needs
        yield f"Hit on 2d6 by: {', '.join(f'{engine} {number}+' for engine, number in needs.items())}"
