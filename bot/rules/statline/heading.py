"""The name that stands before a block's figures, and how many there are."""

import re

from bot.rules.core import Refusal, limits, quote, sounds_plural, vocabulary, within
from bot.rules.statline import kit
from bot.rules.statline.draft import Draft
from bot.rules.statline.fields import DICE, is_a_sentence
from bot.rules.statline.labels import mentions, other_level, unreadable_figure
from bot.rules.statline.terms import Term, is_item, slip_for

_NUMBERS = (
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "thirteen"),
    *("fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_IN_PHRASES = {
    "a pair of": 2,
    "a trio of": 3,
    "half a dozen": 6,
    "a dozen": 12,
    "two dozen": 24,
    "a hundred": 100,
    "a half dozen": 6,
    "a score of": 20,
}
_IN_WORDS = {
    **{word: number for number, word in enumerate(_NUMBERS, 1)},
    **{word: 10 * tens for tens, word in enumerate(_TENS, 2)},
    **{f"{word} {one}": 10 * tens + at for tens, word in enumerate(_TENS, 2) for at, one in enumerate(_NUMBERS[:9], 1)},
    **_IN_PHRASES,
    **{f"{word} hundred": 100 * hundreds for hundreds, word in enumerate(_NUMBERS[:9], 1)},
}
_SPELLED = "|".join(sorted(_IN_WORDS, key=len, reverse=True)).replace(" ", "[ -]")
_HOW_MANY = rf"(?P<many>{DICE}|[0-9]{{1,3}},[0-9]{{3}}|[0-9]{{1,6}}(?:-[0-9]{{1,6}})?|{_SPELLED})"
_LEVEL = r"[0-9]{1,2}(?:st|nd|rd|th)[ -]level "
_BEFORE = re.compile(
    rf"(?<![\w'-]){_HOW_MANY}(?: ?[x×])? (?=[^\W\d]|{_LEVEL})(?!(?:level|headed|handed)\b)", re.IGNORECASE
)
_AFTER = re.compile(
    rf" ?(?:[(\[][x×]? ?{_HOW_MANY} ?(?:[x×]|total|in all)?[)\]]"
    r"|(?<= )(?:[x×] ?|(?=[0-9]+[x×]))(?P<times>[0-9]{1,6})[x×]?)$",
    re.IGNORECASE,
)
_SET_APART = re.compile(r"([^0-9]+?)[,:] (?:no\.? ?|#)?([0-9]{1,6})", re.IGNORECASE)
"""`Eels, 3`. It is a count only after a plural, since `Guard: 3` may be the third."""
_COMPANY = re.compile(r" (?:in|on|with|riding|led by|here)\b", re.IGNORECASE)
_ARTICLE = re.compile(r"(?:^|.* )(?:an?|the) ", re.IGNORECASE)
_MARKS = " :([\n-,;."


def heading(text: str, draft: Draft, *, may_be_bare: bool) -> str:
    """Takes the name from the text before the first label, and returns what is left.

    A name is set off by a colon, a bracket or a line's end. `may_be_bare` lets it do without.
    """
    set_off = text.rstrip(" ").endswith((":", "(", "[", "\n", " -"))
    name, rest = _parted(
        text.strip(_MARKS), draft, set_off=set_off, before_figures=text.rstrip(" ").endswith((":", "("))
    )
    if not name:
        return rest
    if not set_off and not re.search("[:(\n]", text):
        terms = kit.plainly(name, draft)
        is_kit = mentions(name, "natural") or mentions(name, "gear")
        if terms is not None and not _is_a_kind(terms):
            return text
        if terms is None and (not may_be_bare or slip_for(name) or (name.islower() and (is_kit or not draft.printed))):
            return text
        draft.remarks += [f"{quote(name)} was read as its name."] * (terms is None and not draft.printed)
    elif name.islower() and slip_for(name) and not draft.printed:
        return text
    with draft.trying():
        name_and_number(name, draft)
    return rest


def _parted(text: str, draft: Draft, *, set_off: bool, before_figures: bool) -> tuple[str, str]:
    """The name ends where kit or a class begins, as in `Aldric, fighter, plate`."""
    for found in re.finditer(r"(?:^|[,;:(\n])([^,;:()\n]+)", text):
        terms, piece = kit.plainly(found[1], draft), found[1].strip()
        if found[0].startswith("(") and ")" not in text[found.end() :]:  # the block's own bracket
            return text[: found.start()].strip(_MARKS), text[found.start() :]
        introduces = found.end() == len(text) and before_figures
        lacks_a_value = unreadable_figure().match(piece) and not set_off and not terms
        if other_level().fullmatch(piece) or lacks_a_value or (kit.is_kit(piece, draft) and not introduces):
            return text[: found.start()].strip(_MARKS), text[found.start() :]
        if not terms or (found.start() == 0 and _is_a_kind(terms)) or _AFTER.search(text[: found.end() + 1]):
            continue
        beast = any(term.kind == "entry" for term in terms)
        if not (set_off and (beast or found[0] == text) and not all(map(is_item, terms))):
            return text[: found.start()].strip(_MARKS), text[found.start() :]
    return text, ""


def _is_a_kind(terms: list[Term]) -> bool:
    return [term.kind for term in terms if term.kind != "count"] in (["entry"], ["troop"])


def name_and_number(text: str, draft: Draft) -> None:
    """Only the whole name may match a bestiary entry, a troop type or a class."""
    many = None
    if after := _AFTER.search(text):
        many, text = after["many"] or after["times"], text[: after.start()]
    elif (apart := _SET_APART.fullmatch(text)) and sounds_plural(apart[1]):
        text, many = apart.groups()
    *earlier, name = re.split(r"\n|: |(?<=\w{3})[.!?] |(?<=[0-9])[.)] | - ", text.strip())
    if not many and len(earlier) and earlier[0][:1].isalpha() and "\n" in text and is_a_sentence(name):
        earlier, name = [*earlier[1:], name], earlier[0]  # a description lies between the name and the figures
    before = _counts_in(name)
    article = _ARTICLE.match(name) if is_a_sentence(name) and not name.istitle() else None
    if before and not many and not re.search(r"\b(?:level|room|area) $", name[: before[-1].start()], re.IGNORECASE):
        earlier, many, name = [*earlier, name[: before[-1].start()]], before[-1]["many"], name[before[-1].end() :]
    elif article and len(name.split()) > 4:
        earlier, name = [*earlier, article[0]], name[article.end() :]
    name = re.sub(r"^an? ", "", name.strip(_MARKS), flags=re.IGNORECASE)
    draft.note(" ".join(earlier) if re.search(r"[^\W\d]{4}", " ".join(earlier)) else "")
    if len(name) > limits.NAME:
        draft.note(name)
    else:
        draft.label = name or None
    spelling = vocabulary.phrase(name)
    terms = [Term("entry", draft.entries[spelling])] if spelling in draft.entries else kit.plainly(name, draft) or []
    if not terms and re.match(_LEVEL, spelling):
        terms = kit.plainly(spelling.removesuffix("s"), draft) or []
    if all(term.kind in ("troop", "class", "trait") for term in terms) or _is_a_kind(terms):
        draft.named = terms
    if many:
        members(many, draft)
    elif re.search(r"(?:^|[ (])[0-9]+ [^\W\d]", name):
        draft.remarks.append(f"No number in {quote(name)} was read as a count. For a group, begin with its number.")


def _counts_in(name: str) -> list[re.Match[str]]:
    """The last is the count, but the number in `6 raiders in 2 boats` is the first."""
    counts = list(_BEFORE.finditer(name))
    for found in counts:
        company = _COMPANY.search(name, found.end())
        if company and sounds_plural(name[found.end() : company.start()]):
            return [found]
    return [found for found in counts if not found.start() or sounds_plural(name)]


def members(many: str, draft: Draft) -> None:
    digits, words = many.replace(",", ""), many.lower().replace("-", " ")
    if digits.isdigit() or words in _IN_WORDS:
        count = int(digits) if digits.isdigit() else _IN_WORDS[words]
        draft.terms.append(Term("count", value=within(count, 1, limits.GROUP, "The members of a group")))
    elif re.search("[0-9]", many):
        draft.note(f"number {many}")
        draft.remarks.append(f"Their number, {many}, was not rolled.")
    else:
        raise Refusal(f"I cannot read {quote(many)} as a number of members.")
