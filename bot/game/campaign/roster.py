"""Adding to the roster, and changing it."""

import random
from contextlib import suppress
from dataclasses import dataclass, field, replace

from bot.game.campaign import wounds
from bot.game.campaign.books import Books
from bot.game.campaign.state import MOST_ENTRIES, MOST_LEVEL, NOTES_LENGTH, Fighting, RosterEntry
from bot.game.core import Right
from bot.rules.core import Dice, Health, Refusal, Stats, limits, names, within
from bot.rules.core.company import Company, Individual
from bot.rules.creatures import Bestiary, Reading
from bot.rules.ruleset import rulesets
from bot.rules.statline.reading import with_members

MOST_HITS = 1_000_000
MOST_DICE = 200_000


class InAFight(Refusal):
    """Its wording on Discord names the channel."""

    def __init__(self, name: str, fight: Fighting, advice: str) -> None:
        super().__init__(f"{name} is already in a fight. {advice}")
        self.name, self.channel_id, self.advice = name, fight.channel_id, advice


class Clerk:
    """Works stat lines into entries, under the campaign's own rules."""

    def __init__(self, books: Books, generator: random.Random) -> None:
        self.books, self.generator = books, generator
        self.bestiary: Bestiary = books.server.bestiary
        self.rules = rulesets()[books.charter.rules]
        self._rolled = 0

    def read(self, line: str, base: Stats | None = None) -> Stats:
        """With no `base` it is a line as the roster stores it."""
        return self.bestiary.read(line, self.rules.key, base) if base else self.bestiary.stored(line, self.rules.key)

    def reading(self, typed: str, base: Stats | None = None) -> Reading:
        return self.bestiary.reading(typed, self.rules.key, base)

    def own_line(self, typed: str, reading: Reading) -> str:
        """What the roster stores: a stat line as it was typed, and a printed block in the bot's own terms."""
        return self._first_to_say(reading.stats, [" ".join(typed.split())])

    def stats_of(self, entry: RosterEntry) -> Stats:
        return wounds.stats_of(entry, self.bestiary, self.rules.key)

    def unhurt(self, stats: Stats, hit_points: tuple[int, ...]) -> Health:
        if self._rolled > MOST_DICE:
            raise Refusal(f"That rolls more than {MOST_DICE:,} hit dice at once. Give big units their HP in the stats.")
        dice = Dice(self.generator)
        health = wounds.unhurt(stats, hit_points, self.rules, self.rules.options({}), dice)
        self._rolled += max(dice.generated.total(), 0 if hit_points else len(health.sizes) - 1)
        return health

    def new(self, name: str, line: str, hit_points: tuple[int, ...] = ()) -> RosterEntry:
        """`line` may be a printed block."""
        reading = self.reading(line)
        line = self.own_line(line, reading)
        stats = reading.stats if reading.stats.kind is None else self.read(line)
        health = self.unhurt(stats, hit_points)
        entry = RosterEntry(id=self.books.new_id(), name=name, stats=line, health=health)
        return wounds.with_health(self._described(entry, line, stats), health)

    def restatted(self, entry: RosterEntry, line: str) -> RosterEntry:
        """With the same wounds. A unit's new size is of those who stand."""
        if line == wounds.readable_line(entry, self.bestiary, self.rules.key):
            return entry
        old, stats = self.stats_of(entry), self.read(line)
        if stats.count != old.count:
            if old.count == 1 and not entry.fit:
                raise Refusal(f"{entry.name} has fallen. The referee decides what became of them, with /roster edit.")
            entry = wounds.without_its_dead(entry)
        hit_points = entry.hit_points if wounds.same_body(old, stats) else ()
        health = self.unhurt(stats, hit_points)
        if health.scale != entry.health.scale and entry.health.is_wounded:
            # It last fought under other rules. In proportion to a smaller body, its wounds would shrink.
            same = self.unhurt(old.but(count=entry.health.count), entry.hit_points)
            entry = entry.but(health=same.with_wounds_of(entry.health))
        if health.scale == "HP" and not hit_points:
            health = wounds.with_earlier_rolls(health, entry, old, stats)
        entry = self._described(entry, line, stats).but(hit_points=hit_points)
        return wounds.with_health(entry, health.with_wounds_of(entry.health))

    def amended(self, line: str, terms: str) -> str:
        """The shortest line that says so, keeping its bestiary entry if it can."""
        stats = self.read(terms, self.read(line))
        return self._first_to_say(stats, [f"{stats.kind}, {terms}", f"{line}, {terms}"] if stats.kind else [])

    def _first_to_say(self, stats: Stats, lines: list[str]) -> str:
        for candidate in [*lines, *[f"{stats.kind}, {stats.line()}"] * bool(stats.kind)]:
            with suppress(Refusal):
                if self.bestiary.in_own_terms(candidate, self.rules.key) == stats:
                    return candidate
        return stats.line()

    def _described(self, entry: RosterEntry, line: str, stats: Stats) -> RosterEntry:
        return entry.but(stats=line, spare_stats=stats.line() if stats.kind else "", is_object=stats.is_object)


def _tidy(line: str) -> str:
    """A block keeps its lines, since the first may be its name."""
    whole = names.clean(line, "A stat line", limits.STAT_BLOCK)
    return line if "\n" in line.strip() else whole


def _with_unused(notes: str, reading: Reading | None) -> str:
    if reading is None or reading.unused in notes:
        return notes
    return "; ".join(filter(None, [notes, reading.unused]))[:NOTES_LENGTH]


def _notes(text: str) -> str:
    return "" if text.strip() in ("", "-") else names.clean(text, "Notes", NOTES_LENGTH)


def _level(level: int | None) -> int | None:
    return None if level is None else within(level, 0, MOST_LEVEL, "level")


def _free_name(books: Books, typed: str, own: RosterEntry | None = None) -> str:
    name = names.clean(typed)
    if (holder := books.named(RosterEntry, name)) and holder is not own:
        raise Refusal(f"{holder.name} is already on the roster. Pick another name, or use /roster edit.")
    return name


def require_room(size: int) -> None:
    if size > MOST_ENTRIES:
        raise Refusal(f"A roster holds at most {MOST_ENTRIES:,} entries, and this would make {size:,}.")


def _controlled(books: Books, typed: str) -> RosterEntry:
    entry = books.find_entry(typed)
    books.credentials(entry).require(Right.EDIT_ENTRY, f"change {entry.name}, who is not yours", books.charter.name)
    return entry


def require_at_home(books: Books, entry: RosterEntry) -> None:
    if fight := books.fights.get(entry.id):
        raise InAFight(entry.name, fight, "Do that once the fight has ended, or they have been removed from it.")


@dataclass(frozen=True)
class NewEntry:
    name: str
    stats: str
    player: int | None = None
    count: int | None = None
    level: int | None = None
    notes: str = ""
    remarks: list[str] = field(default_factory=list, init=False, compare=False)
    """Once it is applied: what was converted in its stats, and what went to its notes."""

    def apply(self, books: Books, generator: random.Random) -> RosterEntry:
        if self.player not in (None, books.actor.user):
            books.require_referee("add someone for another player")
        require_room(len(books.all(RosterEntry)) + 1)
        clerk, name, line = Clerk(books, generator), _free_name(books, self.name), _tidy(self.stats)
        reading = clerk.reading(line)
        line, self.remarks[:] = clerk.own_line(line, reading), reading.said
        if self.count is not None:
            with_members(reading.stats, within(self.count, 1, limits.GROUP, "count"))
            line = clerk.amended(line, f"{self.count}x")
        player, notes = self.player if books.is_referee else books.actor.user, _with_unused(_notes(self.notes), reading)
        return books.put(clerk.new(name, line).but(player=player, level=_level(self.level), notes=notes))


def _with_health(entry: RosterEntry, health: Health) -> RosterEntry:
    return wounds.made_up_as(entry, Company.of(entry).with_health(health))


@dataclass(frozen=True)
class Nursing:
    """The referee's word on someone's wounds."""

    heal: int | None = None
    hurt: int | None = None
    repair: bool = False
    dead: bool | None = None

    def applied(self, entry: RosterEntry) -> RosterEntry:
        if self.repair:
            entry = entry.but(health=entry.health.whole(), damage=(), conditions=(), dead=False)
        if self.heal is not None:
            entry = _with_health(entry, entry.health.healed(within(self.heal, 1, MOST_HITS, "heal")))
        if self.hurt is not None:
            entry = _with_health(entry, entry.health.hurt(within(self.hurt, 1, MOST_HITS, "hurt")))
        return entry if self.dead is None else entry.but(dead=self.dead)


@dataclass(frozen=True)
class EntryEdit:
    """What is None stays as it is."""

    name: str
    stats: str | None = None
    count: int | None = None
    level: int | None = None
    notes: str | None = None
    rename: str | None = None
    player: int | None = None
    no_player: bool = False
    release: bool = False
    nursing: Nursing = Nursing()
    remarks: list[str] = field(default_factory=list, init=False, compare=False)
    """As for a `NewEntry`."""

    def apply(self, books: Books, generator: random.Random) -> RosterEntry:
        entry = _controlled(books, self.name)
        if self == EntryEdit(self.name):
            raise Refusal("Say what to change, such as stats, level, notes, player, heal or dead.")
        if self != replace(self, player=None, no_player=False, release=False, nursing=Nursing()):
            books.require_referee("change wounds, or who plays someone")
        if self.release:
            books.fights.pop(entry.id, None)
        if self.nursing != Nursing() or self.count is not None:
            require_at_home(books, entry)
        clerk = Clerk(books, generator)
        reading = None if self.stats is None else clerk.reading(_tidy(self.stats), clerk.stats_of(entry))
        self.remarks[:] = reading.said if reading else ()
        edited = self._restatted(clerk, entry).but(
            name=entry.name if self.rename is None else _free_name(books, self.rename, entry),
            notes=_with_unused(entry.notes if self.notes is None else _notes(self.notes), reading),
            player=None if self.no_player else self.player or entry.player,
        )
        return books.put(self.nursing.applied(edited))

    def _restatted(self, clerk: Clerk, entry: RosterEntry) -> RosterEntry:
        line, old = wounds.readable_line(entry, clerk.bestiary, clerk.rules.key), clerk.stats_of(entry)
        level = _level(self.level)
        if self.stats is not None:
            line = clerk.amended(line, _tidy(self.stats))
        elif level and old.profession and level != old.level:
            line = clerk.amended(line, f"{old.profession} {level}")
        if self.count is not None:
            line = clerk.amended(line, f"{within(self.count, 1, limits.GROUP, 'count')}x")
        new = clerk.read(line)
        if new.count != old.count:
            require_at_home(clerk.books, entry)
        recruits = self.count == old.count > 1 and entry.health.lost
        if not entry.is_whole and (recruits or _build_of(new) != _build_of(old)):
            clerk.books.require_referee(f"change the number or the nature of {entry.name}, who has wounds or losses")
        if recruits:  # they make up its losses
            ranks = Company.of(entry).individuals
            ranks += map(Individual, entry.health.whole().members[: entry.health.lost])
            entry = wounds.made_up_as(entry, Company.of(entry).manned_by(ranks))
        if level is None and new.level == old.level:
            level = entry.level
        return clerk.restatted(entry, line).but(level=level)


def _build_of(stats: Stats) -> tuple[int, bool, bool]:
    """What wounds cannot be carried across exactly."""
    return stats.count, stats.is_object, "defense" in stats.numbers


def remove_entry(books: Books, typed: str) -> RosterEntry:
    entry = _controlled(books, typed)
    require_at_home(books, entry)
    if not entry.is_whole:  # or adding them again would be a cure
        books.require_referee(f"remove {entry.name}, who {'is dead' if entry.dead else 'has wounds or losses'}")
    books.discard(entry)
    return entry
