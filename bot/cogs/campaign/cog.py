"""/campaign: starting, showing, running and ending one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import discord

from bot import i18n, limits
from bot.cogs.campaign.house_rules import TableRules
from bot.cogs.campaign.overview import overview
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command, each_game, live, press
from bot.framework.incoming import person_of
from bot.i18n import Language
from bot.phrases import Text, joined, phrase
from bot.storage import ballots, campaigns
from bot.storage.documents import document
from bot.storage.transaction import Transaction
from bot.table import admission
from bot.table.announcements import publish, publish_action
from bot.table.context import Context
from bot.table.documents import Gm, Setup
from bot.table.events import Action, LogEntry
from bot.table.read_context import TAKE_OVER
from bot.table.table import JOIN, Table, require_campaign, require_server
from bot.ui.cards import Button, Card, NeedsConfirmation, Offer, notice
from bot.ui.formatting import moved, small

OPENING = "opening"  # The key of the card that starts a campaign.


@document("campaign.started")
@dataclass(frozen=True, kw_only=True)
class CampaignStarted(Action):
    game: str

    def story(self) -> Card:
        about = joined(
            phrase(f"choice-{self.game}"), phrase("gm-names", names=self.actor.name or phrase("someone"))
        )
        return Card(self.text, [about, small(phrase("started-help"))], tone="good")

    def buttons(self, tx: Transaction, entry: LogEntry) -> list[Button]:
        return [JOIN] if tx.campaign and not tx.campaign.ended else []


@document("campaign.ended")
@dataclass(frozen=True, kw_only=True)
class CampaignEnded(Action):
    def story(self) -> Card:
        return Card(self.text, [small(phrase("ended-help"))])

    def buttons(self, tx: Transaction, entry: LogEntry) -> list[Button]:
        return [
            Button(phrase("button-export"), "campaign.export"),
            Button(phrase("button-my-copy"), "campaign.copy"),
        ]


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
        ctx.reply_private(await overview(Table(ctx)))

    @press("campaign.show", reads=True)
    async def show_page(self, ctx: Context) -> None:
        """Turn a page of /campaign show."""
        ctx.reply_private(await overview(Table(ctx)))

    @press("campaign.rules", reads=True)
    async def show_rules(self, ctx: Context) -> None:
        ctx.reply_private(Card(phrase("house-rules"), Table(ctx).game[TableRules].lines(ctx)))

    @command("campaign settings")
    async def settings(
        self,
        ctx: Context,
        name: str | None = None,
        language: Language | None = None,
        chat: bool | None = None,
        approve: bool | None = None,
    ) -> None:
        """Change the campaign's settings; with no change, show them."""
        require_campaign(ctx)
        ctx.require_gm()
        old = ctx.tx.all(Setup)[0].value
        new = replace(
            old,
            name=old.name if name is None else limits.name(name),
            language=language or old.language,
            chat=old.chat if chat is None else chat,
            approve=old.approve if approve is None else approve,
        )
        if new == old:
            now = phrase("settings-now", language=phrase(f"choice-{old.language}"))
            heard = _chat_rolls(old) if self.bot.settings.message_content else phrase("settings-chat-unheard")
            ctx.reply_private(Card(old.name, [now, heard, _approval(old)]))
            return
        ctx.tx.put(new)
        publish_action(ctx, phrase("deed-settings"), (), *_changed_settings(old, new))
        if chat and not self.bot.settings.message_content:
            ctx.reply_private(notice(phrase("settings-chat-unheard")))

    @command("campaign gm")
    async def gm(self, ctx: Context, user: discord.User, remove: bool = False) -> None:
        """Add or remove a GM."""
        require_campaign(ctx)
        if not ctx.gm_ids and user.id == ctx.caller.id and not remove:
            _take_over(Table(ctx))
            return
        if not (ctx.is_gm or ctx.caller.manages_server):
            raise Refusal("gm-or-manager-only") if ctx.gm_ids else Offer("gm-only-but-none", [TAKE_OVER])
        person = person_of(user)
        existing = next(iter(ctx.tx.owned(Gm, user.id)), None)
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
        raise NeedsConfirmation(phrase("end-confirm", campaign=table.name), "campaign.end")

    @press("campaign.end")
    async def end_confirmed(self, ctx: Context) -> None:
        table = Table(ctx)
        ctx.require_gm()
        assert ctx.tx.campaign is not None
        await campaigns.set_open(ctx.tx, ctx.tx.campaign, is_open=False)
        await ballots.erase(ctx.tx)
        publish(ctx, CampaignEnded(text=phrase("deed-ended", campaign=table.name)))
        ctx.redrawn.add(OPENING)


def _chat_rolls(setup: Setup) -> Text:
    return phrase("settings-chat-on" if setup.chat else "settings-chat-off")


def _approval(setup: Setup) -> Text:
    return phrase("settings-approve-on" if setup.approve else "settings-approve-off")


def _changed_settings(old: Setup, new: Setup) -> Iterator[Text]:
    if old.name != new.name:
        yield moved(phrase("what-name"), old.name, new.name)
    if old.language != new.language:
        yield moved(
            phrase("what-language"), phrase(f"choice-{old.language}"), phrase(f"choice-{new.language}")
        )
    if old.chat != new.chat:
        yield _chat_rolls(new)
    if old.approve != new.approve:
        yield _approval(new)


async def _start(ctx: Context, game: str, name: str | None, language: Language | None) -> None:
    require_server(ctx)
    running, caller = ctx.tx.campaign, ctx.caller
    if running and running.channel_id == caller.channel_id:
        raise Refusal("campaign-running", campaign=Table(ctx).name)
    language = language or ctx.language
    default_name = limits.one_line(caller.channel_name) or i18n.plain(phrase(f"choice-{game}"), language)
    setup = Setup(default_name[: limits.NAME] if name is None else limits.name(name), language)
    await campaigns.start(ctx.tx, caller.guild_id, ctx.games[game].key)
    ctx.tx.add(setup)
    role = ctx.tx.add(Gm(caller.person), owner=caller.id)
    started = CampaignStarted(text=phrase("deed-started", campaign=setup.name), game=game)
    publish(ctx, started, state="note", also=[role.id], card=OPENING)


def _take_over(table: Table[Any]) -> None:
    """Make the caller the GM of a table that has none."""
    ctx, caller = table.ctx, table.ctx.caller
    if not caller.manages_server:
        _require_player(table)
    role = ctx.tx.add(Gm(caller.person), owner=caller.id)
    # A note, so that /undo passes over it to the play before.
    publish(ctx, Action(text=phrase("deed-took-over", who=caller.person.name)), state="note", also=[role.id])


def _require_player(table: Table[Any]) -> None:
    """With nobody seated, waiting for a seat is enough: only a GM could admit them."""
    ctx = table.ctx
    if table.players and not table.active(ctx.caller.id):
        raise Refusal("takeover-seated-only")
    if not table.players and not admission.waiting_seat(ctx, ctx.caller.id):
        raise Offer("takeover-nobody-seated", [JOIN])


class Takeover(Cog):
    @live()
    def no_gm(self, ctx: Context) -> Iterator[Card]:
        if not ctx.gm_ids:
            lines = [phrase("no-gm-help"), None if Table(ctx).players else phrase("takeover-nobody-seated")]
            yield Card(phrase("no-gm-title"), lines, [[TAKE_OVER]], tone="waiting", key="no gm")

    @press("campaign.takeover")
    async def take_over(self, ctx: Context) -> None:
        if ctx.gm_ids:
            raise Refusal("has-a-gm")
        _take_over(Table(ctx))
