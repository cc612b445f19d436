"""A sheet's parts as people say them. What is in a sheet's own syntax goes to its readers."""

import difflib
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from bot.errors import Refusal
from bot.names import fold
from bot.rules import limits
from bot.rules.conversation import patterns, sentences, utterances
from bot.rules.conversation.sentences import Heard
from bot.rules.eotw import editing
from bot.rules.eotw.sheet import (
    CATEGORIES,
    CREATION_POINTS,
    CREATION_SEVERITY,
    HIGHEST,
    KINDS,
    LOWEST,
    STATS,
    Category,
    Feature,
    FeatureKind,
    Gear,
    HouseRules,
    Sheet,
    Stat,
    Trauma,
    checked,
    new_gear,
)
from bot.rules.eotw.text import parts
from bot.rules.text import HAN, Typed

UNSET = 0  # A value in a draft that has yet to be chosen.
# In Chinese a space may be all that parts two pieces, and a count of uses ends the first.
_COUNT_BEFORE_SPACE = re.compile(rf"([{HAN}] ?[×xXｘＸ] ?\d{{1,6}})\s(?=[{HAN}])")


def values_so_far(sheet: Sheet) -> dict[Stat, int]:
    return {stat: value for stat, value in zip(STATS, sheet.values, strict=False) if value != UNSET}


def with_values(sheet: Sheet, given: Mapping[Stat, int], rules: HouseRules) -> Sheet:
    """Their total may be off for now, so that one value can be changed at a time."""
    for value in given.values():
        if limits.within("characteristic", value, LOWEST, HIGHEST) > rules.cap:
            raise Refusal("eotw-over-cap", value=value, limit=rules.cap)
    values = {**values_so_far(sheet), **given}
    return replace(sheet, values=tuple(values.get(stat, UNSET) for stat in STATS))


def possible_values(sheet: Sheet, rules: HouseRules) -> list[int]:
    """For the next characteristic: those after which the points can still come out even."""
    chosen = values_so_far(sheet)
    left, others = CREATION_POINTS - sum(chosen.values()), len(STATS) - len(chosen) - 1
    return [n for n in range(LOWEST, rules.cap + 1) if others * LOWEST <= left - n <= others * rules.cap]


def hear_values(sheet: Sheet, raw: str, rules: HouseRules) -> Heard[Sheet]:
    if (rest_given := sentences.given_the_rest(raw)) and (stat := _stat_named(rest_given[1].text)):
        before = rest_given[0].text
        return Heard(
            _with_the_rest(hear_values(sheet, before, rules).sheet if before else sheet, stat, rules)
        )
    typed = _respelled(sentences.sentence(raw))
    chosen, steps = values_so_far(sheet), _steps(typed)
    if steps and steps.keys() <= chosen.keys():
        return Heard(with_values(sheet, {stat: chosen[stat] + by for stat, by in steps.items()}, rules))
    named, matches = _named_values(typed)
    numbers_used = len(matches)
    numbers = [sentences.value_of(n["number"]) for n in re.finditer(sentences.number_pattern(), typed.shape)]
    if named and numbers_used == len(numbers):
        return Heard(with_values(sheet, named, rules))
    if numbers_used + 1 == len(numbers) and (rest := _value_of_the_rest(typed, matches)):
        return Heard(with_values(sheet, dict.fromkeys(STATS, rest) | values_so_far(sheet) | named, rules))
    if named and len(values_so_far(sheet) | named) < len(STATS):  # What was not understood is asked for next.
        # Where numbers come first, an unknown word may have paired them with the wrong names.
        return Heard(with_values(sheet, named, rules), sure=not typed.shape[0].isdigit())
    in_order = not named and len(numbers) == len(STATS) and not re.search(r"[0-9]\.[0-9]|-", typed.shape)
    values = numbers if in_order else parts.read_values(patterns.without_leading("giving", typed))
    return Heard(with_values(sheet, dict(zip(STATS, values, strict=True)), rules))


def _stat_named(raw: str) -> Stat | None:
    typed = _respelled(Typed.of(raw))
    return next((stat for stat in STATS if patterns.is_one_of(stat, typed)), None)


def _with_the_rest(sheet: Sheet, stat: Stat, rules: HouseRules) -> Sheet:
    """Unchanged unless the other five are chosen, and what they leave is a value that it may have."""
    others = [value for each, value in values_so_far(sheet).items() if each != stat]
    left = CREATION_POINTS - sum(others)
    fits = len(others) == len(STATS) - 1 and LOWEST <= left <= rules.cap
    return with_values(sheet, {stat: left}, rules) if fits else sheet


def swapped_values(sheet: Sheet, raw: str) -> Sheet | None:
    values = values_so_far(sheet)
    stats = [stat for stat in map(_stat_named, utterances.swapped(raw)) if stat and stat in values]
    if len(stats) != 2:
        return None
    one, other = stats
    values[one], values[other] = values[other], values[one]
    return replace(sheet, values=tuple(values.get(stat, UNSET) for stat in STATS))


def gives_values(raw: str) -> bool:
    """Whether it can only be about the characteristics, whatever was asked."""
    typed = sentences.sentence(raw)
    return bool(_named_values(typed)[0] or _steps(typed)) or len(sentences.only_numbers(raw)) == len(STATS)


def _respelled(typed: Typed) -> Typed:
    """With "dexterty" and the like put right."""

    def nearest(word: re.Match[str]) -> str:
        return next(iter(difflib.get_close_matches(word[0], STATS, n=1, cutoff=0.8)), word[0])

    shape = re.sub("[a-z]{5,}", nearest, typed.shape)
    return typed if shape == typed.shape else Typed(shape, shape)


def _any_stat() -> str:
    return f"(?:{'|'.join(map(patterns.any_of, STATS))})"


def _steps(typed: Typed) -> dict[Stat, int]:
    """How far "willpower +1, logic -1" moves each. In a longer list, a dash only leads to the value."""
    up, down, unit = map(patterns.any_of, ("dice-more", "dice-fewer", "unit"))
    step = rf"(?P<name>{_any_stat()}) ?(?:\+|{up}|(?P<down>-|{down})) ?(?P<by>[0-9])(?: ?{unit})?"
    matches = list(re.finditer(step, typed.shape))
    if len(matches) > 2 or re.sub(rf"{step}|{patterns.any_of('and')}", "", typed.shape).strip(" ,"):
        return {}
    return {
        stat: -int(match["by"]) if match["down"] else int(match["by"])
        for match in matches
        if (stat := _stat_named(match["name"]))
    }


def _named_values(typed: Typed) -> tuple[dict[Stat, int], list[re.Match[str]]]:
    """And a match for each number that gives them: in "logic and willpower 3", one gives two."""
    number, equals, go_to = sentences.number_pattern(), *map(patterns.any_of, ("equals", "dice-go-to"))
    name, hedge = _any_stat(), patterns.any_of("hedge")
    names = rf"(?P<names>{name}(?: ?(?:,|{patterns.any_of('and')})? ?{name})*)"
    name_first = rf"{names}(?:[ :=(]|{equals}|{hedge}){{0,12}}{number}(?!\.[0-9])"
    number_first = rf"(?<![0-9.]){number} ?(?:{go_to} ?)?{names}"
    matches = max((list(re.finditer(each, typed.shape)) for each in (name_first, number_first)), key=len)
    values = {
        stat: sentences.value_of(match["number"])
        for match in matches
        for stat in STATS
        if re.search(patterns.any_of(stat), match["names"])
    }
    return values, matches


def _value_of_the_rest(typed: Typed, named: list[re.Match[str]]) -> int | None:
    """Only a number that is given to the rest, and to nothing else."""
    left = typed.shape
    for each in reversed(named):
        left = f"{left[: each.start()]},{left[each.end() :]}"
    # The number may belong to a characteristic that was not understood. "Will be" names none.
    if re.search(rf"{_any_stat()}(?! (?:all )?be )", left):
        return None
    rest, go_to, equals = map(patterns.any_of, ("the-rest", "dice-go-to", "equals"))
    number = sentences.number_pattern()
    match = re.search(rf"{rest}[^0-9,]{{0,12}}?{number}", left) or re.search(
        rf"{number}s?(?: |{go_to}|{equals}){{0,6}}{rest}(?: ?[,.;。]| ?$)", left
    )
    return sentences.value_of(match["number"]) if match else None


def by_category(raw: str) -> list[tuple[Category, str]]:
    """The parts of "physically strong, mentally calm". Empty unless it begins with such a label."""
    labels = "|".join(f"(?P<{each}>{patterns.any_of(f'category-{each}')})" for each in CATEGORIES)
    signed = "|".join(
        patterns.any_of(name)
        for name in ("feature-is", "feature-opening", "feature-positive", "feature-negative")
    )
    # A bare word is no label: Social butterfly, 精神好.
    label = re.compile(rf"(?:{labels}) ?(?::|{patterns.any_of('feature-is')}|(?=[-+]|{signed}))")
    (_, before), *sections = Typed.of(raw).sections(label)
    named: dict[str, Category] = {category: category for category in CATEGORIES}
    return [] if before.strip() else [(named[key], text.strip(" ,.;。\n").text) for key, text in sections]


def hear_features(sheet: Sheet, raw: str, category: Category) -> Heard[Sheet]:
    with suppress(Refusal):
        written = parts.read_features(Typed.of(raw), category)
        return Heard(editing.with_new_features(sheet, written))
    typed = sentences.sentence(raw)
    kinds = "|".join(patterns.any_of(f"feature-{kind}") for kind in KINDS)
    clauses = typed.split(rf"{patterns.any_of('but')}|(?<= )(?=[+-]|(?:{kinds}) ?:)")
    halves = typed.split(patterns.any_of("but"))
    is_contrast = [len(_feature_pieces(half)) for half in halves] == [1, 1]
    features, incomplete = [], []
    for kind, name in (signed for clause in clauses for signed in _signed_list(clause)):
        if kind:
            features.append(Feature(limits.name(name.text), category, kind))
        else:
            incomplete.append(name)
    limits.at_most("features", len(incomplete), limits.LIST)
    sure = len(incomplete) <= len(KINDS) and not any(map(sentences.sounds_like_talk, incomplete))
    was_blank = not any(each.category == category for each in sheet.features)
    sheet, unsigned = editing.with_new_features(sheet, features), []
    is_alone = not features and len(incomplete) == 1
    for name in incomplete:
        if sure and (kind := _evident_kind(name, editing.missing_kinds(sheet, category), is_alone=is_alone)):
            sheet = editing.with_new_features(sheet, [Feature(limits.name(name.text), category, kind)])
        else:
            unsigned.append(limits.name(name.text))
    missing = editing.missing_kinds(sheet, category)
    if is_contrast and sure and was_blank and len(unsigned) == len(missing) == 1:
        return Heard(editing.with_new_features(sheet, [Feature(unsigned[0], category, missing[0])]))
    return Heard(sheet, tuple(unsigned), sure, opposed=is_contrast and len(unsigned) == len(KINDS))


def _evident_kind(name: Typed, missing: list[FeatureKind], *, is_alone: bool) -> FeatureKind | None:
    """By its words, or as the answer to "Now a negative one". It never displaces a feature."""
    for kind in reversed(KINDS):  # "Not good" holds "good".
        cue = patterns.any_of(f"plainly-{kind}")
        if match := re.search(cue, name.shape):
            others = name.without(*match.span())
            is_mixed = kind == "negative" and patterns.mentions("plainly-positive", others)
            is_plain = not (
                is_mixed or patterns.mentions("turns-the-sign", name if kind == "positive" else others)
            )
            return kind if is_plain and kind in missing else None
    was_asked_for = is_alone and len(missing) == 1 and not sentences.sounds_like_a_sentence(name)
    return missing[0] if was_asked_for else None


def _signed_list(clause: Typed) -> Iterator[tuple[FeatureKind | None, Typed]]:
    """A label holds for the whole list after it, as in "positive: calm, quick"."""
    labelled: FeatureKind | None = None
    for piece in _feature_pieces(clause):
        kind, name = _signed(piece)
        if kind:
            labelled = kind if ":" in piece.shape else None
        yield kind or labelled, name


def _feature_pieces(clause: Typed) -> list[Typed]:
    """A label and its feature stay together, though a space parts them in Chinese."""
    pieces = sentences.listed(clause)
    return [clause] if len(pieces) == len(KINDS) and kind_named(pieces[0].text) else pieces


def _signed(piece: Typed) -> tuple[FeatureKind | None, Typed]:
    for kind, sign in zip(KINDS, "+-", strict=True):
        if piece.shape.startswith(sign):
            return kind, piece[1:].strip()
        label = patterns.any_of(f"feature-{kind}")
        whose, equals = patterns.any_of("whose"), patterns.any_of("feature-is")
        opening = rf"{whose}? ?{label} ?(?:{equals}|:|(?<![a-z] )(?![a-z]))"
        if (match := re.match(opening, piece.shape)) and (name := piece[match.end() :].strip(" :")):
            return kind, patterns.without_leading("feature-opening", name)
        if match := re.search(rf"\((?:{label}|\{sign})\)$", piece.shape):
            return kind, patterns.without_leading("feature-opening", piece[: match.start()].strip())
    return None, patterns.without_leading("feature-opening", piece)


def _choice(raw: str) -> Typed:
    """The one word of "it's negative, of course"."""
    return patterns.without_trailing(
        "certainly", patterns.without_leading("certainly", sentences.sentence(raw))
    )


def kind_answered(raw: str) -> FeatureKind | None:
    """A reason may follow it. After a bare label and a space comes a feature instead: 缺點 路痴."""
    first, *others = sentences.clauses(Typed.of(raw)) or [Typed.of(raw)]
    is_label = others and _choice(first.text).text == first.text and raw[len(first.text) :][:1].isspace()
    return kind_named(raw) or (None if is_label else kind_named(first.text))


def kind_named(raw: str) -> FeatureKind | None:
    typed = _choice(raw)
    signs = dict(zip("+-", KINDS, strict=True))
    named = (kind for kind in KINDS if patterns.is_one_of(f"feature-{kind}", typed))
    return signs.get(typed.shape) or next(named, None)


def category_named(raw: str) -> Category | None:
    typed = patterns.without_trailing("category-closing", _choice(raw))
    return next((each for each in CATEGORIES if patterns.is_one_of(each, typed)), None)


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


def hear_traumas(sheet: Sheet, raw: str) -> Heard[Sheet]:
    """It adds to those that they have."""
    if not any(patterns.mentions(category, Typed.of(raw)) for category in CATEGORIES):
        return _told_with_category(sheet, raw) or _without_category(sheet, raw)
    try:
        written = parts.read_traumas(Typed.of(raw))
    except Refusal as refusal:
        if refusal.phrase.key != "eotw-read-trauma":
            raise
        return _told_with_category(sheet, raw) or _without_category(sheet, raw)
    return Heard(with_more_traumas(sheet, written))


def _told_with_category(sheet: Sheet, raw: str) -> Heard[Sheet] | None:
    """ "Physically I have asthma", or "insomnia, mental I guess"."""
    told = by_category(raw)
    whole = sentences.sentence(raw)
    *before, last = sentences.clauses(whole) or [whole]
    if not told and before and (category := category_named(last.text)):
        told = [(category, whole.text[: whole.text.rfind(last.text)].strip(" ,，"))]
    new = tuple(
        new_trauma(patterns.without_leading("trauma-opening", Typed.of(name)).text, category)
        for category, name in told
    )
    return Heard(with_more_traumas(sheet, new)) if new else None


def _without_category(sheet: Sheet, raw: str) -> Heard[Sheet]:
    # People tell a trauma in sentences, so neither a comma nor "and" starts another.
    told = (sentences.sentence(each) for each in re.split("[、;；\n]", raw) if each.strip())
    names = tuple(limits.name(patterns.without_leading("trauma-opening", each).text) for each in told)
    return Heard(sheet, names[: limits.LIST])


def with_more_traumas(sheet: Sheet, new: tuple[Trauma, ...]) -> Sheet:
    named_again = {(each.category, fold(each.name)) for each in new if each.name}
    kept = (each for each in sheet.traumas if (each.category, fold(each.name)) not in named_again)
    return editing.with_new_traumas(sheet, (*kept, *new))


def new_trauma(name: str, category: Category) -> Trauma:
    return Trauma(limits.name(name), category, CREATION_SEVERITY, private=True)


def sounds_like_a_trauma(raw: str) -> bool:
    return patterns.mentions("trauma-cue", Typed.of(raw))


def changed_feature(sheet: Sheet, feature: Feature, raw: str) -> Sheet:
    """With its new sign, or its new name."""
    sign, name = _signed(sentences.sentence(raw))
    kind = kind_named(raw)
    new = (
        replace(feature, kind=kind)
        if kind
        else Feature(limits.name(name.text), feature.category, sign or feature.kind)
    )
    return editing.with_new_features(without(sheet, feature), [new])


def refilled_slot(sheet: Sheet, raw: str, category: Category) -> Sheet | None:
    """ "Change my physical weakness to bad knees"."""
    said = utterances.classify(raw)
    for kind in KINDS if said.kind == "change" else ():
        slot = rf"{patterns.any_of(category)}[ 的]?{patterns.any_of(f'feature-{kind}')}"
        if re.fullmatch(slot, Typed.of(said.target).shape):
            return editing.with_new_features(sheet, [Feature(limits.name(said.text), category, kind)])
    return None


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
    return hear_equipment(without(sheet, gear), f"{gear.name} {raw}" if is_rating else raw).sheet


def changed_trauma(sheet: Sheet, trauma: Trauma, raw: str) -> Sheet:
    """With its new category, or its new text."""
    category = category_named(raw)
    new = replace(trauma, category=category) if category else replace(trauma, name=limits.name(raw))
    return with_more_traumas(without(sheet, trauma), (new,))


def without(sheet: Sheet, unwanted: Feature | Gear | Trauma) -> Sheet:
    return replace(
        sheet,
        features=tuple(each for each in sheet.features if each is not unwanted),
        equipment=tuple(each for each in sheet.equipment if each is not unwanted),
        traumas=tuple(each for each in sheet.traumas if each is not unwanted),
    )
