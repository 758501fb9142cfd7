"""Inductive invariants of the form "a safe board with none of these factors"."""

from __future__ import annotations

from collections.abc import Iterable

from sosproof.automata.boards import with_empties, with_lengths
from sosproof.automata.budget import at_most
from sosproof.kernel.model.game import Game
from sosproof.kernel.model.lengths import ALL_N, Lengths
from sosproof.kernel.model.words import Aim, Seat, Topology

from .factors import Factors
from .ledger import Invariant
from .safety_game import SafetyGame
from .sat_learner import learn_few_exclusions

Shape = tuple[int, int]  # the widest factor, and the period of the cells that a factor may be tied to
SHAPES: tuple[Shape, ...] = ((3, 1), (3, 2), (4, 1))
WIDER_SHAPES: tuple[Shape, ...] = ((4, 2), (5, 1))
ROUNDS, ROUNDS_FOR_ONE_TARGET = 80, 400  # on a line, one target has small automata and quick rounds


def learn_invariant(
    safety: SafetyGame,
    player: Seat,
    shapes: Iterable[Shape] = SHAPES,
    lengths: Lengths = ALL_N,
    parity: int | None = None,
    work: int | None = None,
) -> Invariant | None:
    """An invariant that the player can keep from the start, at all these n, if `work` is enough for it."""
    if work:
        with at_most(work):
            return learn_invariant(safety, player, shapes, lengths, parity)
        return None
    game, lengths = safety.game, lengths & safety.game.lengths
    base = safety.safe & with_lengths(game, lengths)
    if parity is not None:
        base &= with_empties(game, parity)
    rounds = ROUNDS_FOR_ONE_TARGET if len(game.all_targets) == 1 and game.board == Topology.LINE else ROUNDS
    for width, period in shapes:
        family = Factors(game, width, period)
        if found := learn_few_exclusions(safety, family, base, {player: lengths}, rounds):
            return Invariant(safety, found.boards, tuple(found.excluded), parity)
    return None


def learn_blocking(game: Game, shapes: Iterable[Shape] = SHAPES) -> Invariant | None:
    return learn_invariant(SafetyGame(game, Aim.BLOCKS), Seat.SECOND, shapes)
