"""Gaining and losing traumas: /trauma add, remove and convert, and Check wounds."""

from bot.cogs.eotw import _labels, modifiers
from bot.cogs.eotw.documents import CanCheckWounds, Conversion, EotwCharacter, EotwSeat, EotwTable, table_of
from bot.cogs.eotw.modifiers import OwnTrauma
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import after_action, always, command, press
from bot.framework.options import Playable
from bot.phrases import Text, phrase
from bot.reading.text import Typed
from bot.rules.eotw import traumas
from bot.rules.eotw.sheet import CATEGORIES, Category, Trauma
from bot.rules.eotw.text import trauma_names
from bot.table import once_public
from bot.table.announcements import publish_action
from bot.table.context import Context
from bot.table.participants import fight_of
from bot.table.pickers import open_picker, pressed_picker
from bot.table.private_text import names_private_text
from bot.ui.cards import Button, Card, notice


class Traumas(Cog):
    @command("trauma add", private_options=always)
    async def add(
        self,
        ctx: Context,
        who: Playable,
        category: Category,
        severity: int,
        name: str = "",
        private: bool = False,
    ) -> None:
        character = table_of(ctx).actor(who)
        last = traumas.would_be_last(character.sheet, category)
        name, private = _read_name(name, private)
        character.save(traumas.add_trauma(character.sheet, Trauma(name, category, severity, private)))
        ctx.reply_private(
            notice(phrase("eotw-trauma-added", who=character.name), _warning(category) if last else None)
        )
        publish_action(ctx, phrase("eotw-deed-trauma", who=character.name))

    @command("trauma remove", private_options=names_private_text)
    async def remove(self, ctx: Context, who: Playable, trauma: OwnTrauma) -> None:
        table = table_of(ctx)
        ctx.require_gm()
        character = table.named(who)
        index = modifiers.find_trauma(ctx, character, trauma)
        character.save(traumas.replace_trauma(character.sheet, index, None))
        publish_action(ctx, phrase("deed-adjusted", who=character.name))

    @command("trauma convert")
    async def convert(
        self,
        ctx: Context,
        category: Category,
        name: str = "",
        who: Playable | None = None,
        private: bool = False,
    ) -> None:
        """Turn a category's stress into a trauma."""
        table = table_of(ctx)
        character, (name, private) = table.actor(who), _read_name(name, private)
        ctx.out.hides_options = private and bool(name)
        _convert(table, Conversion(character=character.id, category=category, name=name, private=private))

    @press("eotw.wounds", reads=True)
    async def check_wounds(self, ctx: Context) -> None:
        """Show what the presser could convert."""
        table = table_of(ctx)
        character = table.presser([c for c in table.players if c.sheet.is_alive], "not-awaited")
        _require_wound_check(table, character)
        ctx.reply_private(_wounds(character))

    @press("eotw.convert")
    async def convert_pressed(self, ctx: Context) -> None:
        table = table_of(ctx)
        character = table.require_controlled(ctx.press.record_id)
        category = next(each for each in CATEGORIES if each == ctx.press.arg)
        if _convert(table, Conversion(character=character.id, category=category, name="")):
            ctx.reply_private(_wounds(character))

    @press("eotw.convert.confirm", "eotw.convert.cancel")
    async def confirm(self, ctx: Context) -> None:
        """Confirm or cancel a third trauma."""
        table = table_of(ctx)
        record, character = pressed_picker(table, Conversion)
        conversion = record.value
        record.remove()
        if ctx.press.verb == "eotw.convert.cancel":
            ctx.reply_private(_wounds(character))
        else:
            _convert(table, conversion, confirmed=True)

    @after_action("eotw")
    async def end_wound_checks_of_fighters(self, ctx: Context) -> None:
        """However they came to be in the fight; and leaving it does not give the chance back."""
        for record in ctx.tx.all(CanCheckWounds):
            if fight_of(ctx, record.value.character):
                record.remove()

    @after_action("eotw")
    async def withhold_names_made_private(self, ctx: Context) -> None:
        for seat in ctx.tx.touched():
            if isinstance(seat.latest, EotwSeat):
                before = seat.original.sheet.traumas if seat.original else ()
                await once_public.follow(ctx.tx, seat, traumas.renamings(before, seat.latest.sheet.traumas))


def _read_name(typed: str, private: bool) -> tuple[str, bool]:
    name, marked_private = trauma_names.read_name(Typed.of(typed), private=private)
    return name.text, private or marked_private


def _warning(category: Category) -> Text:
    return phrase("eotw-third-trauma", category=_labels.name_of(category))


def _require_wound_check(table: EotwTable, character: EotwCharacter) -> None:
    if table.ctx.is_gm:
        return
    if fight_of(table.ctx, character.id):
        raise Refusal("eotw-no-respite-in-fight", who=character.name)
    if not table.ctx.about(CanCheckWounds, character.id):
        raise Refusal("eotw-no-respite", who=character.name)


def _convert(table: EotwTable, conversion: Conversion, *, confirmed: bool = False) -> bool:
    """False if it now waits for Confirm."""
    character, category = table.require(conversion.character), conversion.category
    _require_wound_check(table, character)
    converted = traumas.convert(character.sheet, category, conversion.name, conversion.private)
    if traumas.would_be_last(character.sheet, category) and not confirmed:
        record = open_picker(table, conversion)
        buttons = [
            Button(phrase("button-confirm"), "eotw.convert.confirm", record.id, style="danger"),
            Button(phrase("button-cancel"), "eotw.convert.cancel", record.id),
        ]
        table.ctx.reply_private(
            Card(character.name, [_preview(character, category), _warning(category)], [buttons])
        )
        return False
    character.save(converted)
    hints = [phrase("small", text=phrase("eotw-some-untreated"))] if converted.is_alive else []
    publish_action(table.ctx, phrase("eotw-deed-converted", who=character.name), (), *hints)
    return True


def _preview(character: EotwCharacter, category: Category) -> Text:
    severity = traumas.convert(character.sheet, category).traumas[-1].severity
    return phrase(
        "eotw-preview",
        category=_labels.name_of(category),
        stress=character.sheet.stress(category),
        severity=severity,
    )


def _wounds(character: EotwCharacter) -> Card:
    sheet = character.sheet
    lines: list[Text] = []
    buttons = []
    for category in (category for category in CATEGORIES if sheet.stress(category)):
        try:
            lines.append(_preview(character, category))
        except Refusal as refusal:
            lines.append(refusal.phrase)
            continue
        if traumas.would_be_last(sheet, category):
            lines.append(_warning(category))
        label = phrase("button-convert", category=_labels.name_of(category))
        buttons.append(Button(label, "eotw.convert", character.id, category, "primary"))
    if any(not trauma.name for trauma in sheet.traumas):
        buttons.append(Button(phrase("button-name-traumas"), "edit.open", character.id, "traumas"))
    return Card(
        character.name, [*lines, phrase("eotw-wounds-help" if lines else "eotw-no-stress")], [buttons]
    )
