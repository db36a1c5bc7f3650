"""/roll, /rule, /help and refusals."""

import functools
from collections.abc import Sequence

import data
from bot.display.combat.buttons import attack_button
from bot.display.core import (
    MENU_CHOICES,
    Button,
    Choice,
    Detail,
    Menu,
    Message,
    Panel,
    Reader,
    Tone,
    bold,
    clipped,
    dice,
    document,
    in_rows,
    plain,
    small,
    table_lines,
)
from bot.game.combat.attack import Offer
from bot.game.map.measuring import TooFar
from bot.rules.core import Model, Refusal, capitalized, counted
from bot.rules.core.expression import Rolled, Term
from bot.rules.reference import Topic, tables_of

EVENINGS = {"playing": "I play", "refereeing": "I referee"}
FIRST_HELP = "first fight"
REFUSAL_LENGTH = 1_900


def refusal(refused: Refusal, encounter_id: int = 0) -> Message:
    buttons = attack_button(refused.label, refused.attack, "danger") if isinstance(refused, Offer) else []
    if isinstance(refused, TooFar):
        buttons = [Button(f"Move up to {refused.target_name}", "close-in", (refused.mover, refused.target), "primary")]
    text = "\n".join(map(plain, clipped(str(refused), REFUSAL_LENGTH).splitlines()))
    return Message([Panel(text, Tone.ASK)], [buttons] if buttons else [], encounter_id=encounter_id)


def rolled(result: Rolled) -> Message:
    return rolled_sets([result])


def rolled_sets(results: Sequence[Rolled]) -> Message:
    first = results[0]
    totals = (counted(each.total, "hit") if each.counts_hits else str(each.total) for each in results)
    head = f"{plain(first.label) + ': ' if first.label else ''}{', '.join(f'**{total}**' for total in totals)}"
    few = sum(term.dice for each in results for term in each.terms) <= 2 * dice.MOST_DICE_SHOWN
    return document([head, *(f"{plain(each.expression)} → {_working(each.terms, few=few)}" for each in results)])


def _working(terms: Sequence[Term], *, few: bool) -> str:
    return " ".join(_term(term, first=at == 0, few=few) for at, term in enumerate(terms))


def _term(term: Term, *, first: bool, few: bool) -> str:
    sign = "− " if term.sign < 0 else "" if first else "+ "
    if term.parts:
        shown = f"({_working(term.parts, few=few)})"
    elif not term.faces:
        shown = str(term.number)
    elif few:
        each = enumerate(term.faces)
        shown = " ".join(
            dice.die(face, hit=at in (term.hits or ()), struck_out=at in term.dropped) for at, face in each
        )
    else:
        shown = dice.faces(term.faces, Reader(detail=Detail.FACE_COUNTS if max(term.faces) <= 12 else Detail.TOTALS))
    return sign + shown + f" × {term.times}" * (term.times != 1) + f" ÷ {term.divisor}" * (term.divisor != 1)


def rule(topic: Topic, rules: str) -> Message:
    lines = [f"### {capitalized(topic.name)}", *(line for table in tables_of(topic) for line in table_lines(table))]
    lines += [f"- {text}" for text in topic.text]
    lines += [f"- *This bot's ruling:* {text}" for text in topic.own]
    return document([*lines, small(f"{rules} rules")], file_name="rule.txt")


class HelpPage(Model):
    about: str
    text: str


@functools.cache
def help_pages() -> dict[str, HelpPage]:
    pages = {
        name: HelpPage.model_validate(page) for file in data.read_folder("help").values() for name, page in file.items()
    }
    return dict(sorted(pages.items(), key=lambda entry: (entry[0] != FIRST_HELP, entry[0] not in EVENINGS, entry[0])))


def help_page(name: str) -> Message:
    choices = tuple(Choice(capitalized(other), other, page.about) for other, page in help_pages().items())
    text = f"{bold(capitalized(name))}\n{help_pages()[name].text.strip()}"
    parts = [Button(label, "help", (page,), "primary") for page, label in EVENINGS.items() if name == FIRST_HELP]
    return Message([Panel(text, Tone.TURN)], in_rows([*parts, Menu("More help", "help", (), choices[:MENU_CHOICES])]))
