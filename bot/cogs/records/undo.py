"""Undo, Correct and Reveal, and the More button that leads to them."""

from dataclasses import replace

from bot.cogs.campaign.cog import OPENING
from bot.cogs.voices import speech
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command, press
from bot.phrases import phrase
from bot.storage import campaigns
from bot.table import corrections, participants, undo
from bot.table.action_log import log_action
from bot.table.announcements import announce, correction_card, entry_card, is_known_to_table, may_see
from bot.table.context import Announcement, Context
from bot.table.corrections import CorrectableRoll
from bot.table.documents import Seat
from bot.table.events import Action, LogEntry
from bot.table.once_public import Blanking
from bot.table.table import Table, require_campaign
from bot.ui.cards import Button, Card, Form
from bot.ui.formatting import small


class Undo(Cog):
    @command("undo")
    async def undo_latest(self, ctx: Context) -> None:
        entry = await _reopen_if_just_ended(ctx) or await _latest_here(ctx)
        await _undo_if_allowed(ctx, [entry])

    @press("undo")
    async def undo_pressed(self, ctx: Context) -> None:
        """Undo that action, with any results that it replaced."""
        await _undo_if_allowed(ctx, await undo.versions(ctx, await undo.pressed_entry(ctx)))

    @press("more", reads=True)
    async def more(self, ctx: Context) -> None:
        """Show in private what the presser may do with a result, and the result itself if it is secret."""
        entry, table = await undo.pressed_entry(ctx), Table(ctx)
        entry = await ctx.history.shown_on(entry.scope, entry.card) or entry
        if not may_see(ctx, entry):
            raise Refusal("secret-not-yours")
        involved = [each for each in table.among(sorted(entry.subjects)) if table.sees(each)]
        sheets = [Button(phrase("button-sheet-of", who=each.name), "char.show", each.id) for each in involved]
        hint = "more-for-gm" if ctx.is_gm else "more-for-player"
        state = phrase(hint if entry.state == "standing" else "mark-undone")
        shown = entry_card(ctx, entry, for_gm=ctx.is_gm) if entry.secret else Card(entry.event.headline())
        rows = [corrections.options_on(ctx, entry), sheets]
        dice = Blanking.at(ctx.tx, entry.subjects).card(Card(lines=entry.event.under_more())).lines
        ctx.reply_private(Card(shown.title, [*shown.lines, *dice, small(state)], rows, shown.tone))

    @press("correct", reads=True)
    async def open_correction(self, ctx: Context) -> None:
        entry, event = await _correctable(ctx)
        opener = Button(phrase("button-correct"), "correct", entry.id)
        ctx.open(
            Form(
                phrase("correct-title"),
                event.correction_fields(),
                replace(opener, verb="correct.save"),
                opener,
            )
        )

    @press("correct.save")
    async def correct(self, ctx: Context) -> None:
        """Judge the same dice again, by the submitted form."""
        entry, event = await _correctable(ctx)
        corrected = event.corrected(ctx, ctx.press.fields)
        if corrected == event:
            raise Refusal("nothing-changed")
        new = await corrections.correct(ctx, entry, corrected)
        if told := correction_card(new):
            ctx.announced[told.key] = Announcement(new)

    @press("reveal")
    async def reveal(self, ctx: Context) -> None:
        """Show a secret roll to the table."""
        entry = await ctx.history.get(ctx.press.scope or ctx.caller.id, ctx.press.record_id)
        if entry is None:
            raise Refusal("action-gone")
        if not may_see(ctx, entry):
            raise Refusal("reveal-not-yours")
        if not entry.secret:
            raise Refusal("already-revealed")
        if entry.state == "replaced":
            undo.require_standing(entry)
        await ctx.history.reveal(entry)
        ctx.redrawn |= await undo.cards_settled_by(ctx, entry)
        announce(ctx, replace(entry, secret=False), moves=True)


async def _latest_here(ctx: Context) -> LogEntry:
    """In the very channel or thread: a party that has split plays in several at once."""
    require_campaign(ctx)
    actor_id = None if ctx.is_gm else ctx.caller.id
    here = undo.channel_ids_here(ctx)
    entry = await ctx.history.latest(ctx.tx.scope, actor_id=actor_id, channel_ids=here)
    while entry and entry.event.is_talk and entry.actor_id != ctx.caller.id:  # It could not be put back.
        entry = await ctx.history.latest(ctx.tx.scope, channel_ids=here, before=entry.number)
    if entry is not None:
        return entry
    if not ctx.is_gm:
        raise Refusal("undo-own-words-only")
    raise Refusal("nothing-to-undo-in-thread" if participants.thread_of(ctx) else "nothing-to-undo")


async def _reopen_if_just_ended(ctx: Context) -> LogEntry | None:
    """Ending a campaign is its last action, so undoing that must find the campaign first. Returns the ending.

    In a thread, the parent channel's campaign may have been played since; then /undo means that one.
    """
    tx, running = ctx.tx, ctx.tx.campaign
    if not ctx.caller.server_installed or (running and running.channel_id == ctx.caller.channel_id):
        return None
    since = await ctx.history.latest(running.id) if running else None
    await campaigns.load_last_ended(tx, ctx.caller.guild_id)
    ending = await ctx.history.latest(tx.scope) if tx.campaign is not running else None
    if tx.campaign and ending and ctx.is_gm and (since is None or since.number < ending.number):
        await campaigns.set_open(tx, tx.campaign, is_open=True)
        ctx.redrawn.add(OPENING)
        return ending
    tx.campaign = running
    return None


async def _undo_if_allowed(ctx: Context, chain: list[LogEntry]) -> None:
    if isinstance(chain[0].event, speech.Speech):
        await speech.take_back(ctx, chain[0])
    else:
        _require_right_to_undo(ctx, chain[0])
        await _undo(ctx, chain)


def _require_right_to_undo(ctx: Context, entry: LogEntry) -> None:
    own_words = (
        entry.actor_id == ctx.caller.id
        and isinstance(entry.event, Action)
        and entry.event.kind == "rewording"
    )
    if not (ctx.is_gm or own_words):
        raise Refusal("undo-own-words-only")
    undo.require_standing(entry)


async def _undo(ctx: Context, chain: list[LogEntry]) -> None:
    history, entry = ctx.history, chain[0]
    await undo.take_back(ctx, chain)
    _keep_unseated_sheets(ctx)
    if not ctx.gm_ids:
        raise Refusal("last-gm")
    for each in chain:
        await history.mark(each.id, "undone")
    shown = replace(entry, state="undone")
    if (replaced := chain[-1].replaces) and (earlier := await history.get(entry.scope, replaced)):
        await history.mark(earlier.id, "standing")
        shown = replace(earlier, state="standing")
    ctx.redrawn |= {entry.card, *await undo.cards_settled_by(ctx, entry)}
    key = "deed-undid" if shown.id == entry.id else "deed-undid-correction"
    undid = undo.Undoing(text=phrase(key, action=undo.headline_of(entry)), kind="setup", entry=entry.id)
    table_never_knew = not is_known_to_table(entry)
    shows_npcs = not entry.event.gm_effects
    note = log_action(
        ctx, undid, state="note", also=entry.subjects, shows_npcs=shows_npcs, secret=table_never_knew
    )
    announce(ctx, note)


def _keep_unseated_sheets(ctx: Context) -> None:
    """A character that lives at this table alone would otherwise be lost with the undo of its arrival."""
    for changed in ctx.tx.touched():
        if isinstance(changed.original, Seat) and changed.owner and not (changed.exists or changed.link):
            changed.value = replace(changed.original, place="away", admitted=False)


async def _correctable(ctx: Context) -> tuple[LogEntry, CorrectableRoll]:
    ctx.require_gm()
    entry = await undo.pressed_entry(ctx)
    undo.require_standing(entry)
    if not isinstance(entry.event, CorrectableRoll):
        raise Refusal("not-correctable")
    return entry, entry.event
