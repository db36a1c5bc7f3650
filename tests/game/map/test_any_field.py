"""What holds on every generated field, whatever the orders."""

import itertools
import math
import random

import pytest

from bot.display.map import drawing
from bot.display.map.sketch import sketch_of
from bot.game.core import Sight
from bot.game.encounter.combatants import Add
from bot.game.map import routes
from bot.game.map.moving import Marched
from bot.game.map.setting_up import PlacePiece
from bot.game.map.table import field_of
from bot.rules.core import Refusal
from bot.rules.map import shapes
from bot.rules.movement import March
from tests.support.battlefields import MIRRORED, SIDE, TURNED, Battlefield
from tests.support.game import ANN, REF

TURNS = 4
KINDS = [("wargame", "simultaneous"), ("wargame", "quick"), ("odnd", "quick"), ("d6", "quick")]


def sight_of(battlefield, actor=REF):
    encounter = battlefield.fight.encounter
    return Sight(encounter.header, encounter.combatants, actor)


@pytest.mark.parametrize(("rules", "turns"), KINDS)
@pytest.mark.parametrize("seed", range(12))
def test_pieces_never_overlap_or_leave_the_table_unnoticed(rules, turns, seed):
    battlefield = Battlefield(seed, rules=rules, turns=turns)
    edge = SIDE * field_of(sight_of(battlefield)).square
    for _ in range(TURNS):
        battlefield.play_a_turn()
        pieces = battlefield.pieces()
        assert set(pieces) == {c.name for c in battlefield.fight.encounter.combatants.values() if c.in_fight}
        assert all(0 <= piece.x <= edge and 0 <= piece.y <= edge for piece in pieces.values())
        for (one, ours), (other, theirs) in itertools.combinations(pieces.items(), 2):
            assert shapes.outline(ours).intersection(shapes.outline(theirs)).area < 1e-3, (one, other)


@pytest.mark.parametrize(("rules", "turns"), KINDS)
def test_nobody_outruns_their_allowance(rules, turns):
    moves = 0
    for seed in range(100, 110):
        battlefield = Battlefield(seed, rules=rules, turns=turns)
        for _ in range(TURNS):
            before = sight_of(battlefield)
            battlefield.play_a_turn()
            marches = [e for e in battlefield.fight.events if isinstance(e, Marched) and e.manner != "joins in"]
            for mover in {e.who.id for e in marches}:
                own = [e for e in marches if e.who.id == mover]
                march = March(charge=any(e.manner.startswith("charges") for e in own))
                road = 1.5 if "road" in dict(field_of(before).ground) else 1
                assert sum(e.inches for e in own) <= routes.inches_of(before, before[mover], march) * road + 0.5
                moves += 1
    assert moves > 20


@pytest.mark.parametrize("laying", [MIRRORED, TURNED], ids=["mirrored", "turned"])
@pytest.mark.parametrize("seed", range(200, 212))
def test_a_mirrored_or_turned_field_gives_the_mirrored_or_turned_result(laying, seed):
    plain, laid = Battlefield(seed), Battlefield(seed, laying)
    for _ in range(TURNS):
        plain.play_a_turn()
        laid.play_a_turn()
        ours, theirs = plain.pieces(), laid.pieces()
        assert set(ours) == set(theirs)
        for name, piece in ours.items():
            assert math.dist(laying.point(piece.x, piece.y, SIDE * 3), theirs[name].at) < 0.05, name
            assert (laying.facing(piece.facing), piece.figures) == (theirs[name].facing, theirs[name].figures), name


@pytest.mark.parametrize("seed", range(300, 312))
def test_a_simultaneous_turn_does_not_depend_on_the_order_of_the_orders(seed):
    one, other = Battlefield(seed), Battlefield(seed)
    for _ in range(TURNS):
        assert one.play_a_turn() == other.play_a_turn(random.Random(seed).shuffle)
        assert one.pieces() == other.pieces()


@pytest.mark.parametrize("rules", ["wargame", "odnd"])
@pytest.mark.parametrize("seed", range(400, 404))
def test_a_players_picture_is_the_same_wherever_a_hidden_piece_stands(rules, seed):
    battlefield = Battlefield(seed, rules=rules, turns="quick")
    battlefield.play_a_turn()

    def pictures(actor):
        sight = sight_of(battlefield, actor)
        unit = next(c for c in sight.visible() if c.in_fight)
        return drawing.png(sketch_of(sight), None), drawing.png(sketch_of(sight, unit), None)

    without, seen_by_the_referee = pictures(ANN), set()
    battlefield.fight.do(
        Add("Lurkers", "6x light foot" if rules == "wargame" else "3x, 1 HD", side="Green", hidden=True)
    )
    for square in ("B2", "G7", "M3", "C12", "L12"):
        try:
            battlefield.fight.do(PlacePiece("Lurkers", square))
        except Refusal:
            continue
        assert pictures(ANN) == without
        seen_by_the_referee.add(pictures(REF)[0])
    assert len(seen_by_the_referee) > 1
