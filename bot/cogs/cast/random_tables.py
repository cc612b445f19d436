"""Random tables: drawing an entry from one in a cast, and taking a thing that was drawn."""

import re
from contextlib import suppress

from bot.cogs.cast import casts
from bot.cogs.cast.cards import encounter_card
from bot.cogs.cast.casts import RandomTable
from bot.cogs.cast.events import TableDrawn, Unclaimed
from bot.cogs.things import holders
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import press
from bot.phrases import phrase
from bot.reading.lines import without_secrecy
from bot.reading.names import fold
from bot.reading.text import Typed
from bot.reading.vocabulary import words
from bot.rules import notation
from bot.table.announcements import publish, publish_action
from bot.table.context import Context
from bot.table.private_text import postable_note
from bot.table.table import Table
from bot.ui.cards import Button, Offer

_LEFT_LYING = 20  # Every request loads these, so the oldest lose their Take.
_SENTENCE_OR_SPOILER = re.compile(r"[.!?。！？…]$|[|｜]{2}")
_DICE = re.compile(
    r"(?:(?:(?<![a-z0-9])|(?<= x))[0-9]+|^|(?<=×))d[0-9]+(?: ?[-+*x×] ?(?:[0-9]*d)?[0-9]+)*(?![a-z0-9])"
    r"(?![^()]*\))"  # In parentheses they describe the thing: Axe (1d6).
)


class RandomTables(Cog):
    @press("table.draw")
    async def draw(self, ctx: Context) -> None:
        key, _, secret = ctx.press.arg.partition(" ")
        record = await casts.pressed(ctx)
        tables = record.value.encounter.tables
        if (table := next((each for each in tables if each.key == key), None)) is None:
            raise Refusal("cast-changed")
        _draw(ctx, table, secret=bool(secret))
        if not secret:  # A secret draw is itself the private reply.
            ctx.reply_private(encounter_card(ctx, record))

    @press("table.take")
    async def take(self, ctx: Context) -> None:
        table = Table(ctx)
        if (record := ctx.tx.get(Unclaimed, ctx.press.record_id)) is None:
            raise Refusal("table-taken")
        living = [each for each in table.players if table.game.is_alive(each.sheet)]
        taker, found = table.presser(living, "table-no-taker"), record.value
        holders.gain(holders.holder_of(table, taker), found.thing, granted_by=found.granted_by)
        record.remove()
        ctx.redrawn.add(found.card)
        publish_action(ctx, phrase("deed-took-drawn", who=taker.name, item=found.thing), [taker])


async def draw_by_name(ctx: Context, line: str, *, note: str | None, secret: bool) -> bool:
    """False if the line is not the whole name of a table in the caller's cast."""
    if notation.starts_with_dice(line):
        return False
    records = await casts.of_caller(ctx, ctx.tx.campaign.game if ctx.tx.campaign else None)
    tables = [(record, table) for record in records for table in record.value.encounter.tables]
    for name in dict.fromkeys((line, without_secrecy(line)) if tables else ()):
        found = [(record, table) for record, table in tables if fold(table.name) == fold(name)]
        is_secret = secret or name != line
        if len({table.entries for _, table in found}) == 1:
            _draw(ctx, found[0][1], note=note, secret=is_secret)
            return True
        if found and ctx.out.in_chat:  # A refusal in chat is public, and must name no encounter.
            raise Refusal("table-which-in-chat")
        if found:
            mark = " secret" if is_secret else ""
            choices = [
                Button(record.value.encounter.title, "table.draw", record.id, table.key + mark)
                for record, table in found
            ]
            raise Offer("table-which", choices)
    return False


def _draw(ctx: Context, table: RandomTable, *, note: str | None = None, secret: bool = False) -> None:
    note = postable_note(ctx, note)
    written = table.entries[notation.choose(len(table.entries), ctx.d6)]
    entry = _with_dice_rolled(ctx, written)
    unclaimed = _lay_out(ctx, _as_thing(ctx, entry, written)) if _can_be_taken(ctx, entry) else 0
    publish(ctx, TableDrawn(table=table.name, entry=entry, unclaimed=unclaimed, note=note), secret=secret)


def _with_dice_rolled(ctx: Context, entry: str) -> str:
    def total(dice: re.Match[str]) -> str:
        with suppress(Refusal):
            return str(max(0, notation.roll(re.sub("[x×]", "*", dice[0]), ctx.d6).total))
        return dice[0]

    return Typed.of(entry).rewritten(_DICE, total).text


def _can_be_taken(ctx: Context, entry: str) -> bool:
    if fold(entry) in map(fold, words("cast-nothing")) or _SENTENCE_OR_SPOILER.search(entry):
        return False
    table = Table(ctx) if ctx.tx.campaign else None
    return bool(table and table.game.find(holders.Carrying) and holders.reads_as_thing(table, entry))


def _as_thing(ctx: Context, entry: str, written: str) -> str:
    """A total is a count, even where a sheet would take it for the start of a name, as in `7 金幣`."""
    counted = re.fullmatch(r"([0-9]+) ?(\D.*)", entry) if notation.starts_with_dice(written) else None
    if counted and holders.read(Table(ctx), entry)[0].name.startswith(counted[1]):
        return f"{counted[2]} ×{counted[1]}"
    return entry


def _lay_out(ctx: Context, thing: str) -> int:
    for oldest in ctx.tx.all(Unclaimed)[: 1 - _LEFT_LYING]:
        ctx.redrawn.add(oldest.value.card)
        oldest.remove()
    giver = ctx.caller.person if ctx.is_gm else None
    return ctx.tx.add(Unclaimed(thing, f"action {ctx.caller.request_id}", giver), owner=ctx.caller.id).id
