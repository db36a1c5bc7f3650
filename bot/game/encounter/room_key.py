"""A whole room's key: reading it, bringing everyone in at once, and saving them in the bestiary."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from bot.game.campaign import standing
from bot.game.campaign.books import CampaignAction
from bot.game.combat import arrivals
from bot.game.core import Scene, SecretPart, Server, Stale
from bot.game.creatures import server_bestiary
from bot.game.encounter import printed_attacks
from bot.game.encounter.as_printed import with_note
from bot.rules.core import Refusal, capitalized, limits, names, plural_of, quote
from bot.rules.creatures import Bestiary, Reading
from bot.rules.statline.keys import blocks_in

_REMEMBERED = 50


@dataclass(frozen=True)
class Occupant:
    name: str
    line: str
    """In the bot's own terms."""
    kind: str | None = None
    note: str = ""
    remarks: tuple[str, ...] = ()


@dataclass(frozen=True)
class Room:
    occupants: tuple[Occupant, ...]
    side: str | None = None
    left_out: tuple[str, ...] = ()
    """The lines of the key that hold no stats."""


def read_key(key: str, bestiary: Bestiary, rules: str, side: str | None = None) -> Room:
    """Refused whole, with the faults of every block."""
    if len(key) > limits.KEY:
        raise Refusal(f"A key can have at most {limits.KEY:,} characters; that one has {len(key):,}.")
    blocks, others = blocks_in(key, bestiary.spellings)
    if not blocks:
        raise Refusal("I find no stat block there. One reads like: 5 Marsh Wardens (AC 6, HD 2, hp 9 each, ML 8).")
    if len(blocks) > limits.KEY_BLOCKS:
        raise Refusal(f"A key can have at most {limits.KEY_BLOCKS} stat blocks; that one has {len(blocks)}.")
    occupants, faults = [], []
    for block in blocks:
        try:
            occupants.append(_occupant(bestiary.reading(block, rules)))
        except Refusal as fault:
            faults.append(f"In {quote(block, 30)}: {' '.join(str(fault).splitlines())}")
    if faults:
        raise Refusal("\n".join(faults))
    return Room(tuple(occupants), side and names.clean(side, "A side's name"), tuple(others))


def _occupant(reading: Reading) -> Occupant:
    stats = reading.stats
    kind = stats.kind or stats.troop
    name = reading.label or (plural_of(kind)[: limits.NAME] if kind and stats.count > 1 else kind)
    if name is None:
        raise Refusal(f"It has no name. Put one of at most {limits.NAME} characters before its figures, with a colon.")
    return Occupant(capitalized(names.clean(name)), stats.line(), stats.kind, reading.unused, reading.remarks)


class KeysAdded(SecretPart):
    tokens: tuple[int, ...] = ()
    """Of the previews whose occupants have come in."""


@dataclass(frozen=True)
class AddRoom(CampaignAction):
    label = "arrival"

    room: Room
    token: int
    hidden: bool = False

    def apply(self, scene: Scene) -> None:
        added = scene.header.part_or_blank(KeysAdded).tokens
        if self.token in added:
            raise Stale("That button is out of date: they have been added already.")
        standing.counting_books(scene)
        scene.remember(KeysAdded(tokens=(*added[-_REMEMBERED:], self.token)))
        side = arrivals.side_named(scene, self.room.side, None)
        for each in self.room.occupants:
            stats = scene.server.bestiary.stored(each.line, scene.rules.key).but(kind=each.kind)
            name = arrivals.one_more(scene, each.name, hidden=self.hidden)
            newcomer = arrivals.recruit(scene, name, stats, side, hidden=self.hidden)
            arrivals.enter(scene, [printed_attacks.armed(scene, with_note(newcomer, each.note), each.note)])
            printed_attacks.tell_of(scene, [newcomer], each.note)


def saved(server: Server, occupants: Sequence[Occupant]) -> Server:
    """An entry is one of its kind, so it has no count and no list of hit points."""
    before = server
    for each in occupants:
        stats = server.bestiary.stored(each.line, server.rules).but(count=1, each_hp=())
        noted = partial(server_bestiary.with_block, note=each.note, stats=stats)
        server = server_bestiary.save_entry(server, each.name, stats.line(), noted)
    if all(entry in before.entries for entry in server.entries):
        raise Stale("That button is out of date: they are in the bestiary already.")
    return server
