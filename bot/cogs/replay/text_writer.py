"""A replay's outline as paragraphs of text, in whichever markup a subclass writes."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from bot import snowflakes
from bot.cogs.replay import spans
from bot.cogs.replay.spans import Span
from bot.cogs.replay.story import (
    Action,
    Attachment,
    Block,
    Handout,
    Pause,
    Place,
    Replay,
    Round,
    Section,
    Speech,
)
from bot.i18n import Language
from bot.phrases import Text, joined, phrase
from bot.ui.formatting import bold


class TextWriter(ABC):
    LINE_BREAK: str
    RULE: str
    BETWEEN_DETAILS: str
    ITALIC: str  # A format.

    def __init__(self, language: Language) -> None:
        self._language = language
        self._speaker = cache(self._word_speaker)

    @abstractmethod
    def _inline(self, words: Iterable[Span]) -> str:
        """All users' text passes through here, and is escaped."""

    @abstractmethod
    def _heading(self, level: int, line: str) -> str: ...

    @abstractmethod
    def _inset(self, lines: Sequence[str]) -> str: ...

    def _table_talk(self, paragraph: str) -> str:
        return paragraph

    def write(self, replay: Replay, blocks: list[Block]) -> Iterator[str]:
        for number, paragraph in enumerate(self._paragraphs(replay, blocks)):
            yield f"\n{paragraph}\n" if number else f"{paragraph}\n"

    def _paragraphs(self, replay: Replay, blocks: list[Block]) -> Iterator[str]:
        yield self._heading(1, self._line(replay.title))
        campaign = replay.campaign if replay.campaign != replay.title else None
        yield self._line(joined(campaign, replay.game, _time(replay.moment)))
        yield from (self._inset([self._line(notice)]) for notice in replay.notices)
        if replay.cast:
            yield self._heading(2, self._line(phrase("replay-page-cast")))
        for member in replay.cast:
            yield self._heading(3, self._line(joined(member.name, member.player)))
            yield self.LINE_BREAK.join(self._line(line) for line in member.sheet if line)
        yield self._heading(2, self._line(phrase("replay-page-story")))
        yield from self._blocks(blocks)
        if not blocks:
            yield self._line(phrase("replay-page-empty"))
        if replay.recap:
            yield self._heading(2, self._line(phrase("replay-page-recap")))
            yield self._line(replay.recap)

    def _blocks(self, blocks: Iterable[Block]) -> Iterator[str]:
        for block in blocks:
            match block:
                case Speech():
                    yield self._speech(block)
                case Action():
                    details = self.BETWEEN_DETAILS.join(map(self._line, block.details))
                    yield self._inset([line for line in (self._line(block.headline), details) if line])
                case Handout():
                    text = self._lines(spans.of_text(block.text, self._language))
                    yield self._inset([self._line(block.title), *text, *map(self._named, block.attachments)])
                case Section():
                    yield self._heading(3, self._line(block.title))
                    yield from self._blocks(block.blocks)
                    yield self.RULE
                case Round():
                    yield self._heading(4, self._line(block.title))
                case Place():
                    yield self.ITALIC.format(f"§ {self._line(block.thread or phrase('replay-page-channel'))}")
                case Pause():
                    yield self.ITALIC.format(_time(block.until))

    def _speech(self, speech: Speech) -> str:
        lines: list[str] = []
        for words, chat in speech.messages:
            if chat.caption:
                lines.append(self.ITALIC.format(self._line(chat.caption)))
            lines += [*self._lines(words), *map(self._named, chat.attachments)]
        paragraph = f"{self._speaker(speech.first.speaker, speech.is_talk)} {self.LINE_BREAK.join(lines)}"
        return self._table_talk(paragraph) if speech.is_talk else paragraph

    def _word_speaker(self, name: str, is_talk: bool) -> str:
        return self._line(phrase("replay-page-speaker", name=name if is_talk else bold(name)))

    def _named(self, attachment: Attachment) -> str:
        name = Span("text", attachment.name)
        shown = Span("spoiler", children=[name]) if attachment.is_spoiler else name
        return " ".join(["📎", *self._lines([shown])])

    def _line(self, text: Text) -> str:
        return " ".join(self._lines(spans.of_text(text, self._language)))

    def _lines(self, words: Iterable[Span]) -> list[str]:
        return [line.strip() for line in self._inline(words).split("\n") if line.strip()]


def _time(moment: int) -> str:
    return f"{snowflakes.time_of(moment):%Y-%m-%d %H:%M} UTC"
