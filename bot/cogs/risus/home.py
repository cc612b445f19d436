"""Which of this game's buttons apply now, on a sheet and on a GM's /campaign show."""

from collections.abc import Sequence

from bot.cogs.campaign.shortcuts import Shortcuts
from bot.cogs.fights import fights
from bot.cogs.fights.attackers import has_foe
from bot.cogs.risus.documents import Purpose, RisusCharacter, RisusTable, fighting
from bot.cogs.sessions.sessions import Session
from bot.phrases import phrase
from bot.table import participants
from bot.ui.cards import Button, Style


def sheet_actions(table: RisusTable, character: RisusCharacter) -> list[Button]:
    def button(label: str, purpose: Purpose, style: Style = "plain") -> Button:
        return Button(phrase(label), "risus.act", character.id, purpose, style)

    buttons = [button("button-roll", "check", "primary")]
    if not character.sheet.can_fight and fighting(table.ctx, character.id):
        return buttons
    friends = [each for each in fights.within_reach(table, character) if each.side == character.side]
    if character.sheet.can_fight and has_foe(table, character):
        buttons.append(button("button-attack", "attack"))
    if _any_hurt([each for each in friends if table.sees(each)]):
        buttons.append(button("button-heal", "heal"))
    if len(friends) > 1:
        buttons.append(button("button-lead-team", "lead"))
    return buttons


def gm_shortcuts(table: RisusTable, session: Session | None) -> Shortcuts:
    rare = []
    if _any_hurt(table.players) and not participants.fight_here(table.ctx):
        rare.append(Button(phrase("button-rest"), "risus.rest"))
    if session and table.players:
        rare.append(Button(phrase("button-give-reward"), "risus.reward", session.id))
    return Shortcuts(rare=rare)


def _any_hurt(characters: Sequence[RisusCharacter]) -> bool:
    return any(trait.damage for each in characters for trait in each.sheet.traits)
