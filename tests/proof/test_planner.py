"""The planner: which engine gets a turn, what it says of a claim that stays open, and whom it believes."""

from dataclasses import dataclass, field, replace
from math import inf

import pytest
from kernel.examples import SOS, span

import sosproof
from sosproof.engines import each_n
from sosproof.engines.protocol import Proved, Question, Refuted, Stuck
from sosproof.engines.regular.engine import Automata
from sosproof.kernel.formulas import lowering
from sosproof.kernel.formulas.claims import Fact
from sosproof.kernel.formulas.referee import Witness
from sosproof.kernel.formulas.rules.concrete import BySearch
from sosproof.kernel.formulas.rules.symbolic import ByAutomata
from sosproof.kernel.formulas.trees import TRUE
from sosproof.kernel.model.lengths import Lengths
from sosproof.proof import agreement
from sosproof.proof.planner import Plan
from sosproof.proof.schedules import Turn, every
from sosproof.runtime import limits, workers
from sosproof.runtime.errors import InternalError, OutOfReach

QUESTION = Question(Fact(SOS, Lengths.of(range(1, 7)), TRUE, TRUE))


@dataclass(frozen=True)
class Scripted:
    """Gives these answers. A function among them is called, and may raise or never end."""

    name: str
    answers: tuple
    asked: list = field(default_factory=list, compare=False)

    def supports(self, question):
        return True

    def run(self, question, lengths):
        self.asked.append(str(lengths))
        for answer in self.answers:
            yield answer() if callable(answer) else answer


def proves(*lengths):
    return Proved(Lengths.of(lengths), BySearch(), "script")


def refutes(n):
    return Refuted(Witness(n), "script")


def forever():
    while True:
        pass


def too_large():
    raise OutOfReach("it is too large")


def followed(*engines, seconds=0.05):
    return Plan(QUESTION).follow([Turn(engine, every, seconds) for engine in engines])


def test_an_engine_that_never_ends_loses_its_turn_but_not_what_it_showed():
    slow, quick = Scripted("slow", (proves(1, 2), forever)), Scripted("quick", (proves(3, 4, 5, 6),))
    plan = followed(slow, quick)
    assert not plan.open and quick.asked == ["n = 3..6"]
    assert str(plan.records[slow]) == "showed n = 1..2, and was stopped after 0.05 s, with n = 3 next"


def test_no_engine_runs_once_the_claim_is_settled():
    idle = Scripted("idle", ())
    assert not followed(Scripted("all", (proves(*range(1, 7)),)), idle).open and not idle.asked


def test_an_engine_that_gave_up_gets_no_second_turn():
    large, stuck = Scripted("large", (too_large,)), Scripted("stuck", (Stuck(span(1), "it cannot"),))
    plan = followed(large, stuck, large, stuck)
    assert (len(large.asked), len(stuck.asked), plan.open) == (1, 1, QUESTION.claim.lengths)
    assert [str(record) for record in plan.records.values()] == [
        "stopped, as it is too large",
        "stopped, as it cannot",
    ]


def test_after_a_refutation_only_a_smaller_one_is_sought_and_not_for_ever():
    second, endless = Scripted("second", (refutes(3),)), Scripted("endless", (forever,))
    turns = [Turn(Scripted("first", (refutes(5),)), every), Turn(second, every, 1), Turn(endless, every, inf)]
    plan = Plan(QUESTION).follow(turns)
    assert (plan.refutation.witness.n, second.asked, endless.asked) == (3, ["n = 1..4"], [])


def test_a_proof_and_a_refutation_at_one_n_are_a_loud_error():
    with pytest.raises(InternalError, match="disagree"):
        followed(Scripted("yes", (proves(3),)), Scripted("no", (refutes(3),)))


OLYMPIAD = """
define far(c) = c > 4 and c < n - 3 and (c > last + 3 or c < last - 3)
strategy s for sos:
  goal wins as second player for even n >= 14
  memory cell mine = 1
  win if possible
"""
FIXED_SIDE = f"""{OLYMPIAD}
  else play S at any c where far(c) if letters = 1 then mine := last
  else play S at mine + 3 if letters = 3 and mine > last
  else play S at mine - 3 if letters = 3 and mine < last
  else play any letter l at any c where safe(l at c)
"""
ONLY_SAFE = OLYMPIAD + "  else play any letter l at any c where safe(l at c)"


def final_board(play):
    board = ["E"] * play.n
    for move in play.moves:
        assert board[int(move[1:]) - 1] == "E" and "SOS" not in "".join(board)
        board[int(move[1:]) - 1] = move[0]
    return "".join(board)


def test_one_large_n_is_answered_from_the_proof_for_all_n():
    result = sosproof.check("losing_pair", 2000)
    assert (result.verdict, result.scope, result.method) == ("holds", "n = 2000", "automata")


def test_a_short_loss_is_stretched_to_a_long_board():
    play = sosproof.check(FIXED_SIDE, 2000).counterexample
    assert play.n == 2000 and "SOS" in final_board(play) and len(play.moves) % 2 == 1


def test_a_long_board_is_played_to_its_end_where_only_that_refutes():
    result = sosproof.check(ONLY_SAFE, 300)
    assert len(result.counterexample.moves) == 300 and "SOS" not in final_board(result.counterexample)
    assert result.warnings == ("a shorter play may refute the claim at n = 300",)


def test_explicit_search_gets_its_turn_where_sat_is_slow():
    text = """game g: board 4 by 4 target SSSS read along rows, columns, diagonals legal if letter = S
    strategy mirror for g:
      goal wins as second player
      win if possible
      else play S at any c where column(c) = column(last) and row(c) + row(last) = 5"""
    result = sosproof.check(text)
    assert result and result.method == "explicit search"


def test_a_cross_check_that_runs_out_of_time_costs_no_proof(monkeypatch):
    monkeypatch.setattr(agreement, "_search_small_boards", lambda *_: forever())
    (result,) = sosproof.prove(
        "lemma it: in sos every board where SOS occurs satisfies spelled\n#", timeout=4
    )
    assert result and result.checks[-1] == "further cross-checks: timed out after 4 s"


def test_slow_claims_on_every_core_cost_no_other_its_verdict(monkeypatch):
    monkeypatch.setattr(workers, "cores", lambda: 1)
    monkeypatch.setattr(limits, "SLOW_JOB_SECONDS", 0.1)
    text = "lemma slow: sos_2xn is a draw for n = 30 by search\nlemma quick: sos is a draw for n = 2"
    assert [result.verdict for result in sosproof.prove(text, timeout=4)] == ["unknown", "holds"]


def test_a_limit_that_one_claim_meets_is_not_held_against_the_next(monkeypatch, no_cross_checks):
    monkeypatch.setattr(workers, "cores", lambda: 1)
    monkeypatch.setattr(lowering, "MAX_LOWERED_CELLS", 5000)
    cases = " + ".join(f"(column(last) mod {modulus})" for modulus in (9, 10, 11, 12))
    claim = "rightmost_s meets its goal by automata"
    text = f"lemma heavy: {claim} invariant: last = none or {cases} + column(last) >= 0\nlemma light: {claim}"
    heavy, light = sosproof.prove(text)
    assert "too large" in heavy.reason + "".join(heavy.attempts + heavy.warnings) and light


def test_a_game_of_one_size_and_a_lemma_about_others_abort_nothing():
    text = """game started: target SSSO start "SSSE"
    lemma blocked: sss is blockable for n <= 5 by search
    theorem it: started is a draw by blocking using blocked"""
    assert [result.verdict for result in sosproof.prove(text)] == ["holds", "refuted"]


def test_unknown_says_how_far_each_engine_came():
    (result,) = sosproof.prove("lemma it: in sos every board satisfies empty(middle) or filled(middle)\n#")
    assert (result.verdict, result.scope) == ("unknown", "n = 1..17")
    assert result.attempts[0] == "SAT showed n = 1..17"
    assert result.attempts[1].startswith("automata stopped, as") and "regular fragment" in result.attempts[1]


def test_a_counterexample_above_open_lengths_is_not_called_the_smallest():
    text = """lemma won: losing_pair meets its goal for even n
    theorem it: sos is a draw for even n by cases using won"""
    result = sosproof.prove(text)["it"]
    assert result.counterexample.n == 16
    assert "may not be the smallest, since the claim is open for n = 2, 4" in result.warnings[0]


def test_a_long_chain_of_lemmas_is_proved(no_cross_checks):
    claim = "in sos every board satisfies n = 1 for n = 1"
    chain = "".join(f"lemma l{k}: {claim} by automata using l{k - 1}\n" for k in range(1, 300))
    assert sosproof.prove(f"lemma l0: {claim}\n{chain}")["l299"].verdict == "holds"


# Engines that lie

FALSE_LEMMA = "lemma it: in sos every board satisfies n != 23\n"


@pytest.fixture
def lying_automata(monkeypatch):
    def run(self, question, lengths):
        yield Proved(question.claim.lengths, ByAutomata(()), "automata")

    monkeypatch.setattr(Automata, "run", run)


def test_the_kernel_catches_a_lie_that_no_cross_check_reaches(lying_automata):
    with pytest.raises(InternalError, match="the kernel rejects"):
        sosproof.prove(FALSE_LEMMA + "#")


def test_a_lie_about_one_claim_costs_no_other_its_verdict(lying_automata, sosproof, tmp_path):
    path = tmp_path / "proof.sos"
    path.write_text(
        FALSE_LEMMA + "lemma other: sos is a draw for n = 3\nlemma user: sos is symmetric using it"
    )
    run = sosproof("prove", path, "--json")
    assert run.code == 4 and [claim["verdict"] for claim in run.json["claims"]] == [
        "unknown",
        "holds",
        "unknown",
    ]


def test_lying_search_is_caught_by_prove_and_named_by_check(monkeypatch):
    monkeypatch.setattr(each_n, "search", lambda *_: None)
    with pytest.raises(InternalError, match="the kernel rejects"):
        sosproof.prove("lemma it: domino_as_printed meets its goal for n = 4 by search\n#")
    result = sosproof.check("domino_as_printed", 4, engine="explicit")
    assert result.rests_on == "explicit search, not checked by the kernel"


def test_an_invented_counterexample_is_not_believed(monkeypatch):
    honest = each_n.search

    def search(claim, n, trace):
        witness = honest(claim, n, trace)
        return witness and replace(witness, moves=witness.moves[:1])

    monkeypatch.setattr(each_n, "search", search)
    with pytest.raises(InternalError, match="does not refute"):
        sosproof.check("domino_as_printed", 4, engine="explicit")


def test_every_verdict_of_prove_says_what_it_rests_on():
    text = """lemma a: in sos every board where SOE occurs satisfies brink by smt
    lemma b: in sos every board where SOES occurs satisfies brink using a
    lemma c: domino_as_printed meets its goal
    lemma d: domino meets its goal for n = 9 by unrolling"""
    rests_on = [result.rests_on for result in sosproof.prove(text)]
    assert rests_on == ["z3 alone", "z3 alone", "the kernel", "the kernel"]
