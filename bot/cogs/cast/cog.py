"""/cast: a GM's private preparation. Only the names of those who are brought in ever reach a table."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from discord import app_commands

from bot import i18n, limits
from bot.cogs.cast import casts
from bot.cogs.cast.casts import Encounter, NpcLines, Prepared
from bot.cogs.cast.reading import Unreadable, read_cast
from bot.cogs.characters.parts import Formats
from bot.cogs.fights import fights, npcs
from bot.cogs.fights.lineups import Fighting
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command, each_game, press
from bot.framework.options import Completed, Suggestions, Upload
from bot.framework.render import FIELD_LENGTH
from bot.phrases import Text, joined, phrase
from bot.reading import files, names
from bot.storage.documents import Record
from bot.table import participants
from bot.table.context import Context
from bot.table.documents import Character
from bot.table.groups import counted
from bot.table.table import Table
from bot.ui.cards import Button, Card, Field, Form, NeedsConfirmation, Offer
from bot.ui.formatting import small

_MOST_NAMED = 5


async def _titles(ctx: Context, options: app_commands.Namespace) -> Suggestions:
    records = await casts.of_caller(ctx, options.game or _game_here(ctx))
    return [(title, title) for title in dict.fromkeys(record.value.encounter.title for record in records)]


Title = app_commands.Transform[str, Completed(_titles)]


class Cast(Cog):
    @command("cast", choices={"game": each_game})
    async def cast(
        self,
        ctx: Context,
        encounter: Title | None = None,
        game: str | None = None,
        file: Upload | None = None,
    ) -> None:
        game, saved = game or _game_here(ctx), None
        if file is not None:
            game, saved = await _save(ctx, [game] if game else ctx.games, files.decode(file))
        if encounter is not None:
            record = _titled(encounter, await casts.of_caller(ctx, game))
            ctx.reply_private(_encounter_card(ctx, record, saved))
        else:
            ctx.reply_private(await _list_card(ctx, game or await _only_game(ctx), saved))

    @press("cast.list", reads=True, anywhere=True)
    async def show_list(self, ctx: Context) -> None:
        ctx.reply_private(await _list_card(ctx, _pressed_game(ctx)))

    @press("cast.show", reads=True, anywhere=True)
    async def show(self, ctx: Context) -> None:
        ctx.reply_private(_encounter_card(ctx, await _pressed(ctx)))

    @press("cast.edit", reads=True, anywhere=True)
    async def edit(self, ctx: Context) -> None:
        """The form holds one encounter or the whole cast, and starts empty where that would not fit."""
        game = _pressed_game(ctx)
        records = [await _pressed(ctx)] if ctx.press.record_id else await casts.of_caller(ctx, game)
        text = casts.as_text(records)
        fits = len(text.encode("utf-16-le")) <= 2 * FIELD_LENGTH
        label = phrase("cast-form-label" if fits else "cast-form-label-more")
        field = Field("text", label, text if fits else "", _example(game), long=True, required=True)
        opener = Button(phrase("button-edit"), "cast.edit", ctx.press.record_id, game)
        # An empty form adds to the cast, and so renames nothing.
        submit = replace(opener, verb="cast.save") if fits else Button(opener.label, "cast.save", arg=game)
        ctx.open(Form(_heading(game), [field], submit, opener))

    @press("cast.save", anywhere=True)
    async def save(self, ctx: Context) -> None:
        edited = next((each for each in await casts.of_caller(ctx) if each.id == ctx.press.record_id), None)
        game, saved = await _save(ctx, [_pressed_game(ctx)], ctx.press.fields["text"], edited)
        ctx.reply_private(await _list_card(ctx, game, saved))

    @press("cast.export", reads=True, anywhere=True)
    async def export(self, ctx: Context) -> None:
        game = _pressed_game(ctx)
        exported = casts.as_files(await casts.of_caller(ctx, game))
        card = await _list_card(ctx, game, phrase("cast-exported") if exported else None)
        ctx.reply_private(replace(card, files=exported))

    @press("cast.delete", anywhere=True)
    async def delete(self, ctx: Context) -> None:
        record = await _pressed(ctx)
        game, title = record.value.game, record.value.encounter.title
        if ctx.press.arg != "confirmed":
            question = phrase("cast-delete-confirm", title=title)
            raise NeedsConfirmation(question, "cast.delete", record.id, "confirmed")
        record.erase()
        ctx.reply_private(await _list_card(ctx, game, phrase("cast-deleted", title=title)))

    @press("cast.bring")
    async def bring_in(self, ctx: Context) -> None:
        table = Table(ctx)
        npcs.announce(table, _seat(table, await _pressed(ctx)))

    @press("cast.fight")
    async def fight(self, ctx: Context) -> None:
        table = Table(ctx)
        seated = _seat(table, await _pressed(ctx))
        are_reinforcements = participants.own_fight_here(ctx) is not None
        players = [] if are_reinforcements else [each for each in fights.free_to_join(table) if not each.npc]
        await table.game[Fighting].open(ctx, [*players, *seated])
        npcs.announce(table, seated)


def _game_here(ctx: Context) -> str | None:
    return ctx.tx.campaign.game if ctx.tx.campaign else None


async def _only_game(ctx: Context) -> str:
    """Away from a table: the one game for which they have a cast, or else they are asked."""
    prepared = {record.value.game for record in await casts.of_caller(ctx)}
    if len(prepared) != 1:
        raise Offer("cast-which-game", [_list_button(game) for game in ctx.games])
    return prepared.pop()


def _pressed_game(ctx: Context) -> str:
    if ctx.press.arg not in ctx.games:
        raise Refusal("button-unknown")
    return ctx.press.arg


async def _pressed(ctx: Context) -> Record[Prepared]:
    for record in await casts.of_caller(ctx):
        if record.id == ctx.press.record_id:
            return record
    raise Refusal("cast-gone")


def _titled(typed: str, records: Sequence[Record[Prepared]]) -> Record[Prepared]:
    if not records:
        raise Refusal("cast-gone")
    title = names.find(typed, [(record.value.encounter.title,) * 2 for record in records])
    found = [record for record in records if record.value.encounter.title == title]
    if len(found) > 1:
        games = [Button(phrase(f"choice-{record.value.game}"), "cast.show", record.id) for record in found]
        raise Offer("cast-which-game", games)
    return found[0]


async def _save(
    ctx: Context, games: Iterable[str], text: str, edited: Record[Prepared] | None = None
) -> tuple[str, Text]:
    """Add the text to the cast of the first game that can read it. Returns that game, and what to say."""
    readings, refusals = {}, []
    for game in sorted(games, key=lambda game: ctx.games[game][Formats].loose):
        try:
            readings[game] = ctx.compute(read_cast, text, ctx.games[game][NpcLines].read)
        except Unreadable as refusal:
            refusals.append(refusal)
    if not readings:
        raise max(refusals, key=lambda refusal: refusal.understood)
    game = min(readings, key=lambda game: not readings[game].is_mostly_understood)
    encounters, kept = readings[game].encounters, readings[game].kept
    await casts.save(ctx, game, encounters, edited)
    saved = phrase("cast-saved", titles=tuple(encounter.title for encounter in encounters))
    more = [phrase("cast-kept-more", count=len(kept) - _MOST_NAMED)] if len(kept) > _MOST_NAMED else []
    lines = [(role.name, role.stats) for encounter in encounters for role in encounter.roles]
    return game, joined(saved, *kept[:_MOST_NAMED], *more, *ctx.games[game][NpcLines].notes(lines), by="\n")


def _seat(table: Table[Any], record: Record[Prepared]) -> list[Character[Any]]:
    table.ctx.require_gm()
    prepared, title = record.value, record.value.encounter.title
    if prepared.game != table.game.key:
        raise Refusal("cast-needs-table", game=phrase(f"choice-{prepared.game}"))
    if not prepared.encounter.roles:
        raise Refusal("cast-no-npcs", title=title)
    if table.ctx.press.arg != str(prepared.times_seated):
        raise Offer("cast-seated-already", _seating_buttons(record), title=title)
    record.value = replace(prepared, times_seated=prepared.times_seated + 1)
    card = _encounter_card(table.ctx, record, phrase("cast-seated"))
    table.ctx.reply_private(replace(card, rows=card.rows[-1:]))  # The notes stay at hand.
    read = table.game[NpcLines].read
    return npcs.seat_npcs(
        table,
        [npcs.Npcs(read(role.name, role.stats), role.count, role.ally) for role in prepared.encounter.roles],
    )


def _heading(game: str) -> Text:
    return phrase("cast-title", game=phrase(f"choice-{game}"))


def _example(game: str) -> Text:
    key = f"cast-{game}-example"
    return phrase(key) if i18n.has_message(key) else ""


def _list_button(game: str, label: Text | None = None) -> Button:
    return Button(label or phrase(f"choice-{game}"), "cast.list", arg=game)


def _seating_buttons(record: Record[Prepared]) -> list[Button]:
    return [
        Button(
            phrase("button-bring-in"), "cast.bring", record.id, record.value.times_seated, style="primary"
        ),
        Button(
            phrase("button-cast-fight"), "cast.fight", record.id, record.value.times_seated, style="primary"
        ),
    ]


async def _list_card(ctx: Context, game: str, news: Text | None = None) -> Card:
    records = await casts.of_caller(ctx, game)
    actions = [Button(phrase("button-edit"), "cast.edit", arg=game)]
    lines: list[Text] = [_in_brief(record.value.encounter) for record in records]
    if records:
        actions.append(Button(phrase("button-export"), "cast.export", arg=game))
    else:
        lines = [phrase("cast-empty"), *i18n.plain(_example(game), ctx.language).splitlines()]
    if ctx.tx.campaign is None:
        actions += [_list_button(other) for other in ctx.games if other != game]
    return Card(
        _heading(game),
        [news, *lines, small(phrase("cast-private"))],
        [actions],
        choices=[
            Button(record.value.encounter.title, "cast.show", record.id, style="primary")
            for record in records
        ],
        pager=_list_button(game),
    )


def _in_brief(encounter: Encounter) -> Text:
    who = limits.excerpt(" · ".join(counted(role.name, role.count) for role in encounter.roles))
    return joined(phrase("bold", text=encounter.title), who, by=" — ")


def _encounter_card(ctx: Context, record: Record[Prepared], news: Text | None = None) -> Card:
    game, encounter = record.value.game, record.value.encounter
    runs_its_game = ctx.is_gm and _game_here(ctx) == game
    hint = None if runs_its_game else small(phrase("cast-needs-table", game=phrase(f"choice-{game}")))
    others = [
        Button(phrase("button-edit"), "cast.edit", record.id, game),
        Button(phrase("button-cast-delete"), "cast.delete", record.id),
        _list_button(game, phrase("button-back")),
    ]
    return Card(
        encounter.title,
        [news, *_in_full(encounter), hint],
        [_seating_buttons(record) if runs_its_game and encounter.roles else [], others],
        pager=Button("", "cast.show", record.id),
    )


def _in_full(encounter: Encounter) -> Iterator[Text]:
    yield from _note_lines(encounter.note)
    for role in encounter.roles:
        who = phrase("bold", text=counted(role.name, role.count))
        sided = phrase("labelled", name=who, detail=phrase("cast-ally")) if role.ally else who
        yield phrase("named", what=sided, name=role.stats)
        yield from _note_lines(role.note)


def _note_lines(note: str) -> list[Text]:
    return [phrase("cast-note", text=line) for line in note.splitlines()]
