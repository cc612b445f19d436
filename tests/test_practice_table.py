import signal
import subprocess
import sys

import pytest

from tests.support import browser
from tests.support.dice import ScriptedDice


@pytest.mark.skipif(browser.CHROMIUM is None, reason="needs Chromium")
async def test_someone_with_no_discord_account_rolls_and_the_gm_undoes_it():
    with ScriptedDice("654321") as d6:
        async with browser.phone("risus", "en", d6) as phone:
            assert "This is a practice table" in await phone.last_card()
            await phone.command("pump", extra=1)
            await phone.press("Swordplay")
            card = await phone.last_card()
            assert "Success" in card
            assert "Swordplay 5 → 4" in card
            await phone.be("GM")
            await phone.press("More")
            await phone.press("Undo")
            assert "Swordplay 4 → 5" in await phone.last_card()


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
