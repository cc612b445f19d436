"""Checks: /risus roll, /pump, and a typed line such as `Swordplay pump 1 vs 2`."""

from collections.abc import Sequence

from bot import limits
from bot.cogs.fights import fights
from bot.cogs.requests import roll_requests
from bot.cogs.risus import _attack_state, _options, _results, _team_state, picker, requests
from bot.cogs.risus._documents import Choice, Picker, RisusCharacter, RisusSeat, RisusTable, table_of
from bot.cogs.risus._options import OwnItems, OwnTrait, advised
from bot.cogs.risus._results import CharacterRoll, CheckRolled
from bot.cogs.rolls.roll_lines import RollLines
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command, press
from bot.framework.options import Playable
from bot.phrases import phrase
from bot.reading.lines import Lexicon, Line, Name
from bot.reading.vocabulary import words
from bot.rules.risus import checks
from bot.rules.risus.checks import Pool
from bot.rules.risus.sheet import MOST_DICE, Sheet
from bot.table import repeats
from bot.table.action_log import proxy_marks
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.groups import grouped_names
from bot.table.read_context import ReadContext
from bot.ui.cards import Button, Card


class RisusChecks(Cog):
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
        if dice is None:
            await _declare(ctx, trait, difficulty, bonus, pump, item, who, note, secret)
            return
        if trait is not None or pump or item is not None:
            raise Refusal("risus-dice-stand-alone")
        character = table_of(ctx).actor(who) if who else None
        pool = checks.plain_pool(dice, bonus)
        declared = Picker(
            character=character.id if character else 0,
            purpose="check",
            difficulty=advised(ctx, difficulty),
            note=limits.note(note),
            secret=secret,
        )
        if character:
            declared = requests.as_answer(table_of(ctx), declared)
            roll_requests.answer(table_of(ctx), declared.about)
        _roll_without_sheet(ctx, character, pool, declared)
        if character:
            _point_to_what_waits(table_of(ctx), character)

    @press("risus.again")
    async def again(self, ctx: Context) -> None:
        """The roller makes the same check, without its pump or items. Anyone else gets their own picker."""
        table = table_of(ctx)
        entry, check = await repeats.pressed_roll(table, CheckRolled)
        if not check.repeatable:
            raise Refusal("button-settled")
        pool, roller = check.shares[0].roll.pool, repeats.own_roller(table, entry, check.roller)
        if roller is None:
            await _offer_own_check(table, check.difficulty)
            return
        same = Picker(
            character=roller.id,
            purpose="check",
            difficulty=check.difficulty,
            bonus=pool.bonus,
            note=check.note,
            secret=entry.secret,
        )
        if pool.trait is None and pool.face != checks.NO_TRAIT_FACE:
            _roll_without_sheet(ctx, roller, checks.plain_pool(pool.base, pool.bonus), same)
        else:
            roll_check(table, same, same.choice(pool.trait))

    @press("risus.again.dice")
    async def again_without_sheet(self, ctx: Context) -> None:
        """The same number of dice again; or for someone else who has a character here, their picker."""
        dice, bonus, difficulty, secret = map(int, ctx.press.arg.split())
        at_table = ctx.tx.campaign and ctx.tx.campaign.game == RisusSeat.game
        if at_table and ctx.press.record_id != ctx.caller.id and table_of(ctx).active(ctx.caller.id):
            await _offer_own_check(table_of(ctx), difficulty or None)
        else:
            same = Picker(character=0, purpose="check", difficulty=difficulty or None, secret=bool(secret))
            _roll_without_sheet(ctx, None, checks.plain_pool(dice, bonus), same)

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
        await _declare(ctx, trait, difficulty, bonus, extra, item, who, note, secret)

    @press("risus.pick.check")
    async def trait_picked(self, ctx: Context) -> None:
        table = table_of(ctx)
        roll_check(table, *picker.picked(table))


async def _declare(
    ctx: Context,
    trait: str | None,
    difficulty: int | None,
    bonus: int,
    pump: int,
    item: str | None,
    who: str | None,
    note: str | None,
    secret: bool,
) -> None:
    table = table_of(ctx)
    character = table.actor(who)
    declared = Picker(
        character=character.id,
        purpose="check",
        difficulty=advised(ctx, difficulty),
        pump=pump,
        bonus=bonus,
        items=_options.items_named(ctx, character, item),
        note=limits.note(note),
        secret=secret,
    )
    await picker.declare(table, requests.as_answer(table, declared), trait, roll_check)


def roll_check(table: RisusTable, declared: Picker, choice: Choice) -> None:
    roll_requests.answer(table, declared.about)
    ctx, character = table.ctx, table.require(choice.character)
    share = _results.throw(table, choice, _options.pool_of(table, choice))
    no_attack = () if declared.request else fights.no_attack_marks(table, character, declared.note)
    event = CheckRolled(
        shares=(share,),
        difficulty=declared.difficulty,
        note=declared.note,
        marks=proxy_marks(ctx, character) + no_attack,
        repeatable=not declared.request,
    )
    publish(ctx, event.apply(ctx), [character], secret=declared.secret)
    _point_to_what_waits(table, character)


def _point_to_what_waits(table: RisusTable, character: RisusCharacter) -> None:
    """A check is easily taken for a defense, or for helping a team."""
    if hint := _defend_hint(table, character) or _help_hint(table, character):
        table.ctx.reply_private(hint)


def _defend_hint(table: RisusTable, character: RisusCharacter) -> Card | None:
    if (attack := _attack_state.awaiting(table, character)) is None:
        return None
    attackers = grouped_names(_attack_state.attackers_of(table, attack.value, against=character))
    told = phrase("risus-still-to-defend", who=character.name, attacker=attackers)
    defend = Button(phrase("button-defend"), "risus.defend", attack.id, character.id, "primary")
    return Card(lines=[told], rows=[[defend]], tone="waiting")


def _help_hint(table: RisusTable, character: RisusCharacter) -> Card | None:
    for team in [] if character.npc else _team_state.open_to(table, character):
        members = _team_state.characters(table, team)
        if character not in members:
            told = phrase("risus-did-not-help", who=character.name, leader=members[0].name)
            join = Button(phrase("button-help"), "risus.team.help", team.id, character.id, "primary")
            return Card(lines=[told], rows=[[join]], tone="waiting")
    return None


async def _offer_own_check(table: RisusTable, difficulty: int | None) -> None:
    await picker.offer(table, Picker(character=table.actor(None).id, purpose="check", difficulty=difficulty))


def _roll_without_sheet(ctx: Context, character: RisusCharacter | None, pool: Pool, declared: Picker) -> None:
    """Plain dice, in a character's name or else the caller's."""
    roll = checks.roll(pool, ctx.d6)
    if character:
        share = CharacterRoll(character.id, character.name, roll, character.is_enemy)
    else:
        share = CharacterRoll(0, ctx.caller.person.name, roll)
    event = CheckRolled(
        shares=(share,), difficulty=declared.difficulty, note=declared.note, repeatable=not declared.request
    )
    publish(ctx, event.apply(ctx), filter(None, [character]), secret=declared.secret)


def _lexicon(ctx: ReadContext, character: RisusCharacter) -> Lexicon:
    traits = [Name(trait.name, trait.name) for trait in character.sheet.traits]
    no_trait = [Name(word, "", whole_only=True) for word in words("line-no-trait")]
    items = [Name(name, str(record.id)) for name, record in _options.rewards_of(ctx, character)]
    return Lexicon((*traits, *no_trait), tuple(items), rule_words=("pump",))


async def _perform(ctx: Context, characters: Sequence[RisusCharacter], line: Line) -> None:
    character = characters[0]
    table = table_of(ctx)
    declared = Picker(
        character=character.id,
        purpose="check",
        difficulty=advised(ctx, line.difficulty),
        pump=line.pump,
        bonus=line.plus - line.minus,
        items=tuple(map(int, line.assets)),
        note=line.note,
        secret=line.secret,
    )
    roll_check(table, requests.as_answer(table, declared), declared.choice(line.subject or None))


ROLL_LINES = RollLines[Sheet](_lexicon, _perform)
