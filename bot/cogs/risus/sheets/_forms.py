"""The form that edits a sheet."""

from collections.abc import Mapping
from dataclasses import replace

from bot import i18n, limits
from bot.cogs.characters.parts import EditForms, Section
from bot.cogs.risus.sheets._card import over_limits
from bot.i18n import Language
from bot.phrases import phrase
from bot.rules.risus import editing, text
from bot.rules.risus.sheet import Sheet
from bot.ui.cards import Field

_FORM_WORDS = ("name", "description", "traits", "summon", "rewards", "reroll", "other", "uses", "source")


def form_words(language: Language) -> dict[str, str]:
    return {word: i18n.plain(phrase(f"form-{word}"), language) for word in _FORM_WORDS}


def _fields(sheet: Sheet, language: Language, own: bool) -> list[Field]:
    traits = text.write_traits(sheet.traits, form_words(language))
    return [
        Field("name", phrase("what-name"), sheet.name, required=True),
        Field("description", phrase("what-description"), sheet.description, long=True),
        Field("traits", phrase("risus-field-traits"), traits, long=True),
    ]


def _edited(sheet: Sheet, typed: Mapping[str, str], own: bool) -> Sheet:
    named = replace(
        sheet, name=limits.name(typed["name"]), description=limits.description(typed["description"])
    )
    return editing.with_traits(named, text.read_traits(typed["traits"]))


EDITING = EditForms[Sheet](
    sections=[Section("sheet", _fields, _edited)],
    only_words_differ=editing.only_words_differ,
    excesses=lambda ctx, before, after: over_limits(ctx, after),
)
