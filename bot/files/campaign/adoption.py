"""The monsters, spells, ranks and settings that come with a campaign. Nothing that the new server has is replaced."""

import re
from collections.abc import Mapping

from bot.files.campaign.archive import Archive
from bot.game.campaign import wounds
from bot.game.campaign.state import CampaignRecord, PreparedEncounter, RosterEntry, Sighting
from bot.game.core import Server
from bot.game.creatures.own_spells import namesake, stands_in_front_of
from bot.rules.core import limits
from bot.rules.creatures import Bestiary, Entry
from bot.rules.magic import OwnSpell
from bot.rules.ruleset import DEFAULT_RULES


def _renamed(entry: Entry) -> Entry:
    return entry.but(name=f"Imported {entry.name}"[: limits.NAME].rstrip(), also=())


def adopted(server: Server, archive: Archive, *, first: bool, by_manager: bool = False) -> Server:
    """Only a server's first campaign changes a rank, a setting or anything built in, since others would feel it."""
    if first and by_manager:
        rules = archive.settings.rules if server.rules == DEFAULT_RULES else None
        server = server.but(rules=rules or server.rules, options=archive.settings.options | server.options)
    here, entries = server.bestiary, {entry.name: entry for entry in server.entries}
    for entry in archive.bestiary:
        old = here.exact(entry.name)
        free = old is None or (first and old.name not in here.own)
        free = free and all(here.exact(spelling) in (None, old) for spelling in entry.also)
        new = entry if free else _renamed(entry)
        if old != entry and (free or here.exact(new.name) is None) and len(entries) < limits.SERVER_ENTRIES:
            entries.setdefault(new.name, new)
    ranks = archive.ranks | server.ranks if first else server.ranks
    return server.but(entries=tuple(entries.values()), spells=_spells(server, archive, first=first), ranks=ranks)


def _spells(server: Server, archive: Archive, *, first: bool) -> tuple[OwnSpell, ...]:
    free = (
        spell
        for spell in archive.spells
        if not namesake(spell.name, server.spells) and (first or not stands_in_front_of(spell))
    )
    return (*server.spells, *free)[: limits.SERVER_SPELLS]


def names_here(server: Server, archive: Archive) -> dict[str, str]:
    """What the server calls each of the file's monsters that it has."""
    here = server.bestiary
    return {
        entry.name: form.name
        for entry in archive.bestiary
        for form in (_renamed(entry), entry)
        if here.exact(form.name) == form
    }


class Settler:
    """Makes a record mean on this server what it meant on its own."""

    def __init__(self, server: Server, archive: Archive) -> None:
        self._there, self._here = Bestiary(archive.bestiary), server.bestiary
        self._rules = archive.charter.rules
        self._kinds: Mapping[str | None, str] = dict(names_here(server, archive).items())

    def settled(self, record: CampaignRecord) -> CampaignRecord:
        if isinstance(record, Sighting):
            return record.but(name=self._kinds.get(record.name, record.name))
        if isinstance(record, PreparedEncounter):
            placed = tuple(c.but(kind=self._kinds.get(c.kind, c.kind)) for c in record.scenario.combatants)
            return record.but(scenario=record.scenario.but(combatants=placed))
        return self._entry(record) if isinstance(record, RosterEntry) and record.spare_stats else record

    def _entry(self, entry: RosterEntry) -> RosterEntry:
        """Where the server lacks its kind of monster, it keeps its stats in plain terms."""
        was = wounds.stats_of(entry, self._there, self._rules)
        kind, lines = self._kinds.get(was.kind, was.kind), [entry.stats]
        if was.kind and kind:
            lines.append(re.sub(re.escape(was.kind), lambda _: kind, entry.stats, count=1, flags=re.IGNORECASE))
            lines.append(f"{kind}, {was.line()}")
        for line in lines:
            if wounds.stats_of(entry.but(stats=line), self._here, self._rules) == was.but(kind=kind):
                return entry.but(stats=line)
        return entry if len(was.line()) > limits.STAT_LINE else entry.but(stats=was.line(), spare_stats="")
