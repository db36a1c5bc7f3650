"""/roll, /rule and /help."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.display import reference
from bot.display.house import under_topic
from bot.rules.core import listed, names
from bot.rules.core.expression import roll_sets
from bot.rules.reference import find_topic, topics
from bot.rules.ruleset import rulesets
from cogs.encounter import RULES
from cogs.runtime import complete
from cogs.runtime.call import Call
from cogs.runtime.presses import pressed


async def complete_topic(interaction: Interaction, typed: str) -> complete.Choices:
    chosen = interaction.namespace.rules
    rules = chosen if chosen in rulesets() else await complete.rules_of(interaction)
    return complete.among(typed, (topic.name for topic in topics(rules)))


async def complete_help(interaction: Interaction, typed: str) -> complete.Choices:
    return complete.among(typed, reference.help_pages())


class Anywhere(commands.Cog):
    @app_commands.command(description="Roll dice")
    @app_commands.describe(
        expression="Such as 2d6+1, 4d6kh3, 3d6x10, d%, 6d6>=5 or 6#3d6 for six sets, and then a label",
        secret="Show only you",
    )
    async def roll(self, interaction: Interaction, expression: str, secret: bool = False) -> None:
        call = Call.of(interaction)
        dice = (await call.app.encounters.context(call.caller)).dice
        message = reference.rolled_sets(roll_sets(expression, dice))
        if not secret:  # a change in the tally would give the faces away
            call.app.encounters.count_dice(call.caller, dice)
        await (call.tell if secret else call.say)(message)

    @app_commands.command(description="Look up a table or a ruling")
    @app_commands.describe(topic="Such as parry, morale or weapons", rules="The one in play by default")
    @app_commands.choices(rules=RULES)
    @app_commands.autocomplete(topic=complete_topic)
    async def rule(self, interaction: Interaction, topic: str, rules: str | None = None) -> None:
        call = Call.of(interaction)
        rules = rules or await call.rules()
        found = find_topic(topic, rules)
        await call.tell(under_topic(reference.rule(found, rules), found, rules))

    @app_commands.command(description="How to play, starting with a first fight")
    @app_commands.describe(topic="What about")
    @app_commands.autocomplete(topic=complete_help)
    async def help(self, interaction: Interaction, topic: str = reference.FIRST_HELP) -> None:
        await _help(Call.of(interaction), topic)


@pressed("help")
async def _help(call: Call, topic: str) -> None:
    pages = reference.help_pages()
    name = names.match(topic, pages, str, "There is no help on", f"There is on {listed(pages, most=25)}.")
    await call.responder.replace(reference.help_page(name))
