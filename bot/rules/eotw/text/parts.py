"""Reading each part of a sheet: values, features, equipment and traumas. What is unclear is refused."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from bot import limits
from bot.errors import Refusal
from bot.limits import excerpt
from bot.phrases import phrase
from bot.reading.counts import count_in_name
from bot.reading.numerals import NUMERAL, WORD
from bot.reading.text import HAN, Typed
from bot.reading.vocabulary import any_of, words
from bot.rules.eotw.sheet import (
    CATEGORIES,
    CREATION_SEVERITY,
    HIGHEST,
    KINDS,
    LOWEST,
    STATS,
    WORST_SEVERITY,
    Category,
    Feature,
    FeatureKind,
    Gear,
    Stat,
    Trauma,
    new_gear,
)
from bot.rules.eotw.text import trauma_names

CATEGORY = any_of(*CATEGORIES)
KIND = any_of(*KINDS)
KIND_HEADING = any_of(*KINDS, "eotw-positive", "eotw-negative")
STAT = any_of(*STATS)
PLUS_SIGNS, MINUS_SIGNS = "⭕○◯✅✔✓👍➕🟢", "❌✖✗✘❎👎➖🔴"
TRAUMA = any_of("eotw-traumas", "eotw-trauma")
_TRANSLATION = rf"(?: ?\([a-z{HAN}]{{2,10}}\))?"
NAMED_VALUE = re.compile(
    rf"(?<![a-z])(?P<stat>{STAT}){_TRANSLATION}(?: - |-|[ :=(|*→]{{0,5}})"
    r"(?P<value>[0-9]{1,6}+)(?!\.[0-9])(?:/5)?\)?"
)

_VALUE_FIRST = re.compile(rf"([0-9]) ?({STAT})(?![a-z])", re.I)
_LONGEST_ENTRY = 4 * limits.NAME
_MOST_READ = 10 * limits.LIST
_LIST_MARKS = ",，、;；﹐﹑､﹔"
_TRAUMA_MARKS = "、;；"  # People tell a trauma in sentences, so a comma does not start another.

_FEATURE_START = re.compile(
    rf"[,;](?! ?(?:{CATEGORY}|{KIND}|[+-])\))"  # Not the comma of `(+, physical)`.
    rf"|\n|[/|] ?(?=[+-])|(?<= )(?=[+-](?!\)))|(?<=[{HAN}])(?=[+-][{HAN}])"
)
_KIND_LABEL = re.compile(rf"(?:^|(?<=[\s,;]))(?:[-*•] ?)?{KIND} ?{any_of('eotw-features')}? ?:")
_KIND_AFTER = re.compile(rf"\((?:{KIND}|[+-])\)$")
_BULLET_BEFORE_SIGN = re.compile(r"[*•] ?(?=[+-])|[0-9]{1,2}[.)] ")
_DRAWN_SIGN = re.compile(
    rf"(?:(?P<plus>[{PLUS_SIGNS}]|\((?:\+|{any_of('eotw-positive')})\))"
    rf"|[{MINUS_SIGNS}]|\((?:-|{any_of('eotw-negative')})\))[\ufe0f\U0001f3fb-\U0001f3ff]? ?"
)
_TAGS = {word: each for each in CATEGORIES for word in (*words(each), *words(f"eotw-{each}-short"))}
_TAG = "|".join(map(re.escape, _TAGS))
_CATEGORY_TAG = re.compile(
    rf"[(\[](?P<alone>{_TAG})[)\]]|(?<=\()(?P<first>{_TAG})[,;/] ?|[,;/] ?(?P<later>{_TAG})(?=[,;)])"
)
_SLASH = re.compile(r"\([^()]{0,240}\)|(?P<slash>[/|])")

_DICE, _HARM = any_of("eotw-dice"), any_of("eotw-damage", "eotw-armor")
_POOL = rf"{KIND}(?: ?{_DICE})?"
_USES, _USES_AFTER = any_of("eotw-uses"), any_of("eotw-uses-after")
# A size such as 2×4 is no count, and nor is a model such as the BMW X5.
_COUNT = re.compile(rf"(?:(?<![0-9])[×✕✖] ?|(?<=[ )])[xｘ]|(?<=[{HAN}）]) ?[xXｘＸ*＊] ?)(\d{{1,6}}|∞)")
_AFTER_COUNT = re.compile(r" ?(?:\([^()]*\))?")
_DOES, _HEDGE, _UNIT = any_of("eotw-does"), any_of("eotw-about"), any_of("eotw-points")
GEAR_TRAIT = re.compile(
    rf"(?<![a-z]){_POOL}[ :=]{{0,2}}[-+]?[0-9](?![0-9])"  # negative 1
    rf"|(?<![a-z])(?:{_DICE}|{_HARM})[ :=]{{0,2}}[-+]?[0-9]{{1,6}}"  # damage 2
    rf"|(?:[-+]|(?<=[(,;])|(?<=[,;] ))[0-9]{{1,6}} ?(?:{_POOL}|{_DICE}|{_HARM})(?![a-z])"  # +2 dice
    rf"|(?<![^ ])[0-9] ?{_HARM}(?=$|[,;])"  # 2 damage
    rf"|(?:{_DOES}|(?<=\()) ?(?:{_HEDGE} ?)?\+?[0-9] ?{_UNIT}? ?{_HARM}(?![a-z])"  # does 2 damage
    r"|(?:(?<=[(,;/])|(?<=[,;] ))[-+][0-9](?=\)|[,;/][^()]{1,40}\))"  # (+2, -1)
    rf"|(?<![a-z]){_USES}[ :=]{{0,2}}[0-9]{{1,6}}(?: ?{_USES_AFTER})?(?= ?(?:$|[,;)]))"  # uses 6
    rf"|(?:(?<=[(,;])|(?<=[,;] ))(?:[×x] ?[0-9]{{1,6}}|[0-9]{{1,6}} ?{_USES_AFTER})(?=\)|[,;][^()]{{1,40}}\))"
)

# With no colon, a category is a label only where it cannot be a word of someone's sentence.
_TRAUMA_LABEL = re.compile(
    rf"(?:^|(?<=[,;])|(?<=[,;] )|(?<= )(?=[^:\n]{{2,18}}:)){CATEGORY}(?: ?{TRAUMA})?"
    rf"(?: ?:| - |$|(?=[,;])|(?<=[{HAN}]) )",
    re.MULTILINE,
)
_SEVERITY = re.compile(rf"{any_of('eotw-severity')}[ :=]{{0,2}}(?P<severity>[0-9]{{1,6}})")
_HEALING_TIMES = {word: level for level in (1, 2, 3) for word in words(f"eotw-severity-{level}")}
_TRAUMA_TRAIT = re.compile(
    rf"{_SEVERITY.pattern}|(?:(?<=[(,;])|(?<=[,;] ))(?P<short>{'|'.join(_HEALING_TIMES)}|[1-3])(?=[,;)])"
)


def category_in(shape: str) -> Category | None:
    return next((category for category in CATEGORIES if re.search(any_of(category), shape)), None)


def kind_in(shape: str) -> FeatureKind | None:
    return next((kind for kind in KINDS if re.search(_kind_words(kind), shape)), None)


def _kind_words(kind: FeatureKind) -> str:
    return "(?<![a-z])" + any_of(kind, f"eotw-{kind}")


def says_nothing(entry: Typed) -> bool:
    return entry.shape.rstrip(".。") in words("nothing")


def read_values(typed: Typed, *, unnamed: int | None = None) -> tuple[int, ...]:
    """Six numbers in the order of the rules' table, or named in any order. `unnamed` fills in the rest."""
    named = _named_values(typed)
    if missing := unnamed_stats(typed):
        if unnamed is None:
            raise Refusal(
                "eotw-read-stats-missing", stats=tuple(phrase(f"choice-{stat}") for stat in missing)
            )
        named |= dict.fromkeys(missing, unnamed)
    rest = re.sub(rf"{CATEGORY} ?:?", "", NAMED_VALUE.sub("", typed.shape)) if named else typed.shape
    digits = re.findall("[0-9]", rest)
    evenly_grouped = len({len(run) for run in re.findall("[0-9]+", rest)}) == 1
    stray = re.search(r"[^0-9\s,;/|.。•*-]|(?<![0-9])-[0-9]|[0-9]\.[0-9]", rest)
    if stray or (digits if named else len(digits) != len(STATS) or not evenly_grouped):
        raise Refusal("eotw-read-values", text=excerpt(typed.text))
    values = [named[stat] for stat in STATS] if named else map(int, digits)
    return tuple(limits.within("characteristic", value, LOWEST, HIGHEST) for value in values)


def with_stats_first(line: Typed) -> Typed:
    """Where values are all that it holds after any label: `3 Dex, 2 Vit`."""
    if re.search(r"\w", _VALUE_FIRST.sub("", line.shape.rpartition(":")[2])):
        return line
    return line.rewritten(_VALUE_FIRST, lambda match: f"{match[2]} {match[1]}")


def _named_values(typed: Typed) -> dict[Stat, int]:
    named: dict[Stat, int] = {}
    for match in NAMED_VALUE.finditer(typed.shape):
        stat = next(stat for stat in STATS if match["stat"] in words(stat))
        if stat in named:
            raise Refusal("eotw-read-stat-twice", stat=phrase(f"choice-{stat}"))
        named[stat] = int(match["value"])
    return named


def unnamed_stats(typed: Typed) -> list[Stat]:
    """Those left out, where some are named."""
    named = _named_values(typed)
    return [stat for stat in STATS if named and stat not in named]


def read_npc_values(typed: Typed, others: int = LOWEST) -> tuple[int, ...]:
    """One value for all six, six, or some by name, with `others` for the rest."""
    if re.fullmatch("[0-9]{1,2}", typed.shape):
        return (limits.within("characteristic", int(typed.shape), LOWEST, HIGHEST),) * len(STATS)
    return read_values(typed, unnamed=others)


def read_features(typed: Typed, category: Category) -> tuple[Feature, ...]:
    """Each has a sign, or stands under a label such as `Positive:`."""
    return tuple(
        read_feature(entry, category, kind_in(label))
        for label, part in _labelled(typed, _KIND_LABEL)
        for entry in feature_entries(part)
        if not (label and says_nothing(entry))
    )


def feature_entries(typed: Typed) -> list[Typed]:
    pieces = islice(_with_plain_signs(typed).split(_FEATURE_START), _MOST_READ)
    return [piece for piece in pieces if piece.strip(" -*•")]


def _with_plain_signs(typed: Typed) -> Typed:
    """Where the first sign is an emoji or in brackets, every such mark is a sign."""
    if not _DRAWN_SIGN.match(typed.shape.lstrip("-*• ")) or re.match(r"-\S", typed.shape):
        return typed
    text, shape = typed.text, typed.shape
    for sign in reversed(list(islice(_DRAWN_SIGN.finditer(shape), _MOST_READ))):
        plain = "\n+" if sign["plus"] else "\n-"
        text, shape = (each[: sign.start()] + plain + each[sign.end() :] for each in (text, shape))
    return Typed(text, shape)


def without_category(entry: Typed) -> tuple[Category | None, Typed]:
    """The category that it names in brackets, as in `Tall (physical)` or `[Social] Feud`, and the rest."""
    tag = _CATEGORY_TAG.search(entry.shape)
    if tag is None:
        return None, entry
    rest = entry.without(*tag.span())
    return _TAGS[tag["alone"] or tag["first"] or tag["later"]], rest.strip()


def read_feature(entry: Typed, category: Category, kind: FeatureKind | None = None) -> Feature:
    """`kind` is that of the label above it, under which a dash is only a bullet."""
    if bullet := _BULLET_BEFORE_SIGN.match(entry.shape):
        entry = entry[bullet.end() :]
    sign, name = entry.shape[:1], entry
    unsigned = sign not in ("+", "-") or entry.shape.startswith("- ")
    if unsigned and (marked := _KIND_AFTER.search(entry.shape)):
        kind = kind_in(marked[0]) or ("positive" if "+" in marked[0] else "negative")
        name = entry[: marked.start()]
    if sign == "+":
        kind = "positive"
    elif sign == "-":
        kind = kind or "negative"
    marks = sign + " " if sign in ("+", "-") else "*• "
    name = name.lstrip(marks)
    if kind is None or not name:
        raise Refusal("eotw-read-feature", text=excerpt(entry.text))
    return Feature(limits.name(name.text), category, kind)


def read_equipment(typed: Typed) -> tuple[Gear, ...]:
    return tuple(map(read_gear, gear_entries(typed)))


def gear_entries(typed: Typed) -> list[Typed]:
    """Numbers that stand alone belong to the piece before them: `helmet, armor 1`."""
    entries: list[Typed] = []
    for entry in islice(_entries(typed, _LIST_MARKS), _MOST_READ):
        if entries and is_gear_numbers(entry):
            entries[-1] = Typed.joined([entries[-1], entry], ", ")
        elif not says_nothing(entry):
            entries.append(entry)
    return entries


def split_at_slashes(line: Typed) -> Typed:
    """A line with no commas may list its entries between slashes or bars. `AC/DC shirt` is one."""
    if re.search("[,;]", re.sub(r"\([^()]*\)", "", line.shape)):
        return line
    text, shape = list(line.text), list(line.shape)
    for match in _SLASH.finditer(line.shape):
        at = match.start()
        if match["slash"] and (text[at] in "／｜|" or line.shape[at - 1 : at + 2] == " / "):
            text[at] = shape[at] = ","
    return Typed("".join(text), "".join(shape))


def is_gear_numbers(entry: Typed) -> bool:
    return not GEAR_TRAIT.sub("", entry.shape).strip(" ,;/()") and bool(GEAR_TRAIT.search(entry.shape))


def read_gear(entry: Typed) -> Gear:
    uses, uncounted = without_count(entry)
    name, traits = _name_and_traits(uncounted, GEAR_TRAIT, GEAR_TRAIT)
    if not traits and _has_unread_rating(uncounted):
        raise Refusal("eotw-read-brackets", text=excerpt(entry.text))
    stated = [_gear_number(trait[0]) for trait in traits] + ([] if uses is None else [("uses", uses)])
    numbers = dict(stated)
    if len(numbers) < len(stated):
        raise Refusal("eotw-read-brackets", text=excerpt(entry.text))
    if uncounted == entry and "uses" not in numbers:
        count, name = count_in_name(name)
        numbers |= {"uses": count} if count else {}
    return new_gear(name, **numbers)


def _has_unread_rating(entry: Typed) -> bool:
    """Kept in the name, `(damage is 2 or so)` would look as if it counted."""
    return any(
        re.search(rf"(?<![a-z]){_HARM}(?![a-z])", inside)
        and re.search(rf"[0-9]|{NUMERAL}|\b(?:one|{WORD})\b", inside)
        for inside in re.findall(r"\([^()]*\)", entry.shape)
    )


def without_count(entry: Typed) -> tuple[int | None, Typed]:
    """The uses in `Pistol ×6`, before or after its other numbers, and the rest. `×∞` is no count."""
    for count in _COUNT.finditer(entry.text[:_LONGEST_ENTRY]):
        before, after = entry[: count.start()].strip(), entry[count.end() :]
        is_escaped = Typed.of(count[0]).shape != entry.group(count).strip().shape
        in_brackets = before.shape.count("(") > before.shape.count(")")
        ends_name = _AFTER_COUNT.fullmatch(after.shape) or is_gear_numbers(after)
        if before and ends_name and not (is_escaped or in_brackets):
            return None if count[1] == "∞" else int(count[1]), Typed.joined([before, after])
    return None, entry


def _gear_number(trait: str) -> tuple[str, int]:
    """The field of Gear that it gives, and the number."""
    number = int(re.findall("[-+]?[0-9]+", trait)[0])
    for field in ("damage", "armor"):
        if re.search(any_of(f"eotw-{field}"), trait):
            return field, number
    if re.search(f"^[×x]|{_USES}|{_USES_AFTER}", trait):
        return "uses", number
    return ("drawback", abs(number)) if number < 0 or kind_in(trait) == "negative" else ("dice", number)


def read_traumas(typed: Typed, *, private: bool = True) -> tuple[Trauma, ...]:
    """Each may have no text. Unless it says otherwise, it has severity 2, and is as `private` says."""
    traumas = []
    for category, entry in trauma_entries(typed):
        if category is None:
            raise Refusal("eotw-read-trauma")
        traumas.append(read_trauma(entry, Trauma("", category, CREATION_SEVERITY, private)))
    return tuple(traumas)


def trauma_entries(typed: Typed) -> Iterator[tuple[Category | None, Typed]]:
    """A category with nothing after it is a trauma with no text."""
    for label, part in _labelled(typed, _TRAUMA_LABEL):
        entries = list(islice(_entries(part, _TRAUMA_MARKS), _MOST_READ)) or ([part[:0]] if label else [])
        yield from ((category_in(label), entry) for entry in entries if not says_nothing(entry))


def read_trauma(entry: Typed, unnamed: Trauma) -> Trauma:
    """`unnamed` with this name, and with the severity or privacy that it states."""
    unmarked, private = trauma_names.read_name(entry, private=unnamed.private)
    name, traits = _name_and_traits(unmarked, _TRAUMA_TRAIT, _SEVERITY)
    found = {key: word for trait in traits for key, word in trait.groupdict().items() if word}
    stated = found.get("severity") or found.get("short") or str(unnamed.severity)
    return replace(
        unnamed,
        name=limits.trauma(name),
        severity=limits.within("severity", _HEALING_TIMES.get(stated) or int(stated), 1, WORST_SEVERITY),
        private=private,
    )


def read_trauma_box(typed: Typed, unnamed: Trauma) -> Trauma:
    """From a box that holds this one trauma. Its category may be typed again."""
    label = re.match(rf"{any_of(unnamed.category)}(?: ?{TRAUMA})? ?:", typed.shape)
    return read_trauma(typed[label.end() :].strip() if label else typed, unnamed)


def _labelled(typed: Typed, label: re.Pattern[str]) -> Iterator[tuple[str, Typed]]:
    """Each label's shape, with what follows it. The text above the first has the label ""."""
    current, start = "", 0
    for match in islice(label.finditer(typed.shape), _MOST_READ):
        yield current, typed[start : match.start()]
        current, start = match[0], match.end()
    yield current, typed[start:]


def _entries(typed: Typed, separators: str) -> Iterator[Typed]:
    """Split at line ends and those marks, except inside brackets and in a number such as 1,000."""
    for line in typed.lines():
        start = 0
        for match in re.finditer(r"\([^()]{0,240}\)|[0-9],[0-9]{3}|(?P<comma>[,;]|$)", line.shape):
            if match["comma"] is not None and line.group(match).text in separators:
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
