"""What a request does in any game: its card, Skip, Correct, and who passed once it has ended."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

from bot.cogs.requests import roll_requests
from bot.cogs.requests.roll_requests import TOPIC, RequestedRoll
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import after_action, ending, live, press
from bot.phrases import Text, phrase
from bot.reading.numerals import read_number
from bot.table import live_cards
from bot.table.action_log import log_action
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.documents import Character, Seat
from bot.table.events import Action, LogEntry, RollEvent
from bot.table.table import Table, names_of
from bot.ui.cards import Button, Card, Field, Form, Menu, Option
from bot.ui.formatting import note_line

_ALL = "all"
_MENU_SIZE = 25
_FATES = ("passed", "failed", "secret", "skipped", "unanswered")


class Requests(Cog):
    @live()
    def open_requests(self, ctx: Context) -> Iterator[Card]:
        parts = sorted((record.value for record in ctx.tx.all(RequestedRoll)), key=lambda part: part.request)
        for _, group in groupby(parts, key=lambda part: part.request):
            table, own = Table(ctx), list(group)
            if waiting := table.among(part.character for part in own):
                yield _card(table, own[0], waiting)

    @press("ask.skip")
    async def skip(self, ctx: Context) -> None:
        """A GM stops waiting for one character, several or all."""
        table = Table(ctx)
        ctx.require_gm()
        parts = roll_requests.pressed_parts(table, RequestedRoll)
        waiting, chosen = table.among(parts), {*ctx.press.values, ctx.press.arg} - {""}
        if not chosen and len(waiting) > 1:
            ctx.reply_private(_whom_to_skip(ctx.press.record_id, waiting))
            return
        skipped = [each for each in waiting if not chosen or chosen & {_ALL, str(each.id)}]
        if not skipped:
            raise Refusal("button-settled")
        for character in skipped:
            parts[character.id].remove()
        log_action(ctx, Action(text=phrase("deed-skipped", who=names_of(skipped)), kind="setup"), skipped)

    @press("ask.correct", reads=True)
    async def open_correction(self, ctx: Context) -> None:
        table = Table(ctx)
        ctx.require_gm()
        asked = next(iter(roll_requests.pressed_parts(table, RequestedRoll).values())).value
        hint = phrase("request-correct-hint")
        field = Field("difficulty", phrase("what-difficulty"), str(asked.difficulty), hint, required=True)
        opener = Button(phrase("button-correct"), "ask.correct", asked.request)
        submit = replace(opener, verb="ask.correct.save")
        ctx.open(Form(phrase("request-correct-title"), [field], submit, opener))

    @press("ask.correct.save")
    async def correct(self, ctx: Context) -> None:
        """Give the request the difficulty in the submitted form."""
        table = Table(ctx)
        ctx.require_gm()
        waiting = roll_requests.pressed_parts(table, RequestedRoll)
        asked = next(iter(waiting.values())).value
        difficulty = read_number(ctx.press.fields.get("difficulty", ""))
        asked.check_difficulty(difficulty)
        if difficulty == asked.difficulty:
            raise Refusal("nothing-changed")
        for part in roll_requests.unanswered(table, RequestedRoll, asked.request).values():
            part.value = replace(part.value, difficulty=difficulty)
        characters, title = table.among(waiting), replace(asked, difficulty=difficulty).title
        text = phrase("request-corrected", title=title, who=names_of(characters))
        publish(ctx, Action(text=text, kind="setup"), characters)

    @after_action()
    async def follow_play(self, ctx: Context) -> None:
        for part in ctx.tx.all(RequestedRoll):
            if part.loaded_with:  # Release 0.2.0 stored old requests so that only a press loads them.
                part.value = replace(part.value, reopened=True)
        roll_requests.note_action(ctx)
        _announce_outcomes(ctx)

    @ending(TOPIC)
    async def ended_card(self, ctx: Context, key: str) -> Card | None:
        """One that release 0.2.0 put away has not ended."""
        await ctx.tx.load_with(int(key.removeprefix(TOPIC)))
        return live_cards.draw_all(ctx).get(key) or await _outcome_card(ctx, key)


def _card(table: Table[Any], asked: RequestedRoll, waiting: list[Character[Any]]) -> Card:
    lines = [
        phrase("request-secret") if asked.secret else note_line(asked.note),
        phrase("waiting-for", who=names_of(waiting)),
    ]
    buttons = [
        Button(phrase("button-roll"), f"{table.game.key}.answer", asked.request, style="primary"),
        Button(phrase("button-skip"), "ask.skip", asked.request),
        Button(phrase("button-correct"), "ask.correct", asked.request),
    ]
    return Card(asked.title, lines, [buttons], "waiting", asked.card_key, table.pings(waiting))


def _whom_to_skip(request: int, waiting: list[Character[Any]]) -> Card:
    everyone = Button(phrase("request-skip-all"), "ask.skip", request, _ALL)
    each_alone = [Button(each.name, "ask.skip", request, each.id) for each in waiting]
    options = [Option(each.name, str(each.id)) for each in waiting[:_MENU_SIZE]]
    several = Menu(phrase("request-skip-several"), "ask.skip", options, request, most=len(options))
    return Card(
        lines=[phrase("request-skip-whom")],
        choices=[everyone, *each_alone],
        rows=[several] if len(waiting) > 2 else [],
        pager=Button("", "ask.skip", request),
    )


async def _outcome_card(ctx: Context, key: str) -> Card | None:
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


def _announce_outcomes(ctx: Context) -> None:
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
