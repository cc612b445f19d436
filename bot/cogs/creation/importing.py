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
            ctx.open(_PASTE_FORM)

    @press("import.open", reads=True)
    async def open_import(self, ctx: Context) -> None:
        ctx.open(_PASTE_FORM)

    @press("import.save")
    async def save_import(self, ctx: Context) -> None:
        await _import(ctx, ctx.press.fields["text"])


@dataclass(frozen=True)
class _Imported:
    game: Game[Any]
    sheet: Any
    npc: NpcMark | None
    notes: Sequence[Text] = ()  # What its owner should check.
    profile: Mapping[str, str] = field(default_factory=dict)


async def _import(ctx: Context, text: str) -> None:
    table_game = ctx.games[ctx.tx.campaign.game] if ctx.tx.campaign else None
    read = ctx.compute(_read, text, tuple(ctx.games.values()), table_game)
    game = read.game
    if table_game not in (None, game):
        raise Refusal(
            "import-other-game", found=phrase(f"choice-{game.key}"), game=phrase(f"choice-{table_game.key}")
        )
    if table_game is None and game.find(Portability) is None:
        require_campaign(ctx, [game.key])
    if read.npc and ctx.is_gm:
        sheet = game[Formats].as_npc(read.sheet, read.npc.numbers)
        npcs.add_npcs(Table(ctx), npcs.Npcs(sheet, ally=read.npc.ally, profile=read.profile), *read.notes)
        return
    notes = [*read.notes, *([phrase("import-npc-as-player")] if read.npc else [])]
    await drafts.discard_for(ctx, game)
    ctx.reply_private(
        await seating.add_character(
            ctx, game, read.sheet, at_table=table_game is not None, notes=notes, profile=read.profile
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
        return _Imported(game, game[Formats].read_text(text), npc, game[Formats].reading_notes(text))

    recognized = (game for game in games if game[Formats].recognizes(text))
    likeliest = min(recognized, key=lambda game: game[Formats].loose, default=None)
    if likeliest and table_game and likeliest is not table_game:
        with suppress(Refusal):
            return as_text_of(likeliest)
    return as_text_of(table_game or likeliest or games[0])
