"""One turn of a claim's game and strategy, as formulas. Circuits and automata are both built from these."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import NamedTuple

from ..limits import CACHED_CLAIMS
from ..model.errors import OutOfReach
from ..model.game import EMPTY, STRETCH
from ..model.words import PLAYERS, Aim, Outcome, Seat, Stuck
from . import trees as t
from .claims import Fact, FormulaClaim, Goal, Plays
from .lowering import Lowering
from .nodes import (
    HERE,
    LAST,
    NO,
    YES,
    Node,
    both,
    either,
    every,
    exists_at,
    in_state,
    is_set,
    linear,
    negate,
    some,
)
from .places import Place, Scope
from .strategy import Assertion, Assignment, Moment, Pick, Rule

_HERE = Place(HERE)
_IS_EMPTY = t.Pattern(EMPTY, t.Var("c"))


@dataclass(frozen=True)
class Hints:
    """Help for a proof. An induction proves its invariants itself; the lemmas are proved elsewhere."""

    invariants: tuple[Assertion, ...] = ()
    lemmas: tuple[Fact, ...] = ()


class Update(NamedTuple):
    variable: str  # of the state
    where: Node  # at which position HERE it will be


@dataclass(frozen=True)
class Option:
    """One way to take a turn: `letter` at any cell HERE that meets `where`, and then the updates."""

    letter: str
    where: Node
    updates: tuple[Update, ...] = ()


@dataclass(frozen=True)
class Transition:
    """What may happen in a game that is not over."""

    passes: Node  # if so, nothing else happens
    before: tuple[Update, ...]
    options: tuple[Option, ...]
    fault: Node  # no move, or an illegal one


class Opening(NamedTuple):
    """How a play may begin."""

    turn: int
    own: bool  # the strategy moves first

    @property
    def waiting(self) -> int:
        """The parity of the turns at which the strategy waits."""
        return (self.turn + 1) % 2 if self.own else self.turn % 2


class _Firing(NamedTuple):
    """One rule, given that no earlier one has fired."""

    fires: Node
    illegal: Node
    where: dict[str, Node]  # for each letter, the cells HERE where the rule may write it


def _depends_on_n(claim: FormulaClaim) -> bool:
    return bool(claim.game.grows) or claim.mentions(t.Optimal)


class BoardFormulas:
    """The formulas of a claim about boards."""

    def __init__(self, claim: FormulaClaim, n: int | None, horizon: int = 0) -> None:
        self.game, self.lowering = (
            claim.game,
            Lowering(claim.game, n if _depends_on_n(claim) else None, horizon),
        )
        self.movers = (0, 1) if claim.sees_mover else (0,)
        self._formula = cache(lambda tree, turn: self.lowering.formula(tree, Scope(turn)))

    def _stage(self, turn: int) -> int:
        """An early turn that has the same formulas."""
        return turn if self.game.grows else turn % 2

    def formula(self, tree: t.Formula, turn: int) -> Node:
        return self._formula(tree, self._stage(turn))

    def last_is_filled(self) -> Node:
        return either(negate(is_set(LAST)), self.formula(t.Pattern("X", t.LAST), 0))

    def counterexample(self, fact: Fact, turn: int) -> Node:
        return self.formula(t.And((fact.premise, t.Not(fact.conclusion))), turn)

    def lemmas(self, hints: Hints, turn: int) -> Node:
        return every(negate(self.counterexample(lemma, turn)) for lemma in hints.lemmas)


def _letters_of(start: str) -> Iterator[t.Formula]:
    """Each letter of a start position, at its distance from the left or the right end."""
    for row, line in enumerate(start.split("/"), 1):
        left, _, right = line.partition(STRETCH)
        columns: list[t.NumberTerm] = [t.Int(1 + k) for k in range(len(left))]
        columns += [t.Minus(t.N, t.Int(k)) for k in reversed(range(len(right)))]
        for content, column in zip(left + right, columns):
            if content != EMPTY:
                yield t.holding(content, t.At(t.Int(row), column))


class Turns(BoardFormulas):
    """The formulas of a claim about plays. `own` says that the strategy is to move."""

    def __init__(self, claim: Plays, n: int | None) -> None:
        if claim.game.scores:
            raise OutOfReach("a board does not show the score, so only search follows a scoring game")
        self.claim, self.alphabet = claim, claim.game.alphabet
        self.first_turn = claim.game.turns_before(claim.game.start)
        # `safe` looks one move ahead, or two where a reply may win without a target.
        look_ahead = 1 if claim.game.like_sos else 2
        super().__init__(claim, n, self.first_turn + (claim.within or 0) + look_ahead)
        self._transitions = cache(self._transition)
        self._stuck = cache(lambda turn: self.lowering.stuck(Scope(turn)) if self.game.may_get_stuck else NO)

    # The beginning

    def openings(self, goal: Goal) -> list[Opening]:
        if self.claim.start is not None:
            return [Opening(turn, own=goal.seat == Seat.MOVER) for turn in self.movers]
        return [Opening(self.first_turn, own=goal.seat == PLAYERS[self.first_turn % 2])]

    def start(self, turn: int) -> Node:
        if self.claim.start is not None:
            return both(self.formula(self.claim.start, turn), negate(self.over(turn)))
        if not self.game.start:
            return self.formula(t.Every("c", _IS_EMPTY), turn)
        letters = list(_letters_of(self.game.start))
        no_more = t.Not(t.CountAtLeast("c", t.Not(_IS_EMPTY), len(letters) + 1))
        return self.formula(t.And((*letters, no_more)), turn)

    def initial_memory(self, turn: int) -> tuple[Update, ...]:
        return self._updates(self.claim.strategy.cells + self.claim.strategy.flags, turn)

    # The end

    def _full(self, turn: int) -> Node:
        return negate(self.formula(t.Some("c", _IS_EMPTY), turn))

    def _halted(self, turn: int) -> Node:
        """Empty cells remain, but the rule for a stuck player ends the game."""
        if self.game.stuck == Stuck.ANYWHERE:
            return NO
        also = self._stuck(self._stage(turn + 1)) if self.game.stuck == Stuck.PASSES else YES
        return both(negate(self._full(turn)), self._stuck(self._stage(turn)), also)

    def over(self, turn: int) -> Node:
        return either(self.formula(t.Spelled(), turn), self._full(turn), self._halted(turn))

    def faults(self, turn: int, own: bool, moment: Moment, aim: Aim) -> list[Node]:
        game, scope, spelled = self.game, Scope(self._stage(turn)), self.formula(t.Spelled(), turn)
        lost = (scope.mover.other if own else scope.mover).wins
        without_a_move = {
            False: both(negate(spelled), self._halted(turn)),
            True: both(negate(spelled), self._full(turn)),
        }

        def by_targets(outcome: Outcome) -> Node:
            return self.lowering.by_targets(
                lambda seat: self.lowering.spelled(scope, game.targets_for(seat, scope.mover.other)), outcome
            )

        def otherwise(*outcomes: Outcome) -> list[Node]:
            ends = without_a_move.items()
            return [node for full, node in ends if game.without_a_move(scope.mover, full=full) in outcomes]

        faults = []
        if aim != Aim.HAS_A_MOVE:
            faults.append(either(by_targets(lost), *otherwise(lost)))
        if aim == Aim.WINS:
            decided = [spelled, *otherwise(Outcome.FIRST, Outcome.SECOND)]
            faults.append(either(both(self.over(turn), *map(negate, decided)), by_targets(Outcome.DRAW)))
        return faults + [negate(kept) for kept in self.asserted(self.claim.keeps, turn, moment)]

    def ends(self, turn: int, moment: Moment) -> Node:
        if self.claim.until and moment == Moment.OWN:
            return either(self.over(turn), self.formula(self.claim.until, turn))
        return self.over(turn)

    def asserted(self, assertions: tuple[Assertion, ...], turn: int, moment: Moment) -> list[Node]:
        return [
            self.formula(assertion.formula, turn) for assertion in assertions if assertion.applies(moment)
        ]

    # A move

    def transition(self, turn: int, own: bool) -> Transition:
        return self._transitions(self._stage(turn), own)

    def _transition(self, turn: int, own: bool) -> Transition:
        scope, strategy = Scope(turn), self.claim.strategy
        passes = self._stuck(turn) if self.game.stuck == Stuck.PASSES else NO
        if not own:
            legal = (Option(letter, self.lowering.legal(letter, _HERE, scope)) for letter in self.alphabet)
            return Transition(passes, (), tuple(legal), NO)
        # Options that differ only in where they apply are one option.
        places: dict[tuple[str, tuple[Update, ...]], list[Node]] = {}
        faults, reached = [], YES
        for rule in strategy.rules:
            firing = self._named(rule, rule.cell, scope) if rule.cell else self._picked(rule, scope)
            updates = self._updates(rule.updates, turn + 1)
            for letter in self.alphabet:
                if (where := both(reached, firing.where[letter])) is not NO:
                    places.setdefault((letter, updates), []).append(where)
            faults.append(both(reached, firing.illegal))
            reached = both(reached, negate(firing.fires))
        options = (Option(letter, some(wheres), updates) for (letter, updates), wheres in places.items())
        return Transition(
            passes, self._updates(strategy.before, turn), tuple(options), either(*faults, reached)
        )

    def _writes(self, rule: Rule, letter: str, scope: Scope) -> Node:
        wanted = YES if rule.letter is None else self.lowering.is_letter(rule.letter, scope, letter)
        if wanted is NO:
            return NO
        return both(wanted, self.lowering.formula(rule.condition, replace(scope, chosen=letter)))

    def _picked(self, rule: Rule, scope: Scope) -> _Firing:
        def candidate(letter: str, at: Place) -> Node:
            named = scope.naming(str(rule.variable), at)
            return both(self.lowering.legal(letter, at, scope), self._writes(rule, letter, named))

        def possible(at: Place) -> Node:
            return some(candidate(letter, at) for letter in self.alphabet)

        picked = YES
        if rule.pick != Pick.ANY:
            picked = self.lowering.outermost(_HERE, scope, possible, leftmost=rule.pick == Pick.LEFTMOST)
        where = {letter: both(candidate(letter, _HERE), picked) for letter in self.alphabet}
        return _Firing(exists_at(HERE, possible(_HERE)), NO, where)

    def _named(self, rule: Rule, cell: t.CellTerm, scope: Scope) -> _Firing:
        lowering, alphabet = self.lowering, self.alphabet

        def legal(letter: str) -> Node:
            return lowering.cell(cell, scope, lambda at: lowering.legal(letter, at, scope))

        writes = {letter: self._writes(rule, letter, scope) for letter in alphabet}
        illegal = some(both(writes[letter], negate(legal(letter))) for letter in alphabet)
        if rule.letter is not None:
            no_letter = negate(some(lowering.is_letter(rule.letter, scope, letter) for letter in alphabet))
            applies = some(
                lowering.formula(rule.condition, replace(scope, chosen=letter)) for letter in alphabet
            )
            illegal = either(illegal, both(no_letter, applies))
        here = lowering.cell(cell, scope, lambda at: at.meets(_HERE))
        where = {
            letter: both(writes[letter], here, lowering.legal(letter, _HERE, scope)) for letter in alphabet
        }
        return _Firing(either(*writes.values(), illegal), illegal, where)

    def _updates(self, updates: tuple[Assignment, ...], turn: int) -> tuple[Update, ...]:
        return tuple(Update(in_state(update.name), self._stored(update.value, turn)) for update in updates)

    def _stored(self, value: t.Tree, turn: int) -> Node:
        if isinstance(value, t.Formula):  # a set flag sits on the first cell
            return both(self.formula(value, turn), linear("=", {HERE: 1}, 0, 0))
        if isinstance(value, t.CellTerm):
            there = self.lowering.cell(value, Scope(turn), lambda at: at.meets(_HERE))
            return both(there, self.lowering.on_board(_HERE, Scope(turn)))
        raise TypeError(f"{value} cannot be kept in memory")


def formulas_of(claim: Plays | Fact, n: int | None) -> BoardFormulas:
    """`Turns` for a claim about plays. All engines share them, and most claims have the same at every n."""
    return _formulas_of(claim, n if _depends_on_n(claim) else None)


def forget_formulas() -> None:
    """For a process that takes up another proof, on which the last one's limits must not count."""
    _formulas_of.cache_clear()


@lru_cache(maxsize=CACHED_CLAIMS)
def _formulas_of(claim: Plays | Fact, n: int | None) -> BoardFormulas:
    return Turns(claim, n) if isinstance(claim, Plays) else BoardFormulas(claim, n)
