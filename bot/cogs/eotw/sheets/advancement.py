"""Changes to a sheet that its owner settles, after the vote or after a game."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from bot.cogs.eotw import _labels
from bot.cogs.eotw.documents import (
    Advancing,
    EotwCharacter,
    EotwTable,
    LastAdvance,
    OwedFeature,
    Shift,
    table_of,
)
from bot.cogs.eotw.modifiers import OwnFeature
from bot.cogs.sessions import sessions
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command, live, press
from bot.framework.options import Playable
from bot.phrases import Text, phrase
from bot.reading import names
from bot.rules.eotw import growth
from bot.rules.eotw.sheet import CATEGORIES, Stat
from bot.storage.documents import Record
from bot.table.action_log import log_action
from bot.table.announcements import publish, publish_action
from bot.table.context import Context
from bot.table.events import Action
from bot.ui.cards import Button, Card, Field, Form
from bot.ui.formatting import captioned, moved


class Advancement(Cog):
    @command("eotw advance")
    async def advance(self, ctx: Context, who: Playable, positive: OwnFeature, negative: OwnFeature) -> None:
        """A GM records the table's choice of two features."""
        table = table_of(ctx)
        ctx.require_gm()
        character = table.named(who)
        if character.npc:
            raise Refusal("eotw-npc-no-advance")
        if not character.sheet.is_alive:
            raise Refusal("eotw-unable-dead", who=character.name)
        # It stands in for the card that was waiting for this choice.
        if waiting := ctx.about(Advancing, character.id):
            session = waiting[0].value.session
            waiting[0].remove()
        else:
            session = max((each.id for each in await sessions.all_of(ctx.tx)), default=0)
        choice = Advancing(
            character.id, growth.feature_name(positive), growth.feature_name(negative), session
        )
        if doubts(table, choice):
            require_possible(table, choice)
            ctx.tx.add(choice, owner=character.owner)  # Its card asks, and waits for Confirm.
            log_entered(table, character)
        else:
            publish(ctx, apply_choice(table, choice), [character])

    @live("eotw")
    def unsettled(self, ctx: Context) -> Iterator[Card]:
        """A card for each character with a value to move or a feature to add."""
        table = table_of(ctx)
        return (
            _card(table, each)
            for each in table.players
            if table.ctx.about(Shift, each.id) or _owed(table, each)
        )

    @press("eotw.shift")
    async def shift(self, ctx: Context) -> None:
        """The owner picks which of a category's values moves."""
        table = table_of(ctx)
        record = table.pressed(Shift)
        shift, character = record.value, table.require_controlled(record.value.character)
        stat = next(
            (s for s in growth.movable(character.sheet, shift.category, shift.by) if s == ctx.press.arg),
            None,
        )
        if stat is None or record not in _next_shifts(table, character):
            raise Refusal("sheet-changed", who=character.name)
        _settle(table, record, character, stat)
        publish_action(
            ctx,
            phrase("eotw-deed-settled", who=character.name),
            [character],
            *_move_without_asking(table, character),
        )

    @press("eotw.owed.open", reads=True)
    async def open_owed(self, ctx: Context) -> None:
        """Open the form that names a feature gained from the vote."""
        record, _ = _pressed_owed(table_of(ctx))
        field = Field(
            "name", _owed_title(record.value), hint=phrase(f"eotw-hint-{record.value.kind}"), required=True
        )
        opener = Button(phrase("button-add-feature"), "eotw.owed.open", record.id)
        ctx.open(Form(phrase("button-add-feature"), [field], replace(opener, verb="eotw.owed"), opener))

    @press("eotw.owed")
    async def add_owed(self, ctx: Context) -> None:
        """Add a feature, once it has both a name and a category."""
        table = table_of(ctx)
        record, character = _pressed_owed(table)
        owed = record.value
        category = owed.category or next(category for category in CATEGORIES if category == ctx.press.arg)
        name = owed.name or growth.feature_name(ctx.press.fields["name"])
        record.remove()
        if owed.name and character.sheet.feature(name):  # It came onto the sheet some other way.
            publish_action(
                ctx, phrase("eotw-deed-has-feature", who=character.name, feature=name), [character]
            )
            return
        repeats = [
            each for each in _owed(table, character) if names.fold(each.value.name) == names.fold(name)
        ]
        character.save(growth.add_feature(character.sheet, name, category, owed.kind))
        for repeat in repeats:  # Chosen once more, it is by then a feature that they have.
            if repeat.value.kind == owed.kind:
                ctx.tx.add(Shift(character.id, category, growth.DIRECTIONS[owed.kind]))
            repeat.remove()
        stayed = _move_without_asking(table, character)
        publish_action(ctx, phrase("eotw-deed-settled", who=character.name), [character], *stayed)

    @press("eotw.owed.pass")
    async def pass_on_owed(self, ctx: Context) -> None:
        """Do without an optional feature."""
        record, character = _pressed_owed(table_of(ctx))
        record.remove()
        publish_action(ctx, phrase("eotw-deed-passed", who=character.name), [character])

    @press("eotw.growth.skip")
    async def skip(self, ctx: Context) -> None:
        """A GM drops all that a character has left to settle."""
        table = table_of(ctx)
        ctx.require_gm()
        character = table.require(ctx.press.record_id)
        unsettled: list[Record[Any]] = [*table.ctx.about(Shift, character.id), *_owed(table, character)]
        if not unsettled:
            raise Refusal("button-settled")
        for record in unsettled:
            record.remove()
        publish_action(ctx, phrase("deed-skipped", who=character.name), [character])


def require_possible(table: EotwTable, choice: Advancing) -> None:
    """Either feature may still be missing from the choice."""
    character = table.require(choice.character)
    awaited = [(each.value.name, each.value.kind) for each in _owed(table, character) if each.value.name]
    growth.require_possible(character.sheet, choice.features, awaited)


def apply_choice(table: EotwTable, choice: Advancing) -> Action:
    """Leaves to the owner whatever is theirs to settle."""
    character = table.require(choice.character)
    require_possible(table, choice)
    _remember_session(table, choice)
    for name, kind in choice.features:
        if shift := growth.advancement(character.sheet, name, kind):
            table.tx.add(Shift(character.id, *shift))
        else:
            table.tx.add(OwedFeature(character.id, kind, name), owner=character.owner)
    text = phrase("eotw-deed-advance", who=character.name, positive=choice.positive, negative=choice.negative)
    return Action(text=text, details=tuple(_move_without_asking(table, character)))


def advanced_for(table: EotwTable, session: int) -> list[EotwCharacter]:
    ids = {each.value.character for each in table.tx.all(LastAdvance) if each.value.session == session}
    return [character for character in table.players if character.id in ids]


def doubts(table: EotwTable, choice: Advancing) -> list[Text]:
    """What a GM must see before it counts. Only the same name is a feature that they have."""
    character = table.require(choice.character)
    questions: list[Text] = [
        phrase("eotw-advance-ask-near", feature=name, similar=similar)
        for name, kind in choice.features
        if (similar := growth.similar_features(character.sheet, name, kind))
    ]
    if character in advanced_for(table, choice.session):
        questions.append(phrase("eotw-advance-ask-again", who=character.name))
    return questions


def log_entered(table: EotwTable, character: EotwCharacter) -> None:
    entered = Action(text=phrase("eotw-deed-advance-entered", who=character.name), kind="setup")
    log_action(table.ctx, entered, [character])


def _remember_session(table: EotwTable, choice: Advancing) -> None:
    if earlier := table.ctx.about(LastAdvance, choice.character):
        earlier[0].value = LastAdvance(choice.character, max(earlier[0].value.session, choice.session))
    elif choice.session:
        table.tx.add(LastAdvance(choice.character, choice.session))


def _owed(table: EotwTable, character: EotwCharacter) -> list[Record[OwedFeature]]:
    """Without any that has since come onto the sheet."""
    own = table.ctx.about(OwedFeature, character.id)
    return [record for record in own if not character.sheet.feature(record.value.name)]


def _next_owed(table: EotwTable, character: EotwCharacter) -> list[Record[OwedFeature]]:
    """A feature that was chosen twice is asked about once."""
    first: dict[str | int, Record[OwedFeature]] = {}
    for record in _owed(table, character):
        first.setdefault(names.fold(record.value.name) or record.id, record)
    return list(first.values())


def _next_shifts(table: EotwTable, character: EotwCharacter) -> list[Record[Shift]]:
    """The oldest in each category: the positive applies first, and decides what the negative can move."""
    newest_first = reversed(table.ctx.about(Shift, character.id))
    oldest_by_category = {record.value.category: record for record in newest_first}
    return list(reversed(oldest_by_category.values()))


def _settle(table: EotwTable, record: Record[Shift], character: EotwCharacter, stat: Stat | None) -> None:
    shift = record.value
    record.remove()
    if stat is not None:
        character.save(growth.move(character.sheet, stat, shift.by))
    if stat is not None and shift.from_vote:
        kind, optional = growth.feature_after_vote(shift.by)
        table.tx.add(OwedFeature(character.id, kind, category=shift.category, optional=optional))


def _move_without_asking(table: EotwTable, character: EotwCharacter) -> list[Text]:
    """Settle each advancement that leaves no choice. Returns a line for any that could move nothing."""
    for record in _next_shifts(table, character):
        shift = record.value
        stats = growth.movable(character.sheet, shift.category, shift.by)
        if len(stats) < 2 and not shift.from_vote:
            _settle(table, record, character, next(iter(stats), None))
            stayed: list[Text] = (
                [] if stats else [phrase("eotw-cannot-move", category=_labels.name_of(shift.category))]
            )
            return stayed + _move_without_asking(table, character)
    return []


def _pressed_owed(table: EotwTable) -> tuple[Record[OwedFeature], EotwCharacter]:
    record = table.pressed(OwedFeature)
    return record, table.require_controlled(record.value.character)


def _owed_title(owed: OwedFeature) -> Text:
    assert owed.category is not None
    return phrase(f"eotw-owed-{owed.kind}", category=_labels.name_of(owed.category))


def _card(table: EotwTable, character: EotwCharacter) -> Card:
    shifts, owing = _next_shifts(table, character), _next_owed(table, character)
    questions = [
        *(_shift_question(record, character) for record in shifts),
        *(_owed_question(record, one_of_several=len(owing) + len(shifts) > 1) for record in owing),
    ]
    return Card(
        phrase("eotw-settle-title", who=character.name),
        [line for line, _ in questions],
        [[Button(phrase("button-skip"), "eotw.growth.skip", character.id)]],
        tone="waiting",
        key=f"growth {character.id}",
        ping=table.pings([character]),
        choices=[button for _, buttons in questions for button in buttons],
    )


def _shift_question(record: Record[Shift], character: EotwCharacter) -> tuple[Text, list[Button]]:
    shift, value = record.value, character.sheet.value
    buttons = []
    for stat in growth.movable(character.sheet, shift.category, shift.by):
        label = moved(_labels.name_of(stat), value(stat), value(stat) + shift.by)
        buttons.append(Button(label, "eotw.shift", record.id, stat, "primary"))
    key = "eotw-shift-up" if shift.by > 0 else "eotw-shift-down"
    return phrase(key, category=_labels.name_of(shift.category)), buttons


def _owed_question(record: Record[OwedFeature], *, one_of_several: bool) -> tuple[Text, list[Button]]:
    """It asks for whichever the feature lacks: its category, or its name."""
    owed, buttons = record.value, []
    if owed.category is None:
        for category in CATEGORIES:
            name = _labels.name_of(category)
            label = captioned(name, owed.name) if one_of_several else name
            buttons.append(Button(label, "eotw.owed", record.id, category))
        return phrase("eotw-owed-category", feature=owed.name), buttons
    title = _owed_title(owed)
    buttons.append(
        Button(phrase("button-add-what", what=title), "eotw.owed.open", record.id, style="primary")
    )
    if owed.optional:
        buttons.append(Button(phrase("button-do-without", what=title), "eotw.owed.pass", record.id))
    return phrase("eotw-owed-allowed" if owed.optional else "eotw-owed-required", feature=title), buttons
