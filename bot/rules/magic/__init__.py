"""Spells, spells a day and turning undead."""

from bot.rules.magic.spells import (
    DESTROYED,
    NEVER,
    TURN_UNDEAD,
    TURNED,
    Magic,
    OwnSpell,
    Spell,
    every_spell,
    is_turning,
    known_spell,
    spell_name,
    spells_a_day,
    stand_in_for,
    turning_of,
)
