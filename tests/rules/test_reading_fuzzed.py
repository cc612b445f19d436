"""Any text gives a sheet or a refusal, and any sheet reads back as it was written."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot import limits
from bot.app import GAMES
from bot.cogs.characters.parts import Formats
from bot.errors import Refusal
from bot.i18n import LANGUAGES
from bot.reading import files, names
from bot.rules.eotw import sheet as eotw
from bot.rules.risus import sheet as risus

RISUS, EOTW = (game[Formats] for game in GAMES[:2])


PIECES = [
    *'[]()【】（）,、;:：+-−*>#\\ \n.0123457９aZ劍客`{"',
    "Name:",
    "描述：",
    "特徵:",
    "(召喚)",
    "summon",
    "Physical:",
    "mental",
    "Traumas:",
    "Equipment:",
    "damage 1",
    "骰+2",
    "(public)",
    "(physical)",
    "||",
    "```",
    "\t",
    "Logic 3",
    "none",
    "無",
    "精神創傷：",
    "[Traumas]",
    "(+2)",
    "severity 1",
    "/",
    "×",
    "3 2 4 3 2 2",
    "引用︰",
    "**",
    "Traits",
    "獎勵道具：",
    "; source:",
    "•",
    *"→=●○★☐║①x",
    "[b]",
    "[/b]",
    "once per game",
]


awkward = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)


def is_name(text):
    try:
        return limits.name(text) == text
    except Refusal:
        return False


name = awkward.map(limits.one_line).filter(is_name)


category = st.sampled_from(eotw.CATEGORIES)


trait = st.builds(
    lambda n, d, note, s: risus.Trait(n, d, d, note, s),
    name,
    st.integers(1, 15),
    awkward.map(limits.note),
    st.booleans(),
)


notes = awkward.map(limits.note)
uses = st.none() | st.integers(0, 9)
item = st.builds(
    risus.new_item,
    name,
    st.sampled_from(["bonus", "reroll", "other"]),
    st.none(),
    uses,
    notes,
    notes,
    st.integers(0, 2),
)


risus_sheets = st.builds(
    risus.Sheet,
    name,
    awkward.map(limits.description),
    traits=st.lists(trait, min_size=1, max_size=3, unique_by=lambda t: names.fold(t.name)).map(tuple),
    items=st.lists(item, max_size=2).map(tuple),
)


eotw_sheets = st.builds(
    eotw.Sheet,
    name,
    st.tuples(*[st.integers(1, 5)] * 6),
    features=st.lists(st.builds(eotw.Feature, name, category, st.sampled_from(eotw.KINDS)), max_size=3).map(
        lambda features: tuple(sorted(features, key=lambda f: eotw.CATEGORIES.index(f.category)))
    ),
    equipment=st.lists(
        st.builds(
            eotw.new_gear, name, st.integers(-4, 2), *[st.integers(0, 2)] * 3, st.none() | st.integers(0, 12)
        ),
        max_size=3,
    ).map(tuple),
    traumas=st.lists(
        st.builds(eotw.Trauma, name | st.just(""), category, st.integers(1, 3), st.booleans()), max_size=3
    ).map(tuple),
    unplaced=st.lists(st.builds(eotw.Unplaced, name | st.just(""), name), max_size=2).map(tuple),
)


@pytest.mark.slow
@settings(max_examples=250)
@given(
    st.tuples(st.just(RISUS), risus_sheets) | st.tuples(st.just(EOTW), eotw_sheets),
    st.sampled_from(LANGUAGES),
)
def test_what_is_exported_imports_back_equal(case, language):
    formats, sheet = case
    assert formats.read_file(files.read_json(formats.write_file(sheet))) == sheet
    text = formats.write_text(sheet, language)
    assert files.read_json(text) is None
    assert formats.read_text(text) == sheet


def read_every_way(text):
    sheets = []
    for formats in (RISUS, EOTW):
        with suppress(Refusal):
            formats.recognizes(text)
            fields = files.read_json(text)
            sheets.append((formats, formats.read_file(fields) if fields else formats.read_text(text)))
    return sheets


@settings(max_examples=300)
@given(
    st.sampled_from(["", "Name: A\n[B 3]", "Name: A\n324322\n"]),
    st.text() | st.lists(st.sampled_from(PIECES)).map("".join),
)
def test_any_text_gives_a_sheet_or_a_refusal(start, text):
    for formats, sheet in read_every_way(start + text):
        assert formats.read_file(files.read_json(formats.write_file(sheet))) == sheet
