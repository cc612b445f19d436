"""Bringing a character to the table: Join, /char use, /char import, and a GM's Admit."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from discord import app_commands

from bot import names
from bot.cogs import creation
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command, live, press
from bot.framework.options import Completed, Suggestions, Upload
from bot.phrases import say
from bot.play import seating
from bot.play.context import Call
from bot.play.documents import Character, Seat
from bot.play.events import Deed, record
from bot.play.game import Game
from bot.play.table import Table, by_name, require_campaign
from bot.rules import files
from bot.storage.documents import Record
from bot.ui.cards import Button, Card, Field, Form, notice


async def _playable(table: Table[Any]) -> list[Character[Any]]:
    return [c for c in await seating.own_characters(table.call) if c.record.value.game == table.game.key]


async def _suggest(call: Call, _: app_commands.Namespace) -> Suggestions:
    return [(character.name, character.name) for character in await _playable(Table(call))]


Mine = app_commands.Transform[str, Completed(_suggest)]

_PASTE_FORM = Form(
    say("import-title"),
    [Field("text", say("import-label"), hint=say("import-hint"), long=True, required=True)],
    submit=Button("", "import.save"),
    opener=seating.PASTE,
)


class Joining(Cog):
    @press("join")
    async def join(self, call: Call) -> None:
        table = Table(call)
        if characters := await _playable(table):
            call.whisper(_own_list(characters))
        else:
            await creation.begin(call, table.game, here=self.bot.settings.message_content)

    @command("char use")
    async def use(self, call: Call, name: Mine | None = None) -> None:
        table = Table(call)
        characters = await _playable(table)
        if name is None or not characters:
            call.whisper(_own_list(characters))
        else:
            _use(table, names.find(name, by_name(characters)))

    @press("char.use")
    async def use_pressed(self, call: Call) -> None:
        table = Table(call)
        for character in await _playable(table):
            if call.press.record in (character.id, character.record.link):
                _use(table, character)
                return
        raise Refusal("character-gone")

    @command("char import")
    async def import_sheet(self, call: Call, text: str | None = None, file: Upload | None = None) -> None:
        if text is not None and file is not None:
            raise Refusal("import-both")
        if file is not None:
            await _import(call, files.decode(file))
        elif text is not None:
            await _import(call, text)
        else:
            call.open(_PASTE_FORM)

    @press("import.open", reads=True)
    async def open_import(self, call: Call) -> None:
        call.open(_PASTE_FORM)

    @press("import.save")
    async def save_import(self, call: Call) -> None:
        await _import(call, call.press.fields["text"])

    @live()
    def waiting_to_be_admitted(self, call: Call) -> Iterator[Card]:
        table = Table(call)
        for seat in call.tx.all(Seat):
            if seat.value.place == "waiting":
                character = Character(seat, seat.value.sheet.name)
                buttons = [
                    Button(say("button-admit"), "admit", seat.id, style="success"),
                    Button(say("button-turn-away"), "turn-away", seat.id),
                    Button(say("button-sheet"), "char.show", seat.id),
                ]
                yield Card(
                    say("deed-waiting", who=character.name),
                    [table.game.glance(call, character), *seating.objections(table, seat)],
                    [buttons],
                    tone="waiting",
                    key=f"admit {seat.id}",
                    ping=call.gm_ids,
                )

    @press("admit")
    async def admit(self, call: Call) -> None:
        table = Table(call)
        seating.take_seat(table, _waiting_seat(table))

    @press("turn-away")
    async def turn_away(self, call: Call) -> None:
        seat = _waiting_seat(Table(call))
        seat.value = replace(seat.value, place="away")
        refused = say("deed-turned-away", who=seat.value.sheet.name)
        record(call, Deed(text=refused, kind="setup"))
        call.post(Card(lines=[refused], key=f"admit {seat.id}"))


def _own_list(characters: list[Character[Any]]) -> Card:
    choices = [Button(character.name, "char.use", character.id) for character in characters]
    prompt = say("use-which" if characters else "no-own-characters")
    return Card(
        lines=[prompt], choices=choices, rows=[[seating.CREATE, seating.PASTE]], pager=Button("", "join")
    )


def _use(table: Table[Any], character: Character[Any]) -> None:
    seat = character.record
    match seat.value.place:
        case "home":
            seating.sit_down(table, character.sheet, seat.link)
        case "away":
            table.require_room()
            seating.return_to(table, seat, admitted=seat.value.admitted)
        case "waiting":
            raise Refusal("now-waiting")
        case "seated":
            seating.make_active(table, seat)
            table.call.whisper(notice(say("now-active", who=character.name)))


def _waiting_seat(table: Table[Any]) -> Record[Seat[Any]]:
    table.call.require_gm()
    seat = table.pressed(Seat)
    if seat.value.place != "waiting":
        raise Refusal("button-settled")
    return seat


async def _import(call: Call, text: str) -> None:
    table_game = call.games[call.tx.campaign.game] if call.tx.campaign else None
    game, sheet = _read(call, text, table_game)
    if table_game not in (None, game):
        raise Refusal(
            "import-other-game", found=say(f"choice-{game.key}"), game=say(f"choice-{table_game.key}")
        )
    if table_game is None and game.travel is None:
        require_campaign(call, [game.key])
    call.out.discreet = True
    call.whisper(await seating.add_character(call, game, sheet, at_table=table_game is not None))


def _read(call: Call, text: str, table_game: Game[Any] | None) -> tuple[Game[Any], Any]:
    if not text.strip():
        raise Refusal("file-empty")
    if (fields := files.read_json(text)) is not None:
        game = call.games[fields.one_of("game", list(call.games))]
        return game, game.formats.read_file(fields)
    recognized = (game for game in call.games.values() if game.formats.recognizes(text))
    likeliest = min(recognized, key=lambda game: game.formats.loose, default=None)
    if likeliest and table_game and likeliest is not table_game:
        with suppress(Refusal):
            return likeliest, likeliest.formats.read_text(text)
    game = table_game or likeliest or next(iter(call.games.values()))
    return game, game.formats.read_text(text)
