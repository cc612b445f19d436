"""酒吧Risus, as the shared cogs see it."""

from dataclasses import replace

from bot.cogs.campaign.house_rules import TableRules
from bot.cogs.cast.casts import NpcLines
from bot.cogs.characters.parts import Adjusting, Formats, Portability, SheetExtras
from bot.cogs.fights.lineups import Fighting
from bot.cogs.risus import (
    _erasure,  # noqa: F401 (importing it registers what erasure keeps of this game's rolls)
    _options,
    assign_dice,
    attacks,
    board,
    commands,
    creation,
    healing,
    house_rules,
    lines,
    odds,
    picker,
    requests,
    rerolls,
    rewards,
    sheets,
    standing_defenses,
    teams,
)
from bot.cogs.risus.documents import Reward, RisusCharacter, RisusSeat, fighting, rules_of
from bot.cogs.sessions.sessions import SessionExtras
from bot.phrases import phrase
from bot.reading.numerals import Adjustment
from bot.rules.risus import editing, file, npcs, text
from bot.rules.risus.fights import adjust, come_back, leave_fight, pay_for_leaving
from bot.rules.risus.healing import rested
from bot.rules.risus.sheet import Sheet
from bot.table.game import Game
from bot.table.read_context import ReadContext


def _adjust(ctx: ReadContext, character: RisusCharacter, trait: str, change: Adjustment, full: bool) -> Sheet:
    sheet, in_fight = character.sheet, fighting(ctx, character.id)
    return adjust(
        sheet, _options.trait_named(sheet, trait), change, rules_of(ctx), fighting=in_fight, full=full
    )


def _set_out(ctx: ReadContext, sheet: Sheet, out: bool) -> Sheet:
    return leave_fight(sheet) if out else come_back(sheet)


def _with_items(ctx: ReadContext, character: RisusCharacter) -> Sheet:
    items = []
    for _, record in _options.rewards_of(ctx, character):
        item, giver = record.value.item, record.value.granted_by
        items.append(
            replace(item, source=f"{item.source} (GM {giver.name})") if giver and giver.name else item
        )
    return replace(character.sheet, items=tuple(items))


FORMATS = Formats(
    recognizes=text.looks_like_sheet,
    read_text=text.read_sheet,
    read_file=file.read_file,
    write_text=lambda sheet, language: text.write_sheet(sheet, sheets.form_words(language)),
    write_file=file.write_file,
    as_npc=npcs.as_npc,
    reading_notes=text.reading_notes,
    loose=True,
)

RISUS = Game[Sheet](
    key="risus",
    seat=RisusSeat,
    sheet_lines=sheets.sheet_lines,
    summary=sheets.summary,
    condition=sheets.condition,
    excesses=sheets.over_limits,
    parts=[
        FORMATS,
        sheets.EDITING,
        creation.DIALOGUE,
        lines.ROLL_LINES,
        SheetExtras(remarks=sheets.remarks),
        Adjusting(_options.trait_labels, _adjust, _set_out),
        NpcLines(npcs.read_npc),
        Fighting(board.open_fight, pay_for_leaving),
        TableRules(house_rules.lines),
        SessionExtras(closing_button=(phrase("button-reward"), "risus.reward")),
        Portability(
            rested=rested,
            unpack=lambda sheet: (replace(sheet, items=()), [Reward(item) for item in sheet.items]),
            pack=_with_items,
            carry_edit=editing.carry_edit,
        ),
    ],
)

RISUS_COGS = (
    commands.RisusActions,
    requests.RisusRequests,
    picker.Pickers,
    teams.Teams,
    board.RisusFights,
    attacks.Attacks,
    standing_defenses.StandingDefenses,
    healing.Healing,
    assign_dice.AssignDice,
    rewards.Rewards,
    rerolls.Rerolls,
    rewards.SessionReward,
    house_rules.RisusRules,
    odds.RisusOdds,
)
