"""The bot as a player: what a combatant might do, the best first. The first choice that is legal is played.

In a fight it is given only the combatant's `Knowledge`. A simulation plays by the same choices.
"""

import functools
from collections.abc import Iterator
from dataclasses import dataclass

from bot.game.act import deeds
from bot.game.act.trial import trial_scene
from bot.game.combat.attack import Attack
from bot.game.combat.conditions import impose
from bot.game.combat.conduct import in_melee, may_cast
from bot.game.combat.grapple import Struggle
from bot.game.combat.morale import CheckMorale, shaken_by
from bot.game.combat.situation import is_overhead
from bot.game.combat.specials import can_shoot, has_volley, specials_of
from bot.game.combat.wounding import SeenProof
from bot.game.core import Action, Combatant, Scene, View
from bot.game.creatures.nature import creatures_to_stand_round, is_creature, nature_of
from bot.game.magic import Cast, is_absorbed
from bot.game.magic.daily import counts_spells, spells_on_offer
from bot.game.magic.turning import TurnUndead, can_turn, undead_foes
from bot.game.map.breath import Breathe, can_breathe, caught_by_breath
from bot.game.map.measuring import reaches
from bot.game.map.moving import MapMove
from bot.game.map.table import Placed, gap_between, has_map, require_field
from bot.game.movement import Move
from bot.game.orders import battle_plan, manoeuvres
from bot.game.orders.standing import Order
from bot.game.orders.study import Study, may_study
from bot.game.orders.targets import best_use, by_urgency, worth_of_hits
from bot.game.siege.attack import SiegeAttack, hurling
from bot.game.siege.engines import ready_engines
from bot.game.specials.powers import UsePower, ready_powers
from bot.game.wargame.engaging import Charge
from bot.game.wargame.flight import IN_FLIGHT
from bot.game.wargame.wizards.repertoire import hindrance, spells_of
from bot.rules.combat import Plan, weapon_for
from bot.rules.combat.specials import GAZE
from bot.rules.core import CANNOT_STRIKE, Condition, Refusal, rulebook
from bot.rules.creatures import built_in, deck_tables
from bot.rules.magic import NEVER, turning_of
from bot.rules.movement import Position
from bot.rules.odds.hits import hits_of
from bot.rules.siege import can_harm, is_ship
from bot.rules.wargame import troops

Choices = Iterator[Action]
OPEN_POSITIONS: tuple[Position, ...] = ("front", "side", "back")
MOST_FOES_TRIED = 4
SAFETY = 1.5
"""What being out of a cued area is worth, beside the bonus of a weakness."""
WORTH_A_SPELL = 0.5
"""In hit dice of danger removed."""
BADLY_HURT = 0.4


@dataclass(frozen=True)
class QuitTheField(Action):
    """Where the rules leave a retreat to the referee, it is the end of their fight."""

    label = "retreat"

    name: int

    def apply(self, scene: Scene) -> None:
        impose(scene, self.name, Condition(name="routed"))


def _fights_by_cards(view: View, doer: Combatant) -> bool:
    """Its cards, and the wounds of those who fail against it, are its melee with lesser foes."""
    return view.rules.spec.creatures_always_act and view.rules.is_fantastic(doer) and view.options.on("cards")


def has_more_than_cards(view: View, doer: Combatant) -> bool:
    return not _fights_by_cards(view, doer) or any(map(view.rules.is_fantastic, deeds.foes_of(view, doer)))


def _shoots_first(view: View, doer: Combatant) -> bool:
    """An archer does, and so does anyone with a bow or a volley whom no foe has reached."""
    if not can_shoot(view, doer):
        return False
    stats = doer.stats
    has_only_a_spear = stats.missile_weapons and stats.missile_weapons[0] in stats.melee_weapons
    return bool(stats.weapons and not stats.melee_weapons) or not (has_only_a_spear or in_melee(view, doer))


# Before the attack


def cued_positions(creature: Combatant) -> tuple[Position, ...]:
    """Those that its cue points to. The bot can read the tells of built-in creatures alone."""
    drawn, areas = nature_of(creature).face_down, deck_tables().areas
    if drawn is None:
        return ()
    if not drawn.cue:  # a simulation spends no time on words
        return areas[drawn.suit].positions
    entry = built_in().get(creature.stats.kind or "")
    for suit, area in areas.items():
        if drawn.cue.endswith((*area.cues, *(entry.area_cues.get(suit, ()) if entry else ()))):
            return area.positions
    return ()


def _take_position(view: View, doer: Combatant, order: Order) -> Choices:
    """The best place that takes no roll."""
    creatures = [c for c in creatures_to_stand_round(view) if c.side != doer.side]
    if not creatures or doer.acts.repositioned or doer.acts.spent or doer.has("grabbed"):
        return
    creature = (by_urgency(creatures, order.target) or creatures)[0]
    now, cued = doer.position_to(creature.id), cued_positions(creature)
    known = [each for each in nature_of(creature).weaknesses if each.revealed and not each.during]
    shoots = can_shoot(view, doer) and order.do != "attack"
    may_go_far = shoots and (now == "far" or (now in OPEN_POSITIONS and creature.id not in doer.closed_with))
    archer = order.do == "shoot" or not doer.stats.melee_weapons
    here: tuple[Position, ...] = () if now == "far" else (now,)
    far: tuple[Position, ...] = ("far",) if may_go_far else ()
    places = (*far, *here, *OPEN_POSITIONS) if archer or now == "far" else (*here, *OPEN_POSITIONS, *far)
    heeds = order.do == "auto"
    best = max(places, key=lambda at: heeds * (sum(w.bonus for w in known if w.position == at) - SAFETY * (at in cued)))
    if best != now:
        yield Move(doer.id, best, creature.id)


def _manoeuvres(view: View, doer: Combatant, order: Order) -> Choices:
    """A charge that cannot go straight becomes a march."""
    if doer.part(Placed) and not (doer.acts.moved or doer.acts.spent):
        meant = battle_plan.order_for(view, doer) if order.do == "auto" else order
        if aim := manoeuvres.aim_for(view, doer, meant):
            yield from (MapMove(doer.id, each) for each in dict.fromkeys((aim, aim._replace(charge=False))))


def preparations(view: View, doer: Combatant, order: Order) -> Choices:
    """What takes none of its attacks."""
    if order.do == "withdraw" or doer.stats.is_object or (doer.conditions and doer.has(*CANNOT_STRIKE, *IN_FLIGHT)):
        return
    may_move = deeds.is_its_moment(view, doer, "move")
    if may_move and has_map(view):
        yield from _manoeuvres(view, doer, order)
    elif may_move and is_creature(view, doer):
        distant = [foe for foe in deeds.foes_of(view, doer) if foe.position_to(doer.id) == "far"]
        yield from (Move(doer.id, toward=foe.id) for foe in by_urgency(distant, order.target)[:1])
    if order.do == "auto" and not _fights_by_cards(view, doer) and deeds.may_fight(view, doer) and not doer.acts.spent:
        for power in (each for each in ready_powers(view, doer) if each.kind == GAZE):
            # Only one foe meets a gaze in a turn, since the rest are taken to look away.
            worth, named = best_use(view, power.effect, doer.stats.level_or_dice, deeds.foes_of(view, doer))
            yield from [UsePower(doer.id, power.name, named[:1], 1)] * bool(worth)
    if may_move and not (has_map(view) and doer.acts.moved):
        yield from _take_position(view, doer, order)


# The deed of the turn or phase


def choices(view: View, doer: Combatant, order: Order) -> Choices:
    if doer.conditions and doer.has(*CANNOT_STRIKE, *IN_FLIGHT):
        yield from [Struggle(doer.id)] * (doer.has("pinned") and deeds.may_fight(view, doer) and not doer.acts.spent)
    elif doer.conditions and (mark := shaken_by(view, doer)):
        if mark.name != "falling back":
            yield QuitTheField(doer.id)
        elif view.header.turn >= mark.counted_from:
            yield CheckMorale(doer.id)
    elif order.do == "withdraw":
        yield from _withdrawals(view, doer)
    elif doer.stats.is_object:
        yield from _engine_shots(view, doer, order)
    elif not is_absorbed(view, doer):
        if order.do == "auto" and not (doer.acts.spent or doer.acts.shots or _fights_by_cards(view, doer)):
            yield from _special_attacks(view, doer)
            yield from _spells(view, doer)
        yield from _breath(view, doer, order)
        yield from _charges(view, doer, order)
        yield from _strikes(view, doer, order)
        yield from _engine_shots(view, doer, order)


def from_afar(view: View, doer: Combatant, order: Order) -> Choices:
    """Engines, special attacks and spells, which a simultaneous turn plays between its moves and its missiles."""
    if doer.stats.is_object:
        yield from _engine_shots(view, doer, order)
    elif can_breathe(view, doer):
        yield from _breath(view, doer, order)
    elif not (is_absorbed(view, doer) or doer.has(*CANNOT_STRIKE, *IN_FLIGHT)):
        yield from _special_attacks(view, doer)
        yield from _spells(view, doer)


def _breath(view: View, doer: Combatant, order: Order) -> Choices:
    """Left to itself, it spares its friends."""
    if not (can_breathe(view, doer) and deeds.is_its_moment(view, doer, "shoot")) or doer.acts.shots:
        return
    if order.do == "shoot" and order.target in view.combatants:
        yield Breathe(doer.id, order.target or 0)
    for foe in manoeuvres.foes_by_distance(view, doer)[:MOST_FOES_TRIED] if order.do in ("auto", "shoot") else ():
        caught = caught_by_breath(view, doer, foe)
        if foe.id in caught and foe.is_group and all(view[key].side != doer.side for key in caught):
            yield Breathe(doer.id, foe.id)


def _withdrawals(view: View, doer: Combatant) -> Choices:
    near = [c for c in creatures_to_stand_round(view) if c.side != doer.side and doer.position_to(c.id) != "far"]
    if deeds.is_its_moment(view, doer, "move") and not (doer.acts.moved or doer.acts.repositioned or doer.acts.spent):
        yield from (Move(doer.id, "far", creature.id) for creature in near)
        if in_melee(view, doer) and not any(creature.id in doer.closed_with for creature in near):
            yield Move(doer.id, withdraw=True)
    if deeds.may_fight(view, doer) and not doer.acts.spent:
        yield from (Attack(creature.id, doer.id, intent="disengage", regardless=True) for creature in near)
    if deeds.is_its_moment(view, doer, "move") and in_melee(view, doer) and not (doer.acts.moved or doer.acts.spent):
        yield Move(doer.id, withdraw=True)


def _special_attacks(view: View, doer: Combatant) -> Choices:
    powers = [each for each in ready_powers(view, doer) if each.kind != GAZE]
    for power in powers if powers and (deeds.may_fight(view, doer) or deeds.is_its_moment(view, doer, "shoot")) else ():
        worth, named = best_use(view, power.effect, doer.stats.level_or_dice, deeds.foes_of(view, doer))
        if worth or power.effect.summons:
            yield UsePower(doer.id, power.name, named or None)


def _spells(view: View, doer: Combatant) -> Choices:
    if not (doer.stats.profession and view.options.on("spell_effects") and deeds.is_its_moment(view, doer, "cast")):
        return
    yield from _wizards_missiles(view, doer)
    if can_turn(view, doer) and any(turning_of(doer.stats, foe.stats) != NEVER for foe in undead_foes(view, doer)):
        yield TurnUndead(doer.id)
    if not (counts_spells(view, doer) and may_cast(view, doer)) or doer.engaged(view.header.turn):
        return
    foes, level = deeds.foes_of(view, doer), doer.stats.level_or_dice
    friends = (c for c in view.in_the_open() if c.side == doer.side and not (c.is_group or c.stats.is_object))
    patient = min(friends, key=lambda c: c.health.share_left, default=doer)
    uses: list[tuple[float, str, tuple[int, ...]]] = []
    for name, spell in spells_on_offer(doer, ()).items():
        if spell.effect and spell.effect.healing and patient.health.share_left < BADLY_HURT:
            uses.append((spell.effect.healing.dice_at(level), name, (patient.id,)))
        elif spell.effect and not spell.helps:
            worth, named = best_use(view, spell.cast_by(doer.stats), level, foes)
            uses.append((worth, name, named))
    # Of two that are worth the same, the lower comes first.
    for worth, name, named in sorted(uses, key=lambda use: -use[0])[:2]:
        yield from [Cast(name, doer.id, named)] * (worth >= WORTH_A_SPELL)


def _wizards_missiles(view: View, wizard: Combatant) -> Choices:
    if view.rules.spec.has_units and not hindrance(view, wizard) and not in_melee(view, wizard):
        largest = sorted(by_urgency(deeds.foes_of(view, wizard)), key=lambda foe: -foe.health.standing)[:1]
        missiles = (name for name, spell in spells_of(view, wizard).items() if spell.complexity is None)
        yield from (Cast(name, wizard.id, foe.id) for name in missiles for foe in largest)


def _keeps_out_of_it(view: View, doer: Combatant, order: Order) -> bool:
    """A commander is worth more alive, while the side has units left."""
    if order.do != "auto" or not (view.rules.spec.has_units and doer.stats.has("commander")):
        return False
    return any(c.side == doer.side and c.is_group and not c.has(*IN_FLIGHT) for c in view.in_the_open())


def _charges(view: View, doer: Combatant, order: Order) -> Choices:
    if not (view.rules.spec.has_units and doer.is_group and troops.is_cavalry(doer) and deeds.may_charge(view, doer)):
        return
    if not has_map(view) and (order.do == "attack" or (order.do == "auto" and not _shoots_first(view, doer))):
        foes = [] if in_melee(view, doer) else _preferred(view, deeds.foes_of(view, doer), order)
        yield from (Charge(doer.id, foe.id) for foe in foes[:MOST_FOES_TRIED])


def _preferred(view: View, foes: list[Combatant], order: Order) -> list[Combatant]:
    """In a battle, units come before lone figures and those who flee."""
    ranked = by_urgency(foes, order.target)
    if view.rules.spec.has_units:
        ranked.sort(key=lambda foe: (foe.id != order.target, foe.has(*IN_FLIGHT), not foe.is_group))
    return ranked


def _strikes(view: View, doer: Combatant, order: Order) -> Choices:
    """Those that could succeed. With none, it studies its foe if it may, or fights on all the same."""
    if _keeps_out_of_it(view, doer, order):
        return
    quick = view.header.phase is None
    shoots = order.do != "attack" and not (quick and doer.acts.spent) and view.header.allows("shoot")
    shoots = shoots and deeds.may_shoot(view, doer)
    if shoots and not quick and order.do != "shoot" and doer.stats.missile_weapons[:1] == doer.stats.melee_weapons[:1]:
        shoots = has_volley(view, doer)  # a spear that is in hand is kept for the melee phase
    fights = order.do != "shoot" and deeds.may_fight(view, doer) and not (quick and doer.acts.shots)
    if order.do == "auto" and not quick and doer.acts.shots and not doer.stats.melee_weapons:
        fights = fights and in_melee(view, doer)
    foes = deeds.fresh_foes(view, doer) if fights else deeds.foes_of(view, doer) if shoots else []
    if _fights_by_cards(view, doer) and order.do == "auto":
        foes = [foe for foe in foes if view.rules.is_fantastic(foe)]
    if has_map(view):
        foes = _within_reach(view, doer, foes, order, shoots=shoots)
    attacks = [
        (attack, foe)
        for foe in _preferred(view, foes, order)[:MOST_FOES_TRIED]
        for missile in (False, True)
        if (shoots if missile else fights and not _is_out_of_reach(view, doer, foe))
        and (attack := _armed(doer, foe, missile=missile))
    ]
    hopeless = []
    for attack, foe, hits in _weighed(view, doer, attacks, order):
        if hits or foe.id == order.target:
            yield attack
        else:
            hopeless.append(attack)
    if (
        order.do != "attack"
        and specials_of(view, doer).hurls_as
        and not doer.acts.spent
        and deeds.is_its_moment(view, doer, "siege")
    ):
        yield from (hurling(doer, foe.id) for foe in _preferred(view, deeds.foes_of(view, doer), order)[:1])
    if order.do == "auto" and fights:
        yield from (Study(doer.id, foe.id) for foe in foes if may_study(view, doer, foe))
    yield from hopeless


def _within_reach(view: View, doer: Combatant, foes: list[Combatant], order: Order, *, shoots: bool) -> list[Combatant]:
    """With the target of an order to shoot, which is shot at whether or not it is."""
    near = sorted((foe for foe in foes if foe.part(Placed)), key=lambda foe: gap_between(doer, foe))
    near, field = near[: 2 * MOST_FOES_TRIED], require_field(view)
    if at_hand := [foe for foe in near if reaches(view, field, doer, foe)]:
        return at_hand
    if not (shoots and (order.do == "shoot" or manoeuvres.is_a_shooter(view, doer) or has_volley(view, doer))):
        return []
    ordered = [foe for foe in foes if foe.id == order.target and order.do == "shoot"]
    return ordered or [view[blow.target] for blow, _ in manoeuvres.shots_at(view, doer, near)]


def _is_afar(view: View, doer: Combatant, foe: Combatant) -> bool:
    return doer.position_to(foe.id) == "far" and is_creature(view, foe)


def _is_out_of_reach(view: View, doer: Combatant, foe: Combatant) -> bool:
    return _is_afar(view, doer, foe) or is_overhead(doer, foe)


def _armed(doer: Combatant, foe: Combatant, *, missile: bool) -> Attack | None:
    """With a weapon that has not been seen to fail, and at the part that a known weakness names."""
    parts = [each for each in nature_of(foe).weaknesses if each.revealed and each.part and each.bonus > 0]
    aim = max(parts, key=lambda weakness: weakness.bonus).part if parts else None
    useless = foe.part_or_blank(SeenProof).weapons if foe.parts else ()
    if not useless or weapon_for(doer, None, missile=missile) not in useless:
        return Attack(foe.id, doer.id, missile=missile, aim=aim, regardless=True)
    others = (
        item for item in (doer.stats.missile_weapons if missile else doer.stats.melee_weapons) if item not in useless
    )
    other = next(others, None)
    return Attack(foe.id, doer.id, missile=missile, weapon=str(other), aim=aim, regardless=True) if other else None


def _is_a_last_resort(view: View, doer: Combatant, attack: Attack, foe: Combatant) -> bool:
    """Nobody throws their spear, or shoots in melee, while a blow would do. A monster's volley comes first."""
    if is_creature(view, foe):
        return attack.missile != _is_afar(view, doer, foe)
    if not _shoots_first(view, doer):
        return attack.missile
    return not attack.missile and has_volley(view, doer)


def _weighed(
    view: View, doer: Combatant, attacks: list[tuple[Attack, Combatant]], order: Order
) -> list[tuple[Attack, Combatant, float]]:
    """The best first, with the hits that each can expect by the tables and the weaknesses that are known."""
    foes = {foe.id: foe for _, foe in attacks}
    # A unit's melee has no one plan, and against a lone fantastic foe a blow and a shot have the same.
    is_a_melee = view.rules.spec.has_units and not any(attack.missile for attack, _ in attacks)
    is_plain = len(attacks) == 1 or (len(foes) == 1 and view.rules.is_fantastic(attacks[0][1]))
    if is_a_melee or (is_plain and not view.header.is_unrefereed):
        in_order = sorted(attacks, key=lambda each: _is_a_last_resort(view, doer, *each))
        return [(attack, foe, 1) for attack, foe in in_order]
    scene = view if isinstance(view, Scene) else trial_scene(view)
    weighed = [(attack, foe, _expected_hits(scene, doer, attack, foe)) for attack, foe in attacks]

    def rank(each: tuple[Attack, Combatant, float]) -> tuple[bool, bool, bool, float]:
        attack, foe, hits = each
        return foe.id != order.target, not hits, _is_a_last_resort(view, doer, attack, foe), -worth_of_hits(foe, hits)

    return sorted(weighed, key=rank)


def _expected_hits(scene: Scene, doer: Combatant, attack: Attack, foe: Combatant) -> float:
    try:
        plan = attack.aimed(scene, doer, [foe])[0][1]
    except Refusal:
        return 0
    return 0 if plan.hopeless else _mean_hits(plan, rulebook().house_rules.figures)


@functools.lru_cache(maxsize=4096)
def _mean_hits(plan: Plan, _house_figures: object) -> float:
    """Some plans read the rulebook, so one table's answer is kept from another's that has different house rules."""
    return float(hits_of(plan).mean)


def _engine_shots(view: View, doer: Combatant, order: Order) -> Choices:
    """Engines go for structures and ships first. Troops turn to those once no other foe is left."""
    if (doer.acts.spent and not is_ship(doer.stats)) or not deeds.is_its_moment(view, doer, "siege"):
        return
    foes = [c for c in view.in_the_open() if c.side != doer.side]
    objects = [foe for foe in foes if foe.stats.is_object]
    for engine in ready_engines(view, doer) if objects or doer.stats.is_object else ():
        marks = [foe for foe in objects if can_harm(engine, foe)]
        if not marks and doer.stats.is_object and engine.is_artillery:
            marks = [foe for foe in foes if not foe.stats.is_object]
        if has_map(view):
            marks = [foe for foe in marks if foe.id == order.target or _bears_on(view, doer, engine.name, foe)]
        yield from (
            SiegeAttack(foe.id, engine.name, doer.id) for foe in by_urgency(marks, order.target)[:MOST_FOES_TRIED]
        )


def _bears_on(view: View, doer: Combatant, engine: str, foe: Combatant) -> bool:
    try:
        SiegeAttack(foe.id, engine, doer.id).aimed(view if isinstance(view, Scene) else trial_scene(view))
    except Refusal:
        return False
    return True
