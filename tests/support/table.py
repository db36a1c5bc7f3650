"""The real bot on simcord, played as people play it.

    seen = await table.ref('/attack attacker:Aldric target:"Orc chief" rolled:"5 4 2"')
    assert "1 hit" in seen.public

Every step must be answered, log no error, ping no role and keep Discord's limits. Where Discord's clients are harsher
than simcord, this is too: a menu must be edited after each pick, and a chosen autocomplete sends its label.
"""

import logging
import re
import shlex
from dataclasses import dataclass, field
from unittest.mock import patch

import discord
import simcord

from bot.client import ChainmailBot
from bot.display import reference
from bot.display.core.text import unformatted
from bot.settings import Settings
from tests.support import discord_limits
from tests.support.dice import LoadedDice

INTEGER, BOOLEAN, USER, ROLE, NUMBER = 4, 5, 6, 8, 10
UPDATE = 7


@dataclass
class Seen:
    """What one step showed, without Markdown. Edits of the board are left out."""

    public: str = ""
    private: str = ""
    dm: str = ""
    pings: set = field(default_factory=set)
    files: dict = field(default_factory=dict)
    labels: list = field(default_factory=list)
    form: dict | None = None
    """The fields of the form that opened, by their keys."""

    @property
    def refusal(self):
        """The private reply, which must be all that was said."""
        assert self.private, self
        assert not self.public, self
        return self.private

    @property
    def text(self):
        return "\n".join(filter(None, (self.public, self.private, self.dm)))


def words_of(message):
    older = [message.content, *(embed["description"] for embed in message.embeds)]
    return unformatted("\n".join(filter(None, [*older, *discord_limits.texts_of(message.components)])))


def label_of(control):
    return control.get("label") or control["placeholder"]


def fields_of(form):
    return {label["component"]["custom_id"]: label["component"] for label in form["components"]}


class Person:
    def __init__(self, table, user, *, manager=False):
        self.table, self.user, self.id = table, user, user.id
        self._form_opened_by = None
        self._members = {
            guild.id: guild.add_member(user, roles=[guild.roles["Managers"]] if manager else [])
            for guild in table.guilds
        }

    @property
    def member(self):
        return self._members[self.table.channel.guild.id]

    async def __call__(self, line, **more):
        """A command as it is typed. `more` gives options as values, such as file=("roster.csv", b"...")."""
        name, options = self.table.parse(line)
        return self._noting_form(await self.table.step(self.member.slash(self.table.channel, name, **options | more)))

    def _noting_form(self, seen):
        if seen.form:
            self._form_opened_by = self.member, self.table.last
        return seen

    async def on_message(self, command, message):
        """A command from a message's menu."""
        return await self.table.step(self.member.context_menu(self.table.channel, command, message))

    async def complete(self, line):
        """The choices for the line's last option."""
        name, options = self.table.parse(line)
        option, typed = options.popitem()
        choices = await self.member.autocomplete(self.table.channel, name, option, typed, **options)
        self.table.check_log()
        assert choices is not None
        discord_limits.check_choices(choices)
        return choices

    async def choose(self, line, label=""):
        """Runs the command with the first matching choice for its last option, sent as its label."""
        choice = next(choice for choice in await self.complete(line) if re.search(label, choice["name"]))
        return await self(line, **{self.table.parse(line)[1].popitem()[0]: choice["name"]})

    def messages(self):
        """Those that this person can see here and by DM, oldest first."""
        places = (self.table.channel.id, self.user.dm_channel.id)
        return [m for m in self.table.messages() if m.channel_id in places and m.visible_to(self.id)]

    def controls(self):
        """Every button and menu that this person can see, with its message, newest first."""
        return [(m, control) for m in reversed(self.messages()) for control in discord_limits.controls_of(m.components)]

    def find(self, label):
        """The newest control whose label matches. Keep it to press it again after it has gone."""
        for message, control in self.controls():
            if re.search(label, label_of(control)):
                return message, control, message.components
        raise AssertionError(f"no control matches {label!r}")

    async def press(self, button):
        return await self.use(*(self.find(button) if isinstance(button, str) else button))

    async def pick(self, menu, label):
        message, control, shown = self.find(menu) if isinstance(menu, str) else menu
        value = next(option["value"] for option in control["options"] if re.search(label, option["label"]))
        return await self.use(message, control, shown, value)

    async def use(self, message, control, shown, value=None):
        # A client that lags still shows a control that has since been taken away.
        now = message.components
        if control not in discord_limits.controls_of(now):
            message.components = shown
        handle, identity = simcord.ResponseMessage(self.table.env, message), control["custom_id"]
        actor, edits = self._actor_in(message), self.table.edits_of(message)
        if value is None:
            seen = await self.table.step(actor.click(handle, custom_id=identity))
        else:
            seen = await self.table.step(actor.select(handle, [value], custom_id=identity))
            edited = self.table.last.response and self.table.last.response.id == message.id
            assert edited or self.table.edits_of(message) > edits, f"{identity} cannot be picked again"
        self._form_opened_by = (actor, self.table.last) if seen.form else None
        return seen

    def _actor_in(self, message):
        return self.user if message.channel_id == self.user.dm_channel.id else self.member

    async def submit(self, **answers):
        """The form that this person has just opened. A menu's answer is a pattern for its labels, or a list of them."""
        actor, opening = self._form_opened_by
        for key, box in fields_of(opening.modal).items():
            options = box.get("options")
            if options and key in answers:
                wanted = [answers[key]] if isinstance(answers[key], str) else answers[key]
                answers[key] = [next(o["value"] for o in options if re.search(each, o["label"])) for each in wanted]
            elif usual := box.get("value") or [option["value"] for option in options or () if option.get("default")]:
                answers.setdefault(key, usual)
        return await self.table.step(actor.submit_modal(opening, answers))

    def close_dms(self):
        path = f"/channels/{self.user.dm_channel.id}/messages"
        self.table.env.inject_error("POST", path, status=403, code=50007, times=None)


class ErrorLog(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.errors = []

    def emit(self, record):
        self.errors.append(self.format(record))


class Table:
    """`ref` has Manage Server; `ann` and `bob` have not."""

    def __init__(self, open_database):
        self._open_database = open_database
        self.dice = LoadedDice()
        self.log = ErrorLog()

    async def _new_bot(self):
        self.bot = ChainmailBot(
            Settings.model_construct(board_delay=0, fight_seconds=0.05), await self._open_database(), self.dice
        )
        return self.bot

    async def open(self):
        logging.getLogger().addHandler(self.log)
        self.env = simcord.Env(await self._new_bot(), settle_timeout=120)
        # By default simcord pauses 50 ms whenever the bot waits for its database.
        settle = self.env._settle_internal
        self.env._settle_internal = lambda **options: settle(**options | {"idle": 0.002})
        await self.env.start()
        self.guilds = [self.env.create_guild(name) for name in ("Home", "Far")]
        for guild in self.guilds:
            guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        self._channels = {}
        self.go("table")
        self.ref = Person(self, self.env.create_user("ref"), manager=True)
        self.ann, self.bob = (Person(self, self.env.create_user(name)) for name in ("ann", "bob"))
        await self.env.settle()

    async def close(self):
        logging.getLogger().removeHandler(self.log)
        try:
            await self.env.shutdown()
        finally:
            await self.bot.app.close()

    async def restart(self):
        await self.bot.app.close()
        await self.env.restart_bot(await self._new_bot())

    def newcomer(self, name):
        return Person(self, self.env.create_user(name))

    def go(self, name):
        """Changes channel. `thread` lies under `table`, and `far` is on another server."""
        if name == "thread" and name not in self._channels:
            self.env.backend.create_thread(self._channels["table"].id, name, self.ref.id)
            self._channels[name] = self._channels["table"].threads[0]
        elif name not in self._channels:
            self._channels[name] = self.guilds[name == "far"].create_text_channel(name)
        self.channel = self._channels[name]

    async def play(self, script):
        """Lines such as `ref /add name:Orc`, none of which may be refused. Returns what the last one showed."""
        for line in filter(None, map(str.strip, script.splitlines())):
            who, command = line.split(" ", 1)
            with patch.object(reference, "refusal", wraps=reference.refusal) as refused:
                seen = await getattr(self, who)(command)
            assert not refused.called, f"{line}: {seen.private}"
        return seen

    async def encounter(self):
        return await self.bot.app.encounters.latest(self.channel.id)

    async def combatant(self, name):
        return next(c for c in (await self.encounter()).combatants.values() if c.name == name)

    @property
    def board(self):
        (pinned,) = (m for m in self.messages() if m.channel_id == self.channel.id and m.pinned)
        return words_of(pinned)

    def commands(self):
        """Each command that can be run, with its options."""

        def leaves(path, command):
            subcommands = [option for option in command.get("options", []) if option["type"] in (1, 2)]
            if not subcommands:
                yield (
                    " ".join([*path, command["name"]]),
                    {option["name"]: option for option in command.get("options", [])},
                )
            for subcommand in subcommands:
                yield from leaves([*path, command["name"]], subcommand)

        if not hasattr(self, "_commands"):
            tree = self.bot.tree
            typed = tree.get_commands(type=discord.AppCommandType.chat_input)
            self._commands = dict(leaf for command in typed for leaf in leaves([], command.to_dict(tree)))
        return self._commands

    def parse(self, line):
        lexer = shlex.shlex(line.removeprefix("/"), posix=True)
        lexer.whitespace_split, lexer.commenters, lexer.quotes, lexer.escape = True, "", '"', ""
        words = list(lexer)
        name = " ".join(word for word in words if ":" not in word)
        typed = dict(word.split(":", 1) for word in words if ":" in word)
        readers = {
            INTEGER: int,
            NUMBER: float,
            BOOLEAN: lambda text: text == "true",
            USER: lambda text: getattr(self, text.removeprefix("@")).member,
            ROLE: lambda text: self.channel.guild.roles[text.removeprefix("@")],
        }
        declared = self.commands()[name]
        return name, {key: readers.get(declared[key]["type"], str)(text) for key, text in typed.items()}

    def messages(self):
        everything = (message for channel in self.env.backend.messages.values() for message in channel.values())
        return sorted(everything, key=lambda message: message.id)

    def files_of(self, message):
        return {file["filename"]: self.env.backend.cdn.get(file["url"]) for file in message.attachments}

    def check_log(self):
        errors, self.log.errors = self.log.errors, []
        assert not errors, "\n".join(errors)

    def edits_of(self, message):
        path = f"/channels/{message.channel_id}/messages/{message.id}"
        return sum(request.method == "PATCH" and request.path.endswith(path) for request in self.env.http_requests)

    async def step(self, acting):
        known, requests = {message.id for message in self.messages()}, len(self.env.http_requests)
        self.last = result = await acting
        self.check_log()
        assert result.acknowledged, "the interaction was not answered"
        for request in self.env.http_requests[requests:]:
            body = request.json.get("data", request.json) if isinstance(request.json, dict) else {}
            if "title" in body:
                discord_limits.check_form(body)
            elif "components" in body:
                is_new = request.method == "POST" and request.json.get("type") != UPDATE
                if is_new or body.get("flags", 0) & discord_limits.COMPONENTS_V2:
                    assert body["flags"] & discord_limits.COMPONENTS_V2
                    discord_limits.check_message(body)
                assert not body["allowed_mentions"].get("parse")
        replaced = result.response.id if result.response else None
        seen = self._seen([m for m in self.messages() if m.id not in known or m.id == replaced])
        seen.form = result.modal and fields_of(result.modal)
        return seen

    def _seen(self, messages):
        seen = Seen()
        for message in messages:
            dm = self.env.backend.channels[message.channel_id].guild_id is None
            place = "dm" if dm else "public" if message.visible_to(None) else "private"
            setattr(seen, place, f"{getattr(seen, place)}\n{words_of(message)}".strip())
            seen.pings |= set(message.allowed_mentions.users or ())
            seen.files |= self.files_of(message)
            seen.labels += map(label_of, discord_limits.controls_of(message.components))
        return seen
