"""The card of /campaign show: who is at the table, its house rules, and all that waits."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.cogs.campaign.house_rules import TableRules
from bot.phrases import Text, joined, phrase
from bot.table import live_cards
from bot.table.documents import Character, Gm
from bot.table.table import JOIN, Table
from bot.ui.cards import Button, Card


def overview(table: Table[Any]) -> Card:
    lines = [game_and_gms(table), *(_character_line(table, each) for each in table.characters)]
    if not table.players:
        lines.append(phrase("nobody-seated"))
    if rules := table.game.extras(TableRules).lines(table.ctx):
        lines += ["", phrase("bold", text=phrase("house-rules")), *rules]
    if waiting := table.ctx.live_cards():
        lines += ["", phrase("heading-waiting")]
        lines += [_numbered(number, live_cards.in_brief(card)) for number, card in enumerate(waiting, 1)]
    return Card(table.name, lines, choices=[*_buttons_of(waiting), JOIN], pager=Button("", "campaign.show"))


def game_and_gms(table: Table[Any]) -> Text:
    gms = tuple(gm.value.person.name for gm in table.tx.all(Gm))
    return joined(phrase(f"choice-{table.game.key}"), phrase("gm-names", names=gms or phrase("nobody")))


def _character_line(table: Table[Any], character: Character[Any]) -> Text:
    summary = table.game.summary(table.ctx, character) if table.sees(character) else None
    return joined(phrase("bold", text=character.name), phrase("npc") if character.npc else None, summary)


def _buttons_of(waiting: Sequence[Card]) -> list[Button]:
    """A label that several share gets the number of its card's line."""
    buttons = [
        (number, button)
        for number, card in enumerate(waiting, 1)
        for button in card.buttons
        if button != JOIN
    ]
    uses = Counter(repr(button.label) for _, button in buttons)
    return [
        replace(button, label=_numbered(number, button.label)) if uses[repr(button.label)] > 1 else button
        for number, button in buttons
    ]


def _numbered(number: int, text: Text) -> Text:
    return phrase("numbered", number=number, text=text)
