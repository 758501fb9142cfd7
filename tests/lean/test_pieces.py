"""Which pieces of a certificate are small enough for Lean."""

from dataclasses import replace

import pytest
from kernel.examples import examples

from sosproof.lean.pieces import Pool, pieces_in
from sosproof.runtime import limits
from sosproof.runtime.errors import OutOfReach


def test_the_answered_boards_count_towards_the_size_of_a_closed_set(monkeypatch):
    def cover(proof):
        pool, (piece,) = Pool(), pieces_in(proof)
        pool.add(piece)
        return pool.cover(piece.game, piece.goal, piece.lengths)

    proof = examples()["positions, answered"]
    monkeypatch.setattr(limits, "LEAN_STATES", len(proof.evidence.boards.table))
    assert cover(replace(proof, evidence=replace(proof.evidence, answered=None)))
    with pytest.raises(OutOfReach, match="too many to build"):
        cover(proof)
