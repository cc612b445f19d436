"""What the code stores, and what is pinned under tests/released/, in the same terms.

A pin is one line:

    field eotw.fight@1/second_side: boolean (has a default)
    message risus-deed-dropped: item who

A field's path starts with its kind and version, and `*` stands for any item of a list or a map. Paths come
from the JSON schema, so classes and modules can be renamed and moved freely.
"""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter
from sqlalchemy import select

from bot.phrases import Joined, Markup, Phrase, Text
from bot.storage.documents import KINDS
from bot.storage.history import Change, State
from bot.storage.schema import history

RELEASED = Path(__file__).parent.parent / "released"
UNRELEASED = RELEASED / "unreleased.pins"
ADD_THESE = f"Add these lines to tests/released/{UNRELEASED.name}:"

# Stored inside history rows, with no version of their own. Each is pinned once, and named wherever it occurs.
SHAPES = {
    "change": Change,
    "state": State,
    "text": Text,
    "phrase": Phrase,
    "markup": Markup,
    "joined": Joined,
}
_SHAPE_NAMES = {shape.__name__: name for name, shape in SHAPES.items()}
_DEFAULT = " (has a default)"


@dataclass(frozen=True, order=True)
class Field:
    path: str
    types: tuple[str, ...]  # Any one of these. A Literal's values are in quotes.
    has_default: bool = False

    @property
    def root(self):
        """Its kind and version, or its shape."""
        return self.path.partition("/")[0]

    @property
    def parent(self):
        return self.path.rpartition("/")[0]

    def __str__(self):
        return f"field {self.path}: {' | '.join(self.types)}{_DEFAULT if self.has_default else ''}"


@dataclass(frozen=True, order=True)
class Message:
    key: str
    arguments: tuple[str, ...]

    def __str__(self):
        return " ".join([f"message {self.key}:", *self.arguments])


def lines(facts):
    return "".join(f"\n{fact}" for fact in sorted(facts))


def losses(stored, rewritten, path):
    """The paths at which `rewritten` lacks a key or value of `stored`. It may have more keys."""
    if isinstance(stored, dict) and isinstance(rewritten, dict):
        for key, value in stored.items():
            yield from losses(value, rewritten.get(key, ...), f"{path}/{key}")
    elif isinstance(stored, list) and isinstance(rewritten, list) and len(stored) == len(rewritten):
        for old, new in zip(stored, rewritten, strict=True):
            yield from losses(old, new, f"{path}/*")
    elif (type(stored), stored) != (type(rewritten), rewritten):
        yield path


# What is pinned


def release_order(path):
    return path.stem == UNRELEASED.stem, [int(number) for number in re.findall(r"\d+", path.stem)]


def pin_files():
    """Each release's, oldest first, and then what has been added since."""
    return sorted(RELEASED.glob("*.pins"), key=release_order)


@cache
def pins_in(path):
    written = path.read_text(encoding="utf-8").splitlines()
    return [_read_pin(line) for line in written if line.strip() and not line.startswith("#")]


def pinned(sort, paths=None):
    """Every pinned `Field`, or every pinned `Message`."""
    return {pin for path in paths or pin_files() for pin in pins_in(path) if isinstance(pin, sort)}


def _read_pin(line):
    subject, _, detail = line.partition(":")
    sort, name = subject.split()
    if sort == "message":
        return Message(name, tuple(sorted(detail.split())))
    assert sort == "field", line
    detail = detail.strip()
    return Field(name, tuple(sorted(detail.removesuffix(_DEFAULT).split(" | "))), detail.endswith(_DEFAULT))


# What the code stores


def stored_kinds():
    """Without those that tests define."""
    return {name: kind for name, kind in KINDS.items() if kind.type.__module__.startswith("bot.")}


@cache
def present_fields():
    roots = SHAPES | {f"{name}@{kind.version}": kind.type for name, kind in stored_kinds().items()}
    fields = set()
    for root, stored_type in roots.items():
        schema = TypeAdapter(stored_type).json_schema()
        definitions = schema.get("$defs", {})
        if "$ref" in schema:  # A shape that holds itself.
            schema = definitions[_referred_to(schema)]
        fields.update(_fields(root, schema, definitions))
    return fields


def _referred_to(schema):
    return schema["$ref"].rpartition("/")[2]


def _fields(path, schema, definitions, *, has_default=False):
    """The field at `path`, and all those inside it."""
    types = set()
    for option in _options(schema, definitions):
        types.update(_type_names(option))
        for name, inner, optional in _contents(option):
            yield from _fields(f"{path}/{name}", inner, definitions, has_default=optional)
    yield Field(path, tuple(sorted(types)), has_default)


def _options(schema, definitions):
    """The members of a union, with references followed as far as a shape."""
    if "$ref" in schema:
        name = _referred_to(schema)
        if name in _SHAPE_NAMES:
            return [{"type": _SHAPE_NAMES[name]}]
        return _options(definitions[name], definitions)
    members = schema.get("anyOf") or schema.get("oneOf")
    return [option for member in members for option in _options(member, definitions)] if members else [schema]


def _type_names(schema):
    match schema:
        case {"const": value}:
            return [json.dumps(value)]
        case {"enum": values}:
            return [json.dumps(value) for value in values]
        case {"prefixItems": items}:
            return [f"list of {len(items)}"]
        case {"type": "array"}:
            return ["list"]
        case {"type": "object"} if "properties" not in schema:
            return ["map"]
    return [schema.get("type", "anything")]


def _contents(schema):
    """The name and schema of each thing directly inside, and whether it has a default."""
    match schema:
        case {"properties": properties}:
            return [(name, each, name not in schema.get("required", ())) for name, each in properties.items()]
        case {"prefixItems": items}:
            return [(index, each, False) for index, each in enumerate(items)]
        case {"items": dict(each)} | {"additionalProperties": dict(each)}:
            return [("*", each, False)]
    return []


# What history holds


def messages_in(bodies):
    """The phrases at any depth of these JSON texts."""
    found = set()

    def note(values):
        if values.keys() >= {"key", "args"}:
            found.add(Message(values["key"], tuple(sorted(values["args"]))))
        return values

    for body in bodies:
        json.loads(body, object_hook=note)
    return found


async def require_pinned_messages(database):
    """Message keys are often built at run time, so only play shows which of them reach history."""
    async with database.reading() as connection:
        # Some tests fill the table with rows of no kind.
        events = await connection.scalars(select(history.c.event).where(history.c.kind.in_(list(KINDS))))
    unpinned = messages_in(events) - pinned(Message)
    assert not unpinned, f"History now stores these messages, for good. {ADD_THESE}{lines(unpinned)}"
