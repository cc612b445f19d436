"""A seeded stateful property test, through the real commands and whatever buttons they leave behind."""

import json
import random
from collections import Counter

import pytest
from sqlalchemy import select

from bot import limits
from bot.framework.render import Renderer
from bot.framework.symbols import Symbols
from bot.storage.schema import documents, history
from bot.storage.transaction import Origin
from bot.table import live_cards
from bot.table.read_context import NOBODY
from bot.ui.cards import Press
from tests.support import payloads
from tests.support.replies import controls_of

NAMES = {"eotw": ("Ann", "Ben", "Ghoul"), "risus": ("Ronin", "Luna", "Ghoul")}
CATEGORIES = ("physical", "mental", "social")
STATS = ("dexterity", "vitality", "logic", "willpower", "charisma", "empathy")
MODES = ("take", "hit", "set")
CHANGES = ("+2", "-1", "=1", "+1d3", "-1d3", "max")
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
    ("revive", "adjust"),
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
        "adjust": f"/adjust changes:{pick((who, 'all'))} {category} {pick(CHANGES)}, {pick(STATS)} +1",
        "supplies": f"/adjust changes:{pick((who, 'all', 'stash'))} Coin {pick(CHANGES)}",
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
        "adjust": f"/adjust changes:{who} {trait} {pick((*CHANGES, 'full +1'))}, {other} all traits -1",
        "supplies": f"/adjust changes:{pick((who, 'all', 'stash'))} Coin {pick(CHANGES)}",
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
    await undo_back_to(w, last_of_set_up, [walk.thread])
    assert await by_name(w) == first
    assert "Waiting" not in await w.do(w.gm, "campaign show")
    assert not walk.unfinished


async def rows(w, query):
    async with w.env.bot.dispatcher.database.reading() as connection:
        return (await connection.execute(query)).all()


async def undo_where_made(w, action, places):
    [(channel_id,)] = await rows(w, select(history.c.channel_id).where(history.c.id == action))
    return await w.do(w.gm, "undo", at=next((each for each in places if each.id == channel_id), None))


async def undo_back_to(w, action, places=()):
    while (standing := (await w.actions())[-1]) > action:
        undone = await undo_where_made(w, standing, places)
        assert (await w.actions())[-1] != standing, undone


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


# Two tables and a thread. Actions are undone out of order, and Cat keeps erasing herself and coming back.

SPLIT_STEPS = 110
SMALL_LIMITS = {"LIST": 4, "SEATS": 8}  # So that a short walk meets them.
CY = {"risus": "Name: Cy\nBow 4, Luck 3", "eotw": "Name: Cy\n3 2 4 3 2 2"}


def is_held_item(body):
    """One with a count below 0 is only owed."""
    return "item" in body and (body["item"]["uses"] or 0) >= 0


class Things:
    """What each action made or spent. The things that exist must be the sum over the actions in effect."""

    def __init__(self, held):
        self.at_first, self.by_action, self.made_by, self.erased = held, {}, {}, set()

    def note(self, action, before, after):
        self.by_action[action] = {name: after[name] - before[name] for name in before | after}
        self.made_by = dict.fromkeys(after - self.at_first, action) | self.made_by

    def expected(self, undone):
        total = Counter(self.at_first)
        for action in self.by_action.keys() - undone:
            total.update(self.by_action[action])
        return Counter({name: count for name, count in total.items() if self.made_by.get(name) not in undone})

    def check(self, held, undone):
        """What went with an erased player may return to its giver, but only once."""
        expected = self.expected(undone)
        for name in {*held, *expected}:
            assert held[name] <= 1 if name in self.erased else held[name] == expected[name], name


class SplitWalk(Walk):
    def __init__(self, w, game, seed, thread, other):
        super().__init__(w, game, seed, thread)
        self.game, self.other, self.places = game, other, [w.channel, thread, other]
        self.players = dict(zip((*NAMES[game][:2], "Cy"), (w.amy, w.bob, w.cat), strict=True))
        self.serial, self.reached, self.cats = 0, Counter(), set()

    async def run(self):
        self.things = Things(await self._held())
        moves = {self._play: 3, self._use_things: 9, self._undo: 3, self._undo_older: 4, self._erase: 1}
        for _ in range(SPLIT_STEPS):
            await self.chance.choices(list(moves), list(moves.values()))[0]()
            self.things.check(await self._held(), await self._actions("undone"))
            await self._check_limits()
            await self._check_live_cards()
        await self._check_exports()

    # Moves

    async def _play(self):
        await self._act(self._random_step())

    async def _use_things(self):
        pick, place = self.chance.choice, self.chance.choice(self.places)
        held = [(who, name) for who, name, _ in await self._holdings(place) if who in self.players]
        # One thing must be handled several times over before an undo can make or lose it.
        newest = sorted(held, key=lambda each: self.things.made_by.get(each[1], 0))[-2:]
        who, name = pick(newest) if held and self.chance.random() < 0.7 else (pick(list(self.players)), None)
        player, self.serial = self.players[who], self.serial + 1
        npc = {"risus": "traits:Bite 2", "eotw": "stats:2"}[self.game]
        if self.chance.random() < 0.25:
            lines = [
                (self.w.gm, f"/{self.game} npc name:Rat {npc} count:3"),
                (self.w.gm, "/char leave who:Rat"),
            ]
        elif self.game == "eotw":
            gear = f"/eotw gear who:{who} name:{name or f'Thing {self.serial}'}"
            endings = [" remove:True", " to:Cy", *(f" to:{each}" for each in self.players)] if name else [""]
            lines = [(player, gear + ending) for ending in endings]
        elif name:
            roll = (player, f"/risus roll trait:none item:{name}")
            lines = [roll, roll, (player, f"/risus reward name:{name} remove:True")]
        else:
            uses = pick(("", " uses:1", " uses:3"))
            lines = [(self.w.gm, f"/risus reward name:Thing {self.serial} bonus:1{uses} who:{who}")]
        await self._act(self.w.type(*pick(lines), at=place))

    async def _act(self, step):
        """Now and then it is undone at once, which must restore every sheet exactly."""
        sheets, held, known = await self._sheets(), await self._held(), await self._actions("standing")
        undone = await self._actions("undone")
        await step
        if await self._actions("undone") != undone:  # It pressed Undo.
            return
        for action in await self._actions("standing") - known:
            self.things.note(action, held, await self._held())
            if self.chance.random() < 0.15:
                reply = await undo_where_made(self.w, action, self.places)
                assert action in await self._actions("undone"), reply
                assert await self._sheets() == sheets
                self.reached["undone at once"] += 1

    async def _undo(self):
        place = self.chance.choice(self.places)
        here = select(history.c.id).where(history.c.channel_id == place.id, history.c.state == "standing")
        last = (await rows(self.w, here.order_by(history.c.number)))[-1:]
        if last and last[0].id in self.things.by_action:  # It leaves the arrivals alone.
            undone = await self._actions("undone")
            await self.w.do(self.w.gm, "undo", at=place)
            assert await self._actions("undone") - undone <= {last[0].id}

    async def _undo_older(self):
        """By its button, as from the log."""
        standing = select(history).where(
            history.c.id.in_(self.things.by_action), history.c.state == "standing"
        )
        if recent := (await rows(self.w, standing.order_by(history.c.number)))[-8:]:
            action = self.chance.choice(recent)
            place = next(each for each in self.places if each.id == action.channel_id)
            log = await self.w.do(self.w.gm, "log show", at=place)
            button = Press("undo", action.scope_id, action.id)
            await self.w.press_id(self.w.gm, log.messages[-1], button.custom_id)
            self.reached["undone later"] += action.id in await self._actions("undone")

    async def _erase(self):
        w = self.w
        await w.do(w.cat, "me forget")
        await w.press(w.cat, "confirm")
        self.things.erased |= self.cats
        await w.do(w.cat, "char import", text=CY[self.game])
        self.reached["erased"] += 1

    # Looking

    async def _actions(self, state):
        return {row.id for row in await rows(self.w, select(history.c.id).where(history.c.state == state))}

    async def _sheets(self):
        is_wanted = documents.c.kind.endswith(".seat") | (documents.c.kind == "risus.item")
        return await rows(self.w, select(documents).where(is_wanted).order_by(documents.c.id))

    async def _holdings(self, place=None):
        """Who has what, and how many: everywhere, or at the table that is played there."""
        stored = [(row, json.loads(row.body)) for row in await self._sheets()]
        seats = [(row, body["sheet"]) for row, body in stored if "sheet" in body]
        if self.game == "risus":
            names = {row.id: sheet["name"] for row, sheet in seats}
            items = [(names[row.link_id], body["item"]) for row, body in stored if is_held_item(body)]
            return [(who, item["name"], item["uses"] or 1) for who, item in items]
        scope = place and (await self._look(place, lambda ctx: ctx.tx.scope))
        sheets = [sheet for row, sheet in seats if scope in (None, row.scope_id)]
        return [(sheet["name"], gear["name"], 1) for sheet in sheets for gear in sheet["equipment"]]

    async def _held(self):
        held = Counter()
        for who, name, count in await self._holdings():
            if name != "Coin":  # Several have that name.
                held[name] += count
                self.cats |= {name} if who == "Cy" else set()
        return held

    async def _look(self, place, at):
        dispatcher, channel = self.w.env.bot.dispatcher, self.w.channel if place is self.thread else place
        async with dispatcher.database.snapshot(Origin(channel_id=channel.id)) as tx:
            return at(dispatcher.context(tx, NOBODY, Press("")))

    # Checks

    async def _check_limits(self):
        stored = [(row, json.loads(row.body)) for row in await self._sheets()]
        items = Counter(row.link_id for row, body in stored if is_held_item(body))
        gear = [len(body["sheet"].get("equipment", ())) for _, body in stored if "sheet" in body]
        seats = Counter(row.scope_id for row, body in stored if body.get("place") in ("seated", "waiting"))
        assert max([*items.values(), *gear]) <= limits.LIST
        assert max(seats.values()) <= limits.SEATS

    async def _check_live_cards(self):
        def look(components):
            message = {"components": [each for each in components if "accent_color" in each]}
            return payloads.text_of([message]), *payloads.control_ids(message)

        def draw(ctx):
            renderer = Renderer(Symbols(), ctx.table_language, ctx.tx.scope)
            cards = live_cards.draw_all(ctx).values()
            return Counter(look(renderer.card(card).components) for card in cards)

        live = await self._look(self.w.channel, draw) + await self._look(self.other, draw)
        public = [message for message in self.w.visible(self.w.dan) if message.components]
        shown = Counter(look(message.components) for message in public)
        waiting = [each for each in shown if any(id.startswith(live_cards.NUDGE) for id in each[1:])]
        assert {each: shown[each] for each in (*live, *waiting)} == live

    async def _check_exports(self):
        w = self.w
        for who, player in self.players.items():
            files = (await w.do(player, "char export", who=who)).files
            channel = w.guild.create_text_channel(who)
            await w.do(w.dan, "campaign start", game=self.game, at=channel)
            file = next(each for each in files.items() if each[0].endswith(".json"))
            imported = await w.do(w.dan, "char import", file=file, at=channel)
            assert who in imported.public, imported


async def wander_apart(w, game, seed, monkeypatch):
    for name, limit in SMALL_LIMITS.items():
        monkeypatch.setattr(limits, name, limit)
    other = w.guild.create_text_channel("other")
    await w.do(w.gm, "campaign start", game=game, at=other)
    await w.do(w.cat, "char import", text=CY[game])
    for player, name in zip((w.amy, w.bob), NAMES[game], strict=False):
        if game == "risus":
            await w.do(player, "char use", name=name, at=other)
        else:
            await w.do(player, "char import", text=f"Name: {name}\n3 2 4 3 2 2", at=other)
    await w.do(
        w.gm,
        f"{game} npc",
        name="Ghoul",
        **{"traits": "Bite 4, Hide 2"} if game == "risus" else {"stats": "4"},
    )
    walk = SplitWalk(w, game, seed, await w.thread(), other)
    await walk.run()
    assert all(walk.reached[each] for each in ("undone at once", "undone later", "erased"))


@pytest.mark.parametrize("seed", [0])
@pytest.mark.slow
async def test_the_end_of_the_world_stays_true_at_two_tables_and_in_a_thread(eotw, seed, monkeypatch):
    await wander_apart(eotw, "eotw", seed, monkeypatch)


@pytest.mark.parametrize("seed", [0])
@pytest.mark.slow
async def test_risus_stays_true_at_two_tables_and_in_a_thread(risus, seed, monkeypatch):
    await wander_apart(risus, "risus", seed, monkeypatch)


# One counted thing, passed around two tables and their stashes.

SUPPLY_STEPS = 90


async def cans_held(w):
    bodies = [json.loads(row.body) for row in await rows(w, select(documents).order_by(documents.c.id))]
    things = [body.get("item") or body.get("thing") for body in bodies]
    things += [gear for body in bodies for gear in body.get("sheet", {}).get("equipment", ())]
    return sum(each["uses"] for each in things if isinstance(each, dict) and each["name"] == "Can")


class SupplyWalk:
    """Each move returns how many cans it makes, if it is not refused."""

    def __init__(self, w, game, places, players):
        self.w, self.places, self.players, self.chance = w, places, players, random.Random(0)
        self.command = {"risus": "risus reward", "eotw": "eotw gear"}[game]
        self.made, self.reached = {}, Counter()

    async def run(self):
        moves = {self.gain: 3, self.drop: 2, self.give: 3, self.tap_twice: 1, self.race: 2, self.undo: 4}
        moves |= {self.adjust: 3}
        for _ in range(SUPPLY_STEPS):
            name, self.player = self.chance.choice(list(self.players.items()))
            self.who, self.count = self.chance.choice([name, name, "stash"]), self.chance.randint(1, 3)
            self.place = self.chance.choice(self.places)
            move, before = self.chance.choices(list(moves), list(moves.values()))[0], await self.standing()
            change = await move()
            after = await self.standing()
            self.made |= {row.id: change or 0 for row in after - before}
            self.reached[move] += after != before
            assert await cans_held(self.w) == sum(self.made.get(row.id, 0) for row in after), move
        assert all(self.reached[move] for move in moves)

    async def standing(self):
        actions = select(history.c.id, history.c.channel_id).where(history.c.state == "standing")
        return set(await rows(self.w, actions))

    async def with_cans(self, **options):
        await self.w.do(
            self.player, self.command, name="Can", who=self.who, uses=self.count, at=self.place, **options
        )

    async def gain(self):
        await self.w.do(self.w.gm, self.command, name=f"Can x{self.count}", who=self.who, at=self.place)
        return self.count

    async def drop(self):
        await self.with_cans(remove=True)
        return -self.count

    async def adjust(self):
        change = self.chance.choice((self.count, -self.count))
        await self.w.do(self.player, "adjust", changes=f"{self.who} Can {change:+}", at=self.place)
        return change

    async def give(self):
        await self.with_cans(to=self.chance.choice([*self.players, "stash"]))

    async def tap_twice(self):
        w, player = self.w, self.player
        if "Give" in (sheet := await w.do(player, "char show", at=self.place)):
            picker = await w.press(player, "give", on=sheet)
            if "All " in picker or "All " in await w.pick(player, "Can"):
                await w.pick(player, "All ")
            await w.at_once([w.click(player, "Stash"), w.click(player, "Stash")])

    async def race(self):
        await self.w.at_once(
            player.slash(self.place, self.command, name="Can", who="stash", to=name)
            for name, player in self.players.items()
        )

    async def undo(self):
        if any(row.id in self.made and row.channel_id == self.place.id for row in await self.standing()):
            await self.w.do(self.w.gm, "undo", at=self.place)


@pytest.mark.parametrize("game", ["risus", "eotw"])
@pytest.mark.slow
async def test_cans_are_the_sum_of_what_was_gained_and_dropped(world, game):
    w, players = world, {"Al": world.amy, "Bo": world.bob}
    places = [w.channel, w.guild.create_text_channel("other")]
    for place in places:
        await w.do(w.gm, "campaign start", game=game, at=place)
        for name, player in players.items():
            if game == "risus" and place is not w.channel:
                await w.do(player, "char use", name=name, at=place)
            else:
                await w.do(player, "char import", text=CY[game].replace("Cy", name), at=place)
    await SupplyWalk(w, game, places, players).run()
