"""What a request decodes of history does not grow with the actions that have been taken."""

import pytest

from bot.storage import history
from bot.storage.history import History
from bot.storage.transaction import Origin
from bot.table.events import NOT_PLAY, Event

_REPEATS = 500


@pytest.fixture
def decoded(monkeypatch):
    """The number of each action that is read."""
    numbers, decode = [], history._entry

    def counting(row, event_type):
        numbers.append(row["number"])
        return decode(row, event_type)

    monkeypatch.setattr(history, "_entry", counting)
    return numbers


async def repeat_last_action(w):
    async with w.env.bot.dispatcher.database.writing() as connection:
        table = history.history
        last = (await connection.execute(table.select().order_by(table.c.number.desc()).limit(1))).one()
        row = {name: value for name, value in last._asdict().items() if name != "number"}
        copies = [row | {"id": id, "card": f"action {id}"} for id in range(1, _REPEATS + 1)]
        await connection.execute(table.insert(), copies)
        await connection.commit()


async def test_the_end_of_a_long_session(risus, decoded):
    w = risus
    await w.do(w.gm, "session start")
    await w.do(w.amy, "pump", trait="Sword", extra=1, rolls="1111")
    await repeat_last_action(w)
    await w.do(w.amy, "pump", trait="Sword", extra=1, rolls="111")
    decoded.clear()
    ended = await w.do(w.gm, "session end")
    assert "Sword 3 → 1" in ended.public
    assert w.words("session-came", who=("Ronin",)) in ended.public
    assert len(decoded) < 10


async def test_a_refused_undo_of_an_old_roll(risus, decoded):
    w = risus
    old = await w.do(w.amy, "pump", trait="Sword", extra=1, rolls="1111")
    await w.do(w.amy, "pump", trait="Running", extra=1, rolls="111111")
    await repeat_last_action(w)
    more = await w.press(w.gm, "more", on=old)
    decoded.clear()
    assert "Running" in (await w.press(w.gm, "undo", on=more)).private
    assert len(decoded) < 10


async def test_what_is_not_play_is_passed_over_unread(risus, decoded):
    w = risus
    await w.do(w.gm, "session start")
    await repeat_last_action(w)
    await w.do(w.amy, "pump", trait="Sword", extra=1, rolls="1111", note=" ".join(NOT_PLAY))

    async def play(tx):
        log = History(tx.connection, Event)
        [pump] = await log.recent(tx.scope, 1)
        [ronin] = pump.subjects
        decoded.clear()
        found = [each async for each in log.each_involving(tx.scope, ronin, without=NOT_PLAY)]
        assert [each.number for each in found] == decoded == [pump.number]

    await w.env.bot.dispatcher.database.read(Origin(channel_id=w.channel.id), play)


async def test_the_closing_card_tells_of_an_older_item_that_is_gone(risus):
    w = risus
    await w.do(w.gm, "risus reward", name="Key", who="Ronin")
    await w.do(w.gm, "session start")
    await w.do(w.amy, "risus reward", name="Key", remove=True)
    assert "Key" in (await w.do(w.gm, "session end")).public
