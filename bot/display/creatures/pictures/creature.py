"""The pictures of a creature's turn, with their alt text. Nothing is drawn until a message is sent."""

from collections.abc import Sequence
from functools import partial

from bot.display.core import Picture, bold, clipped, small
from bot.display.creatures.bestiary import WHERE
from bot.display.creatures.pictures.diagram import ROOM, Heading, Tags, card_with_area, diagram
from bot.display.creatures.pictures.labels import labels_for, lettered
from bot.game.creatures.nature import Drawn, Place
from bot.rules.core import capitalized, listed
from bot.rules.creatures import deck_tables, rank_of
from bot.rules.movement import POSITIONS, Position

_COURT = {"A": "ace", "J": "jack", "Q": "queen"}
_ALT_NAME, _ALT_NAMES = 22, 4
"""So that the longest alt text is within Discord's 1,024."""


def card_picture(drawn: Drawn) -> Picture:
    return Picture(_card_in_words(drawn), partial(card_with_area, _heading(drawn), _struck(drawn)))


def cue_picture(creature: str, places: Sequence[Place]) -> Picture:
    """It is given nothing of the card, and so can give nothing away."""
    heading = Heading(None, lettered(creature) or "The creature", "What will it do?")
    return _diagram(heading, (), creature, places, "")


def strike_picture(creature: str, drawn: Drawn, places: Sequence[Place]) -> Picture:
    return _diagram(_heading(drawn), _struck(drawn), creature, places, _card_in_words(drawn))


def _diagram(
    heading: Heading, struck: tuple[Position, ...], creature: str, places: Sequence[Place], card: str
) -> Picture:
    names = {at: [p.who.name for p in places if p.position == at and not p.who.hidden] for at in POSITIONS}
    tags, key = _tags(names)
    standing = (
        f"{capitalized(WHERE[at])}: {listed((clipped(name, _ALT_NAME) for name in there), most=_ALT_NAMES)}."
        for at, there in names.items()
        if there
    )
    alt = " ".join(filter(None, [card, f"A diagram of the ground round {creature}.", *standing]))
    return Picture(alt, partial(diagram, heading, tags, struck), key=key)


def _tags(names: dict[Position, list[str]]) -> tuple[Tags, str]:
    """A crowd ends in a count. A name that cannot be lettered gets a number, which the key explains."""
    shown = {at: there if len(there) <= ROOM[at] else there[: ROOM[at] - 1] for at, there in names.items()}
    named = [(at, name) for at, there in shown.items() for name in there]
    tags: list[tuple[Position, str]] = []
    key: list[str] = []
    for (at, name), label in zip(named, labels_for([name for _, name in named]), strict=True):
        if label is None:
            key.append(f"#{len(key) + 1} {bold(clipped(name, _ALT_NAME))}")
        tags.append((at, label or f"#{len(key)}"))
    tags += [(at, f"+{more} more") for at in names if (more := len(names[at]) - len(shown[at]))]
    return tuple(tags), small(f"In the picture: {' · '.join(key)}") if key else ""


def _struck(drawn: Drawn) -> tuple[Position, ...]:
    return deck_tables().areas[drawn.suit].positions if drawn.action.strikes else ()


def _heading(drawn: Drawn) -> Heading:
    area = capitalized(deck_tables().areas[drawn.suit].name) if drawn.action.strikes else "Strikes nobody"
    return Heading(drawn.card or drawn.face, lettered(drawn.action.name) or capitalized(_face_in_words(drawn)), area)


def _face_in_words(drawn: Drawn) -> str:
    if drawn.card is None:
        return f"a die showing {drawn.face}"
    rank = rank_of(drawn.card)
    return f"the {_COURT.get(rank, rank)} of {deck_tables().areas[drawn.suit].suit_name}"


def _card_in_words(drawn: Drawn) -> str:
    area = f"Its area is shaded: {listed(_struck(drawn))}." if drawn.action.strikes else "It strikes nobody."
    return f"{capitalized(_face_in_words(drawn))}: {drawn.action.name}. {area}"
