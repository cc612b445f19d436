"""The questions that make a character."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cogs.risus._documents import RisusDraft, rules_of
from bot.cogs.risus.sheets._card import over_limits, trait_line
from bot.phrases import Text, phrase
from bot.play.game import Dialogue, Question, name_question
from bot.play.read_context import ReadContext
from bot.rules import limits
from bot.rules.risus import editing, text
from bot.rules.risus.sheet import Sheet
from bot.ui.cards import Option


def _traits_echo(ctx: ReadContext, sheet: Sheet) -> list[Text]:
    if not sheet.traits:
        return []
    allowed = rules_of(ctx).dice
    problems = [phrase("draft-problem", problem=excess) for excess in over_limits(ctx, sheet)]
    spent = phrase("risus-dice-spent", total=sheet.total_dice, limit=allowed, left=allowed - sheet.total_dice)
    return [*map(trait_line, sheet.traits), *(problems or [spent])]


def _summon_options(sheet: Sheet) -> list[Option]:
    return [Option(trait.name, trait.name, trait.summon) for trait in sheet.traits]


def _with_summons(sheet: Sheet, ticked: Sequence[str]) -> Sheet:
    return replace(sheet, traits=tuple(replace(trait, summon=trait.name in ticked) for trait in sheet.traits))


DIALOGUE = Dialogue[Sheet](
    draft=RisusDraft,
    blank=Sheet(),
    questions=[
        name_question(),
        Question(
            "description",
            read=lambda ctx, sheet, typed: replace(sheet, description=limits.description(typed)),
            echo=lambda ctx, sheet: sheet.description.splitlines(),
            answered=lambda sheet: bool(sheet.description),
        ),
        Question(
            "traits",
            read=lambda ctx, sheet, typed: editing.add_traits(sheet, text.read_traits(typed)),
            echo=_traits_echo,
            answered=lambda sheet: bool(sheet.traits),
            required=True,
            repeats=True,
            guide=lambda ctx: {name: getattr(rules_of(ctx), name) for name in ("dice", "traits", "cap")},
            marks=(_summon_options, _with_summons),
        ),
    ],
)
