"""Looks for a period in the values of empty lines, and then for a table of parts that bears it out.

It begins with the simplest parts and short lines. Less simple parts may win more games, or shorter boards.
With a ground, the period is that of the ground, and the table has only the parts that it must add.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from sosproof.automata.boards import with_lengths
from sosproof.automata.border import to_kernel
from sosproof.automata.dfa import DFA
from sosproof.kernel.model.derivation import Derivation
from sosproof.kernel.model.game import EMPTY
from sosproof.kernel.model.lengths import ALL_N, Lengths
from sosproof.kernel.model.words import Seat
from sosproof.kernel.theorem import verify
from sosproof.kernel.values.closed_sets import ByClosedSet
from sosproof.runtime import limits
from sosproof.runtime.errors import Invalid, OutOfReach

from ..counterexamples import counterexamples
from ..safety_game import SafetyGame
from .boards import answered_boards, balanced_boards
from .closing import Closure
from .cutting import Cutter
from .ground import AS_CLOSER, period_of
from .simple_parts import Simplicity
from .table import ENOUGH, PartTable
from .valuation import Valuation


class TabledSet(NamedTuple):
    table: PartTable
    boards: DFA
    answered: DFA | None = None  # the boards on which the winner replies, if the table holds all their parts

    def evidence(self) -> ByClosedSet:
        return ByClosedSet(
            to_kernel(self.boards), None if self.answered is None else to_kernel(self.answered)
        )


class _Start(NamedTuple):
    """What the simple parts show of an empty line."""

    value: int | None
    winner: Seat | None


class PeriodicTables:
    """`win` is the aim to win, which has the same closed sets for both players."""

    def __init__(self, win: SafetyGame, ground: DFA | None = None) -> None:
        self._win, self._ground, self._cutter = win, ground, Cutter(win.game, ground)
        self._went_far = False  # to long lines, which were all won; more strays would only repeat that work

    def closed_sets(
        self, allowed_strays: Iterable[int], wanted: Callable[[], Lengths]
    ) -> Iterator[TabledSet]:
        """Closed sets that win on more and more of the n that are still `wanted`."""
        failure = None
        for strays in allowed_strays:
            if not wanted() or self._went_far:
                break
            try:
                found, failure = self._closed_set(self._valuation(strays), wanted()), None
            except OutOfReach as reached:
                found, failure = None, reached
            if found:
                yield found
        if failure:
            raise failure

    def for_closers(self, most_strays: int, wanted: Callable[[], Lengths]) -> Iterator[TabledSet]:
        """The same with the ground, while endlessly many n are wanted. Each further stray costs more."""
        assert self._ground
        for strays in range(most_strays + 1):
            valuation = Valuation(self._cutter, Simplicity(strays, by_parity=False), limits.SHORT_HORIZON)
            if found := self._on_the_ground(valuation, period_of(self._ground), wanted()):
                yield found
            if wanted().finite:
                return

    def _valuation(self, strays: int) -> Valuation:
        """Where a target wins, cells that never fill come in pairs as a rule, and then parity decides."""
        cells = limits.TABLE_HORIZONS[0]
        if not (self._cutter.has_walls or self._win.game.misere):
            by_parity = Valuation(self._cutter, Simplicity(strays, by_parity=True), cells)
            if all(by_parity.value(EMPTY * n) is not None for n in range(cells + 1)):
                return by_parity
        return Valuation(self._cutter, Simplicity(strays, by_parity=False), cells)

    def _closed_set(self, valuation: Valuation, wanted: Lengths) -> TabledSet | None:
        for cells in limits.TABLE_HORIZONS:
            valuation = valuation.reaching(cells)
            starts = {n: self._start(valuation, n) for n in range(self._cutter.reach, cells + 1)}
            gains = any(start.winner for n, start in starts.items() if n in wanted)
            if not (gains and starts[cells - 1].winner and starts[cells].winner):
                return None
            later = range(cells // 2, cells + 1)
            are_won = all(starts[n].winner for n in later)
            period = are_won and _period([(starts[n], self._beside_a_letter(valuation, n)) for n in later])
            table = self._table(Closure(self._cutter, valuation, period, cells), starts) if period else None
            if table and (found := self._closed(table)):
                return found
            if cells >= limits.SHORT_HORIZON:
                # Longer lines are dear, and serve only to find a long period in a run of wins.
                if period or not are_won:
                    return None
                self._went_far = True
        return None

    def _on_the_ground(self, valuation: Valuation, period: int, wanted: Lengths) -> TabledSet | None:
        """For each closer who wins all the longer lines. One who wins none gets no further horizon."""
        hoped = {
            closer: lengths & wanted for closer, lengths in AS_CLOSER.items() if not (lengths & wanted).finite
        }
        for cells in (cells for cells in limits.TABLE_HORIZONS if cells <= limits.SHORT_HORIZON):
            won: dict[int, _Start] = {}
            for closer, lengths in list(hoped.items()):
                starts = {n: self._start(valuation, n) for n in range(cells + 1) if n in lengths}
                if all(start.winner == closer for n, start in starts.items() if 2 * n >= cells):
                    won |= starts
                elif not any(start.winner == closer for start in starts.values()):
                    del hoped[closer]
            closure = Closure(self._cutter, valuation, period, cells)
            table = self._table(closure, dict(sorted(won.items()))) if won else None
            if table and (found := self._closed(table)):
                return found
        return None

    def _beside_a_letter(self, valuation: Valuation, n: int) -> list[int | None]:
        """The values of n cells with a letter near one end, whose period may exceed the empty line's."""
        near = EMPTY * (self._cutter.reach - 1)
        lines = ((near + letter).ljust(n, EMPTY) for letter in self._win.game.alphabet)
        return [valuation.value(line) for line in lines]

    def _points(self, player: Seat, n: int) -> int:
        """Only the closer could make the last safe move and yet not win, by filling the board.

        With a ground, both keep the points, so that the automaton need not tell them apart.
        """
        is_closer = n in AS_CLOSER[player]
        return ENOUGH if self._ground or (is_closer and not self._cutter.has_walls) else 0

    def _start(self, valuation: Valuation, n: int) -> _Start:
        line = EMPTY * n
        value = valuation.value(line)
        if value == 0:
            return _Start(value, Seat.SECOND if valuation.holds(line, self._points(Seat.SECOND, n)) else None)
        return _Start(value, Seat.FIRST if valuation.reaches(line, 0, self._points(Seat.FIRST, n)) else None)

    def _table(self, closure: Closure, starts: dict[int, _Start]) -> PartTable | None:
        """The longest lines come first, since their families hold most of the others."""
        try:
            for n, (value, winner) in reversed(starts.items()):
                if winner == Seat.SECOND:
                    closure.require(EMPTY * n, self._points(winner, n))
                elif winner == Seat.FIRST:
                    closure.require_move(EMPTY * n, 0, self._points(winner, n))
                    if (
                        value and self._cutter.has_walls
                    ):  # the set could do without it, but a reader could not
                        closure.require(EMPTY * n, 0)
            if not self._cutter.has_walls and self._is_complete(closure.table()):
                closure.require_all_points()  # most states of the answered boards are for lacking points
            return closure.table()
        except OutOfReach:
            return None

    def _is_complete(self, table: PartTable) -> bool:
        """Whether every move leaves only parts of the table, as in an octal game."""
        options = (option for part, _ in table.entries for option in self._cutter.options(part))
        return not self._ground and all(table.worth_of(option) is not None for option in options)

    def _closed(self, table: PartTable) -> TabledSet | None:
        win, game = self._win, self._win.game
        # A shorter board is drawn, whoever moves last.
        long_enough = with_lengths(game, ALL_N - Lengths.of(range(min(map(len, game.targets), default=0))))
        try:
            boards = balanced_boards(win, table) & long_enough
            if self._is_complete(table):
                found = TabledSet(table, boards, answered_boards(win, table) & long_enough)
                claim = win.claim(Seat.FIRST, win.started(Seat.FIRST, boards))
                with suppress(Invalid):
                    verify(Derivation(claim, True, found.evidence()))
                    return found
            return None if counterexamples(win, boards) else TabledSet(table, boards)
        except OutOfReach as reached:
            raise OutOfReach(f"the values repeat with period {table.period}, but {reached}") from reached


def _period(values: Sequence[object]) -> int | None:
    """The least that shows twice."""
    return next(
        (period for period in range(1, len(values) // 2 + 1) if values[period:] == values[:-period]), None
    )
