"""/log: recent actions, the whole record, and how the dice have fallen."""

from dataclasses import replace
from fractions import Fraction

from bot.framework.client import Cog
from bot.framework.decorators import command, press
from bot.framework.options import Anyone
from bot.phrases import Text, joined, say
from bot.play import exports
from bot.play.announcements import may_see, view_of
from bot.play.context import Call
from bot.play.events import Rolled
from bot.play.table import Table, require_campaign
from bot.rules import fairness
from bot.rules.dice import SIDES
from bot.storage.history import Entry
from bot.ui.cards import Button, Card, Menu, Option, notice
from bot.ui.chart import bar_chart
from bot.ui.formatting import percent

_SHOWN = 8


class Log(Cog):
    @command("log show", reads=True)
    async def show(self, call: Call, who: Anyone | None = None) -> None:
        table = Table(call)
        call.whisper(await _page(call, table.named(who).id if who else 0, before=0))

    @press("log.page", "log.pick", reads=True)
    async def browse(self, call: Call) -> None:
        press = call.press
        call.whisper(
            await _page(call, press.record, int(press.arg), int(press.values[0]) if press.values else 0)
        )

    @command("log export", reads=True)
    async def export(self, call: Call) -> None:
        table = Table(call)
        for files in await exports.log_files(table):
            call.whisper(Card(lines=[say("log-exported", campaign=table.name)], files=files))

    @command("log dice", reads=True)
    async def dice(self, call: Call) -> None:
        require_campaign(call)
        faces = range(1, SIDES + 1)
        counts = await call.tx.history.face_counts(call.tx.scope, faces)
        if not (total := sum(counts)):
            call.post(notice(say("dice-none")))
            return
        shares = [Fraction(count, total) for count in counts]
        lines: list[Text] = [
            say("dice-face", face=face, count=count, share=percent(share))
            for face, count, share in zip(faces, counts, shares, strict=True)
        ]
        if total < fairness.ENOUGH_DICE:
            verdict = say("dice-too-few", enough=fairness.ENOUGH_DICE)
        else:
            chance = fairness.chance_of_such_a_spread(counts)
            nearly = Fraction(min(max(chance, 1e-9), 1 - 1e-9))  # An estimate is never a certainty.
            verdict = say(
                "dice-unusual" if chance < fairness.UNUSUAL else "dice-ordinary", chance=percent(nearly)
            )
        chart = bar_chart(
            [(str(face), share) for face, share in zip(faces, shares, strict=True)], joined(*lines)
        )
        call.post(Card(say("dice-title", total=total), [*lines, verdict], files=[chart]))


async def _page(call: Call, subject: int, before: int, picked: int = 0) -> Card:
    """A line for each action, and one of them in full with its buttons."""
    seen: list[tuple[Entry, Card]] = []
    cursor = before
    while len(seen) <= _SHOWN and (
        found := await call.tx.history.recent(call.tx.scope, 4 * _SHOWN, before=cursor, subject=subject)
    ):
        seen += [(entry, view) for entry in found if (view := view_of(call, entry))]
        cursor = found[-1].number
    shown = seen[:_SHOWN]
    if not shown:
        return notice(say("log-empty"))
    standing = next((each for each in shown if each[0].state == "standing"), shown[0])
    entry, view = next((each for each in shown if each[0].id == picked), standing)
    summaries = [say("numbered", number=n, text=_summary(call, *each)) for n, each in enumerate(shown, 1)]
    number = shown.index((entry, view)) + 1
    actions = [button for row in view.rows if not isinstance(row, Menu) for button in row]
    if not call.is_gm:
        actions = [button for button in actions if button.verb not in ("undo", "correct")]
    elif entry.state == "standing" and not isinstance(entry.event, Rolled):
        actions.append(Button(say("button-undo"), "undo", entry.id))
    older = (
        [Button(say("button-older"), "log.page", subject, shown[-1][0].number)] if len(seen) > _SHOWN else []
    )
    newest = [Button(say("button-newest"), "log.page", subject, 0)] if before else []
    options = [
        Option(line, str(each.id), each is entry) for line, (each, _) in zip(summaries, shown, strict=True)
    ]
    heading = say("bold", text=say("numbered", number=number, text=view.title or say("log-in-full")))
    return replace(
        notice(*summaries, "", heading, *view.lines),
        title=say("log-title"),
        rows=[Menu(say("log-pick"), "log.pick", options, subject, before), actions, older + newest],
    )


def _summary(call: Call, entry: Entry, view: Card) -> Text:
    if not may_see(call, entry):
        return joined(view.lines[0])
    state = say(f"mark-{entry.state}") if entry.state in ("undone", "replaced") else None
    secret = say("mark-secret") if entry.secret else None
    return joined(entry.event.headline(), entry.event.story().title, secret, state)
