"""Turns phrases into words, from the Fluent files under locales/. vocabulary.py has the words heard."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal, get_args

from fluent.runtime import FluentBundle
from fluent.syntax import FluentParser

from bot.phrases import Joined, Markup, Phrase, Pictured, Text

Language = Literal["en", "zh-TW"]
LANGUAGES: tuple[Language, ...] = get_args(Language)

_MARKDOWN = re.compile(
    r"""[\\*_~`|\[\]<]        # anywhere
      | ^[>\#+-]              # quotes, headings and lists
      | (?<=^\d)\.(?=\s) | (?<=^\d\d)\.(?=\s)
      | :(?=//|[a-z_]{2,32}:) # links and emoji codes""",
    re.MULTILINE | re.VERBOSE,
)
_OWN_MARKUP = re.compile(r"\\(.)|\*\*|`|^-# ", re.MULTILINE)
_SPOILER = re.compile(r"\\.|\|\|((?:\\.|[^\\])+?)\|\|")
MARK = re.compile(
    r"""<(?: (?P<sign>@[!&]?|\#)[0-9]{1,20}
           | a?(?P<emoji>:[A-Za-z0-9_]{2,32}:)[0-9]{1,20}
           | t:(?P<time>-?[0-9]{1,10})(?::[a-zA-Z])? )>""",
    re.VERBOSE,
)
_UNESCAPED_MARK = re.compile(rf"\\. | {MARK.pattern}", re.VERBOSE)
_HAN = r"\u3040-\u9fff"
_CHINESE = re.compile(rf"[{_HAN}「」（）]")
_WORDS_BEFORE = re.compile(rf"(?<=[{_HAN}])(?P<gap> ?)(?P<bold>\**)$")
_WORDS_AFTER = re.compile(rf"(?P<bold>\**)(?P<gap> ?)(?=[{_HAN}])")


def language_of(locale: str) -> Language:
    return "zh-TW" if locale.startswith("zh") else "en"


def escape(text: str) -> str:
    """The Markdown that shows `text` as it was typed."""
    return _MARKDOWN.sub(lambda mark: "\\" + mark[0], text)


@cache
def _bundle(language: Language) -> FluentBundle:
    # Isolation marks would end up in button labels and exported files.
    bundle = FluentBundle([language], use_isolating=False)
    parser = FluentParser(with_spans=False)  # Each node's place in its file would double their memory.
    for path in files("bot").joinpath("locales", language).iterdir():
        if path.name.endswith(".ftl"):
            bundle.add_resource(parser.parse(path.read_text(encoding="utf-8")))
    return bundle


def has_message(key: str) -> bool:
    """Whether every language has it."""
    return all(_bundle(language).has_message(key) for language in LANGUAGES)


def markdown(text: Text, language: Language, emojis: Mapping[str, str] = {}) -> str:
    """For the body of a card: users' words are escaped. `emojis` holds the markup of each by its name."""
    match text:
        case Phrase():
            return _worded(text, language, emojis)
        case str():
            return escape(text)
        case int():
            return str(text)
        case Joined():
            return text.separator.join([markdown(part, language, emojis) for part in text.parts])
        case Pictured() if all(name in emojis for name in text.emojis):
            return "".join(emojis[name] for name in text.emojis)
        case Markup():
            return text.markdown
    return markdown(Joined(markdown(Phrase("list-separator"), language), text), language, emojis)


def _worded(text: Phrase, language: Language, emojis: Mapping[str, str]) -> str:
    if not text.args:
        return _pieces(language, text.key, ())[0]
    numbers = tuple((name, value if isinstance(value, int) else None) for name, value in text.args.items())
    pieces = list(_pieces(language, text.key, numbers))
    pieces[1::2] = [markdown(text.args[name], language, emojis) for name in pieces[1::2]]
    return _joined_in_chinese(pieces) if language == "zh-TW" else "".join(pieces)


def _joined_in_chinese(pieces: list[str]) -> str:
    """A Chinese name stands against the message's own words, and a Latin one keeps a space from them."""
    for index in range(1, len(pieces), 2):
        name = pieces[index].strip("*")
        if name and (edge := _WORDS_BEFORE.search(pieces[index - 1])):
            pieces[index - 1] = pieces[index - 1][: edge.start()] + _gap(name[0], edge) + edge["bold"]
        if name and (edge := _WORDS_AFTER.match(pieces[index + 1])):
            pieces[index + 1] = edge["bold"] + _gap(name[-1], edge) + pieces[index + 1][edge.end() :]
    return "".join(pieces)


def _gap(neighbor: str, edge: re.Match[str]) -> str:
    if edge["bold"] and not neighbor.isalnum():
        return " "  # In CommonMark, asterisks between punctuation and a letter are only asterisks.
    if _CHINESE.match(neighbor):
        return ""
    return " " if neighbor.isascii() and neighbor.isalnum() else edge["gap"]


@lru_cache(maxsize=4096)
def _pieces(language: Language, key: str, args: tuple[tuple[str, int | None], ...]) -> tuple[str, ...]:
    """The message's own words, alternating with the names of the arguments that are not numbers.

    Those go in afterwards, because Fluent refuses one of over 1,000 characters.
    """
    bundle = _bundle(language)
    pattern = bundle.get_message(key).value
    assert pattern is not None
    marked = {name: f"\0{name}\0" if number is None else number for name, number in args}
    words, errors = bundle.format_pattern(pattern, marked)
    if errors:  # Fluent would print the name of a missing argument and carry on.
        raise LookupError(f"{key} in {language}: {errors}")
    return tuple(str(words).split("\0"))


def marks_in_words(markdown: str, names: Mapping[str, str] = {}) -> str:
    """With words for Discord's mentions, emojis and timestamps. `names` has those of the mentions known."""

    def in_words(mark: re.Match[str]) -> str:
        if sign := mark["sign"]:
            return names.get(mark[0].replace("!", ""), f"{sign[0]}…")
        if seconds := mark["time"]:
            return f"{datetime.fromtimestamp(int(seconds), UTC):%Y-%m-%d %H:%M} UTC"
        return mark["emoji"] or mark[0]

    return _UNESCAPED_MARK.sub(in_words, markdown) if "<" in markdown else markdown


def plain(text: Text, language: Language) -> str:
    """For labels, forms and data files, where nothing reads Markdown."""
    return _OWN_MARKUP.sub(r"\1", marks_in_words(markdown(text, language)))


def for_file(text: Text, language: Language) -> str:
    """Markdown that needs nothing of Discord's own: dice are text, and there is no subtext."""
    written = re.sub(r"(?m)^-# ", "└ ", marks_in_words(markdown(text, language)))
    return _SPOILER.sub(lambda found: folded_away(found[1], language) if found[1] else found[0], written)


def folded_away(spoiler: str, language: Language) -> str:
    """Markdown has no spoilers, but what renders it takes this much HTML."""
    return f"<details><summary>{plain(Phrase('spoiler'), language)}</summary>{spoiler}</details>"
