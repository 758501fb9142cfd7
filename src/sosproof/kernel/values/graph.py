"""The rule "graph": a table of replies, tried against every legal opposing move."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from ..limits import CACHED_TABLES
from ..model.claims import Blocks, Outcomes
from ..model.data import Data, Json
from ..model.derivation import Derivation, Evidence
from ..model.errors import Invalid, require
from ..model.game import Game
from ..model.lengths import Lengths
from ..model.positions import Move, Position
from ..model.rules import Rules
from ..model.words import OUTCOMES, PLAYERS, Aim, Outcome, Seat
from .possible import conclude, possible_after


@dataclass(frozen=True)
class Table:
    n: int
    player: Seat
    goal: Aim
    replies: Mapping[str, str]  # a move for each position's `label`


@dataclass(frozen=True)
class ByGraph(Evidence):
    rule = "graph"
    trusts = ()

    tables: tuple[Table, ...]

    def check(self, step: Derivation) -> None:
        claim = step.claim
        if not isinstance(claim, Outcomes | Blocks) or step.premises:
            raise Invalid("a graph shows outcomes or blocking, from no premises")
        for table in self.tables:
            require(table.n in claim.lengths, "a table is for an n outside the claim")
            _follow(claim.game, table.n, table.player, table.goal, frozenset(table.replies.items()))
        if isinstance(claim, Blocks):
            self._conclude_blocking(claim, step.holds)
            return
        possible = possible_after([])
        for table in self.tables:
            require(table.goal != Aim.FORCES, "forcing a target says nothing of the value")
            # To block is to be sure of a draw; the player may still have a win.
            for outcome in set(OUTCOMES) - {table.player.wins, *endings(table.player, table.goal)}:
                possible[outcome] -= Lengths.of([table.n])
        conclude(claim, step.holds, possible)

    def _conclude_blocking(self, claim: Blocks, holds: bool) -> None:
        require(claim.game.plain, "blocking is about a plain game")
        wanted = (Seat.SECOND, Aim.BLOCKS) if holds else (Seat.FIRST, Aim.FORCES)
        shown = Lengths.of(table.n for table in self.tables if (table.player, table.goal) == wanted)
        if holds:
            require(claim.lengths <= shown, f"no table for {claim.lengths - shown}")
        else:
            require(shown, "no table lets the first player force a target")

    @classmethod
    def read(cls, data: Data) -> ByGraph:
        return cls(tuple(map(_read_table, data.items())))

    def write(self) -> Json:
        return [
            {"n": it.n, "player": it.player, "goal": it.goal, "replies": it.replies} for it in self.tables
        ]


def _read_table(data: Data) -> Table:
    table = data.fields("n", "player", "goal", "replies")
    replies = table["replies"].of(dict)
    require(all(type(move) is str for move in replies.values()), "a reply is the name of a move")
    return Table(table["n"].of(int), table["player"].word(Seat), table["goal"].word(Aim), replies)


def endings(player: Seat, goal: Aim) -> tuple[Outcome, ...]:
    """The ways in which a play may end if the player is to meet the goal."""
    require(player in PLAYERS and goal != Aim.HAS_A_MOVE, "a table needs a player and an ending")
    if goal == Aim.WINS:
        return (player.wins,)
    if goal == Aim.NEVER_LOSES:
        return player.wins, Outcome.DRAW
    if goal == Aim.FORCES:  # in a plain game only a target decides
        return Outcome.FIRST, Outcome.SECOND
    return (Outcome.DRAW,)


def label(rules: Rules, position: Position) -> str:
    """A position's name in a table. A letter that can no longer be part of a target reads "-"."""
    name = rules.show(position, spent=rules.spent(position))
    if rules.game.legal:
        name += f" {position.turn} {position.last}"
    return f"{name} {position.lead}" if rules.game.scores else name


def walk(rules: Rules, player: Seat, goal: Aim, reply: Callable[[Position], Move]) -> None:
    """Raises Invalid unless every play from the start, with these replies, meets the goal."""
    allowed = endings(player, goal)
    may_win = player.wins in allowed
    stack, seen = [rules.start()], set[Hashable]()
    while stack:
        position = stack.pop()
        ours = position.mover == player
        if ours and may_win and rules.wins_at_once(position):
            continue
        essence = rules.essence(position)
        if essence in seen:
            continue
        seen.add(essence)
        ended = rules.outcome(position)
        if ended is None:
            moves = [reply(position)] if ours else rules.moves(position)
            stack += [rules.play(position, move) for move in moves]
        elif ended not in allowed:
            raise Invalid(f"the {player} player misses the goal {goal!r} on {rules.show(position)}")


@lru_cache(maxsize=CACHED_TABLES)
def _follow(game: Game, n: int, player: Seat, goal: Aim, entries: frozenset[tuple[str, str]]) -> None:
    """Certificates that share a lemma share this work."""
    rules, replies = Rules(game, n), dict(entries)

    def reply(position: Position) -> Move:
        name = label(rules, position)
        require(name in replies, f"the {player} player has no reply on {name}")
        return rules.named(position, replies[name])

    walk(rules, player, goal, reply)
