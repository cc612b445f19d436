import pytest

from tests import browser
from tests.dice import ScriptedDice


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
            await phone.press("Undo")
            assert "Swordplay 4 → 5" in await phone.last_card()
