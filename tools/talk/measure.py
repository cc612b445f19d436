"""Counts right, asked and wrong through the real bot: python -m tools.talk.measure [FILE].

Each line of the file has a step, the sheet `before`, a message, and the parts that should differ `after`.
A text in `after` may list other fair cuts of the message, between bars.
"""

import argparse
import asyncio
import json
import sqlite3
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest
import simcord

from bot.app import create_bot
from bot.config import Settings
from bot.reading.names import fold
from bot.rules.eotw.sheet import CATEGORIES, STATS
from tests.support.dice import ScriptedDice
from tests.support.harness import World

STEPS = {
    "risus": ("name", "description", "traits"),
    "eotw": ("name", "values", *CATEGORIES, "equipment", "traumas", "finish"),
}
_SIGNS = {"+": "positive", "-": "negative"}


def _stored_sheet(game, parts):
    if game == "risus":
        traits = [{"name": name, "dice": n, "current": n} for name, n in parts.get("traits", {}).items() if n]
        return {"name": parts.get("name", ""), "description": parts.get("description", ""), "traits": traits}
    return {
        "name": parts.get("name", ""),
        "values": [parts["values"].get(stat, 0) for stat in STATS] if parts.get("values") else [],
        "features": [
            {"name": name, "category": category, "kind": _SIGNS[sign]}
            for category in CATEGORIES
            for sign, name in parts.get(category, {}).items()
        ],
        "equipment": [
            {"name": name, "dice": 0 if ratings else 1, **ratings}
            for name, ratings in parts.get("equipment", {}).items()
        ],
        "traumas": [
            {"name": name, "category": category, "severity": 2, "private": True}
            for name, category in parts.get("traumas", {}).items()
            if category
        ],
    }


def _facts(sheet):
    """Each thing on it, as a part, a name and a value."""
    return [
        *((part, sheet[part], None) for part in ("name", "description") if sheet.get(part)),
        *(("traits", each["name"], each["dice"]) for each in sheet.get("traits", ())),
        *(("values", *pair) for pair in zip(STATS, sheet.get("values", ()), strict=False) if pair[1]),
        *((each["category"], each["name"], each["kind"]) for each in sheet.get("features", ())),
        *(
            ("equipment", e["name"], (e.get("damage", 0), e.get("armor", 0)))
            for e in sheet.get("equipment", ())
        ),
        *(("traumas", each["name"], each["category"]) for each in sheet.get("traumas", ())),
    ]


def _unset(parts):
    """A trait with no dice, or a trauma with no category, waits for a tap."""
    return [
        (part, name, None)
        for part in ("traits", "traumas")
        for name, value in parts.get(part, {}).items()
        if value is None
    ]


def _expected(case):
    parts = case["before"] | case["after"]
    return [*_facts(_stored_sheet(case["game"], parts)), *_unset(parts)]


def _same(fact, wanted, *, whatever_its_value=False):
    def plain(text):
        return fold(text).strip(".!。")

    is_named = fact[0] == wanted[0] and plain(fact[1]) in map(plain, wanted[1].split("|"))
    return is_named and (whatever_its_value or fact[2] == wanted[2])


def _among(fact, facts, **how):
    return any(_same(fact, each, **how) for each in facts)


def _judged(draft, case):
    """`right`, `asked` if it stored nothing wrong, `wrong`, or `nonsense` if it asks about a misreading."""
    before, waited = _facts(_stored_sheet(case["game"], case["before"])), _unset(case["before"])
    written, expected = _facts(draft["sheet"]), _expected(case)
    waiting = [(each["question"], each["name"], None) for each in draft["incomplete"]]
    kept = [fact for fact in before if _among(fact, expected)]
    if any(not _among(fact, [*expected, *before]) for fact in written):
        return "wrong"
    if any(not _among(fact, written) for fact in kept):
        return "wrong"
    if any(not _among(fact, [*expected, *waited], whatever_its_value=True) for fact in waiting):
        return "nonsense"
    held = [*written, *waiting]
    is_whole = all(any(_same(fact, wanted) for fact in held) for wanted in expected)
    return "right" if is_whole and all(_among(fact, expected) for fact in held) else "asked"


class _Player:
    def __init__(self, world, database):
        self.world, self.database = world, database

    def _sql(self, statement, *arguments):
        with closing(sqlite3.connect(self.database)) as connection, connection:
            return connection.execute(statement, arguments).fetchone()

    def draft(self):
        row = self._sql("SELECT body FROM documents WHERE kind LIKE '%.draft' AND owner_id = ?", self.user.id)
        return row and json.loads(row[0])

    async def outcome(self, case, table):
        self.user = self.world.member("Player")
        await self.world.do(self.user, "char create", at=table)
        sheet, step = _stored_sheet(case["game"], case["before"]), STEPS[case["game"]].index(case["step"])
        waiting = [{"question": part, "name": name} for part, name, _ in _unset(case["before"])]
        planted = json.dumps(self.draft() | {"sheet": sheet, "step": step, "incomplete": waiting})
        self._sql(
            "UPDATE documents SET body = ? WHERE kind LIKE '%.draft' AND owner_id = ?", planted, self.user.id
        )
        self.reply = await self.world.dm(self.user, case["message"])
        if (draft := self.draft()) is None:  # It was finished, or thrown away.
            return "right" if case["kind"] == "control" else "wrong"
        outcome = _judged(draft, case)
        if draft["proposal"] and outcome != "wrong":
            await self.world.press(self.user.user, "yes")
            is_sensible = case["after"] and _judged(self.draft(), case) in ("right", "asked")
            return "asked" if is_sensible else "nonsense"
        is_passed_over = case["kind"] in ("question", "talk") and draft["step"] != step
        return "asked" if is_passed_over and outcome == "right" else outcome


async def _outcomes(cases, database):
    dice = ScriptedDice()
    bot = create_bot(Settings.model_construct(database_url=f"sqlite:///{database}"), dice)
    async with simcord.run(bot) as env:
        env.settle_timeout = 60
        world = World(env, None, dice, "en", pytest.MonkeyPatch())
        tables = {game: world.guild.create_text_channel(game) for game in STEPS}
        for game, table in tables.items():
            await world.do(world.gm, "campaign start", game=game, at=table)
        player = _Player(world, database)
        outcomes = [(await player.outcome(case, tables[case["game"]]), player.reply.text) for case in cases]
    await bot.close()
    return outcomes


def main():
    parser = argparse.ArgumentParser(prog="python -m tools.talk.measure", description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=Path(__file__).with_name("unseen.jsonl"))
    parser.add_argument("--misses", action="store_true", help="print them; the file is then no longer unseen")
    chosen = parser.parse_args()
    cases = [json.loads(line) for line in chosen.file.read_text(encoding="utf-8").splitlines()]
    with tempfile.TemporaryDirectory() as folder:
        outcomes = asyncio.run(_outcomes(cases, Path(folder, "talk.db")))
    groups = {
        "all": lambda case: True,
        "answers and corrections": lambda case: case["kind"] in ("answer", "correction"),
        "English": lambda case: case["lang"] == "en",
        "Chinese": lambda case: case["lang"] != "en",
    }
    for name, holds in groups.items():
        counts = Counter(outcome for case, (outcome, _) in zip(cases, outcomes, strict=True) if holds(case))
        shares = (
            f"{each} {counts[each]} ({counts[each] / counts.total():.1%})"
            for each in ("right", "asked", "nonsense", "wrong")
        )
        print(f"{name}, of {counts.total()}: {', '.join(shares)}")
    for case, (outcome, reply) in zip(cases, outcomes, strict=True):
        if chosen.misses and outcome != "right":
            said = reply.splitlines()[1:3]
            print(f"{outcome}, at {case['step']}: {case['message']}\n  {case['after']}\n  {said}")


if __name__ == "__main__":
    main()
