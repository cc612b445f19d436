"""/cast: a GM's private preparation. Only the names of those who are brought in ever reach a table."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from discord import app_commands

from bot.cogs.cast import archives, cards, casts, pictures
from bot.cogs.cast.casts import Encounter, NpcLines, Prepared, Role
from bot.cogs.cast.events import Face, SceneOpened
from bot.cogs.cast.reading import Unreadable, read_cast
from bot.cogs.characters.parts import Formats
from bot.cogs.fights import fights, npcs
from bot.cogs.fights.lineups import Fighting
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command, each_game, press
from bot.framework.jobs import Job
from bot.framework.options import ArchiveUpload, Completed, PictureUpload, Suggestions
from bot.framework.render import FIELD_LENGTH
from bot.phrases import Text, joined, phrase
from bot.reading import names
from bot.storage.documents import Record
from bot.storage.pictures import sizes_owned_by
from bot.table import participants
from bot.table.action_log import log_action
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.documents import Character
from bot.table.events import Action
from bot.table.groups import counted, grouped_names
from bot.table.table import Table
from bot.table.talkers import note_talkers
from bot.ui.cards import Button, Field, Form, NeedsConfirmation, Offer, fingerprint

_MOST_NAMED = 5
_MOST_FACES = 5


async def _titles(ctx: Context, options: app_commands.Namespace) -> Suggestions:
    records = await casts.of_caller(ctx, options.game or cards.game_here(ctx))
    return [(title, title) for title in dict.fromkeys(record.value.encounter.title for record in records)]


async def _pictured(ctx: Context, options: app_commands.Namespace) -> Suggestions:
    records = await casts.of_caller(ctx, options.game or cards.game_here(ctx))
    return [(label, label) for label in pictures.by_label(records)]


Title = app_commands.Transform[str, Completed(_titles)]
Pictured = app_commands.Transform[str, Completed(_pictured)]


class Cast(Cog):
    @command("cast", choices={"game": each_game})
    @app_commands.rename(subject="for")
    async def cast(
        self,
        ctx: Context,
        encounter: Title | None = None,
        game: str | None = None,
        file: ArchiveUpload | None = None,
        picture: PictureUpload | None = None,
        subject: Pictured | None = None,
    ) -> None:
        game, saved = game or cards.game_here(ctx), None
        if file is not None:
            attached = archives.read(ctx, file)
            game, saved = await _save(ctx, [game] if game else ctx.games, attached.text)
            await archives.restore_pictures(ctx, game, attached.pictures)
        if picture is not None or subject is not None:
            await pictures.set_or_show(ctx, game, subject or encounter, picture)
        elif encounter is not None:
            record = _titled(encounter, await casts.of_caller(ctx, game))
            ctx.reply_private(cards.encounter_card(ctx, record, saved))
        else:
            ctx.reply_private(await cards.list_card(ctx, game or await _only_game(ctx), saved))

    @press("cast.list", reads=True, anywhere=True)
    async def show_list(self, ctx: Context) -> None:
        ctx.reply_private(await cards.list_card(ctx, _pressed_game(ctx)))

    @press("cast.show", reads=True, anywhere=True)
    async def show(self, ctx: Context) -> None:
        ctx.reply_private(cards.encounter_card(ctx, await casts.pressed(ctx)))

    @press("cast.edit", reads=True, anywhere=True)
    async def edit(self, ctx: Context) -> None:
        """The form holds one encounter or the whole cast, and starts empty where that would not fit."""
        game = _pressed_game(ctx)
        records = [await casts.pressed(ctx)] if ctx.press.record_id else await casts.of_caller(ctx, game)
        text = casts.as_text(records)
        fits = len(text.encode("utf-16-le")) <= 2 * FIELD_LENGTH
        label = phrase("cast-form-label" if fits else "cast-form-label-more")
        hint = cards.example(game, "hint")  # Discord shows only 100 characters of it.
        field = Field("text", label, text if fits else "", hint, long=True, required=True)
        opener = Button(phrase("button-edit"), "cast.edit", ctx.press.record_id, game)
        # An empty form adds to the cast, and so renames nothing.
        submit = replace(opener, verb="cast.save") if fits else Button(opener.label, "cast.save", arg=game)
        ctx.open(Form(cards.heading(game), [field], submit, opener))

    @press("cast.save", anywhere=True)
    async def save(self, ctx: Context) -> None:
        edited = next((each for each in await casts.of_caller(ctx) if each.id == ctx.press.record_id), None)
        game, saved = await _save(ctx, [_pressed_game(ctx)], ctx.press.fields["text"], edited)
        ctx.reply_private(await cards.list_card(ctx, game, saved))

    @press("cast.export", reads=True, anywhere=True)
    async def export(self, ctx: Context) -> None:
        game = _pressed_game(ctx)
        records = await casts.of_caller(ctx, game)
        exported = casts.as_files(records)
        card = await cards.list_card(ctx, game, phrase("cast-exported") if exported else None)
        sizes = await sizes_owned_by(ctx.tx.connection, ctx.caller.id)

        async def send(job: Job) -> None:
            await job.reply(replace(card, files=exported))
            await archives.send(job, records, sizes)

        ctx.run_job(send)

    @press("cast.delete", anywhere=True)
    async def delete(self, ctx: Context) -> None:
        record = await casts.pressed(ctx)
        game, title = record.value.game, record.value.encounter.title
        if ctx.press.arg != "confirmed":
            question = phrase("cast-delete-confirm", title=title)
            raise NeedsConfirmation(question, "cast.delete", record.id, "confirmed")
        record.erase()
        ctx.reply_private(await cards.list_card(ctx, game, phrase("cast-deleted", title=title)))

    @press("cast.bring")
    async def bring_in(self, ctx: Context) -> None:
        table, record = Table(ctx), await casts.pressed(ctx)
        _announce(table, *_seat(table, record))
        ctx.reply_private(cards.card_after_seating(table, record))

    @press("cast.fight")
    async def fight(self, ctx: Context) -> None:
        table, record = Table(ctx), await casts.pressed(ctx)
        waiting = cards.ready_to_fight(table, record.value)
        encounter, seated = _seat(table, record, waiting)
        if not seated:
            raise Refusal("cast-no-npcs", title=record.value.encounter.title)
        are_reinforcements = participants.own_fight_here(ctx) is not None
        players = [] if are_reinforcements else [each for each in fights.free_to_join(table) if not each.npc]
        ctx.reply_private(cards.card_after_seating(table, record, may_fight=False))
        await table.game[Fighting].open(ctx, [*players, *seated])
        if not waiting:
            _announce(table, encounter, seated)
        elif are_reinforcements:
            log_action(ctx, Action(text=phrase("deed-fight-joined", who=grouped_names(seated))))
        elif participants.own_fight_here(ctx):  # A game may first ask who goes first.
            log_action(ctx, Action(text=phrase("deed-fight-started")))


async def _only_game(ctx: Context) -> str:
    """Away from a table: the one game for which they have a cast, or else they are asked."""
    prepared = {record.value.game for record in await casts.of_caller(ctx)}
    if len(prepared) != 1:
        raise Offer("cast-which-game", [cards.list_button(game) for game in ctx.games])
    return prepared.pop()


def _pressed_game(ctx: Context) -> str:
    if ctx.press.arg not in ctx.games:
        raise Refusal("button-unknown")
    return ctx.press.arg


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
    lines = [(role.name, role.stats) for encounter in encounters for role in encounter.fighters]
    doubts = readings[game].doubts[:_MOST_NAMED]
    notes = [*kept[:_MOST_NAMED], *more, *doubts, *ctx.games[game][NpcLines].notes(lines)]
    return game, joined(saved, *notes, *_on_talkers(encounters), by="\n")


def _on_talkers(encounters: Sequence[Encounter]) -> list[Text]:
    talkers = [role.name for encounter in encounters for role in encounter.talkers]
    return [phrase("cast-talkers", who=tuple(dict.fromkeys(talkers)))] if talkers else []


def _seat(
    table: Table[Any], record: Record[Prepared], waiting: Sequence[Character[Any]] = ()
) -> tuple[Encounter, list[Character[Any]]]:
    """A fresh set, unless some are `waiting` at the table. With them, what the table may be told."""
    table.ctx.require_gm()
    prepared, title = record.value, record.value.encounter.title
    if prepared.game != table.game.key:
        raise Refusal("cast-needs-table", game=phrase(f"choice-{prepared.game}"))
    if not cards.seating_buttons(record):
        raise Refusal("cast-no-npcs", title=title)
    times_seated, _, answer = table.ctx.press.arg.partition("-")
    if not waiting and times_seated != str(prepared.times_seated):
        raise Offer("cast-seated-already", cards.seating_buttons(record), title=title)
    encounter = prepared.encounter if waiting else _without_doubts(table.ctx, prepared, answer)
    record.value = replace(prepared, times_seated=prepared.times_seated + 1)
    if waiting:
        return encounter, list(waiting)
    read = table.game[NpcLines].read
    kinds = [
        npcs.Npcs(read(role.public_name, role.stats), role.count, role.ally, _profile(role))
        for role in encounter.fighters
    ]
    return encounter, npcs.seat_npcs(table, kinds)


def _without_doubts(ctx: Context, prepared: Prepared, answer: str) -> Encounter:
    """A line that may be the GM's own text reaches the table only once they say that it is someone."""
    encounter = prepared.encounter
    doubtful = tuple(role.name for role in encounter.roles if role.may_be_text)
    include = fingerprint(repr(doubtful))  # It is no answer for a line that was added since.
    if doubtful and answer not in (include, "omit"):
        press = ctx.press
        answers = [
            Button(phrase(label), press.verb, press.record_id, f"{prepared.times_seated}-{each}")
            for label, each in (("button-cast-include", include), ("button-cast-omit", "omit"))
        ]
        raise Offer("cast-are-they-people", answers, who=doubtful)
    roles = tuple(role for role in encounter.roles if answer == include or not role.may_be_text)
    return replace(encounter, roles=roles)


def _profile(role: Role) -> dict[str, str]:
    return {"portrait": str(role.picture)} if role.picture else {}


def _announce(table: Table[Any], encounter: Encounter, seated: Sequence[Character[Any]]) -> None:
    """Names and pictures. Those who only talk take no seat."""
    talkers = [counted(role.public_name, role.count) for role in encounter.talkers]
    note_talkers(table.ctx, [role.public_name for role in encounter.talkers])
    who = (*([npcs.announced_names(seated)] if seated else []), *talkers)
    text = phrase("deed-npcs", who=who if talkers else who[0]) if who else phrase("deed-scene")
    faces = tuple(Face(role.public_name, role.picture) for role in encounter.roles if role.picture)
    publish(table.ctx, SceneOpened(text=text, picture=encounter.picture, faces=faces[:_MOST_FACES]), seated)
