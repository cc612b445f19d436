"""Opens the databases that releases wrote. They are under released/, and are never edited.

The first line of each is a comment in JSON:

    ids       the world's people, server and channels, by the name of their attribute
    buttons   in 0.1.0: a few buttons' ids, by label
    messages  in 0.1.0-complete: each message at a table that still had components, oldest first, with its
              `channel`, `id`, `content`, `embeds` and `components`, and for a private one whom it is
              `private_to`
"""

import json
import re
import sqlite3
from contextlib import closing

from bot.app import create_bot
from bot.config import Settings
from tests.support.formats import RELEASED

DUMPS = sorted(RELEASED.glob("*.sql"))


def _first_line(text):
    return json.loads(text.partition("\n")[0].removeprefix("-- "))


async def open_released(w, dump, path):
    """Restart the bot on a copy at `path`, and return the first line. This world's ids replace the old."""
    text = dump.read_text(encoding="utf-8")
    w.train = w.guild.create_text_channel("train")
    now = {str(id): str(getattr(w, name).id) for name, id in _first_line(text)["ids"].items()}
    text = re.sub(r"\d{17,20}", lambda id: now.get(id[0], id[0]), text)
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"PRAGMA synchronous=OFF;\n{text}")
    w.env.backend.advance_clock(400 * 24 * 3600)
    settings = Settings.model_construct(database_url=f"sqlite:///{path}", backup_dir=path.parent)
    await w.restart(create_bot(settings, w.dice))
    return _first_line(text)


def rows_of(dump, table):
    """As the release left them, before any migration."""
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(dump.read_text(encoding="utf-8"))
        connection.row_factory = sqlite3.Row
        return connection.execute(f"SELECT * FROM {table}").fetchall()
