"""From a plan to a rolled test. Typed commands, the builder and every button end here."""

from dataclasses import replace

from bot.cogs.eotw import _turns
from bot.cogs.eotw._documents import (
    CanCheckWounds,
    EotwCharacter,
    EotwTable,
    Helper,
    HelpWanted,
    Plan,
    RequestedTest,
    rules_of,
)
from bot.cogs.eotw._results import TestRolled, Uncounted
from bot.cogs.fights import fights
from bot.cogs.requests import roll_requests
from bot.errors import Refusal
from bot.phrases import phrase
from bot.rules.eotw import editing, pools, purposes, stress
from bot.rules.eotw import fights as fight_rules
from bot.rules.eotw.pools import Attempt, Pool
from bot.rules.eotw.sheet import category_of
from bot.table import participants
from bot.table.action_log import proxy_marks
from bot.table.announcements import publish
from bot.table.events import Mark
from bot.table.table import names_of
from bot.ui.cards import Button, Offer


def helpers_of(table: EotwTable, plan: Plan) -> list[EotwCharacter]:
    helping = (record.value.character for record in table.tx.all(Helper) if record.value.help == plan.help)
    return [helper for helper in table.among(helping) if helper.sheet.can_act]


def cling_button(character: EotwCharacter) -> Button:
    category = stress.clinging_in(character.sheet)
    return Button(phrase("button-cling"), "eotw.cling", character.id, category, "danger")


def pool_of(table: EotwTable, plan: Plan) -> Pool:
    assert plan.stat is not None
    sheet = table.require(plan.character).sheet
    if sheet.is_clinging and plan.purpose != "cling":
        raise Offer("eotw-cling-first", [cling_button(table.require(plan.character))], who=sheet.name)
    purposes.require_allowed(sheet, plan.purpose, plan.stat)
    using = sheet.assets_among(plan.using + plan.weapons)
    attempt = Attempt(plan.difficulty, plan.plus, plan.minus, plan.push, len(helpers_of(table, plan)), using)
    return pools.pool_for(sheet.value(plan.stat), attempt, rules_of(table.ctx).pool)


def damage_of(table: EotwTable, plan: Plan) -> int:
    sheet = table.require(plan.character).sheet
    weapon = next((gear for gear in sheet.equipment if gear.id in plan.weapons), None)
    return fight_rules.weapon_damage(sheet, weapon, sheet.assets_among(plan.using))


def spent_by(table: EotwTable, plan: Plan) -> tuple[int, ...]:
    """The indexes of the equipment that it takes a use from. An empty piece is refused."""
    sheet, ids = table.require(plan.character).sheet, plan.using + plan.weapons
    spent = tuple(
        index for index, gear in enumerate(sheet.equipment) if gear.id in ids and gear.uses is not None
    )
    editing.require_uses(sheet, spent)
    return spent


def _weapon_name(table: EotwTable, plan: Plan) -> str:
    sheet = table.require(plan.character).sheet
    in_use = (gear for gear in sheet.equipment if gear.id in plan.using + plan.weapons)
    damage = damage_of(table, plan)
    return next((gear.name for gear in in_use if gear.damage == damage), "")


def uncounted(table: EotwTable, plan: Plan) -> Uncounted:
    """An NPC's sheet is not for players to see, so nothing is told of it."""
    character = table.require(plan.character)
    if plan.purpose != "attack" or plan.stat is None or plan.group or character.npc:
        return Uncounted()
    sheet, category = character.sheet, category_of(plan.stat)
    is_unarmed = category == "physical" and not damage_of(table, plan)
    weapon = fight_rules.best_weapon(sheet) if is_unarmed else None
    traumas = [trauma for trauma in sheet.traumas_in(category) if trauma.id not in plan.using]
    return Uncounted(weapon.name if weapon else "", len(traumas))


def roll(table: EotwTable, plan: Plan) -> None:
    ctx, character = table.ctx, table.require(plan.character)
    target = table.require(plan.target) if plan.purpose == "attack" else None
    if target == character:
        raise Refusal("attacks-self", who=character.name)
    if target:
        fight_rules.require_target(target.sheet)
    pool, helpers = pool_of(table, plan), helpers_of(table, plan)
    spent = spent_by(table, plan)
    roll_requests.answer(table, plan.part)
    if plan.help:
        close_help(table, plan.help)
    end_wound_check(table, character)
    marks: tuple[Mark, ...] = proxy_marks(ctx, character)
    is_own_action = purposes.is_own_action(plan.purpose, requested=bool(plan.part))
    is_turn = is_own_action and not plan.secret  # A secret test must not show on the board.
    if is_turn and target:
        fights.bring_in(table, [character, target])
    fight = participants.fight_of(ctx, character.id) if is_turn else None
    if fight:
        marks += _turns.take(table, [character], fight.id)
    event = TestRolled(
        character=character.id,
        name=character.name,
        stat=plan.stat,
        roll=pools.roll(pool, ctx.d6),
        purpose=plan.purpose,
        helpers=names_of(helpers),
        target=target.id if target else 0,
        target_name=target.name if target else "",
        damage=damage_of(table, plan) if target else 0,
        trauma=plan.trauma,
        spent=spent,
        npc=character.is_enemy,
        target_npc=bool(target and target.is_enemy),
        weapon=_weapon_name(table, plan) if target else "",
        uncounted=uncounted(table, plan),
        plan=replace(plan, help=0, note="") if is_own_action else None,
        note=plan.note,
        marks=marks,
    )
    subjects = [character, *helpers, *filter(None, [target])]
    card = f"help {plan.help}" if plan.help else ""
    publish(ctx, event.apply(ctx), subjects, secret=plan.secret, card=card, also=[fight.id] if fight else [])


def end_wound_check(table: EotwTable, character: EotwCharacter) -> None:
    """A test ends their chance to check wounds."""
    for record in table.tx.all(CanCheckWounds):
        if record.value.character == character.id:
            record.remove()


def close_help(table: EotwTable, help_id: int) -> None:
    table.pending(HelpWanted, help_id).remove()
    for helper in table.tx.all(Helper):
        if helper.value.help == help_id:
            helper.remove()


def as_answer(table: EotwTable, plan: Plan, *, any_difficulty: bool = False) -> Plan:
    """On the terms of the oldest request for its characteristic and difficulty, if one waits."""

    def fits(asked: RequestedTest) -> bool:
        return asked.stat == plan.stat and (any_difficulty or asked.difficulty == plan.difficulty)

    if plan.part or plan.purpose != "test":
        return plan
    part = roll_requests.waiting_for(table, RequestedTest, plan.character, fits, secret=plan.secret)
    if part is None:
        return plan
    asked = part.value
    return replace(
        plan, part=part.id, difficulty=asked.difficulty, note=plan.note or asked.note, secret=asked.secret
    )
