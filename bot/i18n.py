"""Turns phrases into words, from the Fluent files under locales/."""

import re
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal, get_args

from fluent.runtime import FluentBundle, FluentResource

from bot.phrases import Joined, Markup, Phrase, Text

Language = Literal["en", "zh-TW"]
LANGUAGES: tuple[Language, ...] = get_args(Language)

_MARKDOWN = re.compile(
    r"""[\\*_~`|\[\]<]        # anywhere
      | ^[>\#+-]              # quotes, headings and lists
      | (?<=^\d)\.(?=\s) | (?<=^\d\d)\.(?=\s)
      | :(?=//|[a-z_]{2,32}:) # links and emoji codes""",
    re.MULTILINE | re.VERBOSE,
)
_OWN_MARKUP = re.compile(r"\\(.)|\*\*|`")


def language_of(locale: str) -> Language:
    return "zh-TW" if locale.startswith("zh") else "en"


def escape(text: str) -> str:
    """The Markdown that shows `text` as it was typed."""
    return _MARKDOWN.sub(r"\\\g<0>", text)


@cache
def _bundle(language: Language) -> FluentBundle:
    # Isolation marks would end up in button labels and exported files.
    bundle = FluentBundle([language], use_isolating=False)
    for path in files("bot").joinpath("locales", language).iterdir():
        bundle.add_resource(FluentResource(path.read_text(encoding="utf-8")))
    return bundle


def has_message(key: str) -> bool:
    """Whether every language has it."""
    return all(_bundle(language).has_message(key) for language in LANGUAGES)


def markdown(text: Text, language: Language) -> str:
    """For the body of a card: users' words are escaped."""
    match text:
        case int():
            return str(text)
        case str():
            return escape(text)
        case Markup():
            return text.markdown
        case Joined():
            return text.separator.join(markdown(part, language) for part in text.parts)
        case tuple():
            return markdown(Joined(markdown(Phrase("list-separator"), language), text), language)
    numbers = tuple((name, value if isinstance(value, int) else None) for name, value in text.args.items())
    pieces = list(_pieces(language, text.key, numbers))
    pieces[1::2] = [markdown(text.args[name], language) for name in pieces[1::2]]
    return "".join(pieces)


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


def plain(text: Text, language: Language) -> str:
    """For labels, forms and data files, where nothing reads Markdown."""
    return _OWN_MARKUP.sub(r"\1", markdown(text, language))
