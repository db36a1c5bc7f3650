"""The jousting table: an aim against a position."""

from typing import Annotated

from pydantic import Field, StringConstraints

from bot.rules.core import Dice, Lookup, Model, Refusal, Table, house, listed, names, rulebook

Cell = Annotated[str, StringConstraints(pattern="^[BGHIMU]+$")]


class Aim(Model):
    results: Annotated[
        tuple[Cell, ...],
        Field(min_length=6, max_length=6),
        house.Figures(
            house.Words(("M", "G", "B", "H", "U", "BU", "UI", "BUI")),
            (lambda book: book.joust.positions,),
            "against",
        ),
    ]
    allows: Annotated[
        tuple[Annotated[int, Field(ge=1, le=6)], ...], house.Figures(house.Faces(including=4), called="own positions")
    ]


class JoustTable(Model):
    positions: tuple[str, ...]
    forced: str
    rides: Annotated[int, house.Figures(house.Span(1, 9))]
    scores: Annotated[Lookup[str, int], house.Figures(house.Span(-100, 100), called="score for")]
    aims: Annotated[Lookup[str, Aim], house.Figures(called="")]


class Pick(Model):
    aim: str
    position: str


def joust_table() -> JoustTable:
    return rulebook().joust


def positions_for(aim: str, *, forced: bool) -> list[str]:
    lists = joust_table()
    return [lists.forced] if forced else [lists.positions[number - 1] for number in lists.aims[aim].allows]


def read_aim(typed: str) -> str:
    return names.match(typed, joust_table().aims, str, "There is no aim", f"Aim at {listed(joust_table().aims, 'or')}.")


def read_pick(typed_aim: str, typed_position: str, *, forced: bool) -> Pick:
    aim = read_aim(typed_aim)
    allowed = positions_for(aim, forced=forced)
    hint = f"Take {listed(allowed, 'or')}."
    position = names.match(typed_position, joust_table().positions, str, "There is no position", hint)
    if position not in allowed:
        cause = "After a broken lance or a lost helm" if forced else f"While aiming at the {aim}"
        raise Refusal(f"{cause}, a knight cannot take {position}. {hint}")
    return Pick(aim=aim, position=position)


def random_pick(dice: Dice, *, forced: bool) -> Pick:
    aim = dice.pick(list(joust_table().aims))
    return Pick(aim=aim, position=dice.pick(positions_for(aim, forced=forced)))


def result_of(rider: Pick, opponent: Pick) -> str:
    """The letters of everything that the rider's lance does."""
    return joust_table().aims[rider.aim].results[joust_table().positions.index(opponent.position)]


def points(dealt: str, suffered: str) -> int:
    scores = joust_table().scores
    return sum(scores[letter] for letter in dealt if letter in "BHU") + scores["I"] * ("I" in suffered)


def is_shaken(dealt: str, suffered: str) -> bool:
    """Whether the knight's next position is forced."""
    return "B" in dealt or "H" in suffered


def _results() -> Table:
    rows = [(name, *aim.results) for name, aim in joust_table().aims.items()]
    key = ", ".join(f"{number} {position}" for number, position in enumerate(joust_table().positions, 1))
    return Table(("Aim", *"123456"), rows, caption=f"Against position {key}")


def _allowed() -> Table:
    rows = [(name, " ".join(map(str, aim.allows))) for name, aim in joust_table().aims.items()]
    return Table(("Aim", "Own positions"), rows)


def _scores() -> Table:
    deeds = {"B": "Breaking your lance", "H": "Knocking off a helm", "U": "Unhorsing", "I": "Being injured"}
    return Table(("Deed", "Score"), [(deeds[key], f"{score:+}") for key, score in joust_table().scores.items()])


TABLES = {"joust": _results, "joust positions": _allowed, "joust scores": _scores}
