"""The entries of a table of monsters, which is read as a roster's is."""

from bot.files.roster.bad_rows import BadRows
from bot.files.roster.reading import read_table
from bot.files.roster.rows import RosterRow
from bot.files.roster.strength import is_assumed
from bot.game.core import Server
from bot.game.creatures.server_bestiary import damage_remarks, save_entry, with_block
from bot.rules.core import Refusal, limits, listed
from bot.rules.creatures import Entry


def listed_entries(content: bytes, server: Server, language: str) -> tuple[list[Entry], list[str]]:
    """And what was converted. A table has no decks, so a row amends the entry of its name."""
    problems: dict[int, str] = {}
    try:
        table = read_table(content, server.bestiary, server.rules, language)
        rows, remarks = table.rows, table.remarks
    except BadRows as bad:
        rows, remarks, problems = list(bad.sound), [], dict(bad.problems)
    if len(rows) > limits.SERVER_ENTRIES:
        raise Refusal(f"A server can keep {limits.SERVER_ENTRIES} entries, and the file has {len(rows):,}.")
    entries: dict[str, Entry] = {}
    damages: list[str] = []
    for row in rows:
        try:
            entry = _entry(row, server)
            if entries.setdefault(entry.name, entry) is not entry:
                raise Refusal(f"An earlier row is also of the bestiary's {entry.name}.")
            said = damage_remarks(entry, row.notes, server.bestiary.stats_of(entry, server.rules))
            damages += [f"{entry.name}: {remark}" for remark in said]
        except Refusal as refused:
            problems[row.row] = str(refused)
    if problems:
        raise BadRows(problems)
    if assumed := [row.name for row in rows if is_assumed(server.bestiary.read(row.stats, server.rules))]:
        remarks.append(f"The file gives no hit dice for {listed(assumed)}, so each has 1 HD.")
    return list(entries.values()), [*remarks, *damages]


def _entry(row: RosterRow, server: Server) -> Entry:
    stats, old = server.bestiary.read(row.stats, server.rules), server.bestiary.exact(row.name)
    line = stats.but(count=1, each_hp=()).line()
    line = f"{stats.kind}, {line}" if stats.kind and not old else line
    if len(server.entries) >= limits.SERVER_ENTRIES:  # whether there is room is settled for the whole file
        server = server.but(entries=tuple(each for each in server.entries if each == old or each.name == stats.kind))
    return save_entry(server, row.name, line, lambda entry: with_block(entry, row.notes, stats)).entries[-1]
