"""Turns in a fight: whose it is, taking one, and which side goes first."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, get_args

from bot.cogs.eotw import _labels, results
from bot.cogs.eotw.documents import EotwCharacter, EotwTable, Fight, rules_of
from bot.cogs.fights import fights
from bot.cogs.records.partial_erasure import Remaining, without_erased
from bot.phrases import Text, phrase
from bot.rules.eotw import fights as fight_rules
from bot.rules.eotw import pools
from bot.rules.eotw.fights import Side
from bot.rules.eotw.pools import Roll
from bot.storage.documents import Record, document
from bot.table import groups
from bot.table.events import UNNAMED, Mark, RollEvent
from bot.table.participants import thread_of
from bot.ui.cards import Button, Card, Menu, Option
from bot.ui.formatting import bold, captioned, small

First = Literal["players", "npcs", "roll"]


def sides_that_acted(table: EotwTable, fight: Record[Fight]) -> set[Side]:
    """In their own turn."""
    return {character.side for character in table.among(fights.acted_in_turn(table, fight))}


def side_to_act(table: EotwTable, fight: Record[Fight]) -> Side:
    return fight_rules.side_to_act(fight.value, sides_that_acted(table, fight))


def yet_to_act(table: EotwTable, fight: Record[Fight]) -> list[EotwCharacter]:
    """On either side."""
    acted = fights.acted_in(table, fight)
    return [each for each in fights.members(table, fight) if each.sheet.can_act and each.id not in acted]


def to_act(table: EotwTable, fight: Record[Fight]) -> list[EotwCharacter]:
    """Those left on the side whose turn it is; once the first side is done, those on the second."""
    side, left = side_to_act(table, fight), yet_to_act(table, fight)
    on_side = [each for each in left if each.side == side]
    return left if side == fight.value.first and not on_side else on_side


def take(table: EotwTable, characters: Sequence[EotwCharacter], fight_id: int) -> tuple[Mark, ...]:
    """Acting out of turn is marked, not blocked, and leaves the turn where it is."""
    fight = table.tx.get(Fight, fight_id)
    assert fight is not None
    out_of_turn = not fight_rules.is_in_turn(
        fight.value,
        characters[0].side,
        have_acted=sides_that_acted(table, fight),
        waiting={each.side for each in yet_to_act(table, fight)},
        by_gm=table.ctx.is_gm,
    )
    marks = {
        mark for each in characters for mark in fights.take_turn(table, each, fight, out_of_turn=out_of_turn)
    }
    return tuple(sorted(marks))


@document("eotw.who-goes-first", undo="never")
@dataclass(frozen=True)
class WhoGoesFirst:
    """A fight that waits for the GM's answer."""

    thread: int
    characters: tuple[int, ...] | None  # None is everyone who is free by then.
    rollers: tuple[int, ...] = ()

    def fighters(self, table: EotwTable) -> list[EotwCharacter]:
        return fights.free_to_join(table) if self.characters is None else table.among(self.characters)


@document("eotw.initiative")
@dataclass(frozen=True, kw_only=True)
class Initiative(RollEvent):
    rolls: tuple[tuple[str, Roll], ...]
    first: Side

    def headline(self) -> Text:
        return phrase("eotw-initiative")

    def story(self) -> Card:
        lines: list[Text | None] = []
        for name, roll in self.rolls:
            lines += results.dice_lines(roll, fight_rules.INITIATIVE_STAT, bold(name))
        scores = (captioned(name, phrase("successes", count=r.successes)) for name, r in self.rolls)
        lines.append(small(self.headline(), *scores))
        lines.append(small(self._tie()))
        return Card(phrase("eotw-goes-first", side=_labels.name_of(self.first)), lines)

    def _tie(self) -> Text | None:
        (_, players), (_, npcs) = self.rolls
        if players.successes != npcs.successes:
            return None
        lower, higher = sorted((players.pool.value, npcs.pool.value))
        if lower == higher:
            return phrase("eotw-tie-to-players")
        return phrase("eotw-tie-to-dexterity", higher=higher, lower=lower)


@without_erased.register
def _without_erased(event: Initiative, others: Remaining) -> Initiative:
    rolls = (
        (name, roll) if others.has(name) else (UNNAMED, results.unnamed(roll)) for name, roll in event.rolls
    )
    return replace(event, rolls=tuple(rolls))


def ask_who_goes_first(table: EotwTable, characters: Sequence[EotwCharacter] | None) -> None:
    forget_question(table)
    ids = None if characters is None else tuple(each.id for each in characters)
    table.ctx.reply_private(_question(table, table.tx.add(WhoGoesFirst(thread_of(table.ctx), ids))))


def forget_question(table: EotwTable) -> None:
    for question in table.tx.all(WhoGoesFirst):
        if question.value.thread == thread_of(table.ctx):
            question.remove()


def name_roller(table: EotwTable) -> None:
    """From one side's menu. A turn of its page names nobody."""
    question = table.pressed(WhoGoesFirst)
    for named in question.value.fighters(table):
        if str(named.id) in table.ctx.press.values:
            others = (each.id for each in table.among(question.value.rollers) if each.side != named.side)
            question.value = replace(question.value, rollers=(*others, named.id))
    table.ctx.reply_private(_question(table, question))


def _question(table: EotwTable, question: Record[WhoGoesFirst]) -> Card:
    fighters = question.value.fighters(table)
    sides = {side: _able(fighters, side) for side in get_args(Side)}
    can_roll = all(sides.values())
    answers = [
        Button(phrase(f"choice-{first}"), "eotw.start.first", question.id, first, "primary")
        for first in get_args(First if can_roll else Side)
    ]
    menus = [_roller_menu(question, side, able) for side, able in sides.items() if can_roll and len(able) > 1]
    lines = [
        captioned(_labels.name_of(side), groups.grouped_names(able)) for side, able in sides.items() if able
    ]
    pager = Button("", "eotw.start.roller", question.id)
    return Card(phrase("eotw-who-goes-first"), lines, [answers, *menus], pager=pager)


def _roller_menu(question: Record[WhoGoesFirst], side: Side, able: Sequence[EotwCharacter]) -> Menu:
    roller = _roller(able, question.value.rollers)
    options = [
        Option(phrase("eotw-rolls-initiative", who=each.name), str(each.id), chosen=each == roller)
        for each in able
    ]
    return Menu(_labels.name_of(side), "eotw.start.roller", options, question.id, side)


def _able(fighters: Sequence[EotwCharacter], side: Side) -> list[EotwCharacter]:
    return [each for each in fighters if each.side == side and each.sheet.can_act]


def _roller(able: Sequence[EotwCharacter], named: Sequence[int]) -> EotwCharacter:
    nimblest = able[fight_rules.initiative_roller([each.sheet for each in able])]
    return next((each for each in able if each.id in named), nimblest)


def roll_initiative(
    table: EotwTable, fighters: Sequence[EotwCharacter], named: Sequence[int]
) -> tuple[Initiative, list[EotwCharacter]]:
    """A test by one of each side, and who they were."""
    ctx = table.ctx
    rollers = [_roller(_able(fighters, side), named) for side in get_args(Side)]
    players, npcs = (
        pools.roll(fight_rules.initiative_pool(each.sheet, rules_of(ctx)), ctx.d6) for each in rollers
    )
    rolls = ((rollers[0].name, players), (rollers[1].name, npcs))
    return Initiative(rolls=rolls, first=fight_rules.initiative(players, npcs)), rollers
