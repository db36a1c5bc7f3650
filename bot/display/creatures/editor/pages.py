"""The pages of the panel. Each takes a `note` of what has just been done, already escaped."""

from collections.abc import Sequence
from dataclasses import replace

from bot.display.core import (
    MENU_CHOICES,
    Button,
    Choice,
    Control,
    Menu,
    Message,
    bold,
    clipped,
    document,
    in_rows,
    plain,
    small,
)
from bot.display.creatures import bestiary
from bot.display.creatures.offers import offer_buttons
from bot.game.core import Server
from bot.game.creatures.handles import handle_of, ranks_in, spots_in
from bot.rules.core import limits, listed, names
from bot.rules.creatures import CreatureAction, Entry, Weakness, deck_tables, rank_of, suit_of
from bot.rules.creatures.typed_actions import EFFECT_WORDS, FURTHER_WORDS

_EFFECTS = small(
    f"Write an effect with words such as: {EFFECT_WORDS}. The save is 4+ unless you give another. "
    f"With “at once” it strikes before anyone can move. {FURTHER_WORDS} `/rule effects` lists those."
)


def _page(note: str, lines: Sequence[str], *groups: Sequence[Control]) -> Message:
    rows = [row for group in groups for row in in_rows(group)]
    return replace(document([*filter(None, [note]), *lines], file_name="entry.txt"), rows=rows)


def _back(entry: Entry) -> Button:
    return Button("Back", "entry", (handle_of(entry),))


def _first_cue(action: CreatureAction) -> str:
    more = f", and {len(action.cues) - 1} more" * (len(action.cues) > 1)
    return f"“{plain(clipped(action.cues[0], 60))}”{more}"


def beginning(server: Server, name: str) -> Message:
    entries = {entry.name: entry for entry in server.bestiary.entries}
    near = names.nearest(name, entries, least=80) or next(iter(names.containing(name, entries)), None)
    others = [Button(f"Edit {near} instead", "entry", (handle_of(entries[near]),))] if near else []
    text = f"The bestiary has no {bold(name)} yet. Give it stats, or start from any entry, and then add its cards."
    return _page("", [text], [Button("Create it", "entry-new", (name,), "primary"), *others])


def overview(server: Server, entry: Entry, rules: str, note: str = "") -> Message:
    at, lines = (handle_of(entry),), bestiary.public_lines(server, entry, rules)
    lines += bestiary.secret_lines(server, entry, rules)
    if entry.deck and not entry.deck_under(rules):
        lines.append(f"It has its deck and weaknesses only under {listed(entry.deck_rules)} rules.")
    elif not (entry.deck or entry.d6):
        lines.append("It has no actions of its own yet. Give it **Cards**, or a **d6 table**.")
    if entry in server.entries:
        lines.append(small("Each change is saved at once, and holds from the next time that you `/add` it."))
    else:
        lines.append(small("It is built in. A change holds on this server only, and `/bestiary delete` undoes it."))
    buttons = [
        Button("Stats", "entry-stats", at),
        Button("Cards", "entry-deck", at),
        *[Button("d6 table", "entry-table", at)] * (bool(entry.d6) or not entry.deck_under(rules)),
        Button("Area cues", "entry-areas", at),
        Button("Weaknesses", "entry-weaknesses", at),
    ]
    more = [Button("Specials", "entry-specials", at), Button("Copy under a new name", "entry-copy", at)]
    return _page(note, lines, buttons, [*more, *offer_buttons(entry)])


def deck_page(server: Server, entry: Entry, note: str = "") -> Message:
    handle, areas = handle_of(entry), deck_tables().areas
    actions = {rank: entry.repertoire.action(rank, server.ranks) for rank in ranks_in(entry)}
    lines = [f"### The cards of {plain(entry.name)}"]
    for rank, action in actions.items():
        where = listed(areas[suit_of(card)].name for card in entry.deck if rank_of(card) == rank)
        lines += [bestiary.rank_line(server, entry, rank), small(f"{where} · {_first_cue(action)}")]
    lines.append(
        "Press a card to change it."
        if entry.deck
        else "It has none yet. Each turn it draws one in secret, the table gets a cue, and the card strikes an area "
        "when the turn ends. Six or so make a good deck."
    )
    edits = [
        Button(f"{rank} {actions[rank].name}", "entry-card", (handle, spot))
        for spot, rank in spots_in(ranks_in(entry)).items()
    ]
    cards = [
        Choice(f"{card} {actions[rank_of(card)].name}", spot, areas[suit_of(card)].name)
        for spot, card in spots_in(entry.deck).items()
    ]
    removals = [
        Menu("Remove a later card" if at else "Remove a card", "entry-card-out", (handle, at), tuple(some))
        for at in range(0, len(cards), MENU_CHOICES)
        for some in [cards[at : at + MENU_CHOICES]]
    ]
    adding = Button("Add a card", "entry-card-new", (handle,), "primary")
    return _page(note, [*lines, _EFFECTS], [*edits, adding, _back(entry)], removals)


def table_page(entry: Entry, note: str = "") -> Message:
    handle, rows = handle_of(entry), entry.repertoire.rows
    lines, edits, own = [f"### The d6 table of {plain(entry.name)}"], [], []
    for row in rows:
        face, label = row.faces[0], f"{bestiary.faces_text(row)}: {row.action.name}"
        is_own = entry.repertoire.row(face) in entry.d6
        lines += [
            bestiary.row_line(row),
            small(f"{'its own' if is_own else 'the usual row'} · {_first_cue(row.action)}"),
        ]
        edits.append(Button(label, "entry-row", (handle, face)))
        own += [Choice(label, face)] * is_own
    lines.append("Press a row to change it. Once a row is its own, it rolls in every turn, unless it has a deck.")
    removal = [Menu("Go back to the usual row", "entry-row-out", (handle,), tuple(own))] * bool(own)
    return _page(note, [*lines, _EFFECTS], [*edits, _back(entry)], removal)


def weaknesses_page(server: Server, entry: Entry, note: str = "") -> Message:
    handle = handle_of(entry)
    lines = bestiary.weakness_lines(entry.weaknesses, bestiary.action_names(server, entry))
    lines.append(
        "Press a weakness to change it, or to say when it holds."
        if lines
        else "It has none yet. A weakness helps attackers once you reveal it, and its rumor is the hint that they get."
    )
    opening = [Button(each.name, "entry-weakness", (handle, spot)) for spot, each in spots_in(entry.weaknesses).items()]
    adding = [Button("Add a weakness", "entry-weakness-edit", (handle,), "primary")]
    room = len(entry.weaknesses) < limits.WEAKNESSES
    return _page(note, [f"### The weaknesses of {plain(entry.name)}", *lines], opening, [*adding * room, _back(entry)])


def weakness_page(server: Server, entry: Entry, weakness: Weakness, note: str = "") -> Message:
    handle = handle_of(entry)
    spot = next(spot for spot, each in spots_in(entry.weaknesses).items() if each == weakness)
    lines = bestiary.weakness_lines([weakness], bestiary.action_names(server, entry))
    buttons = [
        Button("Change it", "entry-weakness-edit", (handle, spot)),
        Button("When it holds", "entry-weakness-when", (handle, spot)),
        Button("Remove it", "entry-weakness-out", (handle, spot), "danger"),
        Button("Back", "entry-weaknesses", (handle,)),
    ]
    return _page(note, [f"### A weakness of {plain(entry.name)}", *lines], buttons)
