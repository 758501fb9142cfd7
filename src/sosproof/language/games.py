"""Reads a `game` block."""

from dataclasses import asdict, replace
from typing import Any

from sosproof.kernel.core.game import Game
from sosproof.kernel.logic.evaluate import rules_for
from sosproof.kernel.logic.trees import CHOSEN, check_game
from sosproof.notation import BOARDS, read_board, read_targets

from .formulas import Resolver
from .source import suggestion
from .syntax import Syntax, words


def _one_of(resolver: Resolver, word: Syntax, known: tuple[str, ...]) -> str:
    if word.lower() not in known:
        hint = suggestion(word, known, "write " + " or ".join(known))
        raise resolver.source.error(word, f"'{word}' does not fit here{hint}")
    return str(word.lower())


def _settings(resolver: Resolver, line: Syntax) -> dict[str, Any]:
    parts = line.children
    match line.data:
        case "like":
            return asdict(resolver.game_named(parts[0]))
        case "board":
            return dict(zip(("board", "rows"), BOARDS[_one_of(resolver, parts[0], tuple(BOARDS))]), size=None)
        case "grid":
            size = int(parts[1]) if parts[1].type == "INT" else _one_of(resolver, parts[1], ("n",))
            return {"board": "grid", "rows": int(parts[0]), "size": None if size == "n" else size}
        case "targets":
            return {"targets": tuple(word for part in parts for word in read_targets(part.children[0]))}
        case "misere":
            return {"misere": True}
        case "directions":
            known = "rows", "columns", "diagonals"
            return {
                "directions": tuple(
                    sorted({_one_of(resolver, word, known) for word in parts}, key=known.index)
                )
            }
        case "growth":
            return {"grows": tuple(_one_of(resolver, word, ("row", "column")) for word in parts)}
        case "opening":
            return {"start": read_board(parts[0].children[0])}
        case "stuck":
            return {"stuck": words(line).split()[-1]}
    return {}


def read_game(resolver: Resolver, syntax: Syntax) -> Game:
    name, _, *lines = syntax.children
    settings: dict[str, Any] = {}
    for index, line in enumerate(lines):
        earlier = {other.data.replace("grid", "board") for other in lines[:index]}
        more_targets = line.data == "targets" and "targets" in earlier
        if line.data == "like" and index:
            raise resolver.source.error(line, "'like' must be the game's first line")
        if line.data.replace("grid", "board") in earlier and not more_targets:
            raise resolver.source.error(line, "the game already has such a line; remove one of the two")
        with resolver.blaming(line):
            new = _settings(resolver, line)
        settings |= {"targets": settings["targets"] + new["targets"]} if more_targets else new
    if "targets" not in settings:
        raise resolver.source.error(name, f"the game '{name}' has no target; add a line such as 'target SOS'")
    if settings.get("start") and not settings.get("size"):
        settings["size"] = len(settings["start"].split("/")[0])
    with resolver.blaming(name):
        game = Game(**settings)
    for line in (line for line in lines if line.data == "legality"):
        inner = replace(resolver, game=game).naming("cell", ("var", "cell")).naming("letter", CHOSEN)
        game = replace(game, legal=inner.finished(line.children[0], names={"cell": "cell"}))
        with resolver.blaming(line):
            check_game(game)
    if game.start:
        with resolver.blaming(name):
            rules_for(game, settings["size"]).start()
    return game
