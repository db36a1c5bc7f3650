"""The fantasy roll of the d6 rules, and what follows it."""

from collections.abc import Iterator

from bot.display.core import Block, Button, Reader, bold, dice, render
from bot.display.creatures.bestiary import WHERE
from bot.game.core import Sight, Who
from bot.game.creatures.fantasy_combat import ForcedBack, Opening, OpeningOffered, Subdual
from bot.rules.core import counted, rulebook
from bot.rules.d6.fantasy import FantasyRoll
from bot.rules.movement import POSITIONS

_DEEDS = {
    "kill": "attacks",
    "subdue": "tries to subdue",
    "climb": "tries to climb",
    "disengage": "tries to get away from",
    "other": "tries a trick on",
}


@dice.deed.register
def _deed(roll: FantasyRoll) -> str:
    return _DEEDS[roll.plan.intent]


@dice.verdict.register
def _verdict(roll: FantasyRoll) -> str:
    if roll.plan.intent == "kill" or roll.hits:
        return bold(counted(roll.hits, "hit")) + (", a tie" if roll.margin == 0 else "")
    # A good roll subdues a creature only when the margins add up, and the next line says whether they have.
    won = "gains ground" if roll.plan.intent == "subdue" else "succeeds"
    return bold(won if roll.margin > 0 else "fails" if roll.margin < 0 else "a tie") + " (0 hits)"


@dice.explain.register
def _explain(roll: FantasyRoll, reader: Reader, target: Who) -> list[str]:
    plan = roll.plan
    bonus = f" {'+' if plan.bonus > 0 else '−'} {abs(plan.bonus)}" if plan.bonus else ""
    against = (
        f" against {plan.target} ({rulebook().d6.fantasy_base} + {plan.creature_hd} HD)"
        if reader.counts(target)
        else ""
    )
    lines = [f"{dice.faces(roll.faces, Reader())} + {plan.hd} HD{bonus} = **{roll.margin + plan.target}**{against}"]
    lines += [f"*{dice.modifiers(plan.modifiers)}*"] * bool(plan.modifiers)
    return lines + ["*Not even a 12 would have done it.*"] * plan.hopeless


@render.register
def _opening(event: OpeningOffered, reader: Reader) -> Block:
    args = (event.token, event.who.id)
    moves = [Button(f"Go {WHERE[to]}", "opening", (*args, to)) for to in POSITIONS if to not in (event.position, "far")]
    buttons = [
        Button("Force it back", "opening", (*args, ""), "primary"),
        Button("Disengage", "opening", (*args, "far"), "primary"),
    ]
    head = reader.that(event.who, "has an opening: force it back, disengage, or take a new position.")
    return Block(head, controls=[*buttons, *moves], about=reader.called(event.who))


@render.register
def _forced_back(event: ForcedBack, reader: Reader) -> Block:
    return Block(
        f"{reader.that(event.who, 'forces')} {reader.name(event.creature)} back. All but those on it are now far off."
    )


@render.register
def _subdual(event: Subdual, reader: Reader) -> Block:
    name = reader.name(event.creature)
    if event.total >= event.needed:
        return Block(f"{name} **yields**, subdued")
    return Block(f"{name}: subdual {event.total}{f' of {event.needed}' * reader.counts(event.creature)}")


def awaited_openings(sight: Sight) -> Iterator[str]:
    for combatant in sight.in_the_open():
        if combatant.parts and combatant.part(Opening):
            yield f"⏳ {bold(combatant.name)}: choose what to do with the tie"
