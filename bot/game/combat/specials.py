"""Which special attacks and defenses a combatant has, and what it has used of them."""

from bot.game.core import Combatant, Event, Scene, SecretPart, View, Who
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
    """How many of it have had something done to them that keeps them down once they fall."""

    fallen: int = 0
    standing: int = 0
    """They are the foremost."""
    lost: int = 0
    """Its losses when these were counted."""


class PutToRest(Event):
    who: Who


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


def seared(combatant: Combatant) -> Seared:
    """As it stands now, since some who stood may have fallen."""
    was, lost = combatant.part_or_blank(Seared), combatant.health.lost
    since = min(max(lost - was.lost, 0), was.standing)
    return Seared(fallen=min(was.fallen + since, lost), standing=was.standing - since, lost=lost)


def sear(scene: Scene, target: int, *, standing: int = 0, fallen: bool = False) -> None:
    """So many of the foremost, before the wound that may fell them, or all who are down."""
    was = seared(scene[target])
    now = was.but(standing=max(was.standing, standing), fallen=was.lost if fallen else was.fallen)
    scene.put(scene[target].with_part(now))


def may_rise(view: View, creature: Combatant) -> int:
    """How many of its fallen."""
    if not (creature.health.lost and specials_of(view, creature).rises_at):
        return 0
    return max(creature.health.lost - seared(creature).fallen, 0)
