"""The games once more, on lists of strings, sharing no code with the kernel."""

from functools import cache

STEPS = {"rows": [(0, 1)], "columns": [(1, 0)], "diagonals": [(1, 1), (-1, 1)]}
PLAYER = ("first", "second")


class Naive:
    """A state is (rows, turn, last). `allows(state, letter, row, column)` restricts the moves."""

    def __init__(self, game, n, allows=None):
        self.game, self.allows = game, allows or (lambda *_: True)
        rows = tuple(game.start.split("/")) if game.start else ("E" * n,) * game.rows
        self.start = rows, sum(letter in "SO" for letter in game.start), None

    def spelled(self, rows):
        height, width = len(rows), len(rows[0])
        if self.game.board == "ring":
            return any(len(word) <= width and word in rows[0] * 2 for word in self.game.targets)
        if self.game.directions == ("rows",):
            return any(word in row for word in self.game.targets for row in rows)
        cells = {(r, c): rows[r][c] for r in range(height) for c in range(width)}
        return any(
            all(cells.get((r + i * down, c + i * right)) == letter for i, letter in enumerate(word))
            for word in self.game.targets
            for direction in self.game.directions
            for down, right in STEPS[direction]
            for r, c in cells
        )

    def moves(self, state):
        rows, turn, last = state
        free = [(r, c) for r, row in enumerate(rows) for c, letter in enumerate(row) if letter == "E"]
        every = [(letter, r, c) for r, c in free for letter in "SO"]
        legal = [move for move in every if self.allows(state, *move)]
        if legal or self.game.stuck in ("loses", "draws"):
            return legal
        if self.game.stuck == "anywhere":
            return every
        return [None] if any(self.allows((rows, turn + 1, last), *move) for move in every) else []

    def play(self, state, move):
        rows, turn, last = state
        if move is None:
            return rows, turn + 1, last
        letter, r, c = move
        rows = (*rows[:r], rows[r][:c] + letter + rows[r][c + 1 :], *rows[r + 1 :])
        if self.game.grows and self.game.grows[turn % len(self.game.grows)] == "row":
            rows = (*rows, "E" * len(rows[0]))
        elif self.game.grows:
            rows = tuple(row + "E" for row in rows)
        return rows, turn + 1, (r, c)

    def name(self, move):
        if move is None:
            return "pass"
        letter, r, c = move
        return f"{letter}({r + 1},{c + 1})" if self.game.board == "grid" else f"{letter}{c + 1}"

    def ended(self, state):
        rows, turn, _ = state
        mover, waiter = PLAYER[turn % 2], PLAYER[1 - turn % 2]
        if self.spelled(rows):
            return mover if self.game.misere else waiter
        if "E" not in "".join(rows):
            return "draw"
        if not self.moves(state):
            return waiter if self.game.stuck == "loses" else "draw"
        return None

    def value(self, state, depth=None):
        lowest, highest = (self.score(state, depth, unfinished) for unfinished in (-1, 1))
        return {-1: "second", 0: "draw", 1: "first"}[lowest] if lowest == highest else "unknown"

    def score(self, state, depth, unfinished):
        """The first player's score, if an unfinished play counts as `unfinished`."""

        @cache
        def best(state, left):
            ended = self.ended(state)
            if ended or left == 0:
                return {"first": 1, "draw": 0, "second": -1, None: unfinished}[ended]
            scores = [best(self.play(state, move), left and left - 1) for move in self.moves(state)]
            return min(scores) if state[1] % 2 else max(scores)

        return best(state, depth)
