"""Changes to a server's own bestiary and rank table."""

from collections.abc import Callable

from bot.game.server import Server
from bot.rules import limits, names
from bot.rules.bestiary import Entry
from bot.rules.cards import Rank
from bot.rules.deck import CreatureAction
from bot.rules.refusal import Refusal, quote
from bot.rules.ruleset import rulesets
from bot.rules.vocabulary import by_phrase, phrase


def save_entry(
    server: Server, typed_name: str, line: str | None, change: Callable[[Entry], Entry] | None = None
) -> Server:
    """Makes an entry, or amends the one of that name. An amended built-in one becomes the server's own."""
    name, bestiary = names.clean(typed_name), server.bestiary
    entry = bestiary.exact(name)
    if entry is None and line is None:
        raise Refusal(f"The bestiary has no {quote(name)} yet. Describe it in the stats option, such as: 3 HD, hide.")
    if entry is None and phrase(name) in by_phrase():
        raise Refusal(f"{quote(name)} already means something in a stat line. Pick another name.")
    entry = entry or Entry(name=name, stats="")
    if line is not None:
        entry = _with_stats(server, entry, line)
    entry = change(entry) if change else entry
    others = tuple(other for other in server.entries if other.name != entry.name)
    if len(others) >= limits.SERVER_ENTRIES:
        raise Refusal(f"A server can keep at most {limits.SERVER_ENTRIES} entries. Delete one first.")
    return server.but(entries=(*others, entry))


def _with_stats(server: Server, entry: Entry, line: str) -> Entry:
    """The line is worked into plain terms for every ruleset, so that the entry depends on no other."""
    bestiary = server.bestiary
    lines = {
        rules: bestiary.read(line, rules, bestiary.stats_of(entry, rules) if entry.stats else None).line()
        for rules in rulesets()
    }
    if max(map(len, lines.values())) > limits.STAT_LINE:
        raise Refusal(f"Together with the entry's other terms that is over {limits.STAT_LINE} characters.")
    base = bestiary.exact(bestiary.read(line, server.rules).kind or "")
    if base and not entry.stats:
        entry = base.but(name=entry.name, also=())
    usual = lines[server.rules]
    return entry.but(stats=usual, under={}, instead={rules: own for rules, own in lines.items() if own != usual})


def delete_entry(server: Server, typed_name: str) -> Server:
    entry = server.bestiary.find(typed_name)
    if entry not in server.entries:
        raise Refusal(f"{entry.name} is built in, and cannot be deleted. Only the server's own entries can.")
    return server.but(entries=tuple(other for other in server.entries if other != entry))


def set_rank(server: Server, rank: Rank, action: CreatureAction | None) -> Server:
    """None restores the built-in action."""
    if rank == "A" and action and (action.strikes or action.flies):
        raise Refusal("The Ace is always a rest, so it can have a new name and cues but no effect.")
    others = {key: value for key, value in server.ranks.items() if key != rank}
    return server.but(ranks=others | ({rank: action} if action else {}))
