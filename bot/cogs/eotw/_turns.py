"""Whose turn it is in a fight, and taking one."""

from collections.abc import Sequence

from bot.cogs.eotw.documents import EotwCharacter, EotwTable, Fight
from bot.cogs.fights import fights
from bot.rules.eotw import fights as fight_rules
from bot.rules.eotw.fights import Side
from bot.storage.documents import Record
from bot.table.events import Mark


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
