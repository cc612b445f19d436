"""Opens the databases that releases wrote. They are under released/, and are never edited.

The first line of each is a comment in JSON:

    ids       the world's people, server and channels, by the name of their attribute
    threads   the parent of each of those that is a thread
    buttons   in 0.1.0: a few buttons' ids, by label
    messages  in the others: each message at a table that still had buttons or menus, oldest first, with its
              `channel`, `id`, `components` and any `content`, `embeds` or `flags`, and for a private one
              whom it is `private_to`
"""

import json
import re
import sqlite3
from contextlib import closing

from bot.app import create_bot
from bot.config import Settings
from tests.support.formats import RELEASED
from tests.support.replies import components_in

DUMPS = sorted(RELEASED.glob("*.sql"))


def _first_line(text):
    return json.loads(text.partition("\n")[0].removeprefix("-- "))


async def open_released(w, dump, path):
    """Restart the bot on a copy at `path`, and return the first line. This world's ids replace the old."""
    text = dump.read_text(encoding="utf-8")
    w.train = w.guild.create_text_channel("train")
    for name, parent in _first_line(text).get("threads", {}).items():
        setattr(w, name, await w.thread(name, getattr(w, parent)))
    now = {str(id): str(getattr(w, name).id) for name, id in _first_line(text)["ids"].items()}
    text = re.sub(r"\d{17,20}", lambda id: now.get(id[0], id[0]), text)
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"PRAGMA synchronous=OFF;\n{text}")
    w.env.backend.advance_clock(400 * 24 * 3600)
    settings = Settings.model_construct(database_url=f"sqlite:///{path}", backup_dir=path.parent)
    await w.restart(create_bot(settings, w.dice))
    return _first_line(text)


async def open_as_posted(w, dump, path):
    """Open it, and return a function that presses its buttons and menus as they were posted."""
    messages, planted = (await open_released(w, dump, path))["messages"], {}

    def controls(channel, verb):
        for message in reversed(messages):
            if getattr(w, message["channel"]).id == channel.id:
                found = components_in(message["components"])
                yield from ((message, c) for c in found if c.get("custom_id", "").startswith(f"{verb}:"))

    async def press_old(actor, verb, label="", *, at=None, rolls=""):
        """The newest with that verb, and with those words in its label or in that of an option."""
        at = at or w.channel
        message, control, choice = next(
            (message, control, choice)
            for message, control in controls(at, verb)
            for choice in control.get("options", [control])
            if label in choice["label"]
        )
        if message["id"] not in planted:
            planted[message["id"]] = await w.plant(message, at)
        chosen = {"values": [choice["value"]]} if "value" in choice else {}
        return await w.press_id(actor, planted[message["id"]], control["custom_id"], rolls=rolls, **chosen)

    return press_old


def rows_of(dump, table):
    """As the release left them, before any migration."""
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(dump.read_text(encoding="utf-8"))
        connection.row_factory = sqlite3.Row
        return connection.execute(f"SELECT * FROM {table}").fetchall()
