"""An effect as a referee types it, such as `an area, 3d6 fire damage, save against breath for half`."""

import functools
import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from bot.rules.combat.effects import ELEMENTS, MOST_CAUGHT, MOST_DICE, Catch, Effect, Length, Throw
from bot.rules.combat.saves import HAZARDS
from bot.rules.core import KNOWN_CONDITIONS, Refusal, checked_bonus, limits, listed, names, quote, within
from bot.rules.core.fighter import condition_called

EFFECT_EXAMPLE = "an area, 3d6 fire damage, save against breath for half"
SHORTHANDS = {
    "poison": "living only, kills, save against poison",
    "paralysis": "paralyzed for 1 dungeon turn, save against paralysis",
    "petrification": "petrified, save against stone",
    "energy drain": "living only, drains 1 level",
}
DICE = r"(?P<dice>[0-9]{0,4}d[0-9]{1,4}(?:[+-][0-9]{1,4})?|[0-9]{1,4})"
_ELEMENT = rf"(?:(?P<element>{'|'.join(ELEMENTS)}) )?"
_LENGTH = rf" for {DICE} (?P<dungeon>dungeon )?(?:turn|round)s?(?P<each> (?:a|per) level)?"
_HAZARD_SPELLINGS = {"death": "poison", "death ray": "poison", "wands": "paralysis", "spell": "spells"}

Fields = dict[str, object]
Clause = tuple[str, str, Callable[[re.Match[str]], Fields]]
"""An example, the pattern, and the fields that a match sets."""


def throw_of(typed: str) -> Throw:
    """From what `DICE` matched."""
    found = re.fullmatch(r"(?:([0-9]*)d([0-9]+))?([+-]?[0-9]+)?", typed)
    assert found
    plus = within(int(found[3] or 0), -100, 1_000, "The plus on dice")
    if found[2] is None:
        return Throw(dice=0, plus=plus)
    dice = within(int(found[1] or 1), 1, MOST_DICE // 4, "The number of dice")
    return Throw(dice=dice, sides=within(int(found[2]), 2, 20, "The sides of a die"), plus=plus)


def words_in(typed: str) -> tuple[str, ...]:
    """Of a list such as `fire or acid`."""
    return tuple(re.split(" (?:and|or) ", typed))


def _amount(found: re.Match[str]) -> Throw:
    return throw_of(found["dice"]).but(**{"times": 0, "more": 1} if found["each"] else {})


def _number(found: re.Match[str]) -> Fields:
    number = throw_of(found["dice"])
    if number.dice:
        return {"catches": (Catch(number=number),)}
    return {"reach": "area", "figures": within(number.plus, 1, MOST_CAUGHT, "The figures")}


def _save(found: re.Match[str]) -> Fields:
    hazard = _HAZARD_SPELLINGS.get(found["hazard"], found["hazard"] or "spells")
    if hazard not in HAZARDS:
        raise Refusal(f"There is no save against {quote(hazard)}. There is one against {listed(HAZARDS, 'or')}.")
    bonus = checked_bonus(int(found["bonus"]), "The bonus on a save") if found["bonus"] else None
    return {"save": hazard, "save_bonus": bonus, "save_halves": bool(found["half"])}


def _length(found: re.Match[str]) -> Length | None:
    if not found["dice"]:
        return None
    turns, brief = throw_of(found["dice"]), not found["dungeon"]
    if turns.dice and found["each"]:
        raise Refusal("A length for each level takes a whole number, such as: for 2 turns a level.")
    if turns.dice:
        return Length(turns=0, more=turns, of_a_fight=brief)
    within(turns.plus, 1, 100, "The turns")
    each = turns.plus * bool(found["each"])
    return Length(turns=turns.plus - each, each_level=each, of_a_fight=brief)


def _condition(found: re.Match[str]) -> Fields:
    name = condition_called(found["name"])
    if not found["label"] and name not in KNOWN_CONDITIONS:
        return {}
    return {"condition": names.clean(name, "A condition", limits.CONDITION), "lasts": _length(found)}


CLAUSES: Sequence[Clause] = (
    ("an area", r"(?:in )?(?:an? )?(area|cone|cloud)", lambda _: {"reach": "area"}),
    ("a line", r"(?:in )?(?:a )?line", lambda _: {"reach": "line"}),
    ("one figure", r"one (?:figure|target)", lambda _: {"reach": "one"}),
    ("2d6 figures", rf"{DICE} (?:figure|target)s?", _number),
    ("living only", r"(?:the )?(living|undead|man.like) only", lambda m: {"among": m[1].replace(" ", "-")}),
    ("under 5 HD", r"under ([0-9]{1,4}) hd", lambda m: {"under_hd": within(int(m[1]), 1, limits.HIT_DICE, "HD")}),
    ("spares elves", r"spares ([a-z -]{2,60})", lambda m: {"spares": tuple(map(singular, words_in(m[1])))}),
    (
        "3d6 fire damage, or 1d6 damage a level",
        rf"{DICE} {_ELEMENT}damage(?P<each> (?:a|per) level)?",
        lambda m: {"damage": _amount(m), "element": m["element"]},
    ),
    (
        "its hit points in cold damage",
        rf"its hit points in {_ELEMENT}damage",
        lambda m: {"own_strength": True, "element": m["element"]},
    ),
    ("heals 1d6+1", rf"heals {DICE}(?P<each> (?:a|per) level)?", lambda m: {"healing": _amount(m)}),
    ("kills", r"kills", lambda _: {"kills": True}),
    ("drains 1 level", r"drains ([0-9]{1,4}) levels?", lambda m: {"drains": within(int(m[1]), 1, 20, "The levels")}),
    ("ruins armor", r"ruins armou?r", lambda _: {"ruins_armor": True}),
    ("ends slowed", r"ends ([a-z -]{2,60})", lambda m: {"ends": tuple(map(condition_called, words_in(m[1])))}),
    ("dispels", r"dispels(?: magic)?", lambda _: {"dispels": True}),
    ("raises the dead", r"raises the dead", lambda _: {"raises": True}),
    (
        "summons 2 wolves",
        r"summons ([0-9]{1,4}) ([^\W\d].{1,60})",
        lambda m: {"figures": within(int(m[1]), 1, MOST_CAUGHT, "The number summoned"), "summons": m[2]},
    ),
    (
        "save against poison at -2 for half",
        r"saves?(?: (?:against|vs?\.?) (?P<hazard>[a-z ]+?))?(?: at (?P<bonus>[+-][0-9]{1,4}))?(?P<half> for half)?",
        _save,
    ),
    ("no save", r"no save", lambda _: {"save": None}),
    (
        "held for 3 turns, asleep for 1 dungeon turn, or label blinded",
        rf"(?P<label>label )?(?P<name>[^\W\d][^\d]*?)(?:{_LENGTH})?",
        _condition,
    ),
)


def singular(word: str) -> str:
    return re.sub("(?<!s)s$", "", re.sub("ves$", "f", re.sub("ies$", "y", re.sub("men$", "man", word))))


def fields_of(text: str, clauses: Sequence[Clause]) -> Fields:
    """Those that the first clause to fit sets, or none."""
    found = ((re.fullmatch(pattern, text), read) for _, pattern, read in clauses)
    return next((read(match) for match, read in found if match), {})


def _clauses_in(typed: str, shorthands: Mapping[str, str]) -> Iterator[str]:
    for clause in filter(None, (each.strip(" .") for each in re.split("[,;]", names.fold(typed)))):
        yield from _clauses_in(shorthands[clause], {}) if clause in shorthands else [clause]


@functools.lru_cache(maxsize=512)
def read_effect_line(typed: str) -> Effect:
    """A later save replaces an earlier one, so that `poison, save against poison at +2` is a weak poison."""
    fields: Fields = {}
    for clause in _clauses_in(typed, SHORTHANDS):
        if not (more := fields_of(clause, CLAUSES)):
            near = names.suggestion(clause.split(" for ")[0], [*KNOWN_CONDITIONS, *SHORTHANDS])
            raise Refusal(
                f"{quote(clause)} is not part of an effect.{near} One reads like: {EFFECT_EXAMPLE}. "
                "/rule effects lists every part."
            )
        if "save" not in more and any(fields.get(key, value) != value for key, value in more.items()):
            raise Refusal(f"{quote(clause)} clashes with an earlier part of that effect. Keep one.")
        fields |= more
    return _vetted(Effect().but(**fields))


def _vetted(effect: Effect) -> Effect:
    if not (effect.catches_members or effect.dispels or effect.raises or effect.summons):
        raise Refusal(f"That effect does nothing. Give it damage or a condition, as in: {EFFECT_EXAMPLE}.")
    if effect.save_halves and not effect.wounds:
        raise Refusal("A save for half needs damage to halve. Leave out for half.")
    if effect.damage and effect.own_strength:
        raise Refusal("That effect gives its damage twice. Keep one.")
    if effect.catches_members + effect.dispels + effect.raises + bool(effect.summons) > 1:
        raise Refusal("An effect that dispels, raises or summons can do nothing else.")
    return effect
