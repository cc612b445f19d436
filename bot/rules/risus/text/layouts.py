"""Before a sheet is read: forum tags, list numbers and tables become plain lines."""

import re

from bot.reading.text import Typed
from bot.reading.vocabulary import any_of
from bot.rules.risus.text import tables
from bot.rules.risus.text.labels import ANY_LABEL, labelled
from bot.rules.risus.text.trait_lines import first_bracket

MOST_LINES = 700  # The fullest legal sheet has fewer.

_TAG = re.compile(
    r"\[(?P<closes>/)?(?P<tag>[biu*]|h[1-6r]|li|[ou]l|list|quote|size|colou?r|font|center|spoiler|code|url"
    r"|table|t[rdh])(?:=[^\[\]\n]{1,200})?\]",
    re.I,
)
_TAG_AS_TEXT = {"b": "**", "/b": "**", "*": "\n- ", "li": "\n- ", "/td": "\t", "/th": "\t"}
_BLOCK_TAG = re.compile(r"h.|li|[ou]l|list|quote|center|spoiler|code|table|tr")
_CIRCLED = "①-⑳❶-❿➀-➉⑴-⒇㈠-㈩"
_LIST_NUMBER = re.compile(
    rf"^ *(?:[{_CIRCLED}]|\d\ufe0f?\u20e3|[(（]\d[)）]|[一二三四五六七八九十]、)\s*(?=\D+\d)"
)
_NEXT_CIRCLED = re.compile(rf"(?<=[ 、，,:：】])(?=[{_CIRCLED}] ?[^\W\d])")
_PIPS = re.compile(r"(?<=[^\s●★🎲])[ \t\u3000]*(?P<filled>●{1,9}|★{1,9}|🎲{1,9})[○☆]*[ \t]*$", re.M)
_DASHED_LABEL = re.compile(rf"(?:^| )(?={ANY_LABEL} [-–—] )", re.I)
_LINE_START = re.compile(rf" (?=#{{1,6}} |[>•] |※|【{ANY_LABEL}】|{ANY_LABEL}(?: [-–—] |[:：]))", re.I)
_SPREADSHEET_HEADER = re.compile(
    rf"(\t{any_of('risus-dice-column', 'risus-note-column', 'risus-derived-column')}) (?=[^\W\d])", re.I
)


def plain(raw: str) -> Typed:
    typed = Typed.of(raw)
    if typed.shape.count("\n") >= MOST_LINES or _is_export(typed):
        return typed
    text = _without_tags(raw) if "\n" in typed.shape else _with_line_breaks(raw)
    lines = [
        _LIST_NUMBER.sub("- ", part)
        for line in _with_pips_counted(text).splitlines()
        for part in _NEXT_CIRCLED.split(line)
        if part.strip()
    ]
    return Typed.of("\n".join(lines if len(lines) > MOST_LINES else tables.without_tables(lines)))


def _is_export(typed: Typed) -> bool:
    """What the bot wrote keeps every character, whatever its description and notes look like."""
    lines = list(typed.split("\n"))
    bracketed = [first_bracket(line) == 0 and not _TAG.match(line.text) for line in lines]
    if not any(bracketed):
        return False
    first = labelled(lines[0])
    return bracketed[0] or (first.label == "name" and first.certain)


def _without_tags(text: str) -> str:
    def as_text(found: re.Match[str]) -> str:
        tag = found["tag"].lower()
        return _TAG_AS_TEXT.get(f"{found['closes'] or ''}{tag}", "\n" if _BLOCK_TAG.fullmatch(tag) else "")

    is_bbcode = any(found["closes"] or found["tag"] == "*" for found in _TAG.finditer(text))
    return _TAG.sub(as_text, text) if is_bbcode else text


def _with_pips_counted(text: str) -> str:
    """`Cook ●●○` is `Cook (2)`, where no digit gives dice and pips are more than one line's ornament."""
    rated = [line for line in text.splitlines() if _PIPS.search(line) and not re.match(r"\s*[●★🎲]", line)]
    if len(rated) < 2 or any(re.search(r"\d", line) for line in rated):
        return text
    return "\n".join(
        _PIPS.sub(lambda pips: f" ({len(pips['filled'])})", line) if line in rated else line
        for line in text.splitlines()
    )


def _with_line_breaks(line: str) -> str:
    """A command's option turns line breaks into spaces, but these layouts show where they were."""
    text = re.sub(r"(?<!\[\*\])(?<![:：]) (?=\[[bi]\](?!\d))", "\n", line) if "[/" in line else line
    text = _NEXT_CIRCLED.sub("\n", _with_rows(_without_tags(text)))
    if "\t" in text:
        text = _SPREADSHEET_HEADER.sub("\\1\n", text, count=1)
    if "\n" not in text.strip() and len(_DASHED_LABEL.findall(text)) < 2:
        return line
    parts = text.split("\n")
    return "\n".join(part if part.startswith("|") else _LINE_START.sub("\n", part) for part in parts)


def _with_rows(line: str) -> str:
    """The rule of a Markdown table says how many bars each row has."""
    rule = re.search(r"\|(?: ?:?-+:? ?\|){2,60}", line)
    if rule is None:
        return line
    row = re.compile(rf"\|(?:[^|\n]*\|){{{rule[0].count('|') - 1}}}")
    return row.sub(lambda found: f"\n{found[0]}\n", line)
