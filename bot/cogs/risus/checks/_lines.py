"""A check typed as one line: `Swordplay pump 1 vs 2`."""

from dataclasses import replace

from bot.cogs.risus import _options
from bot.cogs.risus._documents import Picker, RequestedCheck, RisusCharacter, table_of
from bot.cogs.risus.checks.checks import advised, roll_check
from bot.play import roll_requests
from bot.play.context import Context
from bot.play.game import RollLines
from bot.play.read_context import ReadContext
from bot.rules import roll_lines
from bot.rules.risus.sheet import Sheet
from bot.rules.roll_lines import Name, RollLine
from bot.vocabulary import words


def _read(ctx: ReadContext, character: RisusCharacter, text: str) -> RollLine | None:
    traits = [Name(trait.name, trait.name) for trait in character.sheet.traits]
    no_trait = [Name(word, "", whole_only=True) for word in words("line-no-trait")]
    items = [Name(name, str(record.id)) for name, record in _options.rewards_of(ctx, character)]
    return roll_lines.read(text, [*traits, *no_trait], items)


def _roll(ctx: Context, character: RisusCharacter, line: RollLine) -> None:
    table = table_of(ctx)
    declared = Picker(
        character=character.id,
        purpose="check",
        difficulty=advised(ctx, line.difficulty),
        pump=line.pump,
        bonus=line.plus - line.minus,
        items=tuple(map(int, line.assets)),
        note=line.note,
        secret=line.secret,
    )
    part = roll_requests.answered_by_line(
        table, RequestedCheck, character, line, lambda asked: line.difficulty in (None, asked.difficulty)
    )
    if part:
        asked = part.value
        declared = replace(
            declared,
            request=asked.request,
            difficulty=asked.difficulty,
            note=line.note or asked.note,
            secret=asked.secret,
        )
        roll_requests.answer(table, part.id)
    roll_check(table, declared, declared.choice(line.subject or None))


ROLL_LINES = RollLines[Sheet](lambda ctx, sheet: [trait.name for trait in sheet.traits], _read, _roll)
