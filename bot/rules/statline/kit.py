"""The text of a block that has no label, and its attacks: weapons and armor are taken, and the rest is a note."""

import re
from dataclasses import replace

from bot.rules.core import Refusal, limits, plural_of, quote, rulebook, vocabulary
from bot.rules.core.stats import RACES
from bot.rules.statline.draft import Draft
from bot.rules.statline.fields import DICE, Field, is_a_sentence
from bot.rules.statline.labels import key_of, lexicon, mentions, other_level, unreadable_figure
from bot.rules.statline.terms import (
    SILVER,
    SILVER_SHOT,
    Term,
    UnknownTerm,
    is_item,
    number_term,
    slip_for,
    terms_if_any,
    terms_of,
)

_DAMAGE = re.compile(rf"(?<![\w+-])(?:{DICE}|[0-9]+-[0-9]+(?:\+[0-9]+)?)(?![\w])", re.IGNORECASE)
_PIECE = re.compile(r"(?:\([^()]*\)|[^,;\n()])+")
_PART = re.compile(r"[()/,&\[\]]| \+ (?![0-9])|\b(?:or|and|plus)\b", re.IGNORECASE)
_HOW_MANY = re.compile(r"^(?:([0-9]{1,4})(?: ?[x×] ?| )|(?:two|three) (?!hand))|(?<![a-z])[x×] ?([0-9]{1,4})$")
_WORDS_BEFORE = re.compile(r"^(?:(?:ac|armor class|armor):? (?:as |like )?|as |by |d |in |each |armed with |w/ ?)+")
_CARRYING = re.compile(r"^(?:wear|wield|carr)(?:s|ing|ying|ies|y)? ")
_TIMES = r"(?:(?<![\w/])(?P<before>[0-9]{1,4}) ?x (?P<after>[a-z].*)|(?P<first>.*[a-z0-9]) x ?(?P<last>[0-9]{1,4}))"
_NOTHING = re.compile(r"-*|\?|nil|none|n/?a|special|varies|variable|see .*", re.IGNORECASE)
_OF_OTHERS = re.compile(
    r"\b(?:by|to|vs|versus|against|only|from|but|except"
    r"|(?:hate|fear|turn|speak|command|control|detect|slay|hunt)s?)\b(?! (?:weapon|hit))",
    re.IGNORECASE,
)
"""What follows, as in `hit only by fire, silver` or `hates orcs, undead`, is not about the creature itself."""
_UNARMORED = 9
_MOST_ATTACKS = 3
_MOST_CARRIED = 6


def plainly(text: str, draft: Draft) -> list[Term] | None:
    """As terms of the bot's own stat line, if it is nothing else."""
    return terms_if_any(text, draft.entries)


def multiplied_weapon(piece: str, draft: Draft) -> tuple[int, Term] | None:
    """`2 × dagger` or `short bow x2`."""
    if found := re.fullmatch(_TIMES, vocabulary.phrase(piece).strip(" .")):
        terms = plainly(found["after"] or found["first"], draft) or []
        if len(terms) == 1 and terms[0].kind == "weapon":
            return int(found["before"] or found["last"]), terms[0]
    return None


def counts_weapons(number: int, weapon: Term) -> bool:
    """Nobody carries a dozen pikes, so `12x pike` is a group."""
    return 1 < number <= (_MOST_CARRIED if weapon.name in lexicon().words["carried_in_numbers"] else _MOST_ATTACKS)


def is_kit(piece: str, draft: Draft) -> bool:
    """`2 daggers` or `20 arrows`, whose number is not of members."""
    bare = _HOW_MANY.sub("", vocabulary.phrase(piece)).strip()
    terms = plainly(bare, draft)
    if terms:
        return all(map(is_item, terms))
    return bool(re.fullmatch(r"(?:[0-9]+' )?\w+", bare)) and (mentions(bare, "gear") or mentions(bare, "natural"))


def pieces_of(text: str) -> list[str]:
    pieces = (piece.strip(" :.") for found in _PIECE.findall(text) for piece in found.split(". "))
    return [piece for piece in pieces if re.search(r"[^\s/&+\[\]-]", piece)]


def loose(text: str, draft: Draft) -> None:
    pieces, of_others, after_a_weapon = pieces_of(text), False, False
    for at, piece in enumerate(pieces):
        if draft.lenient and is_a_sentence(piece):
            draft.note(", ".join(pieces[at:]) if piece not in text else text[text.index(piece) :].rstrip(" ("))
            return
        earlier = len(draft.terms)
        with draft.trying():
            if not _taken_with_care(piece, draft, of_others=of_others, after_a_weapon=after_a_weapon):
                _piece(piece, draft)
            if re.match(r"(?:ac|armou?r class)[: ]|armou?r:? (?:as|like) ", piece, re.IGNORECASE):
                _as_armor(draft.terms[earlier:], draft)
        taken = draft.terms[earlier:]
        after_a_weapon = bool(taken) and taken[-1].kind == "weapon"
        of_others = bool(_OF_OTHERS.search(piece)) or (of_others and not taken)


def _is_a_nature(term: Term) -> bool:
    return term.kind == "trait" and term.name in (*RACES, "undead")


def _is_easily_of_others(term: Term) -> bool:
    return term.silver or term.kind == SILVER or _is_a_nature(term)


def _taken_with_care(piece: str, draft: Draft, *, of_others: bool, after_a_weapon: bool) -> bool:
    """Silver, the undead and the races are as often its treasure, its foes or its bane. False for any other piece."""
    text = re.sub("^race: ?", "race ", vocabulary.phrase(piece))
    terms = plainly(re.sub("^[0-9]+ (?=silver.* (?:arrow|bolt|quarrel|bullet))", "", text), draft) or []
    if not any(map(_is_easily_of_others, terms)) or _DAMAGE.search(piece):
        return False
    is_lone_silver = terms[0].name == SILVER
    are_others = bool(draft.label) and any(map(_is_a_nature, terms)) and any(map(_is_who, terms))
    if of_others or are_others or (is_lone_silver and not after_a_weapon):
        draft.note(piece)
        return True
    if is_lone_silver:
        draft.remarks.append(f"The word silver was read as describing its {draft.terms[-1].name}.")
    elif terms[0].name == SILVER_SHOT and text[0].isdigit():
        draft.note(piece)
    draft.terms += terms
    return True


def _as_armor(worn: list[Term], draft: Draft) -> None:
    """`AC as chain and shield`."""
    if armor := next((term.name for term in worn if term.kind == "armor"), None):
        ac = rulebook().man_to_man.armor_ac.get(armor, _UNARMORED)
        ac -= ac % 2 == 1 and any(term.kind == "shield" for term in worn)
        draft.terms.append(number_term("AC", ac))
        draft.remarks.append(f"Its armor class was read from its armor, as AC {ac}.")


def _piece(piece: str, draft: Draft) -> None:
    if (several := multiplied_weapon(piece, draft)) and (draft.printed or counts_weapons(*several)):
        draft.terms.append(several[1])
        draft.note(piece)
        draft.remarks.append(f"{piece} counts weapons or attacks. For a group, write {several[0]}x between commas.")
    elif not draft.label and (role := _with_a_role(piece, draft)):
        draft.terms += role
        draft.label = piece.lstrip("0123456789x× ")[: limits.NAME]
        draft.remarks.append(f"{piece} was read as the bestiary's {role[-2]} with a {role[-1]}.")
    elif (terms := plainly(piece, draft) or []) and not _DAMAGE.search(piece):
        if draft.label and any(term.kind == "entry" for term in terms):
            draft.note(piece)  # it has a name, so this is someone else
        else:
            draft.terms += terms
    elif other_level().fullmatch(piece) and not mentions(piece, "natural"):
        draft.note(piece)
    elif not _lacks_a_value(piece, draft):
        _picked_over(piece, piece, draft, lenient=draft.lenient)


def _with_a_role(piece: str, draft: Draft) -> list[Term] | None:
    rest, _, last = vocabulary.phrase(piece).rpartition(" ")
    weapon = next((arm for role, arm in lexicon().roles.items() if last in (role, plural_of(role))), None)
    terms = plainly(rest, draft) if weapon else None
    return [*terms, Term("weapon", weapon)] if weapon and terms and terms[-1].kind == "entry" else None


def _lacks_a_value(piece: str, draft: Draft) -> bool:
    if not (found := unreadable_figure().match(piece)):
        return False
    key = key_of(found[1])
    if key == "ac" and re.match(r"(?:as |like )?[a-z]{3}", found[2].lower()) and not _NOTHING.fullmatch(found[2]):
        return False
    if not (draft.lenient and key != "hd" and _NOTHING.fullmatch(found[2])):
        example = 3 if key == "hd" else 7
        raise Refusal(
            f"I cannot read {quote(piece)}. {found[1]} needs a number after it, such as {found[1]} {example}."
        )
    draft.note(piece)
    return True


def attacks(field: Field, draft: Draft) -> None:
    _picked_over(field.value, field.text, draft, lenient=True, only_weapons=True)


def aside(field: Field, draft: Draft) -> None:
    terms = plainly(field.aside, draft)
    if terms and all(map(is_item, terms)):
        draft.terms += terms
    else:
        draft.unused = [text for text in draft.unused if text != field.text]
        draft.note(f"{field.text} ({field.aside})")


def _picked_over(text: str, note: str, draft: Draft, *, lenient: bool, only_weapons: bool = False) -> None:
    """`note` is kept, unless all of the text was used."""
    damage = _DAMAGE.findall(text)
    to_hit = bool(damage) and not any("+" in each for each in damage) and only_weapons
    used = not damage and not (only_weapons and re.search("[0-9]", text))
    for part in _PART.split(_DAMAGE.sub(",", text)):
        bare = _CARRYING.sub("", _WORDS_BEFORE.sub("", vocabulary.phrase(part))).strip(" .:")
        terms, whole = _terms_in(bare, draft, lenient=lenient)
        doubtful = _is_easily_of_others if _OF_OTHERS.search(text) and not only_weapons else _is_a_nature
        if any(map(doubtful, terms)) and (part != text or lenient):
            terms, whole = [term for term in terms if not doubtful(term)], False
        if only_weapons:
            whole &= all(map(is_item, terms))
            terms = [term for term in terms if is_item(term) or term.name == "two-handed"]
        for term in terms:
            if to_hit and term.value:
                draft.remarks.append(f"The {term.value:+} of its {term.name} was read as a bonus to hit, and left out.")
            draft.terms.append(replace(term, value=0) if to_hit else term)
        used &= whole
    if not used:
        draft.note(note)


def _terms_in(part: str, draft: Draft, *, lenient: bool) -> tuple[list[Term], bool]:
    """And whether they are all that it says."""
    if not re.search(r"[^\W\d]", part) and (lenient or not part):
        return [], not part
    bare = _HOW_MANY.sub("", part).strip()
    for text in (bare, part):
        terms = plainly(text, draft) or []
        if terms and (all(map(is_item, terms)) or (text == part and not any(map(_is_who, terms)))):
            return terms, text == part
    words = bare.split()
    if mentions(bare, "natural") or mentions(bare, "gear"):
        return _items_before(words, draft), False
    if not lenient:
        return list(terms_of(part[: limits.STAT_LINE], draft.entries)), True
    if terms := _described_item(words, draft):
        draft.remarks.append(f"{quote(bare)} was read as {terms[0]}.")
    elif len(words) <= 2 and (typed := next(filter(_is_a_slip, (bare, *words)), None)):
        raise UnknownTerm(f"I don't know {quote(typed)} in a stat line. Did you mean {slip_for(typed)}?")
    return terms, False


def _is_a_slip(typed: str) -> bool:
    return bool(slip_for(typed)) and not mentions(typed, "ordinary")


def _is_who(term: Term) -> bool:
    """Or a lone word, as in `hit only by silver or magic`, that is seldom about its own gear."""
    return term.kind in ("entry", "count") or term.name == SILVER


def _items_before(words: list[str], draft: Draft) -> list[Term]:
    """`chain claws`, `short bow with 20 arrows` or `stone axe`, but not `tail club` or `ring of the sword`."""
    for size in range(min(len(words) - 1, 6), 0, -1):
        terms = plainly(" ".join(words[:size]), draft)
        if terms and all(map(is_item, terms)) and words[size] != "like":
            return terms
    return [] if mentions(" ".join(words), "natural") else _described_item(words, draft)


def _described_item(words: list[str], draft: Draft) -> list[Term]:
    """`rusty short sword`, or `sword of ice`."""
    words = words[: words.index("of")] if "of" in words else words
    if len(words) > 4 or {"to", "vs", "vs.", "against", "from", "only", "by", "if", "with"} & {*words}:
        return []
    for at in range(len(words)):
        terms = plainly(" ".join(words[at:]), draft)
        if terms and len(terms) == 1 and is_item(terms[0]):
            plus = plainly(f"{words[0]} {terms[0].name}", draft) if at and words[0].startswith("+") else None
            return plus or terms
    return []
