"""Learns with a SAT solver which features a closed set of boards must avoid, by CEGIS.

Each feature has a variable, true if it is excluded. The solver proposes a set, and a counterexample from
board x by a move to y adds the clause "x has an excluded feature, or some reply to y has none". In SSOO, with
factors as features, the counterexamples lead to excluding EEO, and the safe boards without it are closed.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import count
from typing import Generic, NamedTuple, Protocol, TypeVar

from pysat.examples.rc2 import RC2
from pysat.formula import WCNF
from pysat.solvers import Solver

from sosproof.automata.dfa import DFA
from sosproof.kernel.model.lengths import Lengths
from sosproof.kernel.model.words import Seat
from sosproof.runtime import limits

from .counterexamples import counterexamples
from .safety_game import SafetyGame

Feature = TypeVar("Feature", bound=tuple[object, ...])


class Family(Protocol[Feature]):
    @property
    def keeps_most(self) -> bool:
        """Whether to exclude any number of lesser features, if that saves one of higher priority."""

    def features(self, board: str) -> Iterable[Feature]: ...

    def priority(self, feature: Feature, /) -> tuple[int, ...]:
        """A key that sorts first the features that had best stay allowed."""

    def avoiding(self, features: Collection[Feature], /) -> DFA: ...


class Learned(NamedTuple, Generic[Feature]):
    excluded: list[Feature]
    boards: DFA


def learn_few_exclusions(
    safety: SafetyGame, family: Family[Feature], base: DFA, wanted: Mapping[Seat, Lengths], rounds: int
) -> Learned[Feature] | None:
    """Any that will do, and then the fewest, if that is cheap."""
    found = learn_exclusions(safety, family, base, wanted, rounds)
    if found and 1 < len(found.excluded) <= limits.MOST_SHORTENED:
        return learn_exclusions(safety, family, base, wanted, rounds, fewest=True) or found
    return found


def learn_exclusions(
    safety: SafetyGame,
    family: Family[Feature],
    base: DFA,
    wanted: Mapping[Seat, Lengths],
    rounds: int,
    fewest: bool = False,
    demands: Callable[[DFA], list[list[str]]] = lambda boards: [],
) -> Learned[Feature] | None:
    """Features such that the boards of `base` without them are closed, and each player starts there.

    None if there are no such features, or the rounds run out. No feature can be spared; asking for the
    `fewest` is slower. `demands` may object to a closed set, with lists of boards of which it needs one each.
    """
    possible = safety.fine(base).__contains__
    with RC2(WCNF(), solver="glucose4") if fewest else Solver(name="glucose4") as solver:
        clauses = (_FewestClauses if fewest else _Clauses)(solver, family)
        excluded: list[Feature] | None = []
        for _ in range(rounds):
            if excluded is None:
                break
            boards = base & family.avoiding(set(excluded))
            missed = [
                safety.starts(player, next(iter(gap)))
                for player, lengths in wanted.items()
                if (gap := lengths - safety.started(player, boards))
            ]
            for starts in missed:
                clauses.add(None, filter(possible, starts))
            unanswered = [] if missed else counterexamples(safety, boards, limits.COUNTEREXAMPLES_PER_ROUND)
            demanded = [] if missed or unanswered else demands(boards)
            if not (missed or unanswered or demanded):
                return Learned(excluded, boards)
            for choices in demanded:
                clauses.add(None, filter(possible, choices))
            for board, moved in unanswered:
                clauses.add(board, filter(possible, safety.replies(moved)))
            excluded = clauses.solve()
    return None


class _Clauses(Generic[Feature]):
    def __init__(self, solver: Solver | RC2, family: Family[Feature]) -> None:
        self._solver, self._family, self._numbers = solver, family, count(1)
        self._excluded = defaultdict[Feature, int](self._numbers.__next__)
        self._included: dict[str, int] = {}

    def add(self, board: str | None, replies: Iterable[str]) -> None:
        """If the board is in the set, or there is none, then so is one of the replies."""
        excuses = [] if board is None else self._features(board)
        self._solver.add_clause([*excuses, *map(self._board, replies)])

    def _features(self, board: str) -> list[int]:
        return [self._excluded[feature] for feature in sorted(self._family.features(board))]

    def _board(self, board: str) -> int:
        if board not in self._included:
            self._included[board] = next(self._numbers)
            for feature in self._features(board):
                self._solver.add_clause([-self._included[board], -feature])
        return self._included[board]

    def solve(self) -> list[Feature] | None:
        """Features to exclude, none of which can be spared."""
        solver, numbers = self._solver, self._excluded
        solver.set_phases([-number for number in numbers.values()])
        if not solver.solve():
            return None
        model = set(solver.get_model())
        # A set, because python-sat forbids repeated assumptions.
        allowed = set() if self._family.keeps_most else {-v for v in numbers.values() if v not in model}
        for feature in sorted(numbers, key=self._family.priority):
            number = numbers[feature]
            if number in model and solver.solve([*allowed, -number]):
                model = set(solver.get_model())
            if number not in model:
                allowed.add(-number)
        return sorted(feature for feature, number in numbers.items() if number in model)


class _FewestClauses(_Clauses[Feature]):
    """MaxSAT, with a soft clause for each feature."""

    _weighed = 0

    def solve(self) -> list[Feature] | None:
        for number in list(self._excluded.values())[self._weighed :]:
            self._solver.add_clause([-number], weight=1)
        self._weighed = len(self._excluded)
        model = self._solver.compute()
        chosen = set(model or ())
        return model and sorted(feature for feature, number in self._excluded.items() if number in chosen)
