"""A request as it is stored."""

from dataclasses import dataclass

from bot.table.documents import Awaited

TOPIC = "request"  # Starts the key of a request's card.


@dataclass(frozen=True, kw_only=True)
class RequestedRoll(Awaited):
    """One character's part in a request. Each is its own document, so answers can be undone in any order."""

    request: int
    character: int
    difficulty: int
    note: str = ""
    secret: bool = False
    asked: tuple[int, ...] = ()  # Everyone in the request, whether or not they have answered.
    reopened: bool = False  # Release 0.2.0 had put it away, so only its buttons answer it.

    @property
    def card_key(self) -> str:
        return f"{TOPIC} {self.request}"
