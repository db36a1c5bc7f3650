"""Entries and spells as TOML, under a guide to every key."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import tomlkit

from bot.files.bestiary.tables import table_of
from bot.rules.creatures import Entry
from bot.rules.magic import OwnSpell

HEAD = """\
# Creatures and spells for the Chainmail bot. This file holds their secrets, so keep it from the players.
# Edit it as plain text, with straight quotes, and send it back with /bestiary import.
# An entry replaces the whole of the one of its name. Change the name to make a new creature.
# A file can hold many entries and spells. An entry needs only a name and stats. This example shows every key.
"""

EXAMPLE = """\
[[entry]]
name = "Barrow Boar"
also = ["grave pig"]  # other names for it
stats = "7 HD, hide, move 12"  # a stat line, which cannot name another entry
under.d6 = "fantasy"  # more terms under one ruleset: d6, 2d6, odnd or wargame
instead.wargame = "7 HD, heavy horse"  # a whole other line under one ruleset
about = "It roots among the old kings."
appearing = "1d2"  # players can read all down to here
note = "Its tusks are worth 200 gold."
specials = ["bite: poison", "damage 2d6"]  # /rule specials lists the lines; "none" takes away a built-in entry's
deck = ["A♠", "2♥", "8♦"]  # A, 2 to 10, J or Q, with at least one Ace; AS, 2H and 8D also do
deck_rules = ["d6", "2d6"]  # the only rulesets in which it has its deck; leave out for all

[entry.wording]  # each rank's action; what is left out comes from the table of /deck action
A.name = "Snuffle"  # the Ace is a rest, and has no effect
8.name = "Gore"
8.cues = ["it paws up a shower of bones", "it whets a tusk"]  # up to 8; the table is told one
8.hits = 2  # HD lost
8.save = 5  # the lowest d6 that avoids it, or 0 for no saving throw
8.effects = ["prone"]  # any of prone, pushed and grabbed
8.flies = false  # true if the creature then takes to the air
8.at_once = false  # true if it strikes when drawn, and not at the end of the turn
8.also = "slowed for 2 turns"  # a further effect on those who do not avoid it; /rule effects lists the words

[entry.area_cues]  # the second half of a cue: ♦ ahead, ♥ in front, ♠ behind, ♣ all round
"♦" = ["it sights along its snout"]

[[entry.weaknesses]]  # up to 8, each with a bonus, loses or grounds
name = "A cracked tusk"
rumor = "It broke something on the door of the third barrow."
bonus = 2  # for those who attack it; below zero makes it a strength
position = "side"  # only from front, side, back, far, under or on
part = "tusk"  # only for an attack aimed at this
during = "8"  # only while a card of this rank is face down
loses = "8"  # a hit takes this rank out of its deck
grounds = false  # true if a hit ends its flight
revealed = false  # true if the players know it from the start

[[entry.d6]]  # what it rolls on when it has no deck; other faces keep their usual rows
faces = [5, 6]
suit = "♣"  # the area
action.name = "Trample"
action.cues = ["it stamps in a tight ring"]
action.hits = 1  # and save, effects, flies, at_once and also, as for a card

[[spell]]  # it replaces the server's spell of its name, and stands in front of a built-in one
name = "Barrow Chill"
levels.magic-user = 3  # its level for each class that has it: magic-user, cleric or both
effect = "an area, 2d6 cold damage, save against spells for half"  # leave out to rule on it yourself
"""

_HEADINGS = ("wording", "area_cues")
_LISTS = ("weaknesses", "d6")


def _pairs(table: Mapping[str, Any], above: tuple[str, ...] = ()) -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, dict) and value:
            yield from _pairs(value, (*above, key))
        else:
            written = "{}" if value == {} else tomlkit.item(value).as_string()
            yield f"{tomlkit.key([*above, key]).as_string()} = {written}"


def _lines(entry: Entry) -> Iterator[str]:
    table = table_of(entry)
    yield from ("", "", "[[entry]]")
    yield from _pairs({key: value for key, value in table.items() if key not in (*_HEADINGS, *_LISTS)})
    for key in (key for key in _HEADINGS if key in table):
        yield from ("", f"[entry.{key}]", *_pairs(table[key]))
    for key in _LISTS:
        for each in table.get(key, ()):
            yield from ("", f"[[entry.{key}]]", *_pairs(each))


def _spell_lines(spell: OwnSpell) -> Iterator[str]:
    yield from ("", "", "[[spell]]", *_pairs(spell.model_dump(exclude_defaults=True)))


def write_entries(entries: Sequence[Entry], spells: Sequence[OwnSpell] = ()) -> bytes:
    """With nothing to write, the example is left ready to be edited."""
    if not (entries or spells):
        return f"{HEAD}\n{EXAMPLE}".encode()
    guide = [f"# {line}".rstrip() for line in ("", *EXAMPLE.splitlines())]
    lines = (line for table in (*map(_lines, entries), *map(_spell_lines, spells)) for line in table)
    return (HEAD + "\n".join([*guide, *lines, ""])).encode()
