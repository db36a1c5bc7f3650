"""Every monster's special attacks and defenses, in play."""

import pytest

from bot.display.core.wording import Reader
from bot.game.combat.attack import Attack
from bot.game.combat.blows import Attacked
from bot.game.combat.catching import SpellContested
from bot.game.combat.harm import MoraleDue
from bot.game.combat.lasting import Drained
from bot.game.combat.morale import CheckMorale, MoraleChecked
from bot.game.combat.overrides import Hit, SetCondition
from bot.game.combat.saves import Save, Saved
from bot.game.core import RefereeNote
from bot.game.encounter.combatants import Add, Edit
from bot.game.encounter.start_and_end import SetOption
from bot.game.magic import Cast
from bot.game.siege.attack import SiegeShot
from bot.game.specials.giving import SetSpecials, SpecialsListed
from bot.game.specials.powers import UsePower
from bot.game.specials.regrowth import MayRise, PutAnEndTo
from bot.game.turns.phases import Next
from bot.rules.core import Refusal, rulebook
from tests.support.game import Fight

VET = "fighter 4, sword, HP 100"
GIANTS = ("Hill Giant", "Stone Giant", "Frost Giant", "Fire Giant", "Cloud Giant")
WERES = ("Werewolf", "Wereboar", "Weretiger", "Werebear")
PLAYED = set()


def each(*monsters):
    """Runs a test for each of these. A tuple has a monster, and then what is expected of it."""
    PLAYED.update(case if isinstance(case, str) else case[0] for case in monsters)
    return pytest.mark.parametrize("case", monsters, ids=str)


def facing(monster, vet=VET, rules="odnd", seed=1, **options):
    usual = {"cards": "off"} | ({"fatigue": "off"} if rules == "odnd" else {})
    fight = Fight(rules, Vet=vet, vs={"It": monster}, options=usual | options, seed=seed)
    fight.do(Next())
    return fight


def plan_of(fight, attack):
    before = fight.encounter
    fight.do(attack)
    fight.encounter = before
    return fight.event(Attacked).roll.plan


def strike(fight, target, attacker, then="", hits=1, **how):
    """So many hits on the mass table, and then the dice in `then`."""
    attack = Attack(target, attacker, mode="mass", **how)
    dice = plan_of(fight, attack).dice
    return fight.do(attack, " ".join(["6"] * hits + ["1"] * (dice - hits) + [then]))


def lost(fight, name):
    return fight[name].health.damage


def spell(fight, name, rolled=None):
    fight.do(Cast(name, "Vet", "It"), rolled)
    return fight.do(Next())


@each(
    ("Ogre", "3", 5),
    ("Hill Giant", "3 4", 7),
    ("Stone Giant", "3 4", 7),
    ("Frost Giant", "3 4", 8),
    ("Fire Giant", "3 4", 9),
    ("Cloud Giant", "3 4 5", 12),
    ("Black Pudding", "3 4 5", 12),
)
def test_damage_dice(case):
    monster, dice, damage = case
    fight = facing(monster)
    strike(fight, "Vet", "It", dice)
    assert lost(fight, "Vet") == damage


def test_damage_dice_do_not_count_in_hit_dice():
    fight = facing("ogre", "4 HD", "d6")
    strike(fight, "Vet", "It")
    assert fight.health("Vet") == "HD 3/4"


@each("Dwarf", "Gnome", "fighter 4, dwarf", "fighter 4, race dwarf")
def test_half_damage_from_ogres_and_giants_alone(case):
    for monster, dice, damage in (("ogre", "5", 3), ("hill giant", "3 4", 3), ("giant orc", "5", 5)):
        fight = facing(monster, f"{case}, HP 50")
        strike(fight, "Vet", "It", dice)
        assert lost(fight, "Vet") == damage


@each("Elf", "fighter 1, race elf")
def test_an_elf_deals_one_more_with_a_magic_weapon_and_is_not_paralyzed(case):
    for weapon, damage in (("sword", 3), ("sword +1", 4)):
        fight = facing("ghoul, AC 9, HP 50", f"{case}, {weapon}, HP 50")
        strike(fight, "It", "Vet", "3")
        assert lost(fight, "It") == damage
    assert "no effect" in strike(fight, "Vet", "It", "1 1")
    assert not fight["Vet"].conditions


def test_a_race_stays_through_edits_and_in_the_stat_line():
    fight = facing("orc", "magic-user 2, dagger")
    fight.do(Edit("Vet", stats="hobbit"))
    fight.do(Edit("Vet", stats="magic-user 3"))
    stats = fight["Vet"].stats
    assert stats.line() == "magic-user 3, dagger, race hobbit"
    assert fight.server.bestiary.read(stats.line(), "odnd") == stats
    fight.do(Save("Vet", against="spells"), "12")
    assert fight.event(Saved).passed


@each(
    *((name, "paralyzed", 11) for name in ("Ghoul", "Thoul", "Giant Centipede")),
    ("Cockatrice", "petrified", 12),
    ("Basilisk", "petrified", 12),
)
def test_a_touch_that_allows_a_save(case):
    monster, condition, needs = case
    for face in (needs - 1, needs):
        fight = facing(monster)
        strike(fight, "Vet", "It", f"1 {face}")
        assert fight["Vet"].has(condition) == (face < needs)


def test_paralysis_lasts_ten_turns_and_comes_once_for_each_attacker():
    fight = facing("ghoul")
    strike(fight, "Vet", "It", "1 1 1", hits=2)
    assert (fight["Vet"].conditions[0].until, sum(isinstance(each, Saved) for each in fight.events)) == (11, 1)
    pack = facing("3x, ghoul", "6x, 3 HD, HP 20")
    assert "1 paralyzed" in strike(pack, "Vet", "It", "1 1 20 1", hits=2)


@pytest.mark.parametrize("monster", ["medusa", "wight", "ghoul"])
def test_a_touch_does_not_go_on_to_a_member_who_was_not_hit(monster):
    fight = facing(monster, "6x, 1 HD, HP 3")
    strike(fight, "Vet", "It", "6 1")
    assert (fight["Vet"].health.standing, fight["Vet"].able) == (5, 5)


def test_dice_that_are_left_over_after_a_save_are_refused():
    with pytest.raises(Refusal, match="left over"):
        strike(facing("ghoul"), "Vet", "It", "1 20 5 5")


def test_a_rock_meets_defenses_and_does_not_tell_what_threw_it():
    for target, damage in (("gargoyle", 0), ("fighter 6, dwarf", 3), ("fighter 6", 6)):
        fight = facing("hill giant", f"{target}, HP 50")
        fight.do(Edit("It", hidden=True))
        assert "iant" not in fight.do(Attack("Vet", "It", missile=True), "6 6 6")
        assert lost(fight, "Vet") == damage


def test_a_level_that_is_edited_while_drained_is_its_whole_one():
    fight = facing("wight")
    strike(fight, "Vet", "It", "1")
    fight.do(Edit("Vet", stats="fighter 5"))
    assert (fight["Vet"].stats.level, fight["Vet"].conditions, fight["Vet"].part(Drained)) == (5, (), None)


@pytest.mark.parametrize("rules", ["d6", "2d6"])
def test_a_touch_holds_in_hit_dice_with_a_save_on_a_d6(rules):
    fight = facing("ghoul", "3 HD", rules)
    assert "paralyzed" in strike(fight, "Vet", "It", "3")


def test_the_wargame_has_no_specials():
    fight = Fight("wargame", vs={"It": "pixie"})
    assert not fight["It"].conditions


@each(
    ("Medusa", ""),
    ("Wyvern", "4"),
    ("Purple Worm", ""),
    ("Giant Spider", ""),
    ("Giant Snake", ""),
    ("Giant Scorpion", "2"),
)
def test_poison_kills_unless_it_is_saved_against(case):
    monster, chance = case
    for face in (9, 10):
        fight = facing(monster, "fighter 4, plate, HP 100")
        strike(fight, "Vet", "It", f"1 {chance} {face}")
        assert fight["Vet"].fallen == (face == 9)


def test_a_wyvern_only_bites_on_five_or_six():
    fight = facing("wyvern")
    assert "does not reach" in strike(fight, "Vet", "It", "1 5 1")
    assert lost(fight, "Vet") == 1


def test_a_worm_swallows_on_a_clean_hit_and_digests_in_six_dungeon_turns():
    def swallowed():
        fight = facing("purple worm", "fighter 4, plate, HP 100")
        assert "swallowed" in strike(fight, "Vet", "It", "1 20")
        return fight

    freed = swallowed()
    freed.do(Hit("It", 1000))
    assert not freed["Vet"].conditions
    fight = swallowed()
    for _ in range(60):
        fight.do(Next())
    assert not fight["Vet"].fallen
    fight.do(Next())
    assert fight["Vet"].fallen


@each(("Wight", 3, 75), ("Wraith", 3, 75), ("Spectre", 2, 50), ("Vampire", 2, 50))
def test_drained_levels_until_the_referee_lifts_them(case):
    monster, level, points = case
    fight = facing(monster)
    strike(fight, "Vet", "It", "2")
    assert (fight["Vet"].stats.level, fight.health("Vet")) == (level, f"HP {points - 2}/{points}")
    fight.do(SetCondition("Vet", "drained", off=True))
    assert (fight["Vet"].stats.line(), fight.health("Vet")) == (VET, "HP 98/100")


@each("Ghoul", "Wight", "Wraith", "Spectre", "Vampire")
def test_the_referee_is_told_that_the_slain_will_rise(case):
    fight = facing(case, "fighter 1, HP 1")
    assert "rise" not in strike(fight, "Vet", "It", "1")
    assert "rise as its own kind" in fight.event(RefereeNote).text


def test_the_last_level_drained_is_death_and_a_group_loses_a_member():
    for victim, standing in (("fighter 1, HP 9", 0), ("3x, 1 HD, HP 9", 2)):
        fight = facing("wight", victim)
        strike(fight, "Vet", "It", "1")
        assert fight["Vet"].health.standing == standing


@each(
    *((monster, 0, 4, 4) for monster in ("Wight", "Wraith", *WERES)),
    *((monster, 0, 0, 4) for monster in ("Spectre", "Vampire", "Gargoyle", "Balrog")),
    ("Mummy", 0, 0, 2),
    ("Ochre Jelly", 0, 0, 0),
    ("Black Pudding", 0, 0, 0),
)
def test_what_a_plain_a_silver_and_a_magic_weapon_do(case):
    for weapon, damage in zip(("sword", "silver sword", "sword +1"), case[1:], strict=True):
        fight = facing(f"{case[0]}, HP 50", f"fighter 8, {weapon}")
        told = strike(fight, "It", "Vet", "4")
        assert (lost(fight, "It"), "no effect" in told) == (damage, not damage)
        assert "silver" not in told


@pytest.mark.parametrize(("monster", "damage"), [("wight", 5), ("wraith", 2)])
def test_silver_arrows(monster, damage):
    fight = facing(f"{monster}, HP 50", "1 HD, sword, longbow, silver arrows")
    fight.do(Attack("It", "Vet", missile=True, mode="man-to-man"), "6 6 5")
    assert lost(fight, "It") == damage


@pytest.mark.parametrize("monster", ["mummy", "ochre jelly", "black pudding"])
def test_a_torch_hurts_in_full(monster):
    fight = facing(f"{monster}, HP 50", "fighter 8, torch")
    strike(fight, "It", "Vet", "4")
    assert lost(fight, "It") == 4


def test_fantasy_combat_ignores_defenses():
    fight = facing("spectre", "6 HD, sword", "d6")
    fight.do(Attack("It", "Vet"), "6 6")
    assert not fight["It"].health.is_whole


@pytest.mark.parametrize(
    ("monster", "spared"),
    [
        ("fire giant", {"fire"}),
        ("frost giant", {"cold"}),
        ("ochre jelly", {"lightning"}),
        ("black pudding", {"lightning", "cold"}),
    ],
)
def test_elements(monster, spared):
    for element in ("fire", "cold", "lightning"):
        fight = facing(f"{monster}, HP 50")
        fight.do(SetSpecials("Vet", (f"blast: 1d6 {element} damage",)))
        fight.do(UsePower("Vet", "blast", "It"))
        assert fight["It"].health.is_wounded == (element not in spared)


def test_a_mummy_leaves_rot_and_a_pudding_eats_armor():
    for monster in ("mummy", "black pudding"):
        fight = facing(monster, "fighter 4, plate, HP 100")
        strike(fight, "Vet", "It")
        assert (fight["Vet"].has("rotting"), fight["Vet"].stats.armor is not None) == (monster == "mummy",) * 2


@each(*WERES)
def test_lycanthropy_takes_one_who_has_lost_half(case):
    for damage in (4, 5):
        fight = facing(case, "fighter 4, HP 10")
        strike(fight, "Vet", "It", str(damage))
        assert fight["Vet"].has("lycanthropy") == (damage == 5)


def healths(fight, turns):
    return [(fight.do(Next()), fight["It"].health.member_left)[1] for _ in range(turns)]


@each("Troll")
def test_a_troll_heals_from_the_third_round_and_rises_at_six(case):
    fight = facing(f"{case}, HP 20")
    fight.do(Hit("It", 7))
    assert healths(fight, 6) == [13, 13, 16, 19, 20, 20]
    fight.do(Hit("It", 20))
    assert fight.event(MayRise).audience == "referee"
    assert healths(fight, 5) == [0, 0, 0, 6, 9]


def test_a_troll_stays_down_after_fire_or_once_it_is_burned():
    scorched, burned = facing("troll, HP 3", "magic-user 6"), facing("troll, HP 3")
    spell(scorched, "fire ball")
    burned.do(Hit("It", 3))
    burned.do(PutAnEndTo("It"))
    assert healths(scorched, 8) == healths(burned, 8) == [0] * 8


def test_a_fallen_troll_can_be_burned_by_a_spell_or_a_torch():
    for vet in ("magic-user 6", "fighter 4, sword, torch"):
        fight = facing("troll", vet)
        fight.do(Hit("It", 99))
        assert "destroyed" in (spell(fight, "fire ball") if "magic" in vet else fight.do(Attack("It", "Vet")))
        assert healths(fight, 8) == [0] * 8


def test_a_burn_holds_for_one_troll_and_only_until_it_has_grown_over():
    pack, lone = facing("3x, troll, HP 10", "fighter 4, torch"), facing("troll, HP 10", "fighter 4, torch")
    for fight in (pack, lone):
        strike(fight, "It", "Vet", "1")
    for _ in range(2):
        pack.do(Hit("It", 10))
    healths(lone, 3)
    lone.do(Hit("It", 10))
    for fight in (pack, lone):
        healths(fight, 6)
    assert (pack["It"].health.standing, lone["It"].health.standing) == (2, 1)


def test_each_troll_of_a_group_rises_in_its_own_time_and_in_hit_dice_too():
    fight = facing("2x, troll", "3 HD", "d6")
    fight.do(Hit("It", 6))
    assert [(fight.do(Next()), fight["It"].health.standing)[1] for _ in range(4)] == [1, 1, 1, 2]


def test_a_vampire_heals_at_once_turns_to_gas_and_can_be_destroyed():
    fight = facing("vampire, HP 20")
    fight.do(Hit("It", 5))
    assert healths(fight, 2) == [18, 20]
    before = fight.encounter
    assert "turns to gas" in fight.do(Hit("It", 20))
    fight.encounter = before
    assert "gas" not in fight.do(PutAnEndTo("It"))
    assert fight["It"].fallen


@each(("Basilisk", "petrified", 12), ("Medusa", "petrified", 12), ("Vampire", "charmed", 16))
def test_a_gaze_takes_no_attack(case):
    monster, condition, needs = case
    for face in (needs - 1, needs):
        fight = facing(monster)
        fight.do(UsePower("It", "gaze", "Vet"), str(face))
        assert (fight["Vet"].has(condition), fight["It"].acts.spent) == (face < needs, 0)


@each(
    ("White Dragon", 12),
    ("Black Dragon", 6),
    ("Green Dragon", 12),
    ("Blue Dragon", 6),
    ("Red Dragon", 12),
    ("Gold Dragon", 12),
)
def test_a_dragon_breathes_its_full_hit_points_three_times_on_seven_or_more(case):
    fight = facing(case[0], "14x, 1 HD, HP 900")
    full, dice = fight["It"].health.size(0), fight["It"].stats.hit_dice.dice
    assert full / dice in range(1, 7)
    fight.do(Hit("It", 1))
    assert "holds back" in fight.do(Cast("breath", "It", "Vet"), "3 3")
    with pytest.raises(Refusal, match="in this turn"):
        fight.do(Cast("breath", "It", "Vet"))
    for save in (1, 15, 1):
        fight.do(Next())
        fight.do(Cast("breath", "It", "Vet"), f"3 4 {save}")
    assert [each.damage for each in fight["Vet"].health.members] == [2 * full + full // 2] * case[1] + [0] * (
        14 - case[1]
    )
    with pytest.raises(Refusal, match="left for today"):
        fight.do(Cast("breath", "It", "Vet"))


@each(("Chimera", "2 3 4 1", "HP 91/100"), ("Gorgon", "1", "petrified"))
def test_other_breath_is_by_the_tables_only_without_cards(case):
    monster, rolled, told = case
    fight = facing(monster)
    assert told in fight.do(UsePower("It", "breath", "Vet"), rolled)
    fight.do(SetOption("cards", "on"))
    with pytest.raises(Refusal, match="by its deck"):
        fight.do(UsePower("It", "breath", "Vet"))


@each("Manticore")
def test_the_manticore_of_the_article_has_four_volleys(case):
    fight = facing(case, "fighter 4, chain +1, shield +1, heavy foot, HP 100", cards="on")
    with pytest.raises(Refusal, match="18 inches"):
        fight.do(Attack("Vet", "It", missile=True, distance=19))
    for _ in range(4):
        assert "2 hits" in fight.do(Attack("Vet", "It", missile=True), "2 3 5 6")
    with pytest.raises(Refusal, match="all 4 volleys"):
        fight.do(Attack("Vet", "It", missile=True))


@pytest.mark.parametrize("rules", ["d6", "2d6"])
def test_a_volley_in_hit_dice(rules):
    assert "shoots at Vet" in facing("manticore", "3 HD", rules).do(Attack("Vet", "It", missile=True))


@each(*GIANTS)
def test_a_giant_hurls_a_rock_to_twenty_inches(case):
    fight = facing(case)
    with pytest.raises(Refusal, match="20"):
        fight.do(Attack("Vet", "It", missile=True, distance=21))
    fight.do(Attack("Vet", "It", missile=True, distance=20))
    assert fight.event(SiegeShot).engine == "giant"


@each(
    *(
        (f"{word}-Headed Hydra", heads)
        for heads, word in enumerate(["Seven", "Eight", "Nine", "Ten", "Eleven", "Twelve"], 7)
    )
)
def test_the_larger_hydras_have_their_heads(case):
    monster, heads = case
    fight = facing(monster)
    assert (fight["It"].health.size(0), plan_of(fight, Attack("Vet", "It")).dice) == (6 * heads, heads)


@each("Six-Headed Hydra")
def test_a_hydra_has_six_hit_points_and_an_attack_for_each_head(case):
    assert facing("hydra, 8 HD").health("It") == "HP 48/48"
    fight, dice = facing(case), []
    for damage in (5, 1, 12):
        fight.do(Hit("It", damage))
        dice.append(plan_of(fight, Attack("Vet", "It")).dice)
    assert dice == [6, 5, 3]


@each("Centaur")
def test_a_centaur_strikes_as_medium_horse_and_with_its_hooves(case):
    fight = facing(case)
    assert plan_of(fight, Attack("Vet", "It", mode="mass")).why.startswith("Medium horse")
    fight.do(Attack("Vet", "It"))
    fight.do(Next())
    assert plan_of(fight, Attack("Vet", "It")).hooves


@each("Unicorn")
def test_a_unicorn_charges_with_a_lance_and_saves_as_a_wizard(case):
    fight = facing(case)
    assert "horse" not in plan_of(fight, Attack("Vet", "It")).why
    assert "horse" in plan_of(fight, Attack("Vet", "It", charge=True)).why
    fight.do(Save("It", against="spells"))
    assert fight.event(Saved).needs == 8


@each("Treant")
def test_a_treant_animates_two_trees_once(case):
    fight = facing(case)
    fight.do(UsePower("It", "animate trees"))
    assert (fight["Animated Trees"].health.count, fight["Animated Trees"].side) == (2, "Foes")
    fight.do(Next())
    with pytest.raises(Refusal, match="left for today"):
        fight.do(UsePower("It", "animate trees"))


@each("Animated Tree", "Air Elemental", "Earth Elemental", "Fire Elemental", "Water Elemental")
def test_the_enchanted_cannot_reach_the_protected(case):
    fight = facing(case)
    fight.do(SetCondition("Vet", "protected"))
    with pytest.raises(Refusal, match="enchanted"):
        fight.do(Attack("Vet", "It"))


@each("Pixie")
def test_a_pixie_stays_invisible(case):
    fight = facing(case)
    fight.do(Attack("Vet", "It"))
    with pytest.raises(Refusal, match="invisible"):
        fight.do(Attack("It", "Vet"))


@pytest.mark.parametrize(("level", "chance"), [(11, 75), (16, 50), (9, 85)])
def test_a_balrog_resists_spells_by_the_casters_level(level, chance):
    outcomes = set()
    for seed in range(25):
        fight = facing("balrog, HP 200", f"magic-user {level}", seed=seed)
        spell(fight, "magic missile")
        outcomes.add(resists := fight.event(SpellContested).face <= chance)
        assert fight["It"].health.is_wounded != resists
    assert outcomes == {True, False}


@pytest.mark.parametrize(("whip", "damage"), [("3 3", 1), ("3 4 5 6", 12)])
def test_a_balrog_has_a_magic_sword_and_a_whip(whip, damage):
    fight = facing("balrog")
    strike(fight, "Vet", "It", f"1 {whip}")
    assert (lost(fight, "Vet"), fight["It"].stats.weapons[0].plus) == (damage, 1)


def bonuses(applied):
    return {modifier.label: modifier.value for modifier in applied}


@each("Berserker")
def test_a_berserker_has_two_more_against_normal_men(case):
    for foe, bonus in (("bandit", 2), ("fighter 1", 2), ("fighter 2", None), ("zombie", None)):
        assert bonuses(plan_of(facing(case, foe), Attack("Vet", "It")).modifiers).get("against normal men") == bonus


@each("Goblin", "Kobold", "Orc", "Giant Orc")
def test_daylight(case):
    for daylight, penalty in (("on", -1), ("off", None)):
        fight = facing(case, "3 HD", "2d6", daylight=daylight)
        assert bonuses(plan_of(fight, Attack("Vet", "It")).modifiers).get("daylight") == penalty
        fight.do(CheckMorale("It"))
        assert bonuses(fight.event(MoraleChecked).roll.modifiers).get("daylight") == penalty


@each(("Brigand", 1), ("Hobgoblin", 1), ("Gnoll", 2), ("Caveman", -1))
def test_morale_under_each_ruleset(case):
    for rules, sign in (("d6", 1), ("2d6", 1), ("odnd", -1)):
        fight = facing(case[0], rules=rules)
        fight.do(CheckMorale("It"))
        assert bonuses(fight.event(MoraleChecked).roll.modifiers)["their temper"] == sign * case[1]


@each("Berserker", "Skeleton", "Zombie", "Minotaur", "Purple Worm", "Giant Ant")
def test_some_never_check_morale(case):
    fight = facing(f"2x, {case}")
    fight.do(Hit("It", 1000))
    assert not any(isinstance(event, MoraleDue) for event in fight.events)
    assert "never check" in fight.do(CheckMorale("It"), "6 6")


def test_every_monster_with_a_special_is_played_here():
    with_specials = {name for name, entry in rulebook().bestiary.items() if entry.specials}
    assert with_specials - PLAYED == set()


def test_only_the_referee_is_briefed_and_a_hidden_monsters_specials_are_not_named():
    fight = facing("bandit")
    assert "silver" not in fight.do(Add("wight"))
    assert "needs silver or magic" in fight.event(SpecialsListed).lines
    assert "Needs silver or magic" in fight.told(Reader(1, referee=True))
    fight.do(Add("Shape", "medusa", hidden=True))
    told = strike(fight, "Vet", "Shape", "1 20") + fight.do(UsePower("Shape", "gaze", "Vet"), "20")
    assert "saves" in told
    assert not {"bite", "gaze", "Shape"} & set(told.split())


def test_the_referee_can_take_a_monsters_specials_away():
    fight = facing("wight, HP 50")
    fight.do(SetSpecials("It", ()))
    strike(fight, "It", "Vet", "4")
    assert lost(fight, "It") == 4
