"""The refusal of a roster file, which accounts for every bad row within one message."""

from collections.abc import Mapping, Sequence

from bot.files.roster.rows import RosterRow
from bot.rules.core import Refusal, counted

EXPLAINED_ROWS = 8
EXPLAINED_LENGTH = 1_000
WHOLE_LENGTH = 1_680
"""Less than a refusal is cut at, with room for a word on the file's encoding."""


class BadRows(Refusal):
    def __init__(self, problems: Mapping[int, str], sound: Sequence[RosterRow] = ()) -> None:
        super().__init__(_report(sorted(problems.items())))
        self.problems, self.sound = problems, sound


def _report(problems: Sequence[tuple[int, str]]) -> str:
    lines = [f"Nothing was imported, because of {counted(len(problems), 'bad row')}."]
    for number, problem in problems[:EXPLAINED_ROWS]:
        if lines[1:] and sum(map(len, lines)) + len(problem) > EXPLAINED_LENGTH:
            break
        lines.append(f"Row {number}: {problem[:EXPLAINED_LENGTH]}")
    rest = [number for number, _ in problems[len(lines) - 1 :]]
    return "\n".join([*lines, *[_numbers(rest, WHOLE_LENGTH - sum(map(len, lines)))] * bool(rest)])


def _numbers(rows: Sequence[int], room: int) -> str:
    runs: list[list[int]] = []
    for number in rows:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    named: list[str] = []
    left = len(rows)
    for run in runs:
        text = f"rows {run[0]} to {run[-1]}" if run[1:] else f"row {run[0]}"
        if (room := room - len(text) - 2) < 0:
            return f"Also {', '.join(named)}, and {left:,} more from row {run[0]} on."
        named.append(text)
        left -= len(run)
    return f"Also {', '.join(named)}."
