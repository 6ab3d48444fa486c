"""Following a record through the state of play: who plays when, and what each game paid."""

import re
from collections.abc import Iterable, Sequence

from solver.errors import QuestionError
from solver.game.starters import StarterRule
from solver.game.state import InTurn, PlayState, RollOff, StarterChoice, started_by
from solver.options.values import Unreadable
from solver.reviews import words
from solver.reviews.record import LOSER, PLAYERS, STARTER, WINNER, Evening, final_payoffs
from solver.reviews.rows import BadRow, Kind, Row
from solver.reviews.sifting import NO_ROUND
from solver.reviews.turns import has_throws, read_turn
from solver.reviews.words import in_prose, name_key

ALONE = "Player"  # the name for lines without one


class RecordTable:
    """Plays a record's rows into an evening, and refuses the first that does not fit.

    `starter` says who starts each round of a sheet. A record `is_ours` if the product wrote it.
    """

    def __init__(self, evening: Evening, starter: StarterRule, is_ours: bool) -> None:
        self._evening, self._starter, self._is_ours = evening, starter, is_ours
        self._anybody_starts = True  # until the first turn of these players

    def follow(self, rows: Sequence[Row]) -> None:
        self._last = next((row for row in reversed(rows) if row.turns), None)
        for at, row in enumerate(rows):
            try:
                self._take(row, rows[at + 1 : at + 3])
            except Unreadable as reason:
                raise BadRow(row, str(reason)) from None

    def _take(self, row: Row, below: Sequence[Row]) -> None:
        evening = self._evening
        if row.kind is Kind.TURN:
            self._play(self._turn_of(self._player(row)), row)
        elif row.kind is Kind.ROUND:
            self._play_round(row)
        elif row.kind is Kind.PLAYERS:
            self._seat([part.name for part in row.parts])
        elif row.kind in (Kind.WINNER, Kind.LOSER):
            self._take_result(row)
        elif row.kind is Kind.STARTER:
            evening.state = self._turn_of(self._named(row.rest))
            if self._in_round:
                raise Unreadable("the round is not over, so nobody can start the next.")
        elif row.kind in (Kind.REMARK, Kind.CELL):
            if not any(each.kind in (Kind.WINNER, Kind.LOSER) for each in below):
                self._check_remark(row.rest.partition("#")[0])
        elif self._in_round:
            raise self._absent(evening.state, "so the round above is not over.")
        elif row.kind is Kind.NEW_MATCH and self._in_match:
            raise Unreadable("the match above is not over. Check --first-to or --rounds.")
        elif row.kind is Kind.TIE_BREAK:
            is_due = isinstance(evening.state, InTurn) and evening.has_begun
            if not (is_due and evening.table.ties.can_repeat):
                raise Unreadable(NO_ROUND)

    # Names

    def _player(self, turn: Row) -> int:
        names = self._evening.names
        if turn.key in self._evening.players or (not turn.name and len(names) == 1):
            return self._evening.players.get(turn.key, 0)
        reason = f"{turn.name or 'a turn without a name'} is not among {in_prose(names)}."
        for known in (name for name in names if words.are_alike(turn.name, name)):
            reason += f" Did you mean {known}?"
        raise self._unseated(f"{reason} Begin a remark with #.", [*names, turn.name])

    def _named(self, text: str) -> int:
        """The player after `winner:` or `starter:`. A remark may follow the name."""
        remarks = [found.start() for found in re.finditer(r"[#(!.]| - | wins| with ", text)]
        for end in len(text), *reversed(remarks):
            if (key := name_key(text[:end])) in self._evening.players:
                return self._evening.players[key]
        raise Unreadable("name one player who is at the table, or begin the line with #.")

    def _listed(self, players: Iterable[int]) -> str:
        return in_prose([self._evening.name(player) for player in players])

    # Turns

    @property
    def _in_round(self) -> bool:
        state = self._evening.state
        return isinstance(state, InTurn) and bool(state.progress.scores)

    def _play(self, state: InTurn, row: Row) -> None:
        progress, round = state.progress, state.progress.round
        rules = round.rules._replace(rolls=progress.rolls)
        play = read_turn(row.rest, rules, self._is_ours)
        is_leader = round.leader_sets_rolls and not progress.scores
        if is_leader and play.score and not has_throws(row.rest, rules):
            raise Unreadable("the leader sets the rolls, so give the leader's throws.")
        self._evening.add(state, play, row.number)

    def _after_idle_roll_offs(self) -> PlayState:
        state = self._evening.state
        while isinstance(state, RollOff) and _is_idle(state):
            state = _any_winner(state)
        if isinstance(state, RollOff):
            raise Unreadable(f"first {self._say_who_won(state)}")
        return state

    def _say_who_won(self, state: RollOff) -> str:
        level, word = list(state.chances()), LOSER if _is_for_last(state) else WINNER
        example = f"{word}: {self._listed(level[:1])}"
        return f"{self._listed(level)} roll off. Give the result on a line such as {example}"

    def _turn_of(self, player: int) -> InTurn:
        """The state in which a player has the next turn, if that can be."""
        state = self._after_idle_roll_offs()
        if isinstance(state, StarterChoice):
            state = state.play(player)
        elif state.over:
            state = self._evening.next_game(player)
        elif self._anybody_starts and state.player != player:
            state = started_by(state.progress.round, player)
        self._anybody_starts = False
        assert isinstance(state, InTurn)
        if state.player == player:
            return state
        progress, due = state.progress, f"{self._listed([state.player])} is to play"
        if progress.breaks:
            raise Unreadable(f"{due}, in a tie-break. Check the scores above, and --ties.")
        if progress.scores:
            raise self._absent(state, f"in the order {in_prose(self._evening.names)}.")
        rule = progress.round.starter.words
        raise Unreadable(f"{due}: {rule}. Check the scores above, and --starter.")

    # Score sheets

    def _play_round(self, row: Row) -> None:
        cells = {self._player(cell): cell for cell in row.parts}
        state: PlayState = self._turn_of(self._round_starter())
        while isinstance(state, InTurn) and (cells or row is not self._last):
            if state.player not in cells:
                raise self._absent(state, "and the cell is empty. For a bust, write X.")
            self._play(state, cells.pop(state.player))
            state = self._evening.state
            if not self._in_round:
                break
        if cells:
            raise Unreadable(f"{self._listed(cells)} had no turn in this round. Check --ties.")

    def _round_starter(self) -> int:
        state = self._after_idle_roll_offs()
        if isinstance(state, InTurn):
            return state.player
        progress = state.progress
        if not self._starter.by_winner:
            return progress.players[self._starter.shift % len(progress.players)]
        winners = self._evening.round_winners()
        if len(winners) > 1 or self._starter.winner_chooses:
            example = f"{STARTER}: {self._listed(winners[:1])}"
            raise Unreadable(f"say who starts, in a row above this one such as {example}")
        return winners[0]

    # Winners

    def _take_result(self, row: Row) -> None:
        """The result of a roll-off if one is due, and otherwise a claim to check."""
        player, state = self._named(row.rest), self._evening.state
        while isinstance(state, RollOff) and player not in state.chances() and _is_idle(state):
            state = _any_winner(state)
        if isinstance(state, RollOff) and player in state.chances():
            others = [other for other in state.chances() if other != player]
            is_taker = (row.kind is Kind.LOSER) == _is_for_last(state)
            if not is_taker and len(others) > 1:
                raise Unreadable(self._say_who_won(state))
            self._evening.state = state.throw(player if is_taker else others[0])
        elif row.kind is Kind.WINNER and not (self._is_ours or player in self._evening.winners()):
            reason = "neither won the last round nor leads. Check the scores, and the options."
            raise Unreadable(f"{self._listed([player])} {reason}")

    def _check_remark(self, text: str) -> None:
        """A roll-off is shared only if nothing that is passed over may tell who won it."""
        if isinstance(state := self._evening.state, RollOff):
            level = [self._evening.name(player) for player in state.chances()]
            is_about = words.mentions(text, level) and not words.says_total(text)
            if is_about or words.says_tie_break(text):
                raise Unreadable(f"{self._say_who_won(state)}, or put # before this remark.")

    # Changes at the table

    @property
    def _in_match(self) -> bool:
        evening = self._evening
        is_over = final_payoffs(evening.state) is not None
        return evening.table.goal.is_match and evening.has_begun and not is_over

    def _seat(self, names: Sequence[str]) -> None:
        state = self._evening.state
        if self._in_match:
            raise Unreadable("the players cannot change inside a match. Check its length.")
        if self._in_round or (isinstance(state, InTurn) and state.progress.breaks):
            raise Unreadable("the round is not over. Put this between rounds.")
        try:
            self._evening.seat(names)
        except QuestionError as error:
            raise Unreadable(str(error)) from None
        self._anybody_starts = True

    def _unseated(self, reason: str, names: Iterable[str]) -> Unreadable:
        """A round whose people are not those at the table. They may be these `names`."""
        cure = f" If the players changed, add above that round {PLAYERS}: {', '.join(names)}"
        return Unreadable(reason if self._in_match else reason + cure)

    def _absent(self, state: PlayState, reason: str) -> Unreadable:
        due = self._evening.name(state.player or 0)
        others = (name for name in self._evening.names if name != due)
        return self._unseated(f"{due} is to play, {reason}", others)


def _is_for_last(state: RollOff) -> bool:
    return state.progress.round.goal.last_at_stake


def _is_idle(state: RollOff) -> bool:
    """Whether the turns that follow are the same, whoever wins this roll-off."""
    outcomes = (_after_roll_offs(state.throw(player)) for player in state.chances())
    return final_payoffs(state) is not None or len(set(outcomes)) == 1


def _after_roll_offs(state: PlayState) -> PlayState:
    return _after_roll_offs(_any_winner(state)) if isinstance(state, RollOff) else state


def _any_winner(state: RollOff) -> PlayState:
    return state.throw(next(iter(state.chances())))
