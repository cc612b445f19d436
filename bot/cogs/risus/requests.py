"""/risus ask: a GM's request for a check, and the checks that answer it."""

from collections.abc import Iterator
from dataclasses import replace

from bot import limits
from bot.cogs.requests import roll_requests
from bot.cogs.risus import picker
from bot.cogs.risus._documents import Picker, RequestedCheck, RisusTable, table_of
from bot.cogs.risus._options import advised
from bot.framework.client import Cog
from bot.framework.decorators import command, if_secret, live, press
from bot.framework.options import Party
from bot.phrases import Text, phrase
from bot.rules.risus import checks
from bot.storage.documents import new_id
from bot.table.context import Context
from bot.ui.cards import Card


class RisusRequests(Cog):
    @command("risus ask", private_options=if_secret)
    async def ask(
        self,
        ctx: Context,
        difficulty: int = checks.USUAL_DIFFICULTY,
        who: Party | None = None,
        note: str | None = None,
        secret: bool = False,
    ) -> None:
        """A GM asks some or all of the party for a check."""
        table = table_of(ctx)
        ctx.require_gm()
        advised(ctx, difficulty)
        request, note = new_id(), limits.note(note)
        parts = [
            RequestedCheck(
                request=request, character=character.id, difficulty=difficulty, note=note, secret=secret
            )
            for character in roll_requests.addressees(table, who)
        ]
        roll_requests.ask(table, parts, _request_title(parts[0]))

    @live("risus")
    def open_requests(self, ctx: Context) -> Iterator[Card]:
        return roll_requests.request_cards(table_of(ctx), RequestedCheck, _request_title, "risus.answer")

    @press("risus.answer")
    async def answer(self, ctx: Context) -> None:
        """The Roll button on a GM's request."""
        table = table_of(ctx)
        part, character = roll_requests.answering(table, RequestedCheck)
        asked = part.value
        declared = Picker(
            character=character.id,
            purpose="check",
            about=part.id,
            request=asked.request,
            difficulty=asked.difficulty,
            note=asked.note,
            secret=asked.secret,
        )
        await picker.offer(table, declared)


def as_answer(table: RisusTable, declared: Picker) -> Picker:
    """On the terms of the oldest request that it fits: one of its difficulty, or any if it has none."""

    def fits(asked: RequestedCheck) -> bool:
        in_the_open_if_a_team = declared.purpose == "check" or not asked.secret
        return declared.difficulty in (None, asked.difficulty) and in_the_open_if_a_team

    part = roll_requests.waiting_for(table, RequestedCheck, declared.character, fits, secret=declared.secret)
    if part is None:
        return declared
    return replace(
        declared,
        about=part.id if declared.purpose == "check" else 0,
        request=part.value.request,
        difficulty=part.value.difficulty,
        note=declared.note or part.value.note,
        secret=part.value.secret,
    )


def _request_title(asked: RequestedCheck) -> Text:
    return phrase("risus-request", difficulty=asked.difficulty)
