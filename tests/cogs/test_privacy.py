import pytest

from bot.service.privacy import DAY
from bot.store import schema
from bot.store.privacy import last_played
from cogs import deletions
from cogs.privacy import Purge
from tests.support.pictures import picture


async def rows(table):
    database = table.bot.app.database
    names = schema.tables_at(schema.latest()).keys() - {"meta", "claims"}
    return {name: [tuple(row) for row in await database.fetch(f"SELECT * FROM {name}")] for name in names}


async def tables_holding(table, text):
    return {name for name, held in (await rows(table)).items() if str(text) in repr(held)}


async def removed_from(table, guild):
    for listener in table.bot.extra_events["on_guild_remove"]:
        await listener(guild)


@pytest.fixture
async def played(table):
    await table.play(f"""
        ref /settings option:player_dice value:on
        ref /campaign create name:Marches
        ref /campaign referee user:@ann
        ann /roster add name:Aldric stats:"3 HD, sword" player:@ann notes:"Lives in Leeds"
        ref /ledger add amount:5 reason:"For <@{table.ann.id}>"
        ann /encounter start
        ann /encounter referee user:@ref
        ann /join
        ann /join stats:"2 HD"
        bob /join name:Bryn stats:"2 HD"
        ann /declare text:"My own words" name:Aldric
        bob /declare text:"Bob stays"
        ref /hit name:Aldric amount:1
        ref /next
        ref /encounter save name:Ford
        ref /encounter end
    """)
    return table


async def test_a_person_sees_and_erases_what_is_stored_and_the_game_goes_on(played):
    table = played
    shown = await table.ann("/privacy")
    assert all(text in shown.private for text in ("its referee", "Aldric", "Lives in Leeds", "5 actions of yours"))
    assert "Erase this server's data" not in shown.labels
    await table.ann.press("Erase me here")
    assert await tables_holding(table, table.ann.id) >= {"log", "combatants", "chronicle", "campaigns", "ledger"}
    await table.ann.press("Erase for good")
    for trace in (table.ann.id, "Leeds", "My own words", '"ann"'):
        assert await tables_holding(table, trace) == set(), trace
    assert await tables_holding(table, "Bob stays")
    assert "Nothing." in (await table.ann("/privacy")).private
    await table.play("ref /undo\nref /encounter log\nref /undo\nref /undo\nref /undo\nref /encounter status")
    assert (await table.combatant("Aldric")).player is None
    assert await tables_holding(table, table.ann.id) == set()


async def test_erasing_everywhere_reaches_other_servers(table):
    await table.play("ann /encounter start\nann /campaign create name:Isles")
    table.go("far")
    await table.play("ann /privacy")
    await table.ann.press("every server")
    await table.ann.press("Erase for good")
    assert await tables_holding(table, table.ann.id) == set()
    table.go("table")
    await table.play("ref /campaign status\nref /encounter referee user:@ref\nref /campaign referee user:@ref")


async def test_a_manager_erases_every_table(played):
    table = played
    await table.play("ref /campaign note text:Hello\nref /undo\nref /roll expression:3d6")
    await table.ref("/map start", image=("cave.png", picture()))
    await table.restart()
    await table.play("ref /roll expression:3d6")
    await table.play("ref /privacy")
    await table.ref.press("this server's data")
    assert {name for name, held in (await rows(table)).items() if not held} == {"departures"}
    await table.ref.press("Erase for good")
    assert "no encounter" in (await table.ref("/encounter status")).refusal
    assert "player_dice" not in (await table.ref("/settings")).private
    await table.restart()
    assert not any((await rows(table)).values())


async def test_a_confirmation_goes_stale(table):
    await table.play("ref /encounter start\nref /privacy")
    await table.ref.press("this server's data")
    now = table.bot.app.encounters.clock()
    table.bot.app.encounters.clock = lambda: now + DAY
    assert "nothing was erased" in (await table.ref.press("Erase for good")).refusal
    assert await table.encounter()


@pytest.mark.parametrize("told", [True, False], ids=["while running", "while down"])
async def test_a_server_is_erased_thirty_days_after_removing_the_bot(table, told):
    for channel in ("far", "table"):
        table.go(channel)
        await table.play("ref /campaign create name:Marches\nref /encounter start")
    app, (home, far) = table.bot.app, (guild.id for guild in table.guilds)
    gone = table.bot._connection._guilds.pop(far)

    played = await last_played(app.database, far)

    async def after(days):
        app.encounters.clock = lambda: played + 1 + days * DAY
        await app.part(Purge).run()

    app.encounters.clock = lambda: played + 1
    if told:
        await removed_from(table, gone)
    else:
        await after(0)
    await after(29.9)
    assert await tables_holding(table, far) == {"applied", "campaigns", "encounters", "departures"}
    await after(30)
    assert await tables_holding(table, far) == set()
    assert await tables_holding(table, home) == {"applied", "campaigns", "encounters"}


async def test_a_server_that_has_the_bot_again_is_kept(table):
    await table.play("ref /encounter start")
    await removed_from(table, table.bot.get_guild(table.guilds[0].id))
    assert await tables_holding(table, table.guilds[0].id) == {"encounters", "departures"}
    table.bot.app.encounters.clock = lambda: 2**33
    await table.bot.app.part(Purge).run()
    assert await tables_holding(table, table.guilds[0].id) == {"encounters"}


async def test_settings_are_the_managers_and_reach_new_encounters(table):
    assert "Manage Server" in (await table.ann("/settings rules:2d6")).refusal
    assert "cannot be" in (await table.ref("/settings option:turns value:slow")).refusal
    await table.play("ref /settings rules:2d6 option:enemy_health value:words referee_role:@Managers")
    await table.restart()
    assert "enemy_health: words" in (await table.ann("/settings")).private
    await table.play("ann /encounter start")
    header = (await table.encounter()).header
    assert (header.rules, header.settings["enemy_health"]) == ("2d6", "words")
    assert "referee role" in (await table.ann("/campaign create name:Isles")).refusal
    assert "enemy_health" not in (await table.ref("/settings option:enemy_health value:default")).private


async def test_a_name_goes_however_it_was_typed(table):
    await table.play('ref /encounter start\nann /join name:ANN stats:"2 HD"\nann /privacy')
    await table.ann.press("Erase me here")
    await table.ann.press("Erase for good")
    assert await tables_holding(table, "ANN") == set()


async def test_a_fight_whose_referee_is_erased_still_ends_with_its_channel(table):
    await table.play("ann /encounter start\nann /privacy")
    await table.ann.press("Erase me here")
    await table.ann.press("Erase for good")
    await deletions.end_the_fight(table.bot.app, table.channel.id)
    assert await table.bot.app.encounters.current(table.channel.id) is None


async def test_a_server_that_is_being_played_is_not_erased_although_the_bot_is_no_member(table):
    table.go("far")
    await table.play("ref /campaign create name:Marches")
    app, far = table.bot.app, table.guilds[1].id
    table.bot._connection._guilds.pop(far)
    for day in (0, 29, 58):
        app.encounters.clock = lambda day=day: 2e9 + day * DAY
        await app.part(Purge).run()
        await table.ref("/campaign status")
    assert "campaigns" in await tables_holding(table, far)
