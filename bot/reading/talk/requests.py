"""Taking apart a message that asks for several corrections, or gives a reason for one."""

from dataclasses import replace

from bot.reading.talk import patterns, sentences
from bot.reading.talk.utterances import Utterance, as_new_number, classify, gist
from bot.reading.text import HAN, Typed


def requests_in(raw: str) -> list[Utterance]:
    """Each one in "make Cook 3, Naps 2 and remove Chess". A part that asks for nothing is a reason given."""
    pieces = gist(raw).split(rf"[,;。]|\. |{patterns.any_of('and')}|(?<=[0-9]) (?=[{HAN}])")
    said = [classify(piece.text) for piece in pieces]
    if len(said) < 2 or not any(each.kind in ("change", "remove") for each in said):
        return []
    return [request for each in said if (request := _as_request(each))]


def _as_request(said: Utterance) -> Utterance | None:
    if said.kind != "statement":
        return said if said.kind in ("change", "remove", "more") else None
    numbered = as_new_number(said.text)
    if numbered is None or not numbered.target or _is_reason(Typed.of(said.text)):
        return None
    return replace(said, kind="more")


def for_each_target(said: Utterance) -> list[Utterance]:
    """ "Remove Cook and Naps", as two."""
    targets = sentences.listed(patterns.without_trailing("dice-each", Typed.of(said.target)))
    return [replace(said, target=patterns.without_leading("article", each).text) for each in targets]


def without_reason(words: str) -> str:
    """The new name in "Chef, it sounds better"."""
    clauses = list(Typed.of(words).split(","))
    return clauses[0].text if len(clauses) > 1 and _is_reason(clauses[1]) else words


def _is_reason(clause: Typed) -> bool:
    return patterns.starts_with("reason-opening", clause)
