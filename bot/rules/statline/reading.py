"""Reads a stat line, alone or as an amendment to other stats."""

from collections.abc import Mapping, Sequence

from bot.rules.core import FOOT, HORSE, Item, Refusal, Stats, counted, limits, vocabulary
from bot.rules.core.stats import RACES
from bot.rules.statline.terms import SILVER, SILVER_SHOT, Term, terms_of

_ONE_EACH = {
    "hd": "amounts of hit dice",
    "count": "numbers of members",
    "class": "classes",
    "armor": "kinds of armor",
    "shield": "shields",
    "troop": "troop types",
    "entry": "bestiary entries",
}


def read_terms(line: str, entries: Mapping[str, str]) -> list[Term]:
    terms = list(terms_of(line, entries))
    require_one_each(terms)
    return terms


def require_one_each(terms: Sequence[Term]) -> None:
    first: dict[str, Term] = {}
    for term in terms:
        what = f"values of {term.name}" if term.kind == "number" else _ONE_EACH.get(term.kind)
        if what and not term.negated and first.setdefault(what, term) != term:
            raise Refusal(f"That stat line gives two {what}: {first[what]} and {term}. Keep one.")
    if "values of HP" in first and "numbers of members" in first:
        _require_one_for_each(first["values of HP"].each, first["numbers of members"].value)


def _require_one_for_each(listed: tuple[int, ...], members: int) -> None:
    if listed and len(listed) != members:
        raise Refusal(
            f"That gives {len(listed)} figures of hit points for {counted(members, 'member')}. "
            "Give one figure for all, or one for each."
        )


def amend(base: Stats, terms: Sequence[Term]) -> Stats:
    stats = _without_replaced(base, [term for term in terms if not term.negated])
    for term in sorted(terms, key=lambda term: not term.negated):
        stats = _remove(stats, term) if term.negated else _add(stats, term)
    if len(stats.weapons) > limits.WEAPONS:
        raise Refusal(f"A combatant can carry at most {limits.WEAPONS} weapons.")
    if listed := next((term.each for term in terms if term.each), None):
        return with_members(stats, stats.count if stats.count > 1 else len(listed))
    if not stats.each_hp:
        return stats
    return stats.but(each_hp=stats.hit_points) if stats.count > 1 else stats.of_member(0)


def with_members(stats: Stats, members: int) -> Stats:
    """Refused if their hit points are listed for another number."""
    _require_one_for_each(stats.each_hp, members)
    return stats.but(count=members)


def _without_replaced(base: Stats, terms: Sequence[Term]) -> Stats:
    """New terms push out the old ones that they stand in for."""
    kinds = {term.name if term.kind == "number" else term.kind for term in terms}
    replaced = {vocabulary.word(term.name).missile for term in terms if term.kind == "weapon"}
    stats = base.but(weapons=tuple(w for w in base.weapons if vocabulary.word(w.name).missile not in replaced))
    if any(term.kind == "trait" and term.name in RACES for term in terms):
        stats = stats.but(traits=tuple(trait for trait in stats.traits if trait not in RACES))
    if "class" in kinds:
        stats = stats.but(hd=None)
    if "armor" in kinds:
        stats = _remove(stats, Term("number", "AC"))
    if "HP" in kinds:
        stats = stats.but(each_hp=())
    if "AC" in kinds:
        stats = stats.but(armor=None)
    return stats


def _add(stats: Stats, term: Term) -> Stats:
    if term.kind == "trait" and term.name in _OPPOSITES:
        return _remove(stats, _OPPOSITES[term.name])
    if term.each:
        return _remove(stats, term).but(each_hp=term.each)
    if term.kind == SILVER:
        return _silvered(stats, term)
    item = Item(name=term.name, plus=term.value, silver=term.silver)
    changes: dict[str, dict[str, object]] = {
        "hd": {"hd": term.hd},
        "count": {"count": term.value},
        "class": {"profession": term.name, "level": term.value},
        "weapon": {"weapons": (*stats.weapons, item)},
        "armor": {"armor": None if term.name == "unarmored" else item},
        "shield": {"shield": item},
        "troop": {"troop": term.name},
        "trait": {"traits": tuple(sorted({*stats.traits, term.name}))},
        "number": {"numbers": stats.numbers | {term.name: term.value}},
        "entry": {},
    }
    return stats.but(**changes[term.kind])


def _silvered(stats: Stats, term: Term) -> Stats:
    fitting = [item for item in stats.weapons if term.name != SILVER_SHOT or not vocabulary.word(item.name).melee]
    if not fitting:
        raise Refusal(f"Name a weapon before {term.name}, as in: silver dagger, or short bow, silver arrows.")
    return stats.but(weapons=tuple(item.but(silver=True) if item is fitting[-1] else item for item in stats.weapons))


_OPPOSITES = {
    "dismounted": Term("trait", "mounted"),
    "one-handed": Term("trait", "two-handed"),
    "unarmed": Term("weapon"),
}


def _remove(stats: Stats, term: Term) -> Stats:
    if term.name == "mounted" and stats.troop in HORSE:
        stats = stats.but(troop=FOOT[HORSE.index(stats.troop)])
    if term.name == "HP":
        stats = stats.but(each_hp=())
    changes: dict[str, dict[str, object]] = {
        "class": {"profession": None, "level": 0, "hd": stats.hit_dice},
        "weapon": {"weapons": tuple(item for item in stats.weapons if term.name not in ("", item.name))},
        "armor": {"armor": None},
        "shield": {"shield": None},
        "troop": {"troop": None},
        "trait": {"traits": tuple(trait for trait in stats.traits if trait != term.name)},
        "number": {"numbers": {name: value for name, value in stats.numbers.items() if name != term.name}},
        "entry": {"kind": None, "traits": tuple(trait for trait in stats.traits if trait != term.name.lower())},
    }
    return stats.but(**changes[term.kind])
