"""Reads a `strategy` block."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace

from sosproof.errors import Invalid
from sosproof.kernel.core.game import PLAYERS, Game, Tree
from sosproof.kernel.core.lengths import ALL_N, Lengths
from sosproof.kernel.logic.claims import MOVER, WAITER, Goal
from sosproof.kernel.logic.strategy import ALWAYS, OWN, WIN, Assertion, Assignment, Rule, Strategy
from sosproof.kernel.logic.trees import CELL, CHOSEN, FORMULA, LAST, LETTER, TRUE, mentions, sort_of

from .build import all_of, free_name, fresh, named, on_board, replaced, sized
from .conditions import lengths_where
from .formulas import Resolver, constant
from .model import Invariant, NamedStrategy, RuleText
from .regions import Region
from .source import suggestion
from .syntax import Syntax, words

_SEATS = {"first": PLAYERS[:1], "second": PLAYERS[1:], "either": PLAYERS, "to": (MOVER,), "who": (WAITER,)}


def clause(resolver: Resolver, parts: Iterable[Syntax], kind: str) -> Syntax:
    """The one part of this kind, or None."""
    found = [part for part in parts if part is not None and part.data == kind]
    if len(found) > 1:
        raise resolver.source.error(found[1], "this is said twice; remove one of the two")
    return found[0] if found else None


def read_seats(seat: Syntax) -> tuple[str, ...]:
    return next(_SEATS[word] for word in seat.children if word in _SEATS)


def read_lengths(resolver: Resolver, for_n: Syntax) -> Lengths:
    if for_n is None:
        return ALL_N
    with resolver.blaming(for_n):
        lengths = lengths_where(resolver.finished(for_n.children[0]))
    if not lengths:
        raise resolver.source.error(for_n, "no n meets this condition")
    return lengths


def read_assertion(
    resolver: Resolver, strategy: Strategy, formula: Syntax, moment: Syntax, default: str
) -> Assertion:
    when = default if moment is None else ALWAYS if moment.children[0] == "at" else str(moment.children[1])
    assertion = Assertion(resolver.finished(formula, names={name: name for name in strategy.memory}), when)
    with resolver.blaming(formula):
        strategy.check_assertion(assertion, resolver.game or Game(("S",)))
    return assertion


def read_invariant(resolver: Resolver, strategy: Strategy, syntax: Syntax) -> Invariant:
    name, moment, formula = syntax.children
    label = str(name or f"on line {resolver.source.place(syntax).line}")
    return Invariant(label, read_assertion(resolver, strategy, formula, moment, OWN))


class StrategyReader:
    def __init__(self, resolver: Resolver, strategy_named: Callable[[Syntax], NamedStrategy]) -> None:
        self.resolver, self.strategy_named = resolver, strategy_named
        self.strategy, self.labels = Strategy(()), list[RuleText]()
        self.goals, self.bounds = list[Goal](), set[int | None]()
        self.followed: list[str] = []

    def read(self, name: Syntax, title: Syntax, game: Game, lines: list[Syntax], text: str) -> NamedStrategy:
        self.resolver = replace(self.resolver, game=game)
        repairs = clause(self.resolver, lines, "repairs")
        invariants = []
        for line in lines:
            with self.resolver.blaming(line):
                if line.data == "definition":
                    self.resolver = self.resolver.define(line)
                elif line.data == "invariant":
                    invariants.append(read_invariant(self.resolver, self.strategy, line))
                elif line.data != "repairs":
                    self.resolver = replace(self.resolver, expansions=[0])
                    getattr(self, "_" + line.data)(line, *line.children)
                    self.strategy.check(game)
        if not self.labels:
            raise self.resolver.source.error(name, f"'{name}' has no rule; add one such as 'play O at any c'")
        return NamedStrategy(
            str(name),
            str(title or ""),
            game,
            self.strategy,
            tuple(self.goals),
            next(iter(self.bounds), None),
            tuple(invariants),
            tuple(self.labels),
            text,
            repairs and self.strategy_named(repairs.children[0]),
            tuple(dict.fromkeys(self.followed)),
        )

    @property
    def _memory_names(self) -> dict[str, str]:
        return {name: name for name in self.strategy.memory}

    def _goal(self, _: Syntax, aim: Syntax, *parts: Syntax) -> None:
        within, seat, for_n = (clause(self.resolver, parts, kind) for kind in ("within", "seat", "for_n"))
        seats, lengths = read_seats(seat) if seat else PLAYERS, read_lengths(self.resolver, for_n)
        self.bounds.add(within and int(within.children[0]))
        if len(self.bounds) > 1:
            raise Invalid("all goals of a strategy must have the same bound on moves")
        if seats[0] not in PLAYERS:
            raise Invalid("a strategy's goal is for the first, the second or either player")
        self.goals += [Goal(player, words(aim), lengths) for player in seats]

    def _remember(self, name: str, value: Tree) -> str:
        name = free_name(name.lower(), self.strategy.memory)
        initial = (Assignment(name, named(value, self._memory_names)),)
        if sort_of(value) == FORMULA:
            self.strategy = replace(self.strategy, flags=self.strategy.flags + initial)
        else:
            self.strategy = replace(self.strategy, cells=self.strategy.cells + initial)
        return name

    def _memory(self, _: Syntax, sort: Syntax, name: Syntax, value: Syntax) -> None:
        if self.labels or self.strategy.before or name.lower() in self.strategy.memory:
            raise Invalid("each memory is declared once, above the rules and updates")
        flag = words(sort) == "flag"
        kept = self._remember(name, self.resolver.typed(value, FORMULA if flag else CELL))
        self.resolver = self.resolver.naming(name, ("flag" if flag else "var", kept))

    def _updates(self, resolver: Resolver, syntax: Syntax) -> list[Assignment]:
        updates = []
        for name, value in (update.children for update in syntax.children) if syntax else ():
            slot = resolver.names.get(name)
            if not isinstance(slot, tuple) or slot[-1] not in self.strategy.memory:
                hint = suggestion(name, self.strategy.memory, f"declare it with 'memory cell {name} = ...'")
                raise resolver.source.error(name, f"'{name}' is not in the strategy's memory{hint}")
            updates.append(Assignment(slot[1], resolver.typed(value, sort_of(slot))))
        return updates

    def _named(self, updates: Iterable[Assignment]) -> tuple[Assignment, ...]:
        return tuple(Assignment(update.name, named(update.value, self._memory_names)) for update in updates)

    def _before(self, _: Syntax, updates: Syntax) -> None:
        self._run_before(self._updates(self.resolver, updates))

    def _run_before(self, updates: Iterable[Assignment]) -> None:
        self.strategy = replace(self.strategy, before=self.strategy.before + self._named(updates))

    def _add(self, rule: Rule, label: RuleText) -> None:
        names = self._memory_names
        if rule.variable:
            names[rule.variable] = free_name(rule.variable, names)
        cell, letter = (tree and named(tree, names) for tree in (rule.cell, rule.letter))
        variable = rule.variable and names[rule.variable]
        rule = Rule(
            rule.pick, variable, cell, letter, named(rule.condition, names), self._named(rule.updates)
        )
        self.strategy = replace(self.strategy, rules=(*self.strategy.rules, rule))
        self.labels.append(label)

    def _label(self, syntax: Syntax) -> RuleText:
        return RuleText(self.resolver.source.one_line(syntax), self.resolver.source.place(syntax))

    def _guard(self, resolver: Resolver, guard: Syntax, *parts: Tree | None) -> Tree:
        """A rule that mentions the last move falls through while there is none."""
        condition = resolver.typed(guard, FORMULA) if guard else TRUE
        return all_of(
            on_board(LAST) if _reads_last(*(sized(tree) for tree in (condition, *parts) if tree)) else TRUE,
            condition,
        )

    def _win(self, syntax: Syntax) -> None:
        self._add(WIN, self._label(syntax))

    def _play(self, syntax: Syntax, what: Syntax, place: Syntax, guard: Syntax, then: Syntax) -> None:
        resolver, pick, variable, where = self.resolver, "named", None, None
        cell = None if place.data == "picked" else resolver.typed(place, CELL)
        if cell is None:
            picker, name, where = place.children
            pick, (variable, resolver) = words(picker), resolver.binding(name)
        letter = None if what.data == "any_letter" else resolver.typed(what, LETTER)
        if letter == ("E",):
            raise resolver.source.error(what, "a move writes S or O")
        if letter is None and what.children[0]:
            resolver = resolver.naming(what.children[0], CHOSEN)
        test = resolver.typed(where, FORMULA) if where else TRUE
        # Updates see the position after the move, where the move just made is the last one.
        played: dict[Tree, Tree] = {("var", variable): LAST, CHOSEN: ("letter", LAST)}
        updates = [
            Assignment(u.name, replaced(sized(u.value), played)) for u in self._updates(resolver, then)
        ]
        if any(mentions("after", update.value) for update in updates):
            raise resolver.source.error(then, "'after' cannot be used in the updates that follow a move")
        condition = all_of(self._guard(resolver, guard, cell, letter, test), test)
        self._add(Rule(pick, variable, cell, letter, condition, tuple(updates)), self._label(syntax))

    def _optimal(self, syntax: Syntax, name: Syntax, where: Syntax, guard: Syntax) -> None:
        game, variable = self.resolver.game_named(name), fresh("c")
        for applies, region in self.resolver.regions(where, game):
            low, high = constant(region.low), region.high
            behind = 0 if high == ("n",) else constant(high[2]) if high[:2] == ("minus", ("n",)) else None
            if not low or behind is None:
                raise Invalid("an optimal move needs a range such as 'cells 2..n' or 'cells 1..n - 1'")
            text = "misere " * game.misere + "-".join(game.targets)
            best = ("optimal", CHOSEN, ("var", variable), text, region.row, low - 1, behind)
            condition = all_of(self._guard(self.resolver, guard, applies), applies, best)
            self._add(Rule("any", variable, None, None, condition), self._label(syntax))

    def _follow(self, syntax: Syntax, name: Syntax, where: Syntax, guard: Syntax) -> None:
        other = self.strategy_named(name)
        self.followed += [other.text, *other.follows]
        regions: list[tuple[Tree, Region | None]] = (
            [*self.resolver.regions(where, other.game)] if where else [(TRUE, None)]
        )
        for applies, region in regions:
            self._inline(other, region, all_of(self._guard(self.resolver, guard, applies), applies), syntax)

    def _inline(self, other: NamedStrategy, region: Region | None, guard: Tree, syntax: Syntax) -> None:
        """Copies another strategy's rules, with a copy of its memory."""
        names: dict[str, str] = {}

        def moved(tree: Tree, stored: bool = False) -> Tree:
            tree = named(tree, names, lambda name, _: fresh(name))
            tree = region.translate(tree) if region else tree
            return region.within(tree) if region and stored and sort_of(tree) == CELL else tree

        def assigned(updates: tuple[Assignment, ...]) -> tuple[Assignment, ...]:
            return tuple(
                Assignment(names[update.name], moved(update.value, stored=True)) for update in updates
            )

        for initial in other.strategy.cells + other.strategy.flags:
            names[initial.name] = self._remember(initial.name, moved(initial.value, stored=True))
            if initial.name not in self.resolver.names:
                slot = ("flag" if initial in other.strategy.flags else "var", names[initial.name])
                self.resolver = self.resolver.naming(initial.name, slot)
        self._run_before(assigned(other.strategy.before))
        for rule, label in zip(other.strategy.rules, other.labels):
            variable = rule.variable and fresh(rule.variable)
            names[rule.variable or ""] = variable or ""
            inside = region.inside(("var", variable)) if region and variable else TRUE
            cell, letter = rule.cell and moved(rule.cell, stored=True), rule.letter and moved(rule.letter)
            copy = Rule(
                rule.pick,
                variable,
                cell,
                letter,
                all_of(guard, inside, moved(rule.condition)),
                assigned(rule.updates),
            )
            self._add(copy, RuleText(f"{label.text} [from {other.name}]", self.resolver.source.place(syntax)))


def _reads_last(*trees: Tree) -> bool:
    """Inside `after`, the last move is the one just imagined."""
    return any(
        tree == LAST
        or _reads_last(
            *(part for part in tree[: 3 if tree[0] == "after" else None] if isinstance(part, tuple))
        )
        for tree in trees
    )
