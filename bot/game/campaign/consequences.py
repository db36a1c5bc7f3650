"""What a fight leaves behind: wounds on the roster, lore, and a page of the chronicle."""

from collections.abc import Container, Sequence

from bot.game.campaign import enrolment, lore, standing, wounds
from bot.game.campaign.books import Books, books_of
from bot.game.campaign.enrolment import Copied, Enrolled
from bot.game.campaign.state import Participant, RosterEntry
from bot.game.combat.ending import finish_of
from bot.game.combat.lasting import undrained
from bot.game.core import Combatant, Event, LastingPart, Part, RefereeNote, Scene, Who
from bot.game.joust import JoustsRidden
from bot.rules.core import Health, names
from bot.rules.core.company import Company, Individual


class Chronicled(Event):
    campaign: str
    counted: bool = True
    """False when no referee of the campaign started the encounter, or said that it counts."""
    not_kept: tuple[Who, ...] = ()


class NotKept(Part):
    """On an encounter that has ended: who may still be put on the roster."""

    who: tuple[int, ...] = ()
    amended: bool = False
    """Some have been since, so the last action is no longer the end."""

    def public(self, seen: Container[int]) -> "NotKept":
        return self.but(who=tuple(each for each in self.who if each in seen))


def write_back_to_campaign(scene: Scene) -> None:
    books, present = standing.counting_books(scene), list(scene.combatants.values())
    if books is None:
        if (unchanged := books_of(scene)) and any(c.part(Enrolled) for c in present if not c.hidden):
            scene.emit(Chronicled(campaign=unchanged.charter.name, counted=False))
        return
    strays = _strays(scene, books, present)
    for entry, pieces in enrolment.pieces_of(present, books.before.id).items():
        _come_home(scene, books, entry, pieces)
    lore.remember(scene, books, present)
    _warn_of(scene, [c for c in strays if c.hidden])
    if fought := tuple(_participant(scene, c) for c in present if not c.hidden):
        finish, jousts = finish_of(scene), scene.header.part_or_blank(JoustsRidden).results
        page = {"turns": scene.header.turn, "winner": finish and finish.winner, "jousts": jousts}
        secret = not (scene.header.turn or jousts or any(map(_has_fought, present)))
        books.write_chronicle(scene.header.name or "A fight", fought=fought, secret=secret, **page)
        if not_kept := [c for c in strays if not c.hidden]:
            scene.remember(NotKept(who=tuple(c.id for c in not_kept)))
        scene.emit(Chronicled(campaign=books.charter.name, not_kept=tuple(map(scene.who, not_kept))))


def _has_fought(c: Combatant) -> bool:
    """A set-up in which nobody has was never played, and its page would only give the surprise away."""
    enrolled = c.part(Enrolled)
    return bool(c.attacked_at) or (c.health.lost, c.health.damage) not in ((0, 0), enrolled and enrolled.came_with)


def _home_of(scene: Scene, books: Books, entry_id: int | None) -> RosterEntry | None:
    """The roster entry, if this fight holds it."""
    entry, fight = books.records.get(entry_id or 0), books.fights.get(entry_id or 0)
    return entry if isinstance(entry, RosterEntry) and fight and fight.encounter_id == scene.before.id else None


def _strays(scene: Scene, books: Books, leaving: Sequence[Combatant]) -> list[Combatant]:
    """Those who have a player or a roster entry's name, and whose wounds have no entry to go to."""
    known = {names.fold(entry.name) for entry in books.all(RosterEntry)}
    expected = (c for c in leaving if c.player is not None or names.fold(c.name) in known or c.part(Copied))
    return [c for c in expected if _home_of(scene, books, enrolment.entry_id_of(c)) is None]


def _warn_of(scene: Scene, strays: Sequence[Combatant]) -> None:
    for c in (c for c in strays if not c.health.is_whole):
        scene.emit(
            RefereeNote(about=scene.who(c), text="did not come from the roster, so it keeps no wound of theirs.")
        )


def leave_early(scene: Scene, leaving: Sequence[Combatant]) -> None:
    """Those who are removed from a fight take their wounds with them, and are free for another."""
    books = standing.counting_books(scene)
    if books is None:
        return
    lore.remember(scene, books, leaving)
    _warn_of(scene, _strays(scene, books, leaving))
    gone = {c.id for c in leaving}
    for entry, pieces in enrolment.pieces_of(scene.combatants.values(), books.before.id).items():
        if all(piece.id in gone for piece in pieces):
            _come_home(scene, books, entry, pieces)
            continue
        for piece in (piece for piece in pieces if piece.id in gone):
            enrolment.leave_behind(scene, entry, wounds.lasting(piece).individuals, piece.health)


def _participant(scene: Scene, c: Combatant) -> Participant:
    return Participant(
        name=c.name,
        side=c.side,
        health=c.health.summary(),
        player=c.player,
        veiled=scene.is_veiled(c),
        conditions=(*scene.sequence.fate_remarks(scene, c), *(held.name for held in c.conditions if not c.in_fight)),
        is_object=c.stats.is_object,
    )


def lasting_damage(c: Combatant) -> tuple[LastingPart, ...]:
    return tuple(filter(None, (part.kept() for part in c.parts if isinstance(part, LastingPart))))


def _come_home(scene: Scene, books: Books, entry_id: int, pieces: Sequence[Combatant]) -> None:
    pieces = list(map(undrained, pieces))
    entry, first = _home_of(scene, books, entry_id), pieces[0]
    if entry is None:
        return
    stats = wounds.stats_of(entry, scene.server.bestiary, scene.rules.key)
    if not entry.hit_points and first.health.scale == "HP" and wounds.same_body(stats, first.stats):
        entry = entry.but(hit_points=first.health.sizes)
    came = enrolment.measured(scene, entry).health
    company = _gathered(came.whole(), pieces, *enrolment.outside(scene, entry_id))
    # Hit points belong to their members, in whatever order they come home.
    rolled = came.scale == "HP" and all(wounds.same_body(stats, c.stats.but(count=stats.count)) for c in pieces)
    health = came.manned_by(company.health.members) if rolled else came.with_wounds_of(company.health)
    enrolled = first.part(Enrolled)
    # Another ruleset may measure too coarsely to show an old wound, which must not cure it.
    if enrolled and (health.lost, health.damage) == enrolled.came_with and health.behind == came.behind:
        health = entry.health
    books.put(wounds.made_up_as(entry, company.but(health=health)).but(damage=lasting_damage(first)))


def _gathered(whole: Health, pieces: Sequence[Combatant], aside: int, away: Sequence[Individual]) -> Company:
    """The pieces as one again, with those who stood aside."""
    first = pieces[0]
    if whole.count == first.health.count == 1:
        return wounds.lasting(first)
    ranks = [one for piece in pieces for one in wounds.lasting(piece).individuals]
    standing = min(max(len(ranks) + aside, 0), whole.count)
    unhurt = [Individual(member) for member in whole.members[::-1]]
    like = first.health.but(count=whole.count, sizes=first.health.sizes[:1])
    return Company(health=like).manned_by([*ranks, *away, *unhurt][:standing])
