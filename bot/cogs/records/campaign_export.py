"""A whole campaign in a zip: a front page, the sheets and the log."""

from collections.abc import AsyncIterable, AsyncIterator, Mapping, Sequence
from functools import partial
from typing import Any

from bot import i18n
from bot.cogs.campaign.house_rules import TableRules
from bot.cogs.campaign.overview import game_and_gms
from bot.cogs.characters import exports
from bot.cogs.records.log import log_parts, send_export
from bot.cogs.things import stash_file
from bot.cogs.things.cards import gift_lines, in_the_stash
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command, press
from bot.phrases import Text, joined, phrase
from bot.storage.documents import Record
from bot.table import admission
from bot.table.context import Context
from bot.table.documents import Character, Seat
from bot.table.events import LogEntry
from bot.table.table import Table, with_unique_names
from bot.ui.cards import File
from bot.ui.formatting import bold

_PRIVATE = "private/"


async def archives(
    table: Table[Any],
    portraits: exports.Portraits,
    entries: AsyncIterable[LogEntry],
    mentions: Mapping[str, str],
    *,
    own_only: bool = False,
) -> AsyncIterator[list[File]]:
    """The first holds all but the later parts of a long log. `own_only` leaves out the front page and
    other people's sheets."""
    # The seated come first, so that they keep their names when another has the same.
    seats = sorted(table.tx.all(table.game.seat), key=lambda seat: seat.value.place != "seated")
    if own_only:
        seats = [seat for seat in seats if seat.owner == table.ctx.caller.id]
    kept = with_unique_names([seat for seat in seats if not _why_set_apart(table, seat)])
    set_apart = with_unique_names([seat for seat in seats if _why_set_apart(table, seat)])
    front = [
        *([] if own_only else [_front_page(table, kept, set_apart), *stash_file.exported(table)]),
        *await _sheet_files(table, kept, portraits, "characters"),
        *await _sheet_files(table, set_apart, portraits, "set-apart"),
    ]
    number = 1
    async for log in log_parts(table, entries, mentions, _PRIVATE):
        yield [await exports.zipped(exports.part_name("campaign", number, "zip"), front + log)]
        front, number = [], number + 1


async def _sheet_files(
    table: Table[Any], characters: Sequence[Character[Any]], portraits: exports.Portraits, folder: str
) -> list[File]:
    """Players' sheets as the table sees them; and apart, NPCs' and any of the caller's with private text."""
    ctx, private_texts = table.ctx, table.game.private_texts
    players = [each for each in characters if not each.npc]
    private = [
        each for each in characters if each.npc or (each.owner == ctx.caller.id and private_texts(each.sheet))
    ]
    return [
        *await exports.sheet_files(ctx, players, portraits, folder, for_all=True),
        *await exports.sheet_files(ctx, private, portraits, _PRIVATE + folder),
    ]


def _why_set_apart(table: Table[Any], record: Record[Seat[Any]]) -> Text | None:
    seat = record.value
    if seat.place == "waiting":
        return phrase("export-waiting")
    if seat.place == "seated" or seat.admitted:
        return None
    if not seat.removed:
        return phrase("export-turned-away")
    namesakes = admission.namesakes(table.ctx, record.owner, seat.sheet.name)
    has_successor = any(
        other.value.admitted or (other.value.removed and other.id > record.id) for other in namesakes
    )
    return phrase("export-replaced") if has_successor else None


def _front_page(
    table: Table[Any], kept: Sequence[Character[Any]], set_apart: Sequence[Character[Any]]
) -> File:
    ctx, game = table.ctx, table.game

    def summaries(place: str) -> list[Text]:
        return [
            joined(bold(each.name), game.summary(ctx, each))
            for each in kept
            if each.record.value.place == place and not each.npc
        ]

    sections: list[tuple[Text, Sequence[Text]]] = [
        (phrase("export-party"), summaries("seated") or [phrase("nobody")]),
        (phrase("export-left"), summaries("away")),
        (phrase("things-stash"), in_the_stash(table)),
        (phrase("things-gifts"), gift_lines(table)),
        (phrase("export-npcs"), [each.name for each in kept if each.npc]),
        (phrase("house-rules"), game.extras(TableRules).lines(ctx)),
        (
            phrase("export-set-apart"),
            [joined(each.name, _why_set_apart(table, each.record)) for each in set_apart],
        ),
    ]

    def written(text: Text) -> str:
        return i18n.for_file(text, ctx.language)

    blocks = [f"# {written(table.name)}", written(game_and_gms(table)), written(phrase("export-contents"))]
    for heading, lines in sections:
        if lines:
            blocks += [f"## {written(heading)}", "\n".join(f"- {written(line)}" for line in lines if line)]
    return File("README.md", ("\n\n".join(blocks) + "\n").encode())


async def _export(ctx: Context) -> None:
    table = Table(ctx)
    ctx.require_gm()
    await ctx.tx.load_whole_table()
    caption = phrase("campaign-exported", campaign=table.name)
    portraits = await exports.portraits_of(ctx, ctx.tx.all(Seat))
    send_export(ctx, caption, [ctx.tx.scope], partial(archives, table, portraits))


class CampaignExports(Cog):
    @command("campaign export", reads=True)
    async def export(self, ctx: Context) -> None:
        await ctx.reach_ended_campaign()
        await _export(ctx)

    @press("campaign.export", reads=True, anywhere=True)
    async def export_after_end(self, ctx: Context) -> None:
        """The Export button on the card that ended a campaign."""
        if ctx.tx.campaign is None:
            raise Refusal("campaign-gone")
        await _export(ctx)

    @press("campaign.copy", reads=True, anywhere=True)
    async def copy_after_end(self, ctx: Context) -> None:
        """Anyone's own sheets and log, even once another campaign has taken the channel."""
        if ctx.tx.campaign is None:
            raise Refusal("campaign-gone")
        table = Table(ctx)
        await ctx.tx.load_whole_table()
        caption = phrase("copy-exported", campaign=table.name)
        portraits = await exports.portraits_of(ctx, ctx.tx.all(Seat))
        send_export(ctx, caption, [ctx.tx.scope], partial(archives, table, portraits, own_only=True))
