"""How much one user may ask, by the timestamps in their requests' own ids."""

from collections import deque

from bot.errors import Refusal

REQUESTS, SECONDS = 60, 10
_WINDOW = SECONDS * 1000 << 22  # A Discord id is milliseconds, shifted left by 22 bits.


class Throttle:
    def __init__(self) -> None:
        self._recent: dict[int, deque[int]] = {}
        self._swept_at = 0

    def has_seen(self, user_id: int, request_id: int) -> bool:
        return request_id in self._recent.get(user_id, ())

    def count(self, user_id: int, request_id: int) -> None:
        if request_id - self._swept_at > _WINDOW:
            self._recent = {user: ids for user, ids in self._recent.items() if request_id - ids[-1] < _WINDOW}
            self._swept_at = request_id
        recent = self._recent.setdefault(user_id, deque(maxlen=REQUESTS))
        if len(recent) == REQUESTS and request_id - recent[0] < _WINDOW:
            raise Refusal("too-fast", requests=REQUESTS, seconds=SECONDS)
        recent.append(request_id)
