import pytest

from bot.display.core import combatants
from bot.display.core.text import unformatted
from bot.display.encounter import board
from bot.game.combat.attack import Attack
from bot.game.combat.morale import CheckMorale
from bot.game.combat.overrides import Hit
from bot.game.encounter.combatants import Add, Edit, Remove
from bot.game.encounter.start_and_end import End
from bot.game.movement import Move
from bot.game.siege.attack import SiegeAttack, SiegeShot
from bot.game.siege.sailing import Anchor, Cross, Ignite, Repair, Sail
from bot.game.siege.vessels import Aboard, vessel
from bot.game.turns.phases import Next
from bot.rules.core.refusal import Refusal
from bot.rules.ruleset import rulesets
from tests.support.game import ANN, Fight
from tests.support.throws import two_dice

LIGHT = {"ballista", "mangonel"}
ALL = LIGHT | {"catapult", "trebuchet", "bombard", "ram"}
WOOD, REINFORCED, STONE = 6, 7, 10  # what a catapult needs
SHIPS = {
    "fishing ship": (1, 2, 5, WOOD, set(), 10),
    "commerce ship": (2, 3, 6, WOOD, {"ballista"}, 15),
    "civilian transport vessel": (2, 2, 6, WOOD, {"ballista"}, 25),
    "keftion": (3, 3, 8, WOOD, LIGHT, 25),
    "triere": (4, 2, 8, REINFORCED, LIGHT | {"ram"}, 30),
    "bireme": (4, 2, 8, WOOD, LIGHT | {"catapult"}, 40),
    "pentakonter": (6, 3, 9, REINFORCED, ALL, 60),
    "dromon": (6, 2, 10, REINFORCED, ALL, 60),
    "nava": (5, 4, 10, REINFORCED, LIGHT | {"bombard"}, 50),
    "khelandion": (8, 2, 11, REINFORCED, ALL, 80),
    "geobukseon": (6, 2, 10, STONE, ALL, 50),
}
SHOT = SiegeAttack("Gull", "bombard")


def line_of(fight, name):
    return unformatted(board.line(combatants.public_sight(fight.encounter), fight[name]))


@pytest.mark.parametrize("kind", SHIPS)
def test_each_ships_hull_move_and_crew(kind):
    hd, move, morale, hull, _, _ = SHIPS[kind]
    fight = Fight(vs={"Gull": kind})
    assert f"HD {hd}/{hd} · Move {move}/{move}" in line_of(fight, "Gull")
    assert "fails" in fight.do(CheckMorale("Gull"), two_dice(morale + 1))
    assert "passes" in fight.do(CheckMorale("Gull"), two_dice(morale))
    assert "0 hits" in fight.do(SiegeAttack("Gull", "catapult"), two_dice(hull - 1))
    said = fight.do(SiegeAttack("Gull", "catapult"), two_dice(hull))
    assert f"HD {hd - 1}/{hd}" in said
    assert ("sinks" in said) == (hd == 1)


@pytest.mark.parametrize("kind", SHIPS)
def test_each_ships_engines_and_capacity(kind):
    *_, engines, capacity = SHIPS[kind]
    fight = Fight(Wolf=kind, Crowd=f"{capacity}x", Straggler="1 HD", vs={"Fence": "palisade, 20 HD"})
    for engine in ALL - engines | {"fireball"}:
        with pytest.raises(Refusal, match="cannot mount"):
            fight.do(SiegeAttack("Fence", engine, "Wolf"))
    for engine in engines:
        assert "1 hit" in fight.do(SiegeAttack("Fence", engine, "Wolf"), "6 6")
        small, sharp = engines == {"ballista"}, (kind, engine) == ("geobukseon", "ram")
        assert fight.event(SiegeShot).roll.plan.bonus == sharp - small
    fight.do(Cross("embark", "Wolf", "Crowd"))
    with pytest.raises(Refusal, match=f"capacity of {capacity}"):
        fight.do(Cross("embark", "Wolf", "Straggler"))


@pytest.mark.parametrize("rules", rulesets())
def test_ships_are_alike_in_every_ruleset(rules):
    fight = Fight(rules, Wolf="dromon", vs={"Gull": "nava"})
    said = fight.do(SiegeAttack("Gull", "bombard", "Wolf"), "2 2 3 1 1")
    assert "HD 4/5 · Move 3/4" in said
    fight.do(Next(whole_turn=True))
    assert "reloading" not in fight.do(SiegeAttack("Gull", "bombard", "Wolf"), "1 1")


@pytest.mark.parametrize(("hull", "needs"), [("shell", 10), ("magic hull", 10), ("reinforced wood", 7)])
def test_another_hull(hull, needs):
    assert f"{needs}+" in Fight(vs={"Gull": f"bireme, {hull}"}).do(SiegeAttack("Gull", "catapult"), "1 1")


def test_a_ship_with_no_way_on_is_an_easy_target_and_cannot_ram():
    fight = Fight(vs={"Gull": "dromon", "Tub": "bireme"})
    assert "Move 2/2" in fight.do(SHOT, "2 2 4 1 1")
    fight.do(SHOT, "2 2 3 1 1")
    assert "0 hits" in fight.do(SHOT, "1 2")
    assert "Move 0/2" in fight.do(SHOT, "2 2 1 1 1")
    assert "Move 0/2" in fight.do(SHOT, "1 1 1 1 1")
    with pytest.raises(Refusal, match="no Move"):
        fight.do(SiegeAttack("Tub", "ram", "Gull"))
    fight.do(Anchor("Gull"))
    fight.do(SHOT, "1 1 6 1 1")
    assert fight.event(SiegeShot).roll.plan.bonus == 2
    assert "Move 2/2" in fight.do(Repair("Gull"))


def test_an_anchor_gives_two_until_it_is_weighed():
    fight = Fight(vs={"Gull": "dromon"})
    assert "at anchor" in fight.do(Anchor())
    assert "1 hit" in fight.do(SHOT, "1 1 6 1 1")
    with pytest.raises(Refusal, match="at anchor"):
        fight.do(Sail())
    fight.do(Anchor())
    assert "0 hits" in fight.do(SHOT, "1 1")


def test_exactly_half_is_not_under_half():
    fight = Fight(Wolf="bireme", vs={"Fence": "palisade"})
    fight.do(Hit("Wolf", 2))
    assert "1 hit" in fight.do(SiegeAttack("Fence", "catapult", "Wolf"), "3 3")
    assert "passes" in fight.do(CheckMorale("Wolf"), "4 4")
    fight.do(Hit("Wolf", 1))
    assert "0 hits" in fight.do(SiegeAttack("Fence", "catapult", "Wolf"), "3 3")
    assert "fails" in fight.do(CheckMorale("Wolf"), "4 4")


@pytest.mark.parametrize(
    ("reaction", "how"), [(5, "mutiny"), (6, "over the side"), (8, "over the side"), (9, "strike the colours")]
)
def test_two_failures_in_a_row_and_the_crew_abandons_ship(reaction, how):
    fight = Fight(Wolf="bireme", vs={"Gull": "khelandion"})
    for morale in ("6 6", "1 1", "6 6"):
        assert "abandons" not in fight.do(SHOT, f"6 6 6 {morale}")
    said = fight.do(SHOT, f"6 6 6 6 6 {two_dice(reaction)}")
    assert "abandons" in said
    assert how in said
    with pytest.raises(Refusal, match="abandoned"):
        fight.do(SiegeAttack("Wolf", "ballista", "Gull"))
    assert "crew" not in fight.do(SHOT, "1 1 6")


def test_a_sinking_hit_rolls_nothing_more():
    with pytest.raises(Refusal, match="left over"):
        Fight(vs={"Gull": "fishing ship"}).do(SHOT, "6 6 1")


def test_fire_burns_from_turn_to_turn_until_a_check_is_passed():
    fight = Fight(vs={"Gull": "dromon"})
    assert "HD 5/6" in fight.do(Ignite("Gull"), "6 5")
    assert "passes" in fight.do(SHOT, "6 6 6 1 1")
    assert "on fire" in line_of(fight, "Gull")
    fight.dice.load(6, 6)
    assert "HD 3/6" in fight.do(Next())
    fight.dice.load(5, 5)
    assert "put out" in fight.do(Next())
    assert "fire" not in fight.do(Next())
    assert fight.health("Gull") == "HD 3/6"


def test_a_fire_counts_towards_abandoning_and_then_takes_the_ship():
    fight = Fight(vs={"Gull": "bireme"})
    fight.do(SHOT, "6 6 6 6 6")
    assert "abandons" in fight.do(Ignite("Gull"), "6 6 3 3")
    assert "HD 1/4" in fight.do(Next())
    assert "sinks" in fight.do(Next())
    assert not vessel(fight["Gull"]).burning


def test_split_move_fire_takes_two_moves_and_is_a_shot_besides():
    fight = Fight(Wolf="keftion", vs={"Gull": "dromon"})
    split = SiegeAttack("Gull", "ballista", "Wolf", split=True)
    assert "undo" not in fight.do(split, "1 1")
    assert "0 left" in fight.do(Move("Wolf"))
    assert "undo" not in fight.do(SiegeAttack("Gull", "ballista", "Wolf"), "1 1")
    assert "already been used" in fight.do(SiegeAttack("Gull", "ballista", "Wolf"), "1 1")
    assert "more moves" in fight.do(Sail("Wolf"))
    fight.do(Next())
    assert "1 left" in fight.do(Sail("Wolf", 2))
    fight.do(Repair("Wolf", move=1))
    with pytest.raises(Refusal, match="takes 2 Move"):
        fight.do(split)


def test_troops_board_before_they_fight_and_swim_when_she_sinks():
    fight = Fight(Wolf="bireme", Marines="12x, sword", vs={"Gull": "fishing ship", "Fishers": "10x"})
    fight.do(Cross("embark", troops="Marines, Fishers"))
    with pytest.raises(Refusal, match="same deck"):
        fight.do(Attack("Fishers", "Marines"))
    with pytest.raises(Refusal, match="Wolf cannot mount"):
        fight.do(SiegeAttack("Gull", "bombard", "Marines"))
    fight.do(Cross("board", troops="Marines"))
    assert "aboard Gull" in line_of(fight, "Marines")
    assert "1 hit" in fight.do(Attack("Fishers", "Marines", figures=2), "6 1")
    assert "Marines: in the water" in fight.do(SHOT, "6 6")
    fight.do(Cross("embark", "Wolf", "Marines"))
    assert not fight["Marines"].conditions
    fight.do(Remove("Wolf"))
    assert not fight["Marines"].part(Aboard)


def test_only_what_flies_can_ram_or_board_an_airship():
    fight = Fight(Wolf="triere", Kite="triere, flying", Marines="5x", vs={"Gull": "bireme, flying"})
    for grounded in (SiegeAttack("Gull", "ram", "Wolf"), Cross("board", "Gull", "Marines")):
        with pytest.raises(Refusal, match="flying"):
            fight.do(grounded)
    assert "1 hit" in fight.do(SiegeAttack("Gull", "ballista", "Wolf"), "6 6 6 1 1")
    assert "1 hit" in fight.do(SiegeAttack("Gull", "ram", "Kite"), "6 6 6 1 1")
    fight.do(Cross("embark", "Kite", "Marines"))
    assert "boarding" in fight.do(Cross("board", "Gull", "Marines"))


def test_a_player_fires_from_their_own_ship_and_commands_no_other():
    fight = Fight(Wolf="commerce ship", Aldric="fighter 3", vs={"Gull": "nava"})
    for name in ("Wolf", "Aldric"):
        fight.do(Edit(name, player=ANN.user))
    assert "Wolf fires at Gull" in fight.do(SiegeAttack("Gull", "ballista"), by=ANN)
    assert "Aldric: aboard Wolf" in fight.do(Cross("embark"), by=ANN)
    for action in (
        Anchor("Gull"),
        Sail("Gull"),
        Ignite("Gull"),
        Repair("Wolf"),
        SiegeAttack("Wolf", "bombard", "Gull"),
    ):
        with pytest.raises(Refusal, match="referee"):
            fight.do(action, by=ANN)


def test_a_veiled_ship_gives_no_numbers():
    fight = Fight(vs={"Gull": "nava"}, options={"enemy_health": "words"})
    said = fight.do(SHOT, "6 6 1 1 1")
    assert "slowed" in said
    assert not any(number in said + line_of(fight, "Gull") for number in ("HD", "Move 3", "needing"))


def test_ships_form_no_group():
    with pytest.raises(Refusal, match="separate"):
        Fight().do(Add("bireme", count="3"))


def test_the_board_and_the_summary_say_what_became_of_ships_and_walls():
    fight = Fight(vs={"Gull": "fishing ship", "Tern": "bireme", "Fence": "palisade"})
    assert "sinks" in fight.do(Hit("Gull", 1))
    assert line_of(fight, "Gull").endswith("HD 0/1 · sunk")
    fight.do(Hit("Fence", 4))
    for _ in range(2):
        fight.do(CheckMorale("Tern"), "6 6")
    summary = fight.do(End())
    assert "HD 0/1 · sunk" in summary
    assert "HD 4/4 · Move 2/2 · abandoned" in summary
    assert "HD 0/4 · breached" in summary
