"""The compiled search for nim values that can be shown without leaving the simple parts.

Its values are true ones, but a part may have none:

- A simple part has the value v if moves lead to each smaller value, and if every move either leaves another
  value or has a reply that restores v. Only sums of simple parts that have values count.
- The closer must also keep a cell empty. A part has 2 points if it can be played so, and 1 point if one move
  that changes its value by 1 makes it so. Of two parts with 1 point, the opponent can spoil only one.
- A part of the ground has its value without search. It has points only by a losing pair, or if it is simple.

In Inverse Treblecross, a lone X parts nothing, but the winner can always answer it so that a part has two
empty cells at most beside its run.
"""

from __future__ import annotations

from sosproof.engines.search.fast.machine import (
    Mask,
    Pointer,
    compiled,
    count,
    inlined,
    recursive,
    scratch,
    scratch_masks,
    tick,
    word,
)
from sosproof.engines.search.fast.moves import ATTACK, list_moves, play
from sosproof.engines.search.fast.table import recall, remember

from .simple_parts import (
    are_simple,
    cut,
    goes_by_parity,
    is_ground,
    is_simple,
    list_simple_moves,
    losing_pairs,
)
from .table import ENOUGH

NO_VALUE = -1
MOST_VALUE = 31

# A question is its kind, plus _KINDS times some points, plus _STEP times a value.
VALUE, HOLDS, REACHES, _KINDS = range(4)
_STEP = _KINDS * (ENOUGH + 1)

# A part's word in the table: its value plus 2, and then a bit for yes and one for no to each question.
_VALUE_BITS = 6
# Against points, the opponent first tries the moves that leave such parts.
_WITHOUT_POINTS = 1 << _VALUE_BITS + 1
_REMEMBERED_VALUES = 8  # that a part reaches


@compiled
def question(kind: int, value: int, points: int) -> int:
    return kind + _KINDS * points + _STEP * value


@compiled
def _yes_bit(kind: int, value: int, points: int) -> int:
    """0 if the answer is not remembered. Whether a part holds without points is known from its value."""
    if kind == HOLDS:
        return 1 << _VALUE_BITS + 2 * (points - 1) if points else 0
    if value >= _REMEMBERED_VALUES:
        return 0
    return 1 << _VALUE_BITS + 2 * (ENOUGH + value * (ENOUGH + 1) + points)


@inlined
def _worth(state: Pointer, s: Mask, o: Mask, presumed: bool) -> int:
    """The value of a part; or else its parity, which is the only value that it may turn out to have."""
    return count(s & o) & 1 if presumed else _answer(state, s, o, word(VALUE))


@inlined
def _total(state: Pointer, parts: Pointer, number: int, spare: int, skip: int, presumed: bool) -> int:
    """The value of the parts, all but number `skip`, and the spare cell."""
    total = spare if are_simple(state, parts, number, skip) else NO_VALUE
    for part in range(number):
        if part != skip and total != NO_VALUE:
            value = _worth(state, parts[2 * part], parts[2 * part + 1], presumed)
            total = NO_VALUE if value == NO_VALUE else total ^ value
    return total


@inlined
def _lacking(state: Pointer, parts: Pointer, number: int, skip: int, points: int) -> int:
    """How many of the points are lacking in those parts."""
    for part in range(number):
        s, o = parts[2 * part], parts[2 * part + 1]
        if points and part != skip and losing_pairs(state, s, o)[0]:
            points = 0
    for part in range(number):
        s, o = parts[2 * part], parts[2 * part + 1]
        for share in range(ENOUGH if points and part != skip else 0, 0, -1):
            value = _worth(state, s, o, goes_by_parity(state))
            if _answer(state, s, o, question(HOLDS, value, share)):
                points = max(points - share, 0)
                break
    return points


@recursive
def _answer(state: Pointer, s: Mask, o: Mask, asked: int) -> int:
    """Of a part: its VALUE; whether it HOLDS a value and points; or whether some move REACHES them.

    Whoever asks whether it holds a value knows that moves reach all smaller ones.
    """
    kind, points, value = asked % _KINDS, asked % _STEP // _KINDS, asked // _STEP
    facts, by_parity = recall(state, s, o), goes_by_parity(state)
    if kind == VALUE:
        if facts & (1 << _VALUE_BITS) - 1:
            return (facts & (1 << _VALUE_BITS) - 1) - 2
        if is_ground(state, s, o):
            return count(s & o) & 1
        most = count(s & o) & 1 if by_parity else MOST_VALUE
        while value < most and _answer(state, s, o, question(REACHES, value, word(0))):
            value += 1
        if (by_parity and value < most) or not _answer(state, s, o, question(HOLDS, value, word(0))):
            value = NO_VALUE
        remember(state, s, o, value + 2)
        return value
    if points and losing_pairs(state, s, o)[0]:  # which has all the points
        if kind == HOLDS:
            return 1
        points = 0
    if kind == HOLDS and not is_simple(state, s, o):
        return 0
    yes = _yes_bit(kind, value, points)
    if facts & (yes | yes << 1):
        return 1 if facts & yes else 0
    if kind == REACHES and by_parity and value != (count(s & o) - 1) & 1:
        return 0
    tick(state)
    moves, parts, holding = scratch(), scratch_masks(), kind == HOLDS
    answer, listed = holding, 0
    if holding and points:
        # With 1 point, a move must bring the other. With 2, the moves to smaller values must keep them.
        answer = points == ENOUGH or _answer(state, s, o, question(REACHES, value ^ 1, word(ENOUGH))) != 0
        for smaller in range(value):
            answer = answer and _answer(state, s, o, question(REACHES, smaller, points)) != 0
    if not holding:
        listed = list_simple_moves(state, s, o, moves)
    elif answer:
        listed = list_moves(state, s, o, 0, _WITHOUT_POINTS if points else ATTACK, moves, 0)
    presumed = by_parity and points > 0  # most sums lack the points, so their values can wait
    for index in range(listed):
        number, spare = cut(state, *play(s, o, moves[index]), parts)
        # The reply is made in one of the parts; or else, as -1, the sum is taken as it is.
        for turn in range(number + 1 if holding else 1):
            reply = turn if holding and turn < number else -1
            total, answer = _total(state, parts, number, spare, reply, presumed), False
            if total == NO_VALUE or (reply < 0 and (total == value) == holding):
                continue
            frees_a_move = holding and reply < 0 and points == 1 and total == value ^ 1
            lacking = _lacking(state, parts, number, reply, 0 if frees_a_move else points)
            answer = lacking == 0
            if reply >= 0:
                restoring = question(REACHES, value ^ total, lacking)
                answer = _answer(state, parts[2 * reply], parts[2 * reply + 1], restoring) != 0
            if answer and presumed:
                answer = _total(state, parts, number, spare, reply, not presumed) != NO_VALUE
            if answer:
                break
        if answer != holding:
            break
    if yes:
        remember(state, s, o, yes if answer else yes << 1)
    return 1 if answer else 0


@compiled
def about_a_line(state: Pointer, s: Mask, o: Mask, asked: int) -> int:
    """The same questions about a line, with its spare cells. One that does not fall into one part holds no
    points, and reaches nothing.
    """
    parts = scratch_masks()
    number, spare = cut(state, s, o, parts)
    if asked == VALUE:
        return _total(state, parts, number, spare, word(-1), asked != VALUE)
    if number != 1:
        return 0
    kind, points, value = asked % _KINDS, asked % _STEP // _KINDS, asked // _STEP
    return _answer(state, parts[0], parts[1], question(kind, value ^ spare, points))
