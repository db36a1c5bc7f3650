"""`[book]` in `data/figures.toml`."""

from fractions import Fraction

from bot.rules.core import Lookup, Model


class BookFigures(Model):
    telling_classes: int
    light_classes: int
    very_light_classes: int
    charging_weapons: tuple[str, ...]
    pole_weapons: tuple[str, ...]
    rider_first_round: int
    rider: int
    against_a_rider: int
    from_the_rear: int
    leader: int
    mounted_charge: int
    bows: tuple[str, ...]
    bow_shots: int
    thrown_weapons: tuple[str, ...]
    borrowed_missile_row: str
    arquebus_needs: tuple[tuple[int, int], ...]
    indirect_least_inches: int
    indirect_range: Fraction
    indirect_ac: Lookup[int, int]
    hero_hd: int
    super_hero_hd: int
    wizardly_spell_level: int
    magic_weapon_as_hero: int
    light_from_ac: int
    heavy_from_ac: int
    retreats_from: int
    routed_from: int
