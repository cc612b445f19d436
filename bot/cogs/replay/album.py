"""Gathers a replay's pictures, each shrunk to its share of one upload."""

import asyncio
import io
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from math import isqrt

from bot import limits
from bot.cogs.replay import spans
from bot.cogs.replay.story import Action, Chat, Handout, Picture, PictureKey, Replay
from bot.errors import Refusal
from bot.phrases import Markup, Text, phrase
from bot.ui.pictures import FULL_SIDE, shrunk

Fetch = Callable[[PictureKey], Awaitable[bytes | None]]

ROOM = 4_500_000  # In the page they take a third more, which leaves 3 MB of a part for words.
_MOST_ICONS = 200  # Faces and emojis.
_MOST_DOWNLOADED = 500 * limits.MIB
_FACE_SIDE, _EMOJI_SIDE, _SMALLEST_SIDE = 128, 64, 240
_ICON_BYTES = 12_000
_PIXELS_A_BYTE = 8  # About what a photograph comes to, in the square of its longer side.


@dataclass(frozen=True)
class Wanted:
    icons: dict[PictureKey, int]  # With the side of each.
    scenes: list[PictureKey]  # The handouts first, and then the chat's in order.


def wanted_by(replay: Replay) -> Wanted:
    chat = [each for each in replay.passages if isinstance(each, Chat)]
    told = [each for each in replay.passages if isinstance(each, Handout | Action)]
    faces = [*(member.face for member in replay.cast), *(each.face for each in chat)]
    emojis = (key for markdown in _markdown_in(replay) for key in spans.emoji_keys(markdown))
    icons = dict.fromkeys(filter(None, faces), _FACE_SIDE) | dict.fromkeys(emojis, _EMOJI_SIDE)
    files = [file for each in told for file in each.attachments]
    files += (file for each in sorted(chat, key=lambda each: each.is_onlooker) for file in each.attachments)
    return Wanted(icons, list(dict.fromkeys(file.picture for file in files if file.picture)))


def _markdown_in(replay: Replay) -> Iterator[str]:
    texts: list[Text] = [replay.recap]
    for passage in replay.passages:
        match passage:
            case Chat():
                yield from (passage.text, passage.quotation)
            case Action():
                texts += [passage.headline, *passage.details]
            case Handout():
                texts.append(passage.text)
    yield from (text.markdown for text in texts if isinstance(text, Markup))


class Album:
    """It holds one original at a time. `decoding` is held while a thread works on that."""

    def __init__(self, fetch: Fetch, decoding: asyncio.Lock) -> None:
        self._fetch, self._decoding = fetch, decoding
        self._pictures: dict[PictureKey, Picture] = {}
        self._known: dict[tuple[bytes, bool], Picture] = {}  # A map that is posted twice is kept once.
        self._room, self._downloaded = ROOM, 0

    async def illustrated(self, replay: Replay, deadline: float) -> Replay:
        """With those that it has by then, on the loop's clock, and a notice of any others."""
        wanted = await asyncio.to_thread(wanted_by, replay)
        scenes = wanted.scenes[: limits.REPLAY_PICTURES]
        with suppress(TimeoutError):
            async with asyncio.timeout_at(deadline):
                for key, side in list(wanted.icons.items())[:_MOST_ICONS]:
                    await self._add(key, side, _ICON_BYTES)
                for done, key in enumerate(scenes):
                    share = self._room // (len(scenes) - done)
                    side = min(max(isqrt(share * _PIXELS_A_BYTE), _SMALLEST_SIDE), FULL_SIDE)
                    await self._add(key, side, share)
        missing = sum(key not in self._pictures for key in wanted.scenes)
        notices = [phrase("replay-pictures-named", count=missing)] if missing else []
        return replace(replay, pictures=self._pictures, notices=[*replay.notices, *notices])

    async def _add(self, key: PictureKey, side: int, share: int) -> None:
        if self._downloaded >= _MOST_DOWNLOADED or not (original := await self._fetch(key)):
            return
        self._downloaded += len(original)
        async with self._decoding:
            digest = await asyncio.to_thread(sha256, original)
            identity = digest.digest(), side < _SMALLEST_SIDE
            if identity not in self._known:
                picture = await asyncio.to_thread(_fitted, original, side, share)
                if not picture or len(picture.webp) > self._room:
                    return
                self._known[identity] = picture
                self._room -= len(picture.webp)
        self._pictures[key] = self._known[identity]


def _fitted(original: bytes, side: int, share: int) -> Picture | None:
    """Within its share, unless it would then be too small to make out."""
    from PIL import Image

    try:
        webp = shrunk(original, side)
    except Refusal:
        return None
    while len(webp) > share and side > _SMALLEST_SIDE:
        side = max(side * 3 // 4, _SMALLEST_SIDE)
        webp = shrunk(webp, side)
    return Picture(webp, *Image.open(io.BytesIO(webp)).size)
