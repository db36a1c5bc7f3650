"""Roster entries in an encounter: bringing them in, and holding each to one fight."""

from collections.abc import Iterable, Sequence

from bot.game.campaign import wounds
from bot.game.campaign.books import Books
from bot.game.campaign.roster import InAFight
from bot.game.campaign.state import Fighting, RosterEntry
from bot.game.combat import arrivals
from bot.game.core import Combatant, Encounter, Header, Part, RefereeNote, Scene, SecretPart
from bot.rules.core import Health, Refusal, listed, names
from bot.rules.core.company import Company, Individual

ONE_FIGHT = "Nobody can be in two at once: its referee can end it, or /remove them from it."
WHOLE_PARTY = "party"


class OfCampaign(SecretPart):
    """The encounter counts in this campaign, since one of the campaign's referees started it or said so."""

    campaign: int
    aside: dict[int, int] = {}
    """For a roster entry, how many of its standing members are not in the encounter."""
    away: dict[int, Company] = {}
    """Who those are, with their wounds. Any who are not here are unhurt."""


class Copied(Part):
    """It came with the wounds of a roster entry that was not free."""


class Enrolled(Part):
    """The combatant is this roster entry, or a part of it."""

    campaign: int
    entry: int
    came_with: tuple[int, int] = (0, 0)
    """The whole entry's losses and damage on arriving, in this encounter's measure."""


def campaign_id_of(header: Header) -> int | None:
    link = header.part(OfCampaign)
    return link.campaign if link else None


def entry_id_of(combatant: Combatant | None) -> int | None:
    enrolled = combatant.part(Enrolled) if combatant else None
    return enrolled.entry if enrolled else None


def pieces_of(combatants: Iterable[Combatant], campaign: int) -> dict[int, list[Combatant]]:
    """By roster entry. A unit that was split has several."""
    pieces: dict[int, list[Combatant]] = {}
    for combatant in combatants:
        if (enrolled := combatant.part(Enrolled)) and enrolled.campaign == campaign:
            pieces.setdefault(enrolled.entry, []).append(combatant)
    return pieces


def require_same_entry(one: Combatant, other: Combatant) -> None:
    """Before two units become one."""
    if entry_id_of(one) != entry_id_of(other):
        raise Refusal(
            f"{one.name} and {other.name} are not parts of one roster entry, so the campaign could not tell whose "
            "losses were whose. Keep them apart."
        )


def _here(encounter: Encounter) -> Fighting:
    return Fighting(encounter.id, encounter.channel_id)


def bind(scene: Scene, books: Books) -> None:
    scene.remember(OfCampaign(campaign=books.before.id))
    for entry, pieces in pieces_of(scene.combatants.values(), books.before.id).items():
        record, here = books.records.get(entry), _here(scene.before)
        if isinstance(record, RosterEntry) and books.fights.setdefault(entry, here) == here:
            whole = measured(scene, record)
            leave_behind(scene, entry, whole.individuals[sum(piece.health.count for piece in pieces) :], whole.health)
            continue
        for piece in pieces:
            scene.put(piece.without(Enrolled).with_part(Copied()))
        scene.emit(RefereeNote(about=scene.who(pieces[0]), text="is not free, so this fight will leave them no wound."))


def measured(scene: Scene, entry: RosterEntry) -> Company:
    """The entry as it stands, under this encounter's rules."""
    stats = wounds.stats_of(entry, scene.server.bestiary, scene.rules.key)
    whole = wounds.unhurt(stats, entry.hit_points, scene.rules, scene.options, scene.dice)
    return Company(health=whole.with_wounds_of(entry.health), conditions=entry.conditions)


def set_aside(scene: Scene, entry: int | None, members: int) -> None:
    """So many more of the entry's members stand outside the encounter, and are no losses."""
    if entry is not None and members and (link := scene.header.part(OfCampaign)):
        aside = link.aside | {entry: link.aside.get(entry, 0) + members}
        scene.remember(link.but(aside={key: n for key, n in aside.items() if n}))


def leave_behind(scene: Scene, entry: int | None, members: Sequence[Individual], like: Health) -> None:
    """These stand outside the encounter, and will come home as they are now."""
    set_aside(scene, entry, len(members))
    if entry is not None and members and (link := scene.header.part(OfCampaign)):
        earlier = link.away[entry].individuals if entry in link.away else []
        scene.remember(link.but(away=link.away | {entry: Company.formed([*earlier, *members], like)}))


def outside(scene: Scene, entry: int) -> tuple[int, list[Individual]]:
    """How many of the entry stand outside the encounter, and those of them who are known."""
    link = scene.header.part(OfCampaign) or OfCampaign(campaign=0)
    return link.aside.get(entry, 0), link.away[entry].individuals if entry in link.away else []


def _call_back(scene: Scene, entry: int) -> None:
    if (link := scene.header.part(OfCampaign)) and (entry in link.aside or entry in link.away):
        aside = {key: members for key, members in link.aside.items() if key != entry}
        scene.remember(link.but(aside=aside, away={key: each for key, each in link.away.items() if key != entry}))


def _elsewhere(scene: Scene, books: Books, entry: RosterEntry) -> Fighting | None:
    """A stranger's practice fight takes a copy, and learns nothing of where the original is."""
    fight = books.fights.get(entry.id)
    matters = campaign_id_of(scene.header) == books.before.id or entry.player == scene.actor.user
    return fight if matters and fight != _here(scene.before) else None


def is_present(scene: Scene, books: Books, entry: RosterEntry) -> bool:
    return entry.id in pieces_of(scene.combatants.values(), books.before.id)


def muster(scene: Scene, books: Books, entry: RosterEntry, side: str, *, hidden: bool = False) -> Combatant:
    """The entry as a combatant with its present wounds, not yet in the encounter."""
    if is_present(scene, books, entry):
        raise Refusal(f"{entry.name} is already here.")
    return _whole(scene, books, entry, side, hidden=hidden)


def muster_part(scene: Scene, books: Books, entry: RosterEntry, side: str, members: int, *, hidden: bool) -> Combatant:
    """Up to so many more of a unit, from those who are not here yet."""
    here = sum(piece.health.count for piece in pieces_of(scene.combatants.values(), books.before.id).get(entry.id, ()))
    left = entry.health.standing - here
    if left < 1:
        raise Refusal(f"{entry.name} has nobody left to bring.")
    whole, members = _whole(scene, books, entry, side, hidden=hidden), min(members, left)
    ranks = Company.of(whole).individuals[here:]
    leave_behind(scene, entry.id, ranks[members:], whole.health)
    return _part_of(whole, ranks[:members])


def _whole(scene: Scene, books: Books, entry: RosterEntry, side: str, *, hidden: bool) -> Combatant:
    if fight := _elsewhere(scene, books, entry):
        raise InAFight(entry.name, fight, ONE_FIGHT)
    if entry.dead:
        raise Refusal(f"{entry.name} is dead. The referee can change that with /roster edit.")
    stats = wounds.stats_of(entry, scene.server.bestiary, scene.rules.key)
    health = measured(scene, entry).health
    enrolled = Enrolled(campaign=books.before.id, entry=entry.id, came_with=(health.lost, health.damage))
    _call_back(scene, entry.id)
    return Combatant(
        id=scene.new_id(),
        name=entry.name,
        stats=stats,
        health=health,
        conditions=entry.conditions,
        side=side,
        player=entry.player,
        hidden=hidden,
        parts=(enrolled, *entry.damage),
    )


def detach(scene: Scene, whole: Combatant, members: int | None, *, separate: bool) -> list[Combatant]:
    """Only so many of a unit's standing members, as one group or one by one."""
    standing = whole.health.standing
    members = standing if members is None else members
    if members > standing:
        raise Refusal(f"{whole.name} has only {standing} standing. Recruit more with /roster edit.")
    if members == standing and not (separate and members > 1):
        return [whole]
    ranks = Company.of(whole).individuals
    leave_behind(scene, entry_id_of(whole), ranks[members:], whole.health)
    if not separate or members == 1:
        return [_part_of(whole, ranks[:members])]
    arrivals.require_room(scene, members)
    called = arrivals.numbered(scene, whole.name, members)
    return [_part_of(whole, [one]).but(id=scene.new_id(), name=name) for name, one in zip(called, ranks, strict=False)]


def _part_of(whole: Combatant, members: Sequence[Individual]) -> Combatant:
    return whole.but(stats=whole.stats.but(count=len(members))).made_up_as(Company.formed(members, whole.health))


def party_of(books: Books) -> list[RosterEntry]:
    """Those with a player, or on a roster where nobody has one, everyone."""
    living = [entry for entry in books.all(RosterEntry) if not entry.dead and not entry.is_object]
    return [entry for entry in living if entry.player] or living


def bring_party(scene: Scene, books: Books, side: str, *, hidden: bool) -> None:
    present = pieces_of(scene.combatants.values(), books.before.id)
    absent = [entry for entry in party_of(books) if entry.id not in present]
    ready = [entry for entry in absent if entry.fit and not _elsewhere(scene, books, entry)]
    if not ready:
        for entry in absent:
            if fight := _elsewhere(scene, books, entry):
                raise InAFight(entry.name, fight, ONE_FIGHT)
        raise Refusal("Nobody of the party is left to bring. /roster list shows who there is.")
    arrivals.require_room(scene, len(ready))
    for entry in ready:
        arrivals.enter(scene, [_whole(scene, books, entry, side, hidden=hidden)], from_roster=True)
    if left := [entry.name for entry in absent if not entry.fit or _elsewhere(scene, books, entry)]:
        scene.emit(RefereeNote(text=f"Left out, as fallen or in another fight: {listed(left)}."))


def own_character(books: Books, typed: str | None) -> RosterEntry | None:
    """The entry that a player means by /join. None if they have none."""
    own = [entry for entry in books.all(RosterEntry) if entry.player == books.actor.user]
    if typed is not None:
        entry = books.named(RosterEntry, typed)
        if entry is None and names.candidates(typed, own, lambda each: each.name):
            entry = names.match(typed, own, lambda each: each.name, "")
        entry = entry or (books.find_entry(typed) if books.all(RosterEntry) else None)
        if entry and entry.player != books.actor.user:
            raise Refusal(f"{entry.name} is not yours. The referee can /add them, or give them to you in /roster edit.")
        return entry
    living = [entry for entry in own if not entry.dead] or own
    choices = [entry for entry in living if is_character(books, entry)] or living
    choices = [entry for entry in choices if entry.fit] or choices
    if len(choices) > 1:
        raise Refusal(f"Say who joins, in the name option: {listed((entry.name for entry in choices), 'or')}.")
    return choices[0] if choices else None


def free_to_join(books: Books, encounter: Encounter) -> list[RosterEntry]:
    """This person's entries that are fit, and in no fight."""
    here = pieces_of(encounter.combatants.values(), books.before.id)
    own = (entry for entry in books.all(RosterEntry) if entry.player == books.actor.user and entry.fit)
    return [entry for entry in own if entry.id not in here and entry.id not in books.fights]


def is_character(books: Books, entry: RosterEntry) -> bool:
    stats = wounds.stats_of(entry, books.server.bestiary, books.charter.rules)
    like = Combatant(id=0, name=entry.name, stats=stats, health=entry.health, side="", player=entry.player)
    return like.is_player_character


def characters_of(books: Books) -> list[RosterEntry]:
    party = party_of(books)
    return [entry for entry in party if is_character(books, entry)] or party


def moves_entries(before: Encounter, after: Encounter, changed: Sequence[int]) -> bool:
    """Whether an action may have changed who is held to this fight. It looks only at what changed."""
    was, now = campaign_id_of(before.header), campaign_id_of(after.header)
    if was is None and now is None:
        return False
    return (was, before.header.open) != (now, after.header.open) or any(
        entry_id_of(before.combatants.get(key)) != entry_id_of(after.combatants.get(key)) for key in changed
    )


def held_by(encounter: Encounter, campaign: int) -> set[int]:
    counts = encounter.header.open and campaign_id_of(encounter.header) == campaign
    return set(pieces_of(encounter.combatants.values(), campaign)) if counts else set()


def hold_to_fight(books: Books, before: Encounter, after: Encounter) -> None:
    """Brings the campaign's record of who fights where into line with the encounter."""
    here, was, now = _here(after), held_by(before, books.before.id), held_by(after, books.before.id)
    for entry in [entry for entry, fight in books.fights.items() if fight == here and entry not in now]:
        del books.fights[entry]
        books.involved.add(entry)
    for entry in sorted((now - was) & books.records.keys()):
        if (fight := books.fights.setdefault(entry, here)) != here:
            raise InAFight(books.records[entry].name, fight, ONE_FIGHT)
        books.involved.add(entry)
