"""/melee and /unit, and the buttons of a battle."""

from dataclasses import replace

from discord import Interaction, app_commands
from discord.ext import commands
from pydantic import TypeAdapter

from bot.display.act.combatant import own_combatants, picker
from bot.display.map.orders_panel import orders_panel
from bot.display.wargame import panel
from bot.game.combat.fatigue import Rest
from bot.game.combat.morale import CheckMorale
from bot.game.map.table import has_map
from bot.game.movement import Move
from bot.game.wargame.commanders import PlaceCommander, Reach, ReachUnit
from bot.game.wargame.engaging import Charge, ChargeHome, FaceCharge
from bot.game.wargame.flight import IN_FLIGHT, Disorder, Rally
from bot.game.wargame.melee import FightOn, LapRound, Melee
from bot.game.wargame.regrouping import Combine, Split
from bot.game.wargame.take_command import TakeCommand, unclaimed
from bot.game.wargame.units import TakeRank
from bot.rules.combat import Angle
from bot.rules.movement import terrains
from cogs.act import act_from_panel, open_panel
from cogs.runtime import complete
from cogs.runtime.call import Call
from cogs.runtime.presses import pressed

_ANGLE: TypeAdapter[Angle] = TypeAdapter(Angle)
_REACH: TypeAdapter[Reach | None] = TypeAdapter(Reach | None)

own_list = complete.combatants(lambda sight, c: c.in_fight and sight.controls(c), several=True)
standing_list = complete.combatants(lambda _, c: c.in_fight, several=True)
own_commander = complete.combatants(lambda sight, c: c.in_fight and sight.controls(c) and c.stats.has("commander"))
own_fleeing = complete.combatants(lambda sight, c: c.in_fight and sight.controls(c) and c.has(*IN_FLIGHT))


async def complete_command(interaction: Interaction, typed: str) -> complete.Choices:
    sight = await complete.sight_of(interaction)
    free = unclaimed(sight) if sight else []
    return complete.among(typed, dict.fromkeys([*(c.side for c in free), *(c.name for c in free)]))


async def complete_ground(interaction: Interaction, typed: str) -> complete.Choices:
    return complete.among(typed, terrains())


class Melees(commands.Cog):
    @app_commands.command(description="Fight a round of melee between units, with the morale after it (wargame)")
    @app_commands.describe(
        attacker="Who attacks; separate several units with commas",
        target="The unit attacked, which strikes back at once",
        figures="Each attacker's figures in contact; all by default",
        target_figures="The target's figures in contact; all by default",
        angle="From where the attack comes",
        charge="The attackers are charging",
        rolled="The attacker's dice, the target's, then the morale die",
        flank="More units, on the target's flank",
        flank_figures="The figures in contact of each unit on the flank",
        rear="More units, in the target's rear",
        rear_figures="The figures in contact of each unit in the rear",
        target_charge="The target is charging too",
        standing="Whether horse receives it standing still; by default, if it has not moved or fought",
        bonus="On each of the attackers' dice",
        target_bonus="On each of the target's dice",
    )
    @app_commands.autocomplete(attacker=complete.own_several, target=complete.target, flank=own_list, rear=own_list)
    async def melee(
        self,
        interaction: Interaction,
        attacker: str,
        target: str,
        figures: int | None = None,
        target_figures: int | None = None,
        angle: Angle | None = None,
        charge: bool = False,
        rolled: str | None = None,
        flank: str | None = None,
        flank_figures: int | None = None,
        rear: str | None = None,
        rear_figures: int | None = None,
        target_charge: bool = False,
        standing: bool | None = None,
        bonus: int = 0,
        target_bonus: int = 0,
    ) -> None:
        melee = Melee(
            attacker,
            target,
            figures,
            target_figures,
            angle or "front",
            charge,
            flank,
            flank_figures,
            rear,
            rear_figures,
        )
        melee = replace(melee, angle_typed=angle is not None)
        melee = replace(melee, target_charge=target_charge, standing=standing, bonus=bonus, target_bonus=target_bonus)
        await Call.of(interaction).act_or_side_roll(
            melee, [attacker, target], lambda one, other: replace(melee, attacker=one, target=other), rolled
        )


class Units(commands.GroupCog, group_name="unit", group_description="The units of a wargame"):
    @app_commands.command(description="Divide a unit in two, before the first turn")
    @app_commands.describe(
        name="Which unit", figures="How many leave it; half by default", new_name="What they are called"
    )
    @app_commands.autocomplete(name=complete.own)
    async def split(
        self, interaction: Interaction, name: str, figures: int | None = None, new_name: str | None = None
    ) -> None:
        await Call.of(interaction).act(Split(name, figures, new_name))

    @app_commands.command(description="Join units of one kind, before the first turn")
    @app_commands.describe(name="The unit that keeps its name", others="Those that join it, separated by commas")
    @app_commands.autocomplete(name=complete.own, others=own_list)
    async def combine(self, interaction: Interaction, name: str, others: str) -> None:
        await Call.of(interaction).act(Combine(name, others))

    @app_commands.command(name="command", description="Say which unit a commander is with, and which are near")
    @app_commands.describe(
        name="The commander; yours by default",
        unit="The unit that the commander is with",
        near="The units within 12 inches, separated by commas",
    )
    @app_commands.autocomplete(name=own_commander, unit=complete.standing, near=standing_list)
    async def place_commander(
        self, interaction: Interaction, name: str | None = None, unit: str | None = None, near: str | None = None
    ) -> None:
        await Call.of(interaction).act(PlaceCommander(name, unit, near))

    @app_commands.command(description="Try to rally a unit that is in flight")
    @app_commands.describe(name="Which unit", rolled="A d6 from your own table")
    @app_commands.autocomplete(name=own_fleeing)
    async def rally(self, interaction: Interaction, name: str, rolled: str | None = None) -> None:
        await Call.of(interaction).act(Rally(name), rolled)

    @app_commands.command(description="A unit in flight runs into friends, and both are disordered")
    @app_commands.describe(name="The unit in flight", into="The friends that it runs into")
    @app_commands.autocomplete(name=own_list, into=standing_list)
    async def disorder(self, interaction: Interaction, name: str, into: str | None = None) -> None:
        await Call.of(interaction).act(Disorder(name, into))

    @app_commands.command(description="Declare a charge, so that its target can check whether it stands")
    @app_commands.describe(name="Who charges", target="At whom", angle="From where", terrain="The ground on the way")
    @app_commands.autocomplete(name=complete.own, target=complete.standing, terrain=complete_ground)
    async def charge(
        self, interaction: Interaction, name: str, target: str, angle: Angle = "front", terrain: str | None = None
    ) -> None:
        await Call.of(interaction).act(Charge(name, target, angle, terrain))

    @app_commands.command(description="In the Combat of the Thirty: step into the second rank, or out of it")
    @app_commands.describe(name="Who; separate several with commas", second="False steps to the front")
    @app_commands.autocomplete(name=own_list)
    async def rank(self, interaction: Interaction, name: str, second: bool = True) -> None:
        await Call.of(interaction).act(TakeRank(name, second))

    @app_commands.command(description="Take command of a side, or of units and figures that have no player")
    @app_commands.describe(name="A side, or names separated by commas", give_up="Hand them back instead")
    @app_commands.autocomplete(name=complete_command)
    async def take(self, interaction: Interaction, name: str, give_up: bool = False) -> None:
        await Call.of(interaction).act(TakeCommand(name, give_up=give_up))


@pressed("fight-on", once=True)
async def _fight_on(call: Call, token: str) -> None:
    await call.act(FightOn(int(token)))


@pressed("fight-melee")
async def _fight_from_the_board(call: Call, token: str) -> None:
    await call.act(FightOn(int(token)))


@pressed("lap")
async def _lap(call: Call, token: str, chosen: str) -> None:
    await call.act(LapRound(int(token), *map(int, chosen.split("."))))


@pressed("charge")
async def _charge(call: Call, seen: str, unit: str, chosen: str) -> None:
    target, _, angle = chosen.partition(".")
    await act_from_panel(call, int(unit), Charge(int(unit), int(target), _ANGLE.validate_python(angle), seen=int(seen)))


@pressed("engage")
async def _engage(call: Call, seen: str, unit: str, chosen: str) -> None:
    target, _, angle = chosen.partition(".")
    await call.act(Melee(int(unit), int(target), angle=_ANGLE.validate_python(angle), seen=int(seen)))


@pressed("charge-on", once=True)
async def _charge_on(call: Call, token: str, unit: str, target: str) -> None:
    await call.act(Charge(int(unit), int(target), token=int(token)))


@pressed("face-charge", once=True)
async def _face_charge(call: Call, token: str, target: str) -> None:
    await call.act(FaceCharge(int(target), int(token)))


@pressed("charge-home", once=True)
async def _charge_home(call: Call, token: str, target: str) -> None:
    await call.act(ChargeHome(int(target), int(token)))


@pressed("owed-check")
async def _owed_check(call: Call, chosen: str) -> None:
    token, unit = map(int, chosen.split("."))
    await call.act(CheckMorale(unit, token=token))


@pressed("rally", once=True)
async def _rally(call: Call, unit: str, turn: str) -> None:
    await call.act(Rally(int(unit), int(turn)))


@pressed("disorder")
async def _disorder(call: Call, unit: str, friend: str) -> None:
    await call.act(Disorder(int(unit), int(friend), by_menu=True))


@pressed("commands")
async def _commands(call: Call, page: str) -> None:
    await call.responder.replace(panel.command_picker(*await call.look(), int(page)))


@pressed("take-side")
async def _take_side(call: Call, member: str) -> None:
    await call.act(TakeCommand(int(member), whole_side=True))


@pressed("take-unit")
async def _take_unit(call: Call, _menu: str, unit: str) -> None:
    await call.act(TakeCommand(int(unit)))


@pressed("orders")
async def _orders(call: Call, page: str) -> None:
    encounter, sight = await call.look()
    if has_map(sight):
        await call.responder.replace(orders_panel(encounter, sight))
    elif len(own_combatants(sight)) > 1:
        await call.responder.replace(picker(encounter, sight, int(page)))
    else:
        await open_panel(call)


@pressed("orders-for")
async def _orders_for(call: Call, _menu: str, unit: str) -> None:
    await open_panel(call, unit)


@pressed("march")
async def _march(call: Call, unit: str, terrain: str) -> None:
    await act_from_panel(call, int(unit), Move(int(unit), terrain=terrain, by_menu=True))


@pressed("rest-unit")
async def _rest(call: Call, unit: str) -> None:
    await call.act(Rest(int(unit), by_menu=True))


@pressed("rank")
async def _rank(call: Call, unit: str, second: str) -> None:
    await call.act(TakeRank(int(unit), second == "1"))


@pressed("reach")
async def _reach(call: Call, unit: str, chosen: str) -> None:
    commander, _, reach = chosen.partition(".")
    await act_from_panel(call, int(unit), ReachUnit(int(unit), int(commander), _REACH.validate_python(reach or None)))
