"""The text form of a whole sheet: reading what people paste, and writing it back."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.errors import Refusal
from bot.names import excerpt
from bot.rules import limits
from bot.rules.eotw import parts
from bot.rules.eotw.sheet import CATEGORIES, Category, Feature, Gear, Sheet, checked
from bot.rules.text import NAME_LABEL, Typed, labels, written

_TRAUMAS = f"(?:{parts.TRAUMA_SPELLING})"
_SECTIONS = labels(
    name=NAME_LABEL,
    values="characteristics|stats|特[徵征]|屬性",
    features="features|特[質质]",
    equipment="equipment|gear|[裝装][備备]",
    traumas=rf"{_TRAUMAS}(?: ?\([^()\n]{{0,20}}\))?",
    **parts.CATEGORY_SPELLINGS,
)
# A trauma that slipped into another section would be shown to the table, so its headings take any shape.
_LABELS = re.compile(
    "".join(
        rf"(?:^|(?<=[ ,;]))(?P<{category}_trauma>(?:{spelling}) ?{_TRAUMAS} ?:)|"
        for category, spelling in parts.CATEGORY_SPELLINGS.items()
    )
    + rf"(?P<traumas_heading>^[-•*#\[< ]{{0,5}}{_TRAUMAS}[*\]> ]{{0,3}}$|\[{_TRAUMAS}\]:?)|"
    + _SECTIONS.pattern,
    re.MULTILINE,
)
# A line that may head traumas, in a form that _LABELS does not know: "4. Traumas (private)", "精神創傷 失眠".
_DOUBTFUL_HEADING = re.compile(
    rf"^[\W\d_]*(?:(?:{'|'.join(parts.CATEGORY_SPELLINGS.values())}|my|private|secret|current|old|past|我的)\W*)?"
    r"(?:(?:traumas?|injur(?:y|ies)|wounds?)(?! ?[a-z])|traumas|[創创][傷伤](?!\w)|[傷伤][勢势])",
    re.MULTILINE,
)
_POSITIVE = re.compile(r"(?:^|[\s,;])\+")
_UNNAMED_VALUES = re.compile(r"(?<= )(?:[0-9][ ,/]{0,2}){6}$")


def looks_like_sheet(raw: str) -> bool:
    """Whether it holds six values, or several of them by name."""
    shape = Typed.of(raw).shape
    return len(parts.NAMED_VALUE.findall(shape)) > 2 or any(
        _UNNAMED_VALUES.search(" " + line.rpartition(":")[2])
        for line in shape.splitlines()
        if ":" in line or line != shape
    )


def _sections(raw: str) -> Iterator[tuple[str, Category | None, Typed]]:
    """Each section's label, category and text. Those that hold traumas are all labelled "traumas"."""
    (_, above), *sections = Typed.of(raw).sections(_LABELS)
    if all(label != "name" for label, _ in sections):
        sections.insert(0, ("name", above))
    among_traumas = False
    for label, part in sections:
        part = part.strip(" \n,;") if label != "name" else part.strip()
        category = next((category for category in CATEGORIES if label.startswith(category)), None)
        # "Physical:" heads features, but inside the list of traumas it heads a trauma.
        continues_traumas = among_traumas and bool(category) and not _POSITIVE.search(part.shape)
        among_traumas = "trauma" in label or continues_traumas
        if among_traumas:
            heading = f"{category}:" if category else ""
            part = Typed(heading + part.text, heading + part.shape)
        else:
            _require_no_trauma(part)
        if label == "name" or part.shape not in ("", "-", *parts.NOTHING):
            yield "traumas" if among_traumas else label, category, part


def read_sheet(raw: str) -> Sheet:
    name = None
    values: list[Typed] = []
    features: list[Feature] = []
    equipment: list[Gear] = []
    traumas: list[Typed] = []
    for label, category, part in _sections(raw):
        if label == "name":
            if name is not None:
                raise Refusal("read-label-twice", text=excerpt(part.text))
            name, part = _name_then_values(part)
            values.append(part)
        elif label == "traumas":
            traumas.append(part)
        elif label == "equipment":
            equipment += parts.read_equipment(part)
        elif category:
            sign = re.search(r"(?:^|(?<=[\s,;]))[+-]", part.shape)
            start = (sign.start() if sign else len(part.shape)) if parts.NAMED_VALUE.match(part.shape) else 0
            values.append(part[:start])
            features += parts.read_features(part[start:], category)
        else:
            values.append(part)
    if not name:
        raise Refusal("read-no-name")
    typed_values = Typed("\n".join(part.text for part in values), "\n".join(part.shape for part in values))
    sheet = Sheet(
        name=limits.name(name),
        values=parts.read_values(typed_values.strip()),
        features=tuple(features),
        equipment=tuple(equipment),
        traumas=tuple(trauma for part in traumas for trauma in parts.read_traumas(part)),
    )
    return checked(sheet)


def _require_no_trauma(public_part: Typed) -> None:
    """Whatever stands under such a heading would be shown to the table."""
    for line in list(public_part.split("\n"))[1:]:
        if _DOUBTFUL_HEADING.match(line.shape):
            raise Refusal("eotw-read-trauma-heading", text=excerpt(line.text))


def _name_then_values(part: Typed) -> tuple[str, Typed]:
    line = part.shape.partition("\n")[0]
    values = parts.NAMED_VALUE.search(line) or _UNNAMED_VALUES.search(line)
    if values is None:
        return part.text[: len(line)], part[len(line) :]
    return part[: values.start()].strip(" ,;").text, part[values.start() :]


def write_sheet(sheet: Sheet, words: parts.Words) -> str:
    """`words` holds the reader's labels, and the names of the characteristics."""
    comma = words["comma"]
    carried = Sheet(
        name=sheet.name,
        values=sheet.values,
        features=tuple(sorted(sheet.features, key=lambda feature: CATEGORIES.index(feature.category))),
        equipment=sheet.equipment,
        traumas=tuple(replace(trauma, treatment=None) for trauma in sheet.traumas),
    )

    def write(quote: parts.Quote) -> str:
        lists: dict[str, list[str]] = {
            category: [parts.feature_text(f, quote) for f in sheet.features if f.category == category]
            for category in CATEGORIES
        }
        lists["equipment"] = [parts.gear_text(gear, words, quote) for gear in sheet.equipment]
        lists["traumas"] = [parts.trauma_text(trauma, words, quote) for trauma in sheet.traumas]
        lines = [words[label] + comma.join(entries) for label, entries in lists.items() if entries]
        return "\n".join([words["name"] + quote(sheet.name), parts.write_values(sheet.values, words), *lines])

    return written(carried, write, read_sheet)
