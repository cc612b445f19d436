"""A sheet in words."""

from bot.cogs.risus import _options
from bot.cogs.risus._documents import DefaultDefense, Reward, RisusCharacter, rules_of
from bot.phrases import Phrase, Text, joined, phrase
from bot.rules.risus import fights
from bot.rules.risus.sheet import Sheet, Trait, excesses
from bot.table.game import Condition
from bot.table.read_context import ReadContext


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


def _dice_left(sheet: Sheet) -> Text:
    return tuple(f"{t.name} {t.current}/{t.dice}" if t.damage else f"{t.name} {t.dice}" for t in sheet.traits)


def summary(ctx: ReadContext, character: RisusCharacter) -> Text:
    return joined(phrase("risus-out") if character.sheet.out else None, _dice_left(character.sheet))


def condition(ctx: ReadContext, sheet: Sheet) -> Condition:
    rules = rules_of(ctx)
    return Condition(
        _dice_left(sheet),
        harm=sum(trait.damage for trait in sheet.traits),
        in_danger=any(
            trait.damage and fights.hit_puts_out(sheet, trait.name, rules) for trait in sheet.usable
        ),
        down=None if sheet.can_fight else phrase("risus-out"),
        unbeaten=not fights.is_beaten(sheet, rules),
        way_back=phrase("risus-is-out", who=sheet.name),
    )


def over_limits(ctx: ReadContext, sheet: Sheet) -> list[Phrase]:
    return excesses(sheet, rules_of(ctx))


def remarks(ctx: ReadContext, sheet: Sheet) -> list[Text]:
    allowed = rules_of(ctx).dice
    return (
        [phrase("risus-under-dice", total=sheet.total_dice, limit=allowed)]
        if sheet.total_dice < allowed
        else []
    )
