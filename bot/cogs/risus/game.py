"""酒吧Risus, as the shared cogs see it."""

from dataclasses import replace

from bot.cogs.risus import (
    attacks,
    checks,
    efforts,
    fights,
    healing,
    house_rules,
    odds,
    picker,
    placing,
    rewards,
    sheets,
    teams,
)
from bot.cogs.risus.state import Player, Reward, RisusSeat, fighting, rules_of
from bot.phrases import say
from bot.rules.risus import editing, file, text
from bot.rules.risus.fights import adjust, come_back, leave_fight
from bot.rules.risus.healing import rested
from bot.rules.risus.sheet import Sheet
from bot.rules.text import Change
from bot.ui.call import Call
from bot.ui.game import Formats, Game, Travel


def _adjust(call: Call, sheet: Sheet, trait: str, change: Change, full: bool) -> Sheet:
    return adjust(
        sheet, efforts.trait_named(sheet, trait), change, rules_of(call), fighting=fighting(call), full=full
    )


def _set_out(call: Call, sheet: Sheet, out: bool) -> Sheet:
    return leave_fight(sheet) if out else come_back(sheet)


def _with_items(call: Call, character: Player) -> Sheet:
    items = []
    for _, record in efforts.rewards_of(call, character):
        item, giver = record.value.item, record.value.granted_by
        items.append(
            replace(item, source=f"{item.source} (GM {giver.name})") if giver and giver.name else item
        )
    return replace(character.sheet, items=tuple(items))


RISUS = Game[Sheet](
    key="risus",
    seat=RisusSeat,
    cogs=[
        checks.Checks,
        picker.Pickers,
        teams.Teams,
        fights.RisusFights,
        attacks.Attacks,
        healing.Healing,
        placing.Placings,
        rewards.Rewards,
        house_rules.RisusRules,
        odds.RisusOdds,
    ],
    formats=Formats(
        recognizes=text.looks_like_sheet,
        read_text=text.read_sheet,
        read_file=file.read_file,
        write_text=lambda sheet, language: text.write_sheet(sheet, sheets.form_words(language)),
        write_file=file.write_file,
        loose=True,
    ),
    editing=sheets.EDITING,
    dialogue=sheets.DIALOGUE,
    sheet_lines=sheets.sheet_lines,
    glance=sheets.glance,
    table_lines=house_rules.lines,
    excesses=sheets.over_limits,
    remarks=sheets.remarks,
    traits=efforts.trait_labels,
    adjust=_adjust,
    set_out=_set_out,
    practice_npc={"name": say("demo-risus-npc"), "traits": say("demo-risus-npc-traits"), "count": 2},
    travel=Travel(
        rested=rested,
        unpack=lambda sheet: (replace(sheet, items=()), [Reward(item) for item in sheet.items]),
        pack=_with_items,
        carry_edit=editing.carry_edit,
    ),
)
