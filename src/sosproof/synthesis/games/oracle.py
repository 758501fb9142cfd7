"""Answers the learner's membership queries: can a player handle each part of a line within that part?

Such boards form far simpler sets than the exact values do, which lets an automaton be learned from them.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from sosproof.automata.dfa import DFA
from sosproof.engines.search.fast import layout
from sosproof.engines.search.fast.machine import Paused
from sosproof.engines.search.fast.search import Search
from sosproof.kernel.model.rules import Rules
from sosproof.runtime import limits
from sosproof.runtime.errors import OutOfReach

from .local_play import Role, handles
from .near_replies import holds_by_near_replies
from .safety_game import SafetyGame

HOPEFUL_SHARE, OTHER_SHARE = 64, 4  # one board may take the budget divided by this
CELLS = 62  # of a board that the narrowest masks hold


class Oracle:
    """Raises OutOfReach after `budget` nodes. A winner needs `ground`: the sets KEPT and PAIRED.

    A board that is too hard has many empty cells, which favour the closer, so that is the answer given. A
    wrong answer can only make learning fail, since every set is checked.
    """

    def __init__(self, safety: SafetyGame, role: Role, budget: int, ground: Sequence[DFA] = ()) -> None:
        header = layout.header(Rules(safety.game, CELLS))
        if ground:  # these sets may tell a part from its images
            header[layout.SWAPS] = header[layout.REVERSES] = header[layout.REVERSES_SWAPPED] = 0
        directory = len(header)
        header += [0] * len(ground)
        for kind, dfa in enumerate(ground):
            header[directory + kind] = len(header)
            header += [word for row, accepts in zip(dfa.table, dfa.accepts) for word in (*row, accepts)]
        self._search = Search(handles, header, budget * limits.BYTES_PER_NODE, CELLS, compiled=True)
        self._safe, self._role, self._budget = safety.safe, role, budget
        self._game = safety.game
        self._known: dict[str, bool] = {}

    def __call__(self, board: str) -> bool:
        if board not in self._known:
            self._known[board] = board in self._safe and self._searched(board)
        return self._known[board]

    def _searched(self, board: str) -> bool:
        left, hopeful = self._budget - self._search.nodes, self._role in (Role.CLOSER, Role.WINNER)
        if len(board) > CELLS or left <= 0:
            raise OutOfReach("the search of parts has used up its budget")
        nodes = min(left, self._budget // (HOPEFUL_SHARE if hopeful else OTHER_SHARE))
        try:
            return bool(self._search.ask(*layout.line(self._game, board), self._role.value, nodes))
        except Paused:
            return hopeful


class HopefulOracle:
    """For a closer or either player. It accepts a board that is too hard, so its learner must overrule it."""

    def __init__(self, safety: SafetyGame, role: Role) -> None:
        header, memory = layout.header(Rules(safety.game, CELLS)), limits.NEAR_NODES * limits.BYTES_PER_NODE
        self._search = Search(holds_by_near_replies, header, memory, CELLS, compiled=True)
        self._safety, self._role = safety, role
        self.accepts = cache(self._searched)

    def _searched(self, board: str) -> bool:
        if board not in self._safety.safe:
            return False
        if len(board) > CELLS or self._search.nodes >= limits.NEAR_NODES:
            raise OutOfReach("the search of parts has used up its budget")
        masks = layout.line(self._safety.game, board)
        try:
            return bool(self._search.ask(*masks, self._role.value, limits.NEAR_NODES_PER_BOARD))
        except Paused:
            return True
