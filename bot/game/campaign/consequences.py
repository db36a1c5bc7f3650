"""What a fight leaves behind: wounds on the roster, lore, and a page of the chronicle."""

from collections.abc import Sequence

from bot.game.campaign import enrolment, lore, wounds
from bot.game.campaign.books import Books, books_of
from bot.game.campaign.enrolment import Enrolled
from bot.game.campaign.state import Participant, PreparedEncounter, RosterEntry
from bot.game.core import Combatant, Event, LastingPart, Scene
from bot.rules.core import Health


class Chronicled(Event):
    campaign: str
    counted: bool = True
    """False when the encounter had none of the campaign's referees."""


def write_back_to_campaign(scene: Scene) -> None:
    books, present = enrolment.counting_books(scene), list(scene.combatants.values())
    if books is None:
        if (unchanged := books_of(scene)) and any(c.part(Enrolled) for c in present if not c.hidden):
            scene.emit(Chronicled(campaign=unchanged.charter.name, counted=False))
        return
    for entry, pieces in enrolment.pieces_of(present, books.before.id).items():
        _come_home(scene, books, entry, pieces)
    lore.remember(scene, books, present)
    if fought := tuple(_participant(scene, c) for c in present if not c.hidden):
        secret = not scene.header.turn and _is_only_prepared(books, present)
        books.write_chronicle(scene.header.name or "A fight", turns=scene.header.turn, fought=fought, secret=secret)
        scene.emit(Chronicled(campaign=books.charter.name))


def _is_only_prepared(books: Books, present: Sequence[Combatant]) -> bool:
    """Nobody has been hurt in a saved set-up, so its summary would only give the surprise away."""
    for c in present:
        enrolled = c.part(Enrolled)
        if (c.health.lost, c.health.damage) not in ((0, 0), enrolled and enrolled.came_with):
            return False
    here = {c.name for c in present}
    return any(here <= {c.name for c in each.scenario.combatants} for each in books.all(PreparedEncounter))


def leave_early(scene: Scene, leaving: Sequence[Combatant]) -> None:
    """Those who are removed from a fight take their wounds with them, and are free for another."""
    books = enrolment.counting_books(scene)
    if books is None:
        return
    lore.remember(scene, books, leaving)
    gone = {c.id for c in leaving}
    for entry, pieces in enrolment.pieces_of(scene.combatants.values(), books.before.id).items():
        if all(piece.id in gone for piece in pieces):
            _come_home(scene, books, entry, pieces)
        else:
            enrolment.set_aside(scene, entry, sum(piece.health.standing for piece in pieces if piece.id in gone))


def _participant(scene: Scene, c: Combatant) -> Participant:
    return Participant(
        name=c.name,
        side=c.side,
        health=c.health.summary(),
        player=c.player,
        veiled=scene.is_veiled(c),
        conditions=tuple(held.name for held in c.conditions if not c.in_fight),
    )


def _come_home(scene: Scene, books: Books, entry_id: int, pieces: Sequence[Combatant]) -> None:
    entry, fight, first = books.records.get(entry_id), books.fights.get(entry_id), pieces[0]
    if not isinstance(entry, RosterEntry) or fight is None or fight.encounter_id != scene.before.id:
        return
    stats = wounds.stats_of(entry, scene.server.bestiary, scene.rules.key)
    if not entry.hit_points and first.health.scale == "HP" and wounds.same_body(stats, first.stats):
        entry = entry.but(hit_points=first.health.sizes)
    whole = wounds.unhurt(stats, entry.hit_points, scene.rules, scene.options, scene.dice)
    health = whole.with_wounds_of(_gathered(whole, pieces, enrolment.aside_of(scene, entry_id)))
    enrolled = first.part(Enrolled)
    # Another ruleset may measure too coarsely to show an old wound, which must not cure it.
    if enrolled is None or (health.lost, health.damage) != enrolled.came_with:
        entry = wounds.with_health(entry, health)
    kept = (part.kept() for part in first.parts if isinstance(part, LastingPart))
    books.put(entry.but(damage=tuple(part for part in kept if part is not None)))


def _gathered(whole: Health, pieces: Sequence[Combatant], aside: int) -> Health:
    """The pieces as one again. Only one member of a unit is ever wounded, so the worst wound is kept."""
    standing = min(max(sum(piece.health.standing for piece in pieces) + aside, 0), whole.count)
    worst = max((piece.health for piece in pieces), key=lambda health: health.damage)
    if whole.count == 1 and worst.count == 1:
        return worst
    return worst.but(count=whole.count, lost=whole.count - standing, sizes=(worst.size(worst.lost),))
