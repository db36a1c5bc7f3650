"""What the table has learned of each kind of creature."""

import re
from collections.abc import Iterable, Sequence

from bot.game.campaign.books import Books, books_of
from bot.game.campaign.state import CardSeen, Sighting
from bot.game.core import Combatant, Scene, Server
from bot.game.creatures.nature import RumorsHeard, change_nature, nature_of
from bot.game.creatures.own_actions import action_for
from bot.rules.core import limits, names
from bot.rules.creatures import Weakness, rank_of

UNKNOWN = "The party has learned nothing of"


def kind_of(creature: Combatant) -> str:
    return creature.stats.kind or re.sub(r" [0-9]+$", "", creature.name)


def sightings_of(present: Iterable[Combatant], server: Server, day: int) -> list[Sighting]:
    """From public facts alone. They have no ids of their own yet."""
    found = []
    for creature in (c for c in present if not c.hidden and c.parts):
        nature = nature_of(creature)
        known = tuple(weakness for weakness in nature.weaknesses if weakness.revealed)
        rumors = creature.part_or_blank(RumorsHeard).told
        cards = tuple(
            CardSeen(card=card, action=action_for(server, creature, rank_of(card)).name) for card in nature.seen
        )
        if known or rumors or cards:
            seen = Sighting(id=1, name=kind_of(creature), called=creature.name, day=day)
            found.append(seen.but(weaknesses=known, rumors=rumors, cards=cards))
    return found


def about(sightings: Iterable[Sighting], kind: str) -> list[Sighting]:
    return [sighting for sighting in sightings if names.fold(sighting.name) == names.fold(kind)]


def kinds_in(sightings: Iterable[Sighting]) -> list[str]:
    return sorted({names.fold(sighting.name): sighting.name for sighting in sightings}.values(), key=names.fold)


def kind_meant(sightings: Sequence[Sighting], typed: str) -> str:
    """A creature's own name stands for its kind."""
    kinds, own = kinds_in(sightings), {each.called: each.name for each in sightings if each.called}
    known = own | dict(zip(kinds, kinds, strict=True))
    meant = {known[name] for name in names.candidates(typed, known, str)}
    return meant.pop() if len(meant) == 1 else known[names.match(typed, known, str, UNKNOWN)]


def weaknesses_in(sightings: Iterable[Sighting]) -> list[Weakness]:
    """The latest word on each."""
    return list({names.fold(w.name): w for sighting in sightings for w in sighting.weaknesses}.values())


def remember(scene: Scene, books: Books, present: Iterable[Combatant]) -> None:
    for sighting in sightings_of(present, scene.server, books.charter.day):
        earlier = about(books.all(Sighting), sighting.name)
        known = weaknesses_in(earlier)
        weaknesses = tuple(weakness for weakness in sighting.weaknesses if weakness not in known)
        rumors = tuple(rumor for rumor in sighting.rumors if all(rumor not in old.rumors for old in earlier))
        if weaknesses or rumors or sighting.cards:
            books.put(sighting.but(id=books.new_id(), weaknesses=weaknesses, rumors=rumors))


def forget(books: Books, typed: str) -> str:
    books.require_referee("make the party forget")
    kind = kind_meant(books.all(Sighting), typed)
    for sighting in about(books.all(Sighting), kind):
        books.discard(sighting)
    return kind


def reveal_known_weaknesses(scene: Scene, newcomers: list[int]) -> None:
    books = books_of(scene)
    known = weaknesses_in(about(books.all(Sighting), kind_of(scene[newcomers[0]]))) if books else []
    for newcomer in newcomers if known else ():
        weaknesses = {names.fold(weakness.name): weakness for weakness in nature_of(scene[newcomer]).weaknesses}
        for weakness in known:
            weaknesses[names.fold(weakness.name)] = weaknesses.get(names.fold(weakness.name), weakness).but(
                revealed=True
            )
        change_nature(scene, newcomer, weaknesses=tuple(weaknesses.values())[: limits.WEAKNESSES])
