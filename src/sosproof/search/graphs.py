"""Proofs of values at one n: tables of replies for the kernel's rule "graph"."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from typing import Any

from sosproof.errors import InternalError, Invalid, OutOfReach
from sosproof.kernel.core.claims import Blocks, Outcomes, Proof
from sosproof.kernel.core.game import DRAW, PLAYERS, SECOND, Game
from sosproof.kernel.core.graph import endings, label, walk
from sosproof.kernel.core.lengths import Lengths
from sosproof.kernel.core.rules import Move, Position, Rules
from sosproof.kernel.logic.evaluate import rules_for
from sosproof.search.minimax import UNKNOWN, Minimax

Oracle = Callable[[Position], str]  # the exact value of a position whose game is not over


def prove_outcome(
    game: Game,
    n: int,
    depth: int | None = None,
    position: Position | str | None = None,
    oracle: Oracle | None = None,
) -> Proof:
    """The exact value. A position becomes the game's start. Raises OutOfReach if `depth` is too small."""
    search = _Search(game if position is None else _starting_at(game, n, position), n, depth, oracle)
    outcome = search.outcome()
    if outcome == UNKNOWN:
        raise OutOfReach(f"the game is not decided within {depth} moves")
    goals = [(player, "never loses") for player in PLAYERS] if outcome == DRAW else [(outcome, "wins")]
    claim = Outcomes.of(search.rules.game, Lengths.of([n]), outcome)
    return Proof(claim, True, "graph", [search.table(*goal) for goal in goals])


def prove_bound(
    game: Game, n: int, outcomes: Iterable[str], depth: int | None = None, oracle: Oracle | None = None
) -> Proof | None:
    """That the value is one of `outcomes`, such as ("draw", "second"); None if it is not, within `depth`."""
    allowed = set(outcomes)
    players = [player for player in PLAYERS if player in allowed]
    if DRAW in allowed:
        choices = [[(player, "never loses") for player in players or PLAYERS]]
    else:
        choices = [[(player, "wins")] for player in players]
    claim, search = Outcomes.of(game, Lengths.of([n]), *allowed), _Search(game, n, depth, oracle)
    for goals in choices:
        if all(search.meets(search.start, *goal) for goal in goals):
            return Proof(claim, True, "graph", [search.table(*goal) for goal in goals])
    return None


def prove_blocks(game: Game, n: int) -> Proof | None:
    """That the second player can keep every target off the board; None if that is not so."""
    search = _Search(game, n, None, None)
    if not search.meets(search.start, SECOND, "blocks"):
        return None
    return Proof(Blocks(game, Lengths.of([n])), True, "graph", [search.table(SECOND, "blocks")])


def _starting_at(game: Game, n: int, position: Position | str) -> Game:
    if not isinstance(position, str):
        letters = (position.s | position.o).bit_count()
        if (position.turn - letters) % 2 or (game.legal is not None and position.last is not None):
            raise Invalid("a certificate's start has no last move, and its count of letters says who moves")
        position = rules_for(game, n).show(position)
    return replace(game, size=n, start=position)


class _Search:
    def __init__(self, game: Game, n: int, depth: int | None, oracle: Oracle | None) -> None:
        self.rules: Rules = rules_for(game, n)
        self.start, self.depth, self.oracle = self.rules.start(), depth, oracle
        self.minimax = Minimax(self.rules, depth)

    def outcome(self) -> str:
        return self.rules.outcome(self.start) or (self.oracle or self.minimax.outcome)(self.start)

    def meets(self, position: Position, player: str, goal: str) -> bool:
        if self.oracle:
            return (self.rules.outcome(position) or self.oracle(position)) in endings(player, goal)
        left = self.depth and self.depth - (position.turn - self.start.turn)
        return self.minimax.forces(position, player, endings(player, goal), left)

    def table(self, player: str, goal: str) -> dict[str, Any]:
        rules = self.rules
        replies: dict[str, str] = {}
        reached: set[Hashable] = set()

        def reply(position: Position) -> Move:
            after = {move: rules.play(position, move) for move in rules.moves(position)}
            # A reply that returns to a position of the graph adds nothing to it.
            move = next((move for move in after if rules.essence(after[move]) in reached), None)
            move = move or next((move for move in after if self.meets(after[move], player, goal)), None)
            if move is None:
                raise Invalid(f"no move keeps the value on {rules.show(position)}")
            reached.add(rules.essence(after[move]))
            replies[label(rules, position)] = rules.name(move)
            return move

        try:
            walk(rules, player, goal, reply)
        except Invalid as error:
            raise InternalError(f"the search contradicts itself in {rules.game}: {error}") from error
        return {"n": rules.n, "player": player, "goal": goal, "replies": replies}
