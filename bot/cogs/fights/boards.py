"""The fight board, in any game: who has acted, and how everyone stands."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.cogs.fights import fights, lineups
from bot.cogs.fights.fights import F
from bot.phrases import Text, joined, phrase
from bot.storage.documents import Record, document
from bot.table import participants
from bot.table.context import Context
from bot.table.documents import Character
from bot.table.groups import counted, grouped_names, groups
from bot.table.participants import Fight
from bot.table.table import Table
from bot.ui.cards import Button, Card
from bot.ui.formatting import bold, small, with_detail


@document("hidden-harm", undo="loose")
@dataclass(frozen=True)
class HiddenHarm:
    """An NPC's sheet has changed out of the table's sight, so the board goes on showing it as it was."""

    character: int
    looked_hurt: bool


def channel_of(ctx: Context, fight: Fight) -> int:
    """The channel's board follows the table into any thread but one that has its own."""
    own = participants.fight_here(ctx)
    if fight.thread or not ctx.tx.campaign or not any(each.value.thread for each in ctx.tx.all(Fight)):
        return fight.thread
    in_plain_thread = participants.thread_of(ctx) and not (own and own.value.thread)
    return ctx.caller.channel_id if in_plain_thread else ctx.tx.campaign.channel_id


def roster(table: Table[Any], characters: Sequence[Character[Any]], acted: Collection[int]) -> list[Text]:
    """A line for each player's character, and then for each group of allies and of enemies."""
    players = [_player_line(table, each, acted) for each in characters if not each.npc]
    allies = groups(each for each in characters if each.npc and each.side == "players")
    npcs = [*allies, *groups(each for each in characters if each.is_enemy)]
    return [*players, *(_npc_line(table, name, members, acted) for name, members in npcs)]


def _player_line(table: Table[Any], character: Character[Any], acted: Collection[int]) -> Text:
    condition = table.game.condition(table.ctx, character.sheet)
    if condition.down:
        key = "board-down" if lineups.is_beaten(table, character) else "board-gone"
        return joined(phrase(key, who=character.name), condition.down)
    name = bold(character.name)
    ticked = phrase("board-acted" if character.id in acted else "board-ready", who=name)
    return joined(
        ticked, phrase("board-danger", state=condition.text) if condition.in_danger else condition.text
    )


def _npc_line(table: Table[Any], name: str, members: list[Character[Any]], acted: Collection[int]) -> Text:
    """Never their numbers: only what the table has seen."""
    conditions = {each.id: table.game.condition(table.ctx, each.sheet) for each in members}
    standing = [each for each in members if not conditions[each.id].down]
    down = sum(lineups.is_beaten(table, each) for each in members)
    gone = len(members) - len(standing) - down
    if not standing:
        parts = {"board-down": down, "board-gone": gone}
        return joined(*(phrase(key, who=counted(name, count)) for key, count in parts.items() if count))
    have_acted = sum(each.id in acted for each in standing)
    seen = {each.value.character: each.value.looked_hurt for each in table.tx.all(HiddenHarm)}
    hurt = sum(seen.get(each.id, conditions[each.id].hurt) for each in standing)
    if len(standing) == 1:
        name, counts = standing[0].name, {"hurt-alone": hurt, "others-down": down}
    else:
        some_acted = have_acted if have_acted < len(standing) else 0
        counts = {"acted": some_acted, "hurt": hurt, "down": down}
    counts = {"ally": int(members[0].side == "players"), **counts, "gone": gone}
    notes = tuple(phrase(f"board-count-{what}", count=count) for what, count in counts.items() if count)
    label = bold(counted(name, len(standing)))
    who = with_detail(label, notes)
    return phrase("board-acted" if have_acted == len(standing) else "board-ready", who=who)


@dataclass(frozen=True)
class Turn:
    """Where a round stands."""

    name: str
    next_label: Text
    to_act: Sequence[Character[Any]]
    passed_over: Text | None = None  # Said in place of "all have acted".


def board(
    table: Table[Any],
    fight: Record[F],
    lines: Sequence[Text | None],
    actions: Sequence[Button],
    turn: Turn,
    awaited: Sequence[Character[Any]] = (),
) -> Card:
    """The game's `actions` follow Attack. The newest result carries the first, and the GM's buttons."""
    attack, round, key = fights.attack_button(table, fight), fight.value.round, fight.value.board_key
    onward, end = fights.gm_controls(table.game.key, fight.id, turn.name, turn.next_label)
    show = Button(phrase("button-board"), "board", arg=key)
    if _enemies_are_out(table, fight):
        status: Text = phrase("board-no-enemies")
        lines, carried = [*lines, status], [[replace(end, style="primary"), show]]
    else:
        status, carried = _who_is_to_act(turn), [[attack, actions[0], show], [onward, end]]
    return Card(
        phrase("board-title", round=round),
        lines,
        [[attack, *actions, *lineups.join_button(table, fight)], [onward, end]],
        channel=channel_of(table.ctx, fight.value),
        key=key,
        nudges=table.pings([*awaited, *turn.to_act]),
        short_form=Card(lines=[small(phrase("board-round", round=round), status)], rows=carried),
    )


def _who_is_to_act(turn: Turn) -> Text:
    if turn.to_act:
        return phrase("board-to-act", who=grouped_names(turn.to_act))
    return turn.passed_over or phrase("board-all-acted")


def _enemies_are_out(table: Table[Any], fight: Record[F]) -> bool:
    """Not where the fight never had any, as in a duel between players."""
    enemies = [each for each in fights.members(table, fight) if each.is_enemy]
    return bool(enemies) and not any(map(table.is_standing, enemies))


def also_saying(board: Card, line: Text) -> Card:
    """With one more line, both on the board and under the newest result."""
    short = board.short_form and replace(board.short_form, lines=[*board.short_form.lines, small(line)])
    return replace(board, lines=[*board.lines, line], short_form=short)
