"""The forms that edit a sheet, and what the vote and play close on it."""

from collections.abc import Mapping
from dataclasses import replace

from bot import i18n, limits
from bot.cogs.characters.parts import EditForms, Section
from bot.cogs.eotw import _labels
from bot.cogs.eotw.documents import EotwCharacter, Vote, VotedOn, rules_of
from bot.cogs.eotw.results import TestRolled
from bot.errors import Refusal
from bot.i18n import Language
from bot.phrases import phrase
from bot.reading.text import Typed
from bot.rules.eotw import editing, traumas
from bot.rules.eotw.sheet import CATEGORIES, STATS, Sheet
from bot.rules.eotw.text import parts, writing
from bot.table.events import Action, Event
from bot.table.read_context import ReadContext
from bot.ui.cards import Field
from bot.ui.formatting import captioned, with_detail

_MOST_NAME_BOXES = 4  # A form holds five boxes, and one is the list.
_FORM_WORDS = (
    "name",
    "comma",
    "equipment",
    "traumas",
    "dice",
    "damage",
    "armor",
    "drawback",
    "unplaced",
    "severity",
    "public",
    *CATEGORIES,
)


def form_words(language: Language) -> dict[str, str]:
    labels = {word: i18n.plain(phrase(f"form-{word}"), language) for word in _FORM_WORDS}
    return labels | {stat: i18n.plain(_labels.name_of(stat), language) for stat in STATS}


def _basics(sheet: Sheet, language: Language, own: bool) -> list[Field]:
    return [
        Field("name", phrase("what-name"), sheet.name, required=True),
        Field(
            "values",
            phrase("eotw-field-values"),
            writing.write_values(sheet.values, form_words(language)),
            long=True,
        ),
    ]


def _with_basics(sheet: Sheet, typed: Mapping[str, str], own: bool) -> Sheet:
    return replace(
        sheet, name=limits.name(typed["name"]), values=parts.read_values(Typed.of(typed["values"]))
    )


def _features(sheet: Sheet, language: Language, own: bool) -> list[Field]:
    hint = phrase("example-physical")
    return [
        Field(c, _labels.name_of(c), writing.write_features(sheet.features, c), hint, long=True)
        for c in CATEGORIES
    ]


def _with_features(sheet: Sheet, typed: Mapping[str, str], own: bool) -> Sheet:
    features = [feature for c in CATEGORIES for feature in parts.read_features(Typed.of(typed[c]), c)]
    return editing.with_features(sheet, features)


def _equipment(sheet: Sheet, language: Language, own: bool) -> list[Field]:
    text = writing.write_equipment(sheet.equipment, form_words(language))
    return [Field("equipment", phrase("section-equipment"), text, phrase("example-equipment"), long=True)]


def _with_equipment(sheet: Sheet, typed: Mapping[str, str], own: bool) -> Sheet:
    return editing.with_equipment(sheet, parts.read_equipment(Typed.of(typed["equipment"])))


def _name_boxes(sheet: Sheet, own: bool) -> dict[str, int]:
    """The index of the trauma that each box names."""
    unnamed = editing.unnamed_traumas(sheet, own=own)[:_MOST_NAME_BOXES]
    return {f"name-{sheet.traumas[index].id}": index for index in unnamed}


def _traumas(sheet: Sheet, language: Language, own: bool) -> list[Field]:
    """A box for each trauma with no name, and then the list of the others."""
    boxes = []
    for key, index in _name_boxes(sheet, own).items():
        trauma = sheet.traumas[index]
        hint = phrase("eotw-hint-private-name" if trauma.private else "eotw-hint-public-name")
        number = [each.category for each in sheet.traumas[: index + 1]].count(trauma.category)
        title = phrase("eotw-trauma-numbered", category=_labels.name_of(trauma.category), number=number)
        label = with_detail(title, phrase("eotw-severity", severity=trauma.severity))
        readers = phrase("eotw-name-private" if trauma.private else "eotw-name-public")
        boxes.append(Field(key, captioned(label, readers), hint=hint))
    text = writing.write_traumas(editing.listed_traumas(sheet, own=own), form_words(language))
    own_list = "eotw-field-other-traumas" if boxes else "eotw-field-own-traumas"
    label = phrase(own_list if own else "eotw-field-public-traumas")
    return [*boxes, Field("traumas", label, text, phrase("example-traumas"), long=True)]


def _with_traumas(sheet: Sheet, typed: Mapping[str, str], own: bool) -> Sheet:
    listed = editing.listed_traumas(sheet, own=own)
    for key, index in _name_boxes(sheet, own).items():
        named = parts.read_trauma_box(Typed.of(typed.get(key, "")), sheet.traumas[index])
        sheet = traumas.replace_trauma(sheet, index, named)
    return editing.with_traumas(sheet, listed, parts.read_traumas(Typed.of(typed["traumas"]), private=own))


def _require_unlocked(ctx: ReadContext, character: EotwCharacter, after: Sheet) -> None:
    """Ballots are cast on the values as they stand. That holds for someone who has stepped away, too."""
    if after.values == character.sheet.values:
        return
    settled = ctx.about(VotedOn, character.id)
    if not settled and any(character.id in vote.value.candidates for vote in ctx.tx.all(Vote)):
        raise Refusal("eotw-values-in-vote", who=character.name)
    if _had_ballots(ctx, character) and not ctx.is_gm:
        raise Refusal("edit-numbers-locked", who=character.name)


def _allowed_in_play(ctx: ReadContext, character: EotwCharacter, after: Sheet, event: Event) -> bool:
    """Features come after the vote, so they may be added until the character's first test."""
    closes_a_vote = isinstance(event, Action) and event.text.key == "eotw-deed-vote-closed"
    if closes_a_vote and not _had_ballots(ctx, character):  # It only names them, as having been passed over.
        return True
    has_tested = isinstance(event, TestRolled) and event.roller == character.id
    return not has_tested and editing.only_adds_features(character.sheet, after)


def _had_ballots(ctx: ReadContext, character: EotwCharacter) -> bool:
    return any(each.value.by_ballot for each in ctx.about(VotedOn, character.id))


EDITING = EditForms[Sheet](
    sections=[
        Section("basics", _basics, _with_basics),
        Section("features", _features, _with_features),
        Section("equipment", _equipment, _with_equipment),
        Section("traumas", _traumas, _with_traumas),
    ],
    only_words_differ=editing.only_words_differ,
    excesses=lambda ctx, before, after: editing.excesses_of_edit(before, after, rules_of(ctx)),
    require_unlocked=_require_unlocked,
    allowed_in_play=_allowed_in_play,
)
