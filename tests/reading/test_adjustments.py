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
