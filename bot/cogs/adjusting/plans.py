"""What a part of an adjustment means at this table: which numbers, on whose sheets."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

from bot import limits
from bot.cogs.characters.parts import Adjustable, Adjusting
from bot.cogs.things import holders
from bot.cogs.things.documents import Thing
from bot.cogs.things.holders import Held, Holder
from bot.errors import Refusal
from bot.phrases import Phrase, Text, phrase
from bot.reading import names
from bot.reading.adjustments import Meaning, Part
from bot.reading.vocabulary import words

Owned = tuple[Holder[Any], Adjustable]

_MOST_NEAR = 3


@dataclass(frozen=True)
class Plan:
    part: Part
    numbers: Sequence[Owned]
    lacking: Sequence[Holder[Any]] = ()

    @property
    def title(self) -> Text:
        """What changes, for the card."""
        titles = {each.name: each.title or each.name for _, each in self.numbers}
        return next(iter(titles.values())) if len(titles) == 1 else self.part.what

    @property
    def is_hidden(self) -> bool:
        """Its title is only on NPCs' sheets."""
        return all(holder.is_hidden for holder, _ in self.numbers)


@dataclass
class Doubt(Exception):
    """One tap would settle it. Each answer is a label, and the part as it would then be."""

    question: Phrase
    answers: list[tuple[Text, Part]] = field(default_factory=list)


def numbers_of(holder: Holder[Any], meaning: Meaning = "any") -> list[Adjustable]:
    adjusting, character = holder.table.game.find(Adjusting), holder.character
    values = adjusting.values(holder.ctx, character) if adjusting and character and meaning != "thing" else ()
    held = holder.held if meaning != "value" else ()
    return [*values, *(_count_of(holder, each) for each in held)]


def _count_of(holder: Holder[Any], held: Held[Any]) -> Adjustable:
    def apply(part: Part) -> None:
        full = holder.carrying.refilled(replace(held.thing, uses=0)).uses
        if part.change.kind in ("max", "restore") and not full:
            raise Refusal("adjust-no-max", what=held.name)
        change = part.change
        if change.dice and change.kind == "-":  # Nobody chose that number, so too many is all.
            change = replace(change, amount=min(change.amount, holders.count_of(held.thing)))
        holders.change_count(holder, held, change.adjustment(most=full, rested=full))

    return Adjustable(
        held.name,
        held.name,
        apply,
        aliases=tuple(names.singular_and_plural(held.name)),
        for_players=True,
        is_thing=True,
        is_used_up=held.count == 0,
    )


def each_alone(part: Part, whose: Sequence[Holder[Any]]) -> list[Part]:
    """A part for each name in its list. What stands in brackets describes one new thing."""
    options = [(name, None) for holder in whose for each in numbers_of(holder) for name in each.spellings]
    listed = [] if "(" in names.fold(part.what) else list(names.split_list(part.what, options))
    return [replace(part, what=what) for what in listed] or [part]


def plan(part: Part, whose: Sequence[Holder[Any]]) -> Plan:
    """It changes nothing, and throws no die."""
    if part.may_subtract:
        raise _up_or_down(part)
    if part.meaning in ("new-thing", "new-trait"):
        return Plan(part, [(holder, _new(holder, part)) for holder in whose])
    owned = [(holder, number) for holder in whose for number in numbers_of(holder, part.meaning)]
    numbers = _meant(part, owned)
    numbers += _first_gains(part, whose, numbers)
    if not numbers:
        raise _on_no_sheet(part, whose, owned)
    if not all(number.for_players for _, number in numbers):
        whose[0].ctx.require_gm()
    if part.change.kind == "-":  # Whoever has run out lacks it, unless all have.
        numbers = [(holder, number) for holder, number in numbers if not number.is_used_up] or numbers
    having = {holder.id for holder, _ in numbers}
    return Plan(part, numbers, [holder for holder in whose if holder.id not in having])


def _up_or_down(part: Part) -> Doubt:
    amount = part.change.dice or part.change.amount
    ways = (part.change, replace(part.change, kind="-"))
    return Doubt(
        phrase("adjust-up-or-down", text=limits.excerpt(part.text)),
        [(f"{part.what} {way.kind}{amount}", replace(part, change=way, may_subtract=False)) for way in ways],
    )


def _first_gains(part: Part, whose: Sequence[Holder[Any]], found: Sequence[Owned]) -> list[Owned]:
    """Whoever has none of a thing that is known at the table gains it, with no question."""
    is_a_thing = part.meaning != "value" and not part.lasting and all(each.is_thing for _, each in found)
    thing = holders.known(whose[0].table, part.what) if is_a_thing and _would_gain(part) else None
    if thing is None or (found and whose[0].carrying.is_single(thing)):  # Rounds are for who has the gun.
        return []
    lacking = [each for each in whose if all(each is not holder for holder, _ in found)]
    return [(each, _new(each, part, thing)) for each in lacking if _could_gain([each], part.what)]


def _meant(part: Part, owned: Sequence[Owned]) -> list[Owned]:
    """A whole name comes first, then a word for several, and then a part of a name."""
    if whole := _called(part.what, owned):
        return _one_of(part, whole)
    typed = names.fold(part.what)
    if several := [(holder, each) for holder, each in owned if _is_among(each, typed, part)]:
        return several
    # More water is not more of the Water pistol.
    fitting = [
        (holder, each)
        for holder, each in owned
        if typed and not (each.is_thing and _would_gain(part))
        if any(typed in names.fold(name) for name in (each.name, *each.translations))
    ]
    if len(found := list({names.fold(each.name): each.name for _, each in fitting}.values())) > 1:
        question = phrase("name-ambiguous", typed=limits.excerpt(part.what), options=tuple(found))
        raise Doubt(question, [(name, replace(part, what=name)) for name in found[: limits.GROUP]])
    # Nor is less water one Water pistol fewer, unless someone says so.
    return [(holder, each) for holder, each in _one_of(part, fitting) if not each.is_thing]


def _is_among(number: Adjustable, typed: str, part: Part) -> bool:
    vaguer = number.reset_among if part.change in number.resets else ()
    return typed in map(names.fold, (*number.among, *vaguer))


def _called(typed: str, owned: Sequence[Owned]) -> list[Owned]:
    """On each sheet, what has that whole name."""
    found: list[Owned] = []
    for holder in dict.fromkeys(holder for holder, _ in owned):
        numbers = [number for whose, number in owned if whose is holder]
        by_name = names.exactly(typed, [(each.name, each) for each in numbers])
        by_alias = names.exactly(typed, [(name, each) for each in numbers for name in each.spellings])
        found += [(holder, each) for each in dict.fromkeys(each for _, each in by_name or by_alias)]
    return found


def _one_of(part: Part, found: list[Owned]) -> list[Owned]:
    """A trait and a thing may have one name, and only a GM could mean the trait."""
    if len({number.is_thing for _, number in found}) < 2:
        return found
    if not found[0][0].ctx.is_gm:
        return [(holder, number) for holder, number in found if number.is_thing]
    raise Doubt(
        phrase("adjust-trait-or-thing", what=limits.excerpt(part.what)),
        [
            (phrase("button-the-trait"), replace(part, meaning="value")),
            (phrase("button-the-item"), replace(part, meaning="thing")),
        ],
    )


def _would_gain(part: Part) -> bool:
    return part.change.kind in ("+", "=") and bool(part.change.amount or part.change.dice)


def _on_no_sheet(part: Part, whose: Sequence[Holder[Any]], owned: Sequence[Owned]) -> Exception:
    if not part.what or names.fold(part.what) in map(names.fold, words("adjust-everything")):
        return Refusal("adjust-needs-what", text=limits.excerpt(part.text))
    table, typed = whose[0].table, limits.excerpt(part.what)
    options = list(dict.fromkeys(number.name for _, number in owned if number.for_players or table.ctx.is_gm))
    near = names.near(typed, options, loosely=True)[:_MOST_NEAR]
    answers: list[tuple[Text, Part]] = [(name, replace(part, what=name)) for name in near]
    if _would_gain(part):
        if part.meaning != "value" and not part.lasting and _could_gain(whose, part.what):
            answers.append((phrase("button-new-item"), replace(part, meaning="new-thing")))
        takes_traits = table.game[Adjusting].add_trait and all(each.character for each in whose)
        if takes_traits and table.ctx.is_gm:
            answers.append((phrase("button-new-trait"), replace(part, meaning="new-trait")))
    if answers:
        return Doubt(phrase("adjust-on-no-sheet", who=holders.names_of(whose), what=typed), answers)
    key = "name-unknown" if options else "name-no-options"
    return Refusal(key, typed=typed, options=tuple(options[: limits.GROUP]))


def _could_gain(whose: Sequence[Holder[Any]], typed: str) -> bool:
    try:
        for holder, thing in product(whose, holders.read(whose[0].table, typed)):
            holder.require_may_receive(thing)
    except Refusal:
        return False
    return True


def _new(holder: Holder[Any], part: Part, known: Thing | None = None) -> Adjustable:
    """`known` is as it was before the line, whose earlier parts may take it from the table."""
    if not (is_thing := part.meaning != "new-trait"):
        holder.ctx.require_gm()

    def apply(part: Part) -> Text | None:
        """It may be there by now, from an earlier part or since the question was asked."""
        owned = [(holder, each) for each in numbers_of(holder, "thing" if is_thing else "value")]
        for _, number in _called(part.what, owned):
            return number.apply(part if is_thing else replace(part, lasting=True))
        if not is_thing:
            _add_trait(holder, part)
        elif part.change.amount:
            _add_things(holder, part, known)
        return None

    return Adjustable(part.what, part.what, apply, for_players=is_thing, is_thing=is_thing)


def _add_trait(holder: Holder[Any], part: Part) -> None:
    character, add_trait = holder.character, holder.table.game[Adjusting].add_trait
    assert character and add_trait
    character.save(add_trait(character.sheet, limits.name(part.what), part.change.amount))


def _add_things(holder: Holder[Any], part: Part, known: Thing | None) -> None:
    if known:
        things = [replace(known, uses=None if known.uses is None else 1)]
    else:
        things = list(holders.read(holder.table, part.what))
    for thing in things:
        # One axe is not an axe that breaks at its first blow.
        is_just_one = part.change.amount == 1 and (known or not holder.carrying.is_plain(thing))
        count = limits.within("uses", part.change.amount * (thing.uses or 1), 1, holders.MOST)
        holders.gain_thing(holder, thing if is_just_one else replace(thing, uses=count))
