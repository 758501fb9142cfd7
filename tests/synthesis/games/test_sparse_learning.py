"""Learning only what a player's replies need, and the search that advises it."""

from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sosproof.kernel.model.game import Game
from sosproof.kernel.model.lengths import ALL_N, Lengths
from sosproof.kernel.model.words import Aim, Seat
from sosproof.kernel.theorem import verify
from sosproof.runtime import limits
from sosproof.runtime.errors import OutOfReach
from sosproof.synthesis.games.bounds.by_learning import sparse_draws
from sosproof.synthesis.games.bounds.pursuit import Pursuit
from sosproof.synthesis.games.ledger import Invariant
from sosproof.synthesis.games.local_play import Role
from sosproof.synthesis.games.methods import EFFORTS
from sosproof.synthesis.games.oracle import HopefulOracle
from sosproof.synthesis.games.parts import Parts
from sosproof.synthesis.games.safety_game import SafetyGame
from sosproof.synthesis.games.sparse_learning import SparseGuess, SparseLearning

BOARDS = ["".join(word) for n in range(1, 7) for word in product("ESO", repeat=n)]
targets = st.lists(st.text("SO", min_size=2, max_size=4), min_size=1, max_size=2).map(tuple)


def plain_oracle(safety, role):
    parts = Parts(safety.game.targets)

    def accepts(board):
        return board in safety.safe and all(map(holds, parts.of(board)))

    def has_a_move(board):
        return any(map(accepts, safety.after_a_move(board)))

    @cache
    def holds(part):
        if (role == Role.EITHER or part.count("E") % 2) and not has_a_move(part):
            return False
        safe_moves = filter(safety.safe.__contains__, safety.after_a_move(part))
        return all(accepts(moved) or has_a_move(moved) for moved in safe_moves)

    return accepts


@settings(max_examples=20)
@given(targets, st.sampled_from([Role.CLOSER, Role.EITHER]))
def test_the_search_by_near_replies_agrees_with_its_definition(words, role):
    safety = SafetyGame(Game(words), Aim.NEVER_LOSES)
    oracle, expected = HopefulOracle(safety, role).accepts, plain_oracle(safety, role)
    for board in [*BOARDS, "E" * 7]:
        assert oracle(board) == expected(board), board


def test_the_oracle_accepts_what_is_too_hard_until_its_budget_is_spent(monkeypatch):
    safety = SafetyGame(Game(("SOS",)), Aim.NEVER_LOSES)
    assert not HopefulOracle(safety, Role.EITHER).accepts("E" * 9)
    monkeypatch.setattr(limits, "NEAR_NODES_PER_BOARD", 1)
    monkeypatch.setattr(limits, "NEAR_NODES", 1)
    oracle = HopefulOracle(safety, Role.EITHER)
    assert oracle.accepts("E" * 9)
    with pytest.raises(OutOfReach):
        oracle.accepts("E" * 10)


def test_a_guess_has_only_the_transitions_of_its_kept_words():
    guess = SparseGuess("ESO", lambda word: "SS" not in word)
    guess.keep("ES")
    assert "SS" in guess.automaton() and "O" not in guess.automaton()
    guess.correct("SS")
    assert "ES" in guess.automaton() and "SS" not in guess.automaton()


def test_an_oracle_that_accepts_too_much_is_overruled():
    """This one accepts every safe board of SOS, which the first player wins on 7 cells."""
    safety = SafetyGame(Game(("SOS",)), Aim.NEVER_LOSES)
    oracle, wanted = safety.safe.__contains__, lambda: {Seat.SECOND: Lengths.of([5, 7])}
    *_, boards = SparseLearning(safety, oracle, safety.safe, Parts(("SOS",)), wanted).closed_sets(100)
    lengths = safety.started(Seat.SECOND, boards)
    assert 5 in lengths and 7 not in lengths
    verify(Invariant(safety, boards).proof(Seat.SECOND, lengths))


def after_sparse_learning(words, role):
    pursuit = Pursuit(Game(words))
    list(sparse_draws(pursuit, role, EFFORTS[0]))
    return pursuit.ledger


def test_ssso_with_sooo_is_a_draw():
    ledger = after_sparse_learning(("SSSO", "SOOO"), Role.EITHER)
    assert ledger.met(Aim.NEVER_LOSES, Seat.FIRST) == ledger.met(Aim.NEVER_LOSES, Seat.SECOND) == ALL_N


def test_in_sos_no_set_serves_a_player_who_loses():
    """The paper: the first player wins odd n >= 7, and the second even n >= 16."""
    ledger = after_sparse_learning(("SOS",), Role.EITHER)
    assert ledger.met(Aim.NEVER_LOSES, Seat.SECOND) & Lengths("", "10") == Lengths.of([1, 3, 5])
    assert ledger.met(Aim.NEVER_LOSES, Seat.FIRST) & Lengths("", "01") == Lengths.of(range(2, 15, 2))


def test_in_sos_the_closer_need_not_lose():
    ledger = after_sparse_learning(("SOS",), Role.CLOSER)
    assert Lengths("", "01") <= ledger.met(Aim.NEVER_LOSES, Seat.SECOND)
    assert Lengths("", "10") <= ledger.met(Aim.NEVER_LOSES, Seat.FIRST)
