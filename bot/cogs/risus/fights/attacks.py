"""Attacks: declared by the attacker, and rolled once the last defender has chosen."""

from collections.abc import Iterator
from dataclasses import replace

from bot.cogs.risus import _attack_state, _options, _results, picker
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
from bot.cogs.risus._results import AttackRolled
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import after_action, command, live, press
from bot.framework.options import Playable, Several
from bot.phrases import Text, joined, phrase
from bot.play import fights
from bot.play.action_log import log_action, proxy_marks
from bot.play.announcements import publish
from bot.play.context import Context
from bot.play.events import Action, CalledOff, Mark
from bot.play.table import names_of
from bot.rules import limits
from bot.rules.risus import editing
from bot.rules.risus import fights as fight_rules
from bot.storage.documents import Record
from bot.ui.cards import Button, Card


class Attacks(Cog):
    @command("risus attack")
    async def attack(
        self,
        ctx: Context,
        target: Several,
        trait: OwnTrait | None = None,
        pump: int = 0,
        bonus: int = 0,
        item: OwnItems | None = None,
        who: Playable | None = None,
    ) -> None:
        table = table_of(ctx)
        attacker = table.actor(who)
        targets = table.targets(target, attacker, lambda sheet: sheet.can_fight)
        _require_fighters(attacker, targets)
        declared = Picker(
            character=attacker.id,
            purpose="attack",
            targets=tuple(each.id for each in targets),
            pump=pump,
            bonus=bonus,
            items=_options.items_named(ctx, attacker, item),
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
        attack = _open(table, ctx.press.record_id)
        _require_possible(table, attack)
        if awaited := _attack_state.awaited(table, attack.value):
            defender = table.presser(awaited, "not-awaited")
            await picker.offer(table, Picker(character=defender.id, purpose="defend", about=attack.id))
        else:  # Whoever was awaited has since left, or set a default defense.
            if not any(map(table.controls, _involved(table, attack.value))):
                raise Refusal("not-awaited")
            _roll(table, attack)

    @press("risus.pick.defend")
    async def defense_picked(self, ctx: Context) -> None:
        table = table_of(ctx)
        declared, choice = picker.picked(table)
        attack, defender = _open(table, declared.about), table.require(choice.character)
        if defender not in _attack_state.awaited(table, attack.value):
            raise Refusal("button-settled")
        _attack_state.defense_pool(table, choice)
        others = tuple(each for each in attack.value.defenses if each.character != defender.id)
        by_proxy = attack.value.by_proxy or bool(proxy_marks(ctx, defender))
        attack.value = replace(attack.value, defenses=(*others, choice), by_proxy=by_proxy)
        _go_on(table, attack, Action(text=phrase("risus-deed-defends", who=defender.name), kind="setup"))

    @press("risus.attack.skip")
    async def skip(self, ctx: Context) -> None:
        """A GM takes an absent target out of the attack."""
        table = table_of(ctx)
        ctx.require_gm()
        attack = _open(table, ctx.press.record_id)
        spared = table.presser(_attack_state.awaited(table, attack.value), "button-settled")
        attack.value = replace(
            attack.value, targets=tuple(id for id in attack.value.targets if id != spared.id)
        )
        skipped = Action(text=phrase("deed-skipped", who=spared.name), kind="setup")
        if _attack_state.targets_of(table, attack.value):
            _go_on(table, attack, skipped)
        else:
            attack.remove()
            publish(ctx, skipped, [spared], card=f"attack {attack.id}")

    @press("risus.attack.cancel")
    async def cancel(self, ctx: Context) -> None:
        table = table_of(ctx)
        attack = _open(table, ctx.press.record_id)
        attacker = table.controlled(table.require(attack.value.attacker.character))
        fight = table.pending(Fight, attack.value.fight)
        attack.remove()
        fights.give_back_turn(table, attacker, fight, fight.value.round)
        called_off = CalledOff(text=phrase("risus-deed-attack-canceled", who=attacker.name))
        publish(ctx, called_off, [attacker], card=f"attack {attack.id}")

    @live("risus")
    def open_attacks(self, ctx: Context) -> Iterator[Card]:
        table = table_of(ctx)
        return (_card(table, attack) for attack in _attack_state.open_attacks(table))

    @after_action("risus")
    async def default_defenses_follow_renames(self, ctx: Context) -> None:
        defaults = {record.value.character: record for record in ctx.tx.all(DefaultDefense)}
        for seat in ctx.tx.all(RisusSeat):
            default = defaults.get(seat.id)
            if default is None or not seat.dirty or seat.original is None:
                continue
            if renamed := editing.renames(seat.original.sheet, seat.value.sheet).get(default.value.trait):
                default.value = replace(default.value, trait=renamed)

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


def _require_fighters(attacker: RisusCharacter, targets: list[RisusCharacter]) -> None:
    limits.at_most("targets", len(targets), limits.GROUP)
    if attacker in targets:
        raise Refusal("attacks-self", who=attacker.name)
    for character in (attacker, *targets):
        fight_rules.require_in(character.sheet)


def _declare(table: RisusTable, declared: Picker, choice: Choice) -> None:
    attacker, targets = table.require(choice.character), [table.require(id) for id in declared.targets]
    _require_fighters(attacker, targets)
    fight = fights.bring_in(table, [attacker, *targets], or_open=Fight(by_attack=True))
    assert fight is not None
    again = bool(fights.take_turn(table, attacker, fight))
    by_proxy = bool(proxy_marks(table.ctx, attacker))
    attack = table.tx.add(
        Attack(fight.id, choice, declared.targets, again=again, by_proxy=by_proxy), owner=attacker.owner
    )
    _go_on(
        table,
        attack,
        Action(text=phrase("attacks", who=attacker.name, targets=names_of(targets)), kind="setup"),
    )


def _involved(table: RisusTable, attack: Attack) -> list[RisusCharacter]:
    return table.among([attack.attacker.character, *attack.targets])


def _open(table: RisusTable, attack_id: int) -> Record[Attack]:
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


def _go_on(table: RisusTable, attack: Record[Attack], step: Action) -> None:
    _require_possible(table, attack)
    if _attack_state.awaited(table, attack.value):
        log_action(table.ctx, step, _involved(table, attack.value), also=[attack.value.fight])
    else:
        _roll(table, attack)


def _roll(table: RisusTable, pending: Record[Attack]) -> None:
    attack = pending.value
    targets = _attack_state.targets_of(table, attack)
    defenses = [choice for target in targets if (choice := _attack_state.defense_of(table, attack, target))]
    pools = [
        _attack_state.attack_pool(table, attack),
        *(_attack_state.defense_pool(table, choice) for choice in defenses),
    ]
    choices = [attack.attacker, *defenses]
    shares = tuple(_results.throw(table, choice, pool) for choice, pool in zip(choices, pools, strict=True))
    flags: dict[Mark, bool] = {"again": attack.again, "proxy": attack.by_proxy}
    event = AttackRolled(shares=shares, marks=tuple(mark for mark, raised in flags.items() if raised))
    pending.remove()
    characters = table.among(choice.character for choice in choices)
    publish(table.ctx, event.apply(table.ctx), characters, card=f"attack {pending.id}", also=[attack.fight])


def _card(table: RisusTable, pending: Record[Attack]) -> Card:
    attack = pending.value
    attacker, awaited = table.require(attack.attacker.character), _attack_state.awaited(table, attack)
    lines: list[Text | None] = [
        joined(_options.choice_label(table, attack.attacker), phrase("mark-again") if attack.again else None)
    ]
    buttons = [Button(phrase("button-cancel"), "risus.attack.cancel", pending.id)]
    try:
        _attack_state.attack_pool(table, attack)
    except Refusal:  # Its reason may quote a hidden sheet.
        lines.append(phrase("risus-attack-stuck", who=attacker.name))
        awaited = []
    else:
        lines.append(
            phrase("waiting-for", who=names_of(awaited)) if awaited else phrase("risus-attack-ready")
        )
        buttons[:0] = [
            Button(
                phrase("button-defend" if awaited else "button-roll"),
                "risus.defend",
                pending.id,
                style="primary",
            )
        ]
        buttons[1:1] = [Button(phrase("button-skip"), "risus.attack.skip", pending.id)] if awaited else []
    title = phrase(
        "risus-attacks", who=attacker.name, targets=names_of(_attack_state.targets_of(table, attack))
    )
    key, nudges = f"attack {pending.id}", table.pings([attacker])
    return Card(title, lines, [buttons], "waiting", key, table.pings(awaited), nudges=nudges)
