"""Guesses that a solver proves on the way, since it would be slow to think of them itself.

A guess is used only once it is proved, so none of this can change an answer.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from sosproof.engines.solvers import CircuitSolver, Prover, learn, word_of
from sosproof.kernel.formulas.grounding import Frame, plain
from sosproof.kernel.formulas.nodes import HERE, And, Count, Node, Not, has, negate
from sosproof.kernel.formulas.problems import Problem, Run
from sosproof.kernel.formulas.strategy import Moment
from sosproof.kernel.formulas.tallies import Tallies
from sosproof.kernel.formulas.turns import Turns
from sosproof.kernel.model.game import EMPTY
from sosproof.runtime import limits


def _quantified_parts(node: Node, positive: bool = True) -> Iterator[tuple[Count, bool]]:
    if isinstance(node, Count):
        yield node, positive
    elif isinstance(node, And | Not):
        for part in node.parts:
            yield from _quantified_parts(part, positive == isinstance(node, And))


def _relate_parities(problem: Problem, run: Run, body: Node, solver: Prover) -> None:
    """A move flips the parity of just those prefixes that hold its cell."""
    circuit, move = problem.circuit, run.moves[-1]
    boards = run.moves[-2].board if len(run.moves) > 1 else run.start, move.board
    before, after = (board.tallies(body, board.everywhere(body), 2, True) for board in boards)
    moved = Tallies(circuit, move.cells, 1, False)
    learn(solver, circuit.either(-circuit.some(move.cells), moved.between(0, problem.frame.size)[0]))
    for end in (*range(limits.PARITY_STRIDE, problem.frame.size, limits.PARITY_STRIDE), problem.frame.size):
        (old,), (new,), (flips,) = (tally.between(0, end) for tally in (before, after, moved))
        if not learn(
            solver, circuit.branch(flips, circuit.branch(old, -new, new), circuit.branch(old, new, -new))
        ):
            return


def lay_parities(problem: Problem, run: Run, solver: Prover) -> None:
    """Guesses about the parities that the invariants mention."""
    turn = run.turn + len(run.moves)
    formulas = (problem.formulas.formula(invariant.formula, turn) for invariant in problem.hints.invariants)
    parts = (part for formula in formulas for part, _ in _quantified_parts(plain(formula)))
    for part in dict.fromkeys(parts):
        if part.k == 2 and part.remainder is not None:
            _relate_parities(problem, run, part.body, solver)


def lay_stepping_stones(problem: Problem, run: Run, solver: Prover) -> None:
    """Guesses about the run's latest board: the parts of the invariants, and then each whole."""
    turns, move = problem.formulas, run.moves[-1]
    if problem.frame.size < limits.GUESSING_CELLS or not isinstance(turns, Turns):
        return
    turn, invariants = run.turn + len(run.moves), problem.hints.invariants
    formulas = [plain(turns.formula(invariant.formula, turn)) for invariant in invariants]
    lay_parities(problem, run, solver)
    board, either = move.board, problem.circuit.either
    earlier = run.moves[-3].board if len(run.moves) > 2 else run.start
    ended = board.holds(turns.over(turn))
    for invariant, formula in zip(invariants, formulas):
        if not invariant.applies(Moment.after_move(move.own)):
            continue
        for part, positive in dict.fromkeys(_quantified_parts(formula)):
            whole = either(ended, board.holds(part if positive else negate(part)))
            # One cell at a time, the reasoning stays local.
            if not part.existential:
                cases = []
            elif positive:
                cases = [either(-found, whole) for found in earlier.everywhere(part.body)]
            else:
                cases = [either(ended, -found) for found in board.everywhere(part.body)]
            if all(learn(solver, case) for case in cases):
                learn(solver, whole)
        learn(solver, either(ended, board.holds(formula)))


class MissingWords:
    """Stands in for an invariant: at each cell, the short words that never stand there after an own move."""

    def __init__(self, frame: Frame) -> None:
        words = ["".join(word) for word in product(EMPTY + frame.alphabet, repeat=limits.MISSING_WORD_LENGTH)]
        self._words = [words] * frame.size

    def proved(self, problem: Problem, run: Run, solver: CircuitSolver) -> Iterator[int]:
        """Stones about the run's latest board. A word that cannot be ruled out is given up for good."""
        if not isinstance(problem.formulas, Turns):
            return
        circuit, board, size = problem.circuit, run.moves[-1].board, problem.frame.size
        ended = board.holds(problem.formulas.over(run.turn + len(run.moves)))
        offsets = range(0, limits.MISSING_WORD_LENGTH * problem.stride, problem.stride)
        rows = [
            {letter: board.everywhere(has(letter, HERE, at)) for letter in board.contents} for at in offsets
        ]
        for cell in range(size):
            for _ in range(len(self._words[cell])):
                found = circuit.some(
                    circuit.every(row[letter][cell] for row, letter in zip(rows, word))
                    for word in self._words[cell]
                )
                if not solver.possible(circuit.both(-ended, found)):
                    yield circuit.either(ended, -found)
                    break
                letters = word_of(board, solver.true_gates())
                for later in range(cell, size):
                    seen = "".join(letters[(later + at) % size] for at in offsets)
                    self._words[later] = [word for word in self._words[later] if word != seen]
