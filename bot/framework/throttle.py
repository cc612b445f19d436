"""How often users may ask, and how often they are advised, by the timestamps in their requests' ids."""

import math
from collections import deque
from collections.abc import Hashable

from cachetools import TTLCache

from bot import snowflakes
from bot.errors import Refusal
from bot.snowflakes import milliseconds_of

REQUESTS, SECONDS = 60, 10
_KEPT_SECONDS = 60  # Longer than the window, since requests can arrive late.
_QUIET_SECONDS = 24 * 3600


class Throttle:
    def __init__(self) -> None:
        self._recent = TTLCache[int, deque[int]](math.inf, _KEPT_SECONDS)  # By user.

    def has_seen(self, user_id: int, request_id: int) -> bool:
        return request_id in self._recent.get(user_id, ())

    def count(self, user_id: int, request_id: int) -> None:
        recent = self._recent[user_id] = self._recent.get(user_id) or deque(maxlen=REQUESTS)
        if (
            len(recent) == REQUESTS
            and milliseconds_of(request_id) - milliseconds_of(recent[0]) < SECONDS * 1000
        ):
            raise Refusal("too-fast", requests=REQUESTS, seconds=SECONDS)
        recent.append(request_id)


class Reminders:
    """Keeps advice that would otherwise follow every action to once a day."""

    def __init__(self) -> None:
        self._given_at = TTLCache[Hashable, float](math.inf, _QUIET_SECONDS)

    def is_due(self, topic: Hashable, request_id: int) -> bool:
        """Asking counts as giving it."""
        now = snowflakes.seconds_of(request_id)
        if now - self._given_at.get(topic, 0) < _QUIET_SECONDS:
            return False
        self._given_at[topic] = now
        return True
