"""The special attacks that a printed block tells of, read from the note that it left.

Words can mislead, so these are only offered to the referee.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bot.rules.combat.effects import Effect
from bot.rules.combat.specials import BREATH, GAZE, read_specials
from bot.rules.combat.typed_effects import read_effect_line
from bot.rules.statline.labels import key_of, mentions, squeezed
from bot.rules.statline.notes import items_of

_TOUCH = "touch"
_WORDS = {
    "poison": r"poison(?:ous|ed|s)?|venom(?:ous)?",
    "paralysis": r"paraly[sz]\w+|paralytic",
    "energy drain": r"(?:energy|level|life)[ -]drain\w*|drain\w* (?:\w+ ){0,3}(?:levels?|energy)",
    "petrification": r"petrif\w+|turn\w* (?:\w+ ){0,3}(?:in)?to stone",
}
_DEFENSE = re.compile(
    r"\b(?:immun\w+|resist\w*|unaffected|unharmed|impervious|invulnerable|vulnerable|proof|protect\w+"
    r"|cur(?:es?|ed|ing)|neutrali[sz]\w+|antidotes?|detects?|removes?|ignores?|not|cannot|can't|never)\b"
    r"|\+[0-9] (?:\w+ ){0,3}(?:vs|versus|against)\b"
)
_DENIED = re.compile(r"\b(?:no|non|slow|without|(?:vial|flask|potion|bottle|dose)s? of)[ -]?$")
_DENIED_AFTER = re.compile(
    r"(?: (?:and|or) \w+)?[ -](?:immun|resist|proof|(?:has|have) no|do(?:es)? not|cannot)|:? [0-9]+$"
)
_AN_ATTACK = re.compile(r"\b(?:causes?|inflicts?|victims?|hits?|or die)\b")
_NO_ATTACKS = ("sd", "specialdefense", "specialdefenses", "specialdefences", "spells", "languages")


@dataclass(frozen=True)
class Offer:
    manner: str
    effect: str

    @property
    def line(self) -> str:
        return f"{self.manner}: {'an area, ' * (self.manner != _TOUCH)}{self.effect}"

    @property
    def key(self) -> str:
        """For a button."""
        return f"{self.manner} {self.effect}".replace(" ", "-")


def offers_in(note: str, lines: tuple[str, ...]) -> list[Offer]:
    """Except what a creature with these lines of specials does already."""
    specials = read_specials(lines)
    offers = dict.fromkeys(offer for clause in _of_attacks(note) for offer in _told_of(clause))

    def has(offer: Offer) -> bool:
        if offer.manner != _TOUCH:
            return any(power.kind == offer.manner for power in specials.powers)
        return any(_is_like(power.effect, read_effect_line(offer.effect)) for power in specials.touches)

    return [offer for offer in offers if not has(offer)]


def _is_like(one: Effect, other: Effect) -> bool:
    if other.drains:
        return bool(one.drains)
    return one.condition == other.condition if other.condition else one.save == other.save


def _of_attacks(note: str) -> Iterator[str]:
    """Its clauses, without those about what the creature withstands."""
    defending = False
    for label, text in items_of(note):
        defending &= not label
        if squeezed(label) in _NO_ATTACKS or (key_of(label) == "unused" and " or " not in text):
            continue
        for sentence in re.split(r"(?<!\bvs)\. ", text):
            for clause in re.split(r",|\bbut\b", sentence):
                found = _DEFENSE.search(clause)
                head = clause[: found.end()] if found else clause
                if not defending or _names_an_attack(head):
                    defending = False
                    yield head
                if found:
                    defending = head != clause.rstrip()  # `undead immunities` begins no list
            # Loose text was cut at its commas, so only there does a list run on into the next item.
            defending &= not label and sentence == text and "," not in text


def _names_an_attack(text: str) -> bool:
    """The bare words `attack` and `weapon` are as likely in a list of what it withstands."""
    return mentions(re.sub("attack|weapon", "", text), "natural") or bool(_AN_ATTACK.search(text))


def _told_of(clause: str) -> Iterator[Offer]:
    for effect, words in _WORDS.items():
        for found in re.finditer(rf"\b(?:{words})\b", clause):
            before, after = clause[: found.start()], clause[found.end() :]
            if _DENIED.search(before) or _DENIED_AFTER.match(after):
                continue
            near = f"{re.split(' (?:or|and) ', before)[-1]} {re.split(' (?:or|and) ', after)[0]}"
            breathed = re.search(r"\b(?:breath\w*|gas|cloud)\b", near)
            yield Offer(
                GAZE if re.search(r"\b(?:gaze|stare|glance)\b", near) else BREATH if breathed else _TOUCH, effect
            )
