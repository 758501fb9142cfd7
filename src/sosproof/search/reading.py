"""A position as a user describes it: the board, and perhaps the last move and who is to move."""

from __future__ import annotations

import re

from sosproof.errors import Invalid
from sosproof.kernel.core.errors import require
from sosproof.kernel.core.game import PLAYERS, Game
from sosproof.kernel.core.rules import Move, Position, Rules, bits
from sosproof.kernel.logic.evaluate import rules_for
from sosproof.kernel.logic.trees import mentions
from sosproof.notation import plain, read_board, read_moves


def read_position(
    game: Game, text: str, last: str | None = None, to_move: str | None = None
) -> tuple[Rules, Position]:
    """The rules at the position's n, and the position. `last` is a move such as S(2,3), or just its cell."""
    board = read_board(text)
    rules = rules_for(game, game.size or _starting_width(game, board))
    position = rules.read(board)
    require(to_move in (None, *PLAYERS), "the player to move is first or second")
    if to_move not in (None, PLAYERS[position.turn % 2]):
        require(not game.grows, "on a growing board, the count of letters says who moves")
        position = position._replace(turn=position.turn + 1)
    return rules, position._replace(last=_last_cell(rules, position, last))


def _starting_width(game: Game, board: str) -> int:
    turns = board.count("S") + board.count("O") if game.grows else 0
    grown = sum(game.grows[turn % len(game.grows)] == "column" for turn in range(turns))
    width = len(board.split("/")[0]) - grown
    require(width > 0, f"after {turns} move(s) this board has at least {grown + 1} columns")
    return width


def _last_cell(rules: Rules, position: Position, last: str | None) -> int | None:
    written = [Move("S", cell) for cell in bits(position.s)] + [Move("O", cell) for cell in bits(position.o)]
    if last is None:
        if not mentions("last", rules.game.legal) or rules.spelled(position) or not rules.empty(position):
            return None
        start = rules.start()
        played = [move for move in written if not (start.s | start.o) >> move.cell & 1]
        require(len(played) < 2, "in this game the legal moves depend on the last move; name it with --last")
        return played[0].cell if played else None
    text = re.sub(r"^([0-9]+\s*,\s*[0-9]+)$", r"(\1)", plain(last).strip())
    spellings = [text] if re.match("[SOso]", text) else ["S" + text, "O" + text]
    try:
        names = [read_moves(spelling) for spelling in spellings]
    except Invalid:
        raise Invalid(f"cannot read {last[:20]!r} as the last move; write S3, or S(2,3) on a grid") from None
    for move in written:
        if [rules.name(move)] in names:
            return move.cell
    raise Invalid(f"the last move, {text[:20]}, is not on the board {rules.show(position)}")
