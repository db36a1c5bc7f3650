"""An encounter as one person knows it, so that odds worked out on it can give nothing away."""

from dataclasses import dataclass, replace

from bot.game.combat.fatigue import Exertion
from bot.game.combat.harm import EarlierLosses
from bot.game.combat.mounts import MountFear
from bot.game.combat.specials import NONE, OwnSpecials
from bot.game.combat.wounding import SeenProof
from bot.game.core import Actor, Combatant, Encounter, HasParts, Part, Sight
from bot.game.creatures.nature import Creature
from bot.game.magic.daily import SpellsSpent
from bot.game.magic.minds import Confused
from bot.game.siege.engines import Reloading
from bot.game.siege.vessels import Aboard, Vessel
from bot.game.siege.walls import Escalade, Works
from bot.game.wargame.charges import FacedCharge, UnderCharge
from bot.game.wargame.commanders import Commanded
from bot.game.wargame.contact import LockedMelees
from bot.game.wargame.fatigue_points import FatiguePoints
from bot.game.wargame.flight import Flight, Tangled

PARTS_THAT_COUNT = (
    *(Aboard, Commanded, Confused, EarlierLosses, Escalade, Exertion, FacedCharge, FatiguePoints, Flight),
    *(LockedMelees, MountFear, Reloading, SeenProof, SpellsSpent, Tangled, UnderCharge, Vessel),
)
"""In a player's odds, provided that the player knows the whole of the part. Walls and creatures count as known."""


@dataclass(frozen=True)
class Known:
    encounter: Encounter
    """It has no waiting attacks."""
    veiled: frozenset[int] = frozenset()
    """Those whose strength is still in `encounter`, though this person has it only in words."""
    whole: bool = True
    """Whether this person is a referee, and knows everything."""


def known_to(actor: Actor, encounter: Encounter) -> Known:
    sight = Sight(encounter.header, encounter.combatants, actor)
    if sight.is_referee:
        return Known(replace(encounter, header=encounter.header.but(waiting=())))
    combatants = {c.id: c.but(parts=_counted(c, encounter.combatants[c.id])) for c in sight.combatants.values()}
    combatants = {key: _without_specials(c) if may_have_specials(c) else c for key, c in combatants.items()}
    order = tuple(side for side in sight.header.order if sight.find_side(side))
    header = sight.header.but(waiting=(), order=order, parts=_counted(sight.header, encounter.header))
    veiled = frozenset(c.id for c in combatants.values() if sight.is_veiled(c))
    return Known(replace(encounter, header=header, combatants=combatants), veiled, whole=False)


def may_have_specials(c: Combatant) -> bool:
    """As a player can tell, who is not told what the referee's monsters can do."""
    return c.player is None and not c.stats.is_object and (c.stats.kind is not None or c.stats.has("monster"))


def _without_specials(c: Combatant) -> Combatant:
    return c.with_part(OwnSpecials(lines=NONE))


def _counted(seen: HasParts, whole: HasParts) -> tuple[Part, ...]:
    parts: list[Part] = [part for part in seen.parts if isinstance(part, PARTS_THAT_COUNT) and part in whole.parts]
    if works := seen.part(Works):
        parts.append(works.but(rammed=False, rammed_by=None))
    if nature := seen.part(Creature):  # a simulation draws a card of its own for the cue
        parts.append(nature.but(face_down=None, has_unseen_deck=False))
    return tuple(parts)
