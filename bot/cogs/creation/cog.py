"""/char create, and the three ways of answering its questions: chat, buttons and forms."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal

from bot import limits
from bot.cogs.characters import seating
from bot.cogs.characters.joining import own_list, playable
from bot.cogs.characters.parts import Formats, Portability
from bot.cogs.creation import drafts, listening, question_card
from bot.cogs.creation.drafts import DraftRecord
from bot.cogs.creation.questions import Dialogue
from bot.cogs.creation.steps import Steps, Turn
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command, each_game, press
from bot.phrases import phrase
from bot.reading.names import fold
from bot.reading.vocabulary import words
from bot.table.context import Context
from bot.table.game import Game
from bot.table.table import Table, require_campaign
from bot.ui.cards import Button, Card, Field, Form, Offer, notice


class Creation(Cog):
    @command("char create", choices={"game": each_game})
    async def create(
        self, ctx: Context, game: str | None = None, where: Literal["dm", "here"] | None = None
    ) -> None:
        await self._create(ctx, game, where)

    @press("char.create")
    async def create_pressed(self, ctx: Context) -> None:
        await self._create(ctx, ctx.press.arg or None, None)

    @press("join")
    async def join(self, ctx: Context) -> None:
        """Offer the presser's characters, or start making one."""
        table = Table(ctx)
        if characters := await playable(table):
            ctx.reply_private(own_list(characters))
        else:
            await begin(ctx, table.game, here=self.bot.settings.message_content)

    async def _create(self, ctx: Context, game: str | None, where: str | None) -> None:
        in_hand = await drafts.answering(ctx)
        if game is None and ctx.tx.campaign is None and in_hand and ctx.caller.is_alone:
            drafts.ask(ctx, in_hand, in_channel=False)
            return
        if game is None and ctx.tx.campaign is None:
            games = [Button(phrase(f"choice-{key}"), "char.create", arg=key) for key in ctx.games]
            raise Offer("create-which-game", games)
        chosen = ctx.games[game] if game else require_campaign(ctx)
        await begin(ctx, chosen, here=where == "here" if where else self.bot.settings.message_content)

    @press("draft.answer", reads=True, anywhere=True)
    async def open_form(self, ctx: Context) -> None:
        """The Answer button: the same question, in a form."""
        record = await _pressed_draft(ctx)
        question = Steps(ctx, record.value).question
        assert question is not None
        hint = phrase(f"example-{question.key}")
        box = Field("text", phrase(f"ask-{question.key}"), hint=hint, long=True, required=True)
        opener = Button(phrase("button-answer"), "draft.answer", record.id, record.value.step)
        submit = replace(opener, verb="draft.save")
        # The next question must take this one's place, so a refused answer is reopened from here.
        ctx.open(Form(phrase("draft-title"), [box], submit, opener, offers_retry=False))

    @press("draft.save", anywhere=True)
    async def save_form(self, ctx: Context) -> None:
        """Take an answer given in that form."""
        record, text = await _pressed_draft(ctx), ctx.press.fields["text"]
        if not await _took_whole_sheet(ctx, record, text):
            await _take_step(ctx, record, lambda steps: listening.respond(steps, text, in_form=True))
        ctx.out.chat.in_place = True

    @press("draft.skip", "draft.back", "draft.cancel", "draft.done", "draft.ideas", anywhere=True)
    async def move(self, ctx: Context) -> None:
        """Skip, Back, Cancel, Done and Ideas."""
        moves: dict[str, Callable[[Steps], Turn]] = {
            "draft.skip": Steps.skip,
            "draft.back": Steps.back,
            "draft.cancel": lambda steps: steps.confirm("cancel"),
            "draft.done": Steps.finish,
            "draft.ideas": lambda steps: steps.stay(listening.ideas(steps)),
        }
        await _take_step(ctx, await _pressed_draft(ctx), moves[ctx.press.verb])

    @press("draft.choose", anywhere=True)
    async def choose(self, ctx: Context) -> None:
        """Yes, No, a number, a sign or a category; and the menu of changes."""
        record = await _pressed_draft(ctx, any_step=True)
        turn, *choice = " ".join([ctx.press.arg, *ctx.press.values]).split()
        if turn != str(record.value.turn):
            raise Refusal("draft-moved-on")
        await _take_step(ctx, record, lambda steps: _chosen(steps, choice))

    @press("draft.marks", anywhere=True)
    async def mark(self, ctx: Context) -> None:
        """The menu that ticks summons, or traumas to share."""
        record = await _pressed_draft(ctx, any_step=True)
        key, *turn = ctx.press.arg.split()
        if turn not in ([], [str(record.value.turn)]):
            raise Refusal("draft-moved-on")
        await _take_step(
            ctx, record, lambda steps: steps.mark(steps.dialogue.question(key), ctx.press.values)
        )

    @press("draft.sheet", reads=True, anywhere=True)
    async def show_sheet(self, ctx: Context) -> None:
        """The draft with its private parts, for its owner alone."""
        draft = (await _pressed_draft(ctx, any_step=True)).value
        ctx.caller = replace(ctx.caller, is_alone=True)  # Nobody else sees this reply.
        lines = [*question_card.sheet_so_far(Steps(ctx, draft)), *(each.name for each in draft.incomplete)]
        ctx.reply_private(Card(phrase("draft-so-far"), lines))


async def begin(ctx: Context, game: Game[Any], *, here: bool) -> None:
    """Start or resume the caller's draft for this table. Their other drafts wait."""
    caller, campaign = ctx.caller, ctx.tx.campaign
    if caller.guild_id and not caller.server_installed:
        raise Refusal("needs-bot-in-server")
    table_id = campaign.id if campaign and campaign.game == game.key else 0
    if not table_id and game.find(Portability) is None:
        if campaign:
            found, played = phrase(f"choice-{game.key}"), phrase(f"choice-{campaign.game}")
            raise Refusal("import-other-game", found=found, game=played)
        require_campaign(ctx, [game.key])
    own = await drafts.of_caller(ctx)
    record = next((r for r in own if (r.value.game, r.value.campaign) == (game.key, table_id)), None)
    if record is None:
        blank = game[Dialogue].draft(game[Dialogue].blank, ctx.language, table_id)
        record = ctx.tx.add(blank, scope=caller.id, owner=caller.id)
    here = here and bool(caller.guild_id)
    record.value = replace(record.value, language=ctx.language, channel=caller.channel_id, here=here)
    drafts.make_answering(ctx, record)
    drafts.ask(ctx, record, in_channel=here)
    if not caller.is_alone:
        begun = phrase("draft-begun-here" if here else "draft-begun-dm")
        ctx.reply_private(Card(lines=[begun], rows=[[seating.PASTE]]))
        if not here:
            ctx.out.chat.if_dms_closed = lambda again: _begin_without_dms(again, game)


async def _begin_without_dms(ctx: Context, game: Game[Any]) -> None:
    if not ctx.caller.guild_id:
        raise Refusal("draft-needs-dm")
    await begin(ctx, game, here=True)
    ctx.out.private_replies[0] = replace(ctx.out.private_replies[0], lines=[phrase("draft-dms-closed")])


async def _pressed_draft(ctx: Context, *, any_step: bool = False) -> DraftRecord:
    record = next((each for each in await drafts.of_caller(ctx) if each.id == ctx.press.record_id), None)
    if record is None:
        raise Refusal("draft-not-yours")
    if not any_step and ctx.press.arg != str(record.value.step):
        raise Refusal("draft-moved-on")
    return record


async def _take_step(ctx: Context, record: DraftRecord, step: Callable[[Steps], Turn]) -> None:
    if drafts.has_lost_its_table(ctx, record):
        await drafts.hand_over(ctx, record)
    else:
        await drafts.keep(ctx, record, step(Steps(ctx, record.value)))
    ctx.out.chat.in_place = True


def _chosen(steps: Steps, choice: list[str]) -> Turn:
    match choice:
        case ["yes" | "no" as word]:
            return steps.answer_doubt(meant=word == "yes")
        case ["tap", value]:
            return steps.tap(value)
        case ["discard"]:
            return steps.remove(steps.draft.incomplete[:1])
        case ["undo"]:
            return steps.undo()
        case ["reopen", key]:
            return steps.reopen(steps.dialogue.question(key))
        case ["remove", key, index]:
            return steps.remove([steps.dialogue.question(key).entries(steps.draft.sheet)[int(index)]])
    raise Refusal("button-unknown")


async def _took_whole_sheet(ctx: Context, record: DraftRecord, text: str) -> bool:
    """A veteran pastes the sheet that they have: at the first question, or later with its name's label."""
    formats = ctx.games[record.value.game][Formats]
    label, _, _ = text.replace("：", ":").partition(":")
    is_named = fold(label) in map(fold, words("part-name"))
    # On one line and with no label, only the model can tell a sheet from "Mia, Tarot 4, please".
    is_laid_out = "\n" in text.strip() or is_named
    is_expected = record.value.step == 0 or (is_named and "\n" in text.strip())
    is_sheet = is_expected and is_laid_out and ctx.compute(formats.recognizes, text)
    if not is_sheet or drafts.has_lost_its_table(ctx, record):
        return False
    sheet, notes = ctx.compute(formats.read_text, text), ctx.compute(formats.reading_notes, text)
    await drafts.finish(ctx, record, sheet, notes)
    return True


def is_written_as_on_a_sheet(ctx: Context, record: DraftRecord, text: str) -> bool:
    """`3d6 Cook, 2d6 Poet` starts as a roll does."""
    question = Steps(ctx, record.value).question
    with suppress(Refusal):
        return bool(question and question.repeats and len(text) <= limits.NOTE and question.read(text))
    return False


async def take_chat(ctx: Context, text: str, *, withheld: bool) -> None:
    record = await drafts.answering(ctx)
    if record is None:
        ctx.out.chat.card = notice(phrase("dm-pointer"))
        return
    if record.value.last_request == ctx.caller.request_id:
        return
    record.value = replace(record.value, last_request=ctx.caller.request_id)
    drafts.mark(ctx)

    def heard(steps: Steps) -> Turn:
        try:
            if not text:
                raise Refusal("draft-reply-needs-ping" if withheld else "draft-nothing-read")
            return listening.respond(steps, text, in_form=False)
        except Refusal as refusal:
            # Asking again, buttons and all, keeps the newest message one that can be replied to.
            return steps.stay(phrase("draft-problem", problem=refusal.phrase))

    if not await _took_whole_sheet(ctx, record, text):
        await _take_step(ctx, record, heard)
