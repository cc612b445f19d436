"""The private cards of a cast: its list, and each encounter."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from bot import i18n, limits
from bot.cogs.cast import casts
from bot.cogs.cast.casts import Encounter, Handout, Part, Prepared, RandomTable, Role
from bot.cogs.fights import fights
from bot.phrases import Text, joined, phrase
from bot.storage.documents import Record
from bot.table.context import Context
from bot.table.documents import Character
from bot.table.groups import counted
from bot.table.table import Table
from bot.ui.cards import Button, Card, Menu, Option, portrait
from bot.ui.formatting import bold, captioned, small, with_detail


def game_here(ctx: Context) -> str | None:
    return ctx.tx.campaign.game if ctx.tx.campaign else None


def heading(game: str) -> Text:
    return phrase("cast-title", game=phrase(f"choice-{game}"))


def example(game: str, kind: str = "example") -> Text:
    key = f"cast-{game}-{kind}"
    return phrase(key) if i18n.has_message(key) else ""


def list_button(game: str, label: Text | None = None) -> Button:
    return Button(label or phrase(f"choice-{game}"), "cast.list", arg=game)


def seating_buttons(record: Record[Prepared]) -> list[Button]:
    encounter, times = record.value.encounter, record.value.times_seated
    bring_in = Button(phrase("button-bring-in"), "cast.bring", record.id, times, style="primary")
    fight = Button(phrase("button-cast-fight"), "cast.fight", record.id, times, style="primary")
    if encounter.fighters:
        return [bring_in, fight]
    return [bring_in] if encounter.roles or encounter.picture else []


def brought_in(table: Table[Any], prepared: Prepared) -> list[Character[Any]]:
    """Its NPCs who are at this table, known by their names."""
    names = "|".join(re.escape(role.public_name) for role in prepared.encounter.fighters)
    theirs = re.compile(f"(?:{names})(?: [0-9]+)?")
    seated = table.characters if prepared.times_seated else []
    return [each for each in seated if each.npc and theirs.fullmatch(each.sheet.name)]


def ready_to_fight(table: Table[Any], prepared: Prepared) -> list[Character[Any]]:
    free = {each.id for each in fights.free_to_join(table)}
    return [each for each in brought_in(table, prepared) if each.id in free]


def _seating_row(table: Table[Any], record: Record[Prepared]) -> list[Button]:
    if not brought_in(table, record.value):
        return seating_buttons(record)
    bring_in, fight = seating_buttons(record)
    more = Button(phrase("button-bring-more"), bring_in.verb, record.id, bring_in.arg)
    return [fight, more] if ready_to_fight(table, record.value) else [more]


async def list_card(ctx: Context, game: str, news: Text | None = None) -> Card:
    records = await casts.of_caller(ctx, game)
    actions = [Button(phrase("button-edit"), "cast.edit", arg=game)]
    lines: list[Text] = [_in_brief(record.value.encounter) for record in records]
    if records:
        actions.append(Button(phrase("button-export"), "cast.export", arg=game))
    else:
        lines = [phrase("cast-empty"), *i18n.plain(example(game), ctx.language).splitlines()]
    if ctx.tx.campaign is None:
        actions += [list_button(other) for other in ctx.games if other != game]
    return Card(
        heading(game),
        [news, *lines, small(phrase("cast-private"))],
        [actions],
        choices=[
            Button(record.value.encounter.title, "cast.show", record.id, style="primary")
            for record in records
        ],
        pager=list_button(game),
    )


def _in_brief(encounter: Encounter) -> Text:
    who = [counted(role.name, role.count) for role in encounter.roles]
    props = [part.name for part in encounter.parts if not isinstance(part, Role)]
    return joined(bold(encounter.title), limits.excerpt(" · ".join(who + props)), by=" — ")


def encounter_card(ctx: Context, record: Record[Prepared], news: Text | None = None) -> Card:
    game, encounter = record.value.game, record.value.encounter
    runs_its_game = ctx.is_gm and game_here(ctx) == game
    hint = None if runs_its_game else small(phrase("cast-needs-table", game=phrase(f"choice-{game}")))
    handouts = [Option(each.name, each.key) for each in encounter.handouts]
    speakers = {each.key: Option(each.name, each.key) for each in encounter.roles if runs_its_game}
    if runs_its_game and not news and brought_in(Table(ctx), record.value):
        news = phrase("cast-seated")
    others = [
        Button(phrase("button-edit"), "cast.edit", record.id, game),
        Button(phrase("button-cast-delete"), "cast.delete", record.id),
        list_button(game, phrase("button-back")),
    ]
    return Card(
        encounter.title,
        [news, *_in_full(encounter), hint],
        [
            Menu(phrase("handout-choose"), "cast.handout", handouts, record.id),
            Menu(phrase("say-choose"), "say.open", [*speakers.values()], record.id),
            _seating_row(Table(ctx), record) if runs_its_game else [],
            others,
        ],
        choices=list(_draw_buttons(record)),
        picture=portrait(encounter.picture, encounter.title),
        pager=Button("", "cast.show", record.id),
    )


def card_after_seating(table: Table[Any], record: Record[Prepared], *, may_fight: bool = True) -> Card:
    """The notes and handouts stay at hand. A second tap in the same place must not seat a second set."""
    card = encounter_card(table.ctx, record, phrase("cast-seated"))
    *menus, _, others = card.rows
    fight = seating_buttons(record)[1:] if may_fight and ready_to_fight(table, record.value) else []
    return replace(card, rows=[*menus, fight, others])


def _draw_buttons(record: Record[Prepared]) -> Iterator[Button]:
    tables = record.value.encounter.tables
    for table in tables:
        label = phrase("button-draw")
        named = captioned(label, table.name)
        yield Button(named if len(tables) > 1 else label, "table.draw", record.id, table.key)


def _in_full(encounter: Encounter) -> Iterator[Text]:
    yield from _note_lines(encounter.note)
    for part in encounter.parts:
        name, details = _described(part)
        yield captioned(name, details) if details else name
        yield from _note_lines(part.note)


def _described(part: Part) -> tuple[Text, Text]:
    if isinstance(part, Handout):
        return bold(phrase("handout-title", name=part.name)), limits.excerpt(part.text)
    if isinstance(part, RandomTable):
        entries = limits.excerpt(" · ".join(part.entries))
        return bold(phrase("table-title", name=part.name)), entries
    who = bold(counted(part.name, part.count))
    return with_detail(who, phrase("cast-ally")) if part.ally else who, part.stats


def _note_lines(note: str) -> list[Text]:
    return [phrase("cast-note", text=line) for line in note.splitlines()]
