"""/campaign: starting, showing, running and ending one."""

from collections import Counter
from dataclasses import replace
from typing import Any

import discord

from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command, press
from bot.framework.incoming import person_of
from bot.i18n import Language
from bot.phrases import Text, joined, say
from bot.play import exports
from bot.play.announcements import deed, publish
from bot.play.context import Call
from bot.play.documents import Gm, Setup
from bot.play.events import Deed, record
from bot.play.live_cards import pageable
from bot.play.table import JOIN, Table, require_campaign, require_server
from bot.rules import limits
from bot.storage import ballots, campaigns
from bot.ui.cards import Button, Card, Menu, Offer
from bot.ui.formatting import moved


class Campaigns(Cog):
    @command("campaign start")
    async def start(
        self, call: Call, game: str, name: str | None = None, language: Language | None = None
    ) -> None:
        await _start(call, game, name, language)

    @press("campaign.start")
    async def start_pressed(self, call: Call) -> None:
        await _start(call, call.press.arg, None, None)

    @command("campaign show", reads=True)
    async def show(self, call: Call) -> None:
        call.whisper(_overview(Table(call)))

    @press("campaign.show", reads=True)
    async def show_page(self, call: Call) -> None:
        call.whisper(_overview(Table(call)))

    @press("live.page", reads=True)
    async def turn_page_of_live_card(self, call: Call) -> None:
        """In private, since everyone sees the same page of a public card."""
        card = next((card for card in call.live_cards() if card.key == call.press.arg), None)
        if card is None:
            raise Refusal("button-settled")
        call.whisper(pageable(replace(card, ping=())))

    @command("campaign settings")
    async def settings(self, call: Call, name: str | None = None, language: Language | None = None) -> None:
        require_campaign(call)
        call.require_gm()
        old = call.tx.all(Setup)[0].value
        new = Setup(old.name if name is None else limits.name(name), language or old.language)
        if new == old:
            call.whisper(Card(old.name, [say("settings-now", language=say(f"choice-{old.language}"))]))
            return
        call.tx.put(new)
        changes = [
            moved(say("what-name"), old.name, new.name),
            moved(say("what-language"), say(f"choice-{old.language}"), say(f"choice-{new.language}")),
        ]
        differs = (old.name != new.name, old.language != new.language)
        deed(
            call,
            say("deed-settings"),
            (),
            *(line for line, shown in zip(changes, differs, strict=True) if shown),
        )

    @command("campaign gm")
    async def gm(self, call: Call, user: discord.User, remove: bool = False) -> None:
        require_campaign(call)
        if not (call.is_gm or call.caller.manages_server):
            raise Refusal("gm-or-manager-only")
        person = person_of(user)
        existing = next((gm for gm in call.tx.all(Gm) if gm.owner == user.id), None)
        if not remove:
            if existing or user.bot:
                raise Refusal("already-gm" if existing else "bot-as-gm", who=person.name)
            call.tx.add(Gm(person), owner=user.id)
        elif existing is None:
            raise Refusal("not-a-gm", who=person.name)
        elif len(call.gm_ids) == 1:
            raise Refusal("last-gm")
        else:
            existing.remove()
        role = [changed.id for changed in call.tx.touched()]
        publish(
            call, Deed(text=say("deed-gm-removed" if remove else "deed-gm-added", who=person.name)), also=role
        )

    @command("campaign end", reads=True)
    async def end(self, call: Call) -> None:
        table = Table(call)
        call.require_gm()
        confirm = Button(say("button-confirm"), "campaign.end", style="danger")
        raise Offer("end-confirm", [confirm], campaign=table.name)

    @press("campaign.end")
    async def end_confirmed(self, call: Call) -> None:
        table = Table(call)
        call.require_gm()
        assert call.tx.campaign is not None
        await campaigns.set_open(call.tx, call.tx.campaign, is_open=False)
        await ballots.erase(call.tx)
        ended = say("deed-ended", campaign=table.name)
        record(call, Deed(text=ended))
        export = Button(say("button-export"), "campaign.export")
        call.post(Card(ended, [say("ended-help")], [[export]]))

    @command("campaign export", reads=True)
    async def export(self, call: Call) -> None:
        await _export(call)

    @press("campaign.export", reads=True, anywhere=True)
    async def export_after_end(self, call: Call) -> None:
        if call.tx.campaign is None:
            raise Refusal("campaign-gone")
        await _export(call)


async def _start(call: Call, game: str, name: str | None, language: Language | None) -> None:
    require_server(call)
    running, caller = call.tx.campaign, call.caller
    if running and running.channel_id == caller.channel_id:
        raise Refusal("campaign-running", campaign=Table(call).name)
    default_name = limits.one_line(caller.channel_name)[: limits.NAME]
    setup = Setup(default_name if name is None else limits.name(name), language or call.language)
    await campaigns.start(call.tx, caller.guild_id, call.games[game].key)
    call.tx.add(setup)
    role = call.tx.add(Gm(caller.person), owner=caller.id)
    record(call, Deed(text=say("deed-started", campaign=setup.name)), state="note", also=[role.id])
    about = joined(say(f"choice-{game}"), say("gm-names", names=caller.person.name))
    call.post(
        Card(say("deed-started", campaign=setup.name), [about, say("started-help")], [[JOIN]], tone="good")
    )


def _overview(table: Table[Any]) -> Card:
    call, game = table.call, table.game
    gms = tuple(gm.value.person.name for gm in table.tx.all(Gm))
    lines: list[Text | None] = [
        joined(say(f"choice-{game.key}"), say("gm-names", names=gms or say("nobody")))
    ]
    for character in table.characters:
        glance = game.glance(call, character) if table.sees(character) else None
        lines.append(joined(say("bold", text=character.name), say("npc") if character.npc else None, glance))
    if not table.players:
        lines.append(say("nobody-seated"))
    if rules := game.table_lines(call):
        lines += ["", say("bold", text=say("house-rules")), *rules]
    waiting = call.live_cards()
    numbered = [
        (number, button)
        for number, card in enumerate(waiting, 1)
        for button in [*card.choices, *(b for row in card.rows if not isinstance(row, Menu) for b in row)]
        if button != JOIN
    ]
    if waiting:
        lines += ["", say("heading-waiting")]
    for number, card in enumerate(waiting, 1):
        for_whom = card.lines[-1] if card.lines and card.tone == "waiting" else None
        lines.append(say("numbered", number=number, text=joined(card.title, for_whom)))
    uses = Counter(repr(button.label) for _, button in numbered)
    choices = [
        replace(button, label=say("numbered", number=number, text=button.label))
        if uses[repr(button.label)] > 1
        else button
        for number, button in numbered
    ]
    return Card(table.name, lines, choices=[*choices, JOIN], pager=Button("", "campaign.show"))


async def _export(call: Call) -> None:
    table = Table(call)
    call.require_gm()
    for file in await exports.campaign_archives(table):
        call.whisper(Card(lines=[say("campaign-exported", campaign=table.name)], files=[file]))
