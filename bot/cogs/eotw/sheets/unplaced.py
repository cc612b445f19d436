"""Asking a sheet's owner where its unplaced text belongs."""

from collections.abc import Sequence

from bot import limits
from bot.cogs.characters import seating
from bot.cogs.characters.editing import require_open_numbers
from bot.cogs.eotw import _labels
from bot.cogs.eotw.documents import EotwCharacter
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import press
from bot.limits import excerpt
from bot.phrases import Text, phrase
from bot.rules.eotw.editing import PLACES, Place, placed
from bot.rules.eotw.sheet import Sheet, Unplaced
from bot.table.action_log import log_action
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.events import Action
from bot.table.read_context import ReadContext
from bot.ui.cards import Button, Card, Field, Form, Menu, Option, fingerprint
from bot.ui.formatting import captioned

_MENDED_BY_REWORDING = ("too-long", "eotw-read-brackets", "out-of-range", "name-empty")


class UnplacedText(Cog):
    @press("eotw.place")
    async def place(self, ctx: Context) -> None:
        """Place the first unplaced line. One that is too long for a name opens a form first."""
        character = await seating.pressed_sheet(ctx)
        if character.owner != ctx.caller.id:
            raise Refusal("not-yours", who=character.name)
        as_asked, _, key = ctx.press.arg.partition(" ")
        sheet = character.sheet
        if not sheet.unplaced or as_asked != _fingerprint(sheet):
            ctx.reply_private(_next_card(ctx, character))
            return
        place = next(place for place in PLACES if place.key in (key, *ctx.press.values))
        text = ctx.press.fields.get("text", sheet.unplaced[0].text)
        try:
            after = placed(sheet, place, text)
        except Refusal as refusal:
            if ctx.press.fields or refusal.phrase.key not in _MENDED_BY_REWORDING:
                raise
            ctx.open(_rewording_form(character, place))
            return
        if place.part == "feature" and not ctx.is_gm:
            await require_open_numbers(ctx, character, after)
        character.save(after)
        edited = Action(text=phrase("deed-edited", who=character.name), kind="setup")
        if place.part.startswith("discard") or character.record.value.place != "seated":
            log_action(ctx, edited)
        else:
            publish(ctx, edited, [character])
        ctx.reply_private(_next_card(ctx, character))


def question(ctx: ReadContext, character: EotwCharacter) -> list[Text]:
    """For a private card."""
    if character.owner != ctx.caller.id or not character.sheet.unplaced:
        return []
    first, *others = character.sheet.unplaced
    lines: list[Text] = [phrase("eotw-unplaced-ask", text=_label(first))]
    if others:
        lines.append(phrase("eotw-unplaced-others", lines=tuple(excerpt(each.text) for each in others)))
    return lines


def menu(ctx: ReadContext, character: EotwCharacter) -> Sequence[Menu]:
    """It holds none of the text."""
    sheet = character.sheet
    if character.owner != ctx.caller.id or not sheet.unplaced:
        return []
    places = [place for place in PLACES if place.part != "discard-all" or len(sheet.unplaced) > 1]
    options = [Option(_place_label(place), place.key) for place in places]
    return [Menu(phrase("eotw-unplaced-where"), "eotw.place", options, character.id, _fingerprint(sheet))]


def _label(unplaced: Unplaced) -> Text:
    return captioned(unplaced.heading, unplaced.text) if unplaced.heading else unplaced.text


def _place_label(place: Place) -> Text:
    if place.category and place.kind:
        return phrase(f"eotw-place-{place.kind}", category=_labels.name_of(place.category))
    if place.category:
        return phrase("eotw-trauma-private", category=_labels.name_of(place.category))
    return phrase(f"eotw-place-{place.part}")


def _fingerprint(sheet: Sheet) -> str:
    """An older menu was about another line, which may be a private one."""
    return fingerprint(repr(sheet.unplaced))


def _next_card(ctx: Context, character: EotwCharacter) -> Card:
    show = Button(phrase("button-sheet"), "char.show", character.id)
    lines = question(ctx, character) or [phrase("eotw-unplaced-done")]
    return Card(character.name, lines, [*menu(ctx, character), [show]], pager=show)


def _rewording_form(character: EotwCharacter, place: Place) -> Form:
    arg = f"{_fingerprint(character.sheet)} {place.key}"
    button = Button(phrase("button-edit"), "eotw.place", character.id, arg)
    label = phrase("eotw-field-reword", limit=limits.NAME)
    box = Field("text", label, character.sheet.unplaced[0].text, required=True)
    return Form(_place_label(place), [box], button, button)
