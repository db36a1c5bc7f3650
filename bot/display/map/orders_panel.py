"""The Orders panel on a map: one unit at a time, with a close-up and the orders that make sense for it."""

from collections.abc import Iterator

from bot.display.core import (
    MENU_CHOICES,
    Button,
    Choice,
    Control,
    Menu,
    Message,
    Panel,
    Tone,
    bold,
    chunks,
    in_rows,
    plain,
    small,
)
from bot.display.core.combatants import health_text
from bot.display.map import pictures
from bot.display.map.looking import reach_key
from bot.display.map.tags import tags_in
from bot.display.orders import done_button, words_for
from bot.game.act.trial import objection
from bot.game.combat.ending import Finished
from bot.game.core import Combatant, Encounter, Sight
from bot.game.map.breath import can_breathe
from bot.game.map.table import (
    foes_in_contact,
    gap_between,
    in_view,
    is_simultaneous,
    may_measure,
    piece_of,
    require_field,
)
from bot.game.map.upkeep import unit_led_by
from bot.game.orders import directing, manoeuvres
from bot.game.orders.awaited import players_of
from bot.game.orders.standing import GiveOrder, Order, order_given, turn_to_order
from bot.game.wargame.flight import IN_FLIGHT
from bot.rules.core import Refusal, agreeing, capitalized
from bot.rules.map import contact, troops
from bot.rules.map.field import landmarks, square_name
from bot.rules.map.piece import POINTS_IN_WORDS

MOST_FOES = 8
SUMMARY_LENGTH = 2_500


def order_from(unit: int, code: str) -> GiveOrder:
    """The codes go into buttons, so none may change its meaning."""
    word, _, rest = code.partition(".")
    match word:
        case "advance" | "half":
            return GiveOrder("advance", unit, half=word == "half", facing=int(rest) if rest else None)
        case "charge" | "shoot" | "go" | "attack":
            return GiveOrder(word, unit, int(rest) if rest.isdigit() else rest or None)
        case "face":
            return GiveOrder("go", unit, facing=int(rest))
        case "files":
            return GiveOrder("go", unit, files=int(rest))
        case "withdraw" | "countercharge" | "auto":
            return GiveOrder(word, unit)
    return GiveOrder("hold", unit)


def orders_panel(encounter: Encounter, sight: Sight, unit: int | None = None) -> Message:
    """With no unit named, it opens on the first that has no order."""
    if sight.header.part(Finished) and is_simultaneous(sight):
        raise Refusal("The battle is over, so there are no more orders to give. Press End for the report.")
    own = directing.commanded(sight)
    if not (own or any(c.player == sight.actor.user for c in sight.visible()) or sight.is_referee):
        way = "Press Take command." if sight.options.on("open_command") else "Press Join, or ask the referee for some."
        raise Refusal(f"You have nobody on the map to give orders to. {way}")
    waiting = [c for c in own if directing.needs_an_order(sight, c)]
    chosen = sight.own(unit) if unit else next(iter(waiting), None)
    if chosen is None or not chosen.in_fight:
        return _summary(encounter, sight, own)
    health = health_text(chosen.health, numbers=sight.counts(chosen))
    lines = [f"{bold(chosen.name)} {health} · {pictures.where(sight, chosen)}"]
    lines += [f"Order: {_doing(sight, chosen)}"] * (chosen not in waiting)
    needs = agreeing("needs", plural=len(waiting) > 1)
    lines += [small(f"{len(waiting)} of your {len(own)} still {needs} an order.")] * (len(own) > 1 and bool(waiting))
    lines += [small("Nobody may measure here, so a charge or a shot may fall short.")] * (not may_measure(sight))
    rows = [*_orders_for(sight, chosen), *in_rows([*_others(sight, own, chosen), *_for_all(sight, waiting)])]
    # The name comes last, so that on a phone it is on the screen with the buttons.
    legend = reach_key(sight, chosen) or [small("The piece is ringed in gold.")]
    panels = [Panel(legend[0], Tone.PLAIN, pictures.picture_of(sight, chosen)), Panel("\n".join(lines), Tone.ASK)]
    return Message(panels, [row for row in rows if row], encounter_id=encounter.id)


def _summary(encounter: Encounter, sight: Sight, own: list[Combatant]) -> Message:
    lines = chunks([f"{bold(c.name)}: {_doing(sight, c)}" for c in own], SUMMARY_LENGTH)[0]
    sealed = (
        "They are sealed until everyone is done." if is_simultaneous(sight) else "The rest is done as play moves on."
    )
    text = "\n".join([f"### Your orders for turn {turn_to_order(sight)}", *lines, small(sealed)])
    return Message(
        [Panel(text, Tone.GOOD)], in_rows([*_others(sight, own, None), *_for_all(sight, [])]), encounter_id=encounter.id
    )


def _doing(sight: Sight, unit: Combatant) -> str:
    order = order_given(sight, unit)
    if unit.has(*IN_FLIGHT):
        return "in flight"
    if order and not (order.do == "hold" and foes_in_contact(sight, unit)):
        return words_for(sight, order)
    if unit.stats.has("commander") and (led := unit_led_by(sight, unit)):
        return f"stay with {plain(led.name)}"
    return "fight on" if foes_in_contact(sight, unit) else "moved" if unit.acts.moved else "hold"


def _others(sight: Sight, own: list[Combatant], chosen: Combatant | None) -> list[Control]:
    """After the chosen one, so that a long list can be gone through."""
    at = next((at + 1 for at, c in enumerate(own) if chosen and c.id == chosen.id), 0)
    rest = [c for c in (*own[at:], *own[:at]) if chosen is None or c.id != chosen.id]
    choices = tuple(Choice(f"{'✓ ' * (not directing.needs_an_order(sight, c))}{c.name}", c.id) for c in rest)
    return [Menu("Give an order to…", "direct-whom", (), choices[:MENU_CHOICES])] * bool(choices)


def _for_all(sight: Sight, waiting: list[Combatant]) -> list[Button]:
    turn, header = turn_to_order(sight), sight.header
    had_orders = any((last := c.part(Order)) and last.turn == turn - 1 for c in waiting)
    is_a_player = sight.actor.user in players_of(sight) and (header.turn or header.is_unrefereed)
    return [
        *[Button("All advance", "direct-all", (turn, 0))] * (len(waiting) > 1),
        *[Button("Same as last turn", "direct-all", (turn, 1))] * had_orders,
        *[Button("Act", "act", (0, 0))] * (not is_simultaneous(sight)),
        *[done_button(header)] * bool(is_a_player),
        *[Button("Next", "next", (header.step,), "success")] * sight.is_referee,
    ]


def _orders_for(sight: Sight, unit: Combatant) -> list[list[Control]]:
    args, is_free = (turn_to_order(sight), unit.id), directing.is_free(sight, unit)

    def buttons(ways: dict[str, str], *, chief: bool = False) -> list[Control]:
        return [
            Button(label, "direct", (*args, code), "primary" if chief else "secondary") for code, label in ways.items()
        ]

    def menu(label: str, ways: dict[str, str]) -> list[Control]:
        choices = tuple(Choice(label, code) for code, label in ways.items())[:MENU_CHOICES]
        return [Menu(label, "direct", (*args, label[0]), choices)] * bool(choices)

    strikes = dict(_strikes(sight, unit)) if is_free else {}
    first = dict(list(strikes.items())[:2])
    return [
        buttons(first, chief=True),
        buttons(dict(_plain_orders(sight, unit, is_free=is_free))),
        menu("Charge, shoot or go to…", strikes | dict(_places(sight, unit)) if is_free else {}),
        menu("Turn, or give another order…", dict(_rarer_orders(sight, unit, is_free=is_free))),
    ]


def _plain_orders(sight: Sight, unit: Combatant, *, is_free: bool) -> Iterator[tuple[str, str]]:
    if is_free:
        yield from (("advance", "Advance"), ("half", "Advance half"))
    yield "hold", "Fight on" if foes_in_contact(sight, unit) else "Hold"
    if foes_in_contact(sight, unit) and (unit.engaged(sight.header.turn) or not sight.rules.spec.has_units):
        yield "withdraw", "Withdraw"


def _rarer_orders(sight: Sight, unit: Combatant, *, is_free: bool) -> Iterator[tuple[str, str]]:
    if is_free and is_simultaneous(sight) and unit.is_group and troops.is_horse(unit):
        yield "countercharge", "Charge if charged"
    yield "auto", "Let the bot decide"
    yield from _drill(sight, unit, is_free=is_free)


def _strikes(sight: Sight, unit: Combatant) -> Iterator[tuple[str, str]]:
    """Where nobody may measure, the nearest foes are listed whether they can be reached or not."""
    tags, measures, in_battle = tags_in(sight), may_measure(sight), sight.rules.spec.has_units
    foes = manoeuvres.foes_by_distance(sight, unit)
    foes = sorted(foes, key=lambda foe: unit.is_group and in_battle and not foe.is_group)[:MOST_FOES]
    shoots = manoeuvres.is_a_shooter(sight, unit) or can_breathe(sight, unit) or unit.stats.is_object
    is_led = unit.stats.has("commander") and in_battle and manoeuvres.unit_to_lead(sight, unit)
    if is_led:
        friends = sorted(
            (c for c in in_view(sight) if c.side == unit.side and c.is_group), key=lambda c: gap_between(unit, c)
        )
        yield from ((f"go.{c.id}", f"Stay with {c.name}") for c in friends[:3])
    for foe in foes:
        name = f"{foe.name} ({tags[foe.id]})" if foe.is_group or not foe.stats.has("commander") else foe.name
        is_armed = shoots and (
            not measures or not sight.rules.can_shoot(unit) or any(manoeuvres.shots_at(sight, unit, [foe]))
        )
        shot = [(f"shoot.{foe.id}", f"Shoot {name}")] * is_armed
        reach = manoeuvres.charge_reach(sight, unit, foe) if in_battle else 0
        charge = [(f"charge.{foe.id}", f"Charge {name}")] * bool(
            in_battle and (not measures or gap_between(unit, foe) <= reach)
        )
        if not in_battle and foe not in foes_in_contact(sight, unit):
            charge = [(f"go.{foe.id}", f"Go to {name}")]
        ways = [*shot, *charge] if manoeuvres.is_an_archer(sight, unit) else [*charge, *shot]
        yield from (way for way in ways if _is_sensible(sight, unit, way[0]))


def _is_sensible(sight: Sight, unit: Combatant, code: str) -> bool:
    """An order that would be refused is not offered, unless the refusal would tell what is within reach."""
    order = order_from(unit.id, code)
    return objection(sight, directing.Direct(turn_to_order(sight), order) if may_measure(sight) else order) is None


def _places(sight: Sight, unit: Combatant) -> Iterator[tuple[str, str]]:
    field, piece = require_field(sight), piece_of(unit)
    others = sorted((c for c in in_view(sight) if c.id != unit.id), key=lambda c: gap_between(unit, c))
    foes, friends = ([c for c in others if (c.side == unit.side) == is_ours] for is_ours in (False, True))
    features = []
    for kind, squares in landmarks(field):
        if kind not in ("wall", "ice", "pond"):
            nearest = min(
                squares, key=lambda at: sum(abs(a - b) for a, b in zip(field.middle_of(at), piece.at, strict=True))
            )
            features.append((f"go.{square_name(nearest)}", f"Go to the {kind} at {square_name(nearest)}"))
    yield from ((f"go.{c.id}", f"Go to {c.name}") for c in foes[:3])
    yield from features[:4]
    yield from ((f"go.{c.id}", f"Go to {c.name}") for c in (*friends[:4], *foes[3:]))


def _drill(sight: Sight, unit: Combatant, *, is_free: bool) -> Iterator[tuple[str, str]]:
    field, piece = require_field(sight), piece_of(unit)
    if not is_free:
        ways = {
            (piece.lie + contact.side_touched(piece, piece_of(foe))) % 8: foe for foe in foes_in_contact(sight, unit)
        }
        may_turn = unit.engaged(sight.header.turn) and not unit.has(*IN_FLIGHT)
        yield from (
            (f"face.{way}", f"Turn to face {foe.name}") for way, foe in ways.items() if way != piece.facing and may_turn
        )
        return
    turns = {
        -1: "Half left",
        1: "Half right",
        -2: "Left",
        2: "Right",
        4: "About face",
        -3: "Back left",
        3: "Back right",
    }
    for eighths, label in turns.items():
        way = (piece.facing + eighths) % 8
        if troops.turning_cost(field, unit) < 0.5 / abs(eighths) or not unit.is_group:
            yield f"advance.{way}", f"{label}, and advance {POINTS_IN_WORDS[way]}"
        yield f"face.{way}", f"{label}, to face {POINTS_IN_WORDS[way]}"
    widths = {piece.figures, -(-piece.figures // 2), -(-piece.figures // 3), round(piece.figures**0.5), 2}
    for files in sorted(widths - {piece.files}, reverse=True) if unit.is_group and not field.is_dungeon else ():
        if files <= piece.figures and _is_sensible(sight, unit, f"files.{files}"):
            after = piece.with_figures(piece.figures, files)
            yield f"files.{files}", f"{capitalized(troops.formation_of(after))}, {files} wide and {after.ranks} deep"
