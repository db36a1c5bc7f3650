import gzip
import json
import random
from unittest.mock import patch

import pytest

from bot.display.campaign import chronicle, lore, roster, status
from bot.game.actions.combatants import Add
from bot.game.actions.deck import Draw, Resolve, Reveal
from bot.game.actions.overrides import Hit
from bot.game.campaign import archive, calendar, ledger, prepared, trackers
from bot.game.campaign.state import RosterEntry, Sighting
from bot.game.sight import Sight
from bot.game.vessels import Vessel
from bot.rules.bestiary import Bestiary
from bot.rules.refusal import Refusal
from tests.support.campaign import caller
from tests.support.game import BOB, REF


@pytest.fixture
async def whole(marches):
    gull = await marches.enrol("Gull", "bireme")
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


@pytest.mark.parametrize(("most", "name"), [(8_000_000, "campaign.json"), (100, "campaign.json.gz")])
async def test_a_campaign_moves_with_nothing_lost(marches, whole, most, name):
    with patch.object(archive, "UPLOAD_BYTES", most):
        called, content = archive.pack(*whole)
    far = caller(BOB, channel=2, guild=2)
    await marches.campaigns.found(far, "Marches", None, archive.unpack(content, Bestiary()))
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
        archive.unpack(content, Bestiary())


def _slots(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _slots(value[key])


async def test_an_edited_file_is_refused_or_can_be_stored_and_shown(marches, whole):
    generator, content, accepted = random.Random(4), archive.pack(*whole)[1], 0
    for attempt in range(2, 400):
        fields = json.loads(content)
        holder, key = generator.choice(list(_slots(fields)))
        holder[key] = generator.choice([0, -1, 2, 2**70, "", "x", "a\0", "y" * 5000, [], [0], {}, None, True, 0.5])
        try:
            restored = archive.unpack(json.dumps(fields).encode(), Bestiary())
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
