"""How a monster's nature changes the dice of its attacks, and what follows its hits."""

from dataclasses import replace

from bot.game.combat import harm
from bot.game.combat.catching import would_catch
from bot.game.combat.effects import Cause, take_effect
from bot.game.combat.specials import VOLLEY, count_use, specials_of, uses_left
from bot.game.core import Blow, Combatant, Event, RefereeNote, Scene, Who
from bot.rules.book.throws import ThrowsRoll
from bot.rules.combat import PoolRoll, Roll, Strike, modifiers
from bot.rules.combat.effects import is_among
from bot.rules.combat.specials import NO_SPECIALS, Power, Volley
from bot.rules.core import QUARTERS, Faces, Health, HitDice, Item, Refusal, rulebook
from bot.rules.core.company import Company
from bot.rules.core.fighter import SWALLOWED

HIGHEST_FACE, HIGHEST_THROW = 6, 12


class Touched(Event):
    who: Who
    target: Who
    name: str
    faces: Faces = ()
    """Of its chance, if it has only that."""
    strikes: bool = True


def _is_a_normal_man(target: Combatant) -> bool:
    stats = target.stats
    return is_among(stats, "man-like") and not (target.is_hero or stats.level_or_dice > rulebook().magic.normal_man_hd)


def add_its_nature(scene: Scene, attacker: Combatant, target: Combatant, strike: Strike) -> Strike:
    specials = specials_of(scene, attacker)
    if specials is NO_SPECIALS or strike.spell_level is not None:
        return strike
    if strike.missile and specials.volley and strike.weapon is None:
        strike = _as_a_volley(scene, attacker, specials.volley, strike)
    elif specials.strikes_as and not strike.missile:
        strike = strike.but(troop=specials.strikes_as)
    applied = modifiers(
        ("against normal men", specials.against_men and specials.against_men * _is_a_normal_man(target)),
        ("daylight", specials.in_daylight * scene.options.on("daylight")),
    )
    return strike.but(extras=(*strike.extras, *applied)) if applied else strike


def _as_a_volley(scene: Scene, attacker: Combatant, volley: Volley, strike: Strike) -> Strike:
    if not uses_left(attacker, VOLLEY, volley.uses):
        raise Refusal(attacker.that(f"has shot all {volley.uses} volleys. Use /attack."))
    in_feet = not scene.rules.spec.measured_sieges
    most = volley.inches * (rulebook().combat.feet_per_inch if in_feet else 1)
    if (strike.distance or 0) > most:
        unit = "feet" if in_feet else "inches"
        raise Refusal(f"That is out of range: its volley reaches {most} {unit}, not {strike.distance}.")
    return strike.but(troop=volley.troop, mode="fantasy" if strike.mode == "fantasy" else "mass")


def count_volley(scene: Scene, attacker: Combatant, strike: Strike) -> None:
    if strike.missile and strike.troop:
        count_use(scene, attacker.id, VOLLEY)


def as_it_strikes(scene: Scene, attacker: Combatant, strike: Strike) -> tuple[Combatant, Strike]:
    """The attacker and the strike as the ruleset is to reckon them."""
    specials, stats, health = specials_of(scene, attacker), attacker.stats, attacker.health
    if specials.head_size and health.scale == "HP" and (lost := health.damage // specials.head_size):
        heads = max(stats.level_or_dice - lost, 1) if not attacker.is_group else stats.level_or_dice
        attacker = attacker.but(stats=stats.but(hd=HitDice(quarters=QUARTERS * heads)))
    if specials.charges_with and strike.charge and not strike.missile:
        weapon = Item(name=specials.charges_with)
        rider = attacker.stats.but(weapons=(weapon,), traits=(*stats.traits, "mounted"))
        return attacker.but(stats=rider), strike.but(weapon=weapon)
    return attacker, strike


def _clean_hits(roll: Roll, margin: int) -> int:
    """Those that beat their number by so much, or a single die by half as much. The highest throw always does."""
    if not margin:
        return roll.hits
    if isinstance(roll, PoolRoll):
        clean = (
            face == HIGHEST_FACE or roll.value(at) >= roll.plan.needs + margin / 2 for at, face in enumerate(roll.faces)
        )
        return sum(is_clean and roll.lands(at) for at, is_clean in enumerate(clean))
    if isinstance(roll, ThrowsRoll) and roll.plan.needs:
        needs = roll.plan.needs - roll.plan.parry + margin
        return sum(t.succeeds and (t.value >= needs or sum(t.faces) == HIGHEST_THROW) for t in roll.each_throw)
    return 0


def follow_hits(scene: Scene, blow: Blow, roll: Roll, before: Health) -> None:
    specials = specials_of(scene, scene[blow.attacker])
    if blow.strike.missile or not (specials.touches or specials.breeds):
        return
    now, came = scene[blow.target].health, []
    felled = now.lost - before.lost
    # Of a group, only the foremost can have been struck and still stand.
    was_struck = now.standing and felled >= 0 and now.damage > before.members[felled].damage
    for power in specials.touches:
        # Once for each attacker who can have hit, however many dice that one rolls.
        touches = min(_clean_hits(roll, power.margin), 1 if felled else blow.strike.figures) if was_struck else 0
        came += [scene[blow.target].health.lost == now.lost and _touch(scene, blow, power) for _ in range(touches)] or [
            False
        ]
    if not all(came):
        scene.dice.take_the_rest()  # the dice of a save that did not come
    victim = scene[blow.target]
    if specials.breeds and victim.health.lost > before.lost and is_among(victim.stats, "man-like"):
        text = "has lost a life to one whose victims rise as its own kind."
        scene.emit(RefereeNote(about=scene.who(victim), text=text))


def _touch(scene: Scene, blow: Blow, power: Power) -> bool:
    """Whether it took effect, or was saved against."""
    attacker, target, effect = scene[blow.attacker], scene[blow.target], power.effect
    if not target.in_fight or (power.at_half and target.health.member_left * 2 > target.health.member_full):
        return False
    only_ruins = effect.ruins_armor and not effect.but(ruins_armor=False).catches_members
    if only_ruins and (target.is_group or not target.stats.armor):
        return False
    if effect.condition and not effect.wounds and 0 not in Company.of(target).places_without(effect.condition):
        return False
    can_catch = would_catch(scene, effect, target)
    strikes, faces = power.chance.roll(scene.dice) if power.chance and can_catch else (True, ())
    scene.emit(
        Touched(who=scene.who(attacker), target=scene.who(target), name=power.name, faces=faces, strikes=strikes)
    )
    if strikes:
        take_effect(scene, effect, [target], replace(Cause.by(attacker, scene.dice), foremost_only=True))
    return strikes and can_catch


def digest_the_swallowed(scene: Scene) -> None:
    for victim in [c for c in scene.combatants.values() if c.conditions and c.has_any(SWALLOWED) and not c.fallen]:
        ranks, turn = Company.of(victim).individuals, scene.header.turn
        for at, each in enumerate(ranks):
            if any(
                held.name == SWALLOWED and held.until is not None and held.until <= turn for held in each.conditions
            ):
                ranks[at] = each.wounded(each.body.size)
        harm.change_members(scene, victim.id, ranks)
