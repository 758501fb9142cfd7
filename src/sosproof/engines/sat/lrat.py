"""Refutes a CNF with CaDiCaL, and turns its trace into a short LRAT proof.

The solver cannot be interrupted, so a command should do this in a worker process.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count

from sosproof.kernel.formulas.lrat import check_lrat
from sosproof.runtime.errors import InternalError, Invalid

from .trace import Clause, Definition, Origin, Trace, tracing, unwritten


def refute(clauses: Sequence[Clause]) -> str | None:
    """A checked proof by unit propagation alone, or None if the clauses are satisfiable."""
    empty = next((number for number, clause in enumerate(clauses, 1) if not clause), None)
    if empty:
        return f"{len(clauses) + 1} 0 {empty} 0\n"
    with tracing() as solver:
        for index, clause in enumerate(clauses):
            solver.add(clause, Origin(None, index))
        return None if solver.allows() else proof_text(clauses, solver.trace(), check=True)


def proof_text(clauses: Sequence[Clause], trace: Trace, check: bool) -> str:
    """Without `check`, it is left for the kernel to check."""
    # Each number is accounted for, unless the disk was full for a while.
    has_gaps = max(trace.lemmas) > len(trace.others) + len(trace.lemmas)
    try:
        proof = _trimmed(len(clauses), trace)
        if has_gaps or check:
            check_lrat(clauses, proof)
    except (Invalid, LookupError, ValueError) as error:
        if has_gaps:
            raise unwritten() from None
        raise InternalError(f"the SAT solver's proof does not check: {error!r}") from error
    return proof


def defines_variables(proof: str) -> bool:
    """Definitions come first, and the very first has no hints."""
    return proof.partition("\n")[0].endswith(" 0 0")


def _trimmed(inputs: int, trace: Trace) -> str:
    """The definitions and lemmas that the empty clause needs, numbered from `inputs` + 1."""
    lemmas, needed = trace.lemmas, dict[int, tuple[bytes, list[int]]]()
    wanted = {min(number for number, text in lemmas.items() if text.startswith(b"0 "))}
    for number in sorted(lemmas, reverse=True):
        if number in wanted:
            literals, _, rest = (b" " + lemmas[number]).partition(b" 0 ")
            hints = list(map(int, rest.split()[:-1]))
            needed[number] = literals, hints
            wanted.update(hints)
    between = (number for number in count(1) if number not in lemmas)
    cited = {number: origin for number, origin in zip(between, trace.others) if origin and number in wanted}

    lines: list[str] = []
    begins: dict[Definition | None, int] = {None: 1}
    for definition in sorted({origin.definition for origin in cited.values() if origin.definition}):
        begins[definition] = inputs + len(lines) + 1
        lines += _defining_lines(definition, begins[definition])
    names = {old: str(begins[origin.definition] + origin.place) for old, origin in cited.items()}
    names |= {old: str(new) for new, old in enumerate(reversed(needed), inputs + len(lines) + 1)}
    for number, (literals, hints) in reversed(needed.items()):
        lines.append(f"{names[number]}{literals.decode()} 0 {' '.join([names[hint] for hint in hints])} 0\n")
    return "".join(lines)


def _defining_lines(definition: Definition, first_number: int) -> list[str]:
    """As RAT steps, in which a negative hint names the one clause with the opposite literal."""
    first, *others = (" ".join(map(str, clause)) for clause in definition.clauses())
    later = [f"{number} {text} 0 -{first_number} 0\n" for number, text in enumerate(others, first_number + 1)]
    return [f"{first_number} {first} 0 0\n", *later]
