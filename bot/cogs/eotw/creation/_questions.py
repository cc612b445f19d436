"""The questions that make a character."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.cogs.creation.questions import Dialogue, Entry, Marks, Prompt, Question, Tapping, name_question
from bot.cogs.eotw import _labels
from bot.cogs.eotw.documents import EotwDraft, rules_of
from bot.errors import Refusal
from bot.phrases import Text, joined, phrase
from bot.reading.talk.sentences import closing_number, only_numbers, says_the_rest
from bot.rules.eotw import editing, spoken
from bot.rules.eotw.sheet import CATEGORIES, CREATION_POINTS, KINDS, STATS, Category, Feature, Sheet, Stat
from bot.table.read_context import ReadContext
from bot.ui.cards import Option

_START_OVER = "over"
_THE_REST = "rest"


def _next_stat(sheet: Sheet) -> Stat | None:
    return next((stat for stat in STATS if stat not in spoken.values_so_far(sheet)), None)


def _values_echo(ctx: ReadContext, sheet: Sheet) -> list[Text]:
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


def _ask_for_value(ctx: ReadContext, sheet: Sheet, _: str) -> Prompt:
    start_over = Option(phrase("button-start-over"), _START_OVER)
    stat = _next_stat(sheet)
    if stat is None or not (possible := spoken.possible_values(sheet, rules_of(ctx))):
        return Prompt(phrase("eotw-change-a-value"), [start_over])
    options = [Option(value, str(value)) for value in possible]
    title = phrase("eotw-tap-a-value", stat=_labels.name_of(stat))
    return Prompt(title, [*options, start_over] if sheet.values else options, phrase(f"explain-{stat}"))


def _with_tapped_value(ctx: ReadContext, sheet: Sheet, _: str, value: str) -> Sheet:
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


def _typed_values(text: str) -> list[str]:
    """All six at once are an answer of their own."""
    if says_the_rest(text):
        return [_THE_REST]
    numbers = only_numbers(text) or ([] if spoken.gives_values(text) else closing_number(text))
    return (
        [str(number) for number in numbers]
        if len(numbers) < len(STATS) and max(numbers, default=0) < 10
        else []
    )


_VALUES_QUESTION = Question[Sheet](
    "values",
    hear=lambda ctx, sheet, typed: spoken.hear_values(sheet, typed, rules_of(ctx)),
    echo=_values_echo,
    answered=lambda sheet: _next_stat(sheet) is None and sum(sheet.values) == CREATION_POINTS,
    required=True,
    claims=spoken.gives_values,
    amends=spoken.swapped_values,
    tapping=Tapping(_ask_for_value, _with_tapped_value, _typed_values),
)


def _features_question(category: Category) -> Question[Sheet]:
    def held(sheet: Sheet) -> list[Feature]:
        return [feature for feature in sheet.features if feature.category == category]

    def echo(ctx: ReadContext, sheet: Sheet) -> list[Text]:
        labels = tuple(map(_labels.feature_label, held(sheet)))
        missing = [phrase(f"eotw-missing-{kind}") for kind in editing.missing_kinds(sheet, category)]
        return [phrase("named", what=_labels.name_of(category), name=labels), *missing] if labels else []

    def entries(sheet: Sheet) -> list[Entry[Sheet]]:
        return [
            Entry(each.name, editing.without(sheet, each), partial(spoken.changed_feature, sheet, each))
            for each in held(sheet)
        ]

    def signed(ctx: ReadContext, sheet: Sheet, name: str, value: str) -> Sheet:
        kind = next(kind for kind in KINDS if kind == value)
        return editing.with_new_features(sheet, [Feature(name, category, kind)])

    return Question(
        category,
        hear=lambda ctx, sheet, typed: spoken.hear_features(sheet, typed, category),
        echo=echo,
        answered=lambda sheet: not editing.missing_kinds(sheet, category),
        divides=spoken.by_category,
        amends=partial(spoken.refilled_slot, category=category),
        entries=entries,
        tapping=Tapping(_ask_for_sign, signed, lambda text: list(filter(None, [spoken.kind_answered(text)]))),
    )


def _ask_for_sign(ctx: ReadContext, sheet: Sheet, name: str) -> Prompt | None:
    options = [Option(_labels.name_of(kind), kind) for kind in KINDS]
    return (
        Prompt(phrase("eotw-which-sign", feature=name), options, phrase("explain-features")) if name else None
    )


def _equipment_echo(ctx: ReadContext, sheet: Sheet) -> list[Text]:
    labels = tuple(map(_labels.gear_label, sheet.equipment))
    # Not by commas, which would hide two things that were read as one.
    return [phrase("named", what=phrase("draft-part-equipment"), name=joined(*labels))] if labels else []


def _equipment_entries(sheet: Sheet) -> list[Entry[Sheet]]:
    return [
        Entry(each.name, editing.without(sheet, each), partial(spoken.changed_gear, sheet, each))
        for each in sheet.equipment
    ]


def _trauma_entries(sheet: Sheet) -> list[Entry[Sheet]]:
    return [
        Entry(each.name, editing.without(sheet, each), partial(spoken.changed_trauma, sheet, each))
        for each in sheet.traumas
    ]


def _ask_for_category(ctx: ReadContext, sheet: Sheet, name: str) -> Prompt | None:
    if not name:
        return None
    options = [Option(_labels.name_of(category), category) for category in CATEGORIES]
    title = (
        phrase("eotw-which-category", trauma=name)
        if ctx.caller.is_alone
        else phrase("eotw-which-category-private")
    )
    return Prompt(title, [*options, Option(phrase("eotw-is-equipment"), "gear")])


def _with_category(ctx: ReadContext, sheet: Sheet, name: str, value: str) -> Sheet:
    if category := next((each for each in CATEGORIES if each == value), None):
        return spoken.with_more_traumas(sheet, (spoken.new_trauma(name, category),))
    return spoken.hear_equipment(sheet, name).sheet


def _shared_options(sheet: Sheet) -> list[Option]:
    return [
        Option(
            phrase("eotw-trauma-numbered", category=_labels.name_of(trauma.category), number=index + 1),
            str(index),
            not trauma.private,
        )
        for index, trauma in enumerate(sheet.traumas)
    ]


def _with_shared(sheet: Sheet, ticked: Sequence[str]) -> Sheet:
    traumas = (
        replace(trauma, private=str(index) not in ticked) for index, trauma in enumerate(sheet.traumas)
    )
    return replace(sheet, traumas=tuple(traumas))


DIALOGUE = Dialogue[Sheet](
    draft=EotwDraft,
    blank=Sheet(),
    questions=[
        name_question(),
        _VALUES_QUESTION,
        *map(_features_question, CATEGORIES),
        Question(
            "equipment",
            hear=lambda ctx, sheet, typed: spoken.hear_equipment(sheet, typed),
            echo=_equipment_echo,
            answered=lambda sheet: bool(sheet.equipment),
            adds=True,
            amends=spoken.rerated_gear,
            entries=_equipment_entries,
        ),
        Question(
            "traumas",
            hear=lambda ctx, sheet, typed: spoken.hear_traumas(sheet, typed),
            echo=lambda ctx, sheet: [_labels.trauma_label(t, own=ctx.caller.is_alone) for t in sheet.traumas],
            answered=lambda sheet: bool(sheet.traumas),
            adds=True,
            private=True,
            suspects=spoken.sounds_like_a_trauma,
            entries=_trauma_entries,
            tapping=Tapping(
                _ask_for_category,
                _with_category,
                lambda text: list(filter(None, [spoken.category_named(text)])),
            ),
            marks=Marks(_shared_options, _with_shared),
        ),
    ],
    topics={
        **{stat: stat for stat in STATS},
        **{
            topic: f"topic-{topic}"
            for topic in ("weapons", "privacy", "traumas", "features", "yourself", "points", "values")
        },
    },
    figures=lambda ctx: {"points": CREATION_POINTS, "cap": rules_of(ctx).cap},
)
