"""Which special attacks and defenses a combatant has, and what it has used of them."""

from bot.game.core import Combatant, Scene, SecretPart, View
from bot.rules.combat.specials import NO_SPECIALS, Specials, usual_lines, with_those_of_race
from bot.rules.core import Stats

VOLLEY = "volley"
NONE = ("none",)
"""The lines of one who has no specials, whatever its kind."""


class OwnSpecials(SecretPart):
    """A referee's, in place of those of its kind."""

    lines: tuple[str, ...]


class SpecialsUsed(SecretPart):
    uses: dict[str, int] = {}
    tried_in: int | None = None
    """The last turn in which it rolled for a power, and failed."""


class Seared(SecretPart):
    """Something has been done to it that keeps its fallen down."""


def specials_of(view: View, combatant: Combatant) -> Specials:
    own = combatant.part(OwnSpecials) if combatant.parts else None
    return specials_for(view, combatant.stats, own.lines if own else ())


def specials_for(view: View, stats: Stats, own: tuple[str, ...]) -> Specials:
    """In the wargame, monsters have rules of their own."""
    if not (own or stats.kind or stats.traits) or view.rules.spec.has_units:
        return NO_SPECIALS
    return with_those_of_race(own or usual_lines(stats), stats)


def own_lines(scene: Scene, stats: Stats) -> tuple[str, ...]:
    """Of the server's own entry for that kind, as far as whoever acts may know them."""
    entry = next((entry for entry in scene.server.entries if entry.name == stats.kind), None)
    return entry.specials if entry and entry.specials != usual_lines(stats) else ()


def uses_left(combatant: Combatant, kind: str, most: int) -> int:
    return max(most - combatant.part_or_blank(SpecialsUsed).uses.get(kind, 0), 0)


def count_use(scene: Scene, combatant: int, kind: str) -> None:
    used = scene[combatant].part_or_blank(SpecialsUsed)
    scene.put(scene[combatant].with_part(used.but(uses=used.uses | {kind: used.uses.get(kind, 0) + 1})))


def has_volley(view: View, combatant: Combatant) -> bool:
    volley = specials_of(view, combatant).volley
    return volley is not None and uses_left(combatant, VOLLEY, volley.uses) > 0


def can_shoot(view: View, combatant: Combatant) -> bool:
    return view.rules.can_shoot(combatant) or has_volley(view, combatant)


def note_element(scene: Scene, target: int, element: str | None) -> None:
    """Before the wound, so that one who falls to it stays down."""
    if element and element in specials_of(scene, scene[target]).stopped_by:
        scene.put(scene[target].with_part(Seared()))
