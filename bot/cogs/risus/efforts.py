"""From what a player types or taps to an effort that the rules can roll."""

from discord import app_commands

from bot.cogs.risus.documents import (
    Barred,
    Choice,
    Purpose,
    Reward,
    RisusCharacter,
    RisusTable,
    rules_of,
    table_of,
)
from bot.errors import Refusal
from bot.framework.options import Completed, Suggestions
from bot.phrases import Text, joined, phrase
from bot.reading import names
from bot.reading.vocabulary import words
from bot.rules.risus import advice, checks
from bot.rules.risus.checks import Effort, Pool
from bot.rules.risus.sheet import Item, Sheet
from bot.storage.documents import Record
from bot.table.context import Context
from bot.table.read_context import ReadContext
from bot.ui.cards import notice

_NO_TRAIT = [(word, None) for word in (*words("line-no-trait"), *words("option-no-trait"))]
_BEST = [(word, None) for word in words("option-best-trait")]


def trait_named(sheet: Sheet, typed: str) -> str:
    return names.find(typed, [(trait.name, trait.name) for trait in sheet.traits])


def trait_or_none(sheet: Sheet, typed: str) -> str | None:
    has_it = names.exactly(typed, [(trait.name, None) for trait in sheet.traits])
    if not has_it and names.exactly(typed, _NO_TRAIT):
        return None
    try:
        return trait_named(sheet, typed)
    except Refusal as refusal:
        if refusal.phrase.key != "name-unknown":
            raise
        raise Refusal("risus-trait-unknown", reason=refusal.phrase) from None


def defending_traits(sheet: Sheet, typed: str) -> tuple[str | None, ...]:
    """Those listed, in order; or none, for `best`."""
    traits = [(trait.name, None) for trait in sheet.traits]
    if not names.exactly(typed, traits) and names.exactly(typed, _BEST):
        return ()
    listed = list(names.split_list(typed, traits)) or [typed]
    return tuple(dict.fromkeys(trait_or_none(sheet, name) for name in listed))


def rewards_of(ctx: ReadContext, character: RisusCharacter) -> list[tuple[str, Record[Reward]]]:
    records = [each for each in ctx.tx.linked(Reward, character.record.link) if not each.value.is_owed]
    return list(zip(names.distinct(record.value.item.name for record in records), records, strict=True))


def barred_ids(ctx: ReadContext) -> set[int]:
    return {record.value.item for record in ctx.tx.all(Barred)}


def usable_rewards(
    ctx: Context, character: RisusCharacter, *, rerolls: bool
) -> list[tuple[str, Record[Reward]]]:
    """Those that reroll, or else those declared before a roll."""
    barred = barred_ids(ctx)
    return [
        (name, record)
        for name, record in rewards_of(ctx, character)
        if record.id not in barred
        and record.value.item.uses != 0
        and (record.value.item.effect == "reroll") == rerolls
    ]


def items_named(ctx: Context, character: RisusCharacter, typed: str | None) -> tuple[int, ...]:
    return (
        tuple(record.id for record in names.find_several(typed, rewards_of(ctx, character))) if typed else ()
    )


def pool_of(table: RisusTable, choice: Choice, purpose: Purpose = "check", *, targets: int = 1) -> Pool:
    """Refuses a choice that the sheet, as it now is, does not allow."""
    sheet = table.require(choice.character).sheet
    items = tuple(record.value.item for record in _rewards_in(table, choice))
    effort = Effort(choice.trait, choice.pump, choice.bonus, items)
    match purpose:
        case "help":
            return checks.helper_pool(sheet, effort, rules_of(table.ctx))
        case "heal":
            return checks.healing_pool(sheet, effort)
    return checks.pool_for(sheet, effort, targets=targets)


def unlimited_items(table: RisusTable, choice: Choice) -> tuple[int, ...]:
    return tuple(record.id for record in _rewards_in(table, choice) if record.value.item.uses is None)


def self_recorded(table: RisusTable, choice: Choice) -> tuple[str, ...]:
    """The names of those that add dice, and that no GM granted."""
    rewards = (record.value for record in _rewards_in(table, choice))
    return tuple(each.item.name for each in rewards if each.granted_by is None and each.item.bonus)


def spend_items(table: RisusTable, choice: Choice) -> None:
    for record in _rewards_in(table, choice):
        spend(record)


def spend(record: Record[Reward]) -> None:
    """One use. With none left it stays on the sheet, as when its count is changed in any other way."""
    if (uses := record.value.item.uses) is not None:
        record.value = Reward.of(record.value.lot.counting(uses - 1))


def _rewards_in(table: RisusTable, choice: Choice) -> list[Record[Reward]]:
    owner = table.require(choice.character).owner
    records = []
    for item_id in choice.items:
        record = table.tx.get(Reward, item_id, owner)
        if record is None or record.value.is_owed:
            raise Refusal("risus-item-gone")
        if record.value.item.uses == 0:
            raise Refusal("risus-item-spent", item=record.value.item.name)
        if item_id in barred_ids(table.ctx):
            raise Refusal("risus-item-barred", item=record.value.item.name)
        records.append(record)
    return records


def choice_label(table: RisusTable, choice: Choice) -> Text:
    """What was declared, without the dice, which may be a hidden NPC's."""
    owner = table.require(choice.character).owner
    items = filter(None, (table.tx.get(Reward, item_id, owner) for item_id in choice.items))
    pump = phrase("risus-pump-by", dice=choice.pump) if choice.pump else None
    return joined(choice.trait or phrase("risus-no-trait"), pump, *(each.value.item.name for each in items))


def effect_of(item: Item) -> Text:
    is_bonus = item.effect == "bonus"
    return phrase("risus-bonus-dice", dice=item.bonus) if is_bonus else phrase(f"choice-{item.effect}")


def refills_of(item: Item) -> Text | None:
    return phrase("risus-refills", uses=item.refills) if item.refills else None


def item_summary(name: str, item: Item) -> Text:
    if item.is_supply:
        return f"{name} ×{item.uses}"
    uses = phrase("risus-unlimited") if item.uses is None else phrase("risus-uses", uses=item.uses)
    return joined(name, effect_of(item), uses, refills_of(item))


def trait_labels(sheet: Sheet) -> list[tuple[Text, str]]:
    return [(f"{trait.name} ({trait.current}/{trait.dice})", trait.name) for trait in sheet.traits]


async def _suggest_traits(ctx: Context, options: app_commands.Namespace) -> Suggestions:
    return [*trait_labels(table_of(ctx).actor(options.who).sheet), (phrase("risus-no-trait"), "none")]


async def _suggest_defenses(ctx: Context, options: app_commands.Namespace) -> Suggestions:
    traits = await _suggest_traits(ctx, options)
    is_a_list = names.LIST_SEPARATOR.search(options.trait or "")
    return traits if is_a_list else [(phrase("risus-best-trait"), "best"), *traits]


async def _suggest_items(ctx: Context, options: app_commands.Namespace) -> Suggestions:
    usable = usable_rewards(ctx, table_of(ctx).actor(options.who), rerolls=False)
    return [(item_summary(name, record.value.item), name) for name, record in usable]


OwnTrait = app_commands.Transform[str, Completed(_suggest_traits)]
DefendingTraits = app_commands.Transform[str, Completed(_suggest_defenses, several=True)]
OwnItems = app_commands.Transform[str, Completed(_suggest_items, several=True)]


def advise(ctx: Context, difficulty: int | None) -> None:
    """A GM who sets a harsh difficulty gets a private hint."""
    for hint in advice.on_difficulty(difficulty) if ctx.is_gm else ():
        ctx.reply_private(notice(phrase(hint)))
