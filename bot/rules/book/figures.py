"""`[book]` in `data/figures.toml`."""

from fractions import Fraction
from typing import Annotated

from bot.rules.core import Lookup, Model, house


class BookFigures(Model):
    telling_classes: Annotated[int, house.COUNT]
    light_classes: Annotated[int, house.COUNT]
    very_light_classes: Annotated[int, house.COUNT]
    charging_weapons: tuple[str, ...]
    pole_weapons: tuple[str, ...]
    rider_first_round: Annotated[int, house.MODIFIER]
    rider: Annotated[int, house.MODIFIER]
    against_a_rider: Annotated[int, house.MODIFIER]
    from_the_rear: Annotated[int, house.MODIFIER]
    leader: Annotated[int, house.MODIFIER]
    mounted_charge: Annotated[int, house.MODIFIER]
    bows: tuple[str, ...]
    bow_shots: Annotated[int, house.COUNT]
    thrown_weapons: tuple[str, ...]
    borrowed_missile_row: str
    arquebus_needs: Annotated[
        tuple[tuple[int, int], ...],
        house.Figures(
            axes=(("short", "medium", "long"), {"range in inches": house.DISTANCE, "needs": house.ONE_DIE}),
            called="arquebus",
        ),
    ]
    indirect_least_inches: Annotated[int, house.NUMBER]
    indirect_range: Annotated[Fraction, house.PORTION]
    indirect_ac: Annotated[Lookup[int, int], house.Figures(house.Span(2, 9, "an armor class"))]
    hero_hd: Annotated[int, house.COUNT]
    super_hero_hd: Annotated[int, house.COUNT]
    wizardly_spell_level: Annotated[int, house.COUNT]
    magic_weapon_as_hero: Annotated[int, house.MODIFIER]
    light_from_ac: Annotated[int, house.Figures(house.Span(2, 10))]
    heavy_from_ac: Annotated[int, house.Figures(house.Span(2, 10))]
    retreats_from: Annotated[int, house.COUNT]
    routed_from: Annotated[int, house.Figures(house.Span(1, 30))]
