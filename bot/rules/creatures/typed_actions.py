"""A card's cues and effect as a referee types them."""

import re
from collections.abc import Iterable
from typing import get_args

from bot.rules.combat.typed_effects import read_effect_line
from bot.rules.core import Refusal, limits, names, quote, within
from bot.rules.creatures.deck import CreatureAction, Effect

MOST_CUES = 8
CUE_LENGTH = 150
ACE_RESTS = "The Ace is always a rest, so it can have a new name and cues but no effect."
EFFECT_WORDS = "2 hits, prone, pushed, grabbed, save 5+, no save, flies, at once, or nothing"
FURTHER_WORDS = "End with the word then and any other effect, as in: 1 hit, then poison."

_TERM = re.compile(
    r"(?P<hits>[0-9]{1,9}) ?(?:hits?|hd|damage)?(?![+\w])|(?P<save>no save|save (?:on )?[0-9]{1,9}\+?)"
    rf"|(?:knocked )?(?P<effect>{'|'.join(get_args(Effect))})"
    r"|(?P<flies>flies(?: for 1d[0-9]+ turns)?)|(?P<at_once>at once)|nothing|none|no effect"
)


def read_cue(typed: str) -> str:
    """It is only half of a sentence, so it has no full stop."""
    return names.clean(names.clean(typed, "A cue", CUE_LENGTH).rstrip(". "), "A cue", CUE_LENGTH)


def read_cues(typed: Iterable[str]) -> tuple[str, ...]:
    cues = tuple(read_cue(cue) for cue in typed if cue.strip())
    within(len(cues), 1, MOST_CUES, "The number of cues")
    return cues


def read_further_effect(typed: str) -> str:
    line = names.clean(typed, "A card's further effect", limits.SPECIAL)
    read_effect_line(line)
    return line


def read_effect(typed: str, name: str, cues: tuple[str, ...]) -> CreatureAction:
    """The reverse of `effect_of`."""
    rest, action, given = names.fold(typed), CreatureAction(name=name, cues=cues), set()
    while rest := re.sub(r"^(?:[ ,;.]|and\b)+", "", rest):
        if further := re.match(r"then\b:? ?", rest):
            return action.but(also=read_further_effect(rest[further.end() :]))
        found = _TERM.match(rest)
        if found is None or rest[found.end() : found.end() + 1] not in " ,;.":
            raise Refusal(
                f"{quote(re.split('[,;]', rest)[0])} is not an effect. Choose from: {EFFECT_WORDS}. {FURTHER_WORDS}"
            )
        kind, rest = found.lastgroup, rest[found.end() :]
        if kind in ("hits", "save") and kind in given:
            raise Refusal(f"That effect gives its {kind} twice. Keep one.")
        given.add(kind)
        number = int(re.sub(r"\D", "", found[0]) or 0)
        if kind == "hits":
            action = action.but(hits=within(number, 0, limits.HIT_DICE, "The hits"))
        elif kind == "save":
            action = action.but(save=None if found[0] == "no save" else within(number, 1, 6, "A save, on a d6,"))
        elif kind == "effect":
            action = action.but(effects=tuple(dict.fromkeys((*action.effects, found[kind]))))
        elif kind:
            action = action.but(**{kind: True})
    return action
