"""Discord discards a refused form. This holds what was typed, in memory, so that it opens filled in again."""

import math
from dataclasses import dataclass, field, replace

from cachetools import TTLCache

from bot.phrases import phrase
from bot.table.context import Outbox
from bot.table.read_context import Caller
from bot.ui.cards import Form, Press

_KEPT_SECONDS = 30 * 60


@dataclass(frozen=True)
class _Opened:
    form: Form  # As its handler drew it.
    refused: dict[str, str] = field(default_factory=dict)

    def is_submitted_by(self, press: Press) -> bool:
        submit = self.form.submit
        target = submit.verb, submit.record_id, str(submit.arg)
        return bool(press.fields) and target == (press.verb, press.record_id, press.arg)


class RefusedForms:
    def __init__(self) -> None:
        self._last = TTLCache[int, _Opened](math.inf, _KEPT_SECONDS)  # By user.

    def follow(self, caller: Caller, press: Press, out: Outbox) -> None:
        """Note a form that opens or is submitted, and add to `out` what saves typing it again."""
        if not press.verb:  # A new command starts afresh, or refused values could be sent again unnoticed.
            self._last.pop(caller.id, None)
        last = self._last.get(caller.id)
        if form := out.form:
            # One that is drawn differently is of something else, or of something that has since changed.
            typed = last.refused if last and last.form == form else {}
            self._last[caller.id] = _Opened(form, typed)
            fields = [replace(each, value=typed.get(each.name, each.value)) for each in form.fields]
            out.form = replace(form, fields=fields)
        elif last and last.is_submitted_by(press):
            self._last.pop(caller.id, None)
            if out.refused:
                self._last[caller.id] = _Opened(last.form, press.fields)
                _offer_retry(last.form, out)


def _offer_retry(form: Form, out: Outbox) -> None:
    refusal = out.private_replies[0]
    if form.offers_retry and not refusal.buttons:
        retry = replace(form.opener, label=phrase("button-reopen-form"), style="primary")
        out.private_replies[0] = replace(refusal, choices=[retry])
