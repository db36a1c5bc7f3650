"""The board is deleted or capped, permissions are missing, a thread is archived, a channel goes."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from discord import Permissions

from tests.support.loopback import until
from tests.support.loopback.fights import BLOW, CARD, HIT, Fight, set_table
from tests.support.loopback.world import BOB, PRIVATE_THREAD, VOICE

pytestmark = pytest.mark.asyncio(loop_scope="module")


def without(**permissions):
    granted = Permissions.all()
    granted.update(**permissions)
    return granted


def refusals(channel):
    return [status for status in channel.discord.requests(f".* /channels/{channel.id}/.*") if status >= 400]


def is_open(bot, channel):
    with closing(sqlite3.connect(bot.database)) as database:
        return database.execute("SELECT open FROM encounters WHERE channel_id = ?", [channel.id]).fetchone()[0]


@pytest.mark.parametrize("fate", ["deleted", "capped"])
async def test_a_board_that_cannot_be_edited_is_posted_again(discord, fight, fate):
    old, posts = fight.channel.board, fight.channel.place.posts
    if fate == "deleted":
        del posts[old.id]
    old.capped = True
    await fight.ref(HIT)
    new = await fight.board_shows("HD 99/100")
    await fight.ref(HIT)
    assert await fight.board_shows("HD 98/100") is new
    assert [post for post in posts.values() if "getting ready" in post.text] == [new]


@pytest.mark.parametrize("how", [{"status": 429}, {"status": 503}, {"hang_up": True}], ids=str)
async def test_a_failed_edit_is_made_later(discord, fight, how):
    fault = discord.fail(f"PATCH /channels/{fight.channel.id}/.*", **how)
    assert "HD 99/100" in (await fight.ref(HIT)).public
    await fight.board_shows("HD 99/100")
    assert fault.struck


async def test_missing_permissions_are_named_once_and_not_tried_again(discord):
    fight = Fight(discord.channel(granted=without(view_channel=False, embed_links=False)))
    await fight.ref("/encounter start")
    (advice,) = await until(lambda: fight.channel.said("server manager", fight.referee))
    assert "give me View Channel and Embed Links there" in advice.text
    await fight.ref('/add name:Troll stats:"100 HD"')
    for left in range(99, 89, -1):
        assert f"HD {left}/100" in (await fight.ref(HIT)).public
    await discord.quiet()
    assert 1 <= len(refusals(fight.channel)) <= 2
    assert fight.channel.said("server manager", fight.referee) == [advice]

    fight.channel.place.granted = Permissions.all()
    await fight.ref("/encounter status")
    await fight.ref(HIT)
    await fight.board_shows("HD 89/100")


async def test_permissions_that_are_taken_away_in_play_are_named(discord, fight):
    fight.channel.place.granted = without(view_channel=False)
    await fight.ref(HIT)
    await until(lambda: refusals(fight.channel))
    await discord.quiet()
    await fight.ref(HIT)
    await until(lambda: fight.channel.said("give me View Channel there", fight.referee))
    fight.channel.place.granted = Permissions.all()
    await fight.ref(HIT)
    await fight.board_shows("HD 97/100")


async def test_the_board_is_kept_up_where_it_cannot_be_pinned(discord):
    fight = Fight(discord.channel(granted=without(pin_messages=False)))
    board = (await fight.ref("/encounter start")).posts[0]
    await fight.ref('/add name:Troll stats:"100 HD"')
    await until(lambda: "Troll" in board.text and fight.channel.said("Pin Messages", fight.referee))
    assert not refusals(fight.channel)


async def press_resolve(discord, fight, mishap):
    await fight.add_wyrm()
    await fight.ref("/deck draw")
    dm = discord.dm(fight.referee)
    button = await until(lambda: dm.button("Resolve"))
    await discord.quiet(0.1)
    mishap(fight.channel.place)
    return await dm.press(fight.referee, button)


@pytest.mark.parametrize(
    ("mishap", "advice"),
    [
        (lambda place: setattr(place, "granted", without(send_messages_in_threads=False)), "Send Messages in Threads"),
        (lambda place: setattr(place, "locked", True), "Reopen it"),
        (lambda place: setattr(place, "deleted", True), "has been deleted"),
    ],
    ids=["forbidden", "locked", "deleted"],
)
async def test_a_dm_button_whose_channel_refuses_gives_the_result_and_says_what_to_do(discord, mishap, advice):
    fight = await set_table(discord.thread())
    press = await press_resolve(discord, fight, mishap)
    await until(lambda: "Wyrm plays" in press.private)
    assert advice in press.private
    assert not fight.channel.said(CARD)


async def test_a_result_reopens_an_archived_thread(bot, discord):
    fight = await set_table(discord.thread())
    await fight.ref("/encounter set option:parry_timeout value:1s")
    with bot.timeouts_held():
        await fight.ref(BLOW)
        fight.channel.place.archived = True
    await until(lambda: fight.channel.said("No answer came in time"))
    await fight.board_shows("HD 7/9")


@pytest.mark.parametrize("kind", ["channel", "thread"])
async def test_deleting_a_channel_ends_its_encounter(bot, discord, kind):
    fight, other = await set_table(getattr(discord, kind)()), await set_table(discord.channel())
    await fight.channel.delete()
    await until(lambda: not is_open(bot, fight.channel))
    assert is_open(bot, other.channel)


async def test_a_deletion_that_was_missed_is_found_by_the_first_refusal(bot, discord, fight):
    await fight.ref("/encounter set option:parry_timeout value:1s")
    with bot.timeouts_held():
        await fight.ref(BLOW)
        await fight.board_shows("parr")
        fight.channel.place.deleted = True
    await until(lambda: not is_open(bot, fight.channel))
    await discord.quiet()
    assert refusals(fight.channel) == [404]


async def advice_after_starting(channel):
    fight = Fight(channel)
    await fight.ref("/encounter start")
    await fight.ref('/add name:Troll stats:"100 HD"')
    async with asyncio.timeout(60):
        while not (advice := channel.said("cannot", fight.referee)):
            assert (await fight.ref("/next")).public
    return advice[0].text


async def test_in_a_private_thread_the_advice_is_to_mention_the_bot(discord):
    thread = discord.channel(parent_id=discord.new_id(), kind=PRIVATE_THREAD, has_bot=False)
    assert "Mention me" in await advice_after_starting(thread)


async def test_beside_a_voice_channel_the_advice_names_connect(discord):
    assert "Connect" in await advice_after_starting(discord.channel(kind=VOICE, granted=without(connect=False)))


async def test_a_server_that_the_bot_has_not_joined_is_given_the_invite_link(discord):
    channel = discord.channel(server=6, joined=False)
    assert "oauth2/authorize" in await advice_after_starting(channel)
    assert not refusals(channel)


async def test_a_board_is_pinned_once_and_its_newest_copy_is_kept_up(discord, fight):
    first, second = [(await fight.ref("/encounter status")).posts[0] for _ in range(2)]
    await fight.ref(HIT)
    await fight.board_shows("HD 99/100")
    await until(lambda: "HD 99/100" in second.text and first.id not in fight.channel.place.posts)
    assert len(discord.requests(f"PUT /channels/{fight.channel.id}/messages/pins/.*")) == 1


async def test_the_boards_menu_is_freed_after_a_pick_that_changes_nothing(fight):
    board = fight.channel.board
    for _ in range(2):
        assert "Who do you play" in (await fight.channel.pick(BOB, "Attack whom", "Troll")).private
        await until(lambda: not board.picked)


async def test_a_form_is_the_first_response_and_its_answers_arrive(fight):
    await (await fight.channel.press(BOB, "^Join")).wait()
    opening = await (await fight.channel.press(BOB, "Make your own")).wait()
    assert opening.callbacks == 1
    assert "Bryn joins" in (await fight.channel.submit(opening, name="Bryn", stats="2 HD")).public
