"""A cast's text, as GMs type it."""

from dataclasses import astuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot import i18n
from bot.cogs.cast import reading
from bot.cogs.cast.casts import require_room, write_cast
from bot.errors import Refusal
from bot.rules import eotw, risus
from bot.rules.eotw.npcs import read_npc as eotw_npc
from bot.rules.eotw.sheet import Npc
from bot.rules.risus.npcs import read_npc as risus_npc

TITLE, NOTE, DRUNK = "# Bar brawl", "> They back off.", "Drunk ×3: Haymaker 2"
OWNER, SECRET = "Owner: Cleaver 5, Sharp tongue 3", "> The killer: afraid of fire."


def read_cast(text, read_npc):
    return reading.read_cast(text, read_npc).encounters


def roles_in(encounter):
    return [astuple(role)[1:-2] for role in encounter.roles]


def refusal(text, read_npc=risus_npc):
    with pytest.raises(Refusal) as refused:
        read_cast(text, read_npc)
    return i18n.plain(refused.value.phrase, "en")


@pytest.mark.parametrize(
    ("name", "count", "ally", "spellings"),
    [
        (
            "Drunk",
            3,
            False,
            "Drunk ×3|Drunk x3|Drunk X 3|Drunk *3|Drunk*3|Drunk×3|Drunk ｘ３|Drunk ✖️3|Drunk (x3)",
        ),
        (
            "Drunk",
            3,
            False,
            "Drunk (3)|3x Drunk|3 × Drunk|3 Drunk|**Drunk** x3|- Drunk x3|1. Drunk x3 (enemy)",
        ),
        (
            "殭屍",
            12,
            False,
            "殭屍x12|殭屍＊１２|殭屍　Ｘ12|殭屍12隻|12隻殭屍|殭屍（12隻）|殭屍 ×12隻|‧殭屍×12",
        ),
        ("Cop", 2, True, "Cop x2 (ally)|Cop (Ally) x2|Cop (x2, ally)|[ally] Cop x2|Cop x2 ally|Cop x2, ally"),
        ("店員", 1, True, "店員（友方）|店員(友軍)|【友方】店員|店員，友方"),
        *((name, 1, False, name) for name in ("Max 3", "Rex2", "Guard 2", "Sally", "Old friend", "T-800")),
        *((name, 1, False, name) for name in ("Cook (drunk)", "007", "3 號警衛", "3人組", "Mr. X", "Xenos")),
        ("Xenos", 3, False, "3 Xenos|Three Xenos|Xenos (three)"),
        ("野狗", 2, False, "野狗 兩隻|野狗兩隻|兩隻野狗|野狗（兩條）|兩頭 野狗|野狗 二 隻"),
        ("狗", 25, False, "二十五隻狗|狗二十五隻"),
        ("警察", 12, True, "警察 十二人（友方）|十二名警察（友方）|警察（十二位，友方）"),
        *((name, 1, False, name) for name in ("Two Face", "三人樂團", "三頭地獄犬", "第二十三名", "張三")),
    ],
)
def test_names_counts_and_sides(name, count, ally, spellings):
    for spelling in spellings.split("|"):
        (read,) = read_cast(f"# A\n{spelling}：Fist 2", risus_npc)
        assert roles_in(read) == [(name, "Fist 2", count, ally, "")], spelling


@pytest.mark.parametrize(
    "line",
    [
        "Cop: Fist 2 x3 (ally)",
        "Cop: Fist 2, ally, ×3",
        "Cop x3: Fist 2（友方）",
        "Cop x3 (ally) Fist 2",
        "Cop (ally) x3 - Fist 2",
        "**Cop x3 (ally):** Fist 2",
    ],
)
def test_marks_after_the_stats_or_with_no_colon(line):
    assert roles_in(*read_cast(f"# A\n{line}", risus_npc)) == [("Cop", "Fist 2", 3, True, "")]


@pytest.mark.parametrize(
    "lines",
    [
        ["\ufeff＃Bar brawl\r", "＞They back off.\r", "", DRUNK, "\t" + OWNER, "  " + SECRET],
        ["```md", TITLE, NOTE, DRUNK, OWNER, SECRET + "```"],
        ["# My campaign", "## Bar brawl ##", NOTE, ">", "* " + DRUNK, "* " + OWNER, "  - " + SECRET, "---"],
        ["【Bar brawl】", NOTE, DRUNK, f"{OWNER} {SECRET}"],
        ["**Bar brawl**", NOTE, DRUNK, OWNER, SECRET],
        ["\\" + TITLE, "\\" + NOTE, "Drunk \\*3: Haymaker 2", OWNER, "\\" + SECRET],
    ],
)
def test_layouts(lines):
    (read,) = read_cast("\n".join(lines), risus_npc)
    assert (read.title, read.note) == ("Bar brawl", "They back off.")
    assert roles_in(read) == [
        ("Drunk", "Haymaker 2", 3, False, ""),
        ("Owner", "Cleaver 5, Sharp tongue 3", 1, False, "The killer: afraid of fire."),
    ]


@pytest.mark.parametrize(
    ("stats", "values", "npc"),
    [
        ("2，傷害 1，上限 3", "222222", Npc(1, 0, 3)),
        ("２、伤害：１、压力上限３。", "222222", Npc(1, 0, 3)),
        ("2 傷害1 防具2", "222222", Npc(1, 2)),
        ("3 2 4 3 2 2，防具 1", "324322", Npc(0, 1)),
        ("324322 (DMG +2, armour=1)", "324322", Npc(2, 1)),
        ("damage 1, stats 3/2/4/3/2/2, stress limit 3", "324322", Npc(1, 0, 3)),
        ("3, 2 damage, 1 armor", "333333", Npc(2, 1)),
        ("dex 3 vit 2, damage 2, armour 1, limit 4", "321111", Npc(2, 1, 4)),
        ("敏捷2 活力4，傷害２", "241111", Npc(2)),
        ("3,2,4,3,2,2 damage 1", "324322", Npc(1)),
        ("敏捷3 活力2 邏輯4 意志3 魅力2 共感2 上限5", "324322", Npc(limit=5)),
        ("Dex (3), Vit (2), Log (4), Wil (3), Cha (2), Emp (2)", "324322", Npc()),
    ],
)
def test_an_end_of_the_world_npc(stats, values, npc):
    assert eotw_npc("Z", stats) == eotw.Sheet("Z", tuple(map(int, values)), npc=npc)


def test_a_risus_npc():
    traits = (risus.Trait("菜刀", 5, 5), risus.Trait("毒舌", 3, 3))
    assert risus_npc("老闆", "菜刀５、毒舌 3") == risus.Sheet("老闆", traits=traits)


@pytest.mark.parametrize(
    ("text", "read_npc", "line", "cause"),
    [
        ("\nDrunk: Fist 2", risus_npc, 2, "Start with the encounter's title"),
        ("# A\n\nHe is the killer", risus_npc, 3, "A note starts with >"),
        ("# A\nSecret: is the killer", risus_npc, 2, "for a note"),
        ("# A\nOwner:\n> Cooks.", risus_npc, 2, "on the lines just below"),
        ("# A\nOwner: Fist 16", risus_npc, 2, "15"),
        ("# A\nx3: Fist 2", risus_npc, 2, "name"),
        ("# A\nRat x0: Bite 1", risus_npc, 2, "1 to 60"),
        ("# A\n2x Rat x3: Bite 1", risus_npc, 2, "how many twice"),
        ("# A\nRat x40: Bite 1\nBat x21: Bite 1", risus_npc, 3, "61 NPCs"),
        ("# A\nRat: Bite 1\n# ａ\nBat: Bite 1", risus_npc, 3, "this title too"),
        ("# A\n# B\nRat: Bite 1", risus_npc, 1, "Delete"),
        ("# A\n> " + "n" * 600 + "\n> " + "n" * 600, risus_npc, 3, "1000"),
        ("# A\n" + "x3 " * 50_000, risus_npc, 2, "2000"),
        ("# A\nZ: 3 2 4", eotw_npc, 2, "one value or six"),
        ("# A\nZ: 2, slow", eotw_npc, 2, "Other words go in a note"),
        ("# A\nZ: 2, armor 3", eotw_npc, 2, "0 to 2"),
        ("# A\nZ: 2, damage 1, dmg 2", eotw_npc, 2, "a second time"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_names_the_line_and_the_cause(text, read_npc, line, cause):
    problem = refusal(text, read_npc).splitlines()[1]
    assert problem.startswith(f"Line {line}, ")
    assert cause in problem.partition("”: ")[2].replace("1,000", "1000").replace("2,000", "2000")


def test_the_first_five_bad_lines_are_named_at_once():
    assert [line[:6] for line in refusal("# A\n" + "Oops!\n" * 9).splitlines()[1:]] == [
        f"Line {number}" for number in range(2, 7)
    ]


def test_the_limits_of_a_cast():
    def cast(encounters, note=""):
        return "".join(f"# E{number}\n" + f"Rat: Bite 1\n{note}" * 60 for number in range(encounters))

    require_room(read_cast(cast(50), risus_npc))
    assert "the limit is 50" in refusal(cast(51))
    with pytest.raises(Refusal, match="cast-too-big"):
        require_room(read_cast(cast(5, f"> {'n' * 900}\n"), risus_npc))


PIECES = [
    "Rat",
    "鼠",
    " ",
    "x",
    "×",
    "*",
    "2",
    "(",
    ")",
    "ally",
    "友方",
    ">",
    "#",
    "-",
    "\\",
    ",",
    "隻",
    "1. ",
    "`",
]
SCRAPS = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)


@pytest.mark.slow
@settings(max_examples=200)
@given(SCRAPS, SCRAPS, SCRAPS, SCRAPS)
def test_whatever_is_read_is_written_so_that_it_reads_back(title, name, after, note):
    try:
        cast = read_cast(f"# A{title}\n{name}: Bite 1{after}\n> {note}", risus_npc)
    except Refusal:
        return
    assert read_cast(write_cast(cast), risus_npc) == cast
