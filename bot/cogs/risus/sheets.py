"""A sheet in words: its card, its edit form, and the questions that make one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot import i18n
from bot.cogs.risus import efforts
from bot.cogs.risus.state import DefaultDefense, Player, Reward, RisusDraft, rules_of
from bot.i18n import Language
from bot.phrases import Phrase, Text, joined, say
from bot.rules import limits
from bot.rules.risus import editing, text
from bot.rules.risus.sheet import Sheet, Trait, excesses
from bot.ui.call import Call
from bot.ui.cards import Field, Option
from bot.ui.game import Dialogue, Editing, Question, Section, name_question


def form_words(language: Language) -> dict[str, str]:
    return {word: i18n.plain(say(f"form-{word}"), language) for word in ("name", "description", "summon")}


def _trait_line(trait: Trait) -> Text:
    dice = say("risus-trait-line", trait=trait.name, current=trait.current, dice=trait.dice)
    return joined(dice, say("risus-summon") if trait.summon else None, trait.note)


def _origin(reward: Reward) -> Text:
    source = reward.item.source
    if reward.granted_by is None:
        return joined(say("risus-self-recorded"), source)
    return say("risus-granted-by", gm=reward.granted_by.name or say("someone"), campaign=source)


def sheet_lines(call: Call, character: Player) -> list[Text | None]:
    sheet, barred = character.sheet, efforts.barred_ids(call)
    lines: list[Text | None] = [sheet.description or None, say("risus-change-out") if sheet.out else None]
    lines += map(_trait_line, sheet.traits)
    for default in call.tx.all(DefaultDefense):
        if default.value.character == character.id:
            lines.append(say("risus-default-line", trait=default.value.trait or say("risus-no-trait")))
    if rewards := efforts.rewards_of(call, character):
        lines.append(say("risus-heading-items"))
    for name, record in rewards:
        item = record.value.item
        lines.append(
            joined(
                name,
                efforts.item_summary(item),
                item.note,
                say("risus-barred") if record.id in barred else None,
            )
        )
        lines.append(say("small", text=_origin(record.value)))
    return lines


def glance(call: Call, character: Player) -> Text:
    traits = (
        f"{t.name} {t.current}/{t.dice}" if t.damage else f"{t.name} {t.dice}" for t in character.sheet.traits
    )
    return joined(say("risus-out") if character.sheet.out else None, tuple(traits))


def over_limits(call: Call, sheet: Sheet) -> list[Phrase]:
    return excesses(sheet, rules_of(call))


def remarks(call: Call, sheet: Sheet) -> list[Text]:
    allowed = rules_of(call).dice
    return (
        [say("risus-under-dice", total=sheet.total_dice, limit=allowed)] if sheet.total_dice < allowed else []
    )


def _fields(sheet: Sheet, language: Language, own: bool) -> list[Field]:
    traits = text.write_traits(sheet.traits, form_words(language))
    return [
        Field("name", say("what-name"), sheet.name, required=True),
        Field("description", say("what-description"), sheet.description, long=True),
        Field("traits", say("risus-field-traits"), traits, long=True),
    ]


def _edited(sheet: Sheet, typed: Mapping[str, str], own: bool) -> Sheet:
    named = replace(
        sheet, name=limits.name(typed["name"]), description=limits.description(typed["description"])
    )
    return editing.with_traits(named, text.read_traits(typed["traits"]))


def _traits_echo(call: Call, sheet: Sheet) -> list[Text]:
    if not sheet.traits:
        return []
    allowed = rules_of(call).dice
    problems = [say("draft-problem", problem=excess) for excess in over_limits(call, sheet)]
    spent = say("risus-dice-spent", total=sheet.total_dice, limit=allowed, left=allowed - sheet.total_dice)
    return [*map(_trait_line, sheet.traits), *(problems or [spent])]


def _summon_options(sheet: Sheet) -> list[Option]:
    return [Option(trait.name, trait.name, trait.summon) for trait in sheet.traits]


def _with_summons(sheet: Sheet, ticked: Sequence[str]) -> Sheet:
    return replace(sheet, traits=tuple(replace(trait, summon=trait.name in ticked) for trait in sheet.traits))


EDITING = Editing[Sheet](
    sections=[Section("sheet", _fields, _edited)],
    only_words_differ=editing.only_words_differ,
    excesses=lambda call, before, after: over_limits(call, after),
)

DIALOGUE = Dialogue[Sheet](
    draft=RisusDraft,
    blank=Sheet(),
    questions=[
        name_question(),
        Question(
            "description",
            read=lambda call, sheet, typed: replace(sheet, description=limits.description(typed)),
            echo=lambda call, sheet: sheet.description.splitlines(),
            answered=lambda sheet: bool(sheet.description),
        ),
        Question(
            "traits",
            read=lambda call, sheet, typed: editing.add_traits(sheet, text.read_traits(typed)),
            echo=_traits_echo,
            answered=lambda sheet: bool(sheet.traits),
            required=True,
            repeats=True,
            guide=lambda call: {name: getattr(rules_of(call), name) for name in ("dice", "traits", "cap")},
            marks=(_summon_options, _with_summons),
        ),
    ],
)
