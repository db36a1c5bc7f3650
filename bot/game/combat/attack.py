"""/attack and /shoot."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from bot.game.combat import blows
from bot.game.combat.conditions import require_in_fight
from bot.game.combat.conduct import checked_charge, conduct_of, is_charging
from bot.game.combat.situation import Means
from bot.game.combat.waiting import begin_deed
from bot.game.core import Action, Blow, Combatant, Event, Ref, Scene, Stale, Who
from bot.rules.book.man_to_man import strikes_at_horse
from bot.rules.combat import (
    Angle,
    Caution,
    Intent,
    Mode,
    OutOfReach,
    Plan,
    Pool,
    Strike,
    modifiers,
    total_of,
    weapon_for,
)
from bot.rules.core import CANNOT_STRIKE, Refusal, checked_bonus, names, within
from bot.rules.movement import Position

TYPED_BONUS = "bonus"
Aimed = list[tuple[Blow, Plan]]
"""For each target, the blow and the dice that it would roll."""


@dataclass(frozen=True)
class Attack(Action):
    label = "attack"
    open_to_players = True
    rulings = ("bonus", "extra_dice")

    target: Ref | tuple[int, ...]
    attacker: Ref | None = None
    missile: bool = False
    figures: int | None = None
    weapon: str | None = None
    mode: Mode | None = None
    angle: Angle = "front"
    charge: bool = False
    intent: Intent = "kill"
    goal: Position | None = None
    aim: str | None = None
    distance: int | None = None
    indirect: bool = False
    cover: bool = False
    pass_through: bool = False
    bonus: int = 0
    extra_dice: int = 0
    parry: bool | None = None
    seen: int | None = None
    """For a button: the version at which it was made."""
    regardless: bool = False
    """The player has been told that the roll cannot succeed."""
    woods: bool = False
    angle_typed: bool = False
    """Even `front` then overrules a map."""

    def apply(self, scene: Scene) -> None:
        instead = scene.sequence.on_the_map(scene, self)
        if instead := instead or next(filter(None, scene.sequence.substitutes(scene, self)), None):
            return instead.apply(scene)
        attacker, targets = self._parties(scene)
        # Aimed first on the state that everyone knows, so that no refusal depends on a waiting attack's dice.
        try:
            aimed = self.aimed(scene, require_in_fight(attacker), targets)
        except OutOfReach as wide:
            if not scene.sequence.spends_wild_shots(scene):
                raise
            return self._waste(scene, attacker, targets[0], wide.limit)
        self._require_a_chance(scene, attacker, targets, aimed)
        if (ready := self._close_in(scene, attacker, [blow for blow, _ in aimed])) is None:
            return None
        if ready is not attacker:  # any change makes a new record, so a blow came first
            survivors = replace(self, figures=self.figures and min(self.figures, ready.able))
            aimed = survivors.aimed(scene, ready, [scene[target.id] for target in targets[: ready.able]])
        strike = aimed[0][0].strike
        scene.sequence.attack_begins(scene, ready, strike)
        spend_attack(scene, scene[ready.id], scene.rules.attack_cost(strike))
        if self.missile and not scene.sequence.keeps_its_shot(scene, scene[ready.id]):
            return scene.dice.forget_typed()
        for blow, plan in aimed:
            blows.deliver(scene, blow, plan, self.parry)
        if self.intent in ("kill", "subdue") and _has_attack_left(scene, scene[attacker.id], strike):
            # A charge and an attack from the flank or the rear do not come twice.
            again = replace(self._as_button(attacker, targets, scene.version), charge=False, angle="front")
            plain = not (strike.charge or strike.missile or aimed[0][1].hopeless) and strike.angle == "front"
            _offer(scene, again, sure=plain and all(_fights_as_before(scene, c) for c in (attacker, *targets)))
        return None

    def _waste(self, scene: Scene, attacker: Combatant, target: Combatant, limit: str) -> None:
        if ready := self._close_in(scene, attacker, []):
            strike = Strike(missile=True, weapon=weapon_for(ready, self.weapon, missile=True))
            scene.sequence.attack_begins(scene, ready, strike.but(pass_through=self.pass_through))
            spend_attack(scene, scene[ready.id].did(fired=True), scene.rules.attack_cost(strike))
            scene.emit(ShotWasted(who=scene.who(ready), target=scene.who(target), limit=limit))
            scene.dice.forget_typed()

    def _parties(self, scene: Scene) -> tuple[Combatant, list[Combatant]]:
        attacker = scene.own(self.attacker, "attacker")
        if self.missile and self.attacker is None and not scene.rules.can_shoot(attacker):
            attacker = _other_shooter(scene) or attacker
        if self.seen is not None and attacker.attacked_at > self.seen:
            raise Stale(f"That button is out of date: {attacker.that('has attacked since')}. Use the newest one.")
        targets = scene.find_all(self.target)
        if self.parry is not None and not all(map(scene.controls, targets)):
            raise Refusal("Only the defender's player or the referee decides on a parry. Leave out parry.")
        return attacker, targets

    def _require_a_chance(self, scene: Scene, attacker: Combatant, targets: list[Combatant], aimed: Aimed) -> None:
        blow, plan = aimed[0]
        if not (self.regardless or scene.is_referee or scene.dice.has_typed) and plan.hopeless:
            anyway = replace(self._as_button(attacker, targets, scene.before.version), regardless=True)
            raise Hopeless(attacker.name, targets[0].name, anyway, blow, plan)
        if scene.dice.has_typed and all(isinstance(each, Pool) and not each.dice for _, each in aimed):
            raise Refusal(f"{plan.why}, so no dice are rolled. Leave out rolled.")

    def _close_in(self, scene: Scene, attacker: Combatant, coming: list[Blow]) -> Combatant | None:
        """The attacker after any blows that come first, or None if those felled them."""
        phase = scene.header.current_phase
        in_passing = self.pass_through and phase is not None and "pass-through" in phase.allows
        deed = "pass-through" if in_passing else "shoot" if self.missile else "melee"
        if begin_deed(scene, attacker, deed, *CANNOT_STRIKE) is None:
            return None
        for blow in coming:
            scene.sequence.closing(scene, blow)
        if not scene[attacker.id].in_fight:
            scene.dice.forget_typed()
            return None
        return scene[attacker.id]

    def aimed(self, scene: Scene, attacker: Combatant, targets: list[Combatant]) -> Aimed:
        """Each target's share of the attack, with the dice that it would roll."""
        checked_bonus(self.bonus)
        checked_bonus(self.extra_dice, "extra_dice")
        if self.woods and self.indirect:
            raise Refusal("Woods stop indirect fire. Shoot straight at them, and the trees count as cover.")
        strike = Strike(
            missile=self.missile,
            weapon=weapon_for(attacker, self.weapon, missile=self.missile),
            angle=self.angle,
            charge=checked_charge(attacker, self.charge) or (is_charging(attacker) and not self.missile),
            intent=self.intent,
            goal=self.goal,
            aim=self.aim and names.clean(self.aim, "aim"),
            distance=None if self.distance is None else within(self.distance, 0, 100_000, "range"),
            indirect=self.indirect,
            cover=self.cover or self.woods,
            pass_through=self.pass_through,
            extra_dice=self.extra_dice,
            extras=modifiers((TYPED_BONUS, self.bonus)),
        )
        shares = zip(shares_of_attack(attacker, self.figures, len(targets)), targets, strict=True)
        return [self._aim_at(scene, part, target, strike.but(figures=figures)) for (part, figures), target in shares]

    def _aim_at(self, scene: Scene, attacker: Combatant, target: Combatant, strike: Strike) -> tuple[Blow, Plan]:
        require_in_fight(target)
        if target.id == attacker.id:
            raise Refusal(f"{attacker.name} cannot attack themselves. Name another target.")
        duel = scene.header.duel(attacker.id, target.id)
        at_the_horse = self.intent == "unhorse" or (
            strikes_at_horse(strike) and "unhorse" in scene.rules.intents("man-to-man")
        )
        single = at_the_horse or blows.is_single_combat(scene, attacker, target)
        mode = self.mode or scene.rules.choose_mode(attacker, target, single_combat=single, missile=self.missile)
        if self.intent not in ("kill", *scene.rules.intents(mode)):
            raise Refusal(f"The intent to {self.intent} has no place in {mode} combat here. Leave out intent.")
        strike = strike.but(mode=mode, duel_round=duel.round if duel else 0)
        stated = Means(angle_typed=self.angle_typed, figures_typed=self.figures is not None)
        blow, plan = blows.aim(scene, attacker, target, strike, stated)
        # Dice that are typed for several shooters are those of a volley.
        one_by_one = self.missile and (not attacker.is_group or not scene.dice.has_typed)
        if one_by_one and self.mode is None and mode == "mass" and plan.hopeless and not scene.rules.spec.has_units:
            with suppress(Refusal):
                singly = blows.aim(scene, attacker, target, strike.but(mode="man-to-man"), stated)
                return (blow, plan) if singly[1].hopeless else singly
        return blow, plan

    def _as_button(self, attacker: Combatant, targets: list[Combatant], seen: int) -> "Attack":
        ids = tuple(target.id for target in targets)
        return replace(self, attacker=attacker.id, target=ids, parry=None, seen=seen, regardless=False)


def _other_shooter(scene: Scene) -> Combatant | None:
    """For someone who plays several characters, the only one of them who can shoot."""
    own = (c for c in scene.visible() if c.player == scene.actor.user and c.is_player_character and c.in_fight)
    shooters = list(filter(scene.rules.can_shoot, own))
    return shooters[0] if len(shooters) == 1 else None


class ShotWasted(Event):
    who: Who
    target: Who
    limit: str
    """What it was out of: range or arc."""


class MayRepeat(Event):
    attacker: Who
    attack: Attack


def _has_attack_left(scene: Scene, attacker: Combatant, strike: Strike) -> bool:
    """Under `turns:phases`, a second attack has a phase of its own."""
    rules = scene.rules
    if not scene.narrated or scene.header.phase or not attacker.in_fight or attacker.has(*CANNOT_STRIKE):
        return False
    if attacker.acts.spent + rules.attack_cost(strike) > rules.spec.attacks_per_turn:
        return False
    if any(attacker.id in (waiting.blow.attacker, waiting.blow.target) for waiting in scene.header.waiting):
        return False
    # What was noted of the first attack would hold for the second.
    bent = any(event.bends_a_rule for event in scene.events)
    return not bent and all(
        isinstance(each, Caution) for each in rules.reminders(attacker, strike, conduct_of(scene, attacker))
    )


def _fights_as_before(scene: Scene, before: Combatant) -> bool:
    now = scene[before.id]
    facts = (
        (c.stats, c.conditions, c.positions, c.health.lost, [part for part in c.parts if part.bears_on_a_second_blow])
        for c in (before, now)
    )
    same = next(facts) == next(facts)
    return same and (now.health is before.health or not now.acts.spent)  # wounds weaken only one who strikes


def _offer(scene: Scene, again: Attack, *, sure: bool = False) -> None:
    """Unless the first attack has left it nobody to strike, or nothing to strike with. `sure` spares the trial."""
    assert isinstance(again.attacker, int)
    assert isinstance(again.target, tuple)
    attacker = scene[again.attacker]
    with suppress(Refusal):
        if sure or not again.aimed(scene, attacker, [scene[target] for target in again.target])[0][1].hopeless:
            scene.emit(MayRepeat(attacker=scene.who(attacker), attack=again))


def offer_again(scene: Scene, blow: Blow) -> None:
    """For an attack that had to wait for its answer."""
    attacker, strike = scene[blow.attacker], blow.strike
    if strike.intent != "kill" or not _has_attack_left(scene, attacker, strike):
        return
    in_hand = strike.weapon in (None, weapon_for(attacker, None, missile=False))
    again = Attack(
        target=(blow.target,),
        attacker=attacker.id,
        figures=strike.figures if strike.figures < attacker.able else None,
        weapon=None if in_hand else str(strike.weapon),
        mode=strike.mode,
        aim=strike.aim,
        bonus=total_of(extra for extra in strike.extras if extra.label == TYPED_BONUS),
        extra_dice=strike.extra_dice,
        seen=scene.version,
    )
    _offer(scene, again)


class Offer(Refusal):
    """A refusal with a button that makes an attack."""

    def __init__(self, text: str, label: str, attack: Attack) -> None:
        super().__init__(text)
        self.label = label
        self.attack = attack


class Hopeless(Offer):
    def __init__(self, name: str, target: str, attack: Attack, blow: Blow, plan: Plan) -> None:
        text = f"{name} cannot succeed against {target}, whatever the dice show. {plan.why}."
        label = "Roll anyway"
        if blow.strike.missile and blow.strike.mode == "mass":
            text += " Mass fire needs more shooters than that."
            if blow.strike.figures == 1 and attack.mode == "mass":
                label, attack = "Shoot man-to-man", replace(attack, mode="man-to-man", regardless=False)
        if blow.strike.mode == "fantasy":
            text = f"{name} cannot succeed against {target}, even on a 12. A weakness or a bonus would help."
        super().__init__(text, label, attack)


def spend_attack(scene: Scene, attacker: Combatant, cost: int) -> None:
    spent, allowed = attacker.acts.spent - attacker.acts.holding, scene.rules.spec.attacks_per_turn
    if cost and spent >= allowed:
        scene.remind(attacker, "had already used this turn's attacks.")
    elif cost and spent + cost > allowed:
        scene.remind(attacker, "had already used half of this turn, and that takes a whole one.")
    scene.put(attacker.but(attacked_at=scene.version).did(spent=spent + cost, holding=False))


def remind_of_army_scale(scene: Scene, doer: Combatant, deed: str) -> None:
    if scene.options["scale"] != "army" or doer.is_group or doer.is_hero or doer.stats.is_object:
        return
    if not scene.rules.is_fantastic(doer):
        scene.remind(doer, "is not a hero, and at army scale may act only as part of a unit.")


def shares_of_attack(attacker: Combatant, figures: int | None, targets: int) -> list[tuple[Combatant, int]]:
    """For each target, the attacker as that share is reckoned, and how many members are in it."""
    able = attacker.able
    if not able:
        raise Refusal(f"None of {attacker.name} is free to attack.")
    figures = able if figures is None else within(figures, 1, able, f"figures for {attacker.name}")
    if targets > figures:
        who = f"{figures} of {attacker.name}" if attacker.is_group else f"{attacker.name}, who is not a group,"
        raise Refusal(f"{who} cannot attack {targets} targets at once. Name fewer.")
    each, spare = divmod(figures, targets)
    shares = [(attacker, each + (at < spare)) for at in range(targets)]
    health = attacker.health
    if targets > 1 and health.scale == "HD" and health.is_wounded and figures == health.standing:
        # All take part, so the wounded must be somewhere: they are in the last shares.
        whole = tuple(held for held in attacker.conditions if held.members is None)
        ranks = iter(sorted(health.members, key=lambda member: member.damage))
        for at, (_, size) in enumerate(shares):
            if (part := health.manned_by(list(islice(ranks, size)))).is_wounded:
                shares[at] = attacker.but(health=part, conditions=whole), size
    return shares
