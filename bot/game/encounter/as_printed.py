"""What a printed stat block leaves behind: word of what was converted, and a note of the rest."""

from collections.abc import Container, Sequence

from bot.game.core import Combatant, Event, OwnerEvent, Part, Scene, Who
from bot.game.core.events import Audience
from bot.rules.creatures import Reading


class BlockNote(Part):
    text: str
    shared: bool = False
    """It came with a player's combatant. A monster's note may tell of its treasure or its tricks."""

    def public(self, seen: Container[int]) -> Part | None:
        return self if self.shared else None


class Converted(Event):
    who: Who
    remarks: tuple[str, ...]

    @property
    def audience(self) -> Audience:
        return "owner" if self.who.veiled else super().audience


class Noted(OwnerEvent):
    who: Who
    text: str


def with_note(combatant: Combatant, text: str) -> Combatant:
    return combatant.with_part(BlockNote(text=text, shared=combatant.player is not None)) if text else combatant


def tell_of(scene: Scene, combatants: Sequence[Combatant], reading: Reading) -> None:
    """They are alike, and already in the encounter."""
    first = scene[combatants[0].id]
    if remarks := reading.remarks if first.player is None else reading.said:
        scene.emit(Converted(who=scene.who(first), remarks=remarks))
    if reading.unused and first.player is None:
        scene.emit(Noted(who=scene.who(first), text=reading.unused))
    for each in combatants if reading.unused else ():
        scene.put(with_note(scene[each.id], reading.unused))
