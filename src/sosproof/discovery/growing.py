"""Closed sets on a line, from an automaton that is learned from the oracle.

Each leak shows a board on which the guess is wrong. The oracle's set need not be regular, so whenever the
guess has grown by some share, the sieve looks for transitions whose removal leaves a closed set.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product

from sosproof.discovery.aims import WINS, Aim
from sosproof.discovery.boards import INDEX, after_a_move, both
from sosproof.discovery.leaks import leaks
from sosproof.discovery.learner import Learner
from sosproof.discovery.parts import Parts
from sosproof.discovery.sieve import sift
from sosproof.errors import OutOfReach
from sosproof.kernel.core.lengths import Lengths
from sosproof.kernel.core.words import LETTERS, Words, explore

_END = 3  # in place of a letter: the word ends in this state
_COSTS = (1, 8, 8)  # boards with few letters matter most, since every game passes through them
_LEAKS_PER_ROUND = 12
_FIRST_PRUNING = 30  # states
_GROWTH = 1.5
_SHORT = 12  # an empty board of up to so many cells is cheap for the oracle
_LESSONS_PER_ROUND = 4  # leaks
_SURE_STARTS = 2  # failed starts in a row, after which no longer board is tried


@dataclass(frozen=True)
class Transitions:
    """The transitions that an automaton takes on a board or, given `parts`, on each of its parts."""

    words: Words
    parts: Parts | None
    keeps_most = True

    def features(self, board: str) -> set[tuple[int, int]]:
        taken = set()
        for word in self.parts.of(board) if self.parts else [board]:
            state = 0
            for letter in map(INDEX.__getitem__, word):
                taken.add((state, letter))
                state = self.words.table[state][letter]
            taken.add((state, _END))
        return taken

    @cached_property
    def _distances(self) -> tuple[list[int], list[int]]:
        """For each state, the cost of reaching it, and of going on to be accepted."""
        table, far = self.words.table, max(_COSTS) * len(self.words.table)
        to, on = [0] + [far] * (len(table) - 1), [0 if accepts else far for accepts in self.words.accepts]
        earlier = None
        while earlier != (earlier := sum(to) + sum(on)):
            for q, row in enumerate(table):
                for successor, cost in zip(row, _COSTS):
                    to[successor], on[q] = min(to[successor], to[q] + cost), min(on[q], on[successor] + cost)
        return to, on

    def priority(self, transition: tuple[int, int]) -> int:
        (state, letter), (to, on) = transition, self._distances
        return to[state] + (0 if letter == _END else _COSTS[letter] + on[self.words.table[state][letter]])

    def pruned(self, removed: Collection[tuple[int, int]]) -> Words:
        table, accepts = self.words.table, self.words.accepts
        return explore(
            0,
            lambda q: [-1 if q < 0 or (q, letter) in removed else table[q][letter] for letter in range(3)],
            lambda q: q >= 0 and accepts[q] and (q, _END) not in removed,
        )

    def avoiding(self, removed: Collection[tuple[int, int]]) -> Words:
        return self.parts.all_in(self.pruned(removed)) if self.parts else self.pruned(removed)


@dataclass
class Growth:
    """Yields closed subsets of `base` that start on more and more of the n that `wanted` gives.

    With `parts`, the oracle's set must be one that judges each part on its own.
    """

    aim: Aim
    oracle: Callable[[str], bool]
    base: Words
    parts: Parts | None
    wanted: Callable[[], Mapping[str, Lengths]]

    def closed_sets(self, most_states: int, rounds: int) -> Iterator[tuple[Words, Words]]:
        """Each closed set, after the automaton that it came from."""
        learner, prune_at = Learner(self.oracle), float(_FIRST_PRUNING)
        lessons = ["".join(word) for length in range(5) for word in product(LETTERS, repeat=length)]
        lessons += ["E" * n for n in range(_SHORT + 1)]
        stopped = False
        while not stopped and any(self.wanted().values()):
            family = Transitions(learner.guess, self.parts)
            words = both(self.base, family.avoiding(()))
            unanswered = leaks(self.aim, words, _LEAKS_PER_ROUND)
            if not unanswered:
                yield learner.guess, words
            elif len(learner.guess.table) >= prune_at:
                prune_at = _GROWTH * len(learner.guess.table)
                yield from self._pruned(family, words, rounds)
            try:
                lessons += self._missed_starts(words, patient=not unanswered)
                for board, later in sorted(unanswered, key=lambda leak: leak[0].count("E"))[
                    :_LESSONS_PER_ROUND
                ]:
                    lessons += self._mistaken(board, later)
                changed = False
                while sum(map(learner.correct, lessons)):
                    changed = True
            except OutOfReach:
                changed = False
            stopped = not changed or len(learner.guess.table) > most_states
            if stopped and unanswered and _GROWTH * len(family.words.table) > prune_at:
                yield from self._pruned(family, words, rounds)

    def is_promising(self) -> bool:
        """Whether the oracle lets each player start on a board a little longer than the first one wanted."""
        for player, lengths in self.wanted().items():
            for n in islice(lengths, 2, 3):
                if not any(map(self.oracle, self.aim.starts(player, n))):
                    return False
        return True

    def _pruned(self, family: Transitions, words: Words, rounds: int) -> Iterator[tuple[Words, Words]]:
        wanted = {
            player: lengths & self.aim.started(player, words) for player, lengths in self.wanted().items()
        }
        found = any(wanted.values()) and sift(self.aim, family, words, wanted, rounds)
        if found:
            yield family.pruned(found[0]), found[1]

    def _pieces(self, board: str) -> list[str]:
        return self.parts.of(board) if self.parts else [board]

    def _mistaken(self, board: str, later: str) -> list[str]:
        """The oracle's set is closed, so it lacks the board or has a reply."""
        if not self.oracle(board):
            return self._pieces(board)
        moved = next(i for i, (old, new) in enumerate(zip(board, later)) if old != new)
        replies = after_a_move(later)
        replies.sort(
            key=lambda reply: max(abs(i - moved) for i, cell in enumerate(reply) if cell != board[i])
        )
        return self._pieces(next(filter(self.oracle, replies), board))

    def _missed_starts(self, words: Words, patient: bool) -> list[str]:
        """Long boards cost the oracle dearly, so they wait until nothing else is wrong."""
        lessons = []
        for player, lengths in self.wanted().items():
            for n in islice(lengths - self.aim.started(player, words), _SURE_STARTS):
                start = (patient or n <= _SHORT) and next(
                    filter(self.oracle, self.aim.starts(player, n)), None
                )
                if start:
                    lessons += self._pieces(start)
                if start or (n > _SHORT and self.aim.goal != WINS):
                    break
        return lessons
