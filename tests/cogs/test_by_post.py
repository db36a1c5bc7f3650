"""Play by post and with no referee, through the real commands and buttons."""

import asyncio
import re

import pytest

from bot.game.core import Actor, Outcome, Stale
from bot.game.orders.awaited import Progress
from bot.game.orders.pace import Done
from bot.service.caller import Caller


async def hunt(table, stats="30 HD, sword, plate"):
    await table.ann("/encounter start no_referee:true")
    await table.ann(f'/join name:Aldric stats:"{stats}"')
    added = await table.ann('/add name:"red dragon"')
    assert added.private + added.dm == ""
    return await table.ann.press("Done")


async def test_one_person_hunts_a_dragon_with_rumors_and_study_and_sees_no_card(table):
    first = await hunt(table)
    assert "They say of Red Dragon" in first.public
    assert first.private + first.dm == ""
    assert not re.search("[♠♥♦♣]", first.public)
    assert "Next" not in first.labels
    table.dice.load(3, 4)
    studied = await table.ann.press("Study Red Dragon")
    assert "A weakness of Red Dragon is found" in studied.public
    assert "Turn 2" in studied.public
    table.dice.load(3, 3)
    assert "learns nothing" in (await table.ann.press("Study Red Dragon")).public


async def test_rumors_go_on_once_every_weakness_is_known(table):
    await hunt(table, "90 HD, sword, plate")
    for _ in range(8):
        table.dice.load(6, 6)
        studied = await table.ann.press("Study Red Dragon")
        assert "They say of Red Dragon" in studied.public
        if "is found" not in studied.public:
            break
    assert "is found" not in studied.public


@pytest.mark.parametrize(
    "line",
    [
        "/deck peek",
        "/deck draw",
        "/next",
        "/hit name:Red amount:5",
        "/condition name:Red condition:asleep",
        "/add name:orc",
        "/remove name:Red",
        '/edit name:Aldric stats:"90 HD"',
        "/encounter set option:player_dice value:on",
        "/encounter referee user:@ann",
        "/creature reveal",
    ],
)
async def test_whoever_started_it_has_no_override(table, line):
    await hunt(table)
    before = await table.encounter()
    assert (await table.ann(line)).refusal
    assert await table.encounter() is before


@pytest.mark.parametrize(
    "line", ["/add name:orc hidden:true", "/deck peek", "/encounter set option:advance value:referee"]
)
async def test_nor_a_secret_while_setting_up(table, line):
    await table.ann("/encounter start no_referee:true")
    await table.ann('/add name:"red dragon"')
    assert "no referee" in (await table.ann(line)).refusal
    assert (await table.bob("/add name:orc")).refusal


async def test_a_manager_becomes_its_referee_in_public(table):
    await hunt(table)
    assert "taken over" in (await table.ref("/encounter referee user:@ref")).public
    assert "from the top" in (await table.ref("/deck peek")).text


async def duel(table):
    await table.ann("/encounter start no_referee:true")
    await table.ann('/join name:Kay stats:"9 HD"')
    await table.bob('/join name:Robin stats:"9 HD" side:Outlaws')
    await table.ann.press("Done")
    await table.bob.press("Done")


async def test_a_change_to_the_set_up_needs_everyones_done_again(table):
    await table.ann("/encounter start no_referee:true")
    await table.ann('/join name:Kay stats:"9 HD"')
    await table.bob('/join name:Robin stats:"9 HD" side:Outlaws')
    await table.bob.press("Done")
    await table.ann('/edit name:Kay stats:"90 HD"')
    assert "Turn 1" not in (await table.ann.press("Done")).public
    assert "Turn 1" in (await table.bob.press("Done")).public


async def test_an_undo_needs_every_sides_consent(table):
    await duel(table)
    await table.ann("/attack target:Robin mode:mass")
    asked = await table.ann("/undo")
    assert "consent of Outlaws" in asked.public
    assert (await table.ann("/undo")).refusal
    assert (await table.ref("/undo")).refusal
    assert (await table.combatant("Kay")).acts.spent
    await table.restart()
    assert "attack" in (await table.bob.press("Agree to undo")).public
    assert not (await table.combatant("Kay")).acts.spent


async def test_consent_lapses_when_play_goes_on_and_an_early_end_needs_it_too(table):
    await duel(table)
    await table.ann("/undo")
    await table.ann("/move")
    assert "consent of Party" in (await table.bob("/undo")).public
    assert "consent of Outlaws" in (await table.ann("/encounter end")).public
    assert "has ended" in (await table.bob.press("Agree to end")).public


async def test_it_changes_no_campaign(table):
    await table.ref("/campaign create name:Marches")
    await table.ref('/roster add name:Vet stats:"1 HD, sword" player:@ref')
    await table.ref("/encounter start no_referee:true")
    await table.ref("/join")
    await table.ref('/add name:Horde stats:"90x, 3 HD"')
    for _ in range(2):
        await table.ref.press("Done")
    assert (await table.combatant("Vet")).fallen
    await table.ref.press("End")
    assert "HD 1/1" in (await table.ref("/roster list")).text


async def by_post(table):
    await table.ref("/encounter start")
    await table.ref("/encounter set option:advance value:when_done")
    await table.ann('/join name:Kay stats:"30 HD, sword"')
    await table.bob('/join name:Robin stats:"30 HD, sword"')
    await table.ref('/add name:"red dragon"')
    await table.ref("/next")


@pytest.mark.parametrize("closed", [False, True])
async def test_a_card_that_a_players_press_draws_goes_by_dm_or_waits_on_the_panel(table, closed):
    if closed:
        table.ref.close_dms()
    await by_post(table)
    await table.ann.press("Done")
    moved_on = await table.bob.press("Done")
    assert ("Face down" in moved_on.dm, moved_on.private) == (not closed, "")
    await table.restart()
    assert "Face down" in (await table.ref.press("Act")).text


async def test_waiting_lists_my_games_with_what_has_happened_since(table):
    await by_post(table)
    await table.ref("/encounter set option:deadline value:1d")
    await table.ann("/move position:back")
    await table.ann.press("Done")
    told = (await table.bob("/waiting")).private
    assert all(word in told for word in ("To act: Robin", "play moves on", "Since you last acted", "Kay"))
    assert "♠" not in told
    for person in (table.ann, table.ref):
        assert "No game" in (await person("/waiting")).private


async def test_an_order_by_taps_and_foes_act_with_one_undo(table):
    await table.ref("/encounter start")
    await table.ann('/join name:Kay stats:"30 HD, sword"')
    await table.ref("/add name:orc count:3")
    await table.ref("/add name:gnoll count:2")
    await table.ref("/next")
    for label in ("Act", "Standing order"):
        await table.ann.press(label)
    assert "attack Gnolls" in (await table.ann.pick("Attack or shoot…", "Attack Gnolls")).private
    assert (await table.ann.press("Foes act")).refusal
    before = (await table.encounter()).combatants
    acted = await table.ref.press("Foes act")
    assert "Orcs (3) attack Kay" in acted.public
    assert "Gnolls (2) attack Kay" in acted.public
    await table.ref("/undo")
    assert (await table.encounter()).combatants == before
    assert "Kay attacks Gnolls" in (await table.ref("/next")).public


async def test_however_many_press_done_together_play_moves_on_once(table):
    await by_post(table)
    done, guild = Done((await table.encounter()).header.step), table.guilds[0].id
    callers = [Caller(Actor(person.id), guild, table.channel.id) for person in (table.ann, table.bob) * 2]
    presses = (table.bot.app.encounters.act(caller, done) for caller in callers)
    assert [type(each) for each in await asyncio.gather(*presses, return_exceptions=True)] == [Outcome] * 2 + [
        Stale
    ] * 2
    header = (await table.encounter()).header
    assert (header.turn, header.part(Progress).done) == (2, ())


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/attack target:Robin bonus:20", "grant a bonus"),
        ('/join name:Spy stats:"1 HD" side:Outlaws', "one side only"),
        ('/join name:Giant stats:"90 HD"', "reinforcements"),
        ("/move", "no rule can be bent"),
    ],
)
async def test_with_no_referee_a_player_can_take_no_liberty(table, line, cause):
    await duel(table)
    await table.ann("/move")
    assert cause in (await table.ann(line)).refusal


async def test_nobody_strikes_during_the_set_up_and_a_second_character_needs_everyones_done(table):
    await table.ann("/encounter start no_referee:true")
    await table.ann('/join name:Kay stats:"9 HD"')
    await table.bob('/join name:Robin stats:"9 HD" side:Outlaws')
    await table.bob.press("Done")
    assert "yet to begin" in (await table.ann("/attack target:Robin")).refusal
    await table.ann('/join name:Giant stats:"90 HD"')
    assert "Turn 1" not in (await table.ann.press("Done")).public


async def test_a_manager_cannot_make_another_its_referee_or_undo_a_takeover(table):
    await hunt(table)
    assert "Name yourself" in (await table.ref("/encounter referee user:@ann")).refusal
    await table.ref("/encounter referee user:@ref")
    assert "cannot be undone" in (await table.ref("/undo")).refusal


async def test_only_its_own_player_takes_a_combatant_back_with_the_button(table):
    await by_post(table)
    await table.ann("/edit name:Kay player:@bob")
    assert (await table.bob.press("Take back")).refusal
    assert "again" in (await table.ann.press("Take back")).public
