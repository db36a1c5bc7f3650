"""/hit, /heal, /condition and /save."""

from dataclasses import replace

from discord import Interaction, app_commands
from discord.ext import commands

from bot.game.combat.overrides import Heal, Hit, SetCondition
from bot.game.combat.saves import Save
from bot.rules.combat.saves import Hazard
from bot.rules.core import KNOWN_CONDITIONS, Refusal, names
from cogs.runtime import complete
from cogs.runtime.call import Call

SEVERAL = "Who; separate several with commas"
AMOUNT = "In hits, hit points or figures, as the ruleset counts"
DICE = "In place of amount, such as 2d6+1. Where health is in hit dice, each die is one hit"


async def complete_condition(interaction: Interaction, typed: str) -> complete.Choices:
    sight = await complete.sight_of(interaction)
    held = [condition.name for c in (sight.visible() if sight else ()) for condition in c.conditions]
    return complete.among(typed, dict.fromkeys([*held, *KNOWN_CONDITIONS]))


class Overrides(commands.Cog):
    @app_commands.command(description="Deal damage directly (referee)")
    @app_commands.describe(name=SEVERAL, amount=AMOUNT, dice=DICE)
    @app_commands.autocomplete(name=complete.several)
    async def hit(
        self, interaction: Interaction, name: str, amount: int | None = None, dice: str | None = None
    ) -> None:
        await Call.of(interaction).act(Hit(name, amount, dice))

    @app_commands.command(description="Heal wounds, or raise the fallen (referee)")
    @app_commands.describe(name=SEVERAL, amount=AMOUNT, dice=DICE)
    @app_commands.autocomplete(name=complete.several)
    async def heal(
        self, interaction: Interaction, name: str, amount: int | None = None, dice: str | None = None
    ) -> None:
        await Call.of(interaction).act(Heal(name, amount, dice))

    @app_commands.command(description="Give a condition, or take one off (referee)")
    @app_commands.describe(
        name=SEVERAL,
        condition="Such as prone or stunned, or a label of your own",
        turns="How many Nexts it lasts; by default until you take it off",
        off="Take it off",
        figures="How many of a group it holds for",
    )
    @app_commands.autocomplete(name=complete.several, condition=complete_condition)
    async def condition(
        self,
        interaction: Interaction,
        name: str,
        condition: str,
        turns: int | None = None,
        off: bool = False,
        figures: int | None = None,
    ) -> None:
        await Call.of(interaction).act(SetCondition(name, condition, turns, off, figures))

    @app_commands.command(description="Saving throws, for each one who is caught")
    @app_commands.rename(who="names")
    @app_commands.describe(
        who=SEVERAL,
        needs="The lowest d6 that saves, 4 by default. Over 6, it is a d20",
        bonus="Added to each die",
        damage="What a failure costs: a number, or dice (referee)",
        rolled="Your own dice, one for each name or for each member",
        against="Roll a d20 by class and level",
        half="A save halves the damage",
        figures="How many of each group are caught; up to 12 by default",
    )
    @app_commands.autocomplete(who=complete.several)
    async def save(
        self,
        interaction: Interaction,
        who: str,
        needs: int = 4,
        bonus: int = 0,
        damage: str | None = None,
        rolled: str | None = None,
        against: Hazard | None = None,
        half: bool = False,
        figures: int | None = None,
    ) -> None:
        call, save = Call.of(interaction), Save(who, needs, bonus, damage, against, half, figures)
        if await call.current():
            await call.act(save, rolled)
        elif damage is not None:
            raise Refusal("There is no encounter here, so there is nobody to damage. Leave out damage.")
        else:  # the table needs a level, so with it each name is a stat line
            parties = names.split_list(who, ())
            await call.side_roll(parties, lambda *ids: replace(save, names=ids), rolled, as_names=against is None)
