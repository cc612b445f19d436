"""Naming what a sheet brings to a test: features, equipment and traumas.

Discord shows what was typed behind a public reply, so a trauma's key is neutral: "mental 1".
"""

from collections.abc import Sequence
from dataclasses import dataclass

from discord import app_commands

from bot import i18n, names
from bot.cogs.eotw import words
from bot.cogs.eotw.state import Survivor, table_of
from bot.phrases import Text, say
from bot.rules.eotw.pools import Asset
from bot.rules.eotw.sheet import Category, Feature, Gear, Sheet, Trauma
from bot.ui.call import Call
from bot.ui.options import Completed, Suggestions


@dataclass(frozen=True)
class Listed:
    key: str
    asset: Asset
    index: int  # Among the sheet's assets of its kind.

    def label(self, *, own: bool = False) -> Text:
        match self.asset:
            case Feature():
                return words.feature_label(self.asset)
            case Gear():
                return (
                    say("labelled", name=self.key, detail=words.gear_numbers(self.asset))
                    if self.asset.dice
                    else words.gear_label(self.asset)
                )
        return words.trauma_label(self.asset, own=own)


def listed(sheet: Sheet) -> list[Listed]:
    categories = [trauma.category for trauma in sheet.traumas]
    wanted = [f"{each} {categories[: index + 1].count(each)}" for index, each in enumerate(categories)]
    wanted += [feature.name for feature in sheet.features] + [gear.name for gear in sheet.equipment]
    keys = iter(names.distinct(wanted))
    kinds: list[Sequence[Asset]] = [sheet.traumas, sheet.features, sheet.equipment]
    return [Listed(next(keys), asset, index) for kind in kinds for index, asset in enumerate(kind)]


def of_kind(sheet: Sheet, kind: type) -> list[Listed]:
    return [each for each in listed(sheet) if isinstance(each.asset, kind)]


def traumas_of(sheet: Sheet, category: Category) -> tuple[str, ...]:
    return tuple(
        each.key
        for each in listed(sheet)
        if isinstance(each.asset, Trauma) and each.asset.category == category
    )


def _suggestion(each: Listed) -> Text:
    if not isinstance(trauma := each.asset, Trauma):
        return each.label()
    name = trauma.name if trauma.name and not trauma.private else _neutral(each, trauma)
    return say("labelled", name=name, detail=say("eotw-severity", severity=trauma.severity))


def _neutral(each: Listed, trauma: Trauma) -> Text:
    return say(
        "eotw-trauma-numbered", category=words.name_of(trauma.category), number=int(each.key.split()[1])
    )


def _spellings(call: Call, character: Survivor, among: list[Listed], typed: str) -> list[tuple[str, Listed]]:
    """Whatever a client may send for each: its key, or its label in any language."""
    spellings = []
    for each in among:
        match each.asset:
            case Trauma(name=name, private=private) as trauma:
                neutral = [
                    i18n.plain(_neutral(each, trauma), language)
                    for language in (call.language, *i18n.LANGUAGES)
                ]
                typed_by_owner = character.owner == call.caller.id and names.fold(name) in names.fold(typed)
                if name and private and typed_by_owner:
                    call.out.discreet = True
                spellings += [
                    (spelling, each)
                    for spelling in ([name] if name and (not private or typed_by_owner) else [])
                ]
                spellings += [(spelling, each) for spelling in (*dict.fromkeys(neutral), each.key)]
            case Feature() as feature:
                signed = ("+" if feature.kind == "positive" else "-") + each.key
                spellings += [
                    (each.key, each),
                    *([(signed, each)] if names.fold(signed) in names.fold(typed) else []),
                ]
            case Gear():
                spellings.append((each.key, each))
    return spellings


def find_several(call: Call, character: Survivor, typed: str | None) -> tuple[str, ...]:
    if not typed:
        return ()
    return tuple(
        each.key
        for each in names.find_several(typed, _spellings(call, character, listed(character.sheet), typed))
    )


def find(call: Call, character: Survivor, kind: type, typed: str) -> Listed:
    return names.find(typed, _spellings(call, character, of_kind(character.sheet, kind), typed))


def _suggesting(kind: type, *, several: bool = False) -> Completed:
    async def suggest(call: Call, options: app_commands.Namespace) -> Suggestions:
        sheet = table_of(call).actor(options.who).sheet
        return [(_suggestion(each), each.key) for each in of_kind(sheet, kind)]

    return Completed(suggest, several=several)


Using = app_commands.Transform[str, _suggesting(object, several=True)]
OwnGear = app_commands.Transform[str, _suggesting(Gear)]
OwnFeature = app_commands.Transform[str, _suggesting(Feature)]
OwnTrauma = app_commands.Transform[str, _suggesting(Trauma)]
