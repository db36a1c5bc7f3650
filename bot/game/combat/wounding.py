"""What the hits of an attack come to, given the attacker's damage and the target's defenses."""

from bot.game.combat import harm
from bot.game.combat.harm import NoEffect
from bot.game.combat.specials import sear, specials_of
from bot.game.core import Blow, Combatant, Event, Part, Scene, View, Who
from bot.rules.combat.effects import Throw
from bot.rules.combat.specials import WEAPONS
from bot.rules.core import Faces, Health, Item, vocabulary
from bot.rules.core.company import Company
from bot.rules.core.fighter import INVISIBLE, MISSILE_PROOF

ONE_DIE = Throw(dice=1)


class DamageDealt(Event):
    """Where it is not simply a die, or a hit, for each hit."""

    who: Who
    amount: int
    each: str = ""
    """The dice of one hit."""
    halved: bool = False
    in_hits: bool = False


class SeenProof(Part):
    """The weapons that the table has seen do nothing to it. None is an attack with no weapon."""

    weapons: tuple[Item | None, ...] = ()


def share_taken(view: View, attacker: Combatant, target: Combatant, blow: Blow) -> str:
    strike = blow.strike
    if strike.missile and target.foremost_has(MISSILE_PROOF) and not (strike.weapon and strike.weapon.plus > 0):
        return "none"
    return specials_of(view, target).share_taken(attacker.stats, strike.weapon, missile=strike.missile)


def damage_of(view: View, attacker: Combatant, blow: Blow) -> Throw:
    specials, weapon = specials_of(view, attacker), blow.strike.weapon
    throw = ONE_DIE if blow.strike.missile else specials.damage or ONE_DIE
    more = specials.with_magic_weapons if weapon and weapon.plus > 0 else 0
    return throw.but(plus=throw.plus + more) if more else throw


def wound(scene: Scene, blow: Blow, hits: int) -> None:
    if not hits:
        return
    attacker, target, weapon = scene[blow.attacker], scene[blow.target], blow.strike.weapon
    share, throw = share_taken(scene, attacker, target, blow), damage_of(scene, attacker, blow)
    if share == "none":
        scene.dice.take_the_rest()
        proof = target.part_or_blank(SeenProof)
        scene.put(target.with_part(proof.but(weapons=tuple(dict.fromkeys((*proof.weapons, weapon))))))
        scene.emit(NoEffect(who=scene.who(target), splits=WEAPONS in specials_of(scene, target).split_by))
        return
    element = vocabulary.word(weapon.name).element if weapon else None
    halved, health = share == "half", target.health
    faces: Faces = ()
    if health.scale == "HP" and (halved or throw != ONE_DIE):
        health, faces = _after_dice(scene, target, hits, throw, halved=halved)
    else:
        if halved:
            hits //= 2
            scene.emit(DamageDealt(who=scene.who(target), amount=hits, halved=True, in_hits=True))
        health, faces = health.struck(hits, scene.dice)
    if target.conditions and target.side != attacker.side:
        health = _sparing_the_unseen(target, health)
    if element in specials_of(scene, target).stopped_by:
        sear(scene, target.id, standing=health.lost - target.health.lost + (health.damage > 0))
    if hits:
        harm.set_health(scene, target.id, health, faces)


def _after_dice(scene: Scene, target: Combatant, hits: int, throw: Throw, *, halved: bool) -> tuple[Health, Faces]:
    """It is the total that is halved, so the odd points of two hits make one more."""
    health, rolled, dealt = target.health, 0, 0
    faces: Faces = ()
    for _ in range(hits):
        amount, own = throw.roll(1, scene.dice)
        rolled, faces = rolled + amount, (*faces, *own)
        health, dealt = health.hurt(rolled // (1 + halved) - dealt, spill=False), rolled // (1 + halved)
    each = "" if throw == ONE_DIE else str(throw)
    scene.emit(DamageDealt(who=scene.who(target), amount=dealt, each=each, halved=halved))
    return health, faces


def _sparing_the_unseen(target: Combatant, struck: Health) -> Health:
    """The invisible of a group stand last, and no blow goes on to them."""
    was, seen = target.health, len(Company.of(target).places_without(INVISIBLE))
    return was.manned_by(was.members[seen:]) if 0 < seen < was.standing and struck.lost - was.lost >= seen else struck
