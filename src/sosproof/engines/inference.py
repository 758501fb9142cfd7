"""Looks for an invariant that proves a strategy for every n."""

from __future__ import annotations

from sosproof.kernel.logic.checks import failing_lengths
from sosproof.kernel.logic.claims import Plays
from sosproof.kernel.logic.strategy import Assertion
from sosproof.kernel.logic.turns import Hints


def infer_invariants(claim: Plays, hints: Hints) -> tuple[Assertion, ...] | None:
    """Invariants, in place of those in `hints`, whose obligations fail for at most a few small n."""
    guess = (Assertion(("not", ("brink",))),)
    return None if failing_lengths(claim, Hints(guess, hints.lemmas)) else guess
