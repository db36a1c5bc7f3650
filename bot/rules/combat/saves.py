"""Saving throws by class and level."""

from typing import Annotated, Literal, get_args

from bot.rules.core import Lookup, Model, Stats, Table, house, rulebook
from bot.rules.core.classes import classes

Hazard = Literal["poison", "paralysis", "stone", "breath", "spells"]
HAZARDS: tuple[Hazard, ...] = get_args(Hazard)
D20 = 20


class SaveBand(Model):
    from_level: Annotated[int, house.Figures(house.Span(1, 30), ordered=True)]
    needs: Annotated[
        tuple[int, int, int, int, int],
        house.Figures(
            house.Span(1, D20, "a face of a d20"), axes=([f"against {each}" for each in HAZARDS],), called=""
        ),
    ]


class SaveTables(Model):
    area_figures: Annotated[int, house.Figures(house.Span(1, 100), called="figures in an area")]
    hardy: tuple[str, ...]
    hardy_levels: Annotated[int, house.Figures(house.Span(0, 20), called="extra levels of dwarves and hobbits")]
    classes: Annotated[Lookup[str, tuple[SaveBand, ...]], house.Figures(called="")]


def passes(face: int, needs: int, bonus: int, sides: int) -> bool:
    """On a d6, a natural 6 always saves and a natural 1 never does."""
    return face == 6 if sides == 6 and face in (1, 6) else face + bonus >= needs


def save_needed(stats: Stats, hazard: Hazard) -> int:
    """Anyone without a class saves as a fighter of their whole hit dice."""
    tables, profession = rulebook().saves, stats.profession or "fighter"
    level = stats.level_or_dice + tables.hardy_levels * any(map(stats.is_a, tables.hardy))
    first, *later = tables.classes[profession if profession in tables.classes else classes().borrowed[profession]]
    band = next((band for band in reversed(later) if band.from_level <= level), first)
    return band.needs[HAZARDS.index(hazard)]


def printed_saves() -> Table:
    rows = [
        (f"{profession} {band.from_level}+", *band.needs)
        for profession, bands in rulebook().saves.classes.items()
        for band in bands
    ]
    return Table(("Level", *HAZARDS), rows)
