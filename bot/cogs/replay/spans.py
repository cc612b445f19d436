"""Discord's Markdown, read into spans that the page and the Markdown file each write in their own way.

A CommonMark parser would misread it: it has no spoilers, and no emphasis next to Chinese punctuation.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot import i18n
from bot.i18n import Language
from bot.phrases import Text
from bot.ui.dice_faces import EMOJIS


@dataclass(frozen=True, slots=True)
class Span:
    kind: str  # "text", or the name of one of the groups below.
    text: str = ""
    children: Sequence["Span"] = ()


_STYLES = r"""
    \\(?P<escaped>[^\w\s]|_)
  | (?P<link>https?://[!#-'+-;=?-Z_a-z~]+)
  | ```(?:[a-z]{1,12}\n)?(?P<block>[^`]+)```
  | `(?P<code>[^`]+)`
  | <a?(?P<emoji>:\w{2,32}:)\d+>
  | ^>(?:>>)?\ (?P<quote>[^\n]+)
  | ^-\#\ (?P<small>[^\n]+)
  | ^\#{1,3}\ (?P<heading>[^\n]+)
  | \*\*(?P<bold>(?:\\.|[^\\])+?)\*\*(?!\*)
  | __(?P<underline>(?:\\.|[^\\])+?)__(?!_)
  | ~~(?P<struck>(?:\\.|[^\\])+?)~~
  | \|\|(?P<spoiler>(?:\\.|[^\\])+?)\|\|
  | \*(?!\s)(?P<italic>(?:\\.|[^\\*])+)(?<!\s)\*
  | (?<!\w)_(?P<underscored>(?:\\.|[^\\_])+)_(?!\w)
"""
_TABLE_TALK = r"""
  | (?P<talk>
        (?<![:;=])[(（](?:[^()（）]|[(（][^()（）]*[)）])*[)）]  # but not from the mouth of a :(
      | (?:^\(|（)[^)）\n]*$                                    # people often leave it open
      | ^\[[^\]\n]*\]+$
    )
"""


def _compiled(alternatives: str) -> re.Pattern[str]:
    """Looking at the first character spares trying every alternative all through plain words."""
    return re.compile(rf"(?=[-\\h`<>#*_~|(（\[])(?:{alternatives})", re.VERBOSE | re.MULTILINE | re.DOTALL)


_PLAIN = _compiled(_STYLES)
_CHAT = _compiled(_STYLES + _TABLE_TALK)
_CARD = _compiled(_STYLES + r"| <die:(?P<die>\w+)>")  # On a card, a user's "<" is escaped.
_DICE = {name: f"<die:{name}>" for name in EMOJIS}

_LEAVES = {"escaped": "text", "link": "text", "emoji": "text", "block": "code", "code": "code", "die": "die"}
_SYNONYMS = {"heading": "bold", "underscored": "italic"}
_DEEPEST = 6


def of_chat(markdown: str) -> list[Span]:
    return list(_read(markdown.strip(), _CHAT))


def of_text(text: Text, language: Language) -> list[Span]:
    """The bot's own words, with their dice."""
    return list(_read(i18n.markdown(text, language, _DICE), _CARD))


def is_table_talk(spans: Sequence[Span]) -> bool:
    """Whether nothing is said outside brackets."""
    return bool(spans) and all(
        span.kind == "talk" or is_table_talk(span.children) or (span.kind == "text" and span.text.isspace())
        for span in spans
    )


def _read(markdown: str, pattern: re.Pattern[str], depth: int = 0) -> Iterator[Span]:
    position = 0
    for match in pattern.finditer(markdown) if depth < _DEEPEST else ():
        if match.start() > position:
            yield Span("text", markdown[position : match.start()])
        position, kind = match.end(), str(match.lastgroup)
        if kind in _LEAVES:
            yield Span(_LEAVES[kind], match[kind])
        else:
            inside = _read(match[kind], _PLAIN if kind == "talk" else pattern, depth + 1)
            yield Span(_SYNONYMS.get(kind, kind), children=tuple(inside))
    if position < len(markdown):
        yield Span("text", markdown[position:])
