from collections.abc import Sequence

from bot.errors import Refusal
from bot.phrases import Text, joined


class InDoubt(Refusal):
    """A text reads only with a guess. It is refused, unless the caller asks its writer these questions."""

    def __init__(self, questions: Sequence[Text], notes: Sequence[Text]) -> None:
        super().__init__("read-in-doubt", questions=joined(*questions, by="\n"))
        self.questions, self.notes = questions, notes
