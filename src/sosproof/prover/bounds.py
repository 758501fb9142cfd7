"""The bound that a proof states, or that its method implies."""

from __future__ import annotations

from dataclasses import replace
from itertools import islice

from sosproof.engines.fixed import EXPLICIT
from sosproof.kernel.core.claims import Blocks, Claim, Equal, Family, Outcomes
from sosproof.kernel.core.lengths import Lengths
from sosproof.kernel.logic.claims import Fact, FormulaClaim
from sosproof.language.model import Theorem

from .attempt import Effort, single, small, up_to
from .bounded_proof import default_lengths

SEARCH_CELLS = 12  # how far `by search` solves a game


def shortest_members(family: Family) -> Family:
    """A finite family as it is, or the first three lengths of an endless one."""
    targets = family.targets
    return replace(family, targets=replace(targets, longest=targets.longest or min(targets.least + 2, 64)))


def _bound(theorem: Theorem, claim: Claim, effort: Effort) -> Lengths:
    methods, first = set(theorem.methods), Lengths.of(islice(claim.lengths, 1))
    if theorem.bound and not claim.game.grows:
        return claim.lengths & up_to(theorem.bound)
    if claim.lengths.finite:
        return claim.lengths
    if isinstance(claim, Outcomes | Equal | Blocks) and methods == {"search"} and not theorem.uses:
        return small(claim, SEARCH_CELLS) or first
    if isinstance(claim, FormulaClaim) and "search" in methods:
        return default_lengths(claim, effort, EXPLICIT)
    if "unrolling" in methods or ("smt" in methods and not isinstance(claim, Fact)):
        return (
            default_lengths(claim, effort)
            if isinstance(claim, FormulaClaim)
            else small(claim, effort.cells) or first
        )
    return claim.lengths


def bounded_claim(theorem: Theorem, effort: Effort) -> Claim | Family:
    """The claim that the verdict will be about."""
    claim, whole = theorem.claim, single(theorem.claim)
    bounded: Claim = whole.on(_bound(theorem, whole, effort))
    if not isinstance(claim, Family):
        return bounded
    return claim if bounded == whole else shortest_members(Family(claim.targets, bounded))
