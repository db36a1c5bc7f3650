"""/show, and the referee's secret view."""

from collections.abc import Iterable

from bot.discovery import modules_of
from bot.display import board
from bot.display.layout import document
from bot.display.message import Message
from bot.display.text import mention, plain, small
from bot.game.hooks import Hook
from bot.game.sight import Sight
from bot.game.state import Combatant

facts: Hook[[Sight, Combatant], Iterable[str]] = Hook()
"""Lines that anyone who can see the combatant may read."""
secrets: Hook[[Sight, Combatant], Iterable[str]] = Hook()
"""Lines for referees alone."""
encounter_secrets: Hook[[Sight], Iterable[str]] = Hook()

_HABITS = {"ask": "asked before each parry", "never": "never parries", "always": "always parries"}


def _flat(found: list[Iterable[str]]) -> list[str]:
    return [line for lines in found for line in lines]


def sheet(sight: Sight, c: Combatant) -> Message:
    modules_of("bot.display")
    lines = [board.line(sight, c)]
    if sight.counts(c):
        lines.append(plain(c.stats.line()))
        lines += [] if c.stats.is_object else [plain(sight.rules.describe(c))]
    lines += _flat(facts(sight, c))
    if sight.is_referee:
        lines += _flat(secrets(sight, c))
    owner = [f"played by {mention(c.player)}"] if c.player else []
    habit = [_HABITS[c.parry_habit]] if sight.controls(c) and not (c.is_group or c.stats.is_object) else []
    return document([*lines, small(" · ".join([plain(c.side), *owner, *habit]))])


def secret_view(sight: Sight) -> Message:
    modules_of("bot.display")
    lines = []
    for c in sight.visible():
        hidden = _flat(secrets(sight, c))
        if hidden or c.hidden or sight.is_veiled(c):
            lines += [board.line(sight, c), *hidden]
    lines += _flat(encounter_secrets(sight))
    return document(["**For the referee's eyes**", *(lines or ["Nothing is hidden."])], file_name="secrets.txt")
