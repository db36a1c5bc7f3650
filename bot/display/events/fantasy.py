"""Fantasy combat, and positions round a creature."""

from collections.abc import Iterator

from bot.display import board, dice
from bot.display.bestiary import WHERE
from bot.display.message import MENU_CHOICES, Button, Choice, Menu
from bot.display.render import Block, Reader, render
from bot.display.text import bold, plain
from bot.game.creatures import creatures_in, nature_of
from bot.game.events import Who
from bot.game.fantasy import ForcedBack, Opening, OpeningOffered, Repositioned, Subdual
from bot.game.sight import Sight
from bot.game.state import Combatant
from bot.rules.deck import POSITIONS
from bot.rules.fantasy import BASE, FantasyRoll
from bot.rules.words import capitalized, counted

_DEEDS = {
    "kill": "attacks",
    "subdue": "tries to subdue",
    "climb": "tries to climb",
    "disengage": "tries to get away from",
    "other": "tries a trick on",
}
_GOING = {
    "front": "in front of",
    "side": "to the side of",
    "back": "behind",
    "far": "far from",
    "under": "under",
    "on": "on to",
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
    against = f" against {plan.target} ({BASE} + {plan.creature_hd} HD)" if reader.counts(target) else ""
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
def _repositioned(event: Repositioned, reader: Reader) -> Block:
    if event.creature is None or not reader.knows(event.creature):
        return Block(reader.that(event.who, f"takes a position: **{event.position}**"))
    return Block(f"{reader.that(event.who, 'moves')} {_GOING[event.position]} {reader.name(event.creature)}")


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


@board.tags.listen(order=10)
def _standing(sight: Sight, combatant: Combatant) -> Iterator[str]:
    if subdual := nature_of(combatant).subdual:
        yield f"subdual {subdual}"
    if combatant.in_fight and (combatant.positions or combatant.position != "front"):
        foes = [
            c
            for c in creatures_in(sight)
            if c.id != combatant.id and (c.side != combatant.side or c.id in combatant.positions)
        ]
        for creature in foes[:3]:
            position = combatant.position_to(creature.id)
            yield position if len(foes) == 1 else f"{position} ({plain(creature.name)})"


@board.notes.listen(order=15)
def _awaited_openings(sight: Sight) -> Iterator[str]:
    for combatant in sight.in_the_open():
        if combatant.parts and combatant.part(Opening):
            yield f"⏳ {bold(combatant.name)}: choose what to do with the tie"


@board.extra_controls.listen()
def _position_menu(sight: Sight) -> Iterator[Menu]:
    rolled = "climb" in sight.rules.intents("fantasy")
    # Where the attack roll ignores positions, they matter only to a creature's cards.
    creatures = [c for c in creatures_in(sight) if c.player is None and (rolled or _has_played_a_card(c))]
    choices = [
        Choice(
            capitalized(WHERE[position]) + (f": {creature.name}" if len(creatures) > 1 else ""),
            f"{creature.id}.{position}",
            "Takes a successful roll" if rolled and position in ("on", "under") else None,
        )
        for creature in creatures[: MENU_CHOICES // len(POSITIONS)]
        for position in POSITIONS
    ]
    if choices:
        yield Menu("Change position", "position", (), tuple(choices))


def _has_played_a_card(creature: Combatant) -> bool:
    nature = nature_of(creature)
    return bool(nature.face_down or nature.seen)
