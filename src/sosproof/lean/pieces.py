"""The evidence that Lean checks, closed sets and tables of replies, as it is found in certificates.

Rotation joins such pieces. The other rules are not needed: a symmetry, Lemma 6 or a strategy carries a
closed set over, and the few boards that are left are searched again.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain

from sosproof.automata.border import from_kernel
from sosproof.automata.dfa import DFA
from sosproof.kernel.formulas.claims import Plays
from sosproof.kernel.formulas.rules.symbolic import ByAutomata
from sosproof.kernel.model.claims import Outcomes
from sosproof.kernel.model.derivation import Derivation, steps
from sosproof.kernel.model.game import EMPTY, Game
from sosproof.kernel.model.lengths import Lengths
from sosproof.kernel.model.words import Aim, Outcome
from sosproof.kernel.values.closed_sets import ByClosedSet, Wish
from sosproof.kernel.values.endings import is_regular
from sosproof.kernel.values.graph import ByGraph, endings
from sosproof.kernel.values.rotation import ByRotation, opened
from sosproof.proof.closed_sets import plain_pieces
from sosproof.runtime import limits
from sosproof.runtime.errors import OutOfReach
from sosproof.synthesis.strategies.projection import kept_boards

from .games import Goal, game_term, require_expressible
from .statements import FINDINGS


@dataclass(frozen=True, eq=False)
class ClosedSet:
    game: Game
    goal: Goal
    lengths: Lengths
    boards: Callable[[], DFA]  # a strategy's set takes time to find, and may never be needed
    states: int | None = None  # if that is known already


@dataclass(frozen=True, eq=False)
class ReplyTable:
    game: Game
    goal: Goal
    n: int
    replies: Mapping[str, str] | None  # None if they are still to be searched for

    @property
    def lengths(self) -> Lengths:
        return Lengths.of([self.n])


@dataclass(frozen=True, eq=False)
class Rotation:
    game: Game
    goal: Goal
    lengths: Lengths
    after: Mapping[str, list[Piece]]  # for each first letter, those of the game that starts with it


Piece = ClosedSet | ReplyTable | Rotation


class Pool:
    """The pieces of some certificates. One that is in use already is preferred, so that theorems share it."""

    def __init__(self) -> None:
        self._pieces: dict[str, list[Piece]] = defaultdict(list)
        self._used: set[Piece] = set()

    def add(self, piece: Piece) -> None:
        self._pieces[game_term(piece.game)].append(piece)

    def take_from(self, proof: Derivation) -> None:
        for piece in pieces_in(proof):
            self.add(piece)
        for step in steps(proof):
            if isinstance(step.evidence, ByRotation) and isinstance(step.claim, Outcomes):
                with suppress(OutOfReach):
                    self._add_rotations(step.claim)

    def _add_rotations(self, claim: Outcomes) -> None:
        game = claim.game
        for case in claim.cases:
            if lengths := case.lengths & claim.lengths:
                for goal in FINDINGS[case.outcomes].goals:
                    after = {x: self.cover(opened(game, x), goal, lengths) for x in game.alphabet}
                    self.add(Rotation(game, goal, lengths, after))

    def of(self, game: Game) -> list[Piece]:
        return self._pieces[game_term(game)]

    def cover(self, game: Game, goal: Goal, lengths: Lengths) -> list[Piece]:
        """For n at which the goal is known to be met. Raises OutOfReach if some n has no piece."""
        serving = [piece for piece in self.of(game) if piece.goal.serves(goal)]
        chosen = []
        for piece in sorted(serving, key=lambda piece: (piece not in self._used, _cost(piece))):
            if piece.lengths & lengths:
                _require_small(piece)
                chosen.append(piece)
                lengths -= piece.lengths
        if not lengths.finite:
            raise OutOfReach(
                f"its proof for {lengths} has no closed set, and the Lean library has no formulas"
            )
        for n in lengths:
            chosen.append(ReplyTable(game, goal, n, None))
            _require_small(chosen[-1])
            self.add(chosen[-1])
        self._used.update(chosen)
        return chosen


def with_parts(piece: Piece) -> Iterator[Piece]:
    """The pieces that it rests on, and then itself."""
    if isinstance(piece, Rotation):
        yield from chain.from_iterable(piece.after.values())
    yield piece


def _cost(piece: Piece) -> float:
    if isinstance(piece, ClosedSet):
        return piece.states or limits.LEAN_STATES
    if isinstance(piece, Rotation):
        return sum(_cost(part) for parts in piece.after.values() for part in parts)
    if piece.replies is None:
        return limits.LEAN_STATES + 1
    return len(piece.replies) / limits.LEAN_REPLIES * limits.LEAN_STATES


def _require_small(piece: Piece) -> None:
    if isinstance(piece, Rotation):  # its parts have passed this test
        return
    if isinstance(piece, ClosedSet):
        if (piece.states or 0) > limits.LEAN_STATES:
            raise OutOfReach(f"its closed set has more than {limits.LEAN_STATES:,} states, too many to build")
    elif piece.replies is None:
        require_searchable(piece.game, piece.n)
    elif len(piece.replies) > limits.LEAN_REPLIES or piece.n * piece.game.rows > limits.LEAN_CELLS:
        raise too_large(piece.n)


def require_searchable(game: Game, n: int) -> None:
    if game.start_at(n).count(EMPTY) > limits.LEAN_SEARCHED_CELLS or n * game.rows > limits.LEAN_CELLS:
        raise too_large(n)


def too_large(n: int) -> OutOfReach:
    advice = "a proof for every n, as from 'sosproof discover', may be far smaller"
    return OutOfReach(f"a table of replies for n = {n} is too large to build; {advice}")


def pieces_in(proof: Derivation) -> Iterator[Piece]:
    found = [piece for pieces in plain_pieces(proof).values() for piece in pieces]
    for step in dict.fromkeys([*steps(proof), *found]):
        try:
            require_expressible(step.claim.single.game)
        except OutOfReach:
            continue
        yield from _pieces_of(step)


def _pieces_of(step: Derivation) -> Iterator[Piece]:
    claim, evidence = step.claim.single, step.evidence
    if isinstance(evidence, ByClosedSet):
        wish, boards = Wish.of(claim), partial(from_kernel, claim.game.contents, evidence.boards)
        goal = Goal(wish.player, wish.endings)
        # Lean gets the whole pre-image, which is seldom smaller than the answered boards and slow to give up.
        states = max(len(each.table) for each in (evidence.boards, evidence.answered) if each)
        yield ClosedSet(claim.game, goal, claim.lengths, boards, states)
    elif isinstance(evidence, ByGraph):
        for table in evidence.tables:
            goal = Goal.of(table.player, *endings(table.player, table.goal))
            yield ReplyTable(claim.game, goal, table.n, table.replies)
    elif isinstance(evidence, ByAutomata) and isinstance(claim, Plays):
        is_whole_game = claim.start is None and claim.until is None
        if is_whole_game and is_regular(claim.game):
            yield from _of_strategy(claim, evidence)


def _of_strategy(claim: Plays, evidence: ByAutomata) -> Iterator[ClosedSet]:
    for played in claim.goals:
        if played.aim != Aim.HAS_A_MOVE:
            draws = [] if played.aim == Aim.WINS else [Outcome.DRAW]
            goal = Goal.of(played.seat, played.seat.wins, *draws)
            boards = partial(kept_boards, claim, played, evidence.invariants)
            yield ClosedSet(claim.game, goal, claim.lengths & played.lengths, boards)
