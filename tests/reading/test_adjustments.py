import pytest

from bot.errors import Refusal
from bot.reading import adjustments

ANN = {"Sword", "Cook", "AK-47", "Full plate", "Wolf pelt", "all traits", "all stress", "stress", "all", ""}
SHEETS = {
    "": {"Rope", "stress", "all stress"},
    "Ann": ANN,
    "all": ANN,
    "Max": {"Bow"},
    "Fred Lee": {"Potion"},
    "Wolf": {"Bite"},
    "Wolf 1": {"Bite"},
    "Wolf 2": {"Bite"},
    "<@12>": ANN,
    "全員": {"罐頭", "精神壓力"},
    "安安": {"繃帶", "敏捷"},
    "和尚": {"繃帶"},
    "阿良": {"全部", "劍"},
}


def read(line):
    def told(part):
        change = part.change
        amount = change.dice or (change.amount if change.kind in "+-=" else "")
        return f"{part.who}|{part.what}|{'full' if part.lasting else ''}{change.kind}{amount}"

    return " ".join(map(told, adjustments.read(line, SHEETS)))


@pytest.mark.parametrize(
    ("line", "parts"),
    [
        ("Ann Sword -1, Cook max", "Ann|Sword|-1 Ann|Cook|max"),
        ("ann: sword - 1 and cook = MAX.", "ann|sword|-1 ann|cook|max"),
        ("Ａｎｎ　Ｓｗｏｒｄ－１；Ｃｏｏｋ＝２", "Ａｎｎ|Ｓｗｏｒｄ|-1 Ａｎｎ|Ｃｏｏｋ|=2"),
        ("Ann's Sword minus one die\nMax Bow plus two", "Ann|Sword|-1 Max|Bow|+2"),
        ("Ann Cook max Sword -1", "Ann|Cook|max Ann|Sword|-1"),
        ("Ann, Max and Wolf 2 Bow -1d3+1", "Ann, Max, Wolf 2|Bow|-1d3+1"),
        ("Ann Max Bow max", "Ann, Max|Bow|max"),
        ("<@12> Sword full +1", "<@12>|Sword|full+1"),
        ("all stress =0", "all|stress|=0"),
        ("Ann all stress =0", "Ann|all stress|=0"),
        ("Ann restore", "Ann||restore"),
        ("Rope-1", "|Rope|-1"),
        ("Ann AK-47 -3, M-16 +1, Full plate +1", "Ann|AK-47|-3 Ann|M-16|+1 Ann|Full plate|+1"),
        ("Ann Wolf pelt +1", "Ann|Wolf pelt|+1"),
        ("all Wolf Bite -1", "Wolf|Bite|-1"),
        ("all, Wolf Bite -1", "all, Wolf|Bite|-1"),
        ("Wolf-1 Bite-1", "Wolf 1|Bite|-1"),
        ("Wolf 9 Bite -1", "Wolf 9|Bite|-1"),
        ("Ann Sword -1, Fred Potion -1, Mxa Bow -1", "Ann|Sword|-1 Fred|Potion|-1 Mxa|Bow|-1"),
        ("Red Potion +1", "|Red Potion|+1"),
        ("全員 罐頭-1 精神壓力+2", "全員|罐頭|-1 全員|精神壓力|+2"),
        ("安安 繃帶+2 敏捷=4", "安安|繃帶|+2 安安|敏捷|=4"),
        ("安安和和尚的繃帶加兩個，阿良劍上限＋１", "安安, 和尚|繃帶|+2 阿良|劍|full+1"),
        ("安安 和尚 繃帶扣1", "安安, 和尚|繃帶|-1"),
        ("阿良 全部 回滿", "阿良|全部|restore"),
        ("Ann -1 water", "Ann|water|-1"),
        ("Ann -1 Wolf pelt and Wolf +2 Bite, -1 Bow", "Ann|Wolf pelt|-1 Wolf|Bite|+2 Wolf|Bow|-1"),
        ("Ann -1 Sword Cook +2", "Ann|Sword|-1 Ann|Cook|+2"),
        ("安安和阿良各扣一罐罐頭，和尚 也 -2", "安安, 阿良|罐頭|-1 和尚|罐頭|-2"),
        ("Ann cans-1 for dinner, C# book +1", "Ann|cans|-1 Ann|C# book|+1"),
        ("花3金幣", "|金幣|-3"),
        ("Ann +2 mental stress", "Ann|mental stress|+2"),
        ("Ann pays 2 coins", "Ann|coins|-2"),
        ("Ann eats a can of beans", "Ann|beans|-1"),
        ("Ann cans -2 (dinner, +1 guest), Cook +1 # lunch -1", "Ann|cans|-2 Ann|Cook|+1"),
        ("Ann Coin #2 -1, Gun (uses 6) +1", "Ann|Coin #2|-1 Ann|Gun (uses 6)|+1"),
        ("Ann扣一包泡麵", "Ann|泡麵|-1"),
        ("安安吃了兩罐罐頭 和尚 繃帶-1捲", "安安|罐頭|-2 和尚|繃帶|-1"),
        ("全員 壓力歸零", "全員|壓力|=0"),
        ("Ann coins -3, Max +3", "Ann|coins|-3 Max|coins|+3"),
    ],
)
def test_a_line_is_read_as_who_what_and_how_much(line, parts):
    assert read(line) == parts


@pytest.mark.parametrize("bad", ["Cook", "Cook 2", "Cook -1.5", "Cook +x", "Cook 1d3", "Cook -1234567"])
def test_a_part_with_no_change_is_named(bad):
    with pytest.raises(Refusal) as refused:
        read(f"Ann Sword -1, {bad}")
    assert refused.value.phrase.args == {"text": bad}


@pytest.mark.parametrize(
    ("text", "rest"),
    [(".st Rope-1", "Rope-1"), ("。ＳＴ罐頭-1", "罐頭-1"), (".st", ""), (".stop", None), ("st Rope-1", None)],
)
def test_the_prefix(text, rest):
    assert adjustments.after_prefix(text) == rest


def test_the_prefix_may_run_into_a_name():
    assert adjustments.after_prefix(".stAnn 泡麵+1d3") == "Ann 泡麵+1d3"
    assert adjustments.after_prefix(".start in 5") is None


def test_who_it_is_for_is_no_comment():
    with pytest.raises(Refusal):
        read("Rope -1 for Fred")


@pytest.mark.parametrize(
    ("line", "gift"),
    [
        ("給安安 金幣 37", ("", "安安", "金幣", 37)),
        ("給安安和阿良3個金幣", ("", "安安, 阿良", "金幣", 3)),
        ("把2個補給給安安", ("", "安安", "補給", 2)),
        ("阿良給了安安兩包泡麵。", ("阿良", "安安", "泡麵", 2)),
        ("Give Ann 3 coins", ("", "Ann", "coins", 3)),
        ("give Wolf 1 coins x12", ("", "Wolf 1", "coins", 12)),
        ("Fred Lee gives 2 cans of beans to Ann", ("Fred Lee", "Ann", "beans", 2)),
        ("give Ann coins", None),
        ("Zed gives Ann 2 coins", None),
        ("give Ann 2 coins, Fred Lee 3", None),
        ("安安 補給+2", None),
    ],
)
def test_a_gift_says_who_gives_how_many_to_whom(line, gift):
    assert adjustments.read_gift(line, SHEETS) == (gift and adjustments.Gift(*gift))


@pytest.mark.parametrize(
    ("line", "key"),
    [
        ("安安 敏捷-1，不對 是繃帶-1", "adjust-retracted"),
        ("Ann Sword -1 no wait Cook -1", "adjust-retracted"),
        ("Ann Sword -1, oops, -2", "adjust-retracted"),
        ("安安把繃帶給和尚", "adjust-gift-usage"),
    ],
)
def test_a_line_that_is_no_plain_list_of_changes_is_refused_for_its_own_reason(line, key):
    with pytest.raises(Refusal, match=key):
        read(line)


@pytest.mark.parametrize(
    ("line", "parts"),
    [
        ("安安 新台幣+1,000", "安安|新台幣|+1000"),
        ("安安 繃帶-1 因為用了3次，敏捷-1", "安安|繃帶|-1 安安|敏捷|-1"),
        ("Ann Sword -1 because she lost 2 fights", "Ann|Sword|-1"),
        ("Ann Sword -1 (sorry)", "Ann|Sword|-1"),
    ],
)
def test_what_only_looks_like_another_part(line, parts):
    assert read(line) == parts


@pytest.mark.parametrize(
    ("line", "what"),
    [("give Ann a protein bar", "protein bar"), ("給安安一把鐵鎚", "鐵鎚"), ("給安安一個繃帶", "繃帶")],
)
def test_a_gift_of_one(line, what):
    gift = adjustments.read_gift(line, SHEETS)
    assert (gift.what, gift.count) == (what, 1)


@pytest.mark.parametrize("what", ["a few coins", "a lot of gold", "a couple of cans"])
def test_a_vague_gift_is_not_one_of_something(what):
    assert adjustments.read_gift(f"give Ann {what}", SHEETS) is None
