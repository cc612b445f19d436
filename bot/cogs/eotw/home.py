"""Which of this game's buttons apply now, on a sheet and on a GM's /campaign show."""

from bot.cogs.campaign.shortcuts import Shortcuts
from bot.cogs.eotw import recovery
from bot.cogs.eotw.creation import vote
from bot.cogs.eotw.documents import AdvancedAfter, CanCheckWounds, EotwCharacter, EotwTable
from bot.cogs.fights.attackers import has_foe
from bot.cogs.sessions.sessions import Session
from bot.phrases import phrase
from bot.table import participants
from bot.ui.cards import Button


def sheet_actions(table: EotwTable, character: EotwCharacter) -> list[Button]:
    sheet, buttons = character.sheet, []
    if sheet.can_act:
        buttons.append(Button(phrase("button-roll"), "eotw.act", character.id, "test", "primary"))
        if has_foe(table, character):
            buttons.append(Button(phrase("button-attack"), "eotw.act", character.id, "attack"))
        if participants.fight_of(table.ctx, character.id):
            buttons.append(Button(phrase("button-sprint"), "eotw.act", character.id, "sprint"))
    if _is_stressed(character) and (table.ctx.is_gm or table.ctx.about(CanCheckWounds, character.id)):
        buttons.append(Button(phrase("button-check-wounds"), "eotw.wounds", arg=character.id))
    return buttons


def gm_shortcuts(table: EotwTable, session: Session | None) -> Shortcuts:
    usual: list[Button] = []
    rare: list[Button] = []
    if vote.is_due(table):
        # A table that plays on without a vote is not offered one all evening.
        (rare if session else usual).append(Button(phrase("button-open-vote"), "eotw.vote.open"))
    if not participants.fight_here(table.ctx):
        if any(_is_stressed(each) and not table.ctx.about(CanCheckWounds, each.id) for each in table.players):
            rare.append(Button(phrase("button-end-encounter"), "eotw.scene"))
        rare.append(Button(phrase("button-pass-days"), "eotw.time"))
    if recovery.untreated(table):
        rare.append(Button(phrase("button-treat"), "eotw.treat"))
    advanced = table.tx.one(AdvancedAfter)
    if session and session.last and table.players and not (advanced and advanced.value.session >= session.id):
        rare.append(Button(phrase("button-advance-party"), "eotw.advance.all", session.id))
    return Shortcuts(usual, rare)


def _is_stressed(character: EotwCharacter) -> bool:
    return not character.npc and character.sheet.is_alive and any(character.sheet.tracks)
