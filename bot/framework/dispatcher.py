"""The one path that every command, press and chat message takes: transaction, commit, then the reply."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NoReturn, TypeVar

import discord

from bot import limits, snowflakes
from bot.errors import Refusal
from bot.framework import incoming
from bot.framework.cards.sender import CardSender
from bot.framework.decorators import CommandRoute, Routes
from bot.framework.delivery import Delivery, InteractionDelivery, Outlets
from bot.framework.errors import FAILURES, report_bug
from bot.framework.jobs import Jobs
from bot.framework.options import downloaded
from bot.framework.refused_forms import RefusedForms
from bot.framework.symbols import invite_link
from bot.framework.throttle import Throttle
from bot.framework.ways_back import WaysBack
from bot.phrases import Markup, Text, phrase
from bot.rules.dice import D6
from bot.storage.cards import DeliveredCard
from bot.storage.database import Database
from bot.storage.errors import Unavailable, Unconfirmed
from bot.storage.transaction import Origin, Transaction
from bot.table import public_cards
from bot.table.action_log import Consequence, row_to_save
from bot.table.context import Call, Context, Handler, NotComputed, Outbox
from bot.table.game import Game
from bot.table.public_cards import PressedCard
from bot.table.read_context import NOBODY, Caller
from bot.ui.cards import Card, File, Offer, Press, notice

T = TypeVar("T")
_Computed = dict[Call, Future[Any]]

log = logging.getLogger(__name__)

_TYPED = Press("")
_AUTOCOMPLETE_SECONDS = 2  # It cannot be deferred.
_CLOSING_SECONDS, _LAST_CARDS_SECONDS = 6, 2  # Docker kills after 10.


class Dispatcher:
    def __init__(
        self, client: discord.Client, database: Database, games: Iterable[Game[Any]], d6: D6
    ) -> None:
        self._client, self.database = client, database
        self.games: Mapping[str, Game[Any]] = {game.key: game for game in games}
        self.routes, self.outlets = Routes(), Outlets(database)
        self.sender = CardSender(client, database, self.outlets, lambda tx: self.context(tx, NOBODY, _TYPED))
        self._d6 = d6
        self._throttle, self._jobs = Throttle(), Jobs(database)
        self._computing = ThreadPoolExecutor(1)  # Each further thread would take more of the loop's time.
        self._forms, self._ways_back = RefusedForms(), WaysBack()
        self._in_progress: set[asyncio.Task[Any]] = set()
        self._closing = False

    async def close(self) -> None:
        """Finish the work in hand, and take no more."""
        self._closing = self._jobs.stopping = True
        if self._in_progress:
            await asyncio.wait(self._in_progress, timeout=_CLOSING_SECONDS)
        await self.sender.close(_LAST_CARDS_SECONDS)
        self._computing.shutdown(wait=False, cancel_futures=True)

    @property
    def is_closing(self) -> bool:
        return self._closing

    def keep_open_for_task(self) -> None:
        """Closing waits for the current task, which should end soon once `is_closing`."""
        task = asyncio.current_task()
        assert task is not None
        self._in_progress.add(task)
        task.add_done_callback(self._in_progress.discard)

    async def on_command(
        self,
        interaction: discord.Interaction,
        route: CommandRoute,
        method: Callable[..., Awaitable[None]],
        options: dict[str, Any],
    ) -> None:
        async def work(request: _Request) -> Outbox:
            arguments = {name: await downloaded(value) for name, value in options.items()}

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

    async def on_chat(
        self, message: discord.Message, caller: Caller, campaign_id: int, handler: Handler
    ) -> None:
        request = _Request(caller, Delivery(self._client, self.outlets, message), Press("", campaign_id))
        await self._serve(request, lambda request: self._transact(request, handler))

    async def on_post(self, message: discord.Message, caller: Caller, handlers: Sequence[Handler]) -> None:
        """Each handler is an action of its own, in order. For the throttle they are one request."""
        is_admitted = False
        for number, handler in enumerate(handlers, 1):
            part_id = snowflakes.part_of(message.id, number)
            delivery = Delivery(self._client, self.outlets, message, part_id)
            request = _Request(replace(caller, request_id=part_id), delivery)
            request.is_admitted = is_admitted
            await self._serve(request, partial(self._transact, handler=handler))
            if not (is_admitted := request.is_admitted):
                return

    async def rehearse(self, caller: Caller, handler: Handler) -> None:
        """Run the handler as far as its first die, and keep nothing. It raises what the handler would."""

        async def work(tx: Transaction, computed: _Computed) -> None:
            ctx = Context(tx, caller, _TYPED, self.games, _end_rehearsal, self.routes)
            ctx.computed = computed
            await handler(ctx)
            _end_rehearsal()

        with suppress(_RehearsalOver):
            await self._run(work, _origin(caller, _TYPED), reads=False)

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
            _origin(caller, _TYPED), lambda tx: look(self.context(tx, caller, _TYPED))
        )

    def _request_for(self, interaction: discord.Interaction) -> "_Request":
        return _Request(incoming.caller_of(interaction), InteractionDelivery(interaction, self.outlets))

    async def _serve(self, request: "_Request", work: Callable[["_Request"], Awaitable[Outbox]]) -> None:
        caller, task = request.caller, asyncio.current_task()
        assert task is not None
        if self._throttle.has_seen(caller.id, caller.request_id):
            request.delivery.abandon()
            return
        self._in_progress.add(task)
        try:
            out = await self._outcome(request, work)
            self._forms.follow(caller, request.press, out)
            self._ways_back.follow(request.delivery.interaction, out)
            await self._deliver(request, out)
            if out.job_after_answer is not None:
                assert isinstance(request.delivery, InteractionDelivery)
                request.delivery.mark_answer_provisional()
                await self._jobs.run(out.job_after_answer, request.delivery, out)
        except Exception as error:
            apology = notice(phrase("bug", reference=report_bug(error)))
            with suppress(*FAILURES):
                await self._deliver(request, request.refusal(apology))
        finally:
            self._in_progress.discard(task)

    async def _deliver(self, request: "_Request", out: Outbox) -> None:
        """The caller's own answer goes first, and never waits for the table's cards."""
        try:
            await request.delivery.respond(out)
        finally:
            self.sender.take_over(out, request.delivery, request.pressed_card())
            for scope in request.other_tables:
                self.sender.wake(scope)
        self._suggest_adding_the_bot(request, out)
        await request.delivery.send_the_rest(out)
        if out.chat.after_sending:
            await out.chat.after_sending(self.database, request.delivery)
        await self.sender.save_if_due()

    def _suggest_adding_the_bot(self, request: "_Request", out: Outbox) -> None:
        caller = request.caller
        plays_without_bot = out.scope and caller.guild_id and not caller.bot_is_member
        if plays_without_bot and self.outlets.reminders.is_due(out.scope, caller.request_id):
            link = invite_link(request.delivery.client.application_id or 0)
            out.private_replies.append(notice(phrase("bot-not-in-server", link=Markup(link))))

    async def _outcome(self, request: "_Request", work: Callable[["_Request"], Awaitable[Outbox]]) -> Outbox:
        try:
            if not request.is_admitted:
                self._admit(request)
            out = await work(request)
            if out.job is not None:
                assert isinstance(request.delivery, InteractionDelivery)
                await self._jobs.run(out.job, request.delivery, out)
            if out.chat.if_dms_closed and not await request.delivery.send_dm(out):
                return await self._transact(request, out.chat.if_dms_closed)
            return out
        except Offer as offer:
            return request.refusal(offer.card)
        except Refusal as refusal:
            request.found_settled = refusal.phrase.key == "button-settled"
            return request.refusal(_with_typed_text(refusal.phrase, request.press))
        except Unconfirmed:
            log.warning("The connection to the database was lost during a commit.")
            return request.refusal(notice(phrase("database-unconfirmed")))
        except Unavailable as error:
            log.warning("The database is unavailable: %s", error)
            return request.refusal(_with_typed_text(phrase("database-unavailable"), request.press))

    def _admit(self, request: "_Request") -> None:
        if self._closing:
            raise Refusal("restarting")
        self._throttle.count(request.caller.id, request.caller.request_id)
        request.is_admitted = True

    async def _transact(self, request: "_Request", handler: Handler, *, reads: bool = False) -> Outbox:
        async def work(tx: Transaction, computed: _Computed) -> Outbox:
            ctx = self.context(tx, request.caller, request.press)
            ctx.computed = computed
            request.caller = replace(request.caller, language=ctx.language)
            request.scope = tx.campaign.id if tx.campaign else 0
            if tx.repeated and request.delivery.interaction is None:
                return ctx.out  # Unlike an interaction, a message needs no answer.
            if tx.repeated:
                raise Refusal("already-counted")
            await (handler(ctx) if reads else self._act(request, ctx, handler))
            out = ctx.out
            out.language, out.table_language = ctx.language, ctx.table_language
            out.scope = tx.campaign.id if tx.campaign else 0
            return out

        return await self._run(work, _origin(request.caller, request.press), reads=reads)

    async def _run(
        self, work: Callable[[Transaction, _Computed], Awaitable[T]], origin: Origin, *, reads: bool
    ) -> T:
        """In a transaction, and again after each slow function that it has asked for."""
        run = self.database.read if reads else self.database.write
        computed: _Computed = {}
        while True:
            try:
                return await run(origin, lambda tx: work(tx, computed))
            except NotComputed as needed:
                function, args = needed.call
                computed[needed.call] = future = self._computing.submit(function, *args)
                with suppress(Exception):  # `ctx.compute` raises it, where the method can answer it.
                    await asyncio.wrap_future(future)

    async def _act(self, request: "_Request", ctx: Context, handler: Handler) -> None:
        """Run the handler, and save what it changed with what that means for the table's cards."""
        before = public_cards.before_action(ctx)
        await handler(ctx)
        assert ctx.out.job is None, "the table's cards would wait for it"
        consequences: list[Consequence] = []
        if ctx.entry and (ctx.entry.secret or ctx.entry.event.gm_effects):
            ctx.out.hides_options = True  # What was typed would give away what the card keeps back.
        if campaign := ctx.tx.campaign:
            for hook in self.routes.after_action(campaign.game):
                consequences += await hook(ctx) or []
            if (pressed := request.pressed_card()) and await public_cards.may_be_deleted(
                ctx, before, pressed
            ):
                request.delivery.reply_token = ""  # It would show as a reply to a deleted message.
            await public_cards.plan(ctx, before, request.delivery.reply_token)
        await ctx.tx.save(row_to_save(ctx.entry, consequences))
        request.other_tables = await public_cards.store(ctx)
        self.sender.hold(ctx.caller.request_id, ctx.tx.scope, ctx.out.cards.changes)

    def context(self, tx: Transaction, caller: Caller, press: Press) -> Context:
        return Context(tx, caller, press, self.games, self._d6, self.routes)


class _Request:
    """What is known of a request so far, which is what its refusal must be worded and addressed with."""

    def __init__(self, caller: Caller, delivery: Delivery, press: Press = _TYPED) -> None:
        self.caller, self.delivery, self.press = caller, delivery, press
        self.scope = 0
        self.other_tables: set[int] = set()  # Whose cards it has changed.
        self.found_settled = False
        self.is_admitted = False  # The throttle has counted it.

    def pressed_card(self) -> PressedCard | None:
        message = self.delivery.interaction and self.delivery.interaction.message
        if not message or message.flags.ephemeral or not self.delivery.guild_id:
            return None
        controls = incoming.controls_on(message)
        if not controls or any(control.scope != self.scope for control in controls):
            return None
        return PressedCard(DeliveredCard(self.delivery.channel_id, message.id), controls, self.found_settled)

    def refusal(self, card: Card) -> Outbox:
        language = self.caller.language
        turning_pages = card.pager is not None and self.press.page > 0
        return Outbox(
            language, language, self.scope, self.press.page, private_replies=[card], refused=not turning_pages
        )


class _RehearsalOver(Exception):
    """Rolls the transaction back."""


def _end_rehearsal() -> NoReturn:
    raise _RehearsalOver


def _origin(caller: Caller, press: Press) -> Origin:
    return Origin(
        caller.id, caller.request_id, caller.channel_id, caller.parent_id, press.scope, press.record_id
    )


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
