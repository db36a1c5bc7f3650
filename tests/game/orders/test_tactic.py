"""The bot as a player."""

import pytest

from bot.display.core.wording import Reader
from bot.game.combat.attack import Attack
from bot.game.combat.blows import Attacked
from bot.game.combat.overrides import Hit
from bot.game.core import View
from bot.game.creatures.nature import nature_of
from bot.game.creatures.weaknesses import Reveal
from bot.game.encounter.combatants import Add, Edit
from bot.game.magic import SpellNews
from bot.game.magic.turning import UndeadFaced
from bot.game.map.table import piece_of
from bot.game.orders import carrying_out
from bot.game.orders.carrying_out import FoesAct, idle_foes
from bot.game.orders.directing import DirectAll
from bot.game.orders.standing import GiveOrder
from bot.game.siege.engines import ready_engines
from bot.game.specials.giving import SetSpecials
from bot.game.specials.powers import PowerUsed
from bot.game.turns.phases import Next
from bot.rules.creatures import deck_tables
from bot.rules.siege import can_harm
from tests.support.auto_play import MIXED, mirror, mirror_wins, on_auto, played_out, scenario
from tests.support.battlefields import laid_out
from tests.support.game import ANN, BOB, REF, Fight


@pytest.fixture
def refused(monkeypatch):
    """What the bot chose, and was then not allowed to do."""
    failures, attempt = [], carrying_out.attempt
    monkeypatch.setattr(
        carrying_out, "attempt", lambda scene, action, ids: attempt(scene, action, ids) or failures.append(action)
    )
    return failures


@pytest.mark.parametrize("turns", ["quick", "phases"])
@pytest.mark.parametrize("rules", ["d6", "2d6", "odnd", "wargame"])
def test_every_side_on_auto_fights_to_an_end_with_no_refusal_and_no_leak(rules, turns, refused):
    fight = mirror(rules, 5, turns=turns, enemy_health="words")
    fight.do(Add("Lurker", "2 HD, short bow", side="Foes", hidden=True))
    fight.do(Add("wyvern"))
    on_auto(fight)
    told = []
    played_out(fight, lambda: told.append(fight.told(Reader(ANN.user))))
    assert refused == []
    assert "Lurker" not in "".join(told)
    assert "standing order" not in "".join(told)


@pytest.mark.parametrize("name", ["ice", "thirty"])
def test_a_battle_is_fought_to_an_end(name, refused):
    assert played_out(on_auto(scenario(name, 2))).winner
    assert refused == []


@pytest.mark.parametrize("rules", ["d6", "2d6", "odnd"])
def test_it_beats_always_attacking_the_first_foe(rules):
    assert mirror_wins(rules, 80) >= 0.6 * 80


def one_turn(fight, name):
    fight.do(Next())
    fight.do(GiveOrder("auto", name))
    return fight.do(Next())


@pytest.mark.parametrize(
    ("caster", "foes", "spell"),
    [
        ("magic-user 1", "6x, orc", "sleep"),
        ("magic-user 6", "8x, gnoll, HP 4", "web"),
        ("magic-user 1", "troll", "magic missile"),
        ("cleric 4, mace", "3x, 3 HD, sword", "hold person"),
    ],
)
def test_it_casts_what_suits_the_foe(caster, foes, spell):
    fight = Fight("odnd", Mira=caster, vs={"Foes": foes})
    one_turn(fight, "Mira")
    assert fight.event(SpellNews).spell == spell


def test_a_cleric_turns_undead_and_heals_the_badly_hurt():
    fight = Fight("odnd", Odo="cleric 3, mace", vs={"Foes": "4x, skeleton"})
    one_turn(fight, "Odo")
    assert fight.event(UndeadFaced)
    fight = Fight("odnd", Odo="cleric 3, mace", Vet="fighter 3, HP 20", vs={"Foes": "orc"})
    fight.do(Hit("Vet", 17))
    assert "casts cure light wounds at Vet" in one_turn(fight, "Odo")


def test_a_monster_uses_its_breath_and_its_volley():
    fight = Fight("odnd", Men="6x, 1 HD", vs={"It": "chimera"}, options={"cards": "off"})
    one_turn(fight, "It")
    assert fight.event(PowerUsed).name == "breath"
    assert "It shoots at" in one_turn(
        Fight("odnd", Men="6x, 1 HD", vs={"It": "manticore"}, options={"cards": "off"}), "It"
    )


def test_a_wizard_hurls_his_missile_in_a_battle():
    fight = Fight("wargame", Merlin="wizard", vs={"Foes": "20x heavy foot"}, options={"turns": "quick"})
    one_turn(fight, "Merlin")
    assert fight["Foes"].health.lost >= 6


def test_it_leaves_a_cued_area_wherever_it_can():
    dodged = 0
    for seed in range(12):
        fight = Fight(Vet="6 HD, sword", vs={"Dragon": "red dragon"}, seed=seed)
        fight.do(Next())
        area = deck_tables().areas[nature_of(fight["Dragon"]).face_down.suit].positions
        fight.do(GiveOrder("auto", "Vet"))
        if "back" not in area:
            assert "Vet" in fight.do(Next())
            assert fight["Vet"].position_to(fight["Dragon"].id) not in area
            dodged += 1
    assert dodged > 3


def test_it_uses_a_revealed_weakness():
    fight = Fight(Vet="9 HD, sword", vs={"Worm": "purple worm"}, options={"cards": "off"})
    fight.do(Reveal("Worm", "The pale saddle"))
    one_turn(fight, "Vet")
    assert "The pale saddle between its rings" in [each.label for each in fight.event(Attacked).roll.plan.modifiers]


def test_it_changes_weapon_once_a_blow_has_had_no_effect():
    fight = Fight(
        "odnd", Vet="fighter 4, sword, silver dagger", vs={"It": "wight, AC 9, HP 900"}, options={"fatigue": "off"}
    )
    assert "no effect" in fight.do(Attack("It", "Vet"), "6 6 6 6 6 6 6 6")
    one_turn(fight, "Vet")
    for _ in range(5):
        assert "no effect" not in fight.do(Next())
    assert fight["It"].health.is_wounded


def _with_another_card(fight):
    dragon = fight["Dragon"]
    nature = nature_of(dragon)
    suit = next(each for each in "♦♥♠♣" if each != nature.face_down.suit)
    other = nature.but(
        face_down=nature.face_down.but(suit=suit, card=f"2{suit}"), deck=nature.deck[::-1], weaknesses=()
    )
    fight.encounter.combatants[dragon.id] = dragon.with_part(other)


SECRETS = {
    "a hidden foe": lambda fight: fight.do(Add("Lurker", "20x, 1 HD", side="Foes", hidden=True)),
    "a foe's order": lambda fight: fight.do(GiveOrder("withdraw", "Orcs")),
    "a foe's specials": lambda fight: fight.do(SetSpecials("Orcs", ("needs magic", "immune to fire"))),
    "strength that is given in words": lambda fight: fight.do(Edit("Orcs", stats="40x, 3 HD")),
    "the card behind the cue, the deck and the weaknesses": _with_another_card,
}


@pytest.mark.parametrize("secret", SECRETS)
def test_its_choice_does_not_change_with_a_secret(secret, monkeypatch):
    def chosen(change):
        actions = []
        fight = Fight(**MIXED, vs={"Dragon": "red dragon", "Orcs": "8x, orc"}, options={"enemy_health": "words"})
        fight.do(Edit("Knight", player=ANN.user))
        fight.do(GiveOrder("auto", ", ".join(MIXED)))
        fight.do(Next())
        change(fight)
        with monkeypatch.context() as patched:  # so that every choice is listed, and no die changes the next
            patched.setattr(carrying_out, "attempt", lambda _, action, ids: actions.append((ids, action)))
            fight.do(Next())
        return [action for ids, action in actions if fight.encounter.combatants[ids[0]].side == "Party"]

    usual = chosen(lambda _: None)
    assert len(usual) > len(MIXED)
    assert chosen(SECRETS[secret]) == usual


def test_foes_act_makes_every_attack_of_the_referees_side_and_asks_for_parries():
    foes = {"Ann": "2 HD, dagger", "Bob": "2 HD, dagger", "Cat": "2 HD, dagger"}
    fight = Fight(Vet="30 HD, sword", Ally="2 HD, sword", vs=foes)
    fight.do(Edit("Vet", player=ANN.user))
    fight.do(GiveOrder("attack", "Ann, Bob", "Vet"))
    fight.do(GiveOrder("hold", "Cat"))
    fight.do(Next())
    assert "Parry, or take it?" in fight.do(FoesAct())
    assert [fight[name].acts.spent for name in (*foes, "Ally")] == [2, 2, 0, 0]


def test_foes_act_leaves_out_a_foe_whom_a_player_runs():
    fight = Fight(Vet="30 HD, sword", vs={"Orc": "2 HD, dagger", "Turncoat": "2 HD, dagger"})
    fight.do(Edit("Vet", player=ANN.user))
    fight.do(Edit("Turncoat", player=BOB.user))
    fight.do(Next())
    fight.do(FoesAct())
    assert [bool(fight[name].acts.spent) for name in ("Orc", "Turncoat", "Vet")] == [True, False, False]


def test_the_bot_fires_every_engine_of_a_ship():
    fight = Fight(Wall="stone wall", vs={"Gull": "bireme"})
    fight.do(Next())
    loaded = [engine for engine in ready_engines(View(*_state(fight)), fight["Gull"]) if not engine.contact]
    fight.do(FoesAct())
    left = ready_engines(View(*_state(fight)), fight["Gull"])
    assert [engine for engine in loaded if engine in left and can_harm(engine, fight["Wall"])] == []
    assert len(loaded) - len([engine for engine in left if not engine.contact]) > 1


def _state(fight):
    return fight.encounter.header, fight.encounter.combatants, REF


def test_foes_act_is_not_offered_in_a_phase_in_which_they_have_nothing_to_do():
    fight = Fight("wargame", Pikes="10x heavy foot", vs={"Levy": "10x light foot"}, options={"turns": "phases"})
    offered = {}
    while fight.encounter.header.turn < 2:
        fight.do(Next())
        offered[fight.encounter.header.current_phase.allows] = bool(idle_foes(View(*_state(fight))))
    assert not any(is_offered for allows, is_offered in offered.items() if not {"melee", "shoot"} & set(allows))
    assert any(offered.values())


def test_all_advance_leaves_an_ambush_where_it_lies():
    fight = laid_out("d6", {"Vet": ("3 HD, sword", "C10 N")}, {"Orc": ("1 HD", "C2 S"), "Lurker": ("1 HD", "F2 S")})
    fight.do(Edit("Lurker", hidden=True))
    before = {name: piece_of(fight[name]) for name in ("Vet", "Lurker")}
    fight.do(DirectAll(1))
    assert [piece_of(fight[name]) == piece for name, piece in before.items()] == [False, True]
