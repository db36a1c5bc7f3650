"""The server, and what people do in it."""

import asyncio
import re
import shlex
from dataclasses import replace

from aiohttp import web

from tests.support.discord_limits import LABEL, TEXT_INPUT
from tests.support.loopback.faults import Fault
from tests.support.loopback.gateway import Gateway
from tests.support.loopback.rest import Rest
from tests.support.loopback.world import (
    ANN,
    AUTOCOMPLETE,
    BOB,
    COMMAND,
    COMPONENT,
    REF,
    SUBMISSION,
    Exchange,
    Place,
    Snowflakes,
)

INTEGER, BOOLEAN, USER = 4, 5, 6


async def until(condition, seconds=60):
    """What the condition gives, once that is true. The limit only ends a test that would hang."""
    async with asyncio.timeout(seconds):
        while not (found := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return found


class Discord:
    def __init__(self):
        self.new_id = Snowflakes()
        self.users = {user.id: user for user in (REF, ANN, BOB)}
        self.places, self.exchanges, self.commands, self._dms = {}, {}, [], {}
        self.gateway, self.rest = Gateway(), Rest(self)

    async def __aenter__(self):
        application = self.rest.application()
        application.router.add_get("/gateway", self.gateway.handle)
        self._runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048).start()
        self.port = self._runner.addresses[0][1]
        self.gateway.url = f"ws://127.0.0.1:{self.port}/gateway"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def channel(self, server=0, *, joined=True, **facts):
        """A new one. With n shards, server number k is on shard k % n, for any n up to 6."""
        place = Place(self.new_id(), (600 + server) << 22, **{"has_bot": joined} | facts)
        if joined:
            self.gateway.servers.add(place.guild_id)
        return self._add(place)

    def thread(self):
        return self.channel(parent_id=self.new_id())

    def dm(self, user):
        if user not in self._dms:
            self._dms[user] = self._add(Place(self.new_id(), None, recipient=user))
        return self._dms[user]

    def _add(self, place):
        self.places[place.id] = place
        return Channel(self, place)

    def fail(self, pattern, status=None, **how):
        self.rest.faults.append(fault := Fault(pattern, status, **how))
        return fault

    def requests(self, pattern):
        """The status of each request so far whose method and path match."""
        return [status for line, status in self.rest.requests if re.fullmatch(pattern, line)]

    async def quiet(self, seconds=0.2):
        """Waits until the bot has stopped making requests."""
        seen = None
        while seen != (seen := len(self.rest.requests)):  # noqa: ASYNC110
            await asyncio.sleep(seconds)

    async def deliver(self, exchange):
        self.exchanges[exchange.id] = exchange
        await self.gateway.dispatch(exchange.place.guild_id, "INTERACTION_CREATE", exchange.json())
        return exchange

    def read(self, line, *, completing=False):
        """A typed command as an interaction's data."""
        words = shlex.split(line.removeprefix("/"))
        path, declared = [], self.commands
        for name in (word for word in words if ":" not in word):
            path.append(next(part for part in declared if part["name"] == name))
            declared = path[-1].get("options", [])
        kinds, options, users = {option["name"]: option["type"] for option in declared}, [], {}
        for name, value in (word.split(":", 1) for word in words if ":" in word):
            if kinds[name] == USER:
                user = next(user for user in self.users.values() if f"@{user.name}" == value)
                value, users[str(user.id)] = str(user.id), user.json()
            typed = {INTEGER: int, BOOLEAN: "true".__eq__}.get(kinds[name], str)(value)
            options.append({"name": name, "type": kinds[name], "value": typed})
        if completing:
            options[-1]["focused"] = True
        for part in path[:0:-1]:
            options = [{"name": part["name"], "type": part["type"], "options": options}]
        top = {"id": path[0]["id"], "name": path[0]["name"], "type": 1}
        return top | {"options": options, "resolved": {"users": users}}


class Channel:
    def __init__(self, discord, place):
        self.discord, self.place, self.id = discord, place, place.id

    async def _begin(self, user, kind, data, **facts):
        self.discord.users[user.id] = user
        return await self.discord.deliver(Exchange(self.discord.new_id(), user, self.place, kind, data, **facts))

    async def send(self, user, line, **facts):
        """Does not wait for the answer."""
        return await self._begin(user, COMMAND, self.discord.read(line), **facts)

    async def use(self, user, line):
        return await (await self.send(user, line)).wait()

    async def complete(self, user, line):
        return await (await self._begin(user, AUTOCOMPLETE, self.discord.read(line, completing=True))).wait()

    def button(self, label):
        """The newest one, with its message as it is now, so that it can be pressed after it has gone."""
        for post in reversed(self.place.posts.values()):
            for control in post.controls:
                if re.search(label, control.get("label", "")):
                    return replace(post), control
        return None

    async def press(self, user, button, **facts):
        """Does not wait for the answer."""
        post, control = self.button(button) if isinstance(button, str) else button
        data = {"component_type": control["type"], "custom_id": control["custom_id"]}
        return await self._begin(user, COMPONENT, data, pressed=post, **facts)

    async def pick(self, user, menu, label):
        """From the newest menu with this placeholder that the user can see."""
        posts = (post for post in reversed(self.place.posts.values()) if post.reader in (None, user))
        post, control = next((p, c) for p in posts for c in p.controls if re.search(menu, c.get("placeholder", "")))
        value = next(option["value"] for option in control["options"] if re.search(label, option["label"]))
        assert (user, control["custom_id"], value) not in post.picked, "the client still shows that as picked"
        post.picked.add((user, control["custom_id"], value))
        data = {"component_type": control["type"], "custom_id": control["custom_id"], "values": [value]}
        return await (await self._begin(user, COMPONENT, data, pressed=post)).wait()

    async def submit(self, opening, **typed):
        """The text fields of the form that an exchange opened."""
        boxes = ({"type": TEXT_INPUT, "custom_id": key, "value": value} for key, value in typed.items())
        fields = [{"type": LABEL, "component": box} for box in boxes]
        data = {"custom_id": opening.form["custom_id"], "components": fields}
        return await (await self._begin(opening.user, SUBMISSION, data, pressed=opening.pressed)).wait()

    def said(self, pattern, reader=None):
        """The public messages that match, or those private to the reader. The pinned board is not one."""
        posts = (post for post in self.place.posts.values() if post.reader == reader and not post.pinned)
        return [post for post in posts if re.search(pattern, post.text, re.DOTALL)]

    @property
    def board(self):
        return next((post for post in reversed(self.place.posts.values()) if post.pinned), None)

    async def delete(self):
        self.place.deleted = True
        guild_id, kind = self.place.guild_id, "THREAD" if self.place.parent_id else "CHANNEL"
        # Channels are announced only here, since nothing else needs discord.py to know of one beforehand.
        server = {"id": str(guild_id), "name": "server", f"{kind.lower()}s": [self.place.json()]}
        await self.discord.gateway.dispatch(guild_id, "GUILD_CREATE", server)
        await self.discord.gateway.dispatch(guild_id, f"{kind}_DELETE", self.place.json())
