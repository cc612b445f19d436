"""A player's secret roll reaches the GMs."""

import pytest

pytestmark = pytest.mark.parametrize("language", ["en", "zh-TW"])


async def test_each_gm_gets_a_dm_that_a_locked_phone_shows(risus):
    w = risus
    await w.do(w.gm, "campaign gm", user=w.dan)
    rolled = await w.do(w.amy, "roll", dice="2d6 I pocket it", secret=True, rolls="56")
    for gm in (w.gm, w.dan):
        assert len(w.visible(gm.user)) == 1
        assert "🎲 11 · Ronin\n> I pocket it" in w.seen_by(gm.user)
    assert ["🎲 11" in shown for shown in rolled.notifications] == [True, True]
    assert not w.visible(w.amy.user) and "pocket" not in w.seen_by(w.bob)

    await w.do(w.gm, "roll", dice="2d6", secret=True, rolls="11")
    await w.chat(w.amy, f"<@{w.env.bot.user.id}> 暗骰 1d6", rolls="3")
    assert [len(w.visible(each.user)) for each in (w.gm, w.dan, w.amy, w.bob)] == [2, 2, 1, 0]


async def test_more_shows_it_to_a_gm_whose_dms_are_closed_and_to_no_other_player(risus):
    w = risus
    await w.dm(w.gm.user, "hello")
    closed = f"/channels/{w.gm.user.dm_channel.id}/messages"
    w.env.inject_error("POST", closed, status=403, code=50007, times=None)
    rolled = await w.do(w.amy, "roll", dice="2d6 I pocket it", secret=True, rolls="56")
    assert len(rolled.messages) == 2 and "pocket" not in w.seen_by(w.gm.user)
    assert (await w.press_refused(w.bob, "more")).private == w.words("secret-not-yours")
    shown = await w.press(w.gm, "more")
    assert "🎲 11 · Ronin\n> I pocket it" in shown.private and not shown.public
    assert "I pocket it" in (await w.press(w.gm, "reveal", on=shown)).public


async def test_it_names_no_private_trauma(eotw):
    w = eotw
    await w.do(w.bob, "roll", dice="willpower grief secret", rolls="1 1 1 6")
    seen = w.seen_by(w.gm.user), (await w.press(w.gm, "more")).private
    assert all("Ben" in each and "grief" not in each.lower() for each in seen)
