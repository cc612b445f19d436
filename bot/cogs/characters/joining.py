"""Bringing a character to the table: /char use, and a GM's Admit."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from discord import app_commands

from bot import i18n, limits
from bot.cogs.characters import seating
from bot.cogs.characters.parts import SheetExtras
from bot.cogs.things.cards import self_recorded_lines
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import after_action, command, live, press
from bot.framework.options import Completed, Suggestions
from bot.phrases import Text, joined, phrase
from bot.reading import names
from bot.storage.documents import Record
from bot.table import admission, undo
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.documents import Character, Seat
from bot.table.events import Action
from bot.table.table import Table, by_name, names_of, with_unique_names
from bot.ui.cards import Button, Card, Offer, notice


async def _own_in_this_game(table: Table[Any]) -> list[Character[Any]]:
    return [c for c in await seating.own_characters(table.ctx) if c.record.value.game == table.game.key]


async def playable(table: Table[Any]) -> list[Character[Any]]:
    """Those that share a name are told apart by what is on their sheets."""
    living = [c for c in await _own_in_this_game(table) if table.game.is_alive(c.sheet)]

    def described(character: Character[Any]) -> Character[Any]:
        label = joined(character.name, table.game.summary(table.ctx, character))
        return Character(character.record, limits.excerpt(i18n.plain(label, table.ctx.language)))

    return [described(each) if len(_namesakes(each, living)) > 1 else each for each in living]


def _namesakes(character: Character[Any], characters: list[Character[Any]]) -> list[Character[Any]]:
    return [each for each in characters if names.fold(each.sheet.name) == names.fold(character.sheet.name)]


async def _suggest(ctx: Context, _: app_commands.Namespace) -> Suggestions:
    return [(character.name, character.name) for character in await playable(Table(ctx))]


Mine = app_commands.Transform[str, Completed(_suggest)]


class Joining(Cog):
    @command("char use")
    async def use(self, ctx: Context, name: Mine | None = None) -> None:
        """Bring one of the caller's characters to the table, or switch to it."""
        table = Table(ctx)
        characters, living = await _own_in_this_game(table), await playable(table)
        if name is None or not characters:
            ctx.reply_private(own_list(living))
            return
        picked = [each.id for each in living if each.name == name]
        character = next((c for c in characters if c.id in picked), None) or names.find(
            name, by_name(characters)
        )
        if picked or "#" in name or len(namesakes := _namesakes(character, living)) < 2:
            _use(table, character)
        else:
            ctx.reply_private(own_list(namesakes))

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

    @after_action()
    async def keep_undo_within_the_limit(self, ctx: Context) -> None:
        if undo.is_undoing(ctx):
            seats = ctx.tx.all(Seat)
            if any(_takes_room(seat.value) and not _takes_room(seat.original) for seat in seats):
                undo.require_room("seats", sum(_takes_room(seat.value) for seat in seats), limits.SEATS)

    @after_action()
    async def ask_who_is_played(self, ctx: Context) -> None:
        """When a death is taken back, however that is done, its player may have brought a successor."""
        for seat in ctx.tx.touched():
            if seat.owner and _has_come_back_to_life(ctx, seat):
                _offer_the_living(Table(ctx), seat)


def _takes_room(seat: Seat[Any] | None) -> bool:
    return seat is not None and seat.place != "away"


def _has_come_back_to_life(ctx: Context, record: Record[Any]) -> bool:
    before, after = record.original, record.latest
    if not (isinstance(before, Seat) and isinstance(after, Seat) and after.place == "seated"):
        return False
    is_alive = ctx.games[after.game].is_alive
    return is_alive(after.sheet) and not is_alive(before.sheet)


def _offer_the_living(table: Table[Any], revived: Record[Seat[Any]]) -> None:
    assert revived.owner is not None
    own = [seat for seat in table.tx.all(Seat) if seat.owner == revived.owner and _takes_room(seat.value)]
    living = [each for each in with_unique_names(own) if table.game.is_alive(each.sheet)]
    if len(living) > 1 and (active := table.active(revived.owner)):
        title = phrase("alive-again", who=table.require(revived.id).name)
        question = phrase("alive-again-which", living=names_of(living), active=active.name)
        choices = [Button(phrase("button-play-as", who=each.name), "char.use", each.id) for each in living]
        table.ctx.post(
            Card(title, [question], choices=choices, ping=[revived.owner], pager=Button("", "join"))
        )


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
            seating.sit_down(table, seat.value, seat.link)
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
        *self_recorded_lines(table, Character(seat, sheet.name)),
        *admission.objections(ctx, seat),
    ]


def _waiting_seat(table: Table[Any]) -> Record[Seat[Any]]:
    table.ctx.require_gm()
    seat = table.pressed(Seat)
    if seat.value.place != "waiting":
        raise Refusal("button-settled")
    return seat
