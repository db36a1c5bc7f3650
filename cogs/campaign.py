"""/campaign."""

import asyncio
from dataclasses import replace

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.display.campaign import chronicle, imports, status
from bot.display.characters import NEW_CHARACTER
from bot.display.core import Attachment, Button, Message, Panel, Tone, bold, document, mention, notice, small
from bot.display.dungeon.panel import EXPLORE
from bot.game.campaign import calendar, charter, lore
from bot.game.campaign.books import Books
from bot.rules.core import Refusal
from bot.service.transfers import Transfers
from bot.store import campaign_drafts
from bot.store import campaigns as store
from cogs.encounter import RULES
from cogs.ledger import entry_message
from cogs.lore import complete_kind
from cogs.runtime import complete
from cogs.runtime.app import App, app_of
from cogs.runtime.call import Call
from cogs.runtime.presses import pressed
from cogs.runtime.uploads import read_upload

WHICH = "Which campaign; this channel's by default"


def transfers_of(app: App) -> Transfers:
    return Transfers(app.database, app.servers, app.encounters.campaigns)


async def attach(app: App) -> None:
    """Clears away the imports that a stop or a kill cut short."""
    drafts = await campaign_drafts.every_draft(app.database)
    if own := {draft: guild_id for draft, guild_id in drafts.items() if app.shards.serves(guild_id)}:
        app.background.start(app.part(transfers_of).discard_drafts(own))


async def complete_campaign(interaction: Interaction, typed: str) -> complete.Choices:
    directory = await app_of(interaction.client).encounters.campaigns.directory(interaction.guild_id or 0)
    return complete.among(typed, (campaign.charter.name for campaign in directory.campaigns))


def _news(books: Books, text: str, hint: str = "") -> Message:
    return document([text, *[small(hint)] * bool(hint), status.settings_line(books)], Tone.GOOD)


def _placement(books: Books) -> str:
    return "" if books.channels else "This channel stays with its campaign. Give yours another, with `/campaign use`."


async def _named(call: Call, typed: str | None) -> int | None:
    """A campaign may have no channel to be reached from."""
    return None if typed is None else (await call.campaigns.directory(call.caller.guild_id)).find(typed).id


class Campaigns(commands.GroupCog, group_name="campaign", group_description="A game that lasts from fight to fight"):
    @app_commands.command(description="Begin a campaign, with you as its referee")
    @app_commands.describe(name="What to call it", rules="The ruleset of its fights; the server's by default")
    @app_commands.choices(rules=RULES)
    async def create(self, interaction: Interaction, name: str, rules: str | None = None) -> None:
        call = Call.of(interaction)
        books = await call.campaigns.found(call.caller, name, rules)
        hint = "Each player rolls a character, or brings one with `/roster add`. See `/help campaigns`."
        news = _news(books, f"The campaign {bold(books.charter.name)} begins.", _placement(books) or hint)
        await call.say(replace(news, rows=[[NEW_CHARACTER, EXPLORE]] * bool(books.channels)))

    @app_commands.command(description="Give this channel and its threads to a campaign (referee)")
    @app_commands.describe(name="Which campaign")
    @app_commands.autocomplete(name=complete_campaign)
    async def use(self, interaction: Interaction, name: str) -> None:
        call = Call.of(interaction)
        books = await call.campaigns.use(call.caller, name)
        await call.say(_news(books, f"This channel now belongs to {bold(books.charter.name)}."))

    @app_commands.command(name="status", description="The day, the party, its purse and the trackers")
    async def show_status(self, interaction: Interaction) -> None:
        call = Call.of(interaction)
        books = await call.campaign()
        await call.tell(status.status_page(books, await store.balances(call.app.database, books.before.id)))

    @app_commands.command(description="Pass days: the wounded heal, and trackers move (referee)")
    @app_commands.describe(days="How many", rest="False for days on the march, when nobody heals")
    async def advance(self, interaction: Interaction, days: int, rest: bool = True) -> None:
        call = Call.of(interaction)
        books, passage = await call.campaigns.change(
            call.caller, lambda books: calendar.advance(books, days, rest=rest)
        )
        await call.say(status.days_passed(books, passage))
        if books.postings:
            await call.say(await entry_message(call, books))
        if secret := status.days_passed_in_secret(passage):
            await call.tell(secret)

    @app_commands.command(description="Write in the chronicle, under today's date (referee)")
    @app_commands.describe(text="What happened", secret="Keep it from the players")
    async def note(self, interaction: Interaction, text: str, secret: bool = False) -> None:
        call = Call.of(interaction)
        _, entry = await call.campaigns.change(call.caller, lambda books: calendar.note(books, text, secret=secret))
        await (call.tell if secret else call.say)(document(chronicle.entry_lines(entry, referee=secret)))

    @app_commands.command(name="chronicle", description="The notes and fights so far")
    @app_commands.describe(file="All of it, as a Markdown file")
    async def show_chronicle(self, interaction: Interaction, file: bool = False) -> None:
        call = Call.of(interaction)
        books = await call.campaign()
        if not file:
            return await _chronicle_page(call, str(books.before.id), "0")
        entries = await store.whole_chronicle(call.app.database, books.before.id, secrets=books.is_referee)
        return await call.tell(await asyncio.to_thread(chronicle.chronicle_file, books, entries))

    @app_commands.command(
        name="set", description="Rename the campaign, or change its rules, healing or wages (referee)"
    )
    @app_commands.describe(
        name="A new name",
        rules="The ruleset of its fights",
        healing="HD, or hit points, that a day of rest gives back",
        wages="Whether the party's purse pays the troops each month",
    )
    @app_commands.choices(rules=RULES)
    async def change(
        self,
        interaction: Interaction,
        name: str | None = None,
        rules: str | None = None,
        healing: int | None = None,
        wages: bool | None = None,
    ) -> None:
        call = Call.of(interaction)

        async def amend(books: Books) -> None:
            books.require_referee("change it")
            if (name, rules, healing, wages) == (None, None, None, None):
                raise Refusal("Say what to change: name, rules, healing or wages.")
            if wages is not None:
                books.amend(wages=wages)
            if name is not None:
                directory = await call.campaigns.directory(call.caller.guild_id)
                books.amend(name=directory.free_name(name, books.before.id))
            if healing is not None:
                charter.set_healing(books, healing)
            if rules not in (None, books.charter.rules):
                await asyncio.to_thread(charter.set_rules, books, str(rules), call.campaigns.generator)

        books, _ = await call.campaigns.change(call.caller, amend)
        await call.say(_news(books, f"{bold(books.charter.name)} is changed."))

    @app_commands.command(description="Add a referee, or as a server manager take over")
    @app_commands.describe(user="Who", remove="Take them off instead", campaign=WHICH)
    @app_commands.autocomplete(campaign=complete_campaign)
    async def referee(
        self, interaction: Interaction, user: discord.User, remove: bool = False, campaign: str | None = None
    ) -> None:
        if user.bot:
            raise Refusal("A bot cannot be a referee. Pick a person.")
        call = Call.of(interaction)
        books, takeover = await call.campaigns.change(
            call.caller, lambda books: charter.set_referee(books, user.id, remove=remove), await _named(call, campaign)
        )
        text = f"{mention(user.id)} is {'no longer' if remove else 'now'} a referee of {bold(books.charter.name)}."
        await call.say(notice(text + " A manager of this server has taken over the campaign." * takeover))

    @app_commands.command(description="Wipe what the party has learned of a kind of creature (referee)")
    @app_commands.describe(creature="Which kind")
    @app_commands.autocomplete(creature=complete_kind)
    async def forget(self, interaction: Interaction, creature: str) -> None:
        call = Call.of(interaction)
        _, kind = await call.campaigns.change(call.caller, lambda books: lore.forget(books, creature))
        await call.say(notice(f"What the party knew of {bold(kind)} no longer holds."))

    @app_commands.command(description="The whole campaign as a file, to keep or to move (referee)")
    async def export(self, interaction: Interaction) -> None:
        call = Call.of(interaction)
        books, packed = await call.app.part(transfers_of).export_campaign(call.caller)
        files = [Attachment(*each) for each in packed]
        text = f"All of {bold(books.charter.name)}, for `/campaign import`. It holds secrets: keep it from the players."
        text += " Fights still going on are not in it." * bool(books.fights)
        text += f" It takes {len(files)} files: import them in order." * (len(files) > 1)
        for at, file in enumerate(files):
            await call.tell(Message([Panel(f"File {at + 1} of {len(files)}." if at else text)], files=[file]))

    @app_commands.command(name="import", description="Bring in an exported campaign, with you as its referee")
    @app_commands.describe(file="From /campaign export", name="What to call it, if its own name is taken")
    async def import_file(self, interaction: Interaction, file: discord.Attachment, name: str | None = None) -> None:
        call = Call.of(interaction)
        directory, server = await call.campaigns.directory(call.caller.guild_id), await call.server()
        directory.require_importer(call.actor, server)
        arrival = await call.app.part(transfers_of).import_campaign(call.caller, await read_upload(file), name)
        books = arrival.books
        if books.charter.awaited:
            return await call.tell(imports.file_awaited(books.charter))
        text = imports.campaign_imported(books.charter, arrival.entries)
        await call.say(_news(books, text, _placement(books)))
        if differences := imports.what_gave_way(books.server, arrival.head):
            await call.tell(differences)
        return None

    @app_commands.command(description="Delete the campaign for good, after you confirm (referee)")
    @app_commands.describe(name=WHICH)
    @app_commands.autocomplete(name=complete_campaign)
    async def delete(self, interaction: Interaction, name: str | None = None) -> None:
        call = Call.of(interaction)
        books = await call.campaign(await _named(call, name))
        books.require_referee("delete it")
        text = (
            f"Delete {bold(books.charter.name)}, with its roster, ledger, trackers, lore and chronicle? "
            "This cannot be undone. `/campaign export` gives you a copy first."
        )
        confirm = Button("Delete for good", "delete-campaign", (books.before.id,), "danger")
        await call.tell(Message([Panel(text, Tone.HIT)], [[confirm]]))


@pressed("chronicle")
async def _chronicle_page(call: Call, campaign: str, page: str) -> None:
    books, size = await call.campaign(int(campaign)), chronicle.PAGE_ENTRIES
    entries = await store.latest_chronicle(
        call.app.database, books.before.id, size + 1, int(page) * size, secrets=books.is_referee
    )
    await call.responder.replace(chronicle.chronicle_page(books, entries, int(page)))


@pressed("delete-campaign")
async def _delete(call: Call, campaign: str) -> None:
    books = await call.campaigns.delete(call.caller, int(campaign))
    await call.say(notice(f"The campaign {bold(books.charter.name)} is deleted."))
