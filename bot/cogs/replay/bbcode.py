"""replay.bbcode.txt: the same story, for a forum."""

from collections.abc import Iterable, Sequence

from bot.cogs.replay import spans
from bot.cogs.replay.spans import Span
from bot.cogs.replay.text_writer import TextWriter
from bot.ui.dice_faces import EMOJIS, Look

# BBCode has no escape that every forum knows, so brackets become their full-width twins.
_BRACKETS = str.maketrans("[]", "［］")
_TAGS = {"bold": "b", "italic": "i", "underline": "u", "struck": "s", "quote": "quote", "spoiler": "spoiler"}
_DICE: dict[Look, str] = {
    "counted": "[b]［{}］[/b] ",
    "uncounted": "{} ",
    "canceled": "[s]({})[/s] ",
    "negative": "[b]［{}］[/b] ",
    "negative_canceled": "[s]({})[/s] ",
}
# Forums disagree on what a size means, so headings go by other marks.
_HEADINGS = {1: "[b]━━ {} ━━[/b]", 2: "[b][u]{}[/u][/b]", 3: "[b]■ {}[/b]", 4: "[b]— {} —[/b]"}


class BBCode(TextWriter):
    LINE_BREAK, RULE, BETWEEN_DETAILS, ITALIC = "\n", "──────────", " | ", "[i]{}[/i]"

    def _heading(self, level: int, line: str) -> str:
        return _HEADINGS[level].format(line)

    def _inset(self, lines: Sequence[str]) -> str:
        return f"[quote]{self.LINE_BREAK.join(lines)}[/quote]"

    def _table_talk(self, paragraph: str) -> str:
        return f"[color=gray]{paragraph}[/color]"

    def _inline(self, words: Iterable[Span]) -> str:
        return "".join(map(self._styled, words))

    def _styled(self, span: Span) -> str:
        if span.kind == "die":
            look, face = EMOJIS[span.text]
            return _DICE[look].format(face)
        if not span.children:
            return spans.in_words(span).translate(_BRACKETS)
        words, tag = self._inline(span.children), _TAGS.get(span.kind)
        if span.kind == "link":
            address = span.text.replace("'", "%27")
            return f"[url={address}]{words}[/url]"
        return f"[{tag}]{words}[/{tag}]" if tag else words
