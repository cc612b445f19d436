"""Roll lines inside posts, and posts that a proxy bot sends again."""

import pytest
from simcord.backend.serializers import message_payload

from bot.framework import throttle
from bot.reading import posts
from tests.cogs.replay.test_replay import in_order, replay

both_languages = pytest.mark.parametrize(
    ("language", "opening", "ending", "secret"),
    [("en", "I leap the wall", "and land hard", "secret"), ("zh-TW", "我翻過牆", "重重落地", "暗骰")],
)


@pytest.fixture
def message_content():
    return True


def mention(w):
    return f"<@{w.env.bot.user.id}>"


@pytest.mark.parametrize(
    ("post", "lines"),
    [
        ("I swing [[Sword]], then [[ 2d6 [fire] ]]!", ["Sword", "2d6 [fire]"]),
        ("我拔刀\n。r 劍 泵1\n然後［［2d6］］", ["劍 泵1", "2d6"]),
        ("[I speak by proxy [[choice[a, b]]]]", ["choice[a, b]"]),
        ("`[[2d6]]` ``[[2d6]]`` \\[[2d6]]\n```\n.r 2d6\n[[2d6]]\n```", []),
        ("say .r 2d6\n.really [[]] [[ ]] [[2d6\n]]", []),
        ("[" * 4000, []),
    ],
)
def test_where_a_post_has_lines(post, lines):
    assert [line.text for line in posts.lines_in(post)] == lines


@both_languages
async def test_each_line_is_an_action_with_its_own_card_and_undo(risus, opening, ending, secret):
    w, before = risus, await risus.actions()
    post = f"{opening} [[Running pump 1]], see [[Main Page]]\n.r Gossip pump 1\n{ending} [[1+2d6]]"
    rolled = await w.chat(w.amy, post, rolls="611111 61111 34")
    assert len(rolled.messages) == len(await w.actions()) - len(before) == 3
    assert in_order(rolled.public, "Running", "Gossip", "🎲 8")
    assert opening not in rolled and ending not in rolled
    await w.chat(w.bob, "Well done")
    assert in_order(await replay(w), opening, ending, "🎲 8", "Well done")
    await w.do(w.gm, "undo")
    await w.do(w.gm, "undo")
    assert await w.traits("Ronin") == {"Sword": 3, "Running": 4, "Gossip": 4, "Haggling": 3}


@pytest.mark.parametrize("message_content", [False])
async def test_on_default_settings_a_post_must_mention_the_bot(eotw):
    w = eotw
    assert not (await w.chat(w.amy, "我衝過去 [[2d6]]")).messages
    assert "Ann" in await w.chat(w.amy, f"{mention(w)} 我衝過去 [[邏輯]]", rolls="11111")
    assert "🎲 7" in await w.chat(w.amy, f"I run\n{mention(w)} .r 2d6\nand hide", rolls="34")
    assert "Main Page" in await w.chat(w.amy, f"{mention(w)} 2d6 see [[Main Page]]", rolls="34")


async def test_talk_is_neither_answered_nor_stored(risus):
    w, before = risus, await risus.database()
    for talk in ("See [[Main Page]]", "請看[[首頁]]", "As in [[1984]]", "Type `[[Sword]]`", "[[a]]" * 300):
        assert not (await w.chat(w.amy, talk)).messages
    assert not (await w.chat(w.dan, "I have no character, and no [[Sword]]")).messages
    assert await w.database() == before
    assert "See [[Main Page]]" in await replay(w)
    await w.do(w.gm, "campaign settings", chat=False)
    assert not (await w.chat(w.amy, "Unheard [[2d6]]")).messages


@both_languages
async def test_five_lines_at_most(risus, opening, ending, secret):
    w, before = risus, await risus.database()
    refusal = await w.chat(w.amy, opening + "[[Sword]]" * 3 + "[[1d6]]" * 3)
    assert w.words("post-too-many-lines", count=6, limit=5) in refusal
    assert await w.database() == before
    assert len((await w.chat(w.amy, "[[Main Page]]" + "[[1d6]]" * 5, rolls="12345")).messages) == 5


async def test_a_post_counts_once_however_often_it_is_delivered(risus, monkeypatch):
    w = risus
    post = (await w.chat(w.amy, "Twice [[1d6]] [[1d6]]", rolls="12")).result
    stored = w.env.backend.get_message(w.channel.id, post.id)
    before, messages = await w.database(), len(w.messages())
    for restarts in (False, True):
        if restarts:
            await w.restart()
        w.env.backend.emit("MESSAGE_CREATE", message_payload(w.env.backend, stored))
        await w.env.settle()
        w.errors.require_none()
        assert (await w.database(), len(w.messages())) == (before, messages)

    monkeypatch.setattr(throttle, "REQUESTS", 2)
    for _ in range(2):
        await w.chat(w.dan, "[[1d6]]" * 3, rolls="123")
    assert len((await w.chat(w.dan, "[[1d6]]" * 3)).messages) == 1


@both_languages
async def test_a_replay_has_the_narration_and_never_a_lines_words(eotw, opening, ending, secret):
    w = eotw
    await w.chat(w.amy, f"{opening} [[2d6 poison {secret}]]", rolls="12")
    await w.chat(w.bob, "Weeping [[willpower grief]]", rolls="1116")
    assert (await w.chat(w.bob, "Sobbing\n.r 2d6 my grief\n.r 1d6", rolls="1")).public
    await w.chat(w.amy, f"{ending} [[1d6 regretted]]", rolls="1")
    assert in_order(before := await replay(w, w.gm), opening, "Weeping", "Sobbing", ending)
    assert "poison" not in before
    await w.do(w.amy, "me forget")
    await w.press(w.amy, "confirm")
    text = await replay(w, w.gm)
    assert in_order(text, "Weeping", "Sobbing")
    assert [word for word in ("poison", "grief", "regretted") if word in text.lower()] == []


@both_languages
async def test_a_proxied_message_is_rolled_once_and_never_replied_to(risus, opening, ending, secret):
    w, proxy = risus, risus.guild.create_webhook(risus.channel)
    for text, rolls in [
        (f"{opening} [[2d6 poison {secret}]] {ending}", "12"),
        (f".r 2d6 dagger {secret}", "12"),
        (f"{secret} 2d6 garrote", "12"),
        (f"{mention(w)} 1d6 once", "1"),
        (".r 2d6kk refused", ""),
    ]:
        spoken = text if not text.startswith(secret) else f"{mention(w)} {text}"
        answer = await w.chat(w.amy, spoken, rolls=rolls)
        assert answer.public
        assert not any("message_reference" in (request.json or {}) for request in answer.requests)
        await w.amy.delete(answer.result)
        before = await w.database()
        await proxy.send(spoken, username="Ronin the Bold")
        assert await w.database() == before
    text = await replay(w)
    assert in_order(text, "Ronin the Bold", opening, ending)
    assert text.count("once") == 1
    assert [word for word in ("poison", "dagger", "garrote", "refused") if word in text] == []


async def test_a_refusal_names_its_writer_and_keeps_their_line_out_of_replays(risus):
    w = risus
    assert "For Amy" in await w.chat(w.amy, "200d6 whoops")
    assert "回覆 Amy" in await w.chat(w.amy, f"{mention(w)} 2d6kk 糟糕")
    await w.chat(w.amy, "Never mind")
    text = await replay(w)
    assert "Never mind" in text and "whoops" not in text and "糟糕" not in text


async def test_a_doubtful_line_waits_for_its_tap_and_is_not_quoted(risus):
    w = risus
    before = await w.actions()
    asked = await w.chat(w.amy, "I size it up [[help Sword]] and [[1d6]]", rolls="1")
    assert len(await w.actions()) == len(before) + 1
    assert (await w.chat(w.amy, ".r help Haggling quietly")).public
    await w.press(w.amy, "Just a check", on=asked, rolls="611")
    text = await replay(w)
    assert "I size it up 🎲 and 🎲" in text and "quietly" not in text


async def test_a_block_quote_is_talk(risus):
    w, before = risus, await risus.database()
    for quote in ("> I swing [[Sword]]", ">>> So:\n[[Sword]]\n.r 2d6", f"> {mention(w)} Sword\nNice one"):
        assert not (await w.chat(w.amy, quote)).messages
    assert await w.database() == before
    assert len((await w.chat(w.amy, "> I swing [[Sword]]\nMe too [[1d6]]", rolls="1")).messages) == 1


@pytest.fixture
async def boss(risus):
    await risus.do(risus.gm, "risus npc", name="Boss", traits="Club 2, Secretvenom 5")
    return risus


async def test_a_gms_action_is_for_the_one_npc_that_fits(boss):
    w = boss
    await w.do(w.gm, "risus npc", name="Wolf", traits="Bite 1")
    await w.chat(w.amy, "[[attack Boss Sword]]")
    assert "Boss blocks Ronin" in await w.chat(w.gm, "[[defend Club]]", rolls="111 66")
    await w.chat(w.gm, "[[attack Luna Bite]]")
    assert "Luna blocks Wolf" in await w.chat(w.bob, "[[defend Prayer]]", rolls="1 6111")
    assert not (await w.chat(w.gm, "See [[Main Page]]")).messages


async def test_a_gm_is_asked_which_npc_and_never_left_unanswered(risus):
    w = risus
    assert "someone who has a sheet" in await w.chat(w.gm, "[[attack Luna]]")
    await w.do(w.gm, "risus npc", name="Wolf", traits="Bite 1")
    await w.do(w.gm, "risus npc", name="Rat", traits="Gnaw 1")
    await w.chat(w.gm, "[[attack Luna]]")
    assert "Who does it?" in await w.press(w.gm, "Choose")
    await w.press(w.gm, "Rat")
    assert "Luna blocks Rat" in await w.chat(w.bob, "[[defend Prayer]]", rolls="1 6111")


@pytest.mark.parametrize("line", ["Boss Secretvenom pump 9", "attack Luna Secretvenom pump 9"])
async def test_a_refusal_in_chat_shows_nothing_of_an_npcs_sheet(boss, line):
    refusal = await boss.chat(boss.gm, f"[[{line}]]")
    assert "/roll" in refusal and "Secretvenom" not in refusal
    assert "has 5 dice" in await boss.do(boss.gm, "roll", dice=line)


@pytest.mark.parametrize(("defender", "line"), [("amy", "defend Sword"), ("gm", "Ronin defend Sword")])
async def test_a_question_lapses_once_its_character_has_acted(boss, defender, line):
    w = boss

    def cards_that_ask():
        return [each for each in w.messages() if "line.answer" in str(each.components)]

    await w.chat(w.gm, "[[Boss attack Ronin Club]]")
    await w.chat(w.amy, "[[defend]]")
    await w.chat(w.bob, "[[Prayer]]", rolls="1111")
    assert len(cards_that_ask()) == 1
    await w.chat(getattr(w, defender), f"[[{line}]]", rolls="11 666")
    assert cards_that_ask() == []


async def test_a_question_lapses_after_another_check(risus):
    w = risus
    asked = await w.do(w.amy, "roll", dice="Running pump 2 no wait pump 1")
    await w.chat(w.amy, "[[Sword]]", rolls="111")
    assert w.words("button-settled") in await w.press(w.amy, "Pump 1", on=asked)
