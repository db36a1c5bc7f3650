"""/map show and /map measure."""

from dataclasses import replace

from bot.display.core import Message, Panel, Tone, bold, document, plain, small
from bot.display.core.message import MESSAGE_LENGTH
from bot.display.map import pictures
from bot.display.map.events import distance
from bot.display.map.sketch import reach_of
from bot.game.core import Combatant, Encounter, Ref, Sight
from bot.game.map import measuring, moving
from bot.game.map.table import piece_of, require_field, require_leave_to_measure
from bot.rules.core import counted
from bot.rules.map import contact, shapes
from bot.rules.map.piece import Piece, whole_inches


def shown(encounter: Encounter, sight: Sight, name: str | None) -> Message:
    require_field(sight)
    unit = sight.find(name) if name else None
    if unit:
        lines = [f"{bold(unit.name)} {pictures.where(sight, unit)}", *reach_key(sight, unit)]
    else:
        lines = pictures.whole_map(sight)
    message = document(lines, file_name="map.txt", room=MESSAGE_LENGTH - 100)
    panel = Panel(message.panels[0].text, Tone.TURN, pictures.picture_of(sight, unit))
    return replace(message, panels=[panel], encounter_id=encounter.id)


def reach_key(sight: Sight, unit: Combatant) -> list[str]:
    field = require_field(sight)
    reach = reach_of(sight, field, unit)
    marks = (
        ("The blue line is the move", reach.move),
        ("The red line is the charge", reach.charge * (reach.charge > reach.move)),
    )
    told = [
        f"{mark}, {distance(round(inches * 4) / 4, in_feet=field.is_dungeon)}."
        for mark, inches in (*marks, ("The yellow ground is within shot", reach.shot))
        if inches
    ]
    return [small(" ".join(told))] * bool(told)


def measurement(sight: Sight, start: Ref, end: Ref) -> str:
    """A square is measured from its middle."""
    field = require_field(sight)
    require_leave_to_measure(sight)
    ends = [None if moving.is_a_square(sight, ref) else sight.find(ref) for ref in (start, end)]
    ours, theirs = (
        piece_of(c) if c else Piece(*field.middle_of(field.read_square(str(ref))), across=1e-3, deep=1e-3)
        for c, ref in zip(ends, (start, end), strict=True)
    )
    first, second = (
        bold(c.name if c else field.name_at(piece.at)) for c, piece in zip(ends, (ours, theirs), strict=True)
    )
    inches = shapes.gap(ours, theirs)
    far = measuring.in_words(field, inches) + f" ({counted(whole_inches(inches), 'inch', 'inches')})" * field.is_dungeon
    lines = [f"From {first} to {second} is **{far}**."]
    if ends[0] and ends[1] and ends[0].id != ends[1].id:
        line = measuring.line_of(sight, field, ends[0], ends[1])
        screen = line.ground or (plain(sight[line.troops].name) if line.troops else None)
        view = f"The line of sight is blocked by {screen}." if screen else "The line of sight is clear."
        side = f"It would come at the {contact.zone(theirs, ours.at)}."
        lines.append(small(f"{view if line.in_arc else 'That is out of arc.'} {side}"))
    return "\n".join(lines)
