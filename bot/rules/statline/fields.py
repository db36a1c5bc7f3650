"""Cuts a stat block into labelled values and the loose text between them."""

import functools
import re
from dataclasses import dataclass

from bot.rules.statline.labels import FIGURES, any_of, key_of, lexicon, squeezed

LOOSE = "loose"
DICE = r"(?:[0-9]{0,3}d[0-9]{1,3}(?: ?[+-] ?[0-9]{1,3}(?![0-9d]))?)"
FEET = r"(?:'|(?:feet|foot|ft)\b\.?)"
METRES = r"(?:(?-i:m)|met(?:er|re)s)\b"
_NUMBER = r"[0-9]{1,6}(?![0-9])"
_WHOLE = rf"{_NUMBER}(?![.,/-]?[0-9]|d[0-9])"
_PER = r"(?: ?(?:/|per |a ) ?(?:turn|round|rd)\b)?"
_DISTANCE = rf"""{_NUMBER}(?!\.[0-9]|d[0-9]|-[0-9]| ?[½¼])(?: ?(?:{FEET}|{METRES}|"|inches\b))?{_PER}"""
RATE = rf"(?:{_DISTANCE}(?: ?\( ?{_DISTANCE} ?\)|(?<=') ?/ ?[1-9]0'(?! ?[(a-z]))?|\( ?{_DISTANCE} ?\))"
MANNER = r"(?:(?:when |in )?(?:fly|flying|flight|swim|swimming|water|burrow|burrowing|climb|climbing|webs?)\b)"
_OWN_MANNER = rf"(?: ?(?:{MANNER}(?![ :]*[0-9(])|\({MANNER}\)))"
_AMOUNT = r"(?:[0-9]{1,3} ?[½¼]|[0-9]{0,3}\.[0-9]{1,3}|[0-9]{1,6}(?: ?/ ?[0-9]{1,3})*|[½¼])"
_HIT_DICE = rf"{_AMOUNT}(?:(?! [+-][0-9]+ to hit) ?(?:[+-]|to |or ) ?{_AMOUNT}){{0,3}}(?![0-9]|d[0-9])"
_NO_ONE_AMOUNT = rf"{_NUMBER}(?:(?:, ?{_NUMBER})+,? or {_NUMBER}| 1/[24](?![0-9]))"
_HIT_POINTS = r"(?:hp|hit points?)\b"
_NO_VALUE = r"(?![ :=]*[0-9½¼])"
_NO_HIT_DICE = rf"(?! ?(?:[+-] ?[0-9]+ ?)?hd\b{_NO_VALUE})"
_ALIKE = rf"(?: ?[x×@] ?{_NUMBER}(?!d[0-9]|-[0-9])| ?\([x×] ?{_NUMBER}\))"
_MORE = rf"(?:(?: ?[,/&] ?| )(?:and )?{_NUMBER}{_ALIKE}?|; ?{_NUMBER}(?=[;)]|\.?$))*"
_VALUES = {
    "ac": rf"[+-]?{_NUMBER}(?!\.[0-9]|-[0-9])(?: ?(?:\[ ?-?{_NUMBER} ?\]|\( ?-?{_NUMBER} ?\)|(?:/ ?-?{_NUMBER})+))?",
    "ascending": _WHOLE,
    "hd": rf"(?:{DICE}|{_NO_ONE_AMOUNT}|{_HIT_DICE})(?: ?{_HIT_POINTS}{_NO_VALUE})?",
    "hp": rf"{DICE}|{_NUMBER}-{_NUMBER}|{_NUMBER}(?:{_ALIKE}|(?!\.[0-9]| ?[x×] ?[0-9])){_MORE}",
    "move": (
        rf"(?:(?:- ?)?/+ ?)?{RATE}{_OWN_MANNER}?"
        rf"(?: ?/+ ?{RATE}{_OWN_MANNER}?|,? ?\(?{RATE}{_OWN_MANNER}\)?| unarmou?red {RATE})*"
        rf"|(?={MANNER}|fl\b|sw\b)"
    ),
    "fly": RATE,
    "pace": RATE,
    "level": _WHOLE,
    "count": rf"{DICE}|{_NUMBER}(?:-{_NUMBER})?",
    **dict.fromkeys(
        ("ml", "morale"),
        rf"(?!rating)(?:[a-z]+ \({_NUMBER}(?:-{_NUMBER})?\)|[+-]?{_NUMBER}(?!\.[0-9])(?:-{_NUMBER}| ?%|/{_NUMBER})?)"
        r"|(?:unreliable|unsteady|average|steady|elite|champion|fanatic|fearless)\b(?: [0-9]{1,2}(?:-[0-9]{1,2})?)?",
    ),
}
_SCORE = r"(?:str|int|wis|dex|con|cha|ch|[siwdcpb]):? ?[0-9]{1,2}(?:/[0-9]{2})?"
_UNLABELLED = (
    ("unused", rf"{_SCORE}(?:[,;]? {_SCORE}){{3,6}}\b(?!-)"),
    ("own", r"crew morale[ :=]*[0-9]+"),
    ("hd", rf"(?P<value>{_HIT_DICE})[ -]?(?:hds?|hit di[c]?e)\b(?![+-][0-9]| -[0-9])"),
    ("hp", rf"(?P<value>{_NUMBER}(?: ?[,/] ?{_NUMBER}){{0,60}}) ?{_HIT_POINTS}"),
)
_WORD_START = re.compile(r"(?<![\w'#%])(?<![0-9][./+-])[\w#%½¼]")
_ASIDE = re.compile(r" ?(?:\(([^()]*)\)|\[([^][]*)\])")
_EACH = re.compile(r" (?:each|ea|apiece|points?)\b", re.IGNORECASE)
_WORDS = ("ac", "hd", "hp", "move", "fly", "morale")
_OPEN = ("attacks", "alignment", "unused", "prose", "name")


@dataclass(frozen=True)
class Field:
    key: str
    value: str
    label: str = ""
    """As it was written. Empty where the value came first, as in `3 HD`."""
    text: str = ""
    """The label and the value together."""
    aside: str = ""
    """What stood in brackets after the value."""

    @property
    def is_foreign(self) -> bool:
        """Whether a stat line of the bot's own would never have it."""
        if self.key in ("class", "level", "kit", "count", "name", "own", LOOSE):
            return False
        spelled_out = squeezed(self.label) not in ("", *_WORDS, "armorclass", "armourclass", "armor", "hitpoints")
        return spelled_out or self.key == "unused" or bool(re.search(rf'[\["]|{FEET}', self.value))


@functools.cache
def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


@functools.cache
def _labels() -> re.Pattern[str]:
    every = any_of(spelling for spellings in lexicon().labels.values() for spelling in spellings)
    return _pattern(rf"(?P<label>{every})(?![^\W\d]|'|-[a-z])\.?(?P<colon> ?[:=])? ?")


@functools.cache
def _classes() -> re.Pattern[str]:
    every = any_of(spelling for spellings in lexicon().classes.values() for spelling in spellings)
    return _pattern(rf"(?P<label>{every}):?[ -]?(?P<value>{_NUMBER})(?![.'-]?[0-9]|[a-z'\"]| ?[x×] ){_NO_HIT_DICE}")


def _labelled(text: str, at: int) -> tuple[Field, int] | None:
    """The label here with its value. A value of no set shape is left empty, to be read on from the place given."""
    if found := _classes().match(text, at):
        return Field("class", found["value"], found["label"], found[0]), found.end()
    if not (found := _labels().match(text, at)) or not (key := key_of(found["label"])):
        return None
    label, end = found["label"], found.end()
    if key not in _VALUES:
        return (Field(key, "", label), end) if _is_meant(key, found) else None
    start = end + text.startswith("\n", end)
    if not (value := _pattern(_VALUES[key]).match(text, start)):
        return None
    end = _end_of_list(text, start, value.end()) if key == "hp" else value.end()
    return Field(key, text[start:end], label, text[at:end]), end


def _is_meant(key: str, found: re.Match[str]) -> bool:
    """Short labels are also ordinary words, and `d8` is a die."""
    label, rest = found["label"], found.string[found.end() :]
    if found["colon"] or key == "name":
        return bool(found["colon"])
    if label.lower() == "d":
        return bool(re.match(r"[0-9]+[d-][0-9]", rest)) or (found[0] == "D " and not re.match(r"[0-9]+\b", rest))
    if label.lower() in ("at", "st", "con", "note", "weapon", "weapons", "attack") and label.islower():
        return rest[:1].isdigit()
    return bool(rest[:1].strip(",;.)\n"))


def _end_of_list(text: str, start: int, end: int) -> int:
    """In `hp 9, 2 daggers` the last number is not of the list."""
    last = re.search(r"(?: ?[,/&] ?| )(?:and )?[0-9]+$", text[start:end])
    closed = _pattern(r" ?(?:$|[,;:\n)(\]]|\.(?![0-9])|each\b|respectively\b)").match(text, end)
    if last is None or closed or (text[end] == " " and _starts_a_field(text, end + 1)):
        return end
    return start + last.start()


def _starts_a_field(text: str, at: int) -> bool:
    found = _labels().match(text, at)
    if found and key_of(found["label"]) in _VALUES:
        return bool(_pattern(_VALUES[key_of(found["label"]) or ""]).match(text, found.end()))
    return _labelled(text, at) is not None


def _field_at(text: str, at: int, *, bare_too: bool = True) -> tuple[Field, int] | None:
    for key, source in _UNLABELLED if bare_too else _UNLABELLED[:2]:
        if found := _pattern(source).match(text, at):
            rest = text[found.end() :]
            followed = re.match(r"[ :=]*[0-9½¼]", rest)
            if key in ("hd", "hp") and followed and not _pattern(rf" [0-9]+ ?(?:hp|hd)\b{_NO_VALUE}").match(rest):
                continue
            return Field(key, found.groupdict().get("value") or found[0], text=found[0]), found.end()
    return _labelled(text, at)


def _with_aside(field: Field, text: str, end: int) -> tuple[Field, int]:
    """A bracket that holds some other figure, as in `HD 2 (9hp)`, is left to be read."""
    if each := _EACH.match(text, end):
        end = each.end()
    if field.label and (found := _ASIDE.match(text, end)):
        inside = found[1] or found[2] or ""
        within = (_field_at(inside, word.start()) for word in _WORD_START.finditer(inside))
        if not any(each and each[0].key not in (field.key, *_OPEN) for each in within):
            return Field(field.key, field.value, field.label, field.text, inside.strip()), found.end()
    return field, end


def _end_of_open(field: Field, text: str, start: int, *, punctuated: bool) -> int:
    """Where a value of no set shape ends: at the next label, or at punctuation outside its brackets."""
    depth, prose = 0, field.key == "prose"
    scores = _pattern(_UNLABELLED[0][1]).match(text, start)
    for at in range(scores.end() if scores else start, len(text)):
        char = text[at]
        depth += (char in "([") - (char in ")]")
        if depth < 0:
            return at
        if depth and char != "\n":
            continue
        stop = char in ";\n" or (char == "," and not _pattern(r",(?: ?[0-9]+(?:$|[,;.)\n]))|,[0-9]{3}").match(text, at))
        if not prose and at > start and (stop or _pattern(r"(?<!\.[a-z])\. ").match(text, at)):
            return at
        if _WORD_START.match(text, at) and _ends_open(field, text, start, at, punctuated=punctuated):
            return at
    return len(text)


def _ends_open(field: Field, text: str, start: int, at: int, *, punctuated: bool) -> bool:
    after_a_stop = text[start:at].rstrip(" ")[-1:] in (",", ";", "\n", ".")
    if not (found := _field_at(text, at, bare_too=after_a_stop and field.key != "prose")):
        return False
    other, label = found[0], _labels().match(text, at)
    has_colon = bool(label and label["colon"])
    if text[start:at].strip().lower() in ("", "as", "a", "an", "as a", "as an", "type"):
        return has_colon and other.key != "class"
    if field.key == "prose":
        is_a_word = other.label.islower() and len(other.label) > 2 and not field.label.islower()
        if after_a_stop:
            return has_colon or other.key in FIGURES or not is_a_word
        return has_colon or not (punctuated or is_a_word)
    return has_colon or not (other.key in (*_OPEN, "kit") and other.label.islower() and not field.label.islower())


def is_a_sentence(text: str) -> bool:
    """Several words, among them one that a list of kit would not have."""
    little = r"\b(?:the|they|their|he|she|his|her|it|its|is|are|has|have|will|can|if|when|who|there|this)\b"
    return len(re.findall(r"[^\W\d]+", text)) >= 2 and bool(_pattern(little).search(text))


def _is_an_effect(before: str, after: str) -> bool:
    """`drains 1 HD`, or `3 hp a round`."""
    verb = re.search(r"\b(?:[a-z]+s|to|for|of|than|under|over|by) $", before)
    return bool(verb or _pattern(r" ?/ ?[a-z]+\b(?! ?[0-9])| (?:per|a|every|of|or|damage)\b").match(after))


def fields_of(text: str) -> list[Field]:
    """In their order. A figure in the middle of a sentence is part of the sentence."""
    fields: list[Field] = []
    done = 0
    for word in _WORD_START.finditer(text):
        at = word.start()
        if at < done or not (found := _field_at(text, at)):
            continue
        (field, end), before = found, re.split(r"[;\n]|\. ", text[done:at])[-1]
        begun = field.text.islower() and re.search(r"\. [A-Z][a-z]+ (?:[a-z]+ )*$", text[done:at])
        in_prose = begun or (is_a_sentence(before) and not before.rstrip().endswith(("(", ":")))
        if not field.label and field.key in ("hd", "hp") and _is_an_effect(before, text[end:]):
            continue
        if in_prose and (fields or field.key not in _VALUES or field.label.islower()):
            continue
        fields += [Field(LOOSE, text[done:at], text=text[done:at])] * bool(text[done:at].strip())
        if field.key in _OPEN and not field.text:
            start = end
            end = _end_of_open(field, text, start, punctuated=text[:at].rstrip(" ")[-1:] in (",", ";", "\n"))
            field = Field(field.key, text[start:end].strip(" ,;.\n"), field.label, text[at:end].strip(" ,;.\n"))
        elif field.key != "kit":
            field, end = _with_aside(field, text, end)
        fields.append(field)
        done = end
    return fields + [Field(LOOSE, text[done:], text=text[done:])] * bool(text[done:].strip())


def name_before(text: str) -> tuple[str, str]:
    """A name that holds a label's word, as in `Attack Dog: AC 7`, and the rest. Otherwise no name and all the text."""
    found = re.match(r"(?:[0-9]+ )?[^\W\d][^0-9:(\n,;]*(?:\([0-9]+\) ?)?[:(] ?", text)
    name = found[0].rstrip(":( ") if found else ""
    if found and not key_of(name.lstrip("0123456789 ")) and not re.match(r"\w+ (?:as|by) ", name):
        following = _field_at(text, found.end())
        if following and following[0].key in ("ac", "hd") and not key_of(" ".join(name.split()[-2:])):
            return found[0], text[found.end() :]
    return "", text
