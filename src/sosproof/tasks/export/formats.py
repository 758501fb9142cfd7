"""Turns subgoals into the files of each format."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from sosproof.kernel.formulas.claims import Fact, Plays
from sosproof.kernel.formulas.lowering import Lowering
from sosproof.kernel.formulas.narrowing import NarrowingCompiler
from sosproof.kernel.formulas.nodes import YES, Node
from sosproof.kernel.formulas.places import Scope
from sosproof.kernel.formulas.problems import Problem
from sosproof.kernel.model.lengths import Lengths
from sosproof.kernel.model.words import PLAYERS
from sosproof.runtime import limits

from .dot import clustered, graph
from .mona import program
from .subgoals import Subgoal

FOR_EVERY_N = ("mona", "dot")


class ExportFile(NamedTuple):
    name: str
    text: str


Exported = Iterator[ExportFile | str]  # a text says what had to be left out


def fits(subgoal: Subgoal, form: str) -> bool:
    if form in FOR_EVERY_N:
        return subgoal.every_n
    if not isinstance(subgoal.claim, Plays | Fact) or (form == "lrat" and subgoal.refuted):
        return False
    return subgoal.claim.lengths.finite or (form == "smtlib" and isinstance(subgoal.claim, Fact))


def _heading(subgoal: Subgoal, detail: str = "") -> str:
    """One line of ASCII, so that no name can end a comment."""
    lines = subgoal.claim.statement.partition("\n  strategy:")[0].splitlines()
    words = ", ".join(map(str.strip, lines)).replace("the strategy below", "the strategy")
    text = f"{subgoal.name}{detail}: {words}".encode("unicode_escape").decode()
    return text if len(text) <= limits.LONGEST_HEADING else text[: limits.LONGEST_HEADING - 3] + "..."


def _problems(subgoal: Subgoal) -> Iterator[tuple[str, str, Problem]]:
    """For each n: a file's stem, a heading, and the problem."""
    assert isinstance(subgoal.claim, Plays | Fact)
    for n in subgoal.claim.lengths:
        problem = Problem.of(subgoal.claim, n, subgoal.hints, subgoal.induction)
        heading = _heading(subgoal.at(Lengths.of([n])), ", by induction" if problem.inducts else "")
        yield f"{subgoal.name}.n{n}", heading, problem


def _cnf_file(stem: str, heading: str, clauses: list[list[int]]) -> ExportFile:
    variables = max(abs(literal) for clause in clauses for literal in clause)
    header = f"c {heading}\nc Unsatisfiable confirms this.\np cnf {variables} {len(clauses)}\n"
    return ExportFile(
        f"{stem}.cnf", header + "".join(" ".join(map(str, [*clause, "0\n"])) for clause in clauses)
    )


def _dimacs(subgoal: Subgoal, single: bool) -> Exported:
    for stem, heading, problem in _problems(subgoal):
        yield _cnf_file(stem, heading, problem.cnf())


def _lrat(subgoal: Subgoal, single: bool) -> Exported:
    from sosproof.engines.sat.lrat import defines_variables, refute

    for index, (stem, heading, problem) in enumerate(_problems(subgoal)):
        clauses = problem.cnf()
        # Lean's checker knows only the CNF's own variables.
        is_usable = subgoal.lrat and not defines_variables(subgoal.lrat[index])
        proof = subgoal.lrat[index] if is_usable else refute(clauses)
        if proof is None:
            yield f"{stem} has no LRAT proof, since its clauses are satisfiable; 'sosproof check' says why"
            continue
        if not single:
            yield _cnf_file(stem, heading, clauses)
        yield ExportFile(f"{stem}.lrat", proof)


def _smt_file(stem: str, heading: str, script: str) -> ExportFile:
    return ExportFile(f"{stem}.smt2", f"; {heading}\n; unsat confirms this.\n{script}")


def _smtlib(subgoal: Subgoal, single: bool) -> Exported:
    from sosproof.engines.smt.solver import definitions, term
    from sosproof.engines.smt.symbolic import script

    if isinstance(subgoal.claim, Fact) and not subgoal.claim.lengths.finite:
        yield _smt_file(subgoal.name, _heading(subgoal), script(subgoal.claim, subgoal.hints))
        return
    for stem, heading, problem in _problems(subgoal):
        root = problem.failure()
        gates = definitions(problem.circuit, problem.circuit.cone([root], set()))
        yield _smt_file(stem, heading, f"(set-logic QF_UF)\n{gates}(assert {term(root)})\n(check-sat)\n")


def _mona(subgoal: Subgoal, single: bool) -> Exported:
    game, obligations = subgoal.claim.game, subgoal.obligations()
    if single:
        yield ExportFile(f"{subgoal.name}.mona", program(game, obligations, _heading(subgoal)))
        return
    for number, obligation in enumerate(obligations, 1):
        heading = _heading(subgoal, f", obligation {number} of {len(obligations)}")
        yield ExportFile(
            f"{subgoal.name}.{number}-{obligation.name}.mona", program(game, [obligation], heading)
        )


def _sets_of_boards(subgoal: Subgoal) -> Iterator[tuple[str, str, Node]]:
    """For each invariant and obligation: a part of a file's name, a part of its heading, and the set."""
    lowering = Lowering(subgoal.claim.game, None)
    for number, invariant in enumerate(subgoal.hints.invariants, 1):
        part, detail = f"invariant-{number}", f", invariant {subgoal.names.get(invariant, number)}"
        first, second = (lowering.formula(invariant.formula, Scope(turn)) for turn in (0, 1))
        if first is second:
            yield part, detail, first
            continue
        for mover, boards in zip(PLAYERS, (first, second)):
            if boards is not YES:
                yield f"{part}-{mover}", f"{detail}, {mover} player to move", boards
    for number, obligation in enumerate(subgoal.obligations(), 1):
        detail = f", boards where the {obligation.name} fails, which must be none for {obligation.lengths}"
        yield f"{number}-{obligation.name}", detail, obligation.failure


def _dot(subgoal: Subgoal, single: bool) -> Exported:
    compiler, contents = NarrowingCompiler(subgoal.claim.game), subgoal.claim.game.contents
    sets = _sets_of_boards(subgoal)
    if single:
        titled = ((compiler.automaton(boards), _heading(subgoal, detail)) for _, detail, boards in sets)
        yield ExportFile(f"{subgoal.name}.dot", clustered(titled, contents))
        return
    for part, detail, boards in sets:
        text = graph(compiler.automaton(boards), _heading(subgoal, detail), contents)
        yield ExportFile(f"{subgoal.name}.{part}.dot", text)


FORMATS = {"dimacs": _dimacs, "lrat": _lrat, "smtlib": _smtlib, "mona": _mona, "dot": _dot}


def numbered(subgoals: Sequence[Subgoal]) -> list[Subgoal]:
    """One claim's subgoals, each with a name of its own."""
    if len(subgoals) == 1:
        return list(subgoals)
    return [replace(goal, name=f"{goal.name}.{number}") for number, goal in enumerate(subgoals, 1)]


def files(subgoal: Subgoal, form: str, single: bool = False) -> Exported:
    """With `single`, the obligations share a file, and an LRAT proof comes without its clauses."""
    return FORMATS[form](subgoal, single)
