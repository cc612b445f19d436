"""A table's public cards: what an action changes about them, and how each is drawn from what is stored.

Every one has a key. It is drawn by a `@live` method while it waits, and afterwards from history.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot import snowflakes
from bot.errors import Refusal
from bot.i18n import Language
from bot.phrases import Phrase, phrase
from bot.storage import card_changes, cards
from bot.storage.card_changes import ANY_LIVE_CARD, CardChange, ChangeKind
from bot.storage.cards import DeliveredCard
from bot.table import announcements, live_cards, undo
from bot.table.context import Announcement, Context
from bot.table.documents import Awaited, Seat
from bot.table.events import Action, Event, LogEntry, RollEvent
from bot.table.read_context import ReadContext
from bot.table.table import Table
from bot.ui.cards import Card, Press, notice
from bot.ui.formatting import is_small, small

# Many cards have these buttons, so they tell nothing of which card a message is.
_COMMON_VERBS = ("join", "char.show")


@dataclass(frozen=True)
class Before:
    """The table as an action found it."""

    scope: int
    language: Language
    live: Mapping[str, Card]


@dataclass(frozen=True)
class Drawing:
    cards: dict[str, Card | None]  # By key, in the order to send. None where there should be no message.
    live: Collection[str]


@dataclass(frozen=True)
class PressedCard:
    """A public message that someone pressed. It may be a duplicate, or a card whose place was lost."""

    message: DeliveredCard
    controls: Sequence[Press]
    settled: bool  # The press was refused, because nothing waits there any more.


def before_action(ctx: Context) -> Before:
    return Before(ctx.tx.scope, ctx.table_language, live_cards.current(ctx))


async def plan(ctx: Context, before: Before, reply_token: str) -> None:
    """Put the action's changes in the outbox. With `reply_token`, one card may be the caller's reply."""
    out, live = ctx.out.cards, live_cards.current(ctx)
    old = before.live if before.scope == ctx.tx.scope else {}
    news = {key: await _news_of_result(ctx, key, each, old) for key, each in ctx.announced.items()}
    news |= _news_of_live_cards(ctx, old, live)
    news |= {key: await _news_of_ending(ctx, key) for key in ctx.reposted if key not in live}
    await _tell_what_lapsed(ctx, old, live)
    redrawn = {key for key in old if old[key] != live.get(key)} | ctx.redrawn
    if ctx.table_language != before.language:
        redrawn.add(ANY_LIVE_CARD)
    played = {key: each.entry for key, each in ctx.announced.items() if not each.entry.event.is_talk}
    own_cards = {key for key, entry in played.items() if key == entry.card}
    results = [key for key in news if key in live or key in own_cards]
    carriers = live_cards.move_controls(ctx, live, results)
    if redrawn or news:
        redrawn.update(carriers)
    out.changes = [*news.values(), *(_change(ctx, key, "redraw") for key in sorted(redrawn - news.keys()))]

    first = next(iter(news.values()), None)
    is_here = first and ctx.is_at_table and first.channel_id == ctx.caller.channel_id
    is_new = first and first.kind == "post" and (first.key in live or first.key in ctx.announced)
    if first and is_new and reply_token and is_here and not ctx.out.hides_options:
        out.changes[0] = replace(first, token=reply_token)
        out.answer = live.get(first.key) or await _action_card(
            ctx, first.key, ctx.announced[first.key].entry, live
        )
        is_new_result = ctx.entry is not None and first.key not in {*live, *old}
        out.answer_is_all = is_new_result and len(out.changes) == 1 and not carriers


async def may_be_deleted(ctx: Context, before: Before, pressed: PressedCard) -> bool:
    """By this action or a later one: a live card moves down the channel, and goes when it is settled."""
    key = await _key_of(ctx, pressed, before.live)
    return key == "" or key in before.live or key in ctx.announced


async def store(ctx: Context) -> set[int]:
    """Mark the table as behind, and any other that shows what changed. Returns those others."""
    others = await ctx.tx.other_tables_changed()
    marks = [CardChange(scope, ctx.caller.request_id) for scope in others]
    await card_changes.add(ctx.tx.connection, [*ctx.out.cards.changes, *marks])
    return others


def _change(ctx: Context, key: str, kind: ChangeKind, ping: Sequence[int] = ()) -> CardChange:
    channel_id = ctx.caller.channel_id if ctx.is_at_table else ctx.out.cards.channel_id
    return CardChange(ctx.tx.scope, ctx.caller.request_id, key, kind, channel_id, tuple(dict.fromkeys(ping)))


async def _news_of_result(
    ctx: Context, key: str, announced: Announcement, old: Mapping[str, Card]
) -> CardChange:
    entry, table = announced.entry, Table(ctx)
    is_result = (isinstance(entry.event, RollEvent) or key in old) and not entry.secret
    concerned = table.pings(table.among(sorted(entry.subjects))) if is_result else []
    has_a_card = key in old or (entry.replaces is not None and key == entry.card)
    kind: ChangeKind = "result" if has_a_card and not announced.moves else "post"
    return _change(ctx, key, kind, await those_away(ctx, concerned))


async def _news_of_ending(ctx: Context, key: str) -> CardChange:
    """It comes after the action's own cards."""
    kind: ChangeKind = "post" if ctx.announced else "result"
    return _change(ctx, key, kind, await those_away(ctx, ctx.reposted[key]))


async def _tell_what_lapsed(ctx: Context, old: Mapping[str, Card], live: Mapping[str, Card]) -> None:
    """A line for each waiting card that goes without a result, as when its character leaves the table."""
    if ctx.entry is None or ctx.entry.state not in ("standing", "final") or not ctx.is_at_table:
        return
    ended = [key for key, card in old.items() if card.tone == "waiting" and key not in live]
    lines = [
        phrase("called-off", what=old[key].title or "")
        for key in ended
        if key not in ctx.announced
        and (key in ctx.lapsed or _is_departure(ctx, ctx.entry.event))
        and await finished_card(ctx, key, live, None) is None
    ]
    if lines:
        ctx.post(notice(*lines))


def _is_departure(ctx: Context, event: Event) -> bool:
    """Not the end of a fight, which clears NPCs away too, but settles what waited."""
    were_seated = (
        each
        for each in ctx.tx.touched()
        if isinstance(each.original, Seat) and each.original.place == "seated"
    )
    has_left = any(not each.exists or each.value.place != "seated" for each in were_seated)
    return has_left and isinstance(event, Action) and event.kind == "setup"


def _news_of_live_cards(
    ctx: Context, old: Mapping[str, Card], live: Mapping[str, Card]
) -> dict[str, CardChange]:
    """An edit notifies nobody, so a card that waits for someone new is posted again, pinging only them."""
    news = {}
    for key, card in live.items():
        newly_awaited = [user_id for user_id in card.ping if key not in old or user_id not in old[key].ping]
        if key not in old or newly_awaited or key in ctx.reposted:
            change = _change(ctx, key, "post", [*newly_awaited, *ctx.reposted.get(key, ())])
            news[key] = replace(change, channel_id=card.channel or change.channel_id)
    return news


async def _action_card(ctx: Context, key: str, entry: LogEntry, live: Mapping[str, Card]) -> Card | None:
    if (card := announcements.card_under(ctx, key, entry)) is None:
        return None
    if key == entry.card and not entry.secret and await _answers_a_request(ctx, entry):
        card = _with_subtext(card, phrase("request-answered"))
    return live_cards.with_controls(ctx, card, live)


async def _answers_a_request(ctx: Context, entry: LogEntry) -> bool:
    if not (isinstance(entry.event, RollEvent) and entry.event.verdicts()):
        return False
    if entry is ctx.entry and entry.replaces is None:  # Its changes are not stored yet.
        return any(isinstance(each.original, Awaited) for each in ctx.tx.touched())
    with suppress(Refusal):  # Its first result may have been erased.
        return bool(await undo.cards_settled_by(ctx, entry))
    return False


def _with_subtext(card: Card, text: Phrase) -> Card:
    """In its last line of subtext, if it has one, so that the card grows no taller."""
    lines = [line for line in card.lines if line]
    if lines and isinstance(last := lines[-1], Phrase) and is_small(last):
        return replace(card, lines=[*lines[:-1], small(last.args["text"], text)])
    return replace(card, lines=[*lines, small(text)])


async def draw(
    ctx: Context,
    changes: Sequence[CardChange],
    pressed: Sequence[PressedCard],
    held: Collection[str],
    answered: Collection[str],
) -> tuple[Drawing, dict[str, DeliveredCard], list[DeliveredCard]]:
    """Every card that may be out of date, which those just `answered` with are not; what is recorded of
    them all; and pressed messages that are strays."""
    live = live_cards.current(ctx)
    carriers = [each.value.card for each in ctx.tx.all(live_cards.Controls)]
    shows = {each.message: await _key_of(ctx, each, live) for each in pressed}
    keys = [*(change.key for change in changes), *live, *carriers, *shows.values()]
    message_ids = [message.message_id for message in shows]
    delivered = await cards.find(ctx.tx.connection, ctx.tx.scope, set(filter(None, keys)), message_ids)
    strays, recorded = [], {card.message_id for card in delivered.values()}
    for message, key in shows.items():
        if message.message_id in recorded or key is None or key in held:
            continue
        if key in delivered or not key:
            strays.append(message)
        else:
            delivered[key] = message
    drawn = {
        key: live.get(key) or await finished_card(ctx, key, live, delivered.get(key))
        for key in dict.fromkeys([*filter(None, keys), *delivered])
        if key not in answered
    }
    return Drawing(drawn, live.keys()), delivered, strays


async def finished_card(
    ctx: Context, key: str, live: Mapping[str, Card], shown: DeliveredCard | None
) -> Card | None:
    """A card that waits for nobody. One that has nothing to say is None, and its message goes."""
    topic, _, number = key.partition(" ")
    if ending := ctx.drawers.endings.get(topic):
        return await ending(ctx, key)
    if topic == announcements.CORRECTION:
        entry = await ctx.history.get(ctx.tx.scope, int(number))
    else:
        entry = await ctx.history.shown_on(ctx.tx.scope, key)
    if entry is None or (entry.state == "undone" and shown and shown.state == "live"):
        return None
    return await _action_card(ctx, key, entry, live)


async def _key_of(ctx: Context, pressed: PressedCard, live: Mapping[str, Card]) -> str | None:
    """The card that a message shows: "" if what it waited for is over, and None if it is no card."""
    for control in pressed.controls:
        if control.verb == "more":
            entry = await ctx.history.get(ctx.tx.scope, control.record_id)
            return entry.card if entry else None
    own = {
        (each.verb, each.record_id, each.arg) for each in pressed.controls if each.verb not in _COMMON_VERBS
    }
    for key, card in live.items():
        if any((each.verb, each.record_id, str(each.arg)) in own for each in card.buttons if each.record_id):
            return key
    waited = any(control.verb == live_cards.NUDGE for control in pressed.controls)
    return "" if waited or pressed.settled else None


AWAY_SECONDS = 10 * 60


async def those_away(ctx: ReadContext, user_ids: Iterable[int]) -> list[int]:
    """Those who have not acted at this table for ten minutes."""
    others = [user_id for user_id in dict.fromkeys(user_ids) if user_id != ctx.caller.id]
    if not others:
        return []
    last_acted, now = await ctx.history.last_acted(ctx.tx.scope), snowflakes.seconds_of(ctx.caller.request_id)
    return [each for each in others if now - snowflakes.seconds_of(last_acted.get(each, 0)) >= AWAY_SECONDS]
