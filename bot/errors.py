from bot.phrases import Phrase, Text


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
