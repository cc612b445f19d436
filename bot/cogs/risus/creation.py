"""The questions that make a character."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from bot.cogs.creation.questions import Dialogue, Entry, Marks, Prompt, Question, Tapping, name_question
from bot.cogs.risus.documents import RisusDraft, rules_of
from bot.cogs.risus.sheets import over_limits
from bot.errors import Refusal
from bot.phrases import Text, joined, phrase
from bot.reading.talk.sentences import only_numbers, says_the_rest
from bot.rules.risus import checks, editing, spoken
from bot.rules.risus.checks import Pool
from bot.rules.risus.sheet import Sheet, Trait
from bot.rules.risus.spoken import moved_dice
from bot.table.read_context import ReadContext
from bot.ui.cards import Option
from bot.ui.formatting import percent

_MOST_EXPLAINED = 5  # Dice. A house rule can allow more than fit in a line.
_THE_REST = "rest"


def _chance(dice: int, difficulty: int) -> Text:
    return percent(checks.check_chance([Pool(dice)], difficulty))


def _chances(ctx: ReadContext) -> Text:
    sizes = range(1, min(rules_of(ctx).cap, _MOST_EXPLAINED) + 1)
    each = (
        phrase("risus-dice-buy", dice=dice, easy=_chance(dice, 1), hard=_chance(dice, 2)) for dice in sizes
    )
    return phrase("risus-dice-buy-all", chances=joined(*each))


def _figures(ctx: ReadContext) -> Mapping[str, Text]:
    rules = rules_of(ctx)
    return {"dice": rules.dice, "traits": rules.traits, "cap": rules.cap, "chances": _chances(ctx)}


def _trait_line(trait: Trait) -> Text:
    chances = phrase("risus-trait-chances", easy=_chance(trait.dice, 1), hard=_chance(trait.dice, 2))
    summon = phrase("risus-summon") if trait.summon else None
    return joined(phrase("bold", text=f"{trait.name} {trait.dice}"), chances, summon, trait.note)


def _traits_echo(ctx: ReadContext, sheet: Sheet) -> list[Text]:
    if not sheet.traits:
        return []
    problems = [phrase("draft-problem", problem=excess) for excess in over_limits(ctx, sheet)]
    spent = phrase(
        "risus-dice-spent", total=sheet.total_dice, limit=rules_of(ctx).dice, left=_left(ctx, sheet)
    )
    return [*map(_trait_line, sheet.traits), *(problems or [spent])]


def _left(ctx: ReadContext, sheet: Sheet) -> int:
    return rules_of(ctx).dice - sheet.total_dice


def _ask_for_dice(ctx: ReadContext, sheet: Sheet, name: str) -> Prompt | None:
    if not name:
        return None
    # With none left, any number is offered: the player will take dice from another trait.
    most = min(rules_of(ctx).cap, _left(ctx, sheet)) if _left(ctx, sheet) > 0 else rules_of(ctx).cap
    options = [Option(dice, str(dice)) for dice in range(1, most + 1)]
    return Prompt(phrase("risus-how-many-dice", trait=name), options, _chances(ctx))


def _typed_dice(text: str) -> list[str]:
    return [_THE_REST] if says_the_rest(text) else [str(dice) for dice in only_numbers(text)]


def _with_dice(ctx: ReadContext, sheet: Sheet, name: str, value: str) -> Sheet:
    if value != _THE_REST:
        return editing.with_dice(sheet, name, int(value))
    left = _left(ctx, sheet)
    if not 0 < left <= rules_of(ctx).cap:
        raise Refusal("draft-rest-does-not-fit", left=max(left, 0))
    return editing.with_dice(sheet, name, left)


def _entries(sheet: Sheet) -> list[Entry[Sheet]]:
    return [
        Entry(
            trait.name, editing.with_dice(sheet, trait.name, 0), partial(spoken.changed_trait, sheet, trait)
        )
        for trait in sheet.traits
    ]


def _summon_options(sheet: Sheet) -> list[Option]:
    return [Option(trait.name, trait.name, trait.summon) for trait in sheet.traits]


def _with_summons(sheet: Sheet, ticked: Sequence[str]) -> Sheet:
    return replace(sheet, traits=tuple(replace(trait, summon=trait.name in ticked) for trait in sheet.traits))


DIALOGUE = Dialogue[Sheet](
    draft=RisusDraft,
    blank=Sheet(),
    questions=[
        name_question(spoken.with_first_description),
        Question(
            "description",
            hear=lambda ctx, sheet, typed: spoken.hear_description(sheet, typed),
            echo=lambda ctx, sheet: sheet.description.splitlines(),
            answered=lambda sheet: bool(sheet.description),
        ),
        Question(
            "traits",
            hear=lambda ctx, sheet, typed: spoken.hear_traits_and_the_rest(sheet, typed, rules_of(ctx)),
            echo=_traits_echo,
            answered=lambda sheet: bool(sheet.traits),
            required=True,
            repeats=True,
            suspects=spoken.lists_traits,
            entries=_entries,
            amends=lambda sheet, typed: spoken.swapped_dice(sheet, typed) or moved_dice(sheet, typed),
            tapping=Tapping(_ask_for_dice, _with_dice, _typed_dice),
            marks=Marks(_summon_options, _with_summons),
        ),
    ],
    topics={topic: f"topic-{topic}" for topic in ("summon", "pump", "dice-limits", "dice", "traits")},
    figures=_figures,
    unfinished=lambda ctx, sheet: _left(ctx, sheet) > 0,
)
