import pytest

_GAMES = {
    "risus": (
        "Sword 3",
        "/risus ask difficulty:2",
        "/risus roll trait:Sword",
        "444",
        "/risus fight action:start",
    ),
    "eotw": (
        "3 2 4 3 2 2",
        "/eotw ask stat:willpower difficulty:0",
        "/eotw test stat:willpower",
        "1166",
        "/eotw fight action:start first:players",
    ),
}


class Play:
    """The same steps in either game. Amy plays Ann, Bob plays Ben, and every roll passes."""

    def __init__(self, world, game):
        self.w, self.game = world, game
        self.sheet, self._ask, self._roll, self._dice, self.start_fight = _GAMES[game]

    async def ask(self, options="who:Ann"):
        return await self.w.type(self.w.gm, f"{self._ask} {options}".strip())

    async def roll(self, player=None):
        return await self.w.type(player or self.w.amy, self._roll, rolls=self._dice)

    async def roll_for_something_else(self):
        other = "/risus roll trait:Sword difficulty:1" if self.game == "risus" else "/eotw test stat:empathy"
        return await self.w.type(self.w.amy, other, rolls="111")

    async def finish_picker(self, picker, more_dice=""):
        label = "Sword" if self.game == "risus" else "roll"
        return await self.w.press(self.w.amy, label, on=picker, rolls=self._dice + more_dice)

    async def answer_by_button(self, asked):
        return await self.finish_picker(await self.w.press(self.w.amy, "roll", on=asked))

    def waits(self, asked):
        return "Waiting for Ann" in self.w.now(asked)


@pytest.fixture(params=_GAMES)
async def play(world, request):
    play = Play(world, request.param)
    await world.do(world.gm, "campaign start", game=play.game)
    for player, name in ((world.amy, "Ann"), (world.bob, "Ben")):
        await world.do(player, "char import", text=f"Name: {name}\n{play.sheet}")
    return play
