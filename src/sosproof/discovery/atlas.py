"""Settles whole families of games on the line, and sets them out as tables."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import combinations, product
from pathlib import Path

from sosproof.certificates import write_certificate
from sosproof.discovery.discovering import Values, discover, searched_values
from sosproof.discovery.invariants import learn_blocking
from sosproof.discovery.ledger import checked
from sosproof.discovery.methods import Methods
from sosproof.errors import InternalError, Invalid
from sosproof.kernel.certificate import decode, steps
from sosproof.kernel.command import read
from sosproof.kernel.core.claims import Family, Outcomes, Proof, Targets
from sosproof.kernel.core.game import DRAW, FIRST, SECOND, Game
from sosproof.kernel.core.lengths import ALL_N, NO_N, Lengths
from sosproof.kernel.core.theorems import images
from sosproof.kernel.verify import verify
from sosproof.search.compose import by_targets, combined
from sosproof.workers import run_job

SINGLE, MISERE, PAIRS = SECTIONS = "single", "misere", "pairs"
_LONG = 4  # letters
_LONGEST_IN_A_COVER = 6
_S_FIRST = str.maketrans("SO", "ab")


@dataclass(frozen=True)
class Entry:
    """A row of the atlas. `searched` has the exact values of short boards if some n are `open`."""

    name: str
    proof: Proof | None
    open: Lengths
    searched: Values = ()

    @property
    def claim(self) -> Outcomes | None:
        claim = self.proof and self.proof.claim
        claim = claim.claim if isinstance(claim, Family) else claim
        return claim if isinstance(claim, Outcomes) else None

    def lengths(self, outcome: str) -> Lengths:
        """The n at which this is the proved outcome."""
        cases = self.claim.cases if self.claim else ()
        return next((case.lengths for case in cases if case.outcomes == (outcome,)), NO_N)


def _words(lengths: Iterable[int]) -> list[str]:
    return ["".join(word) for length in lengths for word in product("SO", repeat=length)]


def _ordered(game: Game) -> list[str]:
    return sorted(game.targets, key=lambda word: (len(word), word.translate(_S_FIRST)))


def classes(games: Iterable[Game]) -> list[Game]:
    """One game of each class under reversal and letter swap."""

    def key(game: Game) -> tuple[int, str]:
        return len("".join(game.targets)), " ".join(_ordered(game)).translate(_S_FIRST)

    return sorted({min(images(game), key=key) for game in games}, key=key)


def games_of(section: str) -> list[Game]:
    if section == SINGLE:
        return classes(Game((word,)) for word in _words(range(1, _LONG)))
    if section == MISERE:
        return classes(Game((word,), misere=True) for word in _words(range(1, 6)))
    return classes(Game(pair) for pair in combinations(_words((3, 4)), 2) if pair[0] not in pair[1])


def entries(section: str, folder: Path | None = None, timeout: float | None = None) -> Iterator[Entry]:
    """`timeout` is for each search. Certificates in `folder` are checked, used, and improved if need be."""
    for game in games_of(section):
        name = "misere-" * game.misere + "-".join(_ordered(game))
        path = folder and folder / f"{name}.cert"
        yield _entry(name.removeprefix("misere-"), game, path, timeout)
    if section == SINGLE:
        family = Family(Targets(_LONG), Outcomes.of(Game(("S",)), ALL_N, DRAW))
        path = folder and folder / "long-targets.cert"
        proof = _stored(path, lambda claim: claim == family)
        if not proof:
            proof = next(iter(run_job(partial(_long_targets, family), timeout)[0]), None)
            if proof and path:
                write_certificate(proof, path)
        yield Entry(f"{_LONG} or more letters", proof, NO_N if proof else ALL_N)


def _stored(path: Path | None, fits: Callable[[object], bool]) -> Proof | None:
    if not (path and path.exists()):
        return None
    try:
        proof = decode(read(path))
        verify(proof)
    except Invalid as error:
        raise Invalid(f"{path} is not a valid certificate ({error}); move it away") from None
    if not (proof.holds and fits(proof.claim)):
        raise Invalid(f"{path} is a certificate of something else; move it away")
    return proof


def _entry(name: str, game: Game, path: Path | None, timeout: float | None) -> Entry:
    proof = _stored(path, lambda claim: isinstance(claim, Outcomes) and claim.game == game)
    if _open(proof):
        found = discover(game, timeout).proof
        merged = combined([proof, found]) if proof and found else proof or found
        if merged and (not proof or merged.claim != proof.claim):
            proof = found if found and found.claim == merged.claim else checked(merged)
            if path:
                write_certificate(proof, path)
    entry = Entry(name, proof, _open(proof))
    if not entry.open:
        return entry
    values = tuple(run_job(partial(searched_values, game, ALL_N), timeout)[0])
    if entry.claim and any(n not in entry.claim.allowing(value) for n, value in values):
        raise InternalError(f"search contradicts a proof that: {entry.claim}")
    return Entry(name, proof, entry.open, values)


def _open(proof: Proof | None) -> Lengths:
    entry = Entry("", proof, NO_N)
    return ALL_N - entry.lengths(FIRST) - entry.lengths(SECOND) - entry.lengths(DRAW)


def _long_targets(family: Family) -> Iterator[Proof]:
    """Blocks words of growing length until all longer ones contain a blocked word; proves the rest alone."""
    blocked: list[str] = []
    premises: list[Proof] = []
    for length in range(_LONG - 1, _LONGEST_IN_A_COVER + 1):
        left = classes(Game((word,)) for word in _words([length]) if not any(b in word for b in blocked))
        if not left:
            yield checked(by_targets(family, premises))
            return
        for game in left:
            if blocking := learn_blocking(game):
                blocked += [image.targets[0] for image in images(game)]
                premises.append(blocking.proof(SECOND, ALL_N))
            elif length >= _LONG:
                found = list(Methods(game).simple_steps())
                if not found or (proof := combined(step.proof for step in found)).claim != family.claim.about(
                    game.targets[0]
                ):
                    return
                premises.append(proof)


def _largest_automaton(proof: Proof | None) -> str:
    sizes = [len(step.evidence) for step in (steps(proof) if proof else ()) if step.rule == "positions"]
    return str(max(sizes, default=""))


def table(rows: list[Entry]) -> str:
    """Markdown: the settled games, and then the open ones."""

    def cells(entry: Entry) -> list[str]:
        return [entry.name, *(str(entry.lengths(value) or "") for value in (FIRST, SECOND, DRAW))]

    def digits(entry: Entry) -> str:
        return "".join({FIRST: "1", SECOND: "2", DRAW: "D"}[value] for _, value in entry.searched)

    def lines(heading: list[str], body: list[list[str]]) -> list[str]:
        return [
            "",
            *("| " + " | ".join(row) + " |" for row in [heading, ["---"] * len(heading), *body]),
        ] * bool(body)

    heading = ["targets", "first player wins", "second player wins", "draw"]
    done, unsettled = [row for row in rows if not row.open], [row for row in rows if row.open]
    return "\n".join(
        [f"Settled for every n: {len(done)} of {len(rows)}."]
        + lines([*heading, "states"], [[*cells(row), _largest_automaton(row.proof)] for row in done])
        + lines(
            [*heading, "open", "searched values from n = 1"],
            [
                [*cells(row), str(row.open), f"`{digits(row)}` (n <= {len(row.searched)})"]
                for row in unsettled
            ],
        )
    )


def with_table(page: str, section: str, rows: list[Entry]) -> str:
    """The page with the section's table replaced, or else added at the end."""
    begin, end = f"<!-- atlas: {section} -->", "<!-- end -->"
    block = f"{begin}\n{table(rows)}\n{end}"
    page, replaced = re.subn(f"{begin}(?:(?!<!--).)*{end}", lambda _: block, page, count=1, flags=re.DOTALL)
    return page if replaced else page + "\n" * bool(page) + block + "\n"
