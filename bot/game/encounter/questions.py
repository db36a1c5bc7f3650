"""Everything that play is waiting for, so that it can be asked again wherever it is needed."""

from bot.game.core import NOBODY, Encounter, Question, View


def open_questions(encounter: Encounter) -> list[Question]:
    """They include secret ones. Like any event, each says whom it is for."""
    view = View(encounter.header, encounter.combatants, NOBODY)
    return [each for each in questions_in(view) if not (each.is_a_melee and view.sequence.is_simultaneous(view))]


def questions_in(view: View) -> list[Question]:
    if not view.header.open:
        return []
    noted = [c for c in view.combatants.values() if (c.parts or c.morale_due) and c.in_fight]
    return [question for asked in view.sequence.asking(view, noted) for question in asked]
