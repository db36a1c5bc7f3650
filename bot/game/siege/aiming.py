"""Which engine may fire at what, and the modifiers that ships bring."""

from dataclasses import dataclass

from bot.game.combat.conditions import require_in_fight
from bot.game.combat.situation import Means
from bot.game.core import Combatant, View
from bot.game.siege import vessels, walls
from bot.game.siege.walls import RAM_DISABLED
from bot.rules.combat import Modifier, modifiers
from bot.rules.core import Refusal, listed, rulebook
from bot.rules.siege import (
    RAM,
    Engine,
    MeasuredPlan,
    SiegePlan,
    is_gear,
    is_ship,
    is_wall,
    own_engines,
    ship_type,
    ships,
)
from bot.rules.wargame import troops


@dataclass(frozen=True)
class Shot:
    """A siege attack that is aimed, and not yet rolled."""

    attacker: Combatant | None
    platform: Combatant | None
    """Whose engine it is: the attacker's own, or that of the ship which carries them."""
    target: Combatant
    engine: Engine
    plan: SiegePlan | MeasuredPlan


def own_platform(view: View, target: Combatant, engine: Engine) -> Combatant | None:
    """A player who names no attacker fires from what they own that has the engine, or at sea from their ship."""
    if engine.kind != "machine":
        return None
    owned = [c for c in view.visible() if view.controls(c) and c.in_fight and c.id != target.id]
    armed = [c for c in owned if engine in own_engines(c.stats)]
    afloat = [c for c in owned if is_ship(c.stats) and is_ship(target.stats)]
    if len(armed) > 1:
        raise Refusal(f"Say whose {engine.name}, in the attacker option: {listed((c.name for c in armed), 'or')}.")
    return next(iter(armed or afloat), None)


def served_by(view: View, crew: Combatant, engine: Engine) -> Combatant:
    """What troops fire a machine from: their ship, their side's only such engine or mounting, or else their own."""
    if (deck := vessels.carrier_of(view, crew)) and (not deck.hidden or view.controls(deck)):
        return deck
    gear = (c for c in view.in_the_open() if c.side == crew.side and (is_gear(c.stats) or is_wall(c.stats)))
    pieces = [piece for piece in gear if engine in own_engines(piece.stats) and piece.player in (None, crew.player)]
    pieces = [piece for piece in pieces if is_gear(piece.stats)] or pieces
    return pieces[0] if len(pieces) == 1 and not crew.hidden else crew


def require_standing(combatant: Combatant) -> Combatant:
    if combatant.fallen and is_ship(combatant.stats):
        vessels.require_afloat(combatant)
    if combatant.fallen and combatant.stats.is_object:
        raise Refusal(f"{combatant.name} is already in ruins. The referee can rebuild it with /heal.")
    return require_in_fight(combatant)


def require_mounted(platform: Combatant, engine: Engine) -> None:
    if is_ship(platform.stats):
        vessels.require_crew(platform)
    mounts = [each.name for each in own_engines(platform.stats)]
    if engine.name not in mounts:
        has = f"It has: {listed(mounts)}." if mounts else "It has no engines: those who man it can /shoot."
        other = " For a spell or a creature, name them as attacker." * (engine.kind != "machine")
        raise Refusal(f"{platform.name} cannot mount a {engine.name}. {has}{other}")
    if engine.name == RAM and is_ship(platform.stats):
        vessels.require_way(platform, "ram")


def require_engine_reach(view: View, platform: Combatant | None, target: Combatant, means: Means) -> None:
    if means.engine == RAM and (holder := platform or target).has(RAM_DISABLED):
        raise Refusal(
            f"The ram is disabled. When there is another, take “{RAM_DISABLED}” off {holder.name} with /condition."
        )
    if means.engine is None or means.missile or (platform and ships.can_fly(platform)):
        return
    if ships.is_aloft(target):
        raise Refusal(f"{target.name} is flying, out of reach of the {means.engine}. Use something that shoots.")
    if means.engine == RAM:
        walls.require_approach(target, "a ram")


def require_vulnerable(view: View, target: Combatant) -> None:
    row = troops.fantastic(target.stats) if view.rules.spec.has_units else None
    if row and row.immune:
        raise Refusal(
            f"No engine can hurt {target.name}: {row.immune}. Use /attack with a hero or a creature, or /cast a spell."
        )


def require_split_move(platform: Combatant | None, engine: Engine) -> None:
    if platform is None or not is_ship(platform.stats) or engine.contact:
        raise Refusal("Split-move fire is for a ship's engines that shoot. Name the ship as attacker, or leave it out.")
    vessels.require_way(platform, "split a move")
    if vessels.move_left(platform) < (cost := rulebook().ships.split_move_cost):
        raise Refusal(f"Split-move fire takes {cost} Move, which {platform.name} lacks. Fire as usual.")


def ship_modifiers(platform: Combatant | None, target: Combatant, engine: Engine) -> tuple[Modifier, ...]:
    found: list[tuple[str, int]] = []
    if platform and is_ship(platform.stats):
        design = ship_type(platform.stats)
        found.append(("its prow", design.ram or 0) if engine.name == RAM else (f"small {engine.name}", design.aim))
        found.append(("under half its HD", -ships.is_battered(platform)))
    if is_ship(target.stats) and (still := vessels.why_still(target)):
        found.append((f"target {still}", rulebook().ships.sitting_target))
    return modifiers(*found)
