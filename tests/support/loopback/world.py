"""People, channels, messages and interactions, and the JSON in which Discord describes them."""

import asyncio
import time
from dataclasses import dataclass, field

from discord import Permissions

from bot.display.core.text import unformatted
from tests.support.discord_limits import COMPONENTS_V2, controls_of, texts_of

APPLICATION_ID = 4242 << 22
TOKEN = "loopback.token.not-a-real-one"
EPHEMERAL, LOADING = 1 << 6, 1 << 7
COMMAND, COMPONENT, AUTOCOMPLETE, SUBMISSION = 2, 3, 4, 5
TEXT, DM, VOICE, THREAD, PRIVATE_THREAD = 0, 1, 2, 11, 12
DISCORD_EPOCH_MS = 1_420_070_400_000
LONG_AGO = "2020-01-01T00:00:00+00:00"


class Snowflakes:
    def __init__(self):
        self._last = 0

    def __call__(self):
        self._last = max(self._last + 1, (int(time.time() * 1000) - DISCORD_EPOCH_MS) << 22)
        return self._last


@dataclass(frozen=True)
class User:
    id: int
    name: str
    manager: bool = False

    def json(self):
        return {"id": str(self.id), "username": self.name, "discriminator": "0", "avatar": None}

    def member_json(self):
        may = Permissions(view_channel=True, send_messages=True, manage_guild=self.manager)
        return {"user": self.json(), "roles": [], "joined_at": LONG_AGO, "flags": 0, "permissions": str(may.value)}


BOT = User(APPLICATION_ID, "Chainmail")
REF, ANN, BOB = User(101 << 22, "ref", manager=True), User(102 << 22, "ann"), User(103 << 22, "bob")


@dataclass(eq=False)
class Place:
    """A channel, a thread or a DM."""

    id: int
    guild_id: int | None
    parent_id: int | None = None
    recipient: User | None = None
    granted: Permissions = field(default_factory=Permissions.all)
    """What the bot may do here."""
    kind: int | None = None
    """For a voice channel or a private thread."""
    has_bot: bool = True
    """It is false in a private thread until the bot is added, and on a server that the bot has not joined."""
    archived: bool = False
    locked: bool = False
    deleted: bool = False
    closed: bool = False
    """A DM whose recipient takes none."""
    posts: dict = field(default_factory=dict)

    def json(self):
        if self.recipient:
            return {"id": str(self.id), "type": DM, "recipients": [self.recipient.json()]}
        shared = {"id": str(self.id), "guild_id": str(self.guild_id), "name": "table"}
        if self.parent_id is None:
            voice = {"bitrate": 64_000, "user_limit": 0}
            return shared | voice | {"type": self.kind or TEXT, "position": 0, "permission_overwrites": []}
        state = {"archived": self.archived, "auto_archive_duration": 60, "archive_timestamp": LONG_AGO}
        counts = {"message_count": 0, "member_count": 0, "owner_id": str(REF.id)}
        return (
            shared | counts | {"type": self.kind or THREAD, "parent_id": str(self.parent_id), "thread_metadata": state}
        )


@dataclass(eq=False)
class Post:
    id: int
    place: Place
    reader: User | None
    """The only one who sees it, if it is ephemeral."""
    body: dict = field(default_factory=lambda: {"content": "", "embeds": [], "components": []})
    flags: int = 0
    picked: set = field(default_factory=set)
    """A client lets nobody pick the same from a menu again until its message is edited."""
    loading: bool = False
    pinned: bool = False
    capped: bool = False
    """It is old, and has had all the edits that Discord allows."""

    def write(self, body):
        self.body = self.body | {key: body[key] or type(was)() for key, was in self.body.items() if key in body}
        self.flags |= body.get("flags", 0) & COMPONENTS_V2
        self.loading = False
        self.picked.clear()
        return self

    @property
    def text(self):
        """As someone sees it who has link previews off, and so is shown no embeds."""
        return unformatted("\n".join([self.body["content"], *texts_of(self.body["components"])])).strip()

    @property
    def controls(self):
        return controls_of(self.body["components"])

    def json(self):
        return self.body | {
            "id": str(self.id),
            "channel_id": str(self.place.id),
            "author": BOT.json(),
            "type": 0,
            "flags": self.flags | EPHEMERAL * bool(self.reader) | LOADING * self.loading,
            "pinned": self.pinned,
            "timestamp": LONG_AGO,
            "edited_timestamp": None,
            "tts": False,
            "mention_everyone": False,
            "mentions": [],
            "mention_roles": [],
            "attachments": [],
        }


@dataclass(eq=False)
class Exchange:
    """An interaction, and what the bot made of it."""

    id: int
    user: User
    place: Place
    kind: int
    data: dict
    pressed: Post | None = None
    expired: bool = False
    sent_at: float = field(default_factory=time.perf_counter)
    acknowledged_at: float | None = None
    answered_at: float | None = None
    callbacks: int = 0
    original: Post | None = None
    posts: list = field(default_factory=list)
    choices: list | None = None
    form: dict | None = None
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    def answer(self, at):
        self.answered_at = self.answered_at or at
        self.answered.set()

    async def wait(self, seconds=60):
        async with asyncio.timeout(seconds):
            await self.answered.wait()
        return self

    @property
    def public(self):
        return "\n".join(post.text for post in self.posts if not post.reader)

    @property
    def private(self):
        return "\n".join(post.text for post in self.posts if post.reader)

    def json(self):
        place = self.place
        event = {
            "id": str(self.id),
            "token": f"reply-token-{self.id}",
            "application_id": str(APPLICATION_ID),
            "version": 1,
            "type": self.kind,
            "data": self.data,
            "channel": place.json(),
            "channel_id": str(place.id),
            "app_permissions": str(place.granted.value),
            "attachment_size_limit": 10 << 20,
        }
        if self.pressed:
            event["message"] = self.pressed.json()
        if place.guild_id is None:
            return event | {"user": self.user.json()}
        return event | {"guild_id": str(place.guild_id), "member": self.user.member_json()}
