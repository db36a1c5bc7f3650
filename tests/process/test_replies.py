"""Discord fails around an interaction. Its result reaches the table once, and its secrets reach only their reader."""

import asyncio

import pytest

from tests.support.loopback import ANN, User, until
from tests.support.loopback.fights import BLOW, CARD, HIT, set_table

pytestmark = pytest.mark.asyncio(loop_scope="module")
CALLBACK, FOLLOW_UP = "POST /interactions/.*", "POST /webhooks/.*"


def posting(channel):
    return f"POST /channels/{channel.id}/messages"


async def told_once(fight):
    await fight.board_shows("HD 99/100")
    await until(lambda: fight.channel.said("HD 99/100"))
    await fight.channel.discord.quiet(0.1)
    assert len(fight.channel.said("HD 99/100")) == 1
    assert await fight.health() == 99


@pytest.mark.parametrize(
    "how",
    [
        {"status": 429},
        {"status": 500},
        {"status": 503},
        {"status": 502, "landed": True},
        {"hang_up": True},
        {"hang_up": True, "landed": True},
        {"hang_up": True, "times": 99},
    ],
    ids=str,
)
async def test_a_failed_reply_reaches_the_table_once(discord, fight, how):
    fault = discord.fail(CALLBACK, **how)
    await fight.send(HIT)
    await until(lambda: fight.channel.said("HD 99/100"))
    await fight.board_shows("HD 99/100")
    assert fault.struck
    discord.rest.faults.clear()
    await told_once(fight)


@pytest.mark.parametrize(
    "how",
    [{"times": 0}, {"status": 429}, {"status": 503, "times": 2}, {"status": 503, "landed": True}, {"hang_up": True}],
    ids=str,
)
async def test_the_result_of_an_expired_interaction_is_posted_once(discord, fight, how):
    discord.fail(posting(fight.channel), **how)
    await fight.send(HIT, expired=True)
    await told_once(fight)


async def test_a_reply_that_is_refused_outright_is_still_answered(discord, fight):
    discord.fail(CALLBACK, 400, code=200000)
    assert (await fight.ref(HIT)).private == "Done."
    await told_once(fight)
    discord.fail(CALLBACK, 413, code=40005)
    discord.dm(fight.referee).place.closed = True
    assert "would not take" in (await fight.ref("/encounter export")).private


async def test_a_board_whose_receipt_was_lost_is_still_kept_up(discord):
    discord.fail(CALLBACK, hang_up=True, landed=True)
    fight = await set_table(discord.channel())
    assert not fight.channel.said("getting ready")


async def test_a_repeated_interaction_is_played_and_answered_once(discord, fight):
    hit, roll = await fight.send(HIT), await fight.send("/roll expression:1d6")
    for exchange in (hit, roll):
        await discord.deliver(exchange)
        await exchange.wait()
        await discord.deliver(exchange)
    await told_once(fight)
    assert (hit.callbacks, roll.callbacks, len(roll.posts)) == (1, 1, 1)


async def test_simultaneous_commands_lose_nothing(fight):
    hits = await asyncio.gather(*(fight.ref(HIT) for _ in range(60)))
    await until(lambda: len(fight.channel.said("deals 1")) == len(hits))
    assert all(len(fight.channel.said(f"HD {left}/100")) == 1 for left in range(40, 100))
    await fight.board_shows("HD 40/100")


async def test_a_button_pressed_by_two_at_once_acts_once(fight):
    await fight.ref(BLOW)
    button = fight.channel.button("Take it")
    presses = [await fight.channel.press(user, button) for user in (ANN, fight.referee, ANN)]
    await asyncio.gather(*(press.wait() for press in presses))
    assert sorted(bool(press.public) for press in presses) == [False, False, True]
    assert all(press.public or press.private for press in presses)
    assert await fight.health("Aldric") == 7
    await until(lambda: not fight.channel.button("Take it"))


async def test_the_private_part_of_an_expired_interaction_goes_by_dm(discord, fight):
    await fight.send('/add name:Lurker stats:"2 HD" hidden:true', expired=True)
    await until(lambda: discord.dm(fight.referee).said("Lurker"))
    assert not fight.channel.said("Lurker")


async def test_a_card_goes_privately_to_the_channel_when_dms_fail(discord, fight):
    await fight.add_wyrm()
    discord.fail(posting(discord.dm(fight.referee)), 503, times=99)
    await fight.ref("/deck draw")
    await until(lambda: fight.channel.said("Face down", fight.referee))
    assert not fight.channel.said(CARD)


async def test_a_card_that_nothing_can_carry_waits_for_the_referee(discord, fight):
    await fight.add_wyrm()
    dm = discord.dm(fight.referee)
    dm.place.closed = True
    cues = len(fight.channel.said("Wyrm"))
    await fight.send("/deck draw", expired=True)
    await until(lambda: discord.requests(posting(dm)))
    await discord.quiet()
    assert len(fight.channel.said("Wyrm")) == cues + 1
    assert not (await fight.channel.use(ANN, "/roll expression:1d6")).private
    await fight.ref("/roll expression:1d6")
    await until(lambda: fight.channel.said("Face down", fight.referee))
    assert not fight.channel.said(CARD)
    assert not fight.channel.said(CARD, ANN)
    assert discord.requests(posting(dm)) == [403]


@pytest.mark.parametrize("resumable", [True, False])
async def test_play_goes_on_after_the_gateway_drops(discord, fight, resumable):
    gateway = discord.gateway
    resumed, identified = gateway.resumed, gateway.identified
    gateway.accepting.clear()
    await gateway.drop(resumable=resumable)
    if resumable:
        await fight.send(HIT)
    gateway.accepting.set()
    await until(lambda: gateway.resumed + gateway.identified > resumed + identified)
    if not resumable:
        await fight.send(HIT)
    await told_once(fight)
    assert (gateway.resumed - resumed, gateway.identified - identified) == ((1, 0) if resumable else (0, 1))


async def test_a_flood_does_not_hold_up_another_table(discord, fight):
    flooder, channels = User(discord.new_id(), "flooder"), [discord.channel() for _ in range(20)]
    heavy = '/attack attacker:"2000 x 5 HD, sword" target:"2000 x 5 HD, plate"'
    stall = discord.fail(CALLBACK, held=True, times=2 * len(channels))
    flood = [await channel.send(flooder, heavy) for channel in channels * 2]
    await until(lambda: stall.struck == len(flood))
    assert "HD 99/100" in (await fight.ref(HIT)).public
    assert not any(exchange.answered_at for exchange in flood)
    stall.release.set()
    await asyncio.gather(*(exchange.wait() for exchange in flood))
    assert all(len(channel.said("hits")) == 2 for channel in channels)


async def test_a_backlog_without_end_is_cut_off_with_one_notice(discord, fight):
    flooder = User(discord.new_id(), "flooder")
    stall = discord.fail(CALLBACK, held=True, times=4)
    flood = [await fight.channel.send(flooder, "/roll expression:1d6 secret:true") for _ in range(1_020)]
    await flood[1_000].wait()
    await until(lambda: stall.struck == 4)
    assert await fight.health() == 100
    stall.release.set()
    await asyncio.gather(*(exchange.wait() for exchange in flood[:1_000]))
    assert "skipping some" in flood[1_000].private
    assert not any(exchange.callbacks for exchange in flood[1_001:])
    assert (await fight.channel.use(flooder, "/roll expression:1d6")).public
