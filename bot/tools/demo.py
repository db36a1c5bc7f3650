"""chainmail demo."""

import argparse
import asyncio
import logging
import socket
import webbrowser

from bot.settings import Settings
from bot.tools.common import Commands, Stop, until_stopped


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("demo", help="open a practice table in the browser; it needs no token")
    parser.add_argument("--port", type=int, help="the port on this machine; a free one by default")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.set_defaults(command=demo)


async def demo(settings: Settings, arguments: argparse.Namespace) -> None:
    logging.getLogger("discord.state").setLevel(logging.ERROR)  # importing simcord logs a false alarm
    try:
        from bot.demo.table import serve
    except ImportError as error:
        raise Stop(
            'The practice table needs the demo extra. In the project\'s folder, run: pip install ".[demo]"\n'
            "With a wheel, install it again with [demo] after its file name."
        ) from error

    if arguments.port is not None:
        _require_free(arguments.port)

    async def announce(url: str) -> None:
        print(f"The practice table is at {url}")
        print("Choose a game there. Ctrl+C ends it; nothing is kept.", flush=True)
        if not arguments.no_browser:
            await asyncio.to_thread(webbrowser.open, url)

    await until_stopped(serve(arguments.port, announce))


def _require_free(port: int) -> None:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except (OSError, OverflowError):
        raise Stop(f"Port {port} cannot be used. Give a free one from 1024 to 65535, or leave --port out.") from None
