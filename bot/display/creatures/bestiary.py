"""/bestiary, and the wording of weaknesses."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from bot.display.core import Button, Message, bold, document, in_rows, paged, plain, small
from bot.display.creatures.editor.spells import spells_button
from bot.display.creatures.offers import OFFERED, offer_buttons
from bot.game.core import Server
from bot.game.creatures.handles import handle_of, ranks_in
from bot.rules.core import capitalized, listed, rulebook
from bot.rules.creatures import RANKS, CreatureAction, Entry, Rank, TableRow, Weakness, deck_tables, effect_of, rank_of
from bot.rules.creatures.bestiary import special_lines

WHERE = {
    "front": "in front",
    "side": "at its side",
    "back": "behind it",
    "far": "far off",
    "under": "under it",
    "on": "on it",
}


AS_TEXT = "\N{VARIATION SELECTOR-15}"
_FROM = WHERE | {"side": "its side", "far": "far off", "on": "on top of it"}


def card_text(cards: Iterable[str]) -> str:
    """As emoji, the black suits vanish in the dark theme. A code span stops Discord making them so, but not a phone."""
    return " ".join(f"`{card}{AS_TEXT * (card[-1] in '♠♣')}`" for card in cards)


def weakness_text(weakness: Weakness, during: str | None, loses: str | None, state: str = "") -> str:
    """`during` and `loses` name the actions of the weakness's ranks."""
    limits = [f"from {_FROM[weakness.position]}"] if weakness.position else []
    limits += [f"aimed at its {plain(weakness.part)}"] if weakness.part else []
    attack = f"an attack {listed(limits)}" if limits else "any attack on it"
    when = f" while it readies {plain(during)}" if during else ""
    effects = [f"it can no longer use {plain(loses)}"] if loses else []
    effects += ["it can no longer fly"] * weakness.grounds
    sentences = [f"{capitalized(attack)} has {weakness.bonus:+}{when}."] * bool(weakness.bonus)
    if effects:
        lands = "that lands" if weakness.bonus else f"{attack} lands{when}"
        sentences.append(f"If {lands}, {listed(effects)}.")
    return f"{bold(capitalized(weakness.name))}{f' ({state})' * bool(state)}: {' '.join(sentences)}"


def weakness_lines(weaknesses: Sequence[Weakness], actions: Mapping[Rank, str]) -> list[str]:
    """`actions` names the ranks. One that it lacks goes by its card."""
    lines = []
    for weakness in weaknesses:
        during, loses = (rank and actions.get(rank, f"the {rank} card") for rank in (weakness.during, weakness.loses))
        state = "known" if weakness.revealed else "always counts" if weakness.counts else "secret"
        lines.append(f"- {weakness_text(weakness, during, loses, state)}")
        lines += [f"  *Rumor: {plain(weakness.rumor)}*"] * bool(weakness.rumor)
    return lines


def action_names(server: Server, entry: Entry) -> dict[Rank, str]:
    return {rank: entry.repertoire.action(rank, server.ranks).name for rank in RANKS}


def action_text(action: CreatureAction) -> str:
    return f"{bold(action.name)}: {effect_of(action) if action.strikes or action.flies else 'no effect'}"


def rank_line(server: Server, entry: Entry, rank: Rank) -> str:
    cards = card_text(card for card in entry.deck if rank_of(card) == rank)
    return f"{cards} {action_text(entry.repertoire.action(rank, server.ranks))}"


def faces_text(row: TableRow) -> str:
    return ", ".join(map(str, row.faces))


def row_line(row: TableRow) -> str:
    area = f" · {deck_tables().areas[row.suit].name}" * row.action.strikes
    return f"`{faces_text(row)}` {action_text(row.action)}{area}"


def public_lines(server: Server, entry: Entry, rules: str) -> list[str]:
    lines = [f"### {plain(entry.name)}", plain(server.bestiary.stats_of(entry, rules).line())]
    lines += [f"*{plain(entry.about)}*"] * bool(entry.about)
    is_invented = entry.name in rulebook().invented and entry.name not in server.bestiary.own
    lines += [small("OD&D prints no figures for it, so these are this project's own.")] * is_invented
    return lines + ([f"Number appearing: {plain(entry.appearing)}"] if entry.appearing else [])


def specials_lines(entry: Entry) -> list[str]:
    return [f"Specials: {plain('; '.join(lines))}"] if (lines := special_lines(entry)) else []


def secret_lines(server: Server, entry: Entry, rules: str) -> list[str]:
    deck, lines = entry.deck_under(rules), [f"Your note: {plain(entry.note)}"] * bool(entry.note)
    lines += [small(OFFERED)] * bool(offer_buttons(entry))
    lines += specials_lines(entry)
    if deck:
        lines += [f"Deck: {card_text(deck)}", *(rank_line(server, entry, rank) for rank in ranks_in(entry))]
    elif entry.d6:
        lines += ["Its d6 table:", *map(row_line, entry.repertoire.rows)]
    return lines + weakness_lines(entry.weaknesses if deck or not entry.deck else (), action_names(server, entry))


def entry_page(server: Server, entry: Entry, rules: str, *, with_secrets: bool, remarks: Sequence[str] = ()) -> Message:
    lines = public_lines(server, entry, rules) + (secret_lines(server, entry, rules) if with_secrets else [])
    lines += map(small, map(plain, remarks))
    page = document([*lines, small(f"{'This server' if entry in server.entries else 'Built in'} · {rules} rules")])
    if not with_secrets:
        return page
    return replace(page, rows=in_rows([Button("Edit", "entry", (handle_of(entry),)), *offer_buttons(entry)]))


def entry_list(server: Server, rules: str, page: int, *, keeper: bool = False) -> Message:
    bestiary = server.bestiary
    lines = []
    for entry in bestiary.entries:
        marks = " · has a deck" * bool(entry.deck_under(rules)) + " · this server" * (entry.name in bestiary.own)
        lines.append(f"{bold(entry.name)} {bestiary.stats_of(entry, rules).hit_dice}{marks}")
    shown = paged("### Bestiary", lines, page, "bestiary")
    return replace(shown, rows=[*shown.rows, [spells_button()]]) if keeper else shown
