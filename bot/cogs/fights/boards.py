"""The fight board, in any game: who has acted, and how everyone stands."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.phrases import Text, joined, phrase
from bot.storage.documents import document
from bot.table import participants
from bot.table.context import Context
from bot.table.documents import Character, Seat
from bot.table.groups import counted, grouped_names, groups
from bot.table.participants import Fight
from bot.table.table import Table
from bot.ui.cards import Button, Card
from bot.ui.formatting import small


@document("hidden-harm", undo="loose")
@dataclass(frozen=True)
class HiddenHarm:
    """An NPC's sheet has changed out of the table's sight, so the board goes on showing it as it was."""

    character: int
    looked_hurt: bool


def note_what_the_table_saw(ctx: Context) -> None:
    """After an action that changed an NPC."""
    if ctx.entry is None:
        return
    table, unseen = Table(ctx), bool(ctx.entry.secret or ctx.entry.event.gm_effects)
    for changed in ctx.tx.touched():
        if changed.owner is None and isinstance(changed.original, Seat) and changed.dirty:
            hidden = next((r for r in ctx.tx.all(HiddenHarm) if r.value.character == changed.id), None)
            if hidden and not unseen:
                hidden.remove()
            elif unseen and not hidden:
                ctx.tx.add(HiddenHarm(changed.id, table.game.condition(ctx, changed.original.sheet).hurt))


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
        key = "board-gone" if condition.unbeaten else "board-down"
        return joined(phrase(key, who=character.name), condition.down)
    name = phrase("bold", text=character.name)
    ticked = phrase("board-acted" if character.id in acted else "board-ready", who=name)
    return joined(
        ticked, phrase("board-danger", state=condition.text) if condition.in_danger else condition.text
    )


def _npc_line(table: Table[Any], name: str, members: list[Character[Any]], acted: Collection[int]) -> Text:
    """Never their numbers: only what the table has seen."""
    standing = [each for each in members if not table.game.condition(table.ctx, each.sheet).down]
    down = sum(map(table.is_beaten, members))
    gone = len(members) - len(standing) - down
    if not standing:
        parts = {"board-down": down, "board-gone": gone}
        return joined(*(phrase(key, who=counted(name, count)) for key, count in parts.items() if count))
    have_acted = sum(each.id in acted for each in standing)
    hurt = sum(_looks_hurt(table, each) for each in standing)
    if len(standing) == 1:
        name, counts = standing[0].name, {"hurt-alone": hurt, "others-down": down}
    else:
        some_acted = have_acted if have_acted < len(standing) else 0
        counts = {"acted": some_acted, "hurt": hurt, "down": down}
    counts = {"ally": int(members[0].side == "players"), **counts, "gone": gone}
    notes = tuple(phrase(f"board-count-{what}", count=count) for what, count in counts.items() if count)
    label = phrase("bold", text=counted(name, len(standing)))
    who = phrase("labelled", name=label, detail=notes) if notes else label
    return phrase("board-acted" if have_acted == len(standing) else "board-ready", who=who)


def _looks_hurt(table: Table[Any], npc: Character[Any]) -> bool:
    hidden = (each.value.looked_hurt for each in table.tx.all(HiddenHarm) if each.value.character == npc.id)
    return next(hidden, table.game.condition(table.ctx, npc.sheet).hurt)


def enemies_are_out(table: Table[Any], members: Iterable[Character[Any]]) -> bool:
    """Not where the fight never had any, as in a duel between players."""
    enemies = [each for each in members if each.is_enemy]
    return bool(enemies) and not any(map(table.is_standing, enemies))


def offering_the_end(board: Card, fight: Fight, end: Button) -> Card:
    """The board once its enemies are out: it says so, and the newest result carries End fight."""
    told = phrase("board-no-enemies")
    buttons = [replace(end, style="primary"), Button(phrase("button-board"), "board", arg=fight.board_key)]
    short = Card(lines=[small(phrase("board-round", round=fight.round), told)], rows=[buttons])
    return replace(board, lines=[*board.lines, told], short_form=short)


def also_saying(board: Card, line: Text) -> Card:
    """With one more line, both on the board and under the newest result."""
    short = board.short_form and replace(board.short_form, lines=[*board.short_form.lines, small(line)])
    return replace(board, lines=[*board.lines, line], short_form=short)


def short_form(
    fight: Fight,
    to_act: Sequence[Character[Any]],
    actions: Sequence[Button],
    onward: Button,
    passed_over: Text | None = None,
) -> Card:
    """What the newest result carries. Once all have acted, it has the GM's button for the next round too."""
    who = (
        phrase("board-to-act", who=grouped_names(to_act))
        if to_act
        else passed_over or phrase("board-all-acted")
    )
    buttons = [
        *actions,
        Button(phrase("button-board"), "board", arg=fight.board_key),
        *([] if to_act else [onward]),
    ]
    return Card(lines=[small(phrase("board-round", round=fight.round), who)], rows=[buttons])
