"""/add, /join, /edit and /remove."""

from dataclasses import dataclass

from bot.game.campaign import consequences, enrolment, standing
from bot.game.campaign.books import Books, CampaignAction, books_of
from bot.game.campaign.state import RosterEntry
from bot.game.combat import arrivals, harm
from bot.game.combat.arrivals import take_out
from bot.game.combat.lasting import Drained
from bot.game.core import Action, Combatant, Event, OwnerEvent, ParryHabit, Ref, Scene, View, Who
from bot.game.core.sight import Posted
from bot.game.encounter import as_printed, consent, printed_attacks, stand_ins
from bot.rules.core import Refusal, Stats, capitalized, limits, listed, names, plural_of, quote, within
from bot.rules.core.company import Company
from bot.rules.core.expression import roll_expression
from bot.rules.core.fighter import DRAINED
from bot.rules.creatures import Reading
from bot.rules.statline.reading import with_members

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


class Vanished(OwnerEvent):
    who: Who


@dataclass(frozen=True)
class Add(CampaignAction):
    label = "arrival"
    sets_up = True

    name: str | None
    """None takes it from a printed block."""
    stats: str | None = None
    count: str | None = None
    side: str | None = None
    player: int | None = None
    hidden: bool = False
    separate: bool = False

    def apply(self, scene: Scene) -> None:
        _require_no_secret(scene, hidden=self.hidden)
        standing.counting_books(scene)
        books = books_of(scene) if self.stats is None else None
        if books and self.name and (entries := _entries_meant(books, self.name)):
            for entry in entries:
                self._from_roster(scene, books, entry)
        elif books and names.fold(self.name or "").removeprefix("the ") == enrolment.WHOLE_PARTY:
            side = arrivals.side_named(scene, self.side or arrivals.PARTY, None)
            enrolment.bring_party(scene, books, side, hidden=self.hidden)
        else:
            self._afresh(scene)

    def _count(self, scene: Scene) -> int | None:
        if self.count is None:
            return None
        return within(roll_expression(self.count, scene.dice).total, 1, limits.GROUP, "count")

    def _from_roster(self, scene: Scene, books: Books, entry: RosterEntry) -> None:
        player = self.player or entry.player
        whole = enrolment.muster(scene, books, entry, arrivals.side_named(scene, self.side, player), hidden=self.hidden)
        if whole.fallen and whole.is_group:
            raise Refusal(f"{entry.name} has nobody standing. The referee can change that with /roster edit.")
        pieces = enrolment.detach(scene, whole.but(player=player), self._count(scene), separate=self.separate)
        arrivals.enter(scene, pieces, from_roster=True)

    def _afresh(self, scene: Scene) -> None:
        name, reading = described(scene, self.name, self.stats)
        count = self._count(scene) or reading.stats.count
        stats = with_members(reading.stats, count)
        if self.separate and count > 1:
            arrivals.require_room(scene, count)
            called = arrivals.numbered(scene, name, count, hidden=self.hidden)
        elif self.stats is None and count > 1:
            called = [arrivals.one_more(scene, plural_of(name)[: limits.NAME], hidden=self.hidden)]
        elif self.stats is None or self.separate:
            called = [arrivals.one_more(scene, name, hidden=self.hidden)]
        else:
            called = [name]
        side = arrivals.side_named(scene, self.side, self.player)
        recruits = [
            arrivals.recruit(
                scene,
                each,
                stats.of_member(at) if self.separate else stats,
                side,
                player=self.player,
                hidden=self.hidden,
            )
            for at, each in enumerate(called)
        ]
        arrivals.enter(scene, [printed_attacks.armed(scene, each, reading.unused) for each in recruits])
        as_printed.tell_of(scene, recruits, reading)
        printed_attacks.tell_of(scene, recruits, reading.unused)


def _require_no_secret(scene: Scene, *, hidden: bool | None) -> None:
    if hidden and scene.header.is_unrefereed:
        raise Refusal("With no referee, nobody holds a secret, so nobody can be hidden. Leave out hidden.")


def _entries_meant(books: Books, typed: str) -> list[RosterEntry]:
    """An exact name wins, the roster's first. Empty when the bestiary or the whole party is meant."""
    roster, bestiary = books.all(RosterEntry), books.server.bestiary
    if exact := books.named(RosterEntry, typed):
        return [exact]
    if not roster or bestiary.exact(typed) or names.fold(typed).removeprefix("the ") == enrolment.WHOLE_PARTY:
        return []
    if len(several := names.split_list(typed, (entry.name for entry in roster))) > 1:
        return list({entry.id: entry for entry in map(books.find_entry, several)}.values())
    found = names.candidates(typed, roster, lambda entry: entry.name)
    beasts = [entry.name for entry in names.candidates(typed, bestiary.entries, lambda entry: entry.name)]
    if found and len(found) + len(beasts) > 1:
        either = listed([*(entry.name for entry in found), *beasts], "or")
        raise Refusal(f"{quote(typed)} could be {either}. Type more of the name.")
    if not found and not beasts:
        near = names.suggestion(typed, [*(entry.name for entry in roster), *(beast.name for beast in bestiary.entries)])
        raise Refusal(f"Neither the roster nor the bestiary has {quote(typed)}.{near} {STATS_HINT}")
    return found


def described(scene: Scene, typed_name: str | None, line: str | None) -> tuple[str, Reading]:
    bestiary = scene.server.bestiary
    if typed_name is None:
        reading = None if line is None else bestiary.reading(line, scene.rules.key)
        if reading is None or not (label := reading.label or reading.stats.kind):
            raise Refusal("Say what it is called, in the name option. Or use /add alone to paste a room's key.")
        return capitalized(names.clean(label)), reading
    name = names.clean(typed_name)
    if line is not None:
        return name, bestiary.reading(line, scene.rules.key)
    entry = bestiary.find(name, STATS_HINT)
    as_typed = bestiary.exact(name) and names.fold(name) != names.fold(entry.name)
    called = (name.title() if name.islower() else name) if as_typed else entry.name
    return called, Reading(bestiary.stats_of(entry, scene.rules.key))


def is_playing(view: View) -> bool:
    return any(c.player == view.actor.user and c.in_fight for c in view.visible())


@dataclass(frozen=True)
class Join(CampaignAction):
    label = "arrival"
    open_to_players = True

    name: str | None = None
    stats: str | None = None
    side: str | None = None

    def apply(self, scene: Scene) -> None:
        standing.counting_books(scene)
        books, side = books_of(scene), arrivals.side_named(scene, self.side, scene.actor.user)
        if scene.header.is_unrefereed:
            consent.require_a_fair_arrival(scene, side)
        reading = None
        if books and (entry := self._own_entry(books)):
            newcomer = enrolment.muster(scene, books, entry, side)
            if newcomer.fallen:
                raise Refusal(f"{entry.name} has fallen. The referee decides what became of them, with /roster edit.")
            if self.stats is not None:
                reading = scene.server.bestiary.reading(self.stats, scene.rules.key, newcomer.stats)
                was, newcomer = newcomer.health, restatted(scene, newcomer, reading.stats)
                if not was.is_whole and (newcomer.health.scale, newcomer.health.count) != (was.scale, was.count):
                    raise Refusal(f"{entry.name} has wounds that those stats could not hold. Join without stats.")
        elif self.stats is None:
            lasting = " Or put them on the roster for good, with /roster add." * bool(books)
            raise Refusal(f"The bot does not know your character yet. {STATS_HINT}{lasting}")
        else:
            reading = scene.server.bestiary.reading(self.stats, scene.rules.key)
            own_name = None if reading.stats.kind else reading.label
            name = names.clean(self.name or own_name or scene.actor.name[: limits.NAME])
            if self.name is None and not is_playing(scene):  # their last character may lie here under that name
                name = arrivals.one_more(scene, name, hidden=False)
            newcomer = arrivals.recruit(scene, name, reading.stats, side, player=scene.actor.user)
        if scene.is_referee and side != arrivals.PARTY:
            newcomer = newcomer.with_part(Posted())
        arrivals.enter(scene, [newcomer.but(joined=True)], from_roster=newcomer.part(enrolment.Enrolled) is not None)
        if reading:
            as_printed.tell_of(scene, [newcomer], reading)

    def _own_entry(self, books: Books) -> RosterEntry | None:
        """With stats it is someone new, unless the name is exactly that of one of their own."""
        if self.stats is None:
            return enrolment.own_character(books, self.name)
        entry = books.named(RosterEntry, self.name or books.actor.name)
        return entry if entry and entry.player == books.actor.user else None


@dataclass(frozen=True)
class Edit(Action):
    label = "edit"
    sets_up = True
    open_to_players = True

    name: Ref
    stats: str | None = None
    side: str | None = None
    player: int | None = None
    no_player: bool = False
    hidden: bool | None = None
    parry: ParryHabit | None = None
    rename: str | None = None

    def apply(self, scene: Scene) -> None:
        if self.player and self == Edit(self.name, player=self.player) and not (scene.is_referee or scene.hosting):
            stand_ins.hand_over(scene, scene.find(self.name), self.player)
            return
        _require_no_secret(scene, hidden=self.hidden)
        before = scene.own(self.name)
        if self == Edit(self.name):
            raise Refusal("Say what to change: stats, side, player, hidden, parry or rename.")
        if self != Edit(self.name, parry=self.parry):
            scene.require_referee("change more than a combatant's parry setting or its player")
        bestiary = scene.server.bestiary
        reading = None if self.stats is None else bestiary.reading(self.stats, scene.rules.key, before.stats)
        after = scene.put(self._edited(scene, restatted(scene, before, reading.stats) if reading else before))
        if after.hidden and not before.hidden:
            scene.sequence.hiding(scene, after)
            scene.emit(Vanished(who=scene.who(after)))
        revealed = before.hidden and not after.hidden
        if revealed:
            scene.sequence.revealing(scene, after)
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
        if reading:
            as_printed.tell_of(scene, [after], reading)
            printed_attacks.rearm(scene, scene[after.id], reading.unused)
            printed_attacks.tell_of(scene, [after], reading.unused)
            for note in arrivals.notes_on(scene, after, hit_points_kept=after.health.sizes == before.health.sizes):
                scene.guide(after, note)

    def _edited(self, scene: Scene, combatant: Combatant) -> Combatant:
        name = combatant.name if self.rename is None else names.clean(self.rename)
        if names.fold(name) != names.fold(combatant.name):
            arrivals.free_name(scene, name)
        if self.side and combatant.joined:
            combatant = combatant.with_part(Posted())
        if self.player or self.no_player:
            combatant = combatant.without(stand_ins.Lent).handed_to(combatant.player)
        return combatant.but(
            name=name,
            side=arrivals.side_named(scene, self.side, None) if self.side else combatant.side,
            player=None if self.no_player else self.player or combatant.player,
            joined=combatant.joined and self.player in (None, combatant.player),
            hidden=combatant.hidden if self.hidden is None else self.hidden,
            parry=self.parry or combatant.parry,
        )


def restatted(scene: Scene, combatant: Combatant, stats: Stats) -> Combatant:
    """With new stats and the same wounds."""
    scene.rules.vet(stats, scene.options)
    if (stats.level, stats.hd) != (combatant.stats.level, combatant.stats.hd) and combatant.part(Drained):
        # The new level is its whole one.
        combatant = combatant.without(Drained).without_conditions(lambda held: held.name == DRAINED)
    with scene.dice.untyped():
        health = scene.rules.edited_health(combatant.stats, combatant.health, stats, scene.options, scene.dice)
    # Members that an edit takes away or adds are no losses or gains for a roster.
    company, entry = Company.of(combatant), enrolment.entry_id_of(combatant)
    enrolment.leave_behind(scene, entry, company.individuals[health.standing :], combatant.health)
    enrolment.set_aside(scene, entry, min(combatant.health.standing - health.standing, 0))
    return combatant.but(stats=stats).made_up_as(company.with_health(health, resized=True))


@dataclass(frozen=True)
class Remove(CampaignAction):
    label = "removal"
    sets_up = True

    name: str

    def apply(self, scene: Scene) -> None:
        leaving = scene.find_all(self.name)
        scene.emit(Removed(who=tuple(map(scene.who, leaving))))
        consequences.leave_early(scene, leaving)
        for combatant in leaving:
            take_out(scene, combatant.id)
