"""Finds parts that count only as spare cells.

A part is mendable if some safe move leaves only harmless parts. It is harmless if it is mendable and,
after every safe move, all parts but one are harmless and that one is mendable. Either player can then
see such a part filled without ever being stuck in it, by answering there. The search looks at only a
few replies, so its "no" means "not shown", which costs time and nothing else.
"""

from __future__ import annotations

from sosproof.search.fast.boards import DOOMING, MOVE_BITS, list_moves, play
from sosproof.search.fast.layout import WHOLE
from sosproof.search.fast.machine import Words, compiled, count, recursive, scratch, tick, word
from sosproof.search.fast.parts import split
from sosproof.search.fast.table import DENIED, HARMLESS, MENDABLE, NIMBER_SHIFT, recall, remember


@compiled
def _count_with(state: Words, parts: Words, number: int, fact: int) -> int:
    found = 0
    for part in range(0, 2 * number, 2):
        found += recall(state, parts[part], parts[part + 1]) & fact != 0
    return found


@recursive
def _shows(state: Words, s: int, o: int, fact: int) -> bool:
    """Whether the part is shown to be HARMLESS, or MENDABLE."""
    facts = recall(state, s, o)
    if facts & (fact | fact << DENIED):
        return facts & fact != 0
    tick(state)
    moves, parts = scratch(), scratch()
    attacking = word(fact == HARMLESS)
    listed = list_moves(state, s, o, 0, attacking, moves, 0)
    if attacking:
        shown = listed > 0 and moves[0] >> MOVE_BITS != DOOMING
        for index in range(listed):
            if not shown:
                break
            number, _ = split(state, *play(s, o, moves[index]), parts)
            mended = False
            for part in range(0, 2 * number, 2):
                if part < 2 * number - 2 or mended:
                    if _shows(state, parts[part], parts[part + 1], word(HARMLESS)):
                        continue
                if mended or not _shows(state, parts[part], parts[part + 1], word(MENDABLE)):
                    shown = False
                    break
                mended = True
        shown = shown and _shows(state, s, o, word(MENDABLE))
    else:
        shown = False
        listed = min(listed, state[-1])
        for index in range(listed):
            number, _ = split(state, *play(s, o, moves[index]), parts)
            if _count_with(state, parts, number, HARMLESS) == number:
                shown = True
                break
        for index in range(min(listed, state[-2])):
            if shown:
                break
            number, _ = split(state, *play(s, o, moves[index]), parts)
            shown = _count_with(state, parts, number, HARMLESS << DENIED) == 0
            for part in range(0, 2 * number, 2):
                shown = shown and _shows(state, parts[part], parts[part + 1], word(HARMLESS))
    if shown and attacking:
        remember(state, s, o, HARMLESS | (count(s & o) & 1) + 1 << NIMBER_SHIFT)
    else:
        remember(state, s, o, fact if shown else fact << DENIED)
    return shown


@compiled
def harmless(state: Words, s: int, o: int) -> bool:
    return not s & WHOLE and _shows(state, s, o, word(HARMLESS))
