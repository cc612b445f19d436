"""/risus rules."""

from bot.cogs.campaign import house_rules
from bot.cogs.risus.documents import rules_of, table_of
from bot.framework.client import Cog
from bot.framework.decorators import command
from bot.phrases import Text, phrase
from bot.rules.risus import advice
from bot.rules.risus.sheet import OutWhen
from bot.table.context import Context
from bot.table.read_context import ReadContext
from bot.ui.cards import notice


class RisusRules(Cog):
    @command("risus rules")
    async def rules(
        self,
        ctx: Context,
        dice: int | None = None,
        traits: int | None = None,
        cap: int | None = None,
        helpers: int | None = None,
        out: OutWhen | None = None,
    ) -> None:
        """Show the house rules, or set those given."""
        table_of(ctx)
        settings = {"dice": dice, "traits": traits, "cap": cap, "helpers": helpers, "out": out}
        house_rules.show_or_set(ctx, rules_of(ctx), settings, lines)
        for hint in advice.on_helpers(helpers):
            ctx.reply_private(notice(phrase(hint)))


def lines(ctx: ReadContext) -> list[Text]:
    rules = rules_of(ctx)
    return [
        phrase("risus-rules-creation", dice=rules.dice, traits=rules.traits, cap=rules.cap),
        phrase("risus-rules-helpers", face=rules.helpers),
        phrase("risus-rules-out", when=phrase(f"choice-{rules.out}")),
    ]
