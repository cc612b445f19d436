"""Traits as people say them: in a sentence, with the dice before or after, or with no dice yet."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle

from bot import limits
from bot.errors import Refusal
from bot.reading.names import fold
from bot.reading.talk import patterns, sentences
from bot.reading.talk.sentences import Heard
from bot.reading.talk.utterances import classify, gist, swapped
from bot.reading.text import Typed
from bot.rules.risus import editing, text
from bot.rules.risus.sheet import MOST_TRAITS, HouseRules, Sheet, Trait, checked_traits

_LONGEST_TALK = 80
# Brackets, notes, bullets and long numbers are a sheet's own syntax.
_WRITTEN = re.compile(r"[(\[\\×]|[0-9] ?(?::| - )|^[-•*>#]|^[0-9]+[.)]|[0-9]{3}|[0-9]\.[0-9]|[-+][0-9]", re.M)


def hear_description(sheet: Sheet, raw: str) -> Heard[Sheet]:
    is_talk = len(raw) <= _LONGEST_TALK and sentences.sounds_like_talk(Typed.of(raw))
    return Heard(replace(sheet, description=limits.description(raw)), sure=not is_talk)


def with_first_description(sheet: Sheet, raw: str) -> Sheet:
    return sheet if sheet.description else hear_description(sheet, raw).sheet


def lists_traits(raw: str) -> bool:
    """Whether it is two or more traits with their dice, and nothing else."""
    try:
        heard = hear_traits(Sheet(), raw)
    except Refusal:
        return False
    traits = heard.sheet.traits
    return (
        heard.sure
        and not heard.incomplete
        and len(traits) > 1
        and all(t.dice <= HouseRules.cap for t in traits)
    )


def changed_trait(sheet: Sheet, trait: Trait, raw: str) -> Sheet:
    """With its new dice, its new name, or both."""
    if len(numbers := sentences.only_numbers(raw)) == 1:
        return editing.with_dice(sheet, trait.name, numbers[0])
    heard = hear_traits(Sheet(), raw)
    new = heard.sheet.traits or [replace(trait, name=name) for name in heard.incomplete]
    index = sheet.traits.index(trait)
    return replace(sheet, traits=checked_traits([*sheet.traits[:index], *new, *sheet.traits[index + 1 :]]))


def swapped_dice(sheet: Sheet, raw: str) -> Sheet | None:
    named = [trait for name in swapped(raw) for trait in sheet.traits if fold(trait.name) == fold(name)]
    if len(named) != 2:
        return None
    one, other = named
    return editing.with_dice(editing.with_dice(sheet, one.name, other.dice), other.name, one.dice)


def hear_traits_and_the_rest(sheet: Sheet, raw: str, rules: HouseRules) -> Heard[Sheet]:
    """The last may be given "the rest". If that is no number for one trait, its dice are asked for."""
    if rest_given := sentences.given_the_rest(raw):
        before, name = rest_given[0].text, _name(rest_given[1], in_sentence=True)
        heard = hear_traits(sheet, before) if before else Heard(sheet)
        left = rules.dice - heard.sheet.total_dice
        dice = left + sum(trait.dice for trait in heard.sheet.traits if fold(trait.name) == fold(name.text))
        if name and not heard.incomplete and left > 0 and dice <= rules.cap:
            filled = editing.with_dice(heard.sheet, limits.name(name.text), dice)
            return Heard(filled, sure=heard.sure and not sentences.sounds_like_a_sentence(name))
    return hear_traits(sheet, raw)


def hear_traits(sheet: Sheet, raw: str) -> Heard[Sheet]:
    raw = _without_remarks(raw)
    in_sentence = patterns.starts_with("trait-opening", Typed.of(raw))
    typed = _without_opening(sentences.sentence(raw))
    if _WRITTEN.search(Typed.of(raw).shape):
        return Heard(editing.add_traits(sheet, text.read_traits(typed.text if in_sentence else raw)))
    typed = _from_its_number(typed)
    named = [(_name(words, in_sentence=in_sentence), dice) for words, dice in _named_dice(typed)]
    limits.at_most("traits", len(named), MOST_TRAITS)
    if not named:
        return Heard(editing.add_traits(sheet, text.read_traits(raw)))
    traits = [
        Trait(limits.name(name.text), dice, dice, summon=_is_summoned(name, raw))
        for name, dice in named
        if dice is not None
    ]
    incomplete = tuple(limits.name(name.text) for name, dice in named if dice is None)
    sure = all(_is_plainly_a_trait(name, sheet) for name, _ in named) and not (incomplete and _runs_on(typed))
    return Heard(editing.add_traits(sheet, traits), incomplete, sure)


def _without_opening(typed: Typed) -> Typed:
    return patterns.without_leading("trait-opening", patterns.without_leading("summon-opening", typed))


def _is_summoned(name: Typed, raw: str) -> bool:
    return bool(
        re.search(rf"{patterns.any_of('summon-opening')} ?{re.escape(name.shape)}", Typed.of(raw).shape)
    )


def _without_remarks(raw: str) -> str:
    """Such as an "oops, ok" on a line of its own."""
    lines = raw.splitlines()
    kept = [line for line in lines if line.strip() and classify(line).kind not in ("talk", "yes")]
    return "\n".join(kept) if kept and len(lines) > 1 else raw


def _from_its_number(typed: Typed) -> Typed:
    """ "The last 2 go on swimming" is 2 on swimming."""
    rest = patterns.without_leading("dice-left", typed)
    return rest if re.match(sentences.number_pattern(), rest.shape) else typed


def _is_plainly_a_trait(name: Typed, sheet: Sheet) -> bool:
    """Words around the name of a trait that is already there are more likely a remark on it."""
    around_another = any(fold(each.name) in fold(name.text) != fold(each.name) for each in sheet.traits)
    is_capitalized = all(word[0].isupper() for word in name.text.split())
    return not sentences.sounds_like_a_sentence(name) and (is_capitalized or not around_another)


def _runs_on(typed: Typed) -> bool:
    """Words follow the last number with no pause, so it may be no number of dice: "take one off cook"."""
    numbers = list(re.finditer(sentences.number_pattern(), typed.shape))
    rest = typed[numbers[-1].end() :].strip() if numbers else None
    starts_anew = rest and (rest.shape[0] in ",;。.…/" or patterns.starts_with("trait-opening", rest))
    return bool(rest) and not starts_anew


def _named_dice(typed: Typed) -> Iterator[tuple[Typed, int | None]]:
    """Each name, with its dice if it was given any."""
    if for_each := patterns.slots("dice-for-each", typed):
        same = sentences.only_numbers(for_each[1].text)
        if len(same) == 1:
            numbered = list(re.finditer(sentences.number_pattern(), for_each[0].shape))
            start = numbered[-1].end() if numbered else 0  # Those before have dice of their own.
            yield from _named_dice(for_each[0][:start]) if start else ()
            yield from ((name, same[0]) for name in sentences.listed(for_each[0][start:].strip()))
            return
    numbers = list(re.finditer(sentences.number_pattern(), typed.shape))
    edges = [0, *(edge for number in numbers for edge in number.span()), len(typed.shape)]
    between = [typed[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    dice = [sentences.value_of(number["number"]) for number in numbers]
    if len(dice) > 1 and not any(map(_names, between[1:])):  # "Swords, magic: 5, 4"
        yield from _in_order(sentences.listed(between[0].strip(" :,")), dice)
    elif dice and not between[0].strip():
        for number, words in zip(dice, between[1:], strict=True):
            names = _names(patterns.without_leading("dice-go-to", words.strip()))
            yield from ((name, None if index else number) for index, name in enumerate(names))
    else:
        for words, given in zip(between, [*dice, None], strict=True):
            names = _names(words) if given is not None else sentences.listed(words.strip())
            yield from ((name, given if name is names[-1] else None) for name in names)


def _in_order(names: list[Typed], dice: list[int]) -> Iterator[tuple[Typed, int | None]]:
    paired = len(names) == len(dice)
    return ((name, dice[index] if paired else None) for index, name in enumerate(names))


def _names(words: Typed) -> list[Typed]:
    """Beside a number, "and" joins two traits only at either end: Smoke and Mirrors 3 is one."""
    pieces = (piece.strip(" .:=/|") for piece in words.split(r"[,;。\n…]"))
    joiner = patterns.any_of("and")
    return [name for piece in pieces for name in piece.split(rf"^{joiner}|{joiner}$")]


def _name(words: Typed, *, in_sentence: bool) -> Typed:
    words = patterns.without_leading("filler", _without_opening(words))
    name = patterns.without_trailing("equals", words)
    if in_sentence or name.text[:1].islower():
        name = patterns.without_leading("article", name)
    return name.strip(' :="“”')


_SIGNS = {"fewer": -1, "from": -1, "more": 1, "to": 1}  # Each has a list named `dice-<cue>`.


def moved_dice(sheet: Sheet, raw: str) -> Sheet | None:
    """None unless every word is a trait, a number or a word for moving dice."""
    traits = {Typed.of(trait.name).shape: trait for trait in sheet.traits}
    names = "|".join(map(re.escape, sorted(traits, key=len, reverse=True)))
    cues = "|".join(f"(?P<{cue}>{patterns.any_of(f'dice-{cue}')})" for cue in _SIGNS)
    others = f"(?P<each>{patterns.any_of('dice-each')})|{patterns.any_of('dice-moving')}"
    word = rf"(?P<name>{names})|{sentences.number_pattern()}|{cues}|{others}"
    said = gist(raw).shape
    if not traits or re.sub(word, "", said).strip(patterns.PUNCTUATION):
        return None
    words = list(re.finditer(word, said))
    named = [traits[each["name"]] for each in words if each["name"]]
    counts = [sentences.value_of(each["number"]) for each in words if each["number"]] or [1]
    heard_cues = [cue for each in words for cue in _SIGNS if each[cue]]
    if any(word["each"] for word in words):  # "One less each in Cook and Naps"
        signs = _signs(heard_cues, traits=1) * len(named)
    else:
        signs = _signs(heard_cues, len(named))
    if not signs or not len(counts) <= len(signs) == len(named) == len({trait.name for trait in named}):
        return None
    for trait, sign, count in zip(named, signs, cycle(counts), strict=False):
        sheet = editing.with_dice(sheet, trait.name, max(0, trait.dice + sign * count))
    return sheet


def _signs(cues: list[str], traits: int) -> list[int]:
    """In the order that the traits were named. Of one trait, "to" is no cue: "Cook to 3"."""
    if traits == 1:
        cues = [cue for cue in cues if cue in ("fewer", "more")] if "to" not in cues else []
    return list(dict.fromkeys(_SIGNS[cue] for cue in cues))
