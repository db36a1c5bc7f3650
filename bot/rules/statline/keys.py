"""Cuts a room's key into its stat blocks."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from bot.rules.statline import kit
from bot.rules.statline.draft import Draft
from bot.rules.statline.fields import LOOSE, fields_of, is_a_sentence, name_before
from bot.rules.statline.labels import FIGURES, tidy

_TITLE_WORDS = 6
_STRENGTH = frozenset(("ac", "ascending", "hd", "class"))


@dataclass(frozen=True)
class _Line:
    text: str
    labels: frozenset[str]
    named: bool
    """A name stands before its figures."""
    stands_alone: bool
    """It is a whole stat line without a label, such as `6 orcs`."""
    after_a_gap: bool

    @property
    def is_a_title(self) -> bool:
        short = len(self.text.split()) <= _TITLE_WORDS
        return short and not self.labels and self.text[0] not in "([" and not self.text.endswith((",", ";", "."))


def blocks_in(key: str, entries: Mapping[str, str]) -> tuple[list[str], list[str]]:
    """Its blocks, and the lines that belong to none. A block ends where a name or a figure comes a second time."""
    runs: list[list[_Line]] = [[]]
    for line in _lines(key, entries):
        run = runs[-1]
        seen = {label for each in run for label in each.labels} & {*FIGURES}
        if line.named:
            runs.append([line])
        elif line.labels & seen:
            last = max(at for at, each in enumerate(run) if each.labels & seen)
            titles = [at for at, each in enumerate(run) if at > last and each.is_a_title]
            gaps = [at for at, each in enumerate(run) if at > last and each.labels and each.after_a_gap]
            cut = (titles[-1:] or gaps[-1:] or [len(run)])[0]
            runs[-1:] = [run[:cut], [*run[cut:], line]]
        elif line.labels and seen and run[-1].is_a_title and (run[-1].after_a_gap or line.labels & _STRENGTH):
            runs.append([run.pop(), line])
        else:
            run.append(line)
    blocks: list[str] = []
    others: list[str] = []
    for run in runs:
        _sort(run, blocks, others)
    return blocks, others


def _sort(run: list[_Line], blocks: list[str], others: list[str]) -> None:
    labelled = [at for at, line in enumerate(run) if line.labels]
    inside: list[int] = []
    if any(line.labels & {*FIGURES} for line in run):
        first, last = labelled[0], labelled[-1]
        titles = [at for at in range(first) if run[at].is_a_title and not run[first].named]
        while last + 1 < len(run) and _runs_on(run[last], run[last + 1]):
            last += 1
        inside = [*titles[-1:], *range(first, last + 1)]
    for at, line in enumerate(run):
        if at not in inside:
            (blocks if line.stands_alone else others).append(line.text)
        elif at == inside[0]:
            blocks.append("\n".join(run[each].text for each in inside))


def _runs_on(earlier: _Line, line: _Line) -> bool:
    broken = earlier.text.endswith((",", ";")) or earlier.text.count("(") > earlier.text.count(")")
    return not line.after_a_gap and (broken or not (line.stands_alone or is_a_sentence(line.text)))


def _lines(key: str, entries: Mapping[str, str]) -> Iterator[_Line]:
    earlier = ""
    for whole in tidy(key).split("\n"):
        for at, text in enumerate(_apart(whole)):
            head, body = name_before(text)
            fields = fields_of(body)
            labels = frozenset(field.key for field in fields) - {LOOSE}
            lead = head or (fields[0].value if fields and fields[0].key == LOOSE else "")
            terms = kit.plainly(lead, Draft(entries)) or []
            is_someone = any(term.kind in ("entry", "troop") for term in terms)
            runs_on = not at and earlier.endswith((",", ";"))
            set_off = lead.rstrip().endswith((":", "(", " -")) and not lead.endswith(") (")
            has_a_name = is_someone or (bool(re.search(r"[^\W\d]{2}", lead)) and (set_off or not terms))
            named = has_a_name and not runs_on and bool(labels & (_STRENGTH if not is_someone else {*FIGURES}))
            yield _Line(text, labels, named, is_someone and not labels, not at and not earlier)
        earlier = whole


def _apart(line: str) -> Iterator[str]:
    """Several blocks may stand in one paragraph, each in its brackets."""
    depth = start = opened = 0
    ends = []
    for at, char in enumerate(line):
        opened = at if char == "(" and not depth else opened
        if char == ")" and depth == 1 and _figures_in(line[opened:at]) > 1:
            ends.append(at + 1)
        depth = max(depth + (char == "(") - (char == ")"), 0)
    for end in ends if ends and _figures_in(line[ends[-1] :]) > 1 else ends[:-1]:
        yield line[start:end].strip(" .,;").removeprefix("and ")
        start = end
    if rest := re.sub(r"^[ .,;]*(?:and )?", "", line[start:]):
        yield rest


def _figures_in(text: str) -> int:
    return len({field.key for field in fields_of(text)} & {*FIGURES})
