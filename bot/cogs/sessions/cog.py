"""/session start and /session end."""

from dataclasses import replace
from typing import Any

from bot import limits
from bot.cogs.sessions import sessions
from bot.cogs.sessions.sessions import (
    OpenSession,
    PastSession,
    SessionEnded,
    SessionExtras,
    SessionStarted,
    name_of,
)
from bot.cogs.things import holders
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command, press
from bot.phrases import Text, phrase
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.documents import Described, Seat
from bot.table.table import Table
from bot.ui.cards import Button, Field, Form, Offer
from bot.ui.formatting import note_line


class Sessions(Cog):
    @command("session start")
    async def start(self, ctx: Context, title: str = "") -> None:
        await self._start(ctx, title)

    @press("session.start.open", reads=True)
    async def ask_for_title(self, ctx: Context) -> None:
        ctx.require_gm()
        opener = Button(phrase("button-start-session"), "session.start.open")
        field = Field("title", phrase("home-session-title"), hint=phrase("home-may-be-empty"))
        ctx.open(Form(opener.label, [field], replace(opener, verb="session.start"), opener))

    @press("session.start")
    async def start_pressed(self, ctx: Context) -> None:
        await self._start(ctx, ctx.press.fields.get("title", ""))

    async def _start(self, ctx: Context, title: str) -> None:
        """Open a session, and tell the table where the story stands."""
        table = Table(ctx)
        ctx.require_gm()
        if running := ctx.tx.one(OpenSession):
            end = Button(phrase("button-end-session"), "session.end", running.id, style="primary")
            raise Offer("session-running", [end], session=name_of(running.value))
        earlier, waiting = await sessions.all_of(ctx.tx), ctx.live_cards()
        session = OpenSession(
            number=len(earlier) + 1, title=limits.name(title, optional=True), first=ctx.caller.request_id
        )
        record = ctx.tx.add(session)
        holders.refill(table, table.players, with_stash=True)
        started = SessionStarted(
            text=phrase("deed-session-started", session=name_of(session)),
            details=(
                *sessions.last_recap(earlier),
                *sessions.party(table),
                *sessions.due(waiting, ctx.table_language),
                phrase("small", text=self._what_the_replay_will_hold(ctx)),
            ),
            something_due=bool(waiting),
        )
        publish(ctx, started, also=[record.id, *_named_seats(ctx)])

    @command("session end")
    async def end(self, ctx: Context, recap: str = "") -> None:
        await _end(Table(ctx), recap)

    @press("session.end.open", reads=True)
    async def ask_for_recap(self, ctx: Context) -> None:
        ctx.require_gm()
        opener = Button(phrase("button-end-session"), "session.end.open", Table(ctx).pressed(OpenSession).id)
        field = Field("recap", phrase("what-recap"), hint=phrase("home-recap-hint"), long=True)
        ctx.open(Form(opener.label, [field], replace(opener, verb="session.end"), opener))

    @press("session.end")
    async def end_pressed(self, ctx: Context) -> None:
        """From the recap's form; or for a session that was still open when the next was to start."""
        table = Table(ctx)
        table.pressed(OpenSession)
        await _end(table, ctx.press.fields.get("recap", ""))

    def _what_the_replay_will_hold(self, ctx: Context) -> Text:
        if not self.bot.settings.message_content:
            return phrase("session-chat-unheard")
        return phrase("session-chat-included" if ctx.caller.bot_reads_history else "session-chat-unreadable")


async def _end(table: Table[Any], recap: str) -> None:
    ctx = table.ctx
    ctx.require_gm()
    if (running := ctx.tx.one(OpenSession)) is None:
        raise Refusal("no-session-running")
    opened = running.value
    session = PastSession(
        number=opened.number,
        title=opened.title,
        first=opened.first,
        last=ctx.caller.request_id,
        recap=limits.recap(recap),
        came=await sessions.who_came(table, opened),
    )
    running.remove()
    archived = ctx.tx.add(session)

    came = await sessions.characters_of(table, session)
    with_absent = await sessions.characters_of(table, session, with_party=True)
    # Ids rise with time, so the lower ones include whatever the session found and has used up.
    changes = await ctx.history.first_and_last_changes(
        ctx.tx.scope, session.first, [each.id for each in ctx.tx.loaded(Described)], ids_below=running.id
    )
    button = table.game.extras(SessionExtras).closing_button if with_absent else None
    label, verb = button or (None, "")
    ended = SessionEnded(
        text=phrase("deed-session-ended", session=name_of(session)),
        details=(
            *filter(None, [note_line(session.recap)]),
            sessions.attendance(came),
            *(list(sessions.net_changes(with_absent, changes)) or [phrase("session-no-changes")]),
            *sessions.due(ctx.live_cards(), ctx.table_language),
        ),
        session=session.id,
        game_label=label,
        game_verb=verb,
    )
    publish(ctx, ended, came, also=[archived.id, *_named_seats(ctx)])


def _named_seats(ctx: Context) -> list[int]:
    """Whom these cards may name. As their subjects, they take their names with them when they are erased."""
    return [seat.id for seat in ctx.tx.all(Seat) if seat.owner and seat.value.place != "away"]
