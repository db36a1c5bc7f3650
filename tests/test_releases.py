"""What each release stored must still open and play, and what it offered must still exist."""

import gzip
import itertools
import json
import pkgutil

import pytest

from bot.display.core.combatants import in_numbers
from bot.display.core.compose import compose
from bot.display.core.wording import Reader
from bot.display.encounter.board import board
from bot.game.campaign import calendar, prepared
from bot.game.campaign.state import CampaignTracker, Sighting
from bot.game.characters.levels import career_of
from bot.game.combat.overrides import Hit
from bot.game.combat.parry import AnswerAttack
from bot.game.core.server import Actor
from bot.game.creatures.deck import Resolve
from bot.game.creatures.nature import nature_of
from bot.game.dungeon.meetings import Meet
from bot.game.dungeon.state import Expedition
from bot.game.encounter.combatants import Add
from bot.game.encounter.start_and_end import End, Start
from bot.game.joust import Jousts, PickForRide
from bot.game.map.table import Mapped
from bot.game.siege.vessels import Vessel
from bot.game.turns.phases import Next
from bot.service.caller import Caller
from bot.service.encounters import Encounters
from bot.service.servers import Servers
from bot.store import encounters as store
from bot.store.campaigns import balances
from bot.store.sqlite import Sqlite
from tests.support.dice import LoadedDice
from tests.support.interface import interface, required_options
from tests.support.library import arguments_of, still_takes
from tests.support.release import DATABASE, EXPORT, FIXTURES, LIBRARY, MODELS, NAMES
from tests.support.stored_models import REQUIRED, breaks_of, stored_models
from tests.support.transfers import transfers_of, whole_campaign

RULES = {"d6", "2d6", "odnd", "wargame"}
_interactions = itertools.count(2**62)


@pytest.fixture(params=sorted(path.name for path in FIXTURES.iterdir() if path.is_dir()))
def release(request):
    return FIXTURES / request.param


@pytest.fixture
async def old(release, tmp_path):
    (path := tmp_path / "old.db").write_bytes(gzip.decompress((release / DATABASE).read_bytes()))
    database = await Sqlite.open(path)
    yield Encounters(database, Servers(database), LoadedDice())
    await database.close()


async def every(old):
    return [await old.latest(row[0]) for row in await old.database.fetch("SELECT channel_id FROM encounters")]


def referee(encounter, channel=None):
    actor = Actor(encounter.header.referees[0])
    return Caller(actor, encounter.guild_id, channel or encounter.channel_id, interaction_id=next(_interactions))


async def test_every_encounter_and_log_row_reads(old):
    encounters = await every(old)
    assert {(each.header.rules, each.header.open) for each in encounters} == set(
        itertools.product(RULES, (True, False))
    )
    for encounter in encounters:
        assert board(encounter).panels
        reader = Reader(user=encounter.header.referees[0], referee=True)
        for version in range(1, encounter.version + 1):
            entry = await store.log_entry(old.database, encounter.id, version)
            assert compose(entry.events, reader) or not entry.events


async def test_every_encounter_undoes_redoes_and_plays_on(old):
    for was in await every(old):
        if was.header.name == "Lair":  # its roster entries have moved on since
            continue
        for redo in (False, False, True, True):
            now = (await old.reverse(referee(was), redo=redo)).encounter
        assert (now.combatants, now.header.waiting) == (was.combatants, was.header.waiting)
        if not was.header.open:
            now = (await old.reverse(referee(was), redo=False)).encounter
        victim = next(c for c in now.combatants.values() if c.health.standing)
        hit = await old.act(referee(was), Hit(victim.name, 1))
        assert hit.encounter.combatants[victim.id].health.share_left < victim.health.share_left
        assert (await old.act(referee(was), Next(whole_turn=True))).encounter.header.turn == was.header.turn + 1
        assert not (await old.act(referee(was), End())).encounter.header.open


async def test_what_was_waiting_can_be_answered(old):
    live = [each for each in await every(old) if each.header.open]
    asking = [each for each in live if each.header.waiting]
    assert {each.header.rules for each in asking} == RULES - {"wargame"}
    for each in asking:
        answered = await old.act(referee(each), AnswerAttack(token=each.header.waiting[0].token))
        assert each.header.waiting[0] not in answered.encounter.header.waiting
    ((lair, wyrm),) = ((each, c) for each in live for c in each.combatants.values() if nature_of(c).face_down)
    resolved = await old.act(referee(lair), Resolve(wyrm.id))
    assert nature_of(resolved.encounter.combatants[wyrm.id]).seen == (nature_of(wyrm).face_down.card,)
    (lists,) = (each for each in live if each.header.part(Jousts))
    ridden = await old.act(referee(lists), PickForRide("helm", "shield high", "Bors"))
    assert not (ridden.encounter.header.part(Jousts) or Jousts()).running  # helm against helm unhorses both


async def check_campaign(service, caller):
    books, ledger, chronicle = await whole_campaign(service, caller())
    assert [in_numbers(books.find_entry(name).health) for name in ("Aldric", "Gull")] == ["HD 2/4", "HD 3/4"]
    assert (books.find_entry("Watch").health.lost, books.find_entry("Gull").damage) == (2, (Vessel(lost_move=1),))
    assert [(each.name, each.value) for each in books.all(CampaignTracker)] == [("Rations", 8), ("Doom", 2)]
    purses = await balances(service.database, books.before.id)
    assert (purses[0, "gold"], purses[books.find_entry("Aldric").id, "gold"], len(ledger)) == (251, 1000, 5)
    assert (chronicle[0].text, chronicle[0].secret, len(chronicle)) == ("The duke lies", True, 6)
    assert books.all(Sighting)[0].rumors == ("It guards its chin",)
    assert books.server.bestiary.exact("Basher").about == "All fists"
    await service.campaigns.change(caller(), lambda books: calendar.advance(books, 1))
    await service.start(caller(), Start(scenario=prepared.find_scenario(books, "Lair")))
    present = {c.name: c for c in (await service.act(caller(), Add("Pet"))).encounter.combatants.values()}
    assert (present["Watch"].health.lost, present["Watch"].health.damage) == (2, 0)
    assert sorted(nature_of(present["Pet"]).deck) == sorted(nature_of(present["Basher"]).deck) == ["7♥", "A♦", "J♣"]


async def test_the_stored_campaign_is_whole(old):
    first = (await every(old))[0]
    await check_campaign(old, lambda: referee(first, channel=1))
    assert (await old.servers.get(first.guild_id)).action_of("7").name == "Stamp"


async def test_the_export_imports_whole(release, database):
    def caller():
        return Caller(Actor(5, manager=True), 1, 1, interaction_id=next(_interactions))

    service = Encounters(database, Servers(database), LoadedDice())
    await transfers_of(service).import_campaign(caller(), (release / EXPORT).read_bytes())
    await check_campaign(service, caller)


async def test_every_released_name_still_exists(release, table):
    released, today = json.loads((release / NAMES).read_bytes()), interface(table)
    for kind, names in released["names"].items():
        assert names, kind
        assert not set(names) - set(today[kind]), kind
    newly_required = set(required_options(table)) - set(released["required"])
    assert not [each for each in newly_required if each.rpartition(" ")[0] in released["names"]["commands"]]


def test_every_stored_field_keeps_its_name_its_default_and_its_values(release):
    assert not list(breaks_of(json.loads((release / MODELS).read_bytes()), stored_models()))


@pytest.mark.parametrize(
    ("change", "noticed"),
    [
        ({"Lock.lapped": None, "Lock.wrapped": ["[]", "tuple[0] > int"]}, "Lock.lapped is gone"),
        ({"Health.count": ["2", "int"]}, "Health.count had the default 1, and now has 2"),
        ({"Health.scale": ['"HD"', "'HD'", "'HP'"]}, "Health.scale no longer takes [\"'points'\"]"),
        ({"Health.armor": [REQUIRED, "int"]}, "Health.armor is new, and has no default"),
    ],
)
def test_the_guard_notices_a_change_to_a_stored_field(change, noticed):
    today = stored_models()
    changed = {name: field for name, field in (today | change).items() if field is not None}
    assert list(breaks_of(today, changed)) == [noticed]


def test_every_released_function_and_class_imports_from_its_old_path_and_takes_its_old_arguments(release):
    released = json.loads((release / LIBRARY).read_bytes())
    today = {path: arguments_of(pkgutil.resolve_name(path)) for path in released}
    assert not {path: (was, today[path]) for path, was in released.items() if not still_takes(was, today[path])}


@pytest.mark.parametrize(
    ("today", "fits"),
    [
        ("a b= :c=", True),
        ("a= b= d= :c= :e=", True),
        ("b a= :c=", False),
        ("a b :c=", False),
        ("a b=", False),
        ("a b= :c= :d", False),
    ],
)
def test_the_guard_notices_a_change_of_arguments(today, fits):
    assert still_takes("a b= :c=", today) is fits


async def test_an_expedition_a_level_and_a_map_from_1_1_play_on(tmp_path):
    path = tmp_path / "old.db"
    path.write_bytes(gzip.decompress((FIXTURES / "1.1.0" / DATABASE).read_bytes()))
    database = await Sqlite.open(path)
    try:
        service = Encounters(database, Servers(database), LoadedDice())
        (ice,) = (each for each in await every(service) if each.header.part(Mapped))
        assert ice.header.due_at
        assert (await service.act(referee(ice), Next(whole_turn=True))).encounter.header.turn == ice.header.turn + 1
        deeps = (await service.campaigns.directory(ice.guild_id)).find("Deeps").id
        books = await service.campaigns.require(referee(ice), deeps)
        (inside,) = books.all(Expedition)
        assert (inside.clock.torch, inside.waiting[0].wanderers.creature, books.charter.wages) == (5, "Gnoll", True)
        assert career_of(books, books.find_entry("Odo"), await balances(database, deeps)).is_due
        met = await service.start(referee(ice, inside.channel), Start(then=(Meet(deeps, inside.id, inside.met),)))
        assert {c.stats.kind for c in met.encounter.combatants.values()} == {None, "Gnoll"}
    finally:
        await database.close()
