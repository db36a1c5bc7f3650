"""The special attacks that an entry's note tells of, as buttons for its keepers."""

from collections.abc import Sequence
from dataclasses import replace

from bot.display.core import Button, Message, bold, clipped, document, in_rows
from bot.game.creatures.handles import handle_of
from bot.game.creatures.server_bestiary import offers_for
from bot.rules.core import listed
from bot.rules.creatures import Entry

OFFERED = "Its note seems to tell of a special attack. It counts only if you add it."
_MOST_BUTTONS = 20


def offer_buttons(entry: Entry) -> list[Button]:
    return [Button(f"Add {offer.line}", "entry-offer", (handle_of(entry), offer.key)) for offer in offers_for(entry)]


def offers_page(entries: Sequence[Entry]) -> Message | None:
    """For several that were saved at once. It stays as it is while its buttons are pressed."""
    offers = [(entry, offer) for entry in {each.name: each for each in entries}.values() for offer in offers_for(entry)]
    if not offers:
        return None
    called = listed(map(bold, dict.fromkeys(entry.name for entry, _ in offers)), most=_MOST_BUTTONS)
    lines = [f"A special attack seems to be told of for {called}. Each counts only if you add it."]
    lines += ["The rest are offered by `/bestiary edit`."] * (len(offers) > _MOST_BUTTONS)
    buttons = [
        Button(f"{clipped(entry.name, 40)}: add {offer.line}", "entries-offer", (handle_of(entry), offer.key))
        for entry, offer in offers[:_MOST_BUTTONS]
    ]
    return replace(document(lines), rows=in_rows(buttons))
