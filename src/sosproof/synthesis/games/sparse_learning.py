"""Finds closed sets on a line by learning only what the player's own replies need.

The oracle's set has every board that the player can hold, however odd, and is often too large to learn. Here
the automaton starts empty, and has just the transitions of the boards that were chosen as starts and replies.
A closure counterexample whose board the oracle rejects tells two states apart. Any other gets the accepted
reply that needs the fewest new transitions. So boards that play never reaches are seldom asked about.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence

from sosproof.automata.dfa import DFA, explore
from sosproof.kernel.model.lengths import NO_N, Lengths
from sosproof.kernel.model.words import PLAYERS, Seat
from sosproof.runtime import limits

from .counterexamples import Counterexample, counterexamples
from .dfa_learner import StateTree
from .parts import Parts
from .safety_game import SafetyGame

END = ""  # in place of a cell's content, after the last cell
Transition = tuple[int, str]


class SparseGuess:
    """An automaton with just those transitions of a tree of states that the kept words take."""

    def __init__(self, contents: str, oracle: Callable[[str], bool]) -> None:
        self._contents, self._oracle, self._overruled = contents, oracle, set[str]()
        self._tree = StateTree(self.member)
        self._kept: list[str] = []
        self._taken: set[Transition] = set()
        self._is_stale = False  # whether the kept words may be misjudged, or take other transitions

    @property
    def states(self) -> int:
        return len(self._tree.names)

    def member(self, word: str) -> bool:
        return word not in self._overruled and self._oracle(word)

    def overrule(self, word: str) -> None:
        """The oracle was wrong to accept it. States that this answer told apart may stay apart."""
        self._overruled.add(word)
        self._kept, self._is_stale = [kept for kept in self._kept if kept != word], True

    def lacking(self, word: str) -> set[Transition]:
        """The transitions that the guess needs, to accept the word."""
        return set(zip(self._tree.path(word), [*word, END])) - self._taken

    def keep(self, word: str) -> None:
        if lacking := self.lacking(word):
            self._kept.append(word)
            self._taken |= lacking
            self._is_stale = True

    def forget(self) -> None:
        self._kept, self._taken = [], set()

    def correct(self, word: str) -> None:
        while self._tree.split(word):
            self._is_stale = True

    def automaton(self) -> DFA:
        """It accepts the kept words, and each ends in a state whose name the oracle accepts."""
        while self._is_stale:
            self._is_stale, self._taken = False, set()
            for word in self._kept:
                self.correct(word)
                self._taken |= self.lacking(word)

        def successors(state: int) -> list[int | None]:
            return [self._tree.after(state, x) if (state, x) in self._taken else None for x in self._contents]

        return explore(self._contents, 0, successors, lambda state: (state, END) in self._taken)


class SparseLearning:
    """Yields closed subsets of `base` that start on more and more of the n that `wanted` gives.

    The oracle judges a part. It may accept too much, and is overruled where no reply bears it out.
    """

    def __init__(
        self,
        safety: SafetyGame,
        oracle: Callable[[str], bool],
        base: DFA,
        parts: Parts,
        wanted: Callable[[], Mapping[Seat, Lengths]],
    ) -> None:
        self._safety, self._base, self._parts = safety, base, parts
        self._wanted, self._guess = wanted, SparseGuess(base.contents, oracle)
        self._refused = dict.fromkeys(PLAYERS, NO_N)  # the n at which the oracle gives a player no start

    def closed_sets(self, most_states: int) -> Iterator[DFA]:
        guess, forget_at = self._guess, float(limits.FIRST_FORGETTING)
        while guess.states <= most_states:
            # Many replies were kept for boards that have since been told apart from those that play reaches.
            if guess.states > forget_at:
                forget_at = limits.FORGETTING_GROWTH * guess.states
                guess.forget()
            boards = self._base & self._parts.all_in(guess.automaton())
            if unanswered := counterexamples(self._safety, boards, limits.SPARSE_COUNTEREXAMPLES):
                self._learn_from(unanswered)
                continue
            yield boards
            if not self._add_a_start(boards):
                return

    def _learn_from(self, unanswered: Sequence[Counterexample]) -> None:
        """Replies wait until no board is misjudged, since a split may make them needless."""
        states = self._guess.states
        for board, _ in unanswered:
            self._holds(board)
        if self._guess.states > states:
            return
        for board, moved in unanswered:
            cell = next(cell for cell, content in enumerate(board) if content != moved[cell])
            replies = sorted(self._safety.replies(moved), key=lambda reply: _reach(board, reply, cell))
            if not self._keep_one(replies):
                self._guess.overrule(max(self._parts.of(board), key=len))

    def _holds(self, board: str) -> bool:
        """Asks the oracle, and corrects the guess where it accepts too much."""
        for part in sorted(self._parts.of(board), key=len):
            if not self._guess.member(part):
                if not self._guess.lacking(part):
                    self._guess.correct(part)
                return False
        return True

    def _keep_one(self, boards: Sequence[str]) -> bool:
        """Of the boards that hold, the first that needs the fewest new transitions and has short parts."""

        def cost(board: str) -> tuple[int, int]:
            parts = self._parts.of(board)
            return sum(len(self._guess.lacking(part)) for part in parts), max(map(len, parts), default=0)

        for board in sorted(filter(self._base.__contains__, boards), key=cost):
            if self._holds(board):
                for part in self._parts.of(board):
                    self._guess.keep(part)
                return True
        return False

    def _add_a_start(self, boards: DFA) -> bool:
        """For the least n that is missed. A player who may lose on several boards will on longer ones too."""
        while True:
            missed = [
                (next(iter(lengths)), player)
                for player, wanted in self._wanted().items()
                if (lengths := wanted - self._safety.started(player, boards) - self._refused[player])
            ]
            if not missed:
                return False
            n, player = min(missed)
            if self._keep_one(self._safety.starts(player, n)):
                return True
            self._refused[player] |= Lengths.of([n])
            if len(list(self._refused[player])) >= limits.SURE_STARTS:
                self._refused[player] = self._safety.game.lengths


def _reach(board: str, reply: str, cell: int) -> int:
    """How far from the move in this cell the reply is."""
    return max(abs(other - cell) for other, content in enumerate(reply) if content != board[other])
