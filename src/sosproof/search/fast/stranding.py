"""Whether the closer, who would fill the last cell, can instead leave the other player with no safe move."""

from __future__ import annotations

from sosproof.search.fast.boards import DOOMING, MOVE_BITS, doomed, list_moves, play, survey
from sosproof.search.fast.harmless import harmless
from sosproof.search.fast.machine import Words, count, recursive, scratch, tick, word
from sosproof.search.fast.nim import balanced
from sosproof.search.fast.parts import insert, join, split
from sosproof.search.fast.table import DENIED, STRANDS, recall, remember


@recursive
def strands(
    state: Words, before: Words, number_before: int, changed: int, s: int, o: int, spare: int
) -> bool:
    """The position is the parts `before`, with the board (s, o) for part `changed`, and `spare` cells."""
    parts, moves = scratch(), scratch()
    number, freed = split(state, s, o, parts)
    spare ^= freed
    no_s, no_o, _ = survey(state, s, o)
    decisive = doomed(state, s, o, no_s & no_o)
    if not decisive:
        fresh, number = number, 0
        for part in range(0, 2 * fresh, 2):
            if harmless(state, parts[part], parts[part + 1]):
                spare ^= count(parts[part] & parts[part + 1]) & 1
            else:
                number = insert(parts, number, parts[part], parts[part + 1])
    for part in range(number_before):
        if part != changed:
            number = insert(parts, number, before[2 * part], before[2 * part + 1])
    if number == 0:
        return False
    closer_moves = spare
    for part in range(0, 2 * number, 2):
        closer_moves ^= count(parts[part] & parts[part + 1]) & 1
    if decisive:
        # The board can no longer fill, so the last safe move wins.
        return balanced(state, parts, word(0), word(number), word(spare)) != (closer_moves == 1)
    key_s, key_o = join(parts, number)
    fact = STRANDS << 2 * spare
    facts = recall(state, key_s, key_o) if key_s else 0
    if facts & (fact | fact << DENIED):
        return facts & fact != 0
    tick(state)
    listed = 0
    for part in range(number):
        s, o = parts[2 * part], parts[2 * part + 1]
        if part == 0 or parts[2 * part - 2] != s or parts[2 * part - 1] != o:
            listed = list_moves(state, s, o, part, closer_moves, moves, listed)
    wanted = closer_moves == 1
    found = False
    for index in range(listed):
        part = moves[index] >> 7 & 63
        s, o = play(parts[2 * part], parts[2 * part + 1], moves[index])
        if strands(state, parts, word(number), word(part), s, o, word(spare)) == wanted:
            found = True
            break
    if spare and not found:
        found = strands(state, parts, word(number), word(-1), word(0), word(0), word(0)) == wanted
    if key_s:
        remember(state, key_s, key_o, fact if found == wanted else fact << DENIED)
    return found == wanted
