"""Checks the names and types of an expression, and writes its definitions out into one formula tree."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from sosproof.errors import Invalid
from sosproof.kernel.core.game import Game, Tree
from sosproof.kernel.logic.trees import (
    CELL,
    FALSE,
    FORMULA,
    LAST,
    LETTER,
    MAX_MODULUS,
    MAX_NUMBER,
    NUMBER,
    TRUE,
    read_automaton,
    sort_of,
    subtrees,
)  # fmt: skip

from .build import NONE, all_of, any_of, fresh, named, on_board, shift, sized, some_cell
from .regions import Region
from .source import SourceError, suggestion
from .syntax import Source, Syntax, words

MAX_EXPANSIONS = 100_000
COUNT = "count"  # not first-order, so it lives only until it is compared with a constant
_CONSTANTS: dict[str, Tree] = {
    "true": TRUE, "false": FALSE, "none": NONE, "last": LAST, "n": ("n",), "brink": ("brink",),
    "spelled": ("spelled",), "first_to_move": ("first_moves",), "second_to_move": ("not", ("first_moves",)),
    "S": ("S",), "O": ("O",), "E": ("E",),
    "empties": (COUNT, "c#", ("pattern", "E", ("var", "c#")), None),
    "letters": (COUNT, "c#", ("pattern", "X", ("var", "c#")), None),
}  # fmt: skip
_MOVE_TESTS = ("safe", "legal", "wins", "completes")
_FUNCTIONS: dict[str, tuple[tuple[str, ...], Callable[..., Tree]]] = {
    "empty": ((CELL,), lambda c: ("pattern", "E", c)),
    "filled": ((CELL,), lambda c: ("pattern", "X", c)),
    "on_board": ((CELL,), on_board),
    "losing_pair": ((CELL, CELL), lambda c, d: ("losing_pair", c, d)),
    "letter": ((CELL,), lambda c: ("letter", c)),
    "opposite": ((LETTER,), lambda letter: ("opposite", letter)),
    "row": ((CELL,), lambda c: ("row", c)),
    "column": ((CELL,), lambda c: ("column", c)),
    "below": ((CELL,), lambda c: ("down", c, 1)),
    "above": ((CELL,), lambda c: ("down", c, -1)),
    "cell": ((NUMBER, NUMBER), lambda row, column: ("at", row, column)),
}
BUILT_IN = (*_CONSTANTS, *_FUNCTIONS, *_MOVE_TESTS, "middle", "automaton")


class SortError(SourceError):
    """A value of one type where another is needed."""


@dataclass(frozen=True)
class Definition:
    sort: str | None
    parameters: tuple[str, ...]
    body: Syntax
    home: Resolver


def constant(tree: Tree) -> int | None:
    return int(tree[1]) if tree[0] == "int" else None


@dataclass(frozen=True)
class Resolver:
    """Reads the expressions of one source, with the names that are in scope."""

    source: Source
    game_named: Callable[[Syntax], Game]
    game: Game | None = None
    names: dict[str, Tree | Definition] = field(default_factory=dict)
    expansions: list[int] = field(default_factory=lambda: [0])

    def naming(self, name: Syntax, value: Tree | Definition) -> Resolver:
        if name in ("n", "last", "S", "O", "E"):
            raise self.source.error(name, f"'{name}' has a meaning of its own; choose another name")
        return replace(self, names={**self.names, str(name): value})

    @contextmanager
    def blaming(self, syntax: Syntax) -> Iterator[None]:
        """Gives a place to errors that have none."""
        try:
            yield
        except SourceError:
            raise
        except Invalid as error:
            raise self.source.error(syntax, str(error)) from None
        except RecursionError:
            raise self.source.error(syntax, "definitions and formulas are nested too deeply here") from None

    def define(self, syntax: Syntax) -> Resolver:
        sort, name, parameters, body = syntax.children
        names = parameters.children if parameters else []
        trial = replace(self, expansions=[0])
        for parameter in names:
            trial = trial.naming(parameter, ("var", str(parameter)))
        definition = Definition(None if words(sort) == "define" else words(sort), tuple(names), body, self)
        try:
            with self.blaming(syntax):
                trial.value(body)
        except SortError:
            # A parameter's type is known only where the definition is used.
            if not names:
                raise
        return self.naming(name, definition)

    def finished(self, syntax: Syntax, sort: str = FORMULA, names: dict[str, str] | None = None) -> Tree:
        with self.blaming(syntax):
            return named(replace(self, expansions=[0]).typed(syntax, sort), names or {})

    def typed(self, syntax: Syntax, sort: str) -> Tree:
        return self._converted(self.value(syntax), sort, syntax)

    def _converted(self, tree: Tree, sort: str, syntax: Syntax) -> Tree:
        found = COUNT if tree[0] == COUNT else sort_of(tree)
        if found == sort:
            return tree
        if (found, sort) == (CELL, NUMBER):
            return ("column", tree)
        if (found, sort) == (NUMBER, CELL) and not (self.game and self.game.board == "grid"):
            return ("at", ("int", 1), tree)
        if (tree, sort) == (("int", 0), LETTER):
            return ("O",)
        hints = {
            (NUMBER, CELL): "on a grid, write cell(row, column)",
            (CELL, FORMULA): "say something of it, such as empty(c)",
            (CELL, LETTER): "write letter(c) for its letter",
            (LETTER, FORMULA): "say where, as in S at c",
        }
        hint = (
            "a count can be compared with a constant, or taken mod a constant"
            if found == COUNT
            else hints.get((found, sort))
        )
        raise SortError(
            f"{self.source.place(syntax)}: expected a {sort}, but this is a {found}"
            + f"; {hint}" * bool(hint)
        )

    def value(self, syntax: Syntax) -> Tree:
        self.expansions[0] += 1
        if self.expansions[0] > MAX_EXPANSIONS:
            raise Invalid(f"written out, this formula has over {MAX_EXPANSIONS} parts")
        tree: Tree = getattr(self, "_" + syntax.data)(syntax, *syntax.children)
        return tree

    def _formulas(self, parts: tuple[Syntax, ...]) -> list[Tree]:
        return [self.typed(part, FORMULA) for part in parts]

    def _iff(self, syntax: Syntax, *parts: Syntax) -> Tree:
        return (str(syntax.data), *self._formulas(parts))

    _implies = _iff

    def _disjunction(self, _: Syntax, *parts: Syntax) -> Tree:
        return any_of(*self._formulas(parts))

    def _conjunction(self, _: Syntax, *parts: Syntax) -> Tree:
        return all_of(*self._formulas(parts))

    def _negate(self, _: Syntax, part: Syntax) -> Tree:
        return ("not", self.typed(part, FORMULA))

    def _group(self, _: Syntax, inner: Syntax) -> Tree:
        return self.value(inner)

    def _integer(self, _: Syntax, digits: Syntax) -> Tree:
        if int(digits) > MAX_NUMBER:
            raise self.source.error(digits, f"a number may be at most {MAX_NUMBER}")
        return ("int", int(digits))

    def _text(self, syntax: Syntax, text: Syntax) -> Tree:
        raise self.source.error(
            syntax, f'a pattern needs a place: write "{text[:20]}" at c, or "{text[:20]}" occurs'
        )

    def _all_n(self, _: Syntax, name: Syntax) -> Tree:
        if name.lower() != "n":
            raise self.source.error(name, f"write 'all n', or 'every {name}:' for a statement about cells")
        return TRUE

    def _name(self, syntax: Syntax, name: Syntax) -> Tree:
        found = (
            self.names.get(name)
            or _CONSTANTS.get(name)
            or _CONSTANTS.get(name.upper())
            or _CONSTANTS.get(name.lower())
        )
        if isinstance(found, Definition) or (found is None and name in BUILT_IN and name != "middle"):
            return self._call(syntax, name)
        if found is None and name == "middle":
            return ("div", ("plus", ("n",), ("int", 1)), 2)
        if found is None:
            raise self._unknown(name)
        return found

    def _unknown(self, name: Syntax) -> SourceError:
        hint = suggestion(
            name, [*BUILT_IN, *self.names], f"define it first, or introduce it as in 'some {name}:'"
        )
        return self.source.error(name, f"unknown name '{name}'{hint}")

    def _arity(self, name: Syntax, arguments: tuple[Syntax, ...], wanted: int) -> None:
        if len(arguments) != wanted:
            raise self.source.error(name, f"'{name}' takes {wanted} argument(s), not {len(arguments)}")

    def _call(self, syntax: Syntax, name: Syntax, *arguments: Syntax) -> Tree:
        found = self.names.get(name)
        if isinstance(found, Definition):
            self._arity(name, arguments, len(found.parameters))
            bound = dict(zip(found.parameters, map(self.value, arguments)))
            inner = replace(
                found.home, game=self.game, names=found.home.names | bound, expansions=self.expansions
            )
            return inner.typed(found.body, found.sort) if found.sort else inner.value(found.body)
        if name in _FUNCTIONS:
            sorts, build = _FUNCTIONS[name]
            self._arity(name, arguments, len(sorts))
            return build(*map(self.typed, arguments, sorts))
        if name in _MOVE_TESTS:
            if len(arguments) != 1 or arguments[0].data != "at":
                raise self.source.error(name, f"'{name}' takes a move, as in {name}(S at c)")
            return (str(name), *map(self.typed, arguments[0].children, (LETTER, CELL)))
        if name == "automaton":
            return self._literal(syntax, arguments)
        if found or name in BUILT_IN:
            self._arity(name, arguments, 0)
        raise self._unknown(name)

    def _literal(self, syntax: Syntax, arguments: tuple[Syntax, ...]) -> Tree:
        marks = [self.value(argument) for argument in arguments[1:]]
        if (
            not arguments
            or arguments[0].data != "text"
            or any(mark[0] not in ("var", "flag") for mark in marks)
        ):
            raise self.source.error(
                syntax, 'write automaton("+0,1,0 -1,1,1"), and after the table only names from memory'
            )
        table = " ".join(arguments[0].children[0].split())
        with self.blaming(syntax):
            read_automaton(table, min(len(marks), 5))
        return ("automaton", table, *(mark[1] for mark in marks))

    def _word(self, syntax: Syntax) -> str | None:
        """The pattern that this spells, if it is one."""
        if syntax.data == "text":
            word = re.sub(r"[._]", "E", "".join(syntax.children[0].split()).upper().replace("0", "O"))
            if not re.fullmatch(r"[SOEX?|]{1,200}", word) or not word.strip("|"):
                raise self.source.error(
                    syntax, "a pattern has 1 to 200 of S, O, E, X (filled), ? (any cell) and | (border)"
                )
            return word
        bare = syntax.data == "name" and syntax.children[0] not in self.names
        return (
            str(syntax.children[0]).replace("0", "O")
            if bare and re.fullmatch("[SOEX0]+", syntax.children[0])
            else None
        )

    def _at(self, _: Syntax, what: Syntax, where: Syntax) -> Tree:
        word, cell = self._word(what), self.typed(where, CELL)
        return (
            ("pattern", word, cell) if word else ("same_letter", ("letter", cell), self.typed(what, LETTER))
        )

    def _occurs(self, _: Syntax, what: Syntax) -> Tree:
        word = self._word(what)
        if word is None:
            raise self.source.error(what, 'expected a pattern, as in "SEES" occurs')
        return some_cell(lambda cell: ("pattern", word, shift(cell, len(word.lstrip("|")) - len(word))))

    def _arithmetic(self, syntax: Syntax, left: Syntax, operator: Syntax, right: Syntax) -> Tree:
        sign, a, b = words(operator), self.value(left), self.typed(right, NUMBER)
        k = constant(b)
        if sign in ("/", "mod") and not (k and 1 <= k <= MAX_MODULUS):
            raise SortError(
                f"{self.source.place(right)}: after '{sign}' comes a constant from 1 to {MAX_MODULUS}"
            )
        if a[0] == COUNT and sign == "mod" and a[3] is None:
            return (*a[:3], k)
        if sign in "+-" and k is not None and a[0] != COUNT and sort_of(a) == CELL:
            return shift(a, k if sign == "+" else -k)
        a = self._converted(a, NUMBER, left)
        j = constant(a)
        if j is not None and k is not None:
            return (
                "int",
                {"+": j + k, "-": j - k, "*": j * k, "/": j // (k or 1), "mod": j % (k or 1)}[sign],
            )
        if sign != "*":
            return {"+": ("plus", a, b), "-": ("minus", a, b), "/": ("div", a, k), "mod": ("mod", a, k)}[sign]
        if j is None and k is None:
            raise SortError(f"{self.source.place(syntax)}: one side of '*' must be a constant")
        return ("times", k, a) if j is None else ("times", j, b)

    def _compare(self, syntax: Syntax, left: Syntax, comparator: Syntax, right: Syntax) -> Tree:
        return self._related(self.value(left), words(comparator), self.value(right), syntax)

    def _related(self, a: Tree, relation: str, b: Tree, syntax: Syntax) -> Tree:
        if relation == "!=":
            return ("not", self._related(a, "=", b, syntax))
        if relation in (">", ">="):
            return self._related(b, relation.replace(">", "<"), a, syntax)
        relation = relation.replace("==", "=")
        if (a[0], b[0]) in ((COUNT, "int"), ("int", COUNT)):
            return self._count_test(a, relation, b)
        sorts = {sort_of(tree) for tree in (a, b) if tree[0] != COUNT}
        if NONE in (a, b) and relation == "=":
            other = self._converted(a if b == NONE else b, CELL, syntax)
            return ("not", ("same_cell", other, other))
        if LETTER in sorts and relation == "=":
            return ("same_letter", self._converted(a, LETTER, syntax), self._converted(b, LETTER, syntax))
        if sorts == {CELL} and COUNT not in (a[0], b[0]):
            same, before = ("same_cell", a, b), ("before", a, b)
            return {"=": same, "<": before, "<=": any_of(before, same)}[relation]
        return ("compare", relation, self._converted(a, NUMBER, syntax), self._converted(b, NUMBER, syntax))

    @staticmethod
    def _count_test(a: Tree, relation: str, b: Tree) -> Tree:
        (_, name, body, modulus), k = (a, b[1]) if a[0] == COUNT else (b, a[1])

        def at_least(least: int) -> Tree:
            if modulus:
                return any_of(*(("count_mod", name, body, modulus, r) for r in range(max(least, 0), modulus)))
            if least > MAX_MODULUS:
                raise Invalid(f"a count can be compared with numbers below {MAX_MODULUS}")
            return (
                TRUE
                if least <= 0
                else ("some", name, body)
                if least == 1
                else ("count_at_least", name, body, least)
            )

        if relation == "=" and modulus:
            return ("count_mod", name, body, modulus, k) if 0 <= k < modulus else FALSE
        if relation == "=":
            return all_of(at_least(k), ("not", at_least(k + 1)))
        return ("not", at_least(k + (relation == "<="))) if a[0] == COUNT else at_least(k + (relation == "<"))

    def _parity(self, _: Syntax, word: Syntax, operand: Syntax) -> Tree:
        """`odd n >= 7` says both that n is odd and that n >= 7."""
        relates = operand.data in ("compare", "member", "equals_span")
        subject = operand.children[0] if relates else operand
        value = self.value(subject)
        halved = (
            (*value[:3], 2)
            if value[0] == COUNT and not value[3]
            else ("mod", self._converted(value, NUMBER, subject), 2)
        )
        parity = self._related(halved, "=", ("int", int(words(word) == "odd")), subject)
        return all_of(parity, self.value(operand) if relates else TRUE)

    def _between(self, subject: Syntax, low: Syntax, high: Syntax) -> Tree:
        value, least, most = self.value(subject), self._integer(low, low), self._integer(high, high)
        if least > most:
            raise self.source.error(low, f"the range {low}..{high} is empty")
        if least == most:
            return self._related(value, "=", least, subject)
        return all_of(self._related(least, "<=", value, subject), self._related(value, "<=", most, subject))

    def _member(self, _: Syntax, subject: Syntax, *spans: Syntax) -> Tree:
        return any_of(
            *(self._between(subject, low, high or low) for low, high in (span.children for span in spans))
        )

    def _equals_span(
        self, syntax: Syntax, subject: Syntax, comparator: Syntax, low: Syntax, high: Syntax
    ) -> Tree:
        if words(comparator) not in ("=", "=="):
            raise self.source.error(comparator, f"write 'in {low}..{high}' for a range")
        return self._between(subject, low, high)

    def binding(self, name: Syntax) -> tuple[str, Resolver]:
        variable = fresh(name)
        return variable, self.naming(name, ("var", variable))

    def _quantified(self, _: Syntax, quantifier: Syntax, names: Syntax, where: Syntax, body: Syntax) -> Tree:
        inner, variables, kind = self, [], words(quantifier)
        for name in names.children:
            variable, inner = inner.binding(name)
            variables.append(variable)
        tree = inner.typed(body, FORMULA)
        if where:
            condition = inner.typed(where, FORMULA)
            tree = ("implies", condition, tree) if kind == "every" else all_of(condition, tree)
        for variable in reversed(variables):
            tree = ("every" if kind == "every" else "some", variable, tree)
        return ("not", tree) if kind == "no" else tree

    def _letter_quantified(self, _: Syntax, quantifier: Syntax, name: Syntax, body: Syntax) -> Tree:
        cases = [self.naming(name, (letter,)).typed(body, FORMULA) for letter in "SO"]
        return {"some": any_of(*cases), "every": all_of(*cases), "no": ("not", any_of(*cases))}[
            words(quantifier)
        ]

    def _picked(self, _: Syntax, picker: Syntax, name: Syntax, where: Syntax) -> Tree:
        if words(picker) == "any":
            raise self.source.error(
                picker, "'any' chooses the cell of a move; here write 'some', 'every' or 'leftmost'"
            )
        variable, inner = self.binding(name)
        return (words(picker), variable, inner.typed(where, FORMULA) if where else TRUE)

    def _counted(self, _: Syntax, name: Syntax, body: Syntax) -> Tree:
        variable, inner = self.binding(name)
        return (COUNT, variable, inner.typed(body, FORMULA), None)

    def _conditional(self, syntax: Syntax, condition: Syntax, *cases: Syntax) -> Tree:
        test, values = self.typed(condition, FORMULA), [self.value(case) for case in cases]
        sorts = {NUMBER if value[0] == COUNT else sort_of(value) for value in values}
        sort = next(sort for sort in (FORMULA, LETTER, CELL, NUMBER) if sort in sorts)
        then, otherwise = (self._converted(value, sort, case) for value, case in zip(values, cases))
        if sort == FORMULA:
            return any_of(all_of(test, then), all_of(("not", test), otherwise))
        return (f"{sort}_if", test, then, otherwise)

    def _after(self, _: Syntax, *parts: Syntax) -> Tree:
        return ("after", *map(self.typed, parts, (LETTER, CELL, FORMULA)))

    def regions(self, syntax: Syntax, game: Game) -> list[tuple[Tree, Region]]:
        """Each part of the board that this may name, with the condition under which it does."""
        parts: list[Any] = syntax.children if syntax else [None] * 3
        *ends, row = [None, None, *parts] if len(parts) == 1 else parts
        low, high = (
            self.typed(end, NUMBER) if end else default for end, default in zip(ends, (("int", 1), ("n",)))
        )
        if any(sort_of(part) != NUMBER for end in (low, high) for part in subtrees(sized(end))):
            raise Invalid("the ends of a range of cells may depend only on n")
        if game.board != "line" or not game.plain:
            raise Invalid(
                "only a game on an empty line, with free moves, can be played on a part of the board"
            )
        if self.game and (self.game.board == "ring" or self.game.grows):
            raise Invalid("a ring or a growing board has no such parts")
        rows = self.game.rows if self.game else 2
        if row is None and self.game and rows > 1:
            raise Invalid("on a grid, name the row, as in 'cells 2..n of row 1'")
        number = self.typed(row, NUMBER) if row else ("int", 1)
        if constant(number) is not None:
            if self.game and not 1 <= number[1] <= rows:
                raise Invalid(f"the board has no row {number[1]}")
            return [(TRUE, Region(game, number[1], low, high))]
        return [
            (("compare", "=", number, ("int", r)), Region(game, r, low, high)) for r in range(1, rows + 1)
        ]

    def _on_region(self, syntax: Syntax, where: Syntax, name: Syntax, body: Syntax) -> Tree:
        game = self.game_named(name)
        with self.blaming(syntax):
            formula = sized(replace(self, game=game).typed(body, FORMULA))
            return any_of(
                *(all_of(applies, region.translate(formula)) for applies, region in self.regions(where, game))
            )
