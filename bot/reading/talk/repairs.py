"""What is known for certain overrules the model's spans, and words that it is unsure of are kept."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from bot.reading.names import fold
from bot.reading.talk.edits import CURRENCIES, PARTS, is_an_amount
from bot.reading.talk.features import POSITIONS, Setting, Token
from bot.reading.talk.model import Reading, Span
from bot.reading.text import Typed
from bot.reading.vocabulary import words

_IN_DOUBT = 0.6  # Low enough for the reading to be offered, and not applied.
_FEATURES = ("pos", "neg")
_LISTED = (*_FEATURES, "item", "trait")
_RATINGS = ("dmg", "arm")
_SIGNS = {"pos": {"+", "~good", *words("says-positive")}, "neg": {"-", "~bad", *words("says-negative")}}
_PAUSES = {*",.;:!?。⏎/", "~and", "~but", "~because"}


def repaired(reading: Reading, setting: Setting) -> Reading:
    reading = _with_moves(reading, setting)
    if _has_plain_labels(reading.spans, setting):  # The only doubt left is which words are talk.
        chances = (max(chance, 1 - chance) for _, chance in reading.chances_of_talk)
        return replace(reading, span_chance=min(chances))
    if not any(span.label in _LISTED for span in reading.spans):
        return reading
    shape = Typed.of(reading.text).shape
    spans = [
        _rating_or_amount(span, reading) if span.label in _RATINGS else span
        for span in reading.spans
        if not (is_an_amount(span, shape) or _mentions_nothing(span, setting))
    ]
    reading = replace(reading, spans=spans)
    if _may_be_about_values(reading, setting):
        offered = replace(reading, span_chance=min(reading.span_chance, _IN_DOUBT))
        return _with_words_left_out(offered, _tokens(reading))
    doubtful = [token for token, chance in reading.chances_of_talk if chance <= _IN_DOUBT]
    amounts = [token for token in _tokens(reading) if is_an_amount(token, shape)]
    return _with_words_left_out(reading, [*doubtful, *amounts])


def _may_be_about_values(reading: Reading, setting: Setting) -> bool:
    """There `smart but clumsy` need not be features, and the model has learned to pass over such words."""
    is_only_features = all(span.label in _FEATURES for span in reading.spans)
    return setting.step == "values" and is_only_features and not _stated_signs(reading)


def _with_moves(reading: Reading, setting: Setting) -> Reading:
    """What is on the sheet stays a feature or a trauma, and keeps its sign unless another is said."""
    held = {fold(name): part for part, name in setting.entries if part in ("features", "traumas")}
    labels, signs = {span.label for span in reading.spans}, _stated_signs(reading)

    def corrected(span: Span) -> Span:
        part, read_as = held.get(fold(span.text)), PARTS.get(span.label)
        is_the_subject = span.label == "move" or (span.label == "x" and labels == {"x", "cat"})
        may_be_new = read_as == setting.step != part
        if not part or may_be_new or not (is_the_subject or read_as in ("features", "traumas")):
            return span
        if part == "features" and signs:
            return replace(span, label=signs[0]) if len(signs) == 1 and read_as != part else span
        return replace(span, label="move" if "cat" in labels else span.label, label_chance=0)

    return replace(reading, spans=list(map(corrected, reading.spans)))


def _has_plain_labels(spans: Sequence[Span], setting: Setting) -> bool:
    """A move of what is on the sheet, or a new name for `the first`, can be read in only one way."""
    held = {fold(name) for _, name in setting.entries}
    positions = {fold(word) for each in POSITIONS for word in words(f"position-{each}")}
    if {span.label for span in spans} == {"move", "cat"}:
        return all(fold(span.text) in held for span in spans if span.label == "move")
    is_a_rename = sorted(span.label for span in spans) == ["new", "old"]
    return is_a_rename and any(fold(span.text) in positions for span in spans)


def _stated_signs(reading: Reading) -> list[str]:
    """The labels of those that the talk has a word or a mark for."""
    talk = [token for token in _tokens(reading) if not _span_at(token, reading.spans)]
    said = {each for token in talk for each in (token.word, *_groups(token, reading))}
    return [label for label, ways in _SIGNS.items() if said & ways]


def _mentions_nothing(span: Span, setting: Setting) -> bool:
    return span.label == "x" and not any(fold(span.text) in fold(name) for _, name in setting.entries)


def _rating_or_amount(number: Span, reading: Reading) -> Span:
    """With no word for a rating before it, the number in `20 quid` goes with the thing after it."""
    before = [token for token in _tokens(reading) if token.end <= number.start][-1:]
    after = next((token for token in _tokens(reading) if token.start >= number.end), None)
    is_announced = any({"~damage", "~armor"} & _groups(token, reading) for token in before)
    if is_announced or after is None or not _is_uncommon(after, reading):
        return number
    if (thing := _span_at(after, reading.spans)) is None:
        return _span("item", number.start, after.end, reading)
    follows_a_thing = any(_span_at(token, reading.spans) for token in before)
    return replace(number, label="count") if thing.label == "item" and not follows_a_thing else number


def _with_words_left_out(reading: Reading, doubtful: Sequence[Token]) -> Reading:
    spans = reading.spans
    for gap in _gaps(reading):
        if kept := [token for token in gap if token in doubtful and _is_uncommon(token, reading)]:
            spans = _taking_in(kept[0].start, kept[-1].end, spans, reading)
    return replace(reading, spans=spans)


def _gaps(reading: Reading) -> list[list[Token]]:
    """The runs of words between spans and pauses."""
    runs = groupby(_tokens(reading), lambda t: bool(_span_at(t, reading.spans) or _pause(t, reading)))
    return [list(run) for is_taken, run in runs if not is_taken]


def _taking_in(start: int, end: int, spans: Sequence[Span], reading: Reading) -> Sequence[Span]:
    """The words join the entry in their clause, or else are another."""

    def pauses_to(span: Span) -> set[str]:
        between = range(min(end, span.end), max(start, span.start))
        return {_pause(token, reading) for token in _tokens(reading) if token.start in between} - {""}

    neighbors = [*[s for s in spans if s.end <= start][-1:], *[s for s in spans if s.start >= end][:1]]
    hosts = [span for span in neighbors if not pauses_to(span)]
    if any(span.label not in (*_LISTED, "n") for span in hosts):  # As a mistyped word for a rating is.
        return spans
    hosts = [span for span in hosts if span.label in _LISTED]
    hosts += [span for span in neighbors if span.label in _FEATURES and pauses_to(span) == {"~and"}]
    if hosts:
        host = hosts[0]
        last = hosts[-1] if hosts[-1].label == host.label == "item" else host  # As in `phone 40% battery`.
        wider = _span(host.label, min(host.start, start), max(last.end, end), reading)
        # The sign of `stubborn` says little about `smart and stubborn`.
        wider = replace(wider, label_chance=0 if pauses_to(host) else host.label_chance)
        return [wider if span is host else span for span in spans if span is host or span is not last]
    nearest = min((span for span in spans if span.label in _LISTED), key=lambda span: abs(span.start - start))
    another = replace(_span(nearest.label, start, end, reading), label_chance=0)
    return sorted([*spans, another], key=lambda span: span.start)


def _span(label: str, start: int, end: int, reading: Reading) -> Span:
    """With a number's `$` or `%`, and to the end of any bracket that it opens."""
    shape = Typed.of(reading.text).shape
    start -= shape.endswith(CURRENCIES, 0, start)
    end += shape.startswith("%", end)
    if shape.count("(", start, end) > shape.count(")", start, end):
        end = max(end, shape.find(")", end) + 1)
    return Span(label, reading.text[start:end], start, end)


def _tokens(reading: Reading) -> list[Token]:
    return [token for token, _ in reading.chances_of_talk]


def _span_at(token: Token, spans: Sequence[Span]) -> Span | None:
    return next((span for span in spans if span.start <= token.start < span.end), None)


def _groups(token: Token, reading: Reading) -> set[str]:
    return set(reading.common_words.get(token, ()))


def _is_uncommon(token: Token, reading: Reading) -> bool:
    return token.shape != "mark" and token not in reading.common_words


def _pause(token: Token, reading: Reading) -> str:
    """The mark, or the group of the word, with which it ends a clause. Most end none."""
    return min(_PAUSES & {token.word, *_groups(token, reading)}, default="")
