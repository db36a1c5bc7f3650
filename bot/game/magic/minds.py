"""The charmed and the confused. Where only some of a group are, those become a combatant of their own."""

from typing import Literal

from bot.game.combat import arrivals, saves
from bot.game.combat.situation import Means
from bot.game.core import Combatant, Event, Part, Scene, SecretPart, View, Who
from bot.rules.combat.saves import D20
from bot.rules.core import Faces, Refusal, rulebook
from bot.rules.core.fighter import CHARMED, CONFUSED

Mood = Literal["sane", "hostile", "idle", "treacherous"]


class Charmed(SecretPart):
    """Whose it was before."""

    side: str
    player: int | None = None


class Confused(Part):
    against: str | None = None
    """The caster's side. Without a caster, it is any but its own."""
    begins: int = 0
    """The first turn in which it rolls."""
    mood: Mood = "sane"


class ChangedSides(Event):
    who: Who
    side: str


class MoodRolled(Event):
    who: Who
    faces: Faces
    mood: Mood


class ConfusionDelayed(Event):
    who: Who
    face: int
    turns: int


def _other_side(view: View, victim: Combatant) -> str:
    usual = arrivals.FOES if victim.side == arrivals.PARTY else arrivals.PARTY
    return next((side for side in view.sides() if side != victim.side), usual)


def take_hold(scene: Scene, victim: int, condition: str, source: Combatant | None) -> None:
    if condition not in (CHARMED, CONFUSED) or not scene[victim].in_fight:
        return
    taken = arrivals.split_off(scene, victim, condition)
    if not taken.has(condition):  # the fight has no room for one more
        return
    if condition == CONFUSED:
        _confuse(scene, taken, source)
    elif source or not taken.part(Charmed):
        was = taken.part(Charmed) or Charmed(side=taken.side, player=taken.player)
        # The side of one who is hidden may itself be a secret.
        side = source.side if source and not source.hidden else _other_side(scene, taken)
        player = source.player if source and not source.hidden else None
        scene.put(taken.with_part(was).handed_to(player).but(side=side, morale_due=None, melee_turn=None))
        scene.emit(ChangedSides(who=scene.who(scene[taken.id]), side=side))


def let_go(scene: Scene, victim: int, lifted: str) -> None:
    if lifted == CONFUSED:
        scene.put(scene[victim].without(Confused))
    elif lifted == CHARMED and (was := scene[victim].part(Charmed)):
        scene.put(scene[victim].without(Charmed).handed_to(was.player).but(side=was.side))


def hand_back_the_charmed(scene: Scene) -> None:
    """So that a campaign knows whose they are."""
    for victim in list(scene.combatants.values()):
        if was := victim.part(Charmed):
            scene.change(victim.id, player=was.player)


def _is_strong(victim: Combatant) -> bool:
    return victim.stats.hit_dice.dice >= rulebook().magic.confusion.saves_from_hd


def _confuse(scene: Scene, victim: Combatant, source: Combatant | None) -> None:
    magic, delay = rulebook().magic, 0
    if source and _is_strong(victim):
        with scene.dice.untyped():
            (face,) = scene.dice.roll(1, magic.confusion.delay_die)
        delay = max(face - source.stats.level_or_dice, 0) * magic.turns_a_dungeon_turn
        scene.emit(ConfusionDelayed(who=scene.who(victim), face=face, turns=delay))
    against = source.side if source and not source.hidden and source.side != victim.side else None
    scene.put(victim.with_part(Confused(against=against, begins=scene.header.turn + delay + bool(delay))))
    if source is None and scene.header.turn:
        _roll_mood(scene, scene[victim.id])


def roll_moods(scene: Scene) -> None:
    for victim in [c for c in scene.combatants.values() if c.conditions and c.has(CONFUSED) and c.in_fight]:
        _roll_mood(scene, victim)


def _roll_mood(scene: Scene, victim: Combatant) -> None:
    """One throw serves a whole group."""
    state, table = victim.part_or_blank(Confused), rulebook().magic.confusion
    if scene.header.turn < state.begins:
        return
    mood: Mood = "sane"
    with scene.dice.untyped():
        if not (_is_strong(victim) and _keeps_its_wits(scene, victim)):
            total = sum(faces := scene.dice.roll(2))
            mood = (
                "hostile" if total <= table.attacks_caster_to else "idle" if total <= table.idles_to else "treacherous"
            )
            scene.emit(MoodRolled(who=scene.who(victim), faces=faces, mood=mood))
    scene.put(victim.with_part(state.but(mood=mood)))


def _keeps_its_wits(scene: Scene, victim: Combatant) -> bool:
    sides = saves.die_for_saves(scene)
    needs = saves.needed_by(scene, victim, "spells") if sides == D20 else saves.USUAL_NEEDS
    return saves.announce(scene, victim, scene.dice.roll(1, sides), needs, 0, sides)[0]


def mood_of(combatant: Combatant) -> Mood:
    return combatant.part_or_blank(Confused).mood if combatant.conditions and combatant.has(CONFUSED) else "sane"


def refuse_the_idle(scene: Scene, doer: Combatant, deed: str) -> None:
    mood = mood_of(doer)
    if (mood == "idle" and deed != "rest") or (mood != "sane" and deed == "cast"):
        does = "stands idle" if mood == "idle" else "can only attack"
        raise Refusal(doer.that(f"is confused, and {does} in this turn. The referee can end that with /condition."))


def refuse_the_wrong_side(view: View, attacker: Combatant | None, target: Combatant, means: Means) -> None:
    if attacker is None or (mood := mood_of(attacker)) in ("sane", "idle"):
        return
    against = attacker.side if mood == "treacherous" else attacker.part_or_blank(Confused).against
    if target.side != against if against else target.side == attacker.side:
        raise Refusal(attacker.that(f"is confused, and can attack only {against or 'the other side'} in this turn."))
