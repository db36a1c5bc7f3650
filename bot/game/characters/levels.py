"""Who has earned a level, rising to it, and an elf's change of class."""

import random
from dataclasses import dataclass

from bot.game.campaign import wounds
from bot.game.campaign.books import Books
from bot.game.campaign.enrolment import party_of
from bot.game.campaign.ledger import Balances
from bot.game.campaign.roster import Clerk, require_at_home
from bot.game.campaign.state import OtherClass, Rise, RosterEntry
from bot.game.core import Right, Stale
from bot.game.dungeon.state import Expedition
from bot.rules.characters import levels
from bot.rules.core import QUARTERS, Dice, HitDice, Refusal, Stats


@dataclass(frozen=True)
class Career:
    """Where a character stands, in the class that they follow."""

    entry: RosterEntry
    stats: Stats
    xp: int
    next_at: int | None
    """None at their highest level."""
    must_wait: bool
    """They have already risen in this adventure."""

    @property
    def level(self) -> int:
        return self.stats.level_or_dice

    @property
    def has_the_xp(self) -> bool:
        return self.next_at is not None and self.xp >= self.next_at

    @property
    def is_due(self) -> bool:
        return self.has_the_xp and not self.must_wait

    @property
    def other_class(self) -> str | None:
        open_to = levels.classes_of_race(self.stats)
        others = (each for each in open_to if each != self.stats.profession)
        return next(others, None) if self.stats.profession in open_to else None


def _adventures(books: Books) -> list[int]:
    return [each.id for each in books.all(Expedition) if not each.now.has_left]


def career_of(books: Books, entry: RosterEntry, balances: Balances) -> Career | None:
    stats = wounds.stats_of(entry, books.server.bestiary, books.charter.rules)
    if entry.dead or not levels.has_a_career(stats):
        return None
    earned, rise = balances.get((entry.id, "xp"), 0), entry.last_rise
    still_inside = rise and rise.day == books.charter.day and rise.expedition in _adventures(books)
    must_wait = bool(still_inside or (rise and earned <= rise.xp))
    own = earned - (entry.other_class.xp if entry.other_class else 0)
    return Career(entry, stats, own, levels.xp_for_next(stats), must_wait)


def careers_of(books: Books, balances: Balances, holders: list[int]) -> list[Career]:
    entries = (each for each in map(books.records.get, holders) if isinstance(each, RosterEntry))
    return [career for entry in entries if (career := career_of(books, entry, balances))]


def careers_of_party(books: Books, balances: Balances) -> list[Career]:
    """Of those in it who have any experience."""
    return careers_of(books, balances, [entry.id for entry in party_of(books) if balances.get((entry.id, "xp"))])


def own_career(books: Books, key: int, balances: Balances, deed: str) -> Career:
    """For a button that its player or the referee may press."""
    found = careers_of(books, balances, [key])
    if not found:
        raise Stale("That button is out of date: that character is gone.")
    entry = found[0].entry
    books.credentials(entry).require(Right.EDIT_ENTRY, f"{deed} {entry.name}, who is not yours", books.charter.name)
    require_at_home(books, entry)
    if not entry.fit:
        raise Refusal(f"{entry.name} has fallen. The referee decides what became of them, with /roster edit.")
    return found[0]


def _as_class(clerk: Clerk, was: Career, profession: str | None, level: int) -> str:
    """The stat line at that level. Nobody loses hit dice by it."""
    line, had = wounds.readable_line(was.entry, clerk.bestiary, clerk.rules.key), was.stats.hit_dice
    if profession is None:
        return clerk.amended(line, str(HitDice(quarters=QUARTERS * level, plus=had.plus)))
    has = Stats(profession=profession, level=level).hit_dice
    return clerk.amended(
        line, f"{profession} {level}" + f", {had}" * ((had.quarters, had.plus) > (has.quarters, has.plus))
    )


def _changed(clerk: Clerk, was: Career, line: str) -> RosterEntry:
    """With that stat line, the hit points that its new dice bring, and the same wounds."""
    entry, stats = was.entry, clerk.read(line)
    points = entry.hit_points or was.stats.hit_points
    if points:
        gained = levels.hit_points_gained(stats, was.stats.hit_dice, stats.hit_dice, Dice(clerk.generator))
        points = (points[0] + gained,)
        line = clerk.amended(line, f"HP {points[0]}") if stats.hit_points else line
    health = clerk.unhurt(stats, points).with_wounds_of(entry.health)
    changed = clerk.restatted(entry, line).but(hit_points=points, level=entry.level and stats.level_or_dice)
    return wounds.with_health(changed, health)


def level_up(books: Books, key: int, level: int, balances: Balances, generator: random.Random) -> Career:
    """Returns them as they were."""
    was = own_career(books, key, balances, "give a level to")
    name = was.entry.name
    if was.level + 1 != level or not was.has_the_xp:
        raise Stale(f"That button is out of date: {name} is at level {was.level}, with {was.xp:,} XP.")
    if was.must_wait:
        raise Refusal(f"{name} has already gained a level in this adventure. The next must wait for another.")
    clerk = Clerk(books, generator)
    rise = Rise(
        xp=balances.get((key, "xp"), 0), day=books.charter.day, expedition=max(_adventures(books), default=None)
    )
    books.put(_changed(clerk, was, _as_class(clerk, was, was.stats.profession, level)).but(last_rise=rise))
    books.write_chronicle(
        f"{name} reached level {level}{f' as a {was.stats.profession}' * bool(was.stats.profession)}."
    )
    return was


def change_class(books: Books, key: int, wanted: str, balances: Balances, generator: random.Random) -> RosterEntry:
    was = own_career(books, key, balances, "change the class of")
    if was.other_class != wanted:
        raise Stale(f"That button is out of date: {was.entry.name} cannot change to that class now.")
    if _adventures(books):
        books.require_referee("allow a change of class in the middle of an expedition")
    clerk, level = Clerk(books, generator), was.entry.other_class.level if was.entry.other_class else 1
    changed = _changed(clerk, was, _as_class(clerk, was, wanted, level))
    return books.put(changed.but(other_class=OtherClass(level=was.level, xp=was.xp)))
