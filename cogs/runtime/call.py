"""One interaction: who asked, what they attached, and the ways to answer."""

from collections.abc import Callable, Sequence
from contextlib import suppress

import discord

from bot.display.campaign.roster import in_a_fight
from bot.display.core import Message, Reader, notice
from bot.display.encounter.board import board
from bot.display.encounter.next_step import result, with_next_step
from bot.game.campaign import standing
from bot.game.campaign.books import Books
from bot.game.campaign.roster import InAFight
from bot.game.core import Action, Actor, Encounter, Outcome, Right, Server, Sight
from bot.game.encounter import side_rolls
from bot.game.encounter.start_and_end import Start, Started
from bot.rules.core import Refusal
from bot.rules.house import adopt, without_gear
from bot.service.caller import Caller
from bot.service.campaigns import Campaigns
from bot.service.heavy import aside_if, is_long
from cogs.runtime import failures
from cogs.runtime.alerts import alert_referees
from cogs.runtime.app import App, app_of
from cogs.runtime.responder import Responder


def caller_of(interaction: discord.Interaction, encounter_id: int | None = None) -> Caller:
    user, channel = interaction.user, interaction.channel
    roles = frozenset(role.id for role in user.roles) if isinstance(user, discord.Member) else frozenset[int]()
    may = interaction.permissions
    actor = Actor(user.id, user.display_name, may.manage_guild or may.administrator, roles)
    parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
    return Caller(
        actor, interaction.guild_id or 0, interaction.channel_id or 0, parent_id, interaction.id, encounter_id
    )


async def adopt_house_rules(app: App, caller: Caller) -> None:
    """For the rest of this task: those of the channel's fight, or else those that a new one would have."""
    encounter = await app.encounters.current(caller.channel_id)
    adopt((encounter.header if encounter else await app.encounters.campaigns.usual(caller)).house_rules)


class Call:
    def __init__(self, interaction: discord.Interaction, encounter_id: int | None = None) -> None:
        self.interaction = interaction
        self.app = app_of(interaction.client)
        self.caller = caller_of(interaction, encounter_id)
        self.responder = Responder(interaction, self.app.outbox, self.app.background)
        self._worded: tuple[Outcome, Message | None] | None = None

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "Call":
        if "call" not in interaction.extras:
            interaction.extras["call"] = cls(interaction)
        call: Call = interaction.extras["call"]
        return call

    @property
    def actor(self) -> Actor:
        return self.caller.actor

    async def server(self) -> Server:
        """With its secrets only for a keeper."""
        server = await self.app.servers.get(self.caller.guild_id)
        return server if await self.is_keeper() else server.without_secrets().but(ranks={})

    async def server_in(self, encounter: Encounter) -> Server:
        """With the rank table that this encounter is played by."""
        return standing.server_for(encounter.header, await self.app.servers.get(self.caller.guild_id)).without_secrets()

    async def is_keeper(self) -> bool:
        return (await self.campaigns.credentials(self.caller)).may(Right.KEEP_SECRETS)

    async def require_keeper(self) -> None:
        (await self.campaigns.credentials(self.caller)).require(Right.KEEP_SECRETS)

    async def keep(self, change: Callable[[Server], Server]) -> Server:
        await self.require_keeper()
        return await self.app.servers.change(
            self.caller.guild_id, lambda server: without_gear(lambda: change(server)), caller=self.caller
        )

    @property
    def campaigns(self) -> Campaigns:
        return self.app.encounters.campaigns

    async def campaign(self, campaign_id: int | None = None) -> Books:
        """This channel's, to read."""
        return await self.campaigns.require(self.caller, campaign_id)

    async def current(self) -> Encounter | None:
        return await self.app.encounters.current(self.caller.channel_id)

    async def rules(self) -> str:
        """The key of the ruleset in play."""
        if encounter := await self.current():
            return encounter.header.rules
        return await self.campaigns.usual_rules(self.caller)

    async def look(self, *, even_ended: bool = False) -> tuple[Encounter, Sight]:
        encounter = await self.app.encounters.require(self.caller, even_ended=even_ended)
        return encounter, Sight(encounter.header, encounter.combatants, self.actor)

    async def tell(self, message: Message | str) -> None:
        """Privately. A string must already be escaped."""
        await self.responder.send(notice(message) if isinstance(message, str) else message, private=True)

    async def say(self, message: Message) -> int | None:
        """To the whole channel. Returns the message's id, if it got there."""
        return await self.responder.publish(message, self.caller.channel_id)

    async def act(
        self, action: Action, rolled: str | None = None, *, redraw: Callable[[Encounter, Sight], Message] | None = None
    ) -> None:
        """`redraw` draws the private panel afresh, if the action was picked from one of its menus."""
        try:
            outcome = await self.app.encounters.act(self.caller, action, rolled, self._compose_while_committing)
            await self.announce(outcome, redraw if self.responder.holds_a_pick else None)
        finally:
            self._worded = None  # a call waits for the cycle collector, and would keep a whole encounter till then

    async def act_or_side_roll(
        self, action: Action, parties: Sequence[str | None], build: Callable[..., Action], rolled: str | None
    ) -> None:
        """A side roll is between stat lines, and changes no encounter. `build` makes its action from their ids."""
        encounter, context = await self.current(), await self.app.encounters.context(self.caller, rolled)
        if encounter and not side_rolls.are_stat_lines(parties, encounter, context):
            return await self.act(action, rolled)
        lines = [party for party in parties if party is not None]
        if len(lines) < len(parties):
            raise Refusal(
                "There is no encounter here, so give the attacker too, as a stat line such as: 3 HD, sword. "
                "Or begin a fight with /encounter start."
            )
        return await self.side_roll(lines, build, rolled)

    async def side_roll(
        self, parties: Sequence[str], build: Callable[..., Action], rolled: str | None, *, as_names: bool = False
    ) -> None:
        context = await self.app.encounters.context(self.caller, rolled)
        outcome = side_rolls.side_roll(parties, build, await self.current(), context, as_names=as_names)
        self.app.encounters.count_dice(self.caller, context.dice)
        await self._deliver(outcome, None)

    async def announce(self, outcome: Outcome, redraw: Callable[[Encounter, Sight], Message] | None = None) -> None:
        now = outcome.encounter
        try:
            if redraw and self.responder.is_from_a_panel:
                await self.responder.redraw(redraw(now, Sight(now.header, now.combatants, self.actor)))
            await self._deliver(outcome, now)
            await alert_referees(self.app.outbox, outcome, self.actor.user)
        finally:
            if outcome.recorded:
                self.app.changed(now)

    async def start(self, action: Start) -> None:
        outcome = await self.app.encounters.start(self.caller, action)
        await self.post_board(outcome.encounter)
        if rest := tuple(event for event in outcome.events if not isinstance(event, Started)):
            await self.announce(Outcome(outcome.encounter, rest, recorded=False))

    async def post_board(self, encounter: Encounter) -> None:
        if message_id := await self.say(board(encounter)):
            self.app.boards.adopt(encounter, message_id)

    def _compose_while_committing(self, outcome: Outcome) -> None:
        with suppress(Exception):  # it is worded again after the commit, where a failure is reported
            self._worded = outcome, (shown := _for_the_table(outcome, outcome.encounter))
            if shown:
                self.responder.expect(shown)

    async def _deliver(self, outcome: Outcome, live: Encounter | None) -> None:
        long = is_long(outcome)
        if self._worded and self._worded[0] is outcome:
            shown = self._worded[1]
        else:
            shown = await aside_if(long, _for_the_table, outcome, live)
        if shown:
            await self.say(shown)
        secret = [event for event in outcome.events if event.audience != "table"]
        if shown and not secret and self.responder.answered:
            return
        private = Reader(self.actor.user, self.actor.user in outcome.encounter.header.referees, encounter=live)
        if not shown:
            secret += [event for event in outcome.events if event.audience == "table"]
        if told := await aside_if(long, result, [event for event in secret if not event.by_dm], private):
            await self.tell(told)
        if card := await aside_if(long, result, [event for event in secret if event.by_dm], private):
            await self.responder.send_by_dm(card)
        if not self.responder.answered:
            done = notice("Sent to your DMs." if card and self.interaction.guild_id else "Done.")
            await self.tell(with_next_step(done, live, self.actor.user) if live else done)

    def may_view(self, channel_id: int) -> bool:
        """False only where it is known that they may not. An archived thread is not known at all."""
        guild, user = self.interaction.guild, self.interaction.user
        channel = guild.get_channel(channel_id) if guild else None
        return not (channel and isinstance(user, discord.Member)) or channel.permissions_for(user).view_channel

    def _channel_name(self, channel_id: int) -> str | None:
        """If this member may know it."""
        guild, user = self.interaction.guild, self.interaction.user
        channel = guild.get_channel(channel_id) if guild else None
        if channel and isinstance(user, discord.Member) and channel.permissions_for(user).view_channel:
            return channel.name
        return None

    async def fail(self, error: Exception) -> None:
        """The one boundary for commands and buttons."""
        if isinstance(error, InAFight):
            await self.responder.remark(in_a_fight(error, self._channel_name(error.channel_id)))
        else:
            await failures.report(error, self.responder, self.current)


def _for_the_table(outcome: Outcome, live: Encounter | None) -> Message | None:
    return result(outcome.events, Reader(encounter=live), outcome.encounter.version if outcome.recorded else None)
