"""Whoever holds things: a character, or the party's stash.

Each function here checks the caller's permission and changes documents, but publishes nothing. So its
caller can make several changes and publish them as one action, whose card shows each.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic

from bot import limits
from bot.cogs.things.documents import Lot, Share, Stashed, T, Thing, summed
from bot.errors import Refusal
from bot.phrases import Text, phrase
from bot.reading import names
from bot.reading.files import Fields
from bot.reading.numerals import Adjustment
from bot.reading.vocabulary import words
from bot.table import groups
from bot.table.documents import Character, Person
from bot.table.table import Table, by_name

STASH = 0  # Its id, where a character's could stand.
MOST = 9999


@dataclass(frozen=True)
class Carrying(Generic[T]):
    """What a game tells of its things."""

    holder: Callable[[Table[Any], Character[Any]], Holder[T]]
    stashed: type[Stashed[T]]
    read: Callable[[str], Sequence[T]]  # A list, as on a sheet.
    read_file: Callable[[Fields], T]  # One, as in a character file.
    write_file: Callable[[T], Mapping[str, object]]
    label: Callable[[T], Text]
    in_document: Callable[[object], Sequence[T]]  # Those on a seat, or in any other document of the game's.
    is_plain: Callable[[T], bool]  # It has only a name, and perhaps a count.
    is_single: Callable[[T], bool]  # Its count is of the rounds or charges in it, and not of copies.
    refilled: Callable[[T], T] = lambda thing: thing  # As a new game finds it.
    travels: bool = False  # Other tables change it too.


@dataclass(frozen=True)
class Held(Generic[T]):
    id: str
    name: str  # The thing's, with a number if its holder has another of the same.
    lot: Lot[T]

    @property
    def thing(self) -> T:
        return self.lot.thing

    @property
    def count(self) -> int | None:
        return self.thing.uses


class Holder(ABC, Generic[T]):
    """A subclass says where the things are stored."""

    def __init__(self, table: Table[Any], character: Character[Any] | None = None) -> None:
        self.table, self.ctx, self.character = table, table.ctx, character
        self.carrying: Carrying[T] = table.game[Carrying]

    @abstractmethod
    def lots(self) -> dict[str, Lot[T]]:
        """By id, oldest first."""

    @abstractmethod
    def store(self, id: str | None, lot: Lot[T] | None) -> None:
        """With no id it is new, and with no lot it is gone."""

    @property
    def id(self) -> int:
        return self.character.id if self.character else STASH

    @property
    def name(self) -> Text:
        return self.character.name if self.character else phrase("things-stash")

    @property
    def is_hidden(self) -> bool:
        """Players do not see what an NPC holds."""
        return self.character is not None and self.character.npc

    @property
    def held(self) -> list[Held[T]]:
        lots = self.lots()
        labels = names.distinct(lot.thing.name for lot in lots.values())
        return [Held(id, label, lot) for (id, lot), label in zip(lots.items(), labels, strict=True)]

    @property
    def by_name(self) -> list[tuple[str, Held[T]]]:
        return [(each.name, each) for each in self.held]

    @property
    def is_granted_to(self) -> bool:
        """What a GM adds is granted, unless to their own character. Anything else is self-recorded."""
        return self.ctx.is_gm and not (self.character and self.character.owner == self.ctx.caller.id)

    def get(self, id: str) -> Held[T] | None:
        return next((each for each in self.held if each.id == id), None)

    def called(self, typed: str) -> Held[T] | None:
        """What has that whole name, or else its singular or plural."""
        whole = (held for _, held in names.exactly(typed, self.by_name, labels=False))
        other_number = (held for held in self.held if names.is_same_noun(held.name, typed))
        return next(whole, None) or next(other_number, None)

    def has_copies(self, held: Held[T]) -> bool:
        """Several of it, as against one with several rounds in it."""
        return (held.count or 0) > 1 and not self.carrying.is_single(held.thing)

    def require_control(self) -> None:
        if self.character:
            self.table.controlled(self.character)
        elif not self.ctx.is_gm:
            self.table.subject(None)  # The stash is for anyone who has a character here.

    def require_may_receive(self, thing: T) -> None:
        if self.character and not self.table.game.is_alive(self.character.sheet):
            raise Refusal("things-give-dead", who=self.name)

    def require_may_use(self, held: Held[T]) -> None:
        self.require_control()

    @property
    def may_drop(self) -> bool:
        return True

    def note_handed_over(self, held: Held[T]) -> None:
        """For a thing that travels, whose other tables cannot see that it was."""

    def self_recorded(self) -> list[Held[T]]:
        """Those that a GM should know of: they improve a roll, and no GM granted them."""
        return []


class Stash(Holder[T]):
    def lots(self) -> dict[str, Lot[T]]:
        return {str(record.id): record.value for record in self.ctx.tx.all(self.carrying.stashed)}

    def store(self, id: str | None, lot: Lot[T] | None) -> None:
        kind = self.carrying.stashed
        record = self.ctx.tx.get(kind, int(id)) if id else None
        if lot and record:
            record.value = kind(**vars(lot))
        elif lot:
            self.ctx.tx.add(kind(**vars(lot)))
        elif record:
            record.remove()


def holder_of(table: Table[Any], character: Character[Any]) -> Holder[Any]:
    return table.game[Carrying].holder(table, character)


def stash_of(table: Table[Any]) -> Holder[Any]:
    return Stash(table)


def _is_word_for(table: Table[Any], typed: str, meaning: str) -> bool:
    """Whether it is in that list of words, and nobody here is really called that."""
    is_word = names.fold(typed) in map(names.fold, words(meaning))
    return is_word and not names.exactly(typed, by_name(table.characters))


def named(table: Table[Any], who: str | None) -> list[Holder[Any]]:
    """Those in a list of names, groups, everyone, `me` and the stash. Left out, the caller's character."""
    if who is None:
        return [holder_of(table, table.subject(None))]
    if table.means_everyone(who):
        if not (living := [each for each in table.players if table.game.is_alive(each.sheet)]):
            raise Refusal("nobody-seated")
        return [holder_of(table, each) for each in living]
    listed = list(names.split_list(who, by_name(table.characters)))
    others = [
        table.subject(None).name if _is_word_for(table, name, "things-me") else name
        for name in listed
        if not _is_word_for(table, name, "stash")
    ]
    if others == listed:
        return [holder_of(table, each) for each in _characters(table, who)]
    stash = [stash_of(table)] if len(others) < len(listed) else []
    return [*(named(table, ", ".join(others)) if others else ()), *stash]


def _characters(table: Table[Any], who: str) -> list[Character[Any]]:
    """The choices in a refusal include the stash."""
    try:
        return table.group(who)
    except Refusal as refusal:
        if refusal.phrase.key != "name-unknown":
            raise
        typed, options = refusal.phrase.args["typed"], refusal.phrase.args["options"]
        assert isinstance(options, tuple)
        raise Refusal("name-unknown", typed=typed, options=(phrase("things-stash"), *options)) from None


def controlled(table: Table[Any], who: str | None) -> list[Holder[Any]]:
    """Those named, if the caller may change what each of them has."""
    found = named(table, who or None)
    for holder in found:
        holder.require_control()
    return found


def names_of(holders: Sequence[Holder[Any]]) -> tuple[Text, ...]:
    stash = (each.name for each in holders if each.character is None)
    return (*groups.grouped_names(characters_of(holders)), *stash)


def with_id(table: Table[Any], id: int) -> Holder[Any]:
    return stash_of(table) if id == STASH else holder_of(table, table.require(id))


def characters_of(holders: Iterable[Holder[Any]]) -> list[Character[Any]]:
    """The subjects of an action that changed these."""
    return [each.character for each in holders if each.character]


def read(table: Table[Any], typed: str) -> Sequence[Any]:
    """The things in a list, read as a sheet's would be."""
    limits.at_most("text-length", len(typed), limits.NAMES)
    if not (things := table.game[Carrying].read(typed)):
        raise Refusal("name-empty")
    limits.at_most("things", len(things), limits.LIST)
    return things


def reads_as_thing(table: Table[Any], typed: str) -> bool:
    try:
        return bool(read(table, typed))
    except Refusal:
        return False


def change_count(holder: Holder[T], held: Held[T], change: Adjustment) -> None:
    holder.require_may_use(held)
    held = _as_it_is_now(holder, held)
    before = count_of(held.thing)
    after = change.applied_to(before)
    if not (change.absolute or change.amount):
        return
    if after < 0 and held.count is None:
        raise Refusal("things-uncounted", thing=held.name)
    if after < 0:
        raise Refusal("things-too-few", who=holder.name, thing=held.name, count=before)
    if held.count is None and (change.absolute or after == 0) and not holder.may_drop:
        raise Refusal("things-owner-drops", who=holder.name, thing=held.name)
    if held.count is None and after == 0 and not change.absolute:
        holder.store(held.id, None)
    elif held.count is None and not (change.absolute or holder.carrying.is_plain(held.thing)):
        raise Refusal("things-uncounted", thing=held.name)
    elif after > before:
        holder.require_may_receive(held.thing)
        _add_to(holder, held, _from_caller(holder, replace(held.thing, uses=after - before)))
    elif after != held.count:
        holder.store(held.id, held.lot.counting(after))


def gain(holder: Holder[Any], typed: str, granted_by: Person | None = None) -> None:
    for thing in read(holder.table, typed):
        gain_thing(holder, thing, granted_by)


def gain_thing(holder: Holder[T], thing: T, granted_by: Person | None = None) -> None:
    """`granted_by` is a GM who left it to be taken."""
    holder.require_control()
    holder.require_may_receive(thing)
    if held := next((each for each in holder.held if _is_more_of(holder.carrying, each.thing, thing)), None):
        _add_to(holder, held, _from_caller(holder, replace(thing, uses=count_of(thing)), granted_by))
    else:
        _add_new(holder, _from_caller(holder, _as_known(holder, thing), granted_by))


def gain_as_it_is(holder: Holder[T], thing: T) -> None:
    """From a file. It is not taken for more of a namesake, nor given that one's numbers."""
    holder.require_control()
    _add_new(holder, _from_caller(holder, thing))


def known(table: Table[Any], name: str) -> Any | None:
    """The thing of that whole name which the stash or a player's character holds, unless they differ."""
    in_sight = [stash_of(table), *(holder_of(table, each) for each in table.players if table.sees(each))]
    found = [
        held.thing for each in in_sight for held in each.held if names.is_same_noun(held.thing.name, name)
    ]
    return found[0] if found and all(_alike(found[0], each) for each in found) else None


def _as_known(holder: Holder[T], thing: T) -> T:
    """A plain name takes the numbers that the table knows it by."""
    model: T | None = known(holder.table, thing.name) if holder.carrying.is_plain(thing) else None
    if model is None or holder.carrying.is_plain(model):
        return thing
    return replace(model, uses=thing.uses if model.uses is None else count_of(thing))


def drop(holder: Holder[T], held: Held[T], count: int | None = None) -> None:
    """All of it, or that many."""
    holder.require_control()
    if not holder.may_drop:
        raise Refusal("things-owner-drops", who=holder.name, thing=held.name)
    _take_away(holder, _as_it_is_now(holder, held), count)


def hand_over(giver: Holder[T], held: Held[T], receiver: Holder[T], count: int | None = None) -> T:
    """All of it, or that many. Returns what changed hands."""
    held, is_single = _as_it_is_now(giver, held), giver.carrying.is_single(held.thing)
    giver.require_may_use(held)
    if giver.id == receiver.id:
        raise Refusal("things-give-self", who=giver.name, thing=held.name)
    receiver.require_may_receive(held.thing)
    moved = _take_away(giver, held, count)
    giver.note_handed_over(held)
    is_whole = moved.uses == held.count
    person = giver.ctx.caller.person if giver.character else None

    def given(thing: T) -> Lot[T]:
        return replace(
            held.lot, thing=thing, shares=_share(receiver, thing, person, from_stash=person is None)
        )

    pile = next((each for each in receiver.held if _adds_up(giver.carrying, each.thing, moved)), None)
    if pile and not (is_single and is_whole):
        _add_to(receiver, pile, given(replace(moved, uses=count_of(moved))))
    elif is_single and not is_whole:  # Some of its rounds would make a second one.
        raise Refusal("things-give-whole", thing=held.name, to=receiver.name)
    else:
        _add_new(receiver, given(moved))
    return moved


def amount_in(carrying: Carrying[T], document: object) -> int:
    """A total that no handover changes: copies and rounds, and one for each thing that the rounds are in."""
    things = [document.thing] if isinstance(document, Stashed) else carrying.in_document(document)
    return sum(count_of(each) + carrying.is_single(each) for each in things)


def refill(table: Table[Any], characters: Sequence[Character[Any]], *, with_stash: bool = False) -> None:
    if not table.game.find(Carrying):
        return
    stash = [stash_of(table)] if with_stash else []
    for holder in (*(holder_of(table, each) for each in characters), *stash):
        for held in holder.held:
            if (full := holder.carrying.refilled(held.thing)) != held.thing:
                holder.store(held.id, replace(held.lot, thing=full))


def _as_it_is_now(holder: Holder[T], held: Held[T]) -> Held[T]:
    if (current := holder.get(held.id)) is None:
        raise Refusal("things-gone", who=holder.name)
    return current


def count_of(thing: Thing) -> int:
    """A thing that has no count is one."""
    return 1 if thing.uses is None else thing.uses


def _is_more_of(carrying: Carrying[T], held: T, gained: T) -> bool:
    """A plain name means whatever is held under that name: `Pistol ×6` is rounds for the pistol."""
    is_namesake = carrying.is_plain(gained) and names.is_same_noun(held.name, gained.name)
    if held.uses is None:  # A count would make it run out, which only a plain thing may come to do.
        return is_namesake and gained.uses is not None and carrying.is_plain(held)
    if gained.uses is None:
        return is_namesake and not carrying.is_single(held)
    return is_namesake or (_alike(held, gained) and not carrying.is_single(held))


def _adds_up(carrying: Carrying[T], held: T, given: T) -> bool:
    """Both have a count, or one has and they are plain: nothing else may come to run out."""
    counted = [each.uses is not None for each in (held, given)]
    return _alike(held, given) and (all(counted) or (any(counted) and carrying.is_plain(given)))


def _alike(one: T, other: T) -> bool:
    same_name = names.is_same_noun(one.name, other.name)
    return same_name and replace(one, name=other.name, uses=other.uses) == other


def _share(
    holder: Holder[T], thing: T, giver: Person | None, *, from_stash: bool = False
) -> tuple[Share, ...]:
    source = holder.table.name if holder.carrying.travels else ""
    return (Share(giver, thing.uses, source, from_stash),) if thing.uses else ()


def _from_caller(holder: Holder[T], thing: T, granted_by: Person | None = None) -> Lot[T]:
    giver = granted_by or (holder.ctx.caller.person if holder.is_granted_to else None)
    return Lot(thing, giver, _share(holder, thing, giver), holder.table.name if giver else "")


def _add_to(holder: Holder[T], held: Held[T], more: Lot[T]) -> None:
    total = count_of(held.thing) + count_of(more.thing)
    lot = replace(
        held.lot.counting(limits.within("uses", total, 0, MOST)),
        granted_by=more.granted_by and held.lot.granted_by,
        shares=summed([*held.lot.shares, *more.shares]),
    )
    holder.store(held.id, lot)


def _add_new(holder: Holder[T], lot: Lot[T]) -> None:
    if len(holder.held) >= limits.LIST:
        raise Refusal("things-full", who=holder.name, limit=limits.LIST)
    holder.store(None, lot)


def _take_away(holder: Holder[T], held: Held[T], count: int | None) -> T:
    available = count_of(held.thing)
    if count is not None and limits.within("uses", count, 1, MOST) > available:
        raise Refusal("things-too-few", who=holder.name, thing=held.name, count=available)
    if count is None or count == available:
        holder.store(held.id, None)
        return held.thing
    holder.store(held.id, held.lot.counting(available - count))
    return replace(held.thing, uses=count)
