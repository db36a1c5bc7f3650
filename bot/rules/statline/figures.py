"""Armor class, hit dice, hit points, class and morale, from other games' conventions."""

import re
from fractions import Fraction

from bot.rules.core import HitDice, Refusal, counted, limits, quote, within
from bot.rules.statline.draft import Draft
from bot.rules.statline.fields import Field
from bot.rules.statline.labels import lexicon, squeezed
from bot.rules.statline.terms import Term, hit_points_term, number_term, terms_of

ASCENDING_BASE = 19
BASIC_FANTASY_BASE = 20
MORALE_BASE = 14
"""2d6 is at most n exactly as often as it is at least 14 - n."""
WORST_AC = 10
_BEST_MORALE = 12
_RANGE = re.compile(r"([0-9/.½¼]+)(?:\+[0-9]+)?(-|to|or)([0-9/.½¼]+)(?:[+-][0-9]+)?")
_SMALL_DIE = 4


def _numbers(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"-?[0-9]+", text)]


def armor_class(field: Field, draft: Draft) -> None:
    first, *others = _numbers(field.value)
    ac, how = first, ""
    if field.key == "ascending":
        ac, how = ASCENDING_BASE - first, "is ascending"
    elif len(others) == 1 and first + others[0] in (ASCENDING_BASE, BASIC_FANTASY_BASE):
        ac, how = first if first <= WORST_AC else others[0], "gives both scales"
    elif "[" in field.value:
        raise Refusal(f"The two figures of {quote(field.text)} should add up to 19. Give the descending one alone.")
    elif first > WORST_AC and draft.basic_fantasy:
        ac, how = BASIC_FANTASY_BASE - first, "is ascending, as in Basic Fantasy"
    elif first > WORST_AC:
        raise Refusal(
            f"AC {first} is ascending, and I cannot tell from which game. Write AC {ASCENDING_BASE - first} "
            f"(19 - {first}), or AC {BASIC_FANTASY_BASE - first} for Basic Fantasy."
        )
    elif others:
        how = "gives several figures"
        draft.note(field.text)
    elif squeezed(field.label) in ("armor", "armour"):
        how = "is taken to be descending"
    draft.terms.append(number_term("AC", ac))
    draft.remarks += [f"{field.text} {how}, and was read as AC {ac}."] * bool(how)


def is_a_range(hit_dice: str) -> bool:
    """`1-1` is a minus, and `3-8` is not."""
    written = hit_dice.replace(" ", "").lower()
    if not (found := _RANGE.fullmatch(written)):
        return bool(re.fullmatch(r"(?:[2-9]|[0-9]{2})(?:/[0-9]+)+", written))
    return found[2] != "-" or "+" in written or _amount(found[3]) > _amount(found[1])


def _amount(written: str) -> Fraction:
    try:
        return Fraction(written.replace("½", "1/2").replace("¼", "1/4"))
    except (ValueError, ZeroDivisionError):
        return Fraction(0)


def hit_dice(field: Field, draft: Draft) -> None:
    written = field.value.lower().replace(" ", "")
    if re.search("[0-9] 1/", field.value):
        raise _no_amount(field)
    points = re.fullmatch(r"(?:1-|1?d)?([0-9]+)(hp|hitpoints?)?", written)
    if points and (points[2] or "d" in written):
        _few_hit_points(field, int(points[1]), draft)
        return
    if dice := re.fullmatch(r"([0-9]+)d[0-9]+([+-][0-9]+)?(?:hp)?", written):
        (term,) = terms_of(f"{dice[1]} HD{dice[2] or ''}", {})
        draft.remarks.append(f"{field.text} was read as {term}.")
    elif is_a_range(written) or "," in written:
        least = re.split(",|-|to|or|/(?![24]-)", written)[0]
        raise Refusal(f"{quote(field.text)} is a range of hit dice. Say which it has, such as {least} HD.")
    elif re.fullmatch(r"[0-9/.½¼]+(?:[+-][0-9]+)?", written):
        term, *more = terms_of(f"HD {written}", {})
        if more:
            raise _no_amount(field)
    else:
        raise _no_amount(field)
    draft.terms.append(term)


def _no_amount(field: Field) -> Refusal:
    return Refusal(f"{quote(field.text)} is not an amount of hit dice. Use a whole number, 1/2 or 1/4.")


def _few_hit_points(field: Field, most: int, draft: Draft) -> None:
    """`HD 1-4 hp`, `HD 1d8` or `HD 1 hp`."""
    exact = not re.search(r"[0-9]-|d[0-9]", field.value.lower())
    if not 0 < most <= (2 if exact else 12):
        raise Refusal(f"{quote(field.text)} gives hit points for hit dice. Give both, such as: 3 HD, HP 14.")
    hd = HitDice(quarters=1 if most < _SMALL_DIE else 2 if most == _SMALL_DIE else 4)
    draft.terms += [Term("hd", hd=hd), *[number_term("HP", most)] * exact]
    draft.remarks.append(f"{field.text} was read as {hd}.")


def hit_points(field: Field, draft: Draft, members: int) -> None:
    if re.search(r"[d-][0-9]", field.value, re.IGNORECASE):
        draft.note(field.text)
        return
    if re.search("[x×@]", field.value, re.IGNORECASE):
        draft.terms.append(hit_points_term(_spelled_out(field, members)))
        draft.remarks.append(f"{field.text} was read as {draft.terms[-1]}.")
        return
    each = _numbers(field.value)
    if members == 1 and len(each) == 2 and "/" in field.value and each[0] <= each[1]:
        draft.remarks.append(f"{field.text} was read as HP {each[1]}, with no wound. For a pair, add 2x.")
        draft.note(field.text)
        each = each[1:]
    draft.terms.append(hit_points_term(each))


def _spelled_out(field: Field, members: int) -> list[int]:
    """`5x2, 4` may be two of 5 or five of 2, and only the size of the group can say."""
    ways: list[list[int]] = [[], []]
    for first, sign, second in re.findall(r"([0-9]+)(?: ?(\(?[x×@]) ?([0-9]+))?", field.value.lower()):
        pair = (int(first), int(second or 1))
        for way, turned in zip(ways, (sign == "@", sign in ("@", "x", "×")), strict=True):
            points, times = pair[::-1] if turned else pair
            way += [points] * min(times, limits.LISTED_HIT_POINTS + 1)
    fitting = [way for way in ways if len(way) == members]
    if not fitting or sorted(fitting[0]) != sorted(fitting[-1]):
        raise Refusal(
            f"I cannot tell how {quote(field.text)} is shared among {counted(members, 'member')}. "
            "Give one figure for all, or one for each."
        )
    return fitting[0]


def profession(field: Field, draft: Draft) -> None:
    written = squeezed(field.label)
    name = next((name for name, also in lexicon().classes.items() if written in map(squeezed, also)), None)
    if name is None or not int(field.value):
        draft.note(field.text)
        return
    draft.terms.append(Term("class", name, within(int(field.value), 1, limits.HIT_DICE, "A level")))
    draft.remarks += [f"{field.text} was read as {draft.terms[-1]}."] * (len(written) <= 3)


def morale(field: Field, draft: Draft, *, own_scale: bool) -> None:
    plain = re.fullmatch(r"([0-9]+)(?:/[0-9]+)?", field.value)
    if plain and own_scale:
        draft.terms.append(number_term("morale", int(plain[1])))
    elif plain and 2 <= int(plain[1]) <= _BEST_MORALE and not (draft.second_edition or _is_a_grade(field.aside)):
        if draft.holds_on not in (None, int(plain[1])):
            raise Refusal(f"That stat line gives two values of morale: {draft.holds_on} and {plain[1]}. Keep one.")
        draft.holds_on = int(plain[1])
    else:
        draft.note(field.text)
        draft.remarks.append(f"{field.text} is not a score on 2d6, so morale was left out.")


def _is_a_grade(word: str) -> bool:
    return word.lower() in ("unreliable", "unsteady", "average", "steady", "elite")


def on_own_scale(score: int) -> str:
    return (
        f"Morale {score} was read on this bot's scale, where it holds on {score} or more. "
        f"If it should hold on {score} or less, as in B/X, write ML {score}."
    )


def alignment(field: Field, draft: Draft) -> None:
    spellings = {"lawful": ("l", "law"), "neutral": ("n", "neutrality"), "chaotic": ("c", "chaos")}
    if meant := next((name for name, also in spellings.items() if field.value.lower() in (name, *also)), None):
        draft.terms += [Term("trait", name, negated=name != meant) for name in spellings]
    else:
        draft.note(field.text)
