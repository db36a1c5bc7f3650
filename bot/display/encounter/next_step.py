"""The row of what can come next, which ends every result in a fight."""

from collections.abc import Sequence
from dataclasses import replace

from bot.display.core import ROW_BUTTONS, Button, Control, Message, Reader, in_rows, render
from bot.display.core.compose import compose
from bot.display.map.pictures import panel_for
from bot.display.orders import done_button
from bot.game.campaign.consequences import NotKept
from bot.game.combat.ending import Finished
from bot.game.core import Encounter, Event, Header
from bot.game.encounter.questions import open_questions
from bot.game.map.table import Mapped
from bot.rules.house import house_rules

ACT = Button("Act", "act", (0, 0), "primary")
ORDERS = Button("Orders", "orders", (0,), "primary")
ADD_FOES = Button("Add foes", "add")
END = Button("End", "end", (), "danger")


def next_button(header: Header) -> Button:
    return Button("Next", "next", (header.step,), "success")


def join_button(header: Header) -> Button:
    return Button("Take command", "commands", (0,)) if header.settings.on("open_command") else Button("Join", "join")


def done_buttons(header: Header) -> list[Button]:
    """Where play goes by Next alone, only the board has it."""
    wanted = header.is_by_post and (header.turn or header.is_unrefereed) and not header.part(Finished)
    return [done_button(header)] * bool(wanted)


def ways_on(header: Header) -> list[Button]:
    return [*done_buttons(header), *[next_button(header)] * (not header.is_unrefereed)]


def _ways_to_act(header: Header) -> list[Button]:
    if not (header.turn and header.part(Mapped)) or header.part(Finished):
        return [ACT]
    if not header.ruleset.spec.has_units:
        return [ACT, replace(ORDERS, label="Move", style="secondary")]
    return [ORDERS, replace(ACT, style="secondary")]


def usual_steps(encounter: Encounter) -> list[Button]:
    header = encounter.header
    if not header.open:
        label = "Undo" if header.part_or_blank(NotKept).amended else "Reopen"
        return [Button(label, "undo", (encounter.version,))] * bool(encounter.combatants or header.turn)
    if header.parts and header.part(Finished):
        return [ACT, END]
    needs_foes = header.is_unrefereed and not header.turn and not header.settings.on("open_command")
    return [
        *[join_button(header)] * (header.turn == 0),
        *[ADD_FOES] * needs_foes,
        *_ways_to_act(header),
        *ways_on(header),
    ]


def _still_asked(encounter: Encounter, own: Sequence[Control], room: int) -> list[Button]:
    """The buttons of earlier questions that are still open, while they fit. The Act panel has them all."""
    buttons: list[Button] = []
    reader = Reader(encounter=encounter)
    present = {(control.verb, control.args) for control in own}
    for question in open_questions(encounter)[:ROW_BUTTONS]:
        if question.event.audience == "table" and not any(who.hidden for who in question.event.people[-1:]):
            block = render(question.event, reader)
            offered = [c for c in block.controls if isinstance(c, Button) and (c.verb, c.args) not in present]
            if len(buttons) + len(offered) <= room:
                buttons += [replace(c, label=f"{c.label}: {block.about}") if block.about else c for c in offered]
    return buttons


def last_row(encounter: Encounter, own: Sequence[Control] = (), user: int = 0) -> list[Button]:
    """`own` are the controls that the message has already. `user` is the reader, if the message is private."""
    if user and user not in encounter.header.referees:
        header = encounter.header
        return [*_ways_to_act(header), *done_buttons(header)] * header.open
    present = {(control.verb, control.args) for control in own}
    usual = [button for button in usual_steps(encounter) if (button.verb, button.args) not in present]
    room = ROW_BUTTONS - len(usual) - sum(isinstance(control, Button) for control in own)
    asking = room > 0 and not encounter.header.part(Finished)
    return [*(_still_asked(encounter, own, room) if asking else ()), *usual]


def result(events: Sequence[Event], reader: Reader, logged_as: int | None = None) -> Message | None:
    """`logged_as` is the version under which the log has these events, from which Details can tell them in full."""
    if (encounter := reader.encounter) is None:
        return compose(events, reader)
    details = Button("Details", "details", (logged_as,)) if logged_as else None
    with house_rules(encounter.header.house_rules):
        return compose(
            events, reader, lambda own: last_row(encounter, own, reader.user), details, panel_for(events, reader)
        )


def with_next_step(message: Message, encounter: Encounter, user: int) -> Message:
    """For a private message that is no result, and would otherwise stand between its reader and the next step."""
    own = [control for row in message.rows for control in row]
    return replace(message, rows=[*message.rows, *in_rows(last_row(encounter, own, user))], encounter_id=encounter.id)
