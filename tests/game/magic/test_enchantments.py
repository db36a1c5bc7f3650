"""Spells that leave a condition, what those conditions do, and spells a day."""

import pytest

from bot.display.act.forms import spell_form
from bot.display.encounter.sheet import sheet
from bot.game.combat.attack import Attack
from bot.game.combat.morale import CheckMorale, MoraleChecked
from bot.game.combat.overrides import Hit, SetCondition
from bot.game.combat.saves import Save, Saved
from bot.game.core import Sight
from bot.game.encounter.combatants import Edit
from bot.game.encounter.start_and_end import End
from bot.game.magic import Cast
from bot.game.magic.daily import spells_left
from bot.game.magic.minds import Confused, MoodRolled
from bot.game.magic.spells import SpellToRule
from bot.game.movement import Move, Moved
from bot.game.turns.phases import Next
from bot.rules.core import Refusal
from bot.rules.creatures import Bestiary
from bot.rules.magic import OwnSpell, known_spell, spell_name, spells_a_day
from tests.support.game import ANN, REF, Fight

MAGE, PRIEST, EVIL = "magic-user 9, HP 30", "cleric 9, mace, HP 30", "cleric 9, chaotic, HP 30"


def fight_with(caster=MAGE, foes="1 HD, sword, short bow, chaotic, HP 50", rules="odnd", **party):
    fight = Fight(rules, Mira=caster, **party, vs={"Foes": foes}, options={"fatigue": "off"} if rules == "odnd" else {})
    fight.do(Edit("Mira", player=ANN.user, parry="never"))
    fight.do(Next())
    return fight


def cast(fight, spell, target=None, rolled=None):
    fight.do(Cast(spell, "Mira", target), rolled)
    return fight.do(Next())


def sight_of(fight, actor=REF):
    return Sight(fight.encounter.header, fight.encounter.combatants, actor)


GIVEN = {
    "charm person": (MAGE, "Foes", "1", "charmed", None),
    "charm monster": (MAGE, "Foes", "1", "charmed", None),
    "protection from evil": (MAGE, "Mira", None, "protected", 60),
    "protection from evil 10'": (PRIEST, "Mira", None, "protected", 120),
    "protection from good": (EVIL, "Mira", None, "protected from good", 120),
    "protection from good 10'": (EVIL, "Mira", None, "protected from good", 120),
    "protection from normal missiles": (MAGE, "Mira", None, "missile-proof", 120),
    "light": (PRIEST, "Mira", None, "lit", 210),
    "darkness": (EVIL, "Mira", None, "darkened", 210),
    "invisibility": (MAGE, "Mira", None, "invisible", None),
    "invisibility 10'": (MAGE, "Mira", None, "invisible", None),
    "phantasmal forces": (MAGE, "Foes", "1", "deceived", None),
    "haste": (MAGE, "Mira", None, "hasted", 30),
    "slow": (MAGE, "Foes", None, "slowed", 30),
    "confusion": (MAGE, "Foes", "1 1", "confused", 120),
    "wall of fire": (MAGE, "Mira", None, "walled in", None),
    "bless": (PRIEST, "Mira", None, "blessed", 60),
    "blight": (EVIL, "Foes", None, "blighted", 60),
}
OTHERS = ("fly", "dispel magic", "neutralize poison", "raise dead")


@pytest.mark.parametrize("spell", GIVEN)
def test_each_gives_its_condition_for_its_length(spell):
    caster, target, rolled, name, turns = GIVEN[spell]
    fight = fight_with(caster)
    cast(fight, spell, None if target == "Mira" else target, rolled)
    assert [(held.name, held.until) for held in fight[target].conditions] == [(name, turns and 1 + turns)]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Fireball", "fire ball"),
        ("prot. from evil", "protection from evil"),
        ("Protection from Evil, 10' radius", "protection from evil 10'"),
        ("invisibility 10 ft", "invisibility 10'"),
        ("passwall", "pass-wall"),
        ("Phantasmal Force", "phantasmal forces"),
        ("esp", "ESP"),
    ],
)
def test_usual_spellings(typed, name):
    assert spell_name(typed) == name


def test_the_charmed_leave_their_group_and_obey_the_casters_player_until_it_is_dispelled():
    fight = fight_with(foes="5x, 1 HD, spear, HP 50")
    assert "1 charmed" in cast(fight, "charm person", "Foes", "1")
    assert (fight["Charmed Foes"].side, fight["Foes"].health.standing, fight["Foes"].health.lost) == ("Party", 4, 0)
    assert "Charmed Foes attacks Foes" in fight.do(Attack("Foes", "Charmed Foes"), by=ANN)
    assert sight_of(fight, ANN).character().name == "Mira"
    fight.do(Next())
    cast(fight, "dispel magic", "Charmed Foes")
    assert (fight["Charmed Foes"].side, fight["Charmed Foes"].player) == ("Foes", None)


def test_a_charmed_character_is_the_referees_until_the_fight_ends():
    fight = fight_with(Vet="fighter 1")
    fight.do(SetCondition("Mira", "charmed"))
    with pytest.raises(Refusal, match="not yours"):
        fight.do(Attack("Vet", "Mira"), by=ANN)
    assert fight["Mira"].side == "Foes"
    fight.do(End())
    assert fight["Mira"].player == ANN.user


@pytest.mark.parametrize(("foes", "rolled", "charmed"), [("9x, 3 HD", "1 2 2 1", 5), ("9x, 3+1 HD", "1", 1)])
def test_charm_monster_takes_several_of_the_weak_or_one_of_the_strong(foes, rolled, charmed):
    fight = fight_with(foes=f"{foes}, monster")
    cast(fight, "charm monster", "Foes", rolled)
    assert fight["Charmed Foes"].health.standing == charmed


def test_the_invisible_cannot_be_targeted_until_they_attack():
    fight = fight_with()
    cast(fight, "invisibility")
    for action in (Attack("Mira", "Foes"), Attack("Mira", "Foes", missile=True), Cast("sleep", "Foes", "Mira")):
        with pytest.raises(Refusal, match="invisible"):
            fight.do(action)
    assert "no longer invisible" in fight.do(Attack("Foes", "Mira"))
    assert "attacks Mira" in fight.do(Attack("Mira", "Foes"))


def moved(fight, name):
    fight.do(Move(name))
    return fight.event(Moved).allowance.distance


def test_haste_and_slow_change_a_move_and_each_undoes_the_other():
    fight = fight_with(foes="30x, 1 HD, move 12", Vet="1 HD, move 12")
    assert "24 slowed" in cast(fight, "slow", "Foes")
    cast(fight, "haste", "Vet")
    assert moved(fight, "Vet") == 18
    cast(fight, "slow", "Vet")
    assert moved(fight, "Vet") == 12
    cast(fight, "slow", "Vet")
    assert moved(fight, "Vet") == 6


def test_one_who_flies_is_out_of_reach_and_moves_twelve():
    fight = fight_with("magic-user 9, move 3")
    cast(fight, "fly")
    assert fight["Mira"].conditions[0].until in range(1 + 100, 1 + 151, 10)
    assert moved(fight, "Mira") == 12
    with pytest.raises(Refusal, match="flying"):
        fight.do(Attack("Mira", "Foes"))


def test_a_blessing_helps_attacks_and_morale_but_comes_too_late_in_melee():
    fight = fight_with(PRIEST, Vet="1 HD, sword", Guard="1 HD, sword, HP 50")
    fight.do(Attack("Foes", "Guard", mode="mass"), "1")
    assert "Guard: no effect" in cast(fight, "bless", "Vet, Guard")
    assert "1 hit" in fight.do(Attack("Foes", "Vet", mode="mass"), "4")
    fight.do(CheckMorale("Vet"))
    assert ("blessed", -1) in [(each.label, each.value) for each in fight.event(MoraleChecked).roll.modifiers]


def test_protection_helps_saves_hinders_the_evil_and_bars_the_enchanted():
    fight = fight_with()
    cast(fight, "protection from evil")
    fight.do(Save("Mira", against="spells"), "11")
    assert fight.event(Saved).passed
    assert "0 hits" in fight.do(Attack("Mira", "Foes", mode="mass"), "5")
    fight.do(Edit("Foes", stats="fire elemental"))
    with pytest.raises(Refusal, match="enchanted"):
        fight.do(Attack("Mira", "Foes"))


@pytest.mark.parametrize(("bow", "hurt"), [("short bow", False), ("short bow +1", True)])
def test_only_a_magic_shot_hurts_the_missile_proof(bow, hurt):
    fight = fight_with(foes=f"1 HD, {bow}")
    cast(fight, "protection from normal missiles")
    told = fight.do(Attack("Mira", "Foes", missile=True), "6 6 6 6" if hurt else "6 6")
    assert (fight["Mira"].health.is_wounded, "no effect" in told) == (hurt, not hurt)


def test_the_confused_do_what_their_dice_say():
    fight, seen = fight_with(foes="9x, 1 HD, sword, HP 900", Vet="1 HD, HP 900"), set()
    assert "3 confused" in cast(fight, "confusion", "Foes", "1 1")
    for _ in range(15):
        rolled = fight.event(MoodRolled)
        allowed = "Vet" if sum(rolled.faces) <= 5 else "Foes" if sum(rolled.faces) >= 9 else None
        seen.add(allowed)
        for target in ("Vet", "Foes"):
            if target == allowed:
                assert f"attack {target}" in fight.do(Attack(target, "Confused Foes"))
            else:
                with pytest.raises(Refusal, match="confused, and"):
                    fight.do(Attack(target, "Confused Foes"))
        fight.do(Next())
    assert seen == {"Vet", "Foes", None}


def test_the_strong_save_against_confusion_in_each_turn():
    fight, moods = fight_with("magic-user 12", foes="4 HD"), set()
    assert "at once" in cast(fight, "confusion", "Foes")
    for _ in range(20):
        assert fight.event(Saved).passed == (fight["Foes"].part(Confused).mood == "sane")
        moods.add(fight["Foes"].part(Confused).mood)
        fight.do(Next())
    assert {"sane", "idle"} <= moods


def test_dispel_magic_is_sure_against_an_equal_and_has_a_chance_against_a_better():
    def is_dispelled(level, seed):
        fight = Fight("odnd", Mira="magic-user 5", vs={"Foes": f"magic-user {level}"}, seed=seed)
        fight.do(Cast("haste", "Foes"))
        fight.do(Next())
        cast(fight, "dispel magic", "Foes")
        return not fight["Foes"].has("hasted")

    assert all(is_dispelled(5, seed) for seed in range(10))
    assert 10 <= sum(is_dispelled(20, seed) for seed in range(80)) <= 30


@pytest.mark.parametrize(("foes", "most"), [("4 HD, HP 50", 6), ("4 HD, undead, HP 50", 12)])
def test_a_wall_of_fire_burns_those_who_cross_it(foes, most):
    fight = fight_with(foes=foes)
    cast(fight, "wall of fire")
    fight.do(Attack("Mira", "Foes"), "1 1 1 1")
    assert most // 6 <= (burned := fight["Foes"].health.damage) <= most
    fight.do(Attack("Mira", "Foes"), "1 1 1 1")
    assert fight["Foes"].health.damage == burned


def test_a_wall_of_fire_bars_the_weak_while_its_caster_concentrates():
    fight = fight_with(foes="3 HD")
    cast(fight, "wall of fire")
    with pytest.raises(Refusal, match="wall of fire"):
        fight.do(Attack("Mira", "Foes"))
    before = fight.encounter
    assert "stops concentrating" in fight.do(SetCondition("Mira", "held"))
    fight.encounter = before
    assert "stops concentrating" in fight.do(Move("Mira"))
    assert "attacks Mira" in fight.do(Attack("Mira", "Foes"))


def test_the_referee_rules_on_what_an_illusion_does():
    fight = fight_with()
    cast(fight, "phantasmal forces", "Foes", "1")
    assert fight.event(SpellToRule).spell == "phantasmal forces"


def test_poison_is_neutralized_only_in_the_living():
    fight = fight_with(PRIEST, Vet="1 HD, HP 5", Bob="1 HD, HP 5")
    fight.do(SetCondition("Vet, Bob", "poisoned"))
    fight.do(Hit("Bob", 5))
    assert "no longer poisoned" in cast(fight, "neutralize poison", "Vet")
    assert "no effect" in cast(fight, "neutralize poison", "Bob")


def test_the_raised_live_but_cannot_fight():
    fight = fight_with(PRIEST, Vet="fighter 2, HP 9")
    assert "no effect" in cast(fight, "raise dead", "Vet")
    fight.do(Hit("Vet", 9))
    assert "raised" in cast(fight, "raise dead", "Vet")
    assert (fight.health("Vet"), fight["Vet"].in_fight) == ("HP 1/9", False)


A_DAY = {
    "magic-user": "1 2 31 42 421 422 4321 4332 43321 44332 44433 444441 555442 555443 555444 555555 555555",
    "cleric": "0 1 2 21 22 2211 22211 22222 33322 33333 44433 44444 55544 55544",
}


@pytest.mark.parametrize("profession", A_DAY)
def test_every_cell_of_spells_a_day(profession):
    for level, digits in enumerate(A_DAY[profession].split(), 1):
        found = spells_a_day(Bestiary().read(f"{profession} {level}", "odnd"))
        assert "".join(map(str, found)) == digits.ljust(6, "0")


def test_spells_are_counted_and_the_form_offers_what_is_left():
    fight = fight_with("magic-user 5")

    def offered():
        menus = [each for each in spell_form(sight_of(fight), fight["Mira"]).fields if each.key in ("known", "listed")]
        return {choice.value for menu in menus for choice in menu.choices}

    assert {"sleep", "fire ball", "knock"} <= offered()
    assert "left for today" not in fight.do(Cast("clairvoyance", "Mira"))
    assert {known_spell(name).levels["magic-user"] for name in offered()} == {1, 2}
    assert (
        "4 of 4 at level 1, 2 of 2 at level 2, 0 of 1 at level 3"
        in sheet(sight_of(fight, ANN), fight["Mira"]).panels[0].text
    )
    fight.do(Next())
    assert "no spell of level 3 left" in fight.do(Cast("fireball", "Mira", "Foes"))
    assert "Damage" in fight.do(Next())


@pytest.mark.parametrize(
    ("caster", "spell", "note"),
    [
        ("fighter 4", "sleep", "is not a magic-user"),
        (MAGE, "bless", "is not a cleric"),
        (EVIL, "bless", "only as blight"),
        (PRIEST, "finger of death", "only as raise dead"),
        ("cleric 1", "light", "no spell of level 1"),
    ],
)
def test_the_wrong_caster_goes_ahead_with_a_note(caster, spell, note):
    told = fight_with(caster).do(Cast(spell, "Mira", "Foes"))
    assert note in told
    assert "begins" in told


def test_a_secret_spell_is_not_counted_until_the_table_hears_of_it():
    fight = Fight("d6", Mira="magic-user 1", vs={"Foes": "1 HD"}, options={"turns": "phases"})
    fight.do(Next())
    fight.do(Cast("sleep", "Mira", "Foes"))
    assert spells_left(fight["Mira"])[0] == 1
    fight.do(Next())
    assert spells_left(fight["Mira"])[0] == 0


def test_a_servers_own_version_of_a_spell_keeps_its_other_spellings():
    own = OwnSpell(name="Cure Light Wounds", levels={"cleric": 1}, effect="heals 1d8")
    assert known_spell("CLW", [own]).effect.healing.sides == 8


def test_invisibility_and_protection_hold_for_those_of_a_group_who_have_them():
    fight = fight_with("fighter 4, sword", "4x, 1 HD, HP 4")
    fight.do(SetCondition("Foes", "protected", members=3))
    assert "3 save and 1 fails" in fight.do(Save("Foes", against="poison"), "11")
    fight.do(SetCondition("Foes", "invisible", members=3))
    fight.do(Attack("Foes", "Mira", mode="mass"), "6 6 6 6 6 6 6 6")
    assert (fight["Foes"].health.standing, fight["Foes"].has("invisible")) == (3, True)


def test_sleep_takes_the_weakest_first_and_the_next_kind_gets_what_is_left():
    fight = Fight("odnd", Mira=MAGE, vs={"Ogre": "ogre", "Gnolls": "9x, gnoll", "Orcs": "4x, orc"})
    told = cast(fight, "sleep", "Ogre, Gnolls, Orcs", "4 4 3 3")
    assert all(each in told for each in ("Orcs: 4 asleep", "Gnolls: 3 asleep", "Ogre: no effect"))


def test_sleepers_owe_no_morale_check():
    fight = fight_with(foes="6x, 1 HD, HP 1")
    cast(fight, "sleep", "Foes", "8 8")
    assert not any("morale" in fight.do(Hit("Foes", 1)) for _ in range(4))


def test_a_spell_that_is_cast_again_is_renewed():
    fight = fight_with()
    for _ in range(2):
        cast(fight, "protection from evil")
    assert [held.until for held in fight["Mira"].conditions] == [62]


@pytest.mark.parametrize("caster", [EVIL, "fighter 4"])
def test_one_who_cannot_turn_undead_is_told_so(caster):
    fight = fight_with(caster, "ghoul")
    assert "no effect, since that takes a cleric" in fight.do(Cast("turn undead", "Mira", "Foes"))
    assert "takes effect" not in fight.do(Next())
