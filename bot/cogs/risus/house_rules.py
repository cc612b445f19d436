"""/risus rules."""

from bot.cogs.risus._documents import rules_of, table_of
from bot.framework.client import Cog
from bot.framework.decorators import command
from bot.phrases import Text, say
from bot.play import house_rules
from bot.play.context import Call
from bot.rules.risus.checks import TRAIT_FACE
from bot.rules.risus.sheet import OutWhen
from bot.ui.cards import notice


class RisusRules(Cog):
    @command("risus rules")
    async def rules(
        self,
        call: Call,
        dice: int | None = None,
        traits: int | None = None,
        cap: int | None = None,
        helpers: int | None = None,
        out: OutWhen | None = None,
    ) -> None:
        table_of(call)
        settings = {"dice": dice, "traits": traits, "cap": cap, "helpers": helpers, "out": out}
        house_rules.show_or_set(call, rules_of(call), settings, lines)
        if helpers == TRAIT_FACE:
            call.whisper(notice(say("risus-hint-helpers")))


def lines(call: Call) -> list[Text]:
    rules = rules_of(call)
    return [
        say("risus-rules-creation", dice=rules.dice, traits=rules.traits, cap=rules.cap),
        say("risus-rules-helpers", face=rules.helpers),
        say("risus-rules-out", when=say(f"choice-{rules.out}")),
    ]
