"""A typed line, whichever game the table plays: who acts, what it says, and what to ask about it."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic

from bot import limits
from bot.cogs.rolls import questions
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import live, press
from bot.phrases import Phrase, Text
from bot.reading.lines import Lexicon, Line, Reading, Seated, read, split_actors
from bot.rules.notation import is_notation
from bot.table import admission, groups
from bot.table.context import Context
from bot.table.documents import Character, S
from bot.table.private_text import postable_note
from bot.table.read_context import ReadContext
from bot.table.table import JOIN, Table
from bot.ui.cards import Card, Offer

Actors = Sequence[Character[Any]]


@dataclass(frozen=True)
class RollLines(Generic[S]):
    """A game's part in a line that is typed in /roll or in chat."""

    lexicon: Callable[[ReadContext, Character[S]], Lexicon]  # A refusal lists each subject's first spelling.
    perform: Callable[[Context, Sequence[Character[S]], Line], Awaitable[None]]  # For one, or a GM's group.


class NoRoll(Offer):
    """The words name nothing to roll, so they may be only talk."""


class Unclear(Refusal):
    """A question whose every answer is a line. `perform` raises it before it changes or rolls anything."""

    def __init__(self, question: Phrase, options: Sequence[tuple[Text, Line]]) -> None:
        super().__init__(question.key, **question.args)
        self.options = tuple(options)


async def perform_line(
    ctx: Context, text: str, *, note: str | None = None, secret: bool = False, is_announced: bool = False
) -> bool:
    """Do what the line says, or ask what it means. False if it is dice notation, or there is no table."""
    if ctx.tx.campaign is None or (table := Table(ctx)).game.find(RollLines) is None:
        return False
    actors, rest = _who_acts(table, text)
    # A swarm's one trait may be its own name.
    readings = (_read(table, actors, each, is_announced) for each in dict.fromkeys((rest, text)))
    reading = next(filter(None, readings), None) if actors else None
    if not reading:
        if is_notation(text):
            return False
        raise _nothing_to_roll(table, actors, text)
    whole_note = postable_note(ctx, f"{reading.line.note} {note or ''}")

    def completed(line: Line) -> Line:
        return replace(line, note=whole_note, secret=secret or line.secret)

    if reading.question:
        options = [(label, completed(line)) for label, line in reading.options]
        _ask(table, actors, completed(reading.line), Unclear(reading.question, options))
    else:
        await _perform(table, actors, completed(reading.line))
    return True


def _who_acts(table: Table[Any], text: str) -> tuple[Actors, str]:
    """Those whose names open the line, if the caller may act for them; or else the caller's character."""
    active = table.active(table.ctx.caller.id)
    own = [active] if active else []
    named = {each.name: [each] for each in table.characters} | dict(groups.groups(table.characters))
    controlled = [name for name, members in named.items() if all(map(table.controls, members))]
    if is_notation(text) or not controlled:
        return own, text
    lexicon = _lexicon(table, own) if own else Lexicon(())
    names, rest = split_actors(text, lexicon, _seated(table, own), controlled)
    actors = {each.id: each for name in names for each in named[name]}
    return list(actors.values()) or own, rest


def _lexicon(table: Table[Any], actors: Actors) -> Lexicon:
    """A group's is that of its first member who stands."""
    first = next(filter(table.is_standing, actors), actors[0])
    lexicon: Lexicon = table.game[RollLines].lexicon(table.ctx, first)
    return lexicon


def _seated(table: Table[Any], actors: Actors) -> list[Seated]:
    side, acting = actors[0].side if actors else "players", {each.id for each in actors}

    def is_foe(character: Character[Any]) -> bool:
        return character.side != side

    mentions = {
        active.id: f"<@{owner}>"
        for owner in {each.owner for each in table.players}
        if owner and (active := table.active(owner))
    }
    alone = [
        Seated(each.name, is_foe(each), each.id in acting, mention=mentions.get(each.id, ""))
        for each in table.characters
    ]
    together = [
        Seated(name, is_foe(members[0]), members=tuple(each.name for each in members))
        for name, members in groups.groups(table.characters)
        if len(members) > 1
    ]
    return [*together, *alone]


def _read(table: Table[Any], actors: Actors, text: str, is_announced: bool) -> Reading | None:
    lexicon, seated = _lexicon(table, actors), _seated(table, actors)
    return read(text, lexicon, seated, like_dice=is_notation(text), is_announced=is_announced)


def _nothing_to_roll(table: Table[Any], actors: Actors, text: str) -> Offer:
    ctx, typed = table.ctx, limits.excerpt(text)
    if not actors:
        if waiting := admission.waiting_seat(ctx, ctx.caller.id):
            return admission.still_waiting(ctx, waiting, NoRoll)
        return NoRoll("line-for-whom", []) if ctx.is_gm else NoRoll("line-no-character", [JOIN])
    if actors[0].npc and questions.is_in_chat(ctx):  # The players may not read its sheet.
        return NoRoll("line-no-subject-of-npc", [], typed=typed, who=groups.grouped_names(actors))
    lexicon = _lexicon(table, actors)
    options = tuple(
        dict.fromkeys(lexicon.label(each.key) for each in lexicon.subjects if not each.whole_only)
    )
    return NoRoll("line-no-subject", [], typed=typed, who=groups.grouped_names(actors), options=options)


async def _perform(table: Table[Any], actors: Actors, line: Line) -> None:
    if any(name.private and name.key in line.assets for name in _lexicon(table, actors).assets):
        table.ctx.out.hides_options = True
    try:
        await table.game[RollLines].perform(table.ctx, actors, line)
    except Unclear as doubt:
        _ask(table, actors, line, doubt)


def _ask(table: Table[Any], actors: Actors, line: Line, doubt: Unclear) -> None:
    understood = questions.understood(actors, line, _lexicon(table, actors))
    questions.ask(table.ctx, actors, understood, doubt.phrase, doubt.options)


class LineQuestions(Cog):
    @live()
    def asked_in_chat(self, ctx: Context) -> list[Card]:
        return questions.public_cards(ctx)

    @press("line.answer")
    async def answer(self, ctx: Context) -> None:
        table = Table(ctx)
        record = questions.pressed(table)
        question, line = record.value, record.value.line_at(ctx.press.arg)
        actors = [table.require_controlled(each) for each in question.actors]
        record.remove()
        await _perform(table, actors, line)

    @press("line.show", reads=True)
    async def show(self, ctx: Context) -> None:
        ctx.reply_private(questions.card_of(questions.pressed(Table(ctx))))

    @press("line.cancel")
    async def cancel(self, ctx: Context) -> None:
        questions.pressed(Table(ctx)).remove()
