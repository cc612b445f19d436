"""Who attacks, in any game: one character, or a group that acts as one."""

from collections.abc import Callable, Collection, Sequence

from bot.cogs.fights import fights
from bot.errors import Refusal
from bot.phrases import Text, joined, phrase
from bot.table import groups
from bot.table.documents import Character, S
from bot.table.participants import fight_here, fight_of
from bot.table.table import Table, names_of
from bot.ui.cards import Button, Offer

_GROUP = "group"  # Starts a button's argument, before the id of any member.


def named_attackers(table: Table[S], who: str | None, standing: Callable[[S], bool]) -> list[Character[S]]:
    if not who and table.ctx.is_gm and table.active(table.ctx.caller.id) is None:
        _ask_which_npc(table, standing)
    named = [table.controlled(each) for each in table.group(who)] if who else [table.actor(None)]
    return able_attackers(table, named, standing)


def able_attackers(
    table: Table[S], named: Sequence[Character[S]], standing: Callable[[S], bool]
) -> list[Character[S]]:
    """Those of them who stand, and are not away in another fight.

    If none stands, it is the first, for the game to refuse in its own words.
    """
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
    """As `Table.presser`, but a GM is offered each group too: those of it still to act, if any are."""
    press = table.ctx.press
    hordes = [members for _, members in groups.groups(able) if table.ctx.is_gm]
    ready = [[each for each in members if each.id not in acted] or members for members in hordes]
    if press.arg.startswith(_GROUP):
        for members, attackers in zip(hordes, ready, strict=True):
            if any(press.arg == f"{_GROUP} {each.id}" for each in members):
                return attackers
        raise Refusal(otherwise)
    together = [members for members in ready if len(members) > 1]
    if press.arg or not together:
        return [table.presser(able, otherwise)]
    grouped = {each.id for members in together for each in members}
    labelled: list[tuple[Text, str]] = [
        *((groups.grouped_names(members), f"{_GROUP} {members[0].id}") for members in together),
        *((each.name, str(each.id)) for each in sorted(able, key=lambda each: each.id in grouped)),
    ]
    choices = [Button(label, press.verb, press.record_id, arg) for label, arg in labelled]
    raise Offer("for-whom", choices, Button("", press.verb, press.record_id))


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


def target_label(table: Table[S], target: Character[S]) -> Text:
    """For a menu, which also offers those who stand outside the fight."""
    if fight_here(table.ctx) and not fight_of(table.ctx, target.id):
        return phrase("labelled", name=target.name, detail=phrase("fight-outsider"))
    return target.name
