import asyncio

import pytest

from bot.storage import database
from bot.storage.database import WriterQueue
from bot.storage.errors import Unavailable

HOUR = 3600


@pytest.fixture(autouse=True)
def late_only_when_told(monkeypatch):
    monkeypatch.setattr(database, "LATE_SECONDS", HOUR)


class Writers:
    def __init__(self):
        self.queue, self.served, self.tasks = WriterQueue(1), [], {}

    def turn(self, hours_ago=0):
        return self.queue.turn(patience=10 * HOUR, waited=hours_ago * HOUR)

    async def ask(self, *names, hours_ago=0):
        async def write(name):
            async with self.turn(hours_ago):
                self.served.append(name)

        for name in names:
            self.tasks[name] = asyncio.create_task(write(name))
            for _ in range(10):  # Until it has settled into its place.
                await asyncio.sleep(0)

    async def finish(self):
        await asyncio.wait(self.tasks.values())
        return self.served


async def test_those_on_time_are_served_in_order():
    writers = Writers()
    async with writers.turn():
        await writers.ask("a", "b", "c")
    assert await writers.finish() == ["a", "b", "c"]


async def test_a_backlog_keeps_its_order_and_does_not_make_newcomers_late():
    writers = Writers()
    async with writers.turn():
        await writers.ask("late 1", "late 2", "late 3", hours_ago=2)
        await writers.ask("new 1", "new 2")
    assert await writers.finish() == ["late 1", "new 1", "new 2", "late 2", "late 3"]


async def test_a_backlog_is_served_while_newcomers_keep_arriving():
    writers = Writers()

    async def keep_writing():
        while "late 3" not in writers.served:
            async with writers.turn():
                writers.served.append("new")
                await asyncio.sleep(0)
            assert len(writers.served) < 20

    async with writers.turn():
        await writers.ask("late 1", "late 2", "late 3", hours_ago=2)
        newcomers = asyncio.gather(keep_writing(), keep_writing())
    await newcomers
    assert [name for name in writers.served if name != "new"] == ["late 1", "late 2", "late 3"]


async def test_one_who_has_run_out_of_patience_is_refused_even_at_a_free_writer():
    with pytest.raises(Unavailable):
        async with Writers().turn(hours_ago=11):
            pytest.fail("it was given a turn")


async def test_patience_runs_out_without_waiting_for_a_stuck_writer():
    writers = Writers()
    async with writers.turn():
        with pytest.raises(Unavailable):
            async with writers.turn(hours_ago=10 - 0.02 / HOUR):
                pytest.fail("it was given a turn")
        await writers.ask("next", hours_ago=2)
    assert await writers.finish() == ["next"]


@pytest.mark.parametrize("hours_ago", [0, 2])
async def test_one_who_is_cancelled_while_waiting_blocks_nobody(hours_ago):
    writers = Writers()
    async with writers.turn():
        await writers.ask("gone", "stays", hours_ago=hours_ago)
        writers.tasks["gone"].cancel()
    assert await writers.finish() == ["stays"]
