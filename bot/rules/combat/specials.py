"""A monster's special attacks and defenses, read from lines such as `touch: paralysis` and `needs magic`."""

import functools
import re
from collections.abc import Iterable, Sequence
from typing import Literal

from bot.rules.combat.effects import ELEMENTS, Effect, Throw
from bot.rules.combat.typed_effects import (
    DICE,
    Clause,
    Fields,
    fields_of,
    read_effect_line,
    singular,
    throw_of,
    words_in,
)
from bot.rules.core import (
    FOOT,
    HORSE,
    Dice,
    Faces,
    Item,
    Model,
    Refusal,
    Stats,
    checked_bonus,
    limits,
    listed,
    names,
    quote,
    rulebook,
    vocabulary,
    within,
)
from bot.rules.core.stats import RACES

SPECIALS_EXAMPLE = "touch: paralysis, spares elves\nneeds silver or magic\ndamage 2d6"
WEAPONS, SILVER_SHOT, BREATH, GAZE = "weapons", "silver arrows", "breath", "gaze"
MOST_POWERS = 4
_BY_A_HIT = ("touch", "hit", "bite", "sting", "claw", "claws", "whip")
_TROOP = f"({'|'.join((*FOOT, *HORSE))})"
_SIGNED, _WHOLE = r"([+-][0-9]{1,4})", r"([0-9]{1,4})"
_HEADING = re.compile(
    r"(?P<name>[^\W\d][^\d,]{0,30}?)"
    r"(?: on (?:(?P<least>[1-6])(?:-(?P<most>[1-6]))?|2d6 (?P<total>[2-9]|1[0-2])\+))?"
    r"(?: by (?P<margin>[1-9]))?(?P<half> at half hit points)?(?:,? (?P<uses>[1-9][0-9]?) a day)?"
)


class Chance(Model):
    dice: int
    least: int
    most: int

    def roll(self, dice: Dice) -> tuple[bool, Faces]:
        faces = dice.roll(self.dice)
        return self.least <= sum(faces) <= self.most, faces


class Power(Model):
    """An effect that follows a hit, or that the creature uses when the referee says."""

    name: str
    effect: Effect
    chance: Chance | None = None
    margin: int = 0
    """By how much 2d6 must beat the number that it needs."""
    at_half: bool = False
    """Only once the victim has lost half of their health."""
    uses: int | None = None

    @property
    def kind(self) -> str:
        """Those of one kind share their uses, as a fire breath and a gas breath do."""
        return self.name.split()[-1]


class Volley(Model):
    troop: str
    inches: int
    uses: int


class Specials(Model):
    lines: tuple[str, ...] = ()

    touches: tuple[Power, ...] = ()
    powers: tuple[Power, ...] = ()
    volley: Volley | None = None
    hurls_as: str | None = None
    damage: Throw | None = None
    with_magic_weapons: int = 0
    against_men: int = 0
    in_daylight: int = 0
    strikes_as: str | None = None
    charges_with: str | None = None
    head_size: int = 0
    ages: bool = False

    needs: Literal["magic", "silver or magic"] | None = None
    hurt_by: tuple[str, ...] = ()
    """Elements that hurt it in full, whatever the weapon."""
    immune: tuple[str, ...] = ()
    split_by: tuple[str, ...] = ()
    halves: tuple[str, ...] = ()
    """`WEAPONS`, `SILVER_SHOT`, or the kinds of those who attack it."""
    resists_spells: int = 0
    saves_as: tuple[str, int] | None = None
    unseen: bool = False
    enchanted: bool = False
    regenerates: int = 0
    regenerates_from: int = 1
    rises_at: int = 0
    stopped_by: tuple[str, ...] = ()
    when_felled: str = ""
    bane: str = ""
    breeds: bool = False
    morale: int = 0
    fearless: bool = False

    def share_taken(self, attacker: Stats, weapon: Item | None, *, missile: bool) -> Literal["all", "half", "none"]:
        """Of a blow or a shot."""
        element = vocabulary.word(weapon.name).element if weapon else None
        if element and (element in self.hurt_by or (self.split_by and element not in (*self.split_by, *self.immune))):
            return "all"
        magic, silver = bool(weapon and weapon.plus > 0), bool(weapon and weapon.silver)
        if WEAPONS in (*self.split_by, *self.immune) or (
            self.needs and not (magic or (silver and "silver" in self.needs))
        ):
            return "none"
        by_silver_shot = missile and silver and not magic and SILVER_SHOT in self.halves
        return "half" if by_silver_shot or WEAPONS in self.halves or any(map(attacker.is_a, self.halves)) else "all"


NO_SPECIALS = Specials()


def _among(typed: str, allowed: Sequence[str]) -> tuple[str, ...]:
    if odd := next((word for word in words_in(typed) if word not in allowed), None):
        raise Refusal(f"{quote(odd)} cannot stand there. It can be {listed(allowed, 'or')}.")
    return words_in(typed)


def _whole(typed: str, most: int, what: str) -> int:
    return within(int(typed), 1, most, what)


def _word(typed: str, kind: str) -> str:
    word = vocabulary.by_phrase().get(vocabulary.phrase(typed))
    if word is None or word.kind != kind:
        raise Refusal(f"{quote(typed)} is no {kind} that the rules have.")
    return word.name


def _halved(typed: str) -> Fields:
    return {"halves": tuple(word if word in (WEAPONS, SILVER_SHOT) else singular(word) for word in words_in(typed))}


def _regeneration(found: re.Match[str]) -> Fields:
    after = _whole(found[2] or "1", 20, "The round")
    return {"regenerates": _whole(found[1], 100, "What it regenerates"), "regenerates_from": after}


def _rising(found: re.Match[str]) -> Fields:
    return {
        "rises_at": _whole(found[1], 100, "Where it rises"),
        "stopped_by": _among(found[2], ELEMENTS) if found[2] else (),
    }


def _volley(found: re.Match[str]) -> Fields:
    inches, uses = _whole(found[3], 120, "The range"), _whole(found[1], 100, "The volleys")
    return {"volley": Volley(troop=found[2], inches=inches, uses=uses)}


PLAIN_LINES: Sequence[Clause] = (
    ("damage 2d6+1", rf"damage:? {DICE}", lambda m: {"damage": throw_of(m["dice"])}),
    (
        "+1 damage with magic weapons",
        rf"{_SIGNED} damage with magic weapons",
        lambda m: {"with_magic_weapons": checked_bonus(int(m[1]))},
    ),
    ("+2 against normal men", rf"{_SIGNED} against normal men", lambda m: {"against_men": checked_bonus(int(m[1]))}),
    ("-1 in daylight", rf"{_SIGNED} in daylight", lambda m: {"in_daylight": checked_bonus(int(m[1]))}),
    (
        "shoots 4 volleys as heavy foot to 18 inches",
        rf"shoots {_WHOLE} volleys? as {_TROOP} to {_WHOLE} inches",
        _volley,
    ),
    ("hurls rocks as a light catapult", r"hurls rocks as a ((?:light|heavy) catapult)", lambda m: {"hurls_as": m[1]}),
    ("strikes as medium horse", rf"strikes as {_TROOP}", lambda m: {"strikes_as": m[1]}),
    (
        "charges as a rider with a lance",
        r"charges as a rider with an? ([a-z -]+)",
        lambda m: {"charges_with": _word(m[1], "weapon")},
    ),
    (
        "an attack and 6 hit points a head",
        rf"an attack and {_WHOLE} hit points a head",
        lambda m: {"head_size": _whole(m[1], 20, "A head's hit points")},
    ),
    ("hit points by age", r"hit points by age", lambda _: {"ages": True}),
    ("needs magic, or needs silver or magic", r"needs (magic|silver or magic)(?: weapons)?", lambda m: {"needs": m[1]}),
    ("hurt by fire", r"hurt by ([a-z ]+)", lambda m: {"hurt_by": _among(m[1], ELEMENTS)}),
    ("immune to fire and cold", r"immune to ([a-z ]+)", lambda m: {"immune": _among(m[1], (*ELEMENTS, WEAPONS))}),
    (
        "only split by weapons and lightning",
        r"only split by ([a-z ]+)",
        lambda m: {"split_by": _among(m[1], (*ELEMENTS, WEAPONS))},
    ),
    (
        "half damage from weapons, from silver arrows, or from giants",
        r"half damage from ([a-z -]+)",
        lambda m: _halved(m[1]),
    ),
    (
        "resists spells 75%",
        rf"resists spells {_WHOLE} ?%",
        lambda m: {"resists_spells": _whole(m[1], 100, "The percentage")},
    ),
    (
        "saves as magic-user 11",
        rf"saves as (?:an? )?([a-z -]+) {_WHOLE}",
        lambda m: {"saves_as": (_word(m[1], "class"), _whole(m[2], limits.HIT_DICE, "A level"))},
    ),
    ("invisible even when attacking", r"invisible even when attacking", lambda _: {"unseen": True}),
    ("enchanted", r"enchanted", lambda _: {"enchanted": True}),
    ("regenerates 3 from round 3", rf"regenerates {_WHOLE}(?: from round {_WHOLE})?", _regeneration),
    ("rises at 6 unless hurt by fire or acid", rf"rises at {_WHOLE}(?: unless hurt by ([a-z ]+))?", _rising),
    ("when felled it turns to gas", r"when felled it (.+)", lambda m: {"when_felled": m[1]}),
    ("destroyed by sunlight", r"destroyed by (.+)", lambda m: {"bane": m[1]}),
    ("those whom it kills rise as its kind", r"those whom it kills rise as its kind", lambda _: {"breeds": True}),
    ("morale +1", rf"morale {_SIGNED}", lambda m: {"morale": checked_bonus(int(m[1]))}),
    ("never checks morale", r"never checks morale", lambda _: {"fearless": True}),
    ("none", r"none", lambda _: {"lines": ()}),
    ("note: anything that the referee should be told", r"note:.*", lambda _: {"lines": ()}),
)
POWER_LINES = (
    "touch: an effect, which follows a hit in melee, as does that of a bite, sting, claw or whip",
    "sting on 1-4, whip on 2d6 7+, bite by 2, or bite at half hit points: an effect that follows only some hits",
    "gaze: an effect on a button, which takes none of its attacks",
    "breath, 3 a day: an effect on a button, in place of its attack; so is one of any other name",
)


def _power(heading: str, typed: str) -> Fields:
    if not (found := _HEADING.fullmatch(heading.strip())):
        raise Refusal(f"{quote(heading)} cannot come before the colon. Write a name, such as: breath, 3 a day.")
    chance = None
    if found["least"]:
        least, most = sorted((int(found["least"]), int(found["most"] or found["least"])))
        chance = Chance(dice=1, least=least, most=most)
    elif found["total"]:
        chance = Chance(dice=2, least=int(found["total"]), most=12)
    power = Power(
        name=found["name"].strip(),
        effect=read_effect_line(typed),
        chance=chance,
        margin=int(found["margin"] or 0),
        at_half=bool(found["half"]),
        uses=int(found["uses"]) if found["uses"] else None,
    )
    follows_a_hit = power.kind in _BY_A_HIT
    if (follows_a_hit and power.uses) or (not follows_a_hit and (power.margin or power.at_half)):
        fits = (
            "It follows every hit, so it has no uses a day"
            if follows_a_hit
            else "It is used by a button, and follows no hit"
        )
        raise Refusal(f"{quote(heading)} does not fit. {fits}.")
    return {"touches" if follows_a_hit else "powers": (power,)}


def _fields_of_line(line: str) -> Fields:
    text = names.fold(line).rstrip(". ")
    if fields := fields_of(text, PLAIN_LINES):
        return fields
    heading, colon, effect = text.partition(":")
    if colon:
        return _power(heading, effect)
    near = names.suggestion(text, [example for example, _, _ in PLAIN_LINES])
    raise Refusal(
        f"{quote(line)} is not a special attack or defense.{near} Give each a line of its own, such as "
        "“touch: paralysis” or “needs magic”. /rule specials lists them all."
    )


@functools.lru_cache(maxsize=512)
def read_specials(lines: tuple[str, ...]) -> Specials:
    specials = Specials(lines=lines)
    for line in lines:
        for field, value in _fields_of_line(line).items():
            was = getattr(specials, field)
            if isinstance(value, tuple) and field != "saves_as":
                specials = specials.but(**{field: (*was, *value)})
            elif was in (value, getattr(NO_SPECIALS, field)):
                specials = specials.but(**{field: value})
            else:
                raise Refusal(f"{quote(line)} clashes with an earlier line. Keep one.")
    return specials


def checked_specials(typed: Iterable[str]) -> tuple[str, ...]:
    """As they are stored. Blank lines and repeats are left out."""
    lines = tuple(dict.fromkeys(names.clean(line, "A special", limits.SPECIAL) for line in typed if line.strip()))
    within(len(lines), 0, limits.SPECIALS, "The number of specials")
    specials = read_specials(lines)
    called = [power.name for power in specials.powers]
    if len(called) > MOST_POWERS or len(set(called)) < len(called):
        raise Refusal(f"A creature can have {MOST_POWERS} specials on buttons, each with a name of its own.")
    if specials.rises_at and not specials.regenerates:
        raise Refusal("Only what regenerates can rise. Add a line such as: regenerates 3.")
    return lines


def usual_lines(stats: Stats) -> tuple[str, ...]:
    """Those of its kind in the built-in bestiary."""
    entry = rulebook().bestiary.get(stats.kind or "")
    return entry.specials if entry else ()


def with_those_of_race(lines: tuple[str, ...], stats: Stats) -> Specials:
    """A race has the specials of the entry of its name."""
    for race in filter(stats.has, RACES) if stats.traits else ():
        more = (line for line in rulebook().bestiary[race.capitalize()].specials if line not in lines)
        lines = (*lines, *more)
    return read_specials(lines) if lines else NO_SPECIALS
