"""The installed command as a process, with the fake Discord in this one. CPU and memory are the bot's."""

import asyncio
import gc
import itertools
import os
import re
import signal
import statistics
import time
from contextlib import asynccontextmanager
from pathlib import Path

from tests.support import payloads
from tests.support.fake_discord import FakeDiscord
from tests.support.fake_rest import DEFERRAL
from tools.benchmarks import Figure
from tools.benchmarks.community import LARGE, SMALL


class Served:
    def __init__(self, community, discord, process):
        self.community, self.discord, self.process = community, discord, process
        self._proc = Path(f"/proc/{process.pid}")

    def cpu(self):
        user, system = (self._proc / "stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def megabytes(self, part="VmRSS"):
        return int(re.search(rf"{part}:\s*(\d+)", (self._proc / "status").read_text())[1]) * 1024 / 1e6

    async def pump(self, *, typing=False):
        player, channel, trait = next(self.community.pumps)
        options = {"extra": 1, "trait": trait[:2] if typing else trait}
        what = payloads.command("pump", options, focused="trait" if typing else None)
        return await self.discord.send(player, channel, what)

    async def cards(self, exchanges):
        """Wait until each has its public card."""
        for exchange in exchanges:
            await self.discord.until(lambda exchange=exchange: "→" in exchange.public)
        # The fake keeps everything, and collecting its garbage would be counted as the bot's delay.
        self.discord.requests.clear()
        for exchange in exchanges:
            self.discord.forget(exchange)

    async def play(self, count, at_once=1):
        """Returns how many requests that took."""
        requests = 0
        for _ in range(count // at_once):
            exchanges = [await self.pump() for _ in range(at_once)]
            await self.discord.until(lambda exchanges=exchanges: all(each.first for each in exchanges))
            requests += len(self.discord.requests)
            await self.cards(exchanges)
        return requests


@asynccontextmanager
async def serving(community):
    async with FakeDiscord() as discord:
        discord.add_servers(community.servers)
        process = await discord.run(community.file.parent, DATABASE_URL=community.url)
        await discord.connected()
        await asyncio.sleep(3)  # discord.py calls itself ready 2 s after the last server arrives.
        gc.collect()
        gc.freeze()
        yield Served(community, discord, process)
        assert await process.stop() == 0
        assert " ERROR " not in process.output, process.output


async def scale(communities):
    rounds, each = 10, 200
    sizes = [await communities.of(size) for size in (SMALL, LARGE)]
    async with serving(sizes[0]) as small, serving(sizes[1]) as large:
        for served in (small, large):
            await served.play(each)
        cpu, requests = {served: served.cpu() for served in (small, large)}, 0
        for _, served in itertools.product(range(rounds), (small, large)):
            requests += await served.play(each)
        cpu = {served: (served.cpu() - before) / rounds / each for served, before in cpu.items()}
    ratio, requests = cpu[large] / cpu[small], requests / rounds / each / 2
    return [
        *(Figure(f"/pump, {s.community.size:,} campaigns", f"{cpu[s] * 1000:.2f} ms of CPU") for s in cpu),
        Figure("ten times the data", f"{ratio:.2f}×", "at most 1.2×", ratio <= 1.2),
        Figure("requests to Discord for each", f"{requests:g}", "1", requests == 1),
    ]


async def latency(communities):
    async with serving(await communities.of(LARGE)) as served:
        await served.play(100)
        judged = await _percentiles(served, commands=100, autocompletes=20, seconds=30)
        doubled = await _percentiles(served, commands=100, autocompletes=100, seconds=10)
    return [*judged, *(figure._replace(target="") for figure in doubled)]


async def _percentiles(served, seconds, **rates):
    figures, load = [], " + ".join(map(str, rates.values()))
    stolen_before = _stolen_seconds()
    sent = await _steady_load(served, seconds, rates)
    stolen = (_stolen_seconds() - stolen_before) / seconds
    for name, exchanges in sent.items():
        cuts = statistics.quantiles([exchange.wait * 1000 for exchange in exchanges], n=100)
        result = f"median {cuts[49]:.1f} ms, p99 {cuts[98]:.1f} ms"
        figures.append(Figure(f"{name}, at {load} a second", result, "p99 at most 50 ms", cuts[98] <= 50))
    return [*figures, Figure("  CPU that the host took meanwhile", f"{stolen:.0%} of a core")]


def _stolen_seconds():
    """How long this virtual machine has been ready to run, and kept waiting."""
    steal = Path("/proc/stat").read_text().split()[8]
    return int(steal) / os.sysconf("SC_CLK_TCK")


async def _steady_load(served, seconds, rates):
    """Each is timed from when it was due, whether or not the one before has been answered."""
    start, sent = time.monotonic() + 0.1, {name: [] for name in rates}
    schedule = (
        (start + (n + 0.5) / rate, name) for name, rate in rates.items() for n in range(rate * seconds)
    )
    gc.disable()  # The fake's own collections take 50 ms, which would be counted as the bot's delay.
    for due, name in sorted(schedule):
        await asyncio.sleep(due - time.monotonic())
        exchange = await served.pump(typing=name == "autocompletes")
        exchange.sent_at = min(due, exchange.sent_at)
        sent[name].append(exchange)
    await served.discord.answer(sent["commands"][-1])  # Nor may checking the others delay the last.
    gc.enable()
    for exchange in sent["autocompletes"]:
        assert (await served.discord.answer(exchange)).first.body["data"]["choices"]
    await served.cards(sent["commands"])
    return sent


async def stall(communities):
    """The load of `latency` goes on while the process is frozen, as on a host that is overcommitted."""
    community, frozen_seconds, loop = await communities.of(LARGE), 2, asyncio.get_running_loop()
    async with serving(community) as served:
        await served.play(100)
        before, thawed_at = community.actions(), time.monotonic() + 1 + frozen_seconds
        loop.call_later(1, served.process.send_signal, signal.SIGSTOP)
        loop.call_later(1 + frozen_seconds, served.process.send_signal, signal.SIGCONT)
        sent = await _steady_load(served, 30, {"commands": 100, "autocompletes": 20})
        commands = sent["commands"]
        lost = len(commands) - (community.actions() - before)
    deferred = [exchange for exchange in commands if exchange.first.body["type"] == DEFERRAL]
    caught_up = max([0, *(exchange.first.at - thawed_at for exchange in deferred)])
    longest_wait = max(exchange.requests[-1].at - exchange.sent_at for exchange in commands)
    result = f"{caught_up:.1f} s, {len(deferred)} deferred"
    return [
        Figure(f"frozen for {frozen_seconds} s, it stops deferring after", result, "10 s", caught_up <= 10),
        Figure("the longest wait for a result", f"{longest_wait:.1f} s"),
        Figure("lost", str(lost), "none", lost == 0),
    ]


async def burst(communities):
    """On a process that has just started, with nothing warmed up."""
    community, size = await communities.of(LARGE), 500
    async with serving(community) as served:
        before = community.actions()
        exchanges = [await served.pump() for _ in range(size)]
        await served.cards(exchanges)
        lost = size - (community.actions() - before)
    slowest = max(exchange.first.at for exchange in exchanges) - exchanges[0].sent_at
    deferred = sum(exchange.first.body["type"] == DEFERRAL for exchange in exchanges)
    result = f"{slowest:.2f} s, {deferred} deferred"
    return [
        Figure(f"the last of {size} acknowledged after", result, "within 3 s", slowest <= 3),
        Figure("lost", str(lost), "none", lost == 0),
    ]


async def memory(communities):
    steps, each = 10, 10_000
    community = await communities.of(SMALL)
    async with serving(community) as served:
        idle = served.megabytes()
        # Five minutes in, the first daily backup takes a few MB for good, which would pass for a leak.
        while not list(community.file.parent.glob(f"backups/{community.file.stem}-*-daily.db")):
            await served.play(1000, at_once=10)
        await served.play(1000, at_once=10)
        # Pages of libraries come and go at the kernel's choice, and could hide a leak.
        sizes = [served.megabytes("RssAnon")]
        for _ in range(steps):
            await served.play(each, at_once=10)
            sizes.append(served.megabytes("RssAnon"))
        resident = served.megabytes()
    growth = max(sizes) - sizes[0]
    return [
        Figure("idle", f"{idle:.1f} MB", "at most 120 MB", idle <= 120),
        Figure(f"heap at each {each:,} commands, in MB", " ".join(f"{size:.1f}" for size in sizes)),
        Figure(f"growth over {steps * each:,} commands", f"{growth:.1f} MB", "under 2 MB", growth < 2),
        Figure("resident at the end", f"{resident:.1f} MB"),
    ]
