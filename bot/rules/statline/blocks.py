"""Reads a printed stat block, or a row of a table, by its labels."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from bot.rules.core import HitDice, Refusal, limits, quote, rulebook, vocabulary
from bot.rules.statline import figures, heading, kit, paces
from bot.rules.statline.draft import Draft
from bot.rules.statline.fields import LOOSE, Field, fields_of, name_before
from bot.rules.statline.labels import key_of, mentions, other_level, squeezed, tidy
from bot.rules.statline.reading import require_one_each
from bot.rules.statline.terms import SILVER_SHOT, Term, UnknownTerm, too_long

_BASIC_FANTASY = ("#At", "Dam", "Mv", "Sv", "Ml")
_NAMED = re.compile(r"([^,;:(\n]+[:(\n])(.+)", re.DOTALL)
"""`Aldric: sword, plate`."""
_CLASSES = "The classes are fighter, magic-user, cleric and thief. For any other, hit dice will do, such as 3 HD."


def read_block(block: str, entries: Mapping[str, str], members: int = 1) -> Draft:
    """`members` is the size of the group that it amends."""
    if len(block) > limits.STAT_BLOCK:
        raise Refusal(f"A stat block can have at most {limits.STAT_BLOCK:,} characters; that one has {len(block):,}.")
    head, body = name_before(tidy(block))
    fields = fields_of(body)
    draft = _draft_for(fields, entries)
    if not head and len(fields) > 1 and fields[0].key == LOOSE:
        head = body[: len(fields.pop(0).value)]
    elif (
        not head
        and (found := _NAMED.fullmatch(body))
        and [f.key for f in fields] == [LOOSE]
        and kit.plainly(found[2], draft)
    ):
        head, fields = found[1], [Field(LOOSE, found[2])]
    if head:
        labelled = any(field.label and field.key in ("ac", "hd", "class") for field in fields)
        fields.insert(0, Field(LOOSE, heading.heading(head, draft, may_be_bare=draft.printed or labelled)))
        draft.lenient |= bool(draft.label) and any(field.label and field.key == "hd" for field in fields)
    if len(block) > limits.STAT_LINE and not (draft.lenient or draft.label):
        raise too_long(block)
    _read(fields, draft, members)
    if not (draft.terms or draft.named or draft.holds_on):
        raise UnknownTerm(f"I find no stats in {quote(block)}. A stat line reads like: 3 HD, sword, chain, shield.")
    return draft


def read_pairs(pairs: Iterable[tuple[str, str]], entries: Mapping[str, str], members: int = 1) -> Draft:
    """A value under a heading that is no label goes to the note."""
    fields: list[Field] = []
    given = [(label, value) for label, value in pairs if value.strip(" \t\n-–—")]
    if (size := sum(len(label) + len(value) for label, value in given)) > limits.STAT_BLOCK:
        raise Refusal(f"A stat block can have at most {limits.STAT_BLOCK:,} characters; that one has {size:,}.")
    for label, value in ((tidy(label).strip(": "), tidy(value)) for label, value in given):
        key, text = key_of(label), f"{label}: {value}"
        if key in (None, "name", "unused", "prose", "attacks", "alignment"):
            fields.append(Field(key or "own note", value, label, text))
        else:
            fields += fields_of(value if key == "kit" else text)
    draft = _draft_for(fields, entries)
    _read(fields, draft, members)
    return draft


def _draft_for(fields: Sequence[Field], entries: Mapping[str, str]) -> Draft:
    """Which game it comes from is told by all of its labels together."""
    labels = {field.label for field in fields}
    plain = set(map(squeezed, labels))
    printed = any(field.is_foreign for field in fields if field.key != "own note")
    ascending = any(field.key == "ac" and re.match(r"1[1-9]|[23][0-9]", field.value) for field in fields)
    its_labels = labels & {*_BASIC_FANTASY} or plain & {"noofattacks", "saveas"} or plain >= {"#at", "dam", "sv"}
    has_gear = any(
        mentions(field.value, kind) for field in fields if field.key == LOOSE for kind in ("gear", "natural")
    )
    return Draft(
        entries,
        printed=printed,
        lenient=printed or (has_gear and (len(fields) > 1 or "," in fields[0].value)),
        basic_fantasy=ascending and bool(its_labels) and not any("[" in f.value for f in fields if f.key == "ac"),
        second_edition=bool(plain & {"thac0", "thaco"} and plain & {"sz", "size"}),
    )


def _read(fields: Sequence[Field], draft: Draft, members: int) -> None:
    labelled = any(field.label for field in fields if field.key == "hd")
    own_style = any(not field.label for field in fields if field.key == "hd")
    own_scale = own_style or not (draft.printed or (draft.label and labelled))
    # The name comes first and hit points last, since what they mean depends on the rest.
    for field in sorted(fields, key=lambda field: (field.key != "name", field.key in ("hp", "level"))):
        with draft.trying():
            counted = next((term.value for term in draft.terms if term.kind == "count"), members)
            _read_field(field, draft, counted, own_scale=own_scale and field.key == "morale")
        if field.key == "class" and re.fullmatch("[1-9][0-9]{0,2}", field.aside):  # `Guards, F2 (4)`
            heading.members(field.aside, draft)
        elif field.aside:
            kit.aside(field, draft)
    if draft.printed or labelled:
        draft.remarks += [figures.on_own_scale(term.value) for term in draft.terms if term.name == "morale"]
    with draft.trying():
        _require_strength(fields, draft)
    with draft.trying():
        draft.terms = _settled(draft)
    draft.require_sound()


def _read_field(field: Field, draft: Draft, members: int, *, own_scale: bool) -> None:
    readers = {
        **dict.fromkeys(("ac", "ascending"), figures.armor_class),
        **dict.fromkeys(("move", "fly", "pace"), paces.movement),
        "hd": figures.hit_dice,
        "class": figures.profession,
        "level": _level,
        "alignment": figures.alignment,
        "attacks": kit.attacks,
    }
    if field.key in readers:
        readers[field.key](field, draft)
    elif field.key == "hp":
        figures.hit_points(field, draft, members)
    elif field.key in ("ml", "morale"):
        figures.morale(field, draft, own_scale=own_scale)
    elif field.key == "name":
        heading.name_and_number(field.value, draft)
    elif field.key == "count":
        heading.members(field.value, draft)
    elif field.key in (LOOSE, "own"):
        kit.loose(field.value, draft)
    else:
        draft.note(field.text)


def _level(field: Field, draft: Draft) -> None:
    for terms in (draft.terms, draft.named):
        for at, term in enumerate(terms):
            if term.kind == "class" and term.value in (1, int(field.value)) and 0 < int(field.value) <= limits.HIT_DICE:
                terms[at] = replace(term, value=int(field.value))
                return
    draft.note(field.text)


def _require_strength(fields: Sequence[Field], draft: Draft) -> None:
    """A level in a class that the bot lacks must not quietly become one hit die."""
    if draft.causes or draft.has("hd", "class") or any(field.key == "hd" for field in fields):
        return
    if {"nm", "normal man"} & {text.lower() for text in draft.unused}:
        draft.terms.append(Term("hd", hd=HitDice()))
    for field in fields:
        if field.key == LOOSE and (found := other_level().search(field.value)):
            raise Refusal(f"{quote(found[0])} gives no hit dice. {_CLASSES}")
        if field.key == "level" and int(field.value) > 1 and field.text in draft.unused:
            raise Refusal(f"{quote(field.text)} gives no hit dice. {_CLASSES}")


def _settled(draft: Draft) -> list[Term]:
    """Each weapon once, with what the name means where the figures are silent."""
    if draft.lenient:
        magic = {term.name for term in draft.terms if term.kind == "weapon" and term.value}
        terms = [t for t in dict.fromkeys(draft.terms) if t.kind != "weapon" or t.value or t.name not in magic]
    else:
        terms = draft.terms
    overruled = {term.kind for term in terms} - {"trait"} | ({"class"} if draft.has("hd") else set())
    # A block with its own hit dice must not take a poison from figures that this project made up.
    invented = rulebook().invented if draft.has("hd") else ()
    terms = [*(term for term in draft.named if term.kind not in overruled and term.name not in invented), *terms]
    from_block = draft.printed or draft.label
    draft.remarks += [
        f"What it leaves out comes from the bestiary's {term}." for term in terms if term.kind == "entry" and from_block
    ]
    require_one_each(terms)
    return _with_shot_last(terms, draft)


def _with_shot_last(terms: list[Term], draft: Draft) -> list[Term]:
    """Silver arrows may be listed before their bow, or with none."""
    others = [term for term in terms if term.name != SILVER_SHOT]
    if others == terms:
        return terms
    if any(term.kind == "weapon" and not term.negated and not vocabulary.word(term.name).melee for term in others):
        return [*others, next(term for term in terms if term.name == SILVER_SHOT)]
    if not any("silver" in text.lower() for text in draft.unused):
        draft.note(SILVER_SHOT)
    return others
