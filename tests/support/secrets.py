"""Looks for marker secrets in everything that a player could have been sent."""

import json
import re

from tests.support.sweep import Sweep


class Leak(AssertionError):
    pass


async def sweep_as_player(table, player, markers, guesses=(), usual=None):
    """Tries everything as `player`. `markers` is a pattern; `guesses` are near misses that must not lead to one."""

    def look():
        for message in table.messages():
            by_dm = table.env.backend.channels[message.channel_id].guild_id is None
            if message.channel_id == player.user.dm_channel.id or (not by_dm and message.visible_to(player.id)):
                files = {
                    name: data.decode(errors="ignore")
                    for name, data in table.files_of(message).items()
                    if not name.endswith(".png")
                }
                require_clean([message.content, message.embeds, message.components, message.attachments, files])

    def require_clean(sent):
        text = json.dumps(sent, ensure_ascii=False).replace("\\", "")
        if found := re.search(markers, text, re.IGNORECASE):
            raise Leak(text[max(found.start() - 200, 0) : found.end() + 200])

    sweep = Sweep(table, player, usual, after_each=look)
    look()
    tried = await sweep.autocompletes(["", *guesses])
    require_clean(sweep.offered)
    tried += await sweep.controls(most=40)
    tried += await sweep.commands(texts=guesses)
    return tried + await sweep.controls(most=60)
