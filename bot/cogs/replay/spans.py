"""Discord's Markdown, read into spans that each of a replay's files writes in its own way.

A CommonMark parser would misread it: it has no spoilers, and no emphasis next to Chinese punctuation.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from bot import i18n
from bot.i18n import Language
from bot.phrases import Markup, Text
from bot.ui.dice_faces import EMOJIS


@dataclass(frozen=True, slots=True)
class Span:
    kind: str  # "text", or the name of one of the groups below.
    text: str = ""  # Of a link it is the address, and of an emoji or a time, Discord's mark for it.
    children: Sequence["Span"] = ()


_ADDRESS = r"[!#-'+-;=?-Z_a-z~]"  # No quotation mark or bracket, so it ends no tag that it is written in.
_STYLES = rf"""
    \\(?P<escaped>[^\w\s]|_)
  | (?P<bare>https?://{_ADDRESS}+)
  | \[(?P<link>[^\[\]\n]+)\]\(<?(?P<address>https?://(?:{_ADDRESS}|\({_ADDRESS}*\))+)>?\)
  | ```(?:[a-z]{{1,12}}\n)?(?P<block>[^`]+)```
  | `(?P<code>[^`]+)`
  | (?P<emoji><a?:[A-Za-z0-9_]{{2,32}}:[0-9]{{1,20}}>)
  | (?P<time><t:-?[0-9]{{1,10}}(?::[a-zA-Z])?>)
  | ^-\#\ (?P<small>[^\n]+)
  | ^\#{{1,3}}\ (?P<heading>[^\n]+)
  | \*\*(?P<bold>(?:\\.|[^\\])+?)\*\*(?!\*)
  | __(?P<underline>(?:\\.|[^\\])+?)__(?!_)
  | ~~(?P<struck>(?:\\.|[^\\])+?)~~
  | \|\|(?P<spoiler>(?:\\.|[^\\])+?)\|\|
  | \*(?!\s)(?P<italic>(?:\\.|[^\\*])+)(?<!\s)\*
  | (?<!\w)_(?P<underscored>(?:\\.|[^\\_])+)_(?!\w)
"""
_QUOTES = r"""
  | ^>>>\ (?P<rest>.+)
  | (?P<quote>(?:^>\ [^\n]*\n?)+)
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
_QUOTING = _compiled(_STYLES + _QUOTES)
_CHAT = _compiled(_STYLES + _QUOTES + _TABLE_TALK)
# On a card, a user's "<" is escaped.
_CARD = _compiled(_STYLES + r"| ^>\ (?P<note>[^\n]+) | <die:(?P<die>\w+)>")
_EMOJI_ID = re.compile(r"(?<!\\)<a?:[A-Za-z0-9_]{2,32}:([0-9]{13,20})>")
_QUOTE_MARK = re.compile(r"^> ", re.MULTILINE)
_MENTION = re.compile(r"\\.|(?P<mention><(?:@[!&]?|#)[0-9]{1,20}>)")
_DICE = {name: f"<die:{name}>" for name in EMOJIS}

_LEAVES = {"escaped", "bare", "block", "code", "emoji", "time", "die"}
_SYNONYMS = {
    "escaped": "text", "bare": "text", "block": "code", "heading": "bold", "underscored": "italic",
    "rest": "quote",
}  # fmt: skip
_EXCERPT_LENGTH = 60
_DEEPEST = 6


def of_chat(markdown: str) -> list[Span]:
    return list(_read(markdown.strip(), _CHAT))


def of_text(text: Text, language: Language) -> list[Span]:
    """The bot's own words, with their dice."""
    return list(_read(i18n.markdown(text, language, _DICE), _CARD))


def of_quotation(markdown: str) -> list[Span]:
    return [Span("quote", children=tuple(_read(markdown.strip(), _QUOTING)))] if markdown.strip() else []


def with_names(markdown: str, names: Mapping[str, str]) -> str:
    """In place of its mentions. Its emojis and times stay marks, for each file to draw."""

    def name_for(found: re.Match[str]) -> str:
        return i18n.escape(i18n.marks_in_words(found[0], names)) if found["mention"] else found[0]

    return _MENTION.sub(name_for, markdown) if "<" in markdown else markdown


def worded(text: Text, language: Language, names: Mapping[str, str]) -> Markup:
    return Markup(with_names(i18n.markdown(text, language, _DICE), names))


def time_of(span: Span) -> datetime:
    return datetime.fromtimestamp(int(span.text.strip("<>").split(":")[1]), UTC)


def emoji_keys(markdown: str) -> list[str]:
    """Of the pictures of its custom emojis."""
    return [f"emoji {id}" for id in _EMOJI_ID.findall(markdown)]


def in_words(span: Span) -> str:
    """Of a span with no children, where nothing can be drawn."""
    return i18n.marks_in_words(span.text) if span.kind in ("emoji", "time") else span.text


def excerpt(spans: Iterable[Span]) -> str:
    """How they begin, in one line that gives no spoiler away."""
    words = " ".join(_unstyled(spans).split())
    return words if len(words) <= _EXCERPT_LENGTH else f"{words[:_EXCERPT_LENGTH].rstrip()}…"


def _unstyled(spans: Iterable[Span]) -> str:
    stand_ins = {"spoiler": "▒▒▒", "die": "🎲"}
    return "".join(stand_ins.get(span.kind) or _unstyled(span.children) or in_words(span) for span in spans)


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
        position = match.end()
        yield _span_of(match, pattern, depth + 1)
    if position < len(markdown):
        yield Span("text", markdown[position:])


def _span_of(match: re.Match[str], pattern: re.Pattern[str], depth: int) -> Span:
    group = "link" if match["link"] else str(match.lastgroup)
    kind, inside = _SYNONYMS.get(group, group), match[group]
    if group in _LEAVES:
        return Span(kind, inside)
    if group == "quote":
        inside = _QUOTE_MARK.sub("", inside).rstrip()
    children = _read(inside, _PLAIN if kind in ("talk", "link") else pattern, depth)
    return Span(kind, match["address"] or "", tuple(children))
