"""Dice notation: what the release totalled, what players of other bots type, and what is refused."""

import random
from collections import Counter
from contextlib import suppress
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot import i18n
from bot.errors import Refusal
from bot.rules import notation
from bot.ui.notation import notation_card

RELEASED = Path(__file__).with_name("released_notation.tsv")


def roll(typed, faces):
    """Every die takes the next of `faces`, and none may be left over."""
    left = [int(face) for face in faces.split()]

    def die(possible):
        assert left[0] in possible
        return left.pop(0)

    result = notation.roll(typed, lambda: die(range(1, 7)), die)
    assert not left
    return result


def shown(result, language="en"):
    card = notation_card("Amy", result, by_player=True)
    lines = (i18n.plain(line, language) for line in (card.title, *card.lines) if line)
    return "\n".join(lines).replace("\u2002", " ").replace("~~", "")


def full_width(text):
    return "".join(chr(ord(c) + 0xFEE0) if "!" <= c <= "~" else c.replace(" ", "\u3000") for c in text)


def mixed_case(text):
    return "".join(c.upper() if index % 2 else c.lower() for index, c in enumerate(text))


def spellings(typed):
    return [typed, typed.lower(), typed.upper(), mixed_case(typed), full_width(typed), f" {typed}\n"]


def test_what_the_release_rolled_has_the_same_total():
    rows = [line.split("\t") for line in RELEASED.read_text(encoding="utf-8").splitlines()[1:]]
    assert len(rows) > 400
    assert [row for row in rows if roll(row[0], row[1]).total != int(row[2])] == []


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("3d6k2", "5 3 6", 11),
        ("3d6kh", "5 3 6", 6),
        ("3d6k", "5 3 6", 6),
        ("2d20kl+5", "17 4", 9),
        ("4d6dl1", "5 3 6 1", 14),
        ("4d6d1", "5 3 6 2", 14),
        ("4d6dh", "5 3 6 1", 9),
        ("4d6 kl3", "5 3 6 1", 9),
        ("4d6 kh 3 + 2", "5 3 6 1", 16),
        ("4d6k>=5", "5 3 6 1", 11),
        ("2d6r1", "1 3 1 4", 7),
        ("D66", "5 3", 53),
        ("D66a", "5 3", 35),
        ("D66s", "5 3", 35),
        ("D66d", "5 3", 53),
        ("D66d", "3 5", 53),
        ("D66n", "5 3", 53),
        ("D66n+100", "3 5", 135),
        ("1d66", "60", 60),
        ("d666", "600", 600),
        ("d%", "100", 100),
        ("2d%", "1 37", 38),
        ("3d6!", "6 2 3 6 1", 18),
        ("1d10!+1", "10 4", 15),
        ("2d6e>=5", "5 1 2", 8),
        ("4dF", "-1 0 1 1", 1),
        ("4dF+2", "-1 -1 -1 0", -1),
        ("1d6+3/2U", "4", 6),
        ("1d6+3/2C", "4", 6),
        ("1d6+3/2F", "4", 5),
        ("1d6+3/2R", "4", 6),
        ("1d6+5/2R", "4", 7),
        ("1d6+4/3R", "4", 5),
        ("(1d6+3)/2U*2", "4", 8),
        ("1d6/49*49", "1", 1),
        ("1d6*1.5", "3", 4),
        ("2d6x5", "1 2", 15),
        ("2 d6", "1 2", 3),
        ("100", "", 100),
    ],
)
def test_totals(typed, faces, total):
    for spelling in spellings(typed):
        assert roll(spelling, faces).total == total, spelling


def test_discords_own_marks_are_seen_past():
    assert roll(r"`2d6\*2`", "1 2").total == 6


@pytest.mark.parametrize(
    ("typed", "faces", "total", "passed", "count"),
    [
        ("2D6>=7", "5 3", 8, True, None),
        ("2D6>=9", "5 3", 8, False, None),
        ("2D6=8", "5 3", 8, True, None),
        ("2D6==7", "5 3", 8, False, None),
        ("2D6<>7", "5 3", 8, True, None),
        ("2D6!=8", "5 3", 8, False, None),
        ("2D6 ≥ 8", "5 3", 8, True, None),
        ("2D6≦7", "5 3", 8, False, None),
        ("2D6>8", "5 3", 8, False, None),
        ("1D100<=50", "50", 50, True, None),
        ("1D100<=50", "51", 51, False, None),
        ("7<=2d6", "5 3", 8, True, None),
        ("1d20+1>1d20", "5 6", 6, False, None),
        ("5B6>=4", "2 5 5 2 3", None, None, 2),
        ("5B6<3", "2 5 5 2 1", None, None, 3),
        ("2B6+1B10>=4", "2 5 10", None, None, 2),
        ("2B6!>=4", "6 1 4", None, None, 2),
        ("5B6", "2 5 5 2 3", None, None, None),
        ("5d6>=4", "2 5 5 2 3", 17, True, 2),
        ("3d6kl2>=4", "4 5 6", 9, True, 2),
        ("2d6+1>=4", "5 3", 9, True, None),
    ],
)
def test_verdicts_and_counts(typed, faces, total, passed, count):
    for spelling in spellings(typed):
        (outcome,) = roll(spelling, faces).outcomes
        assert (outcome.total, outcome.passed, outcome.count and outcome.count.dice) == (total, passed, count)


@pytest.mark.parametrize(
    "typed", ["x3 2d6", "rep3 2d6", "repeat3 2d6", "3 2d6", "3#2d6", "3x 2d6", "×3 (2d6)"]
)
def test_repeats(typed):
    for spelling in spellings(typed):
        assert [outcome.total for outcome in roll(spelling, "1 2 3 4 5 6").outcomes] == [3, 7, 11]


@pytest.mark.parametrize(
    ("typed", "expression", "note"),
    [
        ("2D6+3 攻擊", "2d6+3", "攻擊"),
        ("２Ｄ６＋３　攻擊！", "2d6+3", "攻擊！"),
        ("2d6攻擊", "2d6", "攻擊"),
        ("1d100 偵查+20", "1d100", "偵查+20"),
        ("1d20+5 Fire + 1d6 cold", "1d20+5", "Fire + 1d6 cold"),
        ("3D6 [Fire] + 1d4", "3d6 [Fire] + 1d4", ""),
        ("３ｄ６【火】＋１ｄ４ 燒吧", "3d6[火]+1d4", "燒吧"),
        ("2d6「看招！」", "2d6", "「看招！」"),
        ("2d6，攻擊", "2d6", "攻擊"),
        ("2d6 # to hit", "2d6", "to hit"),
        ("2d6 (sneaking)", "2d6", "(sneaking)"),
        ("2d6>=7 <@12> run", "2d6>=7", "<@12> run"),
        ("x2 5b6>=4 浪人劍客", "x2 5b6>=4", "浪人劍客"),
        *((f"1d8/2 {word}", "1d8/2", word) for word in ("fire", "up", "cold", "rounded")),
        *((f"1d8 {word}", "1d8", word) for word in ("dex", "keep", "xp", "magic", "phase", "e", "roll")),
    ],
)
def test_notes_and_labels(typed, expression, note):
    line = notation.parse(typed)
    assert (line.expression, line.note) == (expression, note)


@pytest.mark.parametrize(
    ("typed", "faces", "card"),
    [
        ("4d6kh3+2", "1 4 5 6", "🎲 17 · Amy\n4d6kh3 (1) [4] [5] [6] + 2"),
        ("2d6ro1", "1 4 5", "🎲 9 · Amy\n2d6ro1 (1) [5] [4]"),
        ("(1d6,2d6)kh1", "3 2 2", "🎲 4 · Amy\n(1d6 (3), 2d6 [2] [2])kh1"),
        ("1d6 [fire] + 1d4", "3 2", "🎲 5 · Amy\n1d6 [3] fire + 1d4 [2]"),
        ("2d6>=7", "5 3", "🎲 8 · ✅ Success · Amy\n2d6 [5] [3] ≥ 7"),
        ("5b6>=4", "2 5 5 2 3", "🎲 2 successes · Amy\n5b6 2 [5] [5] 2 3 ≥ 4"),
        ("3b6", "2 5 5", "🎲 2 5 5 · Amy\n3b6 [2] [5] [5]"),
        ("5d6>=4", "2 5 5 2 3", "🎲 17 · ✅ Success · Amy\n5d6 2 [5] [5] 2 3 ≥ 4\n2 dice are ≥ 4"),
        ("x2 d8>4", "2 5", "🎲 2, 5 · Amy\n#1 2 · ❌ Failure · d8 [2] > 4\n#2 5 · ✅ Success · d8 [5] > 4"),
        ("100", "", "🎲 100 · Amy\nNo die was rolled."),
    ],
)
def test_cards(typed, faces, card):
    assert shown(roll(typed, faces)) == card


@pytest.mark.parametrize(
    ("typed", "part"),
    [
        ("2d6+", "+"),
        ("2d6 + STR", "STR"),
        ("２ｄ６ｋｋ", "ｋｋ"),
        ("2d6^2", "^2"),
        ("2d6 (+1)", "(+1)"),
        ("2d6)", ")"),
        ("2d6 [fire", "[fire"),
        ("2d6 1d4", "1d4"),
        ("4d6+2 kh3", "kh3"),
        ("(1+2)d6", "d6"),
        ("1d4d6", "d6"),
        ("(1d6,2)e6", "e6"),
        ("3<1d6<5", "<5"),
        ("1d6+12345678901", "12345678901"),
    ],
)
def test_a_refusal_points_at_what_could_not_be_read(typed, part):
    with pytest.raises(Refusal) as refused:
        notation.parse(typed)
    assert refused.value.phrase.args["part"] == part


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("1000000d6", "too-many"),
        ("60d6+60d6", "too-many"),
        ("x20 6d6", "too-many"),
        ("x21 1d6", "out-of-range"),
        ("x0 1d6", "out-of-range"),
        ("(" * 40 + "1" + ")" * 40, "too-many"),
        ("1+" * 60 + "1", "too-many"),
        ("-" * 900 + "1", "too-many"),
        ("1d6+" * 10_000, "too-many"),
        ("1d99999999", "out-of-range"),
        ("1d0", "out-of-range"),
        ("9" * 50, "notation-unreadable"),
        ("hello", "notation-unreadable"),
        ("1 000", "notation-unreadable"),
        ("", "notation-unreadable"),
        ("(2d6+1", "notation-unclosed"),
        ("5b6+1>=4", "notation-unsummed"),
        ("1d6>=5b6", "notation-unsummed"),
    ],
    ids=lambda value: value[:20],
)
def test_huge_or_broken_notation_is_refused_before_any_die_is_thrown(typed, key):
    with pytest.raises(Refusal, match=f"^{key}$"):
        roll(typed, "")


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("1d6e>0", "notation-endless"),
        ("1d6rr<7", "notation-endless"),
        ("1d1!", "notation-endless"),
        ("x20 5d6ro3", "notation-endless"),
        ("1/0", "notation-by-zero"),
        ("6%(1d6-3)", "notation-by-zero"),
    ],
)
def test_what_cannot_be_finished_is_refused(typed, key):
    with pytest.raises(Refusal, match=key):
        notation.roll(typed, lambda: 3)


def test_a_line_that_starts_with_dice_is_told_from_talk():
    rolls = [
        "2d6 攻擊",
        "5b6>=4",
        "D66",
        "d66a",
        "x3 2d6",
        "6 4d6",
        "d%",
        "4dF",
        "4d6kh3",
        "(1d6+1)*2",
        "2d6+",
    ]
    talk = [
        "100",
        "3 days ago",
        "d",
        "b4 we go",
        "3D printing",
        "3D列印",
        "2b or not 2b",
        "2b2t",
        "df -h",
        "",
    ]
    talk += ["d20s are pretty", "I rolled 2d6", "3d 2077", "x3", "\ud800", "字" * 100_000]
    assert [text for typed in rolls for text in spellings(typed) if not notation.starts_with_dice(text)] == []
    assert [text[:20] for text in talk if notation.starts_with_dice(text)] == []


TERMS = ["2d6", "d%", "D66", "4dF", "3b6", "1d1", "0d6", "7", "0", "1.5", "(1d4,2)", "(3d6)", "３Ｄ８"]
SUFFIXES = ["", "", "", "kh", "k2", "dl1", "p>2", "!", "ro1", "rr<3", "ra6", "mi9", "ma0", "U", " [火]", "[]"]
SIGNS = ["+", " - ", "*", "/", "//", "%", ">=", "=", "<>", ",", " ", "(", ")", "\\", "「", "\n", "`", "#"]
near_notation = st.lists(
    st.tuples(*map(st.sampled_from, (SIGNS, TERMS, SUFFIXES))), min_size=1, max_size=4
).map(lambda terms: "".join(part for term in terms for part in term).removeprefix(terms[0][0]))


@settings(max_examples=600)
@given(
    st.sampled_from(["", "", "x2 ", "-"]), near_notation | st.text("0126dbkhx+-*/()[]<>=!%,. ") | st.text()
)
def test_any_text_is_refused_or_rolls_and_rolls_the_same_again(prefix, text):
    def seeded(typed):
        dice = random.Random(1)
        return notation.roll(typed, lambda: dice.randint(1, 6), dice.choice)

    notation.starts_with_dice(prefix + text)
    try:
        result = seeded(prefix + text)
    except Refusal as refusal:
        assert all(i18n.plain(refusal.phrase, language) for language in i18n.LANGUAGES)
    else:
        assert seeded(result.expression) == result
        assert all(shown(result, language).startswith("🎲") for language in i18n.LANGUAGES)


@pytest.mark.parametrize(
    ("typed", "rolls"),
    [
        ("2d6+1 to hit, 1d6 damage", [("2d6+1", "to hit"), ("1d6", "damage")]),
        ("(1d6,2d6)kh1；d20 先攻、x2 1d4", [("(1d6,2d6)kh1", ""), ("d20", "先攻"), ("x2 1d4", "")]),
        ("3#2d6 <#1>, 1d6 well, maybe", [("3#2d6", "<#1>"), ("1d6", "well, maybe")]),
        ("2d6 I run, 3 of them follow", [("2d6", "I run, 3 of them follow")]),
        ("2d6 # if I miss, 1d6 to me", [("2d6", "if I miss, 1d6 to me")]),
        *((f"2d6 {note}", [("2d6", note)]) for note in ("||so, 1d6||", "(so, 1d6)", "「好，1d6」")),
    ],
)
def test_a_comma_before_dice_starts_another_roll(typed, rolls):
    assert [(line.expression, line.note) for line in notation.parse_each(typed)] == rolls


@pytest.mark.parametrize("typed", ["60d6, 60d6", "x15 1d6, x15 1d6", "1d6," * 21, "1d6, 2d6kk"])
def test_several_rolls_keep_to_the_limits_of_one(typed):
    with pytest.raises(Refusal):
        notation.parse_each(typed)


@pytest.mark.parametrize("count", range(2, 21))
def test_a_choice_is_exactly_fair(count):
    chosen = Counter()
    for faces in product(range(1, 7), repeat=1 if count <= 6 else 2):
        with suppress(IndexError):  # It would throw again.
            chosen[notation.choose(count, list(faces).pop)] += 1
    assert sorted(chosen) == list(range(count))
    assert len(set(chosen.values())) == 1
