"""Just enough of Discord on loopback to log in and hold a gateway session.

simcord has no sockets, so it cannot show an outage or a rejected token. This can.
"""

import json

from aiohttp import web

from tests.support.loopback import LoopbackServer

TOKEN = "NDI0Mg.loopback.token-that-must-never-be-logged"
_BOT = {"id": "4242", "username": "sharprank", "discriminator": "0", "avatar": None, "bot": True}
_APPLICATION = {"id": "4242", "name": "sharprank", "description": "", "icon": None, "owner": _BOT}
_APPLICATION |= {"bot_public": True, "bot_require_code_grant": False, "verify_key": ""}
_MESSAGE = {"id": "2", "channel_id": "5", "type": 0, "content": "", "author": _BOT}
_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11


class DiscordApi(LoopbackServer):
    def __init__(self, token=TOKEN):
        super().__init__()
        self.token = token
        self.logins = 0
        # The bodies of the bot's responses to interactions.
        self.responses = []
        self.sockets = []
        self.shards = 1
        # How many of the next connections to the gateway are refused.
        self.gateway_refusals = 0
        # The status and error code with which the next look-up of each server is answered.
        self.servers = {}
        # The servers that each new session is told of.
        self.guilds = []
        self.application = dict(_APPLICATION)
        # The slash commands last synced, and the bodies of ordinary messages.
        self.commands = []
        self.posts = []
        # The status and error code with which the next edits of messages are refused.
        self.edit_refusals = []

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/api/v10"

    def routes(self):
        return [
            web.get("/", self._gateway),
            web.post("/api/v10/interactions/{id}/{token}/callback", self._respond),
            web.patch("/api/v10/webhooks/{id}/{token}/messages/@original", self._complete),
            web.put("/api/v10/applications/4242/commands", self._sync),
            web.post("/api/v10/channels/{channel}/messages", self._post),
            web.patch("/api/v10/channels/{channel}/messages/{id}", self._edit),
            web.route("*", "/api/v10/{path:.*}", self._rest),
        ]

    async def slash(self, name, **fields):
        """Someone runs a command without options, in a DM unless `fields` say otherwise."""
        person = _BOT | {"id": "77", "bot": False}
        interaction = {"id": "1", "application_id": "4242", "type": 2, "token": "t", "version": 1}
        interaction |= {"user": person, "attachment_size_limit": 2**20}
        interaction["channel"] = {"id": "5", "type": 1, "recipients": [person]}
        interaction["data"] = {"id": "9", "name": name, "type": 1}
        await self.emit("INTERACTION_CREATE", interaction | fields)

    async def emit(self, event, data):
        await _dispatch(self.sockets[-1], event, data)

    async def hang_up(self, code):
        await self.sockets[-1].close(code=code)

    async def _respond(self, request):
        self.responses.append(await request.json())
        return _json({"interaction": {"id": "1", "type": 2}})

    async def _complete(self, request):
        self.responses.append({"data": await request.json()})
        return _json(_MESSAGE)

    async def _sync(self, request):
        self.commands = await request.json()
        return _json([])

    async def _post(self, request):
        self.posts.append(await request.json())
        return _json(_MESSAGE)

    async def _edit(self, _request):
        if self.edit_refusals:
            status, code = self.edit_refusals.pop(0)
            return _json({"code": code, "message": "Refused"}, status)
        return _json(_MESSAGE)

    async def _rest(self, request):
        path = request.match_info["path"]
        self.logins += path == "users/@me"
        if request.headers.get("Authorization") != f"Bot {self.token}":
            return _json({"message": "401: Unauthorized", "code": 0}, status=401)
        if path.startswith("guilds/"):
            status, code = self.servers.pop(path.removeprefix("guilds/"))
            return _json({"id": path.removeprefix("guilds/"), "code": code}, status)
        answers = {
            "users/@me": _BOT,
            "oauth2/applications/@me": self.application,
            "users/@me/channels": {"id": "5", "type": 1, "recipients": [_BOT]},
            "gateway/bot": {
                "url": self._socket_url,
                "shards": self.shards,
                "session_start_limit": {},
            },
        }
        return _json(answers[path]) if path in answers else _json({"code": 0}, status=404)

    @property
    def _socket_url(self):
        return f"ws://127.0.0.1:{self.port}/"

    async def _gateway(self, request):
        if self.gateway_refusals:
            self.gateway_refusals -= 1
            return web.Response(status=503)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        self.sockets.append(socket)
        await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            operation = frame.json()["op"]
            if operation == _HEARTBEAT:
                await socket.send_json({"op": _HEARTBEAT_ACK})
            elif operation == _RESUME:
                await _dispatch(socket, "RESUMED", {})
            elif operation == _IDENTIFY:
                awaited = [{"id": guild["id"], "unavailable": True} for guild in self.guilds]
                ready = {"user": _BOT, "guilds": awaited, "session_id": "s"}
                ready["shard"] = frame.json()["d"]["shard"]
                await _dispatch(socket, "READY", ready | {"resume_gateway_url": self._socket_url})
                for guild in self.guilds:
                    await _dispatch(socket, "GUILD_CREATE", guild)
        return socket


async def _dispatch(socket, event, data):
    await socket.send_json({"op": _DISPATCH, "t": event, "s": 1, "d": data})


def _json(body, status=200):
    # discord.py parses a body only if its type has no charset.
    headers = {"Content-Type": "application/json"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)
