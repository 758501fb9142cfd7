"""Learns a DFA from membership queries, by Kearns and Vazirani's tree and Rivest and Schapire's suffixes.

Each state is named by a word that leads to it, and a tree of suffixes tells the states apart. For the words
that end in SO, the first guess has one state, "", and wrongly rejects SO. The error begins at the S, so S
becomes a new state, which the suffix O tells from "". Then SO is like neither, and becomes the third.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import accumulate

from sosproof.automata.dfa import DFA


@dataclass
class _Node:
    """A leaf is a state; an inner node tells words apart by what `suffix` makes of them."""

    state: int | None = None
    suffix: str = ""
    children: dict[bool, _Node] = field(default_factory=dict)


class StateTree:
    """The states that are told apart so far. A transition costs queries only once it is followed."""

    def __init__(self, member: Callable[[str], bool]) -> None:
        self._member, self._root = member, _Node()
        self.names: list[str] = []
        self._reached: dict[str, _Node] = {}
        self._state("")

    def _state(self, word: str) -> int:
        node = self._reached.get(word, self._root)
        while node.state is None:
            answer = self._member(word + node.suffix)
            if answer not in node.children:
                node.children[answer] = _Node(len(self.names))
                self.names.append(word)
            node = node.children[answer]
        self._reached[word] = node
        return node.state

    def after(self, state: int, content: str) -> int:
        return self._state(self.names[state] + content)

    def path(self, word: str) -> list[int]:
        """The state before each cell of the word, and after the last."""
        return list(accumulate(word, self.after, initial=0))

    def split(self, word: str) -> bool:
        """Adds a state if the word ends in one that misjudges it. Says whether it did."""
        states = self.path(word)
        names = [self.names[state] for state in states]
        wrong = self._member(names[-1])
        if wrong == self._member(word):
            return False
        i = next(i for i in reversed(range(len(word))) if self._member(names[i] + word[i:]) != wrong)
        leaf, new = self._reached[names[i + 1]], names[i] + word[i]
        leaf.state, leaf.suffix = None, word[i + 1 :]
        leaf.children = {wrong: _Node(states[i + 1]), not wrong: _Node(len(self.names))}
        self.names.append(new)
        self._state(names[i + 1])
        self._state(new)
        return True


class DFALearner:
    """Its guess has every transition of the tree."""

    def __init__(self, contents: str, member: Callable[[str], bool]) -> None:
        self._contents, self._member, self._tree = contents, member, StateTree(member)
        self.guess = self._automaton()

    def _automaton(self) -> DFA:
        tree, table, empty, letters = self._tree, [], self._contents[0], self._contents[1:]
        for state, _ in enumerate(tree.names):  # which may grow meanwhile
            # Letters come first, because names with few empty cells are cheap to ask about.
            after_letters = [tree.after(state, letter) for letter in letters]
            table.append((tree.after(state, empty), *after_letters))
        return DFA(self._contents, tuple(table), tuple(map(self._member, tree.names)))

    def correct(self, word: str) -> bool:
        """Refines the guess until it is right about the word. Says whether it was wrong."""
        earlier = self.guess
        while self._tree.split(word):
            self.guess = self._automaton()
        return self.guess is not earlier
