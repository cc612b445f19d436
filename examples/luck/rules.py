"""Roll a die: 4 or more succeeds, and a failure costs a point of luck."""

import re
from dataclasses import asdict, dataclass, replace

from bot import limits
from bot.errors import Refusal
from bot.reading.files import Fields, write_json
from bot.rules.dice import D6

FULL_LUCK = 3
SUCCESS = 4
_TEXT_FORM = re.compile(rf"(?P<name>.+)\nLuck (?P<luck>[0-{FULL_LUCK}])")


@dataclass(frozen=True)
class Sheet:
    name: str = ""
    luck: int = FULL_LUCK


def try_luck(sheet: Sheet, d6: D6) -> tuple[Sheet, int]:
    if sheet.luck == 0:
        raise Refusal("luck-run-out", who=sheet.name)
    face = d6()
    return (sheet if face >= SUCCESS else replace(sheet, luck=sheet.luck - 1)), face


def looks_like_sheet(text: str) -> bool:
    return _TEXT_FORM.fullmatch(text.strip()) is not None


def read_text(text: str) -> Sheet:
    if (found := _TEXT_FORM.fullmatch(text.strip())) is None:
        raise Refusal("luck-not-a-sheet")
    return Sheet(limits.name(found["name"]), int(found["luck"]))


def write_text(sheet: Sheet) -> str:
    return f"{sheet.name}\nLuck {sheet.luck}"


def read_file(fields: Fields) -> Sheet:
    return Sheet(limits.name(fields.text("name")), fields.number("luck", 0, FULL_LUCK))


def write_file(sheet: Sheet) -> str:
    return write_json("luck", asdict(sheet))
