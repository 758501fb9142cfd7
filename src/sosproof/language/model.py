"""What a source file declares."""

from __future__ import annotations

from dataclasses import dataclass, field

from sosproof.kernel.core.claims import Claim, Family
from sosproof.kernel.core.game import Game
from sosproof.kernel.logic.claims import Goal
from sosproof.kernel.logic.strategy import Assertion, Strategy

from .formulas import Definition, Resolver
from .source import Place


@dataclass(frozen=True)
class RuleText:
    text: str
    place: Place

    def __str__(self) -> str:
        return f"'{self.text}' ({self.place.file}:{self.place.line})"


@dataclass(frozen=True)
class Invariant:
    name: str
    assertion: Assertion


@dataclass(frozen=True)
class NamedStrategy:
    """A strategy as its author wrote it. `labels` has one entry for each rule of `strategy`."""

    name: str
    title: str
    game: Game
    strategy: Strategy
    goals: tuple[Goal, ...]
    within: int | None
    invariants: tuple[Invariant, ...]
    labels: tuple[RuleText, ...]
    text: str
    repairs: NamedStrategy | None = None
    follows: tuple[str, ...] = ()  # the texts of those whose rules it takes over, directly or not


@dataclass(frozen=True, eq=False)
class Theorem:
    name: str
    title: str
    claim: Claim | Family
    place: Place
    text: str
    methods: tuple[str, ...] = ()
    strategies: tuple[NamedStrategy, ...] = ()  # the claim's own, or those that the proof names
    invariants: tuple[Invariant, ...] = ()
    uses: tuple[Theorem, ...] = ()
    expected: str = "holds"
    bound: int | None = None
    notes: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return self.name.replace("_", "-")


@dataclass
class Declarations:
    games: dict[str, Game] = field(default_factory=dict)
    definitions: dict[str, Definition] = field(default_factory=dict)
    strategies: dict[str, tuple[NamedStrategy, Resolver]] = field(default_factory=dict)
    theorems: dict[str, Theorem] = field(default_factory=dict)

    def include(self, other: Declarations) -> None:
        self.games |= other.games
        self.definitions |= other.definitions
        self.strategies |= other.strategies
        self.theorems |= other.theorems
