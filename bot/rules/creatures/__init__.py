"""The bestiary, and the cards by which great creatures fight."""

from bot.rules.creatures.bestiary import Bestiary, Entry, built_in
from bot.rules.creatures.cards import RANKS, SUITS, Card, Rank, Suit, rank_of, read_deck, read_rank, suit_of
from bot.rules.creatures.deck import (
    CreatureAction,
    Effect,
    TableRow,
    Weakness,
    Wording,
    cue_for,
    deck_tables,
    effect_of,
    read_weakness,
    table_row,
)
from bot.rules.creatures.repertoire import Repertoire
from bot.rules.statline.reader import Reading
