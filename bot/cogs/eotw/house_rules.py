"""/eotw rules."""

from bot.cogs.campaign import house_rules
from bot.cogs.eotw._documents import rules_of, table_of, today
from bot.framework.client import Cog
from bot.framework.decorators import command
from bot.phrases import Text, phrase
from bot.rules.eotw.sheet import BasePool
from bot.table.context import Context
from bot.table.read_context import ReadContext


class EotwRules(Cog):
    @command("eotw rules")
    async def rules(self, ctx: Context, pool: BasePool | None = None, cap: int | None = None) -> None:
        """Show the house rules, or set those given."""
        table_of(ctx)
        settings = {"pool": pool, "cap": cap}
        house_rules.show_or_set(
            ctx, rules_of(ctx), settings, lambda ctx: [*_settings(ctx), phrase("eotw-rules-readings")]
        )


def _settings(ctx: ReadContext) -> list[Text]:
    rules = rules_of(ctx)
    return [
        phrase("eotw-rules-pool", pool=phrase(f"choice-{rules.pool}")),
        phrase("eotw-rules-cap", cap=rules.cap),
    ]


def lines(ctx: ReadContext) -> list[Text]:
    return [*_settings(ctx), "", phrase("bold", text=phrase("eotw-day", day=today(ctx)))]
