"""Conditions on n, as sets of lengths."""

from math import lcm

from sosproof.errors import Invalid
from sosproof.kernel.core.game import Game, Tree
from sosproof.kernel.core.lengths import Lengths
from sosproof.kernel.core.rules import Position, Rules
from sosproof.kernel.logic.evaluate import View
from sosproof.kernel.logic.trees import subtrees

_CONNECTIVES = ("true", "false", "not", "and", "or", "implies", "iff")


class _OnlyN(View):
    """A view without a board, which would be slow to lay out for thousands of n."""

    def __init__(self, n: int) -> None:
        self.rules, self.position = Rules(Game(("S",)), n), Position(0, 0, 0)


def lengths_where(condition: Tree) -> Lengths:
    """The condition compares n, or n modulo a constant, with constants, so it repeats past the largest."""
    settled, period = 0, 1
    for part in subtrees(condition):
        if part[0] == "mod" and part[1] == ("n",):
            period = lcm(period, part[2])
        elif part[0] == "int":
            settled = max(settled, part[1])
        elif part[0] not in (*_CONNECTIVES, "n") and not (
            part[0] == "compare" and "int" in (part[2][0], part[3][0])
        ):
            raise Invalid(
                "a condition on n compares n, or n mod k, with numbers, as in 'odd n >= 7' or 'n in 1..16'"
            )
    return Lengths.where(lambda n: _OnlyN(n).holds(condition), settled, period)
