"""A line as clauses of pieces, and how each piece stands among its neighbors."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, pairwise
from math import comb

from bot.errors import Refusal
from bot.limits import excerpt
from bot.reading.lines.meaning import Seated
from bot.reading.lines.scanner import NAMES, NUMBERED, Fit, Piece, Scanner, is_han
from bot.reading.vocabulary import any_of, words

DETERMINERS = ("article", "own")
LINKS = ("using", "aim", "and", "filler")
GRAMMAR = (*DETERMINERS, *LINKS, "opener")
PROSE = ("word", "peaceful", "goes-on", "copula", "negation", "or", "gone", "counted")
VERBS = ("verb", "story-verb")
RULES = (*NUMBERED, "push", "push-surely", "secret")

# What is said aside: quotations, *actions*, round brackets, comments, spoilers, links and Discord's marks.
_ASIDE = re.compile(
    r"""[(（][^()（）]*[)）] | "[^"]*" | “[^”]*” | 「[^」]*」 | 『[^』]*』 | (?<!\*)[*＊][^*＊]+[*＊](?!\*)
    | (?<!\w)'[^']+'(?!\w) | [|｜]{2}.+?[|｜]{2} | <(?:a?:|\#|@&|t:)[^<>]*> | https?://\S+
    | (?:[\#＃](?!\d)|//).*""",
    re.VERBOSE,
)
_DICE_LEFT = re.compile(r"[(（][0-9]+(?:/[0-9]+)?[)）]")  # Suggestions have "Sword (3/3)".
_UNIT = re.compile(
    rf"(?:{any_of('line-units')}| (?:{any_of('line-units')})(?!\w))(?![a-z0-9])", re.IGNORECASE
)
_NUMBER_SUFFIX = re.compile(any_of("line-number-suffixes"))
_BETWEEN_NUMBER_AND_NAME = re.compile(
    rf"(?: |{any_of('cast-counter', 'line-article', 'adjust-possessive')})*", re.IGNORECASE
)
_MOST_WAYS = 6
_NO_BREAK = tuple("[]【】`*+&@「」『』\"“”'_")


class Sentence:
    def __init__(self, text: str, scanner: Scanner, table: Sequence[Seated]) -> None:
        self.text, self.table = text, {each.name: each for each in table}
        self.asides: list[str] = []
        self.pieces = self._without_asides(scanner.scan(text))
        self._join_numbers()
        self._find_clauses()
        self._drop_everyday_words()
        self._drop_chance_fragments()
        self._join_members()
        self._join_alternatives()
        self._drop_negated()

    def of(self, *kinds: str) -> list[Piece]:
        return [piece for piece in self.pieces if piece.kind in kinds]

    def typed(self, piece: Piece) -> str:
        return self.text[piece.start : piece.end]

    def before(self, piece: Piece, skipping: Collection[str] = (), *, anywhere: bool = False) -> Piece | None:
        """Its neighbor: in its own clause, unless `anywhere`."""
        return next((each for each in self._from(piece, -1, anywhere) if each.kind not in skipping), None)

    def after(self, piece: Piece, skipping: Collection[str] = (), *, anywhere: bool = False) -> Piece | None:
        return next((each for each in self._from(piece, 1, anywhere) if each.kind not in skipping), None)

    def kind_before(self, piece: Piece, skipping: Collection[str] = ()) -> str:
        return found.kind if (found := self.before(piece, skipping)) else ""

    def kind_after(self, piece: Piece, skipping: Collection[str] = ()) -> str:
        return found.kind if (found := self.after(piece, skipping)) else ""

    def clause_of(self, piece: Piece) -> list[Piece]:
        return [*reversed([*self._from(piece, -1)]), piece, *self._from(piece, 1)]

    def opens(self, piece: Piece) -> bool:
        """Whether no prose leads up to it."""
        return self.kind_before(piece, GRAMMAR) not in PROSE

    def closes(self, piece: Piece) -> bool:
        """Whether no prose runs on from it."""
        if self.kind_after(piece) in (*DETERMINERS, "pronoun", "self"):
            return False
        return self.kind_after(piece, (*LINKS, *DETERMINERS)) not in PROSE

    def is_introduced(self, piece: Piece) -> bool:
        """As in "with my bat"."""
        return self.kind_before(piece, DETERMINERS) == "using"

    def is_terse(self, piece: Piece) -> bool:
        return not any(each.kind in PROSE for each in self.clause_of(piece))

    def is_foe(self, piece: Piece) -> bool:
        return piece.kind == "person" and all(self.table[key].is_foe for key in piece.keys)

    def _from(self, piece: Piece, step: int, anywhere: bool = False) -> Iterator[Piece]:
        at = self._places[piece] + step
        while 0 <= at < len(self.pieces) and (anywhere or self.pieces[at].clause == piece.clause):
            yield self.pieces[at]
            at += step

    def _keep(self, pieces: list[Piece]) -> None:
        self.pieces, self._places = pieces, {piece: at for at, piece in enumerate(pieces)}

    def _without_asides(self, pieces: list[Piece]) -> list[Piece]:
        """Each aside becomes one mark, unless it is in a name or holds only the line's own terms."""
        for aside in _ASIDE.finditer(self.text):
            start, end = aside.span()
            inside = [each for each in pieces if each.end > start and each.start < end]
            if not inside or inside[0].start < start or _holds_only_terms(aside[0], inside):
                continue
            at = pieces.index(inside[0])
            if at and pieces[at - 1].kind in NAMES and _DICE_LEFT.fullmatch(aside[0]):
                pieces[at - 1].end, pieces[at : at + len(inside)] = end, []
            else:
                pieces[at : at + len(inside)] = [Piece("mark", start, end, aside[0])]
                self.asides.append(aside[0])
        return pieces

    def _join_numbers(self) -> None:
        """`vs: 2`, `pump one` and `+1d6` each become one piece."""
        joined: list[Piece] = []
        for piece in self.pieces:
            if joined and piece.start < joined[-1].end:
                continue
            owner = _owner_of_number(joined) if piece.kind == "number" else None
            if owner is None or (owner.kind == "mark" and not piece.text.isdigit()):
                joined.append(piece)
                continue
            is_negative = owner.kind != "mark" and joined[-1].text == "-"
            del joined[joined.index(owner) + 1 :]
            unit = _UNIT.match(self.text, piece.end)
            owner.kind = {"+": "plus", "-": "minus"}.get(owner.text, owner.kind)
            owner.number = -(piece.number or 0) if is_negative else piece.number
            owner.text, owner.end = owner.text + piece.text, unit.end() if unit else piece.end
        self.pieces = joined

    def _find_clauses(self) -> None:
        """They end at punctuation, and at a space in Chinese, where words have none."""
        for earlier, piece in pairwise(self.pieces):
            is_spaced = earlier.end < piece.start and (is_han(earlier.text[-1]) or is_han(piece.text))
            is_break = earlier.kind == "mark" and earlier.text not in _NO_BREAK
            piece.clause = earlier.clause + (is_spaced or is_break)
        self._keep([piece for piece in self.pieces if piece.kind != "mark"])

    def _drop_everyday_words(self) -> None:
        """`will vs 2` rolls Willpower, and "Ben will help" and "over the log" do not."""
        for piece in (each for each in self.of("subject", "word") if each.text in words("line-everyday")):
            earlier, following = self.before(piece), self.after(piece)
            ends = following is None or following.kind in (*RULES, *NAMES, "helped-by")
            is_called = self.is_introduced(piece) or bool(following and "rolling" in following.senses)
            leads = earlier is None and self.kind_after(piece) not in (*VERBS, "pronoun", "copula")
            if earlier and earlier.kind == "article" and not is_called:
                piece.kind, piece.senses = "word", {}
            elif not (ends or is_called or leads):
                piece.kind, piece.senses = "filler", {}

    def _join_alternatives(self) -> None:
        """`Sword or Bow` becomes one name that could be either."""
        for word in self.of("or"):
            first, second = self.before(word, anywhere=True), self.after(word, GRAMMAR, anywhere=True)
            if first and second and first.kind == second.kind in NAMES:
                first.senses = {first.kind: tuple(dict.fromkeys(first.keys + second.keys))}
                first.end = second.end
                self._keep([each for each in self.pieces if not first.start < each.start < first.end])

    def _drop_chance_fragments(self) -> None:
        """Prose is full of characters and syllables that are also in some name."""
        fragments = [piece for piece in self.of(*NAMES) if piece.fit == Fit.FRAGMENT]
        for piece in [each for each in fragments if not self._is_meant(each)]:
            piece.kind = "word"

    def _is_meant(self, fragment: Piece) -> bool:
        if is_han(fragment.text):
            neighbors = filter(None, (self.before(fragment), self.after(fragment)))
            runs_on = any(each.kind in PROSE or each.fit == Fit.FRAGMENT for each in neighbors)
            return not runs_on and (self.closes(fragment) or self.is_introduced(fragment))
        if self.kind_before(fragment) == "article":
            return fragment.kind != "subject"  # "With a log" is no Logic.
        if self.kind_before(fragment) == "own" or self.closes(fragment):
            return True
        is_sentence = self.kind_after(fragment) in ("goes-on", "copula", "pronoun", "negation")
        return not is_sentence and self.kind_before(fragment) in ("", "using", "secret", *NUMBERED)

    def _join_members(self) -> None:
        """`gob 2`, `the second goblin`, `goblins 1 and 2` and `兩隻狼` name members of a group."""
        for group in self.of("person"):
            members = [member for key in group.keys for member in self.table[key].members or [key]]
            if leading := self._number_before(group):
                is_ordinal = leading.kind == "ordinal"
                for piece in (each for each in self.pieces if leading.start <= each.start < group.start):
                    piece.kind = "article"
                group.start = leading.start
                if is_ordinal:
                    group.senses = {"person": self._numbered(members, leading, group)}
                elif leading.number and leading.number > 1:
                    group.count = leading.number
                continue
            last = group
            while (number := self.after(last, ["and"], anywhere=True)) and self._is_member(number, last):
                if last is group and not group.text[-1].isdigit():
                    group.kind = "article"
                number.senses = {"person": self._numbered(self._peers(members), number, group)}
                number.kind, last = "person", number
        for person in self.of("person"):
            person.fit = Fit.WHOLE if person.number else person.fit

    def _number_before(self, group: Piece) -> Piece | None:
        """The one that says which of them, or how many. The 2 of `Sword 2 goblin` does neither."""
        number = self.before(group, ("article", "word"))
        if number is None or number.kind not in ("number", "ordinal"):
            return None
        between, name = self.text[number.end : group.start], self.typed(group)
        if not _BETWEEN_NUMBER_AND_NAME.fullmatch(between):
            return None
        is_group = any(self.table[key].members for key in group.keys)
        is_plural = between.strip() or not name.isascii() or name[-1] in "sS" or group.is_inflected
        return number if number.kind == "ordinal" or (is_group and is_plural) else None

    def ways_to_count(self, group: Piece) -> list[tuple[str, ...]]:
        """The members that "two goblins" could be."""
        members = [member for key in group.keys for member in self.table[key].members or [key]]
        if not 1 <= comb(len(members), group.count) <= _MOST_WAYS:
            raise Refusal("line-which-of-them", typed=excerpt(self.typed(group)), first=members[0])
        return list(combinations(members, group.count))

    def _is_member(self, number: Piece, last: Piece) -> bool:
        if number.kind not in ("number", "ordinal") or not self._is_in_series(last):
            return False
        if number.kind == "ordinal":
            return bool(_NUMBER_SUFFIX.search(self.typed(number)))
        if suffix := _NUMBER_SUFFIX.match(self.text, number.end):
            number.end = suffix.end()
            self._keep([each for each in self.pieces if not number.start < each.start < number.end])
            return True
        is_next = not self.text[last.end : number.start].strip(" #-")
        return self.closes(number) or (is_next and number.text.isdigit())

    def _is_in_series(self, person: Piece) -> bool:
        return any(self.table[key].members or key[-1].isdigit() for key in person.keys)

    def _peers(self, members: Sequence[str]) -> list[str]:
        series = {member.rstrip("0123456789") for member in members}
        return [name for name in self.table if name.rstrip("0123456789") in series]

    def _numbered(self, members: Sequence[str], number: Piece, group: Piece) -> tuple[str, ...]:
        found = tuple(name for name in members if re.search(f"(?<![0-9]){number.number}$", name))
        if not found and len(members) == 1 and number.kind == "article":
            return tuple(members)
        if not found:
            typed = excerpt(self.text[group.start : max(group.end, number.end)])
            raise Refusal("name-unknown", typed=typed, options=tuple(members))
        return found

    def _drop_negated(self) -> None:
        """`no push`, `without my bat`, `不用手電筒`."""
        for negation in self.of("negation"):
            piece = self.after(negation, GRAMMAR)
            if piece and piece.kind in (*VERBS, *RULES, "asset", "subject", "helps", "helped-by"):
                piece.kind, piece.senses = "peaceful" if piece.kind in VERBS else "word", {}


def _holds_only_terms(aside: str, inside: Sequence[Piece]) -> bool:
    """`(pump 1)` and `「Sword」` are no remarks."""
    said = [piece for piece in inside if piece.kind != "mark"]
    names = [each for each in said if each.kind in ("subject", "asset") and each.fit == Fit.WHOLE]
    if aside[0] not in "(（":
        is_quoted_name = len(inside) == 3 and len(names) == 1 and aside[0] not in "#＃/<"
        return is_quoted_name or (len(inside) == 1 and bool(names))
    has_sign = any(piece.text in ("+", "-") for piece in inside)
    terms = [each for each in said if each in names or each.kind in RULES]
    return bool(terms or has_sign) and all(each in terms or each.kind in ("number", *LINKS) for each in said)


def _owner_of_number(earlier: Sequence[Piece]) -> Piece | None:
    """The rule word or the sign that a number after these belongs to."""
    match earlier[-2:]:
        case [word, mark] if word.kind in NUMBERED and word.number is None and mark.text in tuple(":=+-("):
            return word
        case [*_, word] if (word.kind in NUMBERED and word.number is None) or word.text in ("+", "-"):
            return word
    return None
