"""/lore."""

from collections.abc import Sequence

from bot.display.core import Message, Tone, bold, document, paged, plain, small
from bot.display.creatures.bestiary import card_text, weakness_text
from bot.game.campaign import lore
from bot.game.campaign.state import Sighting
from bot.rules.core import counted

LATEST_FIGHTS = 5


def _rumors(sightings: Sequence[Sighting]) -> list[str]:
    return list(dict.fromkeys(rumor for sighting in sightings for rumor in sighting.rumors))


def _cards(sightings: Sequence[Sighting]) -> dict[str, str]:
    return {seen.card: seen.action for sighting in sightings for seen in sighting.cards}


def lore_list(sightings: Sequence[Sighting], page: int) -> Message:
    lines = []
    for kind in lore.kinds_in(sightings):
        known = lore.about(sightings, kind)
        counts = (
            (len(lore.weaknesses_in(known)), "weakness", "weaknesses"),
            (len(_rumors(known)), "rumor", None),
            (len(_cards(known)), "card", None),
        )
        lines.append(" · ".join([bold(kind), *(counted(*count) for count in counts if count[0])]))
    hint = small("Name a creature to read it all.") if lines else "Nothing yet. Rumors, weaknesses and cards go here."
    return paged("### What the party has learned", [*lines, hint], page, "lore")


def lore_page(kind: str, sightings: Sequence[Sighting]) -> Message:
    lines = [f"### {plain(kind)}"]
    for weakness in lore.weaknesses_in(sightings):
        during, loses = (rank and f"the {rank} card" for rank in (weakness.during, weakness.loses))
        lines.append(f"- {weakness_text(weakness, during, loses)}")
    lines += [f"- *They say: {plain(rumor)}*" for rumor in _rumors(sightings)]
    if cards := _cards(sightings):
        lines += ["**Cards seen**", *(f"{card} {plain(action)}" for card, action in cards.items())]
        fights = [sighting for sighting in sightings if sighting.cards][-LATEST_FIGHTS:]
        lines += [small(f"Day {each.day}, in order: {card_text(seen.card for seen in each.cards)}") for each in fights]
    return document(lines, Tone.OMEN, file_name="lore.txt")
