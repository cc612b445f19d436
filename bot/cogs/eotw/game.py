"""The End of the World as the shared cogs see it, and its house rules."""

from bot.cogs.campaign import house_rules
from bot.cogs.campaign.house_rules import TableRules
from bot.cogs.campaign.shortcuts import GmShortcuts
from bot.cogs.cast.casts import NpcLines
from bot.cogs.characters.parts import Formats, SheetExtras
from bot.cogs.eotw import adjusting, board, home, lines, recovery, stress, traumas
from bot.cogs.eotw.checks import builder, commands, helping, odds
from bot.cogs.eotw.creation import _questions, vote
from bot.cogs.eotw.documents import EotwSeat, rules_of, table_of, today
from bot.cogs.eotw.sheets import _forms, advancement, card, equipment, gear, session_advance, unplaced
from bot.cogs.fights.lineups import Fighting
from bot.cogs.sessions.sessions import SessionExtras
from bot.cogs.things.cards import sheet_buttons
from bot.framework.client import Cog
from bot.framework.decorators import command
from bot.phrases import Text, phrase
from bot.rules.eotw import editing, file, npcs, text
from bot.rules.eotw.sheet import (
    BasePool,
    Sheet,
    excesses,
    made_private,
    private_texts,
    without_secrets,
)
from bot.table.context import Context
from bot.table.game import Game
from bot.table.read_context import ReadContext


class EotwRules(Cog):
    @command("eotw rules")
    async def rules(self, ctx: Context, pool: BasePool | None = None, cap: int | None = None) -> None:
        """Show the house rules, or set those given."""
        table_of(ctx)
        settings = {"pool": pool, "cap": cap}
        house_rules.show_or_set(
            ctx, rules_of(ctx), settings, lambda ctx: [*_settings(ctx), phrase("eotw-rules-readings")]
        )


def _settings(ctx: ReadContext) -> list[Text]:
    rules = rules_of(ctx)
    return [
        phrase("eotw-rules-pool", pool=phrase(f"choice-{rules.pool}")),
        phrase("eotw-rules-cap", cap=rules.cap),
    ]


FORMATS = Formats(
    recognizes=text.looks_like_sheet,
    read_text=text.read_sheet,
    read_file=file.read_file,
    write_text=lambda sheet, language: text.write_sheet(sheet, _forms.form_words(language)),
    write_file=file.write_file,
    as_npc=npcs.as_npc,
    reading_notes=text.reading_notes,
    without_secrets=without_secrets,
    made_private=made_private,
)

EOTW = Game[Sheet](
    key="eotw",
    seat=EotwSeat,
    sheet_lines=card.sheet_lines,
    summary=card.summary,
    condition=lambda ctx, sheet: card.condition(sheet),
    excesses=lambda ctx, sheet: excesses(sheet),
    is_alive=lambda sheet: sheet.is_alive,
    private_texts=private_texts,
    parts=[
        FORMATS,
        _forms.EDITING,
        _questions.DIALOGUE,
        lines.ROLL_LINES,
        equipment.CARRYING,
        SheetExtras(
            notices=lambda ctx, sheet: editing.departures_from_creation(sheet, rules_of(ctx)),
            arrival_hint=phrase("eotw-vote-next"),
            remarks=card.remarks,
            actions=home.sheet_actions,
            menus=unplaced.menu,
            buttons=sheet_buttons,
        ),
        adjusting.ADJUSTING,
        NpcLines(npcs.read_npc, npcs.reading_notes),
        Fighting(board.open_fight),
        commands.ASKING,
        GmShortcuts(home.gm_shortcuts),
        TableRules(_settings),
        SessionExtras(
            story_time=lambda ctx: phrase("eotw-day", day=today(ctx)),
            closing_button=(phrase("button-advance"), "eotw.advance.all"),
        ),
    ],
)

EOTW_COGS = (
    commands.EotwChecks,
    builder.Builder,
    helping.HelpRequests,
    stress.Stress,
    traumas.Traumas,
    recovery.Recovery,
    board.EotwFights,
    board.Sprints,
    gear.GearAndFeatures,
    unplaced.UnplacedText,
    vote.Voting,
    vote.Ballots,
    advancement.Advancement,
    session_advance.SessionAdvance,
    EotwRules,
    odds.EotwOdds,
)
