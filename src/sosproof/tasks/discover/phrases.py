"""Games, conditions on n and claims, as the language writes them."""

from sosproof.kernel.model.claims import OUTCOME_WORDS, Outcomes
from sosproof.kernel.model.game import Game
from sosproof.kernel.model.lengths import ALL_N, Lengths, in_runs
from sosproof.synthesis.games.factors import PARITIES

from .game_lines import game_lines


def game_name(game: Game) -> str:
    return "_".join(["found", *(game.targets or ["game"])]).lower()[:60]


def game_block(game: Game) -> str:
    return "\n  ".join([f"game {game_name(game)}:", *game_lines(game)])


def _progression(first: int, period: int) -> str:
    """The condition for n = first, first + period, and so on."""
    bound = f"n >= {first}" if first > period else "n"
    if period == 1:
        return "all n" if first == 1 else bound
    if period == 2:
        return f"{PARITIES[first % 2]} {bound}"
    return f"(n >= {first} and n mod {period} = {first % period})"


def condition(lengths: Lengths) -> str:
    period = len(lengths.cycle)
    early, firsts = lengths.split(period)
    if len(firsts) > 2:
        settled, residues = len(lengths.head), in_runs(sorted(first % period for first in firsts))
        tail = f"n mod {period} in {{{residues}}}"
        tails = [f"(n > {settled} and {tail})" if settled else tail]
    else:
        tails = [_progression(first, period) for first in firsts]
    listed = in_runs(early)
    few = f"n = {listed}" if listed.isdigit() else f"n in {{{listed}}}"
    return " or ".join([few, *tails] if listed else tails)


def claim_text(claim: Outcomes, within: Lengths = ALL_N) -> str:
    cases = [(case.outcomes, case.lengths & claim.lengths & within) for case in claim.cases]
    words = [f"{OUTCOME_WORDS[outcomes]} for {condition(lengths)}" for outcomes, lengths in cases if lengths]
    return f"in {game_name(claim.game)} " + ",\n    ".join(words)
