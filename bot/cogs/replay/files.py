"""A replay as the files to upload."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import ceil

from bot.cogs.replay.markdown import markdown
from bot.cogs.replay.outline import outline
from bot.cogs.replay.page import colors_of, page
from bot.cogs.replay.story import Chat, FightEnd, FightStart, Passage, Replay
from bot.i18n import Language
from bot.phrases import phrase
from bot.ui.cards import File

PART_BYTES = 9_000_000  # Both files of a part go in one message, under Discord's 10 MiB.
_CHAT_MARKUP_BYTES, _ACTION_BYTES = 250, 1000


def replay_files(replay: Replay, language: Language, part_bytes: int = PART_BYTES) -> list[list[File]]:
    """The page and the Markdown of each part. A long replay takes seconds, so call this in a thread."""
    colors, most = colors_of(replay), max(1, len(replay.passages))
    count = min(ceil(_estimated_bytes(replay.passages) / part_bytes) or 1, most)
    while True:
        parts = [
            _files(part, number, language, colors) for number, part in enumerate(_parts(replay, count), 1)
        ]
        largest = max(sum(len(file.data) for file in part) for part in parts)
        if largest <= part_bytes or count == most:
            return parts
        count = min(ceil(count * 1.1 * largest / part_bytes), most)


def _estimated_bytes(passages: Sequence[Passage]) -> int:
    """So that a long replay is seldom written twice. Each text is in both files."""
    return sum(
        2 * len(each.text.encode()) + _CHAT_MARKUP_BYTES if isinstance(each, Chat) else _ACTION_BYTES
        for each in passages
    )


def _files(part: Replay, number: int, language: Language, colors: dict[str, int]) -> list[File]:
    stem, blocks = f"replay-{number}" if number > 1 else "replay", outline(part.passages)
    return [
        File(f"{stem}.html", _encoded(page(part, blocks, language, colors))),
        File(f"{stem}.md", _encoded(markdown(part, blocks, language))),
    ]


def _encoded(pieces: Iterable[str]) -> bytes:
    """A file is never one string: each copy of so long a string stops every other thread until it is made."""
    return b"".join(piece.encode() for piece in pieces)


def _parts(replay: Replay, count: int) -> Iterator[Replay]:
    if count == 1:
        yield replay
        return
    for number in range(1, count + 1):
        start, end = (len(replay.passages) * edge // count for edge in (number - 1, number))
        passages = replay.passages[start:end]
        yield replace(
            replay,
            title=phrase("replay-page-part", title=replay.title, number=number, count=count),
            passages=[*_unfinished_fights(replay.passages[:start], passages[0].moment), *passages],
            recap=replay.recap if number == count else "",
        )


def _unfinished_fights(passages: Sequence[Passage], now: int) -> list[FightStart]:
    latest = {each.thread: each for each in passages if isinstance(each, FightStart | FightEnd)}
    return [replace(each, moment=now) for each in latest.values() if isinstance(each, FightStart)]
