"""An encounter rebuilt from only what one person knows, so that odds worked out on it can give nothing away."""

from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from bot.game.combat.fatigue import Exertion
from bot.game.combat.harm import EarlierLosses
from bot.game.combat.mounts import MountFear
from bot.game.core.sight import Sight
from bot.game.core.state import Combatant, Encounter, Header, Part
from bot.game.creatures.nature import Creature
from bot.game.siege.engines import Reloading
from bot.game.siege.vessels import Aboard, Vessel
from bot.game.siege.walls import Escalade, Works
from bot.game.wargame.charges import FacedCharge, UnderCharge
from bot.game.wargame.commanders import Commanded
from bot.game.wargame.contact import LockedMelees
from bot.game.wargame.fatigue_points import FatiguePoints
from bot.game.wargame.flight import Flight, Tangled

PUBLIC_PARTS: dict[type[Part], Callable[[Any], Iterable[int]]] = {
    **dict.fromkeys((EarlierLosses, Exertion, FacedCharge, FatiguePoints, Flight, Reloading, Vessel), lambda _: ()),
    Aboard: lambda part: [part.ship],
    Commanded: lambda part: part.by,
    LockedMelees: lambda part: (unit for lock in part.locks for unit in lock.bout.units),
    Tangled: lambda part: part.friends,
    UnderCharge: lambda part: [part.by],
    Escalade: lambda part: [part.wall],
    MountFear: lambda part: part.faced,
}
"""Those that the table knows in full, and the combatants whom each names. It is kept if they are all in sight.

Any other part is left out, so that a new mechanic cannot leak.
"""


@dataclass(frozen=True)
class Known:
    encounter: Encounter
    """It has no waiting attacks."""
    veiled: frozenset[int] = frozenset()
    """Those whose strength is still in `encounter`, though this person has it only in words."""
    whole: bool = True
    """Whether this person is a referee, and knows everything."""


def known_to(sight: Sight, encounter: Encounter, only: Iterable[Combatant] | None = None) -> Known:
    if sight.is_referee:
        return Known(replace(encounter, header=sight.header.but(waiting=())))
    seen = {c.id: c for c in (sight.visible() if only is None else only)}
    combatants = {c.id: _combatant(sight, c, seen) for c in seen.values()}
    header = _header(sight.header, seen, {c.side for c in seen.values()})
    veiled = frozenset(c.id for c in seen.values() if sight.is_veiled(c))
    return Known(replace(encounter, header=header, combatants=combatants), veiled, whole=False)


def _header(header: Header, seen: Container[int], sides: Container[str]) -> Header:
    return Header(
        rules=header.rules,
        referees=header.referees,
        options=header.options,
        turn=header.turn,
        phase=header.phase,
        order=tuple(side for side in header.order if side in sides),
        initiative_turn=header.initiative_turn,
        initiative_winner=header.initiative_winner if header.initiative_winner in sides else None,
        duels=tuple(duel for duel in header.duels if all(party in seen for party in duel.pair)),
        sides_due={side: token for side, token in header.sides_due.items() if side in sides},
        parts=tuple(_parts(header.parts, seen)),
    )


def _combatant(sight: Sight, c: Combatant, seen: Container[int]) -> Combatant:
    return Combatant(
        id=c.id,
        name=c.name,
        side=c.side,
        player=c.player,
        hidden=c.hidden,
        stats=c.stats,
        health=c.health,
        conditions=c.conditions,
        parry=c.parry if sight.controls(c) else None,
        acts=c.acts.but(struck_at=tuple(other for other in c.acts.struck_at if other in seen)),
        last_acts=c.last_acts.but(struck_at=()),
        melee_turn=c.melee_turn,
        melee_since=c.melee_since,
        morale_due=c.morale_due,
        position=c.position,
        positions={other: position for other, position in c.positions.items() if other in seen},
        closed_with=tuple(other for other in c.closed_with if other in seen),
        held_by={other: members for other, members in c.held_by.items() if other in seen},
        parts=tuple(_parts(c.parts, seen)),
    )


def _parts(parts: Iterable[Part], seen: Container[int]) -> Iterator[Part]:
    for part in parts:
        if named_in := PUBLIC_PARTS.get(type(part)):
            yield from [part] * all(named in seen for named in named_in(part))
        elif isinstance(part, Works):
            in_sight = tuple(labor for labor in part.labors if labor.by is None or labor.by in seen)
            works = Works(moat_filled=part.moat_filled, blocked=part.blocked, oil_until=part.oil_until, labors=in_sight)
            yield from [works] * (works != Works())
        elif isinstance(part, Creature):
            shown = Creature(
                seen=part.seen,
                lost_ranks=part.lost_ranks,
                grounded=part.grounded,
                weaknesses=tuple(weakness for weakness in part.weaknesses if weakness.revealed),
                subdual=part.subdual,
                has_acted=part.has_acted,
            )
            # Even having the part would tell that there is something to learn.
            yield from [shown] * (shown != Creature())
