"""/log: recent actions, how the dice have fallen, and the whole record as Markdown and JSON Lines."""

import io
import json
from collections.abc import AsyncIterable, AsyncIterator, Callable, Collection, Mapping, Sequence
from datetime import date
from fractions import Fraction
from functools import partial
from typing import Any

from bot import i18n, snowflakes
from bot.cogs.characters import exports
from bot.cogs.voices.speech import Speech
from bot.framework.client import Cog
from bot.framework.decorators import command, press
from bot.framework.jobs import Job
from bot.framework.options import Anyone
from bot.i18n import Language
from bot.limits import excerpt
from bot.phrases import Text, joined, phrase
from bot.rules import fairness
from bot.rules.dice import SIDES
from bot.table import corrections
from bot.table.announcements import may_see, tables_view, view_of
from bot.table.context import Context
from bot.table.events import LogEntry
from bot.table.once_public import Blanking
from bot.table.table import Table, require_campaign
from bot.ui.cards import Button, Card, File, Menu, Option, notice
from bot.ui.chart import bar_chart
from bot.ui.formatting import bold, percent
from bot.ui.marks import named_card

_SHOWN = 8


class Log(Cog):
    @command("log show", reads=True)
    async def show(self, ctx: Context, who: Anyone | None = None) -> None:
        table = Table(ctx)
        ctx.reply_private(await _page(ctx, table.named(who).id if who else 0, before=0))

    @press("log.page", "log.pick", reads=True)
    async def browse(self, ctx: Context) -> None:
        """Turn a page of the log, or look at one action in full."""
        press = ctx.press
        ctx.reply_private(
            await _page(ctx, press.record_id, int(press.arg), int(press.values[0]) if press.values else 0)
        )

    @command("log export", reads=True)
    async def export(self, ctx: Context) -> None:
        await ctx.reach_ended_campaign()
        table = Table(ctx)
        send_export(
            ctx, phrase("log-exported", campaign=table.name), [ctx.tx.scope], partial(log_parts, table)
        )

    @command("log dice", reads=True)
    async def dice(self, ctx: Context) -> None:
        """How often each face has come up at this table."""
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
    seen = await _visible_actions(ctx, subject, before)
    if not (shown := seen[:_SHOWN]):
        return notice(phrase("log-empty"))
    opened = _opened([entry for entry, _ in shown], picked)
    entry, view = shown[opened]
    blanking = Blanking.at(ctx.tx)
    summaries = [
        phrase("numbered", number=n, text=_summary(ctx, *each, blanking)) for n, each in enumerate(shown, 1)
    ]
    options = [
        Option(blanking.text(line), str(each.id), each is entry)
        for line, (each, _) in zip(summaries, shown, strict=True)
    ]
    heading = phrase("numbered", number=opened + 1, text=view.title or phrase("log-in-full"))
    page_turns = []
    if len(seen) > _SHOWN:
        page_turns.append(Button(phrase("button-older"), "log.page", subject, shown[-1][0].number))
    if before:
        page_turns.append(Button(phrase("button-newest"), "log.page", subject, 0))
    page = Card(
        phrase("log-title"),
        [*summaries, "", bold(heading), *view.lines],
        [
            Menu(phrase("log-pick"), "log.pick", options, subject, before),
            corrections.options_on(ctx, entry),
            page_turns,
        ],
    )
    return blanking.card(page)


async def _visible_actions(ctx: Context, subject: int, before: int) -> list[tuple[LogEntry, Card]]:
    """More than a page of them, if there are that many."""
    seen: list[tuple[LogEntry, Card]] = []
    while len(seen) <= _SHOWN:
        found = await ctx.history.recent(ctx.tx.scope, 4 * _SHOWN, before=before, subject=subject)
        if not found:
            break
        seen += [(entry, view) for entry in found if (view := view_of(ctx, entry))]
        before = found[-1].number
    return seen


def _opened(entries: list[LogEntry], picked: int) -> int:
    """The index of the one shown in full: the one picked, else the newest that can be undone."""
    ids = [entry.id for entry in entries]
    if picked in ids:
        return ids.index(picked)
    return next((index for index, entry in enumerate(entries) if entry.state == "standing"), 0)


def _summary(ctx: Context, entry: LogEntry, view: Card, blanking: Blanking) -> Text:
    if not may_see(ctx, entry):
        return joined(view.lines[0])
    state = phrase(f"mark-{entry.state}") if entry.state in ("undone", "replaced") else None
    secret = phrase("mark-secret") if entry.secret else None
    # Blanked before it is cut, since half of a private name would not be recognized.
    words = excerpt(blanking.words(entry.event.words)) if isinstance(entry.event, Speech) else None
    return joined(entry.event.story().title or entry.event.headline(), words, secret, state)


async def log_parts(
    table: Table[Any], entries: AsyncIterable[LogEntry], mentions: Mapping[str, str], private_folder: str = ""
) -> AsyncIterator[list[File]]:
    """What the table saw, and apart from it what only the caller may see. Each part comes once it is full."""
    blanking = Blanking.at(table.tx)
    shared = _Log(table, "log", phrase("log-times"))
    private = _Log(table, f"{private_folder}private", phrase("log-private"))
    names = dict(mentions)
    async for entry in entries:
        if (actor := entry.event.actor).user_id:
            names[f"<@{actor.user_id}>"] = f"@{actor.name}"
        seen_by_all, own = tables_view(entry), view_of(table.ctx, entry)
        if seen_by_all:
            shared.add(entry, blanking.card(named_card(seen_by_all, names)), whole=not entry.secret)
        if own and own != seen_by_all:
            private.add(entry, blanking.card(named_card(own, names)), whole=may_see(table.ctx, entry))
        for log in (shared, private):
            if log.size >= exports.PART_BYTES:
                yield log.take_part()
    last = [log for log in (shared, private) if log.size or (log is shared and not log.parts)]
    if last and shared.size + private.size < exports.PART_BYTES:
        yield [file for log in last for file in log.take_part()]
    else:
        for log in last:
            yield log.take_part()


def log_line(entry: LogEntry, view: Card, language: Language, *, whole: bool) -> dict[str, Any]:
    return {
        "id": str(entry.id),
        "time": snowflakes.time_of(entry.id).isoformat(),
        "by": entry.event.actor.name,
        "state": entry.state,
        "secret": entry.secret,
        "dice": list(entry.dice) if whole else [],
        "text": [i18n.plain(line, language) for line in _lines(view)],
    }


class _Log:
    def __init__(self, table: Table[Any], name: str, preface: Text) -> None:
        self._title, self._name, self._preface = table.name, name, preface
        self._language = table.ctx.language
        self.parts = 0
        self._start_part()

    def _start_part(self) -> None:
        self._markdown, self._json_lines = io.BytesIO(), io.BytesIO()
        self._day: date | None = None

    @property
    def size(self) -> int:
        return max(self._markdown.tell(), self._json_lines.tell())

    def add(self, entry: LogEntry, view: Card, *, whole: bool) -> None:
        line = log_line(entry, view, self._language, whole=whole)
        self._json_lines.write(f"{json.dumps(line, ensure_ascii=False)}\n".encode())

        when = snowflakes.time_of(entry.id)
        if when.date() != self._day:
            self._day = when.date()
            self._markdown.write(f"## {self._day}\n\n".encode())
        replaced = phrase("mark-replaced") if entry.state == "replaced" else None
        lead = joined(bold(f"{when:%H:%M}"), entry.event.actor.name, replaced)
        self._markdown.write(self._paragraph([lead, *_lines(view)]))

    def take_part(self) -> list[File]:
        self.parts += 1
        title = f"# {i18n.markdown(self._title, self._language)}\n\n".encode()
        top = title + self._paragraph([self._preface])
        files = [
            File(exports.part_name(self._name, self.parts, "md"), top + self._markdown.getvalue()),
            File(exports.part_name(self._name, self.parts, "jsonl"), self._json_lines.getvalue()),
        ]
        self._start_part()
        return files

    def _paragraph(self, lines: list[Text]) -> bytes:
        written = [i18n.for_file(line, self._language) for line in lines]
        # Without a blank line after it, a note's quote would run on into the dice.
        text = "".join(line + ("\n\n" if line.startswith("> ") else "  \n") for line in written)
        return f"{text.rstrip()}\n\n".encode()


def _lines(view: Card) -> list[Text]:
    return [line for line in (view.title, *view.lines) if line]


Parts = Callable[[AsyncIterable[LogEntry], Mapping[str, str]], AsyncIterator[Sequence[File]]]


def send_export(ctx: Context, caption: Text, scopes: Collection[int], parts: Parts) -> None:
    ctx.run_job(partial(send_parts, ctx, caption, scopes, parts))


async def send_parts(ctx: Context, caption: Text, scopes: Collection[int], parts: Parts, job: Job) -> None:
    """`parts` turns the history of those scopes, and the names for mentions, into each message's files."""
    mentions = job.mention_names(ctx.tx.campaign.channel_id if ctx.tx.campaign else 0)
    async for files in parts(job.history(scopes), mentions):
        await job.reply(Card(lines=[caption], files=files))
