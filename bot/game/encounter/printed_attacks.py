"""The attacks of a printed block in a fight: its damage dice hold at once, and its special attacks are offered."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.game.campaign.prepared import PlannedSpecials
from bot.game.combat.specials import OwnSpecials, own_lines, specials_of
from bot.game.core import Action, Combatant, RefereeEvent, Scene, Stale, Who
from bot.game.encounter.as_printed import BlockNote
from bot.game.specials.giving import SetSpecials
from bot.rules.combat.specials import usual_lines
from bot.rules.creatures.printed_damage import damage_in, with_damage
from bot.rules.creatures.printed_specials import offers_in


class DamageTaken(RefereeEvent):
    who: tuple[Who, ...]
    remark: str


class SpecialsOffered(RefereeEvent):
    who: tuple[Who, ...]
    offers: dict[str, str]
    """Lines of specials, by the key of each offer."""


def _with_its_damage(scene: Scene, combatant: Combatant, had: tuple[str, ...], note: str) -> tuple[str, ...] | None:
    """None where the note changes nothing."""
    lines = had if scene.rules.spec.has_units else with_damage(had, damage_in(note, combatant.stats))
    return None if lines == had else lines


def armed(scene: Scene, recruit: Combatant, note: str) -> Combatant:
    """One that has yet to enter."""
    lines = _with_its_damage(scene, recruit, own_lines(scene, recruit.stats) or usual_lines(recruit.stats), note)
    return recruit.with_part(PlannedSpecials(lines=lines)) if lines else recruit


def rearm(scene: Scene, combatant: Combatant, note: str) -> None:
    own = combatant.part(OwnSpecials)
    if lines := _with_its_damage(scene, combatant, own.lines if own else usual_lines(combatant.stats), note):
        scene.put(combatant.with_part(OwnSpecials(lines=lines)))


def tell_of(scene: Scene, combatants: Sequence[Combatant], note: str) -> None:
    """They are alike, and already in the encounter."""
    if not note or scene.rules.spec.has_units:
        return
    first, who = scene[combatants[0].id], tuple(scene.who(scene[each.id]) for each in combatants)
    lines, damage = specials_of(scene, first).lines, damage_in(note, first.stats)
    if damage and damage.line in lines:
        scene.emit(DamageTaken(who=who, remark=damage.remark))
    if offers := offers_in(note, lines):
        scene.emit(SpecialsOffered(who=who, offers={offer.key: offer.line for offer in offers}))


@dataclass(frozen=True)
class TakeOffer(Action):
    """For those with ids from `first` to `last`, which is how one command numbers them."""

    label = "change of specials"

    first: int
    last: int
    key: str

    def apply(self, scene: Scene) -> None:
        # After an undo the ids may be those of others, so each one's own note must still make the offer.
        lines = {
            each.id: offer.line
            for each in scene.combatants.values()
            if self.first <= each.id <= self.last and (note := each.part(BlockNote))
            for offer in offers_in(note.text, specials_of(scene, each).lines)
            if offer.key == self.key
        }
        if not lines:
            raise Stale("That button is out of date: its creature has that already, has changed or has left.")
        SetSpecials(tuple(lines), tuple(set(lines.values())), more=True).apply(scene)
