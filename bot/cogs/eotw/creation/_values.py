"""The question about the six values, which can be typed at once or tapped one at a time."""

from dataclasses import replace

from bot.cogs.creation.questions import Prompt, Question, Tapping
from bot.cogs.eotw import _labels
from bot.cogs.eotw._documents import rules_of
from bot.errors import Refusal
from bot.phrases import Text, joined, phrase
from bot.reading.talk.sentences import closing_number, only_numbers, says_the_rest
from bot.rules.eotw import editing, spoken
from bot.rules.eotw.sheet import CREATION_POINTS, STATS, Sheet, Stat
from bot.table.read_context import ReadContext
from bot.ui.cards import Option

_START_OVER = "over"
_THE_REST = "rest"


def _next_stat(sheet: Sheet) -> Stat | None:
    return next((stat for stat in STATS if stat not in spoken.values_so_far(sheet)), None)


def _echo(ctx: ReadContext, sheet: Sheet) -> list[Text]:
    if not (chosen := spoken.values_so_far(sheet)):
        return []
    values = tuple(joined(_labels.name_of(stat), value, by=" ") for stat, value in chosen.items())
    if _next_stat(sheet):
        return [values, phrase("eotw-points-spent", total=sum(chosen.values()), points=CREATION_POINTS)]
    try:
        editing.with_new_values(sheet, sheet.values, rules_of(ctx))
    except Refusal as refusal:
        return [values, phrase("draft-problem", problem=refusal.phrase)]
    return [values]


def _prompt(ctx: ReadContext, sheet: Sheet, _: str) -> Prompt:
    start_over = Option(phrase("button-start-over"), _START_OVER)
    stat = _next_stat(sheet)
    if stat is None or not (possible := spoken.possible_values(sheet, rules_of(ctx))):
        return Prompt(phrase("eotw-change-a-value"), [start_over])
    options = [Option(value, str(value)) for value in possible]
    title = phrase("eotw-tap-a-value", stat=_labels.name_of(stat))
    return Prompt(title, [*options, start_over] if sheet.values else options, phrase(f"explain-{stat}"))


def _tapped(ctx: ReadContext, sheet: Sheet, _: str, value: str) -> Sheet:
    if value == _START_OVER:
        return replace(sheet, values=())
    if (stat := _next_stat(sheet)) is None:
        raise Refusal("eotw-change-a-value")
    if value == _THE_REST:
        left = CREATION_POINTS - sum(sheet.values)
        if left not in spoken.possible_values(sheet, rules_of(ctx)):
            raise Refusal("draft-rest-does-not-fit", left=left)
        value = str(left)
    return spoken.with_values(sheet, {stat: int(value)}, rules_of(ctx))


def _typed(text: str) -> list[str]:
    """All six at once are an answer of their own."""
    if says_the_rest(text):
        return [_THE_REST]
    numbers = only_numbers(text) or ([] if spoken.gives_values(text) else closing_number(text))
    return (
        [str(number) for number in numbers]
        if len(numbers) < len(STATS) and max(numbers, default=0) < 10
        else []
    )


QUESTION = Question[Sheet](
    "values",
    hear=lambda ctx, sheet, typed: spoken.hear_values(sheet, typed, rules_of(ctx)),
    echo=_echo,
    answered=lambda sheet: _next_stat(sheet) is None and sum(sheet.values) == CREATION_POINTS,
    required=True,
    claims=spoken.gives_values,
    amends=spoken.swapped_values,
    tapping=Tapping(_prompt, _tapped, _typed),
)
