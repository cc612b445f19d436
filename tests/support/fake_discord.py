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
intent, `shards` for what /gateway/bot recommends, and `network` for latency and rate limits.
Processes still running at the end are killed.
"""

import asyncio
import json
import mimetypes
import re
import signal
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import web

from tests.support import payloads
from tests.support.fake_rest import Exchange, Request, Rest
from tests.support.payloads import Channel, User
from tests.support.process import PATIENCE, Process, environment, installed_command

TOKEN = "fake-token.for-loopback.only"
MESSAGE_CONTENT = 1 << 19  # The application flag of an unverified bot.
CUT_OFF = 0  # In place of a status: the connection drops.
_CONTENT_INTENT = 1 << 15


@dataclass
class Fault:
    """The answer to the next requests that match. If `accepted`, they take effect all the same."""

    path: str
    status: int
    times: int = 1
    accepted: bool = False


@dataclass
class Session:
    id: str
    socket: web.WebSocketResponse | None = None
    transport: asyncio.Transport | None = None
    events: list[str] = field(default_factory=list)  # Kept to be replayed on RESUME.


class FakeDiscord(Rest):
    def __init__(self):
        super().__init__(self.new_id)
        self.requests, self.faults, self.processes = [], [], []
        self.in_flight = 0  # Requests not yet answered.
        self.logins = []  # "identify" or "resume", for each.
        self._uploaded = {}  # By path in the CDN.
        self.sessions = {}  # By shard.
        self._clock = time.time_ns
        self._guilds, self._channels = defaultdict(list), {}  # The channels of each; each by its id.
        self._not_yet_told = []  # Of servers and channels made since their shard connected.
        self._last_id, self._news = 0, asyncio.Event()

    async def __aenter__(self):
        app = web.Application(client_max_size=payloads.UPLOAD_BYTES)
        app.add_routes([web.get("/gateway", self._gateway), web.route("*", "/api/{path:.*}", self._rest)])
        app.add_routes([web.get("/cdn/{path:.*}", self._download)])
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
        channel = Channel(self.new_id(), (1_000_000 * self.shards + shard) << 22)
        if session := self.sessions.get(shard):
            if channel.guild_id not in self._guilds:
                self._not_yet_told.append((session, "GUILD_CREATE", payloads.guild(channel.guild_id, [])))
            self._not_yet_told.append((session, "CHANNEL_CREATE", channel.payload))
        self._guilds[channel.guild_id].append(channel)
        self._channels[channel.id] = channel
        return channel

    def add_servers(self, guild_ids):
        """That the bot is in when it connects. Their channels are known from interactions alone."""
        self._guilds.update({guild_id: [] for guild_id in guild_ids})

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
        self.expect(exchange)
        await self.deliver(exchange, shard)
        return exchange

    async def deliver(self, exchange, shard=None):
        while self._not_yet_told:
            await self._dispatch(*self._not_yet_told.pop(0))
        if shard is None:
            shard = self._shard_of(exchange.channel.guild_id)
        await self._dispatch(self.sessions[shard], "INTERACTION_CREATE", exchange.payload)

    async def dm(self, user, text):
        return await self.chat(user, user.dm, text)

    async def chat(self, user, channel, text, answering=None, **fields):
        """Write in a channel, and wait for the bot's answer."""
        message = payloads.chat(self.new_id(), user, channel, text, answering) | fields
        await self._dispatch(self.sessions[self._shard_of(channel.guild_id)], "MESSAGE_CREATE", message)

        def answers():
            later = [each for each in self.shown_in(channel) if int(each["id"]) > int(message["id"])]
            return all(map(payloads.is_complete, later)) and later

        return payloads.text_of(await self.until(answers))

    # The gateway

    def _shard_of(self, guild_id):
        return (guild_id >> 22) % self.shards

    async def _announce_messages(self):
        """That is how the bot knows which message is a channel's last."""
        while self.unannounced:
            message = self.unannounced.pop(0)
            channel = self._channels.get(int(message["channel_id"]))
            if channel and (session := self.sessions.get(self._shard_of(channel.guild_id))):
                await self._dispatch(session, "MESSAGE_CREATE", message | {"guild_id": str(channel.guild_id)})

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
            await self._dispatch(session, "GUILD_CREATE", payloads.guild(guild_id, self._guilds[guild_id]))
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

    def attachment(self, name, data):
        """A file in the CDN, for `said`."""
        id = self.new_id()
        self._uploaded[f"{id}/{name}"] = data
        url = f"http://127.0.0.1:{self.port}/cdn/{id}/{name}"
        described = {"id": str(id), "filename": name, "size": len(data), "url": url, "proxy_url": url}
        return described | {"content_type": mimetypes.guess_type(name)[0]}

    async def _download(self, http):
        data = self._uploaded.get(http.match_info["path"])
        return web.Response(body=data, status=404 if data is None else 200)

    async def _rest(self, http):
        if http.content_type == "multipart/form-data":
            form = await http.post()
            body = json.loads(form["payload_json"])
            uploads = {
                each.filename: _contents(each) for each in form.values() if isinstance(each, web.FileField)
            }
        else:
            body, uploads = json.loads(await http.read() or "{}"), {}
        request = Request(http.method, "/" + http.match_info["path"], body, dict(http.query), uploads)
        outward, back = self.network.delays()
        self.in_flight += 1
        try:
            await _travel(outward)
            request.status, answer = self._answer(request, http.headers.get("Authorization"))
            encoded = b"" if answer is None else json.dumps(answer).encode()
            await self._announce_messages()
            self._news.set()
            await _travel(back)
        finally:
            self.in_flight -= 1
        if request.status == CUT_OFF:
            http.transport.abort()
        # discord.py takes a charset to mean "not JSON", and a 429 without Via for a ban.
        headers = {"Content-Type": "application/json" if encoded else "text/plain", "Via": "1.1 fake"}
        return web.Response(status=request.status or 500, body=encoded, headers=headers | request.headers)

    def _answer(self, request, authorization):
        self.requests.append(request)
        token = re.search(r"/interaction-token-(\d+)", request.path)
        if exchange := token and self.exchanges.get(int(token[1])):
            exchange.requests.append(request)
        fault = next((f for f in self.faults if f.times and re.search(f.path, request.path)), None)
        if fault is None or fault.accepted:
            if exchange:
                answer = self.for_interaction(request, exchange)
            elif authorization == f"Bot {TOKEN}":
                answer = self.network.refuse_globally(request) or self.for_bot(request)
            else:
                answer = 401, {"code": 0, "message": "401: Unauthorized"}
        if fault:
            fault.times -= 1
            answer = fault.status, {"code": 0, "message": "A fault", "retry_after": 0.05}
        return answer


def _contents(upload):
    with upload.file:
        return upload.file.read()


async def _travel(seconds):
    if seconds:
        await asyncio.sleep(seconds)
