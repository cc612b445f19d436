"""The fake Discord's REST routes, and the messages that they keep."""

import math
import random
import time
from bisect import bisect_left
from collections import defaultdict, deque
from dataclasses import dataclass, field

from tests.support import payloads
from tests.support.payloads import APPLICATION, BOT, LOADING, PRIVATE, Channel, User

REPLY, DEFERRAL, DEFERRED_UPDATE, UPDATE, CHOICES, FORM = 4, 5, 6, 7, 8, 9  # Kinds of first response.
_UNKNOWN_MESSAGE = 404, {"code": 10008, "message": "Unknown Message"}
_NO_THREADS = {"threads": [], "members": [], "has_more": False}
_EDITS_ALLOWED = 5


@dataclass
class Request:
    method: str
    path: str
    body: dict | list
    query: dict = field(default_factory=dict)
    uploads: dict[str, bytes] = field(default_factory=dict)
    at: float = field(default_factory=time.monotonic)
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)  # Of its answer.


@dataclass
class Network:
    """Each request has its own delay, part before it takes effect and part after, so they overtake."""

    latency: tuple[float, float] = (0, 0)
    edit_window: float = 0  # The seconds in which a channel allows five edits.
    chance: random.Random = field(default_factory=lambda: random.Random(0))
    global_limit_ends: float = 0  # Until then, by time.monotonic, the bot's own token is refused.
    _edits: dict = field(default_factory=lambda: defaultdict(deque))

    def delays(self):
        whole = self.chance.uniform(*self.latency)
        outward = self.chance.uniform(0, whole)
        return outward, whole - outward

    def limit_globally(self, seconds):
        """Interactions are exempt, as on Discord."""
        self.global_limit_ends = time.monotonic() + seconds

    def refuse_globally(self, request):
        wait = self.global_limit_ends - time.monotonic()
        return _rate_limited(request, wait, "global") if wait > 0 else None

    def refuse_edit(self, request, channel_id):
        """An edit that is allowed is counted. Either way, the headers tell what is left."""
        if not self.edit_window:
            return None
        now, recent = time.monotonic(), self._edits[channel_id]
        while recent and recent[0] <= now - self.edit_window:
            recent.popleft()
        if is_allowed := len(recent) < _EDITS_ALLOWED:
            recent.append(now)
        wait = recent[0] + self.edit_window - now
        request.headers |= {
            "X-RateLimit-Bucket": "edits",
            "X-RateLimit-Limit": str(_EDITS_ALLOWED),
            "X-RateLimit-Remaining": str(_EDITS_ALLOWED - len(recent)),
            "X-RateLimit-Reset": f"{time.time() + wait:.3f}",
            "X-RateLimit-Reset-After": f"{wait:.3f}",
        }
        return None if is_allowed else _rate_limited(request, wait, "user")


def _rate_limited(request, wait, scope):
    request.headers |= {"Retry-After": str(math.ceil(wait)), "X-RateLimit-Scope": scope}
    if scope == "global":
        request.headers["X-RateLimit-Global"] = "true"
    return 429, {"message": "You are being rate limited.", "retry_after": wait, "global": scope == "global"}


@dataclass
class Exchange:
    """One interaction, and what the bot has made of it so far."""

    payload: dict
    channel: Channel
    sent_at: float = field(default_factory=time.monotonic)
    requests: list[Request] = field(default_factory=list)
    first: Request | None = None  # The response that Discord accepted.
    messages: list[dict] = field(default_factory=list)  # The original response, then follow-ups.
    posts: list[dict] = field(default_factory=list)  # Its cards that went by the channel's own route.

    @property
    def id(self):
        return int(self.payload["id"])

    @property
    def wait(self):
        return self.first.at - self.sent_at

    @property
    def answered(self):
        return self.first is not None and all(map(payloads.is_complete, self.messages))

    @property
    def files(self):
        return {name: data for request in self.requests for name, data in request.uploads.items()}

    @property
    def public(self):
        return payloads.text_of(each for each in self.messages + self.posts if not each["flags"] & PRIVATE)

    @property
    def private(self):
        return payloads.text_of(message for message in self.messages if message["flags"] & PRIVATE)


class Rest:
    """Each route returns a status and a body."""

    def __init__(self, new_id):
        self.flags, self.shards, self.gateway_url = 0, 1, ""
        self.network = Network()
        self.commands, self.emojis = [], []
        self.exchanges = {}  # By interaction id.
        self.unannounced = []  # New public messages, which the gateway has yet to tell of.
        self._new_id = new_id
        self._messages = defaultdict(dict)  # By channel id, and then by their own.
        self._chat = defaultdict(list)  # What people have said, by channel id and oldest first.
        self._nonces, self._latest = {}, {}  # Messages by nonce; exchanges by channel id.

    def shown_in(self, channel):
        """The bot's messages that everyone there sees now."""
        return [each for each in self._messages[channel.id].values() if not each["flags"] & PRIVATE]

    def said(self, user, channel, text, attachments=()):
        """A message in the channel's history, of which the gateway does not tell."""
        message = payloads.chat(self._new_id(), user, channel, text, None)
        self._chat[channel.id].append(message | {"attachments": list(attachments)})

    def expect(self, exchange):
        self.exchanges[exchange.id] = self._latest[exchange.channel.id] = exchange

    def forget(self, exchange):
        """For long runs, in which keeping everything would slow the fake."""
        del self.exchanges[exchange.id]
        self._latest.pop(exchange.channel.id, None)
        self._messages.pop(exchange.channel.id, None)

    def for_bot(self, request):
        match request.method, *request.path.split("/")[1:]:
            case "GET", "users", "@me":
                return 200, BOT.payload
            case ("GET", "oauth2", "applications", "@me") | ("GET", "applications", "@me"):
                return 200, APPLICATION | {"flags": self.flags}
            case "GET", "gateway", "bot":
                limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                return 200, {"url": self.gateway_url, "shards": self.shards, "session_start_limit": limit}
            case _, "applications", *_, ("commands" | "emojis") as topic:
                return 200, self._for_application(request, topic)
            case "POST", "users", "@me", "channels":
                user = User(int(request.body["recipient_id"]), "someone")
                return 200, user.dm.payload | {"recipients": [user.payload]}
            case ("GET", _, id, "threads" as topic, *_) | ("GET", "channels", id, "messages" as topic):
                return 200, self._history(int(id), request.query) if topic == "messages" else _NO_THREADS
            case "POST", "channels", channel_id, "messages":
                return 200, self._post(int(channel_id), request.body)
            case _, "channels", channel_id, "messages", message_id:
                if request.method == "PATCH" and (refusal := self.network.refuse_edit(request, channel_id)):
                    return refusal
                return self._for_message(request, int(channel_id), int(message_id))
        return 404, {"code": 0, "message": "404: Not Found"}

    def _for_application(self, request, topic):
        match request.method, topic:
            case "PUT", "commands":
                self.commands = [payloads.registered(each) for each in request.body]
            case "POST", "emojis":
                self.emojis.append({"id": str(self._new_id()), "name": request.body["name"]})
                return self.emojis[-1]
        return self.commands if topic == "commands" else {"items": self.emojis}

    def _history(self, channel_id, query):
        chat = self._chat[channel_id]
        end = bisect_left(chat, int(query["before"]), key=lambda message: int(message["id"]))
        return chat[max(0, end - int(query["limit"])) : end][::-1]

    def _post(self, channel_id, body):
        nonce = body["nonce"] if body.get("enforce_nonce") else None
        if nonce is None or nonce not in self._nonces:
            message = self._nonces[nonce] = self._create(channel_id, body)
            named = (self.exchanges.get(id) for id in payloads.records_named(message))
            if exchange := next(filter(None, named), None) or self._latest.get(channel_id):
                exchange.posts.append(message)
        return self._nonces[nonce]

    def _create(self, channel_id, body):
        message = payloads.message(self._new_id(), channel_id, body)
        self._messages[channel_id][int(message["id"])] = message
        if not message["flags"] & PRIVATE:
            self.unannounced.append(message)
        return message

    def _for_message(self, request, channel_id, message_id):
        if (message := self._messages[channel_id].get(message_id)) is None:
            return _UNKNOWN_MESSAGE
        if request.method == "DELETE":
            del self._messages[channel_id][message_id]
            return 204, None
        if request.method == "PATCH":
            _edit(message, request.body)
        return 200, message

    def for_interaction(self, request, exchange):
        if request.path.endswith("/callback"):
            return self._first_response(request, exchange)
        if not exchange.messages:
            return 404, {"code": 10015, "message": "Unknown Webhook"}
        original = exchange.messages[0]
        if request.method != "POST":
            named = request.path.rpartition("/")[2]
            message_id = original["id"] if named == "@original" else named
            return self._for_message(request, exchange.channel.id, int(message_id))
        # As on Discord, the first follow-up to a deferral takes its place, and its privacy.
        if original["flags"] & LOADING:
            return 200, _edit(original, request.body)
        exchange.messages.append(self._create(exchange.channel.id, request.body))
        return 200, exchange.messages[-1]

    def _first_response(self, request, exchange):
        if exchange.first:
            return 400, {"code": 40060, "message": "Interaction has already been acknowledged."}
        exchange.first, kind, data = request, request.body["type"], request.body.get("data", {})
        answer = {"interaction": {"id": str(exchange.id)}, "resource": {"type": kind}}
        if kind in (REPLY, DEFERRAL):
            flags = data.get("flags", 0) | (LOADING if kind == DEFERRAL else 0)
            exchange.messages.append(self._create(exchange.channel.id, data | {"flags": flags}))
        elif kind in (UPDATE, DEFERRED_UPDATE):
            pressed = exchange.payload["message"]
            exchange.messages.append(_edit(pressed, data) if kind == UPDATE else pressed)
        if exchange.messages:
            answer["interaction"]["response_message_id"] = exchange.messages[0]["id"]
        if kind in (REPLY, UPDATE):
            answer["resource"]["message"] = exchange.messages[0]
        return 200, answer


def _edit(message, body):
    flags = message["flags"] & PRIVATE | body.get("flags", 0) & ~PRIVATE
    message.update(payloads.message(message["id"], message["channel_id"], message | body | {"flags": flags}))
    return message
