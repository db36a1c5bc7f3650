"""Cells in other games' conventions, which go to the reader of stat blocks."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from bot.files.roster.cells import TERMS, whole_number
from bot.files.roster.table import Header
from bot.rules.core import Refusal, Stats, names, quote
from bot.rules.creatures import Bestiary
from bot.rules.statline import figures
from bot.rules.statline.blocks import read_pairs
from bot.rules.statline.fields import DICE, FEET
from bot.rules.statline.labels import key_of
from bot.rules.statline.reader import finished
from bot.rules.statline.reading import read_terms

_LABELS = {"hd": "HD", "ac": "AC", "aac": "AAC", "hp": "HP", "morale": "ML", "move": "MV"}
CONVERTED = (*TERMS, *_LABELS, "class")
"""The columns whose cells are stats."""
_OWN_TERMS = {"ac": ("AC",), "move": ("move", "fly")}
_NOT_OF_THIS_BOT = re.compile(rf"[0-9] ?(?:\[ ?[0-9]|{FEET})")


def is_printed(header: Header, rows: Iterable[Sequence[str]]) -> bool:
    """Whether its morale holds on a score or less. That is settled for the whole table, so that its rows agree."""
    if any(key_of(heading[:100]) == "ml" or names.fold(heading[:100]) == "thac0" for heading in header.headings):
        return True
    telling = [at for at, column in enumerate(header.columns) if column in ("ac", "move")]
    return any(_NOT_OF_THIS_BOT.search(row[at]) for row in rows for at in telling if at < len(row))


@dataclass
class Converter:
    """For one row. Its methods give a cell's terms, or None where the cell is only a note."""

    header: Header
    cells: Sequence[str]
    bestiary: Bestiary
    rules: str
    printed: bool
    remarks: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    wounds: str = ""

    def terms(self, column: str, heading: str, cell: str) -> str | None:
        if column == "stats":
            return self._stats(cell)
        if column == "class":
            return self._class(cell)
        if column == "count" and re.match(rf"{DICE}|[0-9]+ ?[-–] ?[0-9]", cell, re.IGNORECASE):
            return None
        if column == "hp" and not self._cell_of("count") and (both := re.fullmatch(r"(\d+) ?/ ?(\d+)", cell)):
            if int(both[1][:9]) > int(both[2][:9]):
                raise Refusal(f"{quote(cell)} should give the hit points that are left, and then the whole.")
            self.wounds = f"HP {both[1]}/{both[2]}"
            return f"HP {both[2]}"
        if column in _LABELS:
            return self._figure(column, cell)
        term = TERMS[column](cell)
        if column == "armor" and term.startswith("AC ") and not cell.upper().startswith("AC"):
            self.remarks.append(f"The numbers under {heading} were read as descending AC, where lower is better.")
        return term

    def _cell_of(self, column: str) -> str:
        return next((cell for each, cell in zip(self.header.columns, self.cells, strict=False) if each == column), "")

    def _figure(self, column: str, cell: str) -> str | None:
        number = whole_number(cell)
        is_number = bool(re.fullmatch("-?[0-9]{1,9}", number))
        if column == "morale" and is_number and not self.printed:
            self.remarks.append("Morale was read as holding on its score or more. For B/X's, head the column ML.")
            return f"morale {number}"
        if is_number and (column == "hp" or (column == "ac" and int(number) <= figures.WORST_AC)):
            return f"{_LABELS[column]} {number}"
        if column == "hd":
            return self._hit_dice(cell)
        try:
            return self._converted(column, number if is_number else cell)
        except Refusal:
            if column == "move" and not is_number:
                return None
            raise

    def _hit_dice(self, cell: str) -> str | None:
        """What a spreadsheet has done to it is mended first."""
        try:
            return self._converted("hd", TERMS["hd"](cell).removesuffix(" HD"))
        except Refusal:
            if re.search(r"[0-9] ?(?:d[0-9]|hp|\(|to )", cell, re.IGNORECASE):
                return self._converted("hd", cell)
            raise

    def _converted(self, column: str, value: str) -> str | None:
        pairs = [(_LABELS[column], value)]
        if column in _OWN_TERMS:  # Basic Fantasy is known by its AC and its other headings together
            pairs += self._hints(with_ac=column == "move")
        if column == "morale":  # and AD&D's second edition, whose morale is not on 2d6, by these headings
            headings = (heading.strip() for heading in self.header.headings)
            pairs += [(heading, "0") for heading in headings if heading.lower() in ("thac0", "thaco", "sz", "size")]
        draft = read_pairs(pairs, {})
        if column in _OWN_TERMS:
            draft.terms = [term for term in draft.terms if term.name in _OWN_TERMS[column]]
        draft.printed = False  # whether the row has hit dice is for its other cells to say
        reading = finished(draft, None, lambda _: Stats())
        terms = [*map(str, draft.terms), *[f"morale {reading.stats.numbers.get('morale')}"] * bool(draft.holds_on)]
        self.remarks += reading.remarks
        hinted = {f"{label}: 0" for label, _ in pairs[1:]}
        self.notes += [note for note in draft.unused if terms and note not in hinted and note not in self.notes]
        return ", ".join(terms) or None

    def _hints(self, *, with_ac: bool) -> list[tuple[str, str]]:
        if not re.match("[1-3][0-9](?![0-9])", ac := self._cell_of("ac")):
            return []
        headings = (heading.strip() for heading in self.header.headings if len(heading) < 20)
        hints = [(heading, "0") for heading in headings if key_of(heading) in ("attacks", "unused")]
        return [*hints, *[("AC", ac)] * with_ac]

    def _class(self, cell: str) -> str | None:
        with suppress(Refusal):
            read_terms(cell, self.bestiary.spellings)
            return cell
        has_level = bool(re.search("[0-9]", cell))
        with suppress(Refusal):
            terms = read_pairs([("class", cell if has_level else f"{cell} 1")], {}).terms
            if [term.kind for term in terms] == ["class"]:
                return str(terms[0]) if has_level else terms[0].name
        if self._cell_of("hd"):
            return None
        raise Refusal(
            f"{quote(cell)} is not a class here. They are fighter, magic-user, cleric and thief. "
            "For any other, a column of HD will do."
        )

    def _stats(self, cell: str) -> str:
        """A block becomes the bot's own terms. An exported line keeps the meaning that it was stored with."""
        line = TERMS["stats"](cell)
        kept = self.bestiary.stored(line, self.rules) if self._cell_of("wounds") else None
        try:
            reading = self.bestiary.reading(line, self.rules)
        except Refusal:
            if kept is None:
                raise
            return _written_out(kept)
        stats = kept or reading.stats
        self.remarks += () if kept else reading.remarks
        self.notes += [reading.unused] * bool(reading.unused)
        with suppress(Refusal):
            if self.bestiary.in_own_terms(line, self.rules) == reading.stats == stats:
                return line
        return _written_out(stats)


def _written_out(stats: Stats) -> str:
    return f"{stats.kind}, {stats.line()}" if stats.kind else stats.line()
