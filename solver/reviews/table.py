"""Following a record through the state of play: who plays when, and what each game paid."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from solver.errors import QuestionError
from solver.game.rules import BUST
from solver.game.setup import Setup
from solver.game.starters import StarterRule
from solver.game.state import InTurn, PlayState, RollOff, StarterChoice, TurnPlay, start, started_by
from solver.options.values import Unreadable
from solver.reviews.lines import Kind, RecordLine
from solver.reviews.names import are_alike, in_prose, name_key
from solver.reviews.record import (
    LOSER,
    PLAYERS,
    STARTER,
    WINNER,
    Evening,
    PlayRecord,
    final_payoffs,
)
from solver.reviews.turns import read_turn, score_doubt

ALONE = "Player"  # the name for lines without one
_MOST_LINES_AGAIN = 20_000  # that are followed again after faults


class _Unseated(Unreadable):
    """The people of a round are not those at the table."""


class RecordTable:
    """Follows a record's lines. Afterwards it has the `record`, its `faults` and its `notes`.

    `starter` says who starts each round of a score sheet.
    """

    def __init__(self, setup: Setup, names: Sequence[str], starter: StarterRule) -> None:
        self.faults, self.notes = dict[RecordLine, str](), dict[RecordLine, str]()
        self._setup, self._names, self._starter = setup, names, starter
        self._read_turn, self._score_doubt = cache(read_turn), cache(score_doubt)

    def follow(self, lines: Sequence[RecordLine]) -> PlayRecord:
        """Where a `players:` line is missing, begin again with that line, to find later faults."""
        lines, restarts = list(lines), _MOST_LINES_AGAIN // (len(lines) + 1)
        self._last_row = next((line for line in reversed(lines) if line.kind is Kind.ROW), None)
        while not self._follow(lines, may_restart=restarts > 0):
            restarts -= 1
        return self._evening.record()

    def _follow(self, lines: list[RecordLine], may_restart: bool) -> bool:
        """Follow the lines from the top. The result is False if that has to be done again."""
        self._evening = Evening(self._setup, self._names)
        self._is_lost = False  # after a fault, who is to play may be unknown
        self._anybody_starts = True  # until the first turn of these players
        self._round_start: int | None = None  # in `lines`; None after a change of players
        for self._at, line in enumerate(lines):
            try:
                self._take(line)
            except Unreadable as reason:
                is_new = line not in self.faults
                self.faults.setdefault(line, str(reason))
                if isinstance(reason, _Unseated) and is_new and self._reseat(lines, may_restart):
                    return False
                self._is_lost = True
        return True

    def _take(self, line: RecordLine) -> None:
        if line.kind is Kind.FAULT:
            raise Unreadable(line.rest)
        if self._is_lost:  # each turn can still be checked by itself
            for turn in line.turns:
                self._read(turn, start(self._setup))
        elif line.kind is Kind.TURN:
            self._play(self._turn_of(self._player(line)), line)
        elif line.kind is Kind.ROW:
            self._play_row(line)
        elif line.kind is Kind.PLAYERS:
            self._seat([part.name for part in line.parts])
        elif line.kind in (Kind.WINNER, Kind.LOSER):
            self._take_result(line)
        elif line.kind is Kind.STARTER:
            self._evening.state = self._turn_of(self._named(line.rest))
            if self._in_round:
                raise Unreadable("the round is not over, so nobody can start the next.")
        elif line.kind in (Kind.ROUND, Kind.MATCH):
            self._check_heading(line)

    # Names

    def _player(self, line: RecordLine) -> int:
        """Whose turn a line is. A misspelt name is a fault, but the lines below can be followed."""
        name, names = line.name or ALONE, self._evening.names
        if (player := self._evening.players.get(name_key(name))) is not None:
            return player
        if not line.name and len(names) == 1:
            return 0
        reason = f"nobody of this name is at the table. The players are {in_prose(names)}."
        due = self._evening.state.player if self._in_round else None
        for player, known in enumerate(names):
            if are_alike(name, known) and due in (None, player):
                cure = f"If {name} is not {known}, name all who play on a line {PLAYERS}: above."
                self.faults[line] = f"{reason} Did you mean {known}? {cure}"
                return player
        raise _Unseated(reason)

    def _named(self, text: str) -> int:
        """The player after `winner:` or `starter:`. A remark may follow the name."""
        remarks = [found.start() for found in re.finditer(r"[#(!.]| - | wins| with ", text)]
        for end in len(text), *reversed(remarks):
            if (key := name_key(text[:end])) in self._evening.players:
                return self._evening.players[key]
        names = f" The players are {in_prose(self._evening.names)}." if self._evening.names else ""
        raise Unreadable(f"name one player who is at the table, or begin the line with #.{names}")

    def _listed(self, players: Iterable[int]) -> str:
        return in_prose([self._evening.name(player) for player in players])

    # Turns

    @property
    def _in_round(self) -> bool:
        state = self._evening.state
        return isinstance(state, InTurn) and bool(state.progress.scores)

    def _play(self, state: InTurn, line: RecordLine) -> None:
        if not state.progress.scores and not state.progress.breaks:
            self._round_start = self._at
        play = self._read(line, state)
        self._evening.add(state, play or TurnPlay((), BUST, 0), line.number)
        table = self._evening.table
        if not play and (table.goal.is_match or table.ties.can_repeat or table.leader_sets_rolls):
            self._is_lost = True

    def _read(self, line: RecordLine, state: PlayState) -> TurnPlay | None:
        progress, round = state.progress, state.progress.round
        leads = round.leader_sets_rolls and not progress.scores and not self._is_lost
        rules = round.rules._replace(rolls=progress.rolls)
        whose = f"under {line.name}, " if line.is_cell else ""
        try:
            play = self._read_turn(line.rest, rules, leads)
        except Unreadable as reason:
            self.faults[line] = f"{whose}{reason}"
            return None
        if doubt := self._score_doubt(line.rest, rules):
            self.notes[line] = f"{whose}{doubt}"
        return play

    def _after_idle_roll_offs(self) -> PlayState:
        state = self._evening.state
        while isinstance(state, RollOff) and _is_idle(state):
            state = _any_winner(state)
        if isinstance(state, RollOff):
            raise Unreadable(
                f"first {self._listed(state.chances())} roll off. Say who won, on a line such as "
                f"{WINNER}: {self._listed(list(state.chances())[:1])}"
            )
        return state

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
            raise _Unseated(f"{due}. The order round the table is {in_prose(self._evening.names)}.")
        rule = progress.round.starter.words
        raise Unreadable(f"{due}: {rule}. Check the scores above, and --starter.")

    def _check_heading(self, line: RecordLine) -> None:
        if self._in_round:
            due = self._evening.name(self._evening.state.player or 0)
            raise _Unseated(f"the round above is not over: {due} is to play.")
        if line.kind is Kind.MATCH and self._in_match:
            raise Unreadable("the match above is not over. Check --first-to or --rounds.")

    # Score sheets

    def _play_row(self, row: RecordLine) -> None:
        evening, cells = self._evening, {cell.key: cell for cell in row.parts}
        if cells.keys() - evening.players.keys():
            raise _Unseated(f"the players at the table are {in_prose(evening.names)}.")
        state: PlayState = self._turn_of(self._row_starter())
        while isinstance(state, InTurn) and (cells or row != self._last_row):
            name = evening.name(state.player)
            if name_key(name) not in cells:
                raise _Unseated(f"{name} is to play, and the cell is empty. For a bust, write X.")
            self._play(state, cells.pop(name_key(name)))
            state = evening.state
            if not self._in_round:
                break
        if cells and not self._is_lost:
            names = in_prose([cell.name for cell in cells.values()])
            raise Unreadable(f"this round has no turn for {names}. Check the scores, and --ties.")

    def _row_starter(self) -> int:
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

    def _take_result(self, line: RecordLine) -> None:
        """The result of a roll-off if one is due, and otherwise a claim to check."""
        player, due = self._named(line.rest), self._evening.state
        state = due
        while isinstance(state, RollOff) and player not in state.chances() and _is_idle(state):
            state = _any_winner(state)
        if isinstance(state, RollOff) and player in state.chances():
            others = [other for other in state.chances() if other != player]
            for_last = state.progress.round.goal.last_at_stake
            if (line.kind is Kind.LOSER) == for_last:
                self._evening.state = state.throw(player)
            elif len(others) == 1:
                self._evening.state = state.throw(others[0])
            else:
                word = LOSER if for_last else WINNER
                self.notes[line] = f"this leaves the roll-off open. Write {word}: and a name."
        elif line.kind is Kind.WINNER and player not in self._evening.winners():
            if isinstance(due, RollOff):
                raise Unreadable(f"the roll-off is among {self._listed(due.chances())}.")
            self.notes[line] = (
                f"under these rules no roll-off is due, and {self._listed([player])} neither won "
                "the last round nor leads. Check the scores above, and the options."
            )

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
            due = self._evening.name(state.player or 0)
            raise Unreadable(f"the round is not over: {due} is to play. Put this between rounds.")
        try:
            self._evening.seat(names)
        except QuestionError as error:
            raise Unreadable(str(error)) from None
        self._anybody_starts, self._round_start = True, None

    def _reseat(self, lines: list[RecordLine], may_restart: bool) -> bool:
        """Add to the present line's fault the `players:` line that would cure it.

        The result is whether that line has also been put among the `lines`, for a restart.
        """
        line, evening = lines[self._at], self._evening
        # The new people may sit down for the last round that began, or else at this line.
        starts = [] if self._round_start is None or line.kind is Kind.ROW else [self._round_start]
        if line.kind is Kind.ROW or not self._in_round:
            starts.append(self._at)
        if not starts or self._in_match:
            return False
        at = max(starts, key=lambda at: _end_of_like_rounds(lines, at))
        people = _round_from(lines, at)
        if len(people) < 2 or {person.key for person in people} == evening.players.keys():
            return False
        names = ", ".join(person.name for person in people)
        cure = f"If the players changed, add this above line {lines[at].number}: {PLAYERS}: {names}"
        self.faults[line] += f" {cure}"
        if may_restart:
            lines.insert(at, line._replace(kind=Kind.PLAYERS, parts=tuple(people)))
        return may_restart


def _round_from(lines: Sequence[RecordLine], start: int) -> list[RecordLine]:
    """The turns from a line on, until a name comes again or another kind of line ends the round."""
    if lines[start].kind is Kind.ROW:
        return list(lines[start].parts)
    turns = dict[str, RecordLine]()
    for line in (lines[at] for at in range(start, len(lines))):
        if line.kind is not Kind.TURN or line.key in turns:
            break
        turns[line.key] = line
    return list(turns.values())


def _end_of_like_rounds(lines: Sequence[RecordLine], start: int) -> int:
    """How far whole rounds of the same people go on from a line."""
    people, at = {turn.key for turn in _round_from(lines, start)}, start
    while at < len(lines) and {turn.key for turn in _round_from(lines, at)} == people:
        at += len(people)
    return at


def _is_idle(state: RollOff) -> bool:
    """Whether the turns that follow are the same, whoever wins this roll-off."""
    if final_payoffs(state) is not None:
        return True
    return len({_after_roll_offs(state.throw(player)) for player in state.chances()}) == 1


def _after_roll_offs(state: PlayState) -> PlayState:
    while isinstance(state, RollOff):
        state = _any_winner(state)
    return state


def _any_winner(state: RollOff) -> PlayState:
    return state.throw(next(iter(state.chances())))
