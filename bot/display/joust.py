"""Jousts, and the private menus for a pick."""

from collections.abc import Iterator

from bot.display.core import Block, Button, Choice, Menu, Message, Panel, Reader, Tone, bold, render, small
from bot.game.core import Sight
from bot.game.joust import Joust, KnightPicked, KnightReady, RideCalled, Rider, RideRun, jousts
from bot.rules.core import capitalized, listed
from bot.rules.joust import joust_table, positions_for

_RESULTS = {
    "B": "the lance **breaks**",
    "G": "the lance **glances** off",
    "H": "{} has the **helm knocked off**",
    "I": "{} is **injured**",
    "M": "a **miss**",
    "U": "{} is **unhorsed**",
}


@render.register
def _called(event: RideCalled, reader: Reader) -> Block:
    people = [
        knight for knight, *ready in zip(event.knights, event.by_bot, event.picked, strict=True) if not any(ready)
    ]
    buttons = [Button(f"Pick for {reader.called(who)}", "joust", (event.token, who.id), "primary") for who in people]
    buttons += [
        Button(f"The bot rides {reader.called(who)}", "joust-bot", (event.token, who.id))
        for who in people
        if not who.player
    ]
    lines = [
        f"{reader.name(who)} must take {joust_table().forced}."
        for who, forced in zip(event.knights, event.forced, strict=True)
        if forced
    ]
    head = f"**Ride {event.ride}**: {' against '.join(map(reader.name, event.knights))}"
    pings = [who.player for who in people if who.player]
    return Block(
        head,
        [*lines, small("Each picks an aim and a position in secret.")],
        buttons,
        pings=pings,
        wanted="Pick for the next ride of the joust.",
        tone=Tone.ASK,
    )


@render.register
def _picked(event: KnightPicked, reader: Reader) -> Block:
    return Block(f"{reader.name(event.knight)} aims at the **{event.pick.aim}**, from **{event.pick.position}**.")


@render.register
def _ready(event: KnightReady, reader: Reader) -> Block:
    return Block(f"{reader.name(event.knight)} is ready to ride{', with the bot at the reins' * event.by_bot}.")


@render.register
def _run(event: RideRun, reader: Reader) -> Block:
    names = [reader.name(knight) for knight in event.knights]
    lines = []
    for at, (pick, result) in enumerate(zip(event.picks, event.results, strict=True)):
        outcome = listed(_RESULTS[letter].format(names[1 - at]) for letter in result)
        lines.append(f"{names[at]}, from {pick.position}, aims at the {pick.aim}: {outcome}")
    first, second = event.scores
    ending = "**The joust is drawn**" if first == second else f"{names[second > first]} **wins the joust**"
    head = f"{ending if event.last else f'**Ride {event.ride}** is run'}: {names[0]} {first}, {names[1]} {second}"
    return Block(head, lines, tone=Tone.HIT if event.last else Tone.PLAIN)


def awaited_picks(sight: Sight) -> Iterator[str]:
    for joust in jousts(sight):
        riders = [f"{bold(sight[r.id].name)} {r.score}{' (ready)' * bool(r.pick or r.by_bot)}" for r in joust.riders]
        yield f"⏳ Joust, ride {joust.ride}: {' against '.join(riders)}"


def pick_menu(name: str, joust: Joust, rider: Rider, aim: str | None, encounter_id: int) -> Message:
    """The aims, and once one is chosen the positions that it allows."""
    args = (joust.token, rider.id)
    menus = [
        Menu(capitalized(aim or "aim"), "joust", args, tuple(Choice(capitalized(a), a) for a in joust_table().aims))
    ]
    if aim:
        choices = (
            Choice(capitalized(position), f"{aim}.{position}") for position in positions_for(aim, forced=rider.forced)
        )
        menus.append(Menu("Position", "joust-pick", args, tuple(choices)))
    question = f"aims at the {aim}. From which position?" if aim else "aims where?"
    return Message([Panel(f"{bold(name)} {question}")], [[menu] for menu in menus], encounter_id=encounter_id)
