"""A form as discord.py sends it, and its answers as they come back."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import discord
from discord import ui

from bot.display.core import ChoiceField, Form, TextField, clipped
from bot.rules.core import Refusal, quote
from cogs.runtime.payload import select_options


@dataclass(frozen=True)
class Answers:
    given: dict[str, list[str]]
    """What was typed or picked, by the field's key. A field that was left empty has nothing."""

    def picked(self, key: str) -> list[str]:
        return self.given.get(key, [])

    def text(self, key: str) -> str | None:
        return next(iter(self.picked(key)), None)

    @property
    def who(self) -> str | tuple[int, ...] | None:
        """The combatants who were picked, or where there were too many for a list, the names that were typed."""
        return tuple(map(int, self.picked("ids"))) or self.text("names")

    def number(self, key: str, what: str) -> int | None:
        typed = self.text(key)
        if typed is not None and not re.fullmatch(r"\s*[0-9]{1,9}\s*", typed):
            raise Refusal(f"{what} must be a whole number, such as 2, and not {quote(typed)}.")
        return None if typed is None else int(typed)


def _field(field: TextField | ChoiceField, earlier: Sequence[str] | None) -> ui.Item[Any]:
    if isinstance(field, TextField):
        typed = field.usual if earlier is None else next(iter(earlier), None)
        return ui.TextInput(
            custom_id=field.key,
            placeholder=field.example,
            required=field.required,
            max_length=field.most,
            default=typed,
            style=discord.TextStyle.paragraph if field.several_lines else discord.TextStyle.short,
        )
    return ui.Select(
        custom_id=field.key,
        options=select_options(field.choices, [str(field.usual)] if earlier is None else earlier),
        required=field.required,
        min_values=int(field.required),
        max_values=len(field.choices) if field.several else 1,
    )


def modal(form: Form, identity: str, earlier: Answers) -> ui.Modal:
    """`earlier` are the answers of an attempt that was refused."""
    made = ui.Modal(title=clipped(form.title, 45), custom_id=identity, timeout=None)
    for field in form.fields:
        made.add_item(ui.Label(text=field.label, component=_field(field, earlier.given.get(field.key))))
    made.stop()  # its answers are routed by its id, so that it outlasts a restart
    return made


def answers_in(interaction: discord.Interaction) -> Answers:
    submitted: Any = interaction.data
    fields = (label["component"] for label in submitted["components"] if "component" in label)
    given = {each["custom_id"]: each.get("values") or [each.get("value") or ""] for each in fields}
    return Answers({key: [text for text in texts if text.strip()] for key, texts in given.items()})
