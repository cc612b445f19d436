"""Discord discards a refused form. This holds what was typed, in memory, so that it opens filled in again."""

from dataclasses import dataclass, field, replace

from bot.phrases import phrase
from bot.snowflakes import milliseconds_of
from bot.table.context import Outbox
from bot.table.read_context import Caller
from bot.ui.cards import Form, Press

_KEPT_MILLISECONDS = 30 * 60 * 1000


@dataclass(frozen=True)
class _Opened:
    form: Form  # As its handler drew it.
    request_id: int
    refused: dict[str, str] = field(default_factory=dict)

    def is_submitted_by(self, press: Press) -> bool:
        submit = self.form.submit
        target = submit.verb, submit.record_id, str(submit.arg)
        return bool(press.fields) and target == (press.verb, press.record_id, press.arg)


class RefusedForms:
    def __init__(self) -> None:
        self._last: dict[int, _Opened] = {}  # By user.

    def follow(self, caller: Caller, press: Press, out: Outbox) -> None:
        """Note a form that opens or is submitted, and add to `out` what saves typing it again."""
        if not press.verb:  # A new command starts afresh, or refused values could be sent again unnoticed.
            self._last.pop(caller.id, None)
        if not (out.form or press.fields):
            return
        self._forget_old(caller.request_id)
        last = self._last.get(caller.id)
        if form := out.form:
            # One that is drawn differently is of something else, or of something that has since changed.
            typed = last.refused if last and last.form == form else {}
            self._last[caller.id] = _Opened(form, caller.request_id, typed)
            fields = [replace(each, value=typed.get(each.name, each.value)) for each in form.fields]
            out.form = replace(form, fields=fields)
        elif last and last.is_submitted_by(press):
            del self._last[caller.id]
            if out.refused:
                self._last[caller.id] = _Opened(last.form, caller.request_id, press.fields)
                _offer_retry(last.form, out)

    def _forget_old(self, request_id: int) -> None:
        since = milliseconds_of(request_id) - _KEPT_MILLISECONDS
        self._last = {
            user: each for user, each in self._last.items() if milliseconds_of(each.request_id) > since
        }


def _offer_retry(form: Form, out: Outbox) -> None:
    refusal = out.private_replies[0]
    if form.offers_retry and not refusal.buttons:
        retry = replace(form.opener, label=phrase("button-reopen-form"), style="primary")
        out.private_replies[0] = replace(refusal, choices=[retry])
