"""Naming what a sheet brings to a test: features, equipment and traumas.

Discord shows what was typed behind a public reply, so a trauma's key is neutral: "mental 1".
A key is only for typing, since it passes to another as the sheet changes. What is kept is an id.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from discord import app_commands

from bot import i18n
from bot.cogs.eotw import _labels
from bot.cogs.eotw.documents import EotwCharacter, table_of
from bot.cogs.fights.attackers import named_attackers
from bot.framework.options import Completed, Suggestions
from bot.phrases import Text, joined, phrase
from bot.reading import names
from bot.reading.lines import Name
from bot.reading.vocabulary import words
from bot.rules.eotw.sheet import Asset, Feature, Gear, Sheet, Trauma
from bot.table.context import Context
from bot.table.read_context import ReadContext
from bot.ui.formatting import with_detail


@dataclass(frozen=True)
class Modifier:
    key: str
    asset: Asset
    index: int  # Among the sheet's assets of its kind.

    def label(self, *, own: bool = False) -> Text:
        match self.asset:
            case Feature():
                return _labels.feature_label(self.asset)
            case Gear():
                return _labels.gear_option(self.key, self.asset)
        assert isinstance(self.asset, Trauma)
        return _labels.trauma_label(self.asset, own=own)


def listed(sheet: Sheet) -> list[Modifier]:
    categories = [trauma.category for trauma in sheet.traumas]
    wanted = [f"{each} {categories[: index + 1].count(each)}" for index, each in enumerate(categories)]
    wanted += [feature.name for feature in sheet.features] + [gear.name for gear in sheet.equipment]
    keys = iter(names.distinct(wanted))
    kinds: list[Sequence[Asset]] = [sheet.traumas, sheet.features, sheet.equipment]
    return [Modifier(next(keys), asset, index) for kind in kinds for index, asset in enumerate(kind)]


def _of_kind(sheet: Sheet, kind: type) -> list[Modifier]:
    return [each for each in listed(sheet) if isinstance(each.asset, kind)]


def gear_by_key(sheet: Sheet) -> dict[str, Gear]:
    return {each.key: each.asset for each in listed(sheet) if isinstance(each.asset, Gear)}


def empty_gear(sheet: Sheet) -> dict[str, str]:
    """The key of each, by id."""
    return {gear.id: key for key, gear in gear_by_key(sheet).items() if gear.is_empty}


def counterparts(ids: Collection[str], holder: Sheet, others: Sequence[EotwCharacter]) -> tuple[str, ...]:
    """The ids of what the others have under the same keys as the holder has these."""
    return _ids_under({each.key for each in listed(holder) if each.asset.id in ids}, others)


def _ids_under(keys: Collection[str], characters: Sequence[EotwCharacter]) -> tuple[str, ...]:
    return tuple(each.asset.id for one in characters for each in listed(one.sheet) if each.key in keys)


def _suggestion(each: Modifier) -> Text:
    if not isinstance(trauma := each.asset, Trauma):
        return each.label()
    name = trauma.name if trauma.name and not trauma.private else _neutral(each, trauma)
    return with_detail(name, phrase("eotw-severity", severity=trauma.severity))


def _number(trauma: Modifier) -> int:
    """Within its category."""
    return int(trauma.key.split()[1])


def _neutral(each: Modifier, trauma: Trauma) -> Text:
    return phrase("eotw-trauma-numbered", category=_labels.name_of(trauma.category), number=_number(each))


def _open_spellings(ctx: ReadContext, each: Modifier) -> list[str]:
    """Whatever a client may send for it: its key, or its label in any language."""
    if not isinstance(trauma := each.asset, Trauma):
        return [each.key]
    languages = dict.fromkeys((ctx.language, *i18n.LANGUAGES))
    labels = [_neutral(each, trauma), joined(_labels.name_of(trauma.category), _number(each), by=" ")]
    neutral = [i18n.plain(label, language) for label in labels for language in languages]
    return [
        *([trauma.name] if trauma.name and not trauma.private else []),
        *dict.fromkeys([*neutral, each.key]),
    ]


def _options(ctx: ReadContext, character: EotwCharacter, kind: type) -> list[tuple[str, Modifier]]:
    options = []
    for each in _of_kind(character.sheet, kind):
        own = [each.asset.name] if _is_private(each) and character.owner == ctx.caller.id else []
        options += [(spelling, each) for spelling in _open_spellings(ctx, each) + own if spelling]
    return options


def _is_private(each: Modifier) -> bool:
    return isinstance(each.asset, Trauma) and each.asset.private


def names_in_lines(ctx: ReadContext, character: EotwCharacter) -> list[Name]:
    """With no number, "mental trauma" stands for each of that category."""
    spellings = [
        Name(
            spelling,
            each.asset.id,
            whole_only=isinstance(each.asset, Trauma),
            private=_is_private(each) and spelling not in _open_spellings(ctx, each),
        )
        for spelling, each in _options(ctx, character, object)
    ]
    for trauma in character.sheet.traumas:
        label = phrase("eotw-trauma", category=_labels.name_of(trauma.category))
        spellings += [Name(i18n.plain(label, each), trauma.id, whole_only=True) for each in i18n.LANGUAGES]
    return spellings


def find_several(ctx: Context, characters: Sequence[EotwCharacter], typed: str | None) -> tuple[str, ...]:
    typed = typed or ""
    options = _pooled_options(ctx, characters, object)
    # A feature's label has its sign before it.
    signed = [
        (i18n.plain(each.label(), "en"), each) for _, each in options if isinstance(each.asset, Feature)
    ]
    options += [option for option in signed if names.fold(option[0]) in names.fold(typed)]
    return _ids_under([each.key for each in names.find_several(typed, options)], characters)


def _pooled_options(
    ctx: Context, characters: Sequence[EotwCharacter], kind: type
) -> list[tuple[str, Modifier]]:
    """What any of them has. Where several have one key, it stands for each one's own."""
    options = [option for character in characters for option in _options(ctx, character, kind)]
    first_with_key = {each.key: each for _, each in reversed(options)}
    return [(spelling, first_with_key[each.key]) for spelling, each in options]


def means_unarmed(characters: Sequence[EotwCharacter], typed: str) -> bool:
    """Whether it is a word for no weapon, and they have nothing that is really called that."""
    held = (gear.name for each in characters for gear in each.sheet.equipment)
    return names.fold(typed) in set(map(names.fold, words("line-unarmed"))) - set(map(names.fold, held))


def find_weapons(ctx: Context, characters: Sequence[EotwCharacter], typed: str) -> tuple[str, ...]:
    return _ids_under([names.find(typed, _pooled_options(ctx, characters, Gear)).key], characters)


def find_trauma(ctx: Context, character: EotwCharacter, typed: str) -> int:
    """Its index."""
    return names.find(typed, _options(ctx, character, Trauma)).index


def _suggesting(kind: type, *, several: bool = False, also: Suggestions = ()) -> Completed:
    async def suggest(ctx: Context, options: app_commands.Namespace) -> Suggestions:
        sheet = named_attackers(table_of(ctx), options.who, lambda sheet: sheet.can_act)[0].sheet
        return [*((_suggestion(each), each.key) for each in _of_kind(sheet, kind)), *also]

    return Completed(suggest, several=several)


Using = app_commands.Transform[str, _suggesting(object, several=True)]
Weapon = app_commands.Transform[str, _suggesting(Gear, also=[(phrase("button-unarmed"), "unarmed")])]
OwnFeature = app_commands.Transform[str, _suggesting(Feature)]
OwnTrauma = app_commands.Transform[str, _suggesting(Trauma)]
