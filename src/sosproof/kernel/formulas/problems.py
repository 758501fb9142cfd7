"""A claim at one n, as queries about a circuit: by bounded model checking, or by induction."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import combinations, count
from typing import NamedTuple

from ..model.words import Aim, Stuck
from .circuit import FALSE, TRUE
from .claims import Fact, Plays
from .grounding import Frame, Row, SymbolicBoard
from .nodes import LAST, in_state
from .strategy import Moment
from .trees import FirstToMove, mentions
from .turns import BoardFormulas, Hints, Opening, Transition, Turns, Update, formulas_of


class Meaning(Enum):
    """What it means when a query's answer is yes."""

    REFUTED = auto()
    NOT_INDUCTIVE = auto()
    UNDECIDED = auto()


class SymbolicMove(NamedTuple):
    cells: Row  # none is true for a pass
    letters: dict[str, int]  # inputs, since a model gives only those; the first that is true is written
    board: SymbolicBoard  # after the move
    own: bool


@dataclass(frozen=True)
class Run:
    """A symbolic play, from `start` at the given turn."""

    start: SymbolicBoard
    turn: int
    moves: tuple[SymbolicMove, ...] = ()
    goal: int = 0
    from_invariant: bool = False


@dataclass(frozen=True)
class Query:
    """Can `failure` be true, given `assumed` and what the line's earlier queries assumed?"""

    assumed: int
    failure: int
    meaning: Meaning
    run: Run


Line = Iterator[Query]


class Problem:
    """The claim holds at n if every query of every line has the answer no.

    Unrolling is complete, and asks about shorter plays first. An induction asks only about the first
    round, and about one round from any position that meets the invariants.
    """

    def __init__(
        self, formulas: BoardFormulas, claim: Plays | Fact, n: int, hints: Hints, induction: bool
    ) -> None:
        self.formulas, self.claim, self.n, self.hints = formulas, claim, n, hints
        self.stride = formulas.lowering.stride
        self.frame = Frame(claim.game, self.stride * (formulas.lowering.columns if claim.game.grows else n))
        self.circuit = self.frame.circuit
        # A bound on the moves leaves nothing to induct on.
        self.inducts = induction and isinstance(claim, Plays) and claim.within is None

    @staticmethod
    def of(claim: Plays | Fact, n: int, hints: Hints, induction: bool) -> Problem:
        return Problem(formulas_of(claim, n), claim, n, hints, induction)

    def cnf(self) -> list[list[int]]:
        return self.circuit.cnf(self.failure())

    def failure(self) -> int:
        """A literal that can be true just when some answer is yes."""
        return self.circuit.some([query.failure for query in self.standalone_queries()])

    def standalone_queries(self) -> Iterator[Query]:
        """Those of all lines, each with all that its line has assumed, which its `failure` includes."""
        for line in self.lines():
            assumed = TRUE
            for query in line:
                assumed = self.circuit.both(assumed, query.assumed)
                yield replace(query, assumed=assumed, failure=self.circuit.both(assumed, query.failure))

    def lines(self) -> Iterator[Line]:
        if isinstance(self.claim, Fact):
            for turn in self.formulas.movers:
                yield self._about_boards(self.claim, turn)
        elif isinstance(self.formulas, Turns):
            yield from self._about_plays(self.formulas)

    def _about_boards(self, fact: Fact, turn: int) -> Line:
        board, real = self._any_board(())
        assumed = self.circuit.both(real, board.holds(self.formulas.lemmas(self.hints, turn)))
        failure = board.holds(self.formulas.counterexample(fact, turn))
        yield Query(assumed, failure, Meaning.REFUTED, Run(board, turn))

    def _about_plays(self, turns: Turns) -> Iterator[Line]:
        invariants = [invariant.formula for invariant in self.hints.invariants]
        sees_mover = turns.claim.sees_mover or mentions(FirstToMove, *invariants)
        stepped = set[tuple[int, Aim]]()  # unless a formula sees the mover, one step serves both seats
        for index, goal in enumerate(turns.claim.goals):
            for opening in turns.openings(goal) if self.n in goal.lengths else ():
                yield self._from_start(turns, index, opening)
                step = opening.waiting if sees_mover else 0, goal.aim
                if self.inducts and step not in stepped:
                    stepped.add(step)
                    yield self._from_invariant(turns, index, opening.waiting)

    # Boards

    def _inputs(self) -> Row:
        return [self.circuit.input(cell) for cell in range(self.frame.size)]

    def _one_cell_at_most(self) -> tuple[Row, int]:
        cells, seen, clashes = self._inputs(), FALSE, []
        for cell in cells:
            clashes.append(self.circuit.both(seen, cell))
            seen = self.circuit.either(seen, cell)
        return cells, -self.circuit.some(clashes)

    def _any_board(self, memory: tuple[str, ...]) -> tuple[SymbolicBoard, int]:
        """A board of fresh inputs, and the literal that says it is a real one."""
        letters = [self._inputs() for _ in self.frame.alphabet]
        state, real = {}, []
        for variable in LAST, *map(in_state, memory):
            state[variable], single = self._one_cell_at_most()
            real.append(single)
        board = SymbolicBoard(self.frame, letters, state)
        real += [-self.circuit.every(pair) for cell in zip(*letters) for pair in combinations(cell, 2)]
        return board, self.circuit.both(*real, board.holds(self.formulas.last_is_filled()))

    def _start_board(self) -> SymbolicBoard:
        letters = {letter: [FALSE] * self.frame.size for letter in self.frame.alphabet}
        for row, line in enumerate(self.claim.game.start_at(self.n).split("/")):
            for column, content in enumerate(line):
                if content in letters:
                    letters[content][column * self.stride + row] = TRUE
        return SymbolicBoard(self.frame, list(letters.values()), {LAST: [FALSE] * self.frame.size})

    # Plays

    def _from_start(self, turns: Turns, goal: int, opening: Opening) -> Line:
        if turns.claim.start is None:
            board, assumed = self._start_board(), TRUE
        else:
            board, real = self._any_board(())
            assumed = self.circuit.both(real, board.holds(turns.start(opening.turn)))
        board = self._update(board, turns.initial_memory(opening.turn))
        return self._play(turns, Run(board, opening.turn, goal=goal), opening.own, Moment.START, assumed)

    def _from_invariant(self, turns: Turns, goal: int, turn: int) -> Line:
        board, real = self._any_board(turns.claim.strategy.memory)
        known = turns.asserted(self.hints.invariants + turns.claim.keeps, turn, Moment.OWN)
        assumed = self.circuit.both(
            real, *map(board.holds, known), -board.holds(turns.ends(turn, Moment.OWN))
        )
        return self._play(turns, Run(board, turn, goal=goal, from_invariant=True), False, Moment.OWN, assumed)

    def _play(self, turns: Turns, run: Run, own: bool, moment: Moment, assumed: int) -> Line:
        claim, circuit, board, hints = turns.claim, self.circuit, run.start, self.hints
        meaning = Meaning.NOT_INDUCTIVE if run.from_invariant else Meaning.REFUTED
        # Each move fills a cell, and a pass is followed by a move.
        longest = 2 * self.frame.size if claim.game.stuck == Stuck.PASSES else self.frame.size
        for moves in count():
            turn = run.turn + moves
            yield Query(circuit.both(assumed, board.holds(turns.lemmas(hints, turn))), FALSE, meaning, run)
            for fault in turns.faults(turn, own, moment, claim.goals[run.goal].aim):
                yield Query(TRUE, board.holds(fault), meaning, run)
            going = -board.holds(turns.ends(turn, moment))
            if moves == claim.within:
                yield Query(going, TRUE, Meaning.UNDECIDED if claim.game.grows else Meaning.REFUTED, run)
                return
            yield Query(going, FALSE, meaning, run)
            if self.inducts and moves:
                for invariant in turns.asserted(hints.invariants, turn, moment):
                    yield Query(TRUE, -board.holds(invariant), Meaning.NOT_INDUCTIVE, run)
                if moment == Moment.OWN:
                    return
            if not claim.game.grows and moves >= longest:
                return
            at_a_loss, assumed, move = self._move(turns.transition(turn, own), board, own)
            yield Query(TRUE, at_a_loss, meaning, run)
            run, board = replace(run, moves=(*run.moves, move)), move.board
            moment, own = Moment.after_move(own), not own

    def _move(self, transition: Transition, board: SymbolicBoard, own: bool) -> tuple[int, int, SymbolicMove]:
        """The mover's fault, the literal that says the move is allowed, and the move."""
        circuit, options = self.circuit, transition.options
        passes, ready = board.holds(transition.passes), self._update(board, transition.before)
        cells, single = self._one_cell_at_most()
        inputs = self._letter_inputs({option.letter for option in options})
        chosen = self._first_true(inputs)
        offered = [
            [circuit.both(there, chosen[it.letter]) for there in ready.everywhere(it.where)] for it in options
        ]
        allowed = [
            circuit.some([-cell, *(row[index] for row in offered)]) for index, cell in enumerate(cells)
        ]
        letters = [
            [circuit.either(old, circuit.both(cell, chosen[letter])) for old, cell in zip(row, cells)]
            for letter, row in zip(self.frame.alphabet, board.letters)
        ]
        moved = SymbolicBoard(self.frame, letters, {**ready.state, LAST: cells})
        state = moved.state
        for option, row in zip(options, offered):
            if option.updates:
                taken = circuit.some(map(circuit.every, zip(cells, row)))
                state = self._select(taken, self._update(moved, option.updates).state, state)
        state = self._select(passes, board.state, state)
        assumed = circuit.both(
            single, *allowed, circuit.branch(passes, -circuit.some(cells), circuit.some(cells))
        )
        move = SymbolicMove(cells, inputs, SymbolicBoard(self.frame, letters, state), own)
        return circuit.both(-passes, ready.holds(transition.fault)), assumed, move

    def _letter_inputs(self, offered: set[str]) -> dict[str, int]:
        """Each offered letter has an input, but the last, which is chosen if no other is."""
        alphabet = self.frame.alphabet
        *earlier, last = [letter for letter in alphabet if letter in offered] or [alphabet[-1]]
        return {**{letter: self.circuit.input() for letter in earlier}, last: TRUE}

    def _first_true(self, inputs: dict[str, int]) -> dict[str, int]:
        chosen, still_open = dict.fromkeys(self.frame.alphabet, FALSE), TRUE
        for letter, taken in inputs.items():
            chosen[letter] = self.circuit.both(still_open, taken)
            still_open = self.circuit.both(still_open, -taken)
        return chosen

    def _update(self, board: SymbolicBoard, updates: tuple[Update, ...]) -> SymbolicBoard:
        for variable, where in updates:
            board = SymbolicBoard(
                self.frame, board.letters, {**board.state, variable: board.everywhere(where)}
            )
        return board

    def _select(self, condition: int, then: dict[str, Row], otherwise: dict[str, Row]) -> dict[str, Row]:
        return {
            name: [self.circuit.branch(condition, *pair) for pair in zip(then[name], otherwise[name])]
            for name in then
        }
