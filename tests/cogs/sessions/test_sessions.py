"""An evening from /session start to /session end, and the rewards after it."""

import pytest

from bot.cogs.sessions.sessions import Session
from bot.storage.transaction import Origin


async def items(w, player):
    return [item["name"] for item in (await w.sheet(by=player))["items"]]


async def four_came_and_dan_left(w):
    await w.do(w.gm, "session start", title="The *Mill*")
    await w.do(w.cat, "char import", text="Name: Kit\nLocks 3")
    await w.do(w.dan, "char import", text="Name: Dax\nBow 3")
    await w.do(w.amy, "pump", trait="Sword", extra=1, rolls="1111")
    await w.do(w.bob, "roll", dice="1d6", rolls="3")
    await w.do(w.dan, "char leave")


async def assert_all_four_hold(w, *names):
    await w.do(w.dan, "char use", name="Dax")
    for player in (w.amy, w.bob, w.cat, w.dan):
        assert await items(w, player) == list(names)


@pytest.mark.parametrize("language", ["en", "zh-TW"])
async def test_the_closing_card_tells_who_came_and_the_next_start_where_things_stand(risus):
    w = risus
    await four_came_and_dan_left(w)
    await w.do(w.amy, "pump", trait="Sword", extra=1, rolls="111")
    await w.do(w.amy, "pump", trait="Running", extra=1, rolls="111111")
    await w.do(w.gm, "undo")
    await w.do(w.gm, "risus reward", name="Key", who="Dax")
    await w.do(w.gm, "risus ask", who="Luna")
    ended = await w.do(w.gm, "session end", recap="The mill burned, @everyone.")
    assert w.words("session-came", who=("Ronin", "Luna", "Kit", "Dax")) in ended.public
    assert "Sword 3 → 1" in ended.public
    assert "Running" not in ended.public
    assert w.words("change-gained", what="Key") in ended.public
    w.wait(14 * 24 * 60)
    await w.restart()
    started = await w.do(w.gm, "session start")
    for words in ("The *Mill*", "The mill burned", "Sword 1/3", w.words("session-numbered", number=2)):
        assert words in started.public
    assert w.words("heading-waiting") in started.public
    assert w.words("session-chat-unheard") in started.public
    assert "Dax" not in started.public
    assert not ended.pinged | started.pinged
    await w.press(w.bob, "whats-due")
    assert w.words("button-roll") in (await w.press(w.bob, "1. ")).private


@pytest.mark.parametrize("message_content", [True])
async def test_the_start_says_whether_the_chat_can_be_read(risus):
    w = risus
    assert w.words("session-chat-included") in await w.do(w.gm, "session start")
    await w.do(w.gm, "undo")
    w.payload = {"app_permissions": "3072"}  # View Channel and Send Messages.
    assert w.words("session-chat-unreadable") in await w.do(w.gm, "session start")


@pytest.mark.parametrize("language", ["en", "zh-TW"])
async def test_the_end_of_the_world_keeps_its_calendar_and_its_secrets(eotw):
    w = eotw
    await w.do(w.gm, "session start")
    await w.do(w.gm, "eotw npc", name="Ghoul", stats="3")
    await w.do(w.gm, "stress", who="Ghoul", category="physical", amount=1)
    await w.do(w.amy, "trauma add", who="Ann", category="mental", severity=1, name="Shame", private=True)
    await w.do(w.gm, "trauma treat", who="Ben")
    await w.do(w.gm, "eotw time", days=30)
    ended, started = await w.do(w.gm, "session end"), await w.do(w.gm, "session start")
    assert w.words("button-advance") in ended.public
    assert w.words("eotw-day", day=30) in started.public
    assert w.words("eotw-due-title") in started.public
    for hidden in ("Shame", "Ghoul"):
        assert hidden not in ended.text + started.text


async def test_one_session_is_open_at_a_time_and_undo_reopens_it(risus):
    w = risus
    assert "/session start" in await w.refused(w.gm, "session end")
    await w.do(w.gm, "session start", title="One")
    assert "still open" in await w.refused(w.gm, "session start", title="Two")
    await w.press_twice(w.gm, "end-session")
    await w.do(w.gm, "undo")
    assert "2,000" in await w.refused(w.gm, "session end", recap="x" * 2001)
    assert "Session 1: One" in await w.do(w.gm, "session end", recap="Better words")
    started = await w.do(w.gm, "session start")
    assert "Session 2" in started
    assert "Better words" in started


async def test_finished_sessions_are_loaded_only_when_asked_for(risus):
    w = risus
    for step in ("start", "end", "start"):
        await w.do(w.gm, f"session {step}")

    async def loaded(tx):
        return [record.value.number for record in tx.all(Session)]

    assert await w.env.bot.dispatcher.database.read(Origin(channel_id=w.channel.id), loaded) == [2]


async def test_forgetting_a_player_takes_their_name_from_the_cards_and_keeps_the_session(risus):
    w = risus
    await four_came_and_dan_left(w)
    await w.do(w.gm, "session end", recap="The mill burned.")
    await w.do(w.gm, "session start")
    await w.do(w.amy, "me forget")
    await w.press(w.amy, "confirm")
    stored = repr(await w.database())
    for trace in ("Ronin", "Amy", str(w.amy.id)):
        assert trace not in stored
    assert "Luna" in await w.do(w.gm, "session end")
    started = await w.do(w.gm, "session start")
    assert "Session 3" in started
    assert "The mill burned." in started


@pytest.mark.parametrize("language", ["en", "zh-TW"])
async def test_reward_reaches_all_who_came_within_its_budget(risus):
    w = risus
    await four_came_and_dan_left(w)
    await w.do(w.gm, "session end")
    w.inputs = 0
    picker = await w.press(w.gm, "reward")
    form = await w.press(w.gm, "name-the-item")
    given = await w.fill(w.gm, form, name="Coin", effect="重骰", uses="２")
    assert w.inputs <= 9
    assert not w.now(picker)
    assert "Dax" in given.public
    await assert_all_four_hold(w, "Coin")
    (coin,) = (await w.sheet("Dax"))["items"]
    assert (coin["effect"], coin["uses"]) == ("reroll", 2)


async def test_reward_starts_with_those_who_came_and_gives_to_those_ticked(risus):
    w = risus
    await w.do(w.gm, "session start")
    await w.do(w.amy, "risus roll", trait="Sword", rolls="111")
    await w.do(w.gm, "risus rest", hours=8)
    assert "Who came: Ronin\n" in await w.do(w.gm, "session end")
    assert "One each for Ronin." in await w.press(w.gm, "reward")
    await w.pick(w.gm, "Luna")
    form = await w.press(w.gm, "name-the-item")
    refusal = await w.fill(w.gm, form, name="Axe of the North", effect="very sharp")
    assert "Axe of the North" in refusal.private
    await w.fill(w.gm, await w.press(w.gm, "name-the-item"), name="Axe", effect="2")
    assert await items(w, w.amy) == []
    assert [(each["name"], each["bonus"]) for each in (await w.sheet("Luna"))["items"]] == [("Axe", 2)]


async def test_the_command_rewards_several_in_one_action(risus):
    w = risus
    await four_came_and_dan_left(w)
    assert "Dax" in await w.suggest(w.gm, "risus reward", "who")
    w.inputs = 0
    await w.do(w.gm, "risus reward", name="Charm", bonus=1, who="全員")
    assert w.inputs <= 9
    await w.do(w.gm, "risus reward", name="Map", who=f"ronin、{w.dan.mention}")
    assert await items(w, w.amy) == ["Charm", "Map"]
    await w.do(w.gm, "undo")
    await assert_all_four_hold(w, "Charm")
    barred = await w.do(w.gm, "risus reward", name="Charm", who="all", remove=True)
    assert barred.public.count("Charm") == 4
    await w.do(w.gm, "risus reward", name="Charm", who="all")
    await assert_all_four_hold(w, "Charm")
    assert w.words("risus-barred") not in await w.do(w.cat, "char show")


async def test_outside_a_session_all_is_those_seated(risus):
    w = risus
    await w.do(w.bob, "char leave")
    given = await w.do(w.gm, "risus reward", name="Charm", who="all")
    assert "Ronin" in given
    assert "Luna" not in given


async def kill(w, who):
    for name in ("Cut", "Burn", "Break"):
        await w.do(w.gm, "trauma add", who=who, category="physical", severity=1, name=name)
    await w.do(w.gm, "stress", who=who, category="physical", amount=9)


@pytest.mark.parametrize("their_player_rolls", [False, True])
async def test_the_dead_came_only_to_the_session_in_which_they_died(eotw, their_player_rolls):
    w = eotw
    await w.do(w.gm, "session start")
    await w.do(w.bob, "roll", dice="1d6", rolls="3")
    await kill(w, "Ann")
    assert w.words("session-came", who=("Ann", "Ben")) in await w.do(w.gm, "session end")
    await w.do(w.gm, "session start")
    if their_player_rolls:
        await w.do(w.amy, "roll", dice="1d6", rolls="3")
    assert w.words("session-came", who=("Ben",)) in await w.do(w.gm, "session end")
    for session, is_listed in (("1", True), ("2", False)):
        reply = await w.do(w.bob, "session replay", session=session)
        cast, _ = reply.files["replay.md"].decode().split("## The story")
        assert ("Ann" in cast) == is_listed
