"""What a check found, as plain data."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from sosproof.kernel.core.claims import Proof
from sosproof.kernel.core.game import Game

HOLDS, REFUTED, UNKNOWN = "holds", "refuted", "unknown"


@dataclass(frozen=True)
class Step:
    """One move of a play. Boards are rows of S, O and E, parted by /."""

    move: str
    player: str  # first or second
    board: str  # after the move
    rule: str | None = None  # the text of the rule behind a move of the strategy
    source: str | None = None  # that rule's file and line
    candidates: tuple[str, ...] = ()  # all the moves that the rule allowed
    memory: tuple[tuple[str, str], ...] = ()  # as the rule saw it

    def to_json(self) -> dict[str, Any]:
        return {
            "move": self.move,
            "player": self.player,
            "board": self.board,
            "rule": self.rule,
            "source": self.source,
            "candidates": list(self.candidates),
            "memory": dict(self.memory),
        }


@dataclass(frozen=True)
class Play:
    """A board, the moves made from it, and what they show."""

    game: Game
    n: int
    start: str
    steps: tuple[Step, ...]
    reason: str
    kind: str  # loses, draws, no move, illegal move, breaks, too slow, board, value, induction, or play
    target_cells: tuple[tuple[int, int], ...] = ()  # (row, column), from 1, of a target spelled at the end

    @property
    def moves(self) -> tuple[str, ...]:
        return tuple(step.move for step in self.steps)

    def to_json(self) -> dict[str, Any]:
        return {
            "n": self.n,
            "moves": list(self.moves),
            "reason": self.reason,
            "kind": self.kind,
            "game": str(self.game),
            "start": self.start,
            "steps": [step.to_json() for step in self.steps],
        }


@dataclass(frozen=True)
class Listing:
    """A strategy's source text."""

    name: str
    text: str
    repairs: Listing | None = None  # the strategy that this one mends


@dataclass(frozen=True)
class Result:
    id: str
    title: str
    statement: str  # what the verdict is about, with its bound if it has one; it may have several lines
    verdict: str  # holds, refuted or unknown
    scope: str  # "all n" if every n of an unbounded statement is covered, or else the n that are
    covered: str = "no n"  # the same n, always spelled out
    method: str = ""
    seconds: float = 0.0
    expected: str = HOLDS
    reason: str = ""  # why the verdict is unknown
    counterexample: Play | None = None
    failed_induction: Play | None = None  # no real play need reach its board
    checks: tuple[str, ...] = ()  # what each engine confirmed
    uses: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    source: str = ""
    strategies: tuple[Listing, ...] = ()
    certificate: str | None = None  # the file, if one was written
    trusted: tuple[str, ...] = ()  # by that certificate; or z3 alone, which leaves none
    proof: Proof | None = field(default=None, repr=False, compare=False)

    @property
    def as_expected(self) -> bool:
        return self.verdict == self.expected

    def __bool__(self) -> bool:
        """Only `holds` is true, so that `if check(...)` cannot take unknown for a yes."""
        return self.verdict == HOLDS

    def to_json(self) -> dict[str, Any]:
        plain = [
            "id",
            "title",
            "statement",
            "verdict",
            "scope",
            "covered",
            "method",
            "expected",
            "reason",
            "certificate",
        ]
        lists = ["checks", "uses", "warnings", "notes", "trusted"]
        plays = {"counterexample": self.counterexample, "failed_induction": self.failed_induction}
        return (
            {name: getattr(self, name) for name in plain}
            | {"seconds": round(self.seconds, 3)}
            | {name: play and play.to_json() for name, play in plays.items()}
            | {name: list(getattr(self, name)) for name in lists}
        )


@dataclass(frozen=True)
class Report:
    """The results of one proof file, in its order. `report["theorem-4"]` finds one by its id."""

    title: str
    claims: tuple[Result, ...]

    def __getitem__(self, claim_id: str) -> Result:
        return {result.id: result for result in self.claims}[claim_id]

    def __iter__(self) -> Any:
        return iter(self.claims)

    def __bool__(self) -> bool:
        """Whether every verdict is the expected one."""
        return all(result.as_expected for result in self.claims)

    def to_json(self) -> dict[str, Any]:
        return {"claims": [result.to_json() for result in self.claims]}
