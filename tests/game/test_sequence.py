"""The order of play, and the hooks by which other programs add to it."""

import pytest

from bot.game import hooks
from bot.game.combat.attack import Attack
from bot.game.creatures.cards import CardShown
from bot.game.creatures.deck import Draw
from bot.game.encounter.start_and_end import End, Ended
from bot.game.magic import Cast, SpellNews
from bot.game.sequence import Moment, Sequence
from bot.game.turns.phases import Next
from bot.rules.book.fantasy_table import TableCombat, TableCombatRoll
from bot.rules.core import Tagged
from tests.support.game import Fight
from tests.support.tools import in_a_new_process

MOMENTS = {name: moment for name, moment in vars(Sequence).items() if isinstance(moment, Moment)}


@pytest.fixture
def hook(monkeypatch):
    """A hook by its name, whose listeners are gone after the test."""

    def fresh(name):
        monkeypatch.setattr(MOMENTS[name], "steps", list(MOMENTS[name].steps))
        return hooks.Hook(MOMENTS[name])

    return fresh


def test_spells_land_before_cards_are_resolved():
    fight = Fight(Merlin="magic-user 9", vs={"Wyrm": "red dragon"})
    fight.do(Draw("Wyrm"))
    fight.do(Cast("Light", "Merlin"))
    fight.do(Next())
    kinds = [type(event) for event in fight.events]
    assert kinds.index(SpellNews) < kinds.index(CardShown)


def test_each_hook_is_the_moment_of_its_name():
    released = {name: each for name, each in vars(hooks).items() if isinstance(each, hooks.Hook)}
    assert len(released) == 19
    assert all(each.listeners == list(MOMENTS[name].steps) for name, each in released.items())


def test_every_released_order_names_a_step():
    steps = {step.__name__ for moment in MOMENTS.values() for step in moment.steps}
    assert {name for names in hooks.RELEASED_ORDERS.values() for name in names.split()} <= steps


def test_a_listener_takes_its_place_among_the_steps_by_its_order(hook):
    ends, told = hook("encounter_ends"), {}
    for order in (95, 20):
        ends.listen(order=order)(lambda scene, order=order: told.update({order: Ended in map(type, scene.events)}))
    Fight(Aldric="3 HD").do(End())
    assert list(told.items()) == [(20, False), (95, True)]


def test_a_listener_leaves_the_steps_in_their_order(hook):
    for name, moment in MOMENTS.items():
        steps = tuple(moment.steps)
        listener = hook(name).listen()(lambda *_: None)
        assert tuple(step for step in moment.steps if step is not listener) == steps


def test_a_listener_can_amend_an_attack(hook):
    hook("aiming").listen()(lambda scene, attacker, target, strike: strike.but(extra_dice=2))
    fight = Fight(Aldric="1 HD, sword", vs={"Troll": "5 HD"})
    assert "3 hits" in fight.do(Attack("Troll", "Aldric"), "6 6 6")


def test_importing_the_game_is_enough_to_read_whatever_was_stored():
    missed = in_a_new_process("""
        import bot.game
        from bot.discovery import modules_of
        from bot.rules.model import Tagged

        known = set(Tagged.classes)
        modules_of("bot.rules"), modules_of("bot.game")
        print(len(known) > 100, sorted(Tagged.classes.keys() - known))
    """)
    assert missed == "True []"


def test_a_listener_can_be_taken_off_again(hook):
    ends, told = hook("encounter_ends"), []
    ends.listeners.remove(ends.listen()(lambda scene: told.append(scene)))
    Fight(Aldric="3 HD").do(End())
    assert not told


def test_a_kind_of_roll_has_the_effect_of_the_kind_that_it_extends(monkeypatch):
    monkeypatch.setattr(Tagged, "classes", dict(Tagged.classes))

    class Smiting(TableCombatRoll):
        pass

    monkeypatch.setattr(TableCombat, "roll", lambda plan, dice: Smiting(plan=plan, faces=dice.roll(2)))
    fight = Fight("2d6", Aldric="fighter 8, sword", vs={"Ogre": "ogre"})
    fight.do(Attack("Ogre", "Aldric"), "6 6")
    assert fight["Ogre"].fallen
