"""The replies of /bestiary export and /bestiary import."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.display.core import Attachment, Button, Message, Panel, Tone, bold, document, plain, small
from bot.display.creatures.editor.spells import spells_button
from bot.files.bestiary.importing import Imported
from bot.files.bestiary.writing import write_entries
from bot.files.toml_text import BadFile
from bot.game.creatures.handles import handle_of
from bot.game.creatures.own_spells import stands_in_front_of
from bot.rules.core import counted, limits, names
from bot.rules.creatures import Entry
from bot.rules.magic import OwnSpell

_NAMES_A_LINE = 20


def exported(entries: Sequence[Entry], spells: Sequence[OwnSpell], content: bytes) -> Message:
    stem, what = "bestiary", f"Here are this server's {counted(len(entries), 'entry', 'entries')}, with their secrets."
    if spells:
        kept = f"{counted(len(entries), 'entry', 'entries')} and {counted(len(spells), 'spell')}"
        what = f"Here are this server's {kept}, with their secrets."
    elif len(entries) == 1:
        stem = "-".join(re.findall("[a-z0-9]+", names.fold(entries[0].name))) or stem
        what = f"Here is {bold(entries[0].name)}, with its secrets."
    elif not entries:
        what = "This server has no entries of its own yet, so here is an example."
    text = f"{what} The file explains itself: edit it, and send it back with `/bestiary import`."
    return Message([Panel(text)], files=[Attachment(f"{stem}.toml", content)])


def refused(bad: BadFile) -> Message:
    head = f"Nothing was imported. Correct {'these' if len(bad.faults) > 1 else 'this'}, and send the file again."
    return document(
        [head, *(f"- {plain(str(fault))}" for fault in bad.faults[:5_000])], Tone.ASK, file_name="faults.txt"
    )


def imported(result: Imported, remarks: Sequence[str] = ()) -> Message:
    """What was replaced comes back as a file, so that a mistaken import loses nothing."""
    lines = []
    outcomes: dict[str, Sequence[Entry | OwnSpell]] = {
        "Added": result.added,
        "Replaced": result.replaced,
        "Unchanged": result.unchanged,
        "Spells added": result.spells_added,
        "Spells replaced": result.spells_replaced,
        "Spells unchanged": result.spells_unchanged,
    }
    for verb, entries in outcomes.items():
        for at in range(0, len(entries), _NAMES_A_LINE):
            lines.append(f"{verb}: {', '.join(bold(entry.name) for entry in entries[at : at + _NAMES_A_LINE])}")
    hiding = ((spell, stands_in_front_of(spell)) for spell in result.spells_added)
    lines += [f"{bold(spell.name)} stands in front of the built-in {bold(usual)}." for spell, usual in hiding if usual]
    lines += map(small, map(plain, remarks))
    replaced = (result.replaced, result.spells_replaced)
    earlier = write_entries(*replaced) if any(replaced) else b""
    files = [Attachment("replaced.toml", earlier)] if 0 < len(earlier) <= limits.UPLOAD_BYTES else []
    lines += [small("To get back what was replaced, import the attached `replaced.toml`.")] * len(files)
    message, changed = document(lines, Tone.GOOD, file_name="imported.txt"), (*result.added, *result.replaced)
    buttons = [Button("Open it", "entry", (handle_of(changed[0]),))] if len(changed) == 1 else []
    buttons += [spells_button()] * bool(result.spells_added or result.spells_replaced)
    return replace(message, files=[*message.files, *files], rows=[buttons] if buttons else [])
