"""A sheet in words."""

from functools import lru_cache

from bot.cogs.eotw import _labels
from bot.cogs.eotw.documents import EotwCharacter, EotwSeat, today
from bot.cogs.eotw.sheets import unplaced
from bot.cogs.things.documents import who_gave
from bot.phrases import Text, joined, phrase
from bot.rules.eotw import editing
from bot.rules.eotw.sheet import CATEGORIES, Category, Gear, Sheet, defensive, offensive
from bot.rules.eotw.stress import full_tracks
from bot.table.game import Condition
from bot.table.read_context import ReadContext
from bot.ui.formatting import bold, captioned, small


def values_line(sheet: Sheet, category: Category) -> Text:
    values = (
        joined(_labels.name_of(stat), sheet.value(stat), by=" ")
        for stat in (offensive(category), defensive(category))
    )
    return captioned(bold(_labels.name_of(category)), tuple(values))


def _given_by(character: EotwCharacter, gear: Gear) -> Text | None:
    seat = character.record.value
    shares = seat.shares.get(gear.id, ()) if isinstance(seat, EotwSeat) else ()
    return small(who_gave(shares)) if gear.uses and any(share.giver for share in shares) else None


def sheet_lines(ctx: ReadContext, character: EotwCharacter) -> list[Text | None]:
    sheet, own = character.sheet, character.owner == ctx.caller.id
    lines: list[Text | None] = [*unplaced.question(ctx, character), _labels.status_of(sheet)]
    if sheet.npc:
        lines.append(
            phrase("eotw-npc-line", damage=sheet.npc.damage, armor=sheet.npc.armor, limit=sheet.npc.limit)
        )
    for category in CATEGORIES:
        lines += [values_line(sheet, category), _labels.track_line(sheet, category, named=False)]
        features = tuple(_labels.feature_label(each) for each in sheet.features if each.category == category)
        lines.append(features or None)
    if sheet.equipment:
        lines.append(phrase("eotw-heading-equipment"))
    for gear in sheet.equipment:
        lines += [_labels.gear_label(gear), _given_by(character, gear)]
    if sheet.traumas:
        lines.append(phrase("eotw-heading-traumas"))
    return lines + [_labels.trauma_line(t, today(ctx), own=own) for t in sheet.traumas]


def _stress_in_brief(sheet: Sheet) -> tuple[Text, ...]:
    stressed = (category for category in CATEGORIES if sheet.stress(category))
    return tuple(
        joined(_labels.name_of(each), f"{sheet.stress(each)}/{sheet.limit}", by=" ") for each in stressed
    )


@lru_cache(maxsize=256)  # Each action in a fight asks after everyone in it, several times.
def condition(sheet: Sheet) -> Condition:
    stress = _stress_in_brief(sheet)
    tracks = phrase("eotw-board-stress", tracks=stress) if stress else phrase("eotw-unhurt")
    return Condition(
        joined(_labels.status_of(sheet), tracks),
        harm=sum(sheet.tracks),
        in_danger=sheet.is_on_last_row,
        down=None if sheet.can_be_targeted else _labels.status_of(sheet),
        unbeaten=not full_tracks(sheet) if sheet.npc else sheet.is_alive and not any(sheet.tracks),
    )


def summary(ctx: ReadContext, character: EotwCharacter) -> Text:
    sheet = character.sheet
    stress = _stress_in_brief(sheet)
    clocks = (
        joined(_labels.trauma_title(t), _labels.clock(t, today(ctx)), by=" ")
        for t in sheet.traumas
        if t.treatment
    )
    return joined(
        _labels.status_of(sheet),
        _labels.values_in_brief(sheet),
        captioned(phrase("eotw-stress-title"), stress) if stress else None,
        phrase("eotw-trauma-count", count=len(sheet.traumas)) if sheet.traumas else None,
        *clocks,
    )


def remarks(ctx: ReadContext, sheet: Sheet) -> list[Text]:
    short = tuple(
        _labels.name_of(category) for category in CATEGORIES if editing.missing_kinds(sheet, category)
    )
    return [phrase("eotw-features-short", categories=short)] if short else []
