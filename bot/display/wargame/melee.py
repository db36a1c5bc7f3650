"""A melee between units: the blows, the morale after it, and what may follow."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import ceil

from bot.display.combat.attacks import from_where
from bot.display.core import (
    MENU_CHOICES,
    Block,
    Button,
    Choice,
    Control,
    Menu,
    Reader,
    Tone,
    bold,
    dice,
    plain,
    render,
    small,
)
from bot.display.core.combatants import choices_of, has_controls, open_sight
from bot.game.combat.duel import DuelRound
from bot.game.core import Sight, Who
from bot.game.map.table import has_map, is_simultaneous
from bot.game.wargame import charges, contact, melee_round, single_combat
from bot.game.wargame.contact import Lock
from bot.game.wargame.melee import LappedRound
from bot.rules.core import counted, listed, mixed, rulebook
from bot.rules.wargame import troops
from bot.rules.wargame.attacks import AllAtOnceRoll
from bot.rules.wargame.post_melee import Tally

LAPPING = (1, 2, 3, 4, 6, 10)


@render.register
def _joined(event: melee_round.MeleeJoined, reader: Reader) -> Block:
    outcome = bold(event.outcome or "cut down")
    is_shared = len(event.losers) > 1 and event.outcome in ("retreats", "surrenders")
    outcome = f"{reader.names(event.losers)}{' each' * is_shared} {outcome}" if event.losers else outcome
    number = f", round {event.round}" * (event.round > 1)
    return Block(f"Melee{number}: {outcome}", tone=Tone.HIT if event.losers else Tone.PLAIN)


@render.register
def _blows(event: melee_round.MeleeBlows, reader: Reader) -> Block:
    """Each unit's line also takes its own losses, so that the result names it once."""
    if event.figures and reader.counts(event.attacker):
        deed = f"{reader.name(event.attacker)} ({event.figures}) attack"
    else:
        deed = reader.that(event.attacker, "attacks")
    # A unit that is struck from the rear has no line of its own, and so has not been named.
    deed += f" {reader.name(event.target)}" * (event.in_a_crowd or event.angle == "rear")
    why, *working = dice.explain(event.roll, reader, event.target)
    working += ["*A blow from the rear gets no answer.*"] * (event.angle == "rear")
    head = f"{deed}{from_where(event.angle)}: {dice.verdict(event.roll)}"
    return Block(head, working=[f"{reader.name(event.attacker)}: {why}", *working], subject=event.attacker.id)


def _tally(names: str, tally: Tally) -> str:
    terms = " + ".join(f"{term.points} ({plain(term.working)})" for term in tally.terms)
    return f"Morale of {names}: {terms}{', all doubled,' * tally.doubled} makes **{tally.total}**"


def _what_follows(event: melee_round.PostMelee) -> str:
    reaction = event.reckoning.reaction
    if event.prisoners:
        guards = counted(ceil(event.prisoners / rulebook().battle.prisoners_a_guard), "guard")
        return f" Detach {guards} for {counted(event.prisoners, 'prisoner')}."
    if not reaction.moves:
        return ""
    moves = f"{mixed(reaction.moves)} move{'s' * (reaction.moves > 1)}"
    distance = f"{mixed(Fraction(event.inches))} inches" if event.inches else moves
    return f" The losers go {distance}, {'and must rally' if reaction.condition else 'in good order'}."


@render.register
def _post_melee(event: melee_round.PostMelee, reader: Reader) -> Block:
    """The melee's first line has given the outcome."""
    reckoning, follows = event.reckoning, _what_follows(event)
    if reckoning.skipped:
        return Block(f"No morale is reckoned, with {reckoning.skipped}.{follows}")
    if not all(map(reader.counts, (*event.attackers, event.target))):
        return Block(follows.strip())
    ours, theirs = reckoning.tallies
    working = [_tally(reader.names(event.attackers), ours), _tally(reader.name(event.target), theirs)]
    small_melee = f"Both are doubled, since neither side began with more than {rulebook().battle.small_melee} figures."
    working += [small(small_melee)] * ours.doubled
    head = f"Post-melee morale is {ours.total} to {theirs.total}, a gap of {abs(ours.total - theirs.total)}."
    return Block(head + follows, working=working)


def _lapping(sight: Sight, lock: Lock) -> list[Control]:
    choices = []
    for part in lock.bout.contacts:
        unit = sight[part.unit]
        spare = troops.fighting_figures(unit) - melee_round.in_contact(unit, part)
        if not (sight.is_veiled(unit) or unit.id in lock.lapped or has_map(sight)):
            widths = [more for more in LAPPING if more <= spare]
            choices += [Choice(f"{unit.name}: {more} more", f"{unit.id}.{more}") for more in widths]
    return [Menu("Lap round with the wings", "lap", (lock.token,), tuple(choices[:MENU_CHOICES]))] if choices else []


@render.register
def _undecided(event: melee_round.MeleeUndecided, reader: Reader) -> Block:
    controls: list[Control] = []
    sight = open_sight(reader, *event.who)
    if sight and all(lock.token != event.token for lock in contact.locks(sight)):  # the same action has fought on
        return Block("", aside=True)
    if sight and not is_simultaneous(sight):
        label = f"Another round as {event.holder.name}" if event.holder else "Another round"
        controls = [Button(label, "fight-on", (event.token,), "primary")] * event.this_turn
        controls += [
            menu for lock in contact.locks(sight) if lock.token == event.token for menu in _lapping(sight, lock)
        ]
    holds = f"{reader.name(event.holder)} may hold this melee to one round a turn." if event.holder else ""
    return Block(
        holds if event.this_turn else small("The next round is in the next turn."),
        controls=controls,
        about=reader.called(event.who[0]),
        aside=True,
    )


@render.register
def _lapped(event: LappedRound, reader: Reader) -> Block:
    return Block(reader.that(event.who, f"laps round, and has {counted(event.figures, 'figure')} in contact."))


@render.register
def _charge_declared(event: charges.ChargeDeclared, reader: Reader) -> Block:
    where = f" in the {event.angle}" * (event.angle in ("flank", "rear"))
    sight = open_sight(reader, event.who, event.target)
    if sight and all(each.token != event.token for each in charges.declared_on(sight, sight[event.target.id])):
        # The same action has fought it out, so there is nothing left to ask.
        head = f"{reader.that(event.who, 'charges')} {reader.name(event.target)}{where}"
        return Block("", aside=True) if event.after_its_move else Block(head, tone=Tone.PLAIN)
    args = (event.token, event.target.id)
    buttons = [Button("Check morale", "face-charge", args, "primary")] * event.check_due
    if not event.check_due and reader.encounter and reader.encounter.header.allows("melee"):
        buttons.append(Button("Fight the melee", "charge-home", args, "primary"))
    threat = "pikes" if event.by_pikes else "horse"
    due = f": {reader.that(event.target, 'has')} a **morale check due**, to stand up to the {threat}" * event.check_due
    return Block(
        f"{reader.that(event.who, 'charges')} {reader.name(event.target)}{where}{due}"
        * (event.check_due or not event.after_its_move),
        controls=buttons if not event.target.hidden else [],
        about=reader.called(event.target if event.check_due else event.who),
        wanted=f"{plain(reader.called(event.target))} must check morale against a charge.",
        pings=[event.target.player] if event.check_due and event.target.player and not event.target.hidden else [],
        tone=Tone.ASK,
    )


@render.register
def _may_carry_on(event: charges.ChargeMayCarryOn, reader: Reader) -> Block:
    sight = open_sight(reader, event.who)
    if sight is None:
        return Block("", aside=True)
    foes = [c for c in sight.in_the_open() if c.side != sight[event.who.id].side and not c.stats.is_object]
    menu = Menu("Charge on into…", "charge-on", (event.token, event.who.id), choices_of(sight, foes))
    head = f"{reader.name(event.who)} may charge on, with any move that is left."
    return Block(head, controls=[menu] * bool(foes), about=event.who.name, aside=True)


@render.register
def _first_blow(event: single_combat.FirstBlowSettled, reader: Reader) -> Block:
    """Both blows follow at once, so there is nothing to press."""
    return replace(render.dispatch(DuelRound)(event, reader), controls=())


@render.register
def _exchange_undecided(event: single_combat.BothStillStand, reader: Reader) -> Block:
    button = Button(
        f"Another round: {event.who.name}", "engage", (event.version, event.who.id, f"{event.foe.id}.front")
    )
    return Block("", controls=[button] if has_controls(reader, event.who, event.foe) else [], aside=True)


@dice.verdict.register
def _at_once_verdict(roll: AllAtOnceRoll) -> str:
    return f"{dice.verdict(roll.attack)}, and it takes {roll.needed} at once to fell one"


@dice.explain.register
def _explain_at_once(roll: AllAtOnceRoll, reader: Reader, target: Who) -> list[str]:
    return dice.explain(roll.attack, reader, target)


def _sides_of(sight: Sight, lock: Lock) -> str:
    *attackers, target = (sight[unit].name for unit in lock.bout.units)
    return f"{listed(attackers)} against {target}"


def melees_under_way(sight: Sight) -> Iterator[str]:
    for lock in contact.locks(sight):
        yield f"⚔ {plain(_sides_of(sight, lock))}"
    for charge in charges.still_to_fight(sight, sight.in_the_open()):
        yield f"⚔ {Reader().that(charge.who, 'charges')} {bold(charge.target.name)}{from_where(charge.angle)}"


def melees_to_fight(sight: Sight) -> Iterator[Control]:
    phase = sight.header.current_phase
    due = [lock for lock in contact.locks(sight) if contact.may_fight_on(sight, lock)]
    if due and (phase is None or "melee" in phase.allows) and not is_simultaneous(sight):
        choices = tuple(Choice(_sides_of(sight, lock), lock.token) for lock in due[:MENU_CHOICES])
        yield Menu("Fight on in a melee", "fight-melee", (), choices)
