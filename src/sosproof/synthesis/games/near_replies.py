"""A compiled search for long parts: does a part hold for a player who answers within it?

It decides what local_play.py does for a closer, or for either player. But it first looks at every opposing
move, and follows those with the fewest replies. It prefers a reply that is known to hold, then one that cuts
the part, then a near one. So a part that fails does so early, and the others lead to the same few parts.
"""

from __future__ import annotations

from sosproof.engines.search.fast.boards import doomed, survey
from sosproof.engines.search.fast.facts import DENIED
from sosproof.engines.search.fast.machine import (
    Pointer,
    bit,
    compiled,
    count,
    extent,
    inlined,
    recursive,
    scratch,
    scratch_masks,
    tick,
)
from sosproof.engines.search.fast.parts import split
from sosproof.engines.search.fast.table import recall, remember

from .local_play import Role

_HOLDS = 1  # the one fact in the table
_KNOWN, _FAILS = -1, -2  # in place of a cost, or of a number of replies
_PASS = 255  # a move in another part; one in this part is twice its cell, plus 1 for S
_RANK_SHIFT = 8  # a listed move has its rank above it
_PASS_DISTANCE, _FAR = 2, 8  # in cells, from the opposing move


@compiled
def _after(s: int, o: int, move: int) -> tuple[int, int]:
    if move == _PASS:
        return s, o
    return (s, o & ~bit(move >> 1)) if move & 1 else (s & ~bit(move >> 1), o)


@compiled
def _enter(moves: Pointer, listed: int, rank: int, move: int) -> int:
    """Keeps the list sorted by rank, and returns its new length."""
    place = listed
    while place and moves[place - 1] >> _RANK_SHIFT > rank:
        moves[place] = moves[place - 1]
        place -= 1
    moves[place] = rank << _RANK_SHIFT | move
    return listed + 1


@compiled
def _cost(state: Pointer, role: int, s: int, o: int) -> int:
    """The size of the largest part that would have to be searched."""
    parts, cost = scratch_masks(), _KNOWN
    number, _ = split(state, s, o, parts)
    for part in range(0, 2 * number, 2):
        part_s, part_o = parts[part], parts[part + 1]
        facts = recall(state, part_s, part_o)
        if facts & _HOLDS << DENIED:
            return _FAILS
        if not facts:
            cost = max(cost, count(part_s & part_o) + count(part_s | part_o))
    if cost != _KNOWN and role == Role.EITHER:
        no_s, no_o, _ = survey(state, s, o)
        if doomed(state, s, o, no_s & no_o):
            return _FAILS
    return cost


@compiled
def _list_replies(state: Pointer, role: int, s: int, o: int, move: int, replies: Pointer) -> int:
    """Those that may answer the move, cheapest first. Returns their number, unless one is known to."""
    s, o = _after(s, o, move)
    no_s, no_o, _ = survey(state, s, o)
    listed, cell, cells = 0, 0 if move == _PASS else move >> 1, extent(s | o)
    for step in range(1, 2 * cells + 1):
        distance = step // 2
        near = cell + distance if step & 1 else cell - distance
        for reply in range(2 * near, 2 * near + 2):
            if 0 <= near < cells and s & o & ~(no_s if reply & 1 else no_o) & bit(near):
                cost = _cost(state, role, *_after(s, o, reply))
                if cost == _KNOWN:
                    return _KNOWN
                if cost != _FAILS:
                    listed = _enter(replies, listed, cost + min(distance, _FAR), reply)
    cost = _FAILS if move == _PASS else _cost(state, role, s, o)
    if cost == _KNOWN:
        return _KNOWN
    return listed if cost == _FAILS else _enter(replies, listed, cost + _PASS_DISTANCE, _PASS)


@compiled
def _list_threats(state: Pointer, role: int, s: int, o: int, threats: Pointer) -> int:
    """The opposing moves without a known reply. The list ends early with one that has none at all."""
    no_s, no_o, _ = survey(state, s, o)
    replies, listed = scratch(), 0
    needs_a_spare_move = role == Role.EITHER or count(s & o) & 1 == 1
    for move in range(-1 if needs_a_spare_move else 0, 2 * extent(s | o)):
        if move < 0 or s & o & ~(no_s if move & 1 else no_o) & bit(move >> 1):
            threat = _PASS if move < 0 else move
            number = _list_replies(state, role, s, o, threat, replies)
            if number != _KNOWN:
                listed = _enter(threats, listed, number, threat)
            if number == 0:
                break
    return listed


@inlined
def _all_hold(state: Pointer, role: int, s: int, o: int, parts: Pointer) -> bool:
    number, _ = split(state, s, o, parts)
    part = 0
    while part < number and _holds(state, role, parts[2 * part], parts[2 * part + 1]):
        part += 1
    return part == number


@recursive
def _holds(state: Pointer, role: int, s: int, o: int) -> bool:
    facts = recall(state, s, o)
    if facts:
        return facts == _HOLDS
    tick(state)
    threats, replies, parts = scratch(), scratch(), scratch_masks()
    answered = True
    for threat in range(_list_threats(state, role, s, o, threats)):
        move = threats[threat] & _PASS
        moved_s, moved_o = _after(s, o, move)
        number = _list_replies(state, role, s, o, move, replies)
        answered = number == _KNOWN
        for reply in range(number):
            replied_s, replied_o = _after(moved_s, moved_o, replies[reply] & _PASS)
            answered = _all_hold(state, role, replied_s, replied_o, parts)
            if answered:
                break
        if not answered:
            break
    remember(state, s, o, _HOLDS if answered else _HOLDS << DENIED)
    return answered


@compiled
def holds_by_near_replies(state: Pointer, s: int, o: int, role: int) -> bool:
    """Whether each part of a safe board holds, with the opponent to move."""
    parts = scratch_masks()
    return _all_hold(state, role, s, o, parts)
