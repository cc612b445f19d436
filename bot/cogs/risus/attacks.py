"""Attacks: declared by the attacker, and rolled once the last defender has chosen, or need not.

Where one stands is worked out afresh each time, since sheets change while it waits.
"""

from collections.abc import Iterator
from dataclasses import replace

from bot import limits
from bot.cogs.fights import fights
from bot.cogs.records.partial_erasure import Remaining, without_erased
from bot.cogs.risus import attack_results, efforts, results
from bot.cogs.risus.attack_results import AttackRolled, GroupAttackRolled, skipped_line
from bot.cogs.risus.documents import (
    Attack,
    Choice,
    Declaration,
    Fight,
    RisusCharacter,
    RisusTable,
    StandingDefense,
    rules_of,
    table_of,
)
from bot.cogs.risus.results import CharacterRoll
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import after_action, live, press
from bot.phrases import joined, phrase
from bot.rules.hordes import spread
from bot.rules.risus import fights as fight_rules
from bot.rules.risus.checks import Pool
from bot.storage.documents import Record
from bot.table.action_log import log_action, proxy_marks
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.events import Action, CalledOff, Mark
from bot.table.groups import grouped_names
from bot.table.participants import fight_of
from bot.table.table import names_of
from bot.ui.cards import Button, Card
from bot.ui.formatting import note_line


class Attacks(Cog):
    @press("risus.attack.skip")
    async def skip(self, ctx: Context) -> None:
        """A GM takes an absent target out of the attack."""
        table = table_of(ctx)
        ctx.require_gm()
        attack = still_open(table, ctx.press.record_id)
        spared = table.presser(awaited_in(table, attack.value), "button-settled")
        others = tuple(id for id in attack.value.targets if id != spared.id)
        skipped = Action(text=phrase("deed-skipped", who=spared.name), kind="setup")
        if left := _remaining(table, replace(attack.value, targets=others)):
            _narrow(table, attack, replace(left, skipped=(*left.skipped, spared.id)))
            _roll_or_wait(table, attack, skipped, spared)
        else:
            attackers = attackers_of(table, attack.value)
            _call_off(table, attack)
            called_off = phrase("risus-deed-attack-canceled", who=grouped_names(attackers))
            publish(
                ctx, replace(skipped, details=(called_off,)), [spared, *attackers], card=f"attack {attack.id}"
            )

    @press("risus.attack.cancel")
    async def cancel(self, ctx: Context) -> None:
        table = table_of(ctx)
        attack = still_open(table, ctx.press.record_id)
        attackers = [table.controlled(each) for each in attackers_of(table, attack.value)]
        _call_off(table, attack)
        called_off = CalledOff(text=phrase("risus-deed-attack-canceled", who=grouped_names(attackers)))
        publish(ctx, called_off, attackers, card=f"attack {attack.id}")

    @after_action("risus")
    async def drop_those_who_left(self, ctx: Context) -> None:
        """For good: an attack does not come back when they do, though it does if their leaving is undone."""
        table = table_of(ctx)
        for attack in ctx.tx.all(Attack) if ctx.entry else ():
            left = _remaining(table, attack.value)
            if left is None:
                _call_off(table, attack)
                ctx.lapsed.add(f"attack {attack.id}")
            elif left != attack.value:
                _narrow(table, attack, left)
                if not awaited_in(table, left):
                    ctx.repost(f"attack {attack.id}")

    @after_action("risus")
    async def remove_undone_attack(self, ctx: Context) -> None:
        """Undo puts an attack back to wait for its defender. Remove attack goes on to call it off."""
        if (ctx.press.verb, ctx.press.arg) == attack_results.REMOVAL:
            for attack in ctx.tx.all(Attack):
                if attack.original is None:
                    _call_off(table_of(ctx), attack)

    @live("risus")
    def open_attacks(self, ctx: Context) -> Iterator[Card]:
        table = table_of(ctx)
        return (_card(table, attack) for attack in open_attacks(table))


def aimed(table: RisusTable, attackers: list[RisusCharacter], target: str, *, as_group: bool) -> Declaration:
    """An attack on whoever `target` names, which may be nobody yet."""
    first = attackers[0]
    targets = (
        table.targets(target, first, lambda sheet: sheet.can_fight, whole_groups=as_group) if target else []
    )
    _require_fighters(attackers, targets)
    return Declaration(
        character=first.id,
        purpose="attack",
        targets=tuple(each.id for each in targets),
        group=tuple(each.id for each in attackers) if as_group else (),
    )


def _require_fighters(attackers: list[RisusCharacter], targets: list[RisusCharacter]) -> None:
    limits.at_most("targets", len(targets), limits.GROUP if len(attackers) == 1 else limits.SEATS)
    for attacker in attackers:
        if attacker in targets:
            raise Refusal("attacks-self", who=attacker.name)
    for character in (*attackers, *targets):
        fight_rules.require_in(character.sheet)


def declare(table: RisusTable, declared: Declaration, choice: Choice) -> None:
    others = [each for each in table.among(declared.group[1:]) if each.sheet.can_fight]
    attackers = [table.require(choice.character), *map(table.controlled, others)]
    targets = [table.require(id) for id in declared.targets]
    _require_fighters(attackers, targets)
    pairs = spread([each.id for each in attackers], declared.targets) if declared.group else []
    targets = targets[: len(pairs) or None]  # A small group does not reach them all.
    pairs = pairs if len(pairs) > 1 else []  # The last of a group makes an ordinary attack.
    fight = fights.bring_in(table, [*attackers, *targets], or_open=Fight(by_attack=True))
    assert fight is not None
    second_turns = [fights.take_turn(table, each, fight) for each in attackers]
    attack = Attack(
        fight.id,
        choice,
        tuple(each.id for each in targets),
        again=any(second_turns),
        by_proxy=bool(proxy_marks(table.ctx, *attackers)),
        round=fight.value.round,
        note=declared.note,
        pairs=tuple(pairs),
        aimed_at=len(targets),
    )
    text = phrase(
        "risus-group-attacks" if pairs else "attacks", who=grouped_names(attackers), targets=names_of(targets)
    )
    _roll_or_wait(table, table.tx.add(attack, owner=attackers[0].owner), Action(text=text, kind="setup"))


def defend(table: RisusTable, declared: Declaration, choice: Choice) -> None:
    """A group defends with one trait, and the pump and the items are its first member's alone."""
    choices = [choice, *(replace(choice, character=id, pump=0, items=()) for id in declared.group[1:])]
    defenders = [table.require(each.character) for each in choices]
    attack = awaiting_defense(table, declared.about, defenders)
    for each in choices:
        efforts.pool_of(table, each)
    others = (each for each in attack.value.defenses if table.get(each.character) not in defenders)
    attack.value = replace(attack.value, defenses=(*others, *choices))
    defense_chosen(table, attack, defenders)


def awaiting_defense(table: RisusTable, attack_id: int, defenders: list[RisusCharacter]) -> Record[Attack]:
    attack = still_open(table, attack_id)
    awaited = awaited_in(table, attack.value)
    if not all(each in awaited for each in defenders):
        raise Refusal("button-settled")
    return attack


def defense_chosen(table: RisusTable, attack: Record[Attack], defenders: list[RisusCharacter]) -> None:
    if proxy_marks(table.ctx, *defenders):
        attack.value = replace(attack.value, by_proxy=True)
    chosen = Action(text=phrase("risus-deed-defends", who=grouped_names(defenders)), kind="setup")
    _roll_or_wait(table, attack, chosen)


def _narrow(table: RisusTable, attack: Record[Attack], left: Attack) -> None:
    _give_back_turns(table, attack.value, [id for id in attack.value.attackers if id not in left.attackers])
    attack.value = left


def _call_off(table: RisusTable, attack: Record[Attack]) -> None:
    _give_back_turns(table, attack.value, attack.value.attackers)
    attack.remove()


def _give_back_turns(table: RisusTable, attack: Attack, attackers: list[int]) -> None:
    """Those who drop out of an attack before it is rolled have not acted."""
    if fight := table.tx.get(Fight, attack.fight):
        for attacker in table.among(attackers):
            fights.give_back_turn(table, attacker, fight, attack.round)


def involved(table: RisusTable, attack: Attack) -> list[RisusCharacter]:
    return table.among([*attack.attackers, *attack.targets])


def still_open(table: RisusTable, attack_id: int) -> Record[Attack]:
    attack = table.pending(Attack, attack_id)
    if attack not in open_attacks(table):
        raise Refusal("risus-attack-void")
    return attack


def require_possible(table: RisusTable, attack: Record[Attack]) -> None:
    try:
        attack_pool(table, attack.value)
    except Refusal:
        attacker = table.require(attack.value.attacker.character)
        if table.controls(attacker):
            raise
        # Its reason may quote a hidden sheet.
        raise Refusal("risus-attack-stuck", who=attacker.name) from None


def _roll_or_wait(
    table: RisusTable, attack: Record[Attack], step: Action, *also_named: RisusCharacter
) -> None:
    """Roll if nobody is awaited any more, and otherwise log the step."""
    require_possible(table, attack)
    if awaited_in(table, attack.value):
        subjects = [*involved(table, attack.value), *also_named]
        log_action(table.ctx, step, subjects, also=[attack.value.fight])
    else:
        roll(table, attack)


def _card(table: RisusTable, pending: Record[Attack]) -> Card:
    attack = pending.value
    attacker, is_stuck = table.require(attack.attacker.character), _is_stuck(table, attack)
    awaited = [] if is_stuck else awaited_in(table, attack)
    if is_stuck:
        status, buttons = phrase("risus-attack-stuck", who=attacker.name), []
    elif awaited:
        status = phrase("waiting-for", who=names_of(awaited))
        buttons = [
            Button(phrase("button-defend"), "risus.defend", pending.id, style="primary"),
            Button(phrase("button-skip"), "risus.attack.skip", pending.id),
        ]
    else:
        status = phrase("risus-attack-ready")
        buttons = [Button(phrase("button-roll"), "risus.defend", pending.id, style="primary")]
    buttons.append(Button(phrase("button-cancel"), "risus.attack.cancel", pending.id))
    title = phrase(
        "risus-group-waits" if len(attack.pairs) > 1 else "risus-attacks",
        who=grouped_names(attackers_of(table, attack)),
        targets=names_of(_targets_of(table, attack)),
    )
    lines = [
        note_line(attack.note),
        joined(efforts.choice_label(table, attack.attacker), phrase("mark-again") if attack.again else None),
        skipped_line(names_of(table.among(attack.skipped))),
        status,
    ]
    called = [] if is_stuck else awaited or [attacker]  # With nobody awaited, only Roll is left.
    key, nudges = f"attack {pending.id}", table.pings([attacker])
    return Card(title, lines, [buttons], "waiting", key, table.pings(called), nudges=nudges)


def roll(table: RisusTable, pending: Record[Attack]) -> None:
    attack = pending.value
    targets = _targets_of(table, attack)
    defenses = [choice for target in targets if (choice := _defense_of(table, attack, target))]
    event = (_by_group if attack.pairs else _by_one)(table, attack, defenses)
    flags: dict[Mark, bool] = {"again": attack.again, "proxy": attack.by_proxy}
    event = replace(event, note=attack.note, marks=tuple(mark for mark, raised in flags.items() if raised))
    event = replace(event, skipped=names_of(table.among(attack.skipped)))
    pending.remove()
    characters = [*attackers_of(table, attack), *targets]
    publish(table.ctx, event.apply(table.ctx), characters, card=f"attack {pending.id}", also=[attack.fight])


def _by_one(table: RisusTable, attack: Attack, defenses: list[Choice]) -> AttackRolled:
    pools = [
        (attack.attacker, attack_pool(table, attack)),
        *((choice, efforts.pool_of(table, choice)) for choice in defenses),
    ]
    return AttackRolled(shares=tuple(results.throw(table, choice, pool) for choice, pool in pools))


def _by_group(table: RisusTable, attack: Attack, defenses: list[Choice]) -> AttackRolled:
    next_defense = {choice.character: choice for choice in defenses}
    shares: list[CharacterRoll] = []
    for member, target in attack.pairs:
        defense = next_defense[target]
        # A pump counts in the first alone, and so does an item that has only so many uses.
        next_defense[target] = replace(defense, pump=0, items=efforts.unlimited_items(table, defense))
        for choice in (_member_choice(table, attack, member), defense):
            shares.append(results.ready(table, choice, efforts.pool_of(table, choice)))
    return GroupAttackRolled(shares=tuple(shares), who=grouped_names(attackers_of(table, attack)))


def open_attacks(table: RisusTable) -> list[Record[Attack]]:
    return [record for record in table.tx.all(Attack) if _remaining(table, record.value)]


def _remaining(table: RisusTable, attack: Attack) -> Attack | None:
    """The attack without those who have left its fight; None if that leaves nothing of it."""
    if (fight := table.tx.get(Fight, attack.fight)) is None:
        return None
    standing = {
        each.id
        for each in involved(table, attack)
        if each.sheet.can_fight and fight_of(table.ctx, each.id) is fight
    }
    if not attack.pairs:
        targets = tuple(id for id in attack.targets if id in standing)
        return replace(attack, targets=targets) if targets and attack.attacker.character in standing else None
    pairs = tuple(pair for pair in attack.pairs if standing.issuperset(pair) and pair[1] in attack.targets)
    if not pairs:
        return None
    first = attack.attacker
    if pairs[0][0] != first.character:
        first = _member_choice(table, attack, pairs[0][0])
    return replace(attack, attacker=first, pairs=pairs, targets=tuple(dict.fromkeys(t for _, t in pairs)))


def attackers_of(
    table: RisusTable, attack: Attack, *, against: RisusCharacter | None = None
) -> list[RisusCharacter]:
    if against and attack.pairs:
        return table.among(member for member, target in attack.pairs if target == against.id)
    return table.among(attack.attackers)


def _member_choice(table: RisusTable, attack: Attack, member: int) -> Choice:
    """The pump and the items are the first attacker's alone."""
    declared = attack.attacker
    if member == declared.character:
        return declared
    trait = fight_rules.attacking_trait(table.require(member).sheet, declared.trait)
    return Choice(member, trait, bonus=declared.bonus)


def _targets_of(table: RisusTable, attack: Attack) -> list[RisusCharacter]:
    return [target for target in table.among(attack.targets) if target.sheet.can_fight]


def attack_pool(table: RisusTable, attack: Attack) -> Pool:
    fight_rules.require_in(table.require(attack.attacker.character).sheet)
    return efforts.pool_of(table, attack.attacker, targets=1 if attack.pairs else attack.aimed_at)


def standing_defense(table: RisusTable, character: RisusCharacter) -> Record[StandingDefense] | None:
    return next(iter(table.ctx.about(StandingDefense, character.id)), None)


def _defense_of(table: RisusTable, attack: Attack, target: RisusCharacter) -> Choice | None:
    """None while the target is awaited: they have not chosen, or what they chose no longer works."""
    for choice in attack.defenses:
        if choice.character == target.id:
            try:
                efforts.pool_of(table, choice)
            except Refusal:
                return None
            return choice
    return unasked_defense(table, target, attacks=len(attackers_of(table, attack, against=target)))


def unasked_defense(table: RisusTable, target: RisusCharacter, *, attacks: int = 1) -> Choice | None:
    standing = standing_defense(table, target)
    named = standing.value.traits if standing else None
    effort = fight_rules.standing_defense(
        target.sheet, named, rules_of(table.ctx), npc=target.npc, attacks=attacks
    )
    return Choice(target.id, effort.trait) if effort else None


def awaited_in(table: RisusTable, attack: Attack) -> list[RisusCharacter]:
    return [target for target in _targets_of(table, attack) if _defense_of(table, attack, target) is None]


def ready(table: RisusTable) -> list[Record[Attack]]:
    """Those that wait only for Roll, since whoever was awaited has left or set a standing defense."""
    return [
        attack
        for attack in open_attacks(table)
        if not awaited_in(table, attack.value) and not _is_stuck(table, attack.value)
    ]


def _is_stuck(table: RisusTable, attack: Attack) -> bool:
    """Whether what was declared no longer works. The reason is dropped, as it may quote a hidden sheet."""
    try:
        attack_pool(table, attack)
    except Refusal:
        return True
    return False


def awaiting(table: RisusTable, character: RisusCharacter) -> list[Record[Attack]]:
    """The attacks that the character has still to defend against, oldest first."""
    waiting = (each for each in open_attacks(table) if character in awaited_in(table, each.value))
    return [each for each in waiting if not _is_stuck(table, each.value)]


@without_erased.register
def _without_erased(attack: Attack, others: Remaining) -> Attack:
    defenses = tuple(each for each in attack.defenses if each.character not in others.erased)
    return replace(attack, attacker=attack.attacker.without(others.erased), defenses=defenses)
