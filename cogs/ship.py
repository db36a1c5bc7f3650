"""/ship."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.game.siege.sailing import Anchor, Cross, Ignite, Repair, Sail
from bot.rules.siege import is_ship
from cogs.runtime import complete
from cogs.runtime.call import Call

OWN_SHIP = "Which ship; by default your only one"
TROOPS = "Who; your character by default. Separate several with commas"

complete_ship = complete.combatants(lambda _, c: c.in_fight and is_ship(c.stats))
complete_own_ship = complete.combatants(lambda sight, c: c.in_fight and is_ship(c.stats) and sight.controls(c))
complete_troops = complete.combatants(
    lambda sight, c: c.in_fight and sight.controls(c) and not c.stats.is_object, several=True
)


class Ship(commands.GroupCog, group_name="ship", group_description="Sailing, boarding and fire at sea"):
    @app_commands.command(description="Set a ship on fire, which its crew must fight every turn (referee)")
    @app_commands.describe(name="Which ship", rolled="Your own dice: crew morale, then any reaction")
    @app_commands.autocomplete(name=complete_ship)
    async def ignite(self, interaction: Interaction, name: str, rolled: str | None = None) -> None:
        await Call.of(interaction).act(Ignite(name), rolled)

    @app_commands.command(description="Drop anchor, or weigh it")
    @app_commands.describe(name=OWN_SHIP, off="Weigh anchor; left out, it changes from how it lies")
    @app_commands.autocomplete(name=complete_own_ship)
    async def anchor(self, interaction: Interaction, name: str | None = None, off: bool | None = None) -> None:
        await Call.of(interaction).act(Anchor(name, down=None if off is None else not off))

    @app_commands.command(description="Spend some of a ship's moves for this turn")
    @app_commands.describe(name=OWN_SHIP, moves="How many")
    @app_commands.autocomplete(name=complete_own_ship)
    async def move(self, interaction: Interaction, name: str | None = None, moves: int = 1) -> None:
        await Call.of(interaction).act(Sail(name, moves))

    @app_commands.command(description="Put troops on a ship, within its capacity")
    @app_commands.describe(name="Which ship", troops=TROOPS)
    @app_commands.autocomplete(name=complete_ship, troops=complete_troops)
    async def embark(self, interaction: Interaction, name: str | None = None, troops: str | None = None) -> None:
        await Call.of(interaction).act(Cross("embark", name, troops))

    @app_commands.command(description="Cross to an enemy's deck, to fight there")
    @app_commands.describe(target="Which ship", troops=TROOPS)
    @app_commands.autocomplete(target=complete_ship, troops=complete_troops)
    async def board(self, interaction: Interaction, target: str | None = None, troops: str | None = None) -> None:
        await Call.of(interaction).act(Cross("board", target, troops))

    @app_commands.command(description="Put troops ashore")
    @app_commands.describe(troops=TROOPS)
    @app_commands.autocomplete(troops=complete_troops)
    async def disembark(self, interaction: Interaction, troops: str | None = None) -> None:
        await Call.of(interaction).act(Cross("disembark", troops=troops))

    @app_commands.command(description="Give a ship back its Move and its crew, and put out any fire (referee)")
    @app_commands.describe(name="Which ship", move="Only set the Move that it has left")
    @app_commands.autocomplete(name=complete_ship)
    async def repair(self, interaction: Interaction, name: str | None = None, move: int | None = None) -> None:
        await Call.of(interaction).act(Repair(name, move))
