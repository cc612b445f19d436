"""One round of a table's card sender: makes Discord show what the database would draw."""

import hashlib
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from bot import snowflakes
from bot.framework.components import Rendered
from bot.framework.errors import CLOSED, Undeliverable, report_bug
from bot.framework.messenger import Messenger
from bot.framework.render import Renderer
from bot.phrases import phrase
from bot.storage.card_changes import ANY_LIVE_CARD, CardChange
from bot.storage.cards import CardState, DeliveredCard
from bot.table.live_cards import awaited
from bot.table.public_cards import Drawing
from bot.ui.cards import Card, notice, picture_ids

_NONCE_LENGTH = 25  # Discord's most.
_GIVE_UP_SECONDS = 24 * 3600  # On a finished card that cannot be changed. By then it is far up the channel.


@dataclass
class Round:
    scope: int
    guild_id: int
    drawing: Drawing
    changes: Sequence[CardChange]
    delivered: dict[str, DeliveredCard]
    messenger: Messenger
    renderer: Renderer
    # By request: the public reply that it sent, or None if it sent none. One that is missing is in doubt.
    replies: Mapping[int, DeliveredCard | None]
    channel_id: int  # Where the table last played.
    in_doubt: bool  # A crash or an outage came between sending and recording.
    now: float
    answered: Collection[str] = ()  # The keys of cards that a reply shows as they are now.
    recorded: dict[str, DeliveredCard | None] = field(default_factory=dict)
    finished: list[CardChange] = field(default_factory=list)
    # Work that finished changes left over. It is stored in their place, so the table is still behind.
    owed: list[CardChange] = field(default_factory=list)
    unfinished: bool = False  # Another round is needed straight away.
    outage: bool = False
    blocked: bool = False  # Something waits for a permission, or for an interaction.

    async def run(self, held: set[str], interrupted: Callable[[], bool]) -> None:
        """`held` are the keys that a request's own reply is about to show."""
        held = held & self.drawing.cards.keys()
        keys = [key for key in self.drawing.cards if key not in held]
        self.blocked |= bool(held)
        for key in self.answered:
            await self._adopt_replies(key, self._changes_to(key))
            self.finished += self._changes_to(key)
        news = [key for key in keys if any(change.is_news for change in self._changes_to(key))]
        for key in news:
            await self._converge(key)
        sent_edit = False
        for key in (key for key in keys if key not in news):
            if sent_edit and interrupted():  # Edits are rate limited, and a new result must not wait for all.
                self.unfinished = True
                return
            sent_edit |= await self._converge(key)
        if not (self.outage or held):
            self.finished += self._changes_to(ANY_LIVE_CARD)

    def _changes_to(self, key: str) -> list[CardChange]:
        return [change for change in self.changes if change.key == key]

    async def _converge(self, key: str) -> bool:
        """Returns whether it had anything to send."""
        changes, before = self._changes_to(key), self.delivered.get(key)
        try:
            await self._send(key, changes)
        except Undeliverable as failure:
            self.outage |= failure.cause == "outage"
            self.blocked = True
            self._mark_stale(key)
            is_news = any(change.is_news for change in changes)
            if failure.cause == "outage" or (is_news and failure.cause not in ("automod", "deleted")):
                return True
        except Exception as error:  # One card's bug must not hold up the others, or come back every round.
            report_bug(error)
        self.finished += changes
        return self.delivered.get(key) != before

    async def _send(self, key: str, changes: list[CardChange]) -> None:
        card, news = self.drawing.cards[key], await self._adopt_replies(key, changes)
        shown = self.delivered.get(key)
        if card is None:
            if news and self.in_doubt:  # It may have been posted. Its nonce is the only way to find it.
                await self._post(key, notice(phrase("posted-below")), news, ping=())
            await self._delete(key)
        elif (news and not self._edit_will_do(shown, news)) or (shown is None and key in self.drawing.live):
            await self._post(key, card, news, [user_id for change in news for user_id in change.ping])
        elif shown is not None:
            await self._edit(key, card, shown, is_news=bool(news))

    async def _adopt_replies(self, key: str, changes: list[CardChange]) -> list[CardChange]:
        """Record each reply that showed this card. Returns the news that no reply has carried."""
        news = []
        for change in (change for change in changes if change.is_news):
            reply = self.replies.get(change.request_id) if change.token else None
            if change.token and change.request_id not in self.replies:
                reply = await self.messenger.public_reply_to(change.request_id, change.token)
            if reply is None:
                news.append(change)
            else:
                await self._move(key, reply)
                news = []
        return news

    def _edit_will_do(self, shown: DeliveredCard | None, news: list[CardChange]) -> bool:
        quiet = all(change.kind == "result" and not change.ping for change in news)
        return quiet and shown is not None and not self.in_doubt and self.messenger.is_newest(shown)

    async def _post(self, key: str, card: Card, news: list[CardChange], ping: Sequence[int]) -> None:
        channel_id = (news[0].channel_id if news else 0) or card.channel or self.channel_id
        rendered = self._rendered(card, channel_id, ping)
        posted = await self.messenger.post(channel_id, rendered, self._nonce(key))
        await self._move(key, posted)
        # It may be an earlier try's message, or still a plain one, so the next round edits it.
        if self.in_doubt or not posted.digest:
            self._mark_stale(key)
            self.owed.append(CardChange(self.scope, posted.message_id, key))
            self.unfinished = True

    def _rendered(self, card: Card, channel_id: int, ping: Sequence[int]) -> Rendered:
        if picture_ids([card]) and not self.messenger.may_attach(channel_id):
            card = replace(card, picture=None, faces=())
        return self.renderer.card(card, ping=ping)

    def _nonce(self, key: str) -> str:
        """The same until this post is recorded, so that Discord returns the first message to a second try."""
        # Even news that a reply carried: this post deletes that reply, so a second try would not find it.
        if news := [change for change in self._changes_to(key) if change.is_news]:
            identity = f"{self.scope} {key} {news[0].request_id}"
        else:
            shown = self.delivered.get(key)
            cause = self.changes[0].request_id if self.changes else self.now
            identity = f"{self.scope} {key} {cause} {shown and shown.message_id}"
        return hashlib.sha256(identity.encode()).hexdigest()[:_NONCE_LENGTH]

    async def _edit(self, key: str, card: Card, shown: DeliveredCard, *, is_news: bool) -> None:
        rendered = self._rendered(card, shown.channel_id, awaited(card))  # They keep their highlight.
        try:
            if self.in_doubt or shown.digest != rendered.digest:
                await self.messenger.edit(shown, rendered)
        except Undeliverable as failure:
            out_of_reach = failure.cause in CLOSED and shown.channel_id != self.channel_id
            is_lost = out_of_reach or failure.cause in ("message-gone", "message-too-old")
            if is_news or (is_lost and key in self.drawing.live):
                await self._post(key, card, [], ping=())
            elif failure.cause in ("message-gone", "deleted"):
                self._record(key, None)
            else:
                raise
        else:
            self._record(key, shown._replace(digest=rendered.digest, state=self._state_of(key)))

    async def _delete(self, key: str) -> None:
        if shown := self.delivered.get(key):
            await self.messenger.delete(shown)
            self._record(key, None)

    async def _move(self, key: str, message: DeliveredCard) -> None:
        """The card is now that message, and any earlier one goes."""
        earlier = self.delivered.get(key)
        if earlier and earlier.message_id == message.message_id:
            return
        self._record(key, message._replace(state=self._state_of(key)))
        if earlier:
            await self.discard(earlier)

    async def discard(self, message: DeliveredCard) -> None:
        """Delete a message that is no card now. Failing that, keep it under a key that draws nothing."""
        try:
            await self.messenger.delete(message)
        except Undeliverable as failure:
            self.outage |= failure.cause == "outage"
            self.blocked = True
            self._record(f"discarded {message.message_id}", message._replace(state="stale"))

    def _state_of(self, key: str) -> CardState:
        return "live" if key in self.drawing.live else "final"

    def _mark_stale(self, key: str) -> None:
        if shown := self.delivered.get(key):
            too_old = self.now - snowflakes.seconds_of(shown.message_id) > _GIVE_UP_SECONDS
            state: CardState = "live" if shown.state == "live" else "stale"
            given_up = too_old and not self.outage and key not in self.drawing.live
            self._record(key, shown._replace(digest="", state="final" if given_up else state))

    def _record(self, key: str, message: DeliveredCard | None) -> None:
        if message != self.delivered.get(key):
            self.recorded[key] = message
        if message is None:
            self.delivered.pop(key, None)
        else:
            self.delivered[key] = message
