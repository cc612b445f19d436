"""What every character file shares: its encoding, its JSON, and refusals that name the key."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from bot import limits
from bot.errors import Refusal
from bot.limits import excerpt
from bot.reading.names import fold
from bot.reading.numerals import read_number
from bot.reading.text import NAME_LABEL

Option = TypeVar("Option", bound=str)

FORMAT = 1
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF")
_DOCUMENTS = (b"%PDF", b"PK\x03\x04", b"{\\rtf")
_JSON_START = re.compile(r'^[ \t]*+(?:```(?:json)?[ \t]*+)?(?=\{|\[\s{0,9}[{\["])', re.MULTILINE)
_NAMED = re.compile(rf"(?:{NAME_LABEL}) ?[:：]", re.IGNORECASE)
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp950", "gb18030")
_WINDOWS_CODECS = {"big5hkscs": "cp950"}  # Players' Big5 is Notepad's, whose punctuation differs.


def decode(data: bytes) -> str:
    """The text of a file, as any common editor saves it."""
    import chardet  # 2 MB that only an uploaded file needs

    if len(data) > limits.FILE_BYTES:
        raise Refusal("file-too-big", limit=limits.FILE_BYTES // 1024)
    if data.startswith(_PICTURES):
        raise Refusal("file-picture")
    if data.startswith(_DOCUMENTS):
        raise Refusal("file-not-text")
    found = chardet.detect(data, include_encodings=_ENCODINGS, no_match_encoding="utf-8", compat_names=False)
    encoding = found["encoding"] or "utf-8"
    try:
        return data.decode(_WINDOWS_CODECS.get(encoding, encoding))
    except UnicodeDecodeError:
        raise Refusal("file-encoding") from None


@dataclass(frozen=True)
class Fields:
    """One JSON object of a character file. A missing key and a null both give the default."""

    values: Mapping[str, object]
    path: str = ""

    def has(self, key: str) -> bool:
        return self.values.get(key) is not None

    def text(self, key: str, default: str | None = None) -> str:
        value = self._get(key, default)
        if isinstance(value, bool) or not isinstance(value, str | int):
            raise Refusal("file-wants-text", key=self.path + key)
        return str(value)

    def number(self, key: str, low: int, high: int, default: int | None = None) -> int:
        value = self._get(key, default)
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        try:
            number = read_number(str(value))
        except Refusal:
            number = None
        if number is None or not low <= number <= high:
            raise Refusal(
                "file-wants-number", key=self.path + key, low=low, high=high, text=excerpt(str(value))
            )
        return number

    def flag(self, key: str, default: bool = False) -> bool:
        value = fold(str(self._get(key, default)))
        if value not in ("true", "false", "1", "0"):
            raise Refusal("file-wants-one-of", key=self.path + key, options=("true", "false"))
        return value in ("true", "1")

    def one_of(self, key: str, options: Sequence[Option], default: Option | None = None) -> Option:
        value = fold(self.text(key, default))
        for option in options:
            if option == value:
                return option
        raise Refusal("file-wants-one-of", key=self.path + key, options=tuple(options))

    def child(self, key: str, *, required: bool = False) -> "Fields":
        return _as_object(self._get(key, None if required else {}), self.path + key)

    def children(self, key: str, limit: int, *, required: bool = False) -> list["Fields"]:
        values = self._get(key, None if required else [])
        if not isinstance(values, list):
            raise Refusal("file-wants-list", key=self.path + key)
        limits.at_most(key, len(values), limit)
        return [_as_object(value, f"{self.path}{key}[{index}]") for index, value in enumerate(values)]

    def _get(self, key: str, default: object) -> object:
        if self.has(key):
            return self.values[key]
        if default is None:
            raise Refusal("file-missing-key", key=self.path + key)
        return default


def _as_object(value: object, path: str) -> Fields:
    if not isinstance(value, dict):
        raise Refusal("file-wants-object", key=path)
    return Fields(value, f"{path}.")


def _with_folded_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    values: dict[str, object] = {}
    for key, value in pairs:
        if (folded := fold(key)) in values:
            raise Refusal("file-repeated-key", key=excerpt(limits.one_line(key)))
        values[folded] = value
    return values


def read_json(text: str) -> Fields | None:
    """The character file in `text`, under any title; None if the text is not JSON at all."""
    text = text.lstrip("\ufeff")
    start = _JSON_START.search(text)
    if start is None:
        return None
    # Below a title it must look like JSON, and below a name it is part of a sheet in the text form.
    title = text[: start.start()]
    if title and ('":' not in text.replace(" ", "") or _NAMED.search(title)):
        return None
    try:
        value, end = json.JSONDecoder(object_pairs_hook=_with_folded_keys).raw_decode(text, start.end())
    except json.JSONDecodeError as error:
        raise Refusal("file-broken-json", line=error.lineno, column=error.colno) from None
    except (RecursionError, ValueError):
        raise Refusal("file-not-one-character") from None
    if not isinstance(value, dict) or "{" in text[end:]:
        raise Refusal("file-not-one-character")
    fields = Fields(value)
    if (version := fields.number("format", 1, 999_999, FORMAT)) > FORMAT:
        raise Refusal("file-newer-format", format=version, known=FORMAT)
    return fields


def write_json(game: str, values: Mapping[str, object]) -> str:
    return json.dumps({"format": FORMAT, "game": game, **values}, ensure_ascii=False, indent=2) + "\n"
