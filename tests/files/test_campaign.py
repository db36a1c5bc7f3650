import gzip
import json
import random
from unittest.mock import patch

import pytest

from bot.display.campaign import chronicle, lore, roster, status
from bot.files.campaign import archive, vetting
from bot.game.campaign import calendar, ledger, prepared, trackers
from bot.game.campaign.state import RosterEntry, Sighting
from bot.game.combat.overrides import Hit
from bot.game.core.sight import Sight
from bot.game.creatures.deck import Draw, Resolve
from bot.game.creatures.server_bestiary import RankEdit, save_entry
from bot.game.creatures.weaknesses import Reveal
from bot.game.encounter.combatants import Add
from bot.game.siege.vessels import Vessel
from bot.rules.core.refusal import Refusal
from bot.rules.creatures.bestiary import built_in
from bot.rules.creatures.deck import deck_tables
from tests.support.campaign import caller
from tests.support.game import BOB, REF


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
    return await marches.campaigns.whole(caller())


@pytest.mark.parametrize(("most", "name"), [(8_000_000, "campaign.json"), (3_000, "campaign.json.gz")])
async def test_a_campaign_moves_with_nothing_lost(marches, whole, most, name):
    with patch.object(archive, "UPLOAD_BYTES", most):
        ((called, content),) = archive.pack(*whole)
    far = caller(BOB, channel=2, guild=2)
    await marches.campaigns.found(far, "Marches", None, archive.unpack(content))
    marches.campaigns.forget(far.interaction_id)
    books, *lines = await marches.campaigns.whole(far)
    assert (called, books.records, lines) == (name, whole[0].records, list(whole[1:]))
    assert books.charter == whole[0].charter.but(referees=(BOB.user, REF.user))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"name,stats\n", "not a campaign's file"),
        (b"[" * 100_000, "not a campaign's file"),
        (b"\x1f\x8b???", "not a campaign's file"),
        (b'{"format": "chainmail-campaign", "version": 1, "x": "\\ud800"}', "not a campaign's file"),
        (b'{"format": "chainmail-campaign", "version": 2}', "version “2”"),
        (b'{"format": "chainmail-campaign", "version": 1}', "damaged at “charter”"),
        (gzip.compress(bytes(50_000_001), 1), "at most 50 MB"),
    ],
    ids=["csv", "deep", "bad gzip", "surrogate", "newer", "empty", "bomb"],
)
def test_a_wrong_file_is_refused_by_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        archive.unpack(content)


def _slots(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _slots(value[key])


async def test_an_edited_file_is_refused_or_can_be_stored_and_shown(marches, whole):
    generator, content, accepted = random.Random(4), archive.pack(*whole)[0][1], 0
    for attempt in range(2, 400):
        fields = json.loads(content)
        holder, key = generator.choice(list(_slots(fields)))
        holder[key] = generator.choice([0, -1, 2, 2**70, "", "x", "a\0", "y" * 5000, [], [0], {}, None, True, 0.5])
        try:
            restored = archive.unpack(json.dumps(fields).encode())
        except Refusal:
            continue
        accepted += 1
        books = await marches.campaigns.found(caller(channel=attempt, guild=attempt), "Copy", None, restored)
        status.status_page(books, {})
        chronicle.chronicle_file(books, restored.chronicle)
        lore.lore_page("Any", books.all(Sighting))
        for entry in books.all(RosterEntry):
            roster.entry_page(books, entry)
    assert 20 < accepted < 200


async def test_a_campaign_too_big_for_one_file_moves_in_several(marches, whole):
    generator = random.Random(1)
    await marches.change(
        lambda books: [calendar.note(books, generator.randbytes(500).hex(), secret=False) for _ in range(20)]
    )
    whole = await marches.campaigns.whole(caller())
    with patch.multiple(archive, UPLOAD_BYTES=6_000, UNPACKED_BYTES=12_000):
        files = archive.pack(*whole)
        first, second, *rest = (archive.unpack(content) for _, content in files)
    assert max(len(content) for _, content in files) <= 6_000
    assert files[1][0] == f"campaign-2-of-{len(files)}.json.gz"

    def far():
        return caller(BOB, channel=2, guild=2)

    with pytest.raises(Refusal, match="Begin with file 1"):
        await marches.campaigns.bring_in(far(), second)
    await marches.campaigns.bring_in(far(), first)
    with pytest.raises(Refusal, match="awaits file 2"):
        await marches.campaigns.bring_in(far(), rest[0])
    for each in (second, *rest):
        await marches.campaigns.bring_in(far(), each)
    books, *lines = await marches.campaigns.whole(far())
    assert (books.records, lines, books.server) == (whole[0].records, list(whole[1:]), whole[0].server)
    assert books.charter == whole[0].charter.but(referees=(BOB.user, REF.user))


def test_any_built_in_entry_or_rank_can_travel_once_a_server_has_amended_it():
    vetting.vet_entries(list(built_in().values())[:200])
    vetting.vet_ranks(deck_tables().ranks)
    with pytest.raises(Refusal, match="rank A"):
        vetting.vet_ranks({"A": deck_tables().ranks["J"].but(hits=1)})
    with pytest.raises(Refusal, match="bestiary entry"):
        vetting.vet_entries([built_in()["Ogre"].but(name="sword")])


async def test_a_name_that_cleaning_left_uncomposed_still_imports(marches):
    await marches.enrol("Rene\u200b\u0301", "1 HD")
    ((_, content),) = archive.pack(*await marches.campaigns.whole(caller()))
    assert archive.unpack(content).records[-1].name == "Rene\u0301"
