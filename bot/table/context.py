"""One command, press or chat message, while it is being handled."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Hashable, Iterable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from typing import Any, Protocol, TypeVar

from cachetools import LRUCache

from bot.i18n import Language
from bot.rules.dice import D6
from bot.storage.card_changes import CardChange
from bot.storage.database import Database
from bot.storage.transaction import Transaction
from bot.table.events import LogEntry
from bot.table.game import Game
from bot.table.read_context import NOBODY, Caller, ReadContext
from bot.ui.cards import Card, Form, Press

Handler = Callable[["Context"], Awaitable[None]]
Draw = Callable[["Context"], Iterable[Card]]
Call = tuple[Callable[..., Any], tuple[Hashable, ...]]
T = TypeVar("T")
DrawEnding = Callable[["Context", str], Awaitable[Card | None]]


@dataclass(frozen=True)
class LiveCards:
    documents: Sequence[object]  # What they were drawn from.
    cards: Mapping[str, Card]


class Drawers(Protocol):
    """The cogs' methods that draw public cards."""

    endings: dict[str, DrawEnding]  # By the first word of the card's key.
    last_drawn: LRUCache[Hashable, LiveCards]  # By table and thread.

    def live(self, game: str) -> Sequence[Draw]: ...


@dataclass
class ChatMessage:
    """An ordinary message, for when an answer is expected: only replies to those reach a bot."""

    card: Card | None = None
    as_follow_up: Card | None = None  # Its wording where it cannot be ordinary, and so takes no replies.
    in_place: bool = False  # It replaces the message that was pressed.
    if_dms_closed: Handler | None = (
        None  # With this it goes by DM, or else this is run in the method's stead.
    )
    after_sending: Callable[[Database, Any], Awaitable[None]] | None = None  # And the `Delivery`.


@dataclass
class CardPlan:
    """What an action changes about the table's public cards. `public_cards.plan` fills it in."""

    channel_id: int = 0  # Where they go, when the caller is away from the table.
    changes: list[CardChange] = field(default_factory=list)
    answer: Card | None = None  # The card of the first change, where it can be the caller's own reply.
    answer_is_all: bool = False  # That card replaces nothing, and no other changes.


@dataclass
class Outbox:
    """What to send once the transaction has committed."""

    language: Language
    table_language: Language
    scope: int = 0
    page: int = 0

    form: Form | None = None
    private_replies: list[Card] = field(default_factory=list)
    posts: list[Card] = field(default_factory=list)  # Public, but no table keeps them, and they never change.
    dms: list[tuple[int, Card]] = field(default_factory=list)  # To others, by user id. They may not arrive.
    refused: bool = False
    # Discord shows what was typed behind a public reply, so the reply is private and the posts go apart.
    hides_options: bool = False
    # A chat message has no private reply: a refusal is public, and the rest goes by DM.
    in_chat: bool = False

    chat: ChatMessage = field(default_factory=ChatMessage)
    cards: CardPlan = field(default_factory=CardPlan)
    job: Callable[[Any], Awaitable[None]] | None = None
    job_after_answer: Callable[[Any], Awaitable[None]] | None = None


@dataclass(frozen=True)
class Announcement:
    entry: LogEntry
    moves: bool = False  # It is posted anew, even if its card is the last thing in the channel.


class NotComputed(Exception):
    """Ends the transaction, so that slow work holds up no other table. The method then runs again."""

    def __init__(self, call: Call) -> None:
        self.call = call


class Context(ReadContext):
    """What every command and button is given: the table, the dice, and an outbox for its replies."""

    def __init__(
        self,
        tx: Transaction,
        caller: Caller,
        press: Press,
        games: Mapping[str, Game[Any]],
        d6: D6,
        drawers: Drawers,
    ) -> None:
        super().__init__(tx, caller)
        self.press, self.games = press, games
        self.computed: Mapping[Call, Future[Any]] = {}
        self.dice_rolled: list[int] = []
        self._entry: LogEntry | None = None
        self.rewound: dict[int, int] = {}  # For each document that a correction took back: at which step.
        # What this action asks of the table's public cards, by their keys.
        self.announced: dict[str, Announcement] = {}
        self.reposted: dict[str, Sequence[int]] = {}
        self.redrawn: set[str] = set()
        self.lapsed: set[str] = set()  # These waited, and it has called them off in passing.
        self.out = Outbox(self.language, self.table_language, page=press.page)
        self._d6, self.drawers = d6, drawers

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

    def compute(self, work: Callable[..., T], *args: Hashable) -> T:
        """The result of a pure function that may be slow, such as reading a pasted sheet. It runs off the
        event loop and outside any transaction. Call it before throwing dice, and not with a new lambda."""
        if (work, args) not in self.computed:
            raise NotComputed((work, args))
        result: T = self.computed[work, args].result()
        return result

    def reply_private(self, card: Card) -> None:
        """For the caller alone. It takes the place of the private card that they pressed, if any."""
        self.out.private_replies.append(card)

    def post(self, card: Card) -> None:
        """For the channel, and then forgotten. An action's card is posted by `announcements.announce`."""
        self.out.posts.append(card)

    def run_job(self, work: Callable[[Any], Awaitable[None]]) -> None:
        """For long work in a method that only `reads`. Once the transaction has ended, `work` is given
        a `framework.jobs.Job`, through which it reads history and answers."""
        self.out.job = work

    def run_job_after_answer(self, work: Callable[[Any], Awaitable[None]]) -> None:
        """For long work that follows a write. The job's reply replaces this method's private one."""
        self.out.job_after_answer = work

    def live_cards(self) -> list[Card]:
        """A card for each thing that waits at the table, as it is now."""
        campaign = self.tx.campaign
        draws = self.drawers.live(campaign.game) if campaign and not campaign.ended else ()
        return [card for draw in draws for card in draw(self)]

    def as_onlooker(self) -> Context:
        """The same table, for someone who is in the same channel or thread, and has no part in it."""
        caller = replace(NOBODY, channel_id=self.caller.channel_id, parent_id=self.caller.parent_id)
        return Context(self.tx, caller, Press(""), self.games, self._d6, self.drawers)

    def repost(self, key: str, ping: Sequence[int] = ()) -> None:
        """Bring a live card down to the end of the channel."""
        self.reposted[key] = ping

    def open(self, form: Form) -> None:
        self.out.form = form
