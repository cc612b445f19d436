"""replay.html: one page that loads nothing. Only its templates write HTML, and they escape every value."""

import base64
import hashlib
from collections.abc import Iterator
from functools import cache, partial
from importlib.resources import files
from typing import TYPE_CHECKING

from bot import i18n, snowflakes
from bot.cogs.replay import spans
from bot.cogs.replay.outline import Block
from bot.cogs.replay.story import Chat, Replay
from bot.i18n import Language
from bot.phrases import Text, phrase
from bot.ui import dice_faces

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
    return environment


def colors_of(replay: Replay) -> dict[str, int]:
    """The cast's first, and then other speakers' as they appear. A GM narrates in plain ink."""
    speakers = (each.speaker for each in replay.passages if isinstance(each, Chat) and not each.is_gm)
    names = dict.fromkeys([*(member.name for member in replay.cast), *speakers])
    return {name: index % _COLORS for index, name in enumerate(names)}


def page(replay: Replay, blocks: list[Block], language: Language, colors: dict[str, int]) -> Iterator[str]:
    script = files(__package__).joinpath("templates", "times.js").read_text(encoding="utf-8")
    labels: dict[str, Text] = {
        "replay": phrase("replay-page-name"),
        "cast": phrase("replay-page-cast"),
        "story": phrase("replay-page-story"),
        "recap": phrase("replay-page-recap"),
        "hide_talk": phrase("replay-page-hide-talk"),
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
        dice=dice_faces,
        seen=set(),
        script=script,
        script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
