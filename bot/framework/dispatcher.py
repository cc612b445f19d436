"""The one path that every command, press and chat message takes: transaction, commit, then the reply."""

import asyncio
import logging
import secrets
import traceback
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

import discord
from discord.ext import commands

from bot.errors import Refusal
from bot.framework import incoming
from bot.framework.auto_defer import Lateness
from bot.framework.decorators import LiveRoute, PressRoute, TidyRoute
from bot.framework.delivery import FAILURES, Delivery, InteractionDelivery
from bot.framework.invite import invite_link
from bot.framework.reminders import Reminders
from bot.framework.throttle import Throttle
from bot.phrases import Markup, Text, say
from bot.play.context import Call, Caller, Handler, Outbox
from bot.play.game import Game
from bot.play.live_cards import reconcile
from bot.rules import limits
from bot.rules.dice import D6
from bot.storage import cards
from bot.storage.database import Database, Unavailable, Unconfirmed
from bot.storage.transaction import Conflict, Place, Transaction
from bot.ui.cards import Card, File, Offer, Press, notice

T = TypeVar("T")

log = logging.getLogger(__name__)

_TYPED = Press("")
_AUTOCOMPLETE_SECONDS = 2  # It cannot be deferred.
_CLOSING_SECONDS = 8  # Docker kills after 10.


class Desk:
    def __init__(self, database: Database, games: Iterable[Game[Any]], d6: D6) -> None:
        self.database = database
        self.games: Mapping[str, Game[Any]] = {game.key: game for game in games}
        self.presses: dict[str, tuple[PressRoute, Handler]] = {}
        self._live: list[tuple[LiveRoute, Callable[[Call], Iterable[Card]]]] = []
        self._tidy: list[tuple[TidyRoute, Handler]] = []
        self._d6 = d6
        self._throttle = Throttle()
        self._lateness = Lateness()
        self._reminders = Reminders()
        self._in_hand: set[asyncio.Task[Any]] = set()
        self._closing = False
        self._saving_places = False

    def add_routes(self, cog: commands.Cog) -> None:
        for name, member in vars(type(cog)).items():
            match route := getattr(member, "route", None):
                case PressRoute():
                    assert self.presses.keys().isdisjoint(route.verbs), f"two handlers for {route.verbs}"
                    self.presses |= dict.fromkeys(route.verbs, (route, getattr(cog, name)))
                case LiveRoute():
                    self._live.append((route, getattr(cog, name)))
                case TidyRoute():
                    self._tidy.append((route, getattr(cog, name)))

    async def close(self) -> None:
        """Finish the work in hand, and take no more."""
        self._closing = True
        if self._in_hand:
            await asyncio.wait(self._in_hand, timeout=_CLOSING_SECONDS)

    async def on_command(
        self,
        interaction: discord.Interaction,
        method: Callable[..., Awaitable[None]],
        options: dict[str, Any],
        reads: bool,
    ) -> None:
        async def work(job: _Job) -> Outbox:
            arguments = {name: await _downloaded(value) for name, value in options.items()}
            return await self._transact(job, lambda call: method(call, **arguments), reads=reads)

        await self._serve(self._job_for(interaction), work)

    async def on_press(self, interaction: discord.Interaction) -> None:
        async def work(job: _Job) -> Outbox:
            job.press = incoming.press_of(interaction)
            if job.press.verb not in self.presses:
                raise Refusal("button-unknown")
            route, handler = self.presses[job.press.verb]

            async def checked(call: Call) -> None:
                if call.press.scope and not route.anywhere:
                    _require_own_table(call)
                await handler(call)

            return await self._transact(job, checked, reads=route.reads)

        await self._serve(self._job_for(interaction), work)

    async def on_chat(self, caller: Caller, delivery: Delivery, campaign_id: int, handler: Handler) -> None:
        job = _Job(caller, delivery, Press("", campaign_id))
        await self._serve(job, lambda job: self._transact(job, handler))

    async def on_autocomplete(
        self, interaction: discord.Interaction, suggest: Callable[[Call], Awaitable[list[T]]]
    ) -> list[T]:
        try:
            async with asyncio.timeout(_AUTOCOMPLETE_SECONDS):
                return await self.peek(incoming.caller_of(interaction), suggest)
        except (Refusal, Unavailable, TimeoutError):
            return []

    async def peek(self, caller: Caller, look: Callable[[Call], Awaitable[T]]) -> T:
        """Read without answering."""
        return await self.database.read(
            _place(caller, _TYPED), lambda tx: look(self._call(tx, caller, _TYPED))
        )

    def _job_for(self, interaction: discord.Interaction) -> "_Job":
        return _Job(incoming.caller_of(interaction), InteractionDelivery(interaction, self._lateness))

    async def _serve(self, job: "_Job", work: Callable[["_Job"], Awaitable[Outbox]]) -> None:
        caller, task = job.caller, asyncio.current_task()
        assert task is not None
        if self._throttle.has_seen(caller.id, caller.request_id):
            job.delivery.abandon()
            return
        self._in_hand.add(task)
        try:
            out = await self._outcome(job, work)
            self._suggest_adding_the_bot(job, out)
            await job.delivery.send(out)
            await self._keep_places(out, job.delivery.posted)
        except Exception as error:
            with suppress(*FAILURES):
                await job.delivery.send(job.refusal(notice(say("bug", reference=report_bug(error)))))
        finally:
            self._in_hand.discard(task)

    def _suggest_adding_the_bot(self, job: "_Job", out: Outbox) -> None:
        caller = job.caller
        plays_without_bot = out.scope and caller.guild_id and not caller.bot_is_member
        if plays_without_bot and self._reminders.is_due(out.scope, caller.request_id):
            link = invite_link(job.delivery.client.application_id or 0)
            out.whispers.append(notice(say("bot-not-in-server", link=Markup(link))))

    async def _outcome(self, job: "_Job", work: Callable[["_Job"], Awaitable[Outbox]]) -> Outbox:
        try:
            if self._closing:
                raise Refusal("restarting")
            self._throttle.count(job.caller.id, job.caller.request_id)
            out = await work(job)
            if out.chat_by_dm is not None:
                if not await job.delivery.send_dm(out):
                    return await self._transact(job, out.chat_by_dm)
                out.chat = None
            return out
        except Offer as offer:
            return job.refusal(offer.card)
        except Refusal as refusal:
            return job.refusal(_with_typed_text(refusal.phrase, job.press))
        except Unconfirmed:
            log.warning("The connection to the database was lost during a commit.")
            return job.refusal(notice(say("database-unconfirmed")))
        except Unavailable as error:
            log.warning("The database is unavailable: %s", error)
            return job.refusal(_with_typed_text(say("database-unavailable"), job.press))

    async def _transact(self, job: "_Job", handler: Handler, *, reads: bool = False) -> Outbox:
        async def work(tx: Transaction) -> Outbox:
            call = self._call(tx, job.caller, job.press)
            job.caller, job.scope = (
                replace(job.caller, language=call.language),
                tx.campaign.id if tx.campaign else 0,
            )
            if tx.repeated:
                raise Refusal("already-counted")
            table = None if reads else tx.campaign
            before = call.live_cards() if table else []
            await handler(call)
            out = call.out
            if table and tx.campaign is table:
                for route, tidy in self._tidy:
                    if route.game == table.game:
                        await tidy(call)
                reconcile(call, before, call.live_cards())
            if not reads:
                await tx.save(call.entry)
            out.language, out.table_language = call.language, call.table_language
            out.scope = tx.campaign.id if tx.campaign else 0
            keys = [card.key for card in out.revisions + out.retired]
            out.places = await self.database.card_places.find(tx.connection, out.scope, keys)
            return out

        return await (self.database.read if reads else self.database.write)(
            _place(job.caller, job.press), work
        )

    def _call(self, tx: Transaction, caller: Caller, press: Press) -> Call:
        call = Call(tx, caller, press, self.games, self._d6)
        if (campaign := tx.campaign) and not campaign.ended:
            draws = [draw for route, draw in self._live if route.game in (None, campaign.game)]
            call.live_cards = lambda: [card for draw in draws for card in draw(call)]
        return call

    async def _keep_places(self, out: Outbox, posted: Mapping[str, cards.Posted]) -> None:
        if not out.scope:
            return
        unsaved = self.database.card_places.unsaved
        unsaved.update({(out.scope, key): place for key, place in posted.items()})
        # While one save waits for its turn, the batch stays full, and every action would queue another.
        if out.lasting & posted.keys() or (len(unsaved) >= cards.BATCH and not self._saving_places):
            self._saving_places = True
            try:
                with suppress(Unavailable, Conflict):  # They stay in memory for the next try.
                    await self.database.save_card_places()
            finally:
                self._saving_places = False


class _Job:
    """What is known of a request so far, which is what its refusal must be worded and addressed with."""

    def __init__(self, caller: Caller, delivery: Delivery, press: Press = _TYPED) -> None:
        self.caller, self.delivery, self.press = caller, delivery, press
        self.scope = 0

    def refusal(self, card: Card) -> Outbox:
        language = self.caller.language
        turning_pages = card.pager is not None and self.press.page > 0
        return Outbox(
            language, language, self.scope, self.press.page, whispers=[card], refused=not turning_pages
        )


def report_bug(error: BaseException) -> str:
    """Log where it happened, under a reference. Its own message may quote a sheet, so that stays out."""
    reference = secrets.token_hex(4).upper()
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("Bug %s: %s\n%s", reference, type(error).__qualname__, frames, extra={"error": error})
    return reference


def _place(caller: Caller, press: Press) -> Place:
    return Place(caller.id, caller.request_id, caller.channel_id, caller.parent_id, press.scope)


def _require_own_table(call: Call) -> None:
    campaign = call.tx.campaign
    if campaign is None:
        raise Refusal("campaign-gone")
    if campaign.channel_id not in (call.caller.channel_id, call.caller.parent_id):
        raise Refusal("button-other-table")
    if campaign.ended:
        raise Refusal("campaign-ended")


def _with_typed_text(reason: Text, press: Press) -> Card:
    """Discord discards a refused form, so what was typed comes back with the refusal."""
    typed = "\n\n".join(text for text in press.fields.values() if text)
    if len(typed) > limits.DESCRIPTION:
        return Card(
            lines=[reason, say("form-returned")], files=[File("typed.txt", typed.encode(errors="replace"))]
        )
    return notice(reason, say("form-returned"), typed) if typed else notice(reason)


async def _downloaded(option: Any) -> Any:
    if not isinstance(option, discord.Attachment):
        return option
    if option.size > limits.FILE_BYTES:
        raise Refusal("file-too-big", limit=limits.FILE_BYTES // 1024)
    try:
        return await option.read()
    except discord.HTTPException:
        raise Refusal("file-not-fetched") from None
