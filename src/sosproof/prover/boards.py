"""Lists the boards that meet a condition."""

from __future__ import annotations

from collections.abc import Iterator

from sosproof.engines.sat import SatSolver
from sosproof.errors import Invalid, OutOfReach
from sosproof.kernel.core.game import OUTCOMES, Game, Tree
from sosproof.kernel.core.lengths import Lengths
from sosproof.kernel.core.rules import Position, Rules
from sosproof.kernel.logic.claims import HAS_A_MOVE, Fact, Goal, Plays
from sosproof.kernel.logic.evaluate import View, rules_for
from sosproof.kernel.logic.exhaustive import MAX_STATES
from sosproof.kernel.logic.grounding import Board, Frame
from sosproof.kernel.logic.nodes import LAST
from sosproof.kernel.logic.referee import Referee, positions
from sosproof.kernel.logic.trees import TRUE
from sosproof.kernel.logic.turns import Boards
from sosproof.search.values import Solver

LISTED_CELLS = 8  # larger boards are left to the SAT solver


def _listed(fact: Fact, rules: Rules) -> Iterator[Position]:
    return positions(fact, rules, fact.premise)


def _solved(fact: Fact, rules: Rules) -> Iterator[Position]:
    """One SAT model after another, so that rare boards are found on long lines too."""
    frame, formulas = Frame(rules.n * rules.stride, fact.game.board == "ring"), Boards(fact, rules.n)
    circuit = frame.circuit
    s, o = ([circuit.input() for _ in range(frame.size)] for _ in "SO")
    board, solver = Board(frame, s, o, {LAST: [-1] * frame.size}), SatSolver(circuit)
    solver.assume(circuit.every(-circuit.both(*letters) for letters in zip(s, o)))
    wanted = board.holds(formulas.formula(fact.premise, 0))
    while solver.possible(wanted):
        true = solver.true_gates()
        solver.exclude([gate if gate in true else -gate for gate in s + o])
        masks = [sum(1 << cell for cell, gate in enumerate(row) if gate in true) for row in (s, o)]
        yield Position(masks[0], masks[1], (masks[0] | masks[1]).bit_count())


def _reached(claim: Plays, rules: Rules, where: Tree) -> Iterator[Position]:
    for goal in claim.goals_at(rules.n):
        referee = Referee(claim, rules.n, Goal(goal.seat, HAS_A_MOVE, goal.lengths))
        state, own = referee.begin(rules.start())
        layer, moves = {state: None}, 0
        while layer:
            if len(layer) > MAX_STATES:
                raise OutOfReach(f"explicit search stops at {MAX_STATES:,} positions")
            yield from (state.position for state in layer if View(rules, state.position).holds(where))
            going = (state for state in layer if not referee.judge(state, own, moves)[1])
            layer = {after: None for state in going for _, after in referee.turn(state, own).options}
            own, moves = not own, moves + 1


def matching_boards(
    game: Game, lengths: Lengths, where: Tree, reached_by: Plays | None = None, value: str | None = None
) -> Iterator[tuple[int, str]]:
    """Each n and board, once. `value` is the outcome under best play; the letters say who moves."""
    if not lengths.finite:
        raise Invalid("boards are listed for finitely many n; give a range such as 1..8")
    if value is not None and value not in OUTCOMES:
        raise Invalid(f"a value is one of {', '.join(OUTCOMES)}, not {value!r}")
    if game.grows and (value or not reached_by):
        raise Invalid(
            "on a growing board, only the boards that a strategy reaches can be listed, without values"
        )
    for n in lengths:
        rules, seen = rules_for(game, n), set()
        if reached_by:
            found = _reached(reached_by, rules, where)
        else:
            fact = Fact(game, Lengths.of([n]), where, TRUE)
            by_letters_alone = not (fact.mentions("last") or fact.mentions("first_moves"))
            found = (
                _solved(fact, rules)
                if by_letters_alone and n * game.rows > LISTED_CELLS
                else _listed(fact, rules)
            )
            found = (position for position in found if position.turn == (position.s | position.o).bit_count())
        solver = Solver(game, n) if value else None
        for position in found:
            board = rules.show(position)
            if board not in seen and (solver is None or solver.outcome(position) == value):
                seen.add(board)
                yield n, board
