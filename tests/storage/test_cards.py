"""What a round of cards reads and records."""

from contextlib import suppress
from dataclasses import replace

from bot.storage import card_changes, cards
from bot.storage.card_changes import CardChange
from bot.storage.cards import DeliveredCard
from bot.storage.transaction import Origin
from tests.support.samples import BIG


async def test_cards_are_found_by_key_by_message_and_while_they_are_not_final(database):
    states = {"named": "final", "pressed": "final", "old": "final", "board": "live", "failed": "stale"}
    here = {key: DeliveredCard(BIG, BIG + n, "a", state) for n, (key, state) in enumerate(states.items())}
    moved = DeliveredCard(BIG + 1, BIG + 9, "b", "stale")
    async with database.writing() as connection:
        await cards.save(connection, {(scope, key): here[key] for key in here for scope in (BIG, BIG + 1)})
        found = await cards.find(connection, BIG, {"named", "unknown"}, [here["pressed"].message_id])
        assert found == {key: card for key, card in here.items() if key != "old"}

        await cards.save(connection, {(BIG, "old"): moved, (BIG, "board"): None, (BIG, "failed"): None})
        assert await cards.find(connection, BIG, []) == {"old": moved}
        assert await cards.find(connection, BIG + 1, here) == here


async def test_changes_are_pending_in_order_until_they_are_removed(database):
    added = [CardChange(BIG, BIG + 1, key, "post", BIG + 2, (BIG, 7), "token") for key in "cab"]
    async with database.writing() as connection:
        await card_changes.add(connection, [*added, CardChange(BIG + 1, BIG)])
        first, second, third = pending = await card_changes.pending(connection, BIG)
        assert [replace(each, number=0) for each in pending] == added

        await card_changes.remove(connection, [first.number, third.number])
        assert await card_changes.pending(connection, BIG) == [second]


async def test_a_snapshot_shows_no_later_commit_and_ends_even_if_its_reader_fails(database):
    for already in range(5):  # More than there are readers, so that each is used again.
        with suppress(LookupError):
            async with database.snapshot(Origin()) as tx:
                async with database.writing() as connection:
                    await card_changes.add(connection, [CardChange(BIG, already)])
                    await connection.commit()
                assert len(await card_changes.pending(tx.connection, BIG)) == already
                raise LookupError
