"""The compiled search, as Python sees it."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import cast

import numpy as np
from numba import njit

from sosproof.errors import OutOfReach
from sosproof.kernel.core.game import DRAW, PLAYERS
from sosproof.kernel.core.rules import Position, Rules
from sosproof.search.fast import layout
from sosproof.search.fast.machine import Paused, count, pointer, scratch, word
from sosproof.search.fast.nim import balanced
from sosproof.search.fast.parts import split
from sosproof.search.fast.stranding import strands

_FIRST_BUCKETS = 256
_NODES_BEFORE_THREAD = 5000


def _entry_point() -> Callable[[int, int, int], int]:
    # Numba keys its cache by this file and the closure, and would miss a change in the other files.
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    version = int.from_bytes(hashlib.sha256(sources).digest()[:7])

    def value(address: int, s: int, o: int) -> int:
        """1 if the player to move wins, -1 if the other does, else 0. There is no win in one move."""
        word(version)
        state, parts = pointer(address), scratch()
        closer = 1 if count(s & o) & 1 else -1
        number, spare = split(state, s, o, parts)
        if balanced(state, parts, word(0), word(number), word(spare)) == (closer == 1):
            return -closer
        return closer if strands(state, parts, word(0), word(0), s, o, word(0)) else 0

    try:
        entry = njit("int64(int64, int64, int64)", nogil=True, cache=True)(value)
    except (RuntimeError, OSError):  # there is nowhere to keep the cache
        entry = njit("int64(int64, int64, int64)", nogil=True)(value)
    return cast(Callable[[int, int, int], int], entry)


_value = _entry_point()
TUNE = [0, 0, 0, 0, 0, 1, 6, 16]


class FastSolver:
    """For a board that `layout.fits`. Its table takes at most `memory` bytes, or one bucket if that is more."""

    def __init__(self, rules: Rules, memory: int) -> None:
        self.rules = rules
        header = layout.header(rules)
        buckets = 1 << max(memory // (8 * layout.BUCKET_WORDS), 1).bit_length() - 1
        try:
            # The system supplies these pages only as the table grows into them.
            self._all = np.zeros(8 + len(header) + buckets * layout.BUCKET_WORDS, np.int64)
        except (MemoryError, ValueError):
            raise OutOfReach(
                f"cannot reserve {memory >> 20} MB for the table; give a lower --memory"
            ) from None
        self._all[:8] = TUNE
        self._state = self._all[8:]
        self._state[: len(header)] = header
        self._state[layout.TABLE] = len(header)
        self._state[layout.BUCKETS] = min(buckets, _FIRST_BUCKETS)
        self._state[layout.MAX_BUCKETS] = buckets
        self._address = self._state.ctypes.data

    @property
    def nodes(self) -> int:
        return int(self._state[layout.NODES])

    def outcome(self, position: Position) -> str:
        mover = position.turn % 2
        ended = self.rules.outcome(position)
        if ended is not None:
            return ended
        if self.rules.wins_at_once(position):
            return PLAYERS[mover]
        value = self._search(*layout.board(self.rules, position))
        return DRAW if value == 0 else PLAYERS[mover if value > 0 else 1 - mover]

    def _search(self, s: int, o: int) -> int:
        self._state[layout.STOP] = 0
        self._state[layout.PAUSE_AT] = self.nodes + _NODES_BEFORE_THREAD
        try:
            return _value(self._address, s, o)
        except Paused:
            pass
        # Compiled code cannot see Ctrl-C, so a long search runs in a thread while this one listens.
        with ThreadPoolExecutor(1) as thread:
            try:
                return thread.submit(_value, self._address, s, o).result()
            finally:
                self._state[layout.STOP] = 1
