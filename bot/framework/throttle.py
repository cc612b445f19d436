"""How much one user may ask, by the timestamps in their requests' own ids."""

from collections import deque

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
