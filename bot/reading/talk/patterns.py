"""Matching text against the lists in locales/*/conversation.toml, whose entries are small templates.

(a|b)  either          [a]  optional          *  any words, which the match returns
,      a pause         a+   a letter drawn out, as in "hmmm"
"""

import re
from functools import cache

from bot.reading.text import HAN, Typed
from bot.reading.vocabulary import words

PUNCTUATION = " ,.。…!?~`:;"
_SYNTAX = {
    "(": "(?:",
    "[": "(?:",
    "]": ")?",
    ")": ")",
    "|": "|",
    "+": "+",
    "*": "(.+?)",
    " ": r"\s*+",
    ",": rf"(?: ?[,.。…!~]++|(?<=[{HAN}]) )",
}
# How chat writes these particles: 好ㄌ and 好惹 are 好了.
_CHAT_SPELLINGS = {"了": "ㄌ惹", "吧": "ㄅ", "的": "ㄉ", "嗎": "ㄇ", "啊": "ㄚ", "喔": "ㄛ", "欸": "ㄟ"}
_MASK = "\ue001"


def _regex(token: re.Match[str]) -> str:
    if token["latin"]:
        spelling = token[0].replace("'", "['’]?")
        return rf"(?<![a-z'’]){spelling}(?![a-z'’])"
    if token[0] in _CHAT_SPELLINGS:
        return f"[{token[0]}{_CHAT_SPELLINGS[token[0]]}]"
    return _SYNTAX.get(token[0]) or re.escape(token[0])


@cache
def _templates(name: str) -> list[re.Pattern[str]]:
    return [re.compile(re.sub(r"(?P<latin>[a-z][a-z'+]*)|.", _regex, each)) for each in words(name)]


def any_of(name: str) -> str:
    """As part of a larger regular expression."""
    longest_first = sorted((each.pattern for each in _templates(name)), key=len, reverse=True)
    return f"(?:{'|'.join(longest_first)})"


def slots(name: str, typed: Typed) -> list[Typed] | None:
    """What stands for each * of the first template that fits the whole text."""
    for template in _templates(name):
        if match := template.fullmatch(typed.shape):
            spans = (match.span(index) for index in range(1, template.groups + 1))
            return [typed[start:end].strip(" ,:") for start, end in spans if start >= 0]
    return None


def is_one_of(name: str, typed: Typed) -> bool:
    return slots(name, typed) is not None


def mentions(name: str, typed: Typed) -> bool:
    return any(template.search(typed.shape) for template in _templates(name))


def starts_with(name: str, typed: Typed) -> bool:
    return any(template.match(typed.shape) for template in _templates(name))


def without_leading(name: str, typed: Typed) -> Typed:
    """Any number of them go, but never the whole text."""
    matches = (template.match(typed.shape) for template in _templates(name))
    end = max((match.end() for match in matches if match), default=0)
    rest = typed[end:].lstrip(PUNCTUATION)
    return without_leading(name, rest) if end and rest else typed


def without_trailing(name: str, typed: Typed) -> Typed:
    """The closing punctuation goes too."""
    typed = typed.rstrip(PUNCTUATION)
    match = re.search(rf"(?<=.){any_of(name)}$", typed.shape)
    rest = match and without_trailing(name, typed[: match.start()])
    return rest or typed


def whole_words(typed: Typed) -> Typed:
    """With words masked that only look as if they held a listed one, such as the 和 of 和服."""
    return Typed(typed.text, re.sub(any_of("one-word"), lambda word: _MASK * len(word[0]), typed.shape))
