"""Movement in feet or in several manners, as inches."""

import re

from bot.rules.core import Refusal, quote
from bot.rules.core.stats import looks_like_feet
from bot.rules.statline.draft import Draft
from bot.rules.statline.fields import FEET, MANNER, METRES, RATE, Field
from bot.rules.statline.terms import number_term

_PACE = re.compile(
    rf"(?P<before>/*|unarmou?red) ?(?P<rate>{RATE})(?: ?\(?(?P<manner>{MANNER}))?",
    re.IGNORECASE,
)
_FEET_AN_INCH = 10
_METRES_AN_INCH = 3
_ROUNDS_A_MOVE = 3
_EITHER_WAY = 30
"""An ooze's feet in a turn, or an armored man's in a round."""


def movement(field: Field, draft: Draft) -> None:
    """After one slash comes flying, and after two, swimming."""
    given: dict[str, int] = {}
    hows, left_out = [], False
    for pace in _PACE.finditer(field.value):
        manner = (pace["manner"] or "").lower()
        name = "fly" if "fl" in manner or (not manner and pace["before"] == "/") else field.key
        elsewhere = name != "fly" and (manner or pace["before"])
        if elsewhere or name in ("pace", *given) or not re.search("[1-9]", pace["rate"]):
            left_out = True
            continue
        given[name], how = _inches(pace["rate"].lower(), name, field, draft)
        hows.append(how)
    draft.terms += [number_term(name, inches) for name, inches in given.items()]
    if left_out:
        draft.note(field.text)
    if left_out and field.key == "move" and not given:
        draft.remarks.append(f"{field.text} gives no move on land, so its move was left out.")
    if any(hows) or (field.key == "move" and "fly" in given):
        read = " and ".join(f"{name} {inches}" for name, inches in given.items())
        how = next((f" is in {how}, and" for how in hows if how), "")
        draft.remarks.append(f"{field.text}{how} was read as {read}.")


def _inches(rate: str, name: str, field: Field, draft: Draft) -> tuple[int, str]:
    first, *second = map(int, re.findall(r"[0-9]+", rate))
    if re.search(METRES, rate):
        raise Refusal(
            f"{quote(field.text)} is in metres, and moves here are in inches. "
            f"Write {name} {max(round(first / _METRES_AN_INCH), 1)} for {first} metres a turn."
        )
    in_thirds = bool(second) and first == _ROUNDS_A_MOVE * second[0] and first >= _EITHER_WAY
    if '"' in rate or "inch" in rate or not (re.search(FEET, rate) or in_thirds):
        if looks_like_feet(first) and not re.search('"|inch', rate):
            raise Refusal(
                f"{quote(field.text)} looks like feet, and moves here are in inches. Write {name} "
                f'{first // _FEET_AN_INCH} for {first} feet a turn, or {name} {first}" if you do mean inches.'
            )
        if second:
            draft.note(field.text)
        return first, ""
    if _is_by_the_round(rate, first, field, draft, paired=bool(second)):
        return max(round(first * _ROUNDS_A_MOVE / _FEET_AN_INCH), 1), "feet a round"
    return max(round(first / _FEET_AN_INCH), 1), "feet a turn"


def _is_by_the_round(rate: str, feet: int, field: Field, draft: Draft, *, paired: bool) -> bool:
    if said := re.search(r"turn|round|rd", rate.partition("(")[0] or rate):
        return said[0] != "turn"
    if draft.basic_fantasy or rate.startswith("("):
        return True
    if paired or field.key == "fly":
        return False
    if feet == _EITHER_WAY:
        raise Refusal(f"{quote(field.text)} could be feet a turn or a round. Write move 3 or move 9.")
    return feet < 2 * _EITHER_WAY
