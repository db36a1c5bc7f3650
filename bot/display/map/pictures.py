"""The map's picture as part of a message, with the words that say everything that it shows."""

import functools
from collections.abc import Iterator, Sequence

from bot.display.core import Panel, Picture, Reader, Tone, bold, plain, small
from bot.display.map import drawing
from bot.display.map.sketch import moments_of, sides_of, sketch_of
from bot.display.map.tags import tags_in
from bot.game.core import Actor, Combatant, Event, Sight
from bot.game.encounter.start_and_end import Ended
from bot.game.map.setting_up import MapEvent
from bot.game.map.table import Mapped, Placed, field_of, foes_in_contact, is_simultaneous, on_the_table, piece_of
from bot.game.map.upkeep import Trail
from bot.game.turns.phases import TurnBegan
from bot.rules.core import capitalized, counted, listed
from bot.rules.map.field import OPEN, kinds_of_ground
from bot.rules.map.piece import COMPASS, POINTS_IN_WORDS

KEY_LENGTH = 520


def picture_of(sight: Sight, close_to: Combatant | None = None) -> Picture | None:
    if (mapped := sight.header.part(Mapped)) is None:
        return None
    tags, field = tags_in(sight), mapped.field
    places = (f"{tags[c.id]}, {c.name}, at {field.name_at(piece_of(c).at)}" for c in on_the_table(sight))
    alt = f"The map{f' round {close_to.name}' if close_to else ''}. {'; '.join(places)}"
    return Picture(alt, functools.partial(drawing.png, sketch_of(sight, close_to)), backdrop=mapped.picture)


def key_to(sight: Sight) -> str:
    tags, sides = tags_in(sight), sides_of(sight)
    lines = []
    for side, at in sides.items():
        own = [c for c in on_the_table(sight) if c.side == side]
        named = [f"{'★' if c.stats.has('commander') else tags[c.id]}\N{NO-BREAK SPACE}{plain(c.name)}" for c in own]
        lines += [(f"{plain(side)} ({drawing.livery_of(at).words})", ", ".join(named))] * bool(own)
    whole = "\n".join(small(f"{side}: {names}") for side, names in lines)
    if len(whole) <= KEY_LENGTH:
        return whole or small("Nobody is on the map yet.")
    return small(f"{listed((side for side, _ in lines), most=4)}. The board explains the tags.")


def panel_for(events: Sequence[Event], reader: Reader) -> Panel | None:
    """For the end of a result that has changed the table, or ended the fight."""
    encounter = reader.encounter
    if encounter is None or (mapped := encounter.header.part(Mapped)) is None:
        return None
    told = [
        e
        for e in events
        if isinstance(e, MapEvent | TurnBegan | Ended) and e.is_for(reader.user, referee=reader.referee)
    ]
    sight = Sight(encounter.header, encounter.combatants, Actor(reader.user)) if told else None
    if sight is None or not (is_simultaneous(sight) or any(not isinstance(e, TurnBegan) for e in told)):
        return None
    if any(isinstance(event, Ended) for event in told) and any(c.part(Trail) for c in sight.visible()):
        draw = functools.partial(drawing.gif, moments_of(sight))
        animation = Picture("The fight, turn by turn.", draw, backdrop=mapped.picture, animated=True)
        return Panel(small("The fight, turn by turn."), Tone.PLAIN, animation)
    return Panel(key_to(sight), Tone.PLAIN, picture_of(sight))


def place_tags(sight: Sight, c: Combatant) -> Iterator[str]:
    if (field := field_of(sight)) and c.in_fight and c.part(Placed):
        piece = piece_of(c)
        tag = "★" if c.stats.has("commander") else tags_in(sight)[c.id]
        yield f"`{tag}` {field.name_at(piece.at)}{f' {COMPASS[piece.facing]}' * (not c.stats.is_object)}"


def livery_tags(sight: Sight, side: str) -> Iterator[str]:
    if field_of(sight):
        yield drawing.livery_of(sides_of(sight)[side]).words.partition(",")[0]


def where(sight: Sight, c: Combatant) -> str:
    """It follows the name."""
    field, piece = field_of(sight), piece_of(c)
    assert field
    facts = [f"at {field.name_at(piece.at)}", f"facing {POINTS_IN_WORDS[piece.facing]}"]
    facts += [f"in {counted(piece.files, 'file')} and {counted(piece.ranks, 'rank')}"] * c.is_group
    facts += [f"on {kind} ground"] if (kind := field.ground_at(piece.at)) not in (OPEN, "ice") else []
    foes = foes_in_contact(sight, c) if c.in_fight and not c.stats.is_object else []
    facts += [f"in contact with {listed((plain(foe.name) for foe in foes), most=4)}"] * bool(foes)
    return ", ".join(facts)


def whole_map(sight: Sight) -> list[str]:
    """Every fact of the picture."""
    field, tags = field_of(sight), tags_in(sight)
    assert field
    side = "10 feet" if field.is_dungeon else "3 inches"
    lines = [f"### The map · {field.columns} by {field.rows} squares of {side}"]
    for name, at in sides_of(sight).items():
        if own := [c for c in on_the_table(sight) if c.side == name]:
            lines.append(f"__{bold(name)}__ · {drawing.livery_of(at).words}")
            lines += [f"`{tags[c.id]}` {bold(c.name)} {where(sight, c)}{', hidden' * c.hidden}" for c in own]
    about = kinds_of_ground()
    lines += [small(f"{capitalized(kind)} ({about.get(kind, OPEN)}): {squares}") for kind, squares in field.ground]
    lines.append(small("The heavy edge is the front. ♞ is horse, ➶ shooters, ★ a commander and ⚑ a unit in flight."))
    return lines
