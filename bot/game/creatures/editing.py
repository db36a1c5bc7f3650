"""The changes that the forms of /bestiary edit make to one entry. None touches any other."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from bot.game.core import Server, Stale
from bot.game.creatures.own_actions import marked
from bot.game.creatures.server_bestiary import copy_of, offers_for, save_entry, with_block
from bot.game.creatures.weaknesses import with_weakness
from bot.rules.combat.specials import checked_specials
from bot.rules.core import FrozenDict, Refusal, Stats, limits, names, quote
from bot.rules.core.vocabulary import by_phrase, phrase
from bot.rules.creatures import (
    RANKS,
    CreatureAction,
    Entry,
    Rank,
    Suit,
    TableRow,
    Weakness,
    Wording,
    effect_of,
    rank_of,
)
from bot.rules.creatures.bestiary import special_lines
from bot.rules.creatures.printed_damage import with_line
from bot.rules.creatures.typed_actions import ACE_RESTS, read_cues, read_effect
from bot.rules.ruleset import rulesets


def require_free(server: Server, name: str) -> None:
    if taken := server.bestiary.exact(name):
        raise Refusal(f"The bestiary already has {taken.name}. Pick another name for the new creature.")
    if phrase(name) in by_phrase():
        raise Refusal(f"{quote(name)} already means something in a stat line. Pick another name.")


def copied(server: Server, like: str, typed_name: str) -> Server:
    name, source = names.clean(typed_name), server.bestiary.find(like)
    require_free(server, name)
    return _with_new(server, copy_of(source, name))


def _with_new(server: Server, entry: Entry) -> Server:
    if len(server.entries) >= limits.SERVER_ENTRIES:
        raise Refusal(f"A server can keep at most {limits.SERVER_ENTRIES} entries. Delete one first.")
    return server.but(entries=(*server.entries, entry))


def created(server: Server, name: str, like: str | None, line: str | None, about: str | None) -> Server:
    """With `like`, the line only amends that entry's stats."""
    require_free(server, name)
    if like is None and line is None:
        raise Refusal("Give its stats, such as 7 HD, hide, fantasy, or name an entry to start from.")
    server = server if like is None else copied(server, like, name)
    return save_entry(server, name, line, lambda entry: entry.but(about=_about(about)) if about else entry)


def _about(typed: str | None) -> str:
    return names.clean(typed, "A description", limits.NOTE) if typed else ""


def described(entry: Entry, about: str | None, appearing: str | None, note: str | None) -> Entry:
    entry = entry.but(note=names.clean(note, "A note", limits.BLOCK_NOTE) if note else "")
    return entry.but(about=_about(about), appearing=appearing and names.clean(appearing, "The number appearing"))


def restatted(server: Server, entry: Entry, rules: str, line: str) -> Entry:
    """The line replaces its stats under these rules. Under the others it gains and loses the same terms."""
    bestiary = server.bestiary
    reading = bestiary.reading(line, rules)
    was, now = bestiary.stats_of(entry, rules).line(), reading.stats.line()
    entry = with_block(entry, reading.unused, reading.stats)
    if was == now:
        return entry
    old, new = was.split(", "), now.split(", ")
    gained = ", ".join(term for term in new if term not in old)

    def under(other: str) -> str:
        terms = bestiary.stats_of(entry, other).line().split(", ")
        if terms == old:
            return now
        kept = ", ".join(term for term in terms if term in new or term not in old)
        stats = bestiary.read(kept, other) if kept else Stats()
        return (bestiary.read(gained, other, stats) if gained else stats).line()

    lines = {other: under(other) for other in rulesets()}
    if max(map(len, lines.values())) > limits.STAT_LINE:
        raise Refusal(f"Written out in full, those stats are over {limits.STAT_LINE} characters. Leave some out.")
    instead = FrozenDict({other: its for other, its in lines.items() if its != now})
    return entry.but(stats=now, under=FrozenDict(), instead=instead)


def with_specials(entry: Entry, typed: Iterable[str]) -> Entry:
    """With no lines it has none, even where the built-in entry of its name has some."""
    lines = checked_specials(typed) or ("none",) * bool(special_lines(entry.but(specials=())))
    return entry if lines == special_lines(entry) else entry.but(specials=lines)


def with_offer_taken(entry: Entry, key: str) -> Entry:
    offer = next((each for each in offers_for(entry) if each.key == key), None)
    if offer is None:
        raise Stale("That button is out of date: the entry has that already, or its note no longer tells of it.")
    return entry.but(specials=with_line(special_lines(entry), offer.line))


@dataclass(frozen=True)
class TypedAction:
    """What is None stays as it is."""

    name: str | None = None
    cues: str | None = None
    """One on each line."""
    effect: str | None = None

    def over(self, old: CreatureAction) -> CreatureAction:
        name = old.name if self.name is None else names.clean(self.name, "An action's name")
        cues = old.cues if self.cues is None else read_cues(self.cues.splitlines())
        if self.effect is None or self.effect == effect_of(old):
            return old.but(name=name, cues=cues)
        return read_effect(self.effect, name, cues)


def with_action(server: Server, entry: Entry, rank: Rank, typed: TypedAction) -> Entry:
    """A card that is changed at all becomes wholly the creature's own, as it was shown in the form."""
    old = entry.repertoire.action(rank, server.ranks)
    new = typed.over(old)
    if rank == "A" and (new.strikes or new.flies):
        raise Refusal(ACE_RESTS)
    if new == old:
        return entry
    wording = Wording(name=new.name, cues=new.cues) if rank == "A" else Wording(**dict(new) | {"save": new.save or 0})
    return entry.but(wording=FrozenDict(entry.wording | {rank: marked(rank, wording)}))


def with_card(server: Server, entry: Entry, rank: Rank, suit: Suit, typed: TypedAction) -> Entry:
    """A first card brings the Ace that every deck needs."""
    if rank + suit in entry.deck:
        raise Refusal(f"Its deck already has {rank}{suit}. Pick another rank or area, or edit that card.")
    changed = with_action(server, entry, rank, typed)
    if changed != entry and rank in map(rank_of, entry.deck):
        raise Refusal(
            f"Its deck already has a card of rank {rank}, and cards of one rank share their name, cues and effect. "
            "Leave those empty, or pick another rank."
        )
    ace = () if entry.deck or rank == "A" else (f"A{suit}",)
    deck = sorted((*ace, *entry.deck, rank + suit), key=lambda card: RANKS.index(rank_of(card)))
    return changed.but(deck=tuple(deck))


def with_area(entry: Entry, rank: Rank, suit: Suit) -> Entry:
    """For a rank of which it has one card."""
    if sum(rank_of(card) == rank for card in entry.deck) > 1:
        raise Refusal(f"Its deck now has several cards of rank {rank}. Remove one and add another to change its area.")
    return entry.but(deck=tuple(rank + suit if rank_of(card) == rank else card for card in entry.deck))


def without_card(entry: Entry, card: str) -> Entry:
    """The rank's words are kept, in case the card is put back."""
    deck = tuple(other for other in entry.deck if other != card)
    if deck and "A" not in map(rank_of, deck):
        raise Refusal("Every deck needs an Ace, which is the creature's rest, so the last Ace can only go last of all.")
    return entry.but(deck=deck)


def with_area_cues(entry: Entry, typed: Mapping[Suit, str | None]) -> Entry:
    return entry.but(area_cues=FrozenDict({suit: read_cues(cues.splitlines()) for suit, cues in typed.items() if cues}))


def _faces(typed: str) -> tuple[int, ...]:
    text = re.sub(r"([1-6]) ?(?:-|to) ?([1-6])", _spelled_out, names.fold(typed))
    if not re.fullmatch(r"[1-6](?:(?:[ ,]|and|or)+[1-6])*", text):
        raise Refusal(f"{quote(typed)} does not name faces of a d6. Write them as 6, or 4, 5, or 1-3.")
    return tuple(sorted(set(map(int, re.findall("[1-6]", text)))))


def _spelled_out(span: re.Match[str]) -> str:
    low, high = sorted(map(int, span.groups()))
    return " ".join(map(str, range(low, high + 1)))


def with_row(entry: Entry, old: TableRow, typed_faces: str, suit: Suit, typed: TypedAction) -> Entry:
    """It takes its faces from the other rows, and those that it gives up go back to the usual table."""
    new = TableRow(faces=_faces(typed_faces), suit=suit, action=typed.over(old.action))
    rows = [new]
    for row in without_row(entry, old).d6:
        if not (left := tuple(face for face in row.faces if face not in new.faces)):
            raise Refusal(f"That would leave {quote(row.action.name)} with no face. Move or remove that row first.")
        rows.append(row.but(faces=left))
    return entry.but(d6=tuple(sorted(rows, key=lambda row: row.faces)))


def without_row(entry: Entry, gone: TableRow) -> Entry:
    return entry.but(d6=tuple(row for row in entry.d6 if gone.faces[0] not in row.faces))


def with_changed_weakness(entry: Entry, old: Weakness | None, new: Weakness) -> Entry:
    if any(each != old and names.fold(each.name) == names.fold(new.name) for each in entry.weaknesses):
        raise Refusal(f"It already has a weakness called {quote(new.name)}. Pick another name, or edit that one.")
    if not (new.bonus or new.loses or new.grounds):
        raise Refusal("A weakness needs a bonus, or something that a hit does.")
    if old is None:
        return entry.but(weaknesses=with_weakness(entry.weaknesses, new))
    return entry.but(weaknesses=tuple(new if each == old else each for each in entry.weaknesses))
