"""An LRAT proof of a whole problem, found one query after another and by way of stepping stones.

That makes it several times shorter. A stone speaks of gates that the kernel's CNF lacks, so the proof
begins by defining those.
"""

from __future__ import annotations

from sosproof.kernel.formulas.circuit import FALSE, TRUE, Circuit
from sosproof.kernel.formulas.problems import Problem
from sosproof.runtime.errors import InternalError

from .lrat import proof_text
from .stepping_stones import lay_stepping_stones
from .trace import Definition, Origin, TracingSolver, tracing


def refute_problem(problem: Problem) -> str | None:
    """A proof of `problem.cnf()` for the kernel to check, or None if it is satisfiable."""
    queries = list(problem.standalone_queries())
    root = problem.circuit.some([query.failure for query in queries])
    with tracing() as solver:
        guide, moves = _Guide(problem.circuit, root, solver), 0
        for query in queries:
            guide.context = query.assumed
            if len(query.run.moves) > moves:
                lay_stepping_stones(problem, query.run, guide)
            moves = len(query.run.moves)
            if guide.allows(query.failure):
                return None
        guide.conclude()
        return proof_text(guide.cnf, solver.trace(), check=False)


class _Guide:
    """Gives the solver each gate when it is first asked about, in the numbers of the kernel's CNF.

    Nothing may be assumed outright, so every question is asked under the `context`.
    """

    def __init__(self, circuit: Circuit, root: int, solver: TracingSolver) -> None:
        self._circuit, self._root, self._solver = circuit, root, solver
        self.cnf, self.context = circuit.cnf(root), TRUE
        self._loaded: set[int] = set()
        self._variables: dict[int, int] = {}
        self._places: dict[int, range] = {}  # of each gate's clauses in the CNF
        end = 0
        for gate in circuit.cone([root], set()):
            self._variables[gate] = len(self._variables) + 1
            self._places[gate] = range(end, end + sum(1 for _ in circuit.clauses([gate])))
            end = self._places[gate].stop

    def possible(self, literal: int) -> bool:
        return self.allows(self._circuit.both(self.context, literal))

    def assume(self, literal: int) -> None:
        """Only stones are assumed, and the no that proved one has left it with the solver."""

    def allows(self, literal: int) -> bool:
        if literal == FALSE:
            return False
        self._load(literal)
        return self._solver.allows(self._renamed(literal))

    def conclude(self) -> None:
        self._load(self._root)
        self._solver.add(self.cnf[-1], Origin(None, len(self.cnf) - 1))
        if self._solver.allows():
            raise InternalError("the SAT solver finds a failure, though none of any one query")

    def _load(self, literal: int) -> None:
        for gate in self._circuit.cone([literal], self._loaded):
            inputs = self._circuit.gates[gate]
            variable = self._variables.setdefault(gate, len(self._variables) + 1)
            if gate in self._places:
                for index in self._places[gate]:
                    self._solver.add(self.cnf[index], Origin(None, index))
            elif inputs is not None:
                definition = Definition(variable, tuple(map(self._renamed, inputs)))
                for index, clause in enumerate(definition.clauses()):
                    self._solver.add(clause, Origin(definition, index))

    def _renamed(self, literal: int) -> int:
        return self._variables[literal] if literal > 0 else -self._variables[-literal]
