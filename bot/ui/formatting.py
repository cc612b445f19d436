"""The lines that every game's cards are made of: dice, changes and chances."""

from collections.abc import Sequence
from fractions import Fraction

from bot.phrases import Phrase, Pictured, Text, is_blank, joined, phrase
from bot.ui.cards import Tone
from bot.ui.dice_faces import Look, emoji_name
from bot.ui.marks import with_marks

# For where there are no emojis. The brackets outlast lost styling, and a struck 4 looks like any other.
_AS_TEXT: dict[Look, str] = {
    "counted": "**`[{}]`**",
    "uncounted": "{}",
    "canceled": "~~({})~~",
    "negative": "**`[{}]`**",
    "negative_canceled": "~~({})~~",
}


def dice_line(dice: Sequence[tuple[int, Look]]) -> Pictured:
    """Each die's face and look, in the order thrown."""
    text = "\u2002".join(_AS_TEXT[look].format(face) for face, look in dice)
    return Pictured(text, tuple(emoji_name(look, face) for face, look in dice))


def small(*parts: Text | None) -> Text | None:
    """A line of subtext, if there is anything to put in it."""
    line = joined(*parts)
    return phrase("small", text=line) if line.parts else None


def bold(text: Text) -> Phrase:
    return phrase("bold", text=text)


def captioned(caption: Text, text: Text) -> Phrase:
    """Such as "Physical: 3"."""
    return phrase("named", what=caption, name=text)


def with_detail(name: Text, detail: Text) -> Text:
    """Such as "Axe (damage 2)"; with nothing to tell, the name alone."""
    return name if is_blank(detail) else phrase("labelled", name=name, detail=detail)


def note_line(note: str) -> Text | None:
    """A player's or a GM's own words, quoted, if there are any."""
    return phrase("roll-note", note=with_marks(note)) if note else None


def moved(what: Text, before: Text, after: Text) -> Text:
    return phrase("change", what=what, before=before, after=after)


def percent(chance: Fraction) -> str:
    """One decimal. What is not certain never shows as certain."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    tenths = int(chance * 1000 + Fraction(1, 2))
    return {0: "<0.1%", 1000: ">99.9%"}.get(tenths, f"{tenths // 10}.{tenths % 10}%")


def is_small(line: Text | None) -> bool:
    return isinstance(line, Phrase) and line.key == "small"


def tone_of(success: bool, *, for_players: bool) -> Tone:
    """A card's color is from the players' side. Whether an enemy's check is good for them, nobody knows."""
    return "plain" if not for_players else "good" if success else "bad"


def attack_tone(hit: bool, *, by_enemy: bool, on_enemy: bool) -> Tone:
    return "plain" if by_enemy == on_enemy else "good" if hit == on_enemy else "bad"
