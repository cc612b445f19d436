"""The private picker behind every roll that names no trait. It only fills in a declaration."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from bot import limits
from bot.cogs.fights.attackers import second_action_line, spread_lines, target_options
from bot.cogs.risus import attacks, defaults, efforts, teams
from bot.cogs.risus.documents import Attack, Declaration, RisusCharacter, RisusTable, rules_of, table_of
from bot.cogs.risus.results import CheckRolled
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import press
from bot.phrases import Phrase, Text, joined, phrase
from bot.rules.hordes import spread
from bot.rules.risus import checks, fights
from bot.rules.risus.checks import Pool
from bot.storage.documents import Record
from bot.table import participants
from bot.table.context import Context
from bot.table.groups import grouped_names
from bot.table.pickers import open_picker, pressed_picker, say_form
from bot.table.table import names_of
from bot.ui.cards import MENU_PAGE, Button, Card, Menu, Option, Style, fingerprint
from bot.ui.formatting import moved, note_line, percent, small

DIFFICULTIES = range(1, 6)


class Pickers(Cog):
    @press("risus.picker", reads=True)
    async def turn_page(self, ctx: Context) -> None:
        table = table_of(ctx)
        _show(table, *pressed_picker(table, Declaration))

    @press("risus.picker.set")
    async def set(self, ctx: Context) -> None:
        """Any menu or button on the picker but a trait."""
        table = table_of(ctx)
        record, character = pressed_picker(table, Declaration)
        picker, values = record.value, ctx.press.values
        match ctx.press.arg:
            case "targets":
                ticked = (
                    ctx.press.ticked(_target_options(table, picker)) if picker.purpose == "attack" else values
                )
                record.value = replace(picker, targets=tuple(map(int, ticked)))
            case "difficulty":
                chosen = replace(picker, difficulty=int(values[0]) or None)
                record.value = await defaults.with_defaults(table, chosen)
            case "pump":
                record.value = replace(picker, pump=int(values[0]))
            case "items":
                items = ctx.press.ticked(_item_options(table, picker, character))
                record.value = replace(picker, items=tuple(map(int, items)))
            case "team":
                record.value = teams.teamed_up(table, picker)
        _show(table, record, character)

    @press("risus.picker.say", reads=True)
    async def open_line(self, ctx: Context) -> None:
        """Say: a form for the character's line."""
        record, _ = pressed_picker(table_of(ctx), Declaration)
        ctx.open(say_form("risus.picker.say", record.id, record.value.note))

    @press("risus.picker.say.save")
    async def set_line(self, ctx: Context) -> None:
        table = table_of(ctx)
        record, character = pressed_picker(table, Declaration)
        record.value = replace(record.value, note=limits.note(ctx.press.fields.get("note")))
        _show(table, record, character)


async def offer(table: RisusTable, declared: Declaration) -> None:
    declared = await _as_last_time(table, await defaults.with_defaults(table, declared))
    if declared.purpose in ("attack", "heal") and not declared.targets:
        if not (candidates := defaults.candidates(table, declared)):
            raise Refusal("no-targets")
        is_plain = len(candidates) == 1 and defaults.default_candidates(table, declared)
        only = (candidates[0].id,) if is_plain else ()
        declared = replace(declared, targets=only or await defaults.last_targets(table, declared))
    _show(table, open_picker(table, declared), table.require(declared.character))


async def _as_last_time(table: RisusTable, declared: Declaration) -> Declaration:
    """With the trait and the difficulty of the last such roll suggested."""
    if (last := await defaults.last_time(table, declared)) is None:
        return declared
    roll, share = last
    if isinstance(roll, CheckRolled) and declared.may_set_difficulty:
        declared = replace(declared, difficulty=declared.difficulty or roll.difficulty)
    return replace(declared, last_trait=roll.shares[share].roll.pool.trait)


def picked(table: RisusTable) -> tuple[Declaration, str | None]:
    """With the trait that was tapped. It uses the picker up, so a double tap counts once."""
    record, character = pressed_picker(table, Declaration)
    declared, tapped = record.value, table.ctx.press.arg
    trait = next((trait.name for trait in character.sheet.traits if fingerprint(trait.name) == tapped), None)
    if trait is None and tapped != "none":
        raise Refusal("sheet-changed", who=character.name)
    record.remove()
    return declared, trait


def _show(table: RisusTable, record: Record[Declaration], character: RisusCharacter) -> None:
    declared = record.value
    title = _title(table, declared, character)
    pager, menus = Button("", "risus.picker", record.id), _menus(table, record, character)
    if declared.purpose in ("attack", "heal") and not declared.targets:
        table.ctx.reply_private(Card(title, rows=menus[:1], pager=pager))
        return
    pools, problem = possible_pools(table, declared, character)
    if problem and not pools and not record.stored:
        raise Refusal.saying(problem)
    opposed = _opposing_pool(table, declared)
    buttons = [_trait_button(table, record, pool, _chance(declared, pool, opposed)) for pool in pools]
    if declared.request and declared.purpose == "check" and not declared.secret:
        buttons.append(Button(phrase("button-team-up"), "risus.picker.set", record.id, "team"))
    if declared.purpose == "defend" and not (declared.pump or declared.items):
        buttons.append(Button(phrase("button-defend-for-me"), "risus.defend.always", record.id))
    if declared.may_say:
        buttons.append(Button(phrase("button-say"), "risus.picker.say", record.id))
    lines = [
        note_line(declared.note),
        *_turn_lines(table, declared, character),
        *_stakes(table, declared, character, pools),
        small(phrase("risus-tap-a-trait"), _chance_caption(declared, opposed)) if pools else problem,
    ]
    table.ctx.reply_private(Card(title, lines, [*menus, buttons], pager=pager))


def _turn_lines(table: RisusTable, declared: Declaration, character: RisusCharacter) -> list[Text | None]:
    if declared.purpose not in ("attack", "heal"):
        return []
    group, targets = table.among(declared.group), table.among(declared.targets)
    return [*spread_lines(targets, spread(group, targets)), second_action_line(table, group or [character])]


def _attackers_faced(
    table: RisusTable, declared: Declaration, character: RisusCharacter
) -> list[RisusCharacter]:
    attack = table.tx.get(Attack, declared.about) if declared.purpose == "defend" else None
    return attacks.attackers_of(table, attack.value, against=character) if attack else []


def _title(table: RisusTable, declared: Declaration, character: RisusCharacter) -> Text:
    if attackers := _attackers_faced(table, declared, character):
        return phrase("risus-defends-against", who=character.name, attacker=grouped_names(attackers))
    who = grouped_names(table.among(declared.group)) or character.name
    if targets := names_of(table.among(declared.targets[: len(declared.group) or None])):
        attack = "risus-group-attacks" if len(declared.group) > 1 else "attacks"
        key = "risus-tends" if declared.purpose == "heal" else attack
        return phrase(key, who=who, targets=targets)
    return joined(who, phrase(f"risus-purpose-{declared.purpose}"))


def _menus(table: RisusTable, record: Record[Declaration], character: RisusCharacter) -> list[Menu]:
    declared = record.value

    def menu(key: str, setting: str, options: list[Option], least: int = 1, most: int = 1) -> Menu:
        return Menu(phrase(key), "risus.picker.set", options, record.id, setting, least, most)

    targets, items = _target_options(table, declared), _item_options(table, declared, character)
    has_a_choice = len(targets) > 1 or not any(target.chosen for target in targets)
    return [
        menu(
            "pick-target",
            "targets",
            targets if has_a_choice else [],
            most=limits.GROUP if declared.purpose == "attack" else 1,
        ),
        menu("risus-pick-difficulty", "difficulty", _difficulty_options(declared)),
        menu("risus-pick-pump", "pump", _pump_options(declared, character)),
        menu("risus-pick-items", "items", items, least=0, most=len(items)),
    ]


def _target_options(table: RisusTable, declared: Declaration) -> list[Option]:
    possible = defaults.candidates(table, declared) if declared.purpose in ("attack", "heal") else []
    return target_options(table, possible, declared.targets)


def _difficulty_options(declared: Declaration) -> list[Option]:
    if not declared.may_set_difficulty:
        return []
    levels = sorted({*DIFFICULTIES, declared.difficulty or checks.USUAL_DIFFICULTY})
    options = [Option(phrase("difficulty", difficulty=n), str(n), n == declared.difficulty) for n in levels]
    return [Option(phrase("risus-no-difficulty"), "0"), *options]


def _pump_options(declared: Declaration, character: RisusCharacter) -> list[Option]:
    most = max([declared.pump, *(trait.current - 1 for trait in character.sheet.traits)])
    pumps = range(min(most + 1, MENU_PAGE)) if most else ()
    return [Option(phrase("risus-pump-by", dice=n), str(n), 0 < n == declared.pump) for n in pumps]


def _item_options(table: RisusTable, declared: Declaration, character: RisusCharacter) -> list[Option]:
    return [
        Option(efforts.item_summary(name, record.value.item), str(record.id), record.id in declared.items)
        for name, record in efforts.usable_rewards(table.ctx, character, rerolls=False)
    ]


def possible_pools(
    table: RisusTable, declared: Declaration, character: RisusCharacter
) -> tuple[list[Pool], Phrase | None]:
    """One for each trait that can be rolled as declared, and why the first that cannot is left out."""
    pools, problem = [], None
    targets = 1 if declared.group else max(1, len(declared.targets))
    for trait in [*(trait.name for trait in character.sheet.usable), None]:
        try:
            pools.append(efforts.pool_of(table, declared.choice(trait), declared.purpose, targets=targets))
        except Refusal as refusal:
            problem = problem or refusal.phrase
    return pools, problem


def _pool_sizes(table: RisusTable, declared: Declaration, pool: Pool) -> set[int]:
    """Of each who would roll: a group's members may have lost different numbers of dice."""
    sizes = {pool.size}
    for member in table.among(declared.group[1:]):
        effort = checks.Effort(fights.attacking_trait(member.sheet, pool.trait), bonus=declared.bonus)
        with suppress(Refusal):
            sizes.add(checks.pool_for(member.sheet, effort).size)
    return sizes


def _trait_button(
    table: RisusTable, record: Record[Declaration], pool: Pool, chance: Fraction | None
) -> Button:
    declared, what = record.value, pool.trait or phrase("risus-no-trait")
    label: Text
    if len(sizes := _pool_sizes(table, declared, pool)) > 1:
        label = phrase("part-first", what=what, dice=f"{min(sizes)}–{max(sizes)}")
    else:
        dice = phrase("part-first", what=what, dice=pool.size)
        label = joined(dice, None if chance is None else percent(chance))
    suggested = pool.trait is not None and declared.last_trait in (None, pool.trait)
    style: Style = "primary" if suggested else "plain"
    token = fingerprint(pool.trait) if pool.trait else "none"
    return Button(label, f"risus.pick.{declared.purpose}", record.id, token, style)


def _stakes(
    table: RisusTable, declared: Declaration, character: RisusCharacter, pools: list[Pool]
) -> list[Text]:
    """What a pump would leave, and with which traits one hit would put them out."""
    after_pump = {pool.trait: checks.pay_pump(character.sheet, pool) for pool in pools if pool.trait}
    lines: list[Text] = []
    if declared.pump:
        sheet = character.sheet
        left = (
            moved(name, sheet.trait(name).current, paid.trait(name).current)
            for name, paid in after_pump.items()
        )
        lines.append(phrase("risus-pump-leaves", traits=tuple(left)))
    rules = rules_of(table.ctx)
    exposed = declared.purpose == "defend" or (declared.pump and participants.fight_here(table.ctx))
    fatal = tuple(name for name, paid in after_pump.items() if fights.hit_puts_out(paid, name, rules))
    if exposed and fatal:
        lines.append(phrase("risus-one-more-hit", traits=fatal))
    faced = len(_attackers_faced(table, declared, character))
    at_risk = tuple(
        name
        for name, paid in after_pump.items()
        if faced > 1 and name not in fatal and fights.hit_puts_out(paid, name, rules, hits=faced)
    )
    return [*lines, phrase("risus-several-hits", attacks=faced, traits=at_risk)] if at_risk else lines


def _opposing_pool(table: RisusTable, declared: Declaration) -> Pool | None:
    """The other side's dice, where they are settled and the presser may know them."""
    with suppress(Refusal):
        if declared.purpose == "defend":
            attack = table.pending(Attack, declared.about).value
            if table.sees(table.require(attack.attacker.character)):
                return attacks.attack_pool(table, attack)
        elif declared.purpose == "attack" and len(declared.targets) == 1:
            target = table.require(declared.targets[0])
            if table.sees(target) and (defense := attacks.unasked_defense(table, target)):
                return efforts.pool_of(table, defense)
    return None


def _chance(declared: Declaration, pool: Pool, opposed: Pool | None) -> Fraction | None:
    match declared.purpose:
        case "attack":
            return checks.hit_chance([pool], opposed) if opposed else None
        case "defend":
            return 1 - checks.hit_chance([opposed], pool) if opposed else None
        case "check" | "lead":
            return checks.check_chance([pool], declared.difficulty or checks.USUAL_DIFFICULTY)
    return checks.check_chance([pool], 1)


def _chance_caption(declared: Declaration, opposed: Pool | None) -> Text | None:
    match declared.purpose:
        case "attack" | "defend":
            return phrase("risus-chance-against", dice=opposed.size) if opposed else None
        case "check" | "lead":
            return phrase("risus-chance-at", difficulty=declared.difficulty or checks.USUAL_DIFFICULTY)
    return phrase("risus-chance-of-one")
