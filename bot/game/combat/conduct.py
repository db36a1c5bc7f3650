"""Reminders of how often and how soon: rates of fire, charges, and blows that are not owed."""

from bot.game.combat.specials import has_volley
from bot.game.core import Combatant, Scene, View
from bot.rules.book.individual_missiles import shots_allowed
from bot.rules.combat import Conduct, Strike
from bot.rules.core import CANNOT_STRIKE, Refusal
from bot.rules.siege import is_caster


def in_melee(view: View, combatant: Combatant) -> bool:
    """It has fought in this turn, or in the last with a foe who is still at hand."""
    turn = view.header.turn
    if not combatant.engaged(turn) or combatant.melee_turn == turn:
        return combatant.engaged(turn)
    return any(c.side != combatant.side and c.engaged(turn) for c in view.in_the_open())


def conduct_of(view: View, combatant: Combatant) -> Conduct:
    acts = combatant.acts
    return Conduct(
        moved=acts.moved,
        shots=acts.shots,
        in_melee=acts.shots > 0 and in_melee(view, combatant),
        taken_from_behind=acts.taken_from_behind,
        fired_last_turn=combatant.last_acts.fired,
    )


def is_charging(combatant: Combatant) -> bool:
    """It has charged with /move, and has yet to strike."""
    acts = combatant.acts
    return acts.charged and not (acts.spent or acts.charge_spent or acts.hindered_by)


def checked_charge(charger: Combatant, charge: bool) -> bool:
    """Refuses a charge over the ground that this turn's move has named."""
    if charge and (terrain := charger.acts.hindered_by):
        why = charger.that(f"has moved across {terrain} terrain in this turn, where nobody can charge.")
        raise Refusal(f"{why} Go in without a charge, or /move again with terrain: open.")
    return charge


def note_charge(scene: Scene, charger: int) -> None:
    was = scene[charger]
    if scene.rules.spec.charges_need_a_pause and was.last_acts.charged and not was.acts.charged:
        scene.remind(was, "charged in the last turn, and cannot charge twice running.")
    scene.put(was.did(charged=True))


def remind_and_count_attack(scene: Scene, attacker: Combatant, strike: Strike) -> None:
    for text in scene.rules.reminders(attacker, strike, conduct_of(scene, attacker)):
        scene.remind(attacker, text)
    if strike.missile:
        scene.put(scene[attacker.id].did(shots=attacker.acts.shots + 1))
    elif strike.charge:
        note_charge(scene, attacker.id)


def remind_idle_chargers(scene: Scene) -> None:
    if scene.rules.spec.charges_need_a_pause:
        for charger in scene.in_the_open():
            if charger.acts.charged and charger.melee_turn is None:
                scene.guide(charger, "charged and met nobody, though a charge must end in melee.")


def has_a_shot(view: View, combatant: Combatant) -> bool:
    weapons = combatant.stats.missile_weapons
    armed = bool(weapons) or has_volley(view, combatant)
    if not armed or combatant.has(*CANNOT_STRIKE) or len(view.sides()) < 2 or in_melee(view, combatant):
        return False
    return combatant.acts.shots < (shots_allowed(weapons[0], conduct_of(view, combatant)) if weapons else 1)


def may_cast(view: View, combatant: Combatant) -> bool:
    caster = is_caster(combatant.stats)
    return caster and not combatant.has(*CANNOT_STRIKE) and not in_melee(view, combatant)
