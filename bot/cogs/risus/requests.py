"""/risus ask: a GM's request for a check."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot import limits
from bot.cogs.requests import roll_requests
from bot.cogs.requests.asking import Asking, Terms
from bot.cogs.risus import defaults, picker, teams
from bot.cogs.risus.documents import Declaration, RequestedCheck, RisusCharacter, RisusTable, Team, table_of
from bot.cogs.risus.efforts import advise
from bot.cogs.risus.results import RisusRoll
from bot.framework.client import Cog
from bot.framework.decorators import after_action, command, if_secret, press
from bot.framework.options import Party
from bot.phrases import phrase
from bot.rules.risus import checks
from bot.rules.risus.sheet import Sheet
from bot.table.context import Context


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
        _ask(table, roll_requests.addressees(table, who), Terms(difficulty, note, secret))

    @press("risus.answer")
    async def answer(self, ctx: Context) -> None:
        """The Roll button on a GM's request."""
        table = table_of(ctx)
        part, character = roll_requests.answering(table, RequestedCheck)
        declared = Declaration(character=character.id, purpose="check")
        await picker.offer(table, defaults.answering(declared, part))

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
            roll_requests.move_on(ctx, {share.character for share in roll.shares})


def _ask(table: RisusTable, asked: Sequence[RisusCharacter], terms: Terms) -> None:
    advise(table.ctx, checks.checked_difficulty(terms.difficulty))
    note = limits.note(terms.note)
    part = partial(RequestedCheck, difficulty=terms.difficulty, note=note, secret=terms.secret)
    roll_requests.ask(table, asked, part, _in_use(table))


ASKING = Asking[Sheet, str](
    picker.DIFFICULTIES,
    checks.USUAL_DIFFICULTY,
    kinds={"check": phrase("button-send-request")},
    ask=lambda table, asked, terms, kind: _ask(table, asked, terms),
)


def _in_use(table: RisusTable) -> set[int]:
    """The part that each open picker answers, and the whole of a request that has a team."""
    pickers = (each.value for each in table.tx.all(Declaration))
    formed = (each.value for each in table.tx.all(Team) if teams.choices_in(table, each))
    return {
        *(each.about if each.purpose == "check" else each.request for each in pickers),
        *(each.request for each in formed),
    }
