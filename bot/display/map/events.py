"""The words for what happens on a map."""

from fractions import Fraction

from bot.display.core import Block, Button, Reader, Tone, bold, plain, render, small
from bot.game.combat.attack import ShotWasted
from bot.game.map import measuring, moving, setting_up
from bot.game.map.areas import CaughtToo
from bot.game.map.breath import Breathed
from bot.game.map.giving_ground import GaveGround
from bot.game.wargame.victory import WonOnPoints
from bot.rules.core import capitalized, counted, listed, mixed, rulebook
from bot.rules.map.piece import POINTS_IN_WORDS

_WHY_IT_STOPPED = {
    "bank": "halts at the bank",
    "edge": "halts at the edge of the table",
    "cramped": "has no room to turn",
    "ground": "halts at ground that bars the way",
}


def distance(inches: float, *, in_feet: bool) -> str:
    if in_feet:
        return f"{round(inches * rulebook().combat.feet_per_inch / 5) * 5 or 5} feet"
    return f"{mixed(Fraction(inches))} {'inches' if inches > 1 else 'inch'}"


@render.register
def _laid(event: setting_up.MapLaid, reader: Reader) -> Block:
    side = "10 feet" if event.square == 1 else f"{event.square} inches"
    head = f"The **map** is laid: {event.columns} by {event.rows} squares of {side}."
    return Block(head, [small("From now on the bot does the measuring. See /rule topic:map.")], tone=Tone.TURN)


@render.register
def _offered(event: setting_up.MapOffered, reader: Reader) -> Block:
    button = Button("Play on the map", "scenario-map", (event.scenario,), "primary")
    return Block(small("This scenario has a map, on which the bot does the measuring."), controls=[button])


@render.register
def _taken_up(event: setting_up.MapTakenUp, reader: Reader) -> Block:
    return Block("The map is taken up. From now on the players do the measuring.")


@render.register
def _placed(event: setting_up.PiecePlaced, reader: Reader) -> Block:
    files = f", in {counted(event.files, 'file')}" if event.files else ""
    return Block(reader.that(event.who, f"stands at **{event.square}**, facing {POINTS_IN_WORDS[event.facing]}{files}"))


@render.register
def _ground_laid(event: setting_up.GroundLaid, reader: Reader) -> Block:
    return Block(f"{bold(capitalized(event.kind))}: {event.squares[:600]}")


@render.register
def _dealt(event: setting_up.TerrainDealt, reader: Reader) -> Block:
    kinds = (
        kind + f" ×{count}" * (count > 1)
        for kind in dict.fromkeys(event.features)
        for count in [event.features.count(kind)]
    )
    return Block(
        f"The terrain cards are dealt: {listed([*kinds, *[counted(event.blanks, 'blank')] * bool(event.blanks)])}."
    )


@render.register
def _marched(event: moving.Marched, reader: Reader) -> Block:
    far, facing = distance(event.inches, in_feet=event.in_feet), f"facing {POINTS_IN_WORDS[event.facing]}"
    met = plain(event.met or "")
    if event.joins:
        return Block(reader.that(event.who, f"is with {met}, at {event.square}"))
    deeds = [f"forms {counted(event.files, 'file')}"] if event.files else []
    if event.inches:
        deeds.append(f"{event.manner} {far} to **{event.square}**")
    if event.caught and event.together:
        deeds.append(f"is caught by {met}")
    elif event.contact:
        deeds.append(f"makes **contact** with the {event.contact} of {met}")
    elif event.met and event.met == event.sought:
        deeds.append(f"finds no room to get at {met}")
    elif event.halt == "blocked":
        deeds.append(f"is stopped by {met}" if met else "finds the way barred")
    elif event.halt in _WHY_IT_STOPPED:
        deeds.append(_WHY_IT_STOPPED[event.halt])
    elif event.sought and event.manner == "charges":
        deeds.append(f"**falls short** of {plain(event.sought)}")
    elif not deeds:
        deeds.append(f"turns at {event.square}")
    said = [reader.that(event.who, deeds[0]), *(_also(event, reader, deed) for deed in deeds[1:])]
    is_brief = event.contact or (event.together and event.inches)
    ground = f", over {listed(event.ground)}" * bool(event.ground)
    return Block(", and ".join(said) + ground + f", {facing}" * (not is_brief))


def _also(event: moving.Marched, reader: Reader, deed: str) -> str:
    """A second predicate, which agrees with the name as the first does."""
    stressed = deed.startswith("**")
    return "**" * stressed + reader.that(event.who, deed.removeprefix("**")).removeprefix(f"{reader.name(event.who)} ")


@render.register
def _discovered(event: moving.Discovered, reader: Reader) -> Block:
    stats = f": {plain(event.line)}" * reader.counts(event.who)
    return Block(
        reader.that(event.who, f"is **discovered** at {event.square}, on the side of {plain(event.side)}{stats}"),
        tone=Tone.OMEN,
    )


@render.register
def _gave_ground(event: GaveGround, reader: Reader) -> Block:
    if event.fate == "surrounded":
        return Block(reader.that(event.who, "has no way back, and stays **surrounded**"))
    if event.fate:
        return Block(reader.that(event.who, "goes **off the table**, and out of the battle"))
    met = f", as far as {plain(event.met)}" if event.met else ""
    far = f" {distance(event.inches, in_feet=event.in_feet)}" * bool(event.inches)
    return Block(reader.that(event.who, f"{'flees' if event.fleeing else 'falls back'}{far} to {event.square}{met}"))


@render.register
def _wasted(event: ShotWasted, reader: Reader) -> Block:
    wasted = f"{reader.that(event.who, 'shoots')} at {reader.name(event.target)}, **out of {event.limit}**"
    return Block(f"{wasted}. The shot is spent.", tone=Tone.PLAIN)


@render.register
def _contested(event: measuring.ShotContested, reader: Reader) -> Block:
    verdict = "gets off a shot" if event.ours > event.theirs else "has **no time to shoot**"
    return Block(
        f"{reader.that(event.who, verdict)} after so long a move: {event.ours} against the foe's {event.theirs}",
        tone=Tone.PLAIN,
    )


@render.register
def _caught_too(event: CaughtToo, reader: Reader) -> Block:
    figures = f", with {counted(event.figures, 'figure')}" * reader.counts(event.who)
    return Block(reader.that(event.who, f"is under it{figures}"))


@render.register
def _breathed(event: Breathed, reader: Reader) -> Block:
    return Block(f"{reader.that(event.who, '**breathes**')} on {reader.name(event.target)}", tone=Tone.HIT)


@render.register
def _won_on_points(event: WonOnPoints, reader: Reader) -> Block:
    why = "The last turn is over." if event.out_of_time else "A side has lost half of its points."
    kept = (f"{bold(side)} {mixed(left)} of {mixed(began)}" for side, left, began in event.shares)
    return Block(f"{why} Points kept: {listed(kept)}.", tone=Tone.GOOD)
