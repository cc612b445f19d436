"""The questions that make a character."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.cogs.creation.questions import Dialogue, Entry, Marks, Prompt, Question, Tapping, name_question
from bot.cogs.eotw import _labels
from bot.cogs.eotw._documents import EotwDraft, rules_of
from bot.cogs.eotw.creation import _values
from bot.phrases import Text, joined, phrase
from bot.rules.eotw import editing, spoken
from bot.rules.eotw.sheet import CATEGORIES, CREATION_POINTS, KINDS, STATS, Category, Feature, Sheet
from bot.table.read_context import ReadContext
from bot.ui.cards import Option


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
        _values.QUESTION,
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
