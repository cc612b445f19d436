"""A seeded stateful property test, through the real commands and whatever buttons they leave behind."""

import random

import pytest

from tests.support.replies import controls_of

NAMES = ("Ann", "Ben", "Ghoul")
CATEGORIES = ("physical", "mental", "social")
STATS = ("dexterity", "vitality", "logic", "willpower", "charisma", "empathy")
MODES = ("take", "hit", "set")
STEPS = 70


def eotw_line(pick):
    who, other, category = pick(NAMES), pick(NAMES), pick(CATEGORIES)
    return pick(
        [
            f"/eotw test stat:{pick(STATS)} difficulty:{pick(range(7))} who:{who}",
            f"/eotw attack target:{other} category:{category} difficulty:{pick(range(3))} who:{who}",
            f"/eotw sprint difficulty:3 who:{who}",
            f"/stress who:{who} category:{category} amount:{pick(range(-3, 12))} mode:{pick(MODES)}",
            f"/stress who:all category:{category} amount:4",
            f"/trauma add who:{who} category:physical severity:{pick((1, 2, 3))}",
            f"/trauma convert category:{category} who:{who}",
            f"/trauma treat who:{who} trauma:{category} 1 minus:{pick(range(3))}",
            f"/trauma remove who:{who} trauma:{category} 1",
            f"/trait who:{who} trait:{pick(STATS)} change:{pick(('+2', '-2', '=5', '=1'))}",
            f"/eotw advance who:Ann positive:{pick(('Fast', 'Lore', 'New'))} negative:Tires",
            f"/char status who:{who} status:{pick(('active', 'active', 'out'))}",
            f"/eotw fight action:{pick(('start', 'next', 'end'))}",
            f"/eotw ask stat:{pick(STATS)} difficulty:2",
            "/eotw time days:30",
            "/eotw scene",
        ]
    )


def risus_line(pick):
    who, other = pick(("Ronin", "Luna", "Ghoul")), pick(("Ronin", "Luna", "Ghoul"))
    trait = pick({"Ronin": ("Sword", "Gossip"), "Luna": ("Imp", "Sums"), "Ghoul": ("Bite", "Hide")}[who])
    return pick(
        [
            *[f"/risus attack target:{other} trait:{trait} pump:{pick((0, 0, 1))} who:{who}"] * 3,
            f"/risus heal target:{other} trait:{trait} bonus:6 who:{who}",
            f"/pump extra:1 trait:{trait} who:{who}",
            f"/team trait:{trait} who:{who}",
            f"/trait who:{who} trait:{trait} change:{pick(('-2', '+1', '=0'))}",
            f"/risus reward name:Coin effect:reroll uses:1 who:{who}",
            f"/risus fight action:{pick(('next', 'end'))}",
            f"/risus defense trait:{trait} who:{who}",
            "/risus rest hours:1",
            "/risus ask",
        ]
    )


async def wander(w, seed, line, names, check):
    chance = random.Random(seed)
    w.dice.otherwise = lambda: chance.randint(1, 6)
    first = [await w.sheet(name) for name in names]
    last_of_set_up = (await w.actions())[-1]
    for _ in range(STEPS):
        recent = [(message, control) for message in w.visible(w.gm)[-4:] for control in controls_of(message)]
        buttons = [
            (message, control)
            for message, control in recent
            if control.get("label") not in (None, "Join", "Sheet")
        ]
        if buttons and chance.random() < 0.5:
            message, control = chance.choice(buttons)
            reply = await w.press_id(w.gm, message, control["custom_id"])
            if reply.result.modal and control["label"] == "Correct":
                await w.fill(
                    w.gm, reply, **{chance.choice(list(reply.form)): chance.choice(("1", "-1", "3"))}
                )
        else:
            await w.type(w.gm, line(chance.choice))
        for sheet in await w.stored_sheets():
            check(sheet)
    while (standing := (await w.actions())[-1]) != last_of_set_up:
        undone = await w.do(w.gm, "undo")
        assert (await w.actions())[-1] != standing, undone
    assert [await w.sheet(name) for name in names] == first
    assert "Waiting" not in await w.do(w.gm, "campaign show")


@pytest.mark.parametrize("seed", range(4))
async def test_the_end_of_the_world_keeps_its_bounds_and_undoes_to_the_first_sheets(eotw, seed):
    def check(sheet):
        assert all(0 <= stress <= 9 for stress in sheet["tracks"])
        assert all(1 <= value <= 5 for value in sheet["values"])
        assert all(sum(trauma["category"] == each for trauma in sheet["traumas"]) <= 3 for each in CATEGORIES)
        assert sheet["npc"] or (9 in sheet["tracks"]) == (sheet["status"] in ("clinging", "dead"))

    await eotw.do(eotw.gm, "eotw npc", name="Ghoul", stats="4", damage=2, limit=6)
    await wander(eotw, seed, eotw_line, NAMES, check)


@pytest.mark.parametrize("seed", range(2))
async def test_risus_keeps_its_bounds_and_undoes_to_the_first_sheets(risus, seed):
    def check(sheet):
        assert all(0 <= trait["current"] <= trait["dice"] for trait in sheet["traits"])

    await risus.do(risus.gm, "risus npc", name="Ghoul", traits="Bite 4, Hide 2")
    await wander(risus, seed, risus_line, ("Ronin", "Luna", "Ghoul"), check)
