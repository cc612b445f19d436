"""The one pass over a pasted text: any layout becomes headings, labelled lines and plain lines.

It knows no game. A reader gives it the words that label its parts, and says what a table's row means.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from statistics import mode
from typing import Literal

from bot.reading.tables import Record, Tables
from bot.reading.text import HAN, Typed
from bot.reading.vocabulary import any_of

# What sets a label apart. A `remark` is about the post, and a `break` starts a signature or something hidden.
Mark = Literal["", "colon", "heading", "dash", "space", "remark", "break"]

_TAG = re.compile(
    r"(?<!\\)\[(?P<closes>/)?(?P<tag>[bius*]|h[1-6r]|li|[ou]l|list|quote|size|colou?r|font|center|spoiler"
    r"|code|url|table|t[rdh])(?:=[^\[\]\n]{1,200})?\]",
    re.I,
)
_TAG_AS_TEXT = {"b": "**", "/b": "**", "*": "\v* ", "li": "\v* ", "tr": "\v| ", "/td": " | ", "/th": " | "}
_TAG_AS_TEXT |= {"spoiler": "\v:::spoiler\v"} | {f"h{n}": f"\v{'#' * n} " for n in range(1, 7)}
_BLOCK_TAG = re.compile(r"h.|li|[ou]l|list|quote|center|spoiler|code|table|tr")
_SPOILER_TAGS = re.compile(r"(?<!\\)\[spoiler\]([^\[\]\n]{1,200})\[/spoiler\]", re.I)
_BEFORE_CELL = re.compile(r"(?<=\])\s+(?=\[(?:t[dh]|/tr)\])", re.I)
_FENCE = re.compile(r"^ *```(?:[a-z]*$|(?:json|ya?ml|md|markdown|te?xt|csv) )?|```$")
_CIRCLED = "①-⑳❶-❿➀-➉⑴-⒇㈠-㈩"
_LIST_MARK = re.compile(
    rf"^ *(?:(?:[-*+] )?(?:\[[ xX✓✔]\]|[☐☑☒□]\ufe0f?)|[{_CIRCLED}]|\d\ufe0f?\u20e3"
    r"|(?:[(（]\d[)）]|[一二三四五六七八九十]、)(?=\D+\d))\s*"
)
_NEXT_CIRCLED = re.compile(rf"(?<=[ 、，,:：】])(?=[{_CIRCLED}] ?[^\W\d])")
_FRAME = re.compile(r"^ *[─━┌-╏═╒-╰][ ─-╰]*+(.*?)[ ─-╰]*$|^ *[│┃║]([^│┃║]*)[│┃║]? *$")
_RULE = re.compile(r"[-=_*~+|:#─-╰ ]*|:::[a-z]*|\[toc\]", re.I)
_YAML_LIST = re.compile(r"^([a-z]+: )\[([^\[\]]*)\]$")
_FILLED, _HOLLOW = "●★◆■⬤⭐🎲", "○☆◇□◯"
_PIPS = re.compile(
    rf"(?<=[^\W\d]|[*:：→|])[ \t\u3000]*(?P<filled>(?P<pip>[{_FILLED}])(?P=pip){{0,8}})"
    rf"(?P<hollow>[{_HOLLOW}]*)(?=$|[\s,，、;|║>])"
)
_POST_NUMBER = re.compile(r"(?<=[0-9)\]）】]) +(?=#[0-9]{1,5}\s*\Z)")
_ARROW = r"(?:[→⇒➡➜➔⟶▶►]\ufe0f?|[-=]>|::|(?<!=)=(?!=))"
_ARROWS = re.compile(
    rf"^[^\w:]{{0,8}}[^\W\d][^\d:(=→]{{0,30}}?({_ARROW})"  # Name → Luna
    rf"|(?:(?<=[^\W\d])|(?<=[^\W\d] ))({_ARROW})(?= ?\(?[0-9])"  # Cook → 2
)

_ORNAMENT = r"[^\w\s+(\ue000]"
_OPENING = rf"(?:{_ORNAMENT}| |_){{0,8}}(?:(?:[0-9]{{1,2}}[.),]|[一二三四五六七八九][.,]) ?)?[*_\[]{{0,2}}"
_END_OF_BOLD = r"(?:\*\*(?![^*\s][^*]*+(?<! )\*\*)|__(?= ))?"  # Not the start of a bold entry.
ASIDE = r" ?\([^()\n0-9]{0,20}\)"  # "(private)", or the label in another language.
_REMARK = re.compile(
    rf"(?:{_ORNAMENT}| ){{0,8}}{any_of('remark')}(?![a-z])(?!.*\([0-9]\)| ?\(?[0-9](?![\w/.-])).{{0,120}}"
    r"|#[0-9]{1,5}"
)
_ANY_HEADING = re.compile(r"#{1,6} .+|\*\*[^*]+\*\*|__.+__|\[[^\[\]]+\]|<[^<>]+>|[=~-]{2,}.*[=~-]{2,}")
_ANY_LABEL = re.compile(
    r"\[[^\[\]0-9]{2,20}\]:?|(?:[^:,;()]|\([^()]{0,20}\)){1,40}:(?!//|(?<=[0-9]:)[0-9])"
    r"|[^:]{1,200}:$|[^:,()]{30,120}[^:()]{0,80}:(?= )"  # A sentence that leads up to a colon.
)


@dataclass(frozen=True)
class Line:
    whole: Typed
    value: Typed  # What follows its label.
    mark: Mark = ""
    label: Typed = field(default=Typed("", ""))
    topic: str = ""  # Which of the reader's labels it has, if any.
    number: int = 0

    def unlabelled(self) -> "Line":
        return Line(self.whole, self.whole, number=self.number)


class Layout:
    def __init__(
        self,
        labels: Mapping[str, str],
        read_row: Callable[[Record], list[str]],
        *,
        columns: str = "(?!)",
        numbers: str = "(?!)",
        qualifiers: str = "(?!)",
    ) -> None:
        """`labels` has a pattern for each topic, and `qualifiers` may stand before one. See `Tables` too."""
        self._topics, self._any = tuple(labels), f"(?:{'|'.join(labels.values())})"
        self._tables = Tables(self._any, columns, numbers, read_row)
        words = "(?:" + "|".join(f"(?P<{topic}>{pattern})" for topic, pattern in labels.items()) + ")"
        opening, label = rf"{_OPENING}(?:{qualifiers} ?)?", rf"(?P<label>{words}(?:{ASIDE})?)"
        glossed = rf"(?P<label>{words}(?: ?\([^()]{{0,20}}\)| ?[0-9](?= ?: ?[^ ]))?)"
        marks: list[tuple[Mark, str]] = [
            ("colon", rf"{opening}{glossed}[*_\]]{{0,2}} ?:{_END_OF_BOLD}"),
            ("heading", rf"(?!-\w){opening}{label}(?:{_ORNAMENT}|[ _]){{0,8}}$"),
            ("dash", rf"(?!-\w){opening}{label}[*_\]]{{0,2}}(?: - |(?<=[{HAN}]) ?-+ ?(?=[^-0-9 ])(?<!\w -))"),
            ("heading", rf"{_OPENING}(?<=[\[*]){label}(?:\]|\*\*)(?:\*\*)?"),
            ("space", rf"(?!-\w){opening}{label} "),
        ]
        self._marks = [(mark, re.compile(pattern)) for mark, pattern in marks]
        self.label_pattern = label

    def lines(self, raw: str) -> Iterator[Line]:
        """Those that say something."""
        text = _POST_NUMBER.sub("\v", _with_pips_counted(raw))
        text = self._with_line_breaks(text) if is_flattened(raw) else _without_tags(text)
        for number, line in self._tables.written_out(list(_undecorated(text))):
            typed = Typed.of(line)
            if line in ("--", ":::spoiler"):
                yield Line(typed, typed[:0], "break", number=number)
            elif typed:
                yield replace(self.labelled(_with_arrows_as_colons(typed)), number=number)

    def labelled(self, line: Typed) -> Line:
        for mark, pattern in self._marks:
            if found := pattern.match(line.shape):
                return self.line_of(line, found, mark)
        return unknown(line)

    def line_of(self, line: Typed, found: re.Match[str], mark: Mark) -> Line:
        """From a match of `label_pattern`."""
        topic = next(topic for topic in self._topics if found[topic])
        return Line(line, line[found.end() :].strip(), mark, line.group(found, "label"), topic)

    def _with_line_breaks(self, line: str) -> str:
        """A command's option turns line breaks into spaces, but some layouts show where they were."""
        text = re.sub(r"(?<!\[\*\])(?<![:：]) (?=\[[bi]\](?!\d))", "\v", line) if "[/" in line else line
        text = _NEXT_CIRCLED.sub("\v", _with_rows(_without_tags(text)))
        last_column = any_of("column-number", "column-note", "column-derived")
        text = re.sub(rf"(\t{last_column}) (?=[^\W\d])", "\\1\v", text, count=1, flags=re.I)
        if "\v" not in text.strip() and len(re.findall(rf"(?:^| ){self._any} [-–—] ", text, re.I)) < 2:
            return text
        start = re.compile(rf" (#{{1,6}} |[>•] |※|【{self._any}】|{self._any}(?= [-–—] |[:：]))", re.I)
        return "\v".join(
            part if part.startswith("|") else start.sub("\v\\1", part) for part in text.split("\v")
        )


def is_flattened(raw: str) -> bool:
    return sum(bool(_FENCE.sub("", line).strip()) for line in raw.splitlines()) < 2


def unknown(line: Typed) -> Line:
    """A line with none of the reader's labels. It may still look like a heading, or have a label."""
    if _REMARK.fullmatch(line.shape):
        return Line(line, line, "remark")
    if _ANY_HEADING.fullmatch(line.shape):
        return Line(line, line[:0], "heading", line.strip("#*_[]<>=~-: "))
    if label := _ANY_LABEL.match(line.shape):
        value = line[label.end() :]
        value = value[2:] if label[0].count("**") == 1 and value.shape.startswith("**") else value
        return Line(line, value.strip(), "colon", line[: label.end()].strip("#*_[]•>-: "))
    return Line(line, line)


def _without_tags(text: str) -> str:
    """Forum code as Markdown. A vertical tab is a line break that the text did not have."""

    def as_text(found: re.Match[str]) -> str:
        tag = found["tag"].lower()
        return _TAG_AS_TEXT.get(f"{found['closes'] or ''}{tag}", "\v" if _BLOCK_TAG.fullmatch(tag) else "")

    if not any(found["closes"] or found["tag"] == "*" for found in _TAG.finditer(text)):
        return text
    return _TAG.sub(as_text, _SPOILER_TAGS.sub(r"||\1||", _BEFORE_CELL.sub("", text)))


def _with_rows(line: str) -> str:
    """The rule of a Markdown table says how many bars each row has."""
    rule = re.search(r"\|(?: ?:?-+:? ?\|){2,60}", line)
    if rule is None:
        return line
    return re.sub(rf"\|(?:[^|\v]*\|){{{rule[0].count('|') - 1}}}", "\v\\g<0>\v", line)


def _with_pips_counted(text: str) -> str:
    """`Cook ●●○` is `Cook (2)`. With no hollow pip, only where pips are how the text gives its numbers."""
    lines = text.splitlines(keepends=True)
    rated = [line for line in lines if not re.search(rf"^\s*([{_FILLED}])[^{_FILLED}]+\1\s*$", line)]
    ratings = [found for line in rated for found in _PIPS.finditer(line)]
    usual = {found["pip"] for found in ratings if found["hollow"]}
    is_a_scale = any(len(found["filled"]) > 1 for found in ratings)
    if is_a_scale and len(ratings) >= max(2, len(re.findall("[0-9]+", text))):
        usual.add(mode(found["pip"] for found in ratings))

    def counted(found: re.Match[str]) -> str:
        return f" ({len(found['filled'])})" if found["pip"] in usual else found[0]

    ornamented = set(lines) - set(rated)
    return "".join(line if line in ornamented else _PIPS.sub(counted, line) for line in lines)


def _undecorated(text: str) -> Iterator[tuple[int, str]]:
    """Each line after its number, without frames and rules, and with one kind of list mark."""
    lines = re.split(r"\r\n?|[\n\u2028\u2029\x85]", text.lstrip("\ufeff"))
    all_quoted = all(line.startswith(">") for line in lines if line.strip())
    for number, whole in enumerate(lines, 1):
        for line in _NEXT_CIRCLED.sub("\v", whole.removeprefix(">") if all_quoted else whole).split("\v"):
            line = _FRAME.sub(r"\1\2", _FENCE.sub("", line))
            if line.strip() in ("--", ":::spoiler"):
                yield number, line.strip()
            elif not _RULE.fullmatch(line.strip()):
                yield number, _LIST_MARK.sub("* ", _YAML_LIST.sub(r"\1\2", line))


def _with_arrows_as_colons(line: Typed) -> Typed:
    """In its shape alone, so that an arrow which turns out to be part of a name is kept."""
    shape = line.shape
    for found in _ARROWS.finditer(line.shape):
        start, end = found.span(found.lastindex or 0)
        shape = shape[:start] + ":".ljust(end - start) + shape[end:]
    return Typed(line.text, shape)
