"""/char import: a character from a pasted sheet or a file."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from bot.cogs.characters import npc_marks, profiles, seating
from bot.cogs.characters.npc_marks import NpcMark
from bot.cogs.characters.parts import Formats, Portability
from bot.cogs.creation import drafts
from bot.cogs.fights import npcs
from bot.cogs.things import stash_file
from bot.errors import InDoubt, Refusal
from bot.framework.client import Cog
from bot.framework.decorators import always, command, press
from bot.framework.options import Upload
from bot.framework.render import FIELD_LENGTH
from bot.phrases import Text, phrase
from bot.reading import files
from bot.storage.documents import Record, document
from bot.table.context import Context
from bot.table.game import Game
from bot.table.table import Table, require_campaign
from bot.ui.cards import Button, Card, Field, Form, notice
from bot.ui.formatting import small


@document("unconfirmed-import", undo="never")
@dataclass(frozen=True)
class Unconfirmed:
    """A player's last pasted sheet, while it waits for their answer."""

    text: str


class Importing(Cog):
    @command("char import", private_options=always)
    async def import_sheet(self, ctx: Context, text: str | None = None, file: Upload | None = None) -> None:
        if text is not None and file is not None:
            raise Refusal("import-both")
        if file is not None:
            await _import(ctx, ctx.compute(files.decode, file))
        elif text is not None:
            await _import(ctx, text)
        else:
            ctx.open(_paste_form(seating.PASTE))

    @press("import.open", reads=True)
    async def open_import(self, ctx: Context) -> None:
        record = await _pressed(ctx)
        ctx.open(
            _paste_form(_edit_button(record), record.value.text) if record else _paste_form(seating.PASTE)
        )

    @press("import.save")
    async def save_import(self, ctx: Context) -> None:
        await _import(ctx, ctx.press.fields["text"])

    @press("import.answer")
    async def answer(self, ctx: Context) -> None:
        if (record := await _pressed(ctx)) is None:
            raise Refusal("button-settled")
        if ctx.press.arg == "npc":
            ctx.require_gm()  # Anyone else would get it as a public character, which was not the question.
        if ctx.press.arg in ("yes", "npc"):
            await _import(ctx, record.value.text, confirmed=True)
        else:
            record.remove()
            ctx.reply_private(notice(phrase("confirmation-canceled")))


def _paste_form(opener: Button, text: str = "") -> Form:
    box = Field("text", phrase("import-label"), text, phrase("import-hint"), long=True, required=True)
    return Form(phrase("import-title"), [box], Button("", "import.save"), opener)


def _edit_button(record: Record[Unconfirmed]) -> Button:
    return Button(phrase("button-reopen-form"), seating.PASTE.verb, record.id)


async def _unconfirmed(ctx: Context) -> list[Record[Unconfirmed]]:
    await ctx.tx.load_scope(ctx.caller.id)
    return [record for record in ctx.tx.loaded(Unconfirmed) if record.owner == ctx.caller.id]


async def _pressed(ctx: Context) -> Record[Unconfirmed] | None:
    return next((record for record in await _unconfirmed(ctx) if record.id == ctx.press.record_id), None)


def _ask(ctx: Context, text: str, questions: Sequence[Text], *, as_npc: bool) -> None:
    record = ctx.tx.add(Unconfirmed(text), scope=ctx.caller.id, owner=ctx.caller.id)
    choices = [
        Button(phrase("button-yes"), "import.answer", record.id, "npc" if as_npc else "yes", "primary"),
        *([_edit_button(record)] if len(text) <= FIELD_LENGTH else []),
        Button(phrase("button-cancel"), "import.answer", record.id),
    ]
    lines = [*questions, small(phrase("import-not-yet"))]
    ctx.reply_private(Card(lines=lines, choices=choices, tone="waiting"))


@dataclass(frozen=True)
class _Imported:
    game: Game[Any]
    sheet: Any
    npc: NpcMark | None
    notes: Sequence[Text] = ()  # What its owner should check.
    profile: Mapping[str, str] = field(default_factory=dict)
    questions: Sequence[Text] = ()  # What they must agree to before it is saved.


async def _import(ctx: Context, text: str, *, confirmed: bool = False) -> None:
    if (
        (fields := ctx.compute(files.read_json, text))
        and fields.has(stash_file.KEY)
        and not fields.has("name")
    ):
        stash_file.add_from(Table(ctx), fields)
        return
    table_game = ctx.games[ctx.tx.campaign.game] if ctx.tx.campaign else None
    read = ctx.compute(_read, text, tuple(ctx.games.values()), table_game)
    game = read.game
    if table_game not in (None, game):
        raise Refusal(
            "import-other-game", found=phrase(f"choice-{game.key}"), game=phrase(f"choice-{table_game.key}")
        )
    if table_game is None and game.find(Portability) is None:
        require_campaign(ctx, [game.key])
    for earlier in await _unconfirmed(ctx):
        earlier.remove()
    questions = [*read.questions, *([phrase("import-npc-as-player")] if read.npc and not ctx.is_gm else [])]
    if questions and not confirmed:
        _ask(ctx, text, questions, as_npc=bool(read.npc and ctx.is_gm))
        return
    if read.npc and ctx.is_gm:
        sheet = game[Formats].as_npc(read.sheet, read.npc.numbers)
        npcs.add_npcs(Table(ctx), npcs.Npcs(sheet, ally=read.npc.ally, profile=read.profile), *read.notes)
        return
    await drafts.discard_for(ctx, game)
    ctx.reply_private(
        await seating.add_character(
            ctx, game, read.sheet, at_table=table_game is not None, notes=read.notes, profile=read.profile
        )
    )


def _read(text: str, games: Sequence[Game[Any]], table_game: Game[Any] | None) -> _Imported:
    npc, text = npc_marks.without_mark(text)
    if not text.strip():
        raise Refusal("file-empty")
    if (fields := files.read_json(text)) is not None:
        by_key = {game.key: game for game in games}
        game = by_key[fields.one_of("game", list(by_key))]
        return _Imported(game, game[Formats].read_file(fields), npc, profile=profiles.read(fields))

    def as_text_of(game: Game[Any]) -> _Imported:
        sheet = game[Formats].read_text(text)
        try:
            return _Imported(game, sheet, npc, game[Formats].reading_notes(text))
        except InDoubt as doubt:
            return _Imported(game, sheet, npc, doubt.notes, questions=doubt.questions)

    recognized = (game for game in games if game[Formats].recognizes(text))
    likeliest = min(recognized, key=lambda game: game[Formats].loose, default=None)
    if likeliest and table_game and likeliest is not table_game:
        with suppress(Refusal):
            return as_text_of(likeliest)
    return as_text_of(table_game or likeliest or games[0])
