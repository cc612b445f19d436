import signal
import subprocess
import sys
import time
from unittest.mock import Mock

import pytest

from bot import i18n
from bot.app import GAMES
from bot.demo import practice_table
from bot.framework.dispatcher import _Request
from bot.ui.cards import Press
from tests.support import browser
from tests.support.dice import ScriptedDice

needs_chromium = pytest.mark.skipif(browser.CHROMIUM is None, reason="needs Chromium")


@needs_chromium
@pytest.mark.slow
async def test_someone_with_no_discord_account_rolls_and_the_page_keeps_up_with_them():
    with ScriptedDice("654321") as d6:
        async with browser.phone("risus", "en", d6) as phone:
            assert "This is a practice table" in await phone.last_card()
            assert await phone.shows_last_card()
            await phone.command("help")
            assert "/char show" in await phone.last_card()
            assert await phone.shows_last_card()

            await phone.command("pump", extra=1)
            await phone.press("Swordplay")
            card = await phone.last_card()
            assert "Success" in card
            assert "Swordplay 5 → 4" in card
            await phone.be("GM")
            await phone.press("More")
            await phone.press("Undo")
            assert "Swordplay 4 → 5" in await phone.last_card()

            # More than the 50 messages that the page holds at once.
            for number in range(60):
                await phone.table.viewers[0].send(phone.table.channel, f"chatter {number}")
            await phone.say("Still there?")
            await phone.reload()
            assert "Still there?" in await phone.last_card()
            assert await phone.shows_last_card()
            assert await phone.viewer() == "GM"
            await phone.say("Still here.")
            assert "Still here." in await phone.last_card()
            assert await phone.shows_last_card()


@needs_chromium
@pytest.mark.slow
async def test_the_welcome_leads_to_a_replay_to_the_other_game_and_to_another_seat():
    async with browser.phone("risus", "en") as phone:
        await phone.press("Sample replay")
        assert "last barrel in town" in await phone.download("replay.html")
        await phone.press("Back to the table")
        await phone.press("Switch to The End of the World")
        await phone.press("New character")
        assert await phone.viewer() == "Newcomer"
        await phone.say("my name is Kit")
        assert "six characteristics" in await phone.last_card()
        await phone.welcome()
        assert "Switch to 酒吧Risus" in await phone.last_card()
        assert await phone.shows_last_card()


@needs_chromium
@pytest.mark.slow
async def test_the_scene_has_faces_a_handout_and_a_table_and_happens_today():
    with ScriptedDice("1") as d6:
        async with browser.phone("risus", "en", d6) as phone:
            await phone.press("Set a scene")
            await phone.press("Bring in")
            await phone.pick("Stained map")
            await phone.press("Show everyone")
            for picture in ("Old Ferryman", "Stained map"):
                assert await phone.page.get_by_alt_text(picture).count()
            await phone.press("Draw")
            await phone.be("Player 1")
            await phone.press("Take")
            assert "Ronin takes Brass key" in await phone.last_card()
            assert phone.table.env.backend.clock.now().timestamp() > time.time() - 3600


@pytest.mark.slow
@pytest.mark.parametrize("language", i18n.LANGUAGES)
async def test_no_step_of_the_tour_is_refused_in_either_game(language, monkeypatch):
    refused, refuse = [], _Request.refusal

    def watched(request, card):
        refused.append(card)
        return refuse(request, card)

    monkeypatch.setattr(_Request, "refusal", watched)
    d6 = Mock(return_value=4)
    async with practice_table("risus", language, d6=d6) as table:
        tables = table.tour.tables
        viewers = {"roll": tables.players[0], "encounter": tables.gm, "create": tables.newcomer}
        viewers["scene"] = tables.gm
        for game in GAMES:
            for step, viewer in viewers.items():
                view = await table.tour.press(Press(f"demo.{step}", arg=game.key).custom_id, tables.gm)
                assert view.viewer is viewer
            d6.reset_mock()
            await table.tour.press(Press("demo.replay", arg=game.key).custom_id, tables.gm)
            assert d6.call_count >= 3  # The sample's roll lines were heard.
    assert refused == []


async def test_it_opens_today_with_no_chores_to_catch_up_on():
    async with practice_table("risus", "en") as table:
        await table.env.advance_time(1)
        assert table.env.now().timestamp() > time.time() - 3600
        assert table.env.bot.get_cog("Housekeeping").rounds.current_loop <= 1


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has neither signals nor fork")
@pytest.mark.slow
def test_the_command_prints_its_url_and_stops_on_sigterm_as_a_background_job(tmp_path):
    def as_a_background_job():
        signal.signal(signal.SIGINT, signal.SIG_IGN)

    command = [sys.executable, "-m", "bot", "demo", "--game", "eotw", "--language", "zh-TW", "--no-browser"]
    process = subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, preexec_fn=as_a_background_job)
    try:
        assert b"http://127.0.0.1:" in process.stdout.readline()
        process.terminate()
        assert process.wait(60) == 0
    finally:
        process.kill()
        process.communicate()
    assert list(tmp_path.iterdir()) == []
