"""What the line reader is given, and what it gives back."""

from dataclasses import dataclass

from bot.phrases import Phrase, Text


@dataclass(frozen=True)
class Name:
    """One spelling of something on a sheet."""

    spelling: str
    key: str
    whole_only: bool = False  # A part of it finds nothing, and no refusal lists it.
    private: bool = False  # Words that come near it are never posted.


@dataclass(frozen=True)
class Lexicon:
    """All that a line can mean for one character. A game's own words are named by their lists."""

    subjects: tuple[Name, ...]  # What can be rolled.
    assets: tuple[Name, ...] = ()  # What can count in a roll.
    actions: tuple[str, ...] = ()  # Verbs, such as "attack" for the list `line-attack`.
    rule_words: tuple[str, ...] = ()  # Besides difficulty, plus, minus and secret, which every game has.

    def label(self, key: str) -> str:
        """The first spelling of a subject or an asset that anyone may read."""
        names = (*self.subjects, *self.assets)
        return next((name.spelling for name in names if name.key == key and not name.private), "🔒")


@dataclass(frozen=True)
class Seated:
    """A character or a group at the table, as whoever acts sees them."""

    name: str
    is_foe: bool = False
    is_actor: bool = False
    members: tuple[str, ...] = ()  # Of a group.
    mention: str = ""  # Of their player.


@dataclass(frozen=True)
class Line:
    """Only what was said. The game gives it its defaults."""

    action: str = ""  # One of the lexicon's; "check" once a doubt is settled so; empty with no verb.
    subject: str | None = None
    assets: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()  # As the table names them: characters, groups, or a word for everyone.
    helpers: tuple[str, ...] = ()
    difficulty: int | None = None
    pump: int = 0
    plus: int = 0
    minus: int = 0
    push: bool = False
    unarmed: bool = False
    secret: bool = False
    note: str = ""


@dataclass(frozen=True)
class Reading:
    line: Line  # What is beyond doubt. With no question, that is all of it.
    question: Phrase | None = None
    options: tuple[tuple[Text, Line], ...] = ()
