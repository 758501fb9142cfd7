"""Who makes the last safe move. Both players have the same moves, so each part is worth a nim heap."""

from __future__ import annotations

from sosproof.search.fast.boards import list_moves, play
from sosproof.search.fast.harmless import harmless
from sosproof.search.fast.machine import Words, compiled, count, recursive, scratch, tick, word
from sosproof.search.fast.parts import split
from sosproof.search.fast.table import (
    NIMBER_SHIFT,
    NOT_NIMBER_BITS,
    NOT_NIMBER_SHIFT,
    known_nimber,
    recall,
    remember,
)


@compiled
def _known_sum(state: Words, parts: Words, number: int) -> int:
    """The nimber of the parts together, or -1 if the table lacks one of them."""
    total = 0
    for part in range(2 * number - 2, -1, -2):
        nimber = known_nimber(recall(state, parts[part], parts[part + 1]))
        if nimber < 0:
            return -1
        total ^= nimber
    return total


@recursive
def balanced(state: Words, parts: Words, begin: int, end: int, heap: int) -> bool:
    """Whether the player to move loses the parts from `begin` to before `end`, beside a nim heap."""
    # The largest unknown part needs only a yes or a no, which is cheaper than its nimber.
    largest, facts = -1, 0
    part = end
    while part > begin:
        part -= 1
        s, o = parts[2 * part], parts[2 * part + 1]
        if part > begin and parts[2 * part - 2] == s and parts[2 * part - 1] == o:
            part -= 1  # twins cancel
            continue
        found = recall(state, s, o)
        if known_nimber(found) >= 0:
            heap ^= known_nimber(found)
        elif largest < 0:
            largest, facts = part, found
        else:
            parity, guess = count(s & o) & 1, 0
            while not balanced(state, parts, word(part), word(part + 1), word(guess ^ parity)):
                guess += 1
            heap ^= guess ^ parity
    if largest < 0:
        return heap == 0
    s, o = parts[2 * largest], parts[2 * largest + 1]
    excluded = 1 << NOT_NIMBER_SHIFT + heap if heap < NOT_NIMBER_BITS else 0
    if facts & excluded or heap > count(s & o):
        return False
    if state[-3] and harmless(state, s, o):
        return heap == count(s & o) & 1
    tick(state)
    moves, after = scratch(), scratch()
    listed = list_moves(state, s, o, 0, 0, moves, 0)
    lost = True
    for index in range(listed):
        number, spare = split(state, *play(s, o, moves[index]), after)
        if _known_sum(state, after, number) == heap ^ spare:
            lost = False
            break
    for smaller in range(heap):
        lost = lost and not balanced(state, parts, word(largest), word(largest + 1), word(smaller))
    for index in range(listed):
        if not lost:
            break
        number, spare = split(state, *play(s, o, moves[index]), after)
        lost = not balanced(state, after, word(0), word(number), word(heap ^ spare))
    remember(state, s, o, heap + 1 << NIMBER_SHIFT if lost else excluded)
    return lost
