"""Who takes part in a fight: at its start, in its course and at its end; and why each went out."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal

from bot.cogs.fights import fights
from bot.cogs.fights.fights import F
from bot.errors import Refusal
from bot.phrases import Text, phrase
from bot.storage.documents import Record, document
from bot.storage.transaction import Transaction
from bot.table import groups, participants
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.documents import Character, OfCharacter, S
from bot.table.events import Action, RollEvent
from bot.table.live_cards import Controls
from bot.table.participants import Fight, Participant, fights_by_character
from bot.table.table import Table
from bot.ui.cards import Button, Offer
from bot.ui.formatting import with_detail

FightAction = Literal["show", "start", "next", "end", "add", "remove"]
Change = Literal["add", "remove"]
Reason = Literal["beaten", "withdrew", "put-out"]
VERBS: dict[Change, str] = {"add": "fight.join", "remove": "fight.remove"}

_PLAYER_EXITS: dict[Reason | None, str] = {
    "beaten": "deed-fight-fell",
    "withdrew": "deed-fight-withdrew",
    "put-out": "deed-fight-put-out",
    None: "deed-fight-out",
}
_NPC_EXITS: dict[Reason | None, str] = {
    "beaten": "deed-fight-beaten",
    "withdrew": "deed-fight-npcs-withdrew",
    "put-out": "deed-fight-npcs-put-out",
    None: "deed-fight-gone",
}


async def run_command(
    table: Table[S],
    kind: type[F],
    action: FightAction | None,
    who: str | None,
    *,
    start: Callable[[Table[S], Sequence[Character[S]]], Awaitable[None]],
    move_on: Callable[[Table[S], Record[F]], Awaitable[None]],
    end: Callable[[Table[S], Record[F]], None],
) -> None:
    """A game's `fight` command."""
    if action is None and who is not None:
        action = "add" if participants.own_fight_here(table.ctx) else "start"
    if action == "start":
        await start(table, starting(table, who))
    elif (fight := fights.here(table, kind)) is None:
        button = Button(phrase("button-start-fight"), f"{table.game.key}.start", style="primary")
        raise Offer("no-fight", [button] if table.ctx.is_gm else [])
    elif action is None or action == "show":
        table.ctx.repost(fight.value.board_key)
    elif action == "next":
        await move_on(table, fight)
    elif action == "end":
        end(table, fight)
    else:
        table.ctx.require_gm()
        if who is None:
            raise _which(table, fight, action)
        _apply(table, fight, action, _named(table, who))


def starting(table: Table[S], who: str | None) -> list[Character[S]]:
    """For a GM's new fight: those named, or else everyone standing who is in no other."""
    table.ctx.require_gm()
    fights.require_none(table, participants.thread_of(table.ctx))
    if who is not None:
        return _named(table, who)
    free = fights.free_to_join(table)
    if not free and table.tx.all(Fight):
        raise Refusal("fight-nobody-free")
    return free


def _named(table: Table[S], who: str) -> list[Character[S]]:
    if table.means_everyone(who) and not table.means_the_party(who):
        return [each for each in table.characters if table.is_standing(each)]
    return table.several(who)


def change_pressed(table: Table[S], how: Change) -> None:
    """A player joins with their own character; a GM chooses anyone, or a group."""
    ctx, fight = table.ctx, table.pressed(Fight)
    if how == "add" and not ctx.is_gm:
        _apply(table, fight, how, [_own_joiner(table, fight)])
        return
    ctx.require_gm()
    for _, group in groups.groups(_candidates(table, fight, how)):
        if any(str(each.id) == ctx.press.arg for each in group):
            _apply(table, fight, how, group)
            return
    raise _which(table, fight, how)


def _own_joiner(table: Table[S], fight: Record[F]) -> Character[S]:
    """If the player has nobody who could join, it is the one that they meant, to be refused by name."""
    own, pressed = [each for each in table.players if table.controls(each)], table.ctx.press.arg
    meant = [each for each in own if str(each.id) == pressed] or own
    free = [each for each in fights.free_to_join(table) if each in meant]
    if free:
        return table.presser(free, "fight-join-is-anothers")
    character = meant[0] if len(meant) == 1 else table.subject(None)
    fights.require_able(table, fight, character)
    return character


def join_button(table: Table[Any], fight: Record[F]) -> list[Button]:
    """For the board, while anyone stands outside, or all the players are still in other fights."""
    has_players = any(not each.npc for each in fights.members(table, fight))
    wanted = fights.free_to_join(table) if has_players else _candidates(table, fight, "add")
    return [Button(phrase("button-join-fight"), VERBS["add"], fight.id)] if wanted else []


def newcomers_button(tx: Transaction, card: str, character: int) -> list[Button]:
    """Join the fight, for the card of their arrival, while it carries a fight's controls."""
    if any(each.value.character == character for each in tx.all(Participant)):
        return []
    carried = {each.value.board for each in tx.all(Controls) if each.value.card == card}
    return [
        Button(phrase("button-join-fight"), VERBS["add"], fight.id, character, "success")
        for fight in tx.all(Fight)
        if fight.value.board_key in carried
    ]


def _candidates(table: Table[S], fight: Record[F], how: Change) -> list[Character[S]]:
    inside = fights.members(table, fight)
    if how == "remove":
        return inside
    elsewhere = [each for each in table.characters if each not in inside and table.is_standing(each)]
    return fights.free_to_join(table) or elsewhere


def _which(table: Table[Any], fight: Record[F], how: Change) -> Refusal:
    choices = [
        Button(groups.grouped_names(group)[0], VERBS[how], fight.id, group[0].id)
        for _, group in groups.groups(_candidates(table, fight, how))
    ]
    if not choices:
        return Refusal(f"fight-nobody-to-{how}")
    return Offer(f"fight-whom-to-{how}", choices, Button("", VERBS[how], fight.id))


def _apply(table: Table[S], fight: Record[F], how: Change, named: Sequence[Character[S]]) -> None:
    inside = fights.members(table, fight)
    moving = [each for each in named if (each in inside) == (how == "remove")]
    if not moving:
        raise Refusal("fight-has" if how == "add" else "fight-lacks", who=groups.grouped_names(named))
    if how == "add":
        fights.add(table, fight, moving)
    else:
        fights.remove(table, moving)
    text = phrase(
        "deed-fight-joined" if how == "add" else "deed-fight-left", who=groups.grouped_names(moving)
    )
    publish(table.ctx, Action(text=text, kind="setup"), moving, also=[fight.id])


def join_running(table: Table[S], characters: Sequence[Character[S]]) -> bool:
    """Returns whether the caller's thread or channel has a fight, which these have then joined."""
    if running := participants.own_fight_here(table.ctx):
        fights.add(table, running, characters)
        table.ctx.repost(running.value.board_key)
    return running is not None


def walk_out(table: Table[S], character: Character[S]) -> None:
    """Leaving the table is leaving the fight too, at whatever that costs in the game."""
    if participants.fight_of(table.ctx, character.id):
        character.save(table.game[Fighting].pay_for_leaving(character.sheet), "leaving")
        fights.remove(table, [character])


def fallen(table: Table[S], fight: Record[F] | None) -> list[Character[S]]:
    """The players' characters who are down. The closing card names them, so they are its subjects."""
    took_part = fights.members(table, fight) if fight else []
    return [each for each in took_part if not each.npc and not table.is_standing(each)]


def disband(table: Table[S], fight: Record[F] | None) -> tuple[Text, ...]:
    """Close the fight, and take the NPCs who are out off the table. Returns the closing card's lines."""
    npcs = [each for each in fights.outside_other_fights(table, fight) if each.npc]
    npcs_out = [each for each in npcs if not table.is_standing(each)]
    lines = [
        *_exit_lines(table, fallen(table, fight), _PLAYER_EXITS),
        *_exit_lines(table, npcs_out, _NPC_EXITS),
    ]
    if fight:
        fights.close(table, fight)
        if staying := [each for each in npcs if each not in npcs_out]:
            lines.append(phrase("deed-fight-staying", who=groups.grouped_names(staying)))
    for npc in npcs_out:
        npc.record.remove()
    table.recount()
    return tuple(lines)


def _exit_lines(
    table: Table[S], out: Sequence[Character[S]], keys: Mapping[Reason | None, str]
) -> Iterator[Text]:
    for reason, key in keys.items():
        if those := [each for each in out if _reason_for(table, each) == reason]:
            says_how = reason == "beaten" and not those[0].npc
            who = (
                tuple(_with_state(table, each) for each in those) if says_how else groups.grouped_names(those)
            )
            yield phrase(key, who=who)


def _with_state(table: Table[S], character: Character[S]) -> Text:
    state = table.game.condition(table.ctx, character.sheet).down
    return with_detail(character.name, state or "")


@dataclass(frozen=True)
class Fighting(Generic[S]):
    # Opens a fight where the caller is, or asks them who goes first; if one runs there, these join it.
    # It enters nothing in history: its caller does that, afterwards.
    open: Callable[[Context, Sequence[Character[S]]], Awaitable[None]]
    pay_for_leaving: Callable[[S], S] = lambda sheet: sheet


@document("went-out", undo="loose")
@dataclass(frozen=True)
class WentOut(OfCharacter):
    """Recorded as they go, since their sheet may change afterwards. It lasts while they are out,
    and in a fight."""

    character: int
    reason: Reason


def record_exit(table: Table[Any], character: Character[Any], reason: Reason) -> None:
    table.tx.add(WentOut(character.id, reason))


def _reason_for(table: Table[Any], character: Character[Any]) -> Reason | None:
    """Of someone who is out. With nothing recorded, their sheet can show only whether they were beaten."""
    if recorded := table.ctx.about(WentOut, character.id):
        return recorded[0].value.reason
    return None if table.game.condition(table.ctx, character.sheet).unbeaten else "beaten"


def is_beaten(table: Table[Any], character: Character[Any]) -> bool:
    return not table.is_standing(character) and _reason_for(table, character) == "beaten"


def keep_exits_recorded(table: Table[S], put_out: Callable[[S], S]) -> None:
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
            record_exit(table, character, "put-out" if by_word else "beaten")
