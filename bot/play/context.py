"""One command, press or chat message, while it is being handled."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from bot.errors import Refusal
from bot.i18n import Language
from bot.play.documents import Gm, Person, Preferences, Setup
from bot.rules.dice import D6
from bot.storage.cards import CardLocation
from bot.storage.history import Entry
from bot.storage.transaction import PREFERENCES_ID, Transaction
from bot.ui.cards import Card, Form, Press

if TYPE_CHECKING:
    from bot.play.game import Game

Handler = Callable[["Context"], Awaitable[None]]


@dataclass(frozen=True)
class Caller:
    person: Person
    request_id: int
    language: Language  # Discord's, unless they have set their own.
    channel_id: int
    parent_id: int = 0
    channel_name: str = ""
    guild_id: int = 0
    server_installed: bool = False  # False in DMs, and where the app is installed only to the user.
    bot_is_member: bool = False  # A server can install the commands without the bot.
    manages_server: bool = False

    @property
    def id(self) -> int:
        return self.person.user_id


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


class Context:
    def __init__(
        self, tx: Transaction, caller: Caller, press: Press, games: Mapping[str, Game[Any]], d6: D6
    ) -> None:
        self.tx, self.caller, self.press, self.games = tx, caller, press, games
        self.dice_rolled: list[int] = []
        self.entry: Entry | None = None
        self.rewound: dict[int, int] = {}  # For each document that a correction took back: at which step.
        self.live_cards: Callable[[], list[Card]] = list
        self.reposted: set[str] = set()
        self.out = Outbox(self.language, self.table_language, page=press.page)
        self._d6 = d6

    def d6(self) -> int:
        self.dice_rolled.append(self._d6())
        return self.dice_rolled[-1]

    @property
    def language(self) -> Language:
        preferences = self.tx.get(Preferences, PREFERENCES_ID, self.caller.id)
        return (preferences and preferences.value.language) or self.caller.language

    @property
    def table_language(self) -> Language:
        setup = self.tx.one(Setup)
        return setup.value.language if setup else self.language

    @property
    def gm_ids(self) -> list[int]:
        return [gm.value.person.user_id for gm in self.tx.all(Gm)]

    @property
    def is_gm(self) -> bool:
        return self.caller.id in self.gm_ids

    def require_gm(self) -> None:
        if not self.is_gm:
            raise Refusal("gm-only")

    def reply_private(self, card: Card) -> None:
        """For the caller alone. It takes the place of the private card that they pressed, if any."""
        self.out.private_replies.append(card)

    def post(self, card: Card) -> None:
        """For the table. If a live card has the same key, this takes its place."""
        self.out.posts.append(card)

    def open(self, form: Form) -> None:
        self.out.form = form
