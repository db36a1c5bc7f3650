"""Standing orders, being done, deadlines, and what a fight with no referee asks of its players."""

from collections.abc import Iterable, Iterator

from bot.display.core import Block, Button, Reader, Tone, bold, dice, mention, render, small
from bot.game.combat.ending import Finished
from bot.game.core import NOBODY, Combatant, Header, Sight, View
from bot.game.creatures.nature import is_creature
from bot.game.encounter.consent import ConsentAsked
from bot.game.encounter.stand_ins import HandedOver, Lent
from bot.game.map.table import is_simultaneous
from bot.game.orders.awaited import Progress, progress_of
from bot.game.orders.carrying_out import idle_foes
from bot.game.orders.pace import DeadlinePassed, MoveAwaited, Paused, PlayerDone, RefereeAwaited, Reminded
from bot.game.orders.standing import Do, Order, Ordered, order_given
from bot.game.orders.study import Studied, StudiedOut
from bot.rules.core import counted, listed
from bot.rules.map.field import square_name
from bot.rules.map.piece import POINTS_IN_WORDS

MOST_NAMED = 8
ORDERS: dict[Do, str] = {
    "auto": "do as the bot thinks best",
    "attack": "attack",
    "shoot": "shoot",
    "hold": "hold",
    "withdraw": "withdraw",
    "advance": "advance",
    "charge": "charge",
    "go": "go",
    "countercharge": "charge if charged",
}


def done_button(header: Header) -> Button:
    return Button("Done", "done", (header.step,), "success")


def _people(users: Iterable[int]) -> str:
    return listed(map(mention, users), most=MOST_NAMED)


def when(deadline: float) -> str:
    return f"<t:{round(deadline)}:R>"


def order_text(order: Order | Ordered, target: str | None) -> str:
    joined = {"auto": ", starting with", "shoot": " at", "go": " to"}.get(order.do, "")
    deeds = [f"form {counted(order.files, 'file')}"] if order.files else []
    if order.do != "go" or target:
        deeds.append(
            ORDERS[order.do] + (f"{joined} {bold(target)}" if target else "") + ", at half a move" * order.half
        )
    if order.facing is not None:
        deeds.insert(0 if order.do == "advance" else len(deeds), f"face {POINTS_IN_WORDS[order.facing]}")
    return ", then ".join(deeds) or ORDERS["hold"]


def words_for(sight: Sight, order: Order) -> str:
    target = sight.combatants.get(order.target or 0)
    return order_text(order, target.name if target and target.in_fight else order.square and square_name(order.square))


@render.register
def _ordered(event: Ordered, reader: Reader) -> Block:
    if event.for_one_turn:
        terms = small("It is secret, and is carried out as play moves on. Until then you can change it.")
        return Block(f"This turn's order for {reader.names(event.who)}: {order_text(event, event.target)}", [terms])
    terms = small(
        "It is secret, stands until you change it, and is carried out in any turn in which they have not acted."
    )
    return Block(f"The standing order of {reader.names(event.who)}: {order_text(event, event.target)}", [terms])


@render.register
def _done(event: PlayerDone, reader: Reader) -> Block:
    header = reader.encounter.header if reader.encounter else None
    progress = header.part(Progress) if header else None
    still = progress.awaited if progress and event.user in progress.done else ()
    return Block(f"{mention(event.user)} is done", [small(f"Waiting for {_people(still)}")] * bool(still))


@render.register
def _move_awaited(event: MoveAwaited, reader: Reader) -> Block:
    until = f" Play moves on {when(event.deadline)}." if event.deadline else ""
    sealed = reader.encounter and is_simultaneous(View(reader.encounter.header, {}, NOBODY))
    steps = (
        "Press Orders, and then Done." if sealed else "Press Act, and then Done if you leave any of your turn unspent."
    )
    terms = small(steps + until)
    return Block(
        "", [terms] * bool(reader.encounter), pings=event.users, wanted="It is your move.", footnote=True, aside=True
    )


@render.register
def _reminded(event: Reminded, reader: Reader) -> Block:
    text = f"Play moves on {when(event.deadline)}, and standing orders are then carried out."
    return Block(text, pings=event.users, wanted="It is still your move.", tone=Tone.ASK)


@render.register
def _referee_awaited(event: RefereeAwaited, reader: Reader) -> Block:
    wanted = {
        "next": "The players are done, and wait for the referee's Next.",
        "ruling": "A spell waits for the referee's ruling.",
        "end": "The fight is decided, and waits for the referee to end it.",
    }[event.why]
    return Block("", pings=event.users, wanted=wanted, footnote=True, aside=True)


@render.register
def _deadline_passed(event: DeadlinePassed, reader: Reader) -> Block:
    return Block(
        "The deadline has passed" + f", with no word from {_people(event.users)}" * bool(event.users), tone=Tone.TURN
    )


@render.register
def _paused(event: Paused, reader: Reader) -> Block:
    text = f"The game is **paused**, since {event.missed} deadlines have passed with no action. Any action resumes it."
    return Block(text, pings=event.users, wanted="The game is paused.", tone=Tone.ASK)


@render.register
def _consent_asked(event: ConsentAsked, reader: Reader) -> Block:
    deed = {"undo": "take back the last action", "redo": "put back what was undone", "end": "end the fight"}[event.deed]
    args = () if event.deed == "end" else (event.version,)
    text = f"{mention(event.user)} asks to {deed}. That needs the consent of {listed(map(bold, event.sides))}."
    agree = Button(f"Agree to {event.deed}", event.deed, args, "danger")
    return Block(
        text, [small("To decline, play on.")], [agree], pings=event.players, wanted="Do you agree?", tone=Tone.ASK
    )


@render.register
def _handed_over(event: HandedOver, reader: Reader) -> Block:
    player = mention(event.who.player) if event.who.player else "nobody"
    how = f"is played by {player} again" if event.back else f"is played by {player}, who stands in"
    back = [Button("Take back", "take-back", (event.who.id,))] * (not event.back)
    return Block(reader.that(event.who, how), controls=back, about=event.who.name)


@render.register
def _studied(event: Studied, reader: Reader) -> Block:
    total = sum(event.faces)
    found = (
        "sees that it has no secret weakness left"
        if event.found_nothing
        else "learns nothing"
        if total < event.needs
        else "finds something"
    )
    rolled = f"{dice.faces(event.faces, reader)} = {total}, needing {event.needs}"
    return Block(
        f"{reader.that(event.who, 'studies')} {reader.name(event.creature)}, and {found}", [rolled], tone=Tone.PLAIN
    )


def who_is_awaited(sight: Sight) -> Iterator[str]:
    header, progress = sight.header, progress_of(sight)
    if header.part(Finished) or not (progress.awaited or progress.done or progress.deadline):
        return
    nobody = "nobody" if header.advances_itself else "the referee's Next"
    until = f" · play moves on {when(progress.deadline)}" if progress.deadline else " · **paused**" * progress.paused
    to_begin = " to press Done" * (not header.turn)
    yield f"⏳ Waiting for {_people(progress.awaited) or nobody}{to_begin}{until}"


def board_buttons(sight: Sight) -> list[Button]:
    header = sight.header
    if header.part(Finished):
        return []
    buttons = [Button("Foes act", "foes-act", (header.step,))] * bool(idle_foes(sight))
    if header.is_unrefereed and not header.turn:
        buttons += [Button("Options", "options")]
    has_players = any(c.player for c in sight.in_the_open())
    return (
        buttons
        + study_buttons(sight)
        + [done_button(header)] * bool(header.turn and has_players and not header.is_by_post)
    )


def study_buttons(sight: Sight, student: int = 0) -> list[Button]:
    """With no student, it is for the character of whoever presses it."""
    present = sight.in_the_open() if sight.header.is_unrefereed and sight.header.turn else []
    creatures = (c for c in present if c.player is None and is_creature(sight, c) and not c.part(StudiedOut))
    return [Button(f"Study {c.name}", "study", (c.id, student)) for c in creatures][:2]


def own_order(sight: Sight, combatant: Combatant) -> Iterator[str]:
    if order := order_given(sight, combatant):
        yield f"{'Standing order' if order.turn is None else 'Order'}: {words_for(sight, order)}"


def stand_in_facts(sight: Sight, combatant: Combatant) -> Iterator[str]:
    if (lent := combatant.part(Lent)) and lent.player:
        yield f"Its player stands in for {mention(lent.player)}"
