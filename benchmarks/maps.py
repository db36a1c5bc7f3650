"""The Ice's picture and its whole turn, beside a saved attack, and 200 pieces beside 20."""

from collections.abc import AsyncIterator
from statistics import mean, median

from benchmarks.figures import Figure
from benchmarks.rig import BOT, Table, running, seconds_to_answer
from tests.support.loopback import Process

ROUNDS, TURNS = 7, 3


async def _ice(bot: Process) -> Table:
    table = Table(bot)
    await table.use("/encounter start scenario:ice map:true")
    return table


async def _armies(bot: Process, pieces: int) -> Table:
    """On a table that grows with them, and is as deep as the Ice is wide."""
    table = Table(bot)
    await table.use("/encounter start rules:wargame")
    await table.use(f"/map start size:{16 if pieces <= 20 else 52}x{12 if pieces <= 20 else 20}")
    for at in range(pieces):
        stats = ("heavy foot", "medium horse", "light foot, short bow", "armored foot")[at // 2 % 4]
        await table.use(f'/add name:"Unit {at}x" stats:"{stats}" count:6 side:{("Germans", "Russians")[at % 2]}')
    return table


async def _play(table: Table, beside: Table) -> tuple[float, float, float]:
    """Milliseconds for a picture, for a turn with its report and its picture, and for an attack at the other table."""
    await table.use("/encounter set option:turns value:simultaneous")
    await table.use("/next")
    pictures, turns, attacks = [], [], []
    for _ in range(TURNS):
        for side in ("Germans", "Russians"):
            await table.channel.use(table.referee, f"/order do:charge name:{side}")
        await table.channel.discord.quiet(0.7)  # the board is drawn in the background
        attacks += [await beside.attack() for _ in range(20)]
        turns.append(await table.use("/next"))
        pictures.append(await table.channel.use(table.referee, "/map show"))
    picture, attack = (1000 * median(map(seconds_to_answer, each)) for each in (pictures, attacks))
    return picture, 1000 * mean(map(seconds_to_answer, turns)), attack


async def maps() -> AsyncIterator[Figure]:
    async with running(BOT, CHAINMAIL_BOARD_DELAY=0.5) as bot:
        beside = await Table(bot).set_up()
        ice = [await _play(await _ice(bot), beside) for _ in range(ROUNDS)]
        few, many = [await _play(await _armies(bot, pieces), beside) for pieces in (20, 200)]
    picture, turn, attack = map(median, zip(*ice, strict=True))
    detail = f"{picture:.0f} ms, attack {attack:.1f} ms"
    yield Figure("The Ice's picture, to a saved attack", picture / attack, detail, most=25)
    detail = f"{turn - picture:.0f} ms, and {turn:.0f} with its picture"
    yield Figure("A whole turn on the Ice, to a saved attack", (turn - picture) / attack, detail, most=25)
    for at, name in enumerate(("The picture", "A whole turn and its picture")):
        detail = f"{many[at]:.0f} ms, {few[at]:.0f} ms"
        yield Figure(f"{name} of 200 pieces, to 20", many[at] / few[at], detail, most=20)
