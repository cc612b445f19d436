"""Sessions: the evenings of a campaign, who came to each, and the cards that open and close them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from bot import i18n
from bot.cogs.things.documents import Stashed
from bot.i18n import Language
from bot.phrases import Phrase, Text, joined, phrase
from bot.storage.documents import ARCHIVE, KINDS, LoadedOnDemand, Record, document
from bot.storage.history import Change, History
from bot.storage.transaction import Transaction
from bot.table import live_cards
from bot.table.documents import Character, Described, Person, S, Seat
from bot.table.events import Action, LogEntry, RollEvent
from bot.table.game import Game
from bot.table.read_context import ReadContext
from bot.table.table import JOIN, Table, names_of, with_unique_names
from bot.ui.cards import Button, Card
from bot.ui.formatting import bold
from bot.ui.marks import with_marks


@dataclass(frozen=True)
class Attendee:
    character: int  # Its seat, which may since have been deleted.
    player: Person


@dataclass(frozen=True, kw_only=True)
class Session:
    number: int
    title: str = ""
    first: int  # The snowflake of the request that started it.
    last: int = 0  # And of the one that ended it, once it has ended.
    recap: str = ""
    came: tuple[Attendee, ...] = ()  # Filled in as it ends. Until then, ask `who_came`.

    @property
    def id(self) -> int:
        return self.first


@document("session")
@dataclass(frozen=True, kw_only=True)
class OpenSession(Session):
    """A table has one at most."""


@document("archived.session")
@dataclass(frozen=True, kw_only=True)
class PastSession(Session, LoadedOnDemand):
    def loaded_with(self, owner: int | None) -> int:
        return ARCHIVE


async def all_of(tx: Transaction) -> list[Session]:
    """The campaign's sessions, oldest first, with the one that is still open."""
    await tx.load_with(ARCHIVE)
    return sorted((record.value for record in tx.all(Session)), key=lambda session: session.number)


async def who_came(table: Table[Any], session: Session) -> tuple[Attendee, ...]:
    """Those whose players acted, or who were in a roll. Where there are none, the whole party.
    Whoever died during it came, and whoever was dead before it did not."""
    if session.last:
        return session.came
    history, scope = table.ctx.history, table.tx.scope
    took_part = await history.took_part(scope, session.first, RollEvent)
    await table.tx.load_ids(took_part)
    long_dead = await dead_before(table.tx, table.game, session)
    could_come = [seat for seat in played_here(table.tx) if seat.id not in long_dead]
    came = {seat for seat in could_come if seat.id in took_part}
    people = {
        each.actor_id: each.event.actor for each in await history.first_by_each_owner(scope, session.first)
    }
    for user_id in people.keys() - {seat.owner for seat in came} - set(table.ctx.gm_ids):
        # They rolled plain dice, say, which name no character.
        if (active := table.active(user_id)) and active.id not in long_dead:
            came.add(active.record)
    party = {character.record for character in table.players if character.id not in long_dead}
    died = {seat for seat in could_come if not table.game.is_alive(seat.value.sheet)}
    seats = sorted((came or party) | died, key=lambda seat: seat.id)
    return tuple(Attendee(seat.id, people.get(seat.owner or 0, Person(seat.owner or 0))) for seat in seats)


async def dead_before(tx: Transaction, game: Game[Any], session: Session) -> set[int]:
    """Of the players' seats that are loaded, those who are dead, and already were when it started."""
    dead = {seat.id for seat in tx.all(Seat) if seat.owner and not game.is_alive(seat.value.sheet)}
    if not dead:
        return dead
    history = History(tx.connection, object)
    for first, _ in await history.first_and_last_changes(tx.scope, session.first, dead, ids_below=0):
        at_start, _ = first.values()
        if at_start is None or game.is_alive(at_start.sheet):
            dead.remove(first.id)
    return dead


async def characters_of(
    table: Table[Any], session: Session, *, with_party: bool = False
) -> list[Character[Any]]:
    """Those who came, whether or not they are still seated; `with_party`, also all who are seated now."""
    came = {attendee.character for attendee in await who_came(table, session)}
    await table.tx.load_ids(came)
    seated = [each for each in table.players if with_party or each.id in came]
    left = [seat for seat in played_here(table.tx) if seat.id in came and seat.value.place != "seated"]
    # Named after all who are seated, so that those keep the names that the table knows them by.
    named = with_unique_names([*(each.record for each in table.characters), *left])
    return seated + named[len(table.characters) :]


async def with_those_who_left(table: Table[S]) -> Table[S]:
    """The table as if nobody who came to the open session had left it, for finding them by name."""
    if (running := table.tx.one(OpenSession)) is None:
        return table
    came = await characters_of(table, running.value)
    wider = Table(table.ctx, table.game.seat)
    wider.characters = [*table.characters, *(each for each in came if table.get(each.id) is None)]
    return wider


def played_here(tx: Transaction) -> list[Record[Seat[Any]]]:
    """Players' seats that are loaded, less those never admitted, or replaced by a sheet of the same name."""
    seats = [seat for seat in tx.all(Seat) if seat.owner]
    current = {(seat.owner, seat.value.sheet.name) for seat in seats if seat.value.admitted}
    return [
        seat
        for seat in seats
        if seat.value.admitted or (seat.value.removed and (seat.owner, seat.value.sheet.name) not in current)
    ]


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


@document("session.gift")
@dataclass(frozen=True, kw_only=True)
class Gift(Action):
    """One that is given from a session's closing card is part of that session's story."""

    kind: Literal["play", "setup", "rewording"] = "setup"
    session: int = 0


def name_of(session: Session) -> Phrase:
    if session.title:
        return phrase("session-titled", number=session.number, title=session.title)
    return phrase("session-numbered", number=session.number)


def last_recap(earlier: Sequence[Session]) -> Iterator[Text]:
    if told := next((session for session in reversed(earlier) if session.recap), None):
        yield phrase("session-previously", session=name_of(told))
        yield phrase("roll-note", note=with_marks(told.recap))


def party(table: Table[Any]) -> Iterator[Text]:
    yield joined(phrase("session-heading-party"), table.game.extras(SessionExtras).story_time(table.ctx))
    for character in table.players:
        summary = _worded(table.game.summary(table.ctx, character), table.ctx.table_language)
        yield joined(bold(character.name), summary)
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
    """For each character and the stash, from how the session found them to how it leaves them. `ends`
    holds the first and the last change to each document."""
    described = [(first, last) for first, last in ends if issubclass(KINDS[first.kind].type, Described)]
    for character in characters:
        theirs = ((first, last) for first, last in described if _belongs_to(character, first))
        if parts := [part for first, last in theirs for part in _net(first, last)]:
            yield phrase("effect", who=character.name, changes=joined(*parts))
    stashed = ((first, last) for first, last in described if issubclass(KINDS[first.kind].type, Stashed))
    if parts := [part for first, last in stashed for part in _net(first, last)]:
        yield phrase("effect", who=phrase("things-stash"), changes=joined(*parts))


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
