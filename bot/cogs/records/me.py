"""/me: a person's language, and their rights over what is stored."""

from contextlib import suppress
from functools import partial
from typing import Literal

from bot.cogs.campaign import gms
from bot.cogs.records import personal_export
from bot.cogs.records.housekeeping import finish_erasure
from bot.cogs.records.log_export import send_export
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command, press
from bot.framework.jobs import Job
from bot.i18n import LANGUAGES
from bot.phrases import phrase
from bot.storage import erasure
from bot.storage.errors import Unavailable
from bot.storage.transaction import PREFERENCES_ID
from bot.table.context import Context
from bot.table.documents import Preferences
from bot.ui.cards import Button, Card, NeedsConfirmation, notice

_CAMPAIGNS_NAMED = 10


class Me(Cog):
    @command("me language")
    async def language(self, ctx: Context, language: Literal["en", "zh-TW", "auto"] | None = None) -> None:
        """Set the language of the caller's private replies."""
        if language is None:
            choices = [
                Button(phrase(f"choice-{each}"), "me.language", arg=each) for each in ("en", "zh-TW", "auto")
            ]
            ctx.reply_private(
                Card(
                    lines=[phrase("language-now", language=phrase(f"choice-{ctx.language}"))], choices=choices
                )
            )
        else:
            _set_language(ctx, language)

    @press("me.language", anywhere=True)
    async def language_pressed(self, ctx: Context) -> None:
        _set_language(ctx, ctx.press.arg)

    @command("me export", reads=True)
    async def export(self, ctx: Context) -> None:
        holdings = await personal_export.holdings_of_caller(ctx)
        send_export(
            ctx, phrase("me-exported"), holdings.scopes, partial(personal_export.parts, ctx, holdings)
        )

    @command("me forget", reads=True)
    async def forget(self, ctx: Context) -> None:
        """Ask for Confirm."""
        question = phrase("forget-confirm")
        if run_alone := await gms.campaigns_run_alone(ctx):
            named, unnamed = run_alone[:_CAMPAIGNS_NAMED], run_alone[_CAMPAIGNS_NAMED:]
            question = phrase("forget-confirm-only-gm", campaigns=tuple(named), more=len(unnamed))
        raise NeedsConfirmation(question, "me.forget", ctx.caller.id)

    @press("me.forget", anywhere=True)
    async def forget_confirmed(self, ctx: Context) -> None:
        if ctx.press.record_id != ctx.caller.id:
            raise Refusal("button-not-yours")
        await erasure.begin(ctx.tx, ctx.caller.id)
        ctx.reply_private(notice(phrase("forgetting")))
        ctx.run_job_after_answer(partial(self._finish_forgetting, ctx.caller.id))

    async def _finish_forgetting(self, user_id: int, job: Job) -> None:
        # If the database fails, housekeeping finishes it. If the reply fails, it is done all the same.
        with suppress(Unavailable, Refusal):
            if await finish_erasure(self.bot.dispatcher, user_id):
                await job.reply(notice(phrase("forgotten")))


def _set_language(ctx: Context, choice: str) -> None:
    user_id = ctx.caller.id
    preferences = Preferences(next((language for language in LANGUAGES if language == choice), None))
    if record := ctx.tx.get(Preferences, PREFERENCES_ID, user_id):
        record.value = preferences
    else:
        ctx.tx.add(preferences, scope=user_id, owner=user_id, id=PREFERENCES_ID)
    ctx.reply_private(notice(phrase("language-now", language=phrase(f"choice-{ctx.language}"))))
