"""Following a record through the state of play: who plays when, and what each game paid."""

import re
from collections.abc import Iterable, Sequence

from solver.errors import QuestionError
from solver.game.starters import StarterRule
from solver.game.state import InTurn, PlayState, RollOff, StarterChoice, started_by
from solver.options.values import Unreadable
from solver.reviews import words
from solver.reviews.record import Evening, final_payoffs
from solver.reviews.rows import BadRow, Kind, Row
from solver.reviews.sifting import NO_ROUND
from solver.reviews.turns import has_throws, read_turn
from solver.reviews.words import in_prose


class RecordTable(Evening):
    """An evening that is played from a record's rows. The first that does not fit is refused."""

    def follow(self, rows: Sequence[Row], starter: StarterRule, is_ours: bool) -> None:
        """`starter` orders the rounds of a sheet. A record `is_ours` if the product wrote it."""
        self._starter, self._is_ours = starter, is_ours
        self._anybody_starts = True  # until the first turn of these players
        self._last = next((row for row in reversed(rows) if row.turns), None)
        for at, row in enumerate(rows):
            try:
                self._take(row, rows[at + 1 : at + 3])
            except (Unreadable, QuestionError) as reason:
                raise BadRow(row, str(reason)) from None

    def _take(self, row: Row, below: Sequence[Row]) -> None:
        if row.kind is Kind.TURN:
            self._play(self._turn_of(self._player(row)), row)
        elif row.kind is Kind.ROUND:
            self._play_round(row)
        elif row.kind in (Kind.WINNER, Kind.LOSER):
            self._take_result(row)
        elif row.kind in (Kind.REMARK, Kind.CELL):
            if not any(each.kind in (Kind.WINNER, Kind.LOSER) for each in below):
                self._check_remark(row.rest.partition("#")[0])
        elif self._in_round:
            raise self._absent(self.state, "so the round is not over.")
        elif row.kind is Kind.STARTER:
            self.state = self._turn_of(self._named(row.rest))
        elif row.kind in (Kind.NEW_MATCH, Kind.PLAYERS) and self._in_match:
            raise Unreadable("the match above is not over. Check --first-to or --rounds.")
        elif row.kind is Kind.PLAYERS:
            if isinstance(self.state, InTurn) and self.state.progress.breaks:
                raise Unreadable("a tie-break is due, so the round is not over.")
            self.seat([part.name for part in row.parts])
            self._anybody_starts = True
        elif row.kind is Kind.TIE_BREAK:
            is_open = isinstance(self.state, InTurn) and self.has_begun
            if not (is_open and self.table.ties.can_repeat):
                raise Unreadable(NO_ROUND)

    @property
    def _in_round(self) -> bool:
        return isinstance(self.state, InTurn) and bool(self.state.progress.scores)

    @property
    def _in_match(self) -> bool:
        return self.table.goal.is_match and self.has_begun and final_payoffs(self.state) is None

    def _player(self, turn: Row) -> int:
        if turn.key in self.players or (not turn.name and len(self.names) == 1):
            return self.players.get(turn.key, 0)
        reason = f"{turn.name or 'a turn without a name'} is not among {in_prose(self.names)}."
        for known in (name for name in self.names if words.are_alike(turn.name, name)):
            reason += f" Did you mean {known}?"
        raise self._unseated(f"{reason} Begin a remark with #.", [*self.names, turn.name])

    def _named(self, text: str) -> int:
        """The player after `winner:` or `starter:`. A remark may follow the name."""
        remarks = [found.start() for found in re.finditer(r"[#(!.]| - | wins| with ", text)]
        for end in len(text), *reversed(remarks):
            if (key := words.name_key(text[:end])) in self.players:
                return self.players[key]
        raise Unreadable("name one player who is at the table, or begin the line with #.")

    def _unseated(self, reason: str, names: Iterable[str]) -> Unreadable:
        """A round whose people are not those at the table. They may be these `names`."""
        cure = f" If the players changed, add above that round players: {', '.join(names)}"
        return Unreadable(reason if self._in_match else reason + cure)

    def _absent(self, state: PlayState, reason: str) -> Unreadable:
        due = self.name(state.player or 0)
        return self._unseated(f"{due} is to play, {reason}", (n for n in self.names if n != due))

    def _play(self, state: InTurn, row: Row) -> None:
        progress, round = state.progress, state.progress.round
        rules = round.rules._replace(rolls=progress.rolls)
        play = read_turn(row.rest, rules, self._is_ours)
        is_leader = round.leader_sets_rolls and not progress.scores
        if is_leader and play.score and not has_throws(row.rest, rules):
            raise Unreadable("the leader sets the rolls, so give the leader's throws.")
        self.add(state, play, row.number)

    def _turn_of(self, player: int) -> InTurn:
        """The state in which a player has the next turn, if that can be."""
        state = _past_idle_roll_offs(self.state)
        if isinstance(state, RollOff):
            raise Unreadable(f"first {self._say_who_won(state)}")
        if isinstance(state, StarterChoice):
            state = state.play(player)
        elif state.over:
            state = self.next_game(player)
        elif self._anybody_starts and state.player != player:
            state = started_by(state.progress.round, player)
        self._anybody_starts = False
        assert isinstance(state, InTurn)
        if state.player == player:
            return state
        progress, due = state.progress, f"{self.name(state.player)} is to play"
        if progress.breaks:
            raise Unreadable(f"{due}, in a tie-break. Check the scores above, and --ties.")
        if progress.scores:
            raise self._absent(state, f"in the order {in_prose(self.names)}.")
        rule = progress.round.starter.words
        raise Unreadable(f"{due}: {rule}. Check the scores above, and --starter.")

    def _play_round(self, row: Row) -> None:
        cells = {self._player(cell): cell for cell in row.parts}
        state: PlayState = self._turn_of(self._round_starter())
        while isinstance(state, InTurn) and (cells or row is not self._last):
            if state.player not in cells:
                raise self._absent(state, "and the cell is empty. For a bust, write X.")
            self._play(state, cells.pop(state.player))
            state = self.state
            if not self._in_round:
                break
        if cells:
            reason = "has no turn in this round. Check --ties, and the length of a match."
            raise Unreadable(f"{self.name(min(cells))} {reason}")

    def _round_starter(self) -> int:
        state = _past_idle_roll_offs(self.state)
        if isinstance(state, InTurn | RollOff):
            return state.player or 0
        if not self._starter.by_winner:
            return state.progress.players[self._starter.shift % len(state.progress.players)]
        winner, *others = self.round_winners()
        if others or self._starter.winner_chooses:
            raise Unreadable(f"say who starts, in a row above such as starter: {self.name(winner)}")
        return winner

    def _say_who_won(self, state: RollOff) -> str:
        level = [self.name(player) for player in state.chances()]
        example = f"{'loser' if self.table.goal.last_at_stake else 'winner'}: {level[0]}"
        return f"{in_prose(level)} roll off. Give the result on a line such as {example}"

    def _take_result(self, row: Row) -> None:
        """The result of a roll-off if one is due, and otherwise a claim to check."""
        player = self._named(row.rest)
        state = _past_idle_roll_offs(self.state, until=player)
        if isinstance(state, RollOff) and player in state.chances():
            other, *more = (other for other in state.chances() if other != player)
            takes_place = (row.kind is Kind.LOSER) == self.table.goal.last_at_stake
            if more and not takes_place:
                raise Unreadable(self._say_who_won(state))
            self.state = state.throw(player if takes_place else other)
        elif not (self._is_ours or player in self.winners(max if row.kind is Kind.WINNER else min)):
            did, does = ("won", "leads") if row.kind is Kind.WINNER else ("lost", "trails")
            reason = f"neither {did} the last round nor {does}. Check the scores, and the options."
            raise Unreadable(f"{self.name(player)} {reason}")

    def _check_remark(self, text: str) -> None:
        """A roll-off is shared only if nothing that is passed over may tell who won it."""
        if isinstance(state := self.state, RollOff):
            is_about = words.mentions(text, map(self.name, state.chances()))
            if (is_about and not words.says_total(text)) or words.says_tie_break(text):
                raise Unreadable(f"{self._say_who_won(state)}, or put # before this remark.")


def _past_idle_roll_offs(state: PlayState, until: int | None = None) -> PlayState:
    """Skip the roll-offs on which no later turn depends, `until` one that a player is in."""
    if not isinstance(state, RollOff) or until in state.chances():
        return state
    outcomes = [state.throw(player) for player in state.chances()]
    is_idle = final_payoffs(state) is not None or len(set(map(_past_roll_offs, outcomes))) == 1
    return _past_idle_roll_offs(outcomes[0], until) if is_idle else state


def _past_roll_offs(state: PlayState) -> PlayState:
    while isinstance(state, RollOff):
        state = state.throw(next(iter(state.chances())))
    return state
