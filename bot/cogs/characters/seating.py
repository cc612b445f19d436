"""How a character comes to sit at a table, and which characters a player has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from bot import limits
from bot.cogs.characters.parts import Portability, SheetExtras
from bot.cogs.fights import lineups
from bot.cogs.things import holders
from bot.cogs.things.cards import self_recorded_lines
from bot.errors import Refusal
from bot.phrases import Phrase, Text, phrase
from bot.reading import names
from bot.storage.documents import Record, document, new_id
from bot.storage.transaction import Transaction
from bot.table import admission
from bot.table.action_log import log_action
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.documents import Active, Character, S, Seat
from bot.table.events import Action, LogEntry
from bot.table.game import Game
from bot.table.table import Table, by_name, with_unique_names
from bot.ui.cards import Button, Card, Menu, Offer, portrait
from bot.ui.formatting import small

CREATE = Button(phrase("button-create"), "char.create", style="primary")
PASTE = Button(phrase("button-paste"), "import.open")


@document("arrival")
@dataclass(frozen=True, kw_only=True)
class Arrival(Action):
    character: int
    portrait: int = 0

    def story(self) -> Card:
        return Card(self.text, self.details, tone="good", picture=portrait(self.portrait, phrase("portrait")))

    def buttons(self, tx: Transaction, entry: LogEntry) -> list[Button]:
        sheet = Button(phrase("button-sheet"), "char.show", self.character)
        return [*lineups.newcomers_button(tx, entry.card, self.character), sheet]


async def own_characters(ctx: Context) -> list[Character[Any]]:
    """The caller's characters: those at this table first, then the originals of the others."""
    await ctx.tx.load_scope(ctx.caller.id)
    here = ctx.tx.owned(Seat, ctx.caller.id) if ctx.tx.campaign else []
    await ctx.tx.load_ids([seat.id for seat in here if seat.value.place == "away"])
    here.sort(key=lambda seat: seat.value.place != "seated")
    links = {seat.link for seat in here}
    return with_unique_names(here + [r for r in ctx.tx.all(Seat, ctx.caller.id) if r.link not in links])


async def find_sheet(ctx: Context, who: str | None) -> Character[Any]:
    """Someone at the table, or else one of the caller's own who is not."""
    if ctx.tx.campaign is not None:
        table = Table(ctx)
        if who is not None and not names.exactly(who, by_name(table.characters)):
            if own := names.exactly(who, by_name(await own_characters(ctx))):
                return own[0][1]
        elif who is None and (waiting := admission.waiting_seat(ctx, ctx.caller.id)):
            active = table.active(ctx.caller.id)
            if active is None or not table.game.is_alive(active.sheet):
                return Character(waiting, waiting.value.sheet.name)
        return table.subject(who)
    characters = await own_characters(ctx)
    return names.find(who, by_name(characters)) if who is not None and characters else only_one(characters)


def only_one(characters: Sequence[Character[Any]]) -> Character[Any]:
    """Of the caller's own, when they named none."""
    if not characters:
        raise Offer("no-own-characters", [CREATE, PASTE])
    if len(characters) > 1:
        raise Refusal(
            "which-character", options=tuple(character.name for character in characters[: limits.GROUP])
        )
    return characters[0]


async def pressed_sheet(ctx: Context) -> Character[Any]:
    await ctx.tx.load_ids([ctx.press.record_id])
    at_table: list[Character[Any]] = with_unique_names(ctx.tx.all(Seat)) if ctx.tx.campaign else []
    seated = Table(ctx).characters if ctx.tx.campaign else []
    for character in [*seated, *at_table, *await own_characters(ctx)]:
        if character.id == ctx.press.record_id:
            return character
    raise Refusal("character-gone")


def game_of(ctx: Context, character: Character[S]) -> Game[S]:
    return ctx.games[character.record.value.game]


async def add_character(
    ctx: Context,
    game: Game[S],
    sheet: S,
    *,
    at_table: bool,
    notes: Sequence[Text] = (),
    profile: Mapping[str, str] = {},
) -> Card:
    """A new character for the caller, from an import or the dialogue. Returns what to tell them."""
    user_id = ctx.caller.id
    await ctx.tx.load_owned(user_id)
    owned = [r for r in ctx.tx.loaded(Seat) if r.owner == user_id and r.link in (None, r.id)]
    limits.at_most("characters", len(owned) + 1, limits.CHARACTERS)
    link = None
    if game.find(Portability):
        sheet, belongings = game[Portability].unpack(sheet)
        link = new_id()
        # These are the player's. A GM who undoes the seating must not take them away.
        at_home = partial(ctx.tx.add, scope=user_id, owner=user_id, link=link, undoable=False)
        original = at_home(game.seat(game[Portability].rested(sheet), "home", profile=dict(profile)), id=link)
        for belonging in belongings:
            at_home(belonging)
    if at_table:
        seat = sit_down(Table(ctx), game.seat(sheet, profile=dict(profile)), link)
        outcome = _how_it_arrived(ctx, game, seat)
    else:
        seat, outcome = original, [phrase("now-saved")]
        log_action(ctx, Action(text=phrase("deed-made", who=sheet.name)), state="note", scope=user_id)
    character = Character(seat, sheet.name)
    lines = [
        *outcome,
        *game.extras(SheetExtras).remarks(ctx, sheet),
        *game.lines_of(ctx, character),
        *notes,
    ]
    edit = Button(phrase("button-edit"), "edit.open", seat.id)
    rows: list[Sequence[Button] | Menu] = [*game.extras(SheetExtras).menus(ctx, character), [edit]]
    return Card(sheet.name, lines, rows, tone="good", pager=Button("", "char.show", seat.id))


def _how_it_arrived(ctx: Context, game: Game[S], seat: Record[Seat[S]]) -> list[Phrase]:
    sheet = seat.value.sheet
    if seat.value.place == "waiting":
        return [phrase("now-waiting"), *admission.explanation(ctx, seat)]
    if not game.is_alive(sheet):
        return [phrase("has-died", who=sheet.name)]
    return [phrase("now-playing"), *game.extras(SheetExtras).notices(ctx, sheet)]


def sit_down(table: Table[S], arriving: Seat[S], link: int | None) -> Record[Seat[S]]:
    user_id = table.ctx.caller.id
    for earlier in admission.namesakes(table.ctx, user_id, arriving.sheet.name):
        if earlier.value.place == "waiting":
            earlier.value = replace(earlier.value, place="away")
    table.require_room()
    seat = table.tx.add(replace(arriving, place="waiting", admitted=False), owner=user_id, link=link)
    take_seat_or_wait(table, seat)
    return seat


def take_seat_or_wait(table: Table[S], seat: Record[Seat[S]]) -> None:
    if seat.value.admitted or not admission.objections(table.ctx, seat):
        take_seat(table, seat)
    else:
        seat.value = replace(seat.value, place="waiting")
        log_action(table.ctx, Action(text=phrase("deed-waiting", who=seat.value.sheet.name), kind="setup"))


def take_seat(table: Table[S], seat: Record[Seat[S]], kind: Literal["play", "setup"] = "setup") -> None:
    """Seat it in place of any namesake of the same player, and tell the table."""
    ctx = table.ctx
    for earlier in admission.namesakes(table.ctx, seat.owner, seat.value.sheet.name):
        if earlier is not seat and not seat.value.admitted:
            earlier.value = replace(earlier.value, place="away", admitted=False, removed=True)
    is_new = not (seat.value.admitted or seat.value.removed)
    notices = (
        [
            *table.game.extras(SheetExtras).notices(ctx, seat.value.sheet),
            small(table.game.extras(SheetExtras).arrival_hint),
        ]
        if is_new
        else []
    )
    seat.value = replace(seat.value, place="seated", admitted=True)
    make_active(table, seat)
    character = Table(ctx, table.game.seat).require(seat.id)
    if is_new:
        holders.refill(table, [character])
    joins = phrase("deed-joined", who=character.name)
    arrival = Arrival(
        text=joins,
        details=(
            table.game.summary(ctx, character),
            *self_recorded_lines(table, character),
            *filter(None, notices),
        ),
        kind=kind,
        character=seat.id,
        portrait=character.portrait,
    )
    was_waiting = seat.original is not None and seat.original.place == "waiting"
    publish(ctx, arrival, card=f"admit {seat.id}" if was_waiting else "")


def make_active(table: Table[S], seat: Record[Seat[S]]) -> None:
    table.tx.put(Active(seat.id), owner=seat.owner)
