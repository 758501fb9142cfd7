"""Small constructors for formula trees, and the final naming of their variables."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import count

from sosproof.errors import Invalid
from sosproof.kernel.core.game import Tree
from sosproof.kernel.logic.trees import FALSE, MAX_DEPTH, MAX_NODES, RESERVED, SIGNATURES, TRUE

NONE: Tree = ("none",)
_serials = count()


def fresh(name: str) -> str:
    """A variable that nothing can capture, until `named` gives it its final name."""
    return f"{name.lower()}#{next(_serials)}"


def _junction(operator: str, neutral: Tree, formulas: Iterable[Tree]) -> Tree:
    parts = [
        part for tree in formulas if tree != neutral for part in (tree[1:] if tree[0] == operator else [tree])
    ]
    if len(parts) > MAX_NODES:
        raise Invalid(f"written out, this formula has over {MAX_NODES} parts")
    return neutral if not parts else parts[0] if len(parts) == 1 else (operator, *parts)


def all_of(*formulas: Tree) -> Tree:
    return _junction("and", TRUE, formulas)


def any_of(*formulas: Tree) -> Tree:
    return _junction("or", FALSE, formulas)


def some_cell(body_at: Callable[[Tree], Tree]) -> Tree:
    name = fresh("c")
    return ("some", name, body_at(("var", name)))


def shift(cell: Tree, by: int) -> Tree:
    return cell if not by else shift(cell[1], cell[2] + by) if cell[0] == "shift" else ("shift", cell, by)


def on_board(cell: Tree) -> Tree:
    return ("pattern", "?", cell)


def replaced(tree: Tree, replacements: dict[Tree, Tree]) -> Tree:
    if tree in replacements:
        return replacements[tree]
    return tuple(replaced(part, replacements) if isinstance(part, tuple) else part for part in tree)


def free_name(wanted: str, taken: Iterable[str]) -> str:
    stem = wanted.partition("#")[0]
    stem, used = stem if stem[:1].isalpha() else "v" + stem, {*taken, *RESERVED}
    return next(name for name in (stem + str(i) * (i > 1) for i in count(1)) if name not in used)


def sized(root: Tree) -> Tree:
    """The tree, unless definitions that share their parts make it too large to walk."""
    level, size = [root], 0
    for _ in range(MAX_DEPTH):
        size += len(level)
        level = (
            [part for tree in level for part in tree if isinstance(part, tuple)]
            if size <= MAX_NODES
            else level
        )
        if not level:
            return root
    raise Invalid(f"written out, this formula has over {MAX_NODES} parts or is nested over {MAX_DEPTH} deep")


def named(root: Tree, names: dict[str, str], choose: Callable[[str, Iterable[str]], str] = free_name) -> Tree:
    """Gives each variable a name that hides no other. `names` maps those that are in scope."""

    def visit(tree: Tree, scope: dict[str, str]) -> Tree:
        operator, *arguments = tree
        if operator in ("var", "flag", "automaton"):
            return (operator, *(scope.get(name, name) for name in arguments))
        if SIGNATURES[operator][1:2] == "b":
            scope = {**scope, arguments[0]: choose(arguments[0], scope.values())}
            arguments[0] = scope[arguments[0]]
        return (operator, *(visit(part, scope) if isinstance(part, tuple) else part for part in arguments))

    return visit(sized(root), names)
