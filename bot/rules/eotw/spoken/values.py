"""The six values, as people say them."""

import difflib
import re
from collections.abc import Mapping
from dataclasses import replace

from bot import limits
from bot.errors import Refusal
from bot.reading.talk import patterns, sentences, utterances
from bot.reading.talk.sentences import Heard
from bot.reading.text import Typed
from bot.rules.eotw.sheet import (
    CREATION_POINTS,
    HIGHEST,
    LOWEST,
    STATS,
    HouseRules,
    Sheet,
    Stat,
)
from bot.rules.eotw.text import parts

UNSET = 0  # A value in a draft that has yet to be chosen.


def values_so_far(sheet: Sheet) -> dict[Stat, int]:
    return {stat: value for stat, value in zip(STATS, sheet.values, strict=False) if value != UNSET}


def with_values(sheet: Sheet, given: Mapping[Stat, int], rules: HouseRules) -> Sheet:
    """Their total may be off for now, so that one value can be changed at a time."""
    for value in given.values():
        if limits.within("characteristic", value, LOWEST, HIGHEST) > rules.cap:
            raise Refusal("eotw-over-cap", value=value, limit=rules.cap)
    values = {**values_so_far(sheet), **given}
    return replace(sheet, values=tuple(values.get(stat, UNSET) for stat in STATS))


def possible_values(sheet: Sheet, rules: HouseRules) -> list[int]:
    """For the next characteristic: those after which the points can still come out even."""
    chosen = values_so_far(sheet)
    left, others = CREATION_POINTS - sum(chosen.values()), len(STATS) - len(chosen) - 1
    return [n for n in range(LOWEST, rules.cap + 1) if others * LOWEST <= left - n <= others * rules.cap]


def hear_values(sheet: Sheet, raw: str, rules: HouseRules) -> Heard[Sheet]:
    if (rest_given := sentences.given_the_rest(raw)) and (stat := _stat_named(rest_given[1].text)):
        before = rest_given[0].text
        return Heard(
            _with_the_rest(hear_values(sheet, before, rules).sheet if before else sheet, stat, rules)
        )
    typed = _respelled(sentences.sentence(raw))
    chosen, steps = values_so_far(sheet), _steps(typed)
    if steps and steps.keys() <= chosen.keys():
        return Heard(with_values(sheet, {stat: chosen[stat] + by for stat, by in steps.items()}, rules))
    named, matches = _named_values(typed)
    numbers_used = len(matches)
    numbers = [sentences.value_of(n["number"]) for n in re.finditer(sentences.number_pattern(), typed.shape)]
    if named and numbers_used == len(numbers):
        return Heard(with_values(sheet, named, rules))
    if numbers_used + 1 == len(numbers) and (rest := _value_of_the_rest(typed, matches)):
        return Heard(with_values(sheet, dict.fromkeys(STATS, rest) | values_so_far(sheet) | named, rules))
    if named and len(values_so_far(sheet) | named) < len(STATS):  # What was not understood is asked for next.
        # Where numbers come first, an unknown word may have paired them with the wrong names.
        return Heard(with_values(sheet, named, rules), sure=not typed.shape[0].isdigit())
    in_order = not named and len(numbers) == len(STATS) and not re.search(r"[0-9]\.[0-9]|-", typed.shape)
    values = numbers if in_order else parts.read_values(patterns.without_leading("giving", typed))
    return Heard(with_values(sheet, dict(zip(STATS, values, strict=True)), rules))


def _stat_named(raw: str) -> Stat | None:
    typed = _respelled(Typed.of(raw))
    return next((stat for stat in STATS if patterns.is_one_of(stat, typed)), None)


def _with_the_rest(sheet: Sheet, stat: Stat, rules: HouseRules) -> Sheet:
    """Unchanged unless the other five are chosen, and what they leave is a value that it may have."""
    others = [value for each, value in values_so_far(sheet).items() if each != stat]
    left = CREATION_POINTS - sum(others)
    fits = len(others) == len(STATS) - 1 and LOWEST <= left <= rules.cap
    return with_values(sheet, {stat: left}, rules) if fits else sheet


def swapped_values(sheet: Sheet, raw: str) -> Sheet | None:
    values = values_so_far(sheet)
    stats = [stat for stat in map(_stat_named, utterances.swapped(raw)) if stat and stat in values]
    if len(stats) != 2:
        return None
    one, other = stats
    values[one], values[other] = values[other], values[one]
    return replace(sheet, values=tuple(values.get(stat, UNSET) for stat in STATS))


def gives_values(raw: str) -> bool:
    """Whether it can only be about the characteristics, whatever was asked."""
    typed = sentences.sentence(raw)
    return bool(_named_values(typed)[0] or _steps(typed)) or len(sentences.only_numbers(raw)) == len(STATS)


def _respelled(typed: Typed) -> Typed:
    """With "dexterty" and the like put right."""

    def nearest(word: re.Match[str]) -> str:
        return next(iter(difflib.get_close_matches(word[0], STATS, n=1, cutoff=0.8)), word[0])

    shape = re.sub("[a-z]{5,}", nearest, typed.shape)
    return typed if shape == typed.shape else Typed(shape, shape)


def _any_stat() -> str:
    return f"(?:{'|'.join(map(patterns.any_of, STATS))})"


def _steps(typed: Typed) -> dict[Stat, int]:
    """How far "willpower +1, logic -1" moves each. In a longer list, a dash only leads to the value."""
    up, down, unit = map(patterns.any_of, ("dice-more", "dice-fewer", "unit"))
    step = rf"(?P<name>{_any_stat()}) ?(?:\+|{up}|(?P<down>-|{down})) ?(?P<by>[0-9])(?: ?{unit})?"
    matches = list(re.finditer(step, typed.shape))
    if len(matches) > 2 or re.sub(rf"{step}|{patterns.any_of('and')}", "", typed.shape).strip(" ,"):
        return {}
    return {
        stat: -int(match["by"]) if match["down"] else int(match["by"])
        for match in matches
        if (stat := _stat_named(match["name"]))
    }


def _named_values(typed: Typed) -> tuple[dict[Stat, int], list[re.Match[str]]]:
    """And a match for each number that gives them: in "logic and willpower 3", one gives two."""
    number, equals, go_to = sentences.number_pattern(), *map(patterns.any_of, ("equals", "dice-go-to"))
    name, hedge = _any_stat(), patterns.any_of("hedge")
    names = rf"(?P<names>{name}(?: ?(?:,|{patterns.any_of('and')})? ?{name})*)"
    name_first = rf"{names}(?:[ :=(]|{equals}|{hedge}){{0,12}}{number}(?!\.[0-9])"
    number_first = rf"(?<![0-9.]){number} ?(?:{go_to} ?)?{names}"
    matches = max((list(re.finditer(each, typed.shape)) for each in (name_first, number_first)), key=len)
    values = {
        stat: sentences.value_of(match["number"])
        for match in matches
        for stat in STATS
        if re.search(patterns.any_of(stat), match["names"])
    }
    return values, matches


def _value_of_the_rest(typed: Typed, named: list[re.Match[str]]) -> int | None:
    """Only a number that is given to the rest, and to nothing else."""
    left = typed.shape
    for each in reversed(named):
        left = f"{left[: each.start()]},{left[each.end() :]}"
    # The number may belong to a characteristic that was not understood. "Will be" names none.
    if re.search(rf"{_any_stat()}(?! (?:all )?be )", left):
        return None
    rest, go_to, equals = map(patterns.any_of, ("the-rest", "dice-go-to", "equals"))
    number = sentences.number_pattern()
    match = re.search(rf"{rest}[^0-9,]{{0,12}}?{number}", left) or re.search(
        rf"{number}s?(?: |{go_to}|{equals}){{0,6}}{rest}(?: ?[,.;。]| ?$)", left
    )
    return sentences.value_of(match["number"]) if match else None
