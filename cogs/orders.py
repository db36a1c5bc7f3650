"""/order, /waiting, and the buttons Done, Foes act and Study."""

import asyncio

from discord import Interaction, app_commands
from discord.ext import commands
from pydantic import TypeAdapter

from bot.display.act.combatant import combatant_panel
from bot.display.act.standing_orders import WHOLE_SIDE, order_panel
from bot.display.encounter import log
from bot.display.waiting import AwaitedIn, waiting_message
from bot.game.core import Sight, View
from bot.game.encounter.stand_ins import TakeBack
from bot.game.orders.awaited import move_of
from bot.game.orders.carrying_out import FoesAct
from bot.game.orders.pace import Done
from bot.game.orders.standing import Do, GiveOrder
from bot.game.orders.study import Study
from bot.rules.house import house_rules
from bot.store import encounters as store
from cogs.runtime import complete
from cogs.runtime.call import Call
from cogs.runtime.presses import pressed

ACTIONS_READ = 40
_DO: TypeAdapter[Do] = TypeAdapter(Do)


class Orders(commands.Cog):
    @app_commands.command(description="Leave a secret standing order, for any turn in which they have not acted")
    @app_commands.describe(
        do="auto lets the bot choose",
        name="Who, several with commas, or a side; your character by default",
        target="Whom to attack, shoot at or charge, or where to go on a map; the bot picks by default",
    )
    @app_commands.autocomplete(name=complete.own, target=complete.anyone)
    async def order(self, interaction: Interaction, do: Do, name: str | None = None, target: str | None = None) -> None:
        await Call.of(interaction).act(GiveOrder(do, name, target))

    @app_commands.command(description="This server's games in which it is your move")
    async def waiting(self, interaction: Interaction) -> None:
        call = Call.of(interaction)
        channels = await store.open_channels_of(call.app.database, call.caller.guild_id, call.actor.user)
        games = [game for channel in channels if call.may_view(channel) and (game := await _awaited_in(call, channel))]
        await call.tell(waiting_message(games))


async def _awaited_in(call: Call, channel_id: int) -> AwaitedIn | None:
    if (encounter := await call.app.encounters.current(channel_id)) is None:
        return None
    with house_rules(encounter.header.house_rules):
        if (to_act := move_of(View(encounter.header, encounter.combatants, call.actor))) is None:
            return None
        sight = Sight(encounter.header, encounter.combatants, call.actor)
        actions = await store.events_since_acting(call.app.database, encounter.id, call.actor.user, ACTIONS_READ)
        return AwaitedIn(
            encounter, sight, [c.id for c in to_act], await asyncio.to_thread(log.lines_of, sight, actions)
        )


@pressed("done")
async def _done(call: Call, step: str) -> None:
    await call.act(Done(int(step)))


@pressed("foes-act")
async def _foes_act(call: Call, step: str) -> None:
    await call.act(FoesAct(int(step)))


@pressed("study")
async def _study(call: Call, creature: str, student: str) -> None:
    await call.act(Study(int(student) or None, int(creature)))


@pressed("standing")
async def _standing(call: Call, doer: str) -> None:
    encounter, sight = await call.look()
    await call.responder.replace(order_panel(encounter, sight, sight.own(int(doer))))


@pressed("give-order")
async def _give_order(call: Call, doer: str, chosen: str) -> None:
    found = (await call.look())[1].own(int(doer))
    do, _, target = chosen.partition(".")
    whose = found.side if target == WHOLE_SIDE else found.id
    action = GiveOrder(_DO.validate_python(do), whose, int(target) if target.isdigit() else None)
    await call.act(action, redraw=lambda encounter, sight: combatant_panel(encounter, sight, sight[found.id]))


@pressed("take-back")
async def _take_back(call: Call, combatant: str) -> None:
    await call.act(TakeBack(int(combatant)))
