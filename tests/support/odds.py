"""Questions of odds, put to a `Fight`."""

from bot.game.combat.attack import Attack
from bot.game.core.scene import Context
from bot.game.odds.any_attack import AnyAttack
from bot.game.odds.simulation import Simulation, setup_for
from bot.game.play import play
from bot.rules.core.dice import Dice
from tests.support.every_roll import chances
from tests.support.game import REF


def context(fight, by=REF):
    return Context(by, Dice(fight.dice), fight.server)


def ask(fight, target, attacker=None, way=None, engine=None, *, by=REF, scatter=False, **particulars):
    question = AnyAttack(Attack(target, attacker, **particulars), way, engine, scatter)
    return question.answer(fight.encounter, context(fight, by)).odds


def played_out(fight, action, read):
    """The exact chance of what `read` makes of the outcome, from the game itself."""
    return chances(lambda dice: read(play(fight.encounter, action, Context(REF, dice, fight.server))))


def named(outcome, name):
    return next(c for c in outcome.encounter.combatants.values() if c.name == name)


def simulate(fight, fights=40, by=REF, **options):
    simulation = Simulation(setup_for(by, fight.encounter, fight.server, **options), seed=1)
    for _ in range(fights):
        simulation.fight()
    return simulation.tally
