"""A replay as the files to upload. Its page loads nothing, and only the templates write HTML: they escape
every value."""

import base64
import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from importlib.resources import files
from math import ceil
from typing import TYPE_CHECKING

from bot import i18n, snowflakes
from bot.cogs.replay import spans
from bot.cogs.replay.bbcode import BBCode
from bot.cogs.replay.markdown import Markdown
from bot.cogs.replay.story import Block, Chat, FightEnd, FightStart, Passage, Replay, outline
from bot.i18n import Language
from bot.phrases import Text, phrase
from bot.ui import dice_faces
from bot.ui.cards import File

PART_BYTES = 9_000_000  # All the files of a part go in one message, under Discord's 10 MiB.
_CHAT_MARKUP_BYTES, _ACTION_BYTES = 250, 1000


def replay_files(replay: Replay, language: Language, part_bytes: int = PART_BYTES) -> list[list[File]]:
    """The page, Markdown and BBCode of each part. A long replay takes seconds, so call this in a thread."""
    colors, most = colors_of(replay), max(1, len(replay.passages))
    count = min(ceil(_estimated_bytes(replay) / part_bytes) or 1, most)
    while True:
        parts = [
            _files(part, number, language, colors) for number, part in enumerate(_parts(replay, count), 1)
        ]
        largest = max(sum(len(file.data) for file in part) for part in parts)
        if largest <= part_bytes or count == most:
            return parts
        count = min(ceil(count * 1.1 * largest / part_bytes), most)


def _estimated_bytes(replay: Replay) -> int:
    """So that a long replay is seldom written twice. Each text is in all three files."""
    pictures = sum(len(each.webp) for each in set(replay.pictures.values())) * 4 // 3
    return pictures + sum(
        3 * len(each.text.encode()) + _CHAT_MARKUP_BYTES if isinstance(each, Chat) else _ACTION_BYTES
        for each in replay.passages
    )


def _files(part: Replay, number: int, language: Language, colors: dict[str, int]) -> list[File]:
    stem, blocks = f"replay-{number}" if number > 1 else "replay", outline(part.passages)
    return [
        File(f"{stem}.html", _encoded(page(part, blocks, language, colors))),
        File(f"{stem}.md", _encoded(Markdown(language).write(part, blocks))),
        File(f"{stem}.bbcode.txt", _encoded(BBCode(language).write(part, blocks))),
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


if TYPE_CHECKING:
    from jinja2 import Environment

_COLORS = 10  # As many as replay.css has.


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined  # 2 MB that only a replay needs

    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        extensions=["jinja2.ext.do"],
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"kind": lambda block: type(block).__name__, "time": snowflakes.time_of}
    environment.filters["base64"] = lambda data: base64.b64encode(data).decode()
    return environment


def colors_of(replay: Replay) -> dict[str, int]:
    """The cast's first, and then other speakers' as they appear. A GM narrates in plain ink."""
    chat = (each for each in replay.passages if isinstance(each, Chat))
    speakers = (each.speaker for each in chat if not (each.is_gm or each.is_onlooker))
    names = dict.fromkeys([*(member.name for member in replay.cast), *speakers])
    return {name: index % _COLORS for index, name in enumerate(names)}


def page(replay: Replay, blocks: list[Block], language: Language, colors: dict[str, int]) -> Iterator[str]:
    script = files(__package__).joinpath("templates", "times.js").read_text(encoding="utf-8")
    labels: dict[str, Text] = {
        "replay": phrase("replay-page-name"),
        "cast": phrase("replay-page-cast"),
        "story": phrase("replay-page-story"),
        "recap": phrase("replay-page-recap"),
        "show_talk": phrase("replay-page-show-talk"),
        "spoiler": phrase("spoiler"),
        "gm": phrase("replay-page-gm"),
        "channel": phrase("replay-page-channel"),
        "empty": phrase("replay-page-empty"),
        "counted": phrase("replay-page-counted"),
        "uncounted": phrase("replay-page-uncounted"),
        "canceled": phrase("replay-page-canceled"),
        "negative": phrase("replay-page-negative"),
        "negative_canceled": phrase("replay-page-negative-canceled"),
    }
    template = _environment().get_template("replay.html")
    return template.generate(
        replay=replay,
        blocks=blocks,
        language=language,
        labels={name: i18n.plain(label, language) for name, label in labels.items()},
        colors=colors,
        plain=partial(i18n.plain, language=language),
        spans_of=partial(spans.of_text, language=language),
        time_of=spans.time_of,
        in_words=spans.in_words,
        emoji_keys=spans.emoji_keys,
        drawn={},
        dice=dice_faces,
        seen=set(),
        script=script,
        script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
