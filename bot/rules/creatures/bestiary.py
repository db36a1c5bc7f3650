"""Ready-made combatants, built in or saved by a server, and stat lines that may name them."""

import re
from collections.abc import Iterable
from contextlib import suppress

from bot.rules.core import Refusal, Stats, names, plural_of, rulebook
from bot.rules.core.vocabulary import phrase
from bot.rules.creatures.entry import Entry as Entry
from bot.rules.statline.blocks import read_pairs
from bot.rules.statline.draft import Draft
from bot.rules.statline.reader import Reading, draft_of, finished
from bot.rules.statline.reading import amend, read_terms

_PLURALS = (("man$", "men"), ("f$", "ves"), ("(?<=[^aeiou])y$", "ies"), ("(s|x|ch|sh)$", r"\1es"), ("$", "s"))


def spellings_of(entries: Iterable[Entry]) -> dict[str, str]:
    singular = {phrase(name): entry.name for entry in entries for name in (*entry.also, entry.name)}
    plural = {
        next(re.sub(end, ending, spelling, count=1) for end, ending in _PLURALS if re.search(end, spelling)): name
        for spelling, name in singular.items()
    }
    return {plural_of(spelling): name for spelling, name in singular.items()} | plural | singular


def built_in() -> dict[str, Entry]:
    return rulebook().bestiary


def special_lines(entry: Entry) -> tuple[str, ...]:
    """One that gives none has those of the built-in entry of its name, unless this project made those up."""
    if entry.specials or entry.name in rulebook().invented:
        return entry.specials
    return built_in().get(entry.name, entry).specials


class Bestiary:
    """A server's own entries stand in front of built-in ones of the same name."""

    def __init__(self, own: Iterable[Entry] = ()) -> None:
        self.own = {entry.name: entry for entry in own}
        self.spellings = rulebook().bestiary_spellings | spellings_of(self.own.values())

    @property
    def entries(self) -> list[Entry]:
        shown = {self.spellings[phrase(name)] for name in (*built_in(), *self.own)}
        return [self.own.get(name) or built_in()[name] for name in sorted(shown, key=names.fold)]

    def exact(self, name: str) -> Entry | None:
        found = self.spellings.get(phrase(name))
        return (self.own.get(found) or built_in()[found]) if found else None

    def find(self, name: str, hint: str = "") -> Entry:
        return self.exact(name) or names.match(name, self.entries, lambda e: e.name, "The bestiary has no", hint)

    def stats_of(self, entry: Entry, rules: str) -> Stats:
        stats = amend(Stats(), read_terms(entry.instead.get(rules, entry.stats), {}))
        return amend(stats, read_terms(entry.under.get(rules, ""), {})).but(kind=entry.name)

    def read(self, line: str, rules: str, base: Stats | None = None) -> Stats:
        """The stats that a line or a printed block gives, or with `base` the stats as it amends them."""
        return self.reading(line, rules, base).stats

    def reading(self, line: str, rules: str, base: Stats | None = None) -> Reading:
        """As `read`, with the block's name, what was converted and what was of no use."""
        if not names.fold(line).strip(",; "):
            raise Refusal("The stat line is empty. One reads like: 3 HD, sword, chain, shield.")
        if base is None and (entry := self.exact(line)):
            return Reading(self.stats_of(entry, rules))
        return self._finished(draft_of(line, self.spellings, base), rules, base)

    def reading_of_pairs(self, pairs: Iterable[tuple[str, str]], rules: str, base: Stats | None = None) -> Reading:
        """Of labels and their values, such as a table's headings and one of its rows."""
        return self._finished(read_pairs(pairs, self.spellings, base.count if base else 1), rules, base)

    def stored(self, line: str, rules: str) -> Stats:
        """A line that was once accepted keeps its meaning, even one such as `move 60` that would now be questioned."""
        with suppress(Refusal):
            return self.in_own_terms(line, rules)
        return self.read(line, rules)

    def in_own_terms(self, line: str, rules: str) -> Stats:
        """By the grammar of a stat line alone, with nothing converted."""
        if entry := self.exact(line):
            return self.stats_of(entry, rules)
        return self._finished(Draft(self.spellings, terms=read_terms(line, self.spellings)), rules, None).stats

    def _finished(self, draft: Draft, rules: str, base: Stats | None) -> Reading:
        return finished(draft, base, lambda name: self.stats_of(self.find(name), rules))
