"""Small valid proofs of every core kind, and the truth of a core claim according to minimax."""

import json
from dataclasses import dataclass, replace
from functools import cache

from sosproof.engines import compose
from sosproof.engines.search.graphs import prove_blocks, prove_bound, prove_outcome, refute_blocks
from sosproof.engines.search.minimax import Minimax
from sosproof.engines.search.sums import prove_by_parts
from sosproof.kernel.formulas import trees as t
from sosproof.kernel.formulas.legality import LegalIf
from sosproof.kernel.formulas.trees import Formula
from sosproof.kernel.model.claims import Blocks, Equal, Family, Outcomes, Symmetric
from sosproof.kernel.model.data import Data
from sosproof.kernel.model.derivation import Derivation, Evidence
from sosproof.kernel.model.game import Game
from sosproof.kernel.model.lengths import ALL_N, Lengths
from sosproof.kernel.model.rules import Rules
from sosproof.kernel.model.targets import Targets
from sosproof.kernel.model.words import Seat
from sosproof.kernel.theorem import rule_named
from sosproof.kernel.values.dfa import pre_image
from sosproof.kernel.values.lemma_6 import first_cannot_lose
from sosproof.kernel.values.symmetry import images

SOS, SSS = Game(("SOS",)), Game(("SSS",))
OTHER_LETTER = t.Not(t.SameLetter(t.CHOSEN, t.LetterAt(t.LAST)))
# Cells pair up from the left, and every pair is empty or holds an O.
DOMINOES = [[1, 2, 3, True], [0, 4, 0, True], [4, 4, 0, True], [0, 0, 0, True], [4, 4, 4, False]]


def game(targets, **options):
    if isinstance(options.get("legal"), Formula):
        options["legal"] = LegalIf(options["legal"])
    return Game(tuple(targets.split("-")), **options)


def evidence(rule, stored=None):
    """From the data that a certificate would hold."""
    return rule_named(rule).read(Data(json.loads(json.dumps(stored)), "evidence"))


@dataclass(frozen=True)
class Forged(Evidence):
    """Writes any rule's name and any data into a certificate."""

    name: str
    stored: object = None

    @property
    def rule(self):
        return self.name

    def check(self, step):
        """It would accept anything, so the kernel must never ask it."""

    def write(self):
        return self.stored


def span(first, last=None):
    return Lengths.of(range(first, (last or first) + 1))


@cache
def value(game, n):
    rules = Rules(game, n)
    return Minimax(rules, 5 if game.grows else None).outcome(rules.start())


@cache
def blockable(game, n):
    rules = Rules(game, n)
    return Minimax(rules).forces(rules.start(), Seat.SECOND, ("draw",))


def truth(claim, longest=7):
    """Whether the claim is true as far as n = `longest`, and for targets of up to 5 letters."""
    if isinstance(claim, Family):
        return all(truth(claim.single.about(word), min(longest, 6)) for word in claim.targets.words("SO", 5))
    return all(_true_at(claim, n) for n in range(1, longest // claim.game.rows + 1) if n in claim.lengths)


def _true_at(claim, n):
    if isinstance(claim, Blocks):
        return blockable(claim.game, n)
    if isinstance(claim, Equal):
        return value(claim.game, n) == value(claim.other, n)
    if isinstance(claim, Symmetric):
        return len({value(image, n) for image in images(claim.game)}) == 1
    return any(n in case.lengths and value(claim.game, n) in case.outcomes for case in claim.cases)


def values(game, last):
    return compose.combined(prove_outcome(game, n) for n in range(1, last + 1))


def blocks(word, last):
    steps = [prove_blocks(game(word), n) for n in range(1, last + 1)]
    return compose.by_cases(Blocks(game(word), span(1, last)), steps)


def long_targets(last):
    family = Family(Targets(4), Outcomes.of(SOS, span(1, last), "draw"))
    blocked = [blocks(word, last) for word in ("SSS", "SOSO", "SSOS", "SSOOS")]
    return compose.by_targets(family, [*blocked, values(game("SOOS"), last), values(game("SSOO"), last)])


def by_rotation(chosen, n, *outcomes):
    premises = tuple(prove_outcome(replace(chosen, start=f"{letter}E*"), n) for letter in chosen.alphabet)
    return Derivation(Outcomes.of(chosen, span(n), *outcomes), True, evidence("rotation"), premises)


def draw_from_second_half(half):
    """A draw at each n such that the second player need not lose at n and at n - 1."""
    safe = ALL_N - half.claim.allowing("first")
    drawn = Outcomes.of(half.claim.game, safe & first_cannot_lose(safe), "draw")
    return compose.by_cases(drawn, [half, compose.by_lemma_6(half)])


@cache
def examples():
    dominoes = Derivation(Blocks(SSS, ALL_N), True, evidence("positions", DOMINOES))
    answered = replace(dominoes.evidence, answered=pre_image(dominoes.evidence.boards))
    ring = prove_outcome(game("SOS", board="ring"), 3)
    refuted = compose.by_cases(Outcomes.of(ring.claim.game, span(2, 4), "draw"), [ring], holds=False)
    pairs = [prove_outcome(game(word), 3) for word in ("SSO-SOO", "SSO-OSS")]
    return {
        "win": prove_outcome(SOS, 7),
        "draw": prove_outcome(SOS, 4),
        "misere": prove_outcome(game("SO", misere=True), 6),
        "grid": prove_outcome(game("SS", board="grid", rows=2, directions=("rows", "columns")), 2),
        "start": prove_outcome(SOS, 6, position="SEESEE"),
        "growing": prove_outcome(game("SS-OO", grows=("column",)), 1, depth=4),
        "restricted": prove_outcome(game("SOS", legal=OTHER_LETTER, stuck="loses"), 4),
        "cases": values(game("SS"), 4),
        "refutation": refuted,
        "forcing": refute_blocks(game("SO"), 3),
        "unequal": compose.by_cases(Equal(pairs[0].claim.game, span(3), pairs[1].claim.game), pairs, False),
        "mirror": compose.for_image(game("OOS"), prove_outcome(game("SOO"), 4)),
        "equal": compose.by_symmetry(Equal(game("SSO-SO"), ALL_N, game("OSS-OS"))),
        "symmetric": compose.by_symmetry(Family(Targets(), Symmetric(SOS, ALL_N))),
        "lemma-6": compose.by_lemma_6(prove_bound(SOS, 4, ("draw", "second"))),
        "rotation": by_rotation(game("SOOS", board="ring"), 4, "second"),
        "positions": dominoes,
        "positions, answered": replace(dominoes, evidence=answered),
        "blockable": draw_from_second_half(compose.by_blocking(game("OSSS"), dominoes)),
        "containing": compose.by_targets(
            Family(Targets(containing="SSS"), Outcomes.of(SOS, ALL_N, "draw")), [dominoes]
        ),
        "refuted-family": compose.by_targets(Family(Targets(3, 4), refuted.claim), [refuted], holds=False),
        "parts, a win": prove_by_parts(Rules(SOS, 7)),
        "parts, a draw": prove_by_parts(Rules(SOS, 6)),
        "parts, misere": prove_by_parts(Rules(game("SO", misere=True), 6)),
        "parts, a start": prove_by_parts(Rules(game("SOS", start="SE*"), 5)),
        "alternated": compose.for_image(game("SSS-OOO"), prove_outcome(game("SOS-OSO"), 3)),
        "alternated, equal": compose.by_symmetry(
            Equal(game("SSS-OOO", board="ring"), span(4), game("SOS-OSO", board="ring"))
        ),
    }
