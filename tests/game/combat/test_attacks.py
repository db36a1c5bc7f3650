"""Kinds of combat, groups, grappling, heroes and morale falling due."""

import pytest

from bot.display.combat.buttons import read_attack
from bot.display.core.compose import blocks_of
from bot.display.core.wording import Reader
from bot.game.combat.attack import Attack, Hopeless
from bot.game.combat.blows import Attacked
from bot.game.combat.duel import BeginRound
from bot.game.combat.grapple import Grapple
from bot.game.combat.morale import CheckMorale
from bot.game.combat.overrides import Heal, Hit, SetCondition
from bot.game.encounter.combatants import Add, Edit
from bot.game.movement import Move
from bot.game.turns.phases import Next
from bot.rules.core.refusal import Refusal
from tests.support.game import ANN, Fight


def test_a_group_in_the_fight_makes_it_mass_combat_unless_a_duel_pairs_them():
    fight = Fight(A="sword", vs={"B": "9 HD", "Mob": "3x"})
    assert "Light against Light" in fight.do(Attack("B", "A"))
    fight.do(BeginRound("B", "A"))
    assert "Sword against" in fight.do(Attack("B", "A"))


def test_a_borrowed_row_is_named():
    assert "Flail as mace" in Fight(A="flail", vs={"B": "9 HD"}).do(Attack("B", "A"))


def test_a_group_divides_evenly():
    fight = Fight(Men="5x", vs={"B": "9 HD", "C": "9 HD"})
    fight.do(Attack("B, C", "Men"))
    assert [len(event.roll.faces) for event in fight.events if isinstance(event, Attacked)] == [3, 2]


def test_stunned_members_add_no_dice():
    fight = Fight(Men="5x", vs={"B": "9 HD"})
    fight.do(SetCondition("Men", "stunned", members=2))
    assert "3 hits" in fight.do(Attack("B", "Men"), "6 6 6")


@pytest.mark.parametrize(
    ("attack", "cause"),
    [
        (Attack("A", "A"), "themselves"),
        (Attack("B, Mob", "A"), "not a group"),
        (Attack("A", "Mob", figures=4), "from 1 to 3"),
        (Attack("B", "A", weapon="mace"), "carry sword"),
        (Attack("B", "A", missile=True), "no missile weapon"),
        (Attack("A", "Dead"), "fallen"),
        (Attack("Dead", "A"), "fallen"),
        (Attack("B", "A", intent="subdue"), "intent"),
    ],
)
def test_what_the_rules_forbid_is_refused(attack, cause):
    fight = Fight(A="sword", vs={"B": "9 HD", "Mob": "3x", "Dead": "1 HD"})
    fight.do(Hit("Dead", 1))
    with pytest.raises(Refusal, match=cause):
        fight.do(attack)


def test_a_third_attack_goes_ahead_with_a_note():
    fight = Fight(A="sword", vs={"B": "9 HD"})
    assert ["already used" in fight.do(Attack("B", "A"), "6") for _ in range(3)] == [False, False, True]
    assert fight.health("B") == "HD 6/9"


def test_a_players_character_acts_rather_than_their_hireling():
    fight = Fight(vs={"B": "9 HD"})
    for name, stats in (("Porter", "2 HD, hireling"), ("Guards", "4x"), ("Aldric", "1 HD")):
        fight.do(Add(name, stats, player=ANN.user))
    assert fight.do(Attack("B"), by=ANN).startswith("Aldric attacks")


@pytest.mark.parametrize(
    ("steps", "sheltered"), [([], True), ([Next()], True), ([Next(), Next()], False), ([Move("Hero")], False)]
)
def test_a_hero_in_melee_cannot_be_shot_at(steps, sheltered):
    fight = Fight(Hero="fighter 5", vs={"Orc": "9 HD", "Archer": "sling"})
    for action in (Attack("Orc", "Hero"), *steps):
        fight.do(action)
    if sheltered:
        with pytest.raises(Refusal, match="hero in melee"):
            fight.do(Attack("Hero", "Archer", missile=True))
    else:
        assert "1 hit" in fight.do(Attack("Hero", "Archer", missile=True), "6")


def wrestlers():
    return Fight(Bryn="3 HD, sword", vs={"One": "2 HD", "Two": "2 HD", "Mob": "5x"})


def test_only_those_who_hit_join_the_contest_and_no_harm_is_done():
    fight = wrestlers()
    assert "Bryn is pinned" in fight.do(Grapple("Bryn", "One, Two"), "4 1  3 3  6 5  4 3 3")
    assert fight.health("Bryn") == "HD 3/3"
    with pytest.raises(Refusal, match="can only struggle"):
        fight.do(Attack("One", "Bryn"))
    assert "still pinned" in fight.do(Grapple("One", "Bryn"), "2 2 2  3 3")
    assert "free" in fight.do(Grapple("One", "Bryn"), "3 2 2  3 3")
    assert not fight["Bryn"].conditions


def test_a_pin_ends_with_its_last_holder():
    fight = wrestlers()
    fight.do(Grapple("Bryn", "One"), "6 6  6 6  1 1 1")
    assert "no longer pinned" in fight.do(Hit("One", 2))


def test_those_thrown_off_lose_their_next_turn():
    fight = wrestlers()
    assert "stunned" in fight.do(Grapple("Bryn", "Mob"), "6 6 1 1 1  1 1  1 1 1")
    fight.do(Next())
    assert fight["Mob"].able == 3
    fight.do(Next())
    assert fight["Mob"].able == 5


def test_a_tie_is_a_struggle_in_which_neither_can_strike():
    fight = wrestlers()
    assert "struggle" in fight.do(Grapple("Bryn", "One"), "6 6  3 3  2 2 2")
    assert [fight[name].has("struggling") for name in ("Bryn", "One", "Two")] == [True, True, False]


def test_no_hit_means_no_contest():
    assert "no grip" in wrestlers().do(Grapple("Bryn", "One"), "3 3")


def test_a_check_falls_due_at_a_third_and_is_never_rolled_unasked():
    fight = Fight(Men="9x")
    assert "due" not in fight.do(Hit("Men", 2))
    assert "morale check due" in fight.do(Hit("Men", 1))
    fight.do(CheckMorale("Men"), "6 6")
    assert "due" not in fight.do(Hit("Men", 2))
    assert "morale check due" in fight.do(Hit("Men", 1))
    assert "due" not in fight.do(Hit("Men", 3))


def test_a_sides_individuals_check_together_without_the_player_characters():
    fight = Fight(A="1 HD", B="1 HD", C="1 HD", Hero="1 HD")
    fight.do(Edit("Hero", player=ANN.user))
    assert "Party: morale check due" in fight.do(Hit("A", 1))
    fight.do(CheckMorale("party"), "1 1")
    assert [fight[name].in_fight for name in ("B", "C", "Hero")] == [False, False, True]
    with pytest.raises(Refusal, match="player character"):
        fight.do(CheckMorale("Hero"))
    fight.do(SetCondition("B", "routed", off=True))
    fight.do(Heal("A", 5))
    assert (fight["B"].in_fight, fight.health("A")) == (True, "HD 1/1")


def test_a_secret_check_shows_the_table_nothing():
    fight = Fight(Men="9x")
    assert not fight.do(CheckMorale("Men", secret=True), "1 1")
    assert fight["Men"].in_fight


def test_a_group_that_divides_still_has_its_wounded_member():
    fight = Fight(A="9 HD", B="9 HD", vs={"Ogres": "3x 4 HD"})
    fight.do(Hit("Ogres", 3))
    fight.do(Attack("A, B", "Ogres"))
    assert [len(event.roll.faces) for event in fight.events if isinstance(event, Attacked)] == [8, 1]


def test_members_stunned_in_a_second_grapple_join_those_of_the_first():
    fight = Fight(Ann="3 HD", vs={"Mob": "4x"})
    fight.do(Grapple("Ann", "Mob"), "6 1 1 1  1  6 6 6")
    fight.do(Grapple("Ann", "Mob"), "6 1 1  1  6 6 6")
    assert fight["Mob"].able == 2


def test_a_charge_made_by_moving_wins_the_first_blow():
    fight = Fight(A="dagger", vs={"B": "sword"})
    fight.do(Move("A", charge=True))
    assert "A strikes first" in fight.do(BeginRound("B", "A"))
    assert "B strikes first" in fight.do(BeginRound("B", "A"))


def test_the_pinned_begin_no_duel():
    fight = Fight(A="dagger", vs={"B": "sword"})
    fight.do(SetCondition("A", "pinned"))
    with pytest.raises(Refusal, match="can only struggle"):
        fight.do(BeginRound("B", "A"))


def test_a_duels_buttons_keep_the_challengers_charge_and_surprise():
    fight = Fight(A="lance, mounted", vs={"B": "9 HD, sword, shield"})
    fight.do(BeginRound("B", "A", "surprise", charge=True))
    (block,) = blocks_of(fight.events, Reader(encounter=fight.encounter))
    challenge, answer = (read_attack(*map(str, button.args)) for button in block.controls)
    assert (answer.angle, answer.charge) == ("front", False)
    assert "1 hit" in fight.do(challenge, "2 1")  # 3+ with the horse's +1, and no shield


def test_of_a_players_characters_the_one_with_a_bow_shoots():
    fight = Fight(Mira="3 HD, dagger", Bryn="2 HD, bow", Page="hireling, sling", vs={"Orc": "9 HD"})
    for name in ("Mira", "Bryn", "Page"):
        fight.do(Edit(name, player=ANN.user))
    assert "Bryn shoots" in fight.do(Attack("Orc", missile=True), by=ANN)


def test_a_lone_archer_shoots_in_the_mode_that_can_hit():
    fight = Fight("odnd", Bryn="fighter 2, longbow", vs={"Goblins": "4x chain"})
    fight.do(Edit("Bryn", player=ANN.user))
    fight.do(Attack("Goblins", missile=True), by=ANN)
    assert fight.event(Attacked).roll.faces
    with pytest.raises(Hopeless) as offer:
        fight.do(Attack("Goblins", missile=True, mode="mass"), by=ANN)
    assert offer.value.label == "Shoot man-to-man"


def test_a_veiled_group_attacks_without_its_number():
    fight = Fight(Ann="9 HD", vs={"Orcs": "3x"}, options={"enemy_health": "words"})
    fight.do(Edit("Ann", player=ANN.user))
    assert fight.do(Attack("Ann", "Orcs")).startswith("Orcs attack Ann")


def test_a_lost_grapple_names_only_those_who_had_a_hold():
    fight = Fight(Ann="1 HD", vs={"One": "1 HD", "Two": "1 HD"})
    assert "grapple Ann: Two is thrown off and stunned" in fight.do(Grapple("Ann", "One, Two"), "1 4  1  6")


def test_a_sides_morale_check_names_the_individuals_that_it_is_for():
    fight = Fight(Ann="1 HD", vs={"One": "1 HD", "Mob": "5x"})
    assert "Foes (One): routed" in fight.do(CheckMorale("Foes"), "1 1")
    assert fight["Mob"].in_fight
