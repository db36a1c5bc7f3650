"""Fights that the bot plays out by itself."""

from bot.game.combat.ending import Finished
from bot.game.core.scenarios import built_in_scenarios
from bot.game.encounter.start_and_end import SetOption, Start, blank
from bot.game.map.setting_up import UseScenarioMap
from bot.game.orders.standing import GiveOrder
from bot.game.turns.phases import Next
from tests.support.game import REF, Fight

MIXED = {
    "Knight": "fighter 4, sword, plate, shield",
    "Archer": "fighter 3, longbow, short sword, leather",
    "Priest": "cleric 4, mace, chain, shield",
    "Mage": "magic-user 5, dagger",
    "Guards": "5x, 1 HD, spear, leather",
}


def mirror(rules, seed, **options):
    foes = {f"Foe {name}": stats for name, stats in MIXED.items()}
    return Fight(rules, **MIXED, vs=foes, seed=seed, options=options)


def on_auto(fight):
    for side in {c.side for c in fight.encounter.combatants.values()}:
        fight.do(GiveOrder("auto", side))
    return fight


def played_out(fight, each_step=lambda: None, most=400):
    for _ in range(most):
        each_step()
        fight.do(Next())
        if finish := fight.encounter.header.part(Finished):
            return finish
    raise AssertionError("the fight has no end")


def scenario(name, seed):
    fight = Fight("wargame", seed=seed)
    fight.encounter = blank(1, 1, 1, REF)
    fight.do(Start(scenario=built_in_scenarios()[name]))
    return fight


def on_its_map(name, seed, turns="simultaneous"):
    fight = scenario(name, seed)
    fight.do(UseScenarioMap(name))
    fight.do(SetOption("turns", turns))
    return fight


def wins_on_the_ice(seed):
    """Whether the bot beats a player who always charges the nearest enemy. It changes sides with each seed."""
    fight, (ours, theirs) = on_its_map("ice", seed), ("Germans", "Russians")[:: 1 if seed % 2 else -1]
    fight.do(GiveOrder("auto", ours))
    return played_out(fight, lambda: fight.do(GiveOrder("charge", theirs))).winner == ours


def mirror_wins(rules, fights):
    """Of the side on auto, against one that always attacks the first foe. They change places with each fight."""
    wins = 0
    for seed in range(fights):
        fight, (ours, theirs) = mirror(rules, seed), ("Party", "Foes")[:: 1 if seed % 2 else -1]
        fight.do(GiveOrder("auto", ours))

        def attack_the_first(fight=fight, ours=ours, theirs=theirs):
            first = next(c for c in fight.encounter.combatants.values() if c.side == ours and c.in_fight)
            fight.do(GiveOrder("attack", theirs, first.id))

        wins += played_out(fight, attack_the_first).winner == ours
    return wins
