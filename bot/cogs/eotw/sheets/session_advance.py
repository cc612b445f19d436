"""Advance, after a session: any player enters the table's choice for each character, and a GM confirms it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from bot.cogs.eotw import _labels
from bot.cogs.eotw.documents import AdvancedAfter, Advancing, EotwCharacter, EotwTable, LastAdvance, table_of
from bot.cogs.eotw.sheets import advancement
from bot.cogs.sessions import sessions
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import live, press
from bot.phrases import Text, phrase
from bot.reading import names
from bot.rules.eotw import growth
from bot.rules.eotw.sheet import KINDS, FeatureKind
from bot.storage.documents import Record
from bot.table.action_log import log_action
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.events import Action
from bot.table.table import names_of
from bot.ui.cards import Button, Card, Field, Form, Menu, Option, fingerprint
from bot.ui.formatting import bold, captioned, small, with_detail


class SessionAdvance(Cog):
    @press("eotw.advance.all")
    async def start(self, ctx: Context) -> None:
        """Once for each session. Pressed again, it brings down the cards that still wait."""
        table = _table_for_player(ctx)
        session, latest = ctx.press.record_id, ctx.tx.one(AdvancedAfter)
        if latest and latest.value.session >= session:
            if not (shown := _shown(table)):
                raise Refusal("eotw-advanced-already")
            for record in shown:
                ctx.repost(_key(record))
            return
        if not (living := [each for each in table.players if each.sheet.is_alive]):
            raise Refusal("nobody-seated")
        if not (due := [each for each in living if each not in advancement.advanced_for(table, session)]):
            raise Refusal("eotw-advanced-already")
        if latest:
            latest.remove()
        ctx.tx.add(AdvancedAfter(session))
        entered = {each.value.character for each in _waiting(table) if each.value.session == session}
        for character in due:
            if character.id not in entered:
                ctx.tx.add(Advancing(character.id, session=session), owner=character.owner)
        opened = Action(text=phrase("eotw-deed-advancing", who=names_of(due)), kind="setup")
        if left := await _left_early(table, session):
            publish(ctx, replace(opened, details=(phrase("eotw-advance-left", who=names_of(left)),)))
        else:
            log_action(ctx, opened)

    @live("eotw")
    def choices(self, ctx: Context) -> Iterator[Card]:
        table = table_of(ctx)
        return (_card(table, record) for record in _shown(table))

    @press("eotw.advance.pick")
    async def pick(self, ctx: Context) -> None:
        """A feature that is on the sheet."""
        kind = next(kind for kind in KINDS if kind == ctx.press.arg)
        _enter(_table_for_player(ctx), {kind: ctx.press.values[0]})

    @press("eotw.advance.type", reads=True)
    async def open_form(self, ctx: Context) -> None:
        """The boxes start empty, so that an open form never overwrites what another player picks."""
        table = _table_for_player(ctx)
        record, label = table.pressed(Advancing), phrase("button-new-feature")
        fields = [Field(k, phrase(f"eotw-advance-field-{k}"), hint=phrase(f"eotw-hint-{k}")) for k in KINDS]
        title = phrase("eotw-advance-title", who=table.require(record.value.character).name)
        opener = Button(label, "eotw.advance.type", record.id)
        ctx.open(Form(title, fields, replace(opener, verb="eotw.advance.type.save"), opener))

    @press("eotw.advance.type.save")
    async def save_form(self, ctx: Context) -> None:
        table = _table_for_player(ctx)
        typed = {kind: ctx.press.fields.get(kind, "").strip() for kind in KINDS}
        _enter(table, {kind: growth.feature_name(name) for kind, name in typed.items() if name})

    @press("eotw.advance.confirm")
    async def confirm(self, ctx: Context) -> None:
        table = table_of(ctx)
        ctx.require_gm()
        record = table.pressed(Advancing)
        choice, character = record.value, table.require(record.value.character)
        if ctx.press.arg != _fingerprint(choice):
            raise Refusal("eotw-advance-changed", who=character.name)
        record.remove()
        publish(ctx, advancement.apply_choice(table, choice), [character], card=_key(record))

    @press("eotw.advance.skip")
    async def skip(self, ctx: Context) -> None:
        table = table_of(ctx)
        ctx.require_gm()
        record = table.pressed(Advancing)
        character = table.require(record.value.character)
        record.remove()
        skipped = Action(text=phrase("eotw-deed-not-advanced", who=character.name))
        publish(ctx, skipped, [character], card=_key(record))


def _table_for_player(ctx: Context) -> EotwTable:
    table = table_of(ctx)
    if not ctx.is_gm:
        table.subject(None)  # Refuses someone who has no character here.
    return table


async def _left_early(table: EotwTable, session_id: int) -> list[EotwCharacter]:
    """Those who came and would advance now, had they stayed."""
    session = next((each for each in await sessions.all_of(table.tx) if each.id == session_id), None)
    came = await sessions.characters_of(table, session) if session else []
    left = [each for each in came if not table.get(each.id) and each.record.value.admitted]
    if left:
        await table.tx.load_whole_table()
    done = {each.value.character for each in table.tx.all(LastAdvance) if each.value.session >= session_id}
    return [each for each in left if each.sheet.is_alive and each.id not in done]


def _enter(table: EotwTable, chosen: Mapping[FeatureKind, str]) -> None:
    record = table.pressed(Advancing)
    before, character = record.value, table.require(record.value.character)
    choice = replace(
        before,
        positive=chosen.get("positive", before.positive),
        negative=chosen.get("negative", before.negative),
    )
    if choice == before:
        raise Refusal("nothing-changed")
    advancement.require_possible(table, choice)
    record.value = choice
    advancement.log_entered(table, character)


def _waiting(table: EotwTable) -> list[Record[Advancing]]:
    living = {each.id for each in table.players if each.sheet.is_alive}
    return [record for record in table.tx.all(Advancing) if record.value.character in living]


def _shown(table: EotwTable) -> list[Record[Advancing]]:
    """Those that wait for a GM, and the one under discussion: players need not wait to go on to the next."""
    waiting = _waiting(table)
    discussed = next((record for record in waiting if not record.value.is_complete), None)
    return [record for record in waiting if record.value.is_complete or record is discussed]


def _key(record: Record[Advancing]) -> str:
    return f"advancing {record.id}"


def _fingerprint(choice: Advancing) -> str:
    """A GM confirms the choice that they saw, and not one that has just replaced it."""
    return fingerprint(repr(choice.features))


def _card(table: EotwTable, record: Record[Advancing]) -> Card:
    choice, character = record.value, table.require(record.value.character)
    chosen = {kind: name for name, kind in choice.features}
    lines: list[Text | None] = [_line(character, kind, chosen.get(kind, "")) for kind in KINDS]
    lines += advancement.doubts(table, choice)
    buttons = [
        Button(phrase("button-new-feature"), "eotw.advance.type", record.id),
        Button(phrase("button-skip"), "eotw.advance.skip", record.id),
    ]
    if choice.is_complete:
        lines.append(phrase("eotw-advance-awaits-gm"))
        buttons.insert(
            0,
            Button(
                phrase("button-confirm"), "eotw.advance.confirm", record.id, _fingerprint(choice), "success"
            ),
        )
        awaited = list(table.ctx.gm_ids)
    else:
        to_come = table.among(each.value.character for each in _waiting(table) if each not in _shown(table))
        lines += [
            phrase("eotw-advance-how"),
            small(phrase("eotw-advance-next", who=names_of(to_come))) if to_come else None,
        ]
        awaited = table.pings(table.players)
    if advanced := advancement.advanced_for(table, choice.session):
        lines.append(small(phrase("eotw-advance-done", who=names_of(advanced))))
    menus = [_menu(record, character, kind, chosen.get(kind, "")) for kind in KINDS]
    title = phrase("eotw-advance-title", who=character.name)
    return Card(title, lines, [*menus, buttons], "waiting", _key(record), nudges=awaited)


def _line(character: EotwCharacter, kind: FeatureKind, name: str) -> Text:
    """With what confirming it would do."""
    label = phrase(f"eotw-advance-{kind}")
    if not name:
        return captioned(label, phrase("eotw-advance-undecided"))
    effect = phrase("eotw-advance-gained")
    if known := character.sheet.feature(name):
        can_move = growth.movable(character.sheet, known.category, growth.DIRECTIONS[kind])
        key = f"eotw-advance-moves-{kind}" if can_move else "eotw-advance-stays"
        effect = phrase(key, category=_labels.name_of(known.category))
    return captioned(label, with_detail(bold(name), effect))


def _menu(record: Record[Advancing], character: EotwCharacter, kind: FeatureKind, chosen: str) -> Menu:
    held = {names.fold(each.name): each.name for each in character.sheet.features if each.kind == kind}
    options = [Option(name, name, folded == names.fold(chosen)) for folded, name in held.items()]
    return Menu(phrase(f"eotw-advance-pick-{kind}"), "eotw.advance.pick", options, record.id, kind)
