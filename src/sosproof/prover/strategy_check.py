"""The claim that `check` makes of a strategy: its own goals, unless the caller overrides them."""

from __future__ import annotations

from dataclasses import replace

from sosproof.errors import Invalid
from sosproof.kernel.core.game import PLAYERS, Game
from sosproof.kernel.core.lengths import ALL_N, Lengths
from sosproof.kernel.logic.claims import NEVER_LOSES, WINS, Goal, Plays
from sosproof.language.model import NamedStrategy, Theorem
from sosproof.language.theorems import claim_of_goals

GOALS = {"wins": WINS, "never-loses": NEVER_LOSES}
SEATS = {"first": PLAYERS[:1], "second": PLAYERS[1:], "both": PLAYERS}
ENGINES = {"sat": ("sat",), "smt": ("smt",), "explicit": ("search",), "automata": ("automata",)}
METHODS = ("unrolling", "induction")


def _choice(what: str, given: str | None, known: tuple[str, ...]) -> None:
    if given is not None and given not in known:
        raise Invalid(f"the {what} is one of {', '.join(known)}, not {given!r}")


def strategy_claim(
    named: NamedStrategy,
    game: Game,
    n: Lengths | None = None,
    goal: str | None = None,
    seat: str | None = None,
    where: Lengths | None = None,
    depth: int | None = None,
) -> Plays:
    """`where` replaces the goals' own conditions on n, and `n` then selects from what they cover."""
    _choice("goal", goal, tuple(GOALS))
    _choice("seat", seat, tuple(SEATS))
    if not named.goals and not goal:
        raise Invalid(f"'{named.name}' has no goal of its own; give one, as in --goal never-loses")
    goals = list(named.goals) or [Goal(player, "", ALL_N) for player in PLAYERS]
    if seat:
        own = {player: [g for g in goals if g.seat == player] for player in SEATS[seat]}
        goals = [g for player, kept in own.items() for g in kept or [Goal(player, goals[0].aim, ALL_N)]]
    if where is not None and not seat and len({(g.seat, g.lengths) for g in goals if g.lengths & where}) > 0:
        # A goal that has nothing to do with these n is not stretched to them.
        goals = [g for g in goals if g.lengths & where]
    goals = [
        replace(g, aim=GOALS[goal] if goal else g.aim, lengths=g.lengths if where is None else where)
        for g in goals
    ]
    within = depth or (named.within if game.grows or all(g.aim == WINS for g in goals) else None)
    claim = claim_of_goals(named, game, tuple(dict.fromkeys(goals)), within=within)
    if n is not None and not claim.lengths & n:
        raise Invalid(
            f"the goal of '{named.name}' is for {claim.lengths}, not {n}; --where replaces that condition"
        )
    narrowed: Plays = claim.on(claim.lengths & (n or ALL_N))
    return narrowed


def strategy_theorem(
    named: NamedStrategy, claim: Plays, engine: str | None = None, method: str | None = None
) -> Theorem:
    _choice("engine", engine, tuple(ENGINES))
    _choice("method", method, METHODS)
    if not claim.lengths.finite and (engine not in (None, "automata") or method == "unrolling"):
        raise Invalid("only the automata engine covers all n; give a range such as --n 1..16")
    if method and engine in ("explicit", "automata"):
        raise Invalid(f"the {engine} engine has no choice of method")
    methods = ENGINES.get(engine or "", ()) + ((method,) if method else ())
    return Theorem(named.name, named.title, claim, named.labels[0].place, named.text, methods, (named,))
