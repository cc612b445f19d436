"""What a message's spans ask for: which number, note or category goes with which name."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal

from bot.reading.counts import count_in_name
from bot.reading.names import fold
from bot.reading.talk.features import Token, number_words
from bot.reading.talk.model import Span
from bot.reading.text import Typed
from bot.reading.vocabulary import any_of, words

Value = int | str  # Dice, points, a feature's sign or a trauma's category.
Details = dict[str, bool | int | str | None]
Action = Literal["put", "append", "shift", "rename", "remove", "move", "swap", "rest", "others"]


@dataclass(frozen=True)
class Edit:
    """With no name, it is about whatever waits for a value, or was changed last."""

    action: Action
    part: str = ""  # Where a new entry would go.
    name: str = ""
    value: Value | None = None
    details: Details = field(default_factory=dict)
    other: str = ""  # The new name, or the other of a swap.
    is_spelled_out: bool = False  # Its name is whole, and no short form of an entry's.


PARTS = {
    "name": "name",
    "desc": "description",
    "more": "description",
    "trait": "traits",
    "summon": "traits",
    "stat": "values",
    "pos": "features",
    "neg": "features",
    "item": "equipment",
    "trauma": "traumas",
}
_NUMBERED = ("trait", "summon", "stat", "up", "down", "new")
# What can be said about a name: by its label, the labels of the names that take it.
_MODIFIERS = {
    "n": _NUMBERED,
    "rest": ("trait", "summon", "stat", "up"),
    "note": ("trait", "summon", "new"),
    "dmg": ("item", "new"),
    "arm": ("item", "new"),
    "count": ("item", "new"),
    "cat": ("trauma", "pos", "neg", "move", "remove"),
    "old": ("new", "trait", "item", "pos", "neg", "trauma", "name"),
}
_RATINGS = {"dmg": "damage", "arm": "armor", "count": "uses"}
_SIGNS = {"pos": "positive", "neg": "negative"}
_CATEGORIES = ("physical", "mental", "social")
_PAUSE = re.compile(rf"[,;.。!?/+\n]|(?<![a-z]){any_of('list-and')}(?![a-z])")
_PAUSE_LENGTH = 12  # A pause parts two spans as much as this many characters do.
CURRENCIES = ("$", "£", "€")
_HIGHEST_VALUE = 15
_SURE_OF_SIGN = 0.85

Attached = dict[Span, dict[str, Span]]  # For each name, its modifiers by label.


def number_in(text: str) -> int | None:
    folded = fold(text)
    return int(folded) if folded.isdecimal() and len(folded) <= 6 else number_words().get(folded)


def numbers_in(word: str) -> list[int]:
    """`324` is three numbers, since no value on a sheet is that high."""
    number = number_in(word)
    if number is None:
        return []
    return [number] if number <= _HIGHEST_VALUE else [int(digit) for digit in fold(word)]


def choice_in(text: str, choices: Sequence[str]) -> str | None:
    """The one of those, such as the categories, that it has a word for."""
    shape = Typed.of(text).shape
    named = [
        choice
        for choice in choices
        if any(re.search(rf"(?<![a-z]){re.escape(word)}", shape) for word in words(f"says-{choice}"))
    ]
    return named[0] if len(named) == 1 else None


def edits_in(spans: Sequence[Span], text: str) -> list[Edit]:
    shape = Typed.of(text).shape
    spans = [span for span in spans if not is_an_amount(span, shape)]
    names = [span for span in spans if span.label not in (*_MODIFIERS, "all", "x")]
    attached: Attached = {name: {} for name in names}
    loose = [span for label in _MODIFIERS for span in _attach(label, spans, attached, shape)]
    loose += _share_out(spans, attached)
    _share_categories(spans, attached)
    swapped = [name.text for name in names if name.label == "swap"]
    edits = [
        *(Edit("swap", name=a, other=b) for a, b in zip(swapped[::2], swapped[1::2], strict=False)),
        *(_about(name, attached) for name in names if name.label != "swap"),
        *(edit for span in loose for edit in _about_nothing(span)),
    ]
    # What is left can be known only once all else is given out.
    return sorted(edits, key=lambda edit: (edit.action == "rest", edit.action == "others"))


def is_an_amount(span: Span | Token, shape: str) -> bool:
    """`40%` and `$20` are no numbers of the game's."""
    is_money = shape[: span.start].endswith(CURRENCIES)
    return shape[span.start : span.end].isdigit() and (is_money or shape[span.end :].startswith("%"))


def _attach(label: str, spans: Sequence[Span], attached: Attached, shape: str) -> list[Span]:
    """Gives each span with that label to a name, and returns those that none takes."""
    modifiers = [span for span in spans if span.label == label]
    takers = [name for name in attached if name.label in _MODIFIERS[label]]
    if label == "rest":
        takers = [name for name in takers if "n" not in attached[name]]
    if len(modifiers) == len(takers):
        pairs = list(zip(modifiers, takers, strict=True))
    else:
        every_pair = ((modifier, taker) for modifier in modifiers for taker in takers)
        pairs = sorted(every_pair, key=lambda pair: _distance(pair[0], pair[1], shape))
    for modifier, taker in pairs:
        is_astray = label == "count" and _distance(modifier, taker, shape) >= _PAUSE_LENGTH
        if modifier in modifiers and label not in attached[taker] and not is_astray:
            attached[taker][label] = modifier
            modifiers.remove(modifier)
    return modifiers


def _distance(modifier: Span, name: Span, shape: str) -> float:
    """A modifier tends to go with the name before it, and a rating or a note nearly always does."""
    between = shape[min(modifier.end, name.end) : max(modifier.start, name.start)]
    pauses = len(_PAUSE.findall(between))
    is_early = modifier.start < name.start
    out_of_order = 1.5 if modifier.label in ("n", "rest", "count", "cat", "old") else _PAUSE_LENGTH - 2
    return len(between) + _PAUSE_LENGTH * pauses + out_of_order * is_early


def _share_out(spans: Sequence[Span], attached: Attached) -> Iterator[Span]:
    """What is said once for several names. It yields each `all` that is for the entries not named."""
    for each in (span for span in spans if span.label == "all"):
        bare = [n for n, given in attached.items() if n.label in _NUMBERED and not {"n", "rest"} & {*given}]
        sharing = [name for name in bare if name.start < each.start] or bare
        for name in sharing:
            attached[name]["n"] = each
        if not sharing:
            yield each
    shifted = [given for name, given in attached.items() if name.label in ("up", "down")]
    if len(amounts := [given["n"] for given in shifted if "n" in given]) == 1:
        for given in shifted:
            given["n"] = amounts[0]


def _share_categories(spans: Sequence[Span], attached: Attached) -> None:
    """One heads the features or traumas after it, unless it is where those before it are moved."""
    categories = [span for span in spans if span.label == "cat"]
    for name, given in attached.items():
        if name.label == "move" and categories:
            given["cat"] = next((each for each in categories if each.start > name.start), categories[-1])
    destinations = [later for earlier, later in pairwise(spans) if earlier.label == "move"]
    categories = [each for each in categories if each not in destinations]
    for name, given in attached.items():
        heading = [category for category in categories if category.start < name.start]
        if name.label in _SIGNS and categories:
            given["cat"] = heading[-1] if heading else categories[0]
        elif name.label == "trauma" and (heading or len(categories) == 1) and _heads_a_list(spans):
            given.setdefault("cat", heading[-1] if heading else categories[0])


def _heads_a_list(spans: Sequence[Span]) -> bool:
    return next(span for span in spans if span.label in ("cat", "trauma")).label == "cat"


def _about(name: Span, attached: Attached) -> Edit:
    given = {label: span.text for label, span in attached[name].items()}
    number = number_in(given.get("n", ""))
    category = choice_in(given.get("cat", ""), _CATEGORIES)
    edit = Edit("put", PARTS.get(name.label, ""), name.text, number, _details(name.label, given))
    if "rest" in given:
        return replace(edit, action="rest")
    match name.label:
        case "up" | "down":
            return replace(edit, action="shift", value=(number or 1) * (1 if name.label == "up" else -1))
        case "remove":
            return replace(edit, action="remove")
        case "move":
            return replace(edit, action="move", value=category)
        case "more":
            return replace(edit, action="append")
        case "item" if "count" not in given and name.text[0].isdigit():
            count, thing = count_in_name(name.text)
            edit = replace(edit, name=thing, details=edit.details | ({"uses": count} if count else {}))
        case "trauma":
            edit = replace(edit, value=category)
        case "pos" | "neg":
            edit = replace(edit, value=_sign(name, list(attached)), details={"category": category})
    if name.label == "new" or ("old" in given and name.label != "name"):
        return replace(edit, action="rename", name=given.get("old", ""), other=name.text)
    return edit


def _details(label: str, given: Mapping[str, str]) -> Details:
    ratings = {key: number_in(given[each]) for each, key in _RATINGS.items() if each in given}
    stated = {**ratings, "note": given.get("note"), "summon": True if label == "summon" else None}
    return {key: value for key, value in stated.items() if value is not None}


def _sign(feature: Span, names: Sequence[Span]) -> str | None:
    """Of two that seem opposite, one that is sure settles the other."""
    features = [name for name in names if name.label in _SIGNS]
    are_opposite = sorted(each.label for each in features) == sorted(_SIGNS)
    chance = max(each.label_chance for each in features) if are_opposite else feature.label_chance
    return _SIGNS[feature.label] if chance >= _SURE_OF_SIGN else None


def _about_nothing(span: Span) -> Iterator[Edit]:
    match span.label:
        case "n":
            yield from (Edit("put", value=number) for number in numbers_in(span.text))
        case "all" if (number := number_in(span.text)) is not None:
            yield Edit("others", value=number)
        case "rest":
            yield Edit("rest")
        case "cat" if category := choice_in(span.text, _CATEGORIES):
            yield Edit("put", "traumas", value=category)
        case "note" | "dmg" | "arm" | "count":
            part = "traits" if span.label == "note" else "equipment"
            yield Edit("put", part, details=_details("", {span.label: span.text}))
