"""Periodic tables of parts, against the literature and against nim values by plain recursion."""

from dataclasses import replace
from functools import cache, reduce
from itertools import count, product
from operator import xor

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from synthesis.letter_games import BETWEEN_TWO_S, COL, DAWSON, LAST, THREE_LETTERS

from sosproof.kernel.model.derivation import Derivation
from sosproof.kernel.model.game import Game
from sosproof.kernel.model.lengths import ALL_N, Lengths
from sosproof.kernel.model.words import PLAYERS, Aim, Seat, Topology
from sosproof.kernel.theorem import verify
from sosproof.runtime import limits
from sosproof.runtime.errors import Invalid, OutOfReach
from sosproof.synthesis.games.conditions import for_periodic_tables
from sosproof.synthesis.games.ledger import Invariant
from sosproof.synthesis.games.periods import valuation
from sosproof.synthesis.games.periods.boards import answered_boards, balanced_boards
from sosproof.synthesis.games.periods.cutting import Cutter
from sosproof.synthesis.games.periods.ground import learned_ground
from sosproof.synthesis.games.periods.method import PeriodicTables
from sosproof.synthesis.games.periods.simple_parts import Simplicity
from sosproof.synthesis.games.periods.table import Family, PartTable, Worth
from sosproof.synthesis.games.periods.valuation import Valuation
from sosproof.synthesis.games.safety_game import SafetyGame

INVERSE_TREBLECROSS = Game((), alphabet="X", forbidden=("XXX",), payoff=LAST)
SOS, MISERE_SO = Game(("SOS",)), Game(("SO",), misere=True)
SOS_OOOO = Game(("SOS", "OOOO"))
GAMES = [INVERSE_TREBLECROSS, MISERE_SO, Game(("SSO", "SOS")), Game(("SOS", "OSSO")), Game(("SSO", "OSS"))]


@pytest.fixture(autouse=True, scope="module")
def one_width():
    """Dawson's chess needs wide masks, and each further width would be compiled on its own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(valuation, "width_for", lambda cells: 256)
        yield


def mex(values):
    return next(value for value in count() if value not in values)


def is_quiet(game, line):
    words = [*game.targets, *game.forbidden]
    if game.targets and not game.misere:
        words += [word[:at] + "E" + word[at + 1 :] for word in game.targets for at in range(len(word))]
    return not any(word in line for word in words)


@cache
def nim_value(game, line):
    cells = [cell for cell, content in enumerate(line) if content == "E"]
    moved = (line[:cell] + letter + line[cell + 1 :] for cell in cells for letter in game.alphabet)
    return mex({nim_value(game, after) for after in moved if is_quiet(game, after)})


@st.composite
def quiet_lines(draw):
    game = draw(st.sampled_from(GAMES))
    pieces = st.sampled_from(["E", "EE", *game.alphabet, *Cutter(game).pairs])
    line = "E".join(draw(st.lists(pieces, min_size=2, max_size=4)))
    assume(is_quiet(game, line) and line.count("E") <= 8)
    return game, line


def first_set(game, strays):
    win = SafetyGame(game, Aim.WINS)
    return win, next(PeriodicTables(win).closed_sets([strays], lambda: ALL_N))


@given(quiet_lines())
def test_a_line_is_worth_the_sum_of_its_parts(drawn):
    game, line = drawn
    parts, spare = Cutter(game).split(line)
    assert reduce(xor, (nim_value(game, part) for part in parts), spare) == nim_value(game, line)


def test_a_losing_pair_cuts_a_line_that_no_dead_window_does():
    assert set(Cutter(Game(("SSO", "SOS"))).split("EESEEEE").parts) == {"EESEE", "SEE", "SEEEE"}


@given(quiet_lines(), st.integers(0, 3), st.booleans())
def test_a_value_that_the_search_gives_is_true(drawn, strays, by_parity):
    game, line = drawn
    value = Valuation(Cutter(game), Simplicity(strays, by_parity), 30).value(line)
    assert value in (None, nim_value(game, line))


@given(quiet_lines())
def test_with_strays_enough_every_line_has_a_value(drawn):
    game, line = drawn
    assert Valuation(Cutter(game), Simplicity(8, by_parity=False), 30).value(line) == nim_value(game, line)


def test_inverse_treblecross_has_the_period_of_liang_and_li(sosproof, tmp_path):
    certificate = tmp_path / "found.cert"
    run = sosproof("discover", "--game", "inverse_treblecross", "--certificate", certificate)
    assert run.code == 0 and "have period 10" in " ".join(run.out.split())
    verified = sosproof("verify", certificate)
    statement = " ".join(verified.out.split())
    assert verified.code == 0
    assert "the first player wins for n with n mod 10 = 1, 4..5, 7..8" in statement
    assert "the second player wins for n with n mod 10 = 0, 2..3, 6, 9" in statement


def test_a_set_that_is_too_large_for_a_formula_is_left_to_discovery(sosproof, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_SET_STATES", 10)
    proof = tmp_path / "found.sos"
    assert sosproof("discover", "--game", "inverse_treblecross", "--no-explain", "--out", proof).code == 0
    text = " ".join(proof.read_text().replace("\n#", "").split())
    assert "by discover" in text and "have period 10" in text and "automaton(" not in text
    assert sosproof("prove", proof).code == 0


def test_dawsons_chess_has_the_period_of_guy_and_smith():
    values = {-1: 0, 0: 0}
    for n in range(1, 300):
        values[n] = mex({values[left - 1] ^ values[n - left - 2] for left in range(n)})
    win, found = first_set(DAWSON, 0)
    table, boards = found.table, found.boards
    assert table.period == 34
    assert all(table.worth(Family("", ""), n) == Worth(values[n]) for n in range(2, 300))
    first, second = (win.started(player, boards) for player in PLAYERS)
    assert all((n in first, n in second) == (values[n] != 0, values[n] == 0) for n in range(1, 300))
    assert found.answered and verify(Derivation(win.claim(Seat.SECOND, second), True, found.evidence()))


def test_the_answered_boards_are_those_with_a_move_to_a_balanced_one():
    """The table is of misere SO, where a closer without the points needs a move that gains them."""
    cutter, win = Cutter(MISERE_SO), SafetyGame(MISERE_SO, Aim.WINS)
    values = Valuation(cutter, Simplicity(0, by_parity=False), 30)
    runs = ["E" * run for run in range(1, 13)]
    parts = [left + run + right for run in runs for left, right in [("", ""), ("", "O"), ("S", "O")]][1:]
    entries = tuple((part, Worth(values.value(part), 2 * values.holds(part, 2))) for part in parts)
    table = PartTable(entries, settled=13, period=1, last_move_decides=False)
    balanced, answered = balanced_boards(win, table), answered_boards(win, table)
    by_a_gain = 0
    for line in (f"{left}O{middle}OS{right}" for left, middle, right in product(runs, repeat=3)):
        assert (line in answered) == any(board in balanced for board in win.after_a_move(line)), line
        position = cutter.split(line)
        by_a_gain += line in answered and position.closer_moves and not table.worth_of(position).points
    assert by_a_gain


def test_the_closer_wins_the_long_boards_of_sos():
    win, found = first_set(SOS, 4)
    even = Lengths.where(lambda n: n >= 16 and n % 2 == 0, 16, 2)
    started = win.started(Seat.SECOND, found.boards)
    assert started <= even and (even - started).finite
    assert verify(Derivation(win.claim(Seat.SECOND, started), True, found.evidence()))


@cache
def ground_of(game):
    return learned_ground(SafetyGame(game, Aim.NEVER_LOSES), nodes=1 << 19, states=160, rounds=25)


@pytest.mark.parametrize("game", [SOS, SOS_OOOO])
def test_a_value_that_rests_on_the_ground_is_true(game):
    cutter = Cutter(game, ground_of(game))
    values, found = Valuation(cutter, Simplicity(2, by_parity=False), 30), set()
    for part in map("".join, product("ESO", repeat=7)):
        if is_quiet(game, part) and cutter.split(part).parts == (part,):
            assert values.value(part) in (None, nim_value(game, part))
            worth = cutter.ground_worth(part)
            assert worth is None or worth.value == values.value(part)
            assert all(cutter.ground_worth(image) == worth for image in cutter.images(part))
            found.add((worth is not None, cutter.strays(part) > 2, values.value(part)))
    assert (True, True, 0) in found  # which only the ground can give
    assert game == SOS or (False, False, 3) in found


def test_a_table_adds_to_its_ground_what_wins_the_long_boards_of_sos():
    win = SafetyGame(SOS, Aim.WINS)
    even = Lengths.where(lambda n: n >= 16 and n % 2 == 0, 16, 2)
    found = next(PeriodicTables(win, ground_of(SOS)).for_closers(4, lambda: even))
    started = win.started(Seat.SECOND, found.boards)
    assert started <= even and (even - started).finite
    assert verify(Derivation(win.claim(Seat.SECOND, started), True, found.evidence()))
    assert all(worth.points for _, worth in found.table.entries)
    without_ground = balanced_boards(win, replace(found.table, ground=None))
    with pytest.raises(Invalid, match="not closed"):
        verify(Invariant(win, without_ground).proof(Seat.SECOND, started))


def test_the_kernel_refuses_a_table_with_a_wrong_value():
    win, found = first_set(INVERSE_TREBLECROSS, 2)
    entries = dict(found.table.entries)
    entries["E" * 6] = Worth(entries["E" * 6].value ^ 1)
    wrong = balanced_boards(win, replace(found.table, entries=tuple(entries.items())))
    with pytest.raises(Invalid, match="not closed"):
        verify(Invariant(win, wrong).proof(Seat.SECOND, Lengths.of([10])))


def test_a_long_run_is_read_through_the_lengths_that_the_table_lacks():
    table = PartTable((("E" * 6, Worth(0)),), settled=6, period=3, last_move_decides=True)
    boards = balanced_boards(SafetyGame(DAWSON, Aim.WINS), table)
    assert [n for n in range(2, 17) if "E" * n in boards] == [6, 9, 12, 15]


def test_a_table_that_outgrows_its_budget_is_given_up(monkeypatch):
    monkeypatch.setattr(limits, "TABLE_WORK", 1000)
    tables = PeriodicTables(SafetyGame(INVERSE_TREBLECROSS, Aim.WINS))
    assert list(tables.closed_sets([2], lambda: ALL_N)) == []


def test_a_period_is_named_even_if_its_set_is_too_large(monkeypatch):
    monkeypatch.setattr(limits, "SEARCH_ROOMS", (16,))
    with pytest.raises(OutOfReach, match="period 10, but"):
        first_set(INVERSE_TREBLECROSS, 2)


def test_which_games_get_tables():
    assert not any(map(for_periodic_tables, GAMES))
    treblecross, ring = Game(("XXX",), alphabet="X"), Game(("SOS",), Topology.RING)
    assert all(map(for_periodic_tables, [COL, THREE_LETTERS, BETWEEN_TWO_S, treblecross, ring]))
