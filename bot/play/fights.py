"""What fights share in every game: who has acted, and making NPCs."""

from collections.abc import Callable, Sequence
from typing import Any

from bot.errors import Refusal
from bot.phrases import Text, phrase
from bot.play import boards, pings
from bot.play.announcements import publish
from bot.play.documents import Acted, Character, S
from bot.play.events import Action, Mark
from bot.play.table import Table, names_of
from bot.rules import limits
from bot.ui.cards import Button, Card, Offer

_NAMED_ONE_BY_ONE = 3


def acted_in(table: Table[Any], round: int) -> set[int]:
    return {record.value.character for record in table.tx.all(Acted) if record.value.round == round}


def take_turn(table: Table[Any], character: Character[Any], round: int) -> tuple[Mark, ...]:
    """A second action in a round is marked, not blocked."""
    again = character.id in acted_in(table, round)
    table.tx.add(Acted(character.id, round))
    return ("again",) if again else ()


def give_back_turn(table: Table[Any], character: Character[Any]) -> None:
    for record in [record for record in table.tx.all(Acted) if record.value.character == character.id][-1:]:
        record.remove()


def require_one(fights: Sequence[object]) -> None:
    """Undoing the end of a fight must not bring it back beside a newer one."""
    if len(fights) > 1:
        raise Refusal("fight-running")


def forget_turns(table: Table[Any]) -> None:
    for record in table.tx.all(Acted):
        record.remove()


def gm_controls(game: str, fight_id: int, turn: str, next_label: Text) -> list[Button]:
    """`turn` names the present one, so that a doubled press moves on only once."""
    return [
        Button(next_label, f"{game}.next", fight_id, turn),
        Button(phrase("button-end-fight"), f"{game}.end", fight_id),
    ]


def no_fight(table: Table[Any]) -> Refusal:
    start = Button(phrase("button-start-fight"), f"{table.game.key}.start", style="primary")
    return Offer("no-fight", [start] if table.ctx.is_gm else [])


def require_turn(table: Table[Any], turn: str) -> None:
    if table.ctx.press.arg != turn:
        raise Refusal("board-moved-on")


def add_npcs(table: Table[S], name: str, count: int, make: Callable[[str], S], *advice: Text) -> None:
    """Several are numbered, after any that already have this name."""
    table.require_room(limits.within("npcs", count, 1, limits.SEATS))
    name = limits.name(name)
    taken = {character.sheet.name for character in table.characters}
    numbered = (f"{name} {number}" for number in range(1, 2 * limits.SEATS + 1))
    chosen = [name] if count == 1 else [each for each in numbered if each not in taken][:count]
    records = [table.tx.add(table.game.seat(make(limits.name(each)))) for each in chosen]
    made = Table(table.ctx, table.game.seat).among(record.id for record in records)
    table.ctx.reply_private(
        Card(boards.grouped_names(made), [*table.game.sheet_lines(table.ctx, made[0]), *advice])
    )
    who = names_of(made) if len(made) <= _NAMED_ONE_BY_ONE else boards.grouped_names(made)
    publish(table.ctx, Action(text=phrase("deed-npcs", who=who)), made)


async def begin_turn(table: Table[Any], to_act: Sequence[Character[Any]]) -> None:
    """Bring the board down, pinging those whose turn it is and who seem to be away."""
    table.ctx.repost(boards.KEY, await pings.those_away(table.ctx, table.pings(to_act)))
