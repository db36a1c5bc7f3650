"""The house rules in which every attack is a pool of d6s."""

import math
from collections import Counter
from fractions import Fraction

from bot.rules.combat import (
    Approach,
    Band,
    FirstBlow,
    Intent,
    Mode,
    Modifier,
    MoralePlan,
    Nerve,
    OutOfReach,
    Parry,
    Plan,
    Pool,
    PoolRoll,
    Roll,
    Strike,
    by_surprise,
    cannot_parry,
    is_surprised,
    modifiers,
    require_one_throw,
    roll_off,
    score_of,
    whole_dice,
)
from bot.rules.core import Dice, Faces, Fighter, Item, Options, Refusal, Stats, capitalized, rulebook
from bot.rules.d6.fantasy import FantasyPlan
from bot.rules.d6.tables import (
    COLUMNS,
    TYPES,
    melee_row,
    missile_row,
    protection,
    shield_size,
    tables,
    weapon_class,
    weight,
)
from bot.rules.movement import Allowance, March, across
from bot.rules.ruleset import Ruleset


class D6(Ruleset):
    def describe(self, fighter: Fighter) -> str:
        stats = fighter.stats
        facts = [f"{TYPES[weight(stats)]} type", COLUMNS[protection(stats).column]]
        facts += [f"weapon class {weapon_class(stats)}"] * bool(stats.weapons)
        return ", ".join(facts + ["hero"] * fighter.is_hero + ["fantastic"] * self.is_fantastic(fighter))

    def vet(self, stats: Stats, options: Options) -> tuple[str, ...]:
        if "HP" in stats.numbers and not (stats.hd or stats.profession):
            return (f"has {stats.hit_dice}: these rules count hit dice, and make no use of hit points.",)
        return ()

    def is_fantastic(self, fighter: Fighter) -> bool:
        stats = fighter.stats
        return stats.has("fantasy") or (stats.has("monster") and stats.hit_dice.dice >= rulebook().d6.fantastic_hd)

    def plan(self, attacker: Fighter, target: Fighter, strike: Strike, options: Options) -> Plan:
        if strike.missile and not strike.troop:
            _check_range(attacker, strike)
        if strike.mode == "fantasy":
            return _fantasy(attacker, target, strike, options)
        if strike.missile and not strike.troop:
            return _missile(attacker, target, strike, options)
        if strike.mode == "man-to-man":
            return _man_to_man(attacker, target, strike, options)
        return _mass(attacker, target, strike, options)

    def intents(self, mode: Mode) -> tuple[Intent, ...]:
        return ("subdue", "climb", "disengage", "other") if mode == "fantasy" else ()

    def missile_inches(self, fighter: Fighter) -> int | None:
        tables, weapons = rulebook().d6_tables, fighter.stats.missile_weapons
        row = tables.missile.get(tables.borrowed_missile.get(weapons[0].name, weapons[0].name)) if weapons else None
        return row.feet // self.range_units_an_inch if row and row.feet else None

    @property
    def range_units_an_inch(self) -> int:
        return rulebook().combat.feet_per_inch

    def can_shoot(self, fighter: Fighter) -> bool:
        return any(missile_row(weapon) in tables().missile for weapon in fighter.stats.missile_weapons)

    def shelters_from_missiles(self, target: Fighter) -> bool:
        return target.is_hero

    def may_split_move(self, fighter: Fighter) -> bool:
        return fighter.is_hero

    def parry_bar(self, attacker: Fighter, defender: Fighter, strike: Strike, options: Options) -> str | None:
        theirs, ours = weapon_class(attacker.stats, strike.weapon), weapon_class(defender.stats)
        outclassed = f"a weapon of class {ours} cannot parry one of class {theirs}" if ours < theirs else None
        # Unlike the book's rules, these let a blow from behind be parried unless it surprises.
        faced = strike.but(angle="front") if strike.angle == "rear" else strike
        return cannot_parry(defender, faced) or outclassed

    def parry(
        self, roll: Roll, attacker: Fighter, defender: Fighter, strike: Strike, options: Options, dice: Dice
    ) -> Parry:
        assert isinstance(roll, PoolRoll)
        nimble = weight(defender.stats) < weight(attacker.stats) and not defender.stats.has("encumbered")
        bigger_shield = shield_size(defender.stats) > shield_size(attacker.stats)
        faces = dice.roll(whole_dice(_strength(defender, 1, options))[0] + nimble)
        reasons = ["one more die for being lighter"] * nimble
        reasons += ["the bigger shield frees every die to strike back"] * bigger_shield
        return parry_by_matching(roll, faces, "; ".join(reasons), bigger_shield=bigger_shield)

    def first_blow(
        self, attacker: Fighter, defender: Fighter, approach: Approach, options: Options, dice: Dice
    ) -> FirstBlow:
        if approach.angle in ("flank", "rear"):
            return FirstBlow(by="attacker", why=f"attacking from the {approach.angle}")
        if surprise := by_surprise(attacker, defender, approach):
            return surprise
        if approach.charge:
            if _receives_charges(defender):
                return FirstBlow(by="defender", why=f"the charge is met by a {defender.stats.melee_weapons[0].name}")
            return FirstBlow(by="attacker", why="charging")
        pair = (attacker, defender)
        for measure, (first, second) in (
            ("higher weapon class", [weapon_class(fighter.stats) for fighter in pair]),
            ("more HD", [_whole_hd(fighter, options) for fighter in pair]),
        ):
            if first != second:
                why = f"{measure}, {max(first, second)} against {min(first, second)}"
                return FirstBlow(by="attacker" if first > second else "defender", why=why)
        return roll_off(dice)

    def morale(self, nerve: Nerve, options: Options) -> MoralePlan:
        score, source = min(score_of(f, weight(f.stats), f"{TYPES[weight(f.stats)]} type") for f in nerve.subjects)
        company = [*nerve.allies, *(nerve.subjects if len(nerve.subjects) > 1 else ())]
        if any(opponent.stats.has("lawful") for opponent in nerve.opponents):
            broken = Band(least=None, outcome="surrenders", meaning="to a lawful foe", condition="surrendered")
        else:
            broken = Band(least=None, outcome="routed", meaning="and out of the fight", condition="routed")
        return MoralePlan(
            why=f"they stand on {score} or more, the score for {source}",
            modifiers=modifiers(
                ("a hero on their side", rulebook().d6.hero_morale * any(ally.is_hero for ally in company)),
                *nerve.extras,
                ("bonus", nerve.bonus),
            ),
            bands=(
                Band(least=score + 1, outcome="resolute", meaning="and fighting on"),
                Band(least=score, outcome="wavers", meaning="staying for now, with an eye on the way out"),
                Band(least=score - 1, outcome="falls back", meaning="trying to break off", mark="falling back"),
                broken,
            ),
        )

    def allowance(self, fighter: Fighter, march: March, options: Options) -> Allowance:
        stats = fighter.stats
        pace = march.pace or ("combat" if options["scale"] != "army" else "fast" if march.charge else "slow")
        feet = tables().feet[pace][weight(stats)]
        steps = [f"{TYPES[weight(stats)]} type, {pace} pace {feet}"]
        steps += [f"mounted ×{rulebook().d6.horse_speed}"] * stats.mounted + ["encumbered ×½"] * stats.has("encumbered")
        distance = feet * (rulebook().d6.horse_speed if stats.mounted else 1) / (2 if stats.has("encumbered") else 1)
        notes = ["That pace is for a turn of ten minutes."] * (pace != "combat")
        notes += ["A hero may split the move and shoot on the way."] * (fighter.is_hero and bool(stats.missile_weapons))
        allowance = Allowance(distance=distance, unit="feet", steps=tuple(steps), notes=tuple(notes))
        return across(allowance, march, units_per_inch=rulebook().combat.feet_per_inch)


def _strength(fighter: Fighter, figures: int, options: Options) -> Fraction:
    return fighter.pooled_hd(figures, wounded=options.on("wounds_cost_dice"))


def _whole_hd(fighter: Fighter, options: Options) -> int:
    return math.floor(_strength(fighter, 1, options))


def _receives_charges(fighter: Fighter) -> bool:
    return any(melee_row(weapon) == "spear" for weapon in fighter.stats.melee_weapons[:1])


def _own_modifiers(attacker: Fighter, strike: Strike) -> tuple[Modifier, ...]:
    figures = rulebook().d6
    throws_a_spear = strike.missile and strike.weapon is not None and strike.weapon.name == "spear"
    return modifiers(
        ("HD bonus", attacker.stats.hit_dice.bonus),
        ("magic weapon", strike.weapon.plus if strike.weapon else 0),
        ("mounted charge", figures.mounted_charge * (strike.charge and attacker.stats.mounted and not strike.missile)),
        ("thrown spear", figures.thrown_spear * throws_a_spear),
        *strike.extras,
    )


def _usable_shield(target: Fighter, strike: Strike) -> Item | None:
    return None if is_surprised(target, strike) or target.has("pinned") else target.stats.shield


def _defenses(target: Fighter, shield: Item | None) -> tuple[Modifier, ...]:
    armor = target.stats.armor
    return modifiers(
        ("shield", rulebook().d6.shield - shield.plus if shield else 0), ("magic armor", -armor.plus if armor else 0)
    )


def _pool(why: str, strength: Fraction, needs: int, applied: tuple[Modifier, ...], notes: list[str]) -> Pool:
    count, feeble = whole_dice(strength)
    return Pool(why=why, dice=count, feeble=feeble, needs=needs, naturals=True, modifiers=applied, notes=tuple(notes))


def _mass(attacker: Fighter, target: Fighter, strike: Strike, options: Options) -> Pool:
    ours, theirs = (
        weight(attacker.stats.but(troop=strike.troop) if strike.troop else attacker.stats),
        weight(target.stats),
    )
    return _pool(
        f"{TYPES[ours]} against {TYPES[theirs]}",
        _strength(attacker, strike.figures, options) + strike.extra_dice,
        tables().mass[ours][theirs],
        _own_modifiers(attacker, strike) + _defenses(target, None),
        [f"From the {strike.angle}, the attacker strikes first."] * (strike.angle in ("flank", "rear")),
    )


def _against(weapon: Item, row: str, column: int) -> str:
    return capitalized(f"{weapon.name}{f' as {row}' if row != weapon.name else ''} against {COLUMNS[column]}")


def _man_to_man(attacker: Fighter, target: Fighter, strike: Strike, options: Options) -> Pool:
    weapon = strike.weapon
    if weapon is None:
        raise Refusal(attacker.that("has no weapon to fight man-to-man with. Use mode: mass, or /grapple."))
    row, column = melee_row(weapon), protection(target.stats).column
    notes = ["A javelin is fragile in melee: the referee rules whether it lasts."] * (weapon.name == "javelin")
    if strike.counter_dice is None:
        two_hands = weapon.name == "two-handed sword" or attacker.stats.has("two-handed")
        more = rulebook().d6.two_hands_dice * two_hands
        strength = _strength(attacker, strike.figures, options) + strike.extra_dice + more
        notes += [f"{'One more die' if more == 1 else f'{more} more dice'} for two hands."] * bool(more)
    else:
        strength = Fraction(strike.counter_dice)
    helpless = row == "dagger" and target.has("prone", "pinned", "grabbed", "struggling")
    applied = _own_modifiers(attacker, strike) + modifiers(
        ("dagger up close", rulebook().d6.dagger_up_close * helpless)
    )
    applied += _defenses(target, _usable_shield(target, strike))
    return _pool(_against(weapon, row, column), strength, tables().melee[row].needs[column], applied, notes)


def _check_range(attacker: Fighter, strike: Strike) -> None:
    weapon = strike.weapon
    row = tables().missile.get(missile_row(weapon)) if weapon else None
    if weapon is None or row is None:
        raise Refusal(
            attacker.that("has no missile weapon that these rules know, such as a bow, sling or javelin. ")
            + "Use /attack, or add one with /edit."
        )
    if row.feet and (strike.distance or 0) > row.feet:
        raise OutOfReach(f"That is out of range: a {weapon.name} reaches {row.feet} feet, not {strike.distance}.")


def _missile(attacker: Fighter, target: Fighter, strike: Strike, options: Options) -> Pool:
    assert strike.weapon
    row, column = missile_row(strike.weapon), protection(target.stats).column
    strength = _strength(attacker, strike.figures, options) + strike.extra_dice
    notes = ["These rules treat indirect fire like any other shot."] * strike.indirect
    notes += ["These rules give cover no value of its own: the referee may set a penalty."] * strike.cover
    if options["weather"] == "bad" and strength >= 1:
        strength = max(strength / 2, Fraction(1))
        notes.append("Bad weather halves the dice.")
    shield = _usable_shield(target, strike)
    notes += ["Against a missile, a shield counts on every die."] * bool(shield)
    applied = _own_modifiers(attacker, strike) + _defenses(target, shield)
    pool = _pool(_against(strike.weapon, row, column), strength, tables().missile[row].needs[column], applied, notes)
    return pool.but(each=rulebook().d6.shield_against_missiles if shield else 0)


def _fantasy(attacker: Fighter, target: Fighter, strike: Strike, options: Options) -> FantasyPlan:
    require_one_throw(strike)
    health = target.health
    numbers = modifiers(("numbers", strike.figures // rulebook().d6.members_for_a_bonus))
    return FantasyPlan(
        why="Fantasy combat",
        hd=_whole_hd(attacker, options),
        creature_hd=math.floor(health.member_left if options.on("wounds_cost_dice") else health.member_full),
        intent=strike.intent,
        missile=strike.missile,
        modifiers=_own_modifiers(attacker, strike) + numbers,
    )


def parry_by_matching(attack: PoolRoll, faces: Faces, why: str, *, bigger_shield: bool) -> Parry:
    unpaired = Counter(faces)
    parried = set()
    for at in sorted(range(len(attack.faces)), key=lambda at: not attack.would_hit(at)):
        if unpaired[attack.faces[at]]:
            unpaired[attack.faces[at]] -= 1
            parried.add(at)
    return Parry(
        roll=attack.but(parried=frozenset(parried)),
        why=why,
        faces=faces,
        counter_dice=len(faces) if bigger_shield else len(faces) - len(parried),
    )
