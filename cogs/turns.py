"""/next, /initiative, /reaction, /declare, /cast, /move, /brace and /rest."""

from dataclasses import replace
from typing import Literal

from discord import Interaction, app_commands
from discord.ext import commands

from bot.game.act.deeds import Offered
from bot.game.combat.arrivals import FOES, PARTY
from bot.game.combat.brace import Brace
from bot.game.combat.fatigue import Rest
from bot.game.magic import Cast
from bot.game.movement import Move
from bot.game.turns.declarations import Declare
from bot.game.turns.initiative import Initiative, React
from bot.game.turns.phases import ChooseOrder, Next
from bot.rules.core import names
from bot.rules.magic import TURN_UNDEAD, every_spell
from bot.rules.map.piece import Compass
from bot.rules.movement import Pace, Position, terrains
from bot.rules.wargame.wizardry import wizardry
from cogs.runtime import complete
from cogs.runtime.call import Call
from cogs.runtime.presses import pressed

ROLLED = "Dice from your own table, such as 5 4"


async def complete_terrain(interaction: Interaction, typed: str) -> complete.Choices:
    return complete.offer((name, terrains()[name].about) for name in names.containing(typed, terrains()))


async def complete_spell(interaction: Interaction, typed: str) -> complete.Choices:
    call = Call.of(interaction)
    encounter, server = await call.current(), await call.server()
    if encounter and encounter.header.ruleset.spec.has_units and encounter.header.settings.on("spell_effects"):
        spells = [each for name, spell in wizardry().spells.items() for each in (name, *spell.variants)]
        return complete.among(typed, [*spells, wizardry().counter_spellings[0], *(own.name for own in server.spells)])
    return complete.among(typed, [*every_spell(server.spells), TURN_UNDEAD])


class Turns(commands.Cog):
    @app_commands.command(name="next", description="The next turn, or the next phase (referee)")
    @app_commands.describe(to="turn skips the rest of this turn's phases")
    async def next_step(self, interaction: Interaction, to: Literal["phase", "turn"] = "phase") -> None:
        await Call.of(interaction).act(Next(whole_turn=to == "turn"))

    @app_commands.command(description="Roll which side goes first (referee)")
    @app_commands.describe(
        surprise="Roll for surprise first",
        ambush="Give this side the choice, without a roll",
        rolled="A die for each side, in the board's order",
    )
    @app_commands.autocomplete(ambush=complete.side)
    async def initiative(
        self, interaction: Interaction, surprise: bool = False, ambush: str | None = None, rolled: str | None = None
    ) -> None:
        call, action = Call.of(interaction), Initiative(surprise, ambush)
        if await call.current():
            await call.act(action, rolled)
        else:
            await call.side_roll([PARTY, FOES], lambda *_: action, rolled, as_names=True)

    @app_commands.command(description="Roll 2d6 for how strangers react")
    @app_commands.describe(bonus="Added to the throw", secret="Tell only the referee", rolled=ROLLED)
    async def reaction(
        self, interaction: Interaction, bonus: int = 0, secret: bool = False, rolled: str | None = None
    ) -> None:
        call, action = Call.of(interaction), React(bonus, secret)
        if await call.current():
            await call.act(action, rolled)
        else:
            await call.side_roll([], lambda: action, rolled)

    @app_commands.command(description="Say what you mean to do; it stays secret until play moves on")
    @app_commands.describe(text="What you mean to do", name="For whom; your character by default")
    @app_commands.autocomplete(name=complete.own)
    async def declare(self, interaction: Interaction, text: str, name: str | None = None) -> None:
        await Call.of(interaction).act(Declare(text, name))

    @app_commands.command(description="Begin a spell, which takes effect later in the turn")
    @app_commands.describe(
        spell="Its name, or turn undead",
        caster="Your character by default",
        target="At whom; separate several with commas",
        level="The spell's level",
        rolled="Your own dice: the spell's, and then the saves",
        figures="How many figures it can catch, if not the usual number",
    )
    @app_commands.autocomplete(spell=complete_spell, caster=complete.own, target=complete.several)
    async def cast(
        self,
        interaction: Interaction,
        spell: str,
        caster: str | None = None,
        target: str | None = None,
        level: int | None = None,
        rolled: str | None = None,
        figures: int | None = None,
    ) -> None:
        await Call.of(interaction).act(Cast(spell, caster, target, level, figures), rolled)

    @app_commands.command(description="Move on the map, see how far you may move, or take a position round a creature")
    @app_commands.describe(
        name="Who; your character by default",
        position="Where, round a great creature",
        terrain="The ground; open by default",
        charge="The move is a charge",
        withdraw="Back out of a melee at half speed, facing the foe",
        pace="Under d6: combat, or slow or fast for ten minutes",
        creature="Round which creature, if there are several",
        toward="For a creature: whom it brings to its front (referee)",
        to="On a map: a square, such as F7, or a name",
        facing="On a map: which way to face",
        files="On a map: how many figures wide",
    )
    @app_commands.autocomplete(
        name=complete.own,
        terrain=complete_terrain,
        creature=complete.creature,
        toward=complete.standing,
        to=complete.standing,
    )
    async def move(
        self,
        interaction: Interaction,
        name: str | None = None,
        position: Position | None = None,
        terrain: str | None = None,
        charge: bool = False,
        withdraw: bool = False,
        pace: Pace | None = None,
        creature: str | None = None,
        toward: str | None = None,
        to: str | None = None,
        facing: Compass | None = None,
        files: int | None = None,
    ) -> None:
        move = Move(name, position, creature, terrain, charge, pace, toward, withdraw=withdraw)
        await Call.of(interaction).act(replace(move, to=to, facing=facing, files=files))

    @app_commands.command(description="Set a spear, pike or pole arm against a charge")
    @app_commands.describe(
        name="Who; your character by default", charger="Strike this charger now, before their attack", rolled=ROLLED
    )
    @app_commands.autocomplete(name=complete.own, charger=complete.standing)
    async def brace(
        self, interaction: Interaction, name: str | None = None, charger: str | None = None, rolled: str | None = None
    ) -> None:
        await Call.of(interaction).act(Brace(name, charger), rolled)

    @app_commands.command(description="Spend the turn at rest, to recover from fatigue")
    @app_commands.describe(name="Who; your character by default")
    @app_commands.autocomplete(name=complete.own)
    async def rest(self, interaction: Interaction, name: str | None = None) -> None:
        await Call.of(interaction).act(Rest(name))


@pressed("next")
async def _next(call: Call, step: str) -> None:
    await call.act(Next(step=int(step)))


@pressed("counter")
async def _counter(call: Call, wizard: str, seen: str, caster: str) -> None:
    _, sight = await call.look()
    await call.act(Offered.found(sight, int(wizard), "counter", caster, int(seen)))


@pressed("order", once=True)
async def _order(call: Call, token: str, first: str) -> None:
    await call.act(ChooseOrder(first == "1", int(token)))
