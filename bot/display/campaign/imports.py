"""What an import did, to a roster or to a server."""

from collections.abc import Iterator, Mapping

from bot.display.campaign.roster import state_of
from bot.display.core import Message, Tone, bold, clipped, document, mention, plain, small
from bot.display.creatures.editor.spells import spell_line
from bot.files.campaign import adoption
from bot.files.campaign.archive import Archive, ServerDefaults
from bot.files.roster.importing import Imported
from bot.game.campaign.books import Books
from bot.game.campaign.state import Charter, RosterEntry
from bot.game.core import Server
from bot.game.creatures.summons import calls_of, summoned_by
from bot.rules.core import counted, limits, listed
from bot.rules.creatures import Bestiary, effect_of


def roster_imported(books: Books, result: Imported) -> Message:
    counts = {"added": result.added, "changed": result.updated, "already so": result.unchanged}
    summary = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
    lines = [f"The roster of {bold(books.charter.name)} is imported: {summary}."]
    lines += [plain(result.caution)] * bool(result.caution)
    if result.unread:
        headings = listed(plain(" ".join(clipped(heading, limits.NAME).split())) for heading in result.unread)
        lines.append(small(f"Kept only as notes: {headings}."))
    if added := [bold(new.name) for old, new in result.changes if old is None]:
        lines.append(f"Added {listed(added)}.")
    lines += map(small, map(plain, result.remarks))
    if result.assumed:
        lines.append(f"The file gives no class or hit dice for {listed(map(bold, result.assumed))}, so each has 1 HD.")
    lines += [f"- {bold(new.name)}: {'; '.join(_differences(old, new))}" for old, new in result.changes if old]
    return document(lines, Tone.GOOD, file_name="changes.txt")


def _differences(old: RosterEntry, new: RosterEntry) -> Iterator[str]:
    if new.name != old.name:
        yield f"renamed from {plain(old.name)}"
    if new.stats != old.stats:
        yield f"{plain(new.stats)} (was {plain(old.stats)})"
    if new.level != old.level:
        yield f"level {new.level}" + f" (was {old.level})" * (old.level is not None)
    if new.player and new.player != old.player:
        yield f"played by {mention(new.player)}"
    if state_of(new) != state_of(old):
        yield f"{state_of(new)} (was {state_of(old)})"
    elif (new.health, new.hit_points, new.conditions) != (old.health, old.hit_points, old.conditions):
        yield "new wounds or hit points"
    if new.notes != old.notes:
        yield "new notes"


def campaign_imported(charter: Charter, entries: int) -> str:
    size = counted(entries, "entry", "entries")
    return f"{bold(charter.name)} is imported, at day {charter.day}, with {size} on its roster."


def file_awaited(charter: Charter) -> str:
    assert charter.awaited
    return (
        f"{bold(charter.name)} is partly here, and appears with its last file. "
        f"Now import file {charter.awaited.part} of {charter.awaited.parts}."
    )


def what_gave_way(server: Server, archive: Archive) -> Message | None:
    """For the importer: where this server's own monsters, spells, rank table and settings differ from the file's."""
    called = adoption.names_here(server, archive)
    lines = [
        f"{bold(old)} means another monster here, so the campaign's is {bold(new)}."
        for old, new in called.items()
        if old != new
    ]
    if left := [bold(entry.name) for entry in archive.bestiary if entry.name not in called]:
        lines.append(f"The bestiary has no room or free name for {listed(left)}. The roster keeps their stats.")
    lines += _summons_changed(archive, called)
    if spells := [spell for spell in archive.spells if spell not in server.spells]:
        lines.append(
            "These spells were left out, since their names mean others here or there is no room. "
            "**Own spells**, under `/bestiary list`, can write them again:"
        )
        lines += [f"- {spell_line(spell)}" for spell in spells]
    if ranks := {rank: action for rank, action in archive.ranks.items() if server.action_of(rank) != action}:
        lines.append("These ranks stay as this server has them. `/deck action` can make them what they were:")
        lines += [f"- **{rank}** {plain(action.name)}: {effect_of(action)}" for rank, action in ranks.items()]
    lines += _settings_left(server, archive.settings)
    return document(lines) if lines else None


def _summons_changed(archive: Archive, called: Mapping[str, str]) -> list[str]:
    """An effect keeps its words, so it does not follow a monster that was renamed."""
    wanted = [name for entry in archive.bestiary for _, name in calls_of(entry)]
    wanted += filter(None, (summoned_by(spell.effect) for spell in archive.spells))
    meant = dict.fromkeys(entry.name for entry in map(Bestiary(archive.bestiary).exact, wanted) if entry)
    return [
        f"An effect that summons {bold(name)} now brings this server's. Change it to summon {bold(called[name])}."
        for name in meant
        if called.get(name, name) != name
    ]


def _settings_left(server: Server, settings: ServerDefaults) -> list[str]:
    left = [f"- `rules:{settings.rules}`"] * (settings.rules not in (None, server.rules))
    left += [
        f"- `option:{name} value:{was}`" for name, was in settings.options.items() if server.options.get(name) != was
    ]
    lead = "These settings stay as this server has them. With `/settings`, a manager can make them what they were:"
    role = "The old server had a referee role, which cannot travel. A manager can pick one here with `/settings`."
    return [*[lead] * bool(left), *left, *[role] * (settings.has_referee_role and server.referee_role is None)]
