"""Ships in a fight: rigging, crew, fire, and those aboard."""

from collections.abc import Container
from typing import Literal

from pydantic import NonNegativeInt

from bot.game.combat import harm
from bot.game.combat.conditions import impose
from bot.game.combat.situation import Means
from bot.game.core import Combatant, Event, LastingPart, Part, Scene, View, Who
from bot.rules.core import Condition, Faces, Refusal, rulebook
from bot.rules.siege import CrewCheck, Desertion, is_ship, ships

OVERBOARD, FALLING = "in the water", "falling"


class Vessel(LastingPart):
    lost_move: NonNegativeInt = 0
    failures: int = 0
    """Crew checks failed in a row."""
    abandoned: Desertion | None = None
    burning: bool = False
    anchored: bool = False
    sailed: int = 0
    """Moves spent in this turn."""
    prow_engine: str | None = None
    """For a ship with room for only one: the one that it last fired."""

    def kept(self) -> "Vessel | None":
        damage = Vessel(lost_move=self.lost_move, abandoned=self.abandoned)
        return None if damage == _SOUND else damage

    def described(self) -> str:
        return ", ".join([f"{self.lost_move} Move lost"] * bool(self.lost_move) + ["no crew"] * bool(self.abandoned))


class Aboard(Part):
    ship: int
    boarder: bool = False
    """It came to fight, and takes up none of the ship's capacity."""

    def public(self, seen: Container[int]) -> "Aboard":
        return self if self.ship in seen else self.but(ship=0)


class RiggingRolled(Event):
    ship: Who
    face: int
    lost: bool


class CrewChecked(Event):
    ship: Who
    check: CrewCheck
    fire: bool = False


class CrewDeserted(Event):
    ship: Who
    faces: Faces


class ShipNews(Event):
    ship: Who
    news: Literal["ignited", "burns", "burns unfought", "anchored", "under way", "repaired"]


_SOUND = Vessel()


def vessel(ship: Combatant) -> Vessel:
    return ship.part(Vessel) or _SOUND


def refit(scene: Scene, ship: int, **fields: object) -> Combatant:
    return scene.put(scene[ship].with_part(vessel(scene[ship]).but(**fields)))


def move_left(ship: Combatant) -> int:
    return max(ships.full_move(ship.stats) - vessel(ship).lost_move, 0)


def why_still(ship: Combatant) -> str | None:
    """Why it is not moving, if it is not."""
    state = vessel(ship)
    return "at anchor" if state.anchored else "adrift" if state.abandoned or not move_left(ship) else None


def require_afloat(ship: Combatant) -> Combatant:
    if ship.fallen:
        raise Refusal(f"{ship.name} has sunk. The referee can raise it with /heal.")
    return ship


def require_crew(ship: Combatant) -> Combatant:
    if vessel(require_afloat(ship)).abandoned:
        raise Refusal(f"{ship.name} has been abandoned. The referee can give it a new crew with /ship repair.")
    return ship


def require_way(ship: Combatant, deed: str) -> None:
    if vessel(require_crew(ship)).anchored:
        raise Refusal(f"{ship.name} is at anchor, and cannot {deed}. Weigh anchor with /ship anchor.")
    if not move_left(ship):
        raise Refusal(f"{ship.name} has no Move left, and cannot {deed}. The referee can mend it with /ship repair.")


def spend_moves(scene: Scene, ship: int, moves: int) -> Combatant:
    after = refit(scene, ship, sailed=vessel(scene[ship]).sailed + moves)
    if vessel(after).sailed > move_left(after):
        scene.remind(after, "has made more moves in this turn than its Move allows.")
    return scene.put(after.did(moved=True))


def carrier_of(view: View, combatant: Combatant) -> Combatant | None:
    aboard = combatant.part(Aboard)
    return view.combatants.get(aboard.ship) if aboard else None


def aboard(view: View, ship: Combatant) -> list[Combatant]:
    """Those on it whom this person can see."""
    return [c for c in view.visible() if c.parts and not c.fallen and carrier_of(view, c) is view[ship.id]]


def berths_taken(view: View, ship: Combatant) -> int:
    return sum(c.health.standing for c in aboard(view, ship) if c.part(Aboard) == Aboard(ship=ship.id))


def berths_free(view: View, ship: Combatant) -> int:
    return max(ships.capacity(ship.stats) - berths_taken(view, ship), 0)


def can_board(view: View, troops: Combatant, ship: Combatant) -> bool:
    deck = carrier_of(view, troops)
    return not ships.is_aloft(ship) or ships.can_fly(troops) or (deck is not None and ships.is_aloft(deck))


def take_hit(scene: Scene, target: int) -> None:
    """One HD; and if it still floats, perhaps a Move, and then the crew's nerve."""
    ship = scene[target]
    health = ship.health.hurt(1)
    if not health.standing:
        return harm.set_health(scene, target, health)
    # The rigging comes first, so that the line of health shows the Move that is left.
    (face,) = scene.dice.roll(1)
    lost = face <= rulebook().ships.rigging_hit_on and move_left(ship) > 0
    refit(scene, target, lost_move=vessel(ship).lost_move + lost)
    harm.set_health(scene, target, health)
    scene.emit(RiggingRolled(ship=scene.who(ship), face=face, lost=lost))
    if not vessel(ship).abandoned:
        check_crew(scene, target)
    return None


def check_crew(scene: Scene, target: int, *, bonus: int = 0, fire: bool = False) -> None:
    ship = scene[target]
    check = ships.check_crew(ship, scene.dice, bonus)
    scene.emit(CrewChecked(ship=scene.who(ship), check=check, fire=fire))
    failures = 0 if check.passed else vessel(ship).failures + 1
    refit(scene, target, failures=failures, burning=not check.passed if fire else vessel(ship).burning)
    if fire and not check.passed:
        harm.deal_damage(scene, target, 1)
    if failures >= rulebook().ships.failures_to_abandon and not scene[target].fallen:
        faces = scene.dice.roll(2)
        refit(scene, target, abandoned=ships.desertion(faces), failures=0)
        scene.emit(CrewDeserted(ship=scene.who(ship), faces=faces))


def burn(scene: Scene, target: int, news: Literal["ignited", "burns"]) -> None:
    ship = refit(scene, target, burning=True)
    unfought = vessel(ship).abandoned is not None
    scene.emit(ShipNews(ship=scene.who(ship), news="burns unfought" if unfought else news))
    if unfought:
        harm.deal_damage(scene, target, 1)
    else:
        check_crew(scene, target, fire=True)


def renew_moves_and_fires(scene: Scene) -> None:
    for ship in [c for c in scene.combatants.values() if c.parts and is_ship(c.stats)]:
        if vessel(ship).sailed:
            refit(scene, ship.id, sailed=0)
        if vessel(ship).burning and ship.in_fight:
            burn(scene, ship.id, "burns")


def cast_off_those_aboard(scene: Scene, gone: int) -> None:
    ship = scene[gone]
    if not is_ship(ship.stats) or (not ship.in_fight and not ship.fallen):
        return
    refit(scene, gone, burning=False, anchored=False, failures=0)
    for passenger in [c for c in scene.combatants.values() if (place := c.part(Aboard)) and place.ship == gone]:
        scene.put(passenger.without(Aboard))
        if ship.fallen and not passenger.fallen:
            impose(scene, passenger.id, Condition(name=FALLING if ships.is_aloft(ship) else OVERBOARD))


def require_same_deck(view: View, attacker: Combatant | None, target: Combatant, means: Means) -> None:
    if not (attacker and means.by_hand and (attacker.parts or target.parts)):
        return
    decks = [carrier_of(view, party) for party in (attacker, target)]
    # Someone who was never embarked may be anywhere, so only two decks or an airship's are known to be apart.
    known = [deck for deck in decks if deck and not deck.hidden]
    apart = decks[0] is not decks[1] and (len(known) == 2 or any(map(ships.is_aloft, known)))
    if apart and not any(map(ships.can_fly, (attacker, target))):
        raise Refusal(f"{attacker.name} and {target.name} are not on the same deck. Use /shoot, or /ship board first.")


def is_abandoned(ship: Combatant) -> bool:
    return vessel(ship).abandoned is not None
