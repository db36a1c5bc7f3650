"""Attacks, parries, duels and grapples."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.display.combat.buttons import attack_button
from bot.display.core import UNSEEN, Block, Button, Reader, Tone, bold, dice, plain, render, small
from bot.display.core.combatants import open_sight
from bot.game.act.trial import owner_may
from bot.game.combat.attack import Attack, MayRepeat
from bot.game.combat.blows import Attacked, ParryAsked, WeaponBroke
from bot.game.combat.duel import DuelRound
from bot.game.combat.grapple import Grappled
from bot.game.combat.parry import AttackHeld
from bot.game.core import Combatant, Sight, Who
from bot.rules.core import agreeing, capitalized, counted, listed


def from_where(angle: str) -> str:
    return {"front": "", "above": " from above", "surprise": " by surprise"}.get(angle, f" from the {angle}")


@render.register
def _attacked(event: Attacked, reader: Reader) -> Block:
    attacker, target = reader.name(event.attacker), reader.name(event.target)
    verb = "shoots at" if event.missile else dice.deed(event.roll)
    if event.counter:
        deed = f"Counter-attack by {attacker}"
    elif event.spell:
        deed = f"The spell of {attacker} strikes at {target}"
    elif event.figures and reader.counts(event.attacker):
        deed = f"{attacker} ({event.figures}) {agreeing(verb, plural=True)} {target}{from_where(event.angle)}"
    else:
        deed = f"{reader.that(event.attacker, verb)} {target}{from_where(event.angle)}"
    why, *working = dice.explain(event.roll, reader, event.target)
    if event.parry:
        deed += ", who parries"
        helped = f"*{plain(event.parry.why)}*" if event.parry.why else ""
        working.append(" ".join(filter(None, ["Parry", dice.faces(event.parry.faces, Reader()), helped])))
    tone = Tone.HIT if event.roll.hits else Tone.PLAIN
    return Block(f"{deed}: {dice.verdict(event.roll)}", reasons=[why], working=working, tone=tone)


@render.register
def _may_repeat(event: MayRepeat, reader: Reader) -> Block:
    label = f"{'Shoot' if event.attack.missile else 'Attack'} again as {event.attacker.name}"
    assert isinstance(event.attack.target, tuple)
    present = reader.encounter.combatants if reader.encounter else {}
    in_sight = reader.knows(event.attacker) and not any(present[t].hidden for t in event.attack.target if t in present)
    return Block("", controls=attack_button(label, event.attack, "primary") if in_sight else [], aside=True)


@render.register
def _parry_asked(event: ParryAsked, reader: Reader) -> Block:
    weapon = f" with a {event.weapon}" if event.weapon else ""
    strikes = reader.that(event.attacker, "strikes at")
    deadline = f", or <t:{round(event.deadline)}:R>" if event.deadline else ""
    return Block(
        f"{strikes} {reader.name(event.defender)}{weapon}. **Parry, or take it?**",
        reasons=[small(f"{event.terms} If you do not choose, the blow lands when the turn ends{deadline}.".lstrip())],
        wanted=f"Does {plain(reader.called(event.defender))} parry, or take the blow?",
        controls=[
            Button("Parry", "answer", (event.token, 1), "primary"),
            Button("Take it", "answer", (event.token, 0)),
        ],
        about=reader.called(event.defender),
        pings=[event.defender.player] if event.defender.player and not event.defender.hidden else [],
        tone=Tone.ASK,
    )


@render.register
def _held(event: AttackHeld, reader: Reader) -> Block:
    return Block(reader.that(event.who, "keeps an attack back, to parry the next blow of this turn."))


@render.register
def _weapon_broke(event: WeaponBroke, reader: Reader) -> Block:
    return Block(f"The {event.weapon} of {reader.name(event.who)} **breaks**")


def _opening_blow(event: DuelRound, one: Who, other: Who) -> Attack:
    attack = Attack((other.id,), one.id, seen=event.version)
    return replace(attack, angle=event.angle, charge=event.charge) if one.id == event.challenger else attack


@render.register
def _duel(event: DuelRound, reader: Reader) -> Block:
    pairs = ((event.first, event.second), (event.second, event.first))
    buttons = [
        button
        for one, other in pairs
        if (sight := open_sight(reader, one, other)) and owner_may(sight, one.id, _opening_blow(event, one, other))
        for button in attack_button(f"Strike as {one.name}", _opening_blow(event, one, other))
    ]
    lines = [f"{capitalized(plain(event.why))} {dice.faces(event.faces, reader)}".strip()]
    lines.append(small(f"Round {event.round} of the duel with {reader.name(event.second)}"))
    return Block(f"{reader.name(event.first)} strikes first", lines, buttons, tone=Tone.TURN)


def _agreeing_with(people: Iterable[Who], verb: str, reader: Reader) -> str:
    known = list(filter(reader.knows, people))
    return agreeing(verb, plural=len(known) > 1 or any(who.plural for who in known))


@render.register
def _grappled(event: Grappled, reader: Reader) -> Block:
    attackers, target = reader.names(event.attackers), reader.name(event.target)
    suffered = f"**{listed(event.conditions)}**" + f" for {counted(event.rounds, 'round')}" * bool(event.rounds)
    holders = [who for who, roll in zip(event.attackers, event.rolls, strict=False) if roll.hits]
    thrown = f"{reader.names(holders)} {_agreeing_with(holders, 'is', reader)} thrown off"
    outcome = {
        "no hold": "**0 hits**, and no grip",
        "won": reader.that(event.target, f"is {suffered}"),
        "lost": f"{thrown}{' and' if len(event.conditions) == 1 else ','} {suffered}",
        "tied": "they **struggle**, and neither gains",
        "free": "**free** again",
        "held": "still **pinned**",
    }[event.outcome]
    lines = []
    for attacker, roll in zip(event.attackers, event.rolls, strict=False):
        lines.append(f"{reader.name(attacker)}: {' · '.join(dice.explain(roll, reader, event.target))}")
    if contest := event.contest:
        pools = (f"{dice.faces(pool, reader)} = **{sum(pool)}**" for pool in (contest.attackers, contest.defender))
        lines.append(f"Strength: {' against '.join(pools)}")
    verb = _agreeing_with(event.attackers, "grapples", reader)
    if event.outcome in ("free", "held"):
        verb = f"{_agreeing_with(event.attackers, 'strains', reader)} against the grip of"
    tone = Tone.HIT if event.contest else Tone.PLAIN
    return Block(f"{attackers} {verb} {target}: {outcome}", working=lines, tone=tone)


def awaited_answers(sight: Sight) -> Iterator[str]:
    for waiting in sight.header.waiting:
        attacker, defender = sight.combatants.get(waiting.blow.attacker), sight[waiting.blow.target]
        yield f"⏳ Does {bold(defender.name)} parry the blow from {bold(attacker.name if attacker else UNSEEN)}?"


def stance_tags(sight: Sight, combatant: Combatant) -> Iterator[str]:
    if combatant.acts.holding and combatant.in_fight:
        yield "on guard"
    for duel in sight.header.duels:
        if combatant.id in duel.pair:
            (other,) = (sight[party] for party in duel.pair if party != combatant.id)
            yield from [f"duelling {plain(other.name)}"] * (not other.hidden)
