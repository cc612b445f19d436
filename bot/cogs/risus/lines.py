"""A typed line as a declaration. What it leaves open, and has no default, is asked."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cogs.fights.attackers import able_attackers
from bot.cogs.risus import attacks, defaults, efforts, picker, teams
from bot.cogs.risus.actions import carry_out
from bot.cogs.risus.documents import Declaration, RisusCharacter, RisusTable, table_of
from bot.cogs.rolls.roll_lines import RollLines, Unclear
from bot.errors import Refusal
from bot.phrases import Text, phrase
from bot.reading.lines import Lexicon, Line, Name
from bot.reading.vocabulary import words
from bot.rules.risus.checks import Pool
from bot.rules.risus.sheet import Sheet
from bot.table import groups
from bot.table.context import Context
from bot.table.read_context import ReadContext

NO_TRAIT = ""  # As a line's subject.


def _lexicon(ctx: ReadContext, character: RisusCharacter) -> Lexicon:
    traits = [Name(trait.name, trait.name) for trait in character.sheet.traits]
    no_trait = [Name(word, NO_TRAIT, whole_only=True) for word in words("line-no-trait")]
    items = [Name(name, str(record.id)) for name, record in efforts.rewards_of(ctx, character)]
    actions = ("attack", "defend", "heal", "help")
    return Lexicon((*traits, *no_trait), tuple(items), actions, rule_words=("pump",))


async def _perform(ctx: Context, characters: Sequence[RisusCharacter], line: Line) -> None:
    table = table_of(ctx)
    if line.helpers:
        raise _without_helpers(table, line)
    line = replace(line, action=line.action or _implied_action(table, characters, line))
    _require_consistent(line)
    declared = replace(
        await _aim(table, characters, line),
        pump=line.pump,
        bonus=line.plus - line.minus,
        items=tuple(map(int, line.assets)),
        note=line.note,
        secret=line.secret,
    )
    subject = _only_subject(table, declared, line) if line.subject is None else line.subject
    await carry_out(table, declared, subject or None)


def _is_attacked(ctx: Context, character: RisusCharacter) -> bool:
    return bool(attacks.awaiting(table_of(ctx), character))


ROLL_LINES = RollLines[Sheet](_lexicon, _perform, _is_attacked)


def _without_helpers(table: RisusTable, line: Line) -> Unclear:
    """Helpers roll for themselves, in a team."""
    has_team = any(teams.open_to(table, each) for each in table.group(", ".join(line.helpers)))
    question = phrase("line-ask-action") if has_team else phrase("risus-line-no-team", who=line.helpers)
    return Unclear(question, [(phrase("line-without", what=line.helpers), replace(line, helpers=()))])


def _implied_action(table: RisusTable, characters: Sequence[RisusCharacter], line: Line) -> str:
    could_defend = line.difficulty is None and not line.secret
    is_attacked = any(_is_attacked(table.ctx, each) for each in characters)
    return "defend" if could_defend and is_attacked else "check"


def _require_consistent(line: Line) -> None:
    """Only a check has a difficulty of its own, and a roll that others take part in cannot be secret."""
    action = phrase(f"line-action-{line.action}")
    if line.secret and line.action in ("attack", "defend", "help"):
        in_the_open = (action, replace(line, secret=False))
        raise Unclear(phrase("risus-line-not-secret"), [in_the_open, _just_a_check(line)])
    if line.difficulty is not None and line.action in ("attack", "defend", "heal"):
        without = (action, replace(line, difficulty=None))
        raise Unclear(phrase("risus-line-no-difficulty"), [without, _just_a_check(line)])


def _just_a_check(line: Line) -> tuple[Text, Line]:
    return phrase("line-action-check"), replace(line, action="check", targets=())


async def _aim(table: RisusTable, characters: Sequence[RisusCharacter], line: Line) -> Declaration:
    """Who acts, to what end, and on whom."""
    if line.action == "attack":
        return await _attack(table, characters, line)
    if line.action == "defend":
        return _defense(table, characters, line)
    if len(characters) > 1:
        raise Refusal("name-one-at-a-time", typed=groups.grouped_names(characters))
    if line.action == "heal":
        return await _heal(table, characters[0], line)
    if line.action == "help":
        return _help(table, characters[0], line)
    return Declaration(character=characters[0].id, purpose="check", difficulty=line.difficulty)


async def _attack(table: RisusTable, characters: Sequence[RisusCharacter], line: Line) -> Declaration:
    attackers = able_attackers(table, characters, lambda sheet: sheet.can_fight)
    declared = attacks.aimed(table, attackers, ", ".join(line.targets), as_group=len(characters) > 1)
    declared = await defaults.with_defaults(table, declared)
    if declared.targets:
        return declared
    possible = defaults.foes(table, declared) or defaults.candidates(table, declared)
    raise _whom("risus-line-attacks-whom", [name for name, _ in groups.groups(possible)], line)


async def _heal(table: RisusTable, healer: RisusCharacter, line: Line) -> Declaration:
    named = _named(table, line)
    declared = Declaration(character=healer.id, purpose="heal", targets=tuple(each.id for each in named))
    declared = await defaults.with_defaults(table, declared)
    if len(declared.targets) == 1:
        return declared
    possible = named or defaults.hurt_allies(table, declared) or defaults.candidates(table, declared)
    raise _whom("risus-line-heals-whom", [each.name for each in possible], line)


def _defense(table: RisusTable, characters: Sequence[RisusCharacter], line: Line) -> Declaration:
    """Against the oldest attack by someone whom the line names, or else the oldest of all."""
    waiting = sorted(
        (attack for each in characters for attack in attacks.awaiting(table, each)), key=lambda a: a.id
    )
    if not waiting:
        question = phrase("risus-line-no-attack-waits", who=groups.grouped_names(characters))
        raise Unclear(question, [_just_a_check(line)])
    named = {each.id for each in _named(table, line)}
    attack = next((each for each in waiting if named.intersection(each.value.attackers)), waiting[0])
    ids = tuple(each.id for each in attacks.awaited_in(table, attack.value) if each in characters)
    return Declaration(character=ids[0], purpose="defend", about=attack.id, group=ids if len(ids) > 1 else ())


def _help(table: RisusTable, helper: RisusCharacter, line: Line) -> Declaration:
    """The open team; of several, the one with someone whom the line names."""
    members = {team: teams.members_of(table, team) for team in teams.open_to(table, helper)}
    others = [team for team in members if members[team][0] != helper]
    if not others:
        raise Unclear(phrase("risus-line-no-team", who=helper.name), [_just_a_check(line)])
    named = _named(table, line)
    led = [team for team in others if members[team][0] in named]
    joined = [team for team in others if any(member in named for member in members[team])]
    meant = led or joined or others
    leaders = list(dict.fromkeys(members[team][0].name for team in meant))
    if len(leaders) > 1 or (named and not joined):
        raise _whom("risus-line-helps-whom", leaders, line)
    return teams.joining(table, helper, meant[0])


def _named(table: RisusTable, line: Line) -> list[RisusCharacter]:
    return table.group(", ".join(line.targets)) if line.targets else []


def _whom(question: str, options: Sequence[str], line: Line) -> Refusal:
    if not options:
        return Refusal("no-targets")
    answers = [(name, replace(line, targets=(name,))) for name in options]
    return Unclear(phrase(question), answers)


def _only_subject(table: RisusTable, declared: Declaration, line: Line) -> str:
    """The trait of someone who has no other. A check is always asked about, as that one may not fit."""
    character = table.require(declared.character)
    if len(character.sheet.usable) == 1 and declared.purpose != "check":
        return character.sheet.usable[0].name
    pools, problem = picker.possible_pools(table, declared, character)
    if problem and not pools:
        raise Refusal.saying(problem)
    options = [(_label(pool), replace(line, subject=pool.trait or NO_TRAIT)) for pool in pools]
    raise Unclear(phrase("risus-line-which-trait"), options)


def _label(pool: Pool) -> Text:
    return phrase("part-first", what=pool.trait or phrase("risus-no-trait"), dice=pool.size)
