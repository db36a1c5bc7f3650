import pytest

from bot.game.combat.attack import Attack
from bot.game.combat.overrides import Hit
from bot.game.combat.saves import Save
from bot.rules.core.refusal import Refusal
from bot.rules.core.words import agreeing, sounds_plural
from tests.support.game import Fight


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("acts out of phase.", "act out of phase."),
        ("catches nobody.", "catch nobody."),
        ("tries to subdue", "try to subdue"),
        ("loses its wings", "lose its wings"),
        ("is pinned, and has no shields.", "are pinned, and have no shields."),
        ("must rally, and the joust is off.", "must rally, and the joust is off."),
    ],
)
def test_a_predicate_agrees_with_its_subject(one, many):
    assert (agreeing(one, plural=False), agreeing(one, plural=True)) == (one, many)


def test_which_names_are_plural():
    names = ["Orcs", "Spearmen 2", "Knights of the Lake", "Horde", "Heavy Foot", "Colossus", "Band of Ross"]
    assert list(filter(sounds_plural, names)) == names[:3]


def test_notes_results_and_refusals_agree_with_a_group_but_not_with_one_whose_name_ends_in_s():
    fight = Fight(Thomas="90 HD", vs={"Orcs": "3x"})
    assert "Orcs: 3 save" in (told := fight.do(Save("Orcs, Thomas"), "4 1"))
    assert "Thomas fails" in told
    fight.do(Hit("Orcs", 3))
    with pytest.raises(Refusal, match="Orcs have fallen"):
        fight.do(Attack("Thomas", "Orcs"))
