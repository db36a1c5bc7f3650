"""The topics of /rule and of the manual: rulings from `data/topics`, and tables from the rules' own data."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import data
from bot.discovery import modules_of
from bot.rules import names
from bot.rules.model import Model


@dataclass(frozen=True)
class Table:
    heads: Sequence[str]
    rows: Sequence[Sequence[object]]
    caption: str = ""


class Topic(Model):
    name: str
    also: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    """The rulesets that it holds in; none means all."""
    tables: tuple[str, ...] = ()
    text: tuple[str, ...] = ()
    own: tuple[str, ...] = ()
    """Rulings of this project's own, where the sources are silent."""


_TABLES: dict[str, Callable[[], Table]] = {}


def table(name: str) -> Callable[[Callable[[], Table]], Callable[[], Table]]:
    """Registers a table for topics to name."""
    return lambda build: _TABLES.setdefault(name, build)


def tables_of(topic: Topic) -> list[Table]:
    modules_of("bot.rules")
    return [_TABLES[name]() for name in topic.tables]


@functools.cache
def topics(rules: str) -> tuple[Topic, ...]:
    every = [Topic.model_validate(row) for file in data.read_folder("topics").values() for row in file["topic"]]
    holding = [topic for topic in every if rules in topic.rules or not topic.rules]
    return tuple(sorted(holding, key=lambda topic: topic.name))


def find_topic(typed: str, rules: str) -> Topic:
    spellings = {spelling: topic for topic in topics(rules) for spelling in topic.also}
    spellings |= {topic.name: topic for topic in topics(rules)}
    begun = {spellings[spelling] for spelling in names.candidates(typed, spellings, str)}
    if len(begun) == 1:
        return begun.pop()
    hint = f"The topics are: {', '.join(topic.name for topic in topics(rules))}."
    return spellings[names.match(typed, spellings, str, f"The {rules} rules have no topic", hint)]
