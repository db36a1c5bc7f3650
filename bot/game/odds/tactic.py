"""The plain tactic that everyone follows in a simulated fight. The game's own actions do the rest."""

from collections.abc import Iterator

from bot.game.actions.attack import Attack
from bot.game.actions.grapple import Grapple
from bot.game.actions.morale import CheckMorale
from bot.game.creatures import is_creature, nature_of, place
from bot.game.harm import MoraleDue
from bot.game.odds.rehearsal import Rehearsal
from bot.game.scene import Action
from bot.game.state import Combatant
from bot.rules.deck import Position
from bot.rules.fighter import CANNOT_STRIKE
from bot.rules.refusal import Refusal

TACTIC = (
    "Sides act in the order of initiative. Each combatant picks a foe at random and attacks it until it is out of the "
    "fight: in melee if they can, or else by shooting. They stand where known weaknesses help most. Morale is rolled "
    "when due. Nobody heals, casts, dodges a cue or runs by choice, and only those set to always parry do."
)
OPEN_POSITIONS: tuple[Position, ...] = ("front", "side", "back")
MOST_FOES_TRIED = 4


def play(scene: Rehearsal, action: Action) -> bool:
    """The action, and then the morale checks that it makes due."""
    played = scene.attempt(action)
    for event in scene.events:
        if isinstance(event, MoraleDue):
            play(scene, CheckMorale(event.who.id if event.who else None, token=event.token))
    return played


def settle_old_debts(scene: Rehearsal) -> None:
    owing: list[tuple[int | None, int]] = [(c.id, c.morale_due) for c in scene.combatants.values() if c.morale_due]
    for subject, token in [*owing, *((None, token) for token in scene.header.sides_due.values())]:
        play(scene, CheckMorale(subject, token=token))


def play_turn(scene: Rehearsal) -> None:
    order, attacks = scene.header.order, scene.rules.spec.attacks_per_turn
    actors = sorted(scene.in_the_open(), key=lambda c: order.index(c.side) if c.side in order else len(order))
    # Those who strike twice in a turn do so after everyone has struck once.
    for _ in range(attacks):
        actors = [c for c in actors if scene[c.id].acts.spent < attacks and _act(scene, scene[c.id])]


def _act(scene: Rehearsal, fighter: Combatant) -> bool:
    if not fighter.in_fight or fighter.stats.is_object:
        return False
    if fighter.conditions and fighter.has(*CANNOT_STRIKE):
        holder = next(iter(fighter.held_by), None)
        return fighter.has("pinned") and holder is not None and play(scene, Grapple(holder, fighter.id))
    foes = _foes(scene, fighter)
    if scene.rules.spec.creatures_always_act and scene.rules.is_fantastic(fighter):
        # Its cards, and the wounds of those who fail against it, are its melee with lesser foes.
        _close_in(scene, fighter)
        foes = (foe for foe in foes if scene.rules.is_fantastic(foe) or foe.stats.is_object)
    last_resort = None
    for foe in foes:
        for attack in _attacks(scene, fighter, foe):
            hopeless = _is_hopeless(scene, attack, fighter, foe)
            if hopeless is False and _make(scene, attack, fighter, foe):
                return True
            if hopeless and last_resort is None:
                last_resort = attack, foe
    return last_resort is not None and _make(scene, last_resort[0], fighter, last_resort[1])


def _make(scene: Rehearsal, attack: Attack, fighter: Combatant, foe: Combatant) -> bool:
    scene.quarry[fighter.id] = foe.id
    return play(scene, attack)


def _foes(scene: Rehearsal, fighter: Combatant) -> Iterator[Combatant]:
    """The one that it last attacked, and then a few others at random."""
    last = scene.combatants.get(scene.quarry.get(fighter.id, 0))
    if last and last.in_fight:
        yield last
    foes = [c for c in scene.combatants.values() if c.side != fighter.side and c is not last and c.in_fight]
    for _ in range(min(len(foes), MOST_FOES_TRIED)):
        yield foes.pop(scene.dice.pick(range(len(foes))) if len(foes) > 1 else 0)


def _attacks(scene: Rehearsal, fighter: Combatant, foe: Combatant) -> Iterator[Attack]:
    shoots = bool(fighter.stats.weapons) and scene.rules.can_shoot(fighter)
    archer = shoots and not fighter.stats.melee_weapons
    aim = _take_position(scene, fighter, foe, shoots=shoots, archer=archer) if is_creature(scene, foe) else None
    for missile in (archer, not archer) if shoots else (False,):
        yield Attack(foe.id, fighter.id, missile=missile, aim=aim)


def _is_hopeless(scene: Rehearsal, attack: Attack, fighter: Combatant, foe: Combatant) -> bool | None:
    """None if the rules do not allow it."""
    try:
        return attack.aimed(scene, scene[fighter.id], [foe])[0][1].hopeless
    except Refusal:
        return None


def _take_position(
    scene: Rehearsal, fighter: Combatant, creature: Combatant, *, shoots: bool, archer: bool
) -> str | None:
    """Moves to the best place that takes no roll, and returns the part to aim at."""
    now = fighter.position_to(creature.id)
    known = [weakness for weakness in nature_of(creature).weaknesses if weakness.revealed and not weakness.during]
    part = max((w for w in known if w.part and w.bonus > 0), key=lambda weakness: weakness.bonus, default=None)
    if (known or archer or now == "far") and not fighter.acts.spent and not fighter.has("grabbed"):
        may_go_far = shoots and (now == "far" or (now in OPEN_POSITIONS and creature.id not in fighter.closed_with))
        here: tuple[Position, ...] = () if now == "far" else (now,)
        far: tuple[Position, ...] = ("far",) * may_go_far
        places = (*far, *here, *OPEN_POSITIONS) if archer else (*here, *OPEN_POSITIONS, *far)
        best = max(places, key=lambda at: sum(weakness.bonus for weakness in known if weakness.position == at))
        if best != now:
            place(scene, fighter.id, creature.id, best)
    return part.part if part else None


def _close_in(scene: Rehearsal, creature: Combatant) -> None:
    """A great creature's own move brings one foe from afar to its front."""
    distant = [c for c in scene.in_the_open() if c.side != creature.side and c.position_to(creature.id) == "far"]
    if distant:
        place(scene, scene.dice.pick(distant).id, creature.id, "front")
