"""Split moves, gunfire, cover and reach, under Chainmail's own tables."""

import pytest

from bot.game.combat.attack import Attack
from bot.game.combat.grapple import Grapple
from bot.game.combat.overrides import SetCondition
from bot.game.movement import Move
from bot.game.wargame.melee import Melee
from bot.rules.core import Refusal
from tests.support.game import Fight

BOOK_RULES = ("wargame", "2d6", "odnd")


def shooting(rules, shooters, target="40x light foot"):
    return Fight(rules, Shot=shooters, vs={"Foes": target}, options={"turns": "quick"})


@pytest.mark.parametrize("rules", ["wargame", "odnd"])
@pytest.mark.parametrize(
    ("stats", "may"), [("10x light horse, horsebow", True), ("10x elf, short bow", True), ("10x longbow", False)]
)
def test_who_may_split_a_move(rules, stats, may):
    fight = shooting(rules, stats)
    fight.do(Move("Shot"))
    fight.do(Attack("Foes", "Shot", missile=True))
    assert ("may not split" in fight.do(Move("Shot"))) != may


@pytest.mark.parametrize("moves_first", [True, False])
def test_only_one_move_follows_the_shot(moves_first):
    fight = shooting("wargame", "10x light horse, horsebow")
    if moves_first:
        fight.do(Move("Shot"))
    fight.do(Attack("Foes", "Shot", missile=True))
    assert "already moved" not in fight.do(Move("Shot"))
    assert "already moved" in fight.do(Move("Shot"))


@pytest.mark.parametrize("rules", BOOK_RULES)
@pytest.mark.parametrize("target", ["40x light foot", "40x armored foot"])
@pytest.mark.parametrize(("inches", "hits"), [(None, 9), (6, 9), (7, 5), (12, 5), (13, 3), (18, 3)])
def test_each_arquebusier_rolls_a_die_whatever_the_armor(rules, target, inches, hits):
    fight = shooting(rules, "10x arquebus", target)
    assert f"{hits} hits" in fight.do(Attack("Foes", "Shot", missile=True, distance=inches), "1 2 2 3 3 4 4 5 5 6")


@pytest.mark.parametrize("rules", BOOK_RULES)
def test_cover_counts_only_against_direct_fire_and_woods_stop_the_rest(rules):
    def told(**manner):
        return shooting(rules, "10x longbow").do(Attack("Foes", "Shot", missile=True, **manner), "6")

    assert "2 hits" in told(cover=True)
    assert "2 hits" in told(woods=True)
    assert "3 hits" in told(indirect=True)
    assert "3 hits" in told(indirect=True, cover=True)
    with pytest.raises(Refusal, match="Woods stop indirect fire"):
        told(indirect=True, woods=True)


@pytest.mark.parametrize("deed", [Melee("Shot", "Foes"), Grapple("Foes", "Shot"), Attack("Foes", "Shot")])
def test_no_blow_or_grip_reaches_a_flier(deed):
    fight = shooting("wargame", "10x heavy foot")
    fight.do(SetCondition("Foes", "flying"))
    with pytest.raises(Refusal, match="flying"):
        fight.do(deed)
