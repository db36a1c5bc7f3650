"""The forms of the panel, filled in with what the entry has now."""

from bot.display.core import Choice, ChoiceField, Form, TextField
from bot.display.creatures.bestiary import WHERE, action_names, faces_text
from bot.game.core import Server
from bot.game.creatures.handles import ranks_in
from bot.rules.combat.specials import SPECIALS_EXAMPLE
from bot.rules.core import capitalized, limits, listed, rulebook
from bot.rules.creatures import (
    RANKS,
    SUITS,
    CreatureAction,
    Entry,
    Rank,
    Suit,
    TableRow,
    Weakness,
    deck_tables,
    effect_of,
    rank_of,
    suit_of,
)
from bot.rules.creatures.bestiary import special_lines
from bot.rules.creatures.deck import WEAKNESS_LENGTH
from bot.rules.creatures.typed_actions import CUE_LENGTH, MOST_CUES

NEITHER = "-"
"""The value of a choice that sets nothing."""
_CUES_LENGTH = MOST_CUES * (CUE_LENGTH + 2)
_EFFECT_LENGTH = 100 + limits.SPECIAL
_STATS = "7 HD, hide, fantasy"
_AS_THE_RANK = "Leave empty to keep the rank's"
_ABOUT = "Description, which players can read"


def _box(
    key: str, label: str, usual: str | None, most: int, example: str | None = None, *, required: bool
) -> TextField:
    """A box must have room for what it starts with."""
    most = max(most, len(usual or ""))
    return TextField(key, label, example, required, most, usual or None, several_lines=most > 100)


def new_entry(name: str) -> Form:
    return Form(
        f"New: {name}",
        [
            _box("stats", "Stats", None, limits.STAT_BLOCK, _STATS, required=False),
            _box("like", "Entry to start from, if any", None, limits.NAME, "red dragon", required=False),
            _box("about", _ABOUT, None, limits.NOTE, required=False),
        ],
    )


def copy(entry: Entry) -> Form:
    return Form(f"Copy {entry.name}", [_box("name", "The new creature's name", None, limits.NAME, required=True)])


def stats(server: Server, entry: Entry, rules: str) -> Form:
    line = server.bestiary.stats_of(entry, rules).line()
    return Form(
        f"Stats of {entry.name}",
        [
            _box("stats", "Stats", line, limits.STAT_BLOCK, _STATS, required=True),
            _box("about", _ABOUT, entry.about, limits.NOTE, required=False),
            _box("appearing", "Number appearing", entry.appearing, limits.NAME, "1d4", required=False),
            _box("note", "Your note, which players cannot read", entry.note, limits.BLOCK_NOTE, required=False),
        ],
    )


def specials(entry: Entry) -> Form:
    usual, most = "\n".join(special_lines(entry)), limits.SPECIALS * (limits.SPECIAL + 1)
    box = _box("lines", "One on each line; /rule specials has more", usual, most, SPECIALS_EXAMPLE, required=False)
    return Form(f"The specials of {entry.name}", [box])


def _area(usual: Suit | None) -> ChoiceField:
    choices = tuple(
        Choice(f"{suit} {capitalized(area.name)}", area.suit_name, f"Catches {listed(area.positions)}")
        for suit, area in deck_tables().areas.items()
    )
    return ChoiceField("area", "Area that it strikes", choices, usual=usual and deck_tables().areas[usual].suit_name)


def suit_called(name: str | None) -> Suit | None:
    return next((suit for suit in SUITS if deck_tables().areas[suit].suit_name == name), None)


def _action(action: CreatureAction | None) -> list[TextField]:
    """The effect comes last. For a new card, all are optional."""
    name, cues, effect = (action.name, "\n".join(action.cues), effect_of(action)) if action else (None, None, None)
    known = action is not None
    return [
        _box("name", "Name of the action", name, limits.NAME, _AS_THE_RANK, required=known),
        _box("cues", "Cues that hint at it, one on each line", cues, _CUES_LENGTH, "its gills flare", required=known),
        _box(
            "effect",
            "Effect, such as: 1 hit, save 5+, then poison",
            effect,
            _EFFECT_LENGTH,
            _AS_THE_RANK,
            required=known,
        ),
    ]


def new_card(server: Server, entry: Entry) -> Form:
    held, actions = ranks_in(entry), {rank: entry.repertoire.action(rank, server.ranks) for rank in RANKS}
    ranks = tuple(
        Choice(f"{rank} {action.name}{' (in the deck)' * (rank in held)}", rank, capitalized(effect_of(action)))
        for rank, action in actions.items()
    )
    free = next((rank for rank in RANKS[1:] if rank not in held), None)
    rank = ChoiceField("rank", "Rank, and the action to start from", ranks, usual=free)
    return Form(f"A card for {entry.name}", [rank, _area(None), *_action(None)])


def card(server: Server, entry: Entry, rank: Rank) -> Form:
    cards = [each for each in entry.deck if rank_of(each) == rank]
    fields = _action(entry.repertoire.action(rank, server.ranks))
    area = [_area(suit_of(cards[0]))] if len(cards) == 1 else []
    return Form(f"{' '.join(cards)} of {entry.name}", [*(fields[:-1] if rank == "A" else fields), *area])


def row(entry: Entry, shown: TableRow) -> Form:
    faces = _box("faces", "Faces of the d6", faces_text(shown), 20, "4, 5", required=True)
    return Form(f"d6 table of {entry.name}", [faces, *_action(shown.action), _area(shown.suit)])


def area_cues(entry: Entry) -> Form:
    boxes = [
        _box(
            area.suit_name,
            f"{suit} {capitalized(area.name)}, one cue a line",
            "\n".join(entry.area_cues.get(suit, ())),
            _CUES_LENGTH,
            f"Leave empty for the usual, such as: {area.cues[0]}"[:100],
            required=False,
        )
        for suit, area in deck_tables().areas.items()
    ]
    return Form("Cues that hint at each area", boxes)


def _card_choice(
    server: Server, entry: Entry, key: str, label: str, usual: Rank | None, none: str
) -> list[ChoiceField]:
    """Left out where there is no card to choose."""
    called, held = action_names(server, entry), ranks_in(entry)
    cards = [Choice(f"{rank} {called[rank]}", rank) for rank in RANKS if rank in held or rank == usual]
    return [ChoiceField(key, label, (Choice(none, NEITHER), *cards), usual=usual or NEITHER)] if cards else []


def weakness(server: Server, entry: Entry, old: Weakness | None) -> Form:
    now = old or Weakness(name="", bonus=rulebook().creatures.weakness_bonus)
    flight = (Choice("No", NEITHER), Choice("Yes", "yes"))
    return Form(
        f"A weakness of {entry.name}",
        [
            _box("name", "What it is", now.name, WEAKNESS_LENGTH, "A missing scale", required=True),
            _box("rumor", "Rumor that hints at it", now.rumor, limits.NOTE, required=False),
            _box("bonus", "Bonus to attack it; below 0 for a strength", f"{now.bonus:+}", 4, required=False),
            *_card_choice(server, entry, "loses", "A hit takes this card out of its deck", now.loses, "None"),
            ChoiceField("grounds", "A hit ends its flight for good", flight, usual="yes" if now.grounds else NEITHER),
        ],
    )


def when_it_holds(server: Server, entry: Entry, now: Weakness) -> Form:
    places = (Choice("Anywhere", NEITHER), *(Choice(capitalized(words), at) for at, words in WHERE.items()))
    return Form(
        "When the weakness holds",
        [
            ChoiceField("position", "Only for an attacker who stands", places, usual=now.position or NEITHER),
            _box("part", "Only for an attack aimed at its", now.part, limits.NAME, "eye", required=False),
            *_card_choice(server, entry, "during", "Only while this card is face down", now.during, "Any card"),
        ],
    )
