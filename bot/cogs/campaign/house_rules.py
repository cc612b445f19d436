"""What every game's `rules` command does: anyone may look, and a GM may set."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from bot.errors import Refusal
from bot.phrases import Text, phrase
from bot.table.announcements import publish_action
from bot.table.context import Context
from bot.table.read_context import ReadContext
from bot.ui.cards import Card
from bot.ui.formatting import moved

if TYPE_CHECKING:
    from _typeshed import DataclassInstance


def show_or_set(
    ctx: Context,
    rules: DataclassInstance,
    settings: Mapping[str, int | str | None],
    lines: Callable[[Context], Sequence[Text]],
) -> None:
    """`rules` is the game's frozen dataclass of house rules, and `settings` the options given."""
    given = {name: value for name, value in settings.items() if value is not None}
    if not given:
        ctx.reply_private(Card(phrase("house-rules"), lines(ctx)))
        return
    ctx.require_gm()
    changes = [
        moved(name, getattr(rules, name), new) for name, new in given.items() if new != getattr(rules, name)
    ]
    if not changes:
        raise Refusal("nothing-changed")
    ctx.tx.put(replace(rules, **given))
    publish_action(ctx, phrase("deed-rules"), (), *changes, "", *lines(ctx))


@dataclass(frozen=True)
class TableRules:
    lines: Callable[[ReadContext], Sequence[Text]]
