"""/odds."""

import random
from dataclasses import replace

from discord import Interaction, app_commands
from discord.ext import commands

from bot.display.core.message import Message
from bot.display.house import marked, marked_if_changed
from bot.display.odds.fights import fight_message, progress_message
from bot.display.odds.rolls import odds_message
from bot.display.odds.tally import tally_message
from bot.game.combat.attack import Attack
from bot.game.combat.morale import CheckMorale
from bot.game.odds import questions
from bot.game.odds.any_attack import AnyAttack, Way
from bot.game.odds.morale import morale_odds
from bot.game.odds.simulation import FIGHTS, Tally, setup_for
from bot.rules.combat import Angle, Check, Intent
from bot.rules.core import Dice, Refusal, rulebook
from bot.service.dice_tally import DiceTally
from bot.service.simulations import Simulations
from bot.service.simulator import Job
from cogs.fighting import SHARED
from cogs.runtime import complete
from cogs.runtime.app import App
from cogs.runtime.call import Call
from cogs.siege import complete_engine


def dice_tally(app: App) -> DiceTally:
    return DiceTally(app.database, app.background.start)


def simulations(app: App) -> Simulations:
    return Simulations()


async def attach(app: App) -> None:
    app.encounters.dice_watchers.append(app.part(dice_tally).count)
    app.encounters.erasure_watchers.append(app.part(dice_tally).forget)
    app.closers += [app.part(simulations).close, app.part(dice_tally).close]


class Odds(commands.GroupCog, group_name="odds", group_description="Work out the chances, without changing anything"):
    @app_commands.command(description="The exact odds of any attack")
    @app_commands.describe(
        **{name: about for name, about in SHARED.items() if name not in ("rolled", "mode")},
        mode="The kind of attack, if not the usual one",
        charge="The attacker is charging",
        intent="What you are trying to do to a great creature, or to a rider",
        parry="Whether the target parries",
        range="For a shot: feet under d6, else inches",
        indirect="For a shot: over the heads of others",
        cover="For a shot: the target has soft cover",
        engine="For a siege: the engine or spell",
        scatter="For a siege with defense points: throw the over and under dice",
    )
    @app_commands.autocomplete(
        target=complete.targets, attacker=complete.target, weapon=complete.weapon, engine=complete_engine
    )
    async def attack(
        self,
        interaction: Interaction,
        target: str,
        attacker: str | None = None,
        mode: Way | None = None,
        figures: int | None = None,
        weapon: str | None = None,
        angle: Angle = "front",
        charge: bool = False,
        intent: Intent = "kill",
        bonus: int = 0,
        extra_dice: int = 0,
        parry: bool | None = None,
        aim: str | None = None,
        range: int | None = None,
        indirect: bool = False,
        cover: bool = False,
        engine: str | None = None,
        scatter: bool = False,
    ) -> None:
        call = Call.of(interaction)
        attack = Attack(target, attacker, figures=figures, weapon=weapon, angle=angle, charge=charge, intent=intent)
        attack = replace(attack, bonus=bonus, extra_dice=extra_dice, parry=parry, aim=aim)
        attack = replace(attack, distance=range, indirect=indirect, cover=cover)
        encounter, context = await call.current(), await call.app.encounters.context(call.caller)
        seed = call.app.encounters.generator.getrandbits(64) if rulebook().house_rules.figures else None

        def answer() -> Message:
            # A stat line's hit points must be rolled alike each time that this is asked.
            asked = context if seed is None else replace(context, dice=Dice(random.Random(seed)))
            answers, guessing = AnyAttack(attack, mode, engine, scatter).answer(encounter, asked)
            return odds_message(answers, as_known=guessing)

        await call.tell(marked_if_changed(answer))

    @app_commands.command(description="The chance of each outcome of a morale check")
    @app_commands.describe(
        name="Who, which side, or a stat line",
        check="Why; casualties by default",
        against="The foe that they face",
        bonus="Added to the throw",
        angle="From where the charge comes",
        cornered="They have no way of escape",
    )
    @app_commands.autocomplete(name=complete.target, against=complete.target)
    async def morale(
        self,
        interaction: Interaction,
        name: str,
        check: Check = "casualties",
        against: str | None = None,
        bonus: int = 0,
        angle: Angle = "front",
        cornered: bool = False,
    ) -> None:
        call = Call.of(interaction)
        asked, (who,) = questions.asking([name], await call.current(), await call.app.encounters.context(call.caller))
        action = CheckMorale(who, check, against, bonus, angle=angle, cornered=cornered)
        await call.tell(marked_if_changed(lambda: odds_message(asked.remarked([morale_odds(asked, action)]))))

    @app_commands.command(description="Play this encounter many times, and see who wins and who falls")
    @app_commands.describe(informed="For the referee: as if every weakness were revealed")
    async def fight(self, interaction: Interaction, informed: bool = False) -> None:
        call = Call.of(interaction)
        encounter = await call.app.encounters.require(call.caller)
        setup = setup_for(call.actor, encounter, await call.server_in(encounter), informed=informed)
        seed, seconds = call.app.encounters.generator.getrandbits(64), call.app.settings.fight_seconds

        async def show_progress(tally: Tally) -> None:
            await call.responder.show_progress(progress_message(setup, tally, FIGHTS))

        job = Job(setup=setup, seed=seed, fights=FIGHTS, seconds=seconds)
        tally = await call.app.part(simulations).run(call.caller.guild_id, job, show_progress)
        if not tally.fights:
            raise Refusal(
                f"This fight is too big to play through even once in {seconds:g} seconds. Gather like combatants into "
                "groups, or have the referee run chainmail simulate on the file from /encounter export."
            )
        await call.responder.show_progress(marked(fight_message(setup, tally, informed=informed)))

    @app_commands.command(description="The faces that the bot has rolled for this server, beside fair dice")
    async def dice(self, interaction: Interaction) -> None:
        call = Call.of(interaction)
        await call.say(tally_message(await call.app.part(dice_tally).faces(call.caller.guild_id)))
