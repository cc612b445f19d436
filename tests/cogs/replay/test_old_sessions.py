"""The replay of a session that is over: its own sheets, and what its closing card gave."""

from unittest.mock import AsyncMock

import pytest

from bot.cogs.risus import rewards
from bot.table import once_public
from bot.table.events import Action
from tests.cogs.replay.test_replay import in_order, replay


async def an_evening(w):
    await w.do(w.gm, "session start")
    await w.do(w.gm, "session end")


async def reward_from(w, closing_card, name):
    await w.press(w.gm, "reward", on=closing_card)
    await w.fill(w.gm, await w.press(w.gm, "name-the-item"), name=name)


async def test_sheets_and_items_are_that_evenings_wherever_they_changed_since(risus):
    w = risus
    await w.do(w.gm, "risus reward", name="Lantern", who="Ronin")
    await w.do(w.gm, "session start")
    await w.do(w.amy, "pump", trait="Sword", extra=1, rolls="1111")
    await w.do(w.gm, "session end")
    that_evening = await replay(w)
    assert "Lantern" in that_evening
    await w.do(w.amy, "pump", trait="Sword", extra=1, rolls="111")
    await w.do(w.gm, "risus reward", name="Crown", who="Ronin")
    elsewhere = w.guild.create_text_channel("elsewhere")
    await w.do(w.dan, "campaign start", game="risus", at=elsewhere)
    await w.do(w.amy, "char use", name="Ronin", at=elsewhere)
    await w.do(w.amy, "risus reward", name="Lantern", remove=True, at=elsewhere)
    await w.do(w.dan, "risus reward", name="Map", who="Ronin", at=elsewhere)
    await w.do(w.amy, "char leave")
    await an_evening(w)
    assert await replay(w, session="1") == that_evening


async def test_stress_traumas_and_the_day_are_that_evenings(eotw):
    w = eotw
    await w.do(w.gm, "trauma treat", who="Ben")
    await an_evening(w)
    that_evening = await replay(w)
    await w.do(w.gm, "stress", who="Ann", category="physical", amount=2)
    await w.do(w.amy, "trauma add", who="Ann", category="mental", severity=1, name="Nightmares")
    await w.do(w.gm, "eotw time", days=30)
    assert await replay(w) == that_evening


async def reword_anns_trauma(w, text):
    await w.do(w.amy, "char edit")
    await w.fill(w.amy, await w.press(w.amy, "Traumas"), traumas=f"Mental: {text}")


@pytest.mark.parametrize("private_then", [False, True])
@pytest.mark.parametrize("as_an_older_release", [False, True])
async def test_a_trauma_that_is_private_or_was_has_no_name(
    eotw, monkeypatch, private_then, as_an_older_release
):
    w = eotw
    if as_an_older_release:  # It kept no record of the names that the table had seen.
        monkeypatch.setattr(once_public, "follow", AsyncMock())
    await w.do(w.gm, "session start")
    await w.do(
        w.amy, "trauma add", who="Ann", category="mental", severity=2, name="Shame", private=private_then
    )
    await w.do(w.gm, "session end")
    assert ("Shame" in await replay(w)) != private_then
    await reword_anns_trauma(w, "Guilt (public)")
    await reword_anns_trauma(w, "Dread (public)" if private_then else "Dread (private)")
    [trauma] = (await w.sheet(by=w.amy))["traumas"]
    assert (trauma["name"], trauma["private"]) == ("Dread", not private_then)
    reply = await w.do(w.amy, "session replay")
    assert "Umbrella" in reply.everything
    assert [name for name in ("Shame", "Guilt", "Dread") if name in reply.everything] == []


async def test_history_brings_back_nothing_of_the_erased(risus):
    w = risus
    await w.do(w.gm, "risus reward", name="Lantern", who="Ronin")
    await w.do(w.gm, "risus reward", name="Rope", who="Luna")
    await w.do(w.gm, "session start")
    await reward_from(w, await w.do(w.gm, "session end"), "Medal")
    await w.do(w.bob, "risus reward", name="Rope", remove=True)
    for leaving in (w.amy, w.gm):
        await w.do(leaving, "me forget")
        await w.press(leaving, "confirm")
    reply = await w.do(w.bob, "session replay")
    assert "Rope" in reply.everything
    assert [word for word in ("Ronin", "Lantern", "Amy", "Gus") if word in reply.everything] == []


async def test_a_reward_is_in_the_story_of_the_session_whose_card_gave_it(risus):
    w = risus
    await w.do(w.gm, "session start")
    first = await w.do(w.gm, "session end")
    await reward_from(w, first, "Medal")
    await reward_from(w, first, "Mistake")
    await w.do(w.gm, "undo")
    await w.do(w.gm, "risus reward", name="Compass", who="Ronin")
    await w.do(w.gm, "session start")
    await reward_from(w, await w.do(w.gm, "session end"), "Ribbon")
    await reward_from(w, first, "Belated")
    text = await replay(w, session="1")
    assert in_order(text, "Medal", "Belated")
    assert [word for word in ("Mistake", "Compass", "Ribbon") if word in text] == []
    assert "Belated" not in await replay(w, session="2")


async def test_a_reward_that_names_no_session_is_that_of_the_last_to_end(risus, monkeypatch):
    w = risus
    monkeypatch.setattr(rewards, "Gift", lambda session, **told: Action(kind="setup", **told))  # As in 0.2.0.
    for name in ("Medal", "Ribbon"):
        await w.do(w.gm, "session start")
        await reward_from(w, await w.do(w.gm, "session end"), name)
    text = await replay(w, session="1")
    assert "Medal" in text
    assert "Ribbon" not in text


async def test_advancement_is_in_its_sessions_story_with_what_it_moved(eotw):
    w = eotw
    for negative in ("Rash", "Gloomy"):
        await an_evening(w)
        await w.press(w.bob, "advance")
        await w.fill(w.amy, await w.press(w.amy, "new-feature"), positive="Fast", negative=negative)
        await w.press(w.gm, "confirm")
        await w.press(w.amy, "Vitality 2 → 3" if negative == "Rash" else "Vitality 3 → 4")
        await w.press(w.amy, "Social")
        await w.press(w.gm, "skip")
    text = await replay(w, session="1")
    assert in_order(text, "Rash", "Vitality 2 → 3", "Ben does not advance")
    assert "Gloomy" not in text
    assert "Vitality 3 → 4" not in text
