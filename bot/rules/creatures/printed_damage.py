"""The damage dice of a printed block, read from the note that it left."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from bot.rules.combat.specials import checked_specials, read_specials
from bot.rules.combat.typed_effects import throw_of
from bot.rules.core import Refusal, Stats, vocabulary
from bot.rules.core.expression import dice_of_range
from bot.rules.statline.fields import DICE, is_a_sentence
from bot.rules.statline.labels import key_of, mentions, squeezed
from bot.rules.statline.notes import items_of

_USUAL = "1d6"
_AMOUNT = re.compile(
    rf"(?<![\w+.-])(?:{DICE}|(?P<low>[0-9]{{1,3}})-(?P<high>[0-9]{{1,3}})(?P<plus>\+[0-9]{{1,2}})?)(?![\w%'\"])"
)
_BREAK = re.compile(r"[,/&]| \+ |\b(?:or|and|plus)\b")
_NO_BLOW = re.compile(
    r"\b(?:breath\w*|gaze|spit\w*|spray\w*|cone|cloud|rocks?|boulders?|thrown?|hurl\w*|spells?|missiles?|volley)\b"
)
_OF_AN_EFFECT = re.compile(r"\b(?:poison|venom|paraly\w+|drains?|heals?|regenerat\w+|summons?|save)\W*(?:for )?$")
_NO_DAMAGE = re.compile(
    r" ?(?:[x×] ?[a-z]|(?:rounds?|turns?|days?|hours?|levels?|times|attacks|heads|feet|ft|poison|fire|cold|acid)\b)"
)


@dataclass(frozen=True)
class Damage:
    dice: str
    of_several: bool

    @property
    def line(self) -> str:
        return f"damage {self.dice}"

    @property
    def remark(self) -> str:
        which = ", the heaviest of its attacks" * self.of_several
        return f"Under odnd rules, each of its hits in melee does {self.dice} damage{which}."


def damage_in(note: str, stats: Stats) -> Damage | None:
    """Of several attacks, the one with the highest average. What a character with a class deals is a weapon's."""
    averages: dict[str, float] = {}
    for dice in () if stats.profession or stats.is_object else _amounts(note):
        with suppress(Refusal):  # dice that no special can have stay in the note
            throw = throw_of(dice)
            averages[dice] = throw.dice * (throw.sides + 1) / 2 + throw.plus
    return Damage(max(averages, key=averages.__getitem__), len(averages) > 1) if averages else None


def _amounts(note: str) -> Iterator[str]:
    listing = False
    for label, text in items_of(note):
        of_attacks = key_of(label) == "attacks"
        # A comma ends a label's value, so the rest of `D 1-3, 1-3, 1-6` comes as items of its own.
        listing = (
            squeezed(label) in ("d", "dmg")
            or (of_attacks and label.startswith("dam"))
            or (listing and not label and bool(_AMOUNT.match(text)))
        )
        if listing or of_attacks or (not label and not is_a_sentence(text) and _names_an_attack(text)):
            yield from _blows(text, may_be_bare=listing)


def _weapons_in(text: str) -> list[vocabulary.Word]:
    words = re.findall("[a-z]+", text)
    spans = (" ".join(words[at : at + size]) for at in range(len(words)) for size in (1, 2))
    return [word for word in map(vocabulary.by_phrase().get, spans) if word and word.kind == "weapon"]


def _names_an_attack(text: str) -> bool:
    before = _AMOUNT.split(text)[0]
    return mentions(before, "natural") or bool(_weapons_in(before))


def _blows(text: str, *, may_be_bare: bool) -> Iterator[str]:
    """Unless its label says damage, an amount with nothing before it is a number of attacks."""
    for found in _AMOUNT.finditer(text):
        before, after = _BREAK.split(text[: found.start()])[-1], _BREAK.split(text[found.end() :])[0]
        around = f"{before} {after}"
        shot = any(not weapon.melee for weapon in _weapons_in(around))
        if shot or _NO_BLOW.search(around) or _OF_AN_EFFECT.search(before) or _NO_DAMAGE.match(after):
            continue
        if (may_be_bare or found.start() or after.startswith(" damage")) and (dice := _as_dice(found)):
            yield dice


def _as_dice(found: re.Match[str]) -> str | None:
    if not found["low"]:
        return re.sub("^d", "1d", found[0].replace(" ", ""))
    if not (dice := dice_of_range(int(found["low"]), int(found["high"]))):
        return None
    throw, *more = re.split("(?=[+-])", dice + (found["plus"] or ""))
    plus = sum(map(int, more))
    return throw + f"{plus:+}" * bool(plus)


def with_line(lines: tuple[str, ...], more: str) -> tuple[str, ...]:
    return checked_specials([*(line for line in lines if line.lower() != "none"), more])


def with_damage(lines: tuple[str, ...], damage: Damage | None) -> tuple[str, ...]:
    """It replaces any that these lines of specials give. The usual die needs no line."""
    if damage is None or (read_specials(lines).damage or throw_of(_USUAL)) == throw_of(damage.dice):
        return lines
    return with_line(tuple(line for line in lines if not read_specials((line,)).damage), damage.line)
