"""The trained models. `kinds` tells what kind a message is, `spans` finds the stretches of it that would be
written down, and `labels` tells what each is for. docs/talk.md lists the kinds and the labels."""

import lzma
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from pycrfsuite import Tagger

from bot.reading.talk.features import Message, Setting, Stretch, Token, groups_of, tokens_of
from bot.reading.text import Typed

OUTSIDE = "O"
NUMBER_LABELS = ("n", "all", "dmg", "arm", "count")
_OPPOSITES = {"pos": "neg", "neg": "pos"}


@dataclass(frozen=True)
class Span:
    label: str
    text: str
    start: int
    end: int
    label_chance: float = 1  # Of this label and not its opposite, if it has one.


@dataclass(frozen=True)
class Reading:
    text: str  # As tidied, for the positions of spans.
    kind: str
    kind_chance: float
    edit_chance: float  # That its kind is `edit`.
    spans: Sequence[Span]
    span_chance: float  # Of the least certain token, times that of the least certain label.
    chances_of_talk: Sequence[tuple[Token, float]]  # That each token belongs to no span.
    common_words: Mapping[Token, Sequence[str]]  # With their groups, such as `~filler`.


@cache
def _model(name: str) -> bytes:
    return lzma.decompress(files(__package__).joinpath(f"models/{name}.crfsuite.xz").read_bytes())


def _tagger(name: str, items: list[list[str]]) -> Tagger:
    """A new one each time, since it keeps the last message, and messages are read in several threads."""
    tagger = Tagger()
    tagger.open_inmemory(_model(name))
    tagger.set(items)
    return tagger


def read(typed: Typed, setting: Setting) -> Reading | None:
    if not (tokens := tokens_of(typed)):
        return None
    message = Message(tokens, setting)
    kinds = _tagger("kinds", [message.as_a_whole()])
    (kind,) = kinds.tag()
    tagger = _tagger("spans", [message.of_token(index) for index in range(len(tokens))])
    tags: list[str] = tagger.tag()
    spans, label_chance = _labelled(typed, message, stretches_of(tags))
    return Reading(
        typed.text,
        kind,
        kinds.marginal(kind, 0),
        kinds.marginal("edit", 0),
        spans,
        min(tagger.marginal(tag, index) for index, tag in enumerate(tags)) * label_chance,
        [(token, tagger.marginal(OUTSIDE, index)) for index, token in enumerate(tokens)],
        groups_of(tokens),
    )


def stretches_of(tags: Sequence[str]) -> list[Stretch]:
    """`B-entry` begins one, and `I-entry` goes on with it."""
    found: list[Stretch] = []
    for index, tag in enumerate(tags):
        if found and found[-1].end == index and tag == f"I-{found[-1].sort}":
            found[-1] = Stretch(found[-1].sort, found[-1].first, index + 1)
        elif tag != OUTSIDE:
            found.append(Stretch(tag[2:], index, index + 1))
    return found


def _labelled(typed: Typed, message: Message, stretches: Sequence[Stretch]) -> tuple[list[Span], float]:
    """A feature's sign is asked for by itself, so doubt about it is no doubt about the message."""
    if not stretches:
        return [], 1
    tagger = _tagger("labels", message.of_stretches(stretches))
    spans, chances = [], []
    for index, (stretch, label) in enumerate(zip(stretches, tagger.tag(), strict=True)):
        own = tagger.marginal(label, index)
        chances.append(own + (tagger.marginal(_OPPOSITES[label], index) if label in _OPPOSITES else 0))
        start, end = message.tokens[stretch.first].start, message.tokens[stretch.end - 1].end
        spans.append(Span(label, typed.text[start:end], start, end, own / chances[-1]))
    return spans, min(chances)
