"""Only its whole name is a thing that is held. For a part of one, or a near spelling, this asks."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from bot import limits
from bot.cogs.things.holders import Holder
from bot.phrases import Text, phrase
from bot.reading import names
from bot.table.documents import OfPlayer
from bot.ui.cards import CANCEL, Button, Card
from bot.ui.formatting import small

Meant = dict[str, str]  # For each near name that is settled. A new thing's is its own.


def ask_first(
    typed: Iterable[tuple[Holder[Any], str]],
    meant: Meant,
    verb: str,
    question: Callable[[Sequence[Meant]], OfPlayer],
) -> bool:
    """Whether one is still in doubt. `question` holds the answers, and `verb` is given one's place."""
    for holder, name in typed:
        is_settled = name in meant or holder.called(name)
        if not is_settled and (near := names.near(name, (each.name for each in holder.held))[: limits.GROUP]):
            answers = [meant | {name: each} for each in (*near, name)]
            record = holder.ctx.tx.add(question(answers), owner=holder.ctx.caller.id)
            holder.ctx.reply_private(_card(holder, name, near, verb, record.id))
            return True
    return False


def name_meant(holder: Holder[Any], typed: str, meant: Meant) -> str:
    return typed if holder.called(typed) else meant.get(typed, typed)


def _card(holder: Holder[Any], typed: str, near: Sequence[str], verb: str, question_id: int) -> Card:
    labels: list[Text] = [*near, phrase("button-new-item")]
    buttons = [Button(label, verb, question_id, place) for place, label in enumerate(labels)]
    lines = [small(phrase("adjust-nothing-yet")), phrase("adjust-on-no-sheet", who=holder.name, what=typed)]
    choices = [*buttons, Button(phrase("button-cancel"), CANCEL)]
    return Card(phrase("adjust-question-title"), lines, choices=choices, tone="waiting")
