"""The cards that open and close a session: where the story stands, and what the evening changed."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from bot import i18n
from bot.cogs.sessions.sessions import Session
from bot.i18n import Language
from bot.phrases import Phrase, Text, joined, phrase
from bot.storage.documents import KINDS, document
from bot.storage.history import Change
from bot.storage.transaction import Transaction
from bot.table import live_cards
from bot.table.documents import Character, Described, Seat
from bot.table.events import Action, LogEntry
from bot.table.read_context import ReadContext
from bot.table.table import JOIN, Table, names_of
from bot.ui.cards import Button, Card
from bot.ui.formatting import with_spoilers


@document("session.started")
@dataclass(frozen=True, kw_only=True)
class SessionStarted(Action):
    kind: Literal["play", "setup", "rewording"] = "setup"
    something_due: bool = False

    def story(self) -> Card:
        return Card(self.text, self.details, tone="good")

    def buttons(self, tx: Transaction, entry: LogEntry) -> list[Button]:
        due = Button(phrase("button-whats-due"), "campaign.show", style="primary")
        return [due, JOIN] if self.something_due else [JOIN]


@document("session.ended")
@dataclass(frozen=True, kw_only=True)
class SessionEnded(Action):
    kind: Literal["play", "setup", "rewording"] = "setup"
    session: int
    game_label: Phrase | None = None  # With its verb, the game's `closing_button`.
    game_verb: str = ""

    def story(self) -> Card:
        return Card(self.text, self.details)

    def buttons(self, tx: Transaction, entry: LogEntry) -> list[Button]:
        replay = Button(phrase("button-replay"), "session.replay", self.session)
        if self.game_label is None:
            return [replay]
        return [Button(self.game_label, self.game_verb, self.session, style="primary"), replay]


def name_of(session: Session) -> Phrase:
    if session.title:
        return phrase("session-titled", number=session.number, title=session.title)
    return phrase("session-numbered", number=session.number)


def last_recap(earlier: Sequence[Session]) -> Iterator[Text]:
    if told := next((session for session in reversed(earlier) if session.recap), None):
        yield phrase("session-previously", session=name_of(told))
        yield phrase("roll-note", note=with_spoilers(told.recap))


def party(table: Table[Any]) -> Iterator[Text]:
    yield joined(phrase("session-heading-party"), table.game.extras(SessionExtras).story_time(table.ctx))
    for character in table.players:
        summary = _worded(table.game.summary(table.ctx, character), table.ctx.table_language)
        yield joined(phrase("bold", text=character.name), summary)
    if not table.players:
        yield phrase("nobody-seated")


def due(waiting: Sequence[Card], language: Language) -> Iterator[Text]:
    if waiting:
        yield phrase("heading-waiting")
    for number, card in enumerate(waiting, 1):
        yield phrase("numbered", number=number, text=_worded(live_cards.in_brief(card), language))


def attendance(came: Sequence[Character[Any]]) -> Text:
    return phrase("session-came", who=names_of(came) or phrase("nobody"))


def net_changes(
    characters: Sequence[Character[Any]], ends: Sequence[tuple[Change, Change]]
) -> Iterator[Text]:
    """For each character, from how the session found them to how it leaves them. `ends` holds the first
    and the last change to each document."""
    described = [(first, last) for first, last in ends if issubclass(KINDS[first.kind].type, Described)]
    for character in characters:
        theirs = ((first, last) for first, last in described if _belongs_to(character, first))
        if parts := [part for first, last in theirs for part in _net(first, last)]:
            yield phrase("effect", who=character.name, changes=joined(*parts))


def _worded(text: Text, language: Language) -> str:
    """For lines borrowed from other cards, whose messages could never change again if history held them."""
    return i18n.plain(text, language)


def _belongs_to(character: Character[Any], change: Change) -> bool:
    if issubclass(KINDS[change.kind].type, Seat):
        return change.id == character.id
    return change.link is not None and change.link == character.record.link


def _net(first: Change, last: Change) -> list[Text]:
    kind: type[Described] = KINDS[first.kind].type
    (before, as_made), (_, after) = first.values(), last.values()
    if before is None and issubclass(kind, Seat):  # They joined during the session.
        before = as_made
    return [] if before == after else kind.describe(before, after)


@dataclass(frozen=True)
class SessionExtras:
    story_time: Callable[[ReadContext], Text | None] = lambda ctx: None  # The date in the story.
    # The label and verb of a button for the card that ends a session. Its record is the session.
    closing_button: tuple[Phrase, str] | None = None
