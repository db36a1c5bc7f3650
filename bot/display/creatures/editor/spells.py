"""The pages and the form of a server's own spells. A `note` tells what has just been done, already escaped."""

from dataclasses import replace

from bot.display.core import Button, Form, Message, TextField, bold, clipped, document, in_rows, plain, small
from bot.game.core import Server
from bot.game.creatures.handles import handle_of
from bot.game.creatures.own_spells import LEVELS_EXAMPLE, levels_text, stands_in_front_of
from bot.rules.combat.effects import described
from bot.rules.combat.typed_effects import EFFECT_EXAMPLE
from bot.rules.core import limits, names
from bot.rules.magic import OwnSpell

_A_PAGE = 10
_BY_RULING = "the referee rules on it"


def spells_button(label: str = "Own spells", page: int = 0) -> Button:
    return Button(label, "own-spells", (page,))


def spell_line(spell: OwnSpell, most: int = limits.SPECIAL) -> str:
    return f"{bold(spell.name)} ({levels_text(spell)}): {plain(clipped(spell.effect, most)) or _BY_RULING}"


def _in_order(server: Server) -> list[OwnSpell]:
    return sorted(server.spells, key=lambda spell: names.fold(spell.name))


def spell_list(server: Server, page: int, note: str = "") -> Message:
    last = max(len(server.spells) - 1, 0) // _A_PAGE
    page = min(max(page, 0), last)
    shown = _in_order(server)[page * _A_PAGE :][:_A_PAGE]
    lines = [*filter(None, [note]), "### This server's own spells", *(spell_line(spell, 80) for spell in shown)]
    lines.append(
        "Press a spell to change or delete it."
        if shown
        else "It has none yet. One that you write is cast like any other, and takes effect by itself."
    )
    lines += [small(f"Page {page + 1} of {last + 1}")] * bool(last)
    opening = [Button(spell.name, "own-spell", (handle_of(spell),)) for spell in shown]
    writing = [Button("Write a spell", "own-spell-edit", (), "primary")] * (len(server.spells) < limits.SERVER_SPELLS)
    turns = [
        spells_button(label, to)
        for label, to in (("Earlier page", page - 1), ("Later page", page + 1))
        if 0 <= to <= last
    ]
    return replace(document(lines), rows=[*in_rows(opening), [*writing, *turns, Button("Bestiary", "bestiary", (0,))]])


def spell_page(server: Server, spell: OwnSpell, note: str = "") -> Message:
    at, effect, usual = (handle_of(spell),), spell.as_spell.effect, stands_in_front_of(spell)
    lines = [*filter(None, [note]), spell_line(spell)]
    lines += [small(plain(described(effect)))] if effect else []
    lines += [f"It stands in front of the built-in {bold(usual)}, until you delete it."] if usual else []
    buttons = [
        Button("Change it", "own-spell-edit", at),
        Button("Delete it", "own-spell-out", at, "danger"),
        spells_button("Back", _in_order(server).index(spell) // _A_PAGE),
    ]
    return replace(document(lines), rows=[buttons])


def spell_form(old: OwnSpell | None) -> Form:
    name, levels, effect = (old.name, levels_text(old), old.effect or None) if old else (None, None, None)
    label = "Effect; /rule effects lists the words"
    return Form(
        f"The spell {name}" if name else "A new spell",
        [
            TextField("name", "Name", most=limits.NAME, usual=name),
            TextField("levels", "Class and level", LEVELS_EXAMPLE, most=limits.NAME, usual=levels),
            TextField(
                "effect",
                label,
                f"{EFFECT_EXAMPLE}. Leave empty to rule on it yourself",
                False,
                limits.SPECIAL,
                effect,
                True,
            ),
        ],
    )
