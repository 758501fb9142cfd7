"""Guesses that a solver proves on the way, since it would be slow to think of them itself.

A guess is used only once it is proved, so none of this can change an answer.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

from sosproof.kernel.logic.grounding import Tallies
from sosproof.kernel.logic.nodes import Node, negate
from sosproof.kernel.logic.problems import Problem, Run
from sosproof.kernel.logic.strategy import OPPOSING, OWN
from sosproof.kernel.logic.turns import Turns

SMALLEST_BOARD = 12  # below this, guessing costs more than it saves
PARITY_STRIDE = 2
Learn = Callable[[int], bool]


def _quantified_parts(node: Node, positive: bool = True) -> Iterator[tuple[Node, bool]]:
    if node.op == "count":
        yield node, positive
    elif node.op in ("and", "not"):
        for part in node.parts:
            yield from _quantified_parts(part, positive == (node.op == "and"))


def _relate_parities(problem: Problem, run: Run, body: Node, learn: Learn) -> None:
    """A move flips the parity of just those prefixes that hold its cell."""
    circuit, move = problem.circuit, run.moves[-1]
    boards = run.moves[-2].board if len(run.moves) > 1 else run.start, move.board
    before, after = (board.tallies(body, board.everywhere(body), 2, True) for board in boards)
    moved = Tallies(circuit, move.cells, 1, False)
    for end in (*range(PARITY_STRIDE, problem.frame.size, PARITY_STRIDE), problem.frame.size):
        (old,), (new,), (flips,) = (tally.between(0, end) for tally in (before, after, moved))
        if not learn(circuit.branch(flips, circuit.branch(old, -new, new), circuit.branch(old, new, -new))):
            return


def lay_stepping_stones(problem: Problem, run: Run, learn: Learn) -> None:
    """Guesses about the run's latest board: the parts of the invariants, and then each whole."""
    turns, move = problem.formulas, run.moves[-1]
    if problem.frame.size < SMALLEST_BOARD or not isinstance(turns, Turns):
        return
    turn, invariants = run.turn + len(run.moves), problem.hints.invariants
    formulas = [problem.frame.plain(turns.formula(invariant.formula, turn)) for invariant in invariants]
    for part in dict.fromkeys(part for formula in formulas for part, _ in _quantified_parts(formula)):
        if part.data[0] == 2 and part.data[1] is not None:
            _relate_parities(problem, run, part.parts[0], learn)
    board, either = move.board, problem.circuit.either
    earlier = run.moves[-3].board if len(run.moves) > 2 else run.start
    ended = board.holds(turns.over(turn))
    for invariant, formula in zip(invariants, formulas):
        if not invariant.applies(OWN if move.own else OPPOSING):
            continue
        for part, positive in dict.fromkeys(_quantified_parts(formula)):
            whole = either(ended, board.holds(part if positive else negate(part)))
            # One cell at a time, the reasoning stays local.
            if part.data != (1, None):
                cases = []
            elif positive:
                cases = [either(-found, whole) for found in earlier.everywhere(part.parts[0])]
            else:
                cases = [either(ended, -found) for found in board.everywhere(part.parts[0])]
            if all(map(learn, cases)):
                learn(whole)
        learn(either(ended, board.holds(formula)))
