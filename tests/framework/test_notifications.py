"""What a locked phone shows, who stays highlighted, and what a card is shown as a reply to."""

import pytest

from tests.support.replies import controls_of, raw_text


def with_button(w, verb):
    shown = w.visible(w.dan)
    return [m for m in shown if any(each["custom_id"].startswith(f"{verb}:") for each in controls_of(m))]


@pytest.fixture
async def fight(risus):
    await risus.do(risus.gm, "risus npc", name="Rat", traits="Teeth 3", count=3)
    await risus.do(risus.gm, "risus fight", action="start")
    return risus


async def test_a_ping_says_why_and_ends_as_one_card(risus):
    for reply in (await risus.do(risus.gm, "risus ask", difficulty=2), await risus.press(risus.gm, "nudge")):
        (notification,) = reply.notifications
        (card,) = reply.messages
        title = next(line for line in reply.public.splitlines() if not line.startswith("<@"))
        assert notification.startswith(title)
        assert not card.content
        assert reply.pinged == set(card.ping_user_ids) == {risus.amy.id, risus.bob.id}


async def test_a_result_that_pings_says_what_happened(fight):
    await fight.do(fight.bob, "risus defense", trait="Imp")
    fight.wait(minutes=11)
    hit = await fight.do(
        fight.gm, "risus attack", who="Rat 1", target="Luna", trait="Teeth", rolls="111 11111"
    )
    (notification,) = hit.notifications
    assert all(part in notification for part in ("Rat 1", "Luna", f"<@{fight.bob.id}>"))


async def test_every_question_by_dm_has_words_for_a_locked_phone(world):
    await world.do(world.gm, "campaign start", game="risus")
    for asked in (await world.do(world.amy, "char create"), await world.dm(world.amy, "Ronin")):
        (notification,) = asked.notifications
        assert notification.splitlines()[0] in asked.public
        assert not any(message.content for message in asked.messages)


async def test_a_notification_that_cannot_be_edited_still_has_its_buttons(risus):
    risus.env.inject_error("PATCH", "*", status=403, code=50013, times=None)
    (plain,) = [m for m in (await risus.do(risus.gm, "risus ask", who="Ronin")).messages if m.content]
    assert f"<@{risus.amy.id}>" in plain.content
    await risus.press(risus.amy, "roll")
    assert "Success" in await risus.press(risus.amy, "Sword", rolls="666")


async def test_an_edit_leaves_the_highlight_on_whoever_is_still_awaited(risus):
    await risus.do(risus.gm, "risus ask")
    await risus.press(risus.amy, "roll")
    assert (await risus.press(risus.amy, "Sword", rolls="666")).pinged == set()
    (request,) = with_button(risus, "nudge")
    assert list(request.ping_user_ids) == [risus.bob.id]


async def test_so_does_an_edit_of_the_board(fight):
    fight.wait(minutes=11)
    assert (await fight.press(fight.gm, "next-round")).pinged == {fight.amy.id, fight.bob.id}
    await fight.do(fight.amy, "risus attack", target="Rat 1", trait="Sword", rolls="111 111")
    (board,) = with_button(fight, "risus.board.withdraw")
    assert set(board.ping_user_ids) == {fight.bob.id, fight.gm.id}  # The rats have yet to act, too.


@pytest.mark.parametrize("button", ["end-fight", "next-round", "nudge"])
async def test_nothing_is_a_reply_to_a_card_that_goes(fight, button):
    (board,) = with_button(fight, "risus.board.withdraw")
    pressed = await fight.press(fight.gm, button)
    assert board.id not in [message.id for message in fight.messages()]
    assert pressed.public
    assert not any(message.interaction_metadata for message in pressed.messages)


async def test_again_is_still_one_request(risus):
    await risus.do(risus.amy, "risus roll", trait="Sword", rolls="641")
    assert len((await risus.press(risus.amy, "again", rolls="111")).requests) == 1


async def test_a_question_sent_as_a_follow_up_asks_for_its_button_and_not_a_reply(risus):
    risus.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    asked = await risus.do(risus.cat, "char create", where="here")
    answered = await risus.fill(
        risus.cat, form := await risus.press(risus.cat, "answer"), **dict.fromkeys(form.form, "Kit")
    )
    for reply in (asked, answered):
        assert "Press Answer." in reply.public
    assert not any("Reply to this" in raw_text(message) for message in risus.messages())
