"""/log: recent actions, the whole record, and how the dice have fallen."""

from dataclasses import replace
from fractions import Fraction

from bot.framework.client import Cog
from bot.framework.decorators import command, press
from bot.framework.options import Anyone
from bot.phrases import Text, joined, phrase
from bot.play import exports
from bot.play.announcements import may_see, view_of
from bot.play.context import Context
from bot.play.events import LogEntry, RollEvent
from bot.play.table import Table, require_campaign
from bot.rules import fairness
from bot.rules.dice import SIDES
from bot.ui.cards import Button, Card, Menu, Option, notice
from bot.ui.chart import bar_chart
from bot.ui.formatting import percent

_SHOWN = 8


class Log(Cog):
    @command("log show", reads=True)
    async def show(self, ctx: Context, who: Anyone | None = None) -> None:
        table = Table(ctx)
        ctx.reply_private(await _page(ctx, table.named(who).id if who else 0, before=0))

    @press("log.page", "log.pick", reads=True)
    async def browse(self, ctx: Context) -> None:
        press = ctx.press
        ctx.reply_private(
            await _page(ctx, press.record_id, int(press.arg), int(press.values[0]) if press.values else 0)
        )

    @command("log export", reads=True)
    async def export(self, ctx: Context) -> None:
        table = Table(ctx)
        for files in await exports.log_files(table):
            ctx.reply_private(Card(lines=[phrase("log-exported", campaign=table.name)], files=files))

    @command("log dice", reads=True)
    async def dice(self, ctx: Context) -> None:
        require_campaign(ctx)
        faces = range(1, SIDES + 1)
        counts = await ctx.history.face_counts(ctx.tx.scope, faces)
        if not (total := sum(counts)):
            ctx.post(notice(phrase("dice-none")))
            return
        shares = [Fraction(count, total) for count in counts]
        lines: list[Text] = [
            phrase("dice-face", face=face, count=count, share=percent(share))
            for face, count, share in zip(faces, counts, shares, strict=True)
        ]
        if total < fairness.ENOUGH_DICE:
            verdict = phrase("dice-too-few", enough=fairness.ENOUGH_DICE)
        else:
            chance = fairness.chance_of_such_a_spread(counts)
            nearly = Fraction(min(max(chance, 1e-9), 1 - 1e-9))  # An estimate is never a certainty.
            verdict = phrase(
                "dice-unusual" if chance < fairness.UNUSUAL else "dice-ordinary", chance=percent(nearly)
            )
        chart = bar_chart(
            [(str(face), share) for face, share in zip(faces, shares, strict=True)], joined(*lines)
        )
        ctx.post(Card(phrase("dice-title", total=total), [*lines, verdict], files=[chart]))


async def _page(ctx: Context, subject: int, before: int, picked: int = 0) -> Card:
    """A line for each action, and one of them in full with its buttons."""
    seen: list[tuple[LogEntry, Card]] = []
    cursor = before
    while len(seen) <= _SHOWN and (
        found := await ctx.history.recent(ctx.tx.scope, 4 * _SHOWN, before=cursor, subject=subject)
    ):
        seen += [(entry, view) for entry in found if (view := view_of(ctx, entry))]
        cursor = found[-1].number
    shown = seen[:_SHOWN]
    if not shown:
        return notice(phrase("log-empty"))
    standing = next((each for each in shown if each[0].state == "standing"), shown[0])
    entry, view = next((each for each in shown if each[0].id == picked), standing)
    summaries = [phrase("numbered", number=n, text=_summary(ctx, *each)) for n, each in enumerate(shown, 1)]
    number = shown.index((entry, view)) + 1
    actions = [button for row in view.rows if not isinstance(row, Menu) for button in row]
    if not ctx.is_gm:
        actions = [button for button in actions if button.verb not in ("undo", "correct")]
    elif entry.state == "standing" and not isinstance(entry.event, RollEvent):
        actions.append(Button(phrase("button-undo"), "undo", entry.id))
    older = (
        [Button(phrase("button-older"), "log.page", subject, shown[-1][0].number)]
        if len(seen) > _SHOWN
        else []
    )
    newest = [Button(phrase("button-newest"), "log.page", subject, 0)] if before else []
    options = [
        Option(line, str(each.id), each is entry) for line, (each, _) in zip(summaries, shown, strict=True)
    ]
    heading = phrase("bold", text=phrase("numbered", number=number, text=view.title or phrase("log-in-full")))
    return replace(
        notice(*summaries, "", heading, *view.lines),
        title=phrase("log-title"),
        rows=[Menu(phrase("log-pick"), "log.pick", options, subject, before), actions, older + newest],
    )


def _summary(ctx: Context, entry: LogEntry, view: Card) -> Text:
    if not may_see(ctx, entry):
        return joined(view.lines[0])
    state = phrase(f"mark-{entry.state}") if entry.state in ("undone", "replaced") else None
    secret = phrase("mark-secret") if entry.secret else None
    return joined(entry.event.headline(), entry.event.story().title, secret, state)
