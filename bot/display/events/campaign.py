"""What an encounter's end does to its campaign."""

from bot.display.render import Block, Reader, render
from bot.display.text import plain, small
from bot.game.campaign.consequences import Chronicled


@render.register
def _chronicled(event: Chronicled, reader: Reader) -> Block:
    name = plain(event.campaign)
    if event.counted:
        return Block(small(f"The roster and chronicle of {name} are up to date."), aside=True)
    return Block(small(f"No referee of {name} ran this fight, so its roster is unchanged."), aside=True)
