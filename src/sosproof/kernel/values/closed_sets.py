"""The rule "positions": a regular set of boards that one player can always return to.

The opponent is to move on the set's boards. After any move the game must be over as the player wishes,
or the player must have a reply that ends it so or is in the set again. The board fills up, so by
induction on the empty cells the player's aim is met from every board of the set. In SSS, for example,
the second player keeps to the boards on which cells 1 and 2, 3 and 4, ... are both empty or hold an O.

The boards that have such a reply are the set's pre-image. Among nim sums that is too large to build, so the
evidence may name a part of it. Fewer boards with a reply can only make the other checks fail.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from ..model.claims import Blocks, Claim, Outcomes
from ..model.data import Data, Json
from ..model.derivation import Derivation, Evidence
from ..model.errors import Invalid, require
from ..model.game import Game
from ..model.words import PLAYERS, Outcome, Seat
from .dfa import DFA, combine, explore, one_move_apart, pre_image, within_pre_image
from .endings import Endings, starting_in

# One set often serves both players, and these are the dear steps.
_before_a_move = lru_cache(maxsize=1)(pre_image)
_within_pre_image = lru_cache(maxsize=1)(within_pre_image)
_one_move_apart = lru_cache(maxsize=1)(one_move_apart)


@dataclass(frozen=True)
class ByClosedSet(Evidence):
    rule = "positions"
    trusts = ("automata of positions",)

    boards: DFA
    answered: DFA | None = None  # some boards that have a reply

    def check(self, step: Derivation) -> None:
        claim = step.claim
        if not (isinstance(claim, Claim) and step.holds and not step.premises):
            raise Invalid("an automaton of positions proves a claim about one game, from no premises")
        game, kept = claim.game, _well_formed(self.boards, claim.game)
        wish, referee = Wish.of(claim), Endings(game)
        player, opponent = wish.player, wish.player.other
        good_replies, letters = referee.fine(player, wish.endings, kept), referee.written_by(player)
        if self.answered is None:
            can_reply = _before_a_move(good_replies, tuple(letters))
        else:
            can_reply = _well_formed(self.answered, game)
            require(
                _within_pre_image(can_reply, good_replies, tuple(letters)),
                f"some board that is said to be answered leaves the {player} player no reply",
            )
        good_for_the_player = referee.fine(opponent, wish.endings, can_reply)
        stranded = combine(lambda sound, fine: sound and not fine, referee.sound, good_for_the_player)
        unfinished = combine(lambda inside, is_open: inside and is_open, kept, referee.open)
        require(
            not _one_move_apart(unfinished, stranded, tuple(referee.written_by(opponent))),
            f"the set of positions is not closed: some move leaves the {player} player no reply",
        )
        begins = PLAYERS[game.turns_before(game.start) % 2]
        missing = claim.lengths - starting_in(good_for_the_player if begins == player else good_replies, game)
        require(not missing, f"the {player} player does not start in the set of positions for {missing}")

    @classmethod
    def read(cls, data: Data) -> ByClosedSet:
        if type(data.value) is not dict:
            return cls(_read_automaton(data))
        fields = data.fields("boards", "answered")
        return cls(_read_automaton(fields["boards"]), _read_automaton(fields["answered"]))

    def write(self) -> Json:
        if self.answered is None:
            return _rows(self.boards)
        return {"boards": _rows(self.boards), "answered": _rows(self.answered)}


def _well_formed(boards: DFA, game: Game) -> DFA:
    table = boards.table
    require(all(len(row) == len(game.contents) for row in table), "malformed state")
    require(
        all(0 <= q < len(table) for row in table for q in row), "the automaton names a state that it lacks"
    )
    return explore(0, table.__getitem__, boards.accepts.__getitem__)


def _read_automaton(data: Data) -> DFA:
    """A row for each state: its successors, and whether it accepts."""
    rows = [row.items() for row in data.items()]
    require(rows and all(rows), "an automaton is a list of states")
    table = tuple(tuple(q.of(int) for q in row[:-1]) for row in rows)
    return DFA(table, tuple(row[-1].of(bool) for row in rows))


def _rows(boards: DFA) -> Json:
    return [[*row, accepts] for row, accepts in zip(boards.table, boards.accepts)]


@dataclass(frozen=True)
class Wish:
    """The ways in which the game may end, if the player is to bear out a claim."""

    player: Seat
    endings: frozenset[Outcome]

    @staticmethod
    def of(claim: Claim) -> Wish:
        if isinstance(claim, Blocks):
            require(claim.game.plain, "blocking is about a plain game")  # where only a full board draws
            return Wish(Seat.SECOND, frozenset([Outcome.DRAW]))
        if isinstance(claim, Outcomes):
            kinds = {frozenset(case.outcomes) for case in claim.cases if case.lengths & claim.lengths}
            for player in PLAYERS:
                if kinds in ({frozenset([player.wins])}, {frozenset([player.wins, Outcome.DRAW])}):
                    return Wish(player, kinds.pop())
        raise Invalid("an automaton of positions shows that one player wins, need not lose, or blocks")
