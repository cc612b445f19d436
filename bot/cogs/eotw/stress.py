"""/stress, and the test that a full track calls for."""

from collections.abc import Iterator
from typing import Literal

from bot.cogs.eotw import _labels
from bot.cogs.eotw.checks import builder, declarations, helping, resolve
from bot.cogs.eotw.documents import EotwCharacter, EotwTable, Plan, table_of, today
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command, live, press
from bot.framework.options import Party
from bot.phrases import Text, joined, phrase
from bot.rules.eotw import stress
from bot.rules.eotw.sheet import CATEGORIES, Category, defensive
from bot.table import groups
from bot.table.announcements import publish_action
from bot.table.context import Context
from bot.table.table import JOIN
from bot.ui.cards import Button, Card
from bot.ui.formatting import small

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
    ) -> None:
        """Change stress; with no amount, show the tracks."""
        table = table_of(ctx)
        overview = amount is None and ctx.is_gm and table.active(ctx.caller.id) is None
        group = table.group(who) if who is not None or overview else [table.subject(None)]
        if amount is None:
            ctx.reply_private(_tracks(table, group))
            return
        if category is None:
            raise Refusal("eotw-needs-category")
        if who is not None and table.means_everyone(who):
            ctx.require_gm()
            group = [character for character in group if character.sheet.is_alive]
        before = {character.id: character.sheet.stress(category) for character in group}
        workings = [_change(table, character, category, amount, mode) for character in group]
        if all(not character.record.dirty for character in group) and not any(workings):
            raise Refusal("nothing-changed")
        names = groups.grouped_names(group)
        numbers_are_public = not any(character.npc for character in group)
        taken = {character.sheet.stress(category) - before[character.id] for character in group}
        if numbers_are_public and mode != "set" and len(taken) == 1 and (each := taken.pop()) > 0:
            deed = phrase(
                "eotw-deed-stress-dealt", who=names, amount=each, category=_labels.name_of(category)
            )
        else:
            deed = phrase("eotw-deed-stress", who=names)
        publish_action(ctx, deed, group, *filter(None, workings))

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


def _change(
    table: EotwTable, character: EotwCharacter, category: Category, amount: int, mode: Mode
) -> Text | None:
    """Returns the working, where there is any that the table may see."""
    sheet, hit = table.controlled(character).sheet, None
    if mode == "set":
        changed = stress.set_stress(sheet, category, amount)
    elif amount < 0:
        changed = stress.lower_stress(sheet, category, -amount)
    else:
        changed, hit = stress.take_stress(sheet, category, amount, armored=mode == "hit")
    if not table.ctx.is_gm and (amount < 0 or changed.stress(category) < sheet.stress(category)):
        raise Refusal("eotw-players-only-add")
    character.save(changed)
    if hit is None or hit.taken == hit.amount or (character.npc and hit.taken):
        return None
    if character.npc:
        return phrase("eotw-shrugged-off", who=character.name) if sheet.can_act else None
    return small(phrase("named", what=character.name, name=_labels.hit_working(hit, amount)))


def _tracks(table: EotwTable, group: list[EotwCharacter]) -> Card:
    lines: list[Text | None] = []
    for character in group:
        if not table.sees(character):
            raise Refusal("npc-hidden", who=character.name)
        sheet, own = character.sheet, character.owner == table.ctx.caller.id
        lines.append(joined(phrase("bold", text=character.name), _labels.status_of(sheet)))
        lines += [_labels.track_line(sheet, category) for category in CATEGORIES]
        lines += [_labels.trauma_line(t, today(table.ctx), own=own) for t in sheet.traumas]
    if any(character.sheet.resistance(category) for character in group for category in CATEGORIES):
        lines.append(small(phrase("eotw-resists-key")))
    title = joined(phrase("eotw-stress-title"), phrase("eotw-day", day=today(table.ctx)))
    return Card(title, lines, pager=Button("", "eotw.tracks", group[0].id if len(group) == 1 else 0))
