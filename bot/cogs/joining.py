"""Bringing a character to the table: /char use, and a GM's Admit."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from discord import app_commands

from bot import names
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import always, command, live, press
from bot.framework.options import Completed, Suggestions, Upload
from bot.phrases import Text, phrase
from bot.play import admission, npcs, seating
from bot.play.announcements import publish
from bot.play.context import Context
from bot.play.dialogue import drafts
from bot.play.documents import Character, Seat
from bot.play.events import Action
from bot.play.game import Formats, Game, Portability, SheetExtras
from bot.play.table import Table, by_name, require_campaign
from bot.rules import files, npc_marks
from bot.storage.documents import Record
from bot.ui.cards import Button, Card, Field, Form, Offer, notice


async def _own_in_this_game(table: Table[Any]) -> list[Character[Any]]:
    return [c for c in await seating.own_characters(table.ctx) if c.record.value.game == table.game.key]


async def playable(table: Table[Any]) -> list[Character[Any]]:
    return [c for c in await _own_in_this_game(table) if table.game.is_alive(c.sheet)]


async def _suggest(ctx: Context, _: app_commands.Namespace) -> Suggestions:
    return [(character.name, character.name) for character in await playable(Table(ctx))]


Mine = app_commands.Transform[str, Completed(_suggest)]

_PASTE_FORM = Form(
    phrase("import-title"),
    [Field("text", phrase("import-label"), hint=phrase("import-hint"), long=True, required=True)],
    submit=Button("", "import.save"),
    opener=seating.PASTE,
)


class Joining(Cog):
    @command("char use")
    async def use(self, ctx: Context, name: Mine | None = None) -> None:
        """Bring one of the caller's characters to the table, or switch to it."""
        table = Table(ctx)
        characters = await _own_in_this_game(table)
        if name is None or not characters:
            ctx.reply_private(own_list(await playable(table)))
        else:
            _use(table, names.find(name, by_name(characters)))

    @press("char.use")
    async def use_pressed(self, ctx: Context) -> None:
        table = Table(ctx)
        for character in await _own_in_this_game(table):
            if ctx.press.record_id in (character.id, character.record.link):
                _use(table, character)
                return
        raise Refusal("character-gone")

    @live()
    def waiting_to_be_admitted(self, ctx: Context) -> Iterator[Card]:
        table = Table(ctx)
        for seat in ctx.tx.all(Seat):
            if seat.value.place == "waiting":
                character = Character(seat, seat.value.sheet.name)
                buttons = [
                    Button(phrase("button-admit"), "admit", seat.id, style="success"),
                    Button(phrase("button-turn-away"), "turn-away", seat.id),
                    Button(phrase("button-sheet"), "char.show", seat.id),
                ]
                yield Card(
                    phrase("deed-waiting", who=character.name),
                    [table.game.summary(ctx, character), *_for_the_gm(table, seat)],
                    [buttons],
                    tone="waiting",
                    key=f"admit {seat.id}",
                    ping=ctx.gm_ids,
                )

    @press("admit")
    async def admit(self, ctx: Context) -> None:
        table = Table(ctx)
        seating.take_seat(table, _waiting_seat(table))

    @press("turn-away")
    async def turn_away(self, ctx: Context) -> None:
        seat = _waiting_seat(Table(ctx))
        seat.value = replace(seat.value, place="away")
        refused = phrase("deed-turned-away", who=seat.value.sheet.name)
        publish(ctx, Action(text=refused, kind="setup"), card=f"admit {seat.id}")


def own_list(characters: list[Character[Any]]) -> Card:
    choices = [Button(character.name, "char.use", character.id) for character in characters]
    prompt = phrase("use-which" if characters else "no-own-characters")
    return Card(
        lines=[prompt], choices=choices, rows=[[seating.CREATE, seating.PASTE]], pager=Button("", "join")
    )


def _use(table: Table[Any], character: Character[Any]) -> None:
    seat = character.record
    if not table.game.is_alive(character.sheet):
        raise Offer("has-died", [seating.CREATE, seating.PASTE], who=character.name)
    match seat.value.place:
        case "home":
            seating.sit_down(table, character.sheet, seat.link)
        case "away":
            table.require_room()
            seating.take_seat_or_wait(table, seat)
        case "waiting" if admission.objections(table.ctx, seat):
            raise admission.still_waiting(table.ctx, seat)
        case "waiting":  # The table's limits have changed since it came.
            seating.take_seat(table, seat)
        case "seated":
            seating.make_active(table, seat)
            table.ctx.reply_private(notice(phrase("now-active", who=character.name)))


def _for_the_gm(table: Table[Any], seat: Record[Seat[Any]]) -> list[Text]:
    """Why it waits, and what else is unusual. A sheet over the limits has that said of it already."""
    ctx, game, sheet = table.ctx, table.game, seat.value.sheet
    is_unusual_only = not (seat.value.removed or game.excesses(ctx, sheet))
    return [
        *(game.extras(SheetExtras).notices(ctx, sheet) if is_unusual_only else ()),
        *admission.objections(ctx, seat),
    ]


def _waiting_seat(table: Table[Any]) -> Record[Seat[Any]]:
    table.ctx.require_gm()
    seat = table.pressed(Seat)
    if seat.value.place != "waiting":
        raise Refusal("button-settled")
    return seat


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
