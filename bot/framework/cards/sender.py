"""Keeps each table's public cards equal to what its committed state would draw.

An action only marks its table as behind. One task to a table then draws the cards, compares them with what
is recorded as delivered, sends the difference, and records that. So a burst collapses into one edit, no
older edit can land last, and a start repairs whatever a crash left.
"""

import asyncio
import logging
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import discord
from discord.ext import tasks

from bot import snowflakes
from bot.framework.cards.round import Round
from bot.framework.delivery import Delivery, Outlets
from bot.framework.errors import report_bug
from bot.framework.messenger import Messenger
from bot.framework.render import Renderer
from bot.storage import card_changes, cards, pictures
from bot.storage.card_changes import CardChange
from bot.storage.cards import DeliveredCard, Reply
from bot.storage.database import Database
from bot.storage.errors import Conflict, Unavailable
from bot.storage.transaction import Origin, Transaction
from bot.table import public_cards
from bot.table.context import CardPlan, Context, Outbox
from bot.table.public_cards import PressedCard
from bot.ui.cards import picture_ids

log = logging.getLogger(__name__)

_RETRY_SECONDS = (2, 120, 600)  # After an outage. The table's next interaction tries too.
# A reply can be looked up for 15 minutes. After a crash and a longer stop, one not yet saved is posted again.
_SAVE_SECONDS = 2


@dataclass
class _Backlog:
    """What is known of a table that is behind."""

    woken: bool = False
    in_doubt: bool = False
    outages: int = 0
    asker: Delivery | None = None  # The latest. It hears of any trouble, and may carry cards as follow-ups.
    pressed: list[PressedCard] = field(default_factory=list)
    unrecorded: Round | None = None  # It was sent, and the database has yet to take it.
    task: asyncio.Task[None] | None = None
    retry: asyncio.TimerHandle | None = None


class CardSender:
    def __init__(
        self,
        client: discord.Client,
        database: Database,
        outlets: Outlets,
        context: Callable[[Transaction], Context],
    ) -> None:
        self._client, self._database, self._outlets, self._context = client, database, outlets, context
        self._tables: dict[int, _Backlog] = {}
        self._saving = self._closed = False

    @property
    def is_idle(self) -> bool:
        return not self._tables

    async def find_tables_behind(self) -> None:
        """At a start: those that the last run left behind. What it had sent of their cards is in doubt."""
        async with self._database.reading() as connection:
            behind = await card_changes.tables_behind(connection)
        ours = [scope for scope, guild_id in behind.items() if _has_shard_of(self._client, guild_id)]
        self._tables |= {scope: _Backlog(in_doubt=True) for scope in ours}

    def wake_all(self) -> None:
        for scope in list(self._tables):
            self.wake(scope)

    def wake(self, scope: int, asker: Delivery | None = None) -> None:
        table = self._tables.setdefault(scope, _Backlog())
        table.woken = True
        if asker:
            table.asker, table.outages = asker, 0
        if table.task is None and not self._closed:
            table.task = asyncio.create_task(self._catch_up(scope, table))

    def hold(self, request_id: int, scope: int, changes: Sequence[CardChange]) -> None:
        """Before a request commits: its new cards wait for its first response, which may be one of them."""
        self._database.replies[request_id] = Reply(scope, [change for change in changes if change.is_news])

    def take_over(self, out: Outbox, asker: Delivery, pressed: PressedCard | None) -> None:
        """After a request's first response: send whatever that did not."""
        has_more_to_send = self._note_response(out.cards, asker)
        if has_more_to_send or pressed or out.scope in self._tables:
            self.wake(out.scope, asker)
        if pressed:
            self._tables[out.scope].pressed.append(pressed)

    def _note_response(self, plan: CardPlan, asker: Delivery) -> bool:
        """Returns whether the request has left anything for a round."""
        reply = self._database.replies.get(asker.request_id)
        if reply is None or reply.state != "awaited":
            return False
        reply.message = asker.public_reply
        if plan.answer_is_all and reply.message and reply.message.digest:
            reply.state = "complete"
            return False
        if plan.changes and plan.changes[0].token and not asker.reply_in_doubt:
            reply.state = "sent"
        else:
            del self._database.replies[asker.request_id]
        return bool(plan.changes or reply.news)  # A commit that seemed to fail may have gone through.

    def _is_caught_up(self, scope: int) -> bool:
        """A table that is behind saves its own replies, so that none leaves memory while a round reads."""
        return scope not in self._tables

    async def save_if_due(self) -> None:
        """Save where the replies are: now if they make a batch, and otherwise in a moment."""
        batch = self._database.complete_replies(at=self._is_caught_up)
        if batch and not (self._closed or self._save_shortly.is_running()):
            self._save_shortly.start()
        if len(batch) >= cards.BATCH:
            await self._save()

    @tasks.loop(seconds=_SAVE_SECONDS)
    async def _save_shortly(self) -> None:
        if self._save_shortly.current_loop > 0:  # A loop's first turn comes at once.
            await self._save()
        if not self._database.complete_replies(at=self._is_caught_up):
            self._save_shortly.stop()

    async def _save(self) -> None:
        # While one save waits for its turn, the batch stays full, and every action would queue another.
        if not self._saving:
            self._saving = True
            try:
                with suppress(Unavailable, Conflict):  # They stay in memory for the next try.
                    await self._database.save_delivered_cards(at=self._is_caught_up)
            finally:
                self._saving = False

    async def close(self, timeout: float) -> None:  # noqa: ASYNC109
        """Finish what can be finished. The rest is in the database, for the next start."""
        self._closed = True
        self._save_shortly.cancel()  # Closing the database saves the rest.
        if sending := [table.task for table in self._tables.values() if table.task]:
            await asyncio.wait(sending, timeout=timeout)
        for table in self._tables.values():
            if table.task:
                table.task.cancel()
            if table.retry:
                table.retry.cancel()
        with suppress(Unavailable, Conflict):
            for table in list(self._tables.values()):
                await self._record(table)

    async def _catch_up(self, scope: int, table: _Backlog) -> None:
        blocked = outage = False
        try:
            while table.woken:
                table.woken = False
                round = await self._send_round(scope, table)
                blocked, outage = bool(round and round.blocked), bool(round and round.outage)
        except (Unavailable, Conflict) as error:
            log.warning("The cards of campaign %s must wait for the database: %s", scope, error)
            blocked = outage = table.in_doubt = True
        except Exception as error:
            report_bug(error)
        finally:
            table.task = table.asker = None
        if table.retry:
            table.retry.cancel()
        if outage and table.outages < len(_RETRY_SECONDS):
            table.retry = asyncio.get_running_loop().call_later(
                _RETRY_SECONDS[table.outages], self.wake, scope
            )
            table.outages += 1
        if not blocked:
            del self._tables[scope]
            for request_id in self._sent_at(scope):  # Another process took its change, or the table has gone.
                del self._database.replies[request_id]

    def _sent_at(self, scope: int) -> dict[int, DeliveredCard | None]:
        replies = self._database.replies.items()
        return {id: each.message for id, each in replies if each.scope == scope and each.state == "sent"}

    def _held_at(self, scope: int) -> set[str]:
        replies = (each for each in self._database.replies.values() if each.scope == scope)
        return {change.key for each in replies if each.state != "sent" for change in each.news}

    async def _send_round(self, scope: int, table: _Backlog) -> Round | None:
        await self._record(table)
        await self._database.save_delivered_cards(at=lambda each: each == scope)
        pressed, table.pressed = table.pressed, []
        async with self._database.snapshot(Origin(campaign_id=scope)) as tx:
            read = await self._read(tx, table, pressed)
        if read is None:
            return None
        round, held, strays = read
        for stray in strays:
            await round.discard(stray)
        await round.run(held, interrupted=lambda: table.woken)
        table.unrecorded = round
        await self._record(table)
        table.in_doubt = round.outage or (round.in_doubt and len(round.finished) < len(round.changes))
        # Two processes may have sent at once, so the one that is a guest looks again after any change.
        is_guest = not _has_shard_of(self._client, round.guild_id)
        must_look_again = is_guest and round.recorded and not round.blocked
        if (round.unfinished or must_look_again) and not round.outage:
            table.woken = True
        if table.asker:
            await table.asker.explain(round.messenger.troubles)
        return round

    async def _read(
        self, tx: Transaction, table: _Backlog, pressed: list[PressedCard]
    ) -> tuple[Round, set[str], list[DeliveredCard]] | None:
        """The round to run, the keys that it must leave alone, and the messages that are duplicates."""
        client, campaign = self._client, tx.campaign
        if campaign is None:
            return None
        changes = await card_changes.pending(tx.connection, campaign.id)
        replies, held = self._sent_at(campaign.id), self._held_at(campaign.id)
        is_ours = _has_shard_of(client, campaign.guild_id)
        if not is_ours:  # A DM changed it, or this process is being replaced.
            # Replies that it did not owe are the other process's, which is awake to send them.
            theirs = [each for each in changes if each.token and each.request_id not in replies]
            held |= {each.key for each in theirs}
            changes = [each for each in changes if each not in theirs]
        ctx = self._context(tx)
        answered = set() if table.in_doubt else _shown_by_reply(changes, replies)
        drawing, delivered, strays = await public_cards.draw(ctx, changes, pressed, held, answered)
        asker = table.asker if table.asker and table.asker.guild_id == campaign.guild_id else None
        last_played = next((change.channel_id for change in reversed(changes) if change.channel_id), 0)
        shown = await pictures.read(tx.connection, picture_ids(drawing.cards.values()))
        round = Round(
            campaign.id,
            campaign.guild_id,
            drawing,
            changes,
            delivered,
            Messenger(
                client,
                campaign.guild_id if is_ours else 0,
                self._outlets.handles,
                asker.interaction if asker else None,
            ),
            Renderer(self._outlets.symbols, ctx.table_language, campaign.id, shown),
            replies,
            channel_id=last_played or campaign.channel_id,
            in_doubt=table.in_doubt,
            now=discord.utils.utcnow().timestamp(),
            answered=answered,
        )
        return round, held, strays

    async def _record(self, table: _Backlog) -> None:
        if (round := table.unrecorded) is None:
            return
        if round.finished or round.recorded or round.owed:
            async with self._database.writing() as connection:
                await card_changes.remove(connection, [change.number for change in round.finished])
                await card_changes.add(connection, round.owed)
                await cards.save(
                    connection, {(round.scope, key): card for key, card in round.recorded.items()}
                )
                await connection.commit()
        table.unrecorded = None
        for change in round.finished:
            if change.token:
                self._database.replies.pop(change.request_id, None)


def _shown_by_reply(changes: Sequence[CardChange], replies: Mapping[int, DeliveredCard | None]) -> set[str]:
    """The key of the card that a request's reply has drawn in full, if nothing has changed since."""
    if len({change.request_id for change in changes}) != 1:
        return set()
    reply = replies.get(changes[0].request_id)
    return {change.key for change in changes if change.token and reply and reply.digest}


def _has_shard_of(client: discord.Client, guild_id: int) -> bool:
    shards = getattr(client, "shard_ids", None)
    return not shards or snowflakes.shard_of(guild_id, client.shard_count) in shards
