"""Changes to a server's own bestiary and rank table."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from bot.game.core import Server
from bot.rules.core import Refusal, Stats, limits, names, quote, within
from bot.rules.core.vocabulary import by_phrase, phrase
from bot.rules.creatures import CreatureAction, Effect, Entry, read_rank
from bot.rules.creatures.bestiary import special_lines
from bot.rules.creatures.printed_damage import damage_in, with_damage
from bot.rules.creatures.printed_specials import Offer, offers_in
from bot.rules.creatures.typed_actions import ACE_RESTS, read_cues
from bot.rules.creatures.typed_actions import CUE_LENGTH as CUE_LENGTH
from bot.rules.creatures.typed_actions import MOST_CUES as MOST_CUES
from bot.rules.ruleset import rulesets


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
    changed = change(entry) if change else entry
    entry = (
        changed if (changed.deck, changed.weaknesses) == (entry.deck, entry.weaknesses) else changed.but(deck_rules=())
    )
    others = tuple(other for other in server.entries if other.name != entry.name)
    if len(others) >= limits.SERVER_ENTRIES:
        raise Refusal(f"A server can keep at most {limits.SERVER_ENTRIES} entries. Delete one first.")
    return server.but(entries=(*others, entry))


def copy_of(entry: Entry, name: str) -> Entry:
    return entry.but(name=name, also=(), specials=special_lines(entry))


def with_note(entry: Entry, note: str) -> Entry:
    """Added to the one that it has, as far as there is room."""
    whole = entry.note if note in entry.note else "; ".join(filter(None, [entry.note, note]))
    return entry.but(note=whole[: limits.BLOCK_NOTE].rstrip())


def with_block(entry: Entry, note: str, stats: Stats) -> Entry:
    """With the note that a printed block left, and the damage dice that it gives."""
    had = special_lines(entry)
    lines = with_damage(had, damage_in(note, stats))
    return with_note(entry if lines == had else entry.but(specials=lines), note)


def offers_for(entry: Entry) -> list[Offer]:
    return offers_in(entry.note, special_lines(entry))


def damage_remarks(entry: Entry, note: str, stats: Stats) -> tuple[str, ...]:
    """Of an entry that has been through `with_block`."""
    damage = damage_in(note, stats)
    return (damage.remark,) if damage and damage.line in entry.specials else ()


def remarks_on(server: Server, name: str, line: str | None) -> tuple[str, ...]:
    """What was converted in a line that has just been saved to that entry."""
    if not line:
        return ()
    entry = server.bestiary.find(name)
    stats = server.bestiary.stats_of(entry, server.rules)
    reading = server.bestiary.reading(line, server.rules, stats)
    return (*reading.remarks, *damage_remarks(entry, reading.unused, stats))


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
        entry = copy_of(base, entry.name)
    usual = lines[server.rules]
    entry = with_block(entry, bestiary.reading(line, server.rules).unused, bestiary.stored(usual, server.rules))
    return entry.but(stats=usual, under={}, instead={rules: own for rules, own in lines.items() if own != usual})


def delete_entry(server: Server, typed_name: str) -> Server:
    entry = server.bestiary.find(typed_name)
    if entry not in server.entries:
        raise Refusal(f"{entry.name} is built in, and cannot be deleted. Only the server's own entries can.")
    return server.but(entries=tuple(other for other in server.entries if other != entry))


@dataclass(frozen=True)
class RankEdit:
    """What is None stays as it is."""

    name: str | None = None
    cues: str | None = None
    hits: int | None = None
    save: int | None = None
    effect: Effect | Literal["none"] | None = None
    flies: bool | None = None
    at_once: bool | None = None
    reset: bool = False

    def applied(self, server: Server, typed_rank: str | None) -> Server:
        if typed_rank is None:
            raise Refusal("Say which rank to change: A, 2 to 10, J or Q.")
        rank = read_rank(typed_rank)
        others = {key: action for key, action in server.ranks.items() if key != rank}
        if self.reset:
            return server.but(ranks=others)
        old = server.action_of(rank)
        new = CreatureAction(
            name=old.name if self.name is None else names.clean(self.name, "An action's name"),
            cues=old.cues if self.cues is None else read_cues(self.cues.split("|")),
            hits=old.hits if self.hits is None else within(self.hits, 0, limits.HIT_DICE, "hits"),
            save=old.save if self.save is None else within(self.save, 0, 6, "save") or None,
            effects=old.effects if self.effect is None else () if self.effect == "none" else (self.effect,),
            flies=old.flies if self.flies is None else self.flies,
            at_once=old.at_once if self.at_once is None else self.at_once,
            also="" if self.effect == "none" else old.also,
        )
        if rank == "A" and (new.strikes or new.flies):
            raise Refusal(ACE_RESTS)
        return server.but(ranks=others | {rank: new})
