"""Gaining and losing traumas: /trauma add, remove and convert, and Check wounds."""

from bot.cogs.eotw import _labels, _modifiers
from bot.cogs.eotw._documents import Conversion, EotwTable, Respite, Survivor, table_of
from bot.cogs.eotw._modifiers import OwnTrauma
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command, press
from bot.framework.options import Playable
from bot.phrases import Text, say
from bot.play.announcements import deed
from bot.play.context import Call
from bot.play.pickers import open_picker, pressed_picker
from bot.rules.eotw import traumas
from bot.rules.eotw.sheet import CATEGORIES, Category, Trauma
from bot.ui.cards import Button, Card, notice


class Traumas(Cog):
    @command("trauma add")
    async def add(
        self,
        call: Call,
        who: Playable,
        category: Category,
        severity: int,
        name: str = "",
        private: bool = False,
    ) -> None:
        character = table_of(call).actor(who)
        last = traumas.would_be_last(character.sheet, category)
        character.save(traumas.add_trauma(character.sheet, Trauma(name, category, severity, private)))
        call.out.discreet = True
        call.whisper(
            notice(say("eotw-trauma-added", who=character.name), _warning(category) if last else None)
        )
        deed(call, say("eotw-deed-trauma", who=character.name))

    @command("trauma remove")
    async def remove(self, call: Call, who: Playable, trauma: OwnTrauma) -> None:
        table = table_of(call)
        call.require_gm()
        character = table.named(who)
        character.save(
            traumas.replace_trauma(
                character.sheet, _modifiers.find(call, character, Trauma, trauma).index, None
            )
        )
        deed(call, say("deed-adjusted", who=character.name))

    @command("trauma convert")
    async def convert(
        self, call: Call, category: Category, name: str = "", who: Playable | None = None
    ) -> None:
        table = table_of(call)
        _convert(table, table.actor(who), category, name)

    @press("eotw.wounds", reads=True)
    async def check_wounds(self, call: Call) -> None:
        table = table_of(call)
        character = table.presser([c for c in table.players if c.sheet.status != "dead"], "not-awaited")
        _require_respite(table, character)
        call.whisper(_wounds(character))

    @press("eotw.convert")
    async def convert_pressed(self, call: Call) -> None:
        table = table_of(call)
        character = table.controlled(table.require(call.press.record))
        if _convert(table, character, next(c for c in CATEGORIES if c == call.press.arg), ""):
            call.whisper(_wounds(character))

    @press("eotw.convert.confirm", "eotw.convert.cancel")
    async def confirm(self, call: Call) -> None:
        table = table_of(call)
        record, character = pressed_picker(table, Conversion)
        conversion = record.value
        record.remove()
        if call.press.verb == "eotw.convert.cancel":
            call.whisper(_wounds(character))
        else:
            _convert(table, character, conversion.category, conversion.name, confirmed=True)


def _warning(category: Category) -> Text:
    return say("eotw-third-trauma", category=_labels.name_of(category))


def _require_respite(table: EotwTable, character: Survivor) -> None:
    if not table.call.is_gm and all(
        record.value.character != character.id for record in table.tx.all(Respite)
    ):
        raise Refusal("eotw-no-respite", who=character.name)


def _convert(
    table: EotwTable, character: Survivor, category: Category, name: str, *, confirmed: bool = False
) -> bool:
    """False if it now waits for Confirm."""
    _require_respite(table, character)
    converted = traumas.convert(character.sheet, category, name)
    if traumas.would_be_last(character.sheet, category) and not confirmed:
        record = open_picker(table, Conversion(character=character.id, category=category, name=name))
        buttons = [
            Button(say("button-confirm"), "eotw.convert.confirm", record.id, style="danger"),
            Button(say("button-cancel"), "eotw.convert.cancel", record.id),
        ]
        table.call.whisper(
            Card(character.name, [_preview(character, category), _warning(category)], [buttons])
        )
        return False
    character.save(converted)
    deed(table.call, say("eotw-deed-converted", who=character.name))
    return True


def _preview(character: Survivor, category: Category) -> Text:
    severity = traumas.convert(character.sheet, category).traumas[-1].severity
    return say(
        "eotw-preview",
        category=_labels.name_of(category),
        stress=character.sheet.stress(category),
        severity=severity,
    )


def _wounds(character: Survivor) -> Card:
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
        label = say("button-convert", category=_labels.name_of(category))
        buttons.append(Button(label, "eotw.convert", character.id, category, "primary"))
    if any(not trauma.name for trauma in sheet.traumas):
        buttons.append(Button(say("button-name-traumas"), "edit.open", character.id, "traumas"))
    return Card(character.name, [*lines, say("eotw-wounds-help" if lines else "eotw-no-stress")], [buttons])
