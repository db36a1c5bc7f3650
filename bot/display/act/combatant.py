"""A combatant's Act panel: everything that it can do now, and nothing else."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from bot.display.act.labels import MENUS, label_of, note_on
from bot.display.core import (
    MENU_CHOICES,
    MOST_COMPONENTS,
    Block,
    Button,
    Choice,
    Control,
    Menu,
    Message,
    Panel,
    Reader,
    Style,
    components_in,
    in_rows,
    plain,
    render,
    small,
)
from bot.display.core.combatants import target_choice
from bot.display.encounter import board
from bot.display.encounter.next_step import END, done_buttons, next_button
from bot.display.orders import own_order, study_buttons
from bot.display.siege.panel import order_menus
from bot.display.specials import power_buttons
from bot.game.act import deeds
from bot.game.combat.blows import ParryAsked
from bot.game.combat.ending import Finished
from bot.game.core import Action, Combatant, Encounter, Question, Sight
from bot.game.encounter.questions import open_questions
from bot.game.map.table import has_map, may_measure
from bot.game.orders.study import Study
from bot.game.siege.possible_orders import orders_for
from bot.game.turns.phases import awaited_in

CHOOSE = -1
"""In place of a combatant's id, it asks which."""
MOST_QUESTIONS = 2
_CHIEF = ("struggle", "attack", "shoot", "position")
"""These come first, each in a row of its own."""
_ALWAYS_MENUS = ("position", "ruse", "commander", "march", "charge", "outflank")


class Offers(NamedTuple):
    ways: dict[str, dict[str, Action]]
    """The legal ways of doing each deed, by their keys."""
    objections: list[str]
    """Why there is no attack, or no shot, although there is someone to aim it at."""
    has_more: bool


def offers_to(sight: Sight, doer: Combatant, page: int = 0, kinds: Iterable[str] = deeds.DEEDS) -> Offers:
    """A page of each deed's ways. A deed with too few for that page shows its first again."""
    offers, start = Offers({}, [], has_more=False), page * MENU_CHOICES
    for deed in kinds if doer.in_fight else ():
        listed = list(islice(deeds.DEEDS[deed](sight, doer), start + MENU_CHOICES + 1))
        offers = offers._replace(has_more=offers.has_more or len(listed) > start + MENU_CHOICES)
        tried = [(*way, deeds.objection_to(sight, way[1])) for way in (listed[start:] or listed)[:MENU_CHOICES]]
        if legal := {key: action for key, action, objection in tried if objection is None}:
            offers.ways[deed] = legal
        elif tried and deed in ("attack", "shoot") and not doer.stats.is_object:
            offers.objections.append(tried[0][2] or "")
    return offers


def questions_to(encounter: Encounter, asked: Iterable[int]) -> list[Question]:
    wanted = set(asked)
    return [question for question in open_questions(encounter) if wanted.intersection(question.asked)]


def asked_blocks(encounter: Encounter, sight: Sight, questions: Sequence[Question]) -> list[Block]:
    """The first few, with only the controls that are this person's to use."""
    reader = Reader(sight.actor.user, sight.is_referee, encounter=encounter)
    blocks = [render(question.event, reader) for question in questions[:MOST_QUESTIONS]]
    blocks = [replace(block, controls=[*filter(None, (_own(sight, c) for c in block.controls))]) for block in blocks]
    if len(blocks) == 1:
        return blocks
    return [
        replace(b, controls=[replace(c, label=f"{c.label}: {b.about}") if b.about else c for c in b.controls])
        for b in blocks
    ]


def _own(sight: Sight, control: Control) -> Control | None:
    """A joust and a melee ask both sides at once."""
    if isinstance(control, Menu) and control.verb == "lap":
        mine = tuple(c for c in control.choices if sight.controls(sight[int(str(c.value).partition(".")[0])]))
        return replace(control, choices=mine) if mine else None
    theirs = control.verb in ("joust", "joust-bot") and not sight.controls(sight[int(control.args[1])])
    return None if theirs else control


def _deed_rows(
    sight: Sight, doer: Combatant, offers: Offers, most_buttons: int
) -> tuple[list[list[Control]], list[Control]]:
    """The rows of the chief deeds, and the controls of the rest."""
    rows: list[list[Control]] = []
    rest: list[Control] = []
    for deed, ways in offers.ways.items():
        args, chief = (doer.id, doer.attacked_at, deed), deed in _CHIEF
        if deed in _ALWAYS_MENUS or len(ways) > (most_buttons if chief else 1):
            choices = tuple(Choice(label_of(sight, action), key, note_on(action)) for key, action in ways.items())
            controls: list[Control] = [Menu(MENUS[deed], "deed", args, choices)]
        else:
            style: Style = "primary" if chief else "secondary"
            controls = [Button(label_of(sight, action), "deed", (*args, key), style) for key, action in ways.items()]
        if chief:
            rows.append(controls)
        else:
            rest += controls
    return rows, rest


def _forms(sight: Sight, doer: Combatant) -> list[Control]:
    offered = {"Cast": deeds.may_begin_a_spell, "Declare": deeds.may_declare}
    able = doer.in_fight and not doer.stats.is_object
    forms = (label for label, may in offered.items() if able and may(sight, doer))
    move = Button("Orders" if sight.rules.spec.has_units else "Move", "direct-whom", (doer.id,), "primary")
    may_move = has_map(sight) and doer.in_fight and not (doer.stats.has("structure") or doer.stats.has("ship"))
    return [*[move] * may_move, *(Button(label, label.lower(), (doer.id,), "primary") for label in forms)]


def _studies(sight: Sight, doer: Combatant) -> list[Button]:
    buttons = study_buttons(sight, doer.id)
    return [each for each in buttons if deeds.objection_to(sight, Study(doer.id, int(each.args[0]))) is None]


def _footer(sight: Sight, doer: Combatant, offers: Offers, page: int) -> list[Control]:
    buttons: list[Control] = [Button("Sheet", "sheet", (doer.id,))]
    buttons += [Button("Odds", "odds", (doer.id, page))] * bool(
        offers.ways.keys() & {"attack", "shoot"} and may_measure(sight)
    )
    buttons += [Button("More names", "act", (doer.id, page + 1 if offers.has_more else 0))] * (
        offers.has_more or page > 0
    )
    buttons += [Button("Standing order", "standing", (doer.id,))] * (doer.in_fight and not doer.stats.has("structure"))
    if sight.is_referee:
        has_specials = doer.player is None and not (doer.stats.is_object or sight.rules.spec.has_units)
        return [
            *buttons,
            *[Button("Specials", "specials", (doer.id,))] * has_specials,
            Button("Back", "act", (0, 0)),
            END if sight.header.part(Finished) else next_button(sight.header),
        ]
    if len(own_combatants(sight)) > 1:  # Done is for all of them, so it stands where they are chosen
        return [*buttons, Button("Someone else", "act", (CHOOSE, 0))]
    return [*buttons, *done_buttons(sight.header)]


def combatant_panel(encounter: Encounter, sight: Sight, doer: Combatant, page: int = 0) -> Message:
    questions = questions_to(encounter, [doer.id])
    # Anything else that they did would let the blow land unparried.
    parrying = any(isinstance(question.event, ParryAsked) for question in questions)
    asked = asked_blocks(encounter, sight, questions[:1] if parrying else questions)
    offers = offers_to(sight, doer, page, () if parrying else deeds.DEEDS)
    others = [] if parrying else [*order_menus(encounter, sight, "Siege or ship orders…", orders_for(sight, doer))[:2]]
    others += [] if parrying else [*_forms(sight, doer), *power_buttons(sight, doer), *_studies(sight, doer)]
    answers = [row for block in asked for row in in_rows(block.controls)]
    for most_buttons in (4, 2, 1):
        chief, rest = _deed_rows(sight, doer, offers, most_buttons)
        lesser = in_rows(sorted([*others, *rest], key=lambda control: isinstance(control, Button)))
        footer = in_rows(_footer(sight, doer, offers, page))
        rows = [*answers, *chief, *lesser, *footer]
        if components_in(rows) <= MOST_COMPONENTS - 2:
            break
    while components_in(rows) > MOST_COMPONENTS - 2:
        del rows[-1 - len(footer)]
    lines = [
        board.line(sight, doer),
        *map(small, own_order(sight, doer)),
        *(block.head for block in asked if block.head),
    ]
    lines += [small(plain(objection)) for objection in dict.fromkeys(offers.objections)]
    if len(rows) == len(footer):
        lines.append(_why_idle(sight, doer))
    return Message([Panel("\n".join(lines))], rows, encounter_id=encounter.id)


def _why_idle(sight: Sight, doer: Combatant) -> str:
    if not doer.in_fight:
        return plain(doer.that("is out of the fight."))
    moment = f"the phase {phase.title}" if (phase := sight.header.current_phase) else "this turn"
    how = (
        "Play moves on when everyone is done."
        if sight.header.advances_itself
        else "The referee moves play on with Next."
    )
    return plain(doer.that(f"has nothing more to do in {moment}. {how}"))


def own_combatants(sight: Sight) -> list[Combatant]:
    """Those who can still fight. For a referee, the players' come last."""
    own = (c for c in sight.visible() if c.in_fight and sight.controls(c))
    return sorted(own, key=lambda c: c.player not in (None, sight.actor.user))


def plainly_meant(encounter: Encounter, sight: Sight) -> Combatant | None:
    """A player's only combatant, the only one that is asked something, or the only character among their hirelings."""
    own = own_combatants(sight)
    asked = {each for question in questions_to(encounter, (c.id for c in own)) for each in question.asked}
    likely = (
        [c for c in own if c.id in asked],
        own,
        [c for c in own if c.is_player_character and not sight.rules.spec.has_units],
    )
    return next((some[0] for some in likely if len(some) == 1), None)


def who_acts(sight: Sight, page: int, label: str) -> list[list[Control]]:
    """Those who are awaited come first, and a tick marks the others, as on the board."""
    phase = sight.header.current_phase
    waiting = awaited_in(sight, phase) if phase else [c for c in sight.in_the_open() if not c.acts.spent + c.acts.shots]
    awaited = {c.id for c in waiting}
    own = sorted(own_combatants(sight), key=lambda c: c.id not in awaited and not c.hidden)
    if len(own) <= 4:
        urged = {c.id for c in own if c.id in awaited and not sight.is_referee}
        return in_rows(
            [Button(f"As {c.name}", "act", (c.id, 0), "primary" if c.id in urged else "secondary") for c in own]
        )
    page = page if page * MENU_CHOICES < len(own) else 0
    shown = own[page * MENU_CHOICES : (page + 1) * MENU_CHOICES]
    choices = tuple(
        replace(target_choice(sight, c), label=f"{'✓ ' * (c.id not in awaited and not c.hidden)}{c.name}")
        for c in shown
    )
    more: list[Control] = [Button("More names", "act", (CHOOSE, page + 1))] * (len(own) > MENU_CHOICES)
    return in_rows([Menu(label, "act-as", (), choices), *more])


def picker(encounter: Encounter, sight: Sight, page: int) -> Message:
    return Message(
        [Panel("Who acts?")],
        [*who_acts(sight, page, "Choose who acts"), *in_rows(done_buttons(sight.header))],
        encounter_id=encounter.id,
    )


def asking_who(encounter: Encounter, question: str, who: Sequence[Combatant], verb: str, *args: int | str) -> Message:
    """The id of whoever is chosen goes to `verb`, after `args`."""
    if len(who) <= 10:
        controls: list[Control] = [Button(f"As {c.name}", verb, (*args, c.id), "primary") for c in who]
    else:
        controls = [Menu("Choose who", verb, args, tuple(Choice(c.name, c.id, c.side) for c in who[:MENU_CHOICES]))]
    return Message([Panel(question)], in_rows(controls), encounter_id=encounter.id)
