"""Fatigue by points, as the Combat of the Thirty counts it."""

from bot.game.combat.conditions import impose
from bot.game.combat.fatigue import refresh
from bot.game.core import Blow, Combatant, Part, Scene
from bot.rules.combat import Roll
from bot.rules.core import Condition, rulebook


class FatiguePoints(Part):
    earlier: int = 0
    deeds: tuple[str, ...] = ()
    """Of this turn. Each counts once."""

    @property
    def total(self) -> int:
        # A charge is that turn's movement.
        return self.earlier + sum(
            rulebook().thirty.fatigue_points[deed]
            for deed in self.deeds
            if deed != "move" or "charge" not in self.deeds
        )


def _exert(scene: Scene, combatant: int, deed: str) -> None:
    if scene.options["fatigue"] != "points":
        return
    tally = scene[combatant].part_or_blank(FatiguePoints)
    if deed not in tally.deeds:
        scene.put(scene[combatant].with_part(tally.but(deeds=(*tally.deeds, deed))))


def _tire(scene: Scene, combatant: int) -> None:
    figure = scene[combatant]
    tally = figure.part(FatiguePoints)
    if tally and tally.total >= rulebook().thirty.fatigued_at and figure.in_fight and not figure.has("fatigued"):
        impose(scene, combatant, Condition(name="fatigued"))


def count_points_for_move(scene: Scene, mover: int, charged: bool) -> None:
    _exert(scene, mover, "charge" if charged else "move")
    _tire(scene, mover)


def count_points_for_melee(scene: Scene, blow: Blow) -> None:
    if not blow.strike.missile:
        _exert(scene, blow.attacker, "melee")
        _exert(scene, blow.target, "melee")
        if blow.strike.charge:
            _exert(scene, blow.attacker, "charge")


def tire_after_the_blow(scene: Scene, blow: Blow, roll: Roll) -> None:
    """The points for a melee tell when its round is over, so that striking first is no handicap."""
    if scene.options["fatigue"] != "points":
        return
    if blow.strike.returning:
        _tire(scene, blow.target)
    if blow.strike.returning or not scene.header.duel(blow.attacker, blow.target):
        _tire(scene, blow.attacker)


def tire_between_rounds(scene: Scene, pair: tuple[int, int]) -> None:
    for duellist in pair:
        _tire(scene, duellist)


def forget_points(scene: Scene, combatant: int, name: str) -> None:
    if name == "fatigued":
        scene.put(scene[combatant].without(FatiguePoints))


def add_up_points(scene: Scene) -> None:
    for combatant in list(scene.combatants.values()) if scene.options["fatigue"] == "points" else ():
        if combatant.in_fight:
            _carry_over(scene, combatant)


def _carry_over(scene: Scene, combatant: Combatant) -> None:
    tally = combatant.part(FatiguePoints)
    if tally and tally.deeds:
        scene.put(combatant.with_part(FatiguePoints(earlier=tally.total)))
        _tire(scene, combatant.id)
    elif scene.header.turn and not combatant.acts.fired:
        if tally:
            scene.put(combatant.without(FatiguePoints))
        refresh(scene, combatant)
