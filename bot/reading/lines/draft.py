"""A line while it is being read: what is sure so far, and what is in doubt."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product
from math import prod
from typing import Any

from bot.errors import Refusal
from bot.phrases import Phrase, Text, joined, phrase
from bot.reading.lines.meaning import Line, Reading

Answer = tuple[Text, dict[str, Any]]  # A button's label, and the fields of the line that it sets.
_MOST_OPTIONS = 12


class Draft:
    def __init__(self) -> None:
        self.line = Line()
        self._doubts: list[tuple[Phrase, Sequence[Answer]]] = []

    def set(self, **fields: Any) -> None:
        self.line = _with(self.line, [fields])

    def ask(self, question: Phrase, answers: Sequence[Answer]) -> None:
        if (question, answers) not in self._doubts:
            self._doubts.append((question, answers))

    def ask_whether(self, what: Text, **fields: Any) -> None:
        answers = [(phrase("line-with", what=what), fields), (phrase("line-without", what=what), {})]
        self.ask(phrase("line-ask-whether", what=what), answers)

    @property
    def names_a_roll(self) -> bool:
        return bool(self.may_have("subject") or self.may_have("action"))

    def confirm(self) -> None:
        """Makes sure that it takes a tap."""
        if not self._doubts:
            self.ask(phrase("line-ask-action"), [(phrase(f"line-action-{self.line.action or 'check'}"), {})])

    def may_have(self, field: str) -> list[Any]:
        """Its values in any answer, and in the line so far."""
        offered = [fields[field] for _, answers in self._doubts for _, fields in answers if field in fields]
        return [value for value in (getattr(self.line, field), *offered) if value != getattr(Line(), field)]

    def finished(self) -> Reading:
        """Several doubts are asked at once, so that one tap settles them all."""
        if not self._doubts:
            return Reading(self.line)
        if prod(len(answers) for _, answers in self._doubts) > _MOST_OPTIONS:
            raise Refusal("line-too-unclear")
        options = tuple(
            (joined(*(label for label, _ in chosen)), _with(self.line, (fields for _, fields in chosen)))
            for chosen in product(*(answers for _, answers in self._doubts))
        )
        question = self._doubts[0][0] if len(self._doubts) == 1 else phrase("line-ask-which")
        return Reading(self.line, question, options)


def _with(line: Line, changes: Iterable[dict[str, Any]]) -> Line:
    """Lists grow, and any other field is replaced."""
    for fields in changes:
        for name, value in fields.items():
            new: Any = (
                tuple(dict.fromkeys(getattr(line, name) + value)) if isinstance(value, tuple) else value
            )
            line = replace(line, **{name: new})
    return line
