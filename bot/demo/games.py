"""The practice table's ready games, each of which one person can play alone."""

from collections.abc import Sequence
from dataclasses import replace

import discord
from discord import app_commands

import data
from bot.display.core import Button, Message, Panel, Tone, bold, notice, small
from bot.display.dungeon.panel import expedition_panel
from bot.display.encounter.next_step import ACT, ways_on
from bot.game.campaign import ledger, trackers
from bot.game.campaign.books import Books
from bot.game.campaign.roster import NewEntry
from bot.game.core import Action, Actor, Encounter
from bot.game.core.scenarios import built_in_scenarios
from bot.game.dungeon.exploring import SUPPLIES, Explore, Place
from bot.game.dungeon.state import latest_in
from bot.game.encounter.combatants import Add
from bot.game.encounter.start_and_end import SetOption, Start
from bot.game.orders.standing import GiveOrder
from bot.game.turns.phases import Next
from bot.game.wargame.take_command import TakeCommand
from bot.rules.characters.levels import xp_for_next
from bot.rules.core import Dice, Model
from cogs.deletions import end_the_fight
from cogs.runtime.app import App
from cogs.runtime.call import Call
from cogs.runtime.presses import pressed

CAMPAIGN = "The Undercroft"
XP_TO_GO = 5


class Game(Model):
    title: str
    about: str
    you: str
    referee: str
    party: tuple[tuple[str, str], ...] = ()


GAMES = {key: Game.model_validate(fields) for key, fields in data.read("practice").items()}


def choice_of_games() -> Message:
    lines = [
        "### Choose a game",
        *(f"{bold(game.title)} · {game.about}" for game in GAMES.values()),
        "Each can be played alone, by taps. To run one as its referee, first choose Referee under **Viewing as**.",
        small("`/games` brings this choice back. Every other command works too, such as `/help`."),
    ]
    buttons = [Button(game.title, "practice", (key,), "primary") for key, game in GAMES.items()]
    return Message([Panel("\n".join(lines), Tone.GOOD)], [buttons])


@app_commands.command(description="Choose another practice game")
async def games(interaction: discord.Interaction) -> None:
    await Call.of(interaction).say(choice_of_games())


class Practice:
    def __init__(self, app: App) -> None:
        self._app = app
        self.players: Sequence[int] = ()
        """The seats other than the referee's."""
        app.change_watchers.append(self._offer_another)

    async def post(self, message: Message, channel_id: int, guild_id: int) -> None:
        await self._app.outbox.post(channel_id, await self._app.outbox.prepare(message, guild_id))

    def _offer_another(self, encounter: Encounter) -> None:
        ready_made = (GAMES["dragon"].title, built_in_scenarios()["ice"].title)
        if not encounter.header.open and encounter.header.name in ready_made:
            again = replace(choice_of_games(), panels=[Panel("Choose another game.", Tone.GOOD)])
            self._app.background.start(self.post(again, encounter.channel_id, encounter.guild_id))


async def _clear_the_table(call: Call) -> None:
    await end_the_fight(call.app, call.caller.channel_id)
    for campaign in (await call.campaigns.directory(call.caller.guild_id)).campaigns:
        if campaign.charter.name == CAMPAIGN:
            owner = replace(call.caller, actor=Actor(campaign.charter.referees[0]), interaction_id=None)
            await call.campaigns.delete(owner, campaign.id)


def _dragon_hunt(game: Game, players: Sequence[int], *, refereed: bool) -> Start:
    party = (Add(name, stats, player=players[at % len(players)]) for at, (name, stats) in enumerate(game.party))
    orders: list[Action] = [GiveOrder("auto", name) for name, _ in game.party if refereed]
    return Start("d6", game.title, then=(*party, Add("Red Dragon"), *orders, Next()), no_referee=not refereed)


def _the_ice(*, refereed: bool) -> Start:
    armies = (GiveOrder("auto", "Germans"), GiveOrder("auto", "Russians"))
    then = (SetOption("turns", "simultaneous"), *(armies if refereed else [TakeCommand("Germans")]))
    return Start(scenario=built_in_scenarios()["ice"], then=then, no_referee=not refereed, map=True)


async def _dungeon_evening(call: Call, game: Game, players: Sequence[int]) -> None:
    # Whoever chooses it is its referee, which on a real server would take a keeper.
    founder = replace(call.caller, actor=replace(call.actor, manager=True))
    await call.campaigns.found(founder, CAMPAIGN, "odnd")

    def set_out(books: Books) -> None:
        generator, place = call.campaigns.generator, Place(call.caller.channel_id)
        for at, (name, stats) in enumerate(game.party):
            NewEntry(name, stats, players[at % len(players)]).apply(books, generator)
            needed = xp_for_next(books.server.bestiary.read(stats, books.charter.rules)) or 0
            ledger.award(books, needed - XP_TO_GO, "xp", name, "Earlier adventures")
        trackers.set_tracker(books, SUPPLIES["torch"], 6, None, None, secret=False)
        for step in (Explore(place, "enter"), Explore(place, "torch")):
            step.apply(books, Dice(generator))

    books, _ = await call.campaigns.change(replace(call.caller, interaction_id=None), set_out)
    await call.say(expedition_panel(books, latest_in(books, call.caller.channel_id)))


@pressed("practice")
async def _begin(call: Call, key: str) -> None:
    game, seats = GAMES[key], call.app.part(Practice).players
    refereed = call.actor.user not in seats
    players, advice = seats if refereed else [call.actor.user], game.referee if refereed else game.you
    how = notice(f"### {game.title}\n{advice}", Tone.GOOD)
    await _clear_the_table(call)
    if key == "dungeon":
        await call.say(how)
        return await _dungeon_evening(call, game, players)
    await call.start(_dragon_hunt(game, players, refereed=refereed) if key == "dragon" else _the_ice(refereed=refereed))
    encounter, _ = await call.look()
    await call.say(
        replace(
            how, rows=[[*[ACT] * bool(encounter.header.turn), *ways_on(encounter.header)]], encounter_id=encounter.id
        )
    )
    return None
