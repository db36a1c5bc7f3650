import pytest

from bot.display.core.wording import Reader
from bot.game.creatures.cards import CardDrawn
from bot.game.creatures.deck import BuildDeck, Draw, Resolve
from bot.game.creatures.nature import nature_of
from bot.game.creatures.weaknesses import AddWeakness, Reveal
from bot.game.encounter.combatants import Add
from bot.game.turns.phases import Next
from bot.rules.core.refusal import Refusal
from bot.rules.creatures.deck import Weakness
from tests.support.game import REF, Fight

REFEREE = Reader(REF.user, referee=True)


@pytest.mark.parametrize(("cards", "drawer"), [("on", "Next draws"), ("off", "draw for it yourself")])
def test_the_briefing_names_actions_and_who_draws(cards, drawer):
    fight = Fight(options={"cards": cards})
    fight.do(Add("red dragon"))
    assert "readies Dragonfire" in fight.told(REFEREE)
    assert drawer in fight.told(REFEREE)
    fight.do(AddWeakness(Weakness(name="Sore tooth", bonus=1, during="5")))
    assert "readies Furnace jaws" in fight.told(REFEREE)


@pytest.mark.parametrize(("rules", "cards"), [("d6", 7), ("2d6", 0), ("odnd", 0)])
def test_a_troll_has_a_deck_only_in_d6(rules, cards):
    nature = nature_of(Fight(rules, vs={"It": "troll"})["It"])
    assert (len(nature.deck), bool(nature.weaknesses)) == (cards, bool(cards))


def test_each_rumor_is_told_once_unless_it_is_named():
    fight = Fight(vs={"It": "red dragon"})
    weaknesses = nature_of(fight["It"]).weaknesses
    assert [weakness.rumor in fight.do(Reveal(rumor_only=True)) for weakness in weaknesses] == [True] * 3
    with pytest.raises(Refusal, match="no new rumor"):
        fight.do(Reveal(rumor_only=True))
    assert weaknesses[0].rumor in fight.do(Reveal(weakness=weaknesses[0].name, rumor_only=True))


def test_a_reveal_button_keeps_its_weakness_when_that_is_amended():
    fight = Fight(vs={"It": "8 HD, fantasy"})
    for name, bonus in (("Salt", 1), ("Iron", 1), ("salt", 3)):
        fight.do(AddWeakness(Weakness(name=name, bonus=bonus)))
    assert "Salt: Any attack on it has +3" in fight.do(Reveal(weakness=0))


def test_a_hidden_creature_gets_no_card_as_its_briefing_says_and_its_push_is_applied():
    fight = Fight(Aldric="30 HD")
    fight.do(Add("wyvern", hidden=True))
    assert "no card while it is hidden" in fight.told(REFEREE)
    fight.do(BuildDeck("Wyvern", "AS 3H"))
    fight.do(Next())
    assert "Face down" not in fight.told(REFEREE)
    fight.do(Draw("Wyvern"))
    while fight.event(CardDrawn).drawn.card != "3♥":
        fight.do(Resolve("Wyvern", then_draw=True))
    assert "pushed" in fight.do(Resolve("Wyvern"), "1")
    assert fight["Aldric"].position_to(fight["Wyvern"].id) == "far"
