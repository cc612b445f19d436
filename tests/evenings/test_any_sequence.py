"""A seeded stateful property test, through the real commands and whatever buttons they leave behind."""

import random

import pytest

from tests.support.replies import controls_of

NAMES = {"eotw": ("Ann", "Ben", "Ghoul"), "risus": ("Ronin", "Luna", "Ghoul")}
CATEGORIES = ("physical", "mental", "social")
STATS = ("dexterity", "vitality", "logic", "willpower", "charisma", "empathy")
MODES = ("take", "hit", "set")
FEWEST_STEPS, MOST_STEPS = 70, 400
NEVER_PRESSED = ("join", "char.show", "cast.delete", "cast.edit")  # Undo does not cover these.
# Each names commands, as the lines below do, and buttons, by their verbs. Its last step must be reached.
SHARED_ERRANDS = [
    ("cast", "cast.bring"),
    ("cast", "cast.fight"),
    ("end", "start"),
    ("end in thread", "thread"),
    ("start", "remove"),
    ("start", "remove", "add"),
    ("start", "end"),
    ("npcs", "revive", "horde"),
    ("npcs", "npcs ally", "ally"),
    ("npcs", "leave"),
]
ERRANDS = {
    "eotw": [
        *SHARED_ERRANDS,
        ("trauma", "treat"),
        ("trauma", "treat all"),
        ("revive", "advance", "eotw.shift"),
        ("revive", "advance anew", "eotw.owed"),
        ("revive", "stress all", "end", "scene", "eotw.wounds", "eotw.convert"),
    ],
    "risus": [
        *SHARED_ERRANDS,
        ("rest", "team", "risus.team.help", "risus.pick.help", "risus.team.leave"),
        ("rest", "npcs", "horde", "risus.defend", "risus.pick.defend"),
    ],
}


def shared_lines(pick, game, npc):
    """Commands by what they are for."""
    some = pick(NAMES[game]) + pick(("", "", ", Ghoul", ", Rat", "、Dog"))
    first = pick(("", " first:players", " first:npcs", " first:roll")) if game == "eotw" else ""
    return {
        "cast": "/cast encounter:Den",
        "npcs": f"/{game} npc name:Rat {npc} count:3",
        "npcs ally": f"/{game} npc name:Dog {npc} ally:True",
        "start": f"/{game} fight action:start{first}" + pick(("", f" who:{some}")),
        "thread": f"/{game} fight action:start{first} who:{some}",
        "add": f"/{game} fight action:add who:{some}",
        "remove": f"/{game} fight action:remove who:{some}",
        "next": f"/{game} fight action:next",
        "end": f"/{game} fight action:end",
        "end in thread": f"/{game} fight action:end",
        "leave": f"/char leave who:{pick(('Rat', 'Rat 2', 'Dog'))}",
        "revive": f"/char status who:{NAMES[game][0]} status:active",
        "status": f"/char status who:{pick(NAMES[game])} status:{pick(('active', 'active', 'out'))}",
    }


def eotw_lines(pick):
    who, other, category = pick(NAMES["eotw"]), pick((*NAMES["eotw"], "Rat")), pick(CATEGORIES)
    return shared_lines(pick, "eotw", "stats:2 limit:3") | {
        "test": f"/eotw test stat:{pick(STATS)} difficulty:{pick(range(7))} who:{who}",
        "attack": f"/eotw attack target:{other} category:{category} difficulty:{pick(range(3))} who:{who}",
        "horde": f"/eotw attack target:{pick(('all', who))} who:Rat",
        "ally": f"/eotw attack target:{pick(('Ghoul', 'Rat'))} who:Dog",
        "sprint": f"/eotw sprint difficulty:3 who:{who}",
        "stress": f"/stress who:{who} category:{category} amount:{pick(range(-3, 12))} mode:{pick(MODES)}",
        "stress all": f"/stress who:all category:{category} amount:4",
        "trauma": f"/trauma add who:{who} category:{category} severity:{pick((1, 2, 3))}",
        "convert": f"/trauma convert category:{category} who:{who}",
        "treat": f"/trauma treat who:{who} trauma:{category} 1 minus:{pick(range(3))}",
        "treat all": f"/trauma treat who:{pick((who, 'party'))}",
        "heal": f"/trauma remove who:{who} trauma:{category} 1",
        "trait": f"/trait who:{who} trait:{pick(STATS)} change:{pick(('+2', '-2', '=5', '=1'))}",
        "advance": f"/eotw advance who:Ann positive:{pick(('Fast', 'Lore'))} negative:Tires",
        "advance anew": f"/eotw advance who:Ann positive:New {pick(range(99))} negative:Tires",
        "ask": f"/eotw ask stat:{pick(STATS)} difficulty:2",
        "time": "/eotw time days:30",
        "scene": "/eotw scene",
    }


def risus_lines(pick):
    who, other = pick(NAMES["risus"]), pick((*NAMES["risus"], "Rat"))
    trait = pick({"Ronin": ("Sword", "Gossip"), "Luna": ("Imp", "Sums"), "Ghoul": ("Bite", "Hide")}[who])
    return shared_lines(pick, "risus", "traits:Bite 2") | {
        "attack": f"/risus attack target:{other} trait:{trait} who:{who}",
        "pumped attack": f"/risus attack target:{other} trait:{trait} pump:1 who:{who}",
        "horde": f"/risus attack target:{pick(('all', who))} trait:Bite who:Rat",
        "ally": f"/risus attack target:{pick(('Ghoul', 'Rat', 'all'))} trait:Bite who:Dog",
        "heal": f"/risus heal target:{other} trait:{trait} bonus:6 who:{who}",
        "pump": f"/pump extra:1 trait:{trait} who:{who}",
        "team": f"/team trait:{trait} who:{who}",
        "trait": f"/trait who:{who} trait:{trait} change:{pick(('-2', '+1', '=0'))}",
        "reward": f"/risus reward name:Coin effect:reroll uses:1 who:{who}",
        "defense": f"/risus defense trait:{trait} who:{who}",
        "rest": "/risus rest hours:1",
        "ask": "/risus ask",
    }


def verb_of(control):
    return control["custom_id"].split(":")[0]


class Walk:
    """Random steps, among which the GM runs errands: chance alone would seldom get to their ends."""

    def __init__(self, w, game, seed, thread):
        self.w, self.thread, self.chance = w, thread, random.Random(seed)
        self.lines = {"eotw": eotw_lines, "risus": risus_lines}[game]
        self.unfinished, self.errand = list(ERRANDS[game]), []
        w.dice.otherwise = lambda: self.chance.randint(1, 6)

    async def step(self):
        before = set(await self.w.actions())
        on_errand = self.unfinished and self.chance.random() < 0.6
        name = await (self._errand_step() if on_errand else self._random_step())
        if set(await self.w.actions()) - before:  # A refusal reaches nothing.
            self.unfinished = [errand for errand in self.unfinished if errand[-1] != name]

    async def _errand_step(self):
        if not self.errand:  # Its lines are drawn together, so that they are about the same characters.
            lines = self.lines(self.chance.choice)
            self.errand = [(name, lines.get(name)) for name in self.chance.choice(self.unfinished)]
        name, line = self.errand.pop(0)
        if line:
            return await self._type(name, line, in_thread=name.endswith("thread"))
        for message in self.w.visible(self.w.gm)[::-1]:
            if controls := [control for control in controls_of(message) if verb_of(control) == name]:
                return await self._press(self.w.gm, message, self.chance.choice(controls))
        return await self._random_step()

    async def _random_step(self):
        actor = self.chance.choice((self.w.gm, self.w.gm, self.w.amy, self.w.bob))
        recent = [
            (message, control)
            for message in self.w.visible(actor)[-4:]
            for control in controls_of(message)
            if verb_of(control) not in NEVER_PRESSED
        ]
        if recent and self.chance.random() < 0.5:
            return await self._press(actor, *self.chance.choice(recent))
        name, line = self.chance.choice(list(self.lines(self.chance.choice).items()))
        return await self._type(name, line, in_thread=self.chance.random() < 0.3)

    async def _press(self, actor, message, control):
        chosen = {"values": [self.chance.choice(control["options"])["value"]]} if "options" in control else {}
        reply = await self.w.press_id(actor, message, control["custom_id"], **chosen)
        if reply.result.modal and verb_of(control) == "correct":
            field = self.chance.choice(list(reply.form))
            await self.w.fill(actor, reply, **{field: self.chance.choice(("1", "-1", "3"))})
        return verb_of(control)

    async def _type(self, name, line, *, in_thread):
        await self.w.type(self.w.gm, line, at=self.thread if in_thread else None)
        return name


async def wander(w, game, seed, cast, check):
    await w.do(w.gm, "cast")
    await w.fill(w.gm, await w.press(w.gm, "edit"), text=cast)
    walk = Walk(w, game, seed, await w.thread())
    first, last_of_set_up = await by_name(w), (await w.actions())[-1]
    for steps in range(1, MOST_STEPS + 1):
        await walk.step()
        for sheet in await w.stored_sheets():
            check(sheet)
        if steps >= FEWEST_STEPS and not walk.unfinished:
            break
    while (standing := (await w.actions())[-1]) != last_of_set_up:
        undone = await w.do(w.gm, "undo")
        assert (await w.actions())[-1] != standing, undone
    assert await by_name(w) == first
    assert "Waiting" not in await w.do(w.gm, "campaign show")
    assert not walk.unfinished


async def by_name(w):
    return {sheet["name"]: await w.sheet(sheet["name"]) for sheet in await w.stored_sheets()}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
async def test_the_end_of_the_world_keeps_its_bounds_and_undoes_to_the_first_sheets(eotw, seed):
    def check(sheet):
        assert all(0 <= stress <= 9 for stress in sheet["tracks"])
        assert all(1 <= value <= 5 for value in sheet["values"])
        assert all(sum(trauma["category"] == each for trauma in sheet["traumas"]) <= 3 for each in CATEGORIES)
        assert sheet["npc"] or (9 in sheet["tracks"]) == (sheet["status"] in ("clinging", "dead"))

    await eotw.do(eotw.gm, "eotw npc", name="Ghoul", stats="4", damage=2, limit=6)
    await wander(eotw, "eotw", seed, "# Den\nRat ×3: 2, limit 3\nDog (ally): 3", check)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
async def test_risus_keeps_its_bounds_and_undoes_to_the_first_sheets(risus, seed):
    def check(sheet):
        assert all(0 <= trait["current"] <= trait["dice"] for trait in sheet["traits"])

    await risus.do(risus.gm, "risus npc", name="Ghoul", traits="Bite 4, Hide 2")
    await wander(risus, "risus", seed, "# Den\nRat ×3: Bite 2\nDog (ally): Bite 3", check)
