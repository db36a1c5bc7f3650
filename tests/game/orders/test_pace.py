"""Standing orders, being done, and deadlines."""

import pytest

from bot.display.encounter.board import board
from bot.display.encounter.sheet import sheet
from bot.game.combat.attack import Attack
from bot.game.combat.ending import Finished
from bot.game.combat.overrides import Hit, SetCondition
from bot.game.combat.parry import AnswerAttack, TimeOut
from bot.game.core import NOBODY, Actor, Sight, Stale
from bot.game.encounter.combatants import Add, Edit
from bot.game.encounter.start_and_end import End, SetOption
from bot.game.magic import Cast
from bot.game.movement import Move
from bot.game.orders.awaited import Progress
from bot.game.orders.pace import Done, MoveAwaited, Paused, RefereeAwaited, Reminded
from bot.game.orders.standing import GiveOrder, Order
from bot.game.turns.phases import Next
from bot.rules.core import Refusal
from tests.support.game import ANN, BOB, REF, Fight

CAT = Actor(4, "cat")


def by_post(rules="d6", foes="2x, 50 HD, club", **options):
    fight = Fight(rules, vs={"Ogres": foes}, options={"advance": "when_done"} | options)
    for name, player in (("Kay", ANN), ("Robin", BOB)):
        fight.do(Add(name, "fighter 9, sword, short bow, plate, HP 900", player=player.user))
    fight.do(Next())
    return fight


def turn(fight):
    return fight.encounter.header.turn


def awaited(fight):
    return fight.encounter.header.part(Progress).awaited


def pinged(fight, kind=MoveAwaited):
    return [user for event in fight.events if isinstance(event, kind) for user in event.users]


def wait(fight, seconds):
    fight.now += seconds
    return fight.do(TimeOut(), by=NOBODY)


def test_the_turn_moves_on_once_when_the_last_player_is_done():
    fight = by_post()
    step = fight.encounter.header.step
    assert pinged(fight) == [ANN.user, BOB.user]
    fight.do(Done(step), by=ANN)
    assert (turn(fight), awaited(fight), pinged(fight)) == (1, (BOB.user,), [])
    assert f"Waiting for <@{BOB.user}>" in board(fight.encounter).panels[1].text
    fight.do(Done(step), by=BOB)
    assert (turn(fight), pinged(fight)) == (2, [ANN.user, BOB.user])
    for player in (ANN, BOB):
        with pytest.raises(Stale):
            fight.do(Done(step), by=player)


@pytest.mark.parametrize("rules", ["d6", "2d6", "odnd"])
def test_a_player_is_done_once_their_turn_is_spent(rules):
    fight = by_post(rules, "200x, 1 HD, morale 2, HP 900")
    fight.do(Attack("Ogres"), by=ANN)
    assert awaited(fight) == (BOB.user,)
    assert "Turn 2" in fight.do(Attack("Ogres"), by=BOB)


def test_nobody_waits_for_the_helpless_and_a_fight_never_runs_on_unwatched():
    fight = by_post()
    fight.do(SetCondition("Kay", "asleep"))
    assert awaited(fight) == (BOB.user,)
    fight.do(SetCondition("Robin", "asleep"))
    assert (turn(fight), awaited(fight)) == (1, (ANN.user, BOB.user))


def test_phases_in_which_no_player_acts_pass_by_themselves():
    fight, phases = by_post("odnd", turns="phases"), []
    fight.do(GiveOrder("auto", "Ogres"))
    while turn(fight) == 1:
        phases.append(fight.encounter.header.phase)
        for player in [each for each in (ANN, BOB) if each.user in awaited(fight)]:
            fight.do(Done(), by=player)
    assert len(phases) == len(set(phases)) < len(fight.encounter.header.ruleset.spec.phases)
    assert not (fight["Kay"].health.is_whole and fight["Robin"].health.is_whole)


def test_by_default_done_moves_nothing_and_nobody_is_pinged():
    fight = by_post(advance="referee")
    assert pinged(fight) == []
    for player in (ANN, BOB):
        fight.do(Done(), by=player)
    assert (turn(fight), pinged(fight, RefereeAwaited)) == (1, [])
    assert "the referee's Next" in board(fight.encounter).panels[1].text


def test_the_referee_is_pinged_once_for_their_next_and_for_a_ruling():
    fight = by_post(advance="referee", deadline="1h")
    fight.do(Done(), by=ANN)
    fight.do(Done(), by=BOB)
    assert pinged(fight, RefereeAwaited) == [REF.user]
    fight.do(Move(), by=BOB)
    assert pinged(fight, RefereeAwaited) == []
    fight = by_post()
    fight.do(Done(), by=ANN)
    fight.do(Cast("knock"), by=BOB)
    assert fight.event(RefereeAwaited).why == "ruling"


def test_an_order_stands_and_is_carried_out_only_where_its_combatant_has_not_acted():
    fight = by_post(advance="referee", foes="200x, 1 HD, morale 2")
    assert fight.do(GiveOrder("attack", target="Ogres"), by=ANN) == ""
    for _ in range(2):
        told = fight.do(Next())
        assert ("Kay attacks Ogres" in told, "Robin" in told) == (True, False)
    fight.do(Move(), by=ANN)
    assert "Kay attacks" not in fight.do(Next())
    fight.do(GiveOrder("shoot"), by=BOB)
    fight.do(GiveOrder("hold"), by=ANN)
    assert "Robin shoots at Ogres" in (told := fight.do(Next()))
    assert "Kay" not in told


def test_an_order_to_withdraw_breaks_off_a_melee():
    fight = by_post("odnd", advance="referee")
    fight.do(Attack("Ogres"), by=ANN)
    fight.do(Next())
    fight.do(GiveOrder("withdraw"), by=ANN)
    assert "withdrawal" in fight.do(Next())


def test_an_order_is_known_to_its_player_and_the_referee_alone():
    fight = by_post()
    before = board(fight.encounter)
    fight.do(GiveOrder("withdraw"), by=ANN)
    assert board(fight.encounter) == before
    for actor in (ANN, BOB, REF):
        sight = Sight(fight.encounter.header, fight.encounter.combatants, actor)
        assert ("withdraw" in sheet(sight, sight.find("Kay")).panels[0].text) == (actor is not BOB)
    fight.do(Edit("Kay", player=BOB.user))
    assert fight["Kay"].part(Order) is None


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (GiveOrder("hold", "Ogres"), "not yours"),
        (GiveOrder("auto", "Foes"), "Nobody of Foes is yours"),
        (GiveOrder("attack", target="Robin"), "against a foe"),
        (GiveOrder("hold", target="Ogres"), "no target"),
    ],
)
def test_a_bad_order_is_refused(order, cause):
    with pytest.raises(Refusal, match=cause):
        by_post().do(order, by=ANN)


def test_a_blow_struck_by_an_order_can_still_be_parried():
    fight = by_post(foes="5 HD, dagger")
    fight.do(GiveOrder("attack", "Ogres", "Kay"))
    fight.do(Done(), by=ANN)
    told = fight.do(Done(), by=BOB)
    assert "Parry, or take it?" in told
    assert turn(fight) == 2
    assert "who parries" in fight.do(AnswerAttack(), by=ANN)


def test_those_awaited_are_reminded_once_and_then_their_orders_are_carried_out():
    fight = by_post(deadline="1h", foes="200x, 1 HD, morale 2")
    fight.do(GiveOrder("attack"), by=BOB)
    fight.do(Done(), by=ANN)
    assert (wait(fight, 1799), fight.encounter.header.due_at) == ("", 1800)
    wait(fight, 1)
    assert (pinged(fight, Reminded), fight.encounter.header.due_at) == ([BOB.user], 3600)
    assert wait(fight, 1799) == ""
    assert "Robin attacks Ogres" in wait(fight, 1)
    assert (turn(fight), fight.encounter.header.due_at) == (2, 5400)


def test_three_deadlines_with_no_action_pause_the_game_until_anyone_acts():
    fight = by_post(deadline="1h")
    for _ in range(2):
        wait(fight, 3600)
    fight.do(GiveOrder("hold"), by=ANN)
    assert ["paused" in wait(fight, 3600) for _ in range(3)] == [False, False, True]
    assert (pinged(fight, Paused), fight.encounter.header.due_at) == ([ANN.user, BOB.user, REF.user], None)
    assert wait(fight, 10**6) == ""
    fight.do(Done(), by=ANN)
    assert fight.encounter.header.due_at == fight.now + 1800


@pytest.mark.parametrize("stop", [SetOption("deadline", "off"), End(), Hit("Ogres", 1000)])
def test_no_deadline_is_left_once_it_is_off_or_the_fight_is_over(stop):
    fight = by_post(deadline="1h")
    fight.do(stop)
    assert fight.encounter.header.due_at is None


@pytest.mark.parametrize("turns", ["quick", "phases"])
def test_three_players_with_one_absent_finish_a_fight_with_no_more_of_the_referee(turns):
    fight = Fight(
        "odnd",
        vs={"Orcs": "9x, orc", "Ogre": "ogre"},
        options={"advance": "when_done", "deadline": "1d", "turns": turns},
    )
    for player in (ANN, BOB, CAT):
        fight.do(Add(player.name, "fighter 5, sword, plate, HP 40", player=player.user))
    fight.do(GiveOrder("auto", "Foes"))
    fight.do(Next())
    for _ in range(300):
        if fight.encounter.header.part(Finished):
            break
        if present := [each for each in (ANN, BOB) if each.user in awaited(fight)]:
            fight.do(GiveOrder("attack"), by=present[0])
            fight.do(Done(), by=present[0])
        else:
            wait(fight, 86_400)
    assert fight.encounter.header.part(Finished).winner == "Party"
    assert turn(fight) > 1


def test_a_player_hands_a_combatant_to_a_stand_in_and_takes_it_back():
    fight = by_post()
    with pytest.raises(Refusal, match="not yours"):
        fight.do(Edit("Kay", player=BOB.user), by=BOB)
    assert "stands in" in fight.do(Edit("Kay", player=CAT.user), by=ANN)
    assert (awaited(fight), pinged(fight)) == ((CAT.user, BOB.user), [CAT.user])
    with pytest.raises(Refusal, match="only back"):
        fight.do(Edit("Kay", player=BOB.user), by=CAT)
    fight.do(Move("Kay"), by=CAT)
    assert "again" in fight.do(Edit("Kay", player=ANN.user), by=ANN)
    fight.do(Edit("Kay", player=CAT.user), by=ANN)
    fight.do(End())
    assert fight["Kay"].player == ANN.user


def test_a_foe_who_comes_after_the_fight_was_won_takes_no_turn_from_the_players():
    fight = by_post()
    fight.do(Hit("Ogres", 1000))
    fight.do(Add("Wolves", "3x, 2 HD"))
    assert (turn(fight), awaited(fight)) == (1, (ANN.user, BOB.user))


def test_a_caster_whose_spell_was_put_off_is_awaited_in_the_next_turn():
    fight = by_post(foes="2x, 5 HD, club")
    fight.do(Edit("Kay", "magic-user 30"))
    fight.do(GiveOrder("attack", "Ogres", "Kay"))
    fight.do(Cast("sleep", "Kay", "Ogres"), by=ANN)
    assert "postponed" in fight.do(Done(), by=BOB)
    assert (turn(fight), awaited(fight)) == (2, (ANN.user, BOB.user))


def test_turns_pass_while_the_only_foes_are_hidden():
    fight = Fight(options={"advance": "when_done"})
    fight.do(Add("Kay", "3 HD", player=ANN.user))
    fight.do(Add("orc", hidden=True))
    fight.do(Next())
    fight.do(Done(), by=ANN)
    assert turn(fight) == 2


def test_a_stand_in_who_was_done_is_awaited_again():
    fight = by_post()
    fight.do(Done(), by=BOB)
    fight.do(Edit("Kay", player=BOB.user), by=ANN)
    assert (turn(fight), awaited(fight)) == (1, (BOB.user,))


@pytest.mark.parametrize("rules", ["d6", "2d6"])
def test_in_phases_the_bot_keeps_its_spear_for_the_melee(rules):
    fight = by_post(rules, foes="4x, 1 HD, spear", turns="phases", advance="referee")
    fight.do(GiveOrder("auto", "Ogres"))
    told = "".join(fight.do(Next()) for _ in range(12))
    assert "Ogres (4) attack" in told
    assert "shoot" not in told.split("Ogres (4)", 1)[1][:8]
