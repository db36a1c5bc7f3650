"""/roster."""

import asyncio
from typing import Literal

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.display.campaign import imports
from bot.display.campaign import roster as pages
from bot.display.campaign.ledger import purse_text
from bot.display.characters import character_page
from bot.display.core import Attachment, Message, Panel, bold
from bot.files.roster import importing
from bot.files.roster.rows import write_roster
from bot.game.campaign import ledger
from bot.game.campaign.books import Books
from bot.game.campaign.roster import EntryEdit, NewEntry, Nursing
from bot.game.campaign.state import RosterEntry
from bot.rules.characters.rolling import Calling
from bot.rules.core import Refusal
from bot.rules.core.limits import UPLOAD_BYTES
from bot.store.campaigns import balances
from cogs.campaign import transfers_of
from cogs.characters import roll_onto_roster
from cogs.combatants import STATS
from cogs.runtime import complete
from cogs.runtime.call import Call
from cogs.runtime.presses import pressed
from cogs.runtime.uploads import read_upload


def _player(user: discord.User | None) -> int | None:
    if user and user.bot:
        raise Refusal("A bot cannot play anyone. Pick a person.")
    return user.id if user else None


class Roster(commands.GroupCog, group_name="roster", group_description="The campaign's characters, units and ships"):
    @app_commands.command(description="Put a character, hireling, unit, ship or stronghold on the roster")
    @app_commands.describe(
        name="What they are called",
        stats=STATS,
        player="Who plays them; a player's own are theirs",
        count="How many, for a unit",
        level="Their level",
        notes="Anything else. Everyone can read it",
    )
    @app_commands.autocomplete(stats=complete.stat_line)
    async def add(
        self,
        interaction: Interaction,
        name: str,
        stats: str,
        player: discord.User | None = None,
        count: int | None = None,
        level: int | None = None,
        notes: str = "",
    ) -> None:
        call, new = Call.of(interaction), NewEntry(name, stats, _player(player), count, level, notes)
        books, entry = await call.campaigns.change(
            call.caller, lambda books: new.apply(books, call.campaigns.generator)
        )
        await call.say(
            pages.entry_page(books, entry, f"Added to the roster of {bold(books.charter.name)}", remarks=new.remarks)
        )

    @app_commands.command(description="Roll a new character: abilities, hit points, gold and a kit")
    @app_commands.describe(
        name="What they are called",
        calling="A dwarf, an elf or a hobbit begins as a fighter",
        player="Who plays them; a player's own are theirs",
    )
    @app_commands.rename(calling="class")
    async def roll(
        self, interaction: Interaction, name: str, calling: Calling, player: discord.User | None = None
    ) -> None:
        await roll_onto_roster(Call.of(interaction), name, calling, _player(player))

    @app_commands.command(description="Someone's health, stats, notes and purse")
    @app_commands.describe(name="Who")
    @app_commands.autocomplete(name=complete.on_roster)
    async def show(self, interaction: Interaction, name: str) -> None:
        call = Call.of(interaction)
        books = await call.campaign()
        entry = books.find_entry(name)
        await call.tell(character_page(books, entry, await balances(call.app.database, books.before.id)))

    @app_commands.command(name="list", description="Everyone on the roster")
    @app_commands.describe(player="Only this player's")
    async def list_entries(self, interaction: Interaction, player: discord.User | None = None) -> None:
        call = Call.of(interaction)
        await call.tell(pages.roster_page(await call.campaign(), 0, player.id if player else 0))

    @app_commands.command(description="Change one of your own, or as referee anyone")
    @app_commands.describe(
        name="Who",
        stats="Terms to change, such as: plate, no shield",
        count="How many now stand in the unit",
        level="Their new level",
        notes="New notes, or - for none",
        rename="A new name",
        player="Who plays them (referee)",
        no_player="Hand them to the referee (referee)",
        heal="HD, hit points or points to give back. It raises the fallen too (referee)",
        hurt="HD, hit points or points to take away (referee)",
        repair="Make them whole: no wounds, losses or damage (referee)",
        dead="Whether they have died (referee)",
        release="Free them from a fight that cannot be ended; it then leaves them no wound (referee)",
    )
    @app_commands.autocomplete(name=complete.own_on_roster, stats=complete.stat_line)
    async def edit(
        self,
        interaction: Interaction,
        name: str,
        stats: str | None = None,
        count: int | None = None,
        level: int | None = None,
        notes: str | None = None,
        rename: str | None = None,
        player: discord.User | None = None,
        no_player: bool = False,
        heal: int | None = None,
        hurt: int | None = None,
        repair: bool = False,
        dead: bool | None = None,
        release: bool = False,
    ) -> None:
        call, nursing = Call.of(interaction), Nursing(heal, hurt, repair, dead)
        edit = EntryEdit(name, stats, count, level, notes, rename, _player(player), no_player, release, nursing)
        books, entry = await call.campaigns.change(
            call.caller, lambda books: edit.apply(books, call.campaigns.generator)
        )
        await call.say(pages.entry_page(books, entry, "Changed on the roster", remarks=edit.remarks))

    @app_commands.command(description="Take one of your own off the roster, or as referee anyone")
    @app_commands.describe(name="Who")
    @app_commands.autocomplete(name=complete.own_on_roster)
    async def remove(self, interaction: Interaction, name: str) -> None:
        call = Call.of(interaction)

        async def take_off(books: Books) -> tuple[RosterEntry, str]:
            held = await balances(call.app.database, books.before.id)
            entry = ledger.take_off_the_roster(books, name, held)
            return entry, f"{purse_text(held, entry.id)}, which goes to the party" * bool(books.postings)

        books, (entry, purse) = await call.campaigns.change(call.caller, take_off)
        await call.say(pages.entry_page(books, entry, "Taken off the roster", purse))

    @app_commands.command(name="import", description="Add or update entries from a spreadsheet (referee)")
    @app_commands.describe(
        file="CSV, TSV, xlsx or Markdown, with a name column and stats, or hd, weapon, armor and so on"
    )
    async def import_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        call = Call.of(interaction)
        (await call.campaign()).require_referee("import")
        content, language = await read_upload(file), interaction.locale.value
        books, result = await call.app.part(transfers_of).import_roster(call.caller, content, language)
        await call.say(await asyncio.to_thread(imports.roster_imported, books, result))

    @app_commands.command(description="The roster as a spreadsheet, which imports back unchanged")
    @app_commands.describe(format="csv by default")
    async def export(self, interaction: Interaction, format: Literal["csv", "tsv", "xlsx"] = "csv") -> None:
        call = Call.of(interaction)
        books = await call.campaign()
        rows = await asyncio.to_thread(importing.rows_of, books)
        kind, content = format, await asyncio.to_thread(write_roster, rows, format)
        text = f"The roster of {bold(books.charter.name)}. Edit it, and bring it back with `/roster import`."
        if len(content) > UPLOAD_BYTES and format != "xlsx":
            text += f" It is a workbook, since as {format} it would be too big to upload."
            kind, content = "xlsx", await asyncio.to_thread(write_roster, rows, "xlsx")
        if len(content) > UPLOAD_BYTES:
            raise Refusal("This roster is too big for one upload, even as a workbook. Use /campaign export.")
        await call.tell(Message([Panel(text)], files=[Attachment(f"roster.{kind}", content)]))


@pressed("roster")
async def _page(call: Call, campaign: str, player: str, page: str) -> None:
    await call.responder.replace(pages.roster_page(await call.campaign(int(campaign)), int(page), int(player)))
