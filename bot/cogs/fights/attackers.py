"""Who attacks, in any game: one character, or a group that acts as one."""

from collections.abc import Callable, Collection, Sequence

from bot.cogs.fights import fights
from bot.phrases import Text, joined, phrase
from bot.table import groups
from bot.table.documents import Character, S
from bot.table.participants import fight_here, fight_of
from bot.table.table import Table, names_of
from bot.ui.cards import Button, Offer, Option
from bot.ui.formatting import with_detail

_GROUP = "group"  # Starts a button's argument, before the id of any member.
_ANYONE = "anyone"  # The argument of the button that lists everyone who could attack.


def named_attackers(table: Table[S], who: str | None, standing: Callable[[S], bool]) -> list[Character[S]]:
    if not who and table.ctx.is_gm and table.active(table.ctx.caller.id) is None:
        _ask_which_npc(table, standing)
    named = [table.controlled(each) for each in table.group(who)] if who else [table.actor(None)]
    if who and table.means_everyone(who):
        named = table.nearest(named)
    return able_attackers(table, named, standing)


def able_attackers(
    table: Table[S], named: Sequence[Character[S]], standing: Callable[[S], bool]
) -> list[Character[S]]:
    """Those of them who stand, and are not away in another fight. A group means those of it in the fight.

    If none stands, it is the first, for the game to refuse in its own words.
    """
    for _, members in groups.groups(table.characters):
        if all(each in named for each in members):
            meant = table.meant_of_group(members, standing)
            named = [each for each in named if each in meant or each not in members]
    able = [each for each in named if standing(each.sheet)]
    nearest = table.nearest(able)
    return [each for each in able if each in nearest or not fight_of(table.ctx, each.id)] or [named[0]]


def _ask_which_npc(table: Table[S], standing: Callable[[S], bool]) -> None:
    """A GM who has no character means an NPC, if any stands."""
    fight = fight_here(table.ctx)
    present = fights.members(table, fight) if fight else table.characters
    if npcs := [each for each in present if each.npc and standing(each.sheet)]:
        buttons = [fights.attack_button(table, fight)] if fight else []
        raise Offer("attack-which-npc", buttons, npcs=groups.grouped_names(npcs))


def pressing_attackers(
    table: Table[S], able: Sequence[Character[S]], acted: Collection[int], otherwise: str
) -> list[Character[S]]:
    """As `Table.presser`, but a GM chooses among the groups and those who are still to act."""
    press = table.ctx.press
    if table.ctx.is_gm and press.arg.startswith(_GROUP):
        for _, members in groups.groups(able):
            if any(press.arg == f"{_GROUP} {each.id}" for each in members):
                return _still_to_act(members, acted)
    if table.ctx.is_gm and len(able) > 1 and press.arg in ("", _ANYONE):
        choices = [
            Button(label, press.verb, press.record_id, arg)
            for label, arg in _attacker_choices(able, acted, everyone=press.arg == _ANYONE)
        ]
        raise Offer("for-whom", choices, Button("", press.verb, press.record_id, press.arg))
    return [table.presser(able, otherwise)]


def _still_to_act(characters: Sequence[Character[S]], acted: Collection[int]) -> list[Character[S]]:
    """Or all of them, once all have acted."""
    return [each for each in characters if each.id not in acted] or list(characters)


def _attacker_choices(
    able: Sequence[Character[S]], acted: Collection[int], *, everyone: bool
) -> list[tuple[Text, str]]:
    """Labels and arguments. Short of `everyone`, only the next of each group is offered alone."""
    ready = [_still_to_act(members, acted) for _, members in groups.groups(able)]
    next_of_each = [members[0] for _, members in groups.groups(_still_to_act(able, acted))]
    alone = able if everyone else next_of_each
    together = [members for members in ready if len(members) > 1]
    return [
        *((groups.grouped_names(members), f"{_GROUP} {members[0].id}") for members in together),
        *((each.name, str(each.id)) for each in alone),
        *([(phrase("button-someone-else"), _ANYONE)] if len(alone) < len(able) else []),
    ]


def spread_lines(
    targets: Sequence[Character[S]], pairs: Sequence[tuple[Character[S], Character[S]]]
) -> list[Text | None]:
    """Who of a group attacks whom, where there is a choice."""
    if len(targets) < 2 or not pairs:
        return []
    shares: list[Text] = []
    spared = []
    for target in targets:
        if attackers := [one for one, other in pairs if other == target]:
            shares.append(joined(groups.grouped_names(attackers), target.name, by=" → "))
        else:
            spared.append(target)
    return [joined(*shares), phrase("group-spared", who=names_of(spared)) if spared else None]


def second_action_line(table: Table[S], actors: Sequence[Character[S]]) -> Text | None:
    """The mark that their roll would get, for the panel where they can still think better of it."""
    fight = fight_of(table.ctx, actors[0].id)
    acted = fights.acted_in(table, fight) if fight else set()
    return phrase("mark-again") if any(each.id in acted for each in actors) else None


def possible_targets(
    table: Table[S], attacker: Character[S], group: Collection[int], standing: Callable[[S], bool]
) -> list[Character[S]]:
    """Whom the attacker, or their group, could aim at: the other side first."""
    others = (each for each in fights.within_reach(table, attacker) if each.id not in (attacker.id, *group))
    return sorted((each for each in others if standing(each.sheet)), key=lambda c: c.side == attacker.side)


def has_foe(table: Table[S], character: Character[S]) -> bool:
    """Whether anyone of the other side stands within their reach."""
    reached = fights.within_reach(table, character)
    return any(each.side != character.side and table.is_standing(each) for each in reached)


def target_options(
    table: Table[S], possible: Sequence[Character[S]], chosen: Collection[int]
) -> list[Option]:
    """For a menu, which also offers those who stand outside the fight."""

    def label(target: Character[S]) -> Text:
        if fight_here(table.ctx) and not fight_of(table.ctx, target.id):
            return with_detail(target.name, phrase("fight-outsider"))
        return target.name

    return [Option(label(each), str(each.id), each.id in chosen) for each in possible]
