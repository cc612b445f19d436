"""Attacks: declared by the attacker, and rolled once the last defender has chosen or has a default."""

from collections.abc import Iterator
from dataclasses import replace

from bot import limits
from bot.cogs.fights import fights
from bot.cogs.fights.attackers import named_attackers
from bot.cogs.risus import _attack_results, _attack_state, _options, picker
from bot.cogs.risus._attack_results import skipped_line
from bot.cogs.risus._documents import (
    Attack,
    Choice,
    DefaultDefense,
    Fight,
    Picker,
    RisusCharacter,
    RisusSeat,
    RisusTable,
    table_of,
)
from bot.cogs.risus._options import OwnItems, OwnTrait
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import after_action, command, live, press
from bot.framework.options import Playable, SeveralPlayable, Targets
from bot.phrases import joined, phrase
from bot.rules.hordes import spread
from bot.rules.risus import editing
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
    @command("risus attack")
    async def attack(
        self,
        ctx: Context,
        target: Targets,
        trait: OwnTrait | None = None,
        pump: int = 0,
        bonus: int = 0,
        item: OwnItems | None = None,
        who: SeveralPlayable | None = None,
        note: str | None = None,
    ) -> None:
        table = table_of(ctx)
        attackers = named_attackers(table, who, lambda sheet: sheet.can_fight)
        attacker, is_group = attackers[0], who is not None and len(table.group(who)) > 1
        targets = table.targets(target, attacker, lambda sheet: sheet.can_fight, whole_groups=is_group)
        _require_fighters(attackers, targets)
        declared = Picker(
            character=attacker.id,
            purpose="attack",
            targets=tuple(each.id for each in targets),
            pump=pump,
            bonus=bonus,
            items=_options.items_named(ctx, attacker, item),
            note=limits.note(note),
            group=tuple(each.id for each in attackers) if is_group else (),
        )
        await picker.declare(table, declared, trait, _declare)

    @press("risus.pick.attack")
    async def attack_picked(self, ctx: Context) -> None:
        table = table_of(ctx)
        _declare(table, *picker.picked(table))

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
            await picker.offer(table, Picker(character=defender.id, purpose="defend", about=attack.id))
        else:  # Whoever was awaited has since left, or set a default defense.
            if not any(map(table.controls, _involved(table, attack.value))):
                raise Refusal("not-awaited")
            _attack_results.roll(table, attack)

    @press("risus.pick.defend")
    async def defense_picked(self, ctx: Context) -> None:
        table = table_of(ctx)
        declared, choice = picker.picked(table)
        attack, defender = _still_open(table, declared.about), table.require(choice.character)
        if defender not in _attack_state.awaited(table, attack.value):
            raise Refusal("button-settled")
        _options.pool_of(table, choice)
        others = tuple(each for each in attack.value.defenses if each.character != defender.id)
        by_proxy = attack.value.by_proxy or bool(proxy_marks(ctx, defender))
        attack.value = replace(attack.value, defenses=(*others, choice), by_proxy=by_proxy)
        _roll_or_wait(
            table, attack, Action(text=phrase("risus-deed-defends", who=defender.name), kind="setup")
        )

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
            attack.value = replace(left, skipped=(*left.skipped, spared.id))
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
                attack.value = left
                if not _attack_state.awaited(table, left):
                    ctx.repost(f"attack {attack.id}")

    @live("risus")
    def open_attacks(self, ctx: Context) -> Iterator[Card]:
        table = table_of(ctx)
        return (_card(table, attack) for attack in _attack_state.open_attacks(table))


def _offer_own_defense(table: RisusTable) -> None:
    """Several attacks may wait at once, and their cards look alike."""
    for character in filter(table.controls, table.characters):
        if attack := _attack_state.awaiting(table, character):
            attackers = grouped_names(_attack_state.attackers_of(table, attack.value, against=character))
            defend = Button(phrase("button-defend"), "risus.defend", attack.id, character.id, "primary")
            raise Offer("risus-defend-your-own", [defend], who=character.name, attacker=attackers)


def _require_fighters(attackers: list[RisusCharacter], targets: list[RisusCharacter]) -> None:
    limits.at_most("targets", len(targets), limits.GROUP if len(attackers) == 1 else limits.SEATS)
    for attacker in attackers:
        if attacker in targets:
            raise Refusal("attacks-self", who=attacker.name)
    for character in (*attackers, *targets):
        fight_rules.require_in(character.sheet)


def _declare(table: RisusTable, declared: Picker, choice: Choice) -> None:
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


def _call_off(table: RisusTable, attack: Record[Attack]) -> None:
    """Nothing was rolled, so the turn that it took is given back."""
    if fight := table.tx.get(Fight, attack.value.fight):
        for attacker in _attack_state.attackers_of(table, attack.value):
            fights.give_back_turn(table, attacker, fight, attack.value.round)
    attack.remove()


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


class DefaultDefenses(Cog):
    @command("risus defense")
    async def defense(self, ctx: Context, trait: OwnTrait | None = None, who: Playable | None = None) -> None:
        """Set the trait that defends without being asked, or clear it."""
        table = table_of(ctx)
        character = table.actor(who)
        earlier = _attack_state.default_defense(table, character)
        if earlier:
            earlier.remove()
        if trait is not None:
            name = _options.trait_or_none(character.sheet, trait)
            table.tx.add(DefaultDefense(character.id, name), owner=character.owner)
            text = phrase("risus-deed-default", who=character.name, trait=name or phrase("risus-no-trait"))
        elif earlier:
            text = phrase("risus-deed-default-cleared", who=character.name)
        else:
            raise Refusal("risus-no-default", who=character.name)
        publish(ctx, Action(text=text, kind="setup"), [character], secret=character.npc)
        for attack in _attack_state.ready(table):
            if character.id in attack.value.targets:
                ctx.repost(f"attack {attack.id}")

    @after_action("risus")
    async def follow_renamed_traits(self, ctx: Context) -> None:
        defaults = {record.value.character: record for record in ctx.tx.all(DefaultDefense)}
        for seat in ctx.tx.all(RisusSeat):
            default = defaults.get(seat.id)
            if default is None or not seat.dirty or seat.original is None:
                continue
            if renamed := editing.renames(seat.original.sheet, seat.value.sheet).get(default.value.trait):
                default.value = replace(default.value, trait=renamed)
