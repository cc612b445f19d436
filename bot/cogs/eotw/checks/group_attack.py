"""A group's attack: one roll for each member, on one card."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot.cogs.eotw import _labels, results, turns
from bot.cogs.eotw.checks import resolve, weapons
from bot.cogs.eotw.documents import EotwTable, Plan, its_plan_with_weapons, table_of
from bot.cogs.fights import fights
from bot.cogs.records.partial_erasure import Remaining, without_erased
from bot.errors import Refusal
from bot.phrases import Phrase, Text, joined, phrase
from bot.rules.eotw import fights as fight_rules
from bot.rules.eotw import pools
from bot.rules.eotw.fights import Attack
from bot.rules.eotw.pools import Roll
from bot.rules.eotw.sheet import Stat, category_of
from bot.rules.hordes import spread
from bot.storage.documents import document
from bot.storage.transaction import Transaction
from bot.table import groups
from bot.table.action_log import proxy_marks
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.corrections import CorrectableRoll
from bot.table.events import LogEntry
from bot.table.repeats import again_button
from bot.table.table import names_of
from bot.ui.cards import Button, Card, Field
from bot.ui.formatting import attack_tone, bold, small, with_detail


@document("eotw.group-attack", upgrades=[its_plan_with_weapons])
@dataclass(frozen=True, kw_only=True)
class GroupAttacked(CorrectableRoll):
    who: Text
    whom: Text
    stat: Stat
    attacks: tuple[Attack, ...]
    names: tuple[tuple[str, str], ...]  # Of each attack's attacker and target.
    by_enemies: bool
    on_enemies: bool
    plan: Plan  # For Again.
    weapons: tuple[str, ...] = ()  # Their names, each once.

    def __post_init__(self) -> None:
        # Their own negative dice would otherwise give each attacker a line.
        object.__setattr__(self, "effects", _sharing_lines(self.effects, {who for who, _ in self.names}))

    @property
    def roller(self) -> int:
        return self.plan.character

    def headline(self) -> Text:
        return phrase("attacks", who=bold(self.who), targets=self.whom)

    def story(self) -> Card:
        named = list(zip(self.attacks, self.names, strict=True))
        made = [attack for attack in self.attacks if attack.made]
        hits = sum(attack.blow is not None for attack in made)
        spared = [target for attack, (_, target) in named if not attack.made]
        stopped = phrase("eotw-group-stopped", who=tuple(dict.fromkeys(spared)), count=len(spared))
        lines = [
            *(_tally(target, attacks) for (_, target), attacks in self._made_on_each().items()),
            small(_labels.name_of(self.stat), self.weapons, *_damages(made)),
            small(stopped) if spared else None,
        ]
        title = phrase(
            "eotw-group-hits" if hits else "eotw-group-misses", who=self.who, hits=hits, attacks=len(made)
        )
        return Card(
            title, lines, tone=attack_tone(hits > 0, by_enemy=self.by_enemies, on_enemy=self.on_enemies)
        )

    def _made_on_each(self) -> dict[tuple[int, str], list[Attack]]:
        """By the target's id and name, since those who were erased share a name."""
        made: dict[tuple[int, str], list[Attack]] = {}
        for attack, (_, name) in zip(self.attacks, self.names, strict=True):
            if attack.made:
                made.setdefault((attack.target, name), []).append(attack)
        return made

    def under_more(self) -> list[Text | None]:
        made = [
            (attack, names) for attack, names in zip(self.attacks, self.names, strict=True) if attack.made
        ]
        return [
            *(_attack_line(attack, *names) for attack, names in made),
            *_each_once([self._working(attack) for attack, _ in made]),
        ]

    def _working(self, attack: Attack) -> Text | None:
        pool = attack.roll.pool
        return small(
            results.parts_line(pool.positive, self.stat),
            phrase("eotw-against", parts=results.parts_line(pool.negative, self.stat))
            if pool.negative
            else None,
            phrase("eotw-counts", value=pool.value),
            phrase("eotw-gear-damage", damage=attack.damage) if attack.damage else None,
        )

    def buttons(self, tx: Transaction, entry: LogEntry) -> list[Button]:
        return [again_button("eotw.again", entry.id)]

    def correction_fields(self) -> list[Field]:
        return results.correction_fields(self.attacks[0].roll.pool)

    def corrected(self, ctx: Context, fields: Mapping[str, str]) -> Self:
        """Every attack alike."""
        correction = results.read_correction(self.attacks[0].roll.pool, fields)

        def correct(roll: Roll) -> Roll:
            return replace(roll, pool=pools.corrected_pool(roll.pool, *correction))

        return replace(self, attacks=tuple(replace(each, roll=correct(each.roll)) for each in self.attacks))

    def apply(self, ctx: Context) -> Self:
        table = table_of(ctx)
        involved = [*(each.target for each in self.attacks), *(each.attacker for each in self.attacks)]
        before = {id: table.require(id).sheet for id in involved}
        attacks, after = fight_rules.resolve(self.attacks, category_of(self.stat), before, ctx.d6)
        for id, sheet in after.items():
            # Uses are spent in a step of their own, so that only the stress is put down to their own dice.
            table.require(id).save(replace(before[id], equipment=sheet.equipment))
            table.require(id).save(sheet, "own-dice" if id in self.plan.group else "")
        return replace(self, attacks=attacks)


@without_erased.register
def _without_erased(event: GroupAttacked, others: Remaining) -> GroupAttacked:
    attacks = tuple(
        replace(each, roll=results.unnamed(each.roll)) if each.attacker in others.erased else each
        for each in event.attacks
    )
    return replace(
        event,
        who=others.masked(event.who),
        whom=others.masked(event.whom),
        attacks=attacks,
        weapons=() if any(each.attacker in others.erased for each in attacks) else event.weapons,
        names=tuple((others.name(attacker), others.name(target)) for attacker, target in event.names),
        plan=replace(event.plan, using=(), weapons=(), declined=())
        if event.roller in others.erased
        else event.plan,
    )


def _tally(target: str, attacks: Sequence[Attack]) -> Text:
    """The stress that it left is in the target's changes."""
    blows = [attack.blow for attack in attacks if attack.blow]
    is_absorbed = bool(blows) and not any(blow.taken for blow in blows)
    return joined(
        phrase("eotw-was-hit" if blows else "eotw-was-missed", who=target),
        phrase("group-tally", hits=len(blows), attacks=len(attacks)),
        phrase("eotw-absorbed") if is_absorbed else None,
    )


def _damages(attacks: Sequence[Attack]) -> list[Text]:
    damages = sorted({attack.damage for attack in attacks if attack.damage})
    return [phrase("eotw-gear-damage", damage=tuple(damages))] if damages else []


def _sharing_lines(effects: Sequence[Phrase], attackers: Collection[str]) -> tuple[Phrase, ...]:
    """The attackers who changed alike share one line."""
    own = [line for line in effects if line.key == "effect" and _is_about(line, attackers)]
    lines: list[Phrase] = []
    for line in effects:
        alike = [each for each in own if line in own and each.args["changes"] == line.args["changes"]]
        if len(alike) < 2:
            lines.append(line)
        elif line is alike[0]:
            who = tuple(each.args["who"] for each in alike)
            lines.append(phrase("effect", who=who, changes=line.args["changes"]))
    return tuple(lines)


def _is_about(effect: Phrase, names: Collection[str]) -> bool:
    return any(effect.args["who"] == name for name in names)


def _attack_line(attack: Attack, who: str, target: str) -> Text:
    dice = joined(*results.dice_of(attack.roll), by=" ｜ ")
    if (blow := attack.blow) is None:
        return joined(dice, phrase("eotw-group-miss", who=who, target=target), by=" ")
    hit: Text = phrase("eotw-group-hit", who=who, target=target, stress=blow.taken)
    if blow.overflow:
        hit = with_detail(hit, _labels.hit_working(blow, blow.amount))
    elif blow.taken != blow.amount:
        hit = with_detail(hit, _labels.less_protection(blow, blow.amount))
    return joined(dice, hit, by=" ")


def _each_once(lines: list[Text | None]) -> list[Text | None]:
    return [line for index, line in enumerate(lines) if line not in lines[:index]]


def roll(table: EotwTable, plan: Plan) -> None:
    """It takes the turn of every member, even one whose target fell before they struck."""
    assert plan.stat is not None
    ctx, category = table.ctx, category_of(plan.stat)
    attackers = [table.controlled(each) for each in table.among(plan.group)]
    others = [each for each in table.among(plan.targets) if each not in attackers]
    if not others:
        raise Refusal("attacks-self", who=table.require(plan.targets[0]).name)
    if not (open_to_attack := [each for each in others if fight_rules.can_be_hurt(each.sheet, category)]):
        raise Refusal("eotw-group-no-target", who=names_of(others))
    pairs, targets = spread(attackers, open_to_attack), open_to_attack[: len(attackers)]
    marks = set(proxy_marks(ctx, *attackers))
    fight = None if plan.secret else fights.bring_in(table, [*attackers, *targets])
    for attacker in attackers:
        resolve.end_wound_check(table, attacker)
    marks.update(turns.take(table, attackers, fight.id) if fight else ())
    own_plans = [replace(plan, character=one.id, target=other.id) for one, other in pairs]
    wielded = (
        gear for each in own_plans for gear in weapons.named(table.require(each.character).sheet, each)[:1]
    )
    event = GroupAttacked(
        who=groups.grouped_names(attackers),
        whom=groups.grouped_names(targets),
        stat=plan.stat,
        attacks=tuple(_attack(table, each) for each in own_plans),
        weapons=tuple(dict.fromkeys(gear.name for gear in wielded)),
        names=tuple((attacker.name, target.name) for attacker, target in pairs),
        by_enemies=attackers[0].is_enemy,
        on_enemies=targets[0].is_enemy,
        plan=replace(plan, note=""),
        note=plan.note,
        marks=tuple(sorted(marks)),
    )
    publish(
        ctx, event.apply(ctx), [*attackers, *targets], secret=plan.secret, also=[fight.id] if fight else []
    )


def _attack(table: EotwTable, own: Plan) -> Attack:
    unrolled = Roll(resolve.pool_of(table, own), (), ())
    return Attack(
        own.character, own.target, unrolled, resolve.damage_of(table, own), resolve.spent_by(table, own)
    )
