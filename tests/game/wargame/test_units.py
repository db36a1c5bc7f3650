"""Splitting and combining, commanders, flight, taking command and the report."""

import pytest

from bot.game.combat.attack import Attack
from bot.game.combat.morale import CheckMorale
from bot.game.combat.overrides import Hit, SetCondition
from bot.game.core.sight import Sight
from bot.game.encounter.combatants import Add, Edit, Remove
from bot.game.encounter.start_and_end import End, SetOption
from bot.game.movement import Move
from bot.game.turns.phases import Next
from bot.game.wargame.commanders import PlaceCommander
from bot.game.wargame.contact import locks
from bot.game.wargame.flight import Disorder, Rally
from bot.game.wargame.melee import Melee
from bot.game.wargame.regrouping import Combine, Split
from bot.game.wargame.take_command import TakeCommand
from bot.rules.core.refusal import Refusal
from tests.support.game import ANN, BOB, REF, Fight

NEW_TURN = Next(whole_turn=True)


@pytest.fixture
def fight():
    return Fight(
        "wargame",
        Van="30x heavy foot",
        Main="30x heavy foot",
        Duke="commander, heavy horse, sword",
        vs={"Host": "40x heavy foot", "Bows": "5x light foot, short bow"},
        options={"turns": "quick", "fatigue": "off"},
    )


def test_split_and_combine(fight):
    with pytest.raises(Refusal, match="at least 5"):
        fight.do(Split("Van", 26))
    fight.do(Split("Van", 5, "Scouts"))
    assert (fight.health("Van"), fight.health("Scouts")) == ("25/25 left", "5/5 left")
    fight.do(Combine("Main", "Van, Scouts"))
    assert fight.health("Main") == "60/60 left"
    assert len(fight.encounter.combatants) == 4
    with pytest.raises(Refusal, match="one troop type"):
        fight.do(Combine("Host", "Bows"))
    with pytest.raises(Refusal, match="one side"):
        fight.do(Combine("Host", "Main"))
    fight.do(NEW_TURN)
    with pytest.raises(Refusal, match="before the first turn"):
        fight.do(Split("Main"))


def test_archers_are_shared_out_and_gathered_again(fight):
    fight.do(Add("Mixed", "20x heavy foot, spear, short bow, front archers 3"))
    fight.do(Split("Mixed", 5))
    assert fight["Mixed 2"].stats.line() == "5x, 1 HD, spear, heavy foot"
    fight.do(Combine("Mixed 2", "Mixed"))
    assert fight["Mixed 2"].stats.line() == "20x, 1 HD, spear, short bow, heavy foot, front archers 3"


def test_a_commander_with_one_unit_and_near_another(fight):
    fight.do(PlaceCommander(unit="Van", near="Main"))
    assert "holds" in fight.do(CheckMorale("Van"), "2 3")
    assert "holds" in fight.do(CheckMorale("Main"), "3 3")
    assert "Van (1) attack: 1 hit" in fight.do(Melee("Van", "Host", 1, 1), "5 5 1")
    assert "routed" in fight.do(CheckMorale("Main"), "2 3")
    fight.do(PlaceCommander("Duke"))
    assert "routed" in fight.do(CheckMorale("Van"), "3 3")


def test_only_a_commander_commands_and_only_their_own_side(fight):
    with pytest.raises(Refusal, match="not a commander"):
        fight.do(PlaceCommander("Van", "Main"))
    with pytest.raises(Refusal, match="not Host"):
        fight.do(PlaceCommander("Duke", "Host"))


def test_losing_a_commander_shakes_every_unit_once(fight):
    fight.do(PlaceCommander(near="Van"))
    assert fight.do(Hit("Duke", 1)).count("morale check due") == 2
    assert "holds" in fight.do(CheckMorale("Van"), "4 5")
    assert "holds" in fight.do(CheckMorale("Van"), "4 3")
    assert "routed" in fight.do(CheckMorale("Main"), "4 4")
    assert "morale check due" not in fight.do(Remove("Duke"))


@pytest.mark.parametrize(("blow", "rolled"), [(Hit("Van", 30), None), (CheckMorale("Van"), "1 1")])
def test_a_commander_is_lost_with_the_unit(fight, blow, rolled):
    fight.do(PlaceCommander(unit="Van"))
    assert "Main: morale check due" in fight.do(blow, rolled)
    assert not fight["Duke"].in_fight


def test_removing_a_commander_is_no_loss(fight):
    fight.do(PlaceCommander(unit="Van"))
    assert "lost" not in fight.do(Remove("Duke"))
    assert not fight["Van"].conditions


@pytest.fixture
def broken(fight):
    assert "Van retreats" in fight.do(Melee("Host", "Van", 1, 1), "1 1")
    return fight


def test_a_unit_left_alone_rallies_in_its_first_turn(broken):
    broken.do(NEW_TURN)
    assert broken["Van"].has("retreating")
    assert "Van rallies" in broken.do(NEW_TURN)
    assert not broken["Van"].conditions


@pytest.mark.parametrize(("turn", "fails", "rallies"), [(1, "3", "2"), (2, "2", "3"), (3, "5", "6")])
def test_the_rally_roll_of_each_turn(broken, turn, fails, rallies):
    broken.do(NEW_TURN)
    broken.do(Attack("Van", "Bows", missile=True, figures=1))
    for _ in range(turn - 1):
        broken.do(NEW_TURN)
    assert "fails" in broken.do(Rally("Van"), fails)
    assert "rallies" in broken.do(Rally("Van"), rallies)
    with pytest.raises(Refusal, match="not in flight"):
        broken.do(Rally("Van"))


def test_a_unit_that_never_rallies_is_removed_in_the_fourth_turn(broken):
    broken.do(NEW_TURN)
    broken.do(Move("Van"))
    for _ in range(2):
        broken.do(NEW_TURN)
    assert broken["Van"].in_fight
    assert "routed" in broken.do(NEW_TURN)
    assert not broken["Van"].in_fight


def test_disorder_lasts_a_turn_and_an_attack_drives_both_back(broken):
    broken.do(Add("Raiders", "30x heavy foot"))
    assert "disordered" in broken.do(Disorder("Van", "Main"))
    broken.do(NEW_TURN)
    assert "cannot move" in broken.do(Move("Main"))
    assert "Van and Main: attacked in disorder" in broken.do(Melee("Raiders", "Main", 1, 1), "1 1")
    assert broken["Main"].has("retreating")
    assert not locks(Sight(broken.encounter.header, broken.encounter.combatants, REF))
    broken.do(NEW_TURN)
    assert not broken["Main"].has("disordered")


def test_taking_command():
    fight = Fight("wargame", A="sword", B="sword", vs={"C": "sword", "D": "sword"}, options={"open_command": "on"})
    fight.do(Add("Ambush", "sword", side="Party", hidden=True))
    fight.do(TakeCommand("A"), by=BOB)
    fight.do(TakeCommand("party"), by=ANN)
    assert [fight[name].player for name in ("A", "B", "Ambush")] == [BOB.user, ANN.user, None]
    for taken, cause in (("A", "have a player"), ("C", "one side only"), ("Ambush", "Nobody here")):
        with pytest.raises(Refusal, match=cause):
            fight.do(TakeCommand(taken), by=ANN)
    fight.do(TakeCommand("Party", give_up=True), by=ANN)
    fight.do(TakeCommand("C, D"), by=ANN)
    assert [fight[name].player for name in "ABCD"] == [BOB.user, None, ANN.user, ANN.user]


def test_commands_are_the_referees_to_give_by_default(fight):
    with pytest.raises(Refusal, match="referee"):
        fight.do(TakeCommand("Van"), by=ANN)


def test_the_report(fight):
    fight.do(Add("Lurkers", "9x heavy foot", hidden=True))
    fight.do(Hit("Van, Bows", 5))
    fight.do(SetCondition("Van", "routed"))
    fight.do(SetCondition("Main", "surrendered"))
    fight.do(SetCondition("Host", "retreating"))
    assert fight.do(End()).split("After-action report\n")[1].splitlines() == [
        "Party: of 61 figures, 5 slain, 25 fled, 30 captured · 120 of 125 points lost",
        "Kept the field: Duke",
        "Fled: Van",
        "Taken prisoner: Main",
        "Foes: of 45 figures, 5 slain, 0 fled, 0 captured · 20 of 100 points lost",
        "In flight: Host",
        "Destroyed: Bows",
    ]


def test_other_rules_have_no_report_and_veiled_sides_no_numbers(fight):
    assert "report" not in Fight(Aldric="sword").do(End())
    fight.do(Edit("Van", player=ANN.user))
    fight.do(SetOption("enemy_health", "words"))
    assert "Foes\nKept the field: Host and Bows" in fight.do(End())


@pytest.mark.parametrize(
    ("stats", "move", "charge"),
    [
        *[("archers", 9, 12), ("Turk archers", 9, 12), ("peasants", 9, 12), ("archers, move 15", 15, 18)],
        *[("longbowmen", 12, 15), ("crossbowmen", 12, 12), ("arquebusiers", 12, 12), ("heavy crossbowmen", 9, 9)],
    ],
)
def test_troops_named_as_in_the_movement_table_move_by_it(stats, move, charge):
    fight = Fight("wargame", Unit=f"10x, {stats}")
    assert f"move {move} inches" in fight.do(Move("Unit"))
    assert f"charge {charge} inches" in fight.do(Move("Unit", charge=True))


def test_a_wagon_doubles_its_move_on_a_road_and_cannot_charge():
    fight = Fight("wargame", Train="wagon")
    assert "move 6 inches" in fight.do(Move("Train"))
    assert "move 12 inches" in fight.do(Move("Train", terrain="road"))
    with pytest.raises(Refusal, match="no charge for wagons"):
        fight.do(Move("Train", charge=True))


def test_a_commander_gives_the_bonus_only_while_in_the_open(fight):
    fight.do(PlaceCommander("Duke", "Van"))
    check = CheckMorale("Van")
    fight.do(Edit("Duke", hidden=True))
    told = fight.do(check, "3 4")
    assert "commander" not in told
    assert "a total of 7" in told
    fight.do(Edit("Duke", hidden=False))
    assert "holds" in fight.do(check, "2 3")
