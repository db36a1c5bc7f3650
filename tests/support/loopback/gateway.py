"""The websocket: sessions by shard, which keep what they miss and replay it on a resume."""

import asyncio
import json
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web

from tests.support.loopback.world import APPLICATION_ID, BOT, TOKEN

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
UNKNOWN_ERROR, BAD_TOKEN, SHARDING_REQUIRED = 4000, 4004, 4011
REPLAYED = 2_000


class Session:
    def __init__(self, name, shard):
        self.name, (self.shard, self.shard_count) = name, shard
        self.socket = None
        self.announced = set()
        self._sequence = 0
        self._history = deque(maxlen=REPLAYED)

    def serves(self, guild_id):
        """DMs go to shard 0."""
        return ((guild_id or 0) >> 22) % self.shard_count == self.shard

    async def dispatch(self, name, data):
        self._sequence += 1
        frame = json.dumps({"op": DISPATCH, "s": self._sequence, "t": name, "d": data})
        self._history.append((self._sequence, frame))
        if self.socket is not None:
            with suppress(ConnectionError):
                await self.socket.send_str(frame)

    async def resume(self, socket, last_seen):
        for frame in [frame for sequence, frame in self._history if sequence > last_seen]:
            await socket.send_str(frame)
        self.socket = socket
        await self.dispatch("RESUMED", {})


class Gateway:
    def __init__(self):
        self.url = None
        self.sessions = {}
        self.servers = set()
        """Those that the bot is a member of."""
        self.identified = self.resumed = 0
        self.least_shards = 1
        self.accepting = asyncio.Event()
        self.accepting.set()

    @property
    def connected(self):
        return [session for session in self.sessions.values() if session.socket is not None]

    async def dispatch(self, guild_id, name, data):
        """Every session on the server's shard gets it, as when two processes overlap."""
        for session in list(self.sessions.values()):
            if session.serves(guild_id):
                # Tests make their servers after the bot has connected, so each is announced when it is first used.
                if guild_id in self.servers - session.announced:
                    session.announced.add(guild_id)
                    await session.dispatch("GUILD_CREATE", {"id": str(guild_id), "name": "server"})
                await session.dispatch(name, data)

    async def drop(self, *, resumable=True):
        sockets = [session.socket for session in self.connected]
        for session in self.connected:
            session.socket = None
        if not resumable:
            self.sessions.clear()
        for socket in sockets:
            await socket.close(code=UNKNOWN_ERROR)

    async def handle(self, request):
        await self.accepting.wait()
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        try:
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._hear(socket, **frame.json())
        except ConnectionError:
            pass
        finally:
            # Only a connection that this side dropped can be resumed, so dead processes leave nothing behind.
            self.sessions = {name: kept for name, kept in self.sessions.items() if kept.socket is not socket}
        return socket

    async def _hear(self, socket, op, d):
        if op == HEARTBEAT:
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif op in (IDENTIFY, RESUME) and d["token"] != TOKEN:
            await socket.close(code=BAD_TOKEN)
        elif op == IDENTIFY:
            await self._identify(socket, d.get("shard", [0, 1]))
        elif op == RESUME and d["session_id"] in self.sessions:
            await self.sessions[d["session_id"]].resume(socket, d["seq"])
            self.resumed += 1
        elif op == RESUME:
            await socket.send_json({"op": INVALID_SESSION, "d": False})

    async def _identify(self, socket, shard):
        if shard[1] < self.least_shards:
            await socket.close(code=SHARDING_REQUIRED)
            return
        session = Session(f"session-{self.identified}", shard)
        session.socket, self.sessions[session.name] = socket, session
        self.identified += 1
        ready = {"v": 10, "user": BOT.json(), "guilds": [], "shard": shard, "session_id": session.name}
        application = {"id": str(APPLICATION_ID), "flags": 0}
        await session.dispatch("READY", ready | {"resume_gateway_url": self.url, "application": application})
