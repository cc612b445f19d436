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

from bot.errors import Refusal
from bot.framework import incoming
from bot.framework.auto_defer import AutoDefer
from bot.framework.decorators import CommandRoute
from bot.framework.delivery import FAILURES, Delivery, InteractionDelivery
from bot.framework.invite import invite_link
from bot.framework.reminders import Reminders
from bot.framework.routes import Routes
from bot.framework.throttle import Throttle
from bot.phrases import Markup, Text, phrase
from bot.play.action_log import Consequence, row_to_save
from bot.play.context import Context, Handler, Outbox
from bot.play.game import Game
from bot.play.live_cards import reconcile
from bot.play.read_context import Caller
from bot.rules import limits
from bot.rules.dice import D6
from bot.storage import cards
from bot.storage.database import Database, Unavailable, Unconfirmed
from bot.storage.transaction import Conflict, Origin, Transaction
from bot.ui.cards import Card, File, Offer, Press, notice

T = TypeVar("T")

log = logging.getLogger(__name__)

_TYPED = Press("")
_AUTOCOMPLETE_SECONDS = 2  # It cannot be deferred.
_CLOSING_SECONDS = 8  # Docker kills after 10.


class Dispatcher:
    def __init__(self, database: Database, games: Iterable[Game[Any]], d6: D6) -> None:
        self.database = database
        self.games: Mapping[str, Game[Any]] = {game.key: game for game in games}
        self.routes = Routes()
        self._d6 = d6
        self._throttle = Throttle()
        self._auto_defer = AutoDefer()
        self._reminders = Reminders()
        self._in_progress: set[asyncio.Task[Any]] = set()
        self._closing = False
        self._saving_locations = False

    async def close(self) -> None:
        """Finish the work in hand, and take no more."""
        self._closing = True
        if self._in_progress:
            await asyncio.wait(self._in_progress, timeout=_CLOSING_SECONDS)

    async def on_command(
        self,
        interaction: discord.Interaction,
        route: CommandRoute,
        method: Callable[..., Awaitable[None]],
        options: dict[str, Any],
    ) -> None:
        async def work(request: _Request) -> Outbox:
            arguments = {name: await _downloaded(value) for name, value in options.items()}

            async def handler(ctx: Context) -> None:
                with suppress(Refusal):  # The command itself refuses bad options, and a refusal is private.
                    if route.private_options and route.private_options(ctx, options):
                        ctx.out.hides_options = True
                await method(ctx, **arguments)

            return await self._transact(request, handler, reads=route.reads)

        await self._serve(self._request_for(interaction), work)

    async def on_press(self, interaction: discord.Interaction) -> None:
        async def work(request: _Request) -> Outbox:
            request.press = incoming.press_of(interaction)
            if request.press.verb not in self.routes.presses:
                raise Refusal("button-unknown")
            route, handler = self.routes.presses[request.press.verb]

            async def checked(ctx: Context) -> None:
                if ctx.press.scope and not route.anywhere:
                    _require_own_table(ctx)
                await handler(ctx)

            return await self._transact(request, checked, reads=route.reads)

        await self._serve(self._request_for(interaction), work)

    async def on_chat(self, caller: Caller, delivery: Delivery, campaign_id: int, handler: Handler) -> None:
        request = _Request(caller, delivery, Press("", campaign_id))
        await self._serve(request, lambda request: self._transact(request, handler))

    async def on_autocomplete(
        self, interaction: discord.Interaction, suggest: Callable[[Context], Awaitable[list[T]]]
    ) -> list[T]:
        try:
            async with asyncio.timeout(_AUTOCOMPLETE_SECONDS):
                return await self.peek(incoming.caller_of(interaction), suggest)
        except (Refusal, Unavailable, TimeoutError):
            return []

    async def peek(self, caller: Caller, look: Callable[[Context], Awaitable[T]]) -> T:
        """Read without answering."""
        return await self.database.read(
            _origin(caller, _TYPED), lambda tx: look(self._context(tx, caller, _TYPED))
        )

    def _request_for(self, interaction: discord.Interaction) -> "_Request":
        return _Request(incoming.caller_of(interaction), InteractionDelivery(interaction, self._auto_defer))

    async def _serve(self, request: "_Request", work: Callable[["_Request"], Awaitable[Outbox]]) -> None:
        caller, task = request.caller, asyncio.current_task()
        assert task is not None
        if self._throttle.has_seen(caller.id, caller.request_id):
            request.delivery.abandon()
            return
        self._in_progress.add(task)
        try:
            out = await self._outcome(request, work)
            self._suggest_adding_the_bot(request, out)
            await request.delivery.send(out)
            await self._keep_locations(out, request.delivery.posted)
        except Exception as error:
            with suppress(*FAILURES):
                await request.delivery.send(
                    request.refusal(notice(phrase("bug", reference=report_bug(error))))
                )
        finally:
            self._in_progress.discard(task)

    def _suggest_adding_the_bot(self, request: "_Request", out: Outbox) -> None:
        caller = request.caller
        plays_without_bot = out.scope and caller.guild_id and not caller.bot_is_member
        if plays_without_bot and self._reminders.is_due(out.scope, caller.request_id):
            link = invite_link(request.delivery.client.application_id or 0)
            out.private_replies.append(notice(phrase("bot-not-in-server", link=Markup(link))))

    async def _outcome(self, request: "_Request", work: Callable[["_Request"], Awaitable[Outbox]]) -> Outbox:
        try:
            if self._closing:
                raise Refusal("restarting")
            self._throttle.count(request.caller.id, request.caller.request_id)
            out = await work(request)
            if out.chat_by_dm is not None:
                if not await request.delivery.send_dm(out):
                    return await self._transact(request, out.chat_by_dm)
                out.chat = None
            return out
        except Offer as offer:
            return request.refusal(offer.card)
        except Refusal as refusal:
            return request.refusal(_with_typed_text(refusal.phrase, request.press))
        except Unconfirmed:
            log.warning("The connection to the database was lost during a commit.")
            return request.refusal(notice(phrase("database-unconfirmed")))
        except Unavailable as error:
            log.warning("The database is unavailable: %s", error)
            return request.refusal(_with_typed_text(phrase("database-unavailable"), request.press))

    async def _transact(self, request: "_Request", handler: Handler, *, reads: bool = False) -> Outbox:
        async def work(tx: Transaction) -> Outbox:
            ctx = self._context(tx, request.caller, request.press)
            request.caller, request.scope = (
                replace(request.caller, language=ctx.language),
                tx.campaign.id if tx.campaign else 0,
            )
            if tx.repeated:
                raise Refusal("already-counted")
            table = None if reads else tx.campaign
            before = ctx.live_cards() if table else []
            await handler(ctx)
            out = ctx.out
            consequences: list[Consequence] = []
            if table and tx.campaign is table:
                for hook in self.routes.after_action(table.game):
                    consequences += await hook(ctx) or []
                reconcile(ctx, before, ctx.live_cards())
            if not reads:
                await tx.save(row_to_save(ctx.entry, consequences))
            if ctx.entry and (ctx.entry.secret or ctx.entry.event.gm_effects):
                out.hides_options = True  # What was typed would give away what the card keeps back.
            out.language, out.table_language = ctx.language, ctx.table_language
            out.scope = tx.campaign.id if tx.campaign else 0
            keys = [card.key for card in out.revisions + out.retired]
            out.locations = await self.database.card_locations.find(tx.connection, out.scope, keys)
            return out

        return await (self.database.read if reads else self.database.write)(
            _origin(request.caller, request.press), work
        )

    def _context(self, tx: Transaction, caller: Caller, press: Press) -> Context:
        ctx = Context(tx, caller, press, self.games, self._d6)
        if (campaign := tx.campaign) and not campaign.ended:
            draws = self.routes.live(campaign.game)
            ctx.live_cards = lambda: [card for draw in draws for card in draw(ctx)]
        return ctx

    async def _keep_locations(self, out: Outbox, posted: Mapping[str, cards.CardLocation]) -> None:
        if not out.scope:
            return
        unsaved = self.database.card_locations.unsaved
        unsaved.update({(out.scope, key): place for key, place in posted.items()})
        # While one save waits for its turn, the batch stays full, and every action would queue another.
        if out.lasting & posted.keys() or (len(unsaved) >= cards.BATCH and not self._saving_locations):
            self._saving_locations = True
            try:
                with suppress(Unavailable, Conflict):  # They stay in memory for the next try.
                    await self.database.save_card_locations()
            finally:
                self._saving_locations = False


class _Request:
    """What is known of a request so far, which is what its refusal must be worded and addressed with."""

    def __init__(self, caller: Caller, delivery: Delivery, press: Press = _TYPED) -> None:
        self.caller, self.delivery, self.press = caller, delivery, press
        self.scope = 0

    def refusal(self, card: Card) -> Outbox:
        language = self.caller.language
        turning_pages = card.pager is not None and self.press.page > 0
        return Outbox(
            language, language, self.scope, self.press.page, private_replies=[card], refused=not turning_pages
        )


def report_bug(error: BaseException) -> str:
    """Log where it happened, under a reference. Its own message may quote a sheet, so that stays out."""
    reference = secrets.token_hex(4).upper()
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("Bug %s: %s\n%s", reference, type(error).__qualname__, frames, extra={"error": error})
    return reference


def _origin(caller: Caller, press: Press) -> Origin:
    return Origin(caller.id, caller.request_id, caller.channel_id, caller.parent_id, press.scope)


def _require_own_table(ctx: Context) -> None:
    campaign = ctx.tx.campaign
    if campaign is None:
        raise Refusal("campaign-gone")
    if campaign.channel_id not in (ctx.caller.channel_id, ctx.caller.parent_id):
        raise Refusal("button-other-table")
    if campaign.ended:
        raise Refusal("campaign-ended")


def _with_typed_text(reason: Text, press: Press) -> Card:
    """Discord discards a refused form, so what was typed comes back with the refusal."""
    typed = "\n\n".join(text for text in press.fields.values() if text)
    if len(typed) > limits.DESCRIPTION:
        return Card(
            lines=[reason, phrase("form-returned")], files=[File("typed.txt", typed.encode(errors="replace"))]
        )
    return notice(reason, phrase("form-returned"), typed) if typed else notice(reason)


async def _downloaded(option: Any) -> Any:
    if not isinstance(option, discord.Attachment):
        return option
    if option.size > limits.FILE_BYTES:
        raise Refusal("file-too-big", limit=limits.FILE_BYTES // 1024)
    try:
        return await option.read()
    except discord.HTTPException:
        raise Refusal("file-not-fetched") from None
