"""The two 2d6 morale checks of a battle: excess casualties, and standing up to a charge."""

from fractions import Fraction

from bot.rules.combat import Band, Modifier, MoralePlan, Nerve, modifiers, total_of
from bot.rules.core import HORSE, Fighter, Options, Refusal, rulebook
from bot.rules.wargame import troops
from bot.rules.wargame.figures import Breaking, figures


def breaking_point(fighter: Fighter) -> tuple[str, Breaking]:
    if fighter.stats.mounted and fighter.stats.has("knight"):
        return "mounted knights", figures().mounted_knights
    name = troops.quality_name(fighter)
    return name, figures().quality[name]


def thresholds(fighter: Fighter) -> tuple[Fraction, ...]:
    if not troops.checks_morale(fighter):
        return ()
    share = breaking_point(fighter)[1].losses
    return share, 2 * share


def plan(nerve: Nerve, options: Options) -> MoralePlan:
    if nerve.check == "charge" and not options.on("charge_check"):
        raise Refusal("Nobody checks against a charge in this battle. The referee can turn on charge_check.")
    checking = [subject for subject in nerve.subjects if troops.checks_morale(subject)]
    if not checking:
        return _unshaken("heroes, commanders and the greatest creatures never check")
    if nerve.check == "charge":
        return _against_charge(checking[0], nerve, options)
    # Single figures who check together take heart from the steadiest.
    subject = min(checking, key=lambda each: _score(each)[0] - total_of(_modifiers(each, nerve, options)))
    score, name = _score(subject)
    if nerve.cornered:
        broken = Band(least=None, outcome="surrenders", meaning="being surrounded", condition="surrendered")
    else:
        broken = Band(least=None, outcome="routed", meaning="and removed from the table", condition="routed")
    return MoralePlan(
        why=f"they stand on {score} or more, the score for {name}",
        modifiers=_modifiers(subject, nerve, options)
        + modifiers(("commander lost", rulebook().battle.commander_lost * subject.has(troops.LEADERLESS))),
        bands=(Band(least=score, outcome="holds", meaning="and stays on the field"), broken),
    )


def _score(fighter: Fighter) -> tuple[int, str]:
    if own := fighter.stats.numbers.get("morale"):
        return own, "their own morale"
    name, row = breaking_point(fighter)
    return row.score, name


def _unshaken(why: str) -> MoralePlan:
    return MoralePlan(why=why, bands=(Band(least=None, outcome="holds", meaning="and stands without a roll"),))


def _modifiers(subject: Fighter, nerve: Nerve, options: Options) -> tuple[Modifier, ...]:
    wounds = modifiers(("wounded", troops.wound_penalty(subject, options)))
    own = modifiers(("fatigue", -int(subject.has("fatigued"))), ("bonus", nerve.bonus))
    return troops.command_on_two_dice(subject) + wounds + own


def meets_horse_with_pikes(fighter: Fighter, angle: str) -> bool:
    return (
        troops.is_pike_block(fighter)
        and troops.in_hand(fighter) == "pike"
        and angle not in rulebook().battle.charged_from
    )


def is_wall_of_pikes(fighter: Fighter) -> bool:
    """Swiss or Landsknechte whose charge calls for a check."""
    pikes = troops.is_swiss_drilled(fighter.stats) and troops.in_hand(fighter) == "pike"
    return pikes and fighter.health.standing >= rulebook().battle.wall_of_pikes


def _stand_or_retreat(score: int) -> tuple[Band, ...]:
    return (
        Band(least=score, outcome="holds", meaning="and stands to meet the charge"),
        Band(least=None, outcome="retreats", meaning="1½ moves, and must rally", condition="retreating"),
    )


def _against_pikes(subject: Fighter, nerve: Nerve, options: Options) -> MoralePlan:
    score, name = _score(subject)
    why = f"they stand on {score} or more, the score for {name} against a charge of pikes"
    return MoralePlan(why=why, modifiers=_modifiers(subject, nerve, options), bands=_stand_or_retreat(score))


def _against_charge(subject: Fighter, nerve: Nerve, options: Options) -> MoralePlan:
    horse = [troops.attacks_as(foe) for foe in nerve.opponents if troops.is_cavalry(foe)]
    if not horse and any(map(is_wall_of_pikes, nerve.opponents)):
        return _against_pikes(subject, nerve, options)
    if nerve.against and not horse:
        raise Refusal(
            f"{nerve.against.name} is not horse. Only a charge by cavalry calls for this check, or one by "
            f"{rulebook().battle.wall_of_pikes} or more Swiss or Landsknechte with pikes."
        )
    if len(set(horse)) != 1:
        raise Refusal("Say which horse charges, in the against option: a unit's name, or a type such as heavy horse.")
    if meets_horse_with_pikes(subject, nerve.angle):
        return _unshaken("Swiss and Landsknechte face horse with their pikes")
    name = troops.quality_name(subject)
    score = figures().quality[name].charge[HORSE.index(horse[0])]
    battle = rulebook().battle
    also_charging = battle.horse_also_charging if subject.stats.mounted else battle.foot_also_charging
    situation = modifiers(
        (nerve.angle, battle.charged_from.get(nerve.angle, 0)),
        ("also charging", also_charging * nerve.countercharge),
    )
    return MoralePlan(
        why=f"they stand on {score} or more, the score for {name} against {horse[0]}",
        modifiers=situation + _modifiers(subject, nerve, options),
        bands=_stand_or_retreat(score),
    )
