"""Spells, from their first word to their effects, and turning undead."""

from bot.game.magic.casting import (
    HIGHEST_LEVEL,
    Cast,
    Casting,
    SpellNews,
    apply_or_announce,
    attack_of,
    disturb,
    disturb_casters,
    disturb_moving_caster,
    drop_spell,
    has_begun_a_spell,
    has_spell_due,
    is_absorbed,
    is_casting,
    land_remaining_spells,
    land_spells_in_their_phase,
    reveal_declared_spells,
    strike_with_spell,
)
