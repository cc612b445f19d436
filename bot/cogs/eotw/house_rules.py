"""/eotw rules."""

from bot.cogs.eotw._documents import rules_of, table_of, today
from bot.framework.client import Cog
from bot.framework.decorators import command
from bot.phrases import Text, say
from bot.play import house_rules
from bot.play.context import Call
from bot.rules.eotw.sheet import BasePool


class EotwRules(Cog):
    @command("eotw rules")
    async def rules(self, call: Call, pool: BasePool | None = None, cap: int | None = None) -> None:
        table_of(call)
        settings = {"pool": pool, "cap": cap}
        house_rules.show_or_set(
            call, rules_of(call), settings, lambda call: [*_settings(call), say("eotw-rules-readings")]
        )


def _settings(call: Call) -> list[Text]:
    rules = rules_of(call)
    return [say("eotw-rules-pool", pool=say(f"choice-{rules.pool}")), say("eotw-rules-cap", cap=rules.cap)]


def lines(call: Call) -> list[Text]:
    return [*_settings(call), "", say("bold", text=say("eotw-day", day=today(call)))]
