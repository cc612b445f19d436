"""/risus ask: a GM's request for a check."""

from collections.abc import Iterator
from dataclasses import replace

from bot import limits
from bot.cogs.requests import moving_on, roll_requests
from bot.cogs.risus import picker, teams
from bot.cogs.risus.documents import Declaration, RequestedCheck, RisusTable, Team, table_of
from bot.cogs.risus.efforts import advise
from bot.cogs.risus.results import RisusRoll
from bot.framework.client import Cog
from bot.framework.decorators import after_action, command, if_secret, live, press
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
        advise(ctx, checks.checked_difficulty(difficulty))
        request, note = new_id(), limits.note(note)
        parts = [
            RequestedCheck(
                request=request, character=character.id, difficulty=difficulty, note=note, secret=secret
            )
            for character in roll_requests.addressees(table, who)
        ]
        roll_requests.ask(table, parts, _request_title(parts[0]), _in_use(table))

    @live("risus")
    def open_requests(self, ctx: Context) -> Iterator[Card]:
        return roll_requests.request_cards(table_of(ctx), RequestedCheck, _request_title, "risus.answer")

    @press("risus.answer")
    async def answer(self, ctx: Context) -> None:
        """The Roll button on a GM's request."""
        table = table_of(ctx)
        part, character = roll_requests.answering(table, RequestedCheck)
        asked = part.value
        declared = Declaration(
            character=character.id,
            purpose="check",
            about=part.id,
            request=asked.request,
            difficulty=asked.difficulty,
            note=asked.note,
            secret=asked.secret,
        )
        await picker.offer(table, declared)

    @press("risus.ask.correct")
    async def correct(self, ctx: Context) -> None:
        roll_requests.correct(table_of(ctx), RequestedCheck, _request_title, checks.checked_difficulty)

    @after_action("risus")
    async def follow_corrections(self, ctx: Context) -> None:
        """A request's open pickers and team roll at its difficulty."""
        for part in roll_requests.with_new_difficulty(table_of(ctx)):
            request, difficulty = part.value.request, part.value.difficulty
            for opened in ctx.tx.all(Declaration):
                if opened.value.request == request:
                    opened.value = replace(opened.value, difficulty=difficulty)
            for team in teams.of_request(table_of(ctx), request):
                team.value = replace(team.value, difficulty=difficulty)

    @after_action("risus")
    async def note_moving_on(self, ctx: Context) -> None:
        """Whoever had a share in a roll has rolled, a defender too."""
        if ctx.entry and isinstance(roll := ctx.entry.event, RisusRoll):
            moving_on.move_on(ctx, {share.character for share in roll.shares})


def _request_title(asked: RequestedCheck) -> Text:
    return phrase("risus-request", difficulty=asked.difficulty)


def _in_use(table: RisusTable) -> set[int]:
    """The part that each open picker answers, and the whole of a request that has a team."""
    pickers = (each.value for each in table.tx.all(Declaration))
    formed = (each.value for each in table.tx.all(Team) if teams.choices_in(table, each))
    return {
        *(each.about if each.purpose == "check" else each.request for each in pickers),
        *(each.request for each in formed),
    }
