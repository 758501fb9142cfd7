"""A game's symmetric copies, each with what was done to it."""

from __future__ import annotations

from typing import NamedTuple

from sosproof.automata.dfa import DFA
from sosproof.automata.images import mirrored, swapped
from sosproof.kernel.model.game import Game
from sosproof.kernel.values.symmetry import images


class Copy(NamedTuple):
    game: Game
    swapped: bool = False  # the alphabet is read backwards, so that S and O change places
    mirrored: bool = False


def copies(game: Game) -> list[Copy]:
    """The game itself comes first. A rule of its own leaves it no other."""
    if game.legal:
        return [Copy(game)]
    _, opposite, *backwards = images(game)
    found = [Copy(game), Copy(opposite, swapped=True)]
    return found + [copy._replace(game=image, mirrored=True) for copy, image in zip(found, backwards)]


def copied(boards: DFA, copy: Copy) -> DFA:
    if copy.swapped:
        boards = swapped(boards)
    return mirrored(boards) if copy.mirrored else boards


def blocking_serves(blocked: Game, game: Game) -> bool:
    """Whether each target of the game contains one of the other's. With other letters, that says nothing."""
    if not game.like_sos or game.alphabet != blocked.alphabet:
        return False
    return all(any(word in target for word in blocked.targets) for target in game.targets)
