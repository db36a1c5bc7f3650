import re

import pytest

from bot.display.core.compose import blocks_of
from bot.display.core.wording import Reader
from bot.game.combat.attack import Attack
from bot.game.combat.overrides import Hit, SetCondition
from bot.game.creatures.cards import CardDrawn
from bot.game.creatures.deck import BuildDeck, Draw, Resolve, Shuffle
from bot.game.creatures.nature import nature_of
from bot.game.creatures.server_bestiary import RankEdit
from bot.game.encounter.combatants import Add, Edit
from bot.game.movement import Move
from bot.game.turns.phases import Next
from bot.rules.core.refusal import Refusal
from bot.rules.creatures.cards import RANKS
from bot.rules.creatures.deck import deck_tables
from bot.rules.movement import POSITIONS
from tests.support.game import ANN, Fight


def facing(card, fight=None):
    """A fight in which this card is face down."""
    fight = fight or Fight(Ann="9 HD")
    fight.do(Add("Wyrm", "8 HD, fantasy"))
    fight.do(BuildDeck("Wyrm", f"AS {card}"))
    fight.do(Draw())
    if nature_of(fight["Wyrm"]).face_down.card == "A♠":
        fight.do(Resolve())
        fight.do(Draw())
    return fight


@pytest.mark.parametrize(
    ("suit", "caught"), [("d", "front far"), ("h", "front side"), ("s", "side back"), ("c", "front side back under on")]
)
def test_each_suit_against_each_position(suit, caught):
    fight = facing(f"2{suit}", Fight(**dict.fromkeys(POSITIONS, "3 HD")))
    for position in POSITIONS:
        fight.do(Move(position, position))
    fight.do(Resolve(), "1 " * len(caught.split()))
    assert [position for position in POSITIONS if fight.health(position) == "HD 2/3"] == caught.split()


def test_saves_go_in_the_boards_order_and_its_own_side_is_spared():
    fight = facing("7h", Fight(Ann="3 HD", Bob="3 HD", vs={"Minion": "3 HD"}))
    fight.do(Resolve(), "4 3")
    assert [fight.health(name) for name in ("Ann", "Bob", "Minion")] == ["HD 3/3", "HD 2/3", "HD 3/3"]
    assert fight["Bob"].has("prone")


def test_pushed_and_grabbed():
    pushed, grabbed = facing("3h"), facing("6h")
    pushed.do(Resolve(), "1")
    grabbed.do(Resolve(), "1")
    assert pushed["Ann"].position_to(pushed["Wyrm"].id) == "far"
    assert grabbed["Ann"].has("grabbed")
    assert "no longer grabbed" in grabbed.do(Hit("Wyrm", 8))


def test_flight_lasts_its_turns():
    fight = facing("10s")
    fight.dice.load(2)
    flying = []
    for _ in range(3):
        fight.do(Next())
        flying.append(fight["Wyrm"].has("flying"))
        fight.do(BuildDeck("Wyrm", "AS"))
    assert flying == [True, True, False]


def draws(fight, count):
    cards = []
    for _ in range(count):
        fight.do(Next())
        cards.append(fight.event(CardDrawn).drawn.card)
    return cards


def test_the_deck_repeats_in_order_until_it_is_shuffled():
    fight = Fight(vs={"Wyrm": "8 HD, fantasy"})
    fight.do(BuildDeck("Wyrm", "AS 2s 3s 4s 5s 6s 7s 8s"))
    first = draws(fight, 8)
    assert len(set(first)) == 8
    assert draws(fight, 8) == first
    assert "shuffles" in fight.do(Shuffle())
    again = [first[-1], *draws(fight, 7)]
    assert sorted(again) == sorted(first)
    assert again[1:] != first[:-1]


@pytest.mark.parametrize(
    ("face", "action"), list(enumerate(["Rest", "Defensive", "Defensive", "Offensive", "Offensive", "Special"], 1))
)
def test_without_a_deck_it_rolls_on_the_table_in_secret(face, action):
    fight = Fight(vs={"Wyrm": "8 HD, fantasy"})
    fight.dice.load(face)
    assert action not in fight.do(Next())
    assert action in fight.do(Next())


def test_a_servers_own_action_may_strike_at_once():
    fight = Fight(Ann="9 HD", vs={"Wyrm": "8 HD, fantasy"})
    fight.server = RankEdit(name="Gaze", hits=3, save=0, at_once=True).applied(fight.server, "2")
    fight.do(BuildDeck("Wyrm", "AS 2h"))
    if "Gaze" not in fight.do(Draw()):
        fight.do(Next())
    assert fight.health("Ann") == "HD 6/9"


def test_twelve_actions_whose_cues_give_nothing_away():
    tables = deck_tables()
    assert tuple(tables.ranks) == RANKS
    assert not tables.ranks["A"].strikes
    actions = [*tables.ranks.values(), *(row.action for row in tables.d6)]
    assert not any(action.at_once for action in actions)
    named = "|".join(["ace|jack|queen|diamonds?|hearts?|spades?|clubs?", *(action.name for action in actions)])
    for cues in (each.cues for each in (*actions, *tables.areas.values())):
        assert len(cues) >= 3
        assert not re.search(rf"\b({named})\b|[♦♥♠♣\d]", " ".join(cues), re.IGNORECASE)


def test_a_stunned_creatures_card_shows_no_area():
    fight = facing("7h")
    fight.do(SetCondition("Wyrm", "stunned"))
    told = fight.do(Resolve())
    assert told == "Wyrm plays 7♥ Slam\nIt is in no state to do it, and nothing comes of it."
    assert "It strikes nobody" in blocks_of(fight.events, Reader())[0].picture.alt


def test_one_of_its_own_side_who_has_fought_it_is_caught():
    fight = facing("2h", Fight(Ann="3 HD", vs={"Rebel": "9 HD", "Minion": "3 HD"}))
    fight.do(Attack("Wyrm", "Rebel"), "3 3")
    fight.do(Resolve(), "6 1")
    assert (fight.health("Rebel"), fight.health("Minion")) == ("HD 8/9", "HD 3/3")


def test_with_everyone_on_one_side_only_other_creatures_are_spared():
    fight = facing("2h", Fight(vs={"Tom": "3 HD"}))
    fight.do(Add("Mate", "8 HD, fantasy"))
    fight.do(Resolve("Wyrm"), "1")
    assert (fight.health("Tom"), fight.health("Mate")) == ("HD 2/3", "HD 8/8")


def test_an_ally_placed_towards_every_creature_is_caught():
    fight = facing("2s", Fight(Ann="3 HD", vs={"Minion": "3 HD"}))
    fight.do(Add("Mate", "8 HD, fantasy"))
    fight.do(Move("Minion", "back"))
    fight.do(Resolve("Wyrm"), "1")
    assert fight.health("Minion") == "HD 2/3"


def test_the_table_is_told_why_it_saves_against_a_hidden_creature():
    fight = facing("2h")
    fight.do(Edit("Wyrm", hidden=True))
    assert fight.do(Resolve(), "4").startswith("Something unseen strikes.\nAnn saves")


def test_a_players_character_draws_only_once_it_has_a_deck():
    fight = Fight(Ann="9 HD")
    fight.do(Edit("Ann", player=ANN.user))
    with pytest.raises(Refusal, match="has no deck"):
        fight.do(Draw("Ann"))
    fight.do(BuildDeck("Ann", "AS"))
    fight.do(Draw("Ann"))
    assert nature_of(fight["Ann"]).face_down.card == "A♠"
