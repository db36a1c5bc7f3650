"""Ways for a request to go wrong."""

import asyncio
import json
import re
from dataclasses import dataclass, field

from aiohttp import web


def json_response(body, status=200):
    # discord.py reads JSON only under this exact type, and takes a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


class Refused(Exception):
    def __init__(self, status, code=0):
        self.status, self.code = status, code

    def response(self):
        wait = {"retry_after": 0.05, "global": False} if self.status == 429 else {}
        return json_response({"code": self.code, "message": "Refused"} | wait, self.status)


@dataclass
class Fault:
    """Applies to the next `times` requests whose method and path match, such as `POST .*/callback`."""

    pattern: str
    status: int | None = None
    code: int = 0
    times: float = 1
    hang_up: bool = False
    """The connection is cut, with no response."""
    landed: bool = False
    """The request takes effect before it fails."""
    held: bool = False
    """The request waits for `release`."""
    release: asyncio.Event = field(default_factory=asyncio.Event)
    struck: int = 0

    def strikes(self, line):
        if self.struck >= self.times or not re.fullmatch(self.pattern, line):
            return False
        self.struck += 1
        return True

    async def apply(self, request, serve):
        if self.held:
            await self.release.wait()
            return await serve(request)
        if self.landed:
            await serve(request)
        if self.hang_up:
            request.transport.abort()
        raise Refused(self.status or 500, self.code)
