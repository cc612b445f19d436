"""How an export says that it is an NPC's: a key of the character file, or the first line of the text form."""

import json
import re
from dataclasses import dataclass

from bot.reading.files import Fields, read_json
from bot.reading.text import NAME_LABEL

# Like the file's keys, it is the same in every language. In an option, its line break is a space.
_LINE = re.compile(
    rf"[\s\ufeff]*(?:```[a-z]*\s*)?(?P<mark>\[NPC(?P<details>(?:, ?[a-z]+(?: [0-9]+)?)*)\]\s*)"
    rf"(?=(?:{NAME_LABEL}) ?[:：])",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class NpcMark:
    ally: bool
    numbers: Fields  # Those that only an NPC has, in a game that has any.


def marked(file: str, text: str, *, ally: bool) -> tuple[str, str]:
    """A sheet's file and its text form, each with the mark."""
    values = json.loads(file)
    numbers = values.get("npc", {})
    values |= {"npc": numbers or True, "ally": ally}
    details = ["NPC", *(["ally"] if ally else []), *(f"{key} {number}" for key, number in numbers.items())]
    return json.dumps(values, ensure_ascii=False, indent=2) + "\n", f"[{', '.join(details)}]\n{text}"


def _mark_in_file(fields: Fields) -> NpcMark | None:
    if isinstance(fields.values.get("npc"), dict):
        return NpcMark(fields.flag("ally"), fields.child("npc"))
    return NpcMark(fields.flag("ally"), Fields({})) if fields.flag("npc") else None


def without_mark(text: str) -> tuple[NpcMark | None, str]:
    """The mark of either kind of export, and what is left for a game to read as a sheet."""
    if (line := _LINE.match(text)) is None:
        fields = read_json(text)
        return _mark_in_file(fields) if fields else None, text
    details = dict(re.findall("([a-z]+) ?([0-9]*)", line["details"].lower()))
    return NpcMark("ally" in details, Fields(details)), text[: line.start("mark")] + text[line.end() :]
