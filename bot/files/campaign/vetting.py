"""A campaign's file may have been edited, so it is held to everything that a command would check."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from bot.files.bestiary.checks import vet_entries, vet_spells
from bot.files.campaign.archive import Archive
from bot.game.campaign import wounds
from bot.game.campaign.state import (
    MOST_ENTRIES,
    MOST_LEVEL,
    MOST_PREPARED,
    MOST_TRACKERS,
    NOTE_LENGTH,
    CampaignRecord,
    CampaignTracker,
    ChronicleEntry,
    Posting,
    PreparedEncounter,
    RosterEntry,
    Sighting,
)
from bot.game.core.scenarios import Scenario
from bot.game.creatures.server_bestiary import MOST_CUES
from bot.game.dungeon.state import Expedition, Spoils
from bot.rules import house
from bot.rules.combat.specials import checked_specials, read_specials
from bot.rules.combat.typed_effects import read_effect_line
from bot.rules.core import Condition, Option, Refusal, checked_bonus, limits, names, quote, within
from bot.rules.core.house import NO_HOUSE_RULES
from bot.rules.creatures import Bestiary, CreatureAction, Rank, Weakness
from bot.rules.ruleset import rulesets

MOST_SERIAL = 2**39
_PRIME = 2**40 + 15
"""Above any holder. One number takes far less memory than a pair."""
_MOST: dict[type[CampaignRecord], int] = {
    RosterEntry: MOST_ENTRIES,
    CampaignTracker: MOST_TRACKERS,
    PreparedEncounter: MOST_PREPARED,
}


def _require(holds: object, what: str) -> None:
    if not holds:
        raise Refusal(f"Something is wrong with {what}.")


def _require_line(text: str, most: int = limits.NAME, *, may_be_empty: bool = False) -> None:
    if (may_be_empty and not text) or _is_plainly_clean(text, most):
        return
    composed = unicodedata.normalize("NFC", text)  # cleaning may have left an accent beside its letter
    if len(text) > 10 * most or names.clean(text, "A name or a text", most) != composed:
        raise Refusal(f"{quote(text[:100])} is too long, or has stray spaces, a line break or an invisible character.")


def _is_plainly_clean(text: str, most: int) -> bool:
    """Cleaning looks at each character in turn, which is too slow for fifty million."""
    is_tidy = len(text) <= most and text.isprintable() and "  " not in text and not text.endswith(" ")
    return is_tidy and bool(names.fold(text[:1]))


def vet_head(archive: Archive) -> None:
    charter, settings = archive.charter, archive.settings
    _require_line(charter.name)
    _require(charter.rules in rulesets(), "its ruleset")
    _require(all(0 <= each <= MOST_SERIAL for each in (charter.last_id, charter.last_entry, charter.day)), "its ids")
    house.vetted(charter.house_rules)
    with house.book_for(NO_HOUSE_RULES).applied():  # a bestiary serves every campaign of its server
        vet_entries(archive.bestiary)
        vet_spells(archive.spells)
    vet_ranks(archive.ranks)
    _require(settings.rules is None or settings.rules in rulesets(), "its server's ruleset")
    for name, value in settings.options.items():
        offers = (rules.offered[name] for rules in rulesets().values() if name in rules.offered)
        _require(any(_takes(option, name, value) for option in offers), f"its server's option {quote(name)}")


def _takes(option: Option, name: str, value: str) -> bool:
    return value in option.values or (option.kind == "duration" and option.read(name, value) == value)


class Contents:
    """What must hold across a file's batches, and the highest numbers that they use."""

    def __init__(self) -> None:
        self.last_id, self.last_entry = 0, 0
        self._ids: set[int] = set()
        self._names: dict[type[CampaignRecord], set[str]] = {kind: set() for kind in _MOST}

    @property
    def entries(self) -> int:
        return len(self._names[RosterEntry])

    def _add_id(self, key: int) -> None:
        _require(key not in self._ids and key <= MOST_SERIAL, "its ids")
        self._ids.add(key)
        self.last_id = max(self.last_id, key)

    def add_records(self, records: Iterable[CampaignRecord]) -> None:
        for record in records:
            self._add_id(record.id)
            if (called := self._names.get(type(record))) is not None:
                is_new = names.fold(record.name) not in called
                _require(is_new and len(called) < _MOST[type(record)], "its names, which are too many or repeated")
                called.add(names.fold(record.name))
            # An entry that has been removed may still be spoken of, and its id must not pass to another.
            if isinstance(record, PreparedEncounter):
                self.last_id = max([self.last_id, *(placed.entry or 0 for placed in record.scenario.combatants)])

    def add_chronicle(self, entries: Iterable[ChronicleEntry]) -> None:
        for entry in entries:
            self._add_id(entry.id)
            _require_line(entry.text, NOTE_LENGTH)
            for name in (entry.winner, *(name for ridden in entry.jousts for name in (*ridden.knights, ridden.winner))):
                _require_line(name or "", may_be_empty=True)
            if entry.fought:
                sound = all(wounds.is_sound(participant.health) for participant in entry.fought)
                _require(sound and len(entry.fought) <= limits.COMBATANTS, quote(entry.text))
                for text in {text for each in entry.fought for text in (each.name, each.side, *each.conditions)}:
                    _require_line(text)

    def add_ledger(self, postings: Iterable[Posting]) -> None:
        """All of it at once."""
        seen: set[int] = set()
        for posting in postings:
            _require((key := posting.entry * _PRIME + posting.holder) not in seen, "its ledger")
            seen.add(key)
            _require_line(posting.holder_name)
            _require_line(posting.reason, limits.NOTE, may_be_empty=True)
            self.last_id, self.last_entry = max(self.last_id, posting.holder), max(self.last_entry, posting.entry)


def vet_record(record: CampaignRecord, bestiary: Bestiary, rules: str) -> None:
    _require_line(record.name)
    if isinstance(record, RosterEntry):
        rolled = record.hit_points
        wounds.stats_of(record, bestiary, rules)
        _require(wounds.is_sound(record.health), f"the health of {record.name}")
        _require(not rolled or wounds.is_sound(record.health.but(sizes=rolled, damage=0)), f"the HP of {record.name}")
        _require_line(record.notes, NOTE_LENGTH, may_be_empty=True)
        within(record.level or 0, 0, MOST_LEVEL, "A level")
        _vet_conditions(record.conditions, record.name)
    elif isinstance(record, CampaignTracker):
        _require(record.most is None or 0 <= record.value <= record.most, f"the tracker {record.name}")
    elif isinstance(record, Sighting):
        _vet_weaknesses(record.weaknesses)
        _require_line(record.called, may_be_empty=True)
        for text in (*record.rumors, *(seen.action for seen in record.cards)):
            _require_line(text, limits.NOTE)
    elif isinstance(record, Expedition):
        moments = (record.now, *(step.before for step in record.earlier))
        _vet_conditions((effect.condition for moment in moments for effect in moment.effects), "an expedition")
        for meeting in record.waiting:
            _require_line(meeting.wanderers.creature, limits.STAT_LINE)
    else:
        _require(isinstance(record, PreparedEncounter | Spoils), quote(record.name))
    if isinstance(record, PreparedEncounter):
        _vet_scenario(record.scenario, bestiary)


def _vet_conditions(conditions: Iterable[Condition], whose: str) -> None:
    for held in conditions:
        _require_line(held.name)
        sound = held.members is None or 1 <= held.members <= limits.GROUP
        _require(sound and all(0 <= at < limits.GROUP for at in held.at), f"the conditions of {whose}")


def _vet_weaknesses(weaknesses: Sequence[Weakness]) -> None:
    within(len(weaknesses), 0, limits.WEAKNESSES, "The number of a creature's weaknesses")
    for weakness in weaknesses:
        checked_bonus(weakness.bonus, "A weakness's bonus")
        _require_line(weakness.name, limits.NOTE)
        for text in (weakness.rumor, weakness.part or ""):
            _require_line(text, limits.NOTE, may_be_empty=True)


def _vet_scenario(scenario: Scenario, bestiary: Bestiary) -> None:
    _require(scenario.rules in rulesets() and len(scenario.combatants) <= limits.COMBATANTS, "a prepared encounter")
    _require_line(scenario.title, may_be_empty=True)
    offered = rulesets()[scenario.rules].offered
    for name, value in scenario.options.items():
        _require(name in offered and offered[name].read(name, value) == value, f"the option {quote(name)}")
    for note in scenario.notes:
        _require_line(note, limits.NOTE)
    for placement in scenario.combatants:
        for text in (placement.name, placement.side, placement.kind or placement.name):
            _require_line(text)
        _require(len(set(placement.deck)) == len(placement.deck), f"the deck of {placement.name}")
        _require(placement.player is None or 0 < placement.player < 2**63, f"the player of {placement.name}")
        _require(0 <= (placement.entry or 0) <= MOST_SERIAL, f"the roster entry of {placement.name}")
        _require(placement.members is None or 1 <= placement.members <= limits.GROUP, f"the size of {placement.name}")
        bestiary.stored(placement.stats, scenario.rules)
        _vet_weaknesses(placement.weaknesses)
        _vet_specials(placement.specials, f"the specials of {placement.name}")


def _vet_specials(lines: tuple[str, ...], what: str) -> None:
    _require(len(set(lines)) == len(lines) <= limits.SPECIALS, what)
    for line in lines:
        _require_line(line, limits.SPECIAL)
    read_specials(lines)
    checked_specials(lines)


def vet_ranks(ranks: Mapping[Rank, CreatureAction]) -> None:
    for rank, action in ranks.items():
        what = f"rank {rank} of the rank table"
        _require_line(action.name)
        _require(1 <= len(action.cues) <= MOST_CUES and max(map(len, action.cues)) <= limits.NOTE, what)
        _require(0 <= action.hits <= limits.HIT_DICE and action.save in (None, *range(1, 7)), what)
        _require(len(set(action.effects)) == len(action.effects), what)
        if action.also:
            _require_line(action.also, limits.SPECIAL)
            read_effect_line(action.also)
        _require(rank != "A" or not (action.strikes or action.flies), what)
