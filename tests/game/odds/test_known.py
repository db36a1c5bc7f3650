"""Two encounters that differ only in secrets must give a player the same odds."""

import random
from fractions import Fraction

import pytest

from bot.display.core.combatants import health_text
from bot.game.combat.attack import Attack
from bot.game.combat.morale import CheckMorale
from bot.game.combat.overrides import Hit
from bot.game.core.scene import Scene
from bot.game.creatures.deck import BuildDeck
from bot.game.creatures.weaknesses import AddWeakness
from bot.game.encounter.combatants import Add
from bot.game.encounter.start_and_end import SetOption
from bot.game.odds import guesses
from bot.game.odds.morale import morale_odds
from bot.game.odds.questions import asking
from bot.game.odds.simulation import setup_for
from bot.game.turns.declarations import Declare
from bot.game.turns.initiative import Initiative
from bot.game.turns.phases import Next
from bot.rules.core.refusal import Refusal
from bot.rules.creatures.deck import Weakness
from tests.support.game import ANN, BOB, REF, Fight
from tests.support.odds import ask, context, simulate

PLAIN = {
    "lurker": "1 HD",
    "deck": "AS 2H",
    "weakness": 2,
    "declared": "Wait",
    "waiting": "1 1",
    "ogre": "9 HD, club",
    "wound": 1,
}
OTHERWISE = {
    "lurker": "9x, 9 HD, hero, lawful",
    "deck": "AD QC JC 7C QD",
    "weakness": -3,
    "declared": "Flee",
    "waiting": "6 6",
    "ogre": "12 HD, club",
    "wound": 3,
}


def with_secrets(secrets, seed=1):
    fight = Fight(vs={"Wyrm": "7 HD, fantasy", "Ogre": secrets["ogre"], "Orc": "2 HD, dagger"}, seed=seed)
    for action in (
        Add("Aldric", "9 HD, sword, plate", player=ANN.user),
        Add("Bryn", "8 HD, sword, plate", player=BOB.user),
        Add("Lurker", secrets["lurker"], hidden=True),
        BuildDeck("Wyrm", secrets["deck"]),
        AddWeakness(Weakness(name="Xylem", bonus=secrets["weakness"]), "Wyrm"),
        Hit("Ogre", secrets["wound"]),
        Next(),
    ):
        fight.do(action)
    fight.do(Declare(secrets["declared"]), by=BOB)
    fight.do(Attack("Aldric", "Orc", mode="man-to-man"), secrets["waiting"])
    return fight


def in_words(fight):
    fight.do(SetOption("enemy_health", "words"))
    return fight


def test_a_players_simulation_is_told_no_secret():
    one, other = in_words(with_secrets(PLAIN)), in_words(with_secrets(OTHERWISE, seed=2))
    told = [setup_for(ANN, fight.encounter, fight.server) for fight in (one, other)]
    # Initiative is public, and is the one thing that the two seeds may show differently.
    other_order = told[1].header.but(order=told[0].header.order, initiative_winner=told[0].header.initiative_winner)
    assert told[0] == told[1].but(header=other_order)
    assert told[0].blows
    assert told[0].cued


def test_the_same_seed_gives_a_player_the_same_answer_and_the_referee_another():
    one, other = in_words(with_secrets(PLAIN)), in_words(with_secrets(OTHERWISE))
    other.do(Initiative(ambush=one.encounter.header.order[0]))
    assert simulate(one, by=ANN) == simulate(other, by=ANN)
    assert simulate(one, by=REF) != simulate(other, by=REF)


def test_a_secret_strength_counts_only_in_the_referees_odds():
    one, other = with_secrets(PLAIN), with_secrets(OTHERWISE)
    assert ask(one, "Wyrm", by=ANN) == ask(other, "Wyrm", by=ANN)
    assert ask(one, "Wyrm", "Aldric")[0].plan.bonus == 0
    assert ask(other, "Wyrm", "Aldric")[0].plan.bonus == -3


def test_only_the_referee_may_count_unrevealed_weaknesses():
    with pytest.raises(Refusal, match="referee"):
        simulate(with_secrets(PLAIN), by=ANN, informed=True)


def test_under_words_a_player_gets_hits_but_nothing_that_tells_a_foes_strength():
    fight = in_words(with_secrets(PLAIN))
    (odds,) = ask(fight, "Ogre", by=ANN)
    assert odds.hits.mean > 1
    assert (odds.health, odds.fells) == (None, None)
    for target, attacker, way in (("Wyrm", None, None), ("Aldric", "Ogre", None), ("Ogre", None, "grapple")):
        with pytest.raises(Refusal, match="only in words"):
            ask(fight, target, attacker, way, by=ANN)


def test_under_words_morale_that_counts_hit_dice_is_refused():
    fight = Fight("odnd", vs={"Orcs": "6x"}, options={"enemy_health": "words"})
    fight.do(Add("Aldric", "fighter 4", player=ANN.user))
    with pytest.raises(Refusal, match="only in words"):
        morale_odds(asking(["Orcs"], fight.encounter, context(fight, ANN))[0], CheckMorale("Orcs"))


@pytest.mark.parametrize("wound", [0, 3, 12, 27])
@pytest.mark.parametrize("stats", ["30 HD", "30x"])
def test_a_guessed_strength_is_in_the_bracket_and_mostly_has_the_same_word(stats, wound):
    fight, generator = Fight(vs={"Foe": stats}), random.Random(1)
    if wound:
        fight.do(Hit("Foe", wound))
    foe, alike = fight["Foe"], 0
    for _ in range(40):
        scene = Scene(fight.encounter, context(fight))
        blurred, word = guesses.blurred(foe)
        guesses.guess_strength(scene, scene.put(blurred).id, word, generator)
        guess = scene[foe.id].health
        assert 28 <= guess.count * guess.member_full < 42
        assert guess.share_left > Fraction(0)
        alike += health_text(guess, numbers=False) == health_text(foe.health, numbers=False)
    assert alike >= 34


def test_a_guessed_deck_holds_the_cards_seen():
    generator = random.Random(1)
    partly = guesses.guessed_deck(("7♥", "Q♦"), generator)
    assert len(set(partly)) == guesses.USUAL_DECK
    assert {"7♥", "Q♦"} < set(partly)
    assert sum(card.startswith("A") for card in partly) == 1
    assert sorted(guesses.guessed_deck(("7♥", "A♦", "7♥"), generator)) == ["7♥", "A♦"]
