"""/bestiary, and the wording of weaknesses."""

from collections.abc import Iterable, Mapping, Sequence

from bot.display.core import Message, bold, document, paged, plain, small
from bot.game.core import Server
from bot.rules.core import capitalized, listed
from bot.rules.creatures import RANKS, Entry, Rank, Weakness, rank_of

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


def _actions(server: Server, entry: Entry) -> dict[Rank, str]:
    """A rank that the server has changed goes by the server's name for it."""
    own = {rank: wording.name for rank, wording in entry.wording.items() if rank not in server.ranks}
    return {rank: own.get(rank) or server.action_of(rank).name for rank in RANKS}


def entry_page(server: Server, entry: Entry, rules: str, *, with_secrets: bool) -> Message:
    lines = [f"### {plain(entry.name)}", plain(server.bestiary.stats_of(entry, rules).line())]
    lines += [f"*{plain(entry.about)}*"] * bool(entry.about)
    lines += [f"Number appearing: {plain(entry.appearing)}"] if entry.appearing else []
    if with_secrets:
        deck = entry.deck_under(rules)
        actions, held = _actions(server, entry), set(map(rank_of, deck))
        key = " · ".join(f"{rank} {plain(name)}" for rank, name in actions.items() if rank in held)
        lines += [f"Deck: {card_text(deck)}", small(key)] * bool(deck)
        lines += weakness_lines(entry.weaknesses if deck or not entry.deck else (), actions)
    return document([*lines, small(f"{'This server' if entry in server.entries else 'Built in'} · {rules} rules")])


def entry_list(server: Server, rules: str, page: int) -> Message:
    bestiary = server.bestiary
    lines = []
    for entry in bestiary.entries:
        marks = " · has a deck" * bool(entry.deck_under(rules)) + " · this server" * (entry.name in bestiary.own)
        lines.append(f"{bold(entry.name)} {bestiary.stats_of(entry, rules).hit_dice}{marks}")
    return paged("### Bestiary", lines, page, "bestiary")
