"""What the line reader is given, and what it gives back."""

from dataclasses import dataclass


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
