"""Following a record through the state of play: who plays when, and what the rules allow."""

from collections.abc import Iterable, Sequence
from functools import cache

from solver.errors import QuestionError
from solver.game.setup import Setup
from solver.game.state import InTurn, PlayState, RollOff, StarterChoice, start, started_by
from solver.numerals import counted
from solver.options.given import Given
from solver.options.setup import read_setup
from solver.options.values import Unreadable, shown
from solver.reviews.lines import RecordLine, name_key
from solver.reviews.record import STARTER, WINNER, PlayedTurn, PlayRecord
from solver.reviews.turns import read_turn

ALONE = "Player"  # the name for lines without one


def read_whole_game(given: Given, command: str) -> Setup:
    """The setup of a game that is played from the start of a round."""
    unused = "scores", "to_beat", "after", "leader_used"
    given.drop_unused(
        f"on {command}, which begins with a round's first turn", *unused, cure="use it with advise"
    )
    if given.whole("players") == 1 and "rounds" not in given:
        given.remove("players")
    return read_setup(given, needs_mover=False)


def read_record(given: Given, lines: Sequence[RecordLine]) -> tuple[Setup, PlayRecord]:
    names = _first_round(given, lines)
    if len(names) > 1 and "players" not in given:
        given.put("players", len(names), f"The record's {len(names)} players")
    try:
        setup = read_whole_game(given, "review")
    except QuestionError as error:
        if "players" not in error.options:
            raise
        found = f"{shown(given.text('record'))} has {counted(len(names), 'player')}"
        raise QuestionError(f"{error} The first round of {found}.") from None
    table = _Table(setup, names)
    for line in lines:
        try:
            table.follow(line)
        except Unreadable as reason:
            raise line.refusal(str(reason)) from None
    return setup, PlayRecord(names, table.turns, table.state)


def _first_round(given: Given, lines: Sequence[RecordLine]) -> list[str]:
    """The names, up to the first one that comes again."""
    names, seats = dict[str, str](), given.whole_or_none("players")
    for line in lines:
        key = name_key(line.name or ALONE)
        if key in (WINNER, STARTER) and not names:
            continue
        if key in names or key in (WINNER, STARTER):
            if seats and len(names) < seats:
                reason = f"the first round had only {counted(len(names), 'player')}"
                raise line.refusal(f"{reason}, against {given.quote('players')}. Correct one.")
            break
        if len(names) == seats:
            reason = f"this is one player more than {given.quote('players')}."
            raise line.refusal(f"{reason} Correct one.")
        names[key] = line.name or ALONE
    return list(names.values())


class _Table:
    def __init__(self, setup: Setup, names: Sequence[str]) -> None:
        self.setup, self.names = setup, names
        self.state, self.turns = start(setup), list[PlayedTurn]()
        self._players = {name_key(name): player for player, name in enumerate(names)}
        self._read_turn = cache(read_turn)

    def follow(self, line: RecordLine) -> None:
        key = name_key(line.name or ALONE)
        if key == WINNER:
            self._take_roll_off(self._named(line.rest))
        elif key == STARTER:
            self._start_round(self._named(line.rest))
        else:
            self._play_turn(self._named(line.name or ALONE), line)

    def _named(self, name: str) -> int:
        """A comment may follow the name, and a name may have a `#` of its own."""
        for typed in name, name.rpartition("#")[0], name.partition("#")[0]:
            if (key := name_key(typed)) in self._players:
                return self._players[key]
        raise Unreadable(
            f"nobody of this name played in the first round. "
            f"The players are {self._listed(range(len(self.names)))}."
        )

    def _play_turn(self, player: int, line: RecordLine) -> None:
        state = self._turn_of(player)
        progress, round = state.progress, state.progress.round
        leads = round.leader_sets_rolls and not progress.scores
        play = self._read_turn(line.rest, round.rules._replace(rolls=progress.rolls), leads)
        self.turns.append(PlayedTurn(line.number, state, play))
        self.state = self.turns[-1].end

    def _start_round(self, player: int) -> None:
        self.state = self._turn_of(player)
        if self.state.progress.scores:
            raise Unreadable("the round is not over, so nobody can start the next.")

    def _take_roll_off(self, player: int) -> None:
        state = self.state
        while isinstance(state, RollOff) and player not in state.chances() and _is_idle(state):
            state = _any_winner(state)
        if not isinstance(self.state, RollOff):
            raise Unreadable("no roll-off is due here. Check the scores above, and --ties.")
        if not (isinstance(state, RollOff) and player in state.chances()):
            raise Unreadable(f"the roll-off is among {self._listed(self.state.chances())}.")
        self.state = state.throw(player)

    def _turn_of(self, player: int) -> InTurn:
        """The state in which a player has the next turn, if that can be."""
        state = self.state
        while isinstance(state, RollOff) and _is_idle(state):
            state = _any_winner(state)
        if isinstance(state, RollOff):
            raise Unreadable(
                f"first {self._listed(state.chances())} roll off. Say who won, on a line such as "
                f"{WINNER}: {self.names[next(iter(state.chances()))]}"
            )
        if isinstance(state, StarterChoice):
            state = state.play(player)
        if state.over and not self.setup.goal.is_match:
            state = started_by(self.setup, player)
        if not isinstance(state, InTurn):
            ended = f"the match ended on line {self.turns[-1].line}."
            raise Unreadable(f"{ended} Check its length, or give each match a file of its own.")
        if state.player != player:
            raise Unreadable(f"{self._listed([state.player])} is to play{_because(state)}")
        return state

    def _listed(self, players: Iterable[int]) -> str:
        *most, last = (
            self.names[each] if each < len(self.names) else f"player {each + 1}" for each in players
        )
        return f"{', '.join(most)} and {last}" if most else last


def _because(state: InTurn) -> str:
    progress = state.progress
    if progress.breaks:
        return ", in a tie-break. Check the scores above, and --ties."
    if progress.scores:
        return ". The order round the table is that of the first round."
    return f": {progress.round.starter.words}. Check the scores above, and --starter."


def _is_idle(state: RollOff) -> bool:
    """Whether the turns that follow are the same, whoever wins this roll-off."""
    if state.finish is None or state.shared():
        return True
    endings = {_after_roll_offs(state.throw(player)) for player in state.chances()}
    return len(endings) == 1 or all(ending.over for ending in endings)


def _after_roll_offs(state: PlayState) -> PlayState:
    while isinstance(state, RollOff):
        state = _any_winner(state)
    return state


def _any_winner(state: RollOff) -> PlayState:
    return state.throw(next(iter(state.chances())))
