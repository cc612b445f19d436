"""Measures every figure in docs/budgets.md, by playing that row in that game."""

import re
from contextlib import contextmanager
from pathlib import Path

import pytest

PAGE = Path(__file__).parent.parent.parent / "docs" / "budgets.md"
GAMES = ("risus", "eotw")
PARTY = ("Ann", "Ben", "Cleo", "Dev")
SHEETS = {"risus": "Sword 5, Running 5", "eotw": "3 2 4 3 2 2\nEquipment: Axe (damage 2)"}
ZOMBIE = {"risus": "Bite 1", "eotw": "2, limit 3"}
# A player's last press before the dice, and dice with which it fells a zombie.
STRIKE = {"risus": ("Sword", "66666 1"), "eotw": ("roll", "1666")}
PLAYS = {}


def documented():
    """Each action, game, budget and figure in the page's first table."""
    table = re.search(r"(?m)^(\|.*\n)+", PAGE.read_text(encoding="utf-8"))[0]
    for row in table.splitlines()[2:]:
        action, budget, *figures, _ = (cell.strip() for cell in row.strip("|").split("|"))
        for game, figure in zip(GAMES, figures, strict=True):
            if figure != "–":
                yield pytest.param(action, game, budget, figure, id=f"{game}: {action}")


def plays(action):
    return lambda play: PLAYS.setdefault(action, play)


class Table:
    def __init__(self, world, game):
        self.w, self.game = world, game
        self.players = (world.amy, world.bob, world.cat, world.dan)
        self.newcomer, self.onlooker = world.member("Eve"), world.member("Oli")

    async def seat_the_party(self):
        await self.w.do(self.w.gm, "campaign start", game=self.game)
        for player, name in zip(self.players, PARTY, strict=True):
            await self.w.do(player, "char import", text=f"Name: {name}\n{SHEETS[self.game]}")

    def public_ids(self):
        bot = self.w.env.bot.user
        return {message.id for message in self.w.visible(self.onlooker) if message.author_id == bot.id}

    @contextmanager
    def counting(self):
        before, self.w.inputs = self.public_ids(), 0
        yield
        self.inputs, self.public_messages = self.w.inputs, len(self.public_ids() - before)

    @contextmanager
    def not_counting(self):
        inputs = self.w.inputs
        yield
        self.w.inputs = inputs

    async def prepare(self, cast):
        await self.w.do(self.w.gm, "cast")
        return await self.w.fill(self.w.gm, await self.w.press(self.w.gm, "edit"), text=cast)

    async def prepare_zombies(self):
        await self.prepare(f"# Street\nZombie ×10: {ZOMBIE[self.game]}")

    async def open_the_fight(self, first="players"):
        w = self.w
        await w.do(w.gm, "cast")
        await w.press(w.gm, "Street")
        await w.press(w.gm, "cast-fight")
        if self.game == "eotw":
            await w.press(w.gm, w.words(f"choice-{first}"))

    async def meet_zombies(self, first="players"):
        await self.prepare_zombies()
        await self.open_the_fight(first)

    async def fell_a_zombie(self):
        w, (button, rolls) = self.w, STRIKE[self.game]
        await w.press(w.amy, "attack")
        await w.pick(w.amy, "Zombie" if self.game == "risus" else "Axe")
        await w.press(w.amy, button, rolls=rolls)

    async def check_from_chat(self):
        line, rolls = ("sword vs 2", "65111") if self.game == "risus" else ("logic", "16666")
        return await self.w.chat(self.w.amy, f"{self.w.env.bot.user.mention} {line}", rolls=rolls)

    async def zombies(self):
        return [sheet for sheet in await self.w.stored_sheets() if sheet["name"].startswith("Zombie")]

    def zombies_attacked(self):
        """They have all attacked, and in 酒吧Risus now wait for the defenders."""
        w = self.w
        if self.game == "risus":
            return all(w.find(player, "defend") for player in self.players)
        return "Zombie ×10: 10 of 10 hit" in w.seen_by(self.onlooker)


@plays("The same roll again")
async def roll_again(w, table):
    await table.check_from_chat()
    with table.counting():
        rolled = await w.press(w.amy, "again", rolls="11111" if table.game == "risus" else "66666")
    assert "Failure" in rolled.public


@plays("A check on the sheet, from chat")
async def check_from_chat(w, table):
    with table.counting():
        rolled = await table.check_from_chat()
    assert "Success" in rolled.public


@plays("A play-by-post turn: narrate and attack")
async def post_a_turn(w, table):
    await table.meet_zombies()
    weapon, rolls = ("Sword" if table.game == "risus" else "Axe"), STRIKE[table.game][1]
    post = f"{w.env.bot.user.mention} I kick the door open. [[attack Zombie {weapon}]] Who is next?"
    with table.counting():
        await w.chat(w.amy, post, rolls=rolls)
    await w.press(w.gm, "end-fight")
    assert len(await table.zombies()) == 9


@plays("Attack as last round")
async def attack_as_last_round(w, table):
    await table.meet_zombies()
    await table.fell_a_zombie()
    for label in ["next-round"] if table.game == "risus" else ["next-side", "next-round"]:
        await w.press(w.gm, label)
    button, rolls = STRIKE[table.game]
    assert w.find(w.amy, "attack")[0].id == max(table.public_ids())
    with table.counting():
        await w.press(w.amy, "attack")
        struck = await w.press(w.amy, button, rolls=rolls)
    assert "Zombie 2" in struck.public


@plays("Ten zombies attack four players")
async def horde_by_buttons(w, table):
    await table.meet_zombies(first="npcs")
    button, rolls = ("Bite", "") if table.game == "risus" else ("roll", "166" * 10)
    with table.counting():
        await w.press(w.gm, "attack")
        await w.press(w.gm, "Zombie ×10")
        await w.press(w.gm, button, rolls=rolls)
    assert table.zombies_attacked()


@plays("The same, by command")
async def horde_by_command(w, table):
    await table.meet_zombies(first="npcs")
    with table.counting():
        if table.game == "risus":
            await w.do(w.gm, "risus attack", who="Zombie", target="all")
            await w.press(w.gm, "Bite")
        else:
            await w.do(w.gm, "eotw attack", who="Zombie", target="all", rolls="166" * 10)
    assert table.zombies_attacked()


@plays("Those four players defend")
async def defend(w, table):
    await horde_by_command(w, table)
    w.dice.otherwise = 1
    with table.counting():
        for player in table.players:
            await w.press(player, "defend")
            is_last = player is table.players[-1]
            defended = await w.press(player, "Running", rolls="6" if is_last else "")
    assert w.words("risus-group-hits", who="Zombie ×10", hits=1, attacks=10) in defended.public


@plays("The GM, while four players attack a boss with three traits")
async def defend_a_boss(w, table):
    await w.do(w.gm, "risus npc", name="Boss", traits="Axe 6, Plate 4, Roar 4")
    await w.do(w.amy, "risus attack", target="Boss", trait="Sword")
    await w.press(w.gm, "defend")
    await w.press(w.gm, "defend-for-me", rolls="11111 111111")
    with table.counting():
        for player, boss_dice in zip(table.players, (6, 5, 4, 4), strict=True):
            with table.not_counting():
                await w.do(
                    player, "risus attack", target="Boss", trait="Sword", rolls="66666" + "1" * boss_dice
                )
    assert await w.traits("Boss") == {"Axe": 3, "Plate": 3, "Roar": 4}


async def open_the_clue(w):
    await w.do(w.gm, "cast")
    await w.press(w.gm, "Study")
    await w.pick(w.gm, "Diary")


@plays("Show a prepared clue")
async def show_a_clue(w, table):
    await table.prepare("# Study\n! Diary: A page is torn out.")
    with table.counting():
        await open_the_clue(w)
        shown = await w.press(w.gm, "show-everyone")
    assert "torn out" in shown.public


@plays("The same, to one player")
async def hand_a_clue(w, table):
    await table.prepare("# Study\n! Diary: A page is torn out.")
    with table.counting():
        await open_the_clue(w)
        await w.press(w.gm, "show-some")
        await w.press(w.gm, "Ann")
    assert "torn out" in (await w.press(w.amy, "read")).private


@plays("Prepare ten NPCs in three encounters")
async def prepare(w, table):
    encounters = {"Street": "ABCD", "Cellar": "EFG", "Roof": "HIJ"}
    cast = "\n".join(
        f"# {title}\n" + "\n".join(f"Thug {letter}: {ZOMBIE[table.game]}" for letter in letters)
        for title, letters in encounters.items()
    )
    with table.counting():
        saved = await table.prepare(cast)
    assert saved.private.count("Thug") == 10


@plays("From a prepared encounter to the first attack's button")
async def open_an_encounter(w, table):
    await table.prepare_zombies()
    with table.counting():
        await table.open_the_fight()
    assert (await w.press(w.amy, "attack")).private


@plays("End a fight and clear the beaten NPCs")
async def clear_the_beaten(w, table):
    await table.meet_zombies()
    await table.fell_a_zombie()
    assert len(await table.zombies()) == 10
    with table.counting():
        await w.press(w.gm, "end-fight")
    assert len(await table.zombies()) == 9


@plays("A trap takes a die from five players")
async def spring_a_trap(w, table):
    await w.do(table.newcomer, "char import", text="Name: Eve\nSword 5, Running 5")
    with table.counting():
        await w.chat(w.gm, f"{w.env.bot.user.mention} .st all Running -1")
    assert [(await w.traits(name))["Running"] for name in (*PARTY, "Eve")] == [4] * 5


@plays("A day's rations for four")
async def eat_rations(w, table):
    await w.do(w.gm, "adjust", changes="all Rations +3")
    await w.press(w.gm, "new-item")
    with table.counting():
        eaten = await w.chat(w.gm, f"{w.env.bot.user.mention} .st all rations -1")
    assert len(re.findall("Rations.*3 → ×?2", eaten.public)) == len(PARTY)


@plays("Three kinds of loot for one player")
async def find_loot(w, table):
    with table.counting():
        await w.chat(w.gm, f"{w.env.bot.user.mention} .st Ann Noodles +5, Batteries +2, Rope +1")
        await w.press(w.gm, "new-item")
    sheet = await w.sheet("Ann")
    found = sheet["items" if table.game == "risus" else "equipment"][-3:]
    assert {each["name"]: each["uses"] for each in found} == {"Noodles": 5, "Batteries": 2, "Rope": 1}


@plays("Pass a pistol")
async def pass_a_pistol(w, table):
    await w.do(w.amy, "eotw gear", name="Pistol", damage=3, uses=6)
    with table.counting():
        await w.do(w.amy, "eotw gear", name="Pistol", to="Ben")
    pistol = (await w.sheet("Ben"))["equipment"][-1]
    assert (pistol["name"], pistol["damage"], pistol["uses"]) == ("Pistol", 3, 6)


@plays("Four recovery tests that are due, with nothing to choose")
async def recover(w, table):
    for name in PARTY:
        await w.do(w.gm, "trauma add", who=name, category="physical", severity=1)
    await w.do(w.gm, "trauma treat", who="all")
    await w.do(w.gm, "eotw time", days=1)
    with table.counting():
        rolled = await w.press(w.gm, "roll-all", rolls="111 111 111 111")
    assert "4 of 4 passed" in rolled.public
    assert [sheet["traumas"] for sheet in await w.stored_sheets()] == [[]] * 4


@plays("Reward four players")
async def reward(w, table):
    await w.do(w.gm, "session start")
    for player in table.players:
        await w.do(player, "roll", dice="1d6", rolls="3")
    await w.do(w.gm, "session end")
    with table.counting():
        await w.press(w.gm, "reward")
        await w.fill(w.gm, await w.press(w.gm, "name-the-item"), name="Coin", effect="reroll")
    for name in PARTY:
        assert [item["name"] for item in (await w.sheet(name))["items"]] == ["Coin"]


@plays("A legal character, typing only its name and the words on its sheet")
async def create(w, table):
    eve = table.newcomer

    async def tap(*labels):
        for label in labels:
            await w.press(eve.user, label)

    with table.counting():
        await w.press(eve, "join")
        await w.dm(eve, "Kit")
        if table.game == "risus":
            await tap("skip")
            await w.dm(eve, "Claws, Climbing, Purring, Naps")
            await tap(*"5433", "done")
        else:
            await tap(*"223324")
            for words in ("+Quick -Frail", "+Calm -Forgetful", "+Kind -Shy", "Torch"):
                await w.dm(eve, words)
            await tap("skip", "done")
    sheet = await w.sheet("Kit")
    if table.game == "risus":
        assert [trait["dice"] for trait in sheet["traits"]] == [5, 4, 3, 3]
    else:
        assert (sum(sheet["characteristics"].values()), len(sheet["features"])) == (16, 6)


@pytest.mark.parametrize(("action", "game", "budget", "figure"), list(documented()))
async def test_an_action_takes_what_the_docs_say_and_keeps_its_budget(world, action, game, budget, figure):
    table = Table(world, game)
    await table.seat_the_party()
    await PLAYS[action](world, table)
    assert f"{table.inputs} ({table.public_messages})" == figure
    # A budget may leave out the messages, or be no number at all.
    for count, most in zip((table.inputs, table.public_messages), re.findall(r"\d+", budget), strict=False):
        assert count <= int(most)


def test_every_action_that_is_played_here_is_on_the_page():
    assert {case.values[0] for case in documented()} == set(PLAYS)
