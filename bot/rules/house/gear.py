"""A new weapon or armor, as the rows that the rulebook's tables need for it."""

import re
from collections.abc import Iterator, Mapping

from bot.rules.core import Refusal, listed, quote
from bot.rules.core.house import Gear
from bot.rules.core.vocabulary import Word, phrase
from bot.rules.house.figures import Path
from bot.rules.rulebook import Rulebook

NAME_LENGTH = 24
# Words that a stat line gives a meaning to, though they are no term.
_GRAMMAR = {"a", "an", "and", "with", "no", "not", "without", "x", "hd", "level", "lvl", "or", "as", "each"}


def read_gear(kind: str, name: str, like: str, plain: Rulebook) -> Gear:
    called, model = phrase(name), plain.words_by_phrase.get(phrase(like))
    if not re.fullmatch(r"[a-z]{2,}( [a-z]+)*", called) or len(called) > NAME_LENGTH or _GRAMMAR & {*called.split()}:
        raise Refusal(
            f"{quote(name)} cannot be a name in a stat line. Use a word or two, of up to {NAME_LENGTH} letters."
        )
    if any(each in plain.words_by_phrase or each in plain.bestiary_spellings for each in (called, f"{called}s")):
        raise Refusal(f"{quote(name)} already means something in a stat line. Pick another name.")
    if model is None or model.kind != kind or model.name == "unarmored":
        known = (word.name for word in plain.words if word.kind == kind and word.name != "unarmored")
        raise Refusal(f"{quote(like)} is no {kind} that the rules have. It can be like {listed(known, 'or', most=40)}.")
    return Gear.model_validate({"kind": kind, "name": called, "like": model.name})


def rows_for(gear: Gear, book: Rulebook) -> Iterator[tuple[Path, object]]:
    """Where each row goes, and what it is."""
    model = next(word for word in book.words if word.name == gear.like)
    yield ("words",), (*book.words, model.but(name=gear.name, also=()))
    yield from (_weapon_rows if gear.kind == "weapon" else _armor_rows)(gear.name, model, book)


def spelling_for(gear: Gear, book: Rulebook) -> tuple[Path, object]:
    """For gear that is retired."""
    return ("words",), tuple(w.but(also=(*w.also, gear.name)) if w.name == gear.like else w for w in book.words)


def _armor_rows(name: str, model: Word, book: Rulebook) -> Iterator[tuple[Path, object]]:
    rows = book.d6_tables.protection
    own = next(row for row in rows if model.name in row.worn).but(worn=(name,), lowest_ac=None)
    yield ("d6_tables", "protection"), (*rows, own)
    yield ("man_to_man", "armor_ac", name), book.man_to_man.armor_ac[model.name]


def _weapon_rows(name: str, model: Word, book: Rulebook) -> Iterator[tuple[Path, object]]:
    like, d6, single, shots = model.name, book.d6_tables, book.man_to_man, book.individual_missiles
    if model.melee:
        yield ("d6_tables", "melee", name), d6.melee[d6.borrowed_melee.get(like, like)]
        row = like if like in single.weapons else single.borrowed.get(like, "dagger")
        yield ("man_to_man", "weapons", name), single.weapons[row]
    if shot := d6.missile.get(d6.borrowed_missile.get(like, like)):
        yield ("d6_tables", "missile", name), shot
    keyed: dict[Path, Mapping[str, object]] = {
        ("d6_tables", "borrowed_melee"): {} if model.melee else d6.borrowed_melee,
        ("man_to_man", "on_foot"): single.on_foot,
        ("individual_missiles", "weapons"): shots.weapons,
        ("individual_missiles", "borrowed"): shots.borrowed,
        ("wargame", "weapon_points"): book.wargame.weapon_points,
    }
    yield from (((*path, name), table[like]) for path, table in keyed.items() if like in table)
    lists: dict[Path, tuple[str, ...]] = {
        **{
            ("book", key): getattr(book.book, key)
            for key in ("charging_weapons", "pole_weapons", "bows", "thrown_weapons")
        },
        **{("ratings", "attack", troop): weapons for troop, weapons in book.ratings.attack.items()},
        **{("troop_movement", troops, "weapons"): gait.weapons for troops, gait in book.troop_movement.items()},
        ("battle", "pole_arms"): book.battle.pole_arms,
        ("thirty", "weapons"): book.thirty.weapons,
    }
    for path, weapons in lists.items():
        if like in weapons:
            after = weapons.index(like) + 1
            yield path, (*weapons[:after], name, *weapons[after:])
