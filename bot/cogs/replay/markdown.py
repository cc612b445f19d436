"""replay.md: the same story, for HackMD or wherever else Markdown is read."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from bot import i18n
from bot.cogs.replay import spans
from bot.cogs.replay.spans import Span
from bot.cogs.replay.text_writer import TextWriter
from bot.ui.dice_faces import EMOJIS, Look

# What those sites read and Discord does not: entities, embeds, mathematics, marks, boxes and more lists.
_OTHER_MARKUP = re.compile(
    r"&(?=#?\w+;)|[{$^]|=(?==)|^=|(?<!\\)\+(?=\+)|:(?=::)|(?<=^\d)\)|(?<=^\d\d)\)", re.MULTILINE
)
_MARKS = {"bold": "**", "italic": "*", "struck": "~~"}
_DICE: dict[Look, str] = {
    "counted": r"**\[{}\]**",
    "uncounted": "{}",
    "canceled": "~~({})~~",
    "negative": r"**\[{}\]**",
    "negative_canceled": "~~({})~~",
}
_INDENT = re.compile(r"[\r\n]\s*")
_UNSTYLED = {"text", "code", "emoji", "time"}


class Markdown(TextWriter):
    LINE_BREAK, RULE, BETWEEN_DETAILS, ITALIC = "  \n", "---", r" \| ", "*{}*"

    def _heading(self, level: int, line: str) -> str:
        return f"{'#' * level} {line}"

    def _inset(self, lines: Sequence[str]) -> str:
        return self.LINE_BREAK.join(f"> {line}" for line in lines)

    def _inline(self, words: Iterable[Span]) -> str:
        """Text is escaped a run at a time, since what is markup depends on its neighbors."""
        runs = [
            (kind, list(run))
            for kind, run in groupby(words, lambda span: "text" if span.kind in _UNSTYLED else span.kind)
        ]
        pieces = [
            _escaped("".join(map(spans.in_words, run)))
            if kind == "text"
            else " ".join(map(self._styled, run))
            for kind, run in runs
        ]
        # Or the last die would run into a label such as "1 + Logic 3".
        if len(runs) > 1 and runs[0][0] == "die":
            pieces[0] += " ·"
        return "".join(pieces)

    def _styled(self, span: Span) -> str:
        if span.kind == "die":
            look, face = EMOJIS[span.text]
            return _DICE[look].format(face)
        words, mark = self._inline(span.children).strip(), _MARKS.get(span.kind)
        if span.kind == "spoiler":
            return i18n.folded_away(words, self._language)
        if span.kind == "link":
            return f" [{words}](<{span.text}>)"  # The space keeps a "!" from making it a picture.
        if span.kind == "quote":  # A real one would take in the lines after it.
            return "".join(f"\n▎{line}" for line in words.split("\n")) + "\n"
        if not (mark and words):
            return words
        # CommonMark ignores a mark between punctuation and a letter, as in **「站住！」**他喊.
        before, after = ("" if edge.isalnum() else " " for edge in (words[0], words[-1]))
        return f"{before}{mark}{words}{mark}{after}"


def _escaped(text: str) -> str:
    unindented = _INDENT.sub("\n", text)
    return _OTHER_MARKUP.sub(r"\\\g<0>", i18n.escape(unindented))
