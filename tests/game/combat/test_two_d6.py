"""The 2d6 rules, with the examples of the article that they come from."""

import pytest

from bot.game.combat.attack import Attack
from bot.game.combat.blows import Attacked
from bot.game.combat.grapple import Grapple
from bot.game.combat.morale import CheckMorale
from bot.game.combat.mounts import CheckMount, MountTerrified
from bot.game.core.sight import Stale
from bot.game.encounter.combatants import Edit
from bot.game.magic import Cast
from bot.game.turns.phases import Next
from bot.rules.core.refusal import Refusal
from tests.support.game import ANN, BOB, Fight


def pair(ann, foe, **options):
    return Fight("2d6", Ann=ann, vs={"Foe": foe}, options=options)


def plan(fight, **particulars):
    fight.do(Attack("Foe", "Ann", **particulars))
    return fight.event(Attacked).roll.plan


def test_a_hero_fights_as_four_men_until_wounded():
    fight = pair("fighter 4, sword", "20x, sword")
    assert plan(fight).dice == 4
    fight.do(Attack("Ann", "Foe", figures=1), "6")
    assert plan(fight).dice == 3


def test_two_men_plus_one_adds_to_the_highest_die():
    assert "1 hit" in pair("2+1 HD", "9x").do(Attack("Foe", "Ann"), "6 5")
    assert "1 hit" in pair("2+1 HD", "9x").do(Attack("Foe", "Ann"), "2 5")


def test_a_lone_peasant_needs_a_six_and_one_hit_fells_four_of_them():
    fight = pair("chain", "10x, 1/4 HD")
    assert "0 hits" in fight.do(Attack("Ann", "Foe", figures=1, bonus=2), "5")
    assert "6/10 left" in fight.do(Attack("Foe", "Ann"), "5")
    assert "1 hit" in fight.do(Attack("Ann", "Foe", figures=1), "6")


@pytest.mark.parametrize(
    ("stats", "troop"),
    [
        *[("shield", "Light foot"), ("leather", "Heavy foot"), ("chain, shield", "Heavy foot"), ("AC 4", "Heavy foot")],
        *[("heavy chain", "Armored foot"), ("AC 3", "Armored foot"), ("plate, light foot", "Light foot")],
        *[("mounted", "Light horse"), ("chain, mounted", "Medium horse"), ("plate, mounted", "Heavy horse")],
    ],
)
def test_troop_type_follows_armor_class(stats, troop):
    assert plan(pair(stats, "99x")).why.startswith(troop)


@pytest.mark.parametrize(
    ("ann", "foe", "dice", "needs", "feeble"),
    [("5 HD", "chain", 2, 6, False), ("2 HD", "plate", 1, 6, True), ("plate, mounted", "unarmored", 8, 5, False)],
)
def test_mass_dice_round_down_and_a_mount_is_one_more_man(ann, foe, dice, needs, feeble):
    pool = plan(pair(ann, f"99x, {foe}"))
    assert (pool.dice, pool.needs, pool.feeble) == (dice, needs, feeble)


@pytest.mark.parametrize(
    ("rule", "ann", "dice", "bonus"),
    [("riders", "2 HD", 2, 0), ("riders", "mounted", 4, 1), ("pip", "2 HD", 2, 1), ("die", "2 HD", 3, 0)],
)
def test_a_charge_gives_a_pip_or_a_die(rule, ann, dice, bonus):
    pool = plan(pair(ann, "99x", charge_bonus=rule), charge=True)
    assert (pool.dice, pool.bonus) == (dice, bonus)


def test_paired_dice_sort_from_the_top_and_leave_an_odd_one_alone():
    told = pair("3 HD, dagger", "9 HD", paired_dice="on").do(Attack("Foe", "Ann"), "6 6 6")
    assert "2 hits" in told
    assert "1 hit" in pair("4 HD, dagger", "9 HD", paired_dice="on").do(Attack("Foe", "Ann"), "1 5 1 5")


@pytest.mark.parametrize(
    ("stats", "score"),
    [("9x", 8), ("9x, chain", 7), ("9x, plate", 6), ("9x, veteran", 6), ("9x, elite", 5), ("fighter 4", 4)],
)
def test_morale_holds_on_the_score_and_routs_under_it(stats, score):
    fight = pair("sword", stats)
    assert "holds" in fight.do(CheckMorale("Foe"), f"{score // 2} {score - score // 2}")
    assert "routed" in fight.do(CheckMorale("Foe"), f"{score // 2 - 1} {score - score // 2}")
    assert not fight["Foe"].in_fight


@pytest.mark.parametrize(
    ("ann", "foe", "number", "bonus"),
    [
        ("4 HD, sword", "ogre", 9, 0),
        ("fighter 8, sword", "ogre", 5, 0),
        ("7 HD, sword, mounted", "ogre", 9, 1),
        ("hero, sword +3", "red dragon", 12, 1),
        ("sword +3", "ghoul", 6, -1),
        ("hill giant", "troll", 6, 0),
    ],
)
def test_rows_of_the_fantasy_table(ann, foe, number, bonus):
    combat = plan(pair(ann, foe))
    assert (combat.number, combat.bonus) == (number, bonus)


def test_over_kills_equal_drives_back_and_under_does_nothing():
    fight = pair("4 HD, sword", "3x, ogre")
    assert "no effect" in fight.do(Attack("Foe", "Ann"), "4 4")
    assert "falls back" in fight.do(Attack("Foe", "Ann"), "4 5")
    told = fight.do(Attack("Foe", "Ann"), "4 6")
    assert "killed" in told
    assert "2/3 left" in told
    assert fight.health("Ann") == "HD 4/4"


def test_ordinary_men_cannot_touch_a_creature_on_the_table_but_can_any_other():
    with pytest.raises(Refusal, match="spell or a magic weapon"):
        plan(pair("3 HD, sword", "wraith"))
    assert plan(pair("3 HD, sword", "manticore")).throws == 3
    with pytest.raises(Refusal, match="not on the Fantasy Combat Table"):
        plan(pair("4 HD, sword", "manticore"), mode="fantasy")


@pytest.mark.parametrize(("spell", "level", "fate"), [("fireball", 3, "killed"), ("magic missile", 1, "no effect")])
def test_a_high_spell_attacks_as_a_wizard_and_magic_missile_as_a_hero(spell, level, fate):
    fight = pair("magic-user 5, dagger", "wraith")
    fight.do(Cast(spell, "Ann", "Foe", level))
    fight.dice.load(3, 3)  # a wizard must beat 5, and a hero 11
    assert fate in fight.do(Next())
    assert fight["Foe"].fallen == (fate == "killed")


def test_a_terrified_mount_checks_once_and_throws_its_rider_if_it_fails():
    fight = pair("4 HD, lance, chain, mounted", "red dragon")
    fight.do(Edit("Ann", player=ANN.user))
    assert "morale check due" in fight.do(Attack("Foe", "Ann"), "1 1")
    check = CheckMount(fight["Ann"].id, token=fight.event(MountTerrified).token)
    with pytest.raises(Refusal, match="not yours"):
        fight.do(check, by=BOB)
    assert "holds" in fight.do(CheckMorale("Ann"), "3 4")
    with pytest.raises(Stale):
        fight.do(check, by=ANN)
    assert "morale check due" not in fight.do(Attack("Foe", "Ann"), "1 1")
    assert "routed" in fight.do(CheckMorale("Ann", check="mount"), "3 3 1")
    assert (fight["Ann"].in_fight, fight["Ann"].stats.mounted) == (True, False)


def test_a_grapple_attacks_on_the_books_mass_table():
    fight = pair("4 HD", "2 HD, chain")
    assert "pinned" in fight.do(Grapple("Foe", "Ann"), "6 1  2 2 2 2  3 4")


@pytest.mark.parametrize(("rolled", "fate"), [("3 3", "killed"), ("2 3", "falls back"), ("2 2", "no effect")])
def test_dice_typed_with_a_spell_are_kept_until_it_takes_effect(rolled, fate):
    fight = pair("magic-user 5, dagger", "wraith")
    assert fate not in fight.do(Cast("fireball", "Ann", "Foe", 3), rolled)
    told = fight.do(Next())
    assert fate in told
    assert "Typed dice" in told


def test_a_spell_that_makes_no_attack_takes_no_dice():
    with pytest.raises(Refusal, match="No dice are rolled"):
        pair("magic-user 5", "orc").do(Cast("knock", "Ann", "Foe"), "3 3")


def test_hit_dice_alone_do_not_give_a_heros_morale():
    assert "routed" in pair("sword", "5 HD, chain").do(CheckMorale("Foe"), "3 3")
    assert "holds" in pair("sword", "5 HD, chain, hero").do(CheckMorale("Foe"), "2 2")


def test_an_armed_creature_fights_a_lone_man_on_the_weapon_table_and_a_beast_on_the_mass_one():
    assert plan(pair("ogre", "9 HD, plate")).why == "Club as mace against plate"
    assert plan(pair("troll", "9 HD, plate")).why.startswith("Heavy foot against armored foot")


def test_a_mount_does_not_fear_a_dead_dragon():
    told = pair("4 HD, lance, mounted", "red dragon").do(Attack("Foe", "Ann"), "6 6")
    assert "killed" in told
    assert "morale check due" not in told


def test_a_flank_strikes_first_and_gains_no_class():
    made = plan(pair("4 HD, chain", "9x, chain"), angle="flank")
    assert (made.dice, made.needs, made.notes) == (4, 6, ("From the flank, the attacker strikes first.",))


@pytest.mark.parametrize(("level", "told"), [(None, True), (2, True), (3, False)])
def test_a_low_spell_says_what_would_make_it_a_wizards(level, told):
    fight = pair("magic-user 5", "ogre")
    fight.do(Cast("hailstorm", "Ann", "Foe", level))
    assert ("level of 3 or more" in fight.do(Next())) == told
