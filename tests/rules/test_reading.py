"""Names, changes and files. Each gives the clean result, or a refusal that names the cause."""

import json

import pytest

from bot import limits
from bot.app import GAMES
from bot.cogs.characters.parts import Formats
from bot.errors import Refusal
from bot.reading import files, names
from bot.reading.numerals import Change, read_change
from bot.rules.risus import editing
from bot.rules.risus import sheet as risus

RISUS = GAMES[0][Formats]


@pytest.mark.parametrize(
    ("typed", "change"),
    [
        ("－１", Change("-", 1)),
        ("−1", Change("-", 1)),
        ("＋２", Change("+", 2)),
        ("＝３", Change("=", 3)),
    ],
)
def test_changes(typed, change):
    assert read_change(typed) == change


NAMES = [
    (name, name)
    for name in ("鋼鐵嘎", "Retired Viking", "浪人劍客", "浪人刀客", "殭屍 1", "殭屍 10", "Salt, Pepper")
]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("钢铁嘎", "鋼鐵嘎"),
        ("viking", "Retired Viking"),
        ("劍客", "浪人劍客"),
        ("浪人劍客 (3/3)", "浪人劍客"),
        ("殭屍１", "殭屍 1"),
    ],
)
def test_a_name_matches_when_only_one_fits(typed, found):
    assert names.find(typed, NAMES) == found


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("浪人", "name-ambiguous"),
        ("Retierd Viking", "name-near"),
        ("zzz", "name-unknown"),
        (" ", "name-unknown"),
    ],
)
def test_a_name_is_never_guessed(typed, key):
    with pytest.raises(Refusal, match=key):
        names.find(typed, NAMES)


@pytest.mark.parametrize(
    ("typed", "stored"),
    [("Gorm's", "Gorm’s"), ('"Ace"', "“Ace”"), *((f"約翰{dot}史密斯", "約翰·史密斯") for dot in "‧・．.")],
)
def test_a_name_matches_across_quotes_and_dots(typed, stored):
    assert names.find(typed, [*NAMES, (stored, stored)]) == stored


def test_two_traits_that_differ_only_in_a_quote_stay_apart():
    plain, curly = risus.Trait("Gorm's", 3, 1), risus.Trait("Gorm’s", 2, 2)
    sheet = risus.Sheet("A", traits=(plain, curly))
    assert read_file(RISUS.write_file(sheet).encode()) == sheet
    assert editing.with_traits(sheet, [curly, risus.Trait("Gorm's", 3, 3)]).traits == (curly, plain)
    assert names.find("Gorm’s", [(trait.name, trait) for trait in sheet.traits]) == curly


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("姓名：約翰‧史密斯\n[劍術4]", "cp950"),
        ("姓名：小猫\n[爬树4]", "gbk"),
        ("BM the Great\nSword 3", "utf-8"),
        ("Name: Renée\nClichés: Café (3)", "utf-8"),
    ],
)
def test_a_short_text_keeps_its_characters(text, encoding):
    assert files.decode(text.encode(encoding)) == text


def test_a_list_of_names_may_hold_one_with_a_comma():
    assert names.find_several("viking、salt, pepper，劍客,viking,", NAMES) == [
        "Retired Viking",
        "Salt, Pepper",
        "浪人劍客",
    ]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("rat 1, rat 2 and rat king", "Rat 1|Rat 2|Rat King"),
        ("rat 1, AND sandy&king", "Rat 1|Sandy|Rat King"),
        ("salt and pep and sandy", "Salt and Pepper|Sandy"),
        ("rat 1, and ,rat 2", "Rat 1|Rat 2"),
        ("店長和和尚跟Sandy", "店長|和尚|Sandy"),
        ("和尚 與 店長", "和尚|店長"),
    ],
)
def test_a_list_of_names_may_say_and(typed, meant):
    options = [
        (name, name) for name in ("Rat 1", "Rat 2", "Rat King", "Sandy", "Salt and Pepper", "和尚", "店長")
    ]
    assert names.find_several(typed, options) == meant.split("|")
    with pytest.raises(Refusal, match="name-one-at-a-time"):
        names.find(typed, options)


def test_repeated_names_stay_distinguishable():
    assert names.distinct(["A", "A", "A #2", "A"]) == ["A", "A #3", "A #2", "A #4"]


CLEAN = json.dumps(
    {"game": "risus", "name": "阿良", "traits": [{"name": "浪人劍客", "dice": 3}]},
    ensure_ascii=False,
    indent=1,
)


def read_file(data):
    return RISUS.read_file(files.read_json(files.decode(data)))


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n\r\n").encode(),
        *(CLEAN.encode(encoding) for encoding in ("utf-16", "utf-16-le", "utf-16-be", "cp950")),
        f"A stray \0\n{CLEAN}".encode(),
        f"\n阿良的角色卡\n{CLEAN}".encode(),
        f"```json\n{CLEAN}\n```".encode(),
        CLEAN.replace('"name"', '"Name"').replace('"dice": 3', '"DICE": "3"').encode(),
    ],
)
def test_a_file_saved_another_way_is_the_same_file(data):
    assert read_file(data) == risus.Sheet("阿良", traits=(risus.Trait("浪人劍客", 3, 3),))


@pytest.mark.parametrize(
    ("data", "key", "says"),
    [
        (CLEAN.replace('"阿良",', '"阿良"').encode(), "file-broken-json", {"line": 4}),
        (CLEAN.replace('"game"', '"format": 2, "game"').encode(), "file-newer-format", {}),
        (CLEAN.replace("3", "2.5").encode(), "file-wants-number", {"key": "traits[0].dice"}),
        (CLEAN.replace("3", "true").encode(), "file-wants-number", {}),
        (CLEAN.replace('"dice": 3', '"dice": 3, "current": 4').encode(), "file-wants-number", {"high": 3}),
        (CLEAN.replace('"dice": 3', '"dice": 3, "Dice": 5').encode(), "file-repeated-key", {}),
        (CLEAN.replace("traits", "treats").encode(), "file-missing-key", {"key": "traits"}),
        (f"[{CLEAN}]".encode(), "file-not-one-character", {}),
        (b'{"a":' * 40_000, "file-not-one-character", {}),
        (CLEAN.replace("阿良", "Renée").replace("浪人劍客", "Café").encode("cp1252"), "file-encoding", {}),
        (b"\x89PNG\r\n\x1a\n", "file-picture", {}),
        (b" " * (limits.FILE_BYTES + 1), "file-too-big", {}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, key, says):
    with pytest.raises(Refusal, match=key) as raised:
        read_file(data)
    assert says.items() <= raised.value.phrase.args.items()


def test_what_no_database_takes_is_dropped_from_a_name():
    assert read_file(CLEAN.replace("阿良", r"阿\u0000\ud800良").encode()).name == "阿良"


def test_a_sheet_whose_description_quotes_json_is_still_text():
    assert files.read_json('Name: Robot\nDescription: It says\n{"beep": 1}\n[Logic 3]') is None
