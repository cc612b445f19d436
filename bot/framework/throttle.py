"""How often users may ask, and how often they are advised, by the timestamps in their requests' ids."""

from collections import deque
from collections.abc import Hashable

from bot import snowflakes
from bot.errors import Refusal
from bot.snowflakes import milliseconds_of

REQUESTS, SECONDS = 60, 10


def _within_window(earlier_id: int, later_id: int) -> bool:
    return milliseconds_of(later_id) - milliseconds_of(earlier_id) < SECONDS * 1000


class Throttle:
    def __init__(self) -> None:
        self._recent: dict[int, deque[int]] = {}
        self._swept_at = 0

    def has_seen(self, user_id: int, request_id: int) -> bool:
        return request_id in self._recent.get(user_id, ())

    def count(self, user_id: int, request_id: int) -> None:
        if not _within_window(self._swept_at, request_id):
            self._recent = {
                user: ids for user, ids in self._recent.items() if _within_window(ids[-1], request_id)
            }
            self._swept_at = request_id
        recent = self._recent.setdefault(user_id, deque(maxlen=REQUESTS))
        if len(recent) == REQUESTS and _within_window(recent[0], request_id):
            raise Refusal("too-fast", requests=REQUESTS, seconds=SECONDS)
        recent.append(request_id)


_QUIET_SECONDS = 24 * 3600


class Reminders:
    """Keeps advice that would otherwise follow every action to once a day."""

    def __init__(self) -> None:
        self._given_at: dict[Hashable, float] = {}

    def is_due(self, topic: Hashable, request_id: int) -> bool:
        """Asking counts as giving it."""
        now = snowflakes.seconds_of(request_id)
        if now - self._given_at.get(topic, 0) < _QUIET_SECONDS:
            return False
        self._given_at = {other: at for other, at in self._given_at.items() if now - at < _QUIET_SECONDS}
        self._given_at[topic] = now
        return True
