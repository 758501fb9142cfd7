"""Collects the parts that a winner needs, from the empty line on.

Each part in the table brings duties: moves to the smaller values, and an answer to every opposing move. An
answer within the table costs nothing. Otherwise the search says which parts would serve, and the cheapest
are entered. A part with a long run is entered with all that are whole periods longer, up to some length.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from sosproof.engines.search.fast.search import ENDLESS
from sosproof.kernel.values.parts import Sum
from sosproof.runtime import limits
from sosproof.runtime.errors import OutOfReach

from .cutting import Cutter
from .table import ENOUGH, PartTable, Worth, family_of
from .valuation import Valuation


class _Wish(NamedTuple):
    """A sum would serve if it had these points, and this value or, if `differing`, any other."""

    position: Sum
    value: int
    points: int
    differing: bool = False


Entry = tuple[str, int]  # a part, and its points


class Closure:
    """Raises OutOfReach if the parts do not repeat with the period, within so many cells."""

    def __init__(self, cutter: Cutter, valuation: Valuation, period: int, cells: int) -> None:
        self._cutter, self._valuation, self._period, self._cells = cutter, valuation, period, cells
        self._worths: dict[str, Worth] = {}
        self._due: deque[Entry] = deque()
        self._settled = self._shortest_run = max(
            valuation.simplicity.strays + (3 if cutter.pairs else 1), cutter.reach
        )
        self._long_run = max(self._shortest_run, limits.LONG_RUN)
        self._entered = self._work = 0
        self._strays, self._ground_worth = cache(cutter.strays), cache(cutter.ground_worth)
        self._with_its_family = cache(self._members)

    def require(self, line: str, points: int) -> None:
        """That the line has its value, and the points."""
        position = self._cutter.split(line)
        self._grant([_Wish(position, self._value(position), points)])

    def require_move(self, line: str, value: int, points: int) -> None:
        self._grant(_Wish(position, value, points) for position in self._cutter.options(line))

    def require_all_points(self) -> None:
        """Of each part so far that has them, if its whole family can be entered with them."""
        for part in list(self._worths):
            if self._valuation.holds(part, ENOUGH):
                with suppress(OutOfReach):
                    self.require(part, ENOUGH)

    def table(self) -> PartTable:
        while self._due:
            self._do_duties(*self._due.popleft())
        longest = self._settled + self._period
        entries = sorted(entry for entry in self._worths.items() if family_of(entry[0])[1] < longest)
        return PartTable(
            tuple(entries), self._settled, self._period, self._cutter.has_walls, self._cutter.ground
        )

    def _do_duties(self, part: str, points: int) -> None:
        value = self._worths[part].value
        if points < self._worths[part].points:
            return
        if 0 < points < ENOUGH:
            self.require_move(part, value ^ 1, ENOUGH)
        for smaller in range(value):
            self.require_move(part, smaller, points)
        for cell, moved in self._cutter.moves(part):
            self._grant(self._answers(moved, cell, value, points))

    def _answers(self, moved: str, cell: int, value: int, points: int) -> Iterator[_Wish]:
        position = self._cutter.split(moved)
        yield _Wish(position, value, points, differing=True)
        if 0 < points < ENOUGH:
            yield _Wish(position, value ^ 1, 0)
        for reply in self._cutter.options(moved, near=cell):
            yield _Wish(reply, value, points)

    def _grant(self, wishes: Iterable[_Wish]) -> None:
        """One of the wishes."""
        unmet = []
        for wish in wishes:
            self._work += self._cells
            if self._work > limits.TABLE_WORK:
                raise OutOfReach("the table of parts has used up its budget")
            if self._is_met(wish):
                return
            unmet.append(wish)
        ways = (way for wish in unmet if self._is_simple(wish.position) for way in self._ways(wish))
        # To refute a way costs far more than to confirm one, so each first gets only a little search.
        for patience, (_, wish, entries) in product(limits.TABLE_PATIENCE, sorted(ways)):
            if self._is_valued(wish, patience) and all(
                self._with_its_family(*it, patience) for it in entries
            ):
                for part, points in entries:
                    self._enter(self._with_its_family(part, points, patience), points)
                return
        raise OutOfReach(f"the simple parts do not repeat with period {self._period}")

    def _is_met(self, wish: _Wish) -> bool:
        value, points = wish.position.spare, 0
        for part in wish.position.parts:
            worth = self._worth(part)
            if worth is None:
                return False
            value, points = value ^ worth.value, points + worth.points
        return (value != wish.value) == wish.differing and points >= wish.points

    def _is_simple(self, position: Sum) -> bool:
        most = self._valuation.simplicity.strays
        return all(self._strays(part) <= most or self._ground_worth(part) for part in position.parts)

    def _worth(self, part: str) -> Worth | None:
        return self._worths.get(part) or self._ground_worth(part)

    def _value(self, position: Sum, patience: int = ENDLESS) -> int:
        """Negative if it has none."""
        total = position.spare
        for part in position.parts:
            value = self._valuation.value(part, patience)
            if value is None:
                return -1
            total ^= value
        return total

    def _is_valued(self, wish: _Wish, patience: int) -> bool:
        value = self._value(wish.position, patience)
        return value >= 0 and (value != wish.value) == wish.differing

    def _ways(self, wish: _Wish) -> Iterator[tuple[int, _Wish, list[Entry]]]:
        """To share out the points among the parts, each with its cost and the entries that it adds."""
        parts = wish.position.parts
        alone = product(range(len(parts)), range(wish.points, ENOUGH + 1))
        shares = [{index: points} for index, points in alone] if wish.points else [{}]
        if wish.points == ENOUGH:
            shares += [dict.fromkeys(pair, 1) for pair in combinations(range(len(parts)), 2)]
        for share in shares:
            entries = [(part, share.get(index, 0)) for index, part in enumerate(parts)]
            entries = [(part, points) for part, points in entries if not self._has(part, points)]
            yield sum(self._cost(*entry) for entry in entries), wish, entries

    def _has(self, part: str, points: int) -> bool:
        worth = self._worth(part)
        return worth is not None and worth.points >= points

    def _cost(self, part: str, points: int) -> int:
        """A guess at the further entries that it will bring."""
        _, run = family_of(part)
        return min(run, self._long_run) * (1 + self._strays(part)) ** 2 * (1 + points) + len(part) - run

    def _members(self, part: str, points: int, patience: int) -> tuple[str, ...]:
        """The parts to enter with this one, the shortest first; none if it cannot be entered."""
        valuation, (family, run) = self._valuation, family_of(part)
        if not valuation.holds(part, points, patience):
            return ()
        if 0 < points < ENOUGH and any(pair in part for pair in self._cutter.pairs):
            return ()  # it has all the points, and perhaps no move
        if run < self._long_run:
            return (part,)

        most = max(limits.TABLE_PATIENCE)

        def is_alike(length: int) -> bool:
            member = family.member(length)
            same_value = valuation.value(member, most) == valuation.value(part)
            return same_value and valuation.holds(member, points, most)

        longest, period = self._cells - len(part) + run, self._period
        if not all(map(is_alike, range(run, longest + 1, period))):
            return (part,) if 2 * run <= self._cells else ()
        while run - period >= self._shortest_run and is_alike(run - period):
            run -= period
        if 2 * run > self._cells + period:
            return ()
        return tuple(self._cutter.standard(family.member(k)) for k in range(run, longest + 1, period))

    def _enter(self, members: tuple[str, ...], points: int) -> None:
        self._entered += 1
        if self._entered > limits.TABLE_ENTRIES:
            raise OutOfReach(f"the table of parts would need more than {limits.TABLE_ENTRIES} entries")
        self._settled = max(self._settled, family_of(members[0])[1] + (len(members) == 1))
        value = self._value(Sum(members[:1], 0))
        for member in members:
            if not self._has(member, points):
                self._worths[member] = Worth(value, points)
                self._due.append((member, points))
