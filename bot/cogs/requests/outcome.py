"""How a request ended: who passed, failed, was skipped or never answered."""

from collections.abc import Collection, Iterator

from bot.cogs.requests.documents import RequestedRoll
from bot.phrases import Text, phrase
from bot.table.context import Context
from bot.table.documents import Seat
from bot.table.events import Action, LogEntry, RollEvent
from bot.table.table import Table
from bot.ui.cards import Card

_FATES = ("passed", "failed", "secret", "skipped", "unanswered")


async def outcome_card(ctx: Context, key: str) -> Card | None:
    asking = await ctx.history.shown_on(ctx.tx.scope, key)
    if asking is None or asking.state == "undone" or not isinstance(asking.event, Action):
        return None
    title, names = asking.event.text.args.get("title"), asking.event.text.args.get("who")
    if not (title and isinstance(names, tuple)):  # They go if one of those asked erases their data.
        return None
    made = {change.id: change.values()[1] for change in asking.changes if change.before is None}
    parts = {id: part for id, part in made.items() if isinstance(part, RequestedRoll)}
    asked = zip(parts.values(), names, strict=False)
    fates: dict[int, tuple[str, Text]] = {part.character: ("unanswered", name) for part, name in asked}
    since = await ctx.history.involving(ctx.tx.scope, parts, after=asking.number)
    if not since:  # Everyone left, so it was called off.
        return None
    for entry in reversed(since):
        if isinstance(entry.event, RollEvent):
            as_corrected = await ctx.history.shown_on(ctx.tx.scope, entry.card) or entry
            fates |= dict(_verdicts(as_corrected, asking.subjects))
        elif isinstance(entry.event, Action) and entry.event.text.key == "deed-skipped":
            fates |= {id: ("skipped", fates[id][1]) for id in entry.subjects & fates.keys()}
        elif isinstance(entry.event, Action) and entry.event.text.key == "request-corrected":
            title = entry.event.text.args.get("title", title)
    by_fate = {fate: tuple(name for its, name in fates.values() if its == fate) for fate in _FATES}
    lines = [phrase(f"request-{fate}-by", who=who) for fate, who in by_fate.items() if who]
    return Card(title, [*asking.event.details, *lines], key=key)


def _verdicts(answer: LogEntry, asked: Collection[int]) -> Iterator[tuple[int, tuple[str, Text]]]:
    for verdict in answer.event.verdicts() if isinstance(answer.event, RollEvent) else ():
        if verdict.character in asked:
            fate = "secret" if answer.secret else "passed" if verdict.passed else "failed"
            yield verdict.character, (fate, verdict.name)


def announce_outcomes(ctx: Context) -> None:
    """After any action: a request that it brought to an end is news, unless a newer one closed it."""
    if ctx.entry is None or ctx.entry.state == "note" or not ctx.is_at_table:
        return
    table, touched = Table(ctx), ctx.tx.touched()
    if any(isinstance(each.latest, RequestedRoll) and not each.stored for each in touched):
        return
    settled = [
        each.original for each in touched if isinstance(each.original, RequestedRoll) and not each.exists
    ]
    were_seated = {
        each.id for each in touched if isinstance(each.original, Seat) and each.original.place == "seated"
    }
    parts = [each.value for each in ctx.tx.all(RequestedRoll)]
    waiting = {part.request for part in parts if table.get(part.character)}
    for part in (*settled, *(part for part in parts if part.character in were_seated)):
        one_roll_tells_all = isinstance(ctx.entry.event, RollEvent) and len(settled) >= len(part.asked)
        if part.request not in waiting and not one_roll_tells_all:
            ctx.repost(part.card_key, ctx.gm_ids)
