"""python -m tests.support.loopback.launch PORT MODULE ARGUMENTS: runs the module's `main` against the loopback."""

import importlib
import sys

import discord
import yarl


async def _at_once(*_, **__):
    """The loopback, unlike Discord, needs no five seconds between logins."""


if __name__ == "__main__":
    port, module, *arguments = sys.argv[1:]
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.Asset.BASE = f"http://127.0.0.1:{port}/cdn"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    discord.Client.before_identify_hook = _at_once
    sys.exit(importlib.import_module(module).main(arguments))
