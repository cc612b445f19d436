"""Attacks: declared by the attacker, and rolled once the last defender has chosen, or need not."""

from collections.abc import Iterator
from dataclasses import replace

from bot import limits
from bot.cogs.fights import fights
from bot.cogs.risus import _attack_results, _attack_state, _options, picker
from bot.cogs.risus._attack_results import skipped_line
from bot.cogs.risus.documents import Attack, Choice, Declaration, Fight, RisusCharacter, RisusTable, table_of
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import after_action, live, press
from bot.phrases import joined, phrase
from bot.rules.hordes import spread
from bot.rules.risus import fights as fight_rules
from bot.storage.documents import Record
from bot.table.action_log import log_action, proxy_marks
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.events import Action, CalledOff
from bot.table.groups import grouped_names
from bot.table.table import names_of
from bot.ui.cards import Button, Card, Offer
from bot.ui.formatting import note_line


class Attacks(Cog):
    @press("risus.defend")
    async def defend(self, ctx: Context) -> None:
        """Open the defender's picker, or roll if nobody is awaited any more."""
        table = table_of(ctx)
        attack = _still_open(table, ctx.press.record_id)
        _require_possible(table, attack)
        if awaited := _attack_state.awaited(table, attack.value):
            if not any(map(table.controls, awaited)):
                _offer_own_defense(table)
            defender = table.presser(awaited, "not-awaited")
            await picker.offer(table, Declaration(character=defender.id, purpose="defend", about=attack.id))
        else:  # Whoever was awaited has since left, or set a standing defense.
            if not any(map(table.controls, _involved(table, attack.value))):
                raise Refusal("not-awaited")
            _attack_results.roll(table, attack)

    @press("risus.attack.skip")
    async def skip(self, ctx: Context) -> None:
        """A GM takes an absent target out of the attack."""
        table = table_of(ctx)
        ctx.require_gm()
        attack = _still_open(table, ctx.press.record_id)
        spared = table.presser(_attack_state.awaited(table, attack.value), "button-settled")
        others = tuple(id for id in attack.value.targets if id != spared.id)
        skipped = Action(text=phrase("deed-skipped", who=spared.name), kind="setup")
        if left := _attack_state.remaining(table, replace(attack.value, targets=others)):
            _narrow(table, attack, replace(left, skipped=(*left.skipped, spared.id)))
            _roll_or_wait(table, attack, skipped, spared)
        else:
            attackers = _attack_state.attackers_of(table, attack.value)
            _call_off(table, attack)
            called_off = phrase("risus-deed-attack-canceled", who=grouped_names(attackers))
            publish(
                ctx, replace(skipped, details=(called_off,)), [spared, *attackers], card=f"attack {attack.id}"
            )

    @press("risus.attack.cancel")
    async def cancel(self, ctx: Context) -> None:
        table = table_of(ctx)
        attack = _still_open(table, ctx.press.record_id)
        attackers = [table.controlled(each) for each in _attack_state.attackers_of(table, attack.value)]
        _call_off(table, attack)
        called_off = CalledOff(text=phrase("risus-deed-attack-canceled", who=grouped_names(attackers)))
        publish(ctx, called_off, attackers, card=f"attack {attack.id}")

    @after_action("risus")
    async def drop_those_who_left(self, ctx: Context) -> None:
        """For good: an attack does not come back when they do, though it does if their leaving is undone."""
        table = table_of(ctx)
        for attack in ctx.tx.all(Attack) if ctx.entry else ():
            left = _attack_state.remaining(table, attack.value)
            if left is None:
                _call_off(table, attack)
                ctx.lapsed.add(f"attack {attack.id}")
            elif left != attack.value:
                _narrow(table, attack, left)
                if not _attack_state.awaited(table, left):
                    ctx.repost(f"attack {attack.id}")

    @after_action("risus")
    async def remove_undone_attack(self, ctx: Context) -> None:
        """Undo puts an attack back to wait for its defender. Remove attack goes on to call it off."""
        if (ctx.press.verb, ctx.press.arg) == _attack_state.REMOVAL:
            for attack in ctx.tx.all(Attack):
                if attack.original is None:
                    _call_off(table_of(ctx), attack)

    @live("risus")
    def open_attacks(self, ctx: Context) -> Iterator[Card]:
        table = table_of(ctx)
        return (_card(table, attack) for attack in _attack_state.open_attacks(table))


def _offer_own_defense(table: RisusTable) -> None:
    """Several attacks may wait at once, and their cards look alike."""
    for character in filter(table.controls, table.characters):
        for attack in _attack_state.awaiting(table, character):
            attackers = grouped_names(_attack_state.attackers_of(table, attack.value, against=character))
            defend = Button(phrase("button-defend"), "risus.defend", attack.id, character.id, "primary")
            raise Offer("risus-defend-your-own", [defend], who=character.name, attacker=attackers)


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
        _options.pool_of(table, each)
    others = (each for each in attack.value.defenses if table.get(each.character) not in defenders)
    attack.value = replace(attack.value, defenses=(*others, *choices))
    defense_chosen(table, attack, defenders)


def awaiting_defense(table: RisusTable, attack_id: int, defenders: list[RisusCharacter]) -> Record[Attack]:
    attack = _still_open(table, attack_id)
    awaited = _attack_state.awaited(table, attack.value)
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


def _involved(table: RisusTable, attack: Attack) -> list[RisusCharacter]:
    return table.among([*attack.attackers, *attack.targets])


def _still_open(table: RisusTable, attack_id: int) -> Record[Attack]:
    attack = table.pending(Attack, attack_id)
    if attack not in _attack_state.open_attacks(table):
        raise Refusal("risus-attack-void")
    return attack


def _require_possible(table: RisusTable, attack: Record[Attack]) -> None:
    try:
        _attack_state.attack_pool(table, attack.value)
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
    _require_possible(table, attack)
    if _attack_state.awaited(table, attack.value):
        subjects = [*_involved(table, attack.value), *also_named]
        log_action(table.ctx, step, subjects, also=[attack.value.fight])
    else:
        _attack_results.roll(table, attack)


def _card(table: RisusTable, pending: Record[Attack]) -> Card:
    attack = pending.value
    attacker, is_stuck = table.require(attack.attacker.character), _attack_state.is_stuck(table, attack)
    awaited = [] if is_stuck else _attack_state.awaited(table, attack)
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
        who=grouped_names(_attack_state.attackers_of(table, attack)),
        targets=names_of(_attack_state.targets_of(table, attack)),
    )
    lines = [
        note_line(attack.note),
        joined(_options.choice_label(table, attack.attacker), phrase("mark-again") if attack.again else None),
        skipped_line(names_of(table.among(attack.skipped))),
        status,
    ]
    called = [] if is_stuck else awaited or [attacker]  # With nobody awaited, only Roll is left.
    key, nudges = f"attack {pending.id}", table.pings([attacker])
    return Card(title, lines, [buttons], "waiting", key, table.pings(called), nudges=nudges)
