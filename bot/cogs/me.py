"""/me: a person's language, and their rights over what is stored."""

import json
from dataclasses import asdict
from typing import Any, Literal

from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command, press
from bot.i18n import LANGUAGES
from bot.phrases import phrase
from bot.play import casts, exports
from bot.play.announcements import story_card
from bot.play.context import Context
from bot.play.documents import Preferences, Seat
from bot.play.events import Action, LogEntry
from bot.play.table import with_unique_names
from bot.storage import ballots, erasure
from bot.storage.documents import Record
from bot.storage.transaction import PREFERENCES_ID
from bot.ui.cards import Button, Card, File, Offer, notice

_LARGEST_UNZIPPED = 4_000_000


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
        user_id, tx = ctx.caller.id, ctx.tx
        await tx.load_owned(user_id)
        owned = [record for record in tx.loaded(object) if record.owner == user_id]
        data = {
            "user_id": str(user_id),
            "documents": [
                {
                    "campaign": None if record.scope == user_id else str(record.scope),
                    "kind": record.kind.name,
                    "content": json.loads(record.kind.encode(record.value)),
                }
                for record in owned
            ],
            "actions": [
                exports.log_line(entry, story_card(entry), ctx.language, whole=True)
                for entry in await _actions(ctx, owned)
            ],
            "open_ballots": [asdict(ballot) for ballot in await ballots.of_voter(tx, user_id)],
        }
        files = [File("my-data.json", json.dumps(data, ensure_ascii=False, indent=1).encode())]
        if len(files[0].data) > _LARGEST_UNZIPPED:
            files = [exports.zipped("my-data.zip", files)]
        if characters := with_unique_names([record for record in tx.loaded(Seat) if record.owner == user_id]):
            files.append(exports.zipped("characters.zip", exports.sheet_files(ctx, characters)))
        files += casts.as_files(await casts.of_caller(ctx))
        ctx.reply_private(Card(lines=[phrase("me-exported")], files=files))

    @command("me forget", reads=True)
    async def forget(self, ctx: Context) -> None:
        """Ask for Confirm."""
        raise Offer(
            "forget-confirm", [Button(phrase("button-confirm"), "me.forget", ctx.caller.id, style="danger")]
        )

    @press("me.forget", anywhere=True)
    async def forget_confirmed(self, ctx: Context) -> None:
        if ctx.press.record_id != ctx.caller.id:
            raise Refusal("button-not-yours")
        await erasure.forget(ctx.tx, ctx.caller.id, blank=Action(text=phrase("deed-erased")))
        ctx.reply_private(notice(phrase("forgotten")))


async def _actions(ctx: Context, owned: list[Record[Any]]) -> list[LogEntry]:
    """The caller's own, and those of others that their characters took part in and that are no secret."""
    found = await ctx.history.by_actor(ctx.caller.id)
    for seat in (record for record in owned if isinstance(record.value, Seat)):
        found += [entry for entry in await ctx.history.involving(seat.scope, [seat.id]) if not entry.secret]
    return sorted({entry.id: entry for entry in found}.values(), key=lambda entry: entry.number)


def _set_language(ctx: Context, choice: str) -> None:
    user_id = ctx.caller.id
    preferences = Preferences(next((language for language in LANGUAGES if language == choice), None))
    if record := ctx.tx.get(Preferences, PREFERENCES_ID, user_id):
        record.value = preferences
    else:
        ctx.tx.add(preferences, scope=user_id, owner=user_id, id=PREFERENCES_ID)
    ctx.reply_private(notice(phrase("language-now", language=phrase(f"choice-{ctx.language}"))))
