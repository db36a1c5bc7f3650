"""/siege, and the buttons and menus of sieges and sea fights."""

from dataclasses import replace
from typing import Literal

from discord import Interaction, app_commands
from discord.ext import commands

from bot.display.encounter import board
from bot.display.siege import panel
from bot.display.siege.buttons import read_order
from bot.game.core import Combatant, Sight
from bot.game.siege.assault import Approach, Assault
from bot.game.siege.attack import SiegeAttack
from bot.game.siege.defense import Defend, Tactic, mans
from bot.game.siege.orders import one_of
from bot.rules.core import Refusal, names
from bot.rules.siege import Engine, handy_engines, is_wall, own_engines, row_of, shots, siege_tables
from cogs.runtime import complete
from cogs.runtime.call import Call
from cogs.runtime.presses import pressed

Judgment = Literal[2, 0, -2]
ROLLED = "Dice from your own table, such as 5 4"

complete_wall = complete.combatants(lambda _, c: is_wall(c.stats))
complete_own_wall = complete.combatants(lambda sight, c: is_wall(c.stats) and mans(sight, c))
complete_troops = complete.combatants(lambda sight, c: c.in_fight and sight.controls(c) and not c.stats.is_object)
_objects = complete.combatants(lambda _, c: c.in_fight and c.stats.is_object)


async def complete_target(interaction: Interaction, typed: str) -> complete.Choices:
    """Walls and ships come first."""
    if await complete.encounter_of(interaction):
        return complete.joined(await _objects(interaction, typed), await complete.target(interaction, typed))
    designs = complete.among(typed, [*siege_tables().matrix, *siege_tables().ships])
    return designs or await complete.stat_line(interaction, typed)


def _named(sight: Sight | None, typed: object) -> Combatant | None:
    try:
        return sight.find(typed) if sight and isinstance(typed, str) else None
    except Refusal:
        return None


def _prospect(engine: Engine, target: Combatant | None) -> str:
    if target is None or not target.stats.is_object:
        return ""
    if shots.has_defense_points(target):
        return f"damage {engine.points}"
    needs = siege_tables().matrix[row_of(target.stats)].needs.get(engine.column)
    return f"needs {needs}+" if needs else "needs a natural 12" if engine.cracks_stone else "cannot harm it"


async def complete_engine(interaction: Interaction, typed: str) -> complete.Choices:
    """What the attacker has comes first, and each says what it needs against the target."""
    sight = await complete.sight_of(interaction)
    attacker, target = _named(sight, interaction.namespace.attacker), _named(sight, interaction.namespace.target)
    if sight and attacker is None and not sight.is_referee:
        attacker = sight.character()
    if attacker and attacker.stats.is_object:
        engines = own_engines(attacker.stats)
    else:
        engines = [*(handy_engines(attacker.stats) if attacker else ()), *siege_tables().engines.values()]
    by_name = {e.name: e for e in sorted(engines, key=lambda e: target is not None and not shots.can_harm(e, target))}
    found = [(name, _prospect(by_name[name], target)) for name in names.containing(typed, by_name)]
    return complete.offer(found or [(f"{typed} spell", "as a magical weapon")] * bool(typed))


class Siege(commands.GroupCog, group_name="siege", group_description="Engines, walls, assaults and their defense"):
    @app_commands.command(description="Loose an engine or a spell at a structure, a ship or a great creature")
    @app_commands.describe(
        target="At what",
        engine="Such as catapult, battering ram, giant or fireball",
        attacker="Who or what fires it; your character by default",
        bonus="A bonus or penalty from the referee",
        rolled="Your own 2d6; for a ship then the d6, crew morale and reaction",
        size="Against a creature: 2 if huge, -2 if small",
        suitability="Against a creature: 2 if the engine suits it well, -2 if badly",
        movement="Against a creature: 2 if it stands still, -2 if fast or flying",
        split="A ship gives up one move to fire during another",
        scatter="With defense points: throw the over and under dice",
        range="With defense points: the distance in inches",
        crew="With defense points: how many serve the engine, if fewer than 4",
        figures="With defense points: how many of a group are in the hit area",
    )
    @app_commands.autocomplete(target=complete_target, engine=complete_engine, attacker=complete.attacker)
    async def attack(
        self,
        interaction: Interaction,
        target: str,
        engine: str,
        attacker: str | None = None,
        bonus: int = 0,
        rolled: str | None = None,
        size: Judgment = 0,
        suitability: Judgment = 0,
        movement: Judgment = 0,
        split: bool = False,
        scatter: bool = False,
        range: int | None = None,
        crew: int | None = None,
        figures: int | None = None,
    ) -> None:
        shot = SiegeAttack(target, engine, attacker, bonus, size, suitability, movement, split, scatter)
        shot = replace(shot, distance=range, crew=crew, figures=figures)
        await Call.of(interaction).act_or_side_roll(
            shot,
            [target] if attacker is None else [target, attacker],
            lambda struck, striker=None: replace(shot, target=struck, attacker=striker),
            rolled,
        )

    @app_commands.command(description="Get into a structure by ladders, a tower, a mine or a breach")
    @app_commands.describe(
        target="Which structure",
        method="How; ladders by default",
        attacker="Who; your character by default",
        count="How many ladders or towers",
    )
    @app_commands.autocomplete(target=complete_wall, attacker=complete_troops)
    async def assault(
        self,
        interaction: Interaction,
        target: str | None = None,
        method: Approach = "ladders",
        attacker: str | None = None,
        count: int = 1,
    ) -> None:
        await Call.of(interaction).act(Assault(method, target, attacker, count))

    @app_commands.command(description="Defend a structure with stones, oil and the like")
    @app_commands.describe(
        name="Which structure",
        method="How; leave it out for a menu",
        target="Against whom; by default those who climb or ram it",
        rolled=ROLLED,
    )
    @app_commands.autocomplete(name=complete_own_wall, target=complete.standing)
    async def defend(
        self,
        interaction: Interaction,
        name: str | None = None,
        method: Tactic | None = None,
        target: str | None = None,
        rolled: str | None = None,
    ) -> None:
        call = Call.of(interaction)
        if method:
            return await call.act(Defend(method, name, target), rolled)
        if target is not None or rolled is not None:
            raise Refusal("Say how they defend it, in the method option: stones, oil or another.")
        encounter, sight = await call.look()
        wall = one_of(sight, name, is_wall, "structure", lambda c: mans(sight, c))
        return await call.tell(panel.siege_panel(encounter, sight, wall.id if sight.controls(wall) else 0, board.line))


@pressed("siege")
async def _give_order(call: Call, seen: str, code: str) -> None:
    await call.act(read_order(seen, code))


@pressed("siege-order")
async def _pick_order(call: Call, seen: str, _menu: str, code: str) -> None:
    await call.act(read_order(seen, code))


@pressed("siege-panel")
async def _open_panel(call: Call, wanted: str) -> None:
    await call.responder.replace(panel.siege_panel(*await call.look(), int(wanted), board.line))


@pressed("siege-who")
async def _pick_doer(call: Call, _menu: str, doer: str) -> None:
    await _open_panel(call, doer)


@pressed("siege-target")
async def _pick_target(call: Call, _menu: str, target: str) -> None:
    await call.responder.replace(panel.engine_picker(*await call.look(), int(target)))
