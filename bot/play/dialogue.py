"""The creation dialogue's steps, the same for every game and for every way of answering."""

from dataclasses import replace
from typing import Any

from bot import names
from bot.errors import Refusal
from bot.phrases import Phrase, Text, joined, phrase
from bot.play import exports, seating
from bot.play.context import Context
from bot.play.documents import Draft
from bot.play.game import Question
from bot.storage.documents import Record
from bot.ui.cards import Button, Card, File, Menu, Style, notice

DraftRecord = Record[Draft[Any]]

_MOVES = {
    names.fold(word): move
    for move, words in {
        "skip": ("skip", "略過", "跳過"),
        "back": ("back", "上一步"),
        "cancel": ("cancel", "取消"),
        "done": ("done", "完成"),
    }.items()
    for word in words
}


def move_named(text: str) -> str | None:
    return _MOVES.get(names.fold(text).strip("。.!`「」"))


def question_of(ctx: Context, draft: Draft[Any]) -> Question[Any] | None:
    """None once all are answered."""
    questions = ctx.games[draft.game].dialogue.questions
    return questions[draft.step] if draft.step < len(questions) else None


def ask(ctx: Context, record: DraftRecord, problem: Phrase | None = None, *, in_channel: bool) -> Card:
    draft = record.value
    questions = ctx.games[draft.game].dialogue.questions
    question = question_of(ctx, draft)
    recent = reversed(questions[max(0, draft.step - 1) : draft.step + 1])
    echoed = next((each for each in recent if each.echo(ctx, draft.sheet)), None)
    lines: list[Text | None] = [phrase("draft-problem", problem=problem) if problem else None]
    if echoed:
        lines += [*(phrase("quote", text=line) for line in echoed.echo(ctx, draft.sheet)), ""]
    if question is None:
        title: Text = phrase("ask-finish")
        lines.append(phrase("guide-finish"))
    else:
        title = joined(f"{draft.step + 1}/{len(questions)}", phrase(f"ask-{question.key}"))
        lines += _guidance(ctx, question, draft.sheet)
        if in_channel:
            lines.append(phrase("draft-form-only" if question.private else "draft-how-here"))

    def button(move: str) -> Button:
        styles: dict[str, Style] = {"answer": "primary", "done": "success"}
        return Button(
            phrase(f"button-{move}"), f"draft.{move}", record.id, draft.step, styles.get(move, "plain")
        )

    offered = {
        "answer": question is not None,
        "skip": question is not None
        and not question.repeats
        and (not question.required or question.answered(draft.sheet)),
        "done": question is None or (question.repeats and question.answered(draft.sheet)),
        "back": draft.step > 0,
        "cancel": True,
    }
    rows: list[list[Button] | Menu] = [[button(move) for move, shown in offered.items() if shown]]
    if echoed and echoed.marks and (options := echoed.marks[0](draft.sheet)):
        rows.insert(
            0,
            Menu(
                phrase(f"marks-{echoed.key}"), "draft.marks", options, record.id, echoed.key, 0, len(options)
            ),
        )
    return Card(title, lines, rows, tone="waiting", ping=[ctx.caller.id] if in_channel else [])


def _guidance(ctx: Context, question: Question[Any], sheet: Any) -> list[Text]:
    if question.repeats and question.answered(sheet):
        return [phrase(f"guide-{question.key}-again")]
    example = phrase("example", text=phrase(f"example-{question.key}"))
    return [phrase(f"guide-{question.key}", **question.guide(ctx)), example]


async def take(ctx: Context, record: DraftRecord, text: str) -> Card | None:
    """Take one typed answer. Returns the closing card if that ended the dialogue."""
    if move := move_named(text):
        return await make(ctx, record, move)
    draft = record.value
    game, question = ctx.games[draft.game], question_of(ctx, draft)
    if question is None:
        raise Refusal("draft-all-answered")
    if draft.step == 0 and game.formats.recognizes(text):  # A veteran pastes the sheet that they have.
        return await _finish(ctx, record, game.formats.read_text(text))
    sheet = question.read(ctx, draft.sheet, text)
    half_answered = question.echo(ctx, sheet) and not question.answered(sheet)
    moves_on = not (question.repeats or half_answered)
    record.value = replace(draft, sheet=sheet, step=draft.step + moves_on)
    return None


async def make(ctx: Context, record: DraftRecord, move: str) -> Card | None:
    draft = record.value
    game, question = ctx.games[draft.game], question_of(ctx, draft)
    if move == "cancel":
        record.remove()
        return notice(phrase("draft-canceled"))
    if move == "back":
        record.value = replace(draft, step=max(0, draft.step - 1))
        return None
    needed = game.dialogue.questions if move == "done" else [question] if question else []
    for each in needed:
        if each.required and not each.answered(draft.sheet):
            raise Refusal("draft-needs", question=phrase(f"ask-{each.key}"))
    if move == "skip":
        record.value = replace(draft, step=draft.step + (question is not None))
        return None
    if excesses := game.excesses(ctx, draft.sheet):
        raise Refusal(excesses[0].key, **excesses[0].args)
    return await _finish(ctx, record, draft.sheet)


async def _finish(ctx: Context, record: DraftRecord, sheet: Any) -> Card:
    draft, campaign = record.value, ctx.tx.campaign
    game = ctx.games[draft.game]
    at_table = campaign is not None and campaign.id == draft.campaign and not campaign.ended
    if not at_table and game.portability is None:
        record.remove()
        shown = game.formats.without_secrets(sheet) if ctx.caller.guild_id else sheet
        file = File(exports.file_name(sheet.name, "json"), game.formats.write_file(shown).encode())
        return Card(sheet.name, [phrase("draft-table-gone")], files=[file])
    summary = await seating.add_character(ctx, game, sheet, at_table=at_table)
    record.remove()
    if ctx.caller.channel_id != draft.channel and at_table:
        ctx.out.table_channel = draft.channel
    # The whole sheet may hold private traumas.
    return (
        replace(summary, lines=summary.lines[: 1 + len(game.remarks(ctx, sheet))], pager=None)
        if ctx.caller.guild_id
        else replace(summary, pager=None)
    )
