from unittest.mock import AsyncMock

import pytest

from bot.framework.card_round import Round
from bot.framework.render import Renderer
from bot.framework.symbols import Symbols
from bot.play.public_cards import Drawing
from bot.storage.card_changes import CardChange
from bot.storage.cards import DeliveredCard
from bot.ui.cards import notice

NOW = 1_800_000_000
MESSAGE_ID = (NOW * 1000 - 1_420_070_400_000) << 22


@pytest.mark.parametrize(("in_doubt", "state"), [(False, "final"), (True, "stale")])
async def test_a_result_posted_in_doubt_is_left_for_the_next_round_to_check(in_doubt, state):
    """Discord may return the message from before a crash, which shows the result as it was then."""
    messenger = AsyncMock(**{"post.return_value": DeliveredCard(1, MESSAGE_ID)})
    round = Round(
        scope=1,
        guild_id=1,
        drawing=Drawing({"action 1": notice("A result")}, live=()),
        changes=[CardChange(1, 1, "action 1", "post")],
        delivered={},
        messenger=messenger,
        renderer=Renderer(Symbols(), "en"),
        replies={},
        channel_id=1,
        in_doubt=in_doubt,
        now=NOW,
    )
    await round.run(held=set(), interrupted=lambda: False)
    assert round.recorded["action 1"].state == state
    assert round.unfinished == in_doubt
