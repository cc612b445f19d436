"""Corrections that count from what a trait has: "one less in Cook", "move a die from Cook to Naps"."""

import re
from itertools import cycle

from bot.reading.talk import patterns, sentences
from bot.reading.talk.utterances import gist
from bot.reading.text import Typed
from bot.rules.risus import editing
from bot.rules.risus.sheet import Sheet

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
