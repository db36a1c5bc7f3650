"""/bestiary."""

import asyncio
from collections.abc import Sequence

from discord import Attachment, Interaction, app_commands
from discord.ext import commands

from bot.display.core import bold
from bot.display.creatures import transfers
from bot.display.creatures.bestiary import entry_list, entry_page
from bot.display.creatures.editor import pages
from bot.display.creatures.offers import offers_page
from bot.files.bestiary import importing
from bot.files.bestiary.writing import write_entries
from bot.files.toml_text import BadFile
from bot.game.core import Server
from bot.game.creatures import editing, server_bestiary
from bot.rules.core import Refusal, limits, names
from bot.rules.creatures import Entry, read_deck
from bot.rules.house import without_gear
from cogs.runtime import complete
from cogs.runtime.call import Call
from cogs.runtime.presses import pressed
from cogs.runtime.uploads import read_upload


async def complete_own_entry(interaction: Interaction, typed: str) -> complete.Choices:
    return complete.among(typed, (entry.name for entry in (await complete.server_of(interaction)).entries))


async def show_entry(call: Call, name: str, remarks: Sequence[str] = ()) -> None:
    server = await call.server()
    entry = server.bestiary.find(name)
    await call.tell(entry_page(server, entry, await call.rules(), with_secrets=await call.is_keeper(), remarks=remarks))


class BestiaryCommands(commands.GroupCog, group_name="bestiary", group_description="Monsters and folk, ready to /add"):
    @app_commands.command(description="One entry; its secrets go only to those who keep the bestiary")
    @app_commands.describe(name="Which entry")
    @app_commands.autocomplete(name=complete.entry)
    async def show(self, interaction: Interaction, name: str) -> None:
        await show_entry(Call.of(interaction), name)

    @app_commands.command(name="list", description="Every entry, built in and this server's")
    async def list_entries(self, interaction: Interaction) -> None:
        await _page(Call.of(interaction), "0")

    @app_commands.command(description="Save an entry for this server, or amend one")
    @app_commands.describe(
        name="A new name, or an entry to amend",
        stats="Such as: 7 HD, hide, fantasy. It may start from another entry",
        cards="Its deck, such as: AS 7h 10d",
        about="A line of description, which players can read",
        without="A weakness to take away",
    )
    @app_commands.autocomplete(name=complete.entry, stats=complete.stat_line)
    async def save(
        self,
        interaction: Interaction,
        name: str,
        stats: str | None = None,
        cards: str | None = None,
        about: str | None = None,
        without: str | None = None,
    ) -> None:
        def amend(entry: Entry) -> Entry:
            dropped = without and names.match(
                without, entry.weaknesses, lambda w: w.name, f"{entry.name} has no weakness"
            )
            return entry.but(
                deck=entry.deck if cards is None else read_deck(cards),
                about=entry.about if about is None else names.clean(about, "A description", limits.NOTE),
                weaknesses=tuple(weakness for weakness in entry.weaknesses if weakness != dropped),
            )

        call = Call.of(interaction)
        server = await call.keep(lambda server: server_bestiary.save_entry(server, name, stats, amend))
        await show_entry(call, names.clean(name), server_bestiary.remarks_on(server, names.clean(name), stats))

    @app_commands.command(description="Make a creature of your own, or change one: stats, cards and weaknesses")
    @app_commands.describe(name="A new name, or an entry to change", like="For a new name, an entry to start from")
    @app_commands.autocomplete(name=complete.entry, like=complete.entry)
    async def edit(self, interaction: Interaction, name: str, like: str | None = None) -> None:
        call = Call.of(interaction)
        await call.require_keeper()
        name = names.clean(name)
        server = await (call.server() if like is None else call.keep(lambda old: editing.copied(old, like, name)))
        if entry := server.bestiary.exact(name):
            return await call.tell(pages.overview(server, entry, await call.rules()))
        editing.require_free(server, name)
        return await call.tell(pages.beginning(server, name))

    @app_commands.command(description="Entries as a file that explains itself, to edit, keep or share")
    @app_commands.describe(name="Which entry; by default all of this server's own, and its spells")
    @app_commands.autocomplete(name=complete.entry)
    async def export(self, interaction: Interaction, name: str | None = None) -> None:
        call = Call.of(interaction)
        await call.require_keeper()
        server = await call.server()
        entries, spells = (server.entries, server.spells) if name is None else ((server.bestiary.find(name),), ())
        content = await asyncio.to_thread(write_entries, entries, spells)
        if len(content) > limits.UPLOAD_BYTES:
            raise Refusal("This server's entries are too big for one file. Export them one at a time, by name.")
        await call.tell(transfers.exported(entries, spells, content))

    @app_commands.command(name="import", description="Add or replace entries and spells from a file")
    @app_commands.describe(file="TOML, as /bestiary export gives it, or a table of monsters: CSV, xlsx or Markdown")
    async def import_file(self, interaction: Interaction, file: Attachment) -> None:
        call = Call.of(interaction)
        await call.require_keeper()
        content, language = await read_upload(file), interaction.locale.value
        present = await call.server()
        try:
            contents, remarks = await asyncio.to_thread(
                without_gear, lambda: importing.read_file(file.filename, content, present, language)
            )
        except BadFile as bad:
            return await call.tell(transfers.refused(bad))
        attempts: list[importing.Imported] = []

        def take_in(server: Server) -> Server:
            attempts.append(importing.imported(server, contents.entries, contents.spells))
            return attempts[-1].server

        await call.keep(take_in)
        await call.tell(await asyncio.to_thread(transfers.imported, attempts[-1], remarks))
        offered = await asyncio.to_thread(offers_page, contents.entries)
        return await call.tell(offered) if offered else None

    @app_commands.command(description="Delete one of this server's entries")
    @app_commands.describe(name="Which entry")
    @app_commands.autocomplete(name=complete_own_entry)
    async def delete(self, interaction: Interaction, name: str) -> None:
        call = Call.of(interaction)
        found = (await call.server()).bestiary.find(name).name
        await call.keep(lambda server: server_bestiary.delete_entry(server, found))
        await call.tell(f"This server's {bold(found)} is deleted. Any that are in a fight stay there.")


@pressed("bestiary")
async def _page(call: Call, page: str) -> None:
    shown = entry_list(await call.server(), await call.rules(), int(page), keeper=await call.is_keeper())
    await call.responder.replace(shown)
