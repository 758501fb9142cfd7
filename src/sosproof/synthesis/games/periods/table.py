"""A periodic table of parts, with their nim values."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sosproof.automata.dfa import DFA
from sosproof.kernel.model.game import EMPTY
from sosproof.kernel.values.parts import Sum
from sosproof.runtime import limits

_RUN = re.compile(f"{EMPTY}+")
ENOUGH = 2  # points


class Worth(NamedTuple):
    value: int
    points: int = 0  # towards a cell that stays empty, as search.py counts them


class Family(NamedTuple):
    """The parts that differ only in the length of the run between these ends."""

    left: str
    right: str

    def member(self, run: int) -> str:
        return self.left + EMPTY * run + self.right

    def __str__(self) -> str:
        return f"{self.left}{EMPTY}*{self.right}"


def family_of(part: str) -> tuple[Family, int]:
    """By its longest run, and with that run's length."""
    begin, end = max((run.span() for run in _RUN.finditer(part)), key=lambda span: span[1] - span[0])
    return Family(part[:begin], part[end:]), end - begin


@dataclass(frozen=True)
class PartTable:
    """The winner keeps to the sums of these parts that are worth 0.

    A run of `settled` cells or more counts only modulo the period, so `entries` has just the shorter runs.
    It lists one of each part's images. If the last move decides, a cell that can never fill belongs to no
    part. If not, a closer also keeps to the sums with 2 points. The `ground` has further parts, each worth
    the parity of its empty cells, and 2 points if it has a losing pair.
    """

    entries: tuple[tuple[str, Worth], ...]
    settled: int
    period: int
    last_move_decides: bool
    ground: DFA | None = None

    def reduced(self, run: int) -> int:
        return run if run < self.settled else self.settled + (run - self.settled) % self.period

    @cached_property
    def _worths(self) -> dict[str, Worth]:
        return dict(self.entries)

    def worth(self, family: Family, run: int) -> Worth | None:
        return self._worths.get(family.member(self.reduced(run)))

    def worth_of(self, position: Sum) -> Worth | None:
        """None if the table lacks one of its parts."""
        value, points = position.spare, 0
        for part in position.parts:
            worth = self.worth(*family_of(part))
            if worth is None:
                return None
            value, points = value ^ worth.value, min(points + worth.points, ENOUGH)
        return Worth(value, points)

    @cached_property
    def families(self) -> tuple[Family, ...]:
        """Those with endlessly many members in the table, the shortest ends first."""
        endless = {family for family, run in map(family_of, self._worths) if run >= self.settled}
        return tuple(sorted(endless, key=lambda family: (len(family.left + family.right), family)))

    def row(self, family: Family) -> str:
        """The values for runs of 1, 2, ... cells, with the period in brackets. A dash is a part left out."""
        worths = (self.worth(family, run) for run in range(1, self.settled + self.period))
        values = ["-" if worth is None else str(worth.value) for worth in worths]
        while len(values) > self.period and values[-1] == values[-1 - self.period]:
            values.pop()
        return " ".join([*values[: -self.period], f"({' '.join(values[-self.period :])})"])

    def _sentences(self) -> Iterator[str]:
        stays_empty = "" if self.last_move_decides else ", and that leave the closer a cell that never fills"
        yield f"sums of parts whose nim values cancel{stays_empty}"
        if self.ground:
            yield f"an automaton of {len(self.ground.table)} states gives parts that are worth their parity"
        count = len(self.families)
        families = "1 family of parts has" if count == 1 else f"{count} families of parts have"
        yield f"{families} period {self.period} in the length of the run {EMPTY}*"
        shown = self.families[: limits.SHOWN_FAMILIES]
        yield "from length 1 on, " + ", ".join(f"{family} is worth {self.row(family)}" for family in shown)

    def __str__(self) -> str:
        return "; ".join(self._sentences())
