"""Finds few factors to avoid, where the discovery itself needed an automaton."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from sosproof.automata.boards import with_empties, with_lengths
from sosproof.kernel.model.lengths import Lengths
from sosproof.kernel.model.words import Seat, Topology
from sosproof.runtime import limits
from sosproof.synthesis.games.factors import Factors
from sosproof.synthesis.games.safety_game import SafetyGame, letters_left
from sosproof.synthesis.games.sat_learner import learn_few_exclusions

from .kinds import Avoidance


def avoidances(safety: SafetyGame, player: Seat, lengths: Lengths) -> Iterator[Avoidance]:
    """The first methods of discovery have tried factors that are narrower, or not tied to a parity."""
    game = safety.game
    if game.board != Topology.LINE:
        return
    base = safety.safe & with_lengths(game, lengths)
    parities = {
        (n - letters_left(game, player)) % 2
        for n in islice(lengths, len(lengths.head) + 2 * len(lengths.cycle))
    }
    parity = parities.pop() if len(parities) == 1 else None
    if parity is not None:
        base &= with_empties(game, parity)
    # With no parity to keep, the narrower factors have failed already.
    for width in range(limits.EXPLAINED_WIDTH - (parity is not None), limits.EXPLAINED_WIDTH + 1):
        family = Factors(game, width, 2)
        found = learn_few_exclusions(safety, family, base, {player: lengths}, limits.AVOIDANCE_ROUNDS)
        if found and len(found.excluded) <= limits.READABLE_FACTORS:
            yield Avoidance(safety, tuple(found.excluded), parity)
