"""Invariants of the form "a safe board with none of these factors"."""

from __future__ import annotations

from collections.abc import Iterable

from sosproof.discovery.aims import BLOCKS, Aim
from sosproof.discovery.boards import both, with_empties, with_lengths
from sosproof.discovery.factors import Factors
from sosproof.discovery.ledger import Invariant
from sosproof.discovery.sieve import sift
from sosproof.kernel.core.game import SECOND, Game
from sosproof.kernel.core.lengths import ALL_N, Lengths

Shape = tuple[int, int]  # the widest factor, and the period of the cells that a factor may be tied to
SHAPES: tuple[Shape, ...] = ((3, 1), (3, 2), (4, 1))
WIDER_SHAPES: tuple[Shape, ...] = ((4, 2), (5, 1))
_ROUNDS = 80


def learn_invariant(
    aim: Aim,
    player: str,
    shapes: Iterable[Shape] = SHAPES,
    lengths: Lengths = ALL_N,
    parity: int | None = None,
) -> Invariant | None:
    """An invariant that the player can keep from the start, at all these n."""
    base = both(
        aim.safe, with_lengths(lengths, aim.game.rows), *([] if parity is None else [with_empties(parity)])
    )
    for width, period in shapes:
        found = sift(aim, Factors(aim.game, width, period), base, {player: lengths}, _ROUNDS)
        if found:
            return Invariant(aim, found[1], tuple(found[0]), parity, lengths)
    return None


def learn_blocking(game: Game, shapes: Iterable[Shape] = SHAPES) -> Invariant | None:
    return learn_invariant(Aim(game, BLOCKS), SECOND, shapes)
