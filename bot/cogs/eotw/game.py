"""The End of the World, as the shared cogs see it."""

from bot import i18n, names
from bot.cogs.eotw import (
    ballot,
    builder,
    fights,
    gear,
    growth,
    helping,
    house_rules,
    odds,
    questions,
    recovery,
    sheets,
    sprints,
    stress,
    tests,
    traumas,
    vote,
    words,
)
from bot.cogs.eotw.state import EotwSeat
from bot.phrases import Text, say
from bot.rules.eotw import file, text
from bot.rules.eotw.sheet import STATS, Sheet, Stat, excesses, without_secrets
from bot.rules.eotw.stress import set_status
from bot.rules.text import Change
from bot.ui.call import Call
from bot.ui.game import Formats, Game


def _characteristics(sheet: Sheet) -> list[tuple[Text, str]]:
    return [(say("labelled", name=words.name_of(stat), detail=sheet.value(stat)), stat) for stat in STATS]


def _adjust(call: Call, sheet: Sheet, trait: str, change: Change, full: bool) -> Sheet:
    languages = dict.fromkeys([call.language, *i18n.LANGUAGES])
    stat: Stat = names.find(
        trait, [(i18n.plain(words.name_of(s), language), s) for language in languages for s in STATS]
    )
    return sheet.with_value(stat, change.applied_to(sheet.value(stat)))


EOTW = Game[Sheet](
    key="eotw",
    seat=EotwSeat,
    cogs=[
        tests.Tests,
        builder.Builder,
        helping.Helping,
        stress.Stress,
        traumas.Traumas,
        recovery.Recovery,
        fights.EotwFights,
        sprints.Sprints,
        gear.GearAndFeatures,
        vote.Voting,
        ballot.Ballots,
        growth.Growth,
        house_rules.EotwRules,
        odds.EotwOdds,
    ],
    formats=Formats(
        recognizes=text.looks_like_sheet,
        read_text=text.read_sheet,
        read_file=file.read_file,
        write_text=lambda sheet, language: text.write_sheet(sheet, sheets.form_words(language)),
        write_file=file.write_file,
        without_secrets=without_secrets,
    ),
    editing=sheets.EDITING,
    dialogue=questions.DIALOGUE,
    sheet_lines=sheets.sheet_lines,
    glance=sheets.glance,
    table_lines=house_rules.lines,
    excesses=lambda call, sheet: excesses(sheet),
    remarks=sheets.remarks,
    traits=_characteristics,
    adjust=_adjust,
    set_out=lambda call, sheet, out: set_status(sheet, out=out),
    practice_npc={"name": say("demo-eotw-npc"), "stats": "3", "damage": 1, "limit": 3, "count": 2},
)
