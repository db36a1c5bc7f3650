"""/add, /join, /edit and /remove."""

from dataclasses import dataclass

from bot.game import arrivals, harm, hooks
from bot.game.events import Audience, Event, Who
from bot.game.scene import Action, Scene
from bot.game.state import Combatant, ParryHabit
from bot.game.waiting import withdraw
from bot.rules import limits, names
from bot.rules.expression import roll_expression
from bot.rules.refusal import Refusal, within
from bot.rules.stats import Stats

STATS_HINT = "Describe it in the stats option, such as: 3 HD, sword, chain."


class Edited(Event):
    who: Who
    line: str | None = None
    side: str | None = None
    player: int | None = None
    parry: ParryHabit | None = None
    was_called: str | None = None
    revealed: bool = False


class Removed(Event):
    who: tuple[Who, ...]


class Vanished(Event):
    who: Who

    @property
    def audience(self) -> Audience:
        return "owner"


@dataclass(frozen=True)
class Add(Action):
    label = "arrival"

    name: str
    stats: str | None = None
    count: str | None = None
    side: str | None = None
    player: int | None = None
    hidden: bool = False
    separate: bool = False

    def apply(self, scene: Scene) -> None:
        name, stats = described(scene, self.name, self.stats)
        count = stats.count
        if self.count is not None:
            count = within(roll_expression(self.count, scene.dice).total, 1, limits.GROUP, "count")
        if self.separate and count > 1:
            arrivals.require_room(scene, count)
            called = arrivals.numbered(scene, name, count)
        elif arrivals.holder_of(scene, name) and (self.stats is None or self.separate):
            called = arrivals.numbered(scene, name, 1, first=2)
        else:
            called = [name]
        stats = stats.but(count=1 if self.separate else count)
        side = arrivals.side_named(scene, self.side, self.player)
        recruits = [
            arrivals.recruit(scene, each, stats, side, player=self.player, hidden=self.hidden) for each in called
        ]
        arrivals.enter(scene, recruits)


def described(scene: Scene, typed_name: str, line: str | None) -> tuple[str, Stats]:
    name, bestiary = names.clean(typed_name), scene.server.bestiary
    if line is not None:
        return name, bestiary.read(line, scene.rules.key)
    entry = bestiary.find(name, STATS_HINT)
    as_typed = bestiary.exact(name) and names.fold(name) != names.fold(entry.name)
    return (name.title() if name.islower() else name) if as_typed else entry.name, bestiary.stats_of(
        entry, scene.rules.key
    )


@dataclass(frozen=True)
class Join(Action):
    label = "arrival"
    open_to_players = True

    name: str | None = None
    stats: str | None = None
    side: str | None = None

    def apply(self, scene: Scene) -> None:
        if self.stats is None:
            raise Refusal(f"The bot does not know your character yet. {STATS_HINT}")
        name, stats = described(scene, self.name or scene.actor.name[: limits.NAME], self.stats)
        side = arrivals.side_named(scene, self.side, scene.actor.user)
        arrivals.enter(scene, [arrivals.recruit(scene, name, stats, side, player=scene.actor.user)])


@dataclass(frozen=True)
class Edit(Action):
    label = "edit"
    open_to_players = True

    name: str
    stats: str | None = None
    side: str | None = None
    player: int | None = None
    no_player: bool = False
    hidden: bool | None = None
    parry: ParryHabit | None = None
    rename: str | None = None

    def apply(self, scene: Scene) -> None:
        before = scene.own(self.name)
        if self == Edit(self.name):
            raise Refusal("Say what to change: stats, side, player, hidden, parry or rename.")
        if self != Edit(self.name, parry=self.parry):
            scene.require_referee("change more than a combatant's parry setting")
        after = scene.put(self._edited(scene, before))
        if after.hidden and not before.hidden:
            scene.emit(Vanished(who=scene.who(after)))
        revealed = before.hidden and not after.hidden
        scene.emit(
            Edited(
                who=scene.who(after),
                line=after.stats.line() if self.stats or revealed else None,
                side=after.side if self.side or revealed else None,
                player=self.player,
                parry=self.parry,
                was_called=before.name if self.rename and not before.hidden else None,
                revealed=revealed,
            )
        )
        if after.health != before.health:
            scene.emit(harm.health_event(scene, after))

    def _edited(self, scene: Scene, combatant: Combatant) -> Combatant:
        if self.stats is not None:
            combatant = restatted(
                scene, combatant, scene.server.bestiary.read(self.stats, scene.rules.key, combatant.stats)
            )
        name = combatant.name if self.rename is None else names.clean(self.rename)
        if names.fold(name) != names.fold(combatant.name):
            arrivals.free_name(scene, name)
        return combatant.but(
            name=name,
            side=arrivals.side_named(scene, self.side, None) if self.side else combatant.side,
            player=None if self.no_player else self.player or combatant.player,
            hidden=combatant.hidden if self.hidden is None else self.hidden,
            parry=self.parry or combatant.parry,
        )


def restatted(scene: Scene, combatant: Combatant, stats: Stats) -> Combatant:
    """With new stats and the same wounds."""
    scene.rules.vet(stats, scene.options)
    if not scene.rules.changes_health(combatant.stats, stats):
        return combatant.but(stats=stats)
    with scene.dice.untyped():
        health = scene.rules.health(stats, scene.options, scene.dice)
    return combatant.but(stats=stats, health=health.with_wounds_of(combatant.health))


@dataclass(frozen=True)
class Remove(Action):
    label = "removal"

    name: str

    def apply(self, scene: Scene) -> None:
        leaving = scene.find_all(self.name)
        scene.emit(Removed(who=tuple(map(scene.who, leaving))))
        for combatant in leaving:
            take_out(scene, combatant.id)


def take_out(scene: Scene, combatant: int) -> None:
    hooks.left(scene, combatant)
    for waiting in scene.header.waiting:
        if waiting.blow.attacker == combatant:
            withdraw(scene, waiting)
    scene.discard(combatant)
