"""A number, or a change to one, as it is typed."""

import re
from dataclasses import dataclass

from bot.errors import Refusal
from bot.names import excerpt
from bot.rules.text import Typed


@dataclass(frozen=True)
class Adjustment:
    """`+2`, `-1` or `=3`."""

    amount: int
    absolute: bool = False

    def applied_to(self, value: int) -> int:
        return self.amount if self.absolute else value + self.amount


def read_adjustment(raw: str) -> Adjustment:
    match = re.fullmatch(r"([-+=]) ?([0-9]{1,6})", Typed.of(raw).shape)
    if match is None:
        raise Refusal("read-change", text=excerpt(raw))
    return Adjustment(-int(match[2]) if match[1] == "-" else int(match[2]), absolute=match[1] == "=")


def read_number(raw: str) -> int:
    match = re.fullmatch(r"([-+]?) ?([0-9]{1,6})", Typed.of(raw).shape)
    if match is None:
        raise Refusal("read-number", text=excerpt(raw))
    return int(match[1] + match[2])
