"""Random games, formulas and strategies get the same answer from every engine.

SOSPROOF_FUZZ=20 runs twenty times as many examples.
"""

from unittest.mock import patch

import pytest
from generators import SCALE, Trees, games, letter_games, small_lengths, strategies
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from sosproof.engines.findings import BrokenInduction
from sosproof.engines.fixed import EXPLICIT, SAT, SMT, FixedCheck
from sosproof.engines.sat.guided import refute_problem
from sosproof.engines.smt.solver import SmtSolver
from sosproof.kernel.formulas import automata, narrowing
from sosproof.kernel.formulas import trees as t
from sosproof.kernel.formulas.circuit import Circuit
from sosproof.kernel.formulas.claims import Fact, Goal, Plays
from sosproof.kernel.formulas.evaluate import holds
from sosproof.kernel.formulas.exhaustive import refutes
from sosproof.kernel.formulas.grounding import Frame, SymbolicBoard
from sosproof.kernel.formulas.lrat import check_lrat
from sosproof.kernel.formulas.narrowing import NarrowingCompiler
from sosproof.kernel.formulas.nodes import LAST
from sosproof.kernel.formulas.problems import Problem
from sosproof.kernel.formulas.referee import Witness, positions
from sosproof.kernel.formulas.rules.symbolic import failing_lengths
from sosproof.kernel.formulas.strategy import Assertion
from sosproof.kernel.formulas.trees import TRUE
from sosproof.kernel.formulas.turns import BoardFormulas, Hints
from sosproof.kernel.formulas.view import View
from sosproof.kernel.model.lengths import ALL_N, Lengths
from sosproof.kernel.model.rules import Rules
from sosproof.kernel.model.words import Aim
from sosproof.proof.minimax_checks import agrees
from sosproof.runtime import limits
from sosproof.runtime.errors import OutOfReach

MOMENTS = st.sampled_from(["own", "opposing", "always"])


@pytest.fixture(autouse=True)
def small_automata(monkeypatch):
    """A random formula can have a huge automaton, which is skipped and not waited for."""
    monkeypatch.setattr(automata, "MAX_AUTOMATON_STATES", 8000)
    monkeypatch.setattr(narrowing, "EARLY_AUTOMATON_STATES", ())


def within_reach(build, *arguments):
    try:
        return build(*arguments)
    except OutOfReach as limit:
        assert "states" in str(limit) or "two distances" in str(limit) or "at once" in str(limit)
        reject()


def on_both_kinds(like_sos, letter_games):
    """Runs a test on so many games of each kind."""

    def decorate(test):
        @pytest.mark.parametrize("kind, count", [("like SOS", like_sos), ("letter games", letter_games)])
        def run(kind, count):
            settings(max_examples=count * SCALE)(given(data=st.data())(test))(kind)

        return run

    return decorate


def games_of(kind, regular=False, growth=True, scoring=True):
    return games(regular, growth) if kind == "like SOS" else letter_games(regular, growth, scoring)


def lengths_of(game, cells):
    return st.sampled_from(small_lengths(game, cells)[::-1])


def accepts(automaton, rules, position):
    state, contents = 1, rules.game.contents
    for cell in range(rules.n * rules.game.rows):
        symbol = contents.index(rules.content(position, cell))
        if LAST in automaton.variables and position.last == cell:
            symbol += len(contents)
        state = automaton.rows[state][symbol]
    return automaton.accepts[state]


@on_both_kinds(150, 80)
def test_circuits_and_automata_mean_what_the_evaluator_means_on_every_board(kind, data):
    regular = data.draw(st.booleans())
    game = data.draw(games_of(kind, regular, growth=False))
    formula = Trees(data.draw, game, regular=regular).formula(3)
    assert_same_meaning(game, data.draw(lengths_of(game, 4)), formula, regular)


@settings(max_examples=40 * SCALE)
@given(st.data())
def test_they_agree_on_the_notions_of_each_letter_game(data):
    """A random formula seldom depends on these, though they are where the games differ."""
    game = data.draw(letter_games(regular=True, rows=3))
    trees, here = Trees(data.draw, game), t.Var("c")
    notions = [t.Completes, t.Legal, t.Safe, t.Safe] + ([] if game.scores else [t.Wins, t.Wins])
    letter = t.Letter(trees.pick(*game.alphabet))
    notion = trees.pick(
        *(notion(letter, here) for notion in notions),
        t.After(letter, here, t.FirstToMove()),
        t.LosingPair(here, trees.pick(t.Shift(here, 1), t.Down(here, 1))),
    )
    assert_same_meaning(game, data.draw(lengths_of(game, 4)), t.CountMod("c", notion, 2, 1), regular=True)


def assert_same_meaning(game, n, formula, regular):
    fact, size = Fact(game, game.lengths, TRUE, formula), n * game.rows
    rules, boards, frame = Rules(game, n), BoardFormulas(fact, n), Frame(game, size)
    compiler = NarrowingCompiler(game)
    for position in positions(fact, rules, TRUE):
        node, expected = boards.formula(formula, position.turn), holds(formula, View(rules, position))
        masks = *position.letters, 0 if position.last is None else 1 << position.last
        *letters, last = ([1 if mask >> cell & 1 else -1 for cell in range(size)] for mask in masks)
        assert SymbolicBoard(frame, letters, {LAST: last}).holds(node) == (1 if expected else -1), position
        if regular:
            assert accepts(within_reach(compiler.automaton, node), rules, position) is expected, position


@on_both_kinds(40, 40)
def test_engines_agree_on_facts(kind, data):
    game = data.draw(games_of(kind, growth=False))
    trees, n = Trees(data.draw, game), data.draw(lengths_of(game, 5))
    fact = Fact(game, game.lengths, trees.formula(2), trees.formula(2))
    found = [FixedCheck(fact, Hints()).at(n, engine) for engine in (EXPLICIT, SAT, SMT)]
    assert len({witness is None for witness in found}) == 1
    assert all(refutes(fact, witness) for witness in found if witness)


@st.composite
def plays(draw, kind, regular=False):
    game = draw(games_of(kind, regular, scoring=False))
    strategy = draw(strategies(game, regular))
    plain = Trees(draw, game, regular=regular)
    start = plain.formula(1) if not game.grows and draw(st.integers(0, 4)) == 4 else None
    seat = draw(st.sampled_from(["mover", "waiter"] if start else ["first", "second"]))
    aim = draw(st.sampled_from([Aim.NEVER_LOSES, Aim.HAS_A_MOVE, Aim.WINS]))
    within = draw(st.integers(1, 3)) if game.grows or (aim == Aim.WINS and draw(st.booleans())) else None
    until = plain.formula(1) if draw(st.integers(0, 4)) == 4 else None
    keeps = (draw(assertions(game, strategy, regular)),) if draw(st.integers(0, 4)) == 4 else ()
    return Plays(game, game.lengths, strategy, (Goal(seat, aim, ALL_N),), start, until, within, keeps)


@st.composite
def assertions(draw, game, strategy, regular):
    names = [[memory.name for memory in kind] for kind in (strategy.cells, strategy.flags)]
    trees = Trees(draw, game, *names, regular=regular)
    return Assertion(t.Or((trees.formula(1), trees.formula(1))), draw(MOMENTS))


def answer(claim, n, engine, hints=None):
    try:
        return FixedCheck(claim, hints or Hints()).at(n, engine, induction=hints is not None)
    except OutOfReach as limit:
        assert claim.game.grows and "undecided" in str(limit)
        return "undecided"


@on_both_kinds(120, 50)
def test_engines_agree_on_strategies_and_on_the_length_of_a_refutation(kind, data):
    claim = data.draw(plays(kind))
    n = data.draw(lengths_of(claim.game, 1 if claim.game.grows else 4 if claim.start else 5))
    found = [answer(claim, n, engine) for engine in (EXPLICIT, SAT, SMT)]
    assert len({len(one.moves) if isinstance(one, Witness) else one for one in found}) == 1, found
    assert all(refutes(claim, one) for one in found if isinstance(one, Witness))
    assert found[0] is not None or agrees(claim, n) is not False


@on_both_kinds(120, 20)
def test_induction_fails_at_the_same_n_in_sat_and_in_automata_and_is_sound(kind, data):
    claim = data.draw(plays(kind, regular=True))
    hints = Hints(tuple(data.draw(st.lists(assertions(claim.game, claim.strategy, True), max_size=2))))
    lengths = Lengths.of(small_lengths(claim.game, 4))
    failing = within_reach(failing_lengths, claim.on(lengths), hints)
    for n in lengths:
        induction = answer(claim, n, SAT, hints)
        assert (induction is not None) == (n in failing), (n, induction)
        if not isinstance(induction, BrokenInduction):
            assert (answer(claim, n, EXPLICIT) is None) == (induction is None)


@on_both_kinds(40, 15)
def test_there_is_an_lrat_proof_just_if_sat_finds_nothing(kind, data):
    claim = data.draw(plays(kind))
    hints = Hints(tuple(data.draw(st.lists(assertions(claim.game, claim.strategy, False), max_size=2))))
    n = data.draw(lengths_of(claim.game, 1 if claim.game.grows else 4))
    inducts = data.draw(st.booleans())
    holds_there = answer(claim, n, SAT, hints if inducts else None) is None
    with patch.object(limits, "GUESSING_CELLS", 1):
        proof = refute_problem(Problem.of(claim, n, hints, inducts))
    assert (proof is not None) == holds_there
    if proof:
        check_lrat(Problem.of(claim, n, hints, inducts).cnf(), proof)


def test_a_z3_solver_knows_nothing_of_what_others_assumed():
    circuit = Circuit()
    gate = circuit.input()
    first, beside = SmtSolver(circuit), SmtSolver(circuit)
    first.assume(gate)
    assert not first.possible(-gate) and beside.possible(-gate)
    first.close()
    later = SmtSolver(circuit)
    assert later.possible(-gate) and later.possible(gate)
