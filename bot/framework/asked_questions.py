"""Remembers where each draft's newest question is, and takes the buttons off the one before."""

from contextlib import suppress

from bot.framework.delivery import Delivery
from bot.framework.errors import Undeliverable
from bot.storage import cards
from bot.storage.database import Database
from bot.storage.errors import Unavailable
from bot.table.context import Outbox


async def retire_last(database: Database, user_id: int, out: Outbox, delivery: Delivery) -> None:
    """Places are saved in batches. After a crash an old question may keep its buttons, which still work."""
    if (question := out.last_question) is None:
        return
    delivered, newest = database.delivered_cards, delivery.chat_message
    unsaved = delivered.unsaved_at(user_id)
    if newest or question.ends_dialogue:
        delivered.unsaved[user_id, question.key] = None if question.ends_dialogue else newest
        with suppress(Undeliverable, Unavailable):
            async with database.reading() as connection:
                found = await cards.find(connection, user_id, [question.key], [], unsaved)
            earlier = found.get(question.key)
            if earlier and not (newest and newest.message_id == earlier.message_id):
                await delivery.edit(earlier, question.answered, out)
