"""Rolling a check: on a trait, or with plain dice."""

from bot.cogs.requests import roll_requests
from bot.cogs.risus import _defaults, _options, _results
from bot.cogs.risus._results import CharacterRoll, CheckRolled
from bot.cogs.risus.documents import Choice, Declaration, RisusCharacter, RisusTable, table_of
from bot.rules.risus import checks
from bot.table.action_log import proxy_marks
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.events import Mark


def roll(table: RisusTable, declared: Declaration, choice: Choice) -> None:
    roll_requests.answer(table, declared.about)
    character = table.require(choice.character)
    share = _results.throw(table, choice, _options.pool_of(table, choice))
    _publish(table.ctx, declared, share, [character], proxy_marks(table.ctx, character))


def roll_plain(ctx: Context, declared: Declaration, dice: int) -> None:
    """Dice from no sheet. With no character they are the caller's, and need no table."""
    pool = checks.plain_pool(dice, declared.bonus)
    _options.advise(ctx, checks.checked_difficulty(declared.difficulty))
    if not declared.character:
        _publish(ctx, declared, CharacterRoll(0, ctx.caller.person.name, checks.roll(pool, ctx.d6)), [])
        return
    table = table_of(ctx)
    character, declared = table.require(declared.character), _defaults.as_answer(table, declared)
    roll_requests.answer(table, declared.about)
    share = CharacterRoll(character.id, character.name, checks.roll(pool, ctx.d6), character.is_enemy)
    _publish(ctx, declared, share, [character])


def _publish(
    ctx: Context,
    declared: Declaration,
    share: CharacterRoll,
    rollers: list[RisusCharacter],
    marks: tuple[Mark, ...] = (),
) -> None:
    event = CheckRolled(
        shares=(share,),
        difficulty=declared.difficulty,
        note=declared.note,
        marks=marks,
        repeatable=not declared.request,
    )
    publish(ctx, event.apply(ctx), rollers, secret=declared.secret)
