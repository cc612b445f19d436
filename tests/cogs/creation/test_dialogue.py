"""Making a character by chatting."""

import discord
import pytest


def question(reply):
    return next(message for message in reply.messages if not message.flags & 64)


async def test_a_draft_survives_a_restart_and_days_of_silence(risus):
    w, cat = risus, risus.cat
    assert "by DM" in (await w.do(cat, "char create")).private
    assert "Name: Tabby" in await w.dm(cat, "Tabby")
    await w.restart()
    await w.env.advance_time(3 * 24 * 3600)
    assert "describe" in await w.do(cat, "char create")
    await w.dm(cat, "A *small* cat")
    assert "11 left" in await w.dm(cat, "Claws 4")
    assert "from 1 to 15" in await w.dm(cat, "Agent0074")
    assert "3 left" in await w.dm(cat, "Ghost Cat 5, Naps 3")
    await w.pick(cat.user, "Ghost Cat")
    assert "6 left" in await w.dm(cat, "naps 0")
    finished = await w.press(cat.user, "done")
    assert "9 of the 15" in finished
    assert "Tabby joins" in w.seen_by(w.gm)
    sheet = await w.sheet("Tabby")
    assert sheet["description"] == "A *small* cat"
    assert [(t["name"], t["dice"], t["summon"]) for t in sheet["traits"]] == [
        ("Claws", 4, False),
        ("Ghost Cat", 5, True),
    ]
    assert "/char create" in await w.dm(cat, "hello?")


async def test_the_dialogue_follows_the_house_rules(risus):
    await risus.do(risus.gm, "risus rules", dice=10, traits=3, cap=4)
    await risus.do(risus.cat, "char create")
    assert "still needs its answer" in await risus.dm(risus.cat, "skip")
    await risus.dm(risus.cat, "Tabby")
    assert "10 dice over up to 3 traits, at most 4" in await risus.dm(risus.cat, "skip")
    await risus.dm(risus.cat, "Claws 5")
    assert "limit here is 4" in await risus.dm(risus.cat, "done")
    await risus.dm(risus.cat, "Claws 4")
    assert "Tabby joins" in await risus.dm(risus.cat, "Done")


async def test_back_and_cancel(risus):
    await risus.do(risus.cat, "char create")
    await risus.dm(risus.cat, "Tabyb")
    assert "name?" in await risus.dm(risus.cat, "上一步")
    assert "Name: Tabby" in await risus.dm(risus.cat, "Tabby")
    assert "Throw this draft away?" in await risus.dm(risus.cat, "取消")
    assert "Throw" not in await risus.press(risus.cat.user, "cancel")
    await risus.press(risus.cat.user, "cancel")
    assert "draft is gone" in await risus.press(risus.cat.user, "confirm")
    assert "/char create" in await risus.dm(risus.cat, "Claws 4")


async def test_a_veteran_pastes_a_whole_sheet(risus):
    await risus.do(risus.cat, "char create")
    assert "Tabby joins" in await risus.dm(risus.cat, "Name: Tabby\n[Claws 4] sharp")


async def test_in_a_channel_only_the_players_own_replies_and_mentions_are_answers(risus):
    w, mention = risus, risus.env.bot.user.mention
    cats = question(await w.do(w.cat, "char create", where="here"))
    dans = question(await w.do(w.dan, "char create", where="here"))
    robot = w.guild.add_member(w.env.create_user("Robot", bot=True))
    elsewhere = w.guild.create_text_channel("elsewhere")
    for ignored in (
        w.chat(w.cat, "just talking"),
        w.chat(w.amy, "Intruder", answering=cats),
        w.chat(w.amy, f"Intruder {mention}"),
        w.chat(robot, f"{mention} Beep", answering=cats),
        w.chat(w.cat, "nice one", answering=dans),
        w.chat(w.cat, f"hello {mention}", at=elsewhere),
    ):
        assert not (await ignored).messages
    assert "someone else's" in await w.press_refused(w.cat, "answer")
    assert "Name: Tabby" in await w.chat(w.cat, f"{mention} Tabby", answering=cats)
    assert "Name: Rex" in await w.chat(w.dan, f"Rex {mention}")


@pytest.mark.parametrize("message_content", [True])
async def test_with_message_content_plain_messages_count_and_traumas_take_the_form(eotw):
    w, cat = eotw, eotw.cat
    assert "name?" in (await w.do(cat, "char create")).public
    assert not (await w.chat(cat, "ha", answering=w.find(cat, "join")[0])).messages
    assert "Name: Cleo" in await w.chat(cat, "Cleo", answering=w.find(cat, "answer")[0])
    assert "Now a negative" in [await w.chat(cat, text) for text in ("2 2 3 3 2 4", "+Flexible")][-1]
    assert "+Flexible" in (await w.chat(cat, "-Slow")).text.replace("＋", "+")
    for _ in range(3):
        await w.press(cat, "skip")
    assert "did not take that" in await w.chat(cat, "Mental: typed in the open")
    assert "Which kind" in await w.fill(cat, await w.press(cat, "answer"), text="Nightmares")
    assert "Nightmares" in (await w.press(cat, "sheet")).private
    await w.press(cat, "Mental")
    await w.press(cat, "back")
    await w.fill(cat, await w.press(cat, "answer"), text="Physical: Bad back")
    await w.pick(cat, "Physical trauma")
    await w.chat(cat, "done")
    assert "Nightmares" not in w.seen_by(w.gm)
    assert [(t["name"], t["private"]) for t in (await w.sheet(by=cat))["traumas"]] == [
        ("Nightmares", True),
        ("Bad back", False),
    ]


async def test_a_doubled_skip_skips_one_question(eotw):
    await eotw.do(eotw.cat, "char create", where="here")
    for text in ("Cleo", "2 2 3 3 2 4"):
        await eotw.fill(eotw.cat, await eotw.press(eotw.cat, "answer"), text=text)
    first, second = await eotw.press_twice(eotw.cat, "skip")
    assert "mental features" in first
    assert "moved past" in second


async def test_one_draft_answers_at_a_time_and_the_other_waits(risus):
    w, other = risus, risus.guild.create_text_channel("other")
    await w.do(w.gm, "campaign start", game="eotw", at=other)
    await w.do(w.cat, "char create")
    await w.dm(w.cat, "Tabby")
    await w.do(w.cat, "char create", at=other)
    assert "six characteristics" in await w.dm(w.cat, "Cleo")
    assert "Name: Tabby" in await w.do(w.cat, "char create")


async def test_a_draft_whose_campaign_ended_is_handed_over_as_a_file(eotw):
    await eotw.do(eotw.cat, "char create")
    await eotw.dm(eotw.cat, "Cleo")
    await eotw.dm(eotw.cat, "223324")
    await eotw.do(eotw.gm, "campaign end")
    await eotw.press(eotw.gm, "confirm")
    assert "Cleo.json" in (await eotw.dm(eotw.cat, "done")).files


async def test_where_the_bot_may_not_post_the_presser_is_told_and_can_still_answer(world):
    w = world
    muted = {w.env.bot.user: discord.PermissionOverwrite(send_messages=False)}
    w.channel = w.guild.create_text_channel("quiet", overwrites=muted)
    w.env.inject_error("POST", f"/channels/{w.channel.id}/messages", status=403, code=50013, times=None)
    await w.do(w.gm, "campaign start", game="risus")
    begun = await w.do(w.cat, "char create", where="here")
    assert "Send Messages" in begun.private
    await w.fill(w.cat, await w.press(w.cat, "answer"), text="Name: Tabby\nClaws 4")
    assert await w.traits("Tabby") == {"Claws": 4}
