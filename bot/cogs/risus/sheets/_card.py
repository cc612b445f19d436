"""A sheet in words."""

from bot.cogs.risus import _options
from bot.cogs.risus._documents import DefaultDefense, Player, Reward, rules_of
from bot.phrases import Phrase, Text, joined, say
from bot.play.context import Call
from bot.rules.risus.sheet import Sheet, Trait, excesses


def trait_line(trait: Trait) -> Text:
    dice = say("risus-trait-line", trait=trait.name, current=trait.current, dice=trait.dice)
    return joined(dice, say("risus-summon") if trait.summon else None, trait.note)


def _origin(reward: Reward) -> Text:
    source = reward.item.source
    if reward.granted_by is None:
        return joined(say("risus-self-recorded"), source)
    return say("risus-granted-by", gm=reward.granted_by.name or say("someone"), campaign=source)


def sheet_lines(call: Call, character: Player) -> list[Text | None]:
    sheet, barred = character.sheet, _options.barred_ids(call)
    lines: list[Text | None] = [sheet.description or None, say("risus-change-out") if sheet.out else None]
    lines += map(trait_line, sheet.traits)
    for default in call.tx.all(DefaultDefense):
        if default.value.character == character.id:
            lines.append(say("risus-default-line", trait=default.value.trait or say("risus-no-trait")))
    if rewards := _options.rewards_of(call, character):
        lines.append(say("risus-heading-items"))
    for name, record in rewards:
        item = record.value.item
        lines.append(
            joined(
                name,
                _options.item_summary(item),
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
