"""The game of docs/adding-a-game.md, added to the bot as that page says, and played."""

import re
from pathlib import Path

import pytest
from fluent.syntax import FluentParser

from bot import app, i18n
from examples.luck.game import LUCK, LUCK_COGS
from tests.support import formats

ROOT = Path(__file__).parent.parent
EXAMPLE = ROOT / "examples" / "luck"

every_language = pytest.mark.parametrize("language", i18n.LANGUAGES)


@pytest.fixture
def new_bot(new_bot, monkeypatch, tmp_path):
    monkeypatch.setattr(app, "GAMES", (*app.GAMES, LUCK))
    monkeypatch.setattr(app, "SHARED_COGS", (*app.SHARED_COGS, *LUCK_COGS))
    pins = tmp_path / "luck.pins"
    pins.write_text("message luck-luck:\nmessage luck-out:\nmessage luck-left: luck\n", encoding="utf-8")
    pin_files = [*formats.pin_files(), pins]
    monkeypatch.setattr(formats, "pin_files", lambda: pin_files)
    for language in i18n.LANGUAGES:
        messages = (EXAMPLE / "locales" / language / "luck.ftl").read_text(encoding="utf-8")
        i18n._bundle(language).add_resource(FluentParser().parse(messages))
    return new_bot


@pytest.fixture
async def luck(world):
    await world.do(world.gm, "campaign start", game="luck", name="The Casino")
    await world.do(world.amy, "char import", text="Fay\nLuck 3")
    await world.do(world.bob, "char import", text="Hal\nLuck 1")
    return world


@every_language
async def test_the_dialogue_makes_a_character(world):
    w = world
    await w.do(w.gm, "campaign start", game="luck")
    await w.do(w.amy, "char create")
    await w.dm(w.amy, "Fay")
    await w.dm(w.amy, "done")
    assert (await w.sheet("Fay"))["luck"] == 3


@every_language
async def test_a_roll_is_made_repeated_and_undone(luck):
    w = luck
    assert "3 → 2" in (await w.do(w.amy, "luck try", rolls="1")).public
    assert "2 → 1" in (await w.press(w.amy, w.words("button-again"), rolls="3")).public
    await w.do(w.gm, "undo")
    assert (await w.sheet("Fay"))["luck"] == 2
    assert w.words("success") in (await w.do(w.amy, "luck try", rolls="4")).public


@every_language
async def test_the_board_follows_a_fight(luck):
    w = luck
    board = await w.do(w.gm, "luck fight")
    assert w.words("board-ready", who="Fay") in board.public
    await w.do(w.amy, "luck try", rolls="6")
    await w.do(w.bob, "luck try", rolls="1")
    assert w.words("board-acted", who="Fay") in w.now(board)
    assert w.words("luck-out") in w.now(board)
    assert w.words("luck-run-out", who="Hal") in await w.refused(w.bob, "luck try")
    await w.press_refused(w.amy, w.words("button-next-round"))
    second_round = await w.press(w.gm, w.words("button-next-round"))
    assert w.words("board-ready", who="Fay") in second_round.public
    assert "Hal" in (await w.press(w.gm, w.words("button-end-fight"))).public


async def test_an_exported_character_imports(luck):
    w = luck
    await w.do(w.amy, "luck try", rolls="1")
    exported = await w.do(w.amy, "char export")
    assert exported.files
    for data in exported.files.values():
        assert "Luck 2" in (await w.do(w.gm, "char import", text=data.decode())).text


async def test_the_shared_cogs_speak_of_the_game(luck):
    w = luck
    assert "/luck try" in (await w.do(w.amy, "help", topic="luck")).private
    assert "/luck try" in await w.refused(w.amy, "pump", extra=1)
    await w.do(w.amy, "luck try", rolls="1")
    assert "Fay" in (await w.do(w.gm, "log show")).text


def test_the_page_quotes_the_files():
    page = (ROOT / "docs" / "adding-a-game.md").read_text(encoding="utf-8")
    quotes = re.findall(r"\]\(\.\./([^)]+)\):\n\n```\w+\n(.*?)```", page, re.S)
    assert len(quotes) == page.count("```") // 2 > 0
    for path, quote in quotes:
        assert quote in (ROOT / path).read_text(encoding="utf-8"), path
