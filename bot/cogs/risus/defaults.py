"""What a declaration means where it says nothing. It is the same by every route."""

from dataclasses import replace

from bot import limits
from bot.cogs.fights.attackers import possible_targets
from bot.cogs.fights.fights import within_reach
from bot.cogs.requests import roll_requests
from bot.cogs.risus.documents import Declaration, Fight, RequestedCheck, RisusCharacter, RisusTable
from bot.cogs.risus.results import RisusRoll
from bot.rules.risus import checks
from bot.storage.documents import Record
from bot.table import repeats


async def with_defaults(table: RisusTable, declared: Declaration) -> Declaration:
    """An attack or a heal still has no target if none is plain."""
    if declared.may_set_difficulty:
        checks.checked_difficulty(declared.difficulty)
        return as_answer(table, declared)
    if declared.purpose == "attack" and not declared.targets:
        return replace(declared, targets=await last_targets(table, declared) or _plain_foes(table, declared))
    if declared.purpose == "heal" and not declared.targets:
        hurt = hurt_allies(table, declared)
        return replace(declared, targets=(hurt[0].id,) if len(hurt) == 1 else ())
    return declared


def as_answer(table: RisusTable, declared: Declaration) -> Declaration:
    """On the terms of the newest request that it fits: one of its difficulty, or any if it has none."""

    def fits(asked: RequestedCheck) -> bool:
        in_the_open_if_a_team = declared.purpose == "check" or not asked.secret
        return declared.difficulty in (None, asked.difficulty) and in_the_open_if_a_team

    part = roll_requests.waiting_for(table, RequestedCheck, declared.character, fits, secret=declared.secret)
    return answering(declared, part) if part else declared


def answering(declared: Declaration, part: Record[RequestedCheck]) -> Declaration:
    return replace(
        declared,
        about=part.id if declared.purpose == "check" else 0,
        request=part.value.request,
        difficulty=part.value.difficulty,
        note=declared.note or part.value.note,
        secret=part.value.secret,
    )


def candidates(table: RisusTable, declared: Declaration) -> list[RisusCharacter]:
    """The likelier side first: a healer's own, and an attacker's foes."""
    character = table.require(declared.character)
    if declared.purpose == "heal":
        return sorted(within_reach(table, character), key=lambda other: other.side != character.side)
    return possible_targets(table, character, declared.group, lambda sheet: sheet.can_fight)


def default_candidates(table: RisusTable, declared: Declaration) -> list[RisusCharacter]:
    """Someone outside the fight is a target only when chosen."""
    return table.in_same_fight(candidates(table, declared), table.require(declared.character))


def foes(table: RisusTable, declared: Declaration) -> list[RisusCharacter]:
    side = table.require(declared.character).side
    return [each for each in default_candidates(table, declared) if each.side != side]


def _plain_foes(table: RisusTable, declared: Declaration) -> tuple[int, ...]:
    """The only one; or for a group, as many as it can reach."""
    ids = tuple(each.id for each in foes(table, declared))
    if declared.group:
        return ids[: min(len(declared.group), limits.GROUP)]
    return ids if len(ids) == 1 else ()


def hurt_allies(table: RisusTable, declared: Declaration) -> list[RisusCharacter]:
    side = table.require(declared.character).side
    allies = (each for each in default_candidates(table, declared) if each.side == side)
    return [each for each in allies if any(trait.damage for trait in each.sheet.traits)]


async def last_time(table: RisusTable, declared: Declaration) -> tuple[RisusRoll, int] | None:
    """The character's last roll of the same kind, and which share of it was theirs."""
    for roll in await repeats.recent_rolls(table, table.require(declared.character), RisusRoll):
        for index, share in enumerate(roll.shares):
            if share.character == declared.character and roll.purpose_of(index) == declared.purpose:
                return roll, index
    return None


async def last_targets(table: RisusTable, declared: Declaration) -> tuple[int, ...]:
    """Of someone who acts alone, and as they are now: another of a group takes the place of one who fell."""
    if declared.purpose == "attack" and not table.tx.all(Fight):
        return ()  # The last attack was in a fight that is over.
    roll, share = await last_time(table, declared) or (None, 0)
    earlier = roll.targets() if roll and share == 0 and not declared.group else ()
    return tuple(each.id for each in table.successors(earlier, default_candidates(table, declared)))
