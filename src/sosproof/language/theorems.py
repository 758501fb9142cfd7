"""Reads a `theorem` block: its claim and its proof."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from sosproof.errors import Invalid
from sosproof.kernel.core.claims import (
    Blocks,
    Case,
    Claim,
    Equal,
    Family,
    Outcomes,
    SecondSuffices,
    Symmetric,
    Targets,
)
from sosproof.kernel.core.game import DRAW, FIRST, PLAYERS, SECOND, Game
from sosproof.kernel.core.lengths import ALL_N, NO_N, Lengths
from sosproof.kernel.logic.claims import HAS_A_MOVE, MOVER, VALUES, Example, Fact, Goal, Plays, Values
from sosproof.kernel.logic.strategy import ALWAYS
from sosproof.kernel.logic.trees import TRUE
from sosproof.notation import read_moves, read_targets

from .formulas import Definition, Resolver
from .model import NamedStrategy, Theorem
from .strategies import clause, read_assertion, read_invariant, read_lengths, read_seats
from .syntax import Syntax, words

_ENGINES = {"search", "unrolling", "induction", "automata", "smt"}
_METHODS: dict[type, set[str]] = {
    Outcomes: _ENGINES | {"strategy", "cases", "symmetry", "lemma 6", "blocking"},
    Blocks: _ENGINES | {"strategy"},
    Values: _ENGINES | {"strategy", "cases"},
    Equal: {"search", "symmetry", "cases"},
    Symmetric: {"symmetry"},
    SecondSuffices: {"lemma 6"},
    Plays: _ENGINES,
    Fact: _ENGINES,
    Example: {"search"},
}


def claim_of_goals(named: NamedStrategy, game: Game, goals: tuple[Goal, ...], **more: object) -> Plays:
    """The claim that the strategy meets these goals, wherever one of them applies."""
    if not goals:
        raise Invalid(f"'{named.name}' has no goal; add a line such as 'goal never loses as either player'")
    lengths = NO_N
    for goal in goals:
        lengths |= goal.lengths & game.lengths
    if not lengths:
        raise Invalid(f"no goal of '{named.name}' applies to these n")
    return Plays(game, lengths, named.strategy, goals, **{"within": named.within, **more})  # type: ignore[arg-type]


class TheoremReader:
    def __init__(
        self,
        resolver: Resolver,
        strategy_named: Callable[[Syntax], tuple[NamedStrategy, Resolver]],
        theorem_named: Callable[[Syntax], Theorem],
    ) -> None:
        self.resolver, self.strategy_named, self.theorem_named = resolver, strategy_named, theorem_named
        self.strategies: list[tuple[NamedStrategy, Resolver]] = []

    def read(self, syntax: Syntax) -> Theorem:
        name, title, family, statement, *trailers = syntax.children
        source = self.resolver.source
        with self.resolver.blaming(statement):
            claim: Claim = getattr(self, "_" + statement.data)(*statement.children)
        parts = {
            kind: [part for part in trailers if part.data == kind]
            for kind in ("methods", "using", "note", "invariant")
        }
        methods = tuple(self._method(method, claim) for part in parts["methods"] for method in part.children)
        if parts["invariant"] and len(self.strategies) != 1:
            raise source.error(
                parts["invariant"][0], "an invariant belongs to a proof about exactly one strategy"
            )
        invariants = (
            read_invariant(self._in_strategy(), self.strategies[0][0].strategy, p) for p in parts["invariant"]
        )
        bound = clause(self.resolver, trailers, "bound")
        limit = bound and int(bound.children[0])
        with self.resolver.blaming(bound or syntax):
            if bound and not claim.lengths & Lengths.where(lambda n: n <= limit, limit, 1):
                raise Invalid(f"the claim covers no n up to {limit}")
        return Theorem(
            name=str(name),
            title=" ".join((title or "").split()),
            claim=Family(self._targets(family, claim), claim) if family else claim,
            place=source.place(syntax),
            text=source.excerpt(syntax),
            methods=methods,
            strategies=tuple(strategy for strategy, _ in self.strategies),
            invariants=tuple(invariants),
            uses=tuple(
                self.theorem_named(used) for part in parts["using"] for used in part.children[0].children
            ),
            expected="refuted" if clause(self.resolver, trailers, "expect") else "holds",
            bound=limit,
            notes=tuple(" ".join(note.children[0].split()) for note in parts["note"]),
        )

    def _method(self, syntax: Syntax, claim: Claim) -> str:
        method, fitting = "strategy" if syntax.data == "by_strategy" else words(syntax), _METHODS[type(claim)]
        if method not in fitting | {"todo"}:
            raise self.resolver.source.error(
                syntax, f"'{method}' cannot prove this claim; write one of: {', '.join(sorted(fitting))}"
            )
        if method == "strategy":
            self.strategies.append(self.strategy_named(syntax.children[0]))
            with self.resolver.blaming(syntax):
                named = self.strategies[-1][0]
                named.strategy.check(claim.game)
                if isinstance(claim, Outcomes):
                    claim_of_goals(named, claim.game, named.goals)
        return method

    def _targets(self, syntax: Syntax, claim: Claim) -> Targets:
        size, containing = syntax.children
        numbers = [int(number) for number in size.children] if size else [1]
        with self.resolver.blaming(syntax):
            factors = read_targets(containing.children[0]) if containing else ("",)
            if len(factors) > 1 or isinstance(claim, Equal):
                raise Invalid("a range of targets has one factor, and replaces the targets of one game")
            return Targets(numbers[0], numbers[-1] if size and size.data == "size" else None, factors[0])

    def _in_strategy(self) -> Resolver:
        """This file's names, and over them the strategy's memory and definitions."""
        seen = self.strategies[0][1].names
        # Only a definition inside a strategy knows its game; the others are those of the strategy's file.
        own = {name: it for name, it in seen.items() if not isinstance(it, Definition) or it.home.game}
        return replace(self.resolver, names=seen | self.resolver.names | own)

    def _about(self, name: Syntax, for_n: Syntax) -> tuple[Game, Lengths]:
        game = self.resolver.game_named(name)
        self.resolver = replace(self.resolver, game=game)
        return game, game.lengths if for_n is None else read_lengths(self.resolver, for_n) & game.lengths

    def _draw(self, name: Syntax, for_n: Syntax) -> Claim:
        return Outcomes.of(*self._about(name, for_n), DRAW)

    def _outcomes(self, name: Syntax, *cases: Syntax) -> Claim:
        game, covered, read = self.resolver.game_named(name), NO_N, []
        for outcome, where in (case.children for case in cases):
            lengths = (
                ALL_N - covered if where and where.data == "otherwise" else read_lengths(self.resolver, where)
            )
            subject, text = str(outcome.children[0]), words(outcome)
            if subject == "it":
                outcomes: tuple[str, ...] = (FIRST, SECOND) if "not" in text else (DRAW,)
            else:
                outcomes = (DRAW, subject) if "not" in text else (subject,)
            read.append(Case(lengths, outcomes))
            covered |= lengths
        return Outcomes(game, covered & game.lengths, tuple(read))

    def _blockable(self, name: Syntax, for_n: Syntax) -> Claim:
        return Blocks(*self._about(name, for_n))

    def _symmetric(self, name: Syntax, for_n: Syntax) -> Claim:
        return Symmetric(*self._about(name, for_n))

    def _suffices(self, name: Syntax, for_n: Syntax) -> Claim:
        return SecondSuffices(*self._about(name, for_n))

    def _equal(self, name: Syntax, other: Syntax, for_n: Syntax) -> Claim:
        return Equal(*self._about(name, for_n), self.resolver.game_named(other))

    def _fact(self, name: Syntax, premise: Syntax, conclusion: Syntax, for_n: Syntax) -> Claim:
        about = self._about(name, for_n)
        return Fact(
            *about, self.resolver.finished(premise) if premise else TRUE, self.resolver.finished(conclusion)
        )

    def _values(self, name: Syntax, premise: Syntax, value: Syntax, for_n: Syntax) -> Claim:
        about = self._about(name, for_n)
        outcomes = next(key for key, text in VALUES.items() if text.replace("the ", "") == words(value))
        return Values(*about, self.resolver.finished(premise), outcomes)

    def _example(self, name: Syntax, moves: Syntax, conclusion: Syntax, for_n: Syntax) -> Claim:
        about = self._about(name, for_n)
        return Example(*about, tuple(read_moves(moves)), self.resolver.finished(conclusion))

    def _plays(self, name: Syntax, game_name: Syntax, *parts: Syntax) -> Claim:
        self.strategies.append(self.strategy_named(name))
        named = self.strategies[0][0]
        game = self.resolver.game_named(game_name) if game_name else named.game
        self.resolver = replace(self.resolver, game=game)
        aim, own_goal, seat, for_n, start, until, within = (
            clause(self.resolver, parts, kind)
            for kind in ("aim", "own_goal", "seat", "for_n", "from_where", "until", "within")
        )
        lengths, seats = read_lengths(self.resolver, for_n), seat and read_seats(seat)
        wanted = words(aim) if aim else HAS_A_MOVE
        if start and not own_goal:
            goals = [Goal(player, wanted, lengths) for player in seats or (MOVER,)]
        elif own_goal or (not aim and not seat and named.goals):
            own = (goal for goal in named.goals if not seats or goal.seat in seats)
            goals = [
                Goal(goal.seat, goal.aim if own_goal else wanted, goal.lengths & lengths) for goal in own
            ]
        else:
            players = seats or tuple(dict.fromkeys(goal.seat for goal in named.goals)) or PLAYERS
            goals = [Goal(player, wanted, lengths) for player in players]
        kept = (part.children for part in parts if part.data == "keeps")
        return claim_of_goals(
            named,
            game,
            tuple(goals),
            start=start and self.resolver.finished(start.children[0]),
            until=until and self.resolver.finished(until.children[0]),
            within=int(within.children[0]) if within else named.within if own_goal or game.grows else None,
            keeps=tuple(
                read_assertion(self._in_strategy(), named.strategy, f, moment, ALWAYS) for f, moment in kept
            ),
        )
