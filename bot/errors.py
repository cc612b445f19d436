from collections.abc import Sequence

from bot.phrases import Phrase, Text, joined


class Refusal(Exception):
    """An expected "no". It rolls the transaction back and becomes a private reply."""

    def __init__(self, key: str, /, **args: Text) -> None:
        # The arguments may be a player's words, so they stay out of what a log would print.
        super().__init__(key)
        self.phrase = Phrase(key, args)

    @staticmethod
    def saying(reason: Phrase) -> "Refusal":
        return Refusal(reason.key, **reason.args)


class OperatorError(Exception):
    """Something that whoever hosts the bot must mend. Its message is one line that says how."""


class InDoubt(Refusal):
    """A text reads only with a guess. It is refused, unless the caller asks its writer these questions."""

    def __init__(self, questions: Sequence[Text], notes: Sequence[Text]) -> None:
        super().__init__("read-in-doubt", questions=joined(*questions, by="\n"))
        self.questions, self.notes = questions, notes
