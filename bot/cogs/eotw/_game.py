"""The End of the World, as the shared cogs see it."""

from bot import i18n, names
from bot.cogs.eotw import _labels, house_rules
from bot.cogs.eotw._documents import EotwCharacter, EotwSeat, rules_of, today
from bot.cogs.eotw.checks import _lines, builder, checks, helping, odds
from bot.cogs.eotw.creation import _questions, ballot, vote
from bot.cogs.eotw.fights import board, sprints
from bot.cogs.eotw.harm import recovery, stress, traumas
from bot.cogs.eotw.sheets import _card, _forms, advancement, gear, giving, session_advance, unplaced
from bot.phrases import Text, phrase
from bot.play.game import Formats, Game
from bot.play.read_context import ReadContext
from bot.rules.eotw import editing, file, npcs, text
from bot.rules.eotw.sheet import STATS, Sheet, Stat, excesses, private_texts, without_secrets
from bot.rules.eotw.stress import set_status
from bot.rules.numbers import Adjustment


def _characteristics(sheet: Sheet) -> list[tuple[Text, str]]:
    return [
        (phrase("labelled", name=_labels.name_of(stat), detail=sheet.value(stat)), stat) for stat in STATS
    ]


def _adjust(ctx: ReadContext, character: EotwCharacter, trait: str, change: Adjustment, full: bool) -> Sheet:
    sheet = character.sheet
    languages = dict.fromkeys([ctx.language, *i18n.LANGUAGES])
    stat: Stat = names.find(
        trait, [(i18n.plain(_labels.name_of(s), language), s) for language in languages for s in STATS]
    )
    return sheet.with_value(stat, change.applied_to(sheet.value(stat)))


EOTW = Game[Sheet](
    key="eotw",
    seat=EotwSeat,
    formats=Formats(
        recognizes=text.looks_like_sheet,
        read_text=text.read_sheet,
        read_file=file.read_file,
        write_text=lambda sheet, language: text.write_sheet(sheet, _forms.form_words(language)),
        write_file=file.write_file,
        read_npc=npcs.read_npc,
        npc_reading_notes=npcs.reading_notes,
        as_npc=npcs.as_npc,
        without_secrets=without_secrets,
        private_texts=private_texts,
    ),
    editing=_forms.EDITING,
    dialogue=_questions.DIALOGUE,
    sheet_lines=_card.sheet_lines,
    sheet_menus=unplaced.menu,
    sheet_buttons=giving.button,
    summary=_card.summary,
    condition=_card.condition,
    table_lines=house_rules.lines,
    excesses=lambda ctx, sheet: excesses(sheet),
    notices=lambda ctx, sheet: editing.departures_from_creation(sheet, rules_of(ctx)),
    arrival_hint=phrase("eotw-vote-next"),
    is_alive=lambda sheet: sheet.is_alive,
    remarks=_card.remarks,
    traits=_characteristics,
    adjust=_adjust,
    roll_lines=_lines.ROLL_LINES,
    set_out=lambda ctx, sheet, out: set_status(sheet, out=out),
    open_fight=board.open_fight,
    story_time=lambda ctx: phrase("eotw-day", day=today(ctx)),
    closing_button=(phrase("button-advance"), "eotw.advance.all"),
    practice_roll="eotw test",
    practice_npc={"name": phrase("demo-eotw-npc"), "stats": "3", "damage": 1, "limit": 3, "count": 2},
)

EOTW_COGS = (
    checks.EotwChecks,
    builder.Builder,
    helping.HelpRequests,
    stress.Stress,
    traumas.Traumas,
    recovery.Recovery,
    board.EotwFights,
    sprints.Sprints,
    gear.GearAndFeatures,
    giving.Giving,
    unplaced.UnplacedText,
    vote.Voting,
    ballot.Ballots,
    advancement.Advancement,
    session_advance.SessionAdvance,
    house_rules.EotwRules,
    odds.EotwOdds,
)
