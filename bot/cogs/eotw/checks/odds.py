"""/eotw odds."""

import asyncio
from dataclasses import replace
from fractions import Fraction

from bot import limits
from bot.cogs.eotw import _labels, results
from bot.cogs.eotw.documents import rules_of, table_of
from bot.framework.client import Cog
from bot.framework.decorators import command, press
from bot.phrases import Text, joined, phrase
from bot.rules.eotw import odds, pools
from bot.rules.eotw.pools import Attempt
from bot.rules.eotw.sheet import HIGHEST, LOWEST, Stat, category_of
from bot.table.context import Context
from bot.ui.cards import Button, Card, Offer
from bot.ui.chart import bar_chart
from bot.ui.formatting import percent


class EotwOdds(Cog):
    async def cog_load(self) -> None:
        await asyncio.to_thread(odds.fill_table)

    @command("eotw odds", reads=True)
    async def odds(
        self,
        ctx: Context,
        stat: Stat | None = None,
        value: int | None = None,
        difficulty: int = 0,
        plus: int = 0,
        minus: int = 0,
        push: bool = False,
    ) -> None:
        attempt = Attempt(difficulty, plus, minus, push)
        if value is not None:
            ctx.reply_private(_card(ctx, stat, value, attempt))
        elif stat is not None:
            sheet = table_of(ctx).actor(None).sheet
            ctx.reply_private(
                _card(ctx, stat, sheet.value(stat), attempt, sheet.resistance(category_of(stat)))
            )
        else:
            pools.pool_for(LOWEST, attempt)  # Refuses bad numbers before they go in a button.
            asked = f"{difficulty} {plus} {minus} {int(push)}"
            raise Offer(
                "eotw-odds-which", [Button(n, "eotw.odds", n, asked) for n in range(LOWEST, HIGHEST + 1)]
            )

    @press("eotw.odds", reads=True, anywhere=True)
    async def odds_pressed(self, ctx: Context) -> None:
        """A value picked after a bare /eotw odds."""
        difficulty, plus, minus, push = map(int, ctx.press.arg.split())
        ctx.reply_private(_card(ctx, None, ctx.press.record_id, Attempt(difficulty, plus, minus, bool(push))))


def _card(ctx: Context, stat: Stat | None, value: int, attempt: Attempt, resistance: int = 0) -> Card:
    base = rules_of(ctx).pool
    pool = pools.pool_for(value, attempt, base)
    stress = odds.stress_chances(pool, resistance)
    positive, negative = pool.sizes
    lines: list[Text | None] = [
        joined(phrase("eotw-positive-dice", dice=positive), results.parts_line(pool.positive, stat)),
        joined(
            phrase("eotw-negative-dice", dice=negative),
            results.parts_line(pool.negative, stat) if negative else None,
        ),
        phrase("eotw-odds-resistance", resistance=resistance, category=_labels.name_of(category_of(stat)))
        if stat and resistance
        else None,
        *_stress_lines(stress),
    ]
    if attempt.push or max(positive, negative) < limits.POOL:
        other = pools.pool_for(value, replace(attempt, push=not attempt.push), base)
        key = "eotw-odds-unpushed" if attempt.push else "eotw-odds-pushed"
        lines += [
            phrase(key, chance=percent(odds.success_chance(other))),
            *_stress_lines(odds.stress_chances(other, resistance)),
        ]
    caption = phrase("eotw-odds-by-stress")
    chart = bar_chart(
        [(str(amount), chance) for amount, chance in enumerate(stress)],
        joined(caption, *_stress_lines(stress)),
    )
    title = phrase("eotw-chance", chance=percent(odds.success_chance(pool)))
    return Card(title, [*lines, caption], files=[chart])


def _stress_lines(chances: list[Fraction]) -> list[Text]:
    return [
        phrase("eotw-odds-stress", stress=amount, chance=percent(chance))
        for amount, chance in enumerate(chances)
        if chance
    ]
