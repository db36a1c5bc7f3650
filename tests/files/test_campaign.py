import asyncio
import gzip
import json
import random
from unittest.mock import patch

import pytest

from bot.display.campaign import chronicle, imports, lore, roster, status
from bot.files.campaign import packing, streaming, unpacking, vetting
from bot.game.campaign import calendar, ledger, prepared, trackers
from bot.game.campaign.state import RosterEntry, Sighting
from bot.game.combat.overrides import Hit
from bot.game.core import Actor
from bot.game.core.sight import Sight
from bot.game.creatures.deck import Draw, Resolve
from bot.game.creatures.server_bestiary import RankEdit, save_entry
from bot.game.creatures.weaknesses import Reveal
from bot.game.encounter.combatants import Add
from bot.game.siege.vessels import Vessel
from bot.rules.core.refusal import Refusal
from bot.rules.creatures.bestiary import built_in
from bot.rules.creatures.deck import deck_tables
from bot.store import campaign_drafts
from bot.store.database import Unavailable
from tests.support.campaign import caller
from tests.support.game import BOB, REF
from tests.support.transfers import transfers_of, whole_campaign

MANAGER = Actor(BOB.user, manager=True)


@pytest.fixture
async def whole(marches):
    gull = await marches.enrol("Gull", "bireme")
    await marches.encounters.servers.change(1, lambda server: save_entry(server, "red dragon", "12 HD"))
    await marches.encounters.servers.change(1, lambda server: RankEdit(name="Stomp").applied(server, "3"))
    await marches.fight(Add("Aldric"), Hit("Aldric", 1), Add("Wyrm", "red dragon"), Reveal(), Draw(), Resolve())
    encounter = await marches.encounters.latest(1)

    def fill(books):
        books.put(gull.but(damage=(Vessel(lost_move=1),)))
        prepared.prepare(books, Sight(encounter.header, encounter.combatants, REF), "Lair", "It smells of smoke")
        trackers.set_tracker(books, "Doom", 1, 6, 1, secret=True)
        ledger.award(books, 50, "xp", "Aldric", "Valor")
        calendar.note(books, "The duke lies", secret=True)

    await marches.change(fill)
    return await whole_campaign(marches.encounters, caller())


def far(by=BOB):
    return caller(by, channel=2, guild=2)


async def exported(marches):
    return (await transfers_of(marches.encounters).export_campaign(caller()))[1]


async def bring(marches, content, by=None, name=None):
    return await transfers_of(marches.encounters).import_campaign(by or far(MANAGER), content, name)


async def rows_stored(marches):
    tables = ("campaigns", "campaign_records", "ledger", "chronicle", "campaign_channels", "servers")
    return [(await marches.database.fetch(f"SELECT COUNT(*) FROM {table}"))[0][0] for table in tables]


@pytest.fixture
async def content(marches, whole):
    return (await exported(marches))[0][1]


@pytest.mark.parametrize(("most", "name"), [(8_000_000, "campaign.json"), (3_900, "campaign.json.gz")])
async def test_a_campaign_moves_with_nothing_lost(marches, whole, most, name):
    with patch.object(packing, "UPLOAD_BYTES", most):
        ((called, content),) = await exported(marches)
    with patch.object(unpacking, "BATCH_LENGTH", 100):
        await bring(marches, content)
    books, *lines = await whole_campaign(marches.encounters, far())
    assert (called, books.records, lines) == (name, whole[0].records, list(whole[1:]))
    assert books.charter == whole[0].charter.but(referees=(BOB.user, REF.user))


@pytest.mark.parametrize(
    "edit",
    [
        lambda fields: json.dumps(fields, indent=2, sort_keys=True).encode(),
        lambda fields: json.dumps(fields, ensure_ascii=False).encode("utf-16"),
        lambda fields: json.dumps(fields, ensure_ascii=False).encode("utf-8-sig"),
        lambda fields: json.dumps(fields | {"version": "1"}).encode(),
        lambda fields: f"```json\n{json.dumps(fields)}\n```\n".encode(),
    ],
    ids=["sorted", "utf-16", "mark", "quoted version", "fence"],
)
async def test_a_file_as_an_editor_saves_it_is_read_across_any_seam(marches, whole, content, edit):
    with patch.object(streaming, "LONGEST_PIECE", 5_000):
        await bring(marches, edit(json.loads(content)))
    books, *lines = await whole_campaign(marches.encounters, far())
    assert (books.records, lines) == (whole[0].records, list(whole[1:]))


HEAD = b'{"format": "chainmail-campaign", "version": 1, "charter": {"name": "A", "rules": "d6", "referees": [1]}'
POSTING = b'{"entry": 1, "holder": 0, "holder_name": "Party", "kind": "gold", "amount": 1, "day": 1}'
WRONG = {
    "csv": (b"name,stats\n", "not a campaign's file"),
    "binary": (b"\x89PNG\xff\xfe", "not a campaign's file"),
    "deep": (b'{"x": ' + b"[" * 100_000, "not a campaign's file"),
    "bad gzip": (gzip.compress(HEAD + b"}")[:-9], "damaged or cut short"),
    "surrogate": (HEAD.replace(b'"A"', b'"\\ud800"') + b"}", "damaged"),
    "code page": (HEAD.replace(b'"A"', b'"Zo\xeb"') + b"}", "save it again as UTF-8"),
    "newer": (b'{"format": "chainmail-campaign", "version": 3}', "version “3”.*upgrade"),
    "no version": (b'{"format": "chainmail-campaign", "version": "one"}', "should be a whole number"),
    "empty": (b'{"format": "chainmail-campaign", "version": 1}', "damaged at “charter”"),
    "last comma": (HEAD + b",\n}", "line 2.*no comma before a closing bracket"),
    "comma in a list": (HEAD + b', "ledger": [' + POSTING + b",]}", "no comma before a closing bracket"),
    "comma in an item": (HEAD.replace(b"[1]", b"[1], ") + b"}", "no comma before a closing bracket"),
    "no comma": (HEAD + b' "ledger": []}', "a comma is missing"),
    "cut": (HEAD[:-20], "cut short"),
    "twice": (HEAD + b', "ledger": [], "ledger": []}', "twice"),
    "nul": (HEAD.replace(b'"A"', b'"A\\u0000"') + b"}", "NUL"),
    "raw nul": (HEAD + b"}\0", "NUL"),
    "long": (HEAD + b', "ledger": ["' + b"x" * 7_000_000 + b'"]}', "longer than 3,000,000"),
    "repeated": (HEAD + b', "ledger": [' + POSTING + b"," + POSTING + b"]}", "its ledger"),
    "rounded": (HEAD.replace(b"[1]", b"[1456074443980800056.0]") + b"}", "may have been rounded"),
    "comment": (b"// Mine\n" + HEAD + b"}", "JSON allows no comments"),
    "spaces": (HEAD.replace(b'"A"', b'" A"') + b"}", "stray spaces"),
    "option": (HEAD + b', "settings": {"options": {"cards": "@everyone"}}}', "server's option"),
    "bomb": (gzip.compress(bytes(50_000_001), 1), "at most 50 MB"),
    "crowd": (HEAD + b', "records": [' + b'{"tag": "RosterEntry"},' * 2_001 + b"never read", "at most 2,000 entries"),
}


@pytest.mark.parametrize("case", WRONG)
def test_a_wrong_file_is_refused_by_cause(case):
    with pytest.raises(Refusal, match=WRONG[case][1]):
        unpacking.vetted(unpacking.unpack(WRONG[case][0]))


def test_a_bad_item_is_numbered_from_the_start_of_its_list():
    postings = b"".join(POSTING.replace(b"1", b"%d" % n, 1) + b"," for n in range(1, 2_001))
    with pytest.raises(Refusal, match=r"ledger\.2000\.entry"):
        unpacking.vetted(unpacking.unpack(HEAD + b', "ledger": [' + postings + b"{}]}"))


def _slots(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _slots(value[key])


async def test_an_edited_file_is_refused_or_can_be_stored_and_shown(marches, content):
    generator, accepted = random.Random(4), 0
    for attempt in range(2, 400):
        fields, importer = json.loads(content), caller(MANAGER, channel=attempt, guild=attempt)
        holder, key = generator.choice(list(_slots(fields)))
        holder[key] = generator.choice([0, -1, 2, 2**70, "", "x", "a\0", "y" * 5000, [], [0], {}, None, True, 0.5])
        try:
            await bring(marches, json.dumps(fields).encode(), importer)
        except Refusal:
            continue
        accepted += 1
        books, _, pages = await whole_campaign(marches.encounters, importer)
        status.status_page(books, {})
        chronicle.chronicle_file(books, pages)
        lore.lore_page("Any", books.all(Sighting))
        for entry in books.all(RosterEntry):
            roster.entry_page(books, entry)
    assert 20 < accepted < 200


@pytest.fixture
async def several(marches, whole):
    generator = random.Random(1)
    await marches.change(
        lambda books: [calendar.note(books, generator.randbytes(500).hex(), secret=False) for _ in range(20)]
    )
    with patch.multiple(packing, UPLOAD_BYTES=6_000, UNPACKED_BYTES=12_000):
        return await exported(marches)


async def test_a_campaign_too_big_for_one_file_moves_in_several(marches, several):
    whole, (first, second, *rest) = await whole_campaign(marches.encounters, caller()), (file for _, file in several)
    assert max(len(content) for _, content in several) <= 6_000
    assert max(len(gzip.decompress(content)) for _, content in several) <= 12_000
    assert several[1][0] == f"campaign-2-of-{len(several)}.json.gz"
    with pytest.raises(Refusal, match="Begin with file 1"):
        await bring(marches, second)
    await bring(marches, first)
    await bring(marches, first)
    with pytest.raises(Refusal, match="awaits file 2"):
        await bring(marches, rest[0])
    for each in (second, *rest):
        assert not (await marches.campaigns.directory(2)).campaigns
        arrival = await bring(marches, each)
    books, *lines = await whole_campaign(marches.encounters, far())
    assert (books.records, lines, books.server) == (whole[0].records, list(whole[1:]), whole[0].server)
    assert (books.charter, arrival.entries) == (whole[0].charter.but(referees=(BOB.user, REF.user)), 3)
    assert not await campaign_drafts.every_draft(marches.database)


@pytest.mark.parametrize(("key", "cause"), [(1, "clashes"), (999, "repeated")])
async def test_files_that_do_not_fit_together_leave_nothing(marches, several, key, cause):
    before, files = await rows_stored(marches), [json.loads(gzip.decompress(content)) for _, content in several]
    files[-1]["records"] = [files[0]["records"][0] | {"id": key}]
    for each in files[:-1]:
        await bring(marches, json.dumps(each).encode())
    with pytest.raises(Refusal, match=cause):
        await bring(marches, json.dumps(files[-1]).encode())
    assert await rows_stored(marches) == before


@pytest.mark.parametrize("fault", [Unavailable, asyncio.CancelledError], ids=["failed", "killed"])
async def test_an_import_that_stops_at_any_commit_shows_nothing_and_leaves_nothing(marches, content, fault):
    before, commit, left = await rows_stored(marches), marches.database.commit, []

    async def failing(change):
        assert not (await marches.campaigns.directory(2)).campaigns
        if not left.pop():
            raise fault
        await commit(change)

    for passing in range(5):  # the draft, its three lists, and its unveiling
        left[:] = [*[True] * 20, False, *[True] * passing]
        with patch.object(marches.database, "commit", failing), pytest.raises(fault):
            await bring(marches, content)
        if fault is asyncio.CancelledError:
            await transfers_of(marches.encounters).discard_drafts(await campaign_drafts.every_draft(marches.database))
        assert await rows_stored(marches) == before
    assert (await bring(marches, content)).entries == 3


async def test_a_start_clears_away_an_unfinished_import(table):
    fields = json.loads(HEAD + b"}") | {"instalment": {"export": "1-1", "part": 1, "parts": 2}}
    told = await table.ref("/campaign import", file=("1.json", json.dumps(fields).encode()))
    assert "Now import file 2 of 2" in told.private
    assert "no campaign" in (await table.ref("/campaign status")).refusal
    await table.restart()
    await asyncio.gather(*table.bot.app.background.tasks)
    assert not await table.bot.app.database.fetch("SELECT id FROM campaigns")


@pytest.fixture
async def with_settings(marches):
    chosen = {"rules": "odnd", "options": {"parry_timeout": "90s", "enemy_health": "words"}, "referee_role": 77}
    await marches.encounters.servers.change(1, lambda server: server.but(**chosen))
    return (await exported(marches))[0][1]


def told(arrival):
    return imports.what_gave_way(arrival.books.server, arrival.head).panels[0].text


async def test_a_servers_settings_travel_without_its_role(marches, with_settings):
    arrival = await bring(marches, with_settings)
    server = await marches.encounters.servers.get(2)
    assert (server.rules, server.options, server.referee_role) == (
        "odnd",
        {"parry_timeout": "90s", "enemy_health": "words"},
        None,
    )
    assert told(arrival).startswith("The old server had a referee role")


async def test_settings_replace_nothing(marches, with_settings):
    own = {"rules": "2d6", "options": {"enemy_health": "numbers"}, "referee_role": 5}
    await marches.encounters.servers.change(2, lambda server: server.but(**own))
    arrival = await bring(marches, with_settings)
    server = await marches.encounters.servers.get(2)
    assert (server.rules, server.options, server.referee_role) == (
        "2d6",
        {"parry_timeout": "90s", "enemy_health": "numbers"},
        5,
    )
    assert told(arrival).splitlines()[1:] == ["- `rules:odnd`", "- `option:enemy_health value:words`"]


@pytest.mark.parametrize("beside_another", [False, True])
async def test_only_a_manager_with_a_servers_first_campaign_brings_settings(marches, with_settings, beside_another):
    if beside_another:
        await marches.campaigns.found(far(), "Isles", None)
    arrival = await bring(marches, with_settings, far(MANAGER if beside_another else Actor(REF.user)))
    server = await marches.encounters.servers.get(2)
    assert (server.rules, server.options) == ("d6", {})
    assert "option:parry_timeout value:90s" in told(arrival)


def test_any_built_in_entry_or_rank_can_travel_once_a_server_has_amended_it():
    vetting.vet_entries(list(built_in().values())[:200])
    vetting.vet_ranks(deck_tables().ranks)
    with pytest.raises(Refusal, match="rank A"):
        vetting.vet_ranks({"A": deck_tables().ranks["J"].but(hits=1)})
    with pytest.raises(Refusal, match="wrong with the bestiary"):
        vetting.vet_entries([built_in()["Ogre"].but(name="sword")])


async def test_a_name_that_cleaning_left_uncomposed_still_imports(marches):
    await marches.enrol("Rene\u200b\u0301", "1 HD")
    ((_, content),) = await exported(marches)
    await bring(marches, content)
    assert (await marches.campaigns.require(far())).all(RosterEntry)[-1].name == "Rene\u0301"
