"""The methods that the bot calls."""

import asyncio
import itertools
import json
import re
import time
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from aiohttp import web

from tests.support.bot_api import spec
from tests.support.bot_api.chats import BOT, Chat, Message
from tests.support.bot_api.rules import (
    ApiError,
    FloodControl,
    MalformedError,
    checked_keyboard,
    require,
    units,
    visible_text,
)
from tests.support.loopback import LoopbackServer

TOKEN = "4242:loopback-token-that-must-never-be-logged"
BOT_NAME = BOT["username"]
# Sent as they are. Every other parameter is JSON.
_STRINGS = {"text", "caption", "parse_mode", "url", "language_code"}
_STRINGS |= {"callback_query_id", "inline_query_id", "inline_message_id"}
_REACTIONS = set("👍👎🔥😐👌🤔✍💯💩🤡😴👀")


class Call(NamedTuple):
    method: str
    parameters: dict
    at: float


class _PageError(Exception):
    pass


class BotApi(LoopbackServer):
    """Leaving its `async with` block fails if the bot made any malformed request."""

    def __init__(self, token=TOKEN, *, check_spec=True):
        super().__init__()
        self.token = token
        self.chats = {}
        self.inline_messages = {}
        self.calls = []
        self.menus = {}
        self.faults = []
        # Set by `limit_floods`. Most tests write faster than any chat may.
        self.flood_control = None
        # False for a server from before Bot API 10.3, which ignores the parameter.
        self.knows_ephemerals = True
        self.taps = {}
        self._heard = {}
        # Seconds that a method takes.
        self.delays = {}
        self.polling = asyncio.Event()
        self.unconfirmed = []
        # From the time, so that a second server's updates are not taken for replays.
        self.ids = itertools.count(time.time_ns() // 10**4 % 10**9)
        self._check_spec = check_spec
        self._allowed = None
        self._arrived = asyncio.Event()
        self._failures = defaultdict(list)
        self._expected = {}

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def routes(self):
        return [web.post("/bot{token}/{method}", self._handle)]

    async def __aexit__(self, failed, *_):
        await self.down()
        assert failed or not self.faults, self.faults

    def group(self, chat_id=-100123, kind="supergroup", **details):
        return self.chats.setdefault(chat_id, Chat(chat_id, kind, **details))

    def limit_floods(self):
        self.flood_control = FloodControl()
        return self.flood_control

    def _charged(self, chat):
        if self.flood_control and chat:
            self.flood_control.charge(chat)

    def called(self, method):
        return [call for call in self.calls if call.method == method]

    def fail(self, method, status, description, times=1, **parameters):
        self._failures[method] += [ApiError(status, description, **parameters)] * times

    def flood(self, method, seconds, times=1):
        self.fail(method, 429, "Too Many Requests", times, retry_after=seconds)

    def fail_in_front(self, method, status):
        """An error page from a proxy or a load balancer."""
        self._failures[method].append(_PageError(status))

    def push(self, **update):
        update["update_id"] = next(self.ids)
        if self._check_spec:
            self.faults += spec.value_faults(update, ["Update"], "update")
        if tap := update.get("callback_query"):
            self.taps[tap["id"]] = tap
        if message := update.get("message") or update.get("channel_post"):
            self._heard[message["message_id"]] = message
        self.unconfirmed.append(update)
        self._arrived.set()
        return update

    def expect(self, key):
        """A future for the bot's next message to a chat id, or its answer to a query id."""
        future = asyncio.get_running_loop().create_future()
        self._expected.setdefault(key, []).append(future)
        return future

    def _fulfil(self, key, value):
        waiting = [future for future in self._expected.pop(key, ()) if not future.done()]
        if waiting:
            waiting[0].set_result(value)
        if waiting[1:]:
            self._expected[key] = waiting[1:]

    async def _handle(self, request):
        method = request.match_info["method"]
        try:
            if request.match_info["token"] != self.token:
                raise ApiError(401, "Unauthorized")
            result = await self._call(method, _parameters(await request.post()))
        except _PageError as error:
            return web.Response(text="<html>Error</html>", status=error.args[0])
        except ApiError as error:
            if isinstance(error, MalformedError):
                self.faults.append(f"{method}: {error}")
            body = {"ok": False, "error_code": error.status, "description": str(error)}
            if error.parameters:
                body["parameters"] = error.parameters
            return web.json_response(body, status=error.status)
        return web.json_response({"ok": True, "result": result})

    async def _call(self, method, parameters):
        self.calls.append(Call(method, parameters, time.monotonic()))
        if self._failures[method]:
            raise self._failures[method].pop(0)
        if method in self.delays:
            await asyncio.sleep(self.delays[method])
        handler = getattr(self, "_" + re.sub("[A-Z]", r"_\g<0>", method).lower(), None)
        require(handler, "method not implemented by this server")
        result = await handler(parameters) if method == "getUpdates" else handler(parameters)
        if self._check_spec:
            sent = {name: value for name, value in parameters.items() if name != "attached"}
            self.faults += spec.request_faults(method, sent) + spec.result_faults(method, result)
        return result

    async def _get_updates(self, call):
        self.polling.set()
        self._allowed = call.get("allowed_updates", self._allowed)
        with suppress(TimeoutError):
            async with asyncio.timeout(call.get("timeout", 0)):
                while not self._pending(call.get("offset", 0)):
                    self._arrived.clear()
                    await self._arrived.wait()
        return self._pending(call.get("offset", 0))[:100]

    def _pending(self, offset):
        self.unconfirmed = [
            update
            for update in self.unconfirmed
            if update["update_id"] >= offset
            and (
                update.keys() & self._allowed if self._allowed else "message_reaction" not in update
            )
        ]
        return self.unconfirmed

    def _get_me(self, _):
        return BOT

    def _delete_webhook(self, call):
        require(not call.get("drop_pending_updates"), "dropping updates loses votes")
        return True

    def _set_my_commands(self, call):
        menu = {entry["command"]: entry["description"] for entry in call["commands"]}
        require(all(re.fullmatch("[a-z0-9_]{1,32}", name) for name in menu), "BOT_COMMAND_INVALID")
        require(all(1 <= len(text) <= 256 for text in menu.values()), "bad command description")
        self.menus[call.get("scope", {}).get("type", "default"), call.get("language_code")] = menu
        return True

    def _chat(self, call):
        chat = self.chats.get(call["chat_id"])
        if chat is None and call["chat_id"] > 0:
            raise ApiError(403, "Forbidden: bot can't initiate conversation with a user")
        if chat is None:
            raise ApiError(400, "Bad Request: chat not found")
        if chat.kicked:
            raise ApiError(403, f"Forbidden: bot was kicked from the {chat.type} chat")
        if chat.migrated_to:
            upgraded = "Bad Request: group chat was upgraded to a supergroup chat"
            raise ApiError(400, upgraded, migrate_to_chat_id=chat.migrated_to)
        return chat

    def _send_message(self, call):
        receiver, call = self._receiver(call)
        chat, topic, photo = self._chat(call), call.get("message_thread_id"), call.get("photo")
        if topic and topic not in chat.topics:
            raise ApiError(400, "Bad Request: message thread not found")
        if photo and not chat.photos_allowed:
            raise ApiError(400, "Bad Request: not enough rights to send photos to the chat")
        quoting = call.get("reply_parameters", {}).get("message_id")
        message = Message(next(self.ids), chat, topic=topic, quoting=quoting, receiver=receiver)
        message.quoted = self._heard.get(quoting)
        fill(message, call, call.get("reply_markup"), photo)
        self._charged(chat)
        (chat.ephemerals if receiver else chat.messages).append(message)
        self._fulfil((chat.id, receiver) if receiver else chat.id, message)
        return message.wire()

    def _receiver(self, call):
        """Who alone will see the message, if anyone, and the call as it then reads."""
        wanted = call.get("ephemeral_message_parameters")
        if not wanted or not self.knows_ephemerals:
            return None, call
        if "receiver_user_id" not in wanted:
            tap = self.taps[wanted["callback_query_id"]]
            wanted = {"receiver_user_id": tap["from"]["id"]}
            call = call | {"chat_id": tap["message"]["chat"]["id"]}
        elif not (
            self._chat(call).bot_is_admin
            or "ephemeral_message_id" in call.get("reply_parameters", {})
        ):
            raise ApiError(400, "Bad Request: CHAT_ADMIN_REQUIRED")
        if "group" not in self._chat(call).type:
            raise ApiError(400, "Bad Request: ephemeral messages are for groups only")
        return wanted["receiver_user_id"], call

    _send_photo = _send_message

    def _message(self, call):
        if "inline_message_id" in call:
            return self.inline_messages[call["inline_message_id"]]
        for message in reversed(self._chat(call).messages):
            if message.id == call["message_id"]:
                return message
        raise ApiError(400, "Bad Request: message to edit not found")

    def _edit_message_text(self, call):
        message = self._message(call)
        if message.photo:
            raise ApiError(400, "Bad Request: there is no text in the message to edit")
        self._charged(message.chat)
        return _edit(message, call, call.get("reply_markup"), None)

    def _edit_message_media(self, call):
        message = self._message(call)
        require(message.chat, "a file cannot be uploaded to an inline message")
        self._charged(message.chat)
        return _edit(message, call["media"], call.get("reply_markup"), call["attached"])

    def _edit_message_reply_markup(self, call):
        message = self._message(call)
        self._charged(message.chat)
        message.keyboard = checked_keyboard(call.get("reply_markup"))
        message.edits += 1
        return message.wire() if message.chat else True

    def _ephemeral(self, call):
        chat, key = self._chat(call), (call["receiver_user_id"], call["ephemeral_message_id"])
        [message] = [each for each in chat.ephemerals if (each.receiver, each.id) == key]
        self._charged(chat)
        return message

    def _edit_ephemeral_message_text(self, call):
        _edit(self._ephemeral(call), call, call.get("reply_markup"), None)
        return True

    def _edit_ephemeral_message_reply_markup(self, call):
        self._ephemeral(call).keyboard = checked_keyboard(call.get("reply_markup"))
        return True

    def _delete_message(self, call):
        self._chat(call).messages.remove(self._message(call))
        return True

    def _set_message_reaction(self, call):
        [reaction] = call["reaction"]
        require(reaction["emoji"] in _REACTIONS, "REACTION_INVALID")
        self._chat(call).reactions[call["message_id"]] = reaction["emoji"]
        return True

    def _get_chat_member(self, call):
        chat = self._chat(call)
        if not chat.bot_is_admin:
            raise ApiError(400, "Bad Request: CHAT_ADMIN_REQUIRED")
        return _member(chat, call["user_id"])

    def _get_chat_administrators(self, call):
        chat = self._chat(call)
        return [_member(chat, admin) for admin in chat.admins]

    def _answer_callback_query(self, call):
        require(units(call.get("text", "")) <= 200, "MESSAGE_TOO_LONG")
        if "url" in call:
            link = rf"https://t\.me/{BOT_NAME}\?start=[\w-]{{1,64}}"
            require(re.fullmatch(link, call["url"]), "URL_INVALID")
        self._fulfil(call["callback_query_id"], call)
        return True

    def _answer_inline_query(self, call):
        results = call["results"]
        require(len(results) == len({each["id"] for each in results}) <= 50, "RESULT_ID_DUPLICATE")
        for result in results:
            require(result["title"] and len(result["id"].encode()) <= 64, "RESULT_INVALID")
            inline_message(result, "unsent")
        self._fulfil(call["inline_query_id"], results)
        return True


def _member(chat, user_id):
    user = {"id": user_id, "is_bot": False, "first_name": "Member"}
    if user_id in chat.admins:
        return {"status": "creator", "user": user, "is_anonymous": False}
    return {"status": "member", "user": user}


def inline_message(result, message_id):
    message, content = Message(message_id, None), result["input_message_content"]
    fill(message, content | {"text": content["message_text"]}, result.get("reply_markup"), None)
    return message


def fill(message, content, markup, photo):
    html = content.get("caption" if photo else "text", "")
    text = visible_text(html, content.get("parse_mode"), 1024 if photo else 4096)
    require(photo or text.strip(), "message text is empty")
    message.keyboard = checked_keyboard(markup)
    message.text, message.html, message.photo = text, html, photo


def _edit(message, content, markup, photo):
    before = (message.html, message.keyboard, message.photo)
    fill(message, content, markup, photo)
    if before == (message.html, message.keyboard, message.photo):
        raise ApiError(400, "Bad Request: message is not modified: nothing has changed")
    message.edits += 1
    return message.wire() if message.chat else True


def _parameters(form):
    parameters = {}
    for name, value in form.items():
        if isinstance(value, web.FileField):
            with value.file as upload:
                parameters["photo" if name == "photo" else "attached"] = upload.read()
        else:
            parameters[name] = value if name in _STRINGS else json.loads(value)
    return parameters
