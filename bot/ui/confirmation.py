"""Asking before something that the presser cannot take back."""

from collections.abc import Sequence
from dataclasses import replace

from bot.phrases import Phrase, Text, phrase
from bot.ui.cards import Button, Offer

CANCEL = "confirmation.cancel"


class NeedsConfirmation(Offer):
    """A private question. Confirm is a press with that verb, and Cancel takes the question away."""

    def __init__(
        self,
        question: Phrase,
        verb: str,
        record_id: int = 0,
        arg: str | int = "",
        details: Sequence[Text] = (),
    ) -> None:
        confirm = Button(phrase("button-confirm"), verb, record_id, arg, "danger")
        super().__init__(
            question.key, [confirm, Button(phrase("button-cancel"), CANCEL)], None, **question.args
        )
        self.card = replace(self.card, lines=[question, *details])
