"""Deciding what kind of message it is, before anything in it is taken as an answer."""

import re
import unicodedata
from dataclasses import dataclass, replace
from typing import Literal, get_args

from bot.reading.talk import patterns, sentences
from bot.reading.text import Typed

# Each has a list named `says-<kind>`, of whole messages.
SetPhrase = Literal["skip", "back", "cancel", "done", "no", "nothing", "finished", "yes", "ideas", "talk"]
Kind = SetPhrase | Literal["question", "remove", "change", "more", "statement"]

POSITIONS = range(1, 6)  # Each has a list named `position-<n>`.
_LONGEST_REMARK = 200  # Anything longer is an answer.
_LONGEST_UNMARKED_QUESTION = 60
_THUMBS_UP = re.compile("[👍👌✅🏻-🏿 ]+")
_EMOTICON = re.compile(r"(?<=.) (?:[:;=]-?[()dp3]|\^_?\^|<3)$")


@dataclass(frozen=True)
class Utterance:
    kind: Kind
    text: str = ""  # The answer, or for a change, the new value.
    target: str = ""  # What to remove or change. Empty for "that last one".
    corrects: bool = False  # It began with "oops", or the like.
    tentative: bool = False  # "How about Bob?"


def classify(raw: str) -> Utterance:
    typed = Typed.of(raw)
    if "\n" in typed.shape or len(typed.shape) > _LONGEST_REMARK:
        return Utterance("statement", raw)
    if typed.shape.startswith("/") or not any(character.isalnum() for character in typed.shape):
        return Utterance("question" if "?" in typed.shape else "yes" if _THUMBS_UP.fullmatch(raw) else "talk")
    typed = _without_emojis(typed)
    plain = _without_fillers(typed)
    corrected = _without_fillers(patterns.without_leading("oops", plain))
    for candidate in (typed, plain, corrected):
        if kind := _set_phrase(candidate):
            return Utterance(kind)
    if _set_phrase(patterns.without_leading("says-no", plain)) == "nothing":  # "Nope, nothing really."
        return Utterance("nothing")
    if kind := _among_clauses(typed) or _among_clauses(corrected):
        return Utterance(kind)
    text = raw if corrected.shape == Typed.of(raw).shape else corrected.text
    return replace(_in_own_words(patterns.whole_words(corrected), text), corrects=corrected != plain)


def gist(raw: str) -> Typed:
    """A remark without the words that lead up to it or close it. Empty if it is too long to be one."""
    typed = sentences.sentence(raw)
    if "\n" in typed.shape or len(typed.shape) > _LONGEST_REMARK:
        return Typed.of("")
    corrected = _without_fillers(patterns.without_leading("oops", _without_fillers(typed)))
    return patterns.without_leading("request", corrected)


def after_agreement(raw: str, *, was_asked: bool) -> str | None:
    """The correction in "yes, but make it 4". Unless a yes was asked for, "good but shy" is an answer."""
    typed = Typed.of(raw)
    yes, finished, closing, but = map(patterns.any_of, ("says-yes", "says-finished", "closing", "but"))
    pause = "[ ,.。…!~]*"
    match = re.match(rf"(?:(?:{finished}|{yes}){closing}?{pause}){{1,2}}(?P<but>{but})?{pause}", typed.shape)
    if match is None or not (rest := typed[match.end() :].text):
        return None
    is_set_off = match["but"] or re.search(r"\W$", match[0])
    is_correction = is_set_off and classify(rest).kind in ("change", "remove")
    return rest if is_correction or (was_asked and match["but"]) else None


def contrast(raw: str) -> Utterance | None:
    """ "Dani, not Dana", as a change. Talk has this form too, so it counts only if the target is there."""
    typed = sentences.sentence(raw)
    for said in (gist(raw), typed[:_LONGEST_REMARK]):  # The 不是 that opens it may look like an "oops".
        pair = (
            patterns.slots("wrong-then-right", said) or (patterns.slots("right-then-wrong", said) or [])[::-1]
        )
        if pair and patterns.without_trailing("but", pair[1]) == pair[1]:
            wrong, right = pair
            return Utterance("change", patterns.without_leading("it-is", right).text, _target([wrong]))
    return None


def swapped(raw: str) -> list[str]:
    """The two names in "swap dex and vit", or none."""
    return [_target([name]) for name in patterns.slots("swap", gist(raw)) or ()]


def _without_fillers(typed: Typed) -> Typed:
    plain = patterns.without_leading("filler", typed)
    rest = patterns.without_leading("interjection", plain)
    # With no pause after it, the word may begin a name: Yo Yo Ma.
    is_name = rest.text[:1].isupper() and not re.match(r"i\b", rest.shape)
    return plain if rest is plain or is_name else _without_fillers(rest)


def _among_clauses(typed: Typed) -> SetPhrase | None:
    """ "Yes, exactly"; and "none, thank goodness", where one clause settles it and the rest is chatter."""
    if re.search(r"[0-9?]", typed.shape) or patterns.mentions("except", typed):
        return None
    kinds = [_set_phrase(_without_fillers(clause)) for clause in sentences.clauses(typed)]
    meant = [kind for kind in kinds if kind != "talk"]
    if "skip" in meant:
        return "skip"
    if meant[:1] == ["nothing"]:
        return "nothing"
    if None in meant:  # An answer may follow: "Done. He is Bob."
        return None
    if "finished" in meant:
        return "finished"
    return meant[0] if set(meant) in ({"yes"}, {"no"}) else None


def _without_emojis(typed: Typed) -> Typed:
    emoticon = _EMOTICON.search(typed.shape)
    end = emoticon.start() if emoticon else len(typed.shape)
    while unicodedata.category(typed.shape[end - 1]) in ("So", "Sk", "Mn", "Cf", "Zs") and end > 1:
        end -= 1
    return typed[:end]


def _set_phrase(typed: Typed) -> SetPhrase | None:
    bare = typed.strip(patterns.PUNCTUATION)
    if bare.shape.startswith("[") and _set_phrase(bare.strip("[]")) in ("skip", "back", "cancel", "done"):
        bare = bare.strip("[]")  # They copied the quotation marks too.
    for spelling in (bare, patterns.without_trailing("closing", bare)):
        for kind in get_args(SetPhrase):
            is_asked = typed.shape.endswith("?") and kind not in ("ideas", "talk")
            if not is_asked and patterns.is_one_of(f"says-{kind}", spelling):
                return kind  # type: ignore[no-any-return]
    return None


def _in_own_words(typed: Typed, text: str) -> Utterance:
    bare = patterns.without_trailing("closing", typed)
    if edit := _edit(bare) or next(filter(None, map(_edit, sentences.clauses(bare)[:1])), None):
        return edit
    proposed = patterns.slots("proposal", typed.strip(patterns.PUNCTUATION))
    if proposed and "?" not in proposed[0].shape:
        return Utterance("statement", proposed[0].text, tentative=True)
    is_short = len(typed.shape) <= _LONGEST_UNMARKED_QUESTION
    if is_short and patterns.mentions("wants-ideas", typed):
        return Utterance("ideas", text)
    if is_short and patterns.mentions("hesitation", typed):
        return Utterance("talk", text)
    asks = patterns.starts_with("question-opening", typed) or patterns.mentions("question-word", typed)
    if asks and (is_short or typed.shape.endswith("?")):
        return Utterance("question", text)
    if more := patterns.slots("more", bare):
        return Utterance("more", more[0].text)
    if typed.shape.endswith("?"):
        if is_short and sentences.sounds_like_a_sentence(typed):
            return Utterance("question", text)
        return Utterance("statement", bare.text, tentative=True)
    return Utterance("statement", text)


def _edit(typed: Typed) -> Utterance | None:
    typed = patterns.without_trailing("closing", typed)
    typed = patterns.without_trailing("asking-leave", patterns.without_leading("request", typed))
    if changed := patterns.slots("change", typed):
        return Utterance("change", changed[-1].text, _target(changed[:-1]))
    if renamed := _renamed_by_position(typed):
        return renamed
    if (removed := patterns.slots("remove", typed)) is not None:
        return Utterance("remove", typed.text, _target(removed))
    if replaced := patterns.slots("replace", typed):
        return Utterance("change", replaced[0].text, _target(sentences.clauses(replaced[1])[:1]))
    if (made := patterns.slots("make", typed)) and (change := as_new_number(made[0].text)):
        return change
    return None


def _renamed_by_position(typed: Typed) -> Utterance | None:
    """ "Call the first one Bees"."""
    position = "|".join(patterns.any_of(f"position-{each}") for each in POSITIONS)
    call = patterns.any_of("calling")
    for order in (rf"{call} ?(?P<target>{position}) ", rf"(?P<target>{position}) ?{call} ?"):
        if match := re.fullmatch(rf"{order}(?P<name>.+)", typed.shape):
            return Utterance(
                "change", typed.group(match, "name").text, _target([typed.group(match, "target")])
            )
    return None


def as_new_number(raw: str) -> Utterance | None:
    """ "sword fighting 5", as a change to it."""
    typed = patterns.without_trailing("closing", Typed.of(raw))
    match = re.search(rf"(?:{patterns.any_of('equals')} ?)?{sentences.number_pattern()}$", typed.shape)
    if match is None or re.search("[0-9]", typed.shape[: match.start()]):
        return None
    target = typed[: match.start()].strip(" :=")
    return Utterance("change", match["number"], _target([target] if target else []))


def _target(named: list[Typed]) -> str:
    if not named or patterns.is_one_of("last-one", named[0]):
        return ""
    return patterns.without_leading("article", named[0]).strip(' []"“”').text
