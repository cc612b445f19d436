"""Live cards: whatever waits for someone is drawn from the table's documents, so undo and departures
need no code of their own. In a fight, the newest result is live in part: it carries the board's controls.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.errors import Refusal
from bot.phrases import Text, joined, phrase
from bot.storage.documents import document
from bot.table import participants
from bot.table.context import Context, LiveCards
from bot.table.documents import Preferences
from bot.ui.cards import Button, Card, Menu
from bot.ui.formatting import is_small

NUDGE = "nudge"
_ROW = 5


@document("controls", undo="never")
@dataclass(frozen=True)
class Controls:
    """The key of the result that carries a board's controls, and of that board."""

    card: str
    board: str
    thread: int = 0  # Where the result is.


def draw_all(ctx: Context) -> dict[str, Card]:
    """By key, as the table sees them."""
    return {card.key: as_posted(card) for card in ctx.live_cards()}


def current(ctx: Context) -> Mapping[str, Card]:
    """The same, drawn once for each state of the table: an action needs them before and after itself,
    and then the card sender does."""
    place = ctx.tx.campaign, participants.thread_of(ctx)
    documents = [
        (each.id, each.owner, each.body)
        for each in ctx.tx.loaded(object)
        if each.kind.type not in (Controls, Preferences)  # No live card shows these.
    ]
    last = ctx.drawers.last_drawn.get(place)
    if last is None or last.documents != documents:
        last = ctx.drawers.last_drawn[place] = LiveCards(documents, draw_all(ctx.as_onlooker()))
    return last.cards


def pressed(ctx: Context) -> Card:
    """The one whose key the pressed button holds."""
    for card in ctx.live_cards():
        if card.key == ctx.press.arg:
            return card
    raise Refusal("button-settled")


def as_posted(card: Card) -> Card:
    rows = list(card.rows)
    if awaited(card):
        last_row = [] if not rows or isinstance(rows[-1], Menu) else rows.pop()
        assert not isinstance(last_row, Menu)
        rows.append([*last_row, Button(phrase("button-nudge"), NUDGE, arg=card.key)])
    return replace(card, rows=rows, pager=Button("", "live.page", arg=card.key))


def awaited(card: Card) -> list[int]:
    return list(dict.fromkeys(card.ping or card.nudges))


def in_brief(card: Card) -> Text:
    """Its title, and for whom it waits."""
    last_line = card.lines[-1] if card.lines and card.tone == "waiting" else None
    return joined(card.title, None if is_small(last_line) else last_line)


def with_controls(ctx: Context, result: Card, live: Mapping[str, Card]) -> Card:
    """The result as it is drawn now: with who is still to act and the usual actions, if it is the newest."""
    boards = (live.get(each.value.board) for each in ctx.tx.all(Controls) if each.value.card == result.key)
    board = next(filter(None, boards), None)
    if board is None or board.short_form is None:
        return result
    (actions, *for_gm), own = board.short_form.rows, result.buttons
    assert not isinstance(actions, Menu)
    rows = [[*actions, *own], *for_gm] if len(actions) + len(own) <= _ROW else [actions, own, *for_gm]
    return replace(result, lines=[*result.lines, *board.short_form.lines], rows=rows)


def move_controls(ctx: Context, live: Mapping[str, Card], posted: list[str]) -> list[str]:
    """The last result posted gets those of the fight where it is posted, unless that board is lower still.
    Returns the keys of the results that carry any or have just lost them."""
    carriers = [held.value.card for held in ctx.tx.all(Controls)]
    results = [key for key in posted if key not in live]
    fight = participants.fight_here(ctx)
    board = fight.value.board_key if fight else ""
    # A thread's closing card is no part of the channel's fight, which that thread now uses again.
    closing = participants.has_just_closed(ctx)
    moves = bool(results) and board in live and board not in posted and not closing
    for held in ctx.tx.all(Controls):
        outdated = held.value.board not in live or held.value.board in posted or held.value.card in results
        if outdated or _in_another_fights_thread(ctx, held.value):
            held.remove()
    if moves:
        controls = Controls(results[-1], board, participants.thread_of(ctx))
        if earlier := [held for held in ctx.tx.all(Controls) if held.value.board == board]:
            earlier[0].value = controls
        else:
            ctx.tx.add(controls)
        carriers.append(results[-1])
    return carriers


def _in_another_fights_thread(ctx: Context, controls: Controls) -> bool:
    """A thread shows the channel's fight only until it has its own."""
    own = participants.own_fight(ctx, controls.thread) if controls.thread else None
    return own is not None and own.value.board_key != controls.board
