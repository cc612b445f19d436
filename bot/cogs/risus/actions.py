"""Where every declaration is carried out, whether a command, a line, a picker or Again filled it in."""

from collections.abc import Callable

from bot.cogs.risus import _defaults, _options, attacks, checks, healing, teams
from bot.cogs.risus.documents import Choice, Declaration, Purpose, RisusTable

_RESOLVERS: dict[Purpose, Callable[[RisusTable, Declaration, Choice], None]] = {
    "check": checks.roll,
    "lead": teams.enter,
    "help": teams.enter,
    "attack": attacks.declare,
    "defend": attacks.defend,
    "heal": healing.heal,
}


async def carry_out(table: RisusTable, declared: Declaration, trait: str | None) -> None:
    resolve(table, await _defaults.with_defaults(table, declared), trait)


def resolve(table: RisusTable, declared: Declaration, trait: str | None) -> None:
    """Roll one that has its defaults, or leave it waiting for its defenders or its team."""
    if declared.may_set_difficulty:
        _options.advise(table.ctx, declared.difficulty)
    _RESOLVERS[declared.purpose](table, declared, declared.choice(trait))
