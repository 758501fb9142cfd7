"""Writes a discovery as a file in the language, for `sosproof prove`."""

import textwrap
from collections.abc import Iterable, Iterator
from contextlib import suppress

from sosproof.kernel.model.game import Game
from sosproof.kernel.model.lengths import union
from sosproof.markup import render
from sosproof.results.explanations import Illustration
from sosproof.runtime import limits
from sosproof.runtime.errors import Invalid, OutOfReach
from sosproof.synthesis.games.ledger import Bound

from .findings import Findings
from .phrases import claim_text, game_block, game_name
from .steps import is_searched, tactic_of
from .strategy_text import blocking_strategy, strategies


def script(found: Findings) -> str:
    """The game, its strategies, and the proof of the discovery's statement."""
    if found.proof is None:
        raise OutOfReach("nothing was proved, so there is no proof to write")
    if found.explanation and found.explanation.proof:
        return found.explanation.proof
    require_writable(found.game)
    argued = [step for step in found.steps if not is_searched(step)]
    lemmas = {step: f"step_{number}" for number, step in enumerate(argued, 1)}
    lemmas |= dict.fromkeys(filter(is_searched, found.steps), "small_boards")
    searched = union(step.claim.lengths for step in found.steps if is_searched(step))
    too_large = [step for step in argued if _is_too_large(step)]
    written = {
        "strategies": strategies([step for step in found.steps if step not in too_large]),
        "too_large": too_large,
        "tables": [
            line for table in _tables(too_large) for line in _wrapped(f"The winner keeps to {table}.")
        ],
        "argued": argued,
        "lemmas": lemmas,
        "searched": searched,
    }
    phrases = {"name": game_name, "block": game_block, "claim": claim_text, "tactic_of": tactic_of}
    blocker = found.blocking and blocking_strategy(found.blocking)
    notes = list(_comments(found.illustration)) if found.illustration else []
    return render(__name__, "proof.sos", found=found, blocker=blocker, notes=notes, **written, **phrases)


def _is_too_large(step: Bound) -> bool:
    """Among nim sums, a move leads to far more sets of states than in a learned automaton of that size."""
    kept = step.invariant
    return bool(kept and kept.table and len(kept.boards.table) > limits.TABLE_SET_STATES)


def _tables(steps: Iterable[Bound]) -> list[str]:
    return list(dict.fromkeys(str(step.invariant) for step in steps))


def require_writable(game: Game) -> None:
    """The file must be about this very game, so its lines are read back."""
    from sosproof.language.modules import Module

    if game.legal:
        raise OutOfReach("a game with restricted moves can be proved 'by search' or 'by discover' as it is")
    with suppress(Invalid):
        if Module(game_block(game)).own.games[game_name(game)].game == game:
            return
    raise OutOfReach(f"the language has no way to write {game}")


def _comments(illustration: Illustration) -> Iterator[str]:
    play = f"{illustration.play_heading} {' '.join(illustration.play.moves)}."
    for text in f"{illustration.NOTE}.", *illustration.remarks, play, illustration.caption:
        yield from _wrapped(text)
    yield from (f"  {' '.join(row)}" for row in illustration.picture.rows)


def _wrapped(comment: str) -> list[str]:
    return textwrap.wrap(comment, limits.SCREEN_COLUMNS - len("# "))
