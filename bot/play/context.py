"""One command, press or chat message, while it is being handled."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from bot.i18n import Language
from bot.play.events import LogEntry
from bot.play.game import Game
from bot.play.read_context import Caller, ReadContext
from bot.rules.dice import D6
from bot.storage.cards import CardLocation
from bot.storage.transaction import Transaction
from bot.ui.cards import Card, Form, Press

Handler = Callable[["Context"], Awaitable[None]]


@dataclass
class Outbox:
    """What to send once the transaction has committed."""

    language: Language
    table_language: Language
    scope: int = 0
    page: int = 0
    form: Form | None = None
    private_replies: list[Card] = field(default_factory=list)
    posts: list[Card] = field(default_factory=list)
    revisions: list[Card] = field(default_factory=list)  # Edits, posted anew if their card is lost.
    retired: list[Card] = field(default_factory=list)  # Edits that can be dropped if their card is lost.
    locations: dict[str, CardLocation] = field(default_factory=dict)
    lasting: set[str] = field(default_factory=set)  # Keys whose place must survive a crash.
    refused: bool = False
    # Discord shows what was typed behind a public reply, so the reply is private and the posts go apart.
    hides_options: bool = False
    # The creation dialogue speaks in ordinary messages, since only replies to those reach a bot.
    chat: Card | None = None
    chat_in_place: bool = False
    chat_by_dm: Handler | None = None  # Run in its stead if their DMs are closed.
    table_channel: int = 0  # Where the posts go, when the caller is elsewhere.


class Context(ReadContext):
    """What every command and button is given: the table, the dice, and an outbox for its replies."""

    def __init__(
        self, tx: Transaction, caller: Caller, press: Press, games: Mapping[str, Game[Any]], d6: D6
    ) -> None:
        super().__init__(tx, caller)
        self.press, self.games = press, games
        self.dice_rolled: list[int] = []
        self._entry: LogEntry | None = None
        self.rewound: dict[int, int] = {}  # For each document that a correction took back: at which step.
        self.live_cards: Callable[[], list[Card]] = list
        self.reposted: set[str] = set()
        self.out = Outbox(self.language, self.table_language, page=press.page)
        self._d6 = d6

    @property
    def entry(self) -> LogEntry | None:
        """What this action has entered in history so far."""
        return self._entry

    def log(self, entry: LogEntry) -> None:
        assert self._entry is None, "one action is one row"
        self._entry = entry

    def d6(self) -> int:
        self.dice_rolled.append(self._d6())
        return self.dice_rolled[-1]

    def reply_private(self, card: Card) -> None:
        """For the caller alone. It takes the place of the private card that they pressed, if any."""
        self.out.private_replies.append(card)

    def post(self, card: Card) -> None:
        """For the table. If a live card has the same key, this takes its place."""
        self.out.posts.append(card)

    def open(self, form: Form) -> None:
        self.out.form = form
