"""What a request does in any game: Skip, Correct, and its ending."""

from dataclasses import replace
from typing import Any

from bot.cogs.requests import moving_on, outcome, roll_requests
from bot.cogs.requests.documents import TOPIC, RequestedRoll
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import after_action, ending, press
from bot.phrases import phrase
from bot.table import live_cards
from bot.table.action_log import log_action
from bot.table.context import Context
from bot.table.documents import Character
from bot.table.events import Action
from bot.table.table import Table, names_of
from bot.ui.cards import Button, Card, Field, Form, Menu, Option

_ALL = "all"
_MENU_SIZE = 25


class Requests(Cog):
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
        """Each game takes the filled form, since it knows its own difficulties."""
        table = Table(ctx)
        ctx.require_gm()
        asked = next(iter(roll_requests.pressed_parts(table, RequestedRoll).values())).value
        hint = phrase("request-correct-hint")
        field = Field("difficulty", phrase("what-difficulty"), str(asked.difficulty), hint, required=True)
        opener = Button(phrase("button-correct"), "ask.correct", asked.request)
        submit = replace(opener, verb=f"{table.game.key}.ask.correct")
        ctx.open(Form(phrase("request-correct-title"), [field], submit, opener))

    @after_action()
    async def follow_play(self, ctx: Context) -> None:
        for part in ctx.tx.all(RequestedRoll):
            if part.loaded_with:  # Release 0.2.0 stored old requests so that only a press loads them.
                part.value = replace(part.value, reopened=True)
        moving_on.note_action(ctx)
        outcome.announce_outcomes(ctx)

    @ending(TOPIC)
    async def ended_card(self, ctx: Context, key: str) -> Card | None:
        """One that release 0.2.0 put away has not ended."""
        await ctx.tx.load_with(int(key.removeprefix(TOPIC)))
        return live_cards.draw_all(ctx).get(key) or await outcome.outcome_card(ctx, key)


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
