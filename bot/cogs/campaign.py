"""/campaign: starting, showing, running and ending one."""

from collections import Counter
from dataclasses import replace
from typing import Any

import discord

from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command, each_game, press
from bot.framework.incoming import person_of
from bot.i18n import Language
from bot.phrases import Text, joined, phrase
from bot.play import exports
from bot.play.action_log import log_action
from bot.play.announcements import publish, publish_action
from bot.play.context import Context
from bot.play.documents import Gm, Setup
from bot.play.events import Action
from bot.play.live_cards import pageable
from bot.play.table import JOIN, Table, require_campaign, require_server
from bot.rules import limits
from bot.storage import ballots, campaigns
from bot.ui.cards import Button, Card, Menu, Offer
from bot.ui.formatting import moved


class Campaigns(Cog):
    @command("campaign start", choices={"game": each_game})
    async def start(
        self, ctx: Context, game: str, name: str | None = None, language: Language | None = None
    ) -> None:
        await _start(ctx, game, name, language)

    @press("campaign.start")
    async def start_pressed(self, ctx: Context) -> None:
        await _start(ctx, ctx.press.arg, None, None)

    @command("campaign show", reads=True)
    async def show(self, ctx: Context) -> None:
        ctx.reply_private(_overview(Table(ctx)))

    @press("campaign.show", reads=True)
    async def show_page(self, ctx: Context) -> None:
        """Turn a page of /campaign show."""
        ctx.reply_private(_overview(Table(ctx)))

    @press("live.page", reads=True)
    async def turn_page_of_live_card(self, ctx: Context) -> None:
        """In private, since everyone sees the same page of a public card."""
        card = next((card for card in ctx.live_cards() if card.key == ctx.press.arg), None)
        if card is None:
            raise Refusal("button-settled")
        ctx.reply_private(pageable(replace(card, ping=())))

    @command("campaign settings")
    async def settings(self, ctx: Context, name: str | None = None, language: Language | None = None) -> None:
        """Change the campaign's name or language; with neither, show them."""
        require_campaign(ctx)
        ctx.require_gm()
        old = ctx.tx.all(Setup)[0].value
        new = Setup(old.name if name is None else limits.name(name), language or old.language)
        if new == old:
            ctx.reply_private(
                Card(old.name, [phrase("settings-now", language=phrase(f"choice-{old.language}"))])
            )
            return
        ctx.tx.put(new)
        changes = [
            moved(phrase("what-name"), old.name, new.name),
            moved(
                phrase("what-language"), phrase(f"choice-{old.language}"), phrase(f"choice-{new.language}")
            ),
        ]
        differs = (old.name != new.name, old.language != new.language)
        publish_action(
            ctx,
            phrase("deed-settings"),
            (),
            *(line for line, shown in zip(changes, differs, strict=True) if shown),
        )

    @command("campaign gm")
    async def gm(self, ctx: Context, user: discord.User, remove: bool = False) -> None:
        """Add or remove a GM."""
        require_campaign(ctx)
        if not (ctx.is_gm or ctx.caller.manages_server):
            raise Refusal("gm-or-manager-only")
        person = person_of(user)
        existing = next((gm for gm in ctx.tx.all(Gm) if gm.owner == user.id), None)
        if not remove:
            if existing or user.bot:
                raise Refusal("already-gm" if existing else "bot-as-gm", who=person.name)
            ctx.tx.add(Gm(person), owner=user.id)
        elif existing is None:
            raise Refusal("not-a-gm", who=person.name)
        elif len(ctx.gm_ids) == 1:
            raise Refusal("last-gm")
        else:
            existing.remove()
        role = [changed.id for changed in ctx.tx.touched()]
        publish(
            ctx,
            Action(text=phrase("deed-gm-removed" if remove else "deed-gm-added", who=person.name)),
            also=role,
        )

    @command("campaign end", reads=True)
    async def end(self, ctx: Context) -> None:
        """Ask for Confirm."""
        table = Table(ctx)
        ctx.require_gm()
        confirm = Button(phrase("button-confirm"), "campaign.end", style="danger")
        raise Offer("end-confirm", [confirm], campaign=table.name)

    @press("campaign.end")
    async def end_confirmed(self, ctx: Context) -> None:
        table = Table(ctx)
        ctx.require_gm()
        assert ctx.tx.campaign is not None
        await campaigns.set_open(ctx.tx, ctx.tx.campaign, is_open=False)
        await ballots.erase(ctx.tx)
        ended = phrase("deed-ended", campaign=table.name)
        log_action(ctx, Action(text=ended))
        export = Button(phrase("button-export"), "campaign.export")
        ctx.post(Card(ended, [phrase("ended-help")], [[export]]))

    @command("campaign export", reads=True)
    async def export(self, ctx: Context) -> None:
        await _export(ctx)

    @press("campaign.export", reads=True, anywhere=True)
    async def export_after_end(self, ctx: Context) -> None:
        """The Export button on the card that ended a campaign."""
        if ctx.tx.campaign is None:
            raise Refusal("campaign-gone")
        await _export(ctx)


async def _start(ctx: Context, game: str, name: str | None, language: Language | None) -> None:
    require_server(ctx)
    running, caller = ctx.tx.campaign, ctx.caller
    if running and running.channel_id == caller.channel_id:
        raise Refusal("campaign-running", campaign=Table(ctx).name)
    default_name = limits.one_line(caller.channel_name)[: limits.NAME]
    setup = Setup(default_name if name is None else limits.name(name), language or ctx.language)
    await campaigns.start(ctx.tx, caller.guild_id, ctx.games[game].key)
    ctx.tx.add(setup)
    role = ctx.tx.add(Gm(caller.person), owner=caller.id)
    log_action(ctx, Action(text=phrase("deed-started", campaign=setup.name)), state="note", also=[role.id])
    about = joined(phrase(f"choice-{game}"), phrase("gm-names", names=caller.person.name))
    ctx.post(
        Card(
            phrase("deed-started", campaign=setup.name),
            [about, phrase("started-help")],
            [[JOIN]],
            tone="good",
        )
    )


def _overview(table: Table[Any]) -> Card:
    ctx, game = table.ctx, table.game
    gms = tuple(gm.value.person.name for gm in table.tx.all(Gm))
    lines: list[Text | None] = [
        joined(phrase(f"choice-{game.key}"), phrase("gm-names", names=gms or phrase("nobody")))
    ]
    for character in table.characters:
        summary = game.summary(ctx, character) if table.sees(character) else None
        lines.append(
            joined(phrase("bold", text=character.name), phrase("npc") if character.npc else None, summary)
        )
    if not table.players:
        lines.append(phrase("nobody-seated"))
    if rules := game.table_lines(ctx):
        lines += ["", phrase("bold", text=phrase("house-rules")), *rules]
    waiting = ctx.live_cards()
    numbered = [
        (number, button)
        for number, card in enumerate(waiting, 1)
        for button in [*card.choices, *(b for row in card.rows if not isinstance(row, Menu) for b in row)]
        if button != JOIN
    ]
    if waiting:
        lines += ["", phrase("heading-waiting")]
    for number, card in enumerate(waiting, 1):
        for_whom = card.lines[-1] if card.lines and card.tone == "waiting" else None
        lines.append(phrase("numbered", number=number, text=joined(card.title, for_whom)))
    uses = Counter(repr(button.label) for _, button in numbered)
    choices = [
        replace(button, label=phrase("numbered", number=number, text=button.label))
        if uses[repr(button.label)] > 1
        else button
        for number, button in numbered
    ]
    return Card(table.name, lines, choices=[*choices, JOIN], pager=Button("", "campaign.show"))


async def _export(ctx: Context) -> None:
    table = Table(ctx)
    ctx.require_gm()
    for file in await exports.campaign_archives(table):
        ctx.reply_private(Card(lines=[phrase("campaign-exported", campaign=table.name)], files=[file]))
