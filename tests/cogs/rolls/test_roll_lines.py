"""Rolling by typing a line, in /roll and in chat; and the words for everyone."""

import pytest

with_content = pytest.mark.parametrize("message_content", [True])


def mention(world):
    return f"<@{world.env.bot.user.id}>"


async def test_a_line_is_a_risus_check_with_its_consequences(risus):
    w, bot = risus, mention(risus)
    rolled = await w.chat(w.amy, f"{bot} running 泵1 難度2 我衝了！", rolls="6 5 1 1 1 1")
    assert "Success" in rolled.public and "我衝了！" in rolled.public
    assert (await w.traits("Ronin"))["Running"] == 4
    await w.do(w.gm, "undo")
    assert (await w.traits("Ronin"))["Running"] == 5

    await w.do(w.gm, "risus reward", who="Ronin", name="Lucky Coin", bonus=1, uses=1)
    assert "Failure" in await w.do(w.amy, "roll", dice="Sword with lucky coin vs 2", rolls="6 1 1 1")
    assert [item["uses"] for item in (await w.sheet("Ronin"))["items"]] == [0]
    assert "Sword, Running" in await w.refused(w.amy, "roll", dice="Flying vs 2")
    assert "no character" in await w.refused(w.cat, "roll", dice="Sword")

    before = await w.database()
    refusal = await w.chat(w.amy, f"{bot} Sword pump 3")
    assert "Sword" in refusal.public and not refusal.pinged
    assert "For Amy" in refusal.public
    assert "nothing to roll" in await w.chat(w.amy, f"{bot} hello")
    for talk in (f"thanks {bot}", "2d6", ".r Sword", "Sword vs 2"):
        assert not (await w.chat(w.amy, talk)).messages
    assert await w.database() == before


async def test_a_line_answers_the_request_that_it_fits_and_keeps_its_secret(risus):
    w, bot = risus, mention(risus)
    asked = await w.do(w.gm, "risus ask", difficulty=2)
    await w.chat(w.amy, f"{bot} Sword vs 1", rolls="6 1 1")
    assert "Ronin, Luna" in w.now(asked)
    await w.do(w.gm, "undo")
    assert "Failure" in await w.chat(w.amy, f"{bot} Sword", rolls="6 1 1")
    await w.do(w.bob, "roll", dice="Sums vs 2", rolls="6 6")
    assert "Passed: Luna\n❌ Failed: Ronin" in w.seen_by(w.cat)

    await w.do(w.gm, "risus ask", who="Ronin", secret=True, note="the ambush")
    await w.chat(w.amy, f"{bot} Gossip", rolls="6 6 6 6")
    assert "the ambush" in w.seen_by(w.amy.user) and "[6] [6] [6]" in w.seen_by(w.amy.user)
    assert "the ambush" not in w.seen_by(w.bob) and "[6] [6] [6]" not in w.seen_by(w.bob)


async def test_a_line_is_an_end_of_the_world_test(eotw):
    w = eotw
    asked = await w.do(w.gm, "eotw ask", stat="dexterity", difficulty=1, who="Ann")
    rolled = await w.chat(w.amy, f"{mention(w)} 敏捷 +1 勉強 fast phone", rolls="1 1 1 1 1 1 1 1  5 6")
    assert "Success" in rolled.public and "Waiting" not in w.now(asked)
    assert await w.stress("Ann") == (2, 0, 0)
    assert "no pumping" in await w.refused(w.amy, "roll", dice="logic pump 1")
    hidden = await w.do(w.bob, "roll", dice="willpower grief", rolls="1 1 1 6")
    assert hidden.private and "Success" in hidden.public and "grief" not in hidden.public.lower()


@with_content
async def test_rolls_that_do_not_mention_the_bot(risus):
    w, thread = risus, await risus.thread()
    card = await w.chat(w.cat, "2d6+1", rolls="3 4")
    assert "8" in card.public
    assert "8" in await w.chat(w.cat, "2d6+1", answering=card.messages[0], rolls="3 4")
    in_thread = await w.chat(w.amy, "。r Sword pump 1", at=thread, rolls="6 1 1 1")
    assert [message.channel_id for message in in_thread.messages] == [thread.id]
    assert (await w.traits("Ronin"))["Sword"] == 2

    before, elsewhere = await w.database(), w.guild.create_text_channel("elsewhere")
    for talk in ("Sword vs 2", "I have 2d6 left", "100", "3 of us", ".really", "3D列印好貴", "d"):
        assert not (await w.chat(w.amy, talk)).messages
    assert not (await w.chat(w.amy, "2d6", at=elsewhere)).messages
    assert await w.database() == before

    assert "only if it mentions me" in (await w.do(w.gm, "campaign settings", chat=False)).public
    await w.do(w.gm, "campaign settings", name="The Keep")
    for unheard in ("2d6", ".r Sword"):
        assert not (await w.chat(w.amy, unheard)).messages
    for channel in (w.channel, elsewhere):
        assert "7" in await w.chat(w.amy, f"{mention(w)} 2d6", at=channel, rolls="3 4")
    await w.do(w.gm, "campaign settings", chat=True)
    assert "7" in await w.chat(w.amy, ".r 2d6", rolls="3 4")


@with_content
async def test_a_waiting_draft_takes_no_roll(risus):
    w, cat = risus, risus.cat
    assert "7" in await w.dm(cat.user, "2d6", rolls="3 4")
    assert "/char create" in await w.dm(cat.user, "hello")
    await w.do(cat, "char create", where="here")
    assert "7" in await w.chat(cat, "2d6", rolls="3 4")
    assert "7" in await w.dm(cat.user, "2d6", rolls="3 4")
    assert "Name: Tabby" in await w.chat(cat, "Tabby")


async def test_the_words_for_everyone(risus):
    w = risus
    await w.do(w.gm, "risus npc", name="Rat", traits="Bite 3", count=2)
    for word in (
        "ALL",
        "everyone",
        "party",
        "全部",
        "全員",
        "全體",
        "所有人",
        "The whole party",
        "全體玩家角色",
    ):
        assert "Ronin, Luna" in (await w.do(w.gm, "risus ask", who=word)).public
    assert "Ronin, Luna, Rat 1" in (await w.do(w.gm, "risus ask", who="The whole party, Rat 1")).public
    assert (
        "Ronin, Luna" in (await w.do(w.gm, "risus attack", who="Rat 1", target="全員", trait="Bite")).public
    )
    await w.do(w.gm, "undo")
    attack = await w.do(w.amy, "risus attack", target="all", trait="Running", rolls=" ".join("1" * 10))
    assert "Rat 1 · Bite" in attack.public and "Rat 2 · Bite" in attack.public
    await w.do(w.gm, "risus npc", name="Party", traits="Noise 2")
    assert "Luna" not in (await w.do(w.gm, "risus ask", who="party")).public


async def test_lists_of_names_in_a_fight(risus):
    w = risus
    await w.do(w.gm, "risus npc", name="Bystander", traits="Gawk 2")
    await w.do(w.gm, "risus npc", name="Rat", traits="Bite 3", count=2)
    await w.do(w.gm, "risus npc", name="Boss", traits="Bite 3")
    await w.do(w.gm, "risus fight", action="start", who="all, Rat and Boss")
    assert "Ronin, Rat 1, Rat 2" in await w.do(w.gm, "risus rest", hours=1, who="Ronin rat 1 Rat2")
    assert "put commas between" in await w.refused(w.gm, "risus rest", hours=1, who="Roni Lun")
    assert "Did you mean" in await w.refused(w.gm, "risus rest", hours=1, who="Rat 9")
    asked = await w.refused(w.gm, "risus attack", target="Ronin")
    assert "Name them with who: Rat ×2, Boss." in asked
    assert "Boss" in (await w.press(w.gm, "attack", on=asked)).private
    assert "one at a time" in await w.refused(w.amy, "risus heal", target="Ronin, Luna")
    suggested = list((await w.suggest(w.amy, "risus attack", "target")).values())
    assert suggested[-4:] == ["Boss", "Ronin", "Luna", "Bystander"]


async def test_a_line_from_the_dying_is_offered_the_roll_that_they_owe(eotw):
    w = eotw
    await w.do(w.gm, "stress", who="Ann", category="physical", amount=9, mode="set")
    refusal = await w.chat(w.amy, f"{mention(w)} 活力")
    await w.press(w.amy, "生死檢定", on=refusal, rolls="1 6 6")
    assert await w.stress("Ann") != (9, 0, 0)


async def test_a_line_that_opens_with_a_name_acts_for_them(risus):
    w = risus
    await w.do(w.gm, "risus npc", name="Wolf", traits="Howl 2, Sniff 3")
    assert "Wolf" in (await w.do(w.gm, "roll", dice="wolf howl vs 1", rolls="6 1")).public
    assert "Luna" in (await w.do(w.gm, "roll", dice="Luna: Sums vs 1", rolls="6 1")).public
    assert "someone who has a sheet" in await w.refused(w.gm, "roll", dice="howl vs 1")
    assert "Howl, Sniff" in await w.refused(w.gm, "roll", dice="Wolf flying")
    assert "Sniff" not in (await w.chat(w.gm, f"{mention(w)} Wolf flying")).public
    assert "Sword, Running" in await w.refused(w.amy, "roll", dice="Luna Sums vs 1")
    await w.do(w.amy, "char import", text="Name: Squire\nSpear 2")
    assert "Ronin" in (await w.do(w.amy, "roll", dice="Ronin Sword vs 1", rolls="6 1 1")).public


async def test_a_doubt_after_roll_is_private_outlives_a_restart_and_is_used_once(risus):
    w, history = risus, await risus.actions()
    asked = await w.do(w.amy, "roll", dice="Sword Running pump 1 vs 2", note="onward")
    assert not asked.public and "Ronin · Difficulty 2 · Pump 1" in asked.private
    assert await w.actions() == history
    await w.restart()
    rolled = await w.press(w.amy, "Sword", on=asked, rolls="6 6 1 1")
    assert "Success" in rolled.public and "onward" in rolled.public
    assert (await w.traits("Ronin"))["Sword"] == 2
    assert "line-question" not in repr(await w.database())


async def test_a_doubt_in_chat_answers_only_its_player_and_then_goes(risus):
    w = risus
    asked = await w.chat(w.amy, f"{mention(w)} Sword 2")
    assert "What is the 2 for?" in asked.public and not asked.pinged
    for other in (w.bob, w.gm):
        assert "Only whoever typed" in (await w.press(other, "Difficulty 2", on=asked)).private
    assert "Failure" in (await w.press(w.amy, "Difficulty 2", on=asked, rolls="6 1 1")).public
    assert "What is the 2 for?" not in w.seen_by(w.bob)
    await w.press(w.gm, "Cancel", on=await w.chat(w.amy, f"{mention(w)} Sword 3"))
    assert "What is the 3 for?" not in w.seen_by(w.bob)


async def test_a_doubt_about_an_npc_or_a_secret_is_not_shown_in_chat(risus):
    w = risus
    await w.do(w.gm, "risus npc", name="Wolf", traits="Night howl 2, Night sight 3")
    for actor, line, answer in (
        (w.gm, "Wolf night vs 1", "Night sight"),
        (w.amy, "secret Sword 2", "Difficulty 2"),
    ):
        asked = await w.chat(actor, f"{mention(w)} {line}")
        assert answer not in asked.public
        await w.press(actor, "Choose", on=asked)
        await w.press(actor, answer, rolls="6 6 1")
        assert "one more choice" not in w.seen_by(w.bob)


async def test_doubts_are_bounded_and_erased_with_their_player(risus):
    w = risus
    for number in range(1, 8):
        await w.chat(w.amy, f"{mention(w)} Sword {number}, xyzzy")
    assert w.seen_by(w.bob).count("What is the") == 5
    await w.do(w.amy, "me forget")
    await w.press(w.amy, "confirm")
    assert "xyzzy" not in repr(await w.database())
    assert "What is the" not in w.seen_by(w.bob)


async def test_an_enemy_named_with_no_verb_takes_one_tap(risus):
    w = risus
    await w.do(w.gm, "risus npc", name="Wolf", traits="Bite 3")
    asked = await w.chat(w.amy, f"{mention(w)} Sword wolf")
    assert "Just a check" in asked.public
    await w.press(w.amy, "Attack Wolf", on=asked, rolls="6 6 1  1 1 1")
    assert (await w.traits("Wolf"))["Bite"] == 2


async def test_a_question_from_the_game_follows_one_from_the_reader(risus):
    w = risus
    await w.do(w.gm, "risus npc", name="Wolf", traits="Bite 3")
    await w.do(w.amy, "roll", dice="attack the wolf with my axe")
    await w.press(w.amy, "Attack")
    await w.press(w.amy, "Sword", rolls="6 6 1  1 1 1")
    assert (await w.traits("Wolf"))["Bite"] == 2


@pytest.mark.parametrize("label", ["身體1", "physical 1", "身體創傷1", "Physical trauma 1"])
async def test_a_traumas_label_counts_in_either_language(eotw, label):
    w = eotw
    await w.do(w.gm, "trauma add", who="Ann", category="physical", severity=1, name="Sprain")
    assert "Sprain" in await w.do(w.amy, "roll", dice=f"dex {label}", rolls="1 1 1 1  6")


async def test_both_sides_of_a_fight_in_their_own_words(eotw):
    w = eotw
    w.dice.otherwise = 2
    await w.do(w.gm, "eotw npc", name="Zombie", stats="3", count=2)
    await w.do(w.gm, "eotw fight", action="start")
    hit = await w.chat(w.amy, f"{mention(w)} I whack the second zombie with my umbrella, Ben helps")
    assert all(each in hit.public for each in ("Zombie 2", "Umbrella", "Ben"))
    assert await w.stress("Zombie 2") != (0, 0, 0)
    await w.chat(w.gm, f"{mention(w)} the zombies bite Ann")
    assert await w.stress("Ann") != (0, 0, 0)


async def test_a_chinese_name_with_one_wrong_character_is_asked_about(eotw):
    await eotw.do(eotw.cat, "char import", text="姓名：安安\n3 2 4 3 2 2\n身體：+跑得快")
    assert "Does this count: 跑得快?" in (await eotw.do(eotw.cat, "roll", dice="活力 難度1 跑的快")).private
    assert "跑得快 1" in (await eotw.press(eotw.cat, "Count", rolls="1111 6")).public


async def test_someone_who_is_not_at_the_table_is_never_taken_for_another(eotw):
    w = eotw
    await w.do(w.gm, "eotw npc", name="Zombie", stats="2")
    assert "Who does it?" in (await w.do(w.gm, "roll", dice="Mr. Lee attacks Ann")).private
    assert "“Mr. Lee” is nobody with a sheet" in (await w.do(w.amy, "roll", dice="attack Mr. Lee")).private


async def test_a_question_says_what_it_waits_for_and_goes_when_the_fight_ends(risus):
    w = risus
    await w.do(w.gm, "risus npc", name="Wolf", traits="Howl 2")
    await w.do(w.gm, "risus fight", action="start")
    asked = await w.chat(w.amy, f"{mention(w)} Sword Running vs 2")
    assert "Which do you mean?" in await w.do(w.gm, "campaign show")
    await w.do(w.gm, "risus fight", action="end")
    assert not w.now(asked)


async def test_a_word_that_only_joins_two_features_is_no_note(eotw):
    eotw.dice.otherwise = 1
    assert "but" not in await eotw.do(eotw.amy, "roll", dice="vitality vs 1 fast but tires")
