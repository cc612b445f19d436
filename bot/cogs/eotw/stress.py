"""/stress, and the test that a full track calls for."""

from collections.abc import Iterator
from typing import Literal

from bot.cogs.adjusting.adjustment import adjust
from bot.cogs.eotw import _labels
from bot.cogs.eotw.checks import builder, declarations, helping, resolve
from bot.cogs.eotw.documents import EotwCharacter, EotwTable, Plan, table_of, today
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command, live, press
from bot.framework.options import Party
from bot.phrases import Text, joined, phrase
from bot.reading.adjustments import Part
from bot.reading.numerals import Change, read_change
from bot.rules.eotw import stress
from bot.rules.eotw.sheet import CATEGORIES, Category, defensive
from bot.table.context import Context
from bot.table.table import JOIN
from bot.ui.cards import Button, Card
from bot.ui.formatting import bold, small

Mode = Literal["take", "hit", "set"]


class Stress(Cog):
    @command("stress")
    async def stress(
        self,
        ctx: Context,
        who: Party | None = None,
        category: Category | None = None,
        amount: int | None = None,
        mode: Mode = "take",
        change: str | None = None,
    ) -> None:
        """Change stress; with no amount, show the tracks."""
        table = table_of(ctx)
        if amount is not None and change is not None:
            raise Refusal("adjust-amount-or-change")
        if amount is not None:
            asked = Change("=", amount) if mode == "set" else Change("-" if amount < 0 else "+", abs(amount))
        elif change is not None:
            asked = read_change(change)
        else:
            overview = ctx.is_gm and table.active(ctx.caller.id) is None
            group = table.group(who) if who is not None or overview else [table.subject(None)]
            ctx.reply_private(_tracks(table, group))
            return
        if category is None:
            raise Refusal("eotw-needs-category")
        adjust(table, [Part(who or "", category, asked, category, armored=mode == "hit", meaning="value")])

    @press("eotw.tracks", reads=True)
    async def turn_page(self, ctx: Context) -> None:
        table = table_of(ctx)
        ctx.reply_private(
            _tracks(table, [table.require(ctx.press.record_id)] if ctx.press.record_id else table.players)
        )

    @live("eotw")
    def clinging(self, ctx: Context) -> Iterator[Card]:
        """A card for each character whose track is full."""
        table = table_of(ctx)
        for character in table.characters:
            if character.sheet.is_clinging:
                category = stress.clinging_in(character.sheet)
                buttons = [
                    resolve.cling_button(character),
                    Button(phrase("button-adjust"), "eotw.cling.adjust", character.id, category),
                ]
                yield Card(
                    phrase("eotw-clinging-title", who=character.name, category=_labels.name_of(category)),
                    [
                        phrase("eotw-clinging-help", stat=_labels.name_of(defensive(category))),
                        *builder.pool_lines(table, cling_plan(table, character)),
                    ],
                    [buttons],
                    tone="waiting",
                    key=f"clinging {character.id} {category}",
                    ping=table.pings([character]),
                )

    @live("eotw")
    def farewells(self, ctx: Context) -> Iterator[Card]:
        """Until the player brings someone new."""
        table = table_of(ctx)
        for character in table.players:
            if not character.sheet.is_alive and character == table.active(character.owner or 0):
                title, key = phrase("eotw-farewell-title", who=character.name), f"farewell {character.id}"
                yield Card(title, [phrase("eotw-farewell-help")], [[JOIN]], key=key)

    @press("eotw.cling", "eotw.cling.adjust")
    async def cling(self, ctx: Context) -> None:
        """Roll the test at 9, or open its builder."""
        table = table_of(ctx)
        character = table.require_controlled(ctx.press.record_id)
        category = stress.clinging_in(character.sheet)
        if category != ctx.press.arg:
            raise Refusal("button-settled")
        plan = cling_plan(table, character)
        if ctx.press.verb == "eotw.cling":
            await declarations.roll(table, plan)
        else:
            await builder.offer(table, plan)


def cling_plan(table: EotwTable, character: EotwCharacter) -> Plan:
    """What the card shows, Cling to life rolls, and Adjust starts from."""
    stat = defensive(stress.clinging_in(character.sheet))
    return helping.as_adjusted(table, Plan(character=character.id, purpose="cling", stat=stat))


def _tracks(table: EotwTable, group: list[EotwCharacter]) -> Card:
    lines: list[Text | None] = []
    for character in group:
        if not table.sees(character):
            raise Refusal("npc-hidden", who=character.name)
        sheet, own = character.sheet, character.owner == table.ctx.caller.id
        lines.append(joined(bold(character.name), _labels.status_of(sheet)))
        lines += [_labels.track_line(sheet, category) for category in CATEGORIES]
        lines += [_labels.trauma_line(t, today(table.ctx), own=own) for t in sheet.traumas]
    if any(character.sheet.resistance(category) for character in group for category in CATEGORIES):
        lines.append(small(phrase("eotw-resists-key")))
    title = joined(phrase("eotw-stress-title"), phrase("eotw-day", day=today(table.ctx)))
    return Card(title, lines, pager=Button("", "eotw.tracks", group[0].id if len(group) == 1 else 0))
