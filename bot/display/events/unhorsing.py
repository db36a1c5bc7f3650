"""A fall from the saddle."""

from bot.display import dice
from bot.display.render import Block, Reader, render
from bot.game.unhorsing import FellFromSaddle
from bot.rules.words import counted


@render.register
def _fell(event: FellFromSaddle, reader: Reader) -> Block:
    state = f"**stunned** for {counted(event.stunned_for, 'turn')}" if event.stunned_for else "unhurt"
    return Block(f"{reader.name(event.who)} lands **prone** and {state} {dice.die(event.face)}")
