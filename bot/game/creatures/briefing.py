"""A great creature's arrival: what it takes from the bestiary, and what the referee is told."""

from bot.game.core import Combatant, RefereeEvent, Scene, Who
from bot.game.creatures.nature import around, change_nature, is_known_creature, nature_of
from bot.game.creatures.own_actions import OwnActions, action_for
from bot.rules.combat import Strike, weapon_for
from bot.rules.core import Refusal
from bot.rules.creatures import Rank, Weakness


class Briefed(RefereeEvent):
    creature: Who
    cards: int
    weaknesses: tuple[Weakness, ...]
    helpless: tuple[Who, ...]
    """Those of the party who cannot hurt it as things stand."""
    action_names: dict[Rank, str] = {}
    drawn_by_next: bool = True


def name_actions(scene: Scene, creature: int) -> dict[Rank, str]:
    """Notes the actions that its weaknesses speak of, for views that do not have the server's rank table."""
    ranks = (rank for each in nature_of(scene[creature]).weaknesses for rank in (each.during, each.loses) if rank)
    found = {rank: action_for(scene.server, scene[creature], rank).name for rank in ranks}
    if found:
        change_nature(scene, creature, action_names=found)
    return found


def take_nature_from_bestiary(scene: Scene, newcomers: list[int]) -> None:
    first = scene[newcomers[0]]
    entry = scene.server.bestiary.exact(first.stats.kind) if first.stats.kind else None
    if entry is None:
        return
    deck = entry.deck_under(scene.rules.key)
    is_own = any(entry is each for each in scene.server.entries)
    for newcomer in newcomers:
        if is_own:
            scene.put(scene[newcomer].with_part(OwnActions(repertoire=entry.repertoire)))
        if deck or ((entry.weaknesses or entry.d6) and not entry.deck):
            change_nature(scene, newcomer, deck=scene.dice.shuffled(deck), weaknesses=entry.weaknesses)


def brief_the_referee(scene: Scene, newcomers: list[int]) -> None:
    for newcomer in newcomers:
        name_actions(scene, newcomer)
    creature = scene[newcomers[0]]
    if not is_known_creature(scene, creature) or creature.player is not None:
        return
    nature = nature_of(creature)
    helpless = tuple(scene.who(c) for c in around(scene, creature) if _cannot_hurt(scene, c, creature))
    if nature.deck or nature.weaknesses or helpless:
        scene.emit(
            Briefed(
                creature=scene.who(creature),
                cards=len(nature.deck),
                weaknesses=nature.weaknesses,
                helpless=helpless,
                action_names=nature.action_names,
                drawn_by_next=scene.options.on("cards"),
            )
        )


def _cannot_hurt(scene: Scene, attacker: Combatant, creature: Combatant) -> bool:
    for missile in {False, bool(attacker.stats.missile_weapons)}:
        mode = scene.rules.choose_mode(attacker, creature, single_combat=False, missile=missile)
        strike = Strike(
            mode=mode, missile=missile, weapon=weapon_for(attacker, None, missile=missile), figures=attacker.able
        )
        try:
            if not scene.rules.plan(attacker, creature, strike, scene.options).hopeless:
                return False
        except Refusal:
            continue
    return True
