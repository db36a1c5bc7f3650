import pytest

from bot.display.core.wording import Reader
from bot.game.combat.attack import Attack, Hopeless, Offer
from bot.game.combat.grapple import Grapple
from bot.game.combat.overrides import Hit, SetCondition
from bot.game.creatures.deck import BuildDeck, Draw, Resolve
from bot.game.creatures.fantasy_combat import OpeningOffered, TakeOpening
from bot.game.creatures.nature import nature_of
from bot.game.creatures.weaknesses import AddWeakness, Reveal
from bot.game.encounter.combatants import Add, Edit
from bot.game.movement import Move
from bot.rules.core.refusal import Refusal
from bot.rules.creatures.deck import Weakness
from tests.support.game import ANN, Fight


def hunt(hunter="5 HD, sword, short bow", **more):
    """The hunter ties on a 9."""
    fight = Fight(Ann=hunter, vs={"Wyrm": "8 HD, fantasy"}, **more)
    fight.do(Edit("Ann", player=ANN.user))
    return fight


def where(fight, name="Ann", creature="Wyrm"):
    return fight[name].position_to(fight[creature].id)


@pytest.mark.parametrize(
    ("position", "how", "rolled", "wyrm", "ann"),
    [
        ("front", {}, "6 6", 5, 5),
        ("front", {}, "5 4", 8, 5),
        ("front", {}, "4 4", 8, 4),
        ("front", {"bonus": 2}, "4 4", 7, 5),
        ("front", {"missile": True}, "4 4", 8, 4),
        ("far", {"missile": True}, "4 4", 8, 5),
        ("far", {"missile": True}, "5 4", 7, 5),
        ("far", {"missile": True}, "6 5", 6, 5),
        ("front", {"intent": "other"}, "6 6", 8, 5),
        ("front", {"intent": "climb"}, "1 1", 8, 4),
    ],
)
def test_above_equal_and_below(position, how, rolled, wyrm, ann):
    fight = hunt()
    fight.do(Move("Ann", position))
    fight.do(Attack("Wyrm", "Ann", **how), rolled)
    assert (fight.health("Wyrm"), fight.health("Ann")) == (f"HD {wyrm}/8", f"HD {ann}/5")


def test_the_attackers_bonus_counts_and_the_creatures_does_not():
    fight = Fight(Ann="5+1 HD", vs={"Wyrm": "8+3 HD, fantasy"})
    assert "1 hit" in fight.do(Attack("Wyrm", "Ann"), "5 4")


def test_a_group_rolls_once_with_a_bonus_for_every_five():
    assert "+ 2 HD + 2 = 16 against 14" in Fight(Men="14x 2 HD", vs={"Wyrm": "8 HD, fantasy"}).do(
        Attack("Wyrm", "Men"), "6 6"
    )


def test_monsters_of_six_hit_dice_are_fantastic():
    fight = Fight(Ann="5 HD", vs={"Small": "ogre", "Big": "ogre, 6 HD"})
    assert "against 12" in fight.do(Attack("Big", "Ann"))
    assert "against Heavy" in fight.do(Attack("Small", "Ann"))
    assert "Heavy against Light" in fight.do(Attack("Ann", "Big"))


@pytest.mark.parametrize(
    ("action", "position"),
    [
        (Attack("Wyrm", "Ann", intent="climb"), "on"),
        (Grapple("Wyrm", "Ann"), "on"),
        (Attack("Wyrm", "Ann", intent="disengage"), "far"),
    ],
)
def test_a_won_roll_changes_position(action, position):
    fight = hunt()
    fight.do(action, "5 5")
    assert where(fight) == position


def test_subdual_adds_up_to_the_hit_dice_left():
    fight = hunt()
    fight.do(Hit("Wyrm", 1))
    told = fight.do(Attack("Wyrm", "Ann", intent="subdue"), "6 6")
    assert ("subdual 4 of 7" in told, "succeeds" in told) == (True, False)
    assert "yields" in fight.do(Attack("Wyrm", "Ann", intent="subdue"), "6 5")
    assert (fight.health("Wyrm"), fight["Wyrm"].in_fight) == ("HD 7/8", False)


@pytest.mark.parametrize(
    ("choice", "ann", "friend"), [("back", "back", "front"), ("far", "far", "front"), (None, "far", "far")]
)
def test_a_tie_gives_one_choice(choice, ann, friend):
    fight = hunt(Friend="1 HD")
    fight.do(Attack("Wyrm", "Ann"), "5 4")
    choose = TakeOpening(fight["Ann"].id, fight.event(OpeningOffered).token, choice)
    fight.do(choose, by=ANN)
    assert (where(fight), where(fight, "Friend")) == (ann, friend)
    with pytest.raises(Refusal, match="already"):
        fight.do(choose, by=ANN)


def test_some_positions_take_a_roll_but_the_referee_places_freely():
    fight = hunt()
    for position in ("far", "side"):
        fight.do(Move(position=position), by=ANN)
    fight.do(Attack("Wyrm", "Ann"), "5 5")
    for position in ("on", "far", "under"):
        with pytest.raises(Offer, match="takes a successful roll") as offered:
            fight.do(Move(position=position), by=ANN)
    fight.do(offered.value.attack, "6 6")
    assert where(fight) == "under"
    fight.do(Move("Ann", "far"))
    with pytest.raises(Refusal, match="out of reach"):
        fight.do(Attack("Wyrm", "Ann"))
    fight.do(Move("Wyrm", toward="Ann"))
    assert where(fight) == "front"


def test_positions_are_kept_for_each_creature():
    fight = hunt()
    fight.do(Add("Drake", "7 HD, fantasy"))
    fight.do(Move("Ann", "back", creature="Drake"))
    assert (where(fight), where(fight, creature="Drake")) == ("front", "back")


def test_only_missiles_and_riders_reach_a_flier():
    fight = hunt()
    fight.do(SetCondition("Wyrm", "flying"))
    with pytest.raises(Refusal, match="flying"):
        fight.do(Attack("Wyrm", "Ann"))
    assert "1 hit" in fight.do(Attack("Wyrm", "Ann", missile=True), "5 5")
    fight.do(Move("Ann", "on"))
    assert "2 hits" in fight.do(Attack("Wyrm", "Ann"), "5 5")


def test_a_player_is_asked_before_a_hopeless_roll():
    fight = hunt("2 HD, sword, sling")
    with pytest.raises(Hopeless) as asked:
        fight.do(Attack("Wyrm"), by=ANN)
    assert "hit" in fight.do(Attack("Wyrm", missile=True), by=ANN)  # a tie still wounds
    assert "0 hits" in hunt("2 HD, sword").do(asked.value.attack, by=ANN)


def test_the_referee_is_told_who_cannot_hurt_it():
    fight = Fight(Weak="2 HD", Strong="3 HD")
    assert "hurt" not in fight.do(Add("Wyrm", "8 HD, fantasy"))
    assert "Cannot hurt it: Weak\n" in fight.told(Reader(referee=True)) + "\n"


@pytest.mark.parametrize(
    ("limit", "step", "how"),
    [
        ({}, None, {}),
        ({"position": "side"}, Move("Ann", "side"), {}),
        ({"during": "A"}, Draw(), {}),
        ({"part": "eye"}, None, {"aim": "Eye"}),
    ],
)
def test_a_weakness_counts_once_revealed_and_where_it_holds(limit, step, how):
    fight = hunt()
    fight.do(BuildDeck("Wyrm", "AS"))
    fight.do(AddWeakness(Weakness(name="Soft spot", bonus=1, **limit)))
    assert "0 hits" in fight.do(Attack("Wyrm", "Ann", **how), "5 4")
    fight.do(Reveal())
    if limit:
        assert "0 hits" in fight.do(Attack("Wyrm", "Ann"), "5 4")
    if step:
        fight.do(step)
    assert "1 hit" in fight.do(Attack("Wyrm", "Ann", **how), "5 4")


def test_a_strength_counts_unnamed():
    fight = hunt()
    fight.do(AddWeakness(Weakness(name="Iron scales", bonus=-1)))
    told = fight.do(Attack("Wyrm", "Ann"), "5 5")
    assert "0 hits" in told
    assert "Iron" not in told


def test_a_hit_on_a_weakness_costs_a_card_for_good():
    fight = hunt()
    fight.do(BuildDeck("Wyrm", "AS QH"))
    fight.do(AddWeakness(Weakness(name="Throat", loses="Q")))
    fight.do(Reveal())
    assert "loses Breath" in fight.do(Attack("Wyrm", "Ann"), "5 5")
    for _ in range(3):
        fight.do(Draw())
        fight.do(Resolve())
    assert nature_of(fight["Wyrm"]).seen == ("A♠",) * 3


def test_one_may_get_away_from_a_flying_creature_but_not_climb_it():
    fight = hunt()
    assert "Ann is wounded in the attempt" in fight.do(Attack("Wyrm", "Ann"), "1 1")
    fight.do(SetCondition("Wyrm", "flying"))
    with pytest.raises(Refusal, match="flying") as refused:
        fight.do(Move(position="on"), by=ANN)
    assert not isinstance(refused.value, Offer)
    with pytest.raises(Offer) as offer:
        fight.do(Move(position="far"), by=ANN)
    fight.do(offer.value.attack, "6 5")
    assert where(fight) == "far"
