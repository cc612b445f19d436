"""The words that make any roll line secret, wherever in it they stand."""

import re

from bot.rules.text import Typed
from bot.vocabulary import any_of

_SECRET = rf"(?<![a-z]){any_of('line-secret')}(?![a-z])"
_OPENING = re.compile(rf"[(\[]?{_SECRET}[)\]]?[ ,:;]*")
_CLOSING = re.compile(rf"[ ,:;]{{0,3}}[(\[]?{_SECRET}[)\]]?$")
_ANYWHERE = re.compile(rf"(?P<not_meant>(?<![a-z]){any_of('line-not-secret')} ?)?{_SECRET}")


def asks_for_secrecy(text: str) -> bool:
    return any(not found["not_meant"] for found in _ANYWHERE.finditer(Typed.of(text).shape))


def without_secrecy(text: str) -> str:
    """Less the word that asks for it, where that opens or ends the text. Elsewhere it is in a sentence."""
    typed = Typed.of(text)
    found = _OPENING.match(typed.shape) or _CLOSING.search(typed.shape)
    return typed.without(*found.span()).text if found and asks_for_secrecy(text) else text
