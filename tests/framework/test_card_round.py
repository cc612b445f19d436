from unittest.mock import AsyncMock

import pytest

from bot.framework.cards.round import Round
from bot.framework.render import Renderer
from bot.framework.symbols import Symbols
from bot.storage.card_changes import CardChange
from bot.storage.cards import DeliveredCard
from bot.table.public_cards import Drawing
from bot.ui.cards import notice

NOW = 1_800_000_000
MESSAGE_ID = (NOW * 1000 - 1_420_070_400_000) << 22


async def run_round(changes, replies, *, in_doubt):
    posted = DeliveredCard(1, MESSAGE_ID, "digest")
    round = Round(
        scope=1,
        guild_id=1,
        drawing=Drawing({"action 1": notice("A result")}, live=()),
        changes=changes,
        delivered={},
        messenger=AsyncMock(**{"post.return_value": posted, "public_reply_to.return_value": None}),
        renderer=Renderer(Symbols(), "en"),
        replies=replies,
        channel_id=1,
        in_doubt=in_doubt,
        now=NOW,
    )
    await round.run(held=set(), interrupted=lambda: False)
    return round


async def test_a_post_that_replaced_a_reply_has_the_same_nonce_after_a_crash():
    changes = [CardChange(1, 1, "action 1", "post", token="token"), CardChange(1, 2, "action 1", "post")]
    before = await run_round(changes, {1: DeliveredCard(1, MESSAGE_ID - 1)}, in_doubt=False)
    after = await run_round(changes, {}, in_doubt=True)
    assert before.messenger.post.call_args.args[2] == after.messenger.post.call_args.args[2]


@pytest.mark.parametrize(("in_doubt", "state"), [(False, "final"), (True, "stale")])
async def test_a_result_posted_in_doubt_is_left_for_the_next_round_to_check(in_doubt, state):
    """Discord may return the message from before a crash, which shows the result as it was then."""
    round = await run_round([CardChange(1, 1, "action 1", "post")], {}, in_doubt=in_doubt)
    assert round.recorded["action 1"].state == state
    assert round.unfinished == in_doubt
