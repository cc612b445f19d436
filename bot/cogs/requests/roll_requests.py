"""A GM's request for a roll, which is the same in every game until someone presses Roll.

A typed roll answers it too, until play has moved on.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from bot.cogs.fights import fights
from bot.errors import Refusal
from bot.phrases import Text, phrase
from bot.storage.documents import LoadedOnDemand, Record, document, new_id
from bot.table import participants
from bot.table.action_log import log_action
from bot.table.context import Context
from bot.table.documents import Awaited, Character, S
from bot.table.events import Action, RollEvent
from bot.table.participants import Fight
from bot.table.table import Table, names_of
from bot.ui.formatting import note_line

TOPIC = "request"  # Starts the key of a request's card.
_MOST_OPEN = 3  # For one character.
_SESSION = "session"  # The stored kind of an open one. Its class is in a feature above this.
_KEPT = 3  # For each part, so that it stays moved on when an earlier cause is undone out of order.


@dataclass(frozen=True, kw_only=True)
class RequestedRoll(Awaited):
    """One character's part in a request. Each is its own document, so answers can be undone in any order."""

    request: int
    character: int
    difficulty: int
    note: str = ""
    secret: bool = False
    asked: tuple[int, ...] = ()  # Everyone in the request, whether or not they have answered.
    reopened: bool = False  # Release 0.2.0 had put it away, so only its buttons answer it.

    @property
    def title(self) -> Text:
        raise NotImplementedError

    @staticmethod
    def check_difficulty(difficulty: int) -> None:
        """Refuses one that the game does not have."""
        raise NotImplementedError

    @property
    def card_key(self) -> str:
        return f"{TOPIC} {self.request}"


A = TypeVar("A", bound=RequestedRoll)


def addressees(table: Table[S], who: str | None) -> list[Character[S]]:
    """Those named; or else those being played in this thread's own fight; or else at the whole table."""
    if who is not None and not table.means_everyone(who):
        return table.several(who)
    thread = participants.thread_of(table.ctx)
    if who is not None or not thread or (fight := participants.own_fight(table.ctx, thread)) is None:
        party = table.group(None)
    elif not (party := [each for each in fights.members(table, fight) if not each.npc]):
        raise Refusal("request-nobody-in-fight")
    played = {each.owner: each for each in party if each.owner and each == table.active(each.owner)}
    return [each for each in party if played.get(each.owner or 0, each) == each]


def ask(
    table: Table[S],
    asked: Sequence[Character[S]],
    part: Callable[..., RequestedRoll],
    in_use: Collection[int],
) -> None:
    """`part` is the game's class, with the GM's terms filled in. `in_use` has the ids of the requests and
    parts that someone has begun to answer, which stay open."""
    ids = tuple(each.id for each in asked)
    first = part(request=new_id(), character=ids[0], asked=ids)
    for id in ids:
        table.tx.add(replace(first, character=id))
    _close_oldest(table, in_use)
    text = phrase("deed-asked", title=first.title, who=names_of(asked))
    note = () if first.secret else tuple(filter(None, [note_line(first.note)]))
    log_action(table.ctx, Action(text=text, details=note, kind="setup"), asked, card=first.card_key)


def _close_oldest(table: Table[Any], in_use: Collection[int]) -> None:
    """With all that waited for someone who has left, so that a table never holds many."""
    counted: Counter[int] = Counter()
    for part in sorted(table.tx.all(RequestedRoll), key=lambda part: -part.value.request):
        character = part.value.character
        counted[character] += 1
        is_needed = counted[character] <= _MOST_OPEN or part.id in in_use or part.value.request in in_use
        if not (is_needed and table.get(character)):
            part.remove()


def unanswered(table: Table[Any], cls: type[A], request: int) -> dict[int, Record[A]]:
    """The parts of a request that still wait, by character."""
    return {part.value.character: part for part in table.tx.all(cls) if part.value.request == request}


def pressed_parts(table: Table[Any], cls: type[A]) -> dict[int, Record[A]]:
    """Those of the pressed request that wait for someone who is here, by character."""
    parts = unanswered(table, cls, table.ctx.press.record_id)
    if not (waiting := table.among(parts)):
        raise Refusal("button-settled")
    return {character.id: parts[character.id] for character in waiting}


def answering(table: Table[Any], cls: type[A]) -> tuple[Record[A], Character[Any]]:
    """The part of the pressed request that the presser answers."""
    parts = pressed_parts(table, cls)
    character = table.presser(table.among(parts), "not-awaited")
    return parts[character.id], character


def waiting_for(
    table: Table[Any], cls: type[A], character: int, fits: Callable[[A], bool], *, secret: bool
) -> Record[A] | None:
    """The newest that a typed roll `fits`, unless play has moved on. A secret roll needs a secret request."""
    own = table.ctx.about(cls, character)
    current = (part for part in own if not (part.value.reopened or _has_moved_on(table.ctx, part.id)))
    fitting = (part for part in current if fits(part.value) and (part.value.secret or not secret))
    return max(fitting, key=lambda part: part.value.request, default=None)


def answer(table: Table[Any], part_id: int) -> None:
    """Cross off a part, if the roll answers one. It may have been answered since its picker opened."""
    if part_id:
        table.pending(RequestedRoll, part_id).remove()


def with_new_difficulty(table: Table[Any]) -> Iterator[Record[RequestedRoll]]:
    """The parts that this action has corrected, or whose correction it has undone."""
    for part in table.tx.all(RequestedRoll):
        if part.steps and part.original and part.original.difficulty != part.value.difficulty:
            yield part


@document("request.moved-on", undo="loose")
@dataclass(frozen=True)
class MovedOn(LoadedOnDemand):
    """One action that left a part of a request behind. It is apart from the part, so it blocks no undo."""

    part: int

    def loaded_with(self, owner: int | None) -> int:
        return self.part


def _has_moved_on(ctx: Context, part_id: int) -> bool:
    return bool(_causes(ctx, part_id))


def note_action(ctx: Context) -> None:
    """After any action: a roll moves on whoever made it, and a fight or a session moves everyone on."""
    if ctx.entry is None or not (parts := ctx.tx.all(RequestedRoll)):
        return
    if any(map(_began_or_ended, ctx.tx.touched())):
        move_on(ctx, {part.value.character for part in parts})
    elif isinstance(roll := ctx.entry.event, RollEvent):
        move_on(ctx, {roll.roller, *(verdict.character for verdict in roll.verdicts())})


def move_on(ctx: Context, characters: Collection[int]) -> None:
    """An undo or a correction is no new play, and an answer to one request leaves the later ones ahead."""
    if ctx.entry is None or ctx.entry.state == "note" or ctx.entry.replaces:
        return
    removed = (each.original for each in ctx.tx.touched() if not each.exists)
    answered = [each.request for each in removed if isinstance(each, RequestedRoll)]
    for part in ctx.tx.all(RequestedRoll):
        if part.value.character in characters and all(part.value.request < each for each in answered):
            causes = _causes(ctx, part.id)
            if len(causes) < _KEPT and all(each.stored for each in causes):
                ctx.tx.add(MovedOn(part.id))


def _causes(ctx: Context, part_id: int) -> list[Record[MovedOn]]:
    return [each for each in ctx.tx.all(MovedOn) if each.value.part == part_id]


def _began_or_ended(record: Record[object]) -> bool:
    is_scene = issubclass(record.kind.type, Fight) or record.kind.name == _SESSION
    return is_scene and record.exists != bool(record.stored)
