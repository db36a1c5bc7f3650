"""Playing cards, written as they are shown: 7♥, A♠, 10♦, Q♣."""

import re
from typing import Annotated, Literal

from pydantic import StringConstraints

from bot.rules.core import Refusal, limits, quote

Rank = Literal["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q"]
Suit = Literal["♦", "♥", "♠", "♣"]
Card = Annotated[str, StringConstraints(pattern=r"^(A|[2-9]|10|J|Q)[♦♥♠♣]$")]

RANKS: tuple[Rank, ...] = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q")
SUITS: tuple[Suit, ...] = ("♦", "♥", "♠", "♣")

_RANK_WORDS = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen")
_RANKS = {"1": RANKS[0], "t": RANKS[9]} | {
    spelling: rank for rank, word in zip(RANKS, _RANK_WORDS, strict=True) for spelling in (rank.lower(), word)
}
_SUIT_WORDS = (
    "♦ ♢ d diamond diamonds",
    "♥ ♡ ❤ h heart hearts",
    "♠ ♤ s spade spades",
    "♣ ♧ c club clubs square squares",
)
_SUITS = {spelling: suit for suit, words in zip(SUITS, _SUIT_WORDS, strict=True) for spelling in words.split()}
_CARD = re.compile(
    rf"(?P<rank>king|k|{'|'.join(sorted(_RANKS, key=len, reverse=True))})\s*(?:of\s+)?"
    rf"(?P<suit>[♦♢♥♡❤♠♤♣♧]|(?:{'|'.join(sorted(_SUITS, key=len, reverse=True))})(?![a-z]))"
)


def rank_of(card: str) -> Rank:
    return RANKS[RANKS.index(card[:-1])]


def suit_of(card: str) -> Suit:
    return SUITS[SUITS.index(card[-1])]


def read_rank(text: str) -> Rank:
    if rank := _RANKS.get(text.strip().lower()):
        return rank
    raise Refusal(f"{quote(text)} is not a rank. Ranks run from Ace to Queen: A, 2 to 10, J, Q.")


def _lowered(text: str) -> str:
    return text.lower().replace("\ufe0f", "").replace("\ufe0e", "")


def read_suit(text: str) -> Suit:
    if suit := _SUITS.get(_lowered(text).strip()):
        return suit
    raise Refusal(f"{quote(text)} is not a suit. The suits are ♦, ♥, ♠ and ♣, or diamonds, hearts, spades and clubs.")


def read_card(text: str) -> str:
    found = _CARD.fullmatch(_lowered(text).strip())
    if found is None or found["rank"] not in _RANKS:
        raise Refusal(f"{quote(text)} is not a card. Write a rank from Ace to Queen and a suit, such as AS or 7h.")
    return _RANKS[found["rank"]] + _SUITS[found["suit"]]


def read_deck(text: str) -> tuple[str, ...]:
    rest = _lowered(text)[: 10 * limits.STAT_LINE]
    cards: list[str] = []
    while rest := re.sub(r"^(?:[\s,;]|and\b)+", "", rest):
        found = _CARD.match(rest)
        word = re.split(r"[\s,;]", rest)[0]
        if word.startswith("joker") or (found and found["rank"] in ("k", "king")):
            raise Refusal(f"A deck has no kings or jokers, so leave out {quote(found[0].upper() if found else word)}.")
        if found is None:
            raise Refusal(f"{quote(word)} is not a card. Write a rank and a suit, such as AS, 7h or queen of clubs.")
        card = _RANKS[found["rank"]] + _SUITS[found["suit"]]
        if card in cards:
            raise Refusal(f"{card} is repeated: a deck holds each card only once.")
        cards.append(card)
        rest = rest[found.end() :]
    if not any(rank_of(card) == "A" for card in cards):
        raise Refusal("Every deck needs an Ace, which is the creature's rest. Add one, such as AS.")
    return tuple(cards)
