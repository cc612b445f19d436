"""How cards look, and how they behave in a channel where people talk between the rolls."""

import re

import pytest

from bot import i18n
from bot.phrases import phrase
from bot.ui import dice_faces
from tests.support.replies import color_of, controls_of, raw_text


def on_screen(w, text):
    """The public messages that hold it."""
    return [message for message in w.visible(w.dan) if text in raw_text(message)]


def with_button(w, label):
    wanted = w.words(f"button-{label}")
    return [m for m in w.visible(w.dan) if any(each.get("label") == wanted for each in controls_of(m))]


@pytest.fixture
async def fight(risus):
    await risus.do(risus.gm, "risus npc", name="Rat", traits="Teeth 3", count=3)
    risus.board = await risus.do(risus.gm, "risus fight", action="start")
    return risus


# The look


async def test_a_plain_check_is_one_request_three_lines_and_dice_as_emojis(risus):
    reply = await risus.do(risus.amy, "risus roll", trait="Sword", difficulty=2, rolls="641")
    (card,) = reply.messages
    assert (card.embeds, card.content or "", len(reply.requests)) == ([], "", 1)
    assert re.findall(r"<:(\w+):\d+>", raw_text(card)) == ["hit6", "hit4", "die1"]
    assert reply.public.splitlines()[3:] == ["Again", "More"]


async def test_emojis_are_uploaded_once_and_dice_are_text_without_them(risus):
    emojis = risus.env.backend.application_emojis
    await risus.restart()
    assert sorted(emoji.name for emoji in emojis.values()) == sorted(dice_faces.EMOJIS)
    emojis.clear()
    risus.env.inject_error("POST", "/applications/*/emojis", status=403, times=None)
    await risus.restart()
    reply = await risus.do(risus.amy, "risus roll", trait="Sword", rolls="641")
    assert "**`[6]`**" in raw_text(reply.messages[0])


def test_every_die_has_a_picture_of_its_own():
    assert len({dice_faces.picture(name) for name in dice_faces.EMOJIS}) == 30


async def test_commands_in_help_and_refusals_are_tappable_and_a_users_text_is_not(risus):
    assert re.search(r"</char show:\d+>", raw_text((await risus.do(risus.amy, "help")).messages[0]))
    refused = await risus.refused(risus.amy, "eotw test", stat="logic")
    assert re.search(r"</risus roll:\d+>", raw_text(refused.messages[0]))
    noted = await risus.do(risus.amy, "roll", dice="1", note="`/undo`")
    assert "</undo" not in raw_text(noted.messages[0])


@pytest.mark.parametrize(
    ("name", "line"),
    [("阿良", "**阿良**離席了。"), ("Ann", "**Ann** 離席了。"), ("山賊 1", "**山賊 1** 離席了。")],
)
def test_a_chinese_name_has_no_space_before_chinese_words(name, line):
    assert i18n.markdown(phrase("deed-left", who=name), "zh-TW") == line


async def test_color_is_from_the_players_side(eotw):
    await eotw.do(eotw.gm, "eotw npc", name="Ghoul", stats="1")
    bite = await eotw.do(eotw.gm, "eotw attack", who="Ghoul", target="Ann", rolls="16")
    miss = await eotw.do(eotw.gm, "eotw attack", who="Ghoul", target="Ann", rolls="66")
    blow = await eotw.do(
        eotw.amy, "eotw attack", target="Ghoul", weapon="Umbrella", difficulty=1, rolls="1666 5"
    )
    assert [color_of(reply.messages[0]) for reply in (bite, miss, blow)] == ["bad", "good", "good"]
    assert "Ann hits Ghoul for 2 stress" in blow
    assert "1 success + Umbrella 1 = 2 stress" in blow
    assert "Ann: Physical stress 1 → 2 (own negative dice)" in blow


async def test_an_allys_color_is_the_players_in_eotw(eotw):
    w = eotw
    await w.do(w.gm, "eotw npc", name="Ghoul", stats="1")
    await w.do(w.gm, "eotw npc", name="Dog", stats="1", ally=True)
    replies = [
        await w.do(w.gm, "eotw test", who="Dog", stat="logic", rolls="16"),
        await w.do(w.gm, "eotw attack", who="Dog", target="Ghoul", rolls="16"),
        await w.do(w.gm, "eotw attack", who="Ghoul", target="Dog", rolls="16"),
    ]
    assert [color_of(reply.messages[0]) for reply in replies] == ["good", "good", "bad"]


async def test_an_allys_color_is_the_players_in_risus(risus):
    w = risus
    await w.do(w.gm, "risus npc", name="Rat", traits="Bite 2")
    await w.do(w.gm, "risus npc", name="Dog", traits="Bite 2", ally=True)
    await w.do(w.gm, "risus roll", who="Dog", trait="Bite", rolls="66")
    await w.do(w.gm, "risus attack", who="Dog", target="Rat", trait="Bite", rolls="66 11")
    await w.do(w.gm, "risus attack", who="Rat", target="Dog", trait="Bite", rolls="6 11")
    results = [on_screen(w, title)[0] for title in ("Success", "Dog hits Rat", "Rat hits Dog")]
    assert [color_of(message) for message in results] == ["good", "good", "bad"]


@pytest.mark.parametrize(
    ("damage", "says"), [(0, "no dice to get back"), (1, "1 die back"), (3, "3 dice back")]
)
async def test_a_heal_gives_the_dice_restored(risus, damage, says):
    if damage:
        await risus.do(risus.gm, "trait", who="Ronin", trait="Running", change=f"-{damage}")
    assert says in await risus.do(risus.bob, "risus heal", target="Ronin", trait="Prayer", rolls="6661")


async def test_every_item_that_was_used_is_named(risus):
    await risus.do(risus.amy, "risus reward", name="Map", effect="other")
    await risus.do(risus.amy, "risus reward", name="Coin", effect="reroll")
    assert "Map (the GM's call)" in await risus.do(
        risus.amy, "risus roll", trait="Sword", item="Map", rolls="111"
    )
    assert "Coin (Self-recorded) bought a reroll" in await risus.press(risus.amy, "reroll", rolls="666")


async def test_a_correction_and_a_reveal_tell_the_table(risus):
    await risus.do(risus.amy, "risus roll", trait="Sword", difficulty=2, rolls="611")
    corrected = await risus.fill(risus.gm, await risus.more(risus.gm, "correct"), difficulty="1")
    assert "Corrected: ✅ Success" in raw_text(risus.visible(risus.dan)[-1])
    assert not corrected.private
    await risus.do(risus.amy, "risus roll", trait="Sword", secret=True, rolls="611")
    assert "Rolled in secret, and since revealed" in (await risus.press(risus.amy, "reveal")).public
    assert not on_screen(risus, "🔒")


async def test_an_undo_gives_the_net_change(risus):
    await risus.do(risus.bob, "risus attack", target="Ronin", trait="Imp")
    await risus.press(risus.amy, "defend")
    await risus.pick(risus.amy, "Pump 1")
    assert "Running 5 → 4 (pump) · Running 4 → 3 (hit)" in await risus.press(
        risus.amy, "Running", rolls="66666 111111"
    )
    assert "▸ Ronin: Running 3 → 5\n" in await risus.do(risus.gm, "undo")


async def test_live_cards_follow_a_change_of_language(fight):
    await fight.do(fight.gm, "campaign settings", language="zh-TW")
    assert "第 1 輪" in fight.now(fight.board)


# The board


async def test_the_board_has_players_dice_and_of_npcs_only_what_was_seen(fight):
    w = fight
    await w.do(w.amy, "risus attack", target="Rat 1", trait="Sword", pump=1, rolls="6666 111")
    await w.do(w.gm, "trait", who="Rat 2", trait="Teeth", change="-1")
    await w.do(w.gm, "trait", who="Rat 3", trait="Teeth", change="=0")
    board = w.now(w.board).splitlines()
    assert "☑️ Ronin · Sword 2/3, Running 5, Gossip 4, Haggling 3" in board
    assert "⬜ Rat ×2 (1 hurt, 1 down)" in board
    await w.do(w.bob, "risus attack", target="Rat 2", trait="Sums", rolls="66 11")
    assert "⬜ Rat ×2 (2 hurt, 1 down)" in w.now(w.board)
    await w.do(w.gm, "char status", who="Rat 1", status="out")
    assert "⬜ Rat 2 (hurt, 1 more down, 1 gone)" in w.now(w.board)


async def test_stress_is_named_on_its_card_and_on_the_board(eotw):
    board = await eotw.do(eotw.gm, "eotw fight", action="start")
    assert "2 Mental stress for Ann" in await eotw.do(
        eotw.gm, "stress", who="Ann", category="mental", amount=2
    )
    assert "Ann · stress: Mental 2/9" in eotw.now(board)
    await eotw.do(eotw.gm, "eotw npc", name="Ghoul", stats="1")
    await eotw.do(eotw.gm, "stress", who="Ghoul", category="social", amount=2)
    assert "Social stress" not in eotw.seen_by(eotw.dan)


async def test_the_controls_follow_the_talk_and_go_with_the_fight(fight):
    w = fight
    first = await w.do(w.amy, "risus attack", target="Rat 1", trait="Sword", rolls="111 111")
    await w.chat(w.cat, "Take that!")
    await w.do(w.bob, "risus roll", trait="Sums", rolls="11")
    (newest,) = with_button(w, "board")
    assert newest.id == w.visible(w.dan)[-1].id
    assert "still to act: Luna, Rat ×3" in raw_text(newest)
    assert "Ronin" in w.now(first)
    await w.press(w.bob, "board")
    assert [m.id for m in with_button(w, "attack")] == [w.visible(w.dan)[-1].id]
    await w.do(w.amy, "risus roll", trait="Sword", rolls="111")
    await w.press(w.gm, "end-fight")
    assert with_button(w, "attack") == []


async def test_attacking_as_last_round_is_two_taps(fight):
    w = fight
    await w.do(w.amy, "risus attack", target="Rat 2", trait="Running", rolls="11111 111")
    await w.press(w.gm, "next-round")
    w.inputs = 0
    picker = await w.press(w.amy, "attack")
    assert [c["label"] for c in controls_of(picker.messages[0]) if c.get("style") == 1] == ["Running 5"]
    assert "Ronin hits Rat 2" in await w.press(w.amy, "Running", rolls="66666 111")
    assert w.inputs == 2
    assert "Tap a trait" not in w.seen_by(w.amy)


async def test_attacking_as_last_round_remembers_the_weapon_and_difficulty(eotw):
    await eotw.do(eotw.gm, "eotw npc", name="Ghoul", stats="1", count=2)
    await eotw.do(eotw.gm, "eotw fight", action="start")
    await eotw.do(eotw.bob, "eotw attack", target="Ghoul 2", weapon="Axe", difficulty=1, rolls="66666 66")
    await eotw.press(eotw.bob, "attack")
    assert "Ben hits Ghoul 2 for 3 stress" in await eotw.press(eotw.bob, "roll", rolls="16666 66")


async def test_a_picker_shows_the_stakes_and_a_chance_only_against_dice_that_may_be_known(fight):
    w = fight
    await w.do(w.gm, "risus attack", who="Rat 1", target="Luna", trait="Teeth")
    assert "%" not in await w.press(w.bob, "defend")
    pumped = await w.pick(w.bob, "Pump 1")
    assert "Sums 2 → 1" in pumped
    assert "One more hit on Sums puts you out" in pumped
    await w.do(w.amy, "risus attack", target="Luna", trait="Running")
    assert "against their 5 dice" in await w.press(w.bob, "defend")


# Again and More


async def test_again_is_one_tap_with_no_pump_or_item_and_for_others_their_own_picker(risus):
    await risus.do(risus.amy, "risus reward", name="Charm", bonus=2)
    await risus.do(risus.amy, "pump", extra=1, trait="Sword", item="Charm", difficulty=2, rolls="111111")
    again = await risus.press(risus.amy, "again", rolls="66")
    assert "Success" in again.public
    assert "difficulty 2" in again.public
    assert len(again.requests) == 1
    theirs = await risus.press(risus.bob, "again")
    assert ("Luna · Check" in theirs.private, theirs.public) == (True, "")


@pytest.mark.parametrize(
    ("line", "faces"),
    [
        ("/roll dice:2d6+1", "34"),
        ("/risus roll dice:3 bonus:1", "1234"),
        ("/eotw test value:1 push:True", "123 4"),
    ],
)
async def test_again_works_where_nothing_is_kept(world, line, faces):
    first = await world.type(world.amy, line, rolls=faces)
    assert (await world.press(world.amy, "again", rolls=faces)).public == first.public


async def test_again_keeps_a_secret_and_is_not_on_an_answer_to_a_request(eotw):
    await eotw.do(eotw.amy, "eotw test", stat="vitality", using="Fast", secret=True, rolls="1111")
    again = await eotw.press(eotw.amy, "again", rolls="6666")
    assert ("Failure" in again.private, "Failure" in again.public) == (True, False)
    await eotw.do(eotw.gm, "eotw ask", stat="vitality", who="Ann")
    await eotw.press(eotw.amy, "roll")
    assert "Again" not in await eotw.press(eotw.amy, "roll", rolls="111")


async def test_again_asks_for_another_target_once_the_last_is_down(eotw):
    await eotw.do(eotw.gm, "eotw npc", name="Ghoul", stats="1", limit=3, count=3)
    await eotw.do(eotw.bob, "eotw attack", target="Ghoul 1", weapon="Axe", rolls="11111 6")
    assert (await eotw.press(eotw.bob, "again")).public == ""
    await eotw.pick(eotw.bob, "Ghoul 3")
    assert "Ben hits Ghoul 3 for 3 stress" in await eotw.press(eotw.bob, "roll", rolls="16666 6")


async def test_more_offers_each_presser_what_they_may_do(risus):
    await risus.do(risus.amy, "risus roll", trait="Sword", rolls="111")
    assert {"Undo", "Correct"} <= set((await risus.press(risus.gm, "more")).private.splitlines())
    assert {"Undo", "Correct"}.isdisjoint((await risus.press(risus.bob, "more")).private.splitlines())


# Waiting


@pytest.mark.parametrize("talk", [False, True])
async def test_a_result_takes_its_waiting_cards_place_unless_there_was_talk(fight, talk):
    w = fight
    await w.do(w.gm, "risus attack", who="Rat 1", target="Luna", trait="Teeth")
    (waiting,) = with_button(w, "defend")
    if talk:
        await w.chat(w.cat, "Look out!")
    await w.press(w.bob, "defend")
    rolled = await w.press(w.bob, "Sums", rolls="111 66")
    (result,) = on_screen(w, "blocks")
    assert (result.id == waiting.id, result.id) == (not talk, w.visible(w.dan)[-1].id)
    assert (with_button(w, "defend"), rolled.private) == ([], "")


async def test_results_and_rounds_ping_only_those_away_for_ten_minutes(fight):
    w = fight
    await w.do(w.bob, "risus defense", trait="Imp")
    attack = {"who": "Rat 1", "target": "Luna", "trait": "Teeth", "rolls": "111 11111"}
    assert (await w.do(w.gm, "risus attack", **attack)).pinged == set()
    w.wait(minutes=11)
    await w.do(w.amy, "risus roll", trait="Sword", rolls="111")
    assert (await w.do(w.gm, "risus attack", **attack)).pinged == {w.bob.id}
    assert (await w.press(w.gm, "next-round")).pinged == {w.bob.id}


async def test_nudge_posts_it_again_and_pings_those_awaited(risus):
    await risus.do(risus.gm, "risus ask")
    await risus.press(risus.amy, "roll")
    await risus.press(risus.amy, "Sword", rolls="666")
    assert (await risus.press(risus.amy, "nudge")).pinged == {risus.bob.id}
    assert [m.id for m in with_button(risus, "nudge")] == [risus.visible(risus.dan)[-1].id]


async def test_a_requests_ending_follows_a_correction(risus):
    asked = await risus.do(risus.gm, "risus ask", difficulty=2, who="Ronin")
    await risus.press(risus.amy, "roll")
    await risus.press(risus.amy, "Sword", rolls="611")
    assert "Failed: Ronin" in risus.now(asked)
    await risus.fill(risus.gm, await risus.more(risus.gm, "correct"), difficulty="1")
    assert "Passed: Ronin" in risus.now(asked)


async def test_what_is_called_off_says_by_whom(fight):
    await fight.do(fight.amy, "risus attack", target="Luna", trait="Sword")
    assert "Called off by Gus" in await fight.press(fight.gm, "cancel")
    assert with_button(fight, "defend") == []


@pytest.mark.parametrize("line", ["/me forget", "/char delete name:Luna"])
async def test_a_change_made_from_a_dm_reaches_the_table(risus, line):
    asked = await risus.do(risus.gm, "risus ask")
    await risus.type(risus.bob.user, line)
    await risus.press(risus.bob.user, "confirm")
    assert "Waiting for Ronin\n" in risus.now(asked)


async def test_a_change_does_not_break_across_lines(risus):
    card = (await risus.do(risus.amy, "pump", trait="Sword", extra=1, rolls="6511")).messages[0]
    assert r"Sword\xa03\xa0→\xa02" in repr(card.components)
