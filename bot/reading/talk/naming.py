"""A name, as people give one."""

import re
from dataclasses import replace

from bot import limits
from bot.errors import Refusal
from bot.reading.talk import patterns
from bot.reading.talk.sentences import Heard, sentence, sounds_like_a_sentence, sounds_like_talk
from bot.reading.text import HAN, NAME_LABEL, Typed

_QUOTED = re.compile(r"""[\["“'‘](.+)[\]"”'’]""")
_MOST_HAN = 6


def hear_name(raw: str) -> Heard[str]:
    if "\n" in raw.strip():
        return Heard(_read_name(raw))
    typed = sentence(raw)
    if introduced := patterns.slots("name-is", typed):
        return _heard(introduced[0], introduced=True)
    if within := patterns.slots("name-within", typed):
        return replace(_heard(within[-1], introduced=True), sure=False)
    if offered := patterns.slots("name-maybe", typed):
        return _heard(offered[0])
    has_closing_words = len(typed.text) < len(raw.strip().rstrip(".。!！"))
    return _heard(typed if has_closing_words or _QUOTED.fullmatch(typed.shape) else Typed.of(_read_name(raw)))


def introduces_name(raw: str) -> bool:
    """Whether it gives a name, and only that, whatever was asked."""
    introduced = patterns.slots("name-is", sentence(raw))
    return bool(introduced) and len(raw) <= limits.NAME and hear_name(raw).sure


def said_after(name: str, raw: str) -> str:
    """The description in "call her Pip, she's a beekeeper", or "" if there is none."""
    introduced = patterns.slots("name-is", sentence(raw))
    if not introduced or not introduced[0].text.startswith(name):
        return ""
    rest = patterns.without_leading("and", introduced[0][len(name) :].lstrip(patterns.PUNCTUATION))
    return "" if sounds_like_talk(rest) else rest.text


def _heard(name: Typed, *, introduced: bool = False) -> Heard[str]:
    if quoted := _QUOTED.fullmatch(name.shape):
        return Heard(limits.name(name.group(quoted, 1).text))
    first_clause = re.match(rf".+?(?= ?, ?| {patterns.any_of('and')}| [{HAN}]{{4}})", name.shape)
    if first_clause and introduced:  # "My name is Bob and I am a thief."
        return Heard(limits.name(name[: first_clause.end()].text), sure=False)
    is_plain = not sounds_like_a_sentence(name)
    return Heard(limits.name(name.text), sure=is_plain and (introduced or _is_shaped_like_a_name(name.text)))


def _is_shaped_like_a_name(text: str) -> bool:
    if len(re.findall("[0-9]+", text)) > 1:
        return False
    if han := re.findall(f"[{HAN}]+", text):
        return max(map(len, han)) <= _MOST_HAN and not re.search("[，,。]", text)
    *others, last = text.split()
    in_lower_case = [Typed.of(word) for word in others if word[0].islower()]
    return not others or (
        not last[0].islower() and all(patterns.is_one_of("name-particle", word) for word in in_lower_case)
    )


def _read_name(raw: str) -> str:
    """A name given on its own, with or without its label."""
    typed = Typed.of(raw).strip()
    label = re.match(rf"(?:{NAME_LABEL}) ?:", typed.shape)
    text = typed[label.end() :].text if label else raw
    if len(text.strip().splitlines()) > 1:
        raise Refusal("read-name-lines")
    return limits.name(text)
