"""Bringing combatants into an encounter, and taking them out of it."""

import re
from collections.abc import Iterable, Sequence

from bot.game.combat.harm import with_earlier
from bot.game.combat.specials import own_lines, specials_for
from bot.game.combat.waiting import withdraw
from bot.game.core import Combatant, Event, RefereeNote, Scene, Who
from bot.game.core.sight import FOES as FOES
from bot.game.core.sight import PARTY as PARTY
from bot.rules.core import Health, Refusal, Stats, limits, listed, names, plural_of
from bot.rules.core.company import Company


class Entered(Event):
    who: tuple[Who, ...]
    side: str
    line: str
    health: Health
    """Of the first of them."""
    healths: tuple[Health, ...] = ()
    """Of each of them, where those differ."""


class SplitOff(Event):
    who: Who
    out_of: Who


def side_named(scene: Scene, typed: str | None, player: int | None) -> str:
    """A side keeps the spelling that it was first given, unless that would tell a player of a hidden one."""
    side = (FOES if player is None else PARTY) if typed is None else names.clean(typed, "A side's name")
    known = [*(c.side for c in scene.visible()), PARTY, FOES]
    side = next((name for name in known if names.fold(name) == names.fold(side)), side)
    for unseen in [c for c in scene.combatants.values() if c.hidden and c.side != side]:
        if names.fold(unseen.side) == names.fold(side):
            scene.change(unseen.id, side=side)
    return side


def _holder_of(scene: Scene, name: str) -> Combatant | None:
    return next((c for c in scene.combatants.values() if names.fold(c.name) == names.fold(name)), None)


def _next_number(stem: str, taken: Iterable[str], first: int) -> int:
    pattern = re.compile(re.escape(names.fold(stem)) + r" ([0-9]{1,6})")
    return max([first, *(int(found[1]) + 1 for name in taken if (found := pattern.fullmatch(names.fold(name))))])


def numbered(scene: Scene, stem: str, count: int, first: int = 1, *, hidden: bool = False) -> list[str]:
    """Carries on from the highest number in use. A gap would betray the hidden, so they give way to the seen."""
    start = _next_number(stem, (c.name for c in scene.combatants.values() if hidden or not c.hidden), first)
    called = [names.clean(f"{stem} {number}", "A name with its number") for number in range(start, start + count)]
    _give_way(scene, called)
    return called


def one_more(scene: Scene, name: str, *, hidden: bool) -> str:
    """The name for another of a kind: as it is for the first, and then with a number."""
    holder = _holder_of(scene, name)
    if holder and (hidden or not holder.hidden):
        return numbered(scene, name, 1, first=2, hidden=hidden)[0]
    _give_way(scene, [name])
    return name


def free_name(scene: Scene, name: str) -> None:
    """Refuses a name in use, unless saying so would tell a player of a hidden combatant."""
    holder = _holder_of(scene, name)
    if holder and (not holder.hidden or scene.controls(holder)):
        raise Refusal(holder.that("is already here. Pick another name, or change them with /edit."))
    if holder:
        _give_way(scene, [name])


def _give_way(scene: Scene, claimed: Sequence[str]) -> None:
    """Hidden combatants who hold these names get new numbers."""
    wanted, changes = set(map(names.fold, claimed)), []
    for holder in [c for c in scene.combatants.values() if c.hidden and names.fold(c.name) in wanted]:
        stem = re.sub(r" [0-9]{1,6}$", "", holder.name)[: limits.NAME - len(" 1000000")].rstrip()
        number = _next_number(stem, [*claimed, *(c.name for c in scene.combatants.values())], 2)
        while _holder_of(scene, f"{stem} {number}"):
            number += 1
        changes.append(f"{holder.name} is now {scene.change(holder.id, name=f'{stem} {number}').name}")
    if changes:
        scene.emit(RefereeNote(text=f"A newcomer took a hidden combatant's name, so {listed(changes)}."))


def recruit(
    scene: Scene, name: str, stats: Stats, side: str, *, player: int | None = None, hidden: bool = False
) -> Combatant:
    """A fresh combatant, not yet in the encounter."""
    with scene.dice.untyped():
        health = scene.rules.health(stats, scene.options, scene.dice)
        if stats.kind and health.scale == "HP" and not stats.hit_points:
            health = _by_its_nature(scene, stats, health)
    return Combatant(id=scene.new_id(), name=name, stats=stats, health=health, side=side, player=player, hidden=hidden)


def _by_its_nature(scene: Scene, stats: Stats, rolled: Health) -> Health:
    """Some have the same hit points from every die."""
    specials, dice = specials_for(scene, stats, own_lines(scene, stats)), stats.level_or_dice
    if specials.head_size:
        return rolled.but(sizes=(specials.head_size * dice,))
    return rolled.but(sizes=tuple(age * dice for age in scene.dice.roll(stats.count))) if specials.ages else rolled


def split_off(scene: Scene, group: int, condition: str) -> Combatant:
    """Those of it who have the condition, as a combatant of their own. If that is all of them, it is the group."""
    whole = scene[group]
    company = Company.of(whole)
    ranks, others = company.individuals, company.places_without(condition)
    if not others or len(scene.combatants) >= limits.COMBATANTS:
        return whole
    leaving = [each for at, each in enumerate(ranks) if at not in others]
    rest = Company.formed([ranks[at] for at in others], whole.health)
    fallen = tuple(map(whole.health.size, range(whole.health.lost))) * (len(whole.health.sizes) > 1)
    health = rest.health.but(
        count=whole.health.count - len(leaving), lost=whole.health.lost, sizes=(*fallen, *rest.health.sizes)
    )
    scene.put(
        whole.but(stats=whole.stats.but(count=health.count, each_hp=()), health=health, conditions=rest.conditions)
    )
    kind = whole.stats.kind
    called = kind if kind and len(leaving) == 1 and whole.name == plural_of(kind) else whole.name
    name = one_more(scene, f"{condition.capitalize()} {called}"[: limits.NAME - 4].rstrip(), hidden=whole.hidden)
    part = whole.but(
        id=scene.new_id(), name=name, morale_due=None, stats=whole.stats.but(count=len(leaving), each_hp=())
    )
    part = scene.put(with_earlier(part.made_up_as(Company.formed(leaving, whole.health)), 0))
    scene.emit(SplitOff(who=scene.who(part), out_of=scene.who(whole)))
    return part


def require_room(scene: Scene, newcomers: int) -> None:
    if len(scene.combatants) + newcomers > limits.COMBATANTS:
        raise Refusal(
            f"An encounter holds at most {limits.COMBATANTS} combatants. Add many as one group, or /remove some."
        )


def notes_on(scene: Scene, combatant: Combatant, *, hit_points_kept: bool) -> tuple[str, ...]:
    """What its stats lack under these rules. Hit points that are kept are as good as stated."""
    health, stats = combatant.health, combatant.stats
    kept = {"HP": health.size(0)} if hit_points_kept and health.scale == "HP" else {}
    return scene.rules.vet(stats.but(numbers=kept | stats.numbers), scene.options)


def enter(scene: Scene, newcomers: Sequence[Combatant], *, from_roster: bool = False) -> None:
    """They are alike, and announced together."""
    require_room(scene, len(newcomers))
    first = newcomers[0]
    notes = notes_on(scene, first, hit_points_kept=from_roster)
    for newcomer in newcomers:
        free_name(scene, newcomer.name)
        scene.put(newcomer)
    healths = tuple(newcomer.health.summary() for newcomer in newcomers)
    entered = Entered(who=tuple(map(scene.who, newcomers)), side=first.side, line=first.stats.line(), health=healths[0])
    scene.emit(entered.but(healths=healths) if len(set(healths)) > 1 else entered)
    for note in notes:
        scene.guide(first, note)
    scene.sequence.entered(scene, [newcomer.id for newcomer in newcomers])


def take_out(scene: Scene, combatant: int) -> None:
    scene.sequence.left(scene, combatant)
    for waiting in scene.header.waiting:
        if waiting.blow.attacker == combatant:
            withdraw(scene, waiting, "dropped")
    scene.discard(combatant)
