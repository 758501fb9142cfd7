"""The *ground* of a table: a learned set of parts in each of which the closer can answer every move.

Such a part is worth the parity of its empty cells, whatever its shape, so a table need not list it. In SOS
with OOOO the closer must also pass through a few parts that are worth 2 or 3, and only those are searched.
"""

from __future__ import annotations

from math import lcm

from sosproof.automata.boards import with_empties
from sosproof.automata.dfa import DFA
from sosproof.engines.symmetries import copied, copies
from sosproof.kernel.model.game import EMPTY, Game
from sosproof.kernel.model.lengths import Lengths
from sosproof.kernel.model.words import Seat

from ..automata_learning import AutomataLearning
from ..local_play import Role
from ..oracle import Oracle
from ..parts import Parts
from ..safety_game import SafetyGame

AS_CLOSER = {Seat.FIRST: Lengths("", "10"), Seat.SECOND: Lengths("", "01")}


def learned_ground(draw: SafetyGame, nodes: int, states: int, rounds: int) -> DFA | None:
    """The last set that is learned for the closer, which leaves the most freedom."""
    game = draw.game
    base, oracle = draw.safe & with_empties(game, 0), Oracle(draw, Role.CLOSER, nodes)
    learning = AutomataLearning(draw, oracle, base, Parts(game.targets), lambda: AS_CLOSER)
    endless = [parts for parts, boards in learning.closed_sets(states, rounds) if draw.is_endless(boards)]
    return _with_images(game, endless[-1]) if endless else None


def _with_images(game: Game, parts: DFA) -> DFA:
    """The search names a part by any of its images."""
    images = parts
    for copy in copies(game)[1:]:
        if copy.game == game:
            images |= copied(parts, copy)
    return images


def period_of(ground: DFA) -> int:
    """With which parity and the ground repeat along any long run."""
    periods = [2]
    for state in range(len(ground.table)):
        met: list[int] = []
        while state not in met:
            met.append(state)
            state = ground.run(EMPTY, state)
        periods.append(len(met) - met.index(state))
    return lcm(*periods)
