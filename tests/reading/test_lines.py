"""Roll lines, as people type them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.reading.lines import Lexicon, Line, Name, after_prefix, read
from bot.rules.notation import is_notation


def check(subject, assets=(), **said):
    return Line(subject=subject, assets=assets, **said)


RONIN, SWORD = "浪人劍客", "Swordplay"
TRAITS = [
    RONIN,
    SWORD,
    "Good cook",
    "Ship's cook",
    "D20 Collector",
    "3D列印",
    "D6",
    "Pump Mechanic",
    "Agent 47",
]
ITEMS = ["幸運符", "Lucky Coin"]
STATS = ["敏捷", "意志力", "Logic", "Dexterity", "Willpower"]
ASSETS = ["手電筒", "跑得快", "Fast runner", "Phone", "Axe"]


def named(spellings):
    return tuple(Name(each, each) for each in spellings)


RISUS = Lexicon(named(TRAITS), named(ITEMS), ("attack", "defend", "heal", "help"), ("pump",))
GRIEF = Name("Old grief", "mental 1", whole_only=True)
EOTW = Lexicon(named(STATS), (*named(ASSETS), GRIEF), ("attack", "sprint"), ("push", "unarmed", "helpers"))


def line_of(text, lexicon):
    """Or the lines that it asks between."""
    reading = read(text, lexicon, like_dice=is_notation(text))
    return reading and ([line for _, line in reading.options] or reading.line)


def risus(text):
    return line_of(text, RISUS)


def eotw(text):
    return line_of(text, EOTW)


@pytest.mark.parametrize(
    "text",
    [
        "浪人劍客 泵1 難度2 我拔刀！",
        "浪人劍客泵1難度2我拔刀！",
        "浪人劍客　泵１　難度２　我拔刀！",
        "難度2 泵1 浪人劍客 我拔刀！",
        "浪人剑客，泵骰一顆，难度：二，我拔刀！",
        "劍客泵一難度二 我拔刀！",
        "我拔刀！浪人劍客 泵1 難度2",
        "浪人劍客 我拔刀！ 泵1 難度2",
        "我用「浪人劍客」判定 pump1 vs2 我拔刀！",
        "浪人劍客 (3/3) 泵 1 >=2\n我拔刀！",
        "劍 泵1 難度2 我拔刀！",
    ],
)
def test_one_check_in_many_spellings(text):
    assert risus(text) == check(RONIN, difficulty=2, pump=1, note="我拔刀！")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Swordplay pump 1 vs 2", check(SWORD, difficulty=2, pump=1)),
        ("roll sword, DC 2, pump one", check(SWORD, difficulty=2, pump=1)),
        ("SWORDPLAY+1-2", check(SWORD, plus=1, minus=2)),
        ("+1 Swordplay", check(SWORD, plus=1)),
        ("sword play +1d6 with my lucky coin", check(SWORD, ("Lucky Coin",), plus=1)),
        ("Swordplay coin vs 2", check(SWORD, ("Lucky Coin",), difficulty=2)),
        ("浪人劍客用幸運符難度2", check(RONIN, ("幸運符",), difficulty=2)),
        ("Swordplay coin toss first", check(SWORD, note="coin toss first")),
        ("Swordplay it's me vs 3 orcs", check(SWORD, note="it's me vs 3 orcs")),
        ("Swordplay it is 3 vs 2", check(SWORD, note="it is 3 vs 2")),
        ("Swordplay against the guard", check(SWORD, note="against the guard")),
        ("Swordplay vs 2 3 guards come", check(SWORD, difficulty=2, note="3 guards come")),
        ("Swordplay push", check(SWORD, note="push")),
        ("Swordplay I lunge (pump 1)", check(SWORD, pump=1, note="I lunge")),
        ("I try Swordplay on him, vs 2", check(SWORD, difficulty=2, note="I try Swordplay on him")),
        ("浪人劍客 加油", check(RONIN, note="加油")),
        ("浪人劍客 加一把勁", check(RONIN, note="加一把勁")),
        ("暗骰 浪人劍客", check(RONIN, secret=True)),
        ("sword I lunge", check(SWORD, note="I lunge")),
        ("good I taste it", check("Good cook", note="I taste it")),
        (
            "Swordplay attack pump 1 vs 2 take that",
            check(SWORD, difficulty=2, pump=1, note="attack take that"),
        ),
        ("浪人劍客攻擊難度2看招", check(RONIN, difficulty=2, note="攻擊 看招")),
        ("浪人劍客 難度2 骰子保佑", check(RONIN, difficulty=2, note="骰子保佑")),
        ("Swordplay - 1 vs 2", check(SWORD, difficulty=2, minus=1)),
        ("Swordplay - 3 guards come", check(SWORD, note="3 guards come")),
        ("good cook", check("Good cook")),
        ("Pump Mechanic pump 2", check("Pump Mechanic", pump=2)),
        ("Agent 47 vs 2", check("Agent 47", difficulty=2)),
        ("d20 collector", check("D20 Collector")),
        ("3d列印+1", check("3D列印", plus=1)),
        ("D6 vs 2", check("D6", difficulty=2)),
    ],
)
def test_risus_lines(text, line):
    assert risus(text) == line


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("敏捷 難度1 +1 勉強", check("敏捷", difficulty=1, plus=1, push=True)),
        ("敏捷難度1＋1勉強", check("敏捷", difficulty=1, plus=1, push=True)),
        ("勉強自己 意志檢定 −1", check("意志力", minus=1, push=True)),
        ("敏捷跑得快手電筒難度2衝啊", check("敏捷", ("跑得快", "手電筒"), difficulty=2, note="衝啊")),
        ("敏捷 難度1 勉強爬上去", check("敏捷", difficulty=1, note="勉強爬上去")),
        ("敏捷 我跳過去 勉強", check("敏捷", push=True, note="我跳過去")),
        ("敏捷 手電筒沒電了", check("敏捷", note="手電筒沒電了")),
        ("logic vs 2 push", check("Logic", difficulty=2, push=True)),
        ("logic vs 2 push I think hard", check("Logic", difficulty=2, push=True, note="I think hard")),
        (
            "logic vs 1 push racking my brain",
            check("Logic", difficulty=1, push=True, note="racking my brain"),
        ),
        ("dex push the door", check("Dexterity", note="push the door")),
        ("dex +Fast runner, phone and axe", check("Dexterity", ("Fast runner", "Phone", "Axe"))),
        ("will old grief difficulty 0", check("Willpower", ("mental 1",), difficulty=0)),
        ("will grief", check("Willpower", note="grief")),
    ],
)
def test_end_of_the_world_lines(text, line):
    assert eotw(text) == line


@pytest.mark.parametrize(
    "text",
    [
        "",
        "hello",
        "I love my Swordplay",
        "good morning",
        "你好",
        "人呢",
        "d6",
        "d6+1",
        "d20",
        "47",
        "2d6 Swordplay",
        "3+1d6 Swordplay",
        "pump 1",
    ],
)
def test_talk_and_notation_are_no_check(text):
    assert risus(text) is None


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("Swordplay pump 1.5", "line-needs-number"),
        ("Swordplay vs", "line-needs-number"),
    ],
)
def test_what_is_unclear_is_refused(text, key):
    with pytest.raises(Refusal) as refused:
        risus(text)
    assert refused.value.phrase.key == key


@pytest.mark.parametrize(
    ("text", "field", "answers"),
    [
        ("Swordplay vs 2 vs 3", "difficulty", [2, 3]),
        ("Swordplay pump 2 no wait pump 1", "pump", [2, 1]),
        ("cook vs 2", "subject", ["Good cook", "Ship's cook"]),
        ("Swordplay pump", "pump", [1, 2, 3, 0]),
        ("浪人劍客 泵 難度2", "pump", [1, 2, 3, 0]),
        ("浪人劍客3 泵1", "difficulty", [3, None, None]),
    ],
)
def test_what_is_in_doubt_is_asked(text, field, answers):
    assert [getattr(line, field) for line in risus(text)] == answers


def test_the_prefix():
    assert {after_prefix(text) for text in (".r 2d6", "。r 2d6", "．Ｒ　2d6", ".r2d6")} == {"2d6"}
    assert {after_prefix(text) for text in (".r", ".really", "r 2d6", "...r u there")} == {""}


@pytest.mark.slow
@given(
    st.lists(
        st.sampled_from([*STATS, *ASSETS, "難度", "vs", "push", *"泵用1二+-(！ﬁ㍿ "]) | st.text(max_size=3)
    )
)
def test_any_line_is_read_or_refused(words):
    try:
        reading = read("".join(words), EOTW)
    except Refusal as refusal:
        assert refusal.phrase.key.startswith("line-")
    else:
        assert reading is None or reading.question or reading.line.subject in STATS
