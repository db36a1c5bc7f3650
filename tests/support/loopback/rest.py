"""The HTTP API, as far as the bot uses it."""

import json
import time

from aiohttp import web

from tests.support import discord_limits
from tests.support.discord_limits import COMPONENTS_V2
from tests.support.loopback.faults import Refused, json_response
from tests.support.loopback.world import APPLICATION_ID, BOT, EPHEMERAL, REF, TOKEN, VOICE, Post

PREFIX = "/api/v10"
BODY = web.RequestKey("body", object)
MESSAGE, THINKING, UPDATE, CHOICES, FORM = 4, 5, 7, 8, 9
LAUNCH_COMMAND = 4


def _no_content():
    return web.Response(status=204)


async def _body(request):
    if request.content_type == "multipart/form-data":
        return json.loads((await request.post())["payload_json"])
    return json.loads(await request.read() or "{}")


def _checked(body, post=None):
    """`post` is the message that it would edit."""
    was_v2 = post is not None and post.flags & COMPONENTS_V2
    try:
        if was_v2 or body.get("flags", 0) & COMPONENTS_V2:
            # Content and embeds must be cleared by the edit that sets the flag, which can never be lost.
            discord_limits.check_message((post.body if post else {}) | body)
        else:
            assert not discord_limits.texts_of(body.get("components", []))
    except AssertionError as error:
        raise Refused(400, 50035) from error
    return body


class Rest:
    def __init__(self, discord):
        self._discord = discord
        self._nonces = {}
        self.faults = []
        self.requests = []
        """The method and path of each, with its status."""

    def application(self):
        hook, message = "/webhooks/{app}/{token}", "/channels/{channel}/messages"
        routes = [
            ("GET", "/users/@me", self._me),
            ("GET", "/oauth2/applications/@me", self._about),
            ("GET", "/applications/{app}/commands", self._commands),
            ("PUT", "/applications/{app}/commands", self._register),
            ("POST", "/users/@me/channels", self._open_dm),
            ("POST", "/interactions/{id}/{token}/callback", self._callback),
            ("POST", hook, self._follow_up),
            ("*", hook + "/messages/@original", self._original),
            ("POST", message, self._create),
            ("*", message + "/pins/{message}", self._pin),
            ("PATCH", message + "/{message}", self._edit),
            ("DELETE", message + "/{message}", self._delete),
        ]
        application = web.Application(middlewares=[self._front], client_max_size=10 << 20)
        application.add_routes([web.route(method, PREFIX + path, handler) for method, path, handler in routes])
        return application

    @web.middleware
    async def _front(self, request, handler):
        if not request.path.startswith(PREFIX):
            return await handler(request)
        line = f"{request.method} {request.path.removeprefix(PREFIX)}"
        try:
            request[BODY] = await _body(request)
            if "token" not in request.match_info and request.headers.get("Authorization") != f"Bot {TOKEN}":
                raise Refused(401)
            fault = next((fault for fault in self.faults if fault.strikes(line)), None)
            response = await (fault.apply(request, handler) if fault else handler(request))
        except Refused as refused:
            response = refused.response()
        except ConnectionError:  # its sender was killed
            response = _no_content()
        self.requests.append((line, response.status))
        return response

    async def _me(self, _):
        return json_response(BOT.json())

    async def _about(self, _):
        looks = {"id": str(APPLICATION_ID), "name": BOT.name, "description": "", "icon": None, "verify_key": ""}
        return json_response(looks | {"bot_public": False, "bot_require_code_grant": False, "owner": REF.json()})

    async def _commands(self, _):
        return json_response(self._discord.commands)

    async def _register(self, request):
        had, has = ({command["type"] for command in listed} for listed in (self._discord.commands, request[BODY]))
        if LAUNCH_COMMAND in had - has:
            raise Refused(400, 50240)
        ids = ({"id": str(self._discord.new_id()), "application_id": str(APPLICATION_ID)} for _ in request[BODY])
        self._discord.commands = [command | own for command, own in zip(request[BODY], ids, strict=True)]
        return json_response(self._discord.commands)

    async def _open_dm(self, request):
        return json_response(self._discord.dm(self._discord.users[int(request[BODY]["recipient_id"])]).place.json())

    def _exchange(self, request):
        return self._discord.exchanges[int(request.match_info["token"].rpartition("-")[2])]

    def _post(self, place, reader=None):
        post = Post(self._discord.new_id(), place, reader)
        place.posts[post.id] = post
        place.archived = place.archived and bool(reader)
        return post

    def _reply(self, exchange, body):
        exchange.posts.append(self._post(exchange.place, exchange.user if body.get("flags", 0) & EPHEMERAL else None))
        return exchange.posts[-1]

    async def _callback(self, request):
        exchange, kind, data = self._exchange(request), request[BODY]["type"], request[BODY].get("data", {})
        exchange.callbacks += 1
        arrived = time.perf_counter()
        if exchange.acknowledged_at:
            raise Refused(400, 40060)
        if exchange.expired:
            raise Refused(404, 10062)
        if kind in (MESSAGE, UPDATE):
            _checked(data, exchange.pressed if kind == UPDATE else None)
        exchange.acknowledged_at = arrived
        receipt = {"interaction": {"id": str(exchange.id), "type": exchange.kind}}
        if kind == CHOICES:
            exchange.choices = data["choices"]
        elif kind == FORM:
            discord_limits.check_form(data)
            exchange.form = data
        elif kind in (MESSAGE, THINKING, UPDATE):
            post = exchange.original = (exchange.pressed if kind == UPDATE else self._reply(exchange, data)).write(data)
            post.loading = kind == THINKING
            receipt["interaction"]["response_message_id"] = str(post.id)
            receipt["resource"] = {"type": kind, "message": post.json()}
        if kind != THINKING:
            exchange.answer(arrived)
        return json_response(receipt)

    def _answered(self, request):
        exchange = self._exchange(request)
        if exchange.original is None:
            raise Refused(404, 10015)
        return exchange

    async def _follow_up(self, request):
        """Discord still lets one fill a deferral, but has deprecated that, and so it is refused here."""
        exchange, body = self._answered(request), _checked(request[BODY])
        if exchange.original.loading:
            raise Refused(400, 50035)
        exchange.answer(time.perf_counter())
        return json_response(self._reply(exchange, body).write(body).json())

    async def _original(self, request):
        exchange = self._answered(request)
        if request.method == "PATCH":
            exchange.original.write(_checked(request[BODY], exchange.original))
            exchange.answer(time.perf_counter())
        return json_response(exchange.original.json())

    def _place(self, request, *needs):
        place = self._discord.places[int(request.match_info["channel"])]
        if place.deleted:
            raise Refused(404, 10003)
        if place.closed:
            raise Refused(403, 50007)
        is_out_of_earshot = place.kind == VOICE and not place.granted.connect
        if not (place.granted.view_channel and place.has_bot) or is_out_of_earshot:
            raise Refused(403, 50001)
        if not all(getattr(place.granted, need) for need in needs):
            raise Refused(403, 50013)
        return place

    def _found(self, request, *needs):
        place = self._place(request, *needs)
        if place.archived:
            raise Refused(400, 50083)
        if (post := place.posts.get(int(request.match_info["message"]))) is None:
            raise Refused(404, 10008)
        return post

    async def _create(self, request):
        body, in_thread = _checked(request[BODY]), self._place(request).parent_id
        needs = ["send_messages_in_threads" if in_thread else "send_messages", "embed_links"]
        place = self._place(request, *needs, *["attach_files"] * bool(body.get("attachments")))
        if place.locked:
            raise Refused(403, 160005)
        post = body.get("enforce_nonce") and self._nonces.get(body["nonce"])
        if not post:
            post = self._nonces[body.get("nonce")] = self._post(place).write(body)
        return json_response(post.json())

    async def _edit(self, request):
        post = self._found(request)
        if post.capped:
            raise Refused(400, 30046)
        return json_response(post.write(_checked(request[BODY], post)).json())

    async def _delete(self, request):
        post = self._found(request)
        del post.place.posts[post.id]
        return _no_content()

    async def _pin(self, request):
        self._found(request, "pin_messages", "read_message_history").pinned = request.method == "PUT"
        return _no_content()
