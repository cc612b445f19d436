"""A typed line, whichever game the table plays: who acts, what it says, and what to ask about it."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Generic

from bot import limits
from bot.cogs.cast.random_tables import draw_by_name
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import after_action, live, press
from bot.phrases import Phrase, Text, joined, phrase
from bot.reading.lines import Lexicon, Line, Reading, Seated, read, split_actors
from bot.reading.posts import MOST_LINES
from bot.rules.notation import is_notation
from bot.storage.documents import Record, document
from bot.table import admission, groups, pickers
from bot.table.context import Context
from bot.table.documents import Character, OfPlayer, S
from bot.table.events import RollEvent
from bot.table.participants import has_just_closed
from bot.table.private_text import postable_note
from bot.table.read_context import ReadContext
from bot.table.table import JOIN, Table
from bot.ui.cards import Button, Card, Offer

Actors = Sequence[Character[Any]]

# Any other refusal may tell of a sheet, if only by being the one that applies.
_REFUSALS_OF_THE_WORDS = ("line-needs-number", "line-too-unclear", "name-one-at-a-time", "attacks-self")


@dataclass(frozen=True)
class RollLines(Generic[S]):
    """A game's part in a line that is typed in /roll or in chat."""

    lexicon: Callable[[ReadContext, Character[S]], Lexicon]  # A refusal lists each subject's first spelling.
    perform: Callable[[Context, Sequence[Character[S]], Line], Awaitable[None]]  # For one, or a GM's group.
    is_attacked: Callable[[Context, Character[S]], bool] = lambda ctx, character: False  # And yet to defend.


class NoRoll(Offer):
    """The words name nothing to roll, so they may be only talk."""


class Unclear(Refusal):
    """A question whose every answer is a line. `perform` raises it before it changes or rolls anything."""

    def __init__(self, question: Phrase, options: Sequence[tuple[Text, Line]]) -> None:
        super().__init__(question.key, **question.args)
        self.options = tuple(options)


@dataclass(frozen=True)
class Answer:
    label: Text
    line: Line
    actors: tuple[int, ...] = ()  # If the question is who acts.


@document("line-question", undo="never")
@dataclass(frozen=True)
class Question(OfPlayer):
    """What a doubtful line is asked. It is stored until one tap answers it."""

    actors: tuple[int, ...]
    understood: Text
    question: Text
    answers: tuple[Answer, ...]
    channel: int = 0  # Where it is asked in the open, since chat has no private reply.
    is_veiled: bool = False  # It tells of a secret roll or an NPC's sheet, so the open card only leads to it.
    attacked: tuple[int, ...] = ()  # Those of the actors for whose defense an attack waited.


@dataclass(frozen=True)
class _Meaning:
    """What a line says, if it is for these actors."""

    actors: Actors
    reading: Reading

    @property
    def lines(self) -> list[Line]:
        return [line for _, line in self.reading.options] or [self.reading.line]


async def perform_line(
    ctx: Context, text: str, *, note: str | None = None, secret: bool = False, is_announced: bool = False
) -> bool:
    """Do what the line says, or ask what it means. False if it is dice notation, or there is no table."""
    if await draw_by_name(ctx, text, note=note, secret=secret):
        return True
    if ctx.tx.campaign is None or (table := Table(ctx)).game.find(RollLines) is None:
        return False
    actors, rest = _who_acts(table, text)
    with _hiding_npc_sheets(ctx, actors):
        meanings = _meanings(table, actors, rest, text, is_announced)
    if not meanings:
        if is_notation(text):
            return False
        raise _nothing_to_roll(table, actors, text)
    meanings = [_completed(ctx, each, note, secret) for each in meanings]
    if len(meanings) > 1 or (not actors and _may_name_someone_else(text, meanings[0])):
        _ask_who(table, meanings)
        return True
    actors, reading = meanings[0].actors, meanings[0].reading
    if reading.question:
        _ask(table, actors, reading.line, Unclear(reading.question, reading.options))
    else:
        with _hiding_npc_sheets(ctx, actors):
            await _perform(table, actors, reading.line)
    return True


@contextmanager
def _hiding_npc_sheets(ctx: Context, actors: Actors) -> Iterator[None]:
    """A refusal in chat is public."""
    try:
        yield
    except Refusal as refusal:
        is_public = ctx.out.in_chat and any(each.npc for each in actors)
        if is_public and refusal.phrase.key not in _REFUSALS_OF_THE_WORDS:
            raise Refusal("line-refused-for-npc", who=groups.grouped_names(actors)) from None
        raise


def _meanings(table: Table[Any], actors: Actors, rest: str, text: str, is_announced: bool) -> list[_Meaning]:
    if not actors:
        return _for_any_npc(table, text, is_announced) if table.ctx.is_gm and not is_notation(text) else []
    # A swarm's one trait may be its own name.
    readings = (_read(table, actors, each, is_announced) for each in dict.fromkeys((rest, text)))
    reading = next(filter(None, readings), None)
    return [_Meaning(actors, reading)] if reading else []


def _for_any_npc(table: Table[Any], text: str, is_announced: bool) -> list[_Meaning]:
    """Whom a GM could mean, who names an action and nobody to do it."""
    npcs = [each for each in table.characters if each.npc and table.is_standing(each)]
    anyone = (npcs or table.characters)[:1]
    sample = _read(table, anyone, text, is_announced) if anyone else None
    if not sample or not (
        actions := {line.action for line in _Meaning(anyone, sample).lines} - {"", "check"}
    ):
        return []
    npcs = (_attacked(table, npcs) if actions == {"defend"} else []) or npcs
    together = [members for _, members in groups.groups(npcs) if len(members) > 1]
    candidates = [*(together if actions <= {"attack", "defend"} else []), *([each] for each in npcs)]
    meanings = [
        _Meaning(actors, reading)
        for actors in candidates
        if (reading := _read(table, actors, text, is_announced)) and _could_aim(table, actors, reading.line)
    ]
    if not meanings:
        raise Refusal("line-for-whom")
    having_it = [each for each in meanings if any(line.subject or line.assets for line in each.lines)]
    meanings = having_it or meanings
    near = table.nearest([actor for each in meanings for actor in each.actors])
    return [each for each in meanings if all(actor in near for actor in each.actors)]


def _could_aim(table: Table[Any], actors: Actors, line: Line) -> bool:
    """Nobody is taken to attack their own side."""
    friends = {each.name for each in _seated(table, actors) if not each.is_foe}
    return line.action != "attack" or friends.isdisjoint(line.targets)


def _may_name_someone_else(text: str, meaning: _Meaning) -> bool:
    """A GM's line that opens with unknown words may be for someone who has no seat, such as a butler."""
    note = meaning.reading.line.note.split()
    return bool(note) and text.lstrip().startswith(note[0])


def _attacked(table: Table[Any], characters: Actors) -> list[Character[Any]]:
    return [each for each in characters if table.game[RollLines].is_attacked(table.ctx, each)]


def _completed(ctx: Context, meaning: _Meaning, note: str | None, secret: bool) -> _Meaning:
    """With the options of /roll."""
    reading = meaning.reading
    whole_note = postable_note(ctx, f"{reading.line.note} {note or ''}")

    def completed(line: Line) -> Line:
        return replace(line, note=whole_note, secret=secret or line.secret)

    options = tuple((label, completed(line)) for label, line in reading.options)
    return replace(meaning, reading=Reading(completed(reading.line), reading.question, options))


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
    if actors[0].npc and ctx.out.in_chat:  # The players may not read its sheet.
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
    understood = _understood(actors, line, _lexicon(table, actors))
    answers = [Answer(*option) for option in doubt.options]
    _store_question(table.ctx, actors, understood, doubt.phrase, answers, _attacked(table, actors))


def _ask_who(table: Table[Any], meanings: Sequence[_Meaning]) -> None:
    """Each answer also settles what else is in doubt for those actors."""
    answers = [
        Answer(joined(groups.grouped_names(each.actors), label), line, tuple(one.id for one in each.actors))
        for each in meanings
        for label, line in each.reading.options or [("", each.reading.line)]
    ]
    actors = table.among(dict.fromkeys(id for answer in answers for id in answer.actors))
    title = groups.grouped_names(actors)
    _store_question(table.ctx, actors, title, phrase("line-ask-who"), answers, _attacked(table, actors))


class LineQuestions(Cog):
    @live()
    def asked_in_chat(self, ctx: Context) -> list[Card]:
        return [
            replace(_public_card(record), key=f"question {record.id}", channel=record.value.channel)
            for record in ctx.tx.all(Question)
            if record.value.channel and Table(ctx).among(record.value.actors)
        ]

    @press("line.answer")
    async def answer(self, ctx: Context) -> None:
        table = Table(ctx)
        record = pickers.pressed_question(table, Question)
        answer = pickers.pressed_answer(ctx, record.value.answers)
        actors = [table.require_controlled(each) for each in answer.actors or record.value.actors]
        record.remove()
        await _perform(table, actors, answer.line)

    @after_action()
    async def drop_stale_questions(self, ctx: Context) -> None:
        """An answer must not act on a later turn, or defend against a later attack."""
        for record in ctx.tx.all(Question):
            table = Table(ctx)
            attacked = table.among(record.value.attacked)
            if (
                has_just_closed(ctx)
                or _has_acted_since(table, record)
                or _attacked(table, attacked) != attacked
            ):
                record.remove()

    @press("line.show", reads=True)
    async def show(self, ctx: Context) -> None:
        ctx.reply_private(_question_card(pickers.pressed_question(Table(ctx), Question)))

    @press("line.cancel")
    async def cancel(self, ctx: Context) -> None:
        pickers.pressed_question(Table(ctx), Question, or_gm=True).remove()


def _store_question(
    ctx: Context,
    actors: Sequence[Character[Any]],
    understood: Text,
    question: Text,
    answers: Sequence[Answer],
    attacked: Sequence[Character[Any]],
) -> None:
    asked = Question(
        tuple(each.id for each in actors),
        understood,
        question,
        tuple(answers),
        channel=ctx.caller.channel_id if ctx.out.in_chat else 0,
        is_veiled=any(each.npc for each in actors) or all(each.line.secret for each in answers),
        attacked=tuple(each.id for each in attacked),
    )
    record = pickers.open_own(ctx, asked, beside=MOST_LINES - 1)  # A post may raise that many.
    if not asked.channel:
        ctx.reply_private(_question_card(record))


def _has_acted_since(table: Table[Any], record: Record[Question]) -> bool:
    """Whether this action is by one whom the question is about. To be another's target is not to act."""
    if (entry := table.ctx.entry) is None:
        return False
    roller = entry.event.roller if isinstance(entry.event, RollEvent) else 0
    involved = table.among(entry.subjects.intersection(record.value.actors))
    return any(each.id == roller or entry.actor_id in (record.owner, each.owner) for each in involved)


def _understood(actors: Sequence[Character[Any]], line: Line, lexicon: Lexicon) -> Text:
    """It leaves out the note, and calls what is private by its neutral label."""
    return joined(
        groups.grouped_names(actors),
        joined(phrase(f"line-action-{line.action}"), line.targets, by=" ") if line.action else None,
        None if line.subject is None else lexicon.label(line.subject),
        tuple(map(lexicon.label, line.assets)),
        None if line.difficulty is None else phrase("line-difficulty", number=line.difficulty),
        phrase("line-pump", number=line.pump) if line.pump else None,
        f"+{line.plus}" if line.plus else None,
        f"−{line.minus}" if line.minus else None,
        phrase("line-push") if line.push else None,
        phrase("line-helped-by", who=line.helpers) if line.helpers else None,
        phrase("line-secret") if line.secret else None,
    )


def _question_card(record: Record[Question]) -> Card:
    asked = record.value
    answers = [
        Button(answer.label, "line.answer", record.id, index, "plain" if index else "primary")
        for index, answer in enumerate(asked.answers)
    ]
    pager = Button("", "line.show", record.id)
    return Card(
        asked.understood, [asked.question], tone="waiting", choices=[*answers, _cancel(record)], pager=pager
    )


def _public_card(record: Record[Question]) -> Card:
    if not record.value.is_veiled:
        return _question_card(record)
    show = Button(phrase("line-button-show"), "line.show", record.id, style="primary")
    return Card(phrase("line-ask-veiled"), choices=[show, _cancel(record)])


def _cancel(record: Record[Question]) -> Button:
    return Button(phrase("button-cancel"), "line.cancel", record.id)
