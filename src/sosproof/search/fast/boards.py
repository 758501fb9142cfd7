"""Safe moves, found for all windows at once.

A window is a place where a target can be read. It is live while no letter in it is wrong. A move is
safe unless it spells a target (misere play) or leaves a window one letter short (normal play).
"""

from __future__ import annotations

from sosproof.search.fast.layout import (
    ANYWHERE,
    CELLS,
    HEADER,
    MISERE,
    READING_WORDS,
    READINGS_END,
    RING,
    WHOLE,
)
from sosproof.search.fast.machine import Words, compiled, count, lowest

MOVE_BITS = 16  # a listed move is its rank, then the number of its part, its cell and its letter
DOOMING = -(1 << 30)


@compiled
def down(mask: int, steps: int, ring: int) -> int:
    """On a ring, the caller clears the bits past its end."""
    return mask >> steps | mask << ring - steps if ring else mask >> steps


@compiled
def up(mask: int, steps: int, ring: int) -> int:
    return mask << steps | mask >> ring - steps if ring else mask << steps


@compiled
def geometry(state: Words, s: int) -> tuple[int, int]:
    """The board's cells, and its length if it is a ring."""
    return (state[CELLS], state[RING]) if s & WHOLE else (ANYWHERE, 0)


@compiled
def survey(state: Words, s: int, o: int) -> tuple[int, int, int]:
    """The cells where S is unsafe, those where O is, and a rough measure of how far the windows have got."""
    cells, ring = geometry(state, s)
    s &= cells
    empty = s & o
    no_s = no_o = danger = 0
    for reading in range(HEADER, state[READINGS_END], READING_WORDS):
        length, letters, step = state[reading], state[reading + 1], state[reading + 2]
        live = untouched = state[reading + 3] & cells
        one = two = three = four = five = 0  # the windows with at least so many empty cells
        for place in range(length):
            live &= down(s if letters >> place & 1 else o, place * step, ring)
            gap = down(empty, place * step, ring)
            untouched &= gap
            five |= four & gap
            four |= three & gap
            three |= two & gap
            two |= one & gap
            one |= gap
        critical = live & ~(two if state[MISERE] else three)
        if critical:
            for place in range(length):
                if letters >> place & 1:
                    no_s |= up(critical, place * step, ring)
                else:
                    no_o |= up(critical, place * step, ring)
        begun = live & ~untouched
        danger += count(live) + 2 * count(begun) + 2 * count(begun & ~five)
        danger += 4 * count(begun & ~four) + 8 * count(critical)
    return no_s & empty, no_o & empty, danger


@compiled
def doomed(state: Words, s: int, o: int, stuck: int) -> bool:
    """Whether some of the cells `stuck` keep each other unsafe for both letters, so that none ever fills."""
    while stuck:
        others = s & o & ~stuck
        no_s, no_o, _ = survey(state, s & ~others, o & ~others)
        if no_s & no_o == stuck:
            return True
        stuck = no_s & no_o
    return False


@compiled
def play(s: int, o: int, move: int) -> tuple[int, int]:
    cell = 1 << (move >> 1 & 63)
    return (s, o & ~cell) if move & 1 else (s & ~cell, o)


@compiled
def list_moves(state: Words, s: int, o: int, part: int, attacking: int, moves: Words, listed: int) -> int:
    """Merges the safe moves into `moves`, best first, and returns their new number.

    An attacker wants cells that can never be filled; a defender wants a quiet board.
    """
    no_s, no_o, before = survey(state, s, o)
    empty = s & o
    middle = lowest(empty) + count(empty) // 2
    for letter in range(2):
        cells = empty & ~(no_s if letter else no_o)
        while cells:
            cell = lowest(cells)
            cells &= cells - 1
            move = part << 7 | cell << 1 | letter
            next_s, next_o = play(s, o, move)
            stuck_s, stuck_o, after = survey(state, next_s, next_o)
            rank = (after - before + 16 * count(stuck_s & stuck_o)) * (-64 if attacking else 64)
            rank += abs(cell - middle)
            if stuck_s & stuck_o and doomed(state, next_s, next_o, stuck_s & stuck_o):
                rank = DOOMING if attacking else -DOOMING
            move |= rank << MOVE_BITS
            place = listed
            while place and moves[place - 1] > move:
                moves[place] = moves[place - 1]
                place -= 1
            moves[place] = move
            listed += 1
    return listed
