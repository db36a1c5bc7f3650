"""Reads whatever was typed for stats: the bot's own line where it is one, and otherwise a printed block."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from bot.rules.core import Refusal, Stats, limits, vocabulary
from bot.rules.core.abilities import ABILITIES, SCORES
from bot.rules.core.stats import RACES, looks_like_feet
from bot.rules.statline import figures, kit
from bot.rules.statline.blocks import read_block
from bot.rules.statline.draft import Draft
from bot.rules.statline.reading import amend, read_terms
from bot.rules.statline.terms import Term, number_term

_LABELLED_HIT_DICE = re.compile(r"(?<![0-9½¼])(?<![0-9] )\b(hd|hit dice)[ :=]*[0-9]|[0-9] (hd|hit dice)[ :=]*[0-9]")
_MINUS = re.compile(r"(?:hd|hit dice)[ :=]*([0-9/.]+ ?- ?[0-9]+)|([0-9/.]+ ?- ?[0-9]+)[ -]?(?:hd|hit di)")
_AS_IN_A_BOOK = re.compile(r"(?:Hit [Dd]ice|HIT DICE)[ :=]*[0-9]")
_ABILITY = re.compile(
    r"\b(?P<name>str|int|wis|dex|con|cha?|[siwdc])(?:ength|elligence|dom|terity|stitution|risma)?:? ?"
    r"(?P<score>[0-9]{1,2})(?:[,;] ?| (?=[a-z]+:? ?[0-9])|$)",
    re.IGNORECASE,
)
_SCORES_BEGIN = re.compile(r"(?:str|int|wis|dex|con|cha)|s:? ?[0-9]", re.IGNORECASE)
_HERO = "hero"


@dataclass(frozen=True)
class Reading:
    stats: Stats
    label: str | None = None
    """The block's name."""
    remarks: tuple[str, ...] = ()
    """Sentences that say what was converted, or how it was read."""
    unused: str = ""
    """What the bot has no use for, to be kept as a note."""

    @property
    def said(self) -> tuple[str, ...]:
        """The remarks, and then the note."""
        return (*self.remarks, *[f"Kept as a note: {self.unused}"] * bool(self.unused))


def draft_of(text: str, entries: Mapping[str, str], base: Stats | None) -> Draft:
    draft, members = Draft(entries), base.count if base else 1
    try:
        draft.terms = read_terms(text, entries)
    except Refusal:
        draft = read_block(text, entries, members)
    else:
        folded = vocabulary.phrase(text)
        if _only_looks_like_a_line(text, folded, draft, members):
            draft = read_block(text, entries, members)
        else:
            _as_a_line(text, folded, draft)
    if draft.has("class"):
        _take_abilities(draft)
    alone = base is None and not draft.has("hd", "class", "entry", "troop")
    if alone and Term("trait", _HERO) in draft.terms and _HERO in entries:
        draft.terms.insert(0, Term("entry", entries[_HERO]))
    return draft


def _take_abilities(draft: Draft) -> None:
    """From the notes of a character's block. Any other score, such as 18/76, stays a note."""

    def taken(found: re.Match[str]) -> str:
        ability = next(each for each in ABILITIES if each.startswith(found["name"].upper()))
        if int(found["score"]) not in SCORES or any(term.name == ability for term in draft.terms):
            return found[0]
        draft.terms.append(number_term(ability, int(found["score"])))
        return ""

    left = (_ABILITY.sub(taken, note).strip(" ,;") if _SCORES_BEGIN.match(note) else note for note in draft.unused)
    draft.unused = list(filter(None, left))


def _as_a_line(text: str, folded: str, draft: Draft) -> None:
    """It may still have a name, as in `6 orcs (AC 5)`, and a morale that was meant the other way."""
    if name := re.match(r"(?:[0-9]+ ?x? )?([^\W\d][^0-9,;:(\n]*)[:(\n]", text):
        terms = kit.plainly(name[1], draft)
        if terms and all(term.kind in ("entry", "troop", "trait", "class") for term in terms):
            draft.label = " ".join(name[1].split())[: limits.NAME]
    morale = next((term for term in draft.terms if term.name == "morale" and not term.negated), None)
    if morale and morale.value > 1 and _AS_IN_A_BOOK.search(text) and "morale" not in text:
        draft.terms, draft.holds_on = [term for term in draft.terms if term != morale], morale.value
    elif morale and _LABELLED_HIT_DICE.search(folded):
        draft.remarks.append(figures.on_own_scale(morale.value))
    if draft.has("count") and (several := _multiplied_weapons(text, draft)):
        draft.remarks.append(f"{several[0].strip()} was read as a group. For one combatant's weapons, name each once.")


def _multiplied_weapons(text: str, draft: Draft) -> list[str]:
    pieces = re.split(r"[,;\n()]", text) if draft.has("weapon") else []
    return [piece for piece in pieces if (each := kit.multiplied_weapon(piece, draft)) and kit.counts_weapons(*each)]


def _only_looks_like_a_line(text: str, folded: str, draft: Draft, members: int) -> bool:
    """The grammar of a stat line accepts these, and would give them the wrong meaning."""
    labelled = _LABELLED_HIT_DICE.search(folded)
    if "-" in folded and any(figures.is_a_range(found[1] or found[2]) for found in _MINUS.finditer(folded)):
        return True
    if draft.has("count") and re.search(r"move[ :=]*[0-9]+[ ,(]+[0-9]+ flying", folded):
        return True
    for term in draft.terms:
        in_feet = term.name == "move" and looks_like_feet(term.value) and f'{term.value}"' not in folded
        left_of_whole = len(term.each) == 2 and members == 1 and not draft.has("count")
        if in_feet or left_of_whole:
            return True
    # Such a block's morale may be on another scale.
    if labelled and any(term.name in ABILITIES for term in draft.terms) and "morale" in folded:
        return True
    # `3x spear` is how the bot itself writes a group, unless it is a character's kit.
    several = _multiplied_weapons(text, draft) if draft.has("count") else []
    if any(draft.has("class") or not re.match(r" *[0-9]+x ", piece) for piece in several):
        return True
    # A giant pike is a fish.
    name = re.match(r"[^,;:(\n]+(?=[:(\n])", text) if labelled and draft.has("entry") else None
    kinds = [term.kind for term in kit.plainly(name[0], draft) or () if term.kind != "count"] if name else []
    return "entry" in kinds and len(kinds) > 1 and "hd" not in kinds


def finished(draft: Draft, base: Stats | None, stats_of: Callable[[str], Stats]) -> Reading:
    """`stats_of` gives a bestiary entry's stats by its name."""
    stats, remarks = base or Stats(), list(draft.remarks)
    for term in draft.terms:
        if term.kind != "entry" or term.negated:
            continue
        if base and base.profession and (race := vocabulary.phrase(term.name)) in RACES:
            stats = amend(stats, [Term("trait", race)])  # a character keeps their class and gear
        else:
            stats = stats_of(term.name).but(count=stats.count)
    if not draft.has("count") and stats.count == 1:
        listed = (len(term.each) for term in draft.terms if term.each)
        remarks += [f"It lists hit points for {members}, so it is a group of {members}." for members in listed]
    stats = amend(stats, draft.terms)
    if draft.holds_on and stats.has("ship"):
        stats = amend(stats, [number_term("crew morale", draft.holds_on)])
        remarks.append(f"Its morale was read as crew morale {draft.holds_on}, which holds on that or less.")
    elif draft.holds_on:
        score = figures.MORALE_BASE - draft.holds_on
        stats = amend(stats, [number_term("morale", score)])
        remarks.append(
            f"ML {draft.holds_on} holds on {draft.holds_on} or less, so it became morale {score}, "
            f"which holds on {score} or more."
        )
    if base and stats.is_object and stats.count > 1:
        raise Refusal("Each structure, engine or ship takes its own damage, so they form no group. Add each apart.")
    if base is None and (draft.printed or draft.label) and not draft.has("hd", "class", "entry"):
        remarks.append(f"It gives no hit dice, so it has {stats.hit_dice}.")
    unused = "; ".join(dict.fromkeys(draft.unused))
    unused = unused if len(unused) <= limits.BLOCK_NOTE else unused[: limits.BLOCK_NOTE - 1] + "…"
    return Reading(stats, draft.label, tuple(" ".join(each.split()) for each in dict.fromkeys(remarks)), unused)
