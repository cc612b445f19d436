"""A sheet in words."""

from bot.cogs.risus import _options
from bot.cogs.risus._documents import DefaultDefense, Reward, RisusCharacter, rules_of
from bot.phrases import Phrase, Text, joined, phrase
from bot.play.read_context import ReadContext
from bot.rules.risus.sheet import Sheet, Trait, excesses


def trait_line(trait: Trait) -> Text:
    dice = phrase("risus-trait-line", trait=trait.name, current=trait.current, dice=trait.dice)
    return joined(dice, phrase("risus-summon") if trait.summon else None, trait.note)


def _origin(reward: Reward) -> Text:
    source = reward.item.source
    if reward.granted_by is None:
        return joined(phrase("risus-self-recorded"), source)
    return phrase("risus-granted-by", gm=reward.granted_by.name or phrase("someone"), campaign=source)


def sheet_lines(ctx: ReadContext, character: RisusCharacter) -> list[Text | None]:
    sheet, barred = character.sheet, _options.barred_ids(ctx)
    lines: list[Text | None] = [sheet.description or None, phrase("risus-change-out") if sheet.out else None]
    lines += map(trait_line, sheet.traits)
    for default in ctx.tx.all(DefaultDefense):
        if default.value.character == character.id:
            lines.append(phrase("risus-default-line", trait=default.value.trait or phrase("risus-no-trait")))
    if rewards := _options.rewards_of(ctx, character):
        lines.append(phrase("risus-heading-items"))
    for name, record in rewards:
        item = record.value.item
        lines.append(
            joined(
                name,
                _options.item_summary(item),
                item.note,
                phrase("risus-barred") if record.id in barred else None,
            )
        )
        lines.append(phrase("small", text=_origin(record.value)))
    return lines


def summary(ctx: ReadContext, character: RisusCharacter) -> Text:
    traits = (
        f"{t.name} {t.current}/{t.dice}" if t.damage else f"{t.name} {t.dice}" for t in character.sheet.traits
    )
    return joined(phrase("risus-out") if character.sheet.out else None, tuple(traits))


def over_limits(ctx: ReadContext, sheet: Sheet) -> list[Phrase]:
    return excesses(sheet, rules_of(ctx))


def remarks(ctx: ReadContext, sheet: Sheet) -> list[Text]:
    allowed = rules_of(ctx).dice
    return (
        [phrase("risus-under-dice", total=sheet.total_dice, limit=allowed)]
        if sheet.total_dice < allowed
        else []
    )
