"""Live cards: whatever waits for someone is drawn from the table's documents, before and after each
action. The difference is what to post and what to edit, so undo and departures need no code of their own.
"""

from collections.abc import Sequence
from dataclasses import replace

from bot.phrases import phrase
from bot.play.context import Context
from bot.ui.cards import Button, Card


def pageable(card: Card) -> Card:
    return replace(card, pager=Button("", "live.page", arg=card.key))


def reconcile(ctx: Context, before: Sequence[Card], after: Sequence[Card]) -> None:
    out = ctx.out
    old, new = ({card.key: pageable(card) for card in cards} for cards in (before, after))
    for card in [card for card in out.posts if card.key in old]:
        out.posts.remove(card)
        out.revisions.append(card)
    for key in old.keys() - new.keys() - {card.key for card in out.revisions}:
        out.retired.append(Card(old[key].title, [phrase("card-settled")], key=key))
    for key, card in new.items():
        if key not in old:
            out.posts.append(card)
            continue
        # An edit notifies nobody, so a card that waits for someone new is posted again, pinging only them.
        newly_awaited = [user_id for user_id in card.ping if user_id not in old[key].ping]
        if newly_awaited or key in ctx.reposted:
            out.posts.append(replace(card, ping=newly_awaited))
            out.retired.append(Card(old[key].title, [phrase("card-moved")], key=key))
        elif card != old[key]:
            out.revisions.append(card)
    out.lasting = set(new)
