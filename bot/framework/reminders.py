"""Keeps advice that would otherwise follow every action to once a day."""

from collections.abc import Hashable

from bot import snowflakes

_QUIET_SECONDS = 24 * 3600


class Reminders:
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
