"""The compiled side of cutting.py, and the test for a simple part.

A part is *simple* if few of its empty cells are *strays*: outside its longest run, and in no losing pair.
There are only so many for each length of that run, so a search that keeps to them reaches long boards.
With a ground, no pair cuts the line, and so its cells are strays too.
"""

from __future__ import annotations

from typing import NamedTuple

from sosproof.engines.search.fast import layout
from sosproof.engines.search.fast.boards import survey
from sosproof.engines.search.fast.machine import (
    Mask,
    Pointer,
    bit,
    compiled,
    count,
    extent,
    lowest,
    scratch,
    scratch_masks,
    word,
)
from sosproof.engines.search.fast.moves import play
from sosproof.engines.search.fast.parts import insert, split
from sosproof.kernel.model.rules import Rules

from .cutting import Cutter

# These words follow the usual header. Then each losing pair has its length and its two masks. The automaton
# of the ground, if there is one, comes last: for each state its three successors, and whether it accepts.
_STRAYS, _BY_PARITY, _GROUND, _PAIR_COUNT, _PAIRS = range(5)
_PAIR_WORDS, _STATE_WORDS = 3, 4


class Simplicity(NamedTuple):
    strays: int  # the most in one part
    by_parity: (
        bool  # whether a part must be worth the parity of its empty cells, which spares most of the search
    )


def header(cutter: Cutter, cells: int, simplicity: Simplicity) -> list[int]:
    usual = layout.header(Rules(cutter.game, cells))
    words = [*usual, *simplicity, 0, len(cutter.pairs)]
    for pair in cutter.pairs:
        words += [len(pair), *layout.line(cutter.game, pair)]
    if cutter.ground:
        words[len(usual) + _GROUND] = len(words)
        for row, accepts in zip(cutter.ground.table, cutter.ground.accepts):
            words += [*row, accepts]
    return words


@compiled
def _ground(state: Pointer) -> int:
    """Where its automaton begins; 0 if there is none."""
    return state[state[layout.SYMMETRIES_END] + _GROUND]


@compiled
def is_ground(state: Pointer, s: Mask, o: Mask) -> bool:
    first = row = _ground(state)
    if not first:
        return False
    for cell in range(extent(s | o)):
        symbol = count(bit(cell) & ~o) + 2 * count(bit(cell) & ~s)
        row = first + _STATE_WORDS * state[row + symbol]
    return state[row + _STATE_WORDS - 1] != 0


@compiled
def goes_by_parity(state: Pointer) -> bool:
    return state[state[layout.SYMMETRIES_END] + _BY_PARITY] != 0


@compiled
def losing_pairs(state: Pointer, s: Mask, o: Mask) -> tuple[Mask, Mask, Mask]:
    """Their first cells, their last cells, and their empty cells."""
    firsts = lasts = dead = s ^ s
    for number in range(state[state[layout.SYMMETRIES_END] + _PAIR_COUNT]):
        pair = state[layout.SYMMETRIES_END] + _PAIRS + _PAIR_WORDS * number
        length, pair_s, pair_o = state[pair], state[pair + 1], state[pair + 2]
        found = s | o
        for place in range(length):
            found &= ((s if pair_s >> place & 1 else ~s) & (o if pair_o >> place & 1 else ~o)) >> place
        firsts |= found
        lasts |= found << length - 1
        dead |= found << lowest(pair_s & pair_o) | found << extent(pair_s & pair_o) - 1
    return firsts, lasts, dead


@compiled
def cut(state: Pointer, s: Mask, o: Mask, parts: Pointer) -> tuple[int, int]:
    """As `split`. A losing pair with empty cells on both sides also ends one part, and begins the next."""
    firsts, lasts, _ = losing_pairs(state, s, o)
    if not firsts or _ground(state):
        return split(state, s, o, parts)
    pieces, number, spare, begin = scratch_masks(), 0, 0, 0
    while begin >= 0:
        span, following = s | o, -1
        while firsts and following < 0:
            first, end = lowest(firsts), lowest(lasts) + 1
            firsts &= firsts - 1
            lasts &= lasts - 1
            if (s & o & bit(first) - 1) >> begin and (s & o) >> end:
                span, following = bit(end) - 1, first
        found, freed = split(state, (s & span) >> begin, (o & span) >> begin, pieces)
        for piece in range(found):
            number = insert(parts, number, pieces[2 * piece], pieces[2 * piece + 1])
        spare, begin = spare ^ freed, following
    return number, spare


@compiled
def strays(state: Pointer, s: Mask, o: Mask) -> int:
    playable = s & o
    if not _ground(state):
        playable &= ~losing_pairs(state, s, o)[2]
    rest, longest = playable, 0
    while rest:
        rest >>= lowest(rest)
        run = lowest(~rest)
        rest >>= run
        longest = max(longest, run)
    return count(playable) - longest


@compiled
def is_simple(state: Pointer, s: Mask, o: Mask) -> bool:
    return strays(state, s, o) <= state[state[layout.SYMMETRIES_END] + _STRAYS]


@compiled
def are_simple(state: Pointer, parts: Pointer, number: int, skip: int) -> bool:
    """Or in the ground."""
    for part in range(number):
        s, o = parts[2 * part], parts[2 * part + 1]
        if part != skip and not is_simple(state, s, o) and not is_ground(state, s, o):
            return False
    return True


@compiled
def list_simple_moves(state: Pointer, s: Mask, o: Mask, moves: Pointer) -> int:
    """The safe moves that leave simple parts; first those that leave few strays, and then short parts."""
    no_s, no_o, _ = survey(state, s, o)
    parts, ranks, listed = scratch_masks(), scratch(), 0
    for letter in range(2):
        cells = s & o & ~(no_s if letter else no_o)
        while cells:
            move = lowest(cells) << 1 | letter
            cells &= cells - 1
            number, _ = cut(state, *play(s, o, move), parts)
            if not are_simple(state, parts, number, word(-1)):
                continue
            rank, place = 0, listed
            for part in range(0, 2 * number, 2):
                empty = count(parts[part] & parts[part + 1])
                rank += (strays(state, parts[part], parts[part + 1]) << 20) + empty * empty
            while place and ranks[place - 1] > rank:
                moves[place], ranks[place] = moves[place - 1], ranks[place - 1]
                place -= 1
            moves[place], ranks[place] = move, rank
            listed += 1
    return listed
