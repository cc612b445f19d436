"""/eotw odds."""

import asyncio
from dataclasses import replace
from fractions import Fraction

from bot.cogs.eotw import _labels, _results
from bot.cogs.eotw._documents import rules_of, table_of
from bot.framework.client import Cog
from bot.framework.decorators import command, press
from bot.phrases import Text, joined, say
from bot.play.context import Call
from bot.rules import limits
from bot.rules.eotw import odds, pools
from bot.rules.eotw.pools import Attempt
from bot.rules.eotw.sheet import HIGHEST, LOWEST, Stat, category_of
from bot.ui.cards import Button, Card, Offer
from bot.ui.chart import bar_chart
from bot.ui.formatting import percent


class EotwOdds(Cog):
    async def cog_load(self) -> None:
        await asyncio.to_thread(odds.fill_table)

    @command("eotw odds", reads=True)
    async def odds(
        self,
        call: Call,
        stat: Stat | None = None,
        value: int | None = None,
        difficulty: int = 0,
        plus: int = 0,
        minus: int = 0,
        push: bool = False,
    ) -> None:
        attempt = Attempt(difficulty, plus, minus, push)
        if value is not None:
            call.whisper(_card(call, stat, value, attempt))
        elif stat is not None:
            sheet = table_of(call).actor(None).sheet
            call.whisper(_card(call, stat, sheet.value(stat), attempt, sheet.resistance(category_of(stat))))
        else:
            pools.pool_for(LOWEST, attempt)  # Refuses bad numbers before they go in a button.
            asked = f"{difficulty} {plus} {minus} {int(push)}"
            raise Offer(
                "eotw-odds-which", [Button(n, "eotw.odds", n, asked) for n in range(LOWEST, HIGHEST + 1)]
            )

    @press("eotw.odds", reads=True, anywhere=True)
    async def odds_pressed(self, call: Call) -> None:
        difficulty, plus, minus, push = map(int, call.press.arg.split())
        call.whisper(_card(call, None, call.press.record, Attempt(difficulty, plus, minus, bool(push))))


def _card(call: Call, stat: Stat | None, value: int, attempt: Attempt, resistance: int = 0) -> Card:
    base = rules_of(call).pool
    pool = pools.pool_for(value, attempt, base)
    stress = odds.stress_chances(pool, resistance)
    positive, negative = pool.sizes
    lines: list[Text | None] = [
        say(
            "eotw-positive-dice",
            dice=joined(say("dice", dice=positive), _results.parts_line(pool.positive, stat)),
        ),
        say(
            "eotw-negative-dice",
            dice=joined(
                say("dice", dice=negative), _results.parts_line(pool.negative, stat) if negative else None
            ),
        ),
        say("eotw-odds-resistance", resistance=resistance, category=_labels.name_of(category_of(stat)))
        if stat and resistance
        else None,
        *_stress_lines(stress),
    ]
    if attempt.push or max(positive, negative) < limits.POOL:
        other = pools.pool_for(value, replace(attempt, push=not attempt.push), base)
        key = "eotw-odds-unpushed" if attempt.push else "eotw-odds-pushed"
        lines += [
            say(key, chance=percent(odds.success_chance(other))),
            *_stress_lines(odds.stress_chances(other, resistance)),
        ]
    caption = say("eotw-odds-by-stress")
    chart = bar_chart(
        [(str(amount), chance) for amount, chance in enumerate(stress)],
        joined(caption, *_stress_lines(stress)),
    )
    title = say("eotw-chance", chance=percent(odds.success_chance(pool)))
    return Card(title, [*lines, caption], files=[chart])


def _stress_lines(chances: list[Fraction]) -> list[Text]:
    return [
        say("eotw-odds-stress", stress=amount, chance=percent(chance))
        for amount, chance in enumerate(chances)
        if chance
    ]
