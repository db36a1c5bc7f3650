"""Behind the referee's screen: wanderers who wait, rooms and traps, and the fight that a meeting becomes."""

from dataclasses import dataclass

from bot.game.campaign import enrolment
from bot.game.campaign.books import Books, CampaignAction, books_of
from bot.game.combat import arrivals
from bot.game.core import Scene, Stale
from bot.game.dungeon import spoils
from bot.game.dungeon.exploring import throw_for
from bot.game.dungeon.state import Attempt, Expedition, Meeting, Spoils
from bot.game.dungeon.turn import met_since, with_meeting
from bot.game.turns.initiative import surprise
from bot.rules.core import Dice, Refusal, Stats, limits, plural_of
from bot.rules.dungeon.tables import chance_of
from bot.rules.dungeon.wanderers import Wanderers, stats_of

DEED = "look behind the screen"


def expedition_for_referee(books: Books, key: int) -> Expedition:
    books.require_referee(DEED)
    found = books.records.get(key)
    if not isinstance(found, Expedition) or found.now.has_left:
        raise Stale("That button is out of date: the party has left the dungeon.")
    return found


def dismiss(books: Books, key: int, wanted: int) -> Meeting:
    expedition = expedition_for_referee(books, key)
    meeting = next((each for each in expedition.waiting if each.id == wanted), None)
    if meeting is None:
        raise Stale("That button is out of date: those monsters have been met, ignored or undone.")
    books.put(expedition.but(waiting=tuple(each for each in expedition.waiting if each is not meeting)))
    return meeting


def throw_in_secret(books: Books, key: int, what: str, dice: Dice) -> Attempt:
    expedition = expedition_for_referee(books, key)
    attempt = throw_for(books, expedition, what, dice)
    books.put(expedition.but(noticed=attempt))
    return attempt


def stock_a_room(books: Books, key: int, dice: Dice) -> Meeting | Spoils | None:
    """None for an empty one."""
    was, (monster, treasure) = expedition_for_referee(books, key), dice.roll(2)
    if monster <= chance_of("room monster"):
        return met_since(was, books.put(with_meeting(books, was, dice, treasure <= chance_of("guarded treasure"))))
    return spoils.unguarded(books, was.clock.depth, dice) if treasure <= chance_of("unguarded treasure") else None


def call_wanderers(books: Books, key: int, dice: Dice) -> Meeting:
    was = expedition_for_referee(books, key)
    if meeting := met_since(was, books.put(with_meeting(books, was, dice))):
        return meeting
    raise Refusal("The die fell on a list that your house rules have left empty, so nothing comes.")


def _called(stats: Stats) -> str:
    return (stats.kind or (f"Wandering {stats.profession}" if stats.profession else "Wanderer"))[: limits.NAME - 6]


@dataclass(frozen=True)
class Meet(CampaignAction):
    """Played as part of a start."""

    label = "meeting"

    campaign: int
    expedition: int
    meeting: int

    def apply(self, scene: Scene) -> None:
        books = books_of(scene)
        if books is None or books.before.id != self.campaign:
            raise Stale("That button is out of date: this channel now belongs to another campaign.")
        met = dismiss(books, self.expedition, self.meeting).wanderers
        enrolment.bring_party(scene, books, arrivals.PARTY, hidden=False)
        stats = stats_of(met.creature, scene.server.bestiary, scene.rules.key)
        _bring_monsters(scene, met, stats)
        # The board shows who is there.
        scene.events[:] = [event for event in scene.events if not isinstance(event, arrivals.Entered)]
        foes = plural_of(_called(stats)) if met.count > 1 else _called(stats)
        scene.set(name=f"The fight with the {foes}"[: limits.NAME].rstrip())
        if met.surprised:
            surprise(scene, {arrivals.PARTY if met.surprised == "party" else arrivals.FOES})
        caught = {"party": ", and the party is surprised", "monsters": ", and the foes are surprised", None: ""}
        scene.guide(
            None, f"The two sides are {met.feet} feet apart{caught[met.surprised]}. The referee begins with Next."
        )


def _bring_monsters(scene: Scene, met: Wanderers, stats: Stats) -> None:
    name = _called(stats)
    if met.count == 1:
        called = [arrivals.one_more(scene, name, hidden=False)]
    elif met.is_a_group:
        called, stats = [arrivals.one_more(scene, plural_of(name), hidden=False)], stats.but(count=met.count)
    else:
        called = arrivals.numbered(scene, name, met.count)
    arrivals.enter(scene, [arrivals.recruit(scene, each, stats, arrivals.FOES) for each in called], from_roster=True)
