"""How the picker looks: every choice as a menu, what is at stake, and a button for each trait."""

from contextlib import suppress
from fractions import Fraction

from bot import limits
from bot.cogs.fights.attackers import second_action_line, spread_lines, target_label
from bot.cogs.fights.fights import within_reach
from bot.cogs.risus import _attack_state, _options
from bot.cogs.risus._documents import Attack, Picker, RisusCharacter, RisusTable, rules_of
from bot.errors import Refusal
from bot.phrases import Phrase, Text, joined, phrase
from bot.rules.hordes import spread
from bot.rules.risus import checks, fights
from bot.rules.risus.checks import Pool
from bot.storage.documents import Record
from bot.table import participants
from bot.table.groups import grouped_names
from bot.table.table import names_of
from bot.ui.cards import MENU_PAGE, Button, Card, Menu, Option, Style, fingerprint
from bot.ui.formatting import moved, note_line, percent, small

_DIFFICULTIES = range(1, 6)


def show(table: RisusTable, record: Record[Picker], character: RisusCharacter) -> None:
    picker = record.value
    title = _title(table, picker, character)
    pager, menus = Button("", "risus.picker", record.id), _menus(table, record, character)
    if picker.purpose in ("attack", "heal") and not picker.targets:
        table.ctx.reply_private(Card(title, rows=menus[:1], pager=pager))
        return
    pools, problem = _pools(table, picker, character)
    if problem and not pools and not record.stored:
        raise Refusal(problem.key, **problem.args)
    opposed = _opposing_pool(table, picker)
    buttons = [_trait_button(table, record, pool, _chance(picker, pool, opposed)) for pool in pools]
    if picker.request and picker.purpose == "check" and not picker.secret:
        buttons.append(Button(phrase("button-team-up"), "risus.picker.set", record.id, "team"))
    if picker.may_say:
        buttons.append(Button(phrase("button-say"), "risus.picker.say", record.id))
    lines = [
        note_line(picker.note),
        *_turn_lines(table, picker, character),
        *_stakes(table, picker, character, pools),
        small(phrase("risus-tap-a-trait"), _chance_caption(picker, opposed)) if pools else problem,
    ]
    table.ctx.reply_private(Card(title, lines, [*menus, buttons], pager=pager))


def _turn_lines(table: RisusTable, picker: Picker, character: RisusCharacter) -> list[Text | None]:
    if picker.purpose not in ("attack", "heal"):
        return []
    group, targets = table.among(picker.group), table.among(picker.targets)
    return [*spread_lines(targets, spread(group, targets)), second_action_line(table, group or [character])]


def _attackers_faced(table: RisusTable, picker: Picker, character: RisusCharacter) -> list[RisusCharacter]:
    attack = table.tx.get(Attack, picker.about) if picker.purpose == "defend" else None
    return _attack_state.attackers_of(table, attack.value, against=character) if attack else []


def _title(table: RisusTable, picker: Picker, character: RisusCharacter) -> Text:
    if attackers := _attackers_faced(table, picker, character):
        return phrase("risus-defends-against", who=character.name, attacker=grouped_names(attackers))
    who = grouped_names(table.among(picker.group)) or character.name
    if targets := names_of(table.among(picker.targets[: len(picker.group) or None])):
        attacks = "risus-group-attacks" if len(picker.group) > 1 else "attacks"
        key = "risus-tends" if picker.purpose == "heal" else attacks
        return phrase(key, who=who, targets=targets)
    return joined(who, phrase(f"risus-purpose-{picker.purpose}"))


def _menus(table: RisusTable, record: Record[Picker], character: RisusCharacter) -> list[Menu]:
    picker = record.value

    def menu(key: str, setting: str, options: list[Option], least: int = 1, most: int = 1) -> Menu:
        return Menu(phrase(key), "risus.picker.set", options, record.id, setting, least, most)

    targets, items = target_options(table, picker), item_options(table, picker, character)
    has_a_choice = len(targets) > 1 or not any(target.chosen for target in targets)
    return [
        menu(
            "pick-target",
            "targets",
            targets if has_a_choice else [],
            most=limits.GROUP if picker.purpose == "attack" else 1,
        ),
        menu("risus-pick-difficulty", "difficulty", _difficulty_options(picker)),
        menu("risus-pick-pump", "pump", _pump_options(picker, character)),
        menu("risus-pick-items", "items", items, least=0, most=len(items)),
    ]


def candidates(table: RisusTable, picker: Picker) -> list[RisusCharacter]:
    """The likelier side first: a healer's own, and an attacker's foes."""
    character = table.require(picker.character)
    nearby = within_reach(table, character)
    if picker.purpose == "heal":
        return sorted(nearby, key=lambda other: other.side != character.side)
    attackers = picker.group or (character.id,)
    others = [each for each in nearby if each.id not in attackers and each.sheet.can_fight]
    return sorted(others, key=lambda other: other.side == character.side)


def target_options(table: RisusTable, picker: Picker) -> list[Option]:
    possible = candidates(table, picker) if picker.purpose in ("attack", "heal") else []
    return [Option(target_label(table, each), str(each.id), each.id in picker.targets) for each in possible]


def _difficulty_options(picker: Picker) -> list[Option]:
    if not picker.may_set_difficulty:
        return []
    levels = sorted({*_DIFFICULTIES, picker.difficulty or checks.USUAL_DIFFICULTY})
    options = [Option(phrase("difficulty", difficulty=n), str(n), n == picker.difficulty) for n in levels]
    return [Option(phrase("risus-no-difficulty"), "0"), *options]


def _pump_options(picker: Picker, character: RisusCharacter) -> list[Option]:
    most = max([picker.pump, *(trait.current - 1 for trait in character.sheet.traits)])
    pumps = range(min(most + 1, MENU_PAGE)) if most else ()
    return [Option(phrase("risus-pump-by", dice=n), str(n), 0 < n == picker.pump) for n in pumps]


def item_options(table: RisusTable, picker: Picker, character: RisusCharacter) -> list[Option]:
    return [
        Option(
            joined(name, _options.item_summary(record.value.item)), str(record.id), record.id in picker.items
        )
        for name, record in _options.usable_rewards(table.ctx, character, rerolls=False)
    ]


def _pools(table: RisusTable, picker: Picker, character: RisusCharacter) -> tuple[list[Pool], Phrase | None]:
    """One for each trait that can be rolled as declared, and why the first that cannot is left out."""
    pools, problem = [], None
    targets = 1 if picker.group else max(1, len(picker.targets))
    for trait in [*(trait.name for trait in character.sheet.usable), None]:
        try:
            pools.append(_options.pool_of(table, picker.choice(trait), picker.purpose, targets=targets))
        except Refusal as refusal:
            problem = problem or refusal.phrase
    return pools, problem


def _pool_sizes(table: RisusTable, picker: Picker, pool: Pool) -> set[int]:
    """Of each who would roll: a group's members may have lost different numbers of dice."""
    sizes = {pool.size}
    for member in table.among(picker.group[1:]):
        effort = checks.Effort(fights.attacking_trait(member.sheet, pool.trait), bonus=picker.bonus)
        with suppress(Refusal):
            sizes.add(checks.pool_for(member.sheet, effort).size)
    return sizes


def _trait_button(table: RisusTable, record: Record[Picker], pool: Pool, chance: Fraction | None) -> Button:
    picker, what = record.value, pool.trait or phrase("risus-no-trait")
    label: Text
    if len(sizes := _pool_sizes(table, picker, pool)) > 1:
        label = phrase("part-first", what=what, dice=f"{min(sizes)}–{max(sizes)}")
    else:
        dice = phrase("part-first", what=what, dice=pool.size)
        label = joined(dice, None if chance is None else percent(chance))
    suggested = pool.trait is not None and picker.last_trait in (None, pool.trait)
    style: Style = "primary" if suggested else "plain"
    token = fingerprint(pool.trait) if pool.trait else "none"
    return Button(label, f"risus.pick.{picker.purpose}", record.id, token, style)


def _stakes(table: RisusTable, picker: Picker, character: RisusCharacter, pools: list[Pool]) -> list[Text]:
    """What a pump would leave, and with which traits one hit would put them out."""
    after_pump = {pool.trait: checks.pay_pump(character.sheet, pool) for pool in pools if pool.trait}
    lines: list[Text] = []
    if picker.pump:
        sheet = character.sheet
        left = (
            moved(name, sheet.trait(name).current, paid.trait(name).current)
            for name, paid in after_pump.items()
        )
        lines.append(phrase("risus-pump-leaves", traits=tuple(left)))
    rules = rules_of(table.ctx)
    exposed = picker.purpose == "defend" or (picker.pump and participants.fight_here(table.ctx))
    fatal = tuple(name for name, paid in after_pump.items() if fights.hit_puts_out(paid, name, rules))
    if exposed and fatal:
        lines.append(phrase("risus-one-more-hit", traits=fatal))
    attacks = len(_attackers_faced(table, picker, character))
    at_risk = tuple(
        name
        for name, paid in after_pump.items()
        if attacks > 1 and name not in fatal and fights.hit_puts_out(paid, name, rules, hits=attacks)
    )
    return [*lines, phrase("risus-several-hits", attacks=attacks, traits=at_risk)] if at_risk else lines


def _opposing_pool(table: RisusTable, picker: Picker) -> Pool | None:
    """The other side's dice, where they are settled and the presser may know them."""
    with suppress(Refusal):
        if picker.purpose == "defend":
            attack = table.pending(Attack, picker.about).value
            if table.sees(table.require(attack.attacker.character)):
                return _attack_state.attack_pool(table, attack)
        elif picker.purpose == "attack" and len(picker.targets) == 1:
            target = table.require(picker.targets[0])
            if table.sees(target) and (defense := _attack_state.standing_defense(table, target)):
                return _options.pool_of(table, defense)
    return None


def _chance(picker: Picker, pool: Pool, opposed: Pool | None) -> Fraction | None:
    match picker.purpose:
        case "attack":
            return checks.hit_chance([pool], opposed) if opposed else None
        case "defend":
            return 1 - checks.hit_chance([opposed], pool) if opposed else None
        case "check" | "lead":
            return checks.check_chance([pool], picker.difficulty or checks.USUAL_DIFFICULTY)
    return checks.check_chance([pool], 1)


def _chance_caption(picker: Picker, opposed: Pool | None) -> Text | None:
    match picker.purpose:
        case "attack" | "defend":
            return phrase("risus-chance-against", dice=opposed.size) if opposed else None
        case "check" | "lead":
            return phrase("risus-chance-at", difficulty=picker.difficulty or checks.USUAL_DIFFICULTY)
    return phrase("risus-chance-of-one")
