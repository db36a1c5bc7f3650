"""Moves, melees and shots on a battlefield, where a square is 3 inches."""

import pytest

from bot.game.combat.attack import Attack
from bot.game.combat.ending import Finished
from bot.game.encounter.combatants import Add, Edit
from bot.game.encounter.start_and_end import SetOption
from bot.game.magic import Cast
from bot.game.map.giving_ground import GaveGround
from bot.game.map.moving import Marched
from bot.game.map.setting_up import LayTerrain, PlacePiece
from bot.game.map.table import piece_of
from bot.game.map.upkeep import Trail
from bot.game.movement import Move
from bot.game.orders.standing import GiveOrder
from bot.game.turns.phases import Next
from bot.game.wargame.commanders import reach_of
from bot.game.wargame.melee import Melee
from bot.rules.core import Refusal
from tests.support.auto_play import on_auto, on_its_map, played_out, wins_on_the_ice
from tests.support.battlefields import laid_out
from tests.support.game import ANN

FOOT, HORSE, BOWS = "20x heavy foot", "6x heavy horse", "10x light foot, short bow"
FAR_OFF = (FOOT, "P12 N 5")


def battle(red, blue, turns="quick", ground=None, **options):
    return laid_out("wargame", red, blue, ground, turns=turns, charge_check="off", fatigue="off", **options)


@pytest.mark.parametrize(
    ("stats", "facing", "inches"),
    [
        (FOOT, "S", 9),
        (FOOT, "SE", 6.75),
        (FOOT, "E", 4.5),
        (FOOT, "NE", 2.25),
        (FOOT, "N", 0),
        (HORSE, "E", 9),
        (HORSE, "N", 6),
        ("20x light foot, levies", "SE", 4.5),
        ("hero, heavy foot", "N", 12),
    ],
)
def test_turning_is_paid_for_out_of_the_move(stats, facing, inches):
    fight = battle({"Ours": (stats, f"H4 {facing}")}, {"Theirs": FAR_OFF})
    fight.do(Move("Ours", to="H12"))
    assert (fight.event(Marched).inches, piece_of(fight["Ours"]).facing) == (inches, 4)


@pytest.mark.parametrize(("kind", "inches"), [("open", 9), ("rough", 9), ("marsh", 5.25), ("woods", 5.25)])
def test_each_inch_costs_what_its_ground_costs(kind, inches):
    fight = battle({"Ours": (FOOT, "H2 S")}, {"Theirs": FAR_OFF}, ground={kind: "A3:M8"})
    fight.do(Move("Ours", to="H12"))
    assert fight.event(Marched).inches == inches


def test_nobody_charges_through_woods_or_friends():
    fight = battle({"Ours": (HORSE, "H3 S")}, {"Theirs": (FOOT, "H8 N")}, ground={"woods": "E5:K5"})
    with pytest.raises(Refusal, match="across woods"):
        fight.do(Move("Ours", to="Theirs", charge=True))
    fight = battle({"Ours": (HORSE, "H3 S"), "Friends": ("40x heavy foot", "H5 S 20")}, {"Theirs": (FOOT, "H8 N")})
    with pytest.raises(Refusal, match="Friends are in the way"):
        fight.do(Move("Ours", to="Theirs", charge=True))


@pytest.mark.parametrize(("start", "angle"), [("H3 S", "front"), ("C7 E", "flank"), ("H11 N", "rear")])
def test_the_angle_is_where_the_charge_came_from(start, angle):
    fight = battle({"Ours": (HORSE, start)}, {"Theirs": (FOOT, "H7 N")})
    fight.do(Move("Ours", to="Theirs", charge=True))
    assert fight.event(Marched).contact == angle


def test_a_player_cannot_claim_a_rear_and_the_referee_can():
    fight = battle({"Ours": (FOOT, "H5 S")}, {"Theirs": (FOOT, "H7 N")})
    fight.do(Edit("Ours", player=ANN.user))
    fight.do(Move("Ours", to="Theirs"), by=ANN)
    with pytest.raises(Refusal, match="only the referee can overrule"):
        fight.do(Melee("Ours", "Theirs", angle="rear"), by=ANN)
    assert "from the rear" in fight.do(Melee("Ours", "Theirs", angle="rear"))


def test_a_longer_line_fights_with_one_more_at_each_end_and_then_laps_round():
    armored = "20x armored foot"
    fight = battle({"Line": (armored, "H6 S 20")}, {"Block": (armored, "H8 N 4")}, post_melee="unequal")
    fight.do(Move("Line", to="Block"))
    fight.dice.load(*[1] * 10)
    told = fight.do(Melee("Line", "Block"))
    assert "Line (6) attack" in told
    assert "Block (4) attack" in told
    fight.do(Next())
    fight.dice.load(*[1] * 16)
    assert "Line (12) attack" in fight.do(Melee("Line", "Block"))


def test_the_beaten_go_straight_back_and_are_lost_at_the_edge():
    for row, fate in ((6, None), (12, "off the table")):
        fight = battle({"Ours": (HORSE, f"H{row - 3} S")}, {"Theirs": ("8x heavy foot", f"H{row} N")})
        fight.do(Move("Ours", to="Theirs", charge=True))
        fight.dice.load(*[1] * 26)
        fight.do(Melee("Ours", "Theirs"))
        assert fight.event(GaveGround).fate == fate
        assert fight["Theirs"].in_fight == (fate is None)
        assert (piece_of(fight["Theirs"]).x, piece_of(fight["Theirs"]).facing) == (22.5, 0)


@pytest.mark.parametrize(
    ("target", "ground", "cause"),
    [
        ("H12", None, "out of range"),
        ("C3", None, "out of arc"),
        ("H7", {"woods": "C5:M5"}, "woods are in the way"),
        ("H7", {"hill": "C5:M5"}, "hill is in the way"),
    ],
)
def test_a_shot_needs_range_arc_and_sight(target, ground, cause):
    fight = battle({"Bows": (BOWS, "H3 S")}, {"Theirs": (FOOT, f"{target} N 5")}, ground=ground)
    with pytest.raises(Refusal, match=cause):
        fight.do(Attack("Theirs", "Bows", missile=True))


@pytest.mark.parametrize(("target", "can"), [("L6", True), ("D6", False)])
def test_horse_shoot_to_their_left(target, can):
    fight = battle({"Bows": ("6x light horse, horsebow", "H6 S")}, {"Theirs": (FOOT, f"{target} N")}, premeasure="off")
    assert ("out of arc" not in fight.do(Attack("Theirs", "Bows", missile=True))) == can
    assert fight["Bows"].acts.fired


def test_two_ranks_shoot_and_bows_shoot_over_troops():
    fight = battle({"Bows": (BOWS, "H3 S 3"), "Screen": (FOOT, "H5 S")}, {"Theirs": (FOOT, "H6 N")})
    told = fight.do(Attack("Theirs", "Bows", missile=True))
    assert "Bows (6) shoot" in told
    assert "indirect" in told.lower()


def test_a_fire_ball_kills_the_figures_that_it_covers():
    fight = battle({"Mage": ("wizard", "H3 S")}, {"Theirs": (FOOT, "H7 N")}, turns="quick")
    fight.do(Cast("fire ball", "Mage", "Theirs"))
    fight.do(Next())
    assert fight["Theirs"].health.lost == 8


def test_a_commander_is_with_those_he_touches_and_near_those_within_12_inches():
    units = {"Guard": (FOOT, "H3 S"), "Wing": (FOOT, "H7 S"), "Far": (FOOT, "H10 S"), "Duke": ("commander", "H1 S")}
    fight = battle(units, {"Theirs": FAR_OFF})
    fight.do(Move("Duke", to="Guard"))
    fight.do(PlacePiece("Wing", "H6"))
    assert [reach_of(fight[name], fight["Duke"].id) for name in ("Guard", "Wing", "Far")] == ["with", "near", None]


def test_a_move_that_meets_the_hidden_stops_and_reveals_them():
    fight = battle({"Ours": (HORSE, "H2 S")}, {"Theirs": FAR_OFF})
    fight.do(Add("Lurkers", FOOT, side="Blue", hidden=True))
    fight.do(PlacePiece("Lurkers", "H5", "N"))
    fight.do(Next())
    assert not any(piece for _, piece in fight["Lurkers"].part_or_blank(Trail).moments)
    assert "discovered at H5" in fight.do(Move("Ours", to="H9"))
    assert piece_of(fight["Ours"]).y == pytest.approx(11.5, abs=0.01)


def test_sealed_charges_meet_between_them_and_fight():
    fight = battle({"Ours": (HORSE, "H2 S")}, {"Theirs": (HORSE, "H10 N")}, turns="simultaneous")
    for unit, foe in (("Ours", "Theirs"), ("Theirs", "Ours")):
        assert fight.do(GiveOrder("charge", unit, foe)) == ""
    told = fight.do(Next())
    assert [event.inches for event in fight.events if isinstance(event, Marched)][:2] == [11, 11]
    assert "Ours (6) attack" in told
    assert "Theirs (6) attack" in told


def test_bows_that_stand_shoot_at_a_charge_in_passing():
    fight = battle({"Ours": (HORSE, "H2 S")}, {"Bows": (BOWS, "H8 N")}, turns="simultaneous")
    fight.do(GiveOrder("charge", "Ours", "Bows"))
    told = fight.do(Next())
    assert 0 < told.index("Bows (10) shoot") < told.index("Melee")


def test_horse_that_charge_if_charged_cover_at_most_half_a_charge():
    fight = battle({"Ours": (FOOT, "H1 S")}, {"Theirs": (HORSE, "H10 N")}, turns="simultaneous")
    fight.do(GiveOrder("countercharge", "Theirs"))
    assert "Theirs" not in fight.do(Next())
    fight.do(GiveOrder("countercharge", "Theirs"))
    fight.do(GiveOrder("charge", "Ours", "Theirs"))
    assert "Theirs charge 9 inches" in fight.do(Next())


def test_the_terrain_cards_are_dealt_clear_of_the_armies():
    fight = battle({"Ours": (FOOT, "H2 S")}, {"Theirs": (FOOT, "H11 N")})
    before = [piece_of(c) for c in fight.encounter.combatants.values()]
    assert "terrain cards are dealt" in fight.do(LayTerrain("random"))
    assert [piece_of(c) for c in fight.encounter.combatants.values()] == before


def test_armies_that_never_meet_draw_after_12_turns():
    fight = battle({"Ours": (FOOT, "H2 S")}, {"Theirs": (FOOT, "H11 N")}, turns="simultaneous")
    fight.do(SetOption("victory", "points"))
    for _ in range(11):
        fight.do(Next())
    assert fight.encounter.header.part(Finished) is None
    told = fight.do(Next())
    assert "The last turn is over" in told
    assert "Turn 13" not in told
    assert fight.encounter.header.part(Finished) == Finished(winner=None)


@pytest.mark.parametrize("turns", ["simultaneous", "phases"])
@pytest.mark.parametrize("name", ["ice", "thirty"])
def test_the_bot_plays_each_scenario_to_a_win(name, turns):
    fight = on_auto(on_its_map(name, 1, turns))
    assert played_out(fight).winner in {c.side for c in fight.encounter.combatants.values()}


def test_the_bot_beats_a_player_who_always_charges():
    assert sum(map(wins_on_the_ice, range(12))) >= 8
