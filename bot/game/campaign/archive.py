"""A whole campaign as a file, and back again."""

import gzip
import json
import zlib
from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import SerializeAsAny, ValidationError

from bot.game.campaign import wounds
from bot.game.campaign.books import Books
from bot.game.campaign.state import (
    MOST_PREPARED,
    MOST_TRACKERS,
    NOTE_LENGTH,
    CampaignRecord,
    CampaignTracker,
    Charter,
    ChronicleEntry,
    Posting,
    PreparedEncounter,
    RosterEntry,
    Sighting,
)
from bot.game.scenarios import Scenario
from bot.game.scene import load_mechanics
from bot.rules import limits, names
from bot.rules.bestiary import Bestiary
from bot.rules.deck import Weakness
from bot.rules.model import Model
from bot.rules.refusal import Refusal, quote, within
from bot.rules.roster_files.row import MOST_ENTRIES, MOST_LEVEL
from bot.rules.ruleset import rulesets

FORMAT, VERSION = "chainmail-campaign", 1
UPLOAD_BYTES = 8_000_000
UNPACKED_BYTES = 50_000_000
NOT_A_CAMPAIGN = "That is not a campaign's file. Use one from /campaign export; a spreadsheet goes to /roster import."
_MOST = {RosterEntry: MOST_ENTRIES, CampaignTracker: MOST_TRACKERS, PreparedEncounter: MOST_PREPARED}


class Archive(Model):
    format: Literal["chainmail-campaign"]
    version: Literal[1]
    charter: Charter
    records: tuple[SerializeAsAny[CampaignRecord], ...] = ()
    ledger: tuple[Posting, ...] = ()
    chronicle: tuple[ChronicleEntry, ...] = ()


def pack(books: Books, ledger: Sequence[Posting], chronicle: Sequence[ChronicleEntry]) -> tuple[str, bytes]:
    """A file's name and content. It is compressed if it would otherwise be too big to upload again."""
    archive = Archive(
        format="chainmail-campaign",
        version=1,
        charter=books.charter,
        records=tuple(record for _, record in sorted(books.records.items())),
        ledger=tuple(ledger),
        chronicle=tuple(chronicle),
    )
    content = archive.as_json().encode()
    return ("campaign.json", content) if len(content) <= UPLOAD_BYTES else ("campaign.json.gz", gzip.compress(content))


def unpack(content: bytes, bestiary: Bestiary) -> Archive:
    load_mechanics()
    fields = _parsed(content)
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise Refusal(NOT_A_CAMPAIGN)
    if fields.get("version") != VERSION:
        raise Refusal(
            f"That file is of version {quote(str(fields.get('version')))}, and this bot reads version {VERSION}. "
            "Ask whoever runs the bot to upgrade it."
        )
    try:
        archive = Archive.model_validate(fields)
        _vet(archive, bestiary)
    except ValidationError as error:
        where = ".".join(map(str, error.errors()[0]["loc"]))
        raise Refusal(f"That campaign's file is damaged at {quote(where)}, so nothing was imported.") from error
    except Refusal as refused:
        raise Refusal(f"That campaign's file is damaged, so nothing was imported. {refused}") from refused
    return archive


def _parsed(content: bytes) -> object:
    try:
        if content.startswith(b"\x1f\x8b"):
            content = zlib.decompressobj(wbits=31).decompress(content, UNPACKED_BYTES + 1)
            if len(content) > UNPACKED_BYTES:
                raise Refusal(f"A file can unpack to at most {UNPACKED_BYTES // 1_000_000} MB.")
        fields: object = json.loads(content)
        if not all(text.encode().count(0) == 0 for text in _texts(fields)):
            raise Refusal("That campaign's file is damaged: it holds a NUL character.")
    except (ValueError, zlib.error, RecursionError) as error:
        raise Refusal(NOT_A_CAMPAIGN) from error
    return fields


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from _texts(part)


def _require(holds: object, what: str) -> None:
    if not holds:
        raise Refusal(f"Something is wrong with {what}.")


def _require_line(text: str, most: int = limits.NAME, *, may_be_empty: bool = False) -> None:
    _require((may_be_empty and not text) or names.clean(text, "A text", most) == text, quote(text))


def _vet(archive: Archive, bestiary: Bestiary) -> None:
    """A file may have been edited, so it is held to everything that a command would check."""
    _require_line(archive.charter.name)
    _require(archive.charter.rules in rulesets(), "its ruleset")
    ids = [*(record.id for record in archive.records), *(entry.id for entry in archive.chronicle)]
    _require(len(set(ids)) == len(ids), "its ids")
    _require(len({(posting.entry, posting.holder) for posting in archive.ledger}) == len(archive.ledger), "its ledger")
    for kind, most in _MOST.items():
        called = [names.fold(record.name) for record in archive.records if isinstance(record, kind)]
        _require(len(set(called)) == len(called) <= most, "its names, which are too many or repeated")
    for record in archive.records:
        _require_line(record.name)
        _vet_record(record, bestiary, archive.charter.rules)
    for posting in archive.ledger:
        _require_line(posting.holder_name)
        _require_line(posting.reason, limits.NOTE, may_be_empty=True)
    for entry in archive.chronicle:
        _require_line(entry.text, NOTE_LENGTH)
        _require(len(entry.fought or ()) <= limits.COMBATANTS, quote(entry.text))
        for participant in entry.fought or ():
            _require(wounds.is_sound(participant.health), quote(entry.text))
            for text in (participant.name, participant.side, *participant.conditions):
                _require_line(text)


def _vet_record(record: CampaignRecord, bestiary: Bestiary, rules: str) -> None:
    if isinstance(record, RosterEntry):
        stats, rolled = wounds.stats_of(record, bestiary, rules), record.hit_points
        _require(wounds.is_sound(record.health) and stats.count == record.health.count, f"the health of {record.name}")
        _require(not rolled or wounds.is_sound(record.health.but(sizes=rolled, damage=0)), f"the HP of {record.name}")
        _require_line(record.notes, NOTE_LENGTH, may_be_empty=True)
        within(record.level or 0, 0, MOST_LEVEL, "A level")
    elif isinstance(record, CampaignTracker):
        _require(record.most is None or 0 <= record.value <= record.most, f"the tracker {record.name}")
    elif isinstance(record, Sighting):
        _vet_weaknesses(record.weaknesses)
        for text in (*record.rumors, *(seen.action for seen in record.cards)):
            _require_line(text, limits.NOTE)
    else:
        _require(isinstance(record, PreparedEncounter), quote(record.name))
    if isinstance(record, PreparedEncounter):
        _vet_scenario(record.scenario, bestiary)


def _vet_weaknesses(weaknesses: Sequence[Weakness]) -> None:
    within(len(weaknesses), 0, limits.WEAKNESSES, "The number of a creature's weaknesses")
    for weakness in weaknesses:
        within(weakness.bonus, -limits.BONUS, limits.BONUS, "A weakness's bonus")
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
        bestiary.read(placement.stats, scenario.rules)
        _vet_weaknesses(placement.weaknesses)


def restore(books: Books, archive: Archive) -> None:
    """Into a campaign that has just been founded, and keeps its name and its founder."""
    ids = [*(record.id for record in archive.records), *(entry.id for entry in archive.chronicle)]
    placed = (each.scenario.combatants for each in archive.records if isinstance(each, PreparedEncounter))
    # An entry that has been removed may still be spoken of, and its id must not pass to another.
    ids += [*(posting.holder for posting in archive.ledger), *(c.entry or 0 for each in placed for c in each)]
    books.charter = archive.charter.but(
        name=books.charter.name,
        referees=tuple(dict.fromkeys((*books.charter.referees, *archive.charter.referees)))[: limits.REFEREES],
        last_id=max(ids, default=0),
        last_entry=max((posting.entry for posting in archive.ledger), default=0),
    )
    books.records |= {record.id: record for record in archive.records}
    books.chronicle |= {entry.id: entry for entry in archive.chronicle}
    books.postings += archive.ledger
