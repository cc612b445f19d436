"""The examples beside the locale files, and the variations of each that the models learn from."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

from bot.reading.talk.features import POSITIONS, Message, Setting, fillers, tokens_of
from bot.reading.talk.model import NUMBER_LABELS, OUTSIDE
from bot.reading.text import HAN, Typed
from bot.reading.vocabulary import words
from bot.rules.eotw.sheet import STATS

LOCALES = Path(__file__).parents[2] / "bot/locales"
GAMES = (
    ("name", "description", "traits"),
    ("name", "values", "features", "equipment", "traumas"),
)
_PIECE = re.compile(r"\[(?P<label>\w+) (?P<words>[^\[\]]+)\]|\\(?P<escaped>.)|(?P<plain>[^\[\\]+)")
_REFERENCES = ("up", "down", "swap", "remove", "old", "move", "x")  # They name what is on the sheet already.
_FILLERS_OF_PART = {
    "name": ("name",),
    "traits": ("trait",),
    "values": ("stat",),
    "features": ("pos", "neg"),
    "equipment": ("item",),
    "traumas": ("trauma",),
}
_PART_OF_FILLER = {label: part for part, labels in _FILLERS_OF_PART.items() for label in labels}
_SORTS = dict.fromkeys(NUMBER_LABELS, "number") | dict.fromkeys(("desc", "more", "note"), "text")
_SORTS |= {"cat": "category", "rest": "rest"}


@dataclass(frozen=True)
class Example:
    language: str
    step: str  # Or "*".
    at_any_step: bool
    kind: str
    pieces: tuple[tuple[str, str], ...]  # A label, or "", and the words.


def files():
    return sorted(LOCALES.glob("*/talk/*.txt"))


def digest():
    """It changes whenever the examples do."""
    return hashlib.sha256("".join(path.read_text(encoding="utf-8") for path in files()).encode()).hexdigest()


def load():
    return [
        _parsed(path.parents[1].name, line)
        for path in files()
        if path.name != "fillers.txt"
        for line in path.read_text(encoding="utf-8").splitlines()
        if line.strip() and not line.startswith("#")
    ]


def _parsed(language, line):
    step, kind, text = line.replace("⏎", "\n").split(" | ", 2)
    pieces = tuple(
        (piece["label"] or "", piece["words"] or piece["escaped"] or piece["plain"])
        for piece in _PIECE.finditer(text)
    )
    return Example(language, step.rstrip("+"), step[-1] in "*+", kind, pieces)


class Variation:
    """An example at some step of some game, with a sheet. Unless it is `as_written`, its words vary too."""

    def __init__(self, example, chance, *, as_written):
        self.example, self.chance = example, chance
        self.parts = chance.choice([game for game in GAMES if self._fits(game)] or GAMES)
        steps = (*self.parts, "finish") if "values" in self.parts else self.parts
        is_elsewhere = example.step == "*" or (example.at_any_step and chance.random() < 0.6)
        self.step = chance.choice(steps) if is_elsewhere else example.step
        self.pieces = list(example.pieces) if as_written else self._varied()
        self.setting = Setting(self.step, self.parts, tuple(self._sheet()))

    def _fits(self, game):
        named = {_PART_OF_FILLER.get(label, "name") for label, _ in self.example.pieces}
        step = {"*": "name", "finish": "values"}.get(self.example.step, self.example.step)
        return {step, *named} <= {*game}

    def _filler(self, label):
        if label == "stat":
            spellings = words(self.chance.choice(STATS))
            is_chinese = self.example.language != "en" and self.chance.random() < 0.9
            return self.chance.choice([each for each in spellings if each.isascii() != is_chinese])
        is_borrowed = label in ("name", "trait", "item") and self.chance.random() < 0.06
        language = self.chance.choice(sorted(fillers())) if is_borrowed else self.example.language
        filler = self.chance.choice(fillers()[language][label])
        if label in ("name", "trait", "item", "trauma") and self.chance.random() < 0.4:
            return self._made_up(filler, self.chance.choice(fillers()[language][label]))
        return filler

    def _made_up(self, one, other):
        """A name that is on no list, as most of what players write is."""
        if one.isascii() and self.chance.random() < 0.3:
            return "".join(self.chance.sample(one.split()[0].lower(), len(one.split()[0]))).capitalize()
        if " " in one and " " in other:
            return f"{one.split()[0]} {other.split()[-1]}"
        return one[: (len(one) + 1) // 2] + other[len(other) // 2 :].strip()

    def _part_referred_to(self, text):
        if any(text.lower() in words(stat) for stat in STATS):
            return "values"
        return self.example.step if self.example.step in _FILLERS_OF_PART else None

    def _varied(self):
        pieces = [(label, self._swapped(label, text)) for label, text in self.example.pieces]
        own = fillers()[self.example.language]
        if self.chance.random() < 0.15:
            pieces.insert(0, ("", self.chance.choice(own["opener"]) + " "))
        if self.chance.random() < 0.15:
            space = " " if self.example.language == "en" else self.chance.choice(("", " "))
            pieces.append(("", space + self.chance.choice(own["closer"])))
        case = self.chance.choice((str, str, str, str.lower))
        return [(label, case(text)) for label, text in pieces]

    def _swapped(self, label, text):
        if not label:
            return self._mistyped(text)
        if self.example.kind.startswith("ask"):  # What it mentions may be its topic.
            return text
        if label in NUMBER_LABELS and text.isdigit():
            return str(self.chance.randint(1, 5))
        is_listed = self.example.step in ("traits", "equipment") and not self.example.at_any_step
        if label in _REFERENCES and is_listed and self.chance.random() < 0.12:
            spellings = words(f"position-{self.chance.choice(list(POSITIONS))}")
            return self.chance.choice(
                [s for s in spellings if s.isascii() == (self.example.language == "en")]
            )
        if label in (*_REFERENCES, "new") and (part := self._part_referred_to(text)):
            label = self.chance.choice(_FILLERS_OF_PART[part])
        has_fillers = label == "stat" or fillers()[self.example.language].get(label)
        if not has_fillers or _is_a_position(text) or self.chance.random() < 0.2:
            return text
        filler = self._filler(label)
        return filler.title() if text.istitle() else filler.lower() if text.islower() else filler

    def _mistyped(self, text):
        letters = [match.start() for match in re.finditer(f"(?<=[a-z])[a-z](?=[a-z])|[{HAN}]", text)]
        if len(letters) < 3 or self.chance.random() > 0.12:
            return text
        at = self.chance.choice(letters)
        return text[:at] + text[at + 1 :]

    def _sheet(self):
        for label, text in self.pieces:
            part = self._part_referred_to(text) if label in _REFERENCES else _PART_OF_FILLER.get(label)
            is_held = not _is_a_position(text) and self.chance.random() < (
                0.93 if label in _REFERENCES else 0.3
            )
            if is_held and label != "stat" and (part or label in _REFERENCES):
                yield part or self.chance.choice(self.parts[2:]), text
            elif label in ("name", "new") and self.step != "name" and self.chance.random() < 0.3:
                yield part or "name", text[:-1] + "x"  # It mends a typo.
        for part in self.parts:
            if part == "values":
                yield from ((part, word) for stat in STATS for word in words(stat))
            elif part in _FILLERS_OF_PART and self.step != "name":
                yield part, self._filler(self.chance.choice(_FILLERS_OF_PART[part]))

    def tagged(self):
        """The message, the tag of each token, and the label of each stretch."""
        typed = Typed.of("".join(text for _, text in self.pieces))
        owners = [(number, label) for number, (label, text) in enumerate(self.pieces) for _ in _inked(text)]
        tokens, tags, labels, last_owner = tokens_of(typed), [], [], None
        for token in tokens:
            owner = owners[min(len("".join(typed.text[: token.start].split())), len(owners) - 1)]
            is_break = token.word == "⏎" and owner != last_owner
            label = "" if is_break else owner[1]
            goes_on = owner == last_owner and label not in NUMBER_LABELS
            tags.append(f"{'I' if goes_on else 'B'}-{_SORTS.get(label, 'entry')}" if label else OUTSIDE)
            labels += [label] if label and not goes_on else []
            last_owner = None if is_break else owner
        return Message(tokens, self.setting), tags, labels


def _is_a_position(text):
    return any(text.lower() in words(f"position-{each}") for each in (*POSITIONS, "it"))


def _inked(text):
    """Reading tidies spaces away, so positions are counted without them."""
    return "".join(Typed.of(text).text.split())
