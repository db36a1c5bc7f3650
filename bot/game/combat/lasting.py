"""What stays with a character after the fight: drained levels, and the weakness of one who was raised."""

from bot.game.combat import harm
from bot.game.combat.conditions import impose
from bot.game.core import Combatant, Event, LastingPart, Scene, Who
from bot.rules.core import QUARTERS, Condition, HitDice, Stats, counted, rulebook
from bot.rules.core.company import Company, Individual
from bot.rules.core.fighter import DRAINED, RECOVERING
from bot.rules.core.health import Member


class Drained(LastingPart):
    levels: int
    was: Stats | None = None
    """Its stats before, once they have been lowered for this fight."""
    was_size: int = 0

    def kept(self) -> "Drained":
        return Drained(levels=self.levels)

    def described(self) -> str:
        return f"{counted(self.levels, 'level')} drained"


class Recovering(LastingPart):
    days: int

    def after_rest(self, days: int) -> "Recovering | None":
        return self.but(days=self.days - days) if days < self.days else None

    def described(self) -> str:
        return f"raised, with {counted(self.days, 'day')} of rest to go"


class LevelsDrained(Event):
    who: Who
    levels: int
    left: int | None = None
    """None for a member of a group."""


class Raised(Event):
    who: Who


def levels_of(stats: Stats) -> int:
    """Its level, or its hit dice where those are stated and are more."""
    return max(stats.level_or_dice, int(stats.hd.dice) if stats.hd else 0)


def member_drained(stats: Stats, member: Individual, levels: int) -> Individual:
    """A group has one level for all, so a member loses that share of their health instead."""
    return member.wounded(-(-member.body.size * levels // levels_of(stats)))


def drain(scene: Scene, victim: int, levels: int) -> None:
    """Of one who stands alone. With no level left, they die."""
    was = scene[victim]
    left = max(levels_of(was.stats) - levels, 0)
    scene.emit(LevelsDrained(who=scene.who(was), levels=levels, left=left))
    if not left:
        harm.set_health(scene, victim, was.health.felled())
        return
    earlier = was.part(Drained) or Drained(levels=0)
    _lower(scene, undrained(was), earlier.levels + levels)
    scene.emit(harm.health_event(scene, scene[victim]))


def _lower(scene: Scene, whole: Combatant, levels: int) -> None:
    stats, size, had = whole.stats, whole.health.size(0), levels_of(whole.stats)
    lost = min(levels, had - 1)  # the referee may have lowered its stats since
    hd = stats.hd and HitDice(quarters=max(stats.hd.quarters - QUARTERS * lost, QUARTERS), plus=stats.hd.plus)
    lower = stats.but(level=max(stats.level - lost, min(stats.level, 1)), hd=hd)
    if whole.health.scale == "HP":
        health = whole.health.whole().but(sizes=(max(size * (had - lost) // had, 1),))
        lower = lower.but(numbers=lower.numbers | {"HP": health.size(0)}) if "HP" in lower.numbers else lower
    else:
        health = scene.rules.health(lower, scene.options, scene.dice)
    drained = whole.but(stats=lower, health=health.with_wounds_of(whole.health))
    scene.put(drained.with_part(Drained(levels=levels, was=stats, was_size=size)))
    impose(scene, whole.id, Condition(name=DRAINED), announce=False)


def undrained(combatant: Combatant) -> Combatant:
    """With the stats that a roster keeps, which count no drained level, and the same wounds."""
    drained = combatant.part(Drained) if combatant.parts else None
    if drained is None or drained.was is None:
        return combatant
    was, now = drained.was, combatant.stats
    points = {"HP": was.numbers["HP"]} if "HP" in was.numbers else {}
    health = combatant.health.but(sizes=(drained.was_size,)).with_wounds_of(combatant.health)
    whole = combatant.but(stats=now.but(level=was.level, hd=was.hd, numbers=now.numbers | points), health=health)
    return whole.with_part(drained.kept())


def raise_one(scene: Scene, fallen: int) -> None:
    was = scene[fallen]
    size, company = was.health.size(was.health.lost - 1), Company.of(was)
    raised = Individual(Member(size, max(size - was.health.unit, 0)), (Condition(name=RECOVERING),))
    now = was.made_up_as(company.manned_by([*company.individuals, raised]))
    scene.put(now if now.is_group else now.with_part(Recovering(days=rulebook().magic.days_to_recover)))
    scene.emit(Raised(who=scene.who(was)))
    scene.emit(harm.health_event(scene, scene[fallen]))


def bring_old_harm(scene: Scene, newcomers: list[int]) -> None:
    for newcomer in (scene[each] for each in newcomers if scene[each].parts and not scene[each].is_group):
        if (drained := newcomer.part(Drained)) and drained.was is None:
            _lower(scene, newcomer, drained.levels)
            scene.guide(newcomer, f"has {drained.described()}.")
        if newcomer.part(Recovering):
            impose(scene, newcomer.id, Condition(name=RECOVERING))


def undo_old_harm(scene: Scene, combatant: int, lifted: str) -> None:
    if lifted == DRAINED and scene[combatant].part(Drained):
        scene.put(undrained(scene[combatant]).without(Drained))
    elif lifted == RECOVERING:
        scene.put(scene[combatant].without(Recovering))
