"""The odnd rules, with every worked example of the article that they come from."""

import pytest

from bot.game.combat.attack import Attack
from bot.game.combat.blows import Attacked
from bot.game.combat.duel import BeginRound
from bot.game.combat.fatigue import Rest
from bot.game.combat.grapple import Grapple
from bot.game.combat.morale import CheckMorale
from bot.game.combat.overrides import Hit, SetCondition
from bot.game.encounter.combatants import Edit
from bot.game.magic import Cast
from bot.game.movement import Move
from bot.game.turns.phases import Next, PhaseBegan
from bot.rules.core.dice import Dice
from bot.rules.core.refusal import Refusal
from bot.rules.creatures.bestiary import Bestiary
from bot.rules.ruleset import rulesets
from tests.support.game import ANN, Fight

CROWD = "99x, HP 90"


def pair(ann, foe, **options):
    return Fight("odnd", Ann=ann, vs={"Foe": foe}, options=options)


def plan(fight, **particulars):
    fight.do(Attack("Foe", "Ann", **particulars))
    return fight.event(Attacked).roll.plan


def shoot(fight, **particulars):
    return fight.do(Attack("Foe", "Ann", missile=True, **particulars))


@pytest.mark.parametrize(
    ("ann", "foe", "dice", "bonus"),
    [
        ("troll", CROWD, 6, 3),
        ("fighter 1, sword", CROWD, 1, 1),
        ("fighter 1, sword +1", CROWD, 2, 1),
        ("ogre", "fighter 1, shield +1", 3, 1),
        ("goblin", "fighter 1, shield +1", 0, 0),
        ("2x, goblin", "fighter 1, shield +1", 1, 0),
    ],
)
def test_the_examples_of_fighting_capability_and_magic(ann, foe, dice, bonus):
    pool = plan(pair(ann, foe), mode="mass")
    assert (pool.dice, pool.bonus) == (dice, bonus)


def test_the_example_of_three_adventurers_and_four_goblins():
    party = {"Priest": "cleric 2, mace", "Sword": "fighter 1, sword", "Axe": "fighter 1, battle axe"}
    fight = Fight("odnd", **party, vs={"Goblins": "4x, short sword, leather, shield, HP 2"})
    assert "0 hits" in fight.do(Attack("Goblins", "Sword", charge=True), "2")
    assert "3/4 left" in fight.do(Attack("Goblins", "Priest", charge=True), "6 6")
    assert "morale check due" in fight.do(Attack("Goblins", "Axe", charge=True), "4 2")
    told = fight.do(CheckMorale("Goblins"), "1 4")
    assert "holds" in told
    assert "a total of 7" in told


def test_the_example_of_four_longbowmen():
    assert "2 hits" in pair("4x, longbow", "12x, light foot").do(Attack("Foe", "Ann", missile=True), "3")


def test_the_example_of_the_sword_and_the_spear():
    fight = pair("fighter 1, sword, chain, HP 6", "spear, leather, HP 4")
    assert "Foe strikes first" in fight.do(BeginRound("Foe", "Ann"))
    assert "Ann strikes first" in fight.do(BeginRound("Foe", "Ann"))
    assert "0 hits" in fight.do(Attack("Foe", "Ann"), "1 1 1 1")
    fight.do(BeginRound("Foe", "Ann"))
    told = fight.do(Attack("Ann", "Foe", parry=True), "6 5  4 4  4")
    assert told.index("0 hits") < told.index("Counter-attack by Ann: 1 hit")
    assert fight["Foe"].fallen


def test_the_example_of_the_manticore():
    fight = pair("manticore", "fighter 4, sword +2, leather +1, shield +1, HP 18")
    told = fight.do(Attack("Foe", "Ann"), "2 3 5 6  4 1")
    assert "Heavy foot against heavy foot" in told
    assert "2 hits" in told
    assert fight.health("Foe") == "HP 13/18"


def test_the_example_of_eight_orcs_who_grapple_a_hero():
    fight = pair("8x, orc", "fighter 4, chain")
    told = fight.do(Grapple("Foe", "Ann"), "6 6 1 1 1 1 1 1  3 4  2 2 3 3")
    assert "prone and stunned for 3 rounds" in told
    assert fight["Ann"].able == 6
    for able in (6, 6, 6, 8):
        fight.do(Next())
        assert fight["Ann"].able == able


def test_a_tied_grapple_bars_weapons_for_the_next_round():
    fight = pair("sword", "sword")
    assert "struggle" in fight.do(Grapple("Foe", "Ann"), "6 3 3")
    fight.do(Next())
    with pytest.raises(Refusal, match="struggling"):
        plan(fight)
    fight.do(Next())
    assert plan(fight).throws == 1


@pytest.mark.parametrize(
    ("stats", "attacks", "defends"),
    [
        ("short sword, leather", "light", "light"),
        ("cleric 1, mace, leather", "heavy", "heavy"),
        ("thief 1, dagger, leather, shield", "light", "light"),
        ("sword, AC 6", "heavy", "heavy"),
        ("pike, chain, shield", "armored", "heavy"),
        ("pick, chain, shield, veteran", "light", "armored"),
        ("fighter 1, plate", "light", "armored"),
        ("AC 2", "armored", "armored"),
        ("dagger, plate, heavy foot", "heavy", "heavy"),
    ],
)
def test_ratings(stats, attacks, defends):
    described = rulesets()["odnd"].describe(pair(stats, CROWD)["Ann"])
    assert f"attacks as {attacks} foot, defends as {defends} foot" in described


@pytest.mark.parametrize(("foe", "throws"), [("battle axe", 3), ("spear", 4), ("halberd", 4), ("pike", 5), ("AC 9", 3)])
def test_a_lighter_weapon_has_extra_blows(foe, throws):
    assert plan(pair("fighter 3, sword", f"{foe}, HP 90")).throws == throws


def test_a_flank_is_a_class_up_and_wounds_and_a_mount_leave_capability_alone():
    fight = pair("3 HD, sword, HP 20", CROWD)
    fight.do(Hit("Ann", 19))
    pool = plan(fight, angle="flank")
    assert (pool.dice, pool.needs) == (3, 4)
    assert plan(pair("3 HD, dagger, mounted", CROWD)).dice == 3 * 2


def test_without_an_attack_typed_dice_are_refused_with_the_cause():
    with pytest.raises(Refusal, match="magic leaves no fighting capability"):
        pair("sword", "plate +1").do(Attack("Foe", "Ann"), "6 6")


def test_damage_does_not_pass_from_member_to_member():
    fight = pair("2 HD, sword", "5x, HP 2")
    assert "4/5 left" in fight.do(Attack("Foe", "Ann"), "6 6  1 6")


@pytest.mark.parametrize(
    ("line", "faces", "sizes"),
    [
        ("2+1 HD", (3, 4), (8,)),
        ("2x, 1-1 HD", (1, 6), (1, 5)),
        ("2x, 1/2 HD", (1, 5), (1, 3)),
        ("HP 9, 4 HD", (), (9,)),
    ],
)
def test_hit_points_are_given_or_rolled_for_each_member(line, faces, sizes):
    rules = rulesets()["odnd"]
    assert rules.health(Bestiary().read(line, "odnd"), rules.options({}), Dice(typed=faces)).sizes == sizes


def test_the_largest_group_gets_hit_points_within_the_limit_on_dice():
    assert len(pair("2000x, 100 HD", "sword")["Ann"].health.sizes) == 2000


def test_an_edit_keeps_hit_points_unless_it_changes_them():
    fight = pair("9 HD, sword", "5x, 9 HD")
    fight.do(Hit("Ann", 2))
    before, sizes = fight["Ann"].health, fight["Foe"].health.sizes
    fight.do(Edit("Ann", "mace, plate, mounted"))
    assert fight["Ann"].health == before
    fight.do(Edit("Ann", "HP 7"))
    assert fight.health("Ann") == "HP 5/7"
    fight.do(Edit("Foe", "7x"))
    assert fight["Foe"].health.sizes[:5] == sizes


@pytest.mark.parametrize(
    ("rolled", "cornered", "outcome"),
    [
        *[("2 3", False, "holds"), ("3 3", False, "retreats"), ("5 5", False, "retreats"), ("5 6", False, "routed")],
        *[("3 3", True, "negotiates"), ("5 6", True, "surrenders")],
    ],
)
def test_morale_weighs_levels_against_hit_dice(rolled, cornered, outcome):
    fight = Fight("odnd", Ann="magic-user 6", vs={"Foe": "3x, 1+1 HD", "Chief": "1 HD"})
    assert f": {outcome}" in fight.do(CheckMorale("Foe", cornered=cornered), rolled)


def test_fatigue_worsens_morale_and_a_bonus_helps_it():
    fight = pair("1 HD", "1 HD")
    fight.do(SetCondition("Foe", "fatigued"))
    assert "retreats" in fight.do(CheckMorale("Foe"), "3 4")
    assert "holds" in fight.do(CheckMorale("Foe", bonus=1), "3 4")


def test_a_cavalry_charge_makes_morale_due_but_never_for_a_player_character():
    fight = pair("lance, mounted", CROWD)
    assert "morale check due" not in fight.do(Attack("Foe", "Ann"))
    assert "morale check due" in fight.do(Attack("Foe", "Ann", charge=True))
    fight.do(CheckMorale("Foe", check="charge"), "1 1")
    assert fight["Foe"].morale_due is None
    fight = pair("lance, mounted", "fighter 1, HP 90")
    fight.do(Edit("Foe", player=ANN.user))
    assert "morale check due" not in fight.do(Attack("Foe", "Ann", charge=True))


@pytest.mark.parametrize(
    ("ann", "number", "bonus"),
    [("fighter 3", 9, -1), ("fighter 7", 5, -1), ("magic-user 10", 8, 0), ("elf, sword +1", 7, 0)],
)
def test_the_fantasy_table_comes_only_on_request_and_by_level(ann, number, bonus):
    fight = pair(ann, "ogre, HP 90")
    assert "Fantasy" not in fight.do(Attack("Foe", "Ann"))
    combat = plan(fight, mode="fantasy")
    assert (combat.number, combat.bonus) == (number, bonus)


def test_a_bow_fires_twice_unless_the_archer_moves_and_a_light_crossbow_once():
    fight = pair("4x, longbow", CROWD)
    assert ["no shot left" in shoot(fight) for _ in range(3)] == [False, False, True]
    assert "already used" not in fight.do(Attack("Foe", "Ann"))
    fight.do(Next())
    fight.do(Move("Ann"))
    assert "more than half a move" in shoot(fight)
    assert "no shot left" in shoot(fight)
    fight = pair("4x, crossbow", CROWD)
    assert ["no shot left" in shoot(fight) for _ in range(2)] == [False, True]


def test_a_heavy_crossbow_adds_one_and_fires_every_other_turn():
    fight = pair("4x, heavy crossbow", CROWD)
    assert "2 hits" in fight.do(Attack("Foe", "Ann", missile=True), "2")
    fight.do(Next())
    assert "reloading" in shoot(fight)
    fight.do(Next())
    fight.do(Next())
    assert "reloading" not in shoot(fight)


def walk_to(fight, key):
    titles = []
    while fight.encounter.header.phase != key:
        fight.do(Next())
        titles += [event.title for event in fight.events if isinstance(event, PhaseBegan)]
        assert len(titles) < 9, titles
    return [title.split(",")[0] for title in titles]


def test_the_turn_has_two_missile_phases_and_pass_through_fire_between_them():
    fight = pair("4x, longbow", f"{CROWD}, short bow", turns="phases")
    assert walk_to(fight, "action") == ["Reaction", "First missile fire", "First missile fire", "Action"]
    assert "out of phase" not in shoot(fight, pass_through=True)
    assert "out of phase" in shoot(fight)
    fight.do(Next())
    fight.do(Next())
    began = fight.event(PhaseBegan)
    assert began.title.startswith("Second missile fire")
    assert [who.name for who in began.actors] == ["Foe"]


def test_only_an_elf_splits_a_move_round_a_shot():
    for stats, told in (("elf", False), ("short bow", True)):
        fight = pair(stats, CROWD)
        fight.do(Move("Ann"))
        shoot(fight)
        assert ("may not split" in fight.do(Move("Ann"))) is told


def test_a_spell_survives_a_miss_and_is_lost_to_a_hit_a_melee_or_a_move():
    fight = pair("magic-user 1, HP 90", "longbow, dagger")
    arrow = Attack("Ann", "Foe", missile=True)
    fight.do(arrow, "1 1")
    fight.do(Cast("sleep", "Ann"))
    assert "lost" not in fight.do(arrow, "1 1")
    assert "takes effect" in fight.do(Next())
    for interruption, rolled in ((arrow, "6 6"), (Move("Ann"), None), (Attack("Ann", "Foe"), "1 1")):
        assert "begins" in fight.do(Cast("sleep", "Ann"))
        assert "lost" in fight.do(interruption, rolled)
        assert "takes effect" not in fight.do(Next())


def test_a_charge_must_engage_and_cannot_come_twice_running():
    fight = pair("sword", CROWD)
    assert "twice running" not in fight.do(Move("Ann", charge=True))
    assert "met nobody" in fight.do(Next())
    assert "twice running" in fight.do(Attack("Foe", "Ann", charge=True))


def test_three_rounds_tire_both_sides_once_the_round_is_over_and_a_rest_clears_it():
    fight = pair("sword, chain, HP 900", "9x, sword, chain, HP 90")
    for _ in range(3):
        assert plan(fight).why.startswith("Heavy foot against heavy foot")
        fight.do(Attack("Ann", "Foe"))
        told = fight.do(Next())
    assert told.count("fatigued") == 2
    assert plan(fight).why.startswith("Light foot against light foot")
    assert "the next one" in fight.do(Rest("Ann"))
    fight.do(Next())
    assert fight["Ann"].has("fatigued")
    fight.do(Move("Foe"))
    assert "Ann: fresh again" in fight.do(Next())
    assert fight["Foe"].has("fatigued")
    plan(fight)
    fight.do(Next())
    assert not fight["Ann"].has("fatigued")


def test_the_blow_that_earns_fatigue_says_so_once():
    fight = pair("sword, HP 90", "sword, HP 90")
    for _ in range(2):
        assert "fatigued" not in fight.do(Attack("Foe", "Ann")) + fight.do(Next())
    assert fight.do(Attack("Foe", "Ann")).count("fatigued once this round is over") == 2
    assert "fatigued" not in fight.do(Attack("Ann", "Foe"))


def test_each_round_of_a_duel_counts_towards_fatigue():
    fight = pair("sword, HP 90", "sword, HP 90")
    for _ in range(3):
        assert "fatigued" not in fight.do(BeginRound("Foe", "Ann"))
        plan(fight)
    assert "Ann: fatigued" in fight.do(BeginRound("Foe", "Ann"))


@pytest.mark.parametrize(("fatigue", "tired"), [("on", True), ("off", False)])
def test_the_fifth_move_in_a_row_tires(fatigue, tired):
    fight = pair("sword", "sword", fatigue=fatigue)
    for _ in range(4):
        assert "fatigued" not in fight.do(Move("Ann")) + fight.do(Next())
    assert ("fatigued" in fight.do(Move("Ann"))) is tired


def test_fatigue_from_the_referee_outlasts_the_turn_unless_the_combatant_rests():
    fight = pair("sword", "sword")
    fight.do(SetCondition("Ann, Foe", "fatigued"))
    fight.do(Rest("Ann"))
    fight.do(Next())
    assert (fight["Ann"].has("fatigued"), fight["Foe"].has("fatigued")) == (False, True)


@pytest.mark.parametrize("rules", ["2d6", "odnd"])
@pytest.mark.parametrize("stats", ["3 HD, torch, bone, large shield", "thief 20, sling, dual wield", "8x, heavy horse"])
def test_a_character_from_other_rules_can_fight_and_be_described(rules, stats):
    fight = Fight(rules, Ann=stats, vs={"Foe": "50 HD"})
    assert " hit" in fight.do(Attack("Foe", "Ann"))
    assert "Fighting capability" in rulesets()[rules].describe(fight["Ann"])


def test_what_a_character_lacks_is_said():
    rules = rulesets()["odnd"]
    notes = " ".join(rules.vet(Bestiary().read("cleric 2", "odnd"), rules.options({})))
    assert "no weapon" in notes
    assert "hit points rolled" in notes
    assert rules.vet(Bestiary().read("cleric 2, mace, HP 7", "odnd"), rules.options({})) == ()


@pytest.mark.parametrize(
    ("ann", "tired", "rating"),
    [
        ("12 HD, dagger", False, "Heavy foot"),
        ("12 HD, halberd", False, "Armored foot"),
        ("12 HD, dagger", True, "Light foot"),
        ("12 HD, halberd", True, "Armored foot"),
    ],
)
def test_a_flank_and_fatigue_cancel_at_either_end_of_the_table(ann, tired, rating):
    fight = pair(ann, CROWD)
    if tired:
        fight.do(SetCondition("Ann", "fatigued"))
    made = plan(fight, angle="flank")
    assert made.why.startswith(rating)
    assert any("a class up" in note for note in made.notes) == (rating == "Heavy foot")


def test_a_class_without_a_level_goes_by_its_hit_dice():
    fight = pair("fighter, 4 HD, sword", "ogre, HP 90")
    assert plan(fight).throws == 4
    assert plan(fight, mode="fantasy").number == 9
    assert "+4 for the enemy's strength" in fight.do(CheckMorale("Foe"), "1 1")


def test_a_grapple_is_an_ordinary_attack_without_the_weapons_magic():
    fight = pair("fighter 4, sword +2, chain", "1 HD, chain")
    assert "Heavy foot against heavy foot" in fight.do(Grapple("Foe", "Ann"), "1 2 3 4")


@pytest.mark.parametrize(("ann", "notes"), [("5x, 1/2 HD, spear", ("They count as 2½ men.",)), ("5x, spear", ())])
def test_a_group_is_told_when_its_men_are_not_its_heads(ann, notes):
    assert plan(pair(ann, CROWD)).notes == notes
