"""Who won what in a fight: the monsters that were overcome, and the characters who share in them."""

from collections.abc import Collection

from bot.game.campaign import enrolment, standing
from bot.game.campaign.books import Books
from bot.game.campaign.state import RosterEntry
from bot.game.combat.arrivals import PARTY
from bot.game.combat.harm import lost_earlier
from bot.game.core import Combatant, Event, Part, Scene
from bot.game.dungeon.state import under_way
from bot.game.magic.minds import Charmed
from bot.rules.characters.levels import has_a_career
from bot.rules.core.company import Company
from bot.rules.core.fighter import HELPLESS, LEFT_THE_FIGHT, TURNED

_OVERCOME = frozenset((*LEFT_THE_FIGHT, *HELPLESS, TURNED))


class FoughtAt(Part):
    depth: int


class SpoilsOffered(Event):
    pass


def _own_side(c: Combatant) -> str:
    return (c.part(Charmed) or c).side


def sides_of(combatants: Collection[Combatant]) -> tuple[list[Combatant], list[Combatant]]:
    """The party and its foes. Where no side is called Party, it is those that have a player."""
    seen = [c for c in combatants if not (c.hidden or c.stats.is_object)]
    ours = {PARTY} & set(map(_own_side, seen)) or {_own_side(c) for c in seen if c.player is not None}
    return [c for c in seen if _own_side(c) in ours], [c for c in seen if _own_side(c) not in ours]


def overcome(foe: Combatant) -> int:
    """How many of its members."""
    standing = Company.of(foe).individuals
    beaten = [one for one in standing if foe.part(Charmed) or any(held.name in _OVERCOME for held in one.conditions)]
    return foe.health.lost - lost_earlier(foe) + len(beaten)


def sharers(books: Books, party: Collection[Combatant]) -> tuple[int, ...]:
    """Their roster entries. One who did not come from the roster may have been kept on it since."""
    found = []
    for c in (c for c in party if not c.fallen and has_a_career(c.stats)):
        entry = books.records.get(enrolment.entry_id_of(c) or 0) or books.named(RosterEntry, c.name)
        if isinstance(entry, RosterEntry) and entry.health.count == 1:
            found.append(entry.id)
    return tuple(dict.fromkeys(found))


def offer_the_spoils(scene: Scene) -> None:
    books = standing.counting_books(scene)
    if books and not scene.rules.spec.has_units and all(sides_of(scene.combatants.values())):
        if expedition := under_way(books, scene.before.channel_id):
            scene.remember(FoughtAt(depth=expedition.clock.depth))
        scene.emit(SpoilsOffered())
