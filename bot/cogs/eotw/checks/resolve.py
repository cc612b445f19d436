"""From one character's finished plan to a rolled test."""

from dataclasses import replace

from bot.cogs.eotw import turns
from bot.cogs.eotw.checks import weapons
from bot.cogs.eotw.documents import (
    CanCheckWounds,
    EotwCharacter,
    EotwTable,
    Helper,
    HelpWanted,
    Plan,
    rules_of,
)
from bot.cogs.eotw.results import TestRolled
from bot.cogs.fights import fights
from bot.cogs.requests import roll_requests
from bot.errors import Refusal
from bot.phrases import phrase
from bot.rules.eotw import editing, pools, purposes, stress
from bot.rules.eotw import fights as fight_rules
from bot.rules.eotw.pools import Attempt, Pool
from bot.rules.eotw.sheet import Gear
from bot.table import participants
from bot.table.action_log import proxy_marks
from bot.table.announcements import publish
from bot.table.events import Mark
from bot.table.table import names_of
from bot.ui.cards import Button, Offer


def helpers_of(table: EotwTable, plan: Plan) -> list[EotwCharacter]:
    helping = (record.value.character for record in table.tx.all(Helper) if record.value.help == plan.help)
    return [
        helper for helper in table.among(dict.fromkeys([*plan.helpers, *helping])) if helper.sheet.can_act
    ]


def cling_button(character: EotwCharacter) -> Button:
    category = stress.clinging_in(character.sheet)
    return Button(phrase("button-cling"), "eotw.cling", character.id, category, "danger")


def require_allowed(table: EotwTable, plan: Plan) -> None:
    character = table.require(plan.character)
    if character.sheet.is_clinging and plan.purpose != "cling":
        raise Offer("eotw-unable-clinging", [cling_button(character)], who=character.sheet.name)
    purposes.require_allowed(character.sheet, plan.purpose, plan.stat)


def pool_of(table: EotwTable, plan: Plan) -> Pool:
    assert plan.stat is not None
    require_allowed(table, plan)
    sheet = table.require(plan.character).sheet
    using = sheet.assets_among(plan.using + plan.weapons)
    attempt = Attempt(plan.difficulty, plan.plus, plan.minus, plan.push, len(helpers_of(table, plan)), using)
    return pools.pool_for(sheet.value(plan.stat), attempt, rules_of(table.ctx).pool)


def _weapon_of(table: EotwTable, plan: Plan) -> Gear | None:
    return next(iter(weapons.named(table.require(plan.character).sheet, plan)), None)


def damage_of(table: EotwTable, plan: Plan) -> int:
    return fight_rules.weapon_damage(table.require(plan.character).sheet, _weapon_of(table, plan))


def spent_by(table: EotwTable, plan: Plan) -> tuple[int, ...]:
    """The indexes of the equipment that it takes a use from. An empty piece is refused."""
    sheet, ids = table.require(plan.character).sheet, plan.using + plan.weapons
    spent = tuple(
        index for index, gear in enumerate(sheet.equipment) if gear.id in ids and gear.uses is not None
    )
    editing.require_uses(sheet, spent)
    return spent


def roll(table: EotwTable, plan: Plan) -> None:
    ctx, character = table.ctx, table.require(plan.character)
    target = table.require(plan.target) if plan.purpose == "attack" else None
    if target == character:
        raise Refusal("attacks-self", who=character.name)
    if target:
        fight_rules.require_target(target.sheet)
    pool, helpers = pool_of(table, plan), helpers_of(table, plan)
    spent, weapon = spent_by(table, plan), _weapon_of(table, plan)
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
        marks += turns.take(table, [character], fight.id)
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
        weapon=weapon.name if weapon else "",
        plan=replace(plan, help=0, note="") if is_own_action or plan.part else None,
        note=plan.note,
        marks=marks,
    )
    subjects = [character, *helpers, *filter(None, [target])]
    card = f"help {plan.help}" if plan.help else ""
    publish(ctx, event.apply(ctx), subjects, secret=plan.secret, card=card, also=[fight.id] if fight else [])


def end_wound_check(table: EotwTable, character: EotwCharacter) -> None:
    """A test ends their chance to check wounds."""
    for record in table.ctx.about(CanCheckWounds, character.id):
        record.remove()


def close_help(table: EotwTable, help_id: int) -> None:
    table.pending(HelpWanted, help_id).remove()
    for helper in table.tx.all(Helper):
        if helper.value.help == help_id:
            helper.remove()
