"""The atlas as Markdown tables."""

import re
from collections.abc import Iterable, Sequence

from sosproof.kernel.model.derivation import Derivation, steps
from sosproof.kernel.model.words import OUTCOMES
from sosproof.kernel.values.closed_sets import ByClosedSet
from sosproof.markup import render
from sosproof.results.discoveries import AtlasEntry

from .conjectures import pattern_of
from .stored import signs
from .subjects import subjects_of

Row = list[str]  # its cells, of which the first is its label
_SETTLED_CELLS = 5  # an open game has more


def _largest_automaton(proof: Derivation | None) -> int:
    evidence = (step.evidence for step in steps(proof)) if proof else ()
    sets = [each for each in evidence if isinstance(each, ByClosedSet)]
    return max((len(dfa.table) for each in sets for dfa in (each.boards, each.answered) if dfa), default=0)


def _row(entry: AtlasEntry) -> Row:
    proved = [entry.name, *(str(entry.lengths(outcome) or "") for outcome in OUTCOMES)]
    if not entry.open:
        return [*proved, str(_largest_automaton(entry.proof) or "")]
    searched = f"`{signs(entry.searched)}` (n <= {len(entry.searched)})" if entry.searched else ""
    return [*proved, str(entry.open), searched, str(pattern_of(entry.searched) or "none")]


def _tables(rows: Iterable[Row]) -> str:
    settled, open_rows = list[Row](), list[Row]()
    for row in rows:
        (settled if len(row) == _SETTLED_CELLS else open_rows).append(row)
    return render(__name__, "tables.md", settled=settled, open=open_rows).rstrip()


def table(entries: Sequence[AtlasEntry]) -> str:
    return _tables(map(_row, entries))


def with_table(page: str, section: str, entries: Sequence[AtlasEntry]) -> str:
    """The page with these rows of the section's table replaced, or else with a table added at the end."""
    begin, end = f"<!-- atlas: {section} -->", "<!-- end -->"
    earlier = re.search(f"{begin}(?:(?!<!--).)*{end}", page, flags=re.DOTALL)
    lines = re.findall(r"^\| (.*) \|\r?$", earlier[0] if earlier else "", flags=re.MULTILINE)
    rows = {row[0]: row for row in [*(line.split(" | ") for line in lines), *map(_row, entries)]}
    in_order = (rows[subject.label] for subject in subjects_of(section) if subject.label in rows)
    block = f"{begin}\n{_tables(in_order)}\n{end}"
    if earlier:
        return page[: earlier.start()] + block + page[earlier.end() :]
    return f"{page}\n{block}\n" if page else f"{block}\n"
