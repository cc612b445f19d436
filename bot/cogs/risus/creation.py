"""The questions that make a character."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot import limits
from bot.cogs.creation.questions import NAME_QUESTION, Dialogue, Entry, Marks, Prompt, Question, text_question
from bot.cogs.risus.documents import RisusDraft, rules_of
from bot.cogs.risus.sheets import over_limits
from bot.errors import Refusal
from bot.phrases import Text, joined, phrase
from bot.rules.risus import checks
from bot.rules.risus.checks import Pool
from bot.rules.risus.sheet import Sheet, Trait, checked_traits
from bot.rules.risus.text import read_traits
from bot.table.read_context import ReadContext
from bot.ui.cards import Option
from bot.ui.formatting import bold, percent, with_detail

_MOST_EXPLAINED = 5  # Dice. A house rule can allow more than fit in a line.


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
    return joined(bold(f"{trait.name} {trait.dice}"), chances, summon, trait.note)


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


def _ask_for_dice(ctx: ReadContext, sheet: Sheet, waiting: Entry | None) -> Prompt | None:
    if waiting is None:
        return None
    # With none left, any number is offered: the player will take dice from another trait.
    most = min(rules_of(ctx).cap, _left(ctx, sheet)) if _left(ctx, sheet) > 0 else rules_of(ctx).cap
    options = [Option(dice, str(dice)) for dice in range(1, most + 1)]
    return Prompt(phrase("risus-how-many-dice", trait=waiting.name), options, _chances(ctx))


def _entry(trait: Trait) -> Entry:
    return Entry("traits", trait.name, trait.dice, {"note": trait.note, "summon": trait.summon})


def _read(text: str) -> list[Entry]:
    """Only what is stated, so that a trait typed again keeps its note."""
    entries = map(_entry, read_traits(text))
    return [
        replace(each, details={key: value for key, value in each.details.items() if value})
        for each in entries
    ]


def _trait(entry: Entry) -> Trait:
    dice, note = int(entry.value or 0), limits.note(str(entry.details.get("note", "")))
    if dice < 1:
        raise Refusal("risus-trait-needs-a-die", trait=limits.excerpt(entry.name))
    return Trait(limits.name(entry.name), dice, dice, note, bool(entry.details.get("summon")))


def _write(ctx: ReadContext, sheet: Sheet, entries: Sequence[Entry]) -> Sheet:
    return replace(sheet, traits=checked_traits(map(_trait, entries)) if entries else ())


def _label(ctx: ReadContext, entry: Entry) -> Text:
    summon = phrase("risus-summon") if entry.details.get("summon") else None
    detail = joined(summon, limits.excerpt(str(entry.details.get("note", ""))))
    name = joined(entry.name, entry.value, by=" ")
    return with_detail(name, detail)


DIALOGUE = Dialogue[Sheet](
    draft=RisusDraft,
    blank=Sheet(),
    questions=[
        NAME_QUESTION,
        text_question("description", limits.description),
        Question(
            "traits",
            part="traits",
            entries=lambda sheet: list(map(_entry, sheet.traits)),
            write=_write,
            label=_label,
            echo=_traits_echo,
            answered=lambda sheet: bool(sheet.traits),
            read=_read,
            prompt=_ask_for_dice,
            total=lambda ctx: rules_of(ctx).dice,
            marks=Marks("summon", lambda entry, number: entry.name),
            required=True,
            repeats=True,
        ),
    ],
    topics=("description", "traits", "summon", "pump", "dice-limits", "dice"),
    figures=_figures,
)
