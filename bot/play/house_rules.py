"""What every game's `rules` command does: anyone may look, and a GM may set."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot.errors import Refusal
from bot.phrases import Text, say
from bot.play.announcements import deed
from bot.play.context import Call
from bot.ui.cards import Card
from bot.ui.formatting import moved


def show_or_set(
    call: Call, rules: Any, settings: Mapping[str, int | str | None], lines: Callable[[Call], Sequence[Text]]
) -> None:
    """`rules` is the game's frozen dataclass of house rules, and `settings` the options given."""
    given = {name: value for name, value in settings.items() if value is not None}
    if not given:
        call.whisper(Card(say("house-rules"), lines(call)))
        return
    call.require_gm()
    changes = [
        moved(name, getattr(rules, name), new) for name, new in given.items() if new != getattr(rules, name)
    ]
    if not changes:
        raise Refusal("nothing-changed")
    call.tx.put(replace(rules, **given))
    deed(call, say("deed-rules"), (), *changes, "", *lines(call))
