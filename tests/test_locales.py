"""The two languages hold the same messages, and the code uses exactly those."""

import ast
import re
import tomllib
from itertools import product
from pathlib import Path

import pytest
from fluent.syntax import FluentParser, visitor
from fluent.syntax import ast as ftl
from markdown_it import MarkdownIt

from bot import i18n
from bot.phrases import phrase
from tests.support import formats

PACKAGE = Path(i18n.__file__).parent
MAINLAND_WORDING = ("服務器", "用戶", "消息", "默認", "設置", "導入", "導出", "保存", "數據", "私信")


def messages(language):
    found = {}
    for path in (PACKAGE / "locales" / language).glob("*.ftl"):
        for entry in FluentParser().parse(path.read_text(encoding="utf-8")).body:
            # A continuation line that starts with "[" or "*" cuts its message short, and leaves junk.
            assert not isinstance(entry, ftl.Junk), entry.content
            if isinstance(entry, ftl.Message):
                assert entry.id.name not in found
                found[entry.id.name] = entry
    return found


MESSAGES = {language: messages(language) for language in i18n.LANGUAGES}
TREES = [ast.parse(path.read_text(encoding="utf-8")) for path in PACKAGE.rglob("*.py")]


def arguments(language, key):
    names = set()

    class Collector(visitor.Visitor):
        def visit_VariableReference(self, node):  # noqa: N802
            names.add(node.id.name)

        def visit_MessageReference(self, node):  # noqa: N802
            names.update(arguments(language, node.id.name))

    Collector().visit(MESSAGES[language][key])
    return names


def test_both_languages_have_the_same_messages_and_arguments():
    english, chinese = (
        {key: arguments(language, key) for key in MESSAGES[language]} for language in i18n.LANGUAGES
    )
    assert english == chinese


def test_every_phrase_in_the_code_has_its_message_and_gives_its_arguments():
    calls = [node for tree in TREES for node in ast.walk(tree) if isinstance(node, ast.Call)]
    phrases = [call for call in calls if getattr(call.func, "id", "") in ("phrase", "Refusal", "Offer")]
    assert len(phrases) > 500
    for call in phrases:
        first, given = call.args[0], {keyword.arg for keyword in call.keywords}
        for key in [first.body, first.orelse] if isinstance(first, ast.IfExp) else [first]:
            if isinstance(key, ast.Constant) and None not in given:
                assert arguments("en", key.value) <= given, key.value


def test_no_message_is_unused():
    nodes = [node for tree in TREES for node in ast.walk(tree)]
    words = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    words |= {node.arg for node in nodes if isinstance(node, ast.arg)} | {"1", "2", "3", "passed", "failed"}
    words |= {word.replace(" ", "-") for word in words} | {word.split(" ")[0] for word in words}
    built = [
        "".join(re.escape(part.value) if isinstance(part, ast.Constant) else "(.+)" for part in node.values)
        for node in nodes
        if isinstance(node, ast.JoinedStr)
        and any("-" in getattr(part, "value", "") for part in node.values if isinstance(part, ast.Constant))
    ]

    def is_used(key):
        """It is named whole, or built from a pattern and words that the code holds."""
        matches = (re.fullmatch(pattern, key) for pattern in [*built, "command-(.+?)(?:-option-(.+))?"])
        return key in words or any(
            match and words.issuperset(filter(None, match.groups())) for match in matches
        )

    stored = {message.key for message in formats.pinned(formats.Message)}  # Old history still uses these.
    assert [key for key in MESSAGES["en"] if key not in stored and not is_used(key)] == []


def test_both_languages_have_the_same_word_lists():
    english, chinese = (
        {
            name
            for path in (PACKAGE / "locales" / language).glob("*.toml")
            for name in tomllib.loads(path.read_text("utf-8"))
        }
        for language in i18n.LANGUAGES
    )
    assert english == chinese


def test_the_chinese_is_taiwanese():
    for path in (PACKAGE / "locales" / "zh-TW").glob("*.ftl"):
        text = path.read_text(encoding="utf-8").replace(
            "打聽消息", ""
        )  # Gossip, which is 消息 in Taiwan too.
        assert not [word for word in MAINLAND_WORDING if word in text]


@pytest.mark.parametrize(
    ("synonym", "term"),
    [("退出戰鬥", "撤退 or 倒下"), ("結團", "封存"), ("轉交", "交給"), ("丟棄", "丟掉"), ("備註", "註解")],
)
def test_the_chinese_has_one_word_for_one_thing(synonym, term):
    paths = (PACKAGE / "locales" / "zh-TW").glob("*.ftl")
    assert [path.name for path in paths if synonym in path.read_text(encoding="utf-8")] == [], f"Say {term}."


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_bold_closes_in_commonmark_whatever_a_name_ends_with(language):
    render, unclosed = MarkdownIt().renderInline, []
    for key, name in product(MESSAGES[language], ("阿良", "Ann", "「店員」", "Mr. T.")):
        words = i18n.markdown(phrase(key, **dict.fromkeys(arguments(language, key), name)), language)
        if "**" in words and "**" in render(words):
            unclosed.append(words)
    assert unclosed == []


def test_a_missing_argument_is_an_error():
    with pytest.raises(LookupError):
        i18n.markdown(phrase("deed-joined"), "en")


def test_plain_text_keeps_what_a_user_typed_and_drops_our_own_markup():
    assert i18n.plain(phrase("deed-left", who="**a**\\`b"), "en") == "**a**\\`b leaves the table."
