"""The words that make any roll line secret, wherever in it they stand."""

import re
from difflib import SequenceMatcher

from bot.reading.text import Typed
from bot.reading.vocabulary import any_of, words

_SECRET = rf"(?<![a-z]){any_of('line-secret')}(?![a-z])"
_ALIKE = 0.82  # Six letters with two of them swapped.
_OPENING = re.compile(rf"[(\[]?{_SECRET}[)\]]?[ ,:;]*")
_CLOSING = re.compile(rf"[ ,:;]{{0,3}}[(\[]?{_SECRET}[)\]]?$")
_ANYWHERE = re.compile(rf"(?P<not_meant>(?<![a-z]){any_of('line-not-secret')} ?)?{_SECRET}")


def asks_for_secrecy(text: str) -> bool:
    shape = Typed.of(text).shape
    is_asked = any(not found["not_meant"] for found in _ANYWHERE.finditer(shape))
    return is_asked or any(map(_is_mistyped, re.findall("[a-z]{5,12}", shape)))


def _is_mistyped(word: str) -> bool:
    """Such as "secertly". A longer word that starts with the right one, such as "secrets", is another."""
    right = words("line-secret")
    return not any(each.startswith(word) or word.startswith(each) for each in right) and any(
        word[:3] == each[:3] and SequenceMatcher(None, word, each).ratio() > _ALIKE for each in right
    )


def without_secrecy(text: str) -> str:
    """Less the word that asks for it, where that opens or ends the text. Elsewhere it is in a sentence."""
    typed = Typed.of(text)
    found = _OPENING.match(typed.shape) or _CLOSING.search(typed.shape)
    return typed.without(*found.span()).text if found and asks_for_secrecy(text) else text
