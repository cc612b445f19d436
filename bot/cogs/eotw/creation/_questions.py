"""The questions that make a character."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cogs.eotw import _labels
from bot.cogs.eotw._documents import EotwDraft, rules_of
from bot.cogs.eotw.sheets import _card
from bot.phrases import Text, phrase
from bot.play.game import Dialogue, Question, name_question
from bot.play.read_context import ReadContext
from bot.rules.eotw import editing, parts
from bot.rules.eotw.sheet import CATEGORIES, CREATION_POINTS, Category, Sheet, checked
from bot.rules.text import Typed
from bot.ui.cards import Option


def _values_echo(ctx: ReadContext, sheet: Sheet) -> list[Text]:
    if not sheet.values:
        return []
    spent = phrase("eotw-points-spent", total=sum(sheet.values), points=CREATION_POINTS)
    return [*(_card.values_line(sheet, category) for category in CATEGORIES), spent]


def _features_question(category: Category) -> Question[Sheet]:
    def echo(ctx: ReadContext, sheet: Sheet) -> list[Text]:
        held = tuple(
            _labels.feature_label(feature) for feature in sheet.features if feature.category == category
        )
        missing = [phrase(f"eotw-missing-{kind}") for kind in editing.missing_kinds(sheet, category)]
        return [phrase("named", what=_labels.name_of(category), name=held), *missing] if held else []

    return Question(
        category,
        read=lambda ctx, sheet, typed: editing.with_new_features(
            sheet, parts.read_features(Typed.of(typed), category)
        ),
        echo=echo,
        answered=lambda sheet: not editing.missing_kinds(sheet, category),
    )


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
        Question(
            "values",
            read=lambda ctx, sheet, typed: editing.with_new_values(
                sheet, parts.read_values(Typed.of(typed)), rules_of(ctx)
            ),
            echo=_values_echo,
            answered=lambda sheet: bool(sheet.values),
            required=True,
            guide=lambda ctx: {"points": CREATION_POINTS, "cap": rules_of(ctx).cap},
        ),
        *map(_features_question, CATEGORIES),
        Question(
            "equipment",
            read=lambda ctx, sheet, typed: checked(
                replace(sheet, equipment=parts.read_equipment(Typed.of(typed)))
            ),
            echo=lambda ctx, sheet: (
                [tuple(map(_labels.gear_label, sheet.equipment))] if sheet.equipment else []
            ),
            answered=lambda sheet: bool(sheet.equipment),
        ),
        Question(
            "traumas",
            read=lambda ctx, sheet, typed: editing.with_new_traumas(
                sheet, parts.read_traumas(Typed.of(typed))
            ),
            echo=lambda ctx, sheet: [
                _labels.trauma_label(t, own=not ctx.caller.guild_id) for t in sheet.traumas
            ],
            answered=lambda sheet: bool(sheet.traumas),
            private=True,
            marks=(_shared_options, _with_shared),
        ),
    ],
)
