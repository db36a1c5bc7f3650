"""/show, and the referee's secret view."""

from bot.display.core import Message, document, mention, plain, small
from bot.display.creatures.cards import known_nature, secret_nature
from bot.display.encounter import board
from bot.display.magic import spell_facts
from bot.display.orders import own_order, stand_in_facts
from bot.display.siege.ships import ship_facts
from bot.display.siege.walls import structure_facts
from bot.display.specials import secret_specials
from bot.display.turns import secret_declarations
from bot.display.wargame.units import commander_facts
from bot.display.wargame.wizards import wizard_facts
from bot.game.core import Combatant, Sight
from bot.game.encounter.as_printed import BlockNote

FACTS = (spell_facts, wizard_facts, stand_in_facts, ship_facts, known_nature, structure_facts, commander_facts)
"""What each feature adds, which anyone who can see the combatant may read."""
_HABITS = {"ask": "asked before each parry", "never": "never parries", "always": "always parries"}


def sheet(sight: Sight, c: Combatant) -> Message:
    lines = [board.line(sight, c)]
    if sight.counts(c):
        lines.append(plain(c.stats.line()))
        lines += [] if c.stats.is_object else [plain(sight.rules.describe(c))]
        lines += [f"Note: {plain(note.text)}"] if (note := c.part(BlockNote)) else []
    lines += [line for facts in FACTS for line in facts(sight, c)]
    if sight.is_referee:
        lines += secret_nature(sight, c)
    if sight.controls(c):
        lines += [*secret_specials(sight, c), *own_order(sight, c)]
    owner = [f"played by {mention(c.player)}"] if c.player else []
    habit = [_HABITS[c.parry_habit]] if sight.controls(c) and not (c.is_group or c.stats.is_object) else []
    return document([*lines, small(" · ".join([plain(c.side), *owner, *habit]))])


def secret_view(sight: Sight) -> Message | None:
    """None when nothing is hidden."""
    lines = []
    for c in sight.visible():
        hidden = [*secret_nature(sight, c), *own_order(sight, c)]
        if hidden or c.hidden or sight.is_veiled(c):
            lines += [board.line(sight, c), *hidden]
    lines += secret_declarations(sight)
    return document(["**For the referee's eyes**", *lines], file_name="secrets.txt") if lines else None
