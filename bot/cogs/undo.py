"""Undo, Correct and Reveal."""

from dataclasses import replace

from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command, press
from bot.phrases import say
from bot.play import undo
from bot.play.announcements import announce, entry_card, may_see, public_card
from bot.play.context import Call
from bot.play.documents import Seat
from bot.play.events import Correctable, Deed, Rolled, record
from bot.play.table import require_campaign
from bot.storage import campaigns
from bot.storage.history import Entry
from bot.ui.cards import Button, Form, notice


class History(Cog):
    @command("undo")
    async def undo_latest(self, call: Call) -> None:
        await _reopen_if_just_ended(call)
        require_campaign(call)
        entry = await call.tx.history.latest(call.tx.scope, None if call.is_gm else call.caller.id)
        if entry is None:
            raise Refusal("nothing-to-undo" if call.is_gm else "undo-own-words-only")
        _require_right_to_undo(call, entry)
        await _undo(call, [entry])

    @press("undo")
    async def undo_pressed(self, call: Call) -> None:
        entry = await undo.pressed_entry(call)
        _require_right_to_undo(call, entry)
        await _undo(call, await undo.versions(call, entry))

    @press("correct", reads=True)
    async def open_correction(self, call: Call) -> None:
        entry, event = await _correctable(call)
        opener = Button(say("button-correct"), "correct", entry.id)
        call.open(
            Form(
                say("correct-title"), event.correction_fields(), replace(opener, verb="correct.save"), opener
            )
        )

    @press("correct.save")
    async def correct(self, call: Call) -> None:
        entry, event = await _correctable(call)
        await undo.rewind(call, entry)
        corrected = event.corrected(call, call.press.fields)
        if corrected == event:
            raise Refusal("nothing-changed")
        await undo.supersede(call, entry, corrected, "corrected")
        assert call.entry is not None
        # The card may be far up the channel, and nobody is told of an edit.
        if net := [line for line in call.entry.event.effects if line.key == "effect-net"]:
            call.post(notice(say("deed-corrected", action=undo.headline_of(entry)), *net))

    @press("reveal")
    async def reveal(self, call: Call) -> None:
        entry = await call.tx.history.get(call.press.scope or call.caller.id, call.press.record)
        if entry is None:
            raise Refusal("action-gone")
        if not may_see(call, entry):
            raise Refusal("reveal-not-yours")
        if not entry.secret:
            raise Refusal("already-revealed")
        if entry.state == "replaced":
            undo.require_standing(entry)
        await call.tx.history.reveal(entry)
        call.post(entry_card(replace(entry, secret=False)))


async def _reopen_if_just_ended(call: Call) -> None:
    """Ending a campaign is its last action, so undoing that must find the campaign first.

    In a thread, the parent channel's campaign may have been played since; then /undo means that one.
    """
    tx, running = call.tx, call.tx.campaign
    if not call.caller.server_installed or (running and running.channel_id == call.caller.channel_id):
        return
    since = await tx.history.latest(running.id) if running else None
    await campaigns.load_last_ended(tx, call.caller.guild_id)
    ending = await tx.history.latest(tx.scope) if tx.campaign is not running else None
    if tx.campaign and ending and call.is_gm and (since is None or since.number < ending.number):
        await campaigns.set_open(tx, tx.campaign, is_open=True)
    else:
        tx.campaign = running


def _require_right_to_undo(call: Call, entry: Entry) -> None:
    own_words = (
        entry.actor_id == call.caller.id and isinstance(entry.event, Deed) and entry.event.kind == "rewording"
    )
    if not (call.is_gm or own_words):
        raise Refusal("undo-own-words-only")
    undo.require_standing(entry)


async def _undo(call: Call, chain: list[Entry]) -> None:
    history, entry = call.tx.history, chain[0]
    await undo.take_back(call, chain)
    _keep_unseated_sheets(call)
    if not call.gm_ids:
        raise Refusal("last-gm")
    for each in chain:
        await history.mark(each.id, "undone")
    shown = replace(entry, state="undone")
    if (replaced := chain[-1].replaces) and (earlier := await history.get(entry.scope, replaced)):
        await history.mark(earlier.id, "standing")
        shown = replace(earlier, state="standing")
    if isinstance(entry.event, Rolled) and (card := public_card(shown)):
        call.out.retired.append(card)
    key = "deed-undid" if shown.id == entry.id else "deed-undid-correction"
    undid = Deed(text=say(key, action=undo.headline_of(entry)), kind="setup")
    note = record(call, undid, state="note", also=entry.subjects, shows_npcs=not entry.event.gm_effects)
    if public_card(entry) is None:  # The table was never told of it.
        call.entry = note = replace(note, secret=True)
        call.whisper(entry_card(note, for_gm=True).inert())
        return
    announce(call, note)


def _keep_unseated_sheets(call: Call) -> None:
    """A character that lives at this table alone would otherwise be lost with the undo of its arrival."""
    for changed in call.tx.touched():
        if isinstance(changed.original, Seat) and changed.owner and not (changed.exists or changed.link):
            changed.value = replace(changed.original, place="away", admitted=False)


async def _correctable(call: Call) -> tuple[Entry, Correctable]:
    call.require_gm()
    entry = await undo.pressed_entry(call)
    undo.require_standing(entry)
    if not isinstance(entry.event, Correctable):
        raise Refusal("not-correctable")
    return entry, entry.event
