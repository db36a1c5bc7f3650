"""Treasure and experience, from the referee's first look to their entries in the ledger."""

import math
from collections.abc import Collection, Sequence
from fractions import Fraction

from bot.game.campaign import ledger, wounds
from bot.game.campaign.books import Books
from bot.game.campaign.enrolment import characters_of
from bot.game.campaign.state import MOST_AMOUNT, PARTY_PURSE, RosterEntry
from bot.game.core import Combatant, Encounter, Stale
from bot.game.dungeon import victory
from bot.game.dungeon.state import Gain, Lair, Spoils
from bot.rules.characters import levels
from bot.rules.core import Dice, Refusal, counted, limits, rulebook
from bot.rules.dungeon import treasure
from bot.rules.dungeon.treasure import Hoard

MOST_KEPT = 20
"""Of fights, and again of rooms."""
DEED = "give out treasure and experience"
_TOO_OLD = "That button is out of date: it was too long ago. Use /ledger add."


def _new(books: Books, name: str, encounter: int | None) -> Spoils:
    alike = [each for each in books.all(Spoils) if (each.encounter is None) == (encounter is None)]
    if len(alike) >= MOST_KEPT:
        oldest = min(alike, key=lambda each: each.encounter or each.id)
        if encounter and encounter < (oldest.encounter or 0):  # it may have been paid, and forgotten
            raise Stale(_TOO_OLD)
        books.discard(oldest)
    return Spoils(id=books.new_id(), name=name, encounter=encounter)


def find(books: Books, key: int) -> Spoils:
    books.require_referee(DEED)
    if not isinstance(found := books.records.get(key), Spoils):
        raise Stale(_TOO_OLD)
    return found


def of_fight(books: Books, encounter: Encounter, dice: Dice) -> Spoils:
    """The monsters and the sharers are counted afresh, since the fight may have been reopened."""
    books.require_referee(DEED)
    if encounter.header.open:
        raise Stale("That button is out of date: the fight has been reopened. End it first.")
    party, foes = victory.sides_of(encounter.combatants.values())
    beaten = [(foe, members) for foe in foes if (members := victory.overcome(foe))]
    known = next((each for each in books.all(Spoils) if each.encounter == encounter.id), None)
    if known is None:
        at = encounter.header.part(victory.FoughtAt)
        known = _new(books, encounter.header.name or "A fight", encounter.id).but(
            depth=at and at.depth, lair=_lair_of(foes, dice, sought=at is not None), carried=_purses(beaten, dice)
        )
    monsters = tuple(_gain(foe, members) for foe, members in beaten)
    return books.put(known.but(monsters=monsters, sharers=victory.sharers(books, party)))


def _gain(foe: Combatant, members: int) -> Gain:
    dice = levels.dice_for_xp(foe.stats)
    level = max(math.ceil(dice), foe.stats.level)
    return Gain(xp=int(dice * members * rulebook().characters.xp_a_hit_die), level=level)


def _lair_of(foes: Sequence[Combatant], dice: Dice, *, sought: bool) -> Lair | None:
    """Wanderers may be far from home, and the monsters of a set fight are not."""
    for foe in sorted(foes, key=lambda foe: -foe.stats.hit_dice.quarters):
        if owner := treasure.owner_of(foe.stats):
            at_home = not sought or treasure.comes_up(owner.in_lair, dice)
            return Lair(type=owner.type, more_gold=owner.more_gold, is_at_home=at_home)
    return None


def _purses(beaten: Sequence[tuple[Combatant, int]], dice: Dice) -> int:
    gold = 0
    for purse in filter(None, (treasure.purse_of(foe.stats) for foe, members in beaten for _ in range(members))):
        with dice.afresh():
            gold += purse.roll(dice)
    return gold


def unguarded(books: Books, depth: int, dice: Dice) -> Spoils:
    found = _new(books, "An unguarded room", None).but(depth=depth, sharers=tuple(e.id for e in characters_of(books)))
    return with_hoard(books, found, dice)


def _usual_source(spoils: Spoils) -> str:
    if spoils.lair and spoils.lair.is_at_home:
        return spoils.lair.type
    return "" if spoils.carried else str(spoils.depth or 1)


def with_hoard(books: Books, spoils: Spoils, dice: Dice, source: str | None = None) -> Spoils:
    """With no `source`, a hoard that has been rolled stays as it is."""
    if source is None and spoils.hoard:
        return spoils
    source = _usual_source(spoils) if source is None else source
    kind = treasure.unguarded_at(int(source)) if source.isdecimal() else treasure.tables().types.get(source)
    more = spoils.lair.more_gold if spoils.lair and spoils.lair.type == source else 0
    hoard = (treasure.roll_hoard(kind, dice) if kind else Hoard()).with_gold(spoils.carried + more)
    return books.put(spoils.but(source=source if kind else "", hoard=hoard, rolls=spoils.rolls + 1))


def entries_of(spoils: Spoils) -> list[int]:
    return [*filter(None, (spoils.hoard_in, spoils.xp_for_monsters_in, spoils.xp_for_hoard_in))]


def less_reversals(books: Books, spoils: Spoils, reversed_entries: Collection[int]) -> Spoils:
    """What was reversed in the ledger can be given again."""
    fields = ("hoard_in", "xp_for_monsters_in", "xp_for_hoard_in")
    return books.put(spoils.but(**{field: None for field in fields if getattr(spoils, field) in reversed_entries}))


def require_not_given(spoils: Spoils) -> Spoils:
    if spoils.hoard_in:
        raise Refusal(f"That treasure was given in entry {spoils.hoard_in}. Reverse that to give it again.")
    return spoils


def _sharers(books: Books, spoils: Spoils) -> list[RosterEntry]:
    found = [e for e in map(books.records.get, spoils.sharers) if isinstance(e, RosterEntry) and not e.dead]
    if not found:
        raise Refusal("No character of the roster came through it, so nobody can have a share. Use /ledger add.")
    return found


def give_hoard(books: Books, spoils: Spoils, rolls: int, *, shared: bool) -> Spoils:
    """What will not divide is the party's."""
    if require_not_given(spoils).rolls != rolls or spoils.hoard is None:
        raise Stale("That button is out of date: the treasure has been rolled again. Press Treasure to see it.")
    if not (gold := min(spoils.hoard.gold, MOST_AMOUNT)):
        raise Refusal("That treasure is worth no gold, so there is nothing for the ledger.")
    sharers = _sharers(books, spoils) if shared else []
    amounts = {(entry.id, entry.name): gold // len(sharers) for entry in sharers}
    amounts[PARTY_PURSE, ledger.PARTY] = gold - sum(amounts.values())
    postings = ledger.post(books, "gold", amounts, f"Treasure: {spoils.name}")
    return books.put(spoils.but(hoard_in=postings[0].entry))


def award_xp(books: Books, spoils: Spoils) -> Spoils:
    """For the monsters and for treasure that has been given, unless either has been awarded already."""
    monsters = () if spoils.xp_for_monsters_in else spoils.monsters
    gold = spoils.hoard.gold if spoils.hoard and spoils.hoard_in and not spoils.xp_for_hoard_in else 0
    if not (monsters or gold):
        if done := spoils.xp_for_hoard_in or spoils.xp_for_monsters_in:
            raise Refusal(f"That experience was awarded in entry {done}. Reverse that to award it again.")
        raise Refusal("No monster was overcome and no treasure has been given, so there is no experience to award.")
    level = spoils.depth or max((each.level for each in spoils.monsters), default=1)
    gains = [*monsters, Gain(xp=gold * rulebook().characters.xp_a_gold_piece, level=level)]
    sharers, amounts = _sharers(books, spoils), {}
    for entry in sharers:
        stats = wounds.stats_of(entry, books.server.bestiary, books.charter.rules)
        earned = levels.xp_earned(stats, ((Fraction(each.xp, len(sharers)), each.level) for each in gains))
        amounts[entry.id, entry.name] = min(earned, MOST_AMOUNT)
    if not any(amounts.values()):
        raise Refusal("That is too little experience to go round.")
    parts = [f"{sum(each.xp for each in monsters):,} for monsters"] * bool(monsters)
    parts += [f"{gains[-1].xp:,} for treasure"] * bool(gold)
    reason = f"{spoils.name}: {' and '.join(parts)}, in {counted(len(sharers), 'share')}"
    postings = ledger.post(books, "xp", amounts, reason[: limits.NOTE])
    paid = ["xp_for_monsters_in"] * bool(monsters) + ["xp_for_hoard_in"] * bool(gold)
    return books.put(spoils.but(**dict.fromkeys(paid, postings[0].entry)))
