"""replay.md: the same story, for HackMD or a forum."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby

from bot import i18n, snowflakes
from bot.cogs.replay import spans
from bot.cogs.replay.spans import Span
from bot.cogs.replay.story import Action, Block, Pause, Place, Replay, Round, Section, Speech
from bot.i18n import Language
from bot.phrases import Text, joined, phrase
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
_LINE_BREAK = "  \n"


def markdown(replay: Replay, blocks: list[Block], language: Language) -> Iterator[str]:
    for number, paragraph in enumerate(_Writer(language).paragraphs(replay, blocks)):
        yield f"\n{paragraph}\n" if number else f"{paragraph}\n"


class _Writer:
    def __init__(self, language: Language) -> None:
        self._language = language
        self._speaker = cache(self._word_speaker)

    def paragraphs(self, replay: Replay, blocks: list[Block]) -> Iterator[str]:
        yield f"# {self._line(replay.title)}"
        campaign = replay.campaign if replay.campaign != replay.title else None
        yield self._line(joined(campaign, replay.game, _time(replay.moment)))
        yield from (f"> {self._line(notice)}" for notice in replay.notices)
        if replay.cast:
            yield f"## {self._line(phrase('replay-page-cast'))}"
        for member in replay.cast:
            yield f"### {self._line(joined(member.name, member.player))}"
            yield _LINE_BREAK.join(self._line(line) for line in member.sheet if line)
        yield f"## {self._line(phrase('replay-page-story'))}"
        yield from self._blocks(blocks)
        if not blocks:
            yield self._line(phrase("replay-page-empty"))
        if replay.recap:
            yield f"## {self._line(phrase('replay-page-recap'))}"
            yield self._line(replay.recap)

    def _blocks(self, blocks: Iterable[Block]) -> Iterator[str]:
        for block in blocks:
            match block:
                case Speech():
                    yield self._speech(block)
                case Action():
                    lines = self._line(block.headline), r" \| ".join(map(self._line, block.details))
                    yield _LINE_BREAK.join(f"> {line}" for line in lines if line)
                case Section():
                    yield f"### {self._line(block.title)}"
                    yield from self._blocks(block.blocks)
                    yield "---"
                case Round():
                    yield f"#### {self._line(block.title)}"
                case Place():
                    yield f"*§ {self._line(block.thread or phrase('replay-page-channel'))}*"
                case Pause():
                    yield f"*{_time(block.until)}*"

    def _speech(self, speech: Speech) -> str:
        lines: list[str] = []
        for words, chat in speech.messages:
            lines += [*self._lines(words), *(f"📎 {self._line(name)}" for name in chat.attachments)]
        return f"{self._speaker(speech.first.speaker, speech.is_talk)} {_LINE_BREAK.join(lines)}"

    def _word_speaker(self, name: str, is_talk: bool) -> str:
        return self._line(phrase("replay-page-speaker", name=name if is_talk else phrase("bold", text=name)))

    def _line(self, text: Text) -> str:
        return " ".join(self._lines(spans.of_text(text, self._language)))

    def _lines(self, words: Iterable[Span]) -> list[str]:
        return [line.strip() for line in self._written(words).split("\n") if line.strip()]

    def _written(self, words: Iterable[Span]) -> str:
        """Text is escaped a run at a time, since what is markup depends on its neighbors."""
        runs = [
            (kind, list(run)) for kind, run in groupby(words, lambda span: span.kind.replace("code", "text"))
        ]
        pieces = [
            _escaped("".join(span.text for span in run))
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
        words, mark = self._written(span.children).strip(), _MARKS.get(span.kind)
        if span.kind == "spoiler":
            return i18n.folded_away(words, self._language)
        if not (mark and words):
            return words
        # CommonMark ignores a mark between punctuation and a letter, as in **「站住！」**他喊.
        before, after = ("" if edge.isalnum() else " " for edge in (words[0], words[-1]))
        return f"{before}{mark}{words}{mark}{after}"


def _time(moment: int) -> str:
    return f"{snowflakes.time_of(moment):%Y-%m-%d %H:%M} UTC"


def _escaped(text: str) -> str:
    unindented = _INDENT.sub("\n", text)
    return _OTHER_MARKUP.sub(r"\\\g<0>", i18n.escape(unindented))
