"""A great creature's deck, weaknesses and surroundings."""

from collections.abc import Container

from bot.game.combat.situation import Means
from bot.game.core import Blow, Combatant, Part, Ref, Scene, View, Who
from bot.rules.combat import Modifier, Strike
from bot.rules.core import Model, Refusal, listed, names
from bot.rules.creatures import Card, CreatureAction, Rank, Suit, Weakness, rank_of
from bot.rules.movement import Position


class Drawn(Model):
    """A card, or a face of the d6 table, and what it will do."""

    token: int
    card: Card | None = None
    face: int | None = None
    action: CreatureAction
    suit: Suit
    cue: str
    with_turn: bool = False
    """Drawn by Next, so that resolving it is the end of the turn."""
    by_house_rule: bool = False
    """The table is told so only when the card is shown."""


class Creature(Part):
    """`seen` and the revealed weaknesses are public, and so is the cue. The rest is secret."""

    deck: tuple[Card, ...] = ()
    at: int = 0
    """The index of the next card."""
    face_down: Drawn | None = None
    seen: tuple[Card, ...] = ()
    seen_before_shuffle: int = 0
    lost_ranks: tuple[Rank, ...] = ()
    grounded: bool = False
    weaknesses: tuple[Weakness, ...] = ()
    action_names: dict[Rank, str] = {}
    """Of the ranks that its weaknesses speak of."""
    subdual: int = 0
    has_acted: bool = False
    has_unseen_deck: bool = False
    """Stands for `deck` in a player's sight."""

    @property
    def is_evident(self) -> bool:
        """Secret weaknesses alone do not make a creature of anyone, or the board would give them away."""
        return bool(self.deck) or self.has_unseen_deck or self.has_acted or any(w.revealed for w in self.weaknesses)

    @property
    def to_come(self) -> list[str]:
        """Once round the deck from its top, without the ranks that it has lost."""
        return [card for card in (*self.deck[self.at :], *self.deck[: self.at]) if rank_of(card) not in self.lost_ranks]

    def public(self, seen: Container[int]) -> "Creature | None":
        known = tuple(weakness for weakness in self.weaknesses if weakness.revealed)
        ranks = {rank for weakness in known for rank in (weakness.during, weakness.loses)}
        shown = Creature(
            face_down=self.face_down and Drawn(token=0, action=_UNKNOWN_ACTION, suit="♦", cue=self.face_down.cue),
            seen=self.seen,
            lost_ranks=self.lost_ranks,
            grounded=self.grounded,
            weaknesses=known,
            action_names={rank: name for rank, name in self.action_names.items() if rank in ranks},
            subdual=self.subdual,
            has_acted=self.has_acted,
            has_unseen_deck=bool(self.deck) or self.has_unseen_deck,
        )
        # Even having the part would tell that there is something to learn.
        return None if shown == _UNREMARKABLE else shown


class Place(Model):
    who: Who
    position: Position


_UNREMARKABLE = Creature()
_UNKNOWN_ACTION = CreatureAction(name="", cues=())


def nature_of(combatant: Combatant) -> Creature:
    return combatant.part(Creature) or _UNREMARKABLE


def change_nature(scene: Scene, creature: int, **fields: object) -> Combatant:
    return scene.put(scene[creature].with_part(nature_of(scene[creature]).but(**fields)))


def is_creature(view: View, combatant: Combatant) -> bool:
    """As the whole table knows it."""
    nature = combatant.part(Creature)
    return (nature is not None and nature.is_evident) or view.rules.is_fantastic(combatant)


def is_known_creature(view: View, combatant: Combatant) -> bool:
    """As this person knows it."""
    return is_creature(view, combatant) or (view.is_referee and combatant.part(Creature) is not None)


def creatures_in(view: View) -> list[Combatant]:
    return [c for c in view.visible() if c.in_fight and is_creature(view, c)]


def creatures_to_stand_round(view: View) -> list[Combatant]:
    """Where the attack roll ignores positions, they matter only to a creature's cards."""
    rolled = "climb" in view.rules.intents("fantasy")
    return [
        c for c in creatures_in(view) if c.player is None and (rolled or nature_of(c).face_down or nature_of(c).seen)
    ]


def find_creature(view: View, ref: Ref | None) -> Combatant:
    if ref is not None:
        return view.find(ref)
    known = [c for c in view.visible() if is_known_creature(view, c)]
    present = [c for c in known if c.in_fight] or known
    if len(present) > 1:
        raise Refusal(f"Say which creature: {listed((c.name for c in present), 'or')}.")
    if not present:
        raise Refusal("There is no creature here. Name one in the creature option, or /add one, such as red dragon.")
    return present[0]


def around(view: View, creature: Combatant) -> list[Combatant]:
    """In the board's order. Its allies keep clear of it, unless they have been placed or have fought it."""
    others = [c for c in view.combatants.values() if c.id != creature.id and not c.stats.is_object]
    # With everyone on one side, the referee has not said who its allies are.
    unsorted = all(c.side == creature.side for c in others if not c.hidden)

    def is_near(c: Combatant) -> bool:
        placed = c.position != "front" or creature.id in (*c.positions, *c.closed_with)
        return c.side != creature.side or placed or (unsorted and not c.hidden and not is_creature(view, c))

    near = [c for c in others if c.in_fight and is_near(c)]
    sides = list(dict.fromkeys(c.side for c in view.combatants.values() if not c.hidden))
    return sorted(near, key=lambda c: (c.hidden, 0 if c.hidden else sides.index(c.side)))


def places_around(view: View, creature: Combatant) -> tuple[Place, ...]:
    """For everyone's eyes."""
    return tuple(
        Place(who=view.who(c), position=c.position_to(creature.id)) for c in around(view, creature) if not c.hidden
    )


def close_with_creature(scene: Scene, blow: Blow) -> None:
    for one, other in ((blow.attacker, blow.target), (blow.target, blow.attacker)):
        if not blow.strike.missile and is_creature(scene, scene[other]) and other not in scene[one].closed_with:
            scene.change(one, closed_with=(*scene[one].closed_with, other))


def weaknesses_in_play(attacker: Combatant, creature: Combatant, strike: Strike) -> list[Weakness]:
    nature = nature_of(creature)
    cued = nature.face_down and nature.face_down.card and rank_of(nature.face_down.card)
    return [
        weakness
        for weakness in nature.weaknesses
        if weakness.counts
        and weakness.position in (None, attacker.position_to(creature.id))
        and weakness.during in (None, cued)
        and (weakness.part is None or names.fold(weakness.part) == names.fold(strike.aim or ""))
    ]


def refuse_from_afar(view: View, attacker: Combatant | None, target: Combatant, means: Means) -> None:
    if not (attacker and means.by_hand) or means.intent == "other":
        return
    if attacker.position_to(target.id) == "far" and is_creature(view, target):
        raise Refusal(attacker.that(f"is far from {target.name}, out of reach. Use /shoot, or /move closer first."))


def add_weaknesses(scene: Scene, attacker: Combatant, target: Combatant, strike: Strike) -> Strike:
    if not nature_of(target).weaknesses:
        return strike
    applied = (
        Modifier(label=weakness.name if weakness.revealed else "something resists", value=weakness.bonus)
        for weakness in weaknesses_in_play(attacker, target, strike)
        if weakness.bonus
    )
    return strike.but(extras=(*strike.extras, *applied))


class RumorsHeard(Part):
    told: tuple[str, ...] = ()


def hear_rumor(scene: Scene, creature: int, rumor: str) -> None:
    told = scene[creature].part_or_blank(RumorsHeard).told
    scene.put(scene[creature].with_part(RumorsHeard(told=tuple(dict.fromkeys((*told, rumor))))))
