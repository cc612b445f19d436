"""One action, however it is asked for: the same sheets and the same card, on the same dice."""

import random
from dataclasses import dataclass

import pytest
from sqlalchemy import select

from bot.cogs.risus.lines import NO_TRAIT
from bot.storage.schema import metadata
from tests.support.replies import raw_text, read

TRAITS = {"Sword": 3, "Running": 4, "Gossip": 4, "Haggling": 3}  # Ronin's, once he has been hurt.
AIMS = {
    "check": [()],
    "attack": [("Rat",), ("Ogre",), ("Rat", "Ogre")],
    "defend": [()],
    "heal": [("Luna",), ("Ronin",)],
}


@dataclass
class Drawn:
    action: str
    trait: str | None
    targets: tuple[str, ...]
    difficulty: int | None
    pump: int
    bonus: int
    items: tuple[str, ...]
    note: str

    def as_text(self):
        words = [
            "" if self.action == "check" else self.action,
            *self.targets,
            self.trait or "no trait",
            *self.items,
        ]
        words += [f"vs {self.difficulty}"] if self.difficulty else []
        words += [f"pump {self.pump}"] if self.pump else []
        words += [f"{self.bonus:+}"] if self.bonus else []
        return " ".join([*words, self.note]).strip()


def draw(rng, action):
    trait = rng.choice([*TRAITS, *([None] if action in ("check", "defend") else [])])
    is_plain = rng.random() < 0.3
    return Drawn(
        action,
        trait,
        rng.choice(AIMS[action]),
        rng.choice([None, 1, 3]) if action == "check" else None,
        pump=rng.randrange(TRAITS[trait]) if trait and not is_plain else 0,
        bonus=rng.choice([0, 0, 0, 2, -1 if trait else 1]),
        items=() if is_plain else tuple(name for name in ("Charm", "Tonic") if rng.random() < 0.5),
        note=rng.choice(["", "Hah"]) if action != "defend" else "",
    )


class Routes:
    """Each sends Ronin's action and returns the result, or None if it has no way to say all of it."""

    def __init__(self, w, perform):
        self.w, self.perform = w, perform

    async def command(self, d):
        if d.action == "defend":
            return None
        options = {
            "target": ", ".join(d.targets),
            "difficulty": d.difficulty,
            "pump": d.pump,
            "bonus": d.bonus,
        }
        options |= {"trait": d.trait or "none", "item": ", ".join(d.items), "note": d.note}
        path = "risus roll" if d.action == "check" else f"risus {d.action}"
        return await self.w.do(self.w.amy, path, **{name: value for name, value in options.items() if value})

    async def picker(self, d):
        w, amy = self.w, self.w.amy
        bonus = {"bonus": d.bonus} if d.bonus else {}
        if d.action == "check":
            await w.do(amy, "risus roll", **bonus)
            await w.pick(
                amy, w.words("difficulty", difficulty=d.difficulty) if d.difficulty else "No difficulty"
            )
        elif not bonus:
            await w.press(amy, d.action)
            if d.targets:
                await w.pick(amy, *d.targets)
        elif d.action != "defend":
            await w.do(amy, f"risus {d.action}", target=", ".join(d.targets), **bonus)
        else:
            return None
        if d.pump:
            await w.pick(amy, f"Pump {d.pump}")
        if d.items:
            await w.pick(amy, *d.items)
        if d.note:
            await w.fill(amy, await w.press(amy, "say"), note=d.note)
        return await w.press(amy, d.trait or "No trait")

    async def line(self, d):
        documents = metadata.tables["documents"]
        async with self.w.env.bot.dispatcher.database.reading() as connection:
            rows = (await connection.execute(select(documents).where(documents.c.kind == "risus.item"))).all()
        return await self.perform(
            self.w.amy,
            "Ronin",
            action=d.action,
            subject=d.trait or NO_TRAIT,
            assets=tuple(str(row.id) for name in d.items for row in rows if name in row.body),
            targets=d.targets,
            difficulty=d.difficulty,
            pump=d.pump,
            plus=max(0, d.bonus),
            minus=max(0, -d.bonus),
            note=d.note,
        )

    async def slash_roll(self, d):
        return await self.w.do(self.w.amy, "roll", dice=d.as_text())

    async def chat(self, d):
        return await self.w.chat(self.w.amy, f"{self.w.env.bot.user.mention} {d.as_text()}")

    async def again(self, d):
        """It repeats a check or a heal, without a pump or items."""
        if d.action not in ("check", "heal") or d.pump or d.items:
            return None
        w, dice = self.w, self.w.dice.otherwise
        w.dice.otherwise = 1
        card, again = w.find(w.amy, "again", on=await self.command(d))
        await w.do(w.gm, "undo")
        w.dice.otherwise = dice
        return await w.press_id(w.amy, card, again["custom_id"])

    def all(self):
        return [self.command, self.picker, self.line, self.slash_roll, self.chat, self.again]


@pytest.fixture
async def routes(risus, perform):
    w = risus
    for name, traits in (("Rat", "Bite 2"), ("Ogre", "Club 4")):
        await w.do(w.gm, "risus npc", name=name, traits=traits)
    await w.do(w.gm, "risus reward", who="Ronin", name="Charm", bonus=1)
    await w.do(w.gm, "risus reward", who="Ronin", name="Tonic", bonus=2, uses=2)
    await w.do(w.gm, "trait", who="Ronin", trait="Running", change="-1")
    await w.do(w.gm, "trait", who="Luna", trait="Herbs", change="-2")
    await w.do(w.gm, "risus fight", action="start")
    return Routes(w, perform)


async def outcome(w, route, drawn, seed):
    """The result's card and every sheet. The action is then undone."""
    faces, actions = random.Random(seed), await w.actions()
    w.dice.otherwise = lambda: faces.randint(1, 6)
    if (result := await route(drawn)) is None:
        return None
    card = read(raw_text(w.find(w.amy, "more", on=result)[0]))
    found = (card, await w.stored_sheets(), (await w.sheet("Ronin"))["items"])
    await w.do(w.gm, "undo")
    assert await w.actions() == actions
    return found


@pytest.mark.parametrize("action", AIMS)
async def test_every_route_gives_the_same_sheets_and_card(routes, action):
    w, rng, taken = routes.w, random.Random(action), set()
    if action == "defend":
        await w.do(w.gm, "risus attack", who="Ogre", target="Ronin", trait="Club")
    for seed in range(6):
        drawn = draw(rng, action)
        outcomes = {route.__name__: await outcome(w, route, drawn, seed) for route in routes.all()}
        for name, found in outcomes.items():
            if found:
                assert found == outcomes["line"], (name, drawn)
                taken.add(name)
    impossible = {"attack": {"again"}, "defend": {"again", "command"}}.get(action, set())
    assert taken == outcomes.keys() - impossible
