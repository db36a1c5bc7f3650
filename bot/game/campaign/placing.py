"""Setting out a scenario's combatants."""

from bot.game import arrivals
from bot.game.campaign import enrolment
from bot.game.campaign.books import books_of
from bot.game.campaign.state import RosterEntry
from bot.game.creatures import alter
from bot.game.events import RefereeNote
from bot.game.scenarios import Placement
from bot.game.scene import Scene
from bot.game.state import Combatant, Part
from bot.rules import names
from bot.rules.cards import Card
from bot.rules.deck import Weakness
from bot.rules.refusal import Refusal


class PlannedNature(Part):
    """It lasts only until the combatant has entered, and overrules the bestiary."""

    deck: tuple[Card, ...]
    weaknesses: tuple[Weakness, ...]


def set_out(scene: Scene, placement: Placement) -> None:
    combatant = _combatant(scene, placement, arrivals.side_named(scene, placement.side, placement.player))
    if combatant is None:
        return
    if placement.deck or placement.weaknesses:
        combatant = combatant.with_part(PlannedNature(deck=placement.deck, weaknesses=placement.weaknesses))
    arrivals.enter(scene, [combatant.but(position=placement.position, parry=placement.parry)])


def _combatant(scene: Scene, placement: Placement, side: str) -> Combatant | None:
    books = books_of(scene)
    entry = books.records.get(placement.entry) if books and placement.entry else None
    if books and isinstance(entry, RosterEntry):
        try:
            if placement.members is None:
                return enrolment.muster(scene, books, entry, side, hidden=placement.hidden)
            part = enrolment.muster_part(scene, books, entry, side, placement.members, hidden=placement.hidden)
        except Refusal:
            scene.emit(RefereeNote(text=f"{placement.name} is left out, as dead or in another fight."))
            return None
        return part.but(name=placement.name)
    stats = scene.server.bestiary.read(placement.stats, scene.rules.key)
    stats = stats.but(kind=placement.kind or stats.kind)
    name = names.clean(placement.name)
    return arrivals.recruit(scene, name, stats, side, player=placement.player, hidden=placement.hidden)


def take_planned_nature(scene: Scene, newcomers: list[int]) -> None:
    for newcomer in newcomers:
        if planned := scene[newcomer].part(PlannedNature):
            scene.put(scene[newcomer].without(PlannedNature))
            alter(scene, newcomer, deck=scene.dice.shuffled(planned.deck), weaknesses=planned.weaknesses)
