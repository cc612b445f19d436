"""酒吧Risus as the shared cogs see it, and its house rules."""

from dataclasses import replace

from bot.cogs.campaign import house_rules
from bot.cogs.campaign.house_rules import TableRules
from bot.cogs.campaign.shortcuts import GmShortcuts
from bot.cogs.cast.casts import NpcLines
from bot.cogs.characters.parts import Formats, Portability, SheetExtras
from bot.cogs.fights.lineups import Fighting
from bot.cogs.risus import (
    actions,
    adjusting,
    assign_dice,
    attacks,
    board,
    creation,
    defenses,
    healing,
    home,
    items,
    lines,
    odds,
    picker,
    requests,
    rerolls,
    rewards,
    sheets,
    teams,
)
from bot.cogs.risus.documents import Reward, RisusSeat, rules_of, table_of
from bot.cogs.sessions.sessions import SessionExtras
from bot.cogs.things.cards import sheet_buttons
from bot.framework.client import Cog
from bot.framework.decorators import command
from bot.phrases import Text, phrase
from bot.rules.risus import advice, editing, file, npcs, text
from bot.rules.risus.fights import pay_for_leaving
from bot.rules.risus.healing import rested
from bot.rules.risus.sheet import OutWhen, Sheet
from bot.table.context import Context
from bot.table.game import Game
from bot.table.read_context import ReadContext
from bot.ui.cards import notice


class RisusRules(Cog):
    @command("risus rules")
    async def rules(
        self,
        ctx: Context,
        dice: int | None = None,
        traits: int | None = None,
        cap: int | None = None,
        helpers: int | None = None,
        out: OutWhen | None = None,
    ) -> None:
        """Show the house rules, or set those given."""
        table_of(ctx)
        settings = {"dice": dice, "traits": traits, "cap": cap, "helpers": helpers, "out": out}
        house_rules.show_or_set(ctx, rules_of(ctx), settings, _house_rules)
        for hint in advice.on_helpers(helpers):
            ctx.reply_private(notice(phrase(hint)))


def _house_rules(ctx: ReadContext) -> list[Text]:
    rules = rules_of(ctx)
    return [
        phrase("risus-rules-creation", dice=rules.dice, traits=rules.traits, cap=rules.cap),
        phrase("risus-rules-helpers", face=rules.helpers),
        phrase("risus-rules-out", when=phrase(f"choice-{rules.out}")),
    ]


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
        items.CARRYING,
        adjusting.ADJUSTING,
        adjusting.LASTING_CHANGES,
        SheetExtras(buttons=sheet_buttons, remarks=sheets.remarks, actions=home.sheet_actions),
        NpcLines(npcs.read_npc),
        Fighting(board.open_fight, pay_for_leaving),
        requests.ASKING,
        GmShortcuts(home.gm_shortcuts),
        TableRules(_house_rules),
        SessionExtras(closing_button=(phrase("button-reward"), "risus.reward")),
        Portability(
            rested=rested,
            unpack=lambda sheet: (replace(sheet, items=()), [Reward(item) for item in sheet.items]),
            pack=items.packed,
            carry_edit=editing.carry_edit,
        ),
    ],
)

RISUS_COGS = (
    actions.RisusActions,
    requests.RisusRequests,
    picker.Pickers,
    teams.Teams,
    board.RisusFights,
    attacks.Attacks,
    defenses.Defenses,
    healing.Healing,
    assign_dice.AssignDice,
    rewards.Rewards,
    rerolls.Rerolls,
    rewards.SessionReward,
    RisusRules,
    odds.RisusOdds,
)
