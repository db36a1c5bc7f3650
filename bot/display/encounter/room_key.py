"""The form for a room's key, and its preview.

The preview is all that is kept of a key: its buttons read the occupants back from its text, so they outlast a restart.
"""

from collections.abc import Sequence

from bot.display.core import (
    MESSAGE_LENGTH,
    Button,
    Form,
    Message,
    Panel,
    TextField,
    Tone,
    bold,
    document,
    plain,
    small,
    unformatted,
)
from bot.game.core import Server
from bot.game.creatures.server_bestiary import damage_remarks
from bot.game.encounter.room_key import Occupant, Room
from bot.rules.core import Refusal, counted, limits, listed, quote

ADD, SAVE = "key-add", "key-save"
_SIDE, _STATS, _KIND, _NOTE = "Side: ", "Stats: ", "Based on: ", "Note: "


def key_form(side: str | None = None) -> Form:
    example = "5 Marsh Wardens (AC 6, HD 2, hp 9 each, ML 8)\nEel Mother: AC 4, HD 6, MV 90' (30')"
    return Form(
        "Add a room's key",
        [
            TextField("key", "Stat blocks, as they are printed", example, most=limits.KEY, several_lines=True),
            TextField("side", "Side", "Foes", required=False, most=limits.NAME, usual=side),
        ],
    )


def _lines(room: Room, *, remarks: bool) -> list[str]:
    lines = [f"I read {counted(len(room.occupants), 'stat block')}."]
    lines += [_SIDE + plain(room.side)] if room.side else []
    for each in room.occupants:
        facts = ((_STATS, each.line), (_KIND, each.kind), (_NOTE, each.note))
        lines += ["", bold(each.name), *(label + plain(text) for label, text in facts if text)]
        lines += [small(plain(" ".join(each.remarks)))] * bool(remarks and each.remarks)
    return lines + _left_out(room) * remarks


def _left_out(room: Room) -> list[str]:
    quoted = listed((quote(line, 40) for line in room.left_out), most=5)
    return ["", small(plain(f"Left out, since I find no stats there: {quoted}"))] * bool(quoted)


def buttons(token: int) -> list[Button]:
    return [
        Button("Add", ADD, (token, 0), "primary"),
        Button("Add hidden", ADD, (token, 1)),
        Button("Save", SAVE, (token,)),
    ]


def preview(room: Room, token: int, encounter_id: int, *, keeper: bool) -> list[Message]:
    """Where the remarks do not fit, they come first in a message of their own."""
    offered = [button for button in buttons(token) if keeper or button.verb != SAVE]
    text, before = "\n".join(_lines(room, remarks=True)), []
    if len(text) > MESSAGE_LENGTH:
        remarks = [f"{bold(each.name)}: {plain(' '.join(each.remarks))}" for each in room.occupants if each.remarks]
        text = "\n".join(_lines(room, remarks=False))
        before = [document(["How the key was read:", *remarks, *_left_out(room)])]
    if len(text) > MESSAGE_LENGTH:
        raise Refusal("That key is too long to show in one message. Paste it in two parts.")
    return [*before, with_buttons(text, offered, encounter_id)]


def with_buttons(text: str, offered: Sequence[Button], encounter_id: int) -> Message:
    return Message([Panel(text, Tone.OMEN)], [offered] if offered else [], encounter_id=encounter_id)


def saved_text(server: Server, room: Room) -> Message:
    saved = [(server.bestiary.find(each.name), each.note) for each in room.occupants]
    called = listed(map(bold, dict.fromkeys(entry.name for entry, _ in saved)), most=limits.KEY_BLOCKS)
    remarks = (
        small(plain(f"{entry.name}: {remark}"))
        for entry, note in saved
        for remark in damage_remarks(entry, note, server.bestiary.stats_of(entry, server.rules))
    )
    return document([f"This server's bestiary now has its own {called}.", *dict.fromkeys(remarks)])


def room_in(text: str) -> Room:
    """Reads back what `preview` wrote."""

    def fact(lines: Sequence[str], label: str) -> str | None:
        return next((unformatted(line).removeprefix(label) for line in lines if line.startswith(label)), None)

    head, *others = (paragraph.split("\n") for paragraph in text.split("\n\n"))
    occupants = (
        Occupant(unformatted(lines[0]), line, fact(lines, _KIND), fact(lines, _NOTE) or "")
        for lines in others
        if (line := fact(lines, _STATS))
    )
    return Room(tuple(occupants), fact(head, _SIDE))
