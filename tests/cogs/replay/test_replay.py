"""/session replay: whose words it holds, under which names, and what it leaves out."""

import re

import discord
import pytest

from bot import limits
from bot.cogs.replay import files
from tests.support.replies import read

NO_HISTORY = discord.PermissionOverwrite(read_message_history=False)


@pytest.fixture
def message_content():
    return True


async def replay(w, actor=None, **options):
    """The words of replay.md."""
    return story(await w.do(actor or w.bob, "session replay", **options))


def story(reply):
    assert not reply.public
    assert list(reply.files) == ["replay.html", "replay.md", "replay.bbcode.txt"]
    return read(reply.files["replay.md"].decode())


def in_order(text, *pieces):
    places = [text.index(piece) for piece in pieces]
    return places == sorted(places)


def speaker_of(text, words):
    (paragraph,) = (each for each in text.split("\n\n") if words in each)
    return paragraph.split(words)[0].strip(" :：\n")


async def test_chat_and_rolls_stand_in_order_under_characters_names(risus):
    w = risus
    await w.chat(w.gm, "The gate creaks")
    await w.chat(w.amy, "I draw")
    await w.do(w.amy, "risus roll", trait="Sword", note="at the rope", rolls="651")
    await w.guild.create_webhook(w.channel).send("Who goes there", username="Gatekeeper")
    await w.chat(w.dan, "Only watching")
    await w.chat(w.amy, ".r Running for the wall", rolls="66111")
    text = await replay(w)
    assert in_order(text, "The gate creaks", "I draw", "at the rope", "Who goes there", "Only watching")
    assert speaker_of(text, "I draw") == "Ronin"
    assert speaker_of(text, "Who goes there") == "Gatekeeper"
    assert speaker_of(text, "Only watching") == "Dan"
    assert speaker_of(text, "The gate creaks").startswith("Gus")
    assert text.count("for the wall") == 1
    assert "left out" not in text


async def test_a_player_speaks_as_the_character_they_last_played(risus):
    w = risus
    await w.chat(w.amy, "First words")
    await w.do(w.amy, "char import", text="Name: Squire\nSpear 2")
    await w.chat(w.amy, "Second words")
    await w.do(w.amy, "risus roll", who="Ronin", trait="Sword", rolls="111")
    await w.chat(w.amy, "Third words")
    text = await replay(w)
    assert [speaker_of(text, f"{n} words") for n in ("First", "Second", "Third")] == [
        "Ronin",
        "Squire",
        "Ronin",
    ]


async def test_answers_that_make_a_character_are_left_out_whether_taken_or_refused(eotw):
    w = eotw
    await w.chat(w.dan, "Sorry I am late")
    await w.do(w.dan, "char create", where="here")
    for answer in ("Name: Zed\nValues: 9 9 9 9 9 9", "Zelda", "Trauma: afraid of cellars", "cancel", "yes"):
        assert (await w.chat(w.dan, answer)).public
    await w.chat(w.dan, "I will only watch")
    text = await replay(w)
    assert in_order(text, "Sorry I am late", "I will only watch")
    assert [word for word in ("Zed", "Zelda", "cellars", "cancel") if word in text] == []


async def test_edits_and_deletions_are_honored_and_no_chat_is_stored(risus):
    w = risus
    typo, regret = [(await w.chat(w.amy, line)).result for line in ("Teh gate", "A regretted remark")]
    before = await w.database()
    assert "A regretted remark" in await replay(w)
    assert await w.database() == before
    await w.amy.edit(typo, "The mended gate")
    await w.amy.delete(regret)
    text = await replay(w)
    assert "The mended gate" in text
    assert "Teh" not in text
    assert "regretted" not in text


async def test_mentions_become_names_but_name_no_hidden_channel(risus):
    w = risus
    hidden = {w.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    plots = w.guild.create_text_channel("the-traitor", overwrites=hidden)
    await w.chat(
        w.gm, f"{w.bob.mention} see {plots.mention} or {w.channel.mention} <:wink:123456789012345678>"
    )
    await w.chat(w.gm, "Back at <t:1800000000:R>")
    assert in_order(await replay(w), "@Bob see #… or #tavern :wink:", "Back at 2027-01-15 08:00 UTC")


async def test_it_holds_public_threads_but_no_private_one_and_no_other_table(risus):
    w = risus
    cellar, attic, whisper, other = [
        await w.thread(name, private=name == "whisper") for name in ("cellar", "attic", "whisper", "other")
    ]
    await w.do(w.dan, "campaign start", game="risus", at=other)
    for thread in (cellar, attic, whisper, other):
        await w.chat(w.amy, f"Said in the {thread.name}", at=thread)
    await w.do(w.amy, "risus roll", trait="Sword", note="in the open", rolls="111", at=cellar)
    await w.do(w.amy, "risus roll", trait="Sword", note="whispered", rolls="111", at=whisper)
    await w.env.bot.get_channel(attic.id).edit(archived=True)
    for asker, place in ((w.bob, None), (w.gm, whisper)):
        reply = await w.do(asker, "session replay", at=place)
        assert in_order(story(reply), "Said in the cellar", "Said in the attic", "in the open")
        assert "whisper" not in reply.everything
        assert "Said in the other" not in reply.everything
    for thread in (cellar, whisper):
        await w.env.bot.get_channel(thread.id).delete()
    text = await replay(w)
    assert "in the open" in text
    assert "whisper" not in text


async def test_a_threads_fight_is_a_section_unless_the_thread_is_private(risus):
    w = risus
    for thread in (await w.thread("whisper", private=True), await w.thread("cellar")):
        await w.do(w.gm, "risus fight", action="start", at=thread)
        await w.chat(w.amy, f"A war cry in the {thread.name}", at=thread)
        await w.do(w.gm, "risus fight", action="end", at=thread)
    text = await replay(w)
    assert in_order(text, w.words("replay-page-fight", number=1), "A war cry in the cellar")
    assert w.words("replay-page-fight", number=2) not in text
    assert "whisper" not in text


async def test_a_table_that_plays_in_a_private_thread_has_all_of_it(world):
    w = world
    room = await w.thread(private=True)
    await w.do(w.gm, "campaign start", game="risus", at=room)
    await w.chat(w.amy, "Outside the room")
    await w.chat(w.amy, "Inside the room", at=room)
    await w.do(w.amy, "roll", dice="1d6 luck", rolls="4", at=room)
    text = await replay(w, w.amy, at=room)
    assert in_order(text, "Inside the room", "luck")
    assert "Outside" not in text


@pytest.mark.parametrize("language", ["en", "zh-TW"])
@pytest.mark.parametrize(
    ("gap", "message_content"), [("intent", False), ("permission", True), ("asker", True)]
)
async def test_without_the_chat_it_holds_the_rolls_and_says_why(world, gap):
    w = world
    barred = {"permission": w.env.bot.user, "asker": w.bob}.get(gap)
    w.channel = w.guild.create_text_channel("inn", overwrites={barred: NO_HISTORY} if barred else {})
    await w.do(w.gm, "campaign start", game="risus")
    await w.chat(w.amy, "Some chat")
    await w.do(w.amy, "roll", dice="1d6 luck", rolls="4", at=await w.thread())
    reply = await w.do(w.bob, "session replay")
    assert "luck" in story(reply)
    assert "Some chat" not in reply.everything
    assert w.words(f"replay-gap-{gap}") in reply.private
    assert w.words(f"replay-gap-{gap}") in story(reply)


async def test_it_is_the_same_whoever_asks(eotw):
    w = eotw
    await w.do(
        w.amy, "trauma add", who="Ann", category="mental", severity=1, name="Buried shame", private=True
    )
    await w.do(w.gm, "roll", dice="1d6 ambush", secret=True, rolls="4")
    await w.do(w.amy, "roll", dice="1d6 pickpocket", secret=True, rolls="4")
    await w.do(w.bob, "roll", dice="1d6 mistaken", rolls="6")
    await w.do(w.gm, "undo")
    replies = [await w.do(asker, "session replay") for asker in (w.gm, w.amy, w.dan)]
    assert replies[0].files == replies[1].files == replies[2].files
    assert "Umbrella" in story(replies[0])
    for hidden in ("Buried shame", "ambush", "pickpocket", "mistaken"):
        assert hidden not in replies[0].everything


async def test_a_player_who_becomes_a_gm_still_spoke_as_their_character_before(risus):
    w = risus
    await w.do(w.amy, "risus roll", trait="Sword", rolls="111")
    await w.chat(w.amy, "lol ouch")
    await w.do(w.gm, "campaign gm", user=w.amy)
    await w.do(w.amy, "risus rest", hours=1)
    await w.chat(w.amy, "Morning comes")
    text = await replay(w)
    assert speaker_of(text, "lol ouch") == "Ronin"
    assert speaker_of(text, "Morning comes").startswith("Amy")


async def test_forgetting_takes_a_players_or_an_onlookers_chat_out_but_not_what_they_write_later(risus):
    w = risus
    await w.do(w.amy, "risus roll", trait="Sword", rolls="111")
    await w.chat(w.bob, "Staying on")
    for leaving in (w.amy, w.dan, w.dan):
        await w.chat(leaving, "Still in Discord")
        await w.do(leaving, "me forget")
        await w.press(leaving, "confirm")
    everything = (await w.do(w.bob, "session replay")).everything
    assert [word for word in ("Still in Discord", "Amy", "Ronin") if word in everything] == []
    await w.chat(w.amy, "Back again")
    assert in_order(await replay(w), "Staying on", "Back again")


async def test_sessions_are_found_by_number_or_title_and_after_the_campaigns_end(risus):
    w = risus
    assert w.words("replay-no-sessions") in await w.refused(w.bob, "session replay", session="1")
    for title, line in (("The 2 Gates", "Week one"), ("渡口", "Week two")):
        await w.chat(w.amy, "Between sessions")
        await w.do(w.gm, "session start", title=title)
        await w.chat(w.amy, line)
        await w.do(w.gm, "session end")
    await w.do(w.gm, "campaign end")
    await w.press(w.gm, "confirm")
    suggested = await w.suggest(w.bob, "session replay", "session")
    assert list(suggested.values()) == ["2", "1"]
    first = ["1", "１", "#1", "gates", "session 1", "第1場", list(suggested)[1]]
    for typed, line in [*((each, "Week one") for each in first), ("2", "Week two"), ("渡口", "Week two")]:
        text = await replay(w, session=typed)
        assert line in text
        assert text.count("Week") == 1
        assert "Between" not in text
    assert "Week two" in await replay(w)
    assert "Week two" in story(await w.press(w.dan, "replay"))
    assert "Session 1" in await w.refused(w.bob, "session replay", session="9")


async def test_a_roll_corrected_after_the_session_stays_in_it(risus):
    w = risus
    await w.do(w.gm, "risus reward", name="Coin", effect="reroll", who="Ronin")
    await w.do(w.gm, "session start")
    rolled = await w.do(w.amy, "risus roll", trait="Sword", note="the last blow", rolls="111")
    await w.do(w.gm, "session end")
    await w.press(w.amy, "reroll", on=rolled, rolls="666")
    assert (await replay(w)).count("the last blow") == 1


async def test_an_ended_campaigns_replay_stops_where_it_did(risus):
    w = risus
    await w.chat(w.amy, "During")
    await w.do(w.gm, "campaign end")
    await w.press(w.gm, "confirm")
    await w.chat(w.amy, "Afterwards")
    text = await replay(w)
    assert "During" in text
    assert "Afterwards" not in text


async def test_a_long_chat_shows_progress_and_comes_whole_in_parts(risus, monkeypatch):
    w, lines = risus, [f"Line {number} ends" for number in range(1100)]
    monkeypatch.setattr(files.replay_files, "__defaults__", (40_000,))
    w.chatted(w.amy, lines)
    reply = await w.do(w.bob, "session replay")
    assert any("messages read so far" in str(request.json) for request in reply.requests)
    assert "so far" not in reply
    parts = [data.decode() for name, data in reply.files.items() if name.endswith(".md")]
    assert len(parts) > 1
    assert in_order("".join(parts), *lines)


async def test_past_the_limit_it_keeps_the_newest_of_every_thread(risus, monkeypatch):
    w, thread = risus, await risus.thread()
    monkeypatch.setattr(limits, "REPLAY_MESSAGES", 150)
    for number in range(200):
        w.chatted(w.amy, [f"Here {number}."])
        w.chatted(w.bob, [f"There {number}."], at=thread)
    text = await replay(w)
    assert w.words("replay-gap-limit", limit=150) in text
    assert in_order(text, *(f"{place} {n}." for n in range(125, 200) for place in ("Here", "There")))
    assert "There 124." not in text


async def test_when_discord_fails_the_rolls_still_come(risus):
    w = risus
    await w.do(w.amy, "risus roll", trait="Sword", note="at the rope", rolls="651")
    w.env.inject_error("GET", "/channels/*/messages", status=503)
    text = await replay(w)
    assert w.words("replay-gap-interrupted") in text
    assert "at the rope" in text


async def test_everyone_can_ask_at_once(risus):
    w = risus
    await w.chat(w.amy, "For all")
    w.seconds_apart = 0
    await w.at_once(actor.slash(w.channel, "session replay") for actor in (w.gm, w.amy, w.bob, w.cat, w.dan))
    assert sum(len(message.attachments) for message in w.messages()) == 15


async def test_forwards_and_embeds_are_kept(risus):
    w = risus
    elsewhere = w.guild.create_text_channel("lore")
    await w.amy.forward((await w.chat(w.gm, "The king is **dead**", at=elsewhere)).result, w.channel)
    notice = discord.Embed(title="Wanted", description="A ronin").add_field(name="Reward", value="9 ryo")
    await w.guild.create_webhook(w.channel).send(embed=notice, username="Crier")
    assert in_order(await replay(w), "Forwarded", "The king is dead", "Crier", "Wanted", "A ronin", "9 ryo")


async def test_a_reply_says_what_it_answers_but_quotes_nothing_that_is_left_out(risus):
    w = risus
    asked = (await w.chat(w.gm, "Who opens the ||trapped|| door?")).result
    secret = (await w.chat(w.amy, ".r 1d6 secret poison", rolls="4")).result
    rolled = await w.do(w.amy, "risus roll", trait="Sword", difficulty=1, rolls="651")
    await w.bob.send(w.channel, "I do", reply_to=asked)
    await w.bob.send(w.channel, "Sneaky", reply_to=secret)
    await w.chat(w.bob, "Well struck", answering=rolled.messages[0])
    text = await replay(w)
    assert in_order(text, "↩ Gus: Who opens the ▒▒▒ door?", "I do", "Sneaky", "↩ ✅ Success", "Well struck")
    assert "Ronin rolled in secret" in text
    assert "poison" not in text


async def test_a_typed_time_is_left_to_the_readers_zone(risus):
    w = risus
    await w.chat(w.gm, "Back at <t:1800000000:R>")
    await w.do(w.amy, "roll", dice="1d6 until <t:1800000000:t>", rolls="4")
    page = (await w.do(w.bob, "session replay")).files["replay.html"].decode()
    assert 'Back at <time class="full" datetime="2027-01-15T08:00Z">' in page
    assert 'until <time class="clock" datetime="2027-01-15T08:00Z">' in page


async def test_onlookers_are_folded_away_with_the_table_talk(risus):
    w = risus
    for actor in (w.gm, w.dan, w.amy):
        await w.chat(actor, "Hello")
    await w.guild.create_webhook(w.channel).send("Halt", username="Gatekeeper")
    page = (await w.do(w.bob, "session replay")).files["replay.html"].decode()
    assert re.findall(r'class="speech talk">.*?<b[^>]*>(\w+)', page, re.DOTALL) == ["Dan"]
