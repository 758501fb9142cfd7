"""The SAT engine: python-sat's CaDiCaL on a circuit."""

from __future__ import annotations

from pysat.solvers import Cadical195

from sosproof.errors import OutOfReach
from sosproof.kernel.logic.circuit import Circuit


class SatSolver:
    def __init__(self, circuit: Circuit) -> None:
        self._circuit, self._solver = circuit, Cadical195()
        self._known: set[int] = set()
        self._gates = [0]
        self._numbers: dict[int, int] = {}

    def _load(self, literal: int) -> int:
        """Gives the solver the gates under a literal, numbered without gaps."""
        gates, numbers = self._circuit.cone([literal], self._known), self._numbers
        for number, gate in enumerate(gates, len(self._gates)):
            numbers[gate], numbers[-gate] = number, -number
        self._gates += gates
        add, renumbered = self._solver.add_clause, numbers.__getitem__
        for clause in self._circuit.clauses(gates):
            add(list(map(renumbered, clause)))
        return numbers[literal]

    def assume(self, literal: int) -> None:
        self._solver.add_clause([self._load(literal)])

    def exclude(self, literals: list[int]) -> None:
        """Rules out that all of these inputs' literals are true."""
        self._solver.add_clause([-self._load(literal) for literal in literals])

    def possible(self, literal: int) -> bool:
        answer = self._solver.solve(assumptions=[self._load(literal)])
        if answer is None:
            raise OutOfReach("the SAT solver stopped without an answer")
        return answer is True

    def true_gates(self) -> set[int]:
        return {self._gates[number] for number in self._solver.get_model() if number > 0}

    def close(self) -> None:
        self._solver.delete()
