"""/risus odds."""

from dataclasses import replace
from fractions import Fraction

from bot import limits
from bot.cogs.risus import efforts, results
from bot.cogs.risus.documents import rules_of, table_of
from bot.cogs.risus.efforts import OwnTrait
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command, press
from bot.phrases import Text, joined, phrase
from bot.rules.risus import checks
from bot.rules.risus.checks import Effort, Pool
from bot.table.context import Context
from bot.ui.cards import Button, Card, Offer
from bot.ui.chart import bar_chart
from bot.ui.formatting import percent

_PUMPS_SHOWN = 5


class RisusOdds(Cog):
    @command("risus odds", reads=True)
    async def odds(
        self,
        ctx: Context,
        dice: int | None = None,
        trait: OwnTrait | None = None,
        difficulty: int | None = None,
        against: int | None = None,
        helpers: int = 0,
    ) -> None:
        if dice is not None and trait is not None:
            raise Refusal("risus-dice-stand-alone")
        if against is not None and difficulty is not None:
            raise Refusal("risus-odds-either")
        if dice is not None:
            pool = checks.plain_pool(dice)
        elif trait is not None:
            sheet = table_of(ctx).actor(None).sheet
            pool = checks.pool_for(sheet, Effort(efforts.trait_or_none(sheet, trait)))
        else:
            asked = f"{difficulty or 0} {against or 0} {helpers}"
            # Refuses bad numbers before they go in a button.
            _card(ctx, Pool(1), difficulty, against, helpers)
            counts = [Button(phrase("dice", dice=count), "risus.odds", count, asked) for count in range(1, 7)]
            raise Offer("risus-odds-how-many", counts)
        ctx.reply_private(_card(ctx, pool, difficulty, against, helpers))

    @press("risus.odds", reads=True, anywhere=True)
    async def odds_pressed(self, ctx: Context) -> None:
        """A number of dice picked after a bare /risus odds."""
        difficulty, against, helpers = map(int, ctx.press.arg.split())
        ctx.reply_private(
            _card(ctx, checks.plain_pool(ctx.press.record_id), difficulty or None, against or None, helpers)
        )


def _card(ctx: Context, pool: Pool, difficulty: int | None, against: int | None, helpers: int) -> Card:
    needed = checks.checked_difficulty(difficulty) or checks.USUAL_DIFFICULTY
    helping = [Pool(limits.within("pool", helpers, 0, limits.POOL), rules_of(ctx).helpers)] if helpers else []
    defense = None if against is None else checks.plain_pool(against)

    def chance(pump: int) -> Fraction:
        pools = [replace(pool, pump=pump), *helping]
        return checks.hit_chance(pools, defense) if defense else checks.check_chance(pools, needed)

    lines: list[Text] = [joined(results.working(pool), results.threshold(pool))]
    lines += [
        joined(phrase("risus-helper"), results.working(helper), results.threshold(helper))
        for helper in helping
    ]
    pumps = range(min(pool.base, limits.POOL - pool.base + 1, _PUMPS_SHOWN + 1))
    if defense:
        title = phrase("risus-odds-hit", dice=defense.size, chance=percent(chance(0)))
        bars = [(f"+{pump}", chance(pump)) for pump in pumps]
        marked, caption = 0, phrase("risus-odds-by-pump")
    else:
        title = phrase("risus-odds-check", difficulty=needed, chance=percent(chance(0)))
        levels = range(max(1, needed - 3), max(needed + 2, 5) + 1)
        bars = [(str(level), checks.check_chance([pool, *helping], level)) for level in levels]
        marked, caption = levels.index(needed), phrase("risus-odds-by-difficulty")
        lines += [
            phrase("risus-odds-check", difficulty=int(level), chance=percent(odd)) for level, odd in bars
        ]
    lines += [
        phrase(
            "risus-odds-pump",
            dice=pump,
            chance=percent(chance(pump)),
            gain=percent(chance(pump) - chance(pump - 1)),
        )
        for pump in pumps[1:]
    ]
    alt = joined(caption, tuple(f"{label}: {percent(odd)}" for label, odd in bars))
    return Card(title, [*lines, caption], files=[bar_chart(bars, alt, marked)])
