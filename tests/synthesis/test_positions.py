"""The kernel's rule "positions" and its automata, against the plain rules."""

from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sosproof.kernel.formulas import trees as t
from sosproof.kernel.formulas.legality import LegalIf
from sosproof.kernel.model.claims import Blocks, Case, Equal, Family, Outcomes
from sosproof.kernel.model.data import Data
from sosproof.kernel.model.derivation import Derivation
from sosproof.kernel.model.game import Game
from sosproof.kernel.model.lengths import ALL_N, Lengths
from sosproof.kernel.model.rules import Rules
from sosproof.kernel.model.targets import Targets
from sosproof.kernel.values import dfa as words
from sosproof.kernel.values.closed_sets import ByClosedSet
from sosproof.kernel.values.dfa import combine, explore, pre_image, within_pre_image
from sosproof.kernel.values.endings import spelled, starting_in
from sosproof.runtime.errors import Invalid, OutOfReach

BOARDS = [{}, {"board": "ring"}, {"board": "grid", "rows": 2}]
targets = st.lists(st.text("SO", min_size=1, max_size=4), min_size=1, max_size=2).map(tuple)
games = st.builds(
    lambda words, board, misere: Game(words, misere=misere, **board),
    targets,
    st.sampled_from(BOARDS),
    st.booleans(),
)


def member(automaton, word):
    state = 0
    for letter in word:
        state = automaton.table[state]["ESO".index(letter)]
    return automaton.accepts[state]


def listing(boards):
    prefixes = {board[:i] for board in boards for i in range(len(board) + 1)}
    return explore("", lambda w: [w + x if w + x in prefixes else "#" for x in "ESO"], boards.__contains__)


def avoiding(*factors):
    return explore(
        "",
        lambda w: ["#" if w == "#" or (w + x).endswith(factors) else (w + x)[-3:] for x in "ESO"],
        lambda w: w != "#",
    )


def check(claim, automaton, answered=None, **changes):
    evidence = ByClosedSet(automaton, answered)
    evidence.check(replace(Derivation(claim, True, evidence), **changes))


def position(rules, word):
    return rules.read("/".join(word[row :: rules.game.rows] for row in range(rules.game.rows)))


def values(game, n):
    """Minimax over every board: 1, 0 or -1 for the player who has just moved."""
    rules, value = Rules(game, n), {}
    for word in sorted(map("".join, product("ESO", repeat=n * game.rows)), key=lambda w: w.count("E")):
        if rules.spelled(position(rules, word)):
            value[word] = -1 if game.misere else 1
        else:
            later = [word[:i] + x + word[i + 1 :] for i, old in enumerate(word) if old == "E" for x in "SO"]
            value[word] = -max((value[w] for w in later), default=0)
    return value


@given(games)
def test_targets_and_brinks_agree_with_the_rules(game):
    over = spelled(game)
    brink = pre_image(over)
    for n in range(1, 6 // game.rows + 1):
        rules = Rules(game, n)
        for word in map("".join, product("ESO", repeat=n * game.rows)):
            board = position(rules, word)
            assert member(over, word) == rules.spelled(board)
            assert member(over, word) or member(brink, word) == any(rules.completions(board))


@given(games, st.integers(1, 6))
def test_exactly_the_true_claims_have_a_set(game, cells):
    n = max(cells // game.rows, 1)
    value = values(game, n)
    start = value["E" * n * game.rows]
    sets = [listing({w for w in value if value[w] >= least}) for least in (1, 0, -1)]
    rules = Rules(game, n)
    going_on = [w for w in value if "E" in w and not rules.spelled(position(rules, w))]
    answered = [listing({w for w in going_on if -value[w] >= least}) for least in (1, 0, -1)]
    for outcomes, true in [
        (["first"], start < 0),
        (["second"], start > 0),
        (["first", "draw"], start <= 0),
        (["second", "draw"], start >= 0),
    ]:
        claim = Outcomes.of(game, Lengths.of([n]), *outcomes)
        if true:
            check(claim, sets[len(outcomes) - 1])
            check(claim, sets[len(outcomes) - 1], answered[len(outcomes) - 1])
        for automaton, replied in [] if true else [*product(sets, [None]), *zip(sets, answered)]:
            with pytest.raises(Invalid):
                check(claim, automaton, replied)


@st.composite
def automata(draw):
    size = draw(st.integers(1, 5))
    rows = st.tuples(*[st.integers(0, size - 1)] * 3)
    return words.DFA(draw(st.tuples(*[rows] * size)), draw(st.tuples(*[st.booleans()] * size)))


@given(automata(), automata(), st.sampled_from([(1,), (2,), (1, 2)]), st.text("ESO", max_size=7))
def test_a_set_is_within_a_pre_image_just_if_each_board_has_a_move(boards, target, written, word):
    whole = pre_image(target, written)
    outside = combine(lambda inside, has_a_move: inside and not has_a_move, boards, whole)
    assert within_pre_image(boards, target, written) == (not any(outside.accepts))
    # However much else is right, one board without a move is noticed.
    moved = [word[:i] + "ESO"[x] + word[i + 1 :] for i, old in enumerate(word) if old == "E" for x in written]
    one_more = combine(lambda *inside: any(inside), whole, listing({word}))
    assert within_pre_image(one_more, target, written) == any(member(target, board) for board in moved)


SOO = Game(("SOO",))
SAFE = combine(lambda t, brink: not (t or brink), spelled(SOO), pre_image(spelled(SOO)))
NO_LOSS = Outcomes.of(SOO, ALL_N, "draw", "second")


def test_a_draw_invariant_holds_for_every_n_and_either_seat():
    check(NO_LOSS, SAFE)
    check(Outcomes.of(SOO, ALL_N, "draw", "first"), SAFE)


@pytest.mark.parametrize(
    ("claim", "cause"),
    [
        (Blocks(SOO, ALL_N), "not closed"),
        (Outcomes.of(SOO, ALL_N, "second"), "not closed"),
        (Outcomes.of(replace(SOO, misere=True), ALL_N, "draw", "second"), "not closed"),
        (Outcomes.of(replace(SOO, board="ring"), ALL_N, "draw", "second"), "not closed"),
        (Outcomes.of(Game(("SOS",)), ALL_N, "draw", "second"), "not closed"),
        (Outcomes.of(SOO, ALL_N, "draw"), "one player"),
        (Outcomes.of(SOO, ALL_N, "first", "second"), "one player"),
        (Equal(SOO, ALL_N, SOO), "one player"),
        (Family(Targets(3, 3), NO_LOSS), "one game"),
        (Outcomes.of(replace(SOO, grows=("column",)), ALL_N, "draw", "second"), "do not serve"),
        (Outcomes.of(replace(SOO, legal=LegalIf(t.TRUE)), ALL_N, "draw", "second"), "do not serve"),
        (Outcomes.of(replace(SOO, size=3, start="SOE"), Lengths.of([3]), "draw", "second"), "does not start"),
        (Outcomes.of(Game(("SOO",), "grid", 3, None, ("columns",)), ALL_N, "draw", "second"), "not closed"),
    ],
)
def test_the_same_invariant_proves_nothing_else(claim, cause):
    with pytest.raises(Invalid, match=cause):
        check(claim, SAFE)


def test_a_claim_with_a_further_case_is_refused():
    cases = Case(ALL_N - Lengths.of([5]), ("draw", "second")), Case(Lengths.of([5]), ("second",))
    with pytest.raises(Invalid, match="one player"):
        check(Outcomes(SOO, ALL_N, cases), SAFE)


@pytest.mark.parametrize(
    "changes", [{"holds": False}, {"premises": (Derivation(NO_LOSS, True, ByClosedSet(SAFE)),)}]
)
def test_the_rule_refutes_nothing_and_takes_no_premises(changes):
    with pytest.raises(Invalid, match="no premises"):
        check(NO_LOSS, SAFE, **changes)


def test_a_closed_set_must_hold_the_start():
    with pytest.raises(Invalid, match="does not start .* all n"):
        check(NO_LOSS, avoiding("E"))
    with pytest.raises(Invalid, match="does not start .* n >= 2"):
        check(Outcomes.of(SOO, ALL_N, "draw", "first"), avoiding("E"))


def test_the_answered_boards_must_have_replies_and_hold_every_move():
    answered = pre_image(combine(lambda safe, won: safe or won, SAFE, spelled(SOO)))
    check(NO_LOSS, SAFE, answered)
    with pytest.raises(Invalid, match="said to be answered"):
        check(NO_LOSS, SAFE, avoiding())
    without_one = combine(lambda inside, listed: inside and not listed, answered, listing({"EESEE"}))
    with pytest.raises(Invalid, match="not closed"):
        check(NO_LOSS, SAFE, without_one)
    without_a_start = combine(lambda inside, listed: inside and not listed, answered, listing({"EEEEE"}))
    with pytest.raises(Invalid, match="does not start .* n = 5$"):
        check(Outcomes.of(SOO, ALL_N, "draw", "first"), SAFE, without_a_start)


def test_a_set_proves_only_its_own_n():
    odd = explore(False, lambda odd: [not odd] * 3, bool)
    invariant = combine(lambda safe, odd: safe and odd, SAFE, odd)
    assert str(starting_in(invariant, Game(("SS",)))) == "odd n"
    check(NO_LOSS.on(Lengths("", "10")), invariant)
    with pytest.raises(Invalid, match="for n = 100$"):
        check(NO_LOSS.on(Lengths("", "10") | Lengths.of([100])), invariant)


@pytest.mark.parametrize(
    "evidence",
    [
        None,
        [],
        {},
        "ESO",
        [[0, 0, 0]],
        [[0, 0, 1, True]],
        [[0, 0, -1, True]],
        [[0, 0, 0, 1]],
        [[0, 0.0, 0, True]],
    ],
)
def test_malformed_automata_are_refused(evidence):
    with pytest.raises(Invalid):
        check(NO_LOSS, ByClosedSet.read(Data(evidence, "evidence")).boards)
    with pytest.raises(Invalid):
        both = {"boards": ByClosedSet(SAFE).write(), "answered": evidence}
        check(NO_LOSS, SAFE, ByClosedSet.read(Data(both, "evidence")).answered)


@pytest.mark.parametrize("limit", ["MAX_DFA_STATES", "MAX_TRACKED_STATES"])
def test_sizes_are_limited(monkeypatch, limit):
    monkeypatch.setattr(words.limits, limit, 3)
    with pytest.raises(OutOfReach):
        check(NO_LOSS, SAFE)
    with pytest.raises(OutOfReach):
        within_pre_image(words.DFA(((0, 0, 0),), (False,)), SAFE, (1, 2))


def test_an_automaton_too_deep_to_merge_keeps_its_meaning(monkeypatch):
    monkeypatch.setattr(words.limits, "MAX_MERGING_ROUNDS", 5)
    depth = 10
    chain = explore(0, lambda q: [min(q + 1, depth)] * 3, lambda q: q == depth - 1)
    assert starting_in(chain, Game(("SS",))) == Lengths.of([depth - 1])
