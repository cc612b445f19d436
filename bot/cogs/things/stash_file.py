"""The stash as a file, in which each thing is written as in a character's."""

from typing import Any

from bot import limits
from bot.cogs.things import holders, moves
from bot.errors import Refusal
from bot.reading.files import Fields, write_json
from bot.table.announcements import publish_action
from bot.table.table import Table
from bot.ui.cards import File

KEY = "stash"


def exported(table: Table[Any]) -> list[File]:
    """None, while it is empty."""
    if not (table.game.find(holders.Carrying) and (stash := holders.stash_of(table)).held):
        return []
    things = [stash.carrying.write_file(each.thing) for each in stash.held]
    return [File(f"{KEY}.json", write_json(table.game.key, {KEY: things}).encode())]


def add_from(table: Table[Any], file: Fields) -> None:
    file.one_of("game", [table.game.key])
    stash = holders.stash_of(table)
    if not (things := file.children(KEY, limits.LIST)):
        raise Refusal("file-empty")
    for thing in things:
        holders.gain_as_it_is(stash, stash.carrying.read_file(thing))
    publish_action(table.ctx, moves.changed([stash]), [])
