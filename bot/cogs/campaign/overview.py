"""The card of /campaign show: who is at the table, all that waits, and what its reader can do now."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from bot.cogs.campaign.house_rules import TableRules
from bot.cogs.campaign.shortcuts import GmShortcuts, Shortcuts, menu_of
from bot.cogs.cast.casts import NpcLines
from bot.cogs.cast.handouts import handouts_buttons
from bot.cogs.characters.parts import Adjusting
from bot.cogs.fights import fights
from bot.cogs.fights.lineups import Fighting
from bot.cogs.requests.asking import Asking
from bot.cogs.sessions import sessions
from bot.cogs.sessions.sessions import OpenSession, Session, SessionExtras
from bot.cogs.things.cards import stash_buttons, stash_lines
from bot.phrases import Text, joined, phrase
from bot.table import groups, live_cards, participants
from bot.table.documents import Character, Gm
from bot.table.table import JOIN, Table
from bot.ui.cards import Button, Card, in_phone_rows
from bot.ui.formatting import bold, small

_WAITING_BUTTONS = 2  # Each is about as wide as a phone.


async def overview(table: Table[Any]) -> Card:
    ctx, held = table.ctx, await sessions.all_of(table.tx)
    latest = held[-1] if held else None
    waiting = sorted(ctx.live_cards(), key=lambda card: not _awaits_reader(table, card))
    lines: list[Text | None] = [game_and_gms(table), _when(table), *_character_lines(table)]
    if not table.players:
        lines.append(phrase("nobody-seated"))
    lines += stash_lines(ctx)
    if waiting:
        lines.append(phrase("heading-waiting"))
        lines += [_numbered(number, live_cards.in_brief(card)) for number, card in enumerate(waiting, 1)]

    offered = [*(_for_gm(table, latest) if ctx.is_gm else ()), *_for_anyone(table, latest)]
    offered.append(Shortcuts(await handouts_buttons(ctx)))
    usual, to_open = [button for each in offered for button in each.usual], _openers(table, waiting)
    rare = [*(button for each in offered for button in each.rare), *to_open[_WAITING_BUTTONS:]]
    if len(rare) == 1:  # A menu would only hide it.
        usual.append(rare.pop())
    rows = in_phone_rows(usual)
    return Card(
        table.name,
        lines,
        [to_open[:_WAITING_BUTTONS], *rows, menu_of(rare)],
        pager=Button("", "campaign.show"),
    )


def _for_anyone(table: Table[Any], latest: Session | None) -> Iterator[Shortcuts]:
    """A feature that has a button for every reader adds it here."""
    ctx = table.ctx
    own = table.active(ctx.caller.id)

    def for_players(*buttons: Button) -> Shortcuts:
        return Shortcuts(rare=buttons) if ctx.is_gm else Shortcuts(buttons)

    if own and table.game.is_alive(own.sheet):
        yield for_players(Button(phrase("button-my-sheet"), "char.show", own.id))
    else:
        yield for_players(JOIN)
    yield for_players(*stash_buttons(ctx))
    if latest and latest.last:
        yield Shortcuts([Button(phrase("button-last-replay"), "session.replay", latest.id)])
    if table.game.find(TableRules):
        yield Shortcuts(rare=[Button(phrase("house-rules"), "campaign.rules")])


def _for_gm(table: Table[Any], latest: Session | None) -> Iterator[Shortcuts]:
    game = table.game
    if game.find(Asking) and table.players:
        yield Shortcuts([Button(phrase("button-ask-roll"), "ask.open", style="primary")])
    if game.find(Adjusting) and table.characters:
        yield Shortcuts([Button(phrase("button-adjust-sheets"), "adjust.open")])
    if game.find(NpcLines):
        yield Shortcuts([Button(phrase("button-open-cast"), "cast.list", arg=game.key)])
    if running := table.tx.one(OpenSession):
        yield Shortcuts([Button(phrase("button-end-session"), "session.end.open", running.id)])
    else:
        yield Shortcuts([Button(phrase("button-start-session"), "session.start.open", style="success")])
    yield _starting_a_fight(table)
    yield game.extras(GmShortcuts).offered(table, latest)
    if table.characters:
        yield Shortcuts(rare=[Button(phrase("button-open-sheet"), "char.pick")])


def _starting_a_fight(table: Table[Any]) -> Shortcuts:
    """It is usual once an enemy is on the scene."""
    free = fights.free_to_join(table)
    if not (table.game.find(Fighting) and free) or participants.own_fight_here(table.ctx):
        return Shortcuts()
    start = [Button(phrase("button-start-fight"), f"{table.game.key}.start")]
    return Shortcuts(start) if any(each.is_enemy for each in free) else Shortcuts(rare=start)


def _openers(table: Table[Any], waiting: Sequence[Card]) -> list[Button]:
    """Each shows one card, with all its buttons."""
    return [
        Button(
            _numbered(number, card.title or live_cards.in_brief(card)),
            "live.page",
            arg=card.key,
            style="primary" if _awaits_reader(table, card) else "plain",
        )
        for number, card in enumerate(waiting, 1)
    ]


def _awaits_reader(table: Table[Any], card: Card) -> bool:
    return table.ctx.caller.id in live_cards.awaited(card)


def _when(table: Table[Any]) -> Text | None:
    running = table.tx.one(OpenSession)
    story_time = table.game.extras(SessionExtras).story_time(table.ctx)
    return small(sessions.name_of(running.value) if running else None, story_time)


def game_and_gms(table: Table[Any]) -> Text:
    gms = tuple(gm.value.person.name for gm in table.tx.all(Gm))
    return joined(phrase(f"choice-{table.game.key}"), phrase("gm-names", names=gms or phrase("nobody")))


def _character_lines(table: Table[Any]) -> Iterator[Text]:
    """Numbered NPCs who look alike to the reader share one."""

    def summary(character: Character[Any]) -> Text | None:
        return table.game.summary(table.ctx, character) if table.sees(character) else None

    for _, members in groups.groups(table.characters):
        for shared, alike in groupby(members, key=summary):
            name = bold(groups.grouped_names(list(alike)))
            yield joined(name, phrase("npc") if members[0].npc else None, shared)


def _numbered(number: int, text: Text) -> Text:
    return phrase("numbered", number=number, text=text)
