"""What is still a session's after its end: rewards, advancement, and new results for its rolls."""

from collections.abc import Iterable

from bot.cogs.sessions.sessions import Gift, SessionStarted
from bot.table.events import Action, LogEntry

_ADVANCEMENTS = {"eotw-deed-advance", "eotw-deed-not-advanced"}
_NAMING_A_SESSION = {"eotw.advancing", "eotw.last-advance"}
_SETTLEMENTS = {"eotw-deed-settled", "eotw-deed-has-feature", "eotw-deed-passed"}
_LEFT_TO_SETTLE = {"eotw.shift", "eotw.owed"}


class Epilogue:
    """Offer it each of the table's later actions in turn, with its changes."""

    def __init__(self, session_id: int, during: Iterable[LogEntry]) -> None:
        self.entries: list[LogEntry] = []
        self._session_id = session_id
        self._replaced: set[int] = set()
        self._unsettled: set[int] = set()  # The documents that its advancement left to the players.
        self._next_has_started = False
        for entry in during:
            self._follow(entry)

    def offer(self, entry: LogEntry) -> None:
        if isinstance(entry.event, SessionStarted) and entry.state != "undone":
            self._next_has_started = True
        if entry.replaces in self._replaced or self._is_reward(entry) or self._is_advancement(entry):
            self.entries.append(entry)
            self._follow(entry)

    def _follow(self, entry: LogEntry) -> None:
        if entry.state == "replaced":
            self._replaced.add(entry.id)
        if self._is_advancement(entry):
            self._unsettled |= {change.id for change in entry.changes if change.kind in _LEFT_TO_SETTLE}

    def _is_reward(self, entry: LogEntry) -> bool:
        if isinstance(entry.event, Gift):
            return entry.event.session == self._session_id
        # As 0.2.0 stored it, a grant does not say what it was given from.
        return _key_of(entry) == "risus-deed-granted" and not self._next_has_started

    def _is_advancement(self, entry: LogEntry) -> bool:
        if _key_of(entry) in _SETTLEMENTS:
            return not self._unsettled.isdisjoint(entry.changed)
        if _key_of(entry) not in _ADVANCEMENTS:
            return False
        images = (change.values() for change in entry.changes if change.kind in _NAMING_A_SESSION)
        return any((after or before).session == self._session_id for before, after in images)


def _key_of(entry: LogEntry) -> str:
    return entry.event.text.key if isinstance(entry.event, Action) else ""
