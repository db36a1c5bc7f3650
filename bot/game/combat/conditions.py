"""Conditions coming and going, and what follows when someone leaves the fight."""

from bot.game.core import Combatant, Event, Scene, Who
from bot.rules.core import KNOWN_CONDITIONS, Condition, Refusal, limits
from bot.rules.core.fighter import SWALLOWED
from bot.rules.wargame import troops

SHAKEN = ("falling back", "retreating", "negotiating")
RULED_CONDITIONS = (
    *(*KNOWN_CONDITIONS, *SHAKEN, "open order"),
    *(troops.WITH_COMMANDER, troops.NEAR_COMMANDER, troops.LEADERLESS, troops.IN_WATER),
)
"""Any other is a label."""
HOLDS = ("pinned", "grabbed", SWALLOWED)


class ConditionSet(Event):
    who: Who
    name: str
    turns: int | None = None
    members: int | None = None
    is_label: bool = False
    """The rules do not know it."""


class ConditionEnded(Event):
    who: Who
    name: str
    others: tuple[Who, ...] = ()
    """For whom it ended at the same moment."""


def impose(scene: Scene, combatant: int, condition: Condition, *, announce: bool = True, more: bool = False) -> None:
    """It replaces any of its name, unless it is for `more` members of a group than have that already."""
    before = scene[combatant]
    others = before if more else before.without_conditions(lambda held: held.name == condition.name)
    after = scene.put(others.with_conditions((*others.conditions, condition)))
    if announce:
        announce_condition(scene, after, condition, condition.members)
    if before.in_fight and not after.in_fight:
        scene.sequence.left(scene, combatant)


def announce_condition(scene: Scene, combatant: Combatant, condition: Condition, members: int | None) -> None:
    turns = None if condition.until is None else condition.until - scene.header.turn + 1
    news = ConditionSet(who=scene.who(combatant), name=condition.name, turns=turns, members=members)
    scene.emit(news.but(is_label=condition.name not in RULED_CONDITIONS))


def condition_for_turns(scene: Scene, name: str, turns: int) -> Condition:
    """For the rest of this turn, and so many more."""
    turn = scene.header.turn
    return Condition(name=name, until=turn + turns, counted_from=turn + 1 if turns else 0)


def lift(scene: Scene, combatant: int, name: str, *, announce: bool = True) -> None:
    before = scene[combatant]
    if all(held.name != name for held in before.conditions):
        return
    freed = before.without_conditions(lambda held: held.name == name)
    scene.put(freed.but(held_by={}) if name in HOLDS else freed)
    scene.sequence.condition_lifted(scene, combatant, name)
    if announce:
        scene.emit(ConditionEnded(who=scene.who(before), name=name))


def require_room(combatant: Combatant, name: str) -> None:
    if len({name, *(held.name for held in combatant.conditions)}) > limits.CONDITIONS:
        raise Refusal(f"{combatant.name} can have at most {limits.CONDITIONS} conditions. Take one off first.")


def require_in_fight(combatant: Combatant) -> Combatant:
    if combatant.fallen:
        raise Refusal(combatant.that("has fallen. The referee can bring them back with /heal."))
    if not combatant.in_fight:
        raise Refusal(combatant.that("has left the fight. The referee can bring them back with /condition."))
    return combatant


def require_free(combatant: Combatant, *bars: str) -> Combatant:
    """Refuses someone who is out of the fight, or held by one of these conditions."""
    require_in_fight(combatant)
    if combatant.conditions and combatant.has(*bars):
        held = [name for name in bars if combatant.has(name)][:1]
        barred = " or ".join(held or dict.fromkeys(each.name for each in combatant.conditions if each.name in bars))
        way_out = {
            "pinned": "can only struggle, with Act or /grapple",
            "struggling": "can only /grapple back",
            "turned": "can only flee",
        }.get(barred)
        raise Refusal(
            combatant.that(f"is {barred}, and {way_out or 'cannot act'}. The referee can end that with /condition.")
        )
    return combatant


def expire_conditions(scene: Scene) -> None:
    def is_over(held: Condition) -> bool:
        return held.until is not None and held.until <= scene.header.turn

    freed: dict[str, list[Who]] = {}
    for combatant in list(scene.combatants.values()):
        ending = dict.fromkeys(held.name for held in combatant.conditions if is_over(held))
        lasting = {held.name for held in combatant.conditions if not is_over(held)}
        for name in (name for name in ending if name not in lasting):
            lift(scene, combatant.id, name, announce=combatant.hidden and not combatant.fallen)
            if not (combatant.hidden or combatant.fallen):
                freed.setdefault(name, []).append(scene.who(combatant))
        if lasting.intersection(ending):  # it is over for only some of the group
            scene.put(scene[combatant.id].without_conditions(is_over))
    for name, (first, *others) in freed.items():
        scene.emit(ConditionEnded(who=first, name=name, others=tuple(others)))


def end_duels_and_holds(scene: Scene, gone: int) -> None:
    if any(gone in duel.pair for duel in scene.header.duels):
        scene.set(duels=tuple(duel for duel in scene.header.duels if gone not in duel.pair))
    for held in [c for c in scene.combatants.values() if gone in c.held_by]:
        if not scene.change(held.id, held_by={by: n for by, n in held.held_by.items() if by != gone}).held_by:
            for hold in HOLDS:
                lift(scene, held.id, hold)
