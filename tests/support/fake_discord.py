"""A small Discord on loopback, REST and gateway, for running the installed command against.

    async with FakeDiscord() as discord:
        doctor = await discord.run(tmp_path, "doctor", MESSAGE_CONTENT="true")
        assert await doctor.exited() == 0, doctor.output

        bot = await discord.run(tmp_path)
        await discord.connected()
        reply = await discord.do(discord.user("Amy"), discord.channel(), "risus roll", dice=4)
        assert reply.public and await bot.stop() == 0

`run` takes the working folder, the command's arguments, and settings. DISCORD_TOKEN defaults to TOKEN, the
only one accepted; None leaves it unset. Set `flags` to MESSAGE_CONTENT for an application that has that
intent, and `shards` for what /gateway/bot recommends. Processes still running at the end are killed.
"""

import asyncio
import json
import re
import signal
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import web

from tests.support import payloads
from tests.support.payloads import APPLICATION, BOT, PRIVATE, Channel, User
from tests.support.process import PATIENCE, Process, environment, installed_command

TOKEN = "fake-token.for-loopback.only"
MESSAGE_CONTENT = 1 << 19  # The application flag of an unverified bot.
REPLY, DEFERRAL, UPDATE, CHOICES, FORM = 4, 5, 7, 8, 9  # Kinds of first response.
CUT_OFF = 0  # In place of a status: the connection drops.
_CONTENT_INTENT = 1 << 15


@dataclass
class Request:
    method: str
    path: str
    body: dict | list
    at: float = field(default_factory=time.monotonic)
    status: int = 200


@dataclass
class Fault:
    """The answer to the next requests that match. If `accepted`, they take effect all the same."""

    path: str
    status: int
    times: int = 1
    accepted: bool = False


@dataclass
class Exchange:
    """One interaction, and what the bot has made of it so far."""

    payload: dict
    channel: Channel
    sent_at: float = field(default_factory=time.monotonic)
    requests: list[Request] = field(default_factory=list)
    first: Request | None = None  # The response that Discord accepted.
    messages: list[dict] = field(default_factory=list)  # The original response, then follow-ups.

    @property
    def id(self):
        return int(self.payload["id"])

    @property
    def wait(self):
        return self.first.at - self.sent_at

    @property
    def answered(self):
        return self.first is not None and (self.first.body["type"] != DEFERRAL or bool(self.private))

    @property
    def public(self):
        return payloads.text_of(message for message in self.messages if not message["flags"] & PRIVATE)

    @property
    def private(self):
        return payloads.text_of(message for message in self.messages if message["flags"] & PRIVATE)


@dataclass
class Session:
    id: str
    socket: web.WebSocketResponse | None = None
    transport: asyncio.Transport | None = None
    events: list[str] = field(default_factory=list)  # Kept to be replayed on RESUME.


class FakeDiscord:
    def __init__(self):
        self.flags, self.shards = 0, 1
        self.requests, self.faults = [], []
        self.logins = []  # "identify" or "resume", for each.
        self.messages = defaultdict(list)  # Ordinary ones from the bot, by channel id.
        self.exchanges, self.sessions = {}, {}  # By interaction id; by shard.
        self.commands, self.processes = [], []
        self._clock = time.time_ns
        self._not_yet_joined = []  # Servers made since their shard connected.
        self._guilds, self._last_id, self._news = set(), 0, asyncio.Event()

    async def __aenter__(self):
        app = web.Application()
        app.add_routes([web.get("/gateway", self._gateway), web.route("*", "/api/{path:.*}", self._rest)])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        self.gateway_url = f"ws://127.0.0.1:{self.port}/gateway"
        return self

    async def __aexit__(self, *error):
        for process in self.processes:
            await process.stop(signal.SIGKILL)
        await self._runner.cleanup()

    async def run(self, folder, *arguments, program=None, **settings):
        env = environment(self.port, {"DISCORD_TOKEN": TOKEN} | settings)
        self.processes.append(
            await Process.start([*(program or [installed_command()]), *arguments], folder, env)
        )
        return self.processes[-1]

    async def until(self, condition):
        """Wait until it is true, and return it."""
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            gone = self.processes and all(process.reading.done() for process in self.processes)
            assert not gone and time.monotonic() < deadline, [p.output[-3000:] for p in self.processes]
            self._news.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(0.02):
                    await self._news.wait()
        return result

    async def connected(self, *shards):
        await self.until(
            lambda: all(s in self.sessions and self.sessions[s].transport for s in shards or [0])
        )

    def drop(self, shard=0):
        """Cut the gateway connection, with no goodbye."""
        session = self.sessions[shard]
        session.transport.abort()
        session.socket = session.transport = None

    def fail(self, path, status, **how):
        self.faults.append(Fault(path, status, **how))

    def stop_clock(self, later=0):
        """From now on every id tells the same time, that many seconds on."""
        self._last_id += later * 1000 << 22
        self._clock = lambda: 0

    # People

    def new_id(self):
        self._last_id = max(self._last_id + 1, (self._clock() // 1_000_000 - payloads.EPOCH_MS) << 22)
        return self._last_id

    def user(self, name):
        return User(self.new_id(), name)

    def channel(self, shard=0):
        """A text channel, in the one server of that shard."""
        guild_id = (1_000_000 * self.shards + shard) << 22
        if guild_id not in self._guilds and shard in self.sessions:
            self._not_yet_joined.append((self.sessions[shard], guild_id))
        self._guilds.add(guild_id)
        return Channel(self.new_id(), guild_id)

    async def do(self, user, channel, command, /, **options):
        """Use a slash command, and wait for its answer."""
        return await self.answer(await self.send(user, channel, payloads.command(command, options)))

    async def press(self, user, channel, message, verb):
        return await self.answer(await self.send(user, channel, payloads.press(message, verb)))

    async def answer(self, exchange):
        await self.until(lambda: exchange.answered)
        return exchange

    async def send(self, user, channel, what, shard=None):
        """Send one of `payloads`' interactions, without waiting."""
        exchange = Exchange(payloads.interaction(self.new_id(), user, channel, what), channel)
        self.exchanges[exchange.id] = exchange
        await self.deliver(exchange, shard)
        return exchange

    async def deliver(self, exchange, shard=None):
        while self._not_yet_joined:
            session, guild_id = self._not_yet_joined.pop()
            await self._dispatch(session, "GUILD_CREATE", payloads.guild(guild_id))
        if shard is None:
            shard = (exchange.channel.guild_id >> 22) % self.shards
        await self._dispatch(self.sessions[shard], "INTERACTION_CREATE", exchange.payload)

    async def dm(self, user, text):
        """Write to the bot, and wait for its answer."""
        inbox = self.messages[user.dm.id]
        before, message = len(inbox), payloads.message(self.new_id(), user.dm.id, {"content": text}, user)
        await self._dispatch(self.sessions[0], "MESSAGE_CREATE", message)
        return payloads.text_of(await self.until(lambda: inbox[before:]))

    # The gateway

    async def _dispatch(self, session, name, data):
        session.events.append(json.dumps({"op": 0, "t": name, "s": len(session.events) + 1, "d": data}))
        if session.socket is not None:
            with suppress(ConnectionError):
                await session.socket.send_str(session.events[-1])

    async def _gateway(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                if frame.type is web.WSMsgType.TEXT:
                    await self._hear(socket, request.transport, **frame.json())
                    self._news.set()
        for session in self.sessions.values():
            if session.socket is socket:
                session.socket = session.transport = None
        return socket

    async def _hear(self, socket, transport, op, d):
        if op == 1:
            await socket.send_json({"op": 11})
        elif op in (2, 6) and d["token"] != TOKEN:
            await socket.close(code=4004)
        elif op == 2 and d["intents"] & _CONTENT_INTENT and not self.flags & MESSAGE_CONTENT:
            await socket.close(code=4014)
        elif op == 2:
            await self._identify(socket, transport, *d.get("shard", (0, 1)))
        elif op == 6:
            await self._resume(socket, transport, d["session_id"], d["seq"])

    async def _identify(self, socket, transport, shard, count):
        self.logins.append("identify")
        session = self.sessions[shard] = Session(str(self.new_id()), socket)
        guilds = [id for id in self._guilds if (id >> 22) % count == shard]
        ready = payloads.ready(session.id, self.gateway_url, [shard, count], guilds, self.flags)
        await self._dispatch(session, "READY", ready)
        for guild_id in guilds:
            await self._dispatch(session, "GUILD_CREATE", payloads.guild(guild_id))
        session.transport = transport

    async def _resume(self, socket, transport, session_id, seen):
        session = next((each for each in self.sessions.values() if each.id == session_id), None)
        if session is None:
            await socket.send_json({"op": 9, "d": False})
            return
        self.logins.append("resume")
        while seen < len(session.events):
            await socket.send_str(session.events[seen])
            seen += 1
        session.socket, session.transport = socket, transport
        await self._dispatch(session, "RESUMED", {})

    # REST

    async def _rest(self, http):
        if http.content_type == "multipart/form-data":
            body = json.loads((await http.post())["payload_json"])
        else:
            body = json.loads(await http.read() or "{}")
        request = Request(http.method, "/" + http.match_info["path"], body)
        self.requests.append(request)
        token = re.search(r"/interaction-token-(\d+)", request.path)
        if exchange := token and self.exchanges.get(int(token[1])):
            exchange.requests.append(request)
        fault = next((f for f in self.faults if f.times and re.search(f.path, request.path)), None)
        if fault is None or fault.accepted:
            if exchange:
                request.status, answer = self._for_interaction(request, exchange)
            elif http.headers.get("Authorization") == f"Bot {TOKEN}":
                request.status, answer = self._for_bot(request)
            else:
                request.status, answer = 401, {"code": 0, "message": "401: Unauthorized"}
        if fault:
            fault.times -= 1
            request.status, answer = fault.status, {"code": 0, "message": "A fault", "retry_after": 0.05}
        self._news.set()
        if request.status == CUT_OFF:
            http.transport.abort()
        # discord.py takes a charset to mean "not JSON", and a 429 without Via for a ban.
        headers = {"Content-Type": "application/json", "Via": "1.1 fake"}
        return web.Response(status=request.status or 500, body=json.dumps(answer).encode(), headers=headers)

    def _for_bot(self, request):
        match request.method, *request.path.split("/")[1:]:
            case "GET", "users", "@me":
                return 200, BOT.payload
            case ("GET", "oauth2", "applications", "@me") | ("GET", "applications", "@me"):
                return 200, APPLICATION | {"flags": self.flags}
            case "GET", "gateway", "bot":
                limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                return 200, {"url": self.gateway_url, "shards": self.shards, "session_start_limit": limit}
            case "PUT", "applications", *_, "commands":
                self.commands = request.body
                return 200, []
            case "POST", "users", "@me", "channels":
                user = User(int(request.body["recipient_id"]), "someone")
                return 200, user.dm.payload | {"recipients": [user.payload]}
            case "POST", "channels", channel_id, "messages":
                sent = self.messages[int(channel_id)]
                nonce = request.body.get("enforce_nonce") and request.body["nonce"]
                if not (message := next((each for each in sent if nonce and each["nonce"] == nonce), None)):
                    sent.append(message := payloads.message(self.new_id(), channel_id, request.body))
                return 200, message
            case "PATCH", "channels", channel_id, "messages", message_id:
                return 200, payloads.message(message_id, channel_id, request.body)
        return 404, {"code": 0, "message": "404: Not Found"}

    def _for_interaction(self, request, exchange):
        messages, channel_id = exchange.messages, exchange.channel.id
        if request.path.endswith("/callback"):
            if exchange.first:
                return 400, {"code": 40060, "message": "Interaction has already been acknowledged."}
            exchange.first, kind, data = request, request.body["type"], request.body.get("data", {})
            answer = {"interaction": {"id": str(exchange.id)}, "resource": {"type": kind}}
            if kind in (REPLY, DEFERRAL, UPDATE):
                pressed = exchange.payload["message"] if kind == UPDATE else {"id": self.new_id(), "flags": 0}
                messages.append(
                    payloads.message(pressed["id"], channel_id, {"flags": pressed["flags"]} | data)
                )
                answer["interaction"]["response_message_id"] = messages[0]["id"]
                answer["resource"]["message"] = messages[0]
            return 200, answer
        if not messages:
            return 404, {"code": 10015, "message": "Unknown Webhook"}
        if request.method == "GET":
            return 200, messages[0]
        # As on Discord, the first follow-up to a deferral takes its place, and its privacy.
        if request.method == "PATCH" or not exchange.answered:
            kept = {"flags": messages[0]["flags"]}
            messages[0] = payloads.message(messages[0]["id"], channel_id, request.body | kept)
            return 200, messages[0]
        messages.append(payloads.message(self.new_id(), channel_id, request.body))
        return 200, messages[-1]
