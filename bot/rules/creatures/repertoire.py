"""One creature's own cards, cues and d6 table, laid over the tables that all creatures share."""

from collections.abc import Mapping

from bot.rules.core import FrozenDict, Lookup, Model
from bot.rules.creatures.cards import Rank, Suit
from bot.rules.creatures.deck import CreatureAction, TableRow, Wording, deck_tables, table_row


class Repertoire(Model):
    wording: Lookup[Rank, Wording] = FrozenDict()
    area_cues: Lookup[Suit, tuple[str, ...]] = FrozenDict()
    d6: tuple[TableRow, ...] = ()

    def action(self, rank: Rank, changed: Mapping[Rank, CreatureAction]) -> CreatureAction:
        """`changed` are a server's ranks, which replace a built-in creature's words but never a referee's own card."""
        shared, wording = changed.get(rank) or deck_tables().ranks[rank], self.wording.get(rank)
        return wording.over(shared) if wording and (wording.is_own or rank not in changed) else shared

    def cues_of(self, suit: Suit) -> tuple[str, ...]:
        return self.area_cues.get(suit) or deck_tables().areas[suit].cues

    def row(self, face: int) -> TableRow:
        return next((row for row in self.d6 if face in row.faces), None) or table_row(face)

    @property
    def rows(self) -> list[TableRow]:
        """The whole d6 table, with each row's faces as they now are."""
        faces: dict[TableRow, tuple[int, ...]] = {}
        for face in range(1, 7):
            faces[self.row(face)] = (*faces.get(self.row(face), ()), face)
        return [row.but(faces=its) for row, its in faces.items()]
