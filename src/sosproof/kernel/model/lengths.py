"""Sets of board lengths that repeat from some point on, such as "n = 3 and odd n >= 9"."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import groupby
from math import lcm

from ..limits import MAX_N, MAX_PERIOD
from .errors import require


@dataclass(frozen=True)
class Lengths:
    """Digit n - 1 of `head`, followed by `cycle` for ever, is 1 when n is in the set."""

    head: str
    cycle: str

    def __post_init__(self) -> None:
        require(self.cycle and set(self.head + self.cycle) <= {"0", "1"}, "malformed set of lengths")
        require(len(self.head) <= MAX_N and len(self.cycle) <= MAX_PERIOD, f"n may be at most {MAX_N}")

    @staticmethod
    def where(member: Callable[[int], bool], settled: int, period: int) -> Lengths:
        """The set of a test that repeats with `period` for n > `settled`, in its shortest form."""
        require(settled <= 2 * MAX_N, f"n may be at most {MAX_N}")
        require(period <= MAX_PERIOD, f"a condition on n may have a period of at most {MAX_PERIOD}")
        digits = "".join("1" if member(n) else "0" for n in range(1, settled + period + 1))
        head, cycle = digits[:settled], digits[settled:]
        cycle = cycle[: (cycle * 2).index(cycle, 1)]
        while head and head[-1] == cycle[-1]:
            head, cycle = head[:-1], cycle[-1] + cycle[:-1]
        return Lengths(head, cycle)

    @staticmethod
    def of(members: Iterable[int]) -> Lengths:
        chosen = set(members)
        return Lengths.where(chosen.__contains__, max(chosen, default=0), 1)

    def __contains__(self, n: int) -> bool:
        past = n - 1 - len(self.head)
        return n >= 1 and (self.head[n - 1] if past < 0 else self.cycle[past % len(self.cycle)]) == "1"

    def _merge(self, other: Lengths, member: Callable[[int], bool]) -> Lengths:
        settled = max(len(self.head), len(other.head))
        return Lengths.where(member, settled, lcm(len(self.cycle), len(other.cycle)))

    def __or__(self, other: Lengths) -> Lengths:
        return self._merge(other, lambda n: n in self or n in other)

    def __and__(self, other: Lengths) -> Lengths:
        return self._merge(other, lambda n: n in self and n in other)

    def __sub__(self, other: Lengths) -> Lengths:
        return self._merge(other, lambda n: n in self and n not in other)

    def __le__(self, other: Lengths) -> bool:
        return not self - other

    def __bool__(self) -> bool:
        return "1" in self.head + self.cycle

    @property
    def finite(self) -> bool:
        return "1" not in self.cycle

    def __iter__(self) -> Iterator[int]:
        """The members in order; endless unless the set is finite."""
        n = 0
        while n < len(self.head) or not self.finite:
            n += 1
            if n in self:
                yield n

    def __str__(self) -> str:
        # "odd n >= 7 and even n >= 16" has period 1, but reads better with period 2.
        return min(self._words(len(self.cycle)), self._words(lcm(2, len(self.cycle))), key=_numbers)

    def split(self, period: int) -> tuple[list[int], list[int]]:
        """The members that stand alone, and those that begin a progression of this period.

        One or two progressions begin as early as they can. More read better if all begin after the head.
        """
        settled, tails = len(self.head), []
        early = [n for n in range(1, settled + 1) if n in self]
        firsts = [n for n in range(settled + 1, settled + period + 1) if n in self]
        if len(firsts) > 2:
            return early, firsts
        alone = set(early)
        for first in firsts:
            while first - period in alone:
                first -= period
                alone.remove(first)
            tails.append(first)
        return sorted(alone), tails

    def _words(self, period: int) -> str:
        early, tails = self.split(period)
        if len(tails) > 2:
            bound = f" >= {tails[0]}" if self.head else ""
            parts = [f"n{bound} with n mod {period} = {in_runs(sorted(first % period for first in tails))}"]
        else:
            parts = [_progression(first, period) for first in sorted(tails)]
        if early:
            parts.insert(0, f"n = {in_runs(early)}")
        return " and ".join(parts) or "no n"


def _progression(first: int, period: int) -> str:
    bound = f" >= {first}" if first > period else ""
    if period == 1:
        return f"n{bound}" if bound else "all n"
    if period == 2:
        return f"{'odd' if first % 2 else 'even'} n{bound}"
    return f"n{bound} with n mod {period} = {first % period}"


def in_runs(members: list[int]) -> str:
    """[1, 2, 3, 7] is "1..3, 7". Within a run, a member less its index stays the same."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(members), lambda pair: pair[1] - pair[0])]
    return ", ".join(f"{run[0]}..{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _numbers(words: str) -> int:
    return words.count(",") + words.count(" and ")


ALL_N = Lengths("", "1")
NO_N = Lengths("", "0")


def union(sets: Iterable[Lengths]) -> Lengths:
    return reduce(Lengths.__or__, sets, NO_N)
