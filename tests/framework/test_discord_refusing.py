"""Discord refuses a card: the cause is told truly and once, nothing is our bug, and cards catch up."""

import discord
import pytest

from tests.support.releases import DUMPS, open_released
from tests.support.replies import controls_of, raw_text

POSTS, EDITS = ("POST", "/channels/*/messages"), ("PATCH", "/channels/*/messages/*")
EVERYTHING = discord.Permissions.all().value


def boards(w):
    return [
        raw_text(m) for m in w.visible(w.dan) if any(c.get("label") == "Withdraw" for c in controls_of(m))
    ]


def channel_requests(reply):
    return [request for request in reply.requests if request.path.startswith("/channels/")]


async def check_from_the_picker(w, **where):
    """Its card is posted to the channel."""
    await w.do(w.amy, "risus roll", **where)
    return await w.press(w.amy, "Sword", rolls="666")


@pytest.mark.parametrize(
    ("status", "code", "lacking", "remedy"),
    [
        (403, 50013, "send_messages", "Send Messages"),
        (403, 50001, "view_channel", "private channel"),
        (403, 50013, None, "seem to have the permissions"),
        (400, 50083, None, "archived thread"),
        (403, 160005, None, "locked thread"),
        (404, 10003, None, "has been deleted"),
    ],
)
async def test_each_cause_gets_its_own_remedy_once_and_the_card_still_arrives(
    risus, status, code, lacking, remedy
):
    lacks = discord.Permissions(**{lacking: True}).value if lacking else 0
    risus.payload = {"app_permissions": str(EVERYTHING & ~lacks)}
    risus.env.inject_error(*POSTS, status=status, code=code, times=None)
    first, second = [await check_from_the_picker(risus) for _ in range(2)]
    assert remedy in first.private
    assert not second.private
    assert all("Success" in reply.public for reply in (first, second))


async def test_a_private_thread_is_told_to_mention_the_bot(risus):
    await risus.env.bot.get_channel(risus.channel.id).create_thread(name="aside")
    await risus.env.settle()
    thread = risus.channel.threads[-1]
    risus.env.backend.add_thread_member(thread.id, risus.amy.id)
    risus.env.inject_error(*POSTS, status=403, code=50001, times=None)
    assert "Mention me there" in (await check_from_the_picker(risus, at=thread)).private


async def test_automod_blocks_one_card_and_not_the_rest(risus):
    await risus.do(risus.gm, "risus npc", name="Rat", traits="Teeth 1")
    await risus.do(risus.amy, "risus attack", target="Rat")
    risus.env.inject_error(*POSTS, status=400, code=200000)
    assert "AutoMod" in (await risus.press(risus.amy, "Sword", rolls="111 1")).private
    assert len(boards(risus)) == 1


async def test_automod_on_a_reply_shows_the_roller_their_result(risus):
    risus.env.inject_error("POST", "/interactions/*/callback", status=400, code=200000)
    risus.env.inject_error(*POSTS, status=400, code=200000)
    blocked = await risus.do(risus.amy, "risus roll", trait="Sword", rolls="666")
    assert "Success" in blocked.private
    assert blocked.private.count("AutoMod") == 1


async def test_while_edits_fail_there_is_one_board_and_it_catches_up(risus):
    await risus.do(risus.gm, "risus fight", action="start")
    risus.env.inject_error(*EDITS, status=403, code=50001, times=None)
    for _ in range(3):
        await risus.do(risus.gm, "trait", who="Ronin", trait="Running", change="-1")
    (stale,) = boards(risus)
    assert "Running 5" in stale
    risus.env.backend.faults.clear()
    await risus.do(risus.amy, "char show")
    (current,) = boards(risus)
    assert "Running 2/5" in current
    assert risus.seen_by(risus.dan).count("still to act") == 1


async def test_a_start_repairs_what_could_not_be_sent(risus, monkeypatch):
    await risus.do(risus.gm, "risus fight", action="start")
    monkeypatch.setattr(risus.env.bot.dispatcher.sender, "wake", lambda *_: None)
    await risus.do(risus.gm, "trait", who="Ronin", trait="Running", change="-1")
    await risus.restart()
    (board,) = boards(risus)
    assert "Running 4/5" in board


async def test_a_duplicate_removes_itself_when_pressed(risus):
    (board,) = (await risus.do(risus.gm, "risus fight", action="start")).messages
    await risus.plant({"id": board.id + 1, "components": board.components, "flags": board.flags})
    assert len(boards(risus)) == 2
    assert "Ronin attacks Luna" in await risus.press(risus.amy, "attack")
    assert [m.id for m in risus.visible(risus.dan)][-1] == board.id


async def test_where_the_bot_is_no_member_it_plays_through_interactions_alone(risus):
    risus.env.bot._connection._guilds.pop(risus.guild.id)
    replies = [await risus.do(risus.gm, "risus ask")]
    for player, trait, dice in ((risus.amy, "Sword", "666"), (risus.bob, "Sums", "11")):
        replies += [await risus.press(player, "roll"), await risus.press(player, trait, rolls=dice)]
    assert "Passed: Ronin\n❌ Failed: Luna" in risus.seen_by(risus.cat)
    assert not [request for reply in replies for request in channel_requests(reply)]


async def test_a_secret_roll_under_a_user_install_gets_no_notice_of_permissions(world):
    world.env.bot._connection._guilds.pop(world.guild.id)
    world.payload = {"authorizing_integration_owners": {"1": str(world.amy.id)}}
    reply = await world.do(world.amy, "roll", dice="1d6", secret=True, rolls="4")
    assert (len(reply.messages), channel_requests(reply)) == (2, [])
    assert "rolled in secret" in reply.public


async def test_a_campaign_is_never_named_after_a_hidden_channel(world):
    hidden = world.guild.create_text_channel("___hidden___")
    assert "酒吧Risus has begun" in await world.do(world.gm, "campaign start", game="risus", at=hidden)


async def test_the_first_releases_embeds_answer_and_become_cards_of_today(world, tmp_path):
    w, backend = world, world.env.backend
    complete = next(dump for dump in DUMPS if dump.stem == "0.1.0-complete")
    old = next(
        message
        for message in reversed((await open_released(w, complete, tmp_path / "released.db"))["messages"])
        if "risus.next" in repr(message["components"])
    )
    board = await w.plant(old)
    assert (
        "Ronin attacks Chief" in (await w.press_id(w.amy, board, controls_of(board)[0]["custom_id"])).private
    )
    await w.do(w.gm, "trait", who="Ronin", trait="Gossip", change="-1")
    now = backend.get_message(w.channel.id, old["id"])
    assert (now.embeds, "Gossip 2/" in raw_text(now)) == ([], True)


async def test_the_limit_on_follow_ups_is_no_bug_and_the_card_comes_with_the_next_command(risus):
    risus.env.inject_error(*POSTS, status=403, code=50013, times=None)
    risus.env.inject_error("POST", "/webhooks/*", status=400, code=40094, times=1)
    assert "Success" not in (await check_from_the_picker(risus)).public
    assert "Success" in (await risus.do(risus.amy, "char show")).public


async def test_an_expired_token_is_not_tried(risus):
    asked = await risus.do(risus.gm, "risus ask")
    await risus.env.advance_time(16 * 60)
    undone = await risus.do(risus.gm, "undo")
    token = asked.requests[0].path.split("/")[-2]
    assert channel_requests(undone)
    assert not [request for request in undone.requests if token in request.path]
