"""/char import: a character from a pasted sheet or a file."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from bot.cogs.characters import npc_marks, seating
from bot.cogs.characters.parts import Formats, Portability
from bot.cogs.creation import drafts
from bot.cogs.fights import npcs
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import always, command, press
from bot.framework.options import Upload
from bot.phrases import Text, phrase
from bot.reading import files
from bot.table.context import Context
from bot.table.game import Game
from bot.table.table import Table, require_campaign
from bot.ui.cards import Button, Field, Form

_PASTE_FORM = Form(
    phrase("import-title"),
    [Field("text", phrase("import-label"), hint=phrase("import-hint"), long=True, required=True)],
    submit=Button("", "import.save"),
    opener=seating.PASTE,
)


async def _import(ctx: Context, text: str) -> None:
    table_game = ctx.games[ctx.tx.campaign.game] if ctx.tx.campaign else None
    mark, text = npc_marks.without_mark(text)
    game, sheet, notes = _read(ctx, text, table_game)
    if table_game not in (None, game):
        raise Refusal(
            "import-other-game", found=phrase(f"choice-{game.key}"), game=phrase(f"choice-{table_game.key}")
        )
    if table_game is None and game.find(Portability) is None:
        require_campaign(ctx, [game.key])
    if mark and ctx.is_gm:
        npcs.add_npcs(
            Table(ctx), npcs.Npcs(game[Formats].as_npc(sheet, mark.numbers), ally=mark.ally), *notes
        )
        return
    if mark:
        notes = [*notes, phrase("import-npc-as-player")]
    await drafts.discard_for(ctx, game)
    ctx.reply_private(
        await seating.add_character(ctx, game, sheet, at_table=table_game is not None, notes=notes)
    )


def _read(ctx: Context, text: str, table_game: Game[Any] | None) -> tuple[Game[Any], Any, Sequence[Text]]:
    """The game that the text is for, its sheet, and what the owner should check."""
    if not text.strip():
        raise Refusal("file-empty")
    if (fields := files.read_json(text)) is not None:
        game = ctx.games[fields.one_of("game", list(ctx.games))]
        return game, game[Formats].read_file(fields), ()
    recognized = (game for game in ctx.games.values() if game[Formats].recognizes(text))
    likeliest = min(recognized, key=lambda game: game[Formats].loose, default=None)
    if likeliest and table_game and likeliest is not table_game:
        with suppress(Refusal):
            return likeliest, likeliest[Formats].read_text(text), likeliest[Formats].reading_notes(text)
    game = table_game or likeliest or next(iter(ctx.games.values()))
    return game, game[Formats].read_text(text), game[Formats].reading_notes(text)


class Importing(Cog):
    @command("char import", private_options=always)
    async def import_sheet(self, ctx: Context, text: str | None = None, file: Upload | None = None) -> None:
        if text is not None and file is not None:
            raise Refusal("import-both")
        if file is not None:
            await _import(ctx, files.decode(file))
        elif text is not None:
            await _import(ctx, text)
        else:
            ctx.open(_PASTE_FORM)

    @press("import.open", reads=True)
    async def open_import(self, ctx: Context) -> None:
        ctx.open(_PASTE_FORM)

    @press("import.save")
    async def save_import(self, ctx: Context) -> None:
        await _import(ctx, ctx.press.fields["text"])
