"""Effects and specials as a referee types them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.combat.effects import Effect, Length, Throw
from bot.rules.combat.specials import PLAIN_LINES, checked_specials
from bot.rules.combat.typed_effects import CLAUSES, read_effect_line
from bot.rules.core import Refusal
from bot.rules.creatures import Bestiary


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (
            "An area; 3d6+1 Fire damage, save vs. breath for half.",
            Effect(reach="area", damage=Throw(dice=3, plus=1), element="fire", save="breath", save_halves=True),
        ),
        ("poison, save against poison at +2", Effect(among="living", kills=True, save="poison", save_bonus=2)),
        ("paralysed for 3 rounds", Effect(condition="paralyzed", lasts=Length(turns=3, of_a_fight=True))),
        (
            "label blinded for d4 dungeon turns",
            Effect(condition="blinded", lasts=Length(turns=0, more=Throw(dice=1, sides=4))),
        ),
        ("4 figures, heals d6 a level", Effect(reach="area", figures=4, healing=Throw(dice=1, times=0, more=1))),
        ("energy drain, spares dwarves and elves", Effect(among="living", drains=1, spares=("dwarf", "elf"))),
    ],
)
def test_an_effect_is_read(typed, meant):
    assert read_effect_line(typed) == meant


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("touch: paralized", "Did you mean paralyzed"),
        ("touch: an area", "does nothing"),
        ("touch: 1d6 damage, 2d6 damage", "clashes"),
        ("touch: held, save for half", "needs damage"),
        ("touch: kills, save against taxes", "no save against"),
        ("touch: 900d6 damage", "number of dice"),
        ("touch, 3 a day: poison", "no uses a day"),
        ("needs magick", "not a special"),
        ("immune to sarcasm", "cannot stand there"),
        ("rises at 6", "Only what regenerates"),
        ("saves as baker 3", "no class"),
    ],
)
def test_a_bad_line_is_refused_by_its_cause(line, cause):
    with pytest.raises(Refusal, match=cause):
        checked_specials([line])


WORDS = sorted(
    {word for example, _, _ in (*CLAUSES, *PLAIN_LINES) for word in example.split()} | {"touch:", "gaze:", "0", "0d0"}
)


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=7).map(" ".join))
def test_any_line_is_read_or_refused(line):
    try:
        assert checked_specials([line]) == (line,)
    except Refusal as refusal:
        assert str(refusal)  # noqa: PT017 - either outcome is right


@pytest.mark.parametrize(
    ("typed", "weapons"),
    [
        ("sword, silver dagger", "sword, silver dagger"),
        ("+1 silvered sword", "silver sword +1"),
        ("sword, dagger (silver)", "sword, silver dagger"),
        ("short bow, sword, silver arrows", "silver short bow, sword"),
    ],
)
def test_silver_marks_one_weapon(typed, weapons):
    stats = Bestiary().read(typed, "odnd")
    assert stats.line() == f"1 HD, {weapons}"
    assert Bestiary().read(stats.line(), "odnd").weapons == stats.weapons
