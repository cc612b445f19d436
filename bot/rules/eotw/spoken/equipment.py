"""Equipment, as people say it."""

import re
from dataclasses import replace

from bot.errors import Refusal
from bot.reading.names import fold
from bot.reading.talk import patterns, sentences, utterances
from bot.reading.talk.sentences import Heard
from bot.reading.text import HAN, Typed
from bot.rules.eotw import editing
from bot.rules.eotw.sheet import (
    Gear,
    Sheet,
    checked,
    new_gear,
)
from bot.rules.eotw.text import parts

# In Chinese a space may be all that parts two pieces, and a count of uses ends the first.
_COUNT_BEFORE_SPACE = re.compile(rf"([{HAN}] ?[×xXｘＸ] ?\d{{1,6}})\s(?=[{HAN}])")


def hear_equipment(sheet: Sheet, raw: str) -> Heard[Sheet]:
    """It adds to what they have, and a piece named again replaces itself."""
    raw = _with_marks_for_spaces(raw)
    pieces = _pieces_of_equipment(raw)
    new = parts.read_equipment(Typed.of("\n".join(piece.text for piece in pieces) if pieces else raw))
    names = {fold(gear.name) for gear in new}
    kept = (gear for gear in sheet.equipment if fold(gear.name) not in names)
    sure = not any(sentences.sounds_like_a_sentence(Typed.of(gear.name)) for gear in new)
    return Heard(checked(replace(sheet, equipment=(*kept, *new))), sure=sure)


def _with_marks_for_spaces(raw: str) -> str:
    """On a phone, a space between Chinese words parts two pieces, even in a list that has marks too."""
    if "\n" in raw.strip() or "\\" in raw:
        return raw
    opening, article, joiner, closing, rating = map(
        patterns.any_of, ("gear-opening", "article", "and", "gear-closing", "gear-rating")
    )
    gap = rf"[ \u3000](?=[{HAN}])(?!{closing}$)"
    leads_in = rf"(?P<lead>{opening}|{article}){gap}"
    ends_a_piece = rf"(?P<end>[{HAN}]|[(（][^)）]*[)）]|{rating} ?[0-9]){gap}"
    kept = rf"[(（][^)）]*[)）]|{joiner}{gap}"

    def marked(match: re.Match[str]) -> str:
        return f"{match['end']}、" if match["end"] else match["lead"] or match[0]

    return re.sub(f"{leads_in}|{ends_a_piece}|{kept}", marked, raw)


def _pieces_of_equipment(raw: str) -> list[Typed]:
    """Empty for a list that is written as on a sheet."""
    typed = sentences.sentence(_COUNT_BEFORE_SPACE.sub(r"\1、", raw))
    in_sentence = patterns.starts_with("gear-opening", typed)
    is_written = re.search(r"[(\n]|[0-9],[0-9]{3}", typed.shape) and not _ends_as_a_spoken_list(typed)
    if (is_written and not in_sentence) or "\\" in raw:
        return []
    typed = Typed(typed.text, re.sub("(?<=[0-9]),(?=[0-9]{3})", "_", typed.shape))  # $1,000 is no list.
    pieces: list[Typed] = []
    for piece in sentences.listed(typed):
        piece = patterns.without_trailing("gear-closing", patterns.without_leading("gear-opening", piece))
        if in_sentence or not piece.text[:1].isupper():
            piece = patterns.without_leading("article", piece)
        if pieces and patterns.starts_with("gear-rating", piece) and re.search("[0-9]", piece.shape):
            piece = Typed.of(f"{pieces.pop().text} {piece.text}")
        pieces.append(piece)
    return pieces


def _ends_as_a_spoken_list(typed: Typed) -> bool:
    """ "Keys, phone and bat", or "keys and a bat". Bow and arrows, alone, is one piece."""
    outside_brackets = re.sub(r"\([^)]*\)|(?<=[0-9]),(?=[0-9]{3})", "", typed.shape)
    joiner, article = patterns.any_of("and"), patterns.any_of("article")
    return "\n" not in typed.shape and bool(
        re.search(rf",[^,]*{joiner}[^,]*$|{joiner} ?{article}", outside_brackets)
    )


def rerated_gear(sheet: Sheet, raw: str) -> Sheet | None:
    """ "The bat should do 2 damage", of one piece that they have."""
    typed = patterns.without_leading("rating-opening", utterances.gist(raw))
    rating, does, number = (
        patterns.any_of("gear-rating"),
        patterns.any_of("gear-does"),
        sentences.number_pattern(),
    )
    orders = (rf"(?P<rating>{rating})(?:[ :=]|{does})*{number}", rf"{number} ?(?P<rating>{rating})")
    matches = (re.fullmatch(rf"(?P<name>[^,;]+?)(?:'s)?(?: |{does})*{each}", typed.shape) for each in orders)
    if (match := next(filter(None, matches), None)) is None:
        return None
    name = fold(patterns.without_leading("article", typed.group(match, "name")).text)
    pieces = [gear for gear in sheet.equipment if fold(gear.name) == name] or [
        gear for gear in sheet.equipment if fold(gear.name).endswith(name)
    ]
    if len(pieces) != 1:
        return None
    old, value = pieces[0], sentences.value_of(match["number"])
    rated = replace(parts.read_gear(Typed.of(f"piece {match['rating']} {value}")), name=old.name)
    if old == new_gear(old.name):  # It had no numbers of its own to keep.
        return editing.with_gear(sheet, old, rated)
    is_damage = patterns.is_one_of("gear-damage", typed.group(match, "rating"))
    new = replace(old, damage=rated.damage) if is_damage else replace(old, armor=rated.armor)
    return editing.with_gear(sheet, old, new)


def changed_gear(sheet: Sheet, gear: Gear, raw: str) -> Sheet:
    """With its new rating, or as something else."""
    if sentences.only_numbers(raw):
        raise Refusal("eotw-which-rating", name=gear.name)
    is_rating = patterns.starts_with("gear-rating", Typed.of(raw.lstrip("0123456789 ")))
    return hear_equipment(editing.without(sheet, gear), f"{gear.name} {raw}" if is_rating else raw).sheet
