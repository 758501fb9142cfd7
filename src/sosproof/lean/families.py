"""Splits a family of targets into the words that settle all around them, and the members that are left.

For four letters or more, SSS, SOSO, SSOS, SSOOS and their images can be blocked. Any long word contains one
of them, and only SSOO, SOOS and their images need proofs of their own.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from sosproof.automata.border import from_kernel
from sosproof.automata.dfa import DFA
from sosproof.automata.images import behind
from sosproof.engines.symmetries import Copy, copied, copies
from sosproof.kernel.model.claims import Blocks
from sosproof.kernel.model.derivation import Derivation, steps
from sosproof.kernel.model.game import Game
from sosproof.kernel.model.lengths import NO_N, Lengths, union
from sosproof.kernel.model.targets import Targets
from sosproof.kernel.model.words import Outcome, Seat
from sosproof.kernel.values.endings import spelled
from sosproof.kernel.values.lemma_6 import first_cannot_lose
from sosproof.kernel.values.possible import on_a_plain_line
from sosproof.runtime import limits
from sosproof.runtime.errors import OutOfReach

from .games import Goal
from .pieces import ClosedSet, Piece, Pool
from .statements import Statement


@dataclass(frozen=True)
class Split:
    settled: list[str]
    members: list[str]
    grown: list[str]  # the members, and the shorter words that grew into them


class BlockedWords:
    """The words that a certificate shows each player to keep off a line, and for which n."""

    def __init__(self, proof: Derivation, game: Game, pool: Pool) -> None:
        self._game, self._pool = game, pool
        self._lengths: dict[str, Lengths] = defaultdict(lambda: NO_N)
        if not on_a_plain_line(game):
            return
        facts = [step.claim for step in steps(proof) if step.holds and isinstance(step.claim, Blocks)]
        for fact in dict.fromkeys(facts):
            if on_a_plain_line(fact.game) and fact.game.alphabet == game.alphabet:
                self._learn(fact)

    def game_of(self, word: str) -> Game:
        return Game((word,), alphabet=self._game.alphabet)

    def _learn(self, fact: Blocks) -> None:
        second = Goal.of(Seat.SECOND, Outcome.DRAW)
        sets = [it for it in self._pool.of(fact.game) if isinstance(it, ClosedSet) and it.goal == second]
        for copy in copies(fact.game):
            for word in copy.game.targets:
                self._lengths[word] |= fact.lengths
                for piece in sets:
                    boards = partial(_unspelled, piece, copy)
                    self._add_for_both(replace(piece, game=self.game_of(word), boards=boards), word)

    def _add_for_both(self, piece: ClosedSet, word: str) -> None:
        """As in Lemma 6, the first player opens with a letter that does not begin the word."""
        self._pool.add(piece)
        for opening in self._game.alphabet.replace(word[0], "")[:1]:
            goal, lengths = Goal.of(Seat.FIRST, Outcome.DRAW), first_cannot_lose(piece.lengths)
            self._pool.add(
                replace(piece, goal=goal, lengths=lengths, boards=lambda: behind(opening, piece.boards()))
            )

    def _within(self, part: str, goal: Goal) -> Iterator[tuple[str, Lengths]]:
        for word, lengths in self._lengths.items():
            if word in part and Outcome.DRAW in goal.good:
                if goal.player == Seat.SECOND:
                    yield word, lengths
                elif len(self._game.alphabet) > 1:
                    yield word, first_cannot_lose(lengths)

    def settles(self, part: str, statement: Statement) -> bool:
        return all(
            case.lengths <= union(lengths for _, lengths in self._within(part, goal))
            for case in statement.cases
            for goal in case.finding.goals
        )

    def cover(self, part: str, goal: Goal, lengths: Lengths) -> list[Piece]:
        pieces = []
        for word, known in self._within(part, goal):
            pieces += self._pool.cover(
                self.game_of(word), Goal.of(goal.player, Outcome.DRAW), lengths & known
            )
            lengths -= known
        return pieces

    def split(self, statement: Statement, targets: Targets) -> Split:
        """Grows words a letter at either end, as the kernel's rule "targets" does."""
        settled: list[str] = []
        grown: list[str] = []
        words = [targets.containing]
        while words and len(words[0]) <= (targets.longest or len(words[0])):
            longer = set()
            for word in words:
                if any(part in word for part in settled):
                    continue
                if self.settles(word, statement):
                    settled.append(word)
                    continue
                grown.append(word)
                for letter in self._game.alphabet:
                    longer |= {word + letter, letter + word}
            if len(grown) > limits.LEAN_TARGETS:
                raise OutOfReach(
                    f"it needs a list of more than {limits.LEAN_TARGETS} targets, too many to build"
                )
            words = sorted(longer)
        return Split(settled, [word for word in grown if word in targets], grown)


def _unspelled(piece: ClosedSet, copy: Copy) -> DFA:
    return copied(piece.boards() - from_kernel(piece.game.contents, spelled(piece.game)), copy)


def share_with_images(game: Game, pool: Pool) -> None:
    """A family's certificate proves one of the symmetric members, and Lean wants each."""
    for copy in copies(game)[1:]:
        for piece in list(pool.of(copy.game)):
            if isinstance(piece, ClosedSet) and copy.game != game:
                # Each of these symmetries is its own inverse.
                pool.add(replace(piece, game=game, boards=partial(_image, piece, copy)))


def _image(piece: ClosedSet, copy: Copy) -> DFA:
    return copied(piece.boards(), copy)
