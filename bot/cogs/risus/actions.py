"""The commands and buttons that declare an action, and the one place where any declaration is carried out."""

from collections.abc import Callable
from dataclasses import replace
from typing import get_args

from bot import limits
from bot.cogs.fights.attackers import named_attackers
from bot.cogs.requests import roll_requests
from bot.cogs.risus import attacks, defaults, efforts, healing, picker, results, teams
from bot.cogs.risus.documents import (
    Choice,
    Declaration,
    Purpose,
    RisusCharacter,
    RisusSeat,
    RisusTable,
    Team,
    table_of,
)
from bot.cogs.risus.efforts import OwnItems, OwnTrait
from bot.cogs.risus.healing import HealRolled
from bot.cogs.risus.results import CharacterRoll, CheckRolled, RisusRoll
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command, press
from bot.framework.options import Anyone, Playable, SeveralPlayable, Targets
from bot.rules.risus import checks
from bot.rules.risus.checks import NO_TRAIT_FACE
from bot.rules.risus.sheet import MOST_DICE
from bot.table import repeats
from bot.table.action_log import proxy_marks
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.events import Mark


class RisusActions(Cog):
    @command("risus roll")
    async def roll(
        self,
        ctx: Context,
        trait: OwnTrait | None = None,
        difficulty: int | None = None,
        bonus: int = 0,
        pump: int = 0,
        item: OwnItems | None = None,
        dice: int | None = None,
        who: Playable | None = None,
        note: str | None = None,
        secret: bool = False,
    ) -> None:
        """A check on a trait, or with `dice`, on no sheet."""
        if dice is not None and (trait is not None or pump or item is not None):
            raise Refusal("risus-dice-stand-alone")
        character = table_of(ctx).actor(who).id if who or dice is None else 0
        declared = Declaration(
            character=character, purpose="check", difficulty=difficulty, pump=pump, bonus=bonus, secret=secret
        )
        if dice is None:
            await _declare(table_of(ctx), declared, trait, item, note)
        else:
            _roll_plain(ctx, replace(declared, note=limits.note(note)), dice)

    @command("pump")
    async def pump(
        self,
        ctx: Context,
        extra: int,
        trait: OwnTrait | None = None,
        difficulty: int | None = None,
        bonus: int = 0,
        item: OwnItems | None = None,
        who: Playable | None = None,
        note: str | None = None,
        secret: bool = False,
    ) -> None:
        """A check with extra dice, which the trait then loses."""
        if extra < 1:
            limits.within("pump", extra, 1, MOST_DICE - 1)
        table = table_of(ctx)
        declared = Declaration(
            character=table.actor(who).id,
            purpose="check",
            difficulty=difficulty,
            pump=extra,
            bonus=bonus,
            secret=secret,
        )
        await _declare(table, declared, trait, item, note)

    @command("team")
    async def team(
        self,
        ctx: Context,
        trait: OwnTrait | None = None,
        difficulty: int | None = None,
        note: str | None = None,
        who: Playable | None = None,
    ) -> None:
        """Open a team, led by the caller's character."""
        table = table_of(ctx)
        declared = Declaration(character=table.actor(who).id, purpose="lead", difficulty=difficulty)
        await _declare(table, declared, trait, None, note)

    @press("risus.team.help")
    async def help_team(self, ctx: Context) -> None:
        """Help, on a team's card. Pressed by someone already in the team, it lets them pick again."""
        table = table_of(ctx)
        team = table.pressed(Team)
        members = teams.members_of(table, team)
        free = [c for c in table.characters if not teams.has_answered(table, team, c.id)]
        outsiders = [c for c in free if c not in members and c.owner == ctx.caller.id]
        helper = table.presser(outsiders if outsiders and not ctx.is_gm else free, "risus-answers-once")
        await picker.offer(table, teams.joining(table, helper, team))

    @command("risus attack")
    async def attack(
        self,
        ctx: Context,
        target: Targets,
        trait: OwnTrait | None = None,
        pump: int = 0,
        bonus: int = 0,
        item: OwnItems | None = None,
        who: SeveralPlayable | None = None,
        note: str | None = None,
    ) -> None:
        table = table_of(ctx)
        attackers = named_attackers(table, who, lambda sheet: sheet.can_fight)
        declared = attacks.aimed(
            table, attackers, target, as_group=who is not None and len(table.group(who)) > 1
        )
        await _declare(table, replace(declared, pump=pump, bonus=bonus), trait, item, note)

    @command("risus heal")
    async def heal(
        self,
        ctx: Context,
        target: Anyone,
        trait: OwnTrait | None = None,
        pump: int = 0,
        bonus: int = 0,
        item: OwnItems | None = None,
        who: Playable | None = None,
        note: str | None = None,
    ) -> None:
        table = table_of(ctx)
        healer, patient = table.actor(who), table.named(target)
        declared = Declaration(
            character=healer.id, purpose="heal", targets=(patient.id,), pump=pump, bonus=bonus
        )
        await _declare(table, declared, trait, item, note)

    @press("risus.act")
    async def act(self, ctx: Context) -> None:
        """Roll, Attack, Heal and Lead a team, on a sheet."""
        table = table_of(ctx)
        character = table.require_controlled(ctx.press.record_id)
        purpose = next(each for each in get_args(Purpose) if each == ctx.press.arg)
        await picker.offer(table, Declaration(character=character.id, purpose=purpose))

    @press(*(f"risus.pick.{purpose}" for purpose in get_args(Purpose)))
    async def trait_picked(self, ctx: Context) -> None:
        """A picker was given its defaults as it opened, and rolls what it shows."""
        table = table_of(ctx)
        _resolve(table, *picker.picked(table))

    @press("risus.again", "risus.again.heal")
    async def again(self, ctx: Context) -> None:
        """The roller does the same, without its pump or items. Anyone else gets their own picker."""
        table = table_of(ctx)
        entry, roll = await repeats.pressed_roll(table, RisusRoll)
        roller = repeats.own_roller(table, entry, roll.roller)
        same = await _same_aim(table, roll, (roller or table.actor(None)).id)
        if roller is None:
            await picker.offer(table, same)
            return
        pool = roll.shares[0].roll.pool
        same = replace(same, bonus=pool.bonus, note=roll.note, secret=entry.secret)
        if pool.trait is None and pool.face != NO_TRAIT_FACE:
            _roll_plain(ctx, same, pool.base)
        else:
            await carry_out(table, same, pool.trait)

    @press("risus.again.dice")
    async def again_without_sheet(self, ctx: Context) -> None:
        """The same number of dice again; or for someone else who has a character here, their picker."""
        dice, bonus, difficulty, secret = map(int, ctx.press.arg.split())
        same = Declaration(character=0, purpose="check", difficulty=difficulty or None)
        at_table = ctx.tx.campaign and ctx.tx.campaign.game == RisusSeat.game
        if at_table and ctx.press.record_id != ctx.caller.id and (own := table_of(ctx).active(ctx.caller.id)):
            await picker.offer(table_of(ctx), replace(same, character=own.id))
        else:
            _roll_plain(ctx, replace(same, bonus=bonus, secret=bool(secret)), dice)


async def _declare(
    table: RisusTable, declared: Declaration, trait: str | None, item: str | None, note: str | None
) -> None:
    """Add what a command's options name. With no trait among them, the picker asks for one."""
    character = table.require(declared.character)
    declared = replace(
        declared, items=efforts.items_named(table.ctx, character, item), note=limits.note(note)
    )
    if trait is None:
        await picker.offer(table, declared)
    else:
        await carry_out(table, declared, efforts.trait_or_none(character.sheet, trait))


async def _same_aim(table: RisusTable, roll: RisusRoll, character: int) -> Declaration:
    """A heal of the same patient, or a check of the same difficulty."""
    if isinstance(roll, HealRolled):
        if table.get(roll.patient) is None:
            await table.tx.load_ids([roll.patient])  # So that the refusal can name them.
        return Declaration(character=character, purpose="heal", targets=(table.require(roll.patient).id,))
    if isinstance(roll, CheckRolled) and roll.repeatable:
        return Declaration(character=character, purpose="check", difficulty=roll.difficulty)
    raise Refusal("button-settled")


async def carry_out(table: RisusTable, declared: Declaration, trait: str | None) -> None:
    _resolve(table, await defaults.with_defaults(table, declared), trait)


def _resolve(table: RisusTable, declared: Declaration, trait: str | None) -> None:
    """Roll one that has its defaults, or leave it waiting for its defenders or its team."""
    if declared.may_set_difficulty:
        efforts.advise(table.ctx, declared.difficulty)
    _RESOLVERS[declared.purpose](table, declared, declared.choice(trait))


def _roll_check(table: RisusTable, declared: Declaration, choice: Choice) -> None:
    roll_requests.answer(table, declared.about)
    character = table.require(choice.character)
    share = results.throw(table, choice, efforts.pool_of(table, choice))
    _publish_check(table.ctx, declared, share, [character], proxy_marks(table.ctx, character))


def _roll_plain(ctx: Context, declared: Declaration, dice: int) -> None:
    """Dice from no sheet. With no character they are the caller's, and need no table."""
    pool = checks.plain_pool(dice, declared.bonus)
    efforts.advise(ctx, checks.checked_difficulty(declared.difficulty))
    if not declared.character:
        _publish_check(ctx, declared, CharacterRoll(0, ctx.caller.person.name, checks.roll(pool, ctx.d6)), [])
        return
    table = table_of(ctx)
    character, declared = table.require(declared.character), defaults.as_answer(table, declared)
    roll_requests.answer(table, declared.about)
    share = CharacterRoll(character.id, character.name, checks.roll(pool, ctx.d6), character.is_enemy)
    _publish_check(ctx, declared, share, [character])


def _publish_check(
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


_RESOLVERS: dict[Purpose, Callable[[RisusTable, Declaration, Choice], None]] = {
    "check": _roll_check,
    "lead": teams.enter,
    "help": teams.enter,
    "attack": attacks.declare,
    "defend": attacks.defend,
    "heal": healing.heal,
}
