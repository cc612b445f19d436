"""The text form of each part of a sheet: values, features, equipment and traumas."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice

from bot.errors import Refusal
from bot.names import excerpt
from bot.phrases import phrase
from bot.rules import limits
from bot.rules.eotw.sheet import (
    CATEGORIES,
    CREATION_SEVERITY,
    HIGHEST,
    LOWEST,
    STATS,
    WORST_SEVERITY,
    Category,
    Feature,
    Gear,
    Trauma,
    new_gear,
)
from bot.rules.text import HAN, Typed, written

Words = Mapping[str, str]
Quote = Callable[[str], str]

CATEGORY_SPELLINGS = {"physical": "physical|身[體体]", "mental": "mental|精神|心理", "social": "social|社交"}
_STAT_SPELLINGS = (
    "dexterity|dex|敏捷", "vitality|vit|活力", "logic|log|[邏逻][輯辑]",
    "willpower|will?|意志力?", "charisma|cha|魅力", "empathy|emp|共感",
)  # fmt: skip
NAMED_VALUE = re.compile(
    "(?<![a-z])(?:"
    + "|".join(f"({spelling})" for spelling in _STAT_SPELLINGS)
    + r")[ :=(]{0,3}([0-9]{1,6})\)?"
)
_CATEGORY = "|".join(f"(?P<{name}>{spelling})" for name, spelling in CATEGORY_SPELLINGS.items())
TRAUMA_SPELLING = "traumas?|[創创][傷伤]"
NOTHING = ("none", "nothing", "no", "n/a", "無", "无", "沒有", "没有", "沒", "都沒有")
# With no colon, a category is a label only where it cannot be a word of someone's sentence.
_TRAUMA_LABEL = re.compile(
    rf"(?:^|(?<=[,;])|(?<=[,;] )|(?<= )(?=[^:\n]{{2,18}}:))(?:{_CATEGORY})(?: ?(?:{TRAUMA_SPELLING}))?"
    rf"(?: ?:|$|(?=[,;])|(?<=[{HAN}]) )",
    re.MULTILINE,
)
_FEATURE_START = re.compile(rf"[,;\n]|[/|] ?(?=[+-])|(?<= )(?=[+-])|(?<=[{HAN}])(?=[+-][{HAN}])")
_GEAR_WORDS = {"dice": "dice|die|骰子?", "damage": "damage|dmg|[傷伤]害", "armor": "armou?r|防具|[護护]甲"}
_GEAR_WORD = "|".join(_GEAR_WORDS.values())
_GEAR_TRAIT = re.compile(
    rf"(?<![a-z])(?:{_GEAR_WORD})[ :=]{{0,2}}[-+]?[0-9]{{1,6}}"
    rf"|(?:[-+]|(?<=[(,;])|(?<=[,;] ))[0-9]{{1,6}} ?(?:{_GEAR_WORD})(?![a-z])"
    r"|(?<=\()[-+][0-9](?=\))"
)
_SEVERITY = re.compile(r"(?:severity|[嚴严]重性)[ :=]{0,2}(?P<severity>[0-9]{1,6})")
_TRAUMA_TRAIT = re.compile(rf"{_SEVERITY.pattern}|(?P<public>public|公[開开])|(?P<private>private|保密|私密)")
_LONGEST_ENTRY = 4 * limits.NAME
_MOST_READ = 10 * limits.LIST


def read_values(typed: Typed) -> tuple[int, ...]:
    """Six numbers in the order of the rules' table, or named in any order."""
    named: dict[int, int] = {}
    for match in NAMED_VALUE.finditer(typed.shape):
        index = next(index for index in range(len(STATS)) if match[index + 1])
        if index in named:
            raise Refusal("eotw-read-stat-twice", stat=phrase(f"choice-{STATS[index]}"))
        named[index] = int(match[len(STATS) + 1])
    if named and (missing := [stat for index, stat in enumerate(STATS) if index not in named]):
        raise Refusal("eotw-read-stats-missing", stats=tuple(phrase(f"choice-{stat}") for stat in missing))
    rest = NAMED_VALUE.sub("", typed.shape)
    digits = re.findall("[0-9]", rest)
    evenly_grouped = len({len(run) for run in re.findall("[0-9]+", rest)}) == 1
    stray = re.search(r"[^0-9\s,;/|.。•*-]|(?<![0-9])-[0-9]|[0-9]\.[0-9]", rest)
    if stray or (digits if named else len(digits) != len(STATS) or not evenly_grouped):
        raise Refusal("eotw-read-values", text=excerpt(typed.text))
    values = [named[index] for index in range(len(STATS))] if named else map(int, digits)
    return tuple(limits.within("characteristic", value, LOWEST, HIGHEST) for value in values)


def read_npc_values(typed: Typed) -> tuple[int, ...]:
    """One value for all six, or six."""
    if re.fullmatch("[0-9]{1,2}", typed.shape):
        return (limits.within("characteristic", int(typed.shape), LOWEST, HIGHEST),) * len(STATS)
    return read_values(typed)


def read_features(typed: Typed, category: Category) -> tuple[Feature, ...]:
    features = []
    for piece in islice(typed.split(_FEATURE_START), _MOST_READ):
        if piece.shape[0] not in "+-" or not piece[1:].strip():
            raise Refusal("eotw-read-feature", text=excerpt(piece.text))
        name = limits.name(piece[1:].text)
        features.append(Feature(name, category, "positive" if piece.shape[0] == "+" else "negative"))
    return tuple(features)


def read_equipment(typed: Typed) -> tuple[Gear, ...]:
    entries = islice(_entries(typed, ",，、;；﹐﹑､﹔"), _MOST_READ)
    return tuple(read_gear(entry) for entry in entries if not _says_nothing(entry))


def read_gear(entry: Typed) -> Gear:
    name, traits = _name_and_traits(entry, _GEAR_TRAIT, _GEAR_TRAIT)
    numbers = {}
    for trait in traits:
        key = next((key for key, spelling in _GEAR_WORDS.items() if re.search(spelling, trait[0])), "dice")
        if key in numbers:
            raise Refusal("eotw-read-brackets", text=excerpt(entry.text))
        numbers[key] = int(re.findall("[-+]?[0-9]+", trait[0])[0])
    return new_gear(name, **numbers)


def read_traumas(typed: Typed) -> tuple[Trauma, ...]:
    """Each is private and of severity 2 unless it says otherwise, and may have no text."""
    (_, above), *sections = typed.sections(_TRAUMA_LABEL)
    if above.strip(" \n-•*") and not _says_nothing(above.strip()):
        raise Refusal("eotw-read-trauma")
    traumas = []
    for label, part in sections[:_MOST_READ]:
        category = next(category for category in CATEGORIES if category == label)
        # People tell a trauma in sentences, so a comma does not start another.
        for entry in list(islice(_entries(part, "、;；"), _MOST_READ)) or [part[:0]]:
            if _says_nothing(entry):
                continue
            name, traits = _name_and_traits(entry, _TRAUMA_TRAIT, _SEVERITY)
            found = {key: word for trait in traits for key, word in trait.groupdict().items() if word}
            severity = limits.within(
                "severity", int(found.get("severity", CREATION_SEVERITY)), 1, WORST_SEVERITY
            )
            traumas.append(
                Trauma(limits.name(name, optional=True), category, severity, "public" not in found)
            )
    return tuple(traumas)


def _says_nothing(entry: Typed) -> bool:
    return entry.shape.rstrip(".。") in NOTHING


def _entries(typed: Typed, separators: str) -> Iterator[Typed]:
    """Split at line ends and those marks, except inside brackets and in a number such as 1,000."""
    for line in typed.lines():
        start = 0
        for match in re.finditer(r"\([^()]{0,240}\)|[0-9],[0-9]{3}|(?P<comma>[,;]|$)", line.shape):
            if match["comma"] is not None and line.text[slice(*match.span())] in separators:
                entry = line[start : match.start()].strip(" ,")
                start = match.end()
                if entry.strip(" -•*"):
                    yield entry


def _name_and_traits(
    entry: Typed, in_brackets: re.Pattern[str], without: re.Pattern[str]
) -> tuple[str, list[re.Match[str]]]:
    """Split `Umbrella (damage 1)` or `Umbrella damage 1`. Brackets with only words belong to the name."""
    if len(entry.shape) > _LONGEST_ENTRY:
        limits.name(entry.text)
    brackets = re.search(r"\([^()]*\)$", entry.shape)
    first = brackets if brackets and in_brackets.search(brackets[0]) else without.search(entry.shape)
    if first is None:
        return entry.text, []
    traits = entry.shape[first.start() :]
    if in_brackets.sub("", traits).strip(" ,;/()"):
        raise Refusal("eotw-read-brackets", text=excerpt(entry.text))
    return entry[: first.start()].strip(" :,").text, list(in_brackets.finditer(traits))


def write_values(values: Sequence[int], words: Words) -> str:
    return words["comma"].join(f"{words[stat]} {value}" for stat, value in zip(STATS, values, strict=True))


def feature_text(feature: Feature, quote: Quote) -> str:
    return ("+" if feature.kind == "positive" else "-") + quote(feature.name)


def gear_text(gear: Gear, words: Words, quote: Quote) -> str:
    traits = [
        f"{words[key]} {number}" for key, number in (("damage", gear.damage), ("armor", gear.armor)) if number
    ]
    if gear.dice != (0 if traits else 1) or _says_nothing(Typed.of(gear.name)):
        traits.append(f"{words['dice']} {gear.dice:+}")
    return quote(gear.name) + (f" ({', '.join(traits)})" if traits else "")


def trauma_text(trauma: Trauma, words: Words, quote: Quote) -> str:
    traits = [] if trauma.severity == CREATION_SEVERITY else [f"{words['severity']} {trauma.severity}"]
    if not trauma.private:
        traits.append(words["public"])
    name = quote(trauma.name)
    # Without brackets after it, such a name would read as another trauma's label, or as none.
    if not traits and (re.search(_CATEGORY, Typed.of(name).shape) or _says_nothing(Typed.of(name))):
        traits.append(f"{words['severity']} {trauma.severity}")
    return f"{words[trauma.category]}{name}{' (' + ', '.join(traits) + ')' if traits else ''}".strip()


def write_features(features: Sequence[Feature], category: Category) -> str:
    own = tuple(feature for feature in features if feature.category == category)
    return written(
        own,
        lambda quote: "\n".join(feature_text(feature, quote) for feature in own),
        lambda text: read_features(Typed.of(text), category),
    )


def write_equipment(equipment: tuple[Gear, ...], words: Words) -> str:
    return written(
        equipment,
        lambda quote: "\n".join(gear_text(gear, words, quote) for gear in equipment),
        lambda text: read_equipment(Typed.of(text)),
    )


def write_traumas(traumas: Sequence[Trauma], words: Words) -> str:
    return written(
        tuple(Trauma(t.name, t.category, t.severity, t.private) for t in traumas),
        lambda quote: "\n".join(trauma_text(trauma, words, quote) for trauma in traumas),
        lambda text: read_traumas(Typed.of(text)),
    )
