"""Those who fail a check and stay on the field."""

import pytest

from bot.game.combat.attack import Attack
from bot.game.combat.morale import CheckMorale
from tests.support.game import Fight


@pytest.mark.parametrize(
    ("rules", "failed", "passed", "mark"), [("d6", "3 3", "6 6", "falling back"), ("odnd", "4 4", "1 1", "retreating")]
)
def test_they_are_marked_and_noted_if_they_attack_until_they_pass_a_check(rules, failed, passed, mark):
    fight = Fight(rules, Aldric="4 HD, HP 90", vs={"Guards": "4x, 1 HD, spear, morale 7"})
    fight.do(CheckMorale("Guards"), failed)
    assert fight["Guards"].has(mark)
    assert f"are {mark}, and should not attack" in fight.do(Attack("Aldric", "Guards"))
    fight.do(CheckMorale("Guards"), passed)
    assert not fight["Guards"].conditions
