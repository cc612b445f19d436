"""What a typed line can say in this game, and the plan that it fills in."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot import i18n
from bot.cogs.eotw import _labels, modifiers
from bot.cogs.eotw.checks import aiming, declarations, helping, weapons
from bot.cogs.eotw.documents import EotwCharacter, EotwTable, Plan, table_of
from bot.cogs.eotw.recovery import recovery_plan
from bot.cogs.eotw.stress import cling_plan
from bot.cogs.fights.attackers import named_attackers
from bot.cogs.rolls.roll_lines import RollLines, Unclear
from bot.errors import Refusal
from bot.phrases import phrase
from bot.reading.lines import Lexicon, Line, Name
from bot.reading.vocabulary import words
from bot.rules.eotw import pools
from bot.rules.eotw.fights import SPRINT_STAT
from bot.rules.eotw.sheet import CATEGORIES, STATS, Sheet, Stat, category_of, offensive
from bot.table import groups
from bot.table.context import Context
from bot.table.read_context import ReadContext
from bot.table.table import names_of

_ACTIONS = ("attack", "sprint", "cling", "recover", "help")
_RULE_WORDS = ("push", "unarmed", "helpers")


def lexicon(ctx: ReadContext, character: EotwCharacter) -> Lexicon:
    languages = dict.fromkeys((ctx.language, *i18n.LANGUAGES))
    stats = [Name(i18n.plain(_labels.name_of(stat), each), stat) for each in languages for stat in STATS]
    stats += [Name(short, stat, whole_only=True) for stat in STATS for short in words(stat)]
    return Lexicon(tuple(stats), tuple(modifiers.names_in_lines(ctx, character)), _ACTIONS, _RULE_WORDS)


async def perform(ctx: Context, characters: Sequence[EotwCharacter], line: Line) -> None:
    if line.pump:
        raise Refusal("eotw-line-no-pump")
    table = table_of(ctx)
    actors = _those_who_can(table, characters)
    if line.action == "help":
        _help(table, actors, line)
    elif line.action == "attack":
        plan = _filled_in(table, _attack(table, actors, line), actors, line)
        await declarations.attack(table, plan, partial(_ask_about_attack, line))
    elif len(actors) > 1:
        raise Refusal("eotw-tests-one-at-a-time", example=actors[0].name)
    else:
        plan = _filled_in(table, _test(table, actors[0], line), actors, line)
        await declarations.roll(table, plan, any_difficulty=line.difficulty is None)


def _those_who_can(table: EotwTable, characters: Sequence[EotwCharacter]) -> list[EotwCharacter]:
    if len(characters) == 1:
        return [table.controlled(characters[0])]
    return named_attackers(table, _listed(names_of(characters)), lambda sheet: sheet.can_act)


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names)


def _stat_in(line: Line) -> Stat | None:
    return next((stat for stat in STATS if stat == line.subject), None)


def _filled_in(table: EotwTable, plan: Plan, actors: Sequence[EotwCharacter], line: Line) -> Plan:
    if line.secret and plan.purpose in ("cling", "recover"):
        raise Refusal("eotw-never-secret")
    plan = replace(
        plan,
        difficulty=plan.difficulty if line.difficulty is None else line.difficulty,
        plus=plan.plus + line.plus,
        minus=plan.minus + line.minus,
        push=plan.push or line.push,
        using=plan.using + _assets(plan, actors, line),
        note=line.note or plan.note,
        secret=line.secret,
    )
    if line.unarmed:
        plan = weapons.declining_all(table, plan)
    return declarations.with_helpers(table, plan, _listed(line.helpers))


def _assets(plan: Plan, actors: Sequence[EotwCharacter], line: Line) -> tuple[str, ...]:
    """What a line names on one sheet of a group goes for the others too."""
    holders = [each for each in actors if each.sheet.assets_among(line.assets)]
    if len(holders) != 1:
        return line.assets
    sheet = holders[0].sheet
    healing = sheet.traumas[plan.trauma].id if plan.purpose == "recover" else None  # It adds no die.
    return tuple(id for id in modifiers.counterparts(line.assets, sheet, actors) if id != healing)


def _test(table: EotwTable, character: EotwCharacter, line: Line) -> Plan:
    stat = _stat_in(line)
    if line.action == "cling":
        return cling_plan(table, character)
    if line.action == "recover":
        named = (index for index, each in enumerate(character.sheet.traumas) if each.id in line.assets)
        return recovery_plan(table, character, next(named, None))
    if line.action == "sprint" and stat not in (None, SPRINT_STAT):
        sprint = (phrase("eotw-purpose-sprint"), replace(line, subject=None))
        test = (_labels.name_of(line.subject or ""), replace(line, action="check"))
        raise Unclear(phrase("eotw-sprint-or-test"), [sprint, test])
    if line.action == "sprint":
        return Plan(character=character.id, purpose="sprint")
    if stat is None:
        options = [(_labels.name_of(each), replace(line, subject=each)) for each in STATS]
        raise Unclear(phrase("eotw-pick-stat"), options)
    return Plan(character=character.id, stat=stat)


def _attack(table: EotwTable, attackers: Sequence[EotwCharacter], line: Line) -> Plan:
    plan = aiming.plan_by(attackers, "attack")
    stat = _stat_in(line)
    if stat in ("willpower", "empathy"):  # Neither attacks, and "will" is more often a plain word.
        options = [(_labels.name_of(each), replace(line, subject=offensive(each))) for each in CATEGORIES]
        raise Unclear(phrase("eotw-which-attack"), options)
    if stat:
        plan = replace(plan, stat=offensive(category_of(stat)))
    if not line.targets:
        return plan
    targets = aiming.named_targets(table, plan, _listed(line.targets))
    if len(targets) > 1 and not plan.group:
        raise _which_target(line, targets)
    return aiming.aimed_at(plan, targets)


def _which_target(line: Line, targets: Sequence[EotwCharacter]) -> Unclear:
    options = [(name, replace(line, targets=(name,))) for name, _ in groups.groups(targets)]
    return Unclear(phrase("eotw-pick-target"), options)


def _ask_about_attack(line: Line, table: EotwTable, plan: Plan) -> None:
    if not aiming.is_aimed(plan) or (doubt := weapons.doubt_in(table, plan)) is None:
        raise _which_target(line, aiming.candidates(table, plan))

    def answer(settled: Plan, *, unarmed: bool) -> Line:
        return replace(line, assets=settled.using + settled.weapons, unarmed=unarmed)

    options = [
        (
            _labels.gear_option(gear.name, gear),
            answer(weapons.settled(table, plan, doubt, gear), unarmed=False),
        )
        for gear in doubt.weapons
    ]
    unarmed = (phrase("button-unarmed"), answer(weapons.unarmed(table, plan), unarmed=True))
    raise Unclear(doubt.question, [*options, unarmed])


def _help(table: EotwTable, helpers: Sequence[EotwCharacter], line: Line) -> None:
    pools.require_able(helpers[0].sheet)
    if not (calls := helping.open_calls(table)):
        raise Refusal("eotw-nobody-asks-for-help")
    if line.targets:
        named = [each.id for each in table.group(_listed(line.targets))]
        if not (calls := [plan for plan in calls if plan.character in named]):
            raise Refusal("eotw-asks-no-help", who=line.targets)
    newest = {plan.character: plan for plan in calls if _free_among(table, plan, helpers)}
    if not newest:
        raise Refusal("eotw-cannot-help")
    if len(newest) > 1:
        options = [(name, replace(line, targets=(name,))) for name in names_of(table.among(newest))]
        raise Unclear(phrase("eotw-help-whom"), options)
    (plan,) = newest.values()
    helping.join(table, plan, _free_among(table, plan, helpers))


def _free_among(table: EotwTable, plan: Plan, helpers: Sequence[EotwCharacter]) -> list[EotwCharacter]:
    return [each for each in helping.free_to_help(table, plan) if each in helpers]


ROLL_LINES = RollLines[Sheet](lexicon, perform)
