"""Who makes the last safe move. Both players have the same moves, so each part is worth a nim heap.

In SOS, SEES has no safe move and is worth 0, and a spare cell is worth 1. Their sum is not 0, so the player
to move takes the spare cell and wins.

If every move cuts a run into runs, as in Dawson's chess, each run's value is computed outright. Otherwise the
search asks only whether a part beside a nim heap is lost: Lemoine and Viennot's couples.
"""

from __future__ import annotations

from . import layout
from .boards import survey
from .facts import NIMBER, NIMBER_SHIFT, NOT_NIMBER_BITS, NOT_NIMBER_SHIFT, known_nimber
from .machine import (
    STOP,
    Mask,
    Paused,
    Pointer,
    bit,
    count,
    extent,
    lowest,
    recursive,
    scratch,
    scratch_masks,
    tick,
    word,
)
from .moves import list_moves, play, unlike_cells
from .parts import split
from .table import recall, remember


@recursive
def _nimber_of_a_run(state: Pointer, s: Mask, o: Mask) -> int:
    """The least value that no move leaves; -1 unless this part, and all that come of it, are unbroken runs.

    In Dawson's chess each move cuts a run in two. There are few runs, so it is cheapest to know them all.
    They count as no nodes, since they never take long enough to pay for compiling.
    """
    nimber, empty = known_nimber(recall(state, s, o)), s & o
    if nimber >= 0 or s < 0 or count(empty) != extent(empty) - lowest(empty):
        return nimber
    if state[STOP]:
        raise Paused
    no_s, no_o, _ = survey(state, s, o)
    parts, reached = scratch_masks(), empty ^ empty
    for letter in range(2):
        cells = unlike_cells(state, s, o) & ~(no_s if letter else no_o)
        while cells:
            cell = extent(cells) - 1  # the middle first, which keeps the recursion shallow
            cells ^= bit(cell)
            number, value = split(state, *play(s, o, cell << 1 | letter), parts)
            for part in range(0, 2 * number, 2):
                nimber = _nimber_of_a_run(state, parts[part], parts[part + 1])
                if nimber < 0:
                    return nimber
                value ^= nimber
            reached |= bit(value)
    nimber = lowest(~reached)
    remember(state, s, o, nimber + 1 << NIMBER_SHIFT)
    return nimber


@recursive
def balanced(state: Pointer, parts: Pointer, begin: int, end: int, heap: int) -> bool:
    """Whether the player to move loses the parts from `begin` to before `end`, beside a nim heap."""
    # The longest unknown part needs only a yes or a no, which is cheaper than its nimber.
    longest, facts = -1, 0
    part = end
    while part > begin:
        part -= 1
        s, o = parts[2 * part], parts[2 * part + 1]
        if part > begin and parts[2 * part - 2] == s and parts[2 * part - 1] == o:
            part -= 1  # twins cancel
            continue
        found = recall(state, s, o)
        if state[layout.NIM_DECIDES] and not found & NIMBER:
            found |= _nimber_of_a_run(state, s, o) + 1 << NIMBER_SHIFT
        if found & NIMBER:
            heap ^= known_nimber(found)
        elif longest < 0:
            longest, facts = part, found
        else:
            parity, guess = count(s & o) & 1, 0
            while not balanced(state, parts, word(part), word(part + 1), word(guess ^ parity)):
                guess += 1
            heap ^= guess ^ parity
    if longest < 0:
        return heap == 0
    s, o = parts[2 * longest], parts[2 * longest + 1]
    excluded = 1 << NOT_NIMBER_SHIFT + heap if heap < NOT_NIMBER_BITS else 0
    if facts & excluded or heap > count(s & o):
        return False
    tick(state)
    moves, after = scratch(), scratch_masks()
    lost = True
    for index in range(list_moves(state, s, o, 0, NIMBER, moves, 0)):
        number, spare = split(state, *play(s, o, moves[index]), after)
        if balanced(state, after, word(0), word(number), word(heap ^ spare)):
            lost = False
            break
    for smaller in range(heap):
        lost = lost and not balanced(state, parts, word(longest), word(longest + 1), word(smaller))
    remember(state, s, o, heap + 1 << NIMBER_SHIFT if lost else excluded)
    return lost
