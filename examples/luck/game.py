"""Luck, as the shared cogs see it."""

from bot.cogs.characters.parts import Formats
from bot.cogs.creation.questions import NAME_QUESTION, Dialogue
from bot.cogs.fights.lineups import Fighting
from bot.phrases import Text, phrase
from bot.table.game import Condition, Game
from bot.table.read_context import ReadContext
from examples.luck import board, rolls, rules
from examples.luck.documents import LuckDraft, LuckSeat
from examples.luck.rules import Sheet


def _luck_left(sheet: Sheet) -> Text:
    return phrase("luck-left", luck=sheet.luck)


def _condition(ctx: ReadContext, sheet: Sheet) -> Condition:
    return Condition(
        _luck_left(sheet),
        harm=rules.FULL_LUCK - sheet.luck,
        in_danger=sheet.luck == 1,
        down=None if sheet.luck else phrase("luck-out"),
    )


LUCK = Game[Sheet](
    key="luck",
    seat=LuckSeat,
    sheet_lines=lambda ctx, character: [_luck_left(character.sheet)],
    summary=lambda ctx, character: _luck_left(character.sheet),
    condition=_condition,
    parts=[
        Formats(
            recognizes=rules.looks_like_sheet,
            read_text=rules.read_text,
            read_file=rules.read_file,
            write_text=lambda sheet, language: rules.write_text(sheet),
            write_file=rules.write_file,
        ),
        Dialogue(LuckDraft, Sheet(), [NAME_QUESTION]),
        Fighting(board.open_fight),
    ],
)

LUCK_COGS = (rolls.LuckRolls, board.LuckFights)
