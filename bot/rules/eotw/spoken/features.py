"""Features and their signs, as people say them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from bot import limits
from bot.errors import Refusal
from bot.reading.talk import patterns, sentences, utterances
from bot.reading.talk.sentences import Heard
from bot.reading.text import Typed
from bot.rules.eotw import editing
from bot.rules.eotw.sheet import (
    CATEGORIES,
    KINDS,
    Category,
    Feature,
    FeatureKind,
    Sheet,
)
from bot.rules.eotw.text import parts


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


def changed_feature(sheet: Sheet, feature: Feature, raw: str) -> Sheet:
    """With its new sign, or its new name."""
    sign, name = _signed(sentences.sentence(raw))
    kind = kind_named(raw)
    new = (
        replace(feature, kind=kind)
        if kind
        else Feature(limits.name(name.text), feature.category, sign or feature.kind)
    )
    return editing.with_new_features(editing.without(sheet, feature), [new])


def refilled_slot(sheet: Sheet, raw: str, category: Category) -> Sheet | None:
    """ "Change my physical weakness to bad knees"."""
    said = utterances.classify(raw)
    for kind in KINDS if said.kind == "change" else ():
        slot = rf"{patterns.any_of(category)}[ 的]?{patterns.any_of(f'feature-{kind}')}"
        if re.fullmatch(slot, Typed.of(said.target).shape):
            return editing.with_new_features(sheet, [Feature(limits.name(said.text), category, kind)])
    return None
