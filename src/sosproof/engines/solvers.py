"""What the engines for a fixed n ask of a solver."""

from __future__ import annotations

from typing import Protocol

from sosproof.kernel.formulas.circuit import TRUE
from sosproof.kernel.formulas.grounding import SymbolicBoard
from sosproof.kernel.model.game import EMPTY


class Prover(Protocol):
    """Answers questions about one circuit. It raises OutOfReach if it cannot tell."""

    def assume(self, literal: int) -> None: ...

    def possible(self, literal: int) -> bool: ...


class CircuitSolver(Prover, Protocol):
    """Also shows its models."""

    def true_gates(self) -> set[int]:
        """Those that the last yes makes true."""

    def close(self) -> None: ...


def learn(solver: Prover, guess: int) -> bool:
    """Whether the guess follows from what is assumed; only then is the solver told."""
    follows = guess == TRUE or not solver.possible(-guess)
    if follows:
        solver.assume(guess)
    return follows


def is_true(literal: int, true_gates: set[int]) -> bool:
    return (abs(literal) in true_gates or abs(literal) == TRUE) == (literal > 0)


def word_of(board: SymbolicBoard, true_gates: set[int]) -> str:
    """The board's cells in a solver's model, column by column."""
    cells = [EMPTY] * board.frame.size
    for letter, row in zip(board.frame.alphabet, board.letters):
        for cell, literal in enumerate(row):
            if is_true(literal, true_gates):
                cells[cell] = letter
    return "".join(cells)
