"""One declaration gives one result, whether it comes by a command, a line, the builder or Again."""

import random
from dataclasses import dataclass

import pytest

from tests.support.replies import controls_of, raw_text, read

CLEO = """Name: Cleo
3 2 4 3 2 2
Physical: +Fast, -Tires
Equipment: Rope, Flare ×30
Traumas: Physical: Limp (public), Mental: Night terrors"""
WEAPONS = {
    "Pistol": {"damage": 2, "dice": 2, "drawback": 1, "uses": 30},
    "Crowbar": {"damage": 1, "dice": -1},
}
# As each is typed, and a word of its label in the builder.
ASSETS = {
    "Fast": "Fast",
    "Tires": "Tires",
    "Rope": "Rope",
    "Flare": "Flare",
    "Limp": "Limp",
    "mental 1": "Night",
}
CATEGORIES = {"dexterity": "physical", "logic": "mental", "charisma": "social"}


@dataclass
class Declaration:
    purpose: str
    stat: str
    weapon: str | None  # None leaves it to the default.
    using: list
    helpers: list
    difficulty: int
    plus: int
    minus: int
    push: bool


def draw(rng, purpose, held):
    stats = {
        "test": [*CATEGORIES, "empathy"],
        "attack": ["dexterity"] * 4 + [*CATEGORIES],
        "sprint": ["vitality"],
    }
    stat = rng.choice(stats[purpose])
    may_be_left_out = [None] * 2 if len(held) < 2 or stat != "dexterity" else []
    return Declaration(
        purpose,
        stat,
        rng.choice([*held, "unarmed", *may_be_left_out]) if purpose == "attack" else None,
        rng.sample(list(ASSETS), rng.randint(0, 3)),
        ["Ann", "Ben"][: rng.randint(0, 2)],
        rng.randint(0, 2),
        rng.randint(0, 1),
        rng.randint(0, 1),
        rng.random() < 0.5,
    )


async def by_command(w, d):
    options = {
        "stat": d.purpose == "test" and d.stat,
        "target": d.purpose == "attack" and "Ghoul",
        "category": d.purpose == "attack" and CATEGORIES[d.stat],
        "weapon": d.weapon,
        "using": ", ".join(d.using),
        "helpers": ", ".join(d.helpers),
        "difficulty": d.difficulty,
        "plus": d.plus,
        "minus": d.minus,
        "push": d.push,
    }
    return await w.do(w.cat, f"eotw {d.purpose}", **{name: value for name, value in options.items() if value})


async def by_line(w, d):
    words = [
        {"test": d.stat, "attack": f"attack Ghoul {d.stat}", "sprint": "sprint"}[d.purpose],
        d.weapon,
        *d.using,
        f"vs {d.difficulty}",
        d.plus and f"plus {d.plus}",
        d.minus and f"minus {d.minus}",
        d.push and "push",
        d.helpers and "helped by " + " and ".join(d.helpers),
    ]
    return await w.do(w.cat, "roll", dice=" ".join(filter(None, words)))


async def by_builder(w, d):
    await w.press(w.cat, d.purpose, on=await w.do(w.cat, "eotw fight"))
    if d.purpose != "sprint":
        await w.pick(w.cat, d.stat.title())
    builder, _ = w.find(w.cat, "roll")
    (menu,) = (each for each in controls_of(builder) if each["custom_id"].endswith("using"))
    options = menu["options"]
    ticked = [name for name in WEAPONS for each in options if name in each["label"] and each.get("default")]
    weapons = {None: ticked, "unarmed": []}.get(d.weapon, [d.weapon])
    if d.weapon == "unarmed" and any("Pistol" in each["label"] for each in options):
        await w.pick(w.cat, "Pistol")  # To untick.
    if labels := [*weapons, *(ASSETS[each] for each in d.using)]:
        await w.pick(w.cat, *labels)
    else:
        await w.press_id(w.cat, builder, menu["custom_id"], values=[])
    await w.pick(w.cat, f"difficulty {d.difficulty}")
    for button, presses in (("advantage", d.plus), ("hazard", d.minus), ("push", d.push)):
        for _ in range(presses):
            await w.press(w.cat, button)
    if d.helpers:
        await w.press(w.cat, "ask-for-help")
        for helper in (w.amy, w.bob)[: len(d.helpers)]:
            await w.press(helper, "help")
    return await w.press(w.cat, "roll")


async def by_again(w, d):
    return await w.press(w.cat, "again")


async def outcome(w, route, declaration, seed):
    """The card and the sheets that it gives."""
    dice = random.Random(seed)
    w.dice.otherwise = lambda: dice.randint(1, 6)
    await route(w, declaration)
    card, _ = w.find(w.cat, "again")
    return read(raw_text(card)), await w.stored_sheets()


async def undo_to(w, actions):
    while await w.actions() != actions:
        await w.do(w.gm, "undo")


@pytest.mark.parametrize("seed", range(15))
async def test_every_route_gives_the_same_card_and_the_same_sheets(eotw, seed):
    w, rng = eotw, random.Random(seed)
    await w.do(w.cat, "char import", text=CLEO)
    held = list(WEAPONS)[: seed % 3]
    for name in held:
        await w.do(w.cat, "eotw gear", name=name, **WEAPONS[name])
    await w.do(w.gm, "eotw npc", name="Ghoul", stats="2", limit=9, armor=2)
    await w.do(w.gm, "eotw fight", action="start", first="players")
    declaration = draw(rng, ["attack", "attack", "attack", "test", "sprint"][seed % 5], held)

    start = await w.actions()
    expected = await outcome(w, by_command, declaration, seed)
    for route in (by_builder, by_line):
        await undo_to(w, start)
        assert await outcome(w, route, declaration, seed) == expected, (route.__name__, declaration)

    once = await w.actions()
    expected = await outcome(w, by_again, declaration, seed + 100)
    await undo_to(w, once)
    assert await outcome(w, by_command, declaration, seed + 100) == expected, declaration
