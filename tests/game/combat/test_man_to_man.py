"""What 2d6 and odnd share: the man-to-man table, parries, first blows, riders and individual missiles."""

import pytest

from bot.game.combat.attack import Attack
from bot.game.combat.blows import Attacked
from bot.game.combat.brace import Brace
from bot.game.combat.duel import BeginRound
from bot.game.combat.overrides import SetCondition
from bot.game.combat.parry import AnswerAttack
from bot.game.encounter.combatants import Edit
from bot.game.movement import Move
from bot.game.turns.phases import Next
from bot.rules.core.refusal import Refusal
from tests.support.game import ANN, Fight
from tests.support.odds import ask

both = pytest.mark.parametrize("rules", ["2d6", "odnd"])


def pair(ann, orc, rules="2d6", **more):
    return Fight(rules, Ann=ann, vs={"Orc": orc}, **more)


def plan(fight, **particulars):
    fight.do(Attack("Orc", "Ann", **particulars))
    return fight.event(Attacked).roll.plan


@pytest.mark.parametrize(
    ("armor", "needs"),
    [
        *[("unarmored", 6), ("AC 10", 6), ("hide", 7), ("buckler", 8), ("leather, shield", 8), ("bone", 9)],
        *[("chain, shield", 10), ("heavy chain", 10), ("heavy chain, shield", 10), ("plate", 12), ("AC 0", 12)],
    ],
)
def test_armor_picks_the_column(armor, needs):
    assert plan(pair("dagger", f"9 HD, {armor}")).needs == needs


@pytest.mark.parametrize(
    ("weapon", "target", "needs"), [("sword", "plate", 7), ("sword", "plate, mounted", 10), ("hand axe", "plate", 11)]
)
def test_only_starred_cells_gain_against_the_prone_on_foot(weapon, target, needs):
    fight = pair(weapon, f"9 HD, {target}")
    fight.do(SetCondition("Orc", "prone"))
    assert plan(fight).needs == needs


@pytest.mark.parametrize(("rules", "hits"), [("2d6", "1 hit"), ("odnd", "2 hits")])
def test_a_bonus_goes_on_the_highest_throw_or_where_it_helps(rules, hits):
    assert hits in pair("2+1 HD, sword", "9 HD, chain", rules).do(Attack("Orc", "Ann"), "6 6 4 3")


@both
def test_less_than_a_man_needs_a_natural_six_on_one_die(rules):
    fight = pair("1/2 HD, sword", "9 HD", rules)
    assert "0 hits" in fight.do(Attack("Orc", "Ann", bonus=3), "5")
    assert "1 hit" in fight.do(Attack("Orc", "Ann"), "6")


@pytest.mark.parametrize(
    ("attacker", "defender", "rolled", "hits", "counter", "breaks"),
    [
        ("sword", "battle axe", "4 4", 0, False, False),  # needs 7; one class higher
        ("sword", "dagger", "4 3", 0, False, False),  # three lower never breaks
        ("sword", "dagger", "5 4", 1, False, False),
        ("spear", "sword", "5 4", 0, True, False),  # needs 8; four lower
        ("spear", "dagger", "4 4", 0, False, True),  # seven lower
        ("2 HD, spear", "sword", "6 4 1 1", 1, False, False),
        ("2 HD, spear", "sword", "6 4 4 4", 1, False, True),
        ("pike", "sword", "5 4", 1, False, False),  # needs 8; eight lower takes off only 1
        ("pike", "sword", "4 4", 0, False, True),
        ("pike", "sword", "1 1", 0, False, False),
    ],
)
@both
def test_parry_bands(rules, attacker, defender, rolled, hits, counter, breaks):
    fight = pair(attacker, f"9 HD, HP 50, {defender}", rules)
    told = fight.do(Attack("Orc", "Ann", parry=True), rolled)
    assert (fight.event(Attacked).roll.hits, "counter" in told.lower(), "breaks" in told) == (hits, counter, breaks)
    assert bool(fight["Orc"].stats.weapons) is not breaks


def test_parries_that_the_weapons_or_the_moment_forbid():
    with pytest.raises(Refusal, match="class 6 is too slow"):
        pair("sword", "morning star").do(Attack("Orc", "Ann", parry=True))
    with pytest.raises(Refusal, match="from behind"):
        pair("sword", "sword").do(Attack("Orc", "Ann", parry=True, angle="rear"))


def test_an_even_parry_spends_the_attack_until_the_next_round():
    fight = pair("sword", "9 HD, sword")
    fight.do(BeginRound("Orc", "Ann"))
    fight.do(Attack("Orc", "Ann", parry=True), "1 1")
    with pytest.raises(Refusal, match="no attack left"):
        fight.do(Attack("Orc", "Ann", parry=True))
    fight.do(BeginRound("Orc", "Ann"))
    assert "already used" not in fight.do(Attack("Orc", "Ann", parry=True), "1 1")


def test_a_light_weapon_has_the_first_blow_or_the_parry_and_a_very_light_one_has_both():
    fight = pair("spear", "sword")
    fight.do(Attack("Ann", "Orc"), "1 1")
    with pytest.raises(Refusal, match="took the first blow"):
        fight.do(Attack("Orc", "Ann", parry=True))
    fight = pair("pike", "sword")
    fight.do(Attack("Ann", "Orc"), "1 1")
    assert "who parries" in fight.do(Attack("Orc", "Ann", parry=True), "1 1")


def test_a_player_is_told_the_terms_before_choosing_and_not_the_dice():
    fight = pair("sword, dagger", "spear")
    fight.do(Edit("Ann", player=ANN.user))
    asked = fight.do(Attack("Ann", "Orc"), "4 4")
    assert "risks your weapon" in asked
    assert "4+4" not in asked
    assert "breaks" in fight.do(AnswerAttack(), by=ANN)
    assert [weapon.name for weapon in fight["Ann"].stats.weapons] == ["dagger"]


@pytest.mark.parametrize(
    ("ann", "orc", "approach", "firsts"),
    [
        ("sword", "battle axe", {}, "Ann Ann"),
        ("sword", "morning star", {}, "Orc Ann"),
        ("morning star", "sword", {}, "Ann Orc"),
        ("pike", "sword", {}, "Orc Orc"),
        ("pike", "sword", {"charge": True}, "Ann Orc"),
        ("two-handed sword", "dagger", {"charge": True}, "Orc Orc"),
        ("sword", "pike", {"angle": "above"}, "Ann Ann"),
        ("dagger", "pike", {"angle": "flank"}, "Ann Ann"),
        ("sword", "2 HD", {}, "Ann Ann"),
    ],
)
def test_first_blow_in_the_first_round_and_the_second(ann, orc, approach, firsts):
    fight = pair(ann, orc)
    rounds = [fight.do(BeginRound("Orc", "Ann", **approach)), fight.do(BeginRound("Ann", "Orc"))]
    assert [told.split(" strikes first")[0] for told in rounds] == firsts.split()


@both
def test_a_blow_from_the_rear_has_a_bonus_and_is_not_owed_an_answer(rules):
    fight = pair("sword", "9 HD, sword", rules)
    assert "1 hit" in fight.do(Attack("Orc", "Ann", angle="rear"), "3 3")
    assert "no return blow" in fight.do(Attack("Ann", "Orc"))


def test_a_rider_has_two_then_one_and_from_the_second_round_the_horse_strikes():
    fight = pair("sword, plate, mounted, HP 90", "sword, chain, HP 90", "odnd")
    first = plan(fight)
    assert (first.bonus, first.hooves) == (2, None)
    fight.do(Attack("Ann", "Orc"))
    assert fight.event(Attacked).roll.plan.bonus == -1
    fight.do(Next())
    # The sword needs 8, and two flails 6 each.
    assert "2 hits" in fight.do(Attack("Orc", "Ann"), "4 3  3 3 3 2  1 1")
    assert fight.event(Attacked).roll.plan.bonus == 1


@pytest.mark.parametrize(("fall", "stunned_until"), [(2, None), (5, 1), (6, 3)])
def test_unhorsing_ignores_the_penalty_and_deals_no_hit(fall, stunned_until):
    fight = pair("sword", "2 HD, chain, mounted")
    assert "unhorsed" not in fight.do(Attack("Orc", "Ann", intent="unhorse"), "4 3")
    assert "unhorsed" in fight.do(Attack("Orc", "Ann", intent="unhorse"), f"4 4 {fall}")
    orc = fight["Orc"]
    assert (orc.stats.mounted, orc.has("prone"), fight.health("Orc")) == (False, True, "HD 2/2")
    assert {c.name: c.until for c in orc.conditions}.get("stunned") == stunned_until
    with pytest.raises(Refusal, match="no horse"):
        fight.do(Attack("Orc", "Ann", intent="unhorse"))


def test_the_horse_has_its_own_columns():
    assert plan(pair("mace", "mounted, plate"), aim="Horse").needs == 10
    assert plan(pair("longbow", "mounted, barded"), aim="horse", missile=True).needs == 9


@pytest.mark.parametrize(("inches", "needs"), [(None, 6), (1, 6), (7, 6), (8, 7), (14, 7), (15, 9), (21, 9)])
def test_a_longbows_ranges_are_thirds_of_twenty_one_inches(inches, needs):
    assert plan(pair("longbow", "9 HD, chain", "odnd"), missile=True, distance=inches).needs == needs


@pytest.mark.parametrize(
    ("weapon", "shot", "cause"),
    [
        ("longbow", {"distance": 22}, "reaches 21"),
        ("longbow", {"distance": 15, "indirect": True}, "reaches 14"),
        ("longbow", {"distance": 2, "indirect": True}, "3 inches or more"),
        ("crossbow", {"indirect": True}, "Only bows"),
        ("javelin", {"indirect": True}, "Only bows"),
        ("hand axe", {"distance": 4}, "reaches 3"),
        ("sword", {}, "no missile weapon"),
    ],
)
def test_shots_that_cannot_be_made(weapon, shot, cause):
    with pytest.raises(Refusal, match=cause):
        plan(pair(weapon, "9 HD"), missile=True, **shot)


def test_an_x_cannot_hit_and_a_player_is_asked_first():
    fight = pair("short bow", "9 HD, plate")
    assert "0 hits" in fight.do(Attack("Orc", "Ann", missile=True, distance=15, bonus=5), "6 6")
    fight.do(Edit("Ann", player=ANN.user))
    with pytest.raises(Refusal, match="cannot succeed"):
        fight.do(Attack("Orc", missile=True, distance=15), by=ANN)


@pytest.mark.parametrize(("rules", "spent"), [("2d6", 1), ("odnd", 0)])
def test_a_set_pike_strikes_a_charger_first_and_may_fell_them(rules, spent):
    fight = pair("sword, HP 1", "pike", rules)
    fight.do(Brace("Orc"))
    fight.dice.load(6, 6)
    told = fight.do(Attack("Orc", "Ann", charge=True))
    assert "Orc attacks Ann: 1 hit" in told
    assert "Ann attacks" not in told
    assert (fight["Ann"].fallen, fight["Orc"].acts.spent) == (True, spent)


def test_a_set_weapon_waits_for_a_charge_and_is_taken_up_by_moving():
    fight = pair("9 HD, sword", "20 HD, spear")
    with pytest.raises(Refusal, match="no spear"):
        fight.do(Brace("Ann"))
    fight.do(Brace("Orc"))
    assert "Orc attacks" not in fight.do(Attack("Orc", "Ann"))
    assert "Orc strikes first" in fight.do(BeginRound("Orc", "Ann", angle="flank", charge=True))
    fight.do(Move("Orc"))
    assert "Orc attacks" not in fight.do(Attack("Orc", "Ann", charge=True))


@pytest.mark.parametrize(
    ("stats", "march", "allowance"),
    [
        ("plate", {}, "6 inches"),
        ("chain", {"charge": True}, "12 inches"),
        ("longbow", {"charge": True}, "15 inches"),
        ("chain, mounted", {"terrain": "road"}, "24 inches"),
        ("chain", {"terrain": "woods"}, "4½ inches"),
        ("move 15", {"terrain": "stream"}, "9 inches"),
        ("plate", {"withdraw": True}, "3 inches"),
    ],
)
def test_allowances(stats, march, allowance):
    assert f" {allowance}" in pair(stats, "sword").do(Move("Ann", **march))


@pytest.mark.parametrize(("rules", "rolled", "health"), [("2d6", "4 4", "HD 2/3"), ("odnd", "4 4 5", "HP 4/9")])
def test_a_set_weapon_takes_typed_dice_and_then_does_not_strike_again(rules, rolled, health):
    fight = pair("3 HD, sword, HP 9", "pike, HP 90", rules)
    fight.do(Brace("Orc"))
    with pytest.raises(Refusal, match="charger option"):
        fight.do(Brace("Orc"), rolled)
    assert "Orc attacks Ann: 1 hit" in fight.do(Brace("Orc", "Ann"), rolled)
    assert fight.health("Ann") == health
    assert "Orc attacks" not in fight.do(Attack("Orc", "Ann", charge=True))


def test_a_set_spear_has_no_first_blow_at_a_lance():
    with pytest.raises(Refusal, match="not shorter"):
        pair("lance, mounted", "spear").do(Brace("Orc", "Ann"))


@both
def test_a_leader_has_one_more(rules):
    assert "1 hit" in pair("sword, leader", "mace", rules).do(Attack("Orc", "Ann"), "3 3")
    assert "0 hits" in pair("sword", "mace", rules).do(Attack("Orc", "Ann"), "3 3")


def test_indirect_fire_is_wasted_on_plate():
    assert "0 hits" in pair("longbow", "plate").do(Attack("Orc", "Ann", missile=True, indirect=True), "6 6")


@pytest.mark.parametrize("terrain", ["hills", "Wooded", "marshy", "ditches", "ramp"])
def test_terrain_is_known_by_a_longer_or_a_shorter_word(terrain):
    assert "4½ inches" in pair("chain", "mace").do(Move("Ann", terrain=terrain))


@both
def test_a_set_weapon_does_nothing_for_the_surprised(rules):
    fight = pair("9 HD, sword", "20 HD, spear", rules)
    fight.do(Brace("Orc"))
    fight.do(SetCondition("Orc", "surprised"))
    assert "Orc attacks" not in fight.do(Attack("Orc", "Ann", charge=True))


def test_the_odds_of_a_charge_warn_of_a_set_weapon():
    fight = pair("2 HD, sword", "spear")
    fight.do(Brace("Orc"))
    assert "strikes the charger first" in ask(fight, "Orc", "Ann", charge=True)[0].remarks[0]
    assert not ask(fight, "Orc", "Ann", charge=True, angle="rear")[0].remarks


@both
def test_a_lance_is_a_spear_once_its_rider_is_unhorsed(rules):
    fight = pair("lance, mounted", "20 HD, sword", rules)
    assert plan(fight).needs == 5
    fight.do(Edit("Ann", stats="dismounted"))
    assert (plan(fight).needs, plan(fight).why) == (8, "Lance as spear against no armor")


@pytest.mark.parametrize("rules", ["d6", "2d6", "odnd"])
@pytest.mark.parametrize("charge", [Attack("Orc", "Ann", charge=True), BeginRound("Orc", "Ann", charge=True)])
def test_no_charge_follows_a_move_through_woods(rules, charge):
    fight = pair("sword", "20 HD, sword", rules)
    fight.do(Move("Ann", terrain="woods"))
    with pytest.raises(Refusal, match="woods"):
        fight.do(charge)
    fight.do(Next(whole_turn=True))
    assert "Ann" in fight.do(charge)
