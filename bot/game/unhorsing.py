"""A rider brought down, by a blow at the saddle or at the horse."""

from bot.game import harm
from bot.game.conditions import impose, lasting
from bot.game.events import Event, Who
from bot.game.scene import Scene
from bot.game.state import Blow
from bot.rules.book.man_to_man import weapon_table
from bot.rules.book.throws import ThrowsRoll
from bot.rules.stat_terms import Term
from bot.rules.statline import amend


class FellFromSaddle(Event):
    who: Who
    face: int
    stunned_for: int


def hit_or_unhorse(roll: ThrowsRoll, scene: Scene, blow: Blow) -> None:
    harm.deal_hits(scene, blow.target, roll.hits)
    if roll.unhorses and scene[blow.target].stats.mounted:
        unhorse(scene, blow.target)


def unhorse(scene: Scene, rider: int) -> None:
    before = scene[rider]
    (face,) = scene.dice.roll(1)
    turns = weapon_table().fall_stuns[face - 1]
    scene.emit(FellFromSaddle(who=scene.who(before), face=face, stunned_for=turns))
    stats = amend(before.stats, [Term("trait", "dismounted")])
    scene.change(rider, stats=stats)
    with scene.dice.untyped():
        health = scene.rules.edited_health(before.stats, before.health, stats, scene.options, scene.dice)
    if health != before.health:
        harm.set_health(scene, rider, health)
    impose(scene, rider, lasting(scene, "prone", turns), announce=False)
    if turns:
        impose(scene, rider, lasting(scene, "stunned", turns), announce=False)
