"""Why each character went out of a fight. It is recorded then, since their sheet may change afterwards."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from bot.storage.documents import document
from bot.table.documents import Character, OfCharacter, S
from bot.table.events import RollEvent
from bot.table.participants import fights_by_character
from bot.table.table import Table

Reason = Literal["beaten", "withdrew", "put-out"]


@document("went-out", undo="loose")
@dataclass(frozen=True)
class WentOut(OfCharacter):
    """It lasts while they are out, and in a fight."""

    character: int
    reason: Reason


def record(table: Table[Any], character: Character[Any], reason: Reason) -> None:
    table.tx.add(WentOut(character.id, reason))


def reason_for(table: Table[Any], character: Character[Any]) -> Reason | None:
    """Of someone who is out. With nothing recorded, their sheet can show only whether they were beaten."""
    for went_out in table.tx.all(WentOut):
        if went_out.value.character == character.id:
            return went_out.value.reason
    return None if table.game.condition(table.ctx, character.sheet).unbeaten else "beaten"


def is_beaten(table: Table[Any], character: Character[Any]) -> bool:
    return not table.is_standing(character) and reason_for(table, character) == "beaten"


def keep_recorded(table: Table[S], put_out: Callable[[S], S]) -> None:
    """After any action. `put_out` is all that a GM's word does to a sheet: any other way down is harm."""
    if (entry := table.ctx.entry) is None:
        return
    fighting = fights_by_character(table.ctx)
    unexplained = {each.id: each for each in table.among(fighting) if not table.is_standing(each)}
    for went_out in table.tx.all(WentOut):
        if unexplained.pop(went_out.value.character, None) is None:
            went_out.remove()
    for character in unexplained.values() if entry.state != "note" else ():
        before = character.record.original
        if before and table.game.condition(table.ctx, before.sheet).down is None:
            by_word = not isinstance(entry.event, RollEvent) and character.sheet == put_out(before.sheet)
            record(table, character, "put-out" if by_word else "beaten")
