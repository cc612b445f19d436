"""Tells a roll line's check from its note.

The check is the run of pieces that opens the line, and any later run set off from the words around it.
So `logic vs 2 push` pushes, and `logic vs 2 I push the door` does not.
"""

import re
from collections.abc import Sequence

from bot import limits
from bot.errors import Refusal
from bot.reading import names
from bot.reading.lines.meaning import Line, Name
from bot.reading.lines.pieces import NUMBERED, Kind, Piece, Scanner, folded_words, is_han
from bot.reading.lines.secrecy import asks_for_secrecy, without_secrecy
from bot.reading.text import HAN
from bot.reading.vocabulary import words

_LONGEST = 2 * limits.NOTE
_MOST_IDLE = 5  # Pieces in a row that say nothing. More are a sentence.
_BETWEEN_PIECES = " ,、;:/&+-()[]「」【】`*"
_AROUND_NOTE = " \u3000,，、;；:：#`"
# Closing marks, and the dice of "Sword (3/3)", as suggestions have it.
_AFTER_PIECE = re.compile(r"(?: ?\([0-9]+(?:/[0-9]+)?\))?[)\]」】*`]*")
_PREFIX = re.compile(rf"[.。．｡][rRｒＲ](?=[\s\d{HAN}])")
_BARE_NUMBER = re.compile(r"[ :]*([0-9]+)")


def after_prefix(text: str) -> str:
    """What follows `.r`, or nothing if the text does not start so."""
    prefix = _PREFIX.match(text)
    return text[prefix.end() :].strip() if prefix else ""


def opens_with_attack(text: str, targets: Sequence[str]) -> bool:
    """`attack the rat` and `打店長` do. `hitch a ride` and `打開門` do not."""
    spaced = " ".join(map(names.fold, text[:_LONGEST].split()))
    for word in words("line-attack"):
        opening = " ".join(map(names.fold, word.split()))
        if not spaced.startswith(opening):
            continue
        rest = spaced.removeprefix(opening)
        may_run_on = word in words("line-attack-unsure")
        names_a_target = names.fold(rest).startswith(tuple(map(names.fold, targets)))
        if not (may_run_on and rest[:1].isalpha()) or names_a_target:
            return True
    return False


def read(
    text: str, subjects: Sequence[Name], assets: Sequence[Name] = (), *, like_dice: bool, pushes: bool = False
) -> Line | None:
    """None if it names none of the `subjects`, or starts `like_dice` and is. Some games have `pushes`."""
    text = limits.one_line(text)
    if len(text) > _LONGEST:
        return None
    reader = _Reader(Scanner(text, subjects, assets), pushes)
    if like_dice and not reader.opens_with_a_check():
        return None
    return reader.line()


class _Reader:
    def __init__(self, scanner: Scanner, pushes: bool) -> None:
        self._scanner, self._shape, self._pushes = scanner, scanner.shape, pushes
        self._taken: list[Piece] = []

    def opens_with_a_check(self) -> bool:
        """For a line that looks like dice. A trait called `D20` takes a keyword to tell it from the die."""
        first = self._scanner.whole_at(0)
        if first is None or first.kind != "subject":
            return False
        name, following = self._shape[: first.end], self._next_whole(first.end)
        has_words = " " in name or any(map(is_han, name)) or re.search("[a-z]{3}", name)
        return bool(has_words or (following and self._shape[following.start].isalpha() and following.number))

    def line(self) -> Line | None:
        notes = self._take_runs()
        subject = next(iter(self._of("subject")), None) or self._subject_in_note()
        if subject is None or self._is_only_talk(subject):
            return None
        self._require_clear()
        note = " ".join(filter(None, map(_tidied, notes)))
        return Line(
            subject=subject.key,
            assets=tuple(dict.fromkeys(piece.key for piece in self._of("asset"))),
            difficulty=self._only("difficulty"),
            pump=self._only("pump") or 0,
            plus=sum(abs(piece.number or 0) for piece in self._of("plus")),
            minus=sum(abs(piece.number or 0) for piece in self._of("minus")),
            push=bool(self._of("push")),
            secret=bool(self._of("secret")) or asks_for_secrecy(note),
            note=without_secrecy(note),
        )

    def _take_runs(self) -> list[str]:
        """Takes every run that belongs to the check, and returns the words between them."""
        notes, note_start, at = [], 0, 0
        while at < len(self._shape):
            run = self._run_from(at) if at == 0 else self._later_run(at)
            if not run or (at > 0 and not self._is_set_off(run)):
                at = run[-1].end if run else at + 1
                continue
            self._taken += run
            notes.append(self._scanner.typed(note_start, run[0].start).rstrip("(（[「【*+＋") if at else "")
            note_start = at = self._past(run[-1])
        return [*notes, self._scanner.typed(note_start, len(self._shape))]

    def _later_run(self, at: int) -> list[Piece]:
        first = self._scanner.whole_at(at)
        after_number = self._shape[:at].rstrip()[-1:].isdigit()  # "It is 3 vs 2".
        if first is None or after_number or not (first.in_digits or self._is_break(at)):
            return []
        return self._run_from(at)

    def _is_set_off(self, run: list[Piece]) -> bool:
        if all(map(_is_idle, run)):
            return False
        return self._is_break(self._past(run[-1])) or any(map(self._is_jargon, run))

    def _is_jargon(self, piece: Piece) -> bool:
        """`pump 1` and `難度2` are no part of any sentence, as `vs 3` is of `me vs 3 orcs`."""
        return piece.in_digits and (piece.kind == "pump" or is_han(self._shape[piece.start]))

    def _run_from(self, at: int) -> list[Piece]:
        run: list[Piece] = []
        while piece := self._next(at, has_subject=any(p.kind == "subject" for p in (*self._taken, *run))):
            run.append(piece)
            at = self._past(piece)
            if len(run) >= _MOST_IDLE and all(map(_is_idle, run[-_MOST_IDLE:])):
                break
        while run and self._starts_the_note(run[-1]):
            run.pop()
        return run

    def _next(self, at: int, *, has_subject: bool) -> Piece | None:
        whole = self._next_whole(at)
        if whole and whole.kind == "subject" and has_subject:
            return None
        if whole and whole.kind != "filler" and not _lacks_number(whole):
            return whole
        while at < len(self._shape) and self._shape[at] in _BETWEEN_PIECES:
            at += 1
        part = self._scanner.part_at(at, "asset" if has_subject else "subject")
        return part if part and (whole is None or part.end > whole.end) else whole

    def _next_whole(self, at: int) -> Piece | None:
        while (piece := self._scanner.whole_at(at)) is None:
            if at >= len(self._shape) or self._shape[at] not in _BETWEEN_PIECES:
                return None
            at += 1
        return piece if self._pushes or piece.kind != "push" else None

    def _starts_the_note(self, last: Piece) -> bool:
        """Whether the last piece of a run is only the first word of a sentence."""
        end = self._past(last)
        if last.in_digits or end == len(self._shape):
            return False
        if last.kind == "asset" and last.partial:
            return not (self._shape[end] == " " and self._is_break(end))
        if self._is_break(end):
            return False
        if _lacks_number(last):
            return not self._shape[end:].lstrip()[:1].isdigit()  # A number that cannot be one is refused.
        if last.kind == "filler":
            return True
        goes_on = self._scanner.end_of_any(folded_words("sentence-goes-on"), end) is not None
        if last.kind == "subject":
            return last.end - last.start == 1 or (last.partial and goes_on)
        # Someone who spaces their Chinese would have put a space after it too.
        return goes_on or (self._shape[end] != " " and self._shape[last.start - 1 : last.start] == " ")

    def _is_break(self, at: int) -> bool:
        """At either end of the line, at punctuation, or at a space in Chinese, where words have none."""
        before, after = self._shape[:at].rstrip()[-1:], self._shape[at:].lstrip()[:1]
        if not all(each.isalnum() or each == "'" for each in (before, after)):
            return True
        return " " in self._shape[at - 1 : at + 1] and (is_han(before) or is_han(after))

    def _past(self, piece: Piece) -> int:
        closing = _AFTER_PIECE.match(self._shape, piece.end)
        assert closing is not None
        return closing.end()

    def _subject_in_note(self) -> Piece | None:
        """`I swing my Sword at him, pump 1`. Without a number, that would be only talk."""
        if not any(piece.number is not None for piece in self._taken):
            return None
        pieces = filter(None, map(self._scanner.whole_at, range(len(self._shape))))
        found = {each.key: each for each in pieces if each.kind == "subject" and each.key}
        return found.popitem()[1] if len(found) == 1 else None

    def _is_only_talk(self, subject: Piece) -> bool:
        """`Good morning` starts with a word of `Good cook`, and nothing else in it is about a roll."""
        runs_on = self._shape.startswith(" ", subject.end) and not self._is_break(subject.end)
        narrates = self._scanner.end_of_any(folded_words("narration"), subject.end)
        is_one_word = subject.partial and self._scanner.is_word_of_name(subject)
        return is_one_word and self._taken == [subject] and runs_on and not narrates

    def _require_clear(self) -> None:
        for piece in self._taken:
            if _lacks_number(piece):
                raise Refusal("line-needs-number", word=self._scanner.typed(piece.start, piece.end))
            bare = _BARE_NUMBER.match(self._shape, self._past(piece))
            if bare and (self._is_break(bare.end()) or self._next_whole(bare.end())):
                raise Refusal("line-bare-number", number=limits.excerpt(bare[1]))

    def _of(self, kind: Kind) -> list[Piece]:
        return [piece for piece in self._taken if piece.kind == kind]

    def _only(self, kind: Kind) -> int | None:
        pieces = self._of(kind)
        if len({piece.number for piece in pieces}) > 1:
            raise Refusal("line-twice", said=tuple(self._scanner.typed(p.start, p.end) for p in pieces))
        return pieces[0].number if pieces else None


def _lacks_number(piece: Piece) -> bool:
    return piece.kind in NUMBERED and piece.number is None


def _is_idle(piece: Piece) -> bool:
    return piece.kind == "filler" or _lacks_number(piece)


def _tidied(note: str) -> str:
    note = note.strip(_AROUND_NOTE).lstrip("。").removeprefix(". ").removeprefix("- ")
    return note if note.strip(".!?！？") else ""
