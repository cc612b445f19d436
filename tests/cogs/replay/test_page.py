"""A replay's files, from plain values."""

import base64
import hashlib
import re
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.cogs.replay import spans
from bot.cogs.replay.files import page as html_pieces
from bot.cogs.replay.files import replay_files
from bot.cogs.replay.markdown import Markdown
from bot.cogs.replay.story import (
    Action,
    Attachment,
    CastMember,
    Chat,
    FightEnd,
    FightStart,
    Handout,
    Pause,
    Replay,
    Section,
    Speech,
    outline,
)
from bot.phrases import joined, phrase
from bot.ui.formatting import dice_line

MINUTE = 60_000 << 22
HOSTILE = [
    "<script>alert(1)</script>",
    '"><img src=//example.invalid/a onerror=alert(1)>',
    "![a](data:image/png,a) [b](javascript:alert(1))",
    "</title></style><iframe src=x>",
    "{{ 7 * 7 }} {%youtube abc %} &lt;b&gt;",
    "<die:hit5>",
]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


def all_written(*passages, language="en", **fields):
    replay = Replay(
        **{"title": "Dusk", "campaign": "Fort", "game": "Risus", "moment": 0} | fields, passages=passages
    )
    [files] = replay_files(replay, language)
    assert [file.name for file in files] == ["replay.html", "replay.md", "replay.bbcode.txt"]
    return [file.data.decode() for file in files]


def written(*passages, **fields):
    return all_written(*passages, **fields)[:2]


def everywhere(text):
    return all_written(
        Chat(0, text, text, text, [Attachment(text)], quotation=text, caption=text),
        Handout(0, text, text, attachments=[Attachment(text)]),
        FightStart(0, text),
        Action(0, phrase("deed-left", who=text), [text]),
        title=text,
        campaign=f"{text}!",
        cast=[CastMember(text, text, [text])],
        recap=text,
    )


def posted(markdown):
    return Page(MarkdownIt().enable(["strikethrough", "table"]).render(markdown))


@pytest.mark.parametrize("text", HOSTILE)
def test_text_stays_text_wherever_it_stands(text):
    (html, markdown, _), (harmless_html, harmless_markdown, _) = everywhere(text), everywhere("harmless")
    for page, harmless in ((Page(html), Page(harmless_html)), (posted(markdown), posted(harmless_markdown))):
        # Brackets add a span, and the switch that hides it.
        assert {tag for tag, _ in page.tags} <= {tag for tag, _ in harmless.tags} | {"input", "label"}
        assert page.text.count(text) == harmless.text.count("harmless")
    assert html.count("<script") == 1


@settings(max_examples=200)
@given(
    st.lists(st.sampled_from([*"*_`~|\\<>[]()!#-=&:+1. \n\r\ta", "```", "<b>", "http://a.b", "    "])).map(
        "".join
    )
)
def test_no_chat_can_change_the_markdown_around_it(text):
    _, markdown = written(Chat(0, "Amy", text), Chat(0, "Bob", "after"))
    page = posted(markdown)
    assert [tag for tag, _ in page.tags if tag not in ("p", "br", "strong", "em", "s")] == ["h1", "h2"]
    assert markdown.endswith("\n\n**Bob**: after\n")


def test_the_page_loads_nothing_and_allows_only_its_own_script():
    html, _ = written(Chat(0, "Amy", "https://example.invalid/a_b_c"), Action(0, dice_line([(5, "counted")])))
    addresses = [attrs[name] for _, attrs in Page(html).tags for name in ("src", "href") if name in attrs]
    assert set(addresses) == {"#hit5"}
    assert '<symbol id="hit5"' in html
    assert "url(" not in html
    assert "https://example.invalid/a_b_c" in html
    script = re.search(r"<script>(.*)</script>", html, re.DOTALL)[1]
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    assert (
        f"default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{digest}'" in html
    )


@pytest.mark.parametrize(
    ("text", "is_talk"),
    [
        ("(brb)", True),
        ("((who has the map?))", True),
        ("（等我一下) （倒水）", True),
        ("（先去洗澡", True),
        ("*(sorry)*", True),
        ("[brb]", True),
        ("(two\nlines)", True),
        ("(sighs) I draw my sword (again)", False),
        ("「走吧。」（笑", False),
        ("oh no :( run :)", False),
        ("【潛行】", False),
    ],
)
def test_table_talk_is_what_stands_in_brackets(text, is_talk):
    assert spans.is_table_talk(spans.of_chat(text)) is is_talk


def test_chat_looks_as_it_did_in_discord():
    html, _ = written(
        Chat(0, "Amy", "**「站住！」**他喊 *slowly* ||a twist|| 2 * 3 * 4 <:axe:123> :( go (ha)")
    )
    assert (
        '<p><b>「站住！」</b>他喊 <i>slowly</i> <span class="spoiler" tabindex="0">a twist</span>'
        ' 2 * 3 * 4 :axe: :( go <span class="talk">(ha)</span></p>'
    ) in html
    assert 'id="show-talk"' not in html
    assert 'id="show-talk"' in written(Chat(0, "Amy", "(Hello.)"))[0]


def test_a_masked_link_is_a_link_and_never_a_picture():
    address = "https://example.invalid/Fort_(old)?a=1&b=2"
    html, markdown, bbcode = all_written(Chat(0, "Amy", f"Look![the **map**]({address}) now"))
    for page in (Page(html), posted(markdown)):
        assert [attrs["href"] for tag, attrs in page.tags if tag == "a"] == [address]
        assert "img" not in dict(page.tags)
        assert "the map now" in page.text
    assert f"[url={address}]the [b]map[/b][/url] now" in bbcode


@pytest.mark.parametrize("text", ["It reads\n>>> one\ntwo", "It reads\n> one\n> two"])
def test_a_quotation_holds_all_its_lines(text):
    html, markdown, bbcode = all_written(Chat(0, "Amy", text))
    assert "<q>one\ntwo</q>" in html
    assert "▎one  \n▎two" in markdown
    assert "[quote]one\ntwo[/quote]" in bbcode


@pytest.mark.parametrize(
    "text", ["[img]//example.invalid/a[/img]", "[/quote][b]", r"\[b\]", "`[b]`", "[*****url=a]", "[**b**]"]
)
def test_no_text_opens_a_tag_in_the_bbcode(text):
    def tags(bbcode):
        return set(re.findall(r"\[/?([^\]]*)", bbcode))

    bbcode = everywhere(text)[2]
    assert tags(bbcode) <= tags(everywhere("(harmless)")[2]) | {"color=gray", "color"}
    assert all(bbcode.count(f"[{tag}]") == bbcode.count(f"[/{tag}]") for tag in ("b", "i", "quote"))


def test_emphasis_beside_chinese_punctuation_survives_in_the_markdown():
    _, markdown = written(Chat(0, "Amy", "他喊**「站住！」**然後拔劍"))
    assert "<strong>「站住！」</strong>" in MarkdownIt().render(markdown)


def test_dice_are_drawn_on_the_page_and_written_in_the_markdown():
    row = joined(dice_line([(2, "counted"), (4, "canceled"), (6, "uncounted")]), "1 + Logic 2", by=" ")
    html, markdown = written(Action(0, "Success", [row], is_roll=True))
    dice = [attrs["aria-label"] for _, attrs in Page(html).tags if attrs.get("role") == "img"]
    assert dice == ["2 counts", "4 canceled", "6 does not count"]
    assert "[2] (4) 6 · 1 + Logic 2" in posted(markdown).text


def test_a_character_has_one_color_in_the_cast_the_chat_and_the_rolls():
    cast = [CastMember("Ronin"), CastMember("Luna")]
    html, _ = written(Chat(0, "Luna", "Bye."), Action(0, phrase("deed-left", who="Luna")), cast=cast)
    assert '<article class="c1">\n<h3>Luna' in html
    assert html.count('<b class="c1">Luna</b>') == 2


def shape(blocks):
    return [
        {block.title: shape(block.blocks)}
        if isinstance(block, Section)
        else [c.text for _, c in block.messages]
        for block in blocks
        if isinstance(block, Section | Speech)
    ]


def test_two_fights_at_once_each_hold_their_own():
    passages = [
        Chat(0, "Amy", "a"),
        Chat(0, "Amy", "b"),
        Chat(0, "Amy", "(c)"),
        FightStart(0, "hall"),
        FightStart(0, "cellar", "Cellar"),
        Chat(0, "Bob", "d", "Cellar"),
        Chat(0, "Amy", "e"),
        FightEnd(0),
        Chat(0, "Bob", "f", "Cellar"),
        Chat(0, "Amy", "g"),
    ]
    assert shape(outline(passages)) == [
        ["a", "b"],
        ["(c)"],
        {"hall": [["e"]]},
        {"cellar": [["d", "f"]]},
        ["g"],
    ]


def test_a_long_pause_shows_the_time():
    blocks = outline(Chat(minute * MINUTE, "Amy", "a") for minute in (0, 29, 60))
    assert [block for block in blocks if isinstance(block, Pause)] == [Pause(60 * MINUTE)]


def test_parts_fit_lose_nothing_and_carry_a_fight_on():
    lines = [Chat(0, f"P{n % 3}", f"line{n}. " + "字" * (n // 4)) for n in range(300)]
    replay = Replay("Dusk", "Fort", "Risus", 0, passages=[FightStart(0, "Ambush"), *lines], recap="The end.")
    parts = replay_files(replay, "zh-TW", part_bytes=50_000)
    assert [file.name for file in parts[1]] == ["replay-2.html", "replay-2.md", "replay-2.bbcode.txt"]
    assert all(sum(len(file.data) for file in part) <= 50_000 for part in parts)
    for files in zip(*parts, strict=True):
        texts = [file.data.decode() for file in files]
        assert re.findall(r"line(\d+)\.", "".join(texts)) == [str(n) for n in range(300)]
        assert all("Ambush" in text for text in texts)
        assert ["The end." in text for text in texts] == [False] * (len(parts) - 1) + [True]


def test_a_long_story_is_written_in_short_pieces():
    chat = [Chat(number, f"Speaker {number % 2}", "word " * 40) for number in range(1, 500)]
    replay = Replay("Dusk", "Fort", "Risus", 0, passages=[FightStart(0, "Ambush"), *chat])
    blocks = outline(replay.passages)
    for pieces in (list(html_pieces(replay, blocks, "en", {})), list(Markdown("en").write(replay, blocks))):
        assert "".join(pieces).count("word") == 40 * len(chat)
        assert max(piece.count("word ") for piece in pieces) <= 40
