"""/declare: what someone means to do, kept secret until play moves on."""

from collections.abc import Container
from dataclasses import dataclass

from bot.game.combat.conditions import require_in_fight
from bot.game.core import Action, Combatant, Event, OwnerEvent, Part, Ref, Scene, View, Who
from bot.rules.core import Model, limits, names


class Declaration(Model):
    combatant: int | None
    """None when a referee declares for everyone whom they run."""
    text: str


class Declarations(Part):
    made: tuple[Declaration, ...] = ()

    def public(self, seen: Container[int]) -> "Declarations":
        """Who has declared, but not what."""
        return Declarations(
            made=tuple(made.but(text="") for made in self.made if made.combatant is None or made.combatant in seen)
        )


class Declared(OwnerEvent):
    who: Who | None
    text: str


class DeclarationShown(Event):
    who: Who | None
    text: str


@dataclass(frozen=True)
class Declare(Action):
    label = "declaration"
    open_to_players = True

    text: str
    name: Ref | None = None

    def apply(self, scene: Scene) -> None:
        text = names.clean(self.text, "A declaration", limits.NOTE)
        as_referee = self.name is None and scene.is_referee and scene.character() is None
        doer = None if as_referee else require_in_fight(scene.own(self.name))
        made = Declaration(combatant=doer and doer.id, text=text)
        earlier = scene.header.part_or_blank(Declarations).made
        kept = (other for other in earlier if other.combatant != made.combatant)
        scene.remember(Declarations(made=(*kept, made)))
        scene.emit(Declared(who=doer and scene.who(doer), text=text))


def count_as_declared(scene: Scene, combatant: int) -> None:
    """For a secret spell. The table learns only that they have declared, as it does of anyone."""
    earlier = scene.header.part_or_blank(Declarations).made
    if all(made.combatant != combatant for made in earlier):
        scene.remember(Declarations(made=(*earlier, Declaration(combatant=combatant, text=""))))


def has_declared(view: View, combatant: Combatant) -> bool:
    meant = (combatant.id, None) if combatant.player is None else (combatant.id,)
    return any(made.combatant in meant for made in view.header.part_or_blank(Declarations).made)


def reveal_declarations(scene: Scene) -> None:
    if declarations := scene.header.part(Declarations):
        scene.header = scene.header.without(Declarations)
        for made in (each for each in declarations.made if each.text):
            if made.combatant is None:
                scene.emit(DeclarationShown(who=None, text=made.text))
            elif made.combatant in scene.combatants:
                scene.emit(DeclarationShown(who=scene.who(scene[made.combatant]), text=made.text))
