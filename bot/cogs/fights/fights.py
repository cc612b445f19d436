"""What fights share in every game: who is in each, and who has acted."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from bot.errors import Refusal
from bot.phrases import Text, phrase
from bot.storage.documents import Record
from bot.table import public_cards
from bot.table.documents import Character, S
from bot.table.events import Mark
from bot.table.participants import (
    Acted,
    Fight,
    Participant,
    fight_here,
    fight_of,
    fights_by_character,
    own_fight,
)
from bot.table.table import Table
from bot.ui.cards import Button

F = TypeVar("F", bound=Fight)

_TURNS_KEPT = 3  # For each character. Undoing a turn brings back the one that it displaced.


def members(table: Table[S], fight: Record[F]) -> list[Character[S]]:
    """Its participants, fallen ones too."""
    fighting = fights_by_character(table.ctx)
    return [each for each in table.characters if fighting.get(each.id) is fight]


def _in_no_fight(table: Table[S]) -> list[Character[S]]:
    fighting = fights_by_character(table.ctx)
    return [each for each in table.characters if each.id not in fighting]


def free_to_join(table: Table[S]) -> list[Character[S]]:
    return [each for each in _in_no_fight(table) if table.is_standing(each)]


def outside_other_fights(table: Table[S], fight: Record[F] | None) -> list[Character[S]]:
    fighting = fights_by_character(table.ctx)
    return [each for each in table.characters if fighting.get(each.id) in (None, fight)]


def board_users(table: Table[S], can_act: Callable[[S], bool]) -> list[Character[S]]:
    """The pressed fight's NPCs, and then the players' characters: also those who would join by attacking."""
    fight = table.pressed(Fight)
    npcs = [each for each in members(table, fight) if each.npc]
    players = [each for each in outside_other_fights(table, fight) if not each.npc]
    able = [each for each in (*npcs, *players) if can_act(each.sheet)]
    require_own_among(table, fight, able)
    return able


def require_able(table: Table[S], fight: Record[F], character: Character[S]) -> None:
    """Refuses someone who is down, or in another fight."""
    condition = table.game.condition(table.ctx, character.sheet)
    if condition.down:
        reason = condition.way_back or phrase("fight-is-down", who=character.name, state=condition.down)
        raise Refusal.saying(reason)
    if character not in outside_other_fights(table, fight):
        raise Refusal("fight-elsewhere", who=character.name)


def require_own_among(table: Table[S], fight: Record[F], able: Sequence[Character[S]]) -> None:
    """Tells a player with no character who may use the board why that is."""
    if not table.ctx.is_gm and not any(map(table.controls, able)):
        require_able(table, fight, table.subject(None))


def here(table: Table[Any], cls: type[F]) -> Record[F] | None:
    """The caller's fight, as its game's own class."""
    fight = fight_here(table.ctx)
    return table.tx.get(cls, fight.id) if fight else None


def within_reach(table: Table[S], character: Character[S]) -> list[Character[S]]:
    """Whom a menu offers as targets: those in the character's fight, and then those who are in none."""
    fight = fight_of(table.ctx, character.id) or fight_here(table.ctx)
    if fight is None:
        return table.characters
    return [*members(table, fight), *_in_no_fight(table)]


def require_none(table: Table[Any], thread: int) -> None:
    if own_fight(table.ctx, thread):
        raise Refusal("fight-running")


def open_with(table: Table[S], fight: F, characters: Iterable[Character[S]]) -> Record[F]:
    require_none(table, fight.thread)
    record = table.tx.add(fight)
    add(table, record, characters)
    return record


def bring_in(
    table: Table[S], characters: Sequence[Character[S]], *, or_open: Fight | None = None
) -> Record[Fight] | None:
    """The fight of an attacker and their targets, which those who are in none now join.

    It is the one that any of them is in, or else the caller's, or else `or_open`. Two fights are refused.
    """
    fighting = {fight: each for each in characters if (fight := fight_of(table.ctx, each.id))}
    if len(fighting) > 1:
        one, other, *_ = fighting.values()
        raise Refusal("fights-differ", who=one.name, other=other.name)
    if fight := next(iter(fighting), None) or fight_here(table.ctx):
        add(table, fight, characters, by_attack=True)
    elif or_open:
        fight = open_with(table, or_open, [])
        for character in characters:  # If undo leaves the fight open for others, these stay in it.
            table.tx.add(Participant(character.id, fight.id, by_attack=True), undoable=False)
    return fight


def add(
    table: Table[S], fight: Record[F], characters: Iterable[Character[S]], *, by_attack: bool = False
) -> None:
    """A character is in one fight at a time, so they leave any other, which closes once it is empty."""
    for character in characters:
        current = fight_of(table.ctx, character.id)
        if current is None or current.id != fight.id:
            remove(table, [character])
            table.tx.add(Participant(character.id, fight.id, by_attack))
            if current and not members(table, current):
                close(table, current)


def remove(table: Table[S], characters: Iterable[Character[S]]) -> None:
    leaving = {each.id for each in characters}
    for participant in table.tx.all(Participant):
        if participant.value.character in leaving:
            participant.remove()


def close(table: Table[Any], fight: Record[F]) -> None:
    listed = [each for each in table.tx.all(Participant) if each.value.fight == fight.id]
    records: list[Record[Any]] = [*listed, *_turns(table, fight), fight]
    for record in records:
        record.remove()


def keep_consistent(table: Table[Any]) -> None:
    """After any action. Undo must not bring a fight back beside a newer one, or put anyone in two."""
    threads = [fight.value.thread for fight in table.tx.all(Fight)]
    if len(set(threads)) < len(threads):
        raise Refusal("fight-running")
    listed: dict[int, Record[Participant]] = {}
    for participant in table.tx.all(Participant):
        character = participant.value.character
        if table.tx.get(Fight, participant.value.fight) is None:
            participant.erase()
        elif (earlier := listed.setdefault(character, participant)) is not participant:
            earlier.erase()
            listed[character] = participant


def acted_in(table: Table[Any], fight: Record[F]) -> set[int]:
    """In the present round."""
    return {turn.value.character for turn in _turns(table, fight) if turn.value.round == fight.value.round}


def acted_in_turn(table: Table[Any], fight: Record[F]) -> set[int]:
    turns = (turn.value for turn in _turns(table, fight))
    return {turn.character for turn in turns if turn.round == fight.value.round and not turn.out_of_turn}


def take_turn(
    table: Table[Any], character: Character[Any], fight: Record[F], *, out_of_turn: bool = False
) -> tuple[Mark, ...]:
    """A second action in a round is marked, not blocked."""
    again = character.id in acted_in(table, fight)
    for turn in table.ctx.about(Acted, character.id)[: 1 - _TURNS_KEPT]:
        turn.remove()
    table.tx.add(Acted(character.id, fight.value.round, fight.id, out_of_turn))
    if again:
        return ("again",)
    return ("out-of-turn",) if out_of_turn else ()


def attack_button(table: Table[Any], fight: Record[F]) -> Button:
    return Button(phrase("button-attack"), f"{table.game.key}.board.attack", fight.id, style="primary")


def give_back_turn(table: Table[Any], character: Character[Any], fight: Record[F], round: int) -> None:
    own = (turn for turn in _turns(table, fight) if turn.value.character == character.id)
    for turn in [turn for turn in own if turn.value.round == round][-1:]:
        turn.remove()


def _turns(table: Table[Any], fight: Record[F]) -> list[Record[Acted]]:
    return [turn for turn in table.tx.all(Acted) if turn.value.fight == fight.id]


def gm_controls(game: str, fight_id: int, turn: str, next_label: Text) -> list[Button]:
    """`turn` names the present one, so that a doubled press moves on only once."""
    return [
        Button(next_label, f"{game}.next", fight_id, turn),
        Button(phrase("button-end-fight"), f"{game}.end", fight_id),
    ]


def require_turn(table: Table[Any], turn: str) -> None:
    if table.ctx.press.arg != turn:
        raise Refusal("board-moved-on")


async def begin_turn(table: Table[Any], fight: Record[F], to_act: Sequence[Character[Any]]) -> None:
    """Bring the board down, pinging those whose turn it is and who seem to be away."""
    table.ctx.repost(fight.value.board_key, await public_cards.those_away(table.ctx, table.pings(to_act)))
