"""What every part of one theorem's proof can draw on: its methods, its lemmas and the engines."""

from __future__ import annotations

from dataclasses import dataclass, replace

from sosproof.engines.fixed import EXPLICIT, SAT, SMT
from sosproof.kernel.core.claims import Claim, Family, Proof
from sosproof.kernel.core.lengths import Lengths
from sosproof.kernel.logic.claims import Fact, FormulaClaim, Plays, Values
from sosproof.language.model import NamedStrategy, Theorem

from .attempt import Effort, Log, Standing, objection, single, widened
from .bounded_proof import default_lengths
from .formula_claims import FormulaProof
from .unbounded_proof import AUTOMATA

SEARCH_DEPTH = 7  # on a growing board
_ENGINES = {"search": EXPLICIT, "unrolling": SAT, "sat": SAT, "smt": SMT, "automata": AUTOMATA}


def shared_lengths(claim: Claim, proofs: list[Proof]) -> Lengths:
    lengths = claim.lengths
    for proof in proofs:
        lengths &= single(proof.claim).lengths
    return lengths


@dataclass(frozen=True)
class Context:
    theorem: Theorem
    lemmas: tuple[Proof, ...]
    effort: Effort
    log: Log

    @property
    def methods(self) -> tuple[str, ...]:
        return self.theorem.methods

    @property
    def depth(self) -> int | None:
        return (self.theorem.bound or SEARCH_DEPTH) if single(self.theorem.claim).game.grows else None

    def quiet(self) -> Context:
        """For work that is neither cross-checked nor reported by itself."""
        return replace(self, effort=replace(self.effort, cross_check_cells=0), log=Log())

    def cited(self, kind: type, like: Claim, any_game: bool = False) -> list[Proof]:
        """The lemmas of a kind, with those about many targets taken at this claim's target."""
        found = []
        for lemma in self.lemmas:
            if isinstance(lemma.claim, Family) and len(like.game.targets) == 1:
                claim = lemma.claim.claim.about(like.game.targets[0])
                member = Proof(claim, True, "instance", None, (lemma,))
                lemma = lemma if objection(member) else member
            if isinstance(lemma.claim, kind) and (any_game or single(lemma.claim).game == like.game):
                found.append(lemma)
        return found

    def run_engines(self, claim: FormulaClaim, named: NamedStrategy | None) -> Standing:
        facts = self.cited(Fact, claim)
        lengths, gap = shared_lengths(claim, facts), ""
        if lengths != claim.lengths:
            gap = f"a lemma that it uses does not cover {claim.lengths - lengths}"
        if not lengths:
            return Standing(reason=gap)
        if not isinstance(claim, Plays | Fact) and not lengths.finite:
            lengths = default_lengths(claim.on(lengths), self.effort, EXPLICIT)
            needed = "'by strategy' or 'by cases'" if isinstance(claim, Values) else "a bound"
            gap = f"for endlessly many n, this claim needs {needed}"
        engine = next((_ENGINES[method] for method in self.methods if method in _ENGINES), None)
        induction = "induction" in self.methods if {"induction", "unrolling"} & {*self.methods} else None
        invariants = named.invariants + self.theorem.invariants if named else ()
        proof = FormulaProof(claim.on(lengths), self.effort, self.log, named, invariants, facts)
        standing = widened(proof.run(engine, induction), claim)
        return replace(standing, reason=standing.reason or gap)

    def run_strategy(self, claim: Plays, named: NamedStrategy) -> Standing:
        """A strategy as a step towards a value, which its failure leaves open."""
        # In such a proof, `search` means minimax.
        theorem = replace(self.theorem, methods=tuple(m for m in self.methods if m != "search"))
        standing = replace(self, theorem=theorem).run_engines(claim, named)
        if play := standing.counterexample:
            failure = f"{named.name} fails at n = {play.n} after {' '.join(play.moves) or 'no move'}"
            return Standing(reason=f"{failure}: {play.reason}")
        return replace(standing, method=f"strategy by {standing.method}")
