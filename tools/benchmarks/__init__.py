"""Benchmarks: `python -m tools.benchmarks`. docs/performance.md has the method and the figures."""

from typing import NamedTuple


class Figure(NamedTuple):
    measure: str
    result: str
    target: str = ""
    met: bool = True
