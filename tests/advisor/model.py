"""An evening as the public `State` and `Policy` play it, and what the page has to show of it."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import solver
from solver.answers.moves import move_name
from solver.answers.phrases import score_name
from solver.game.dice import without
from solver.output.document import Number
from solver.output.notation import Notation

TABLE_OPTIONS = "goal", "players", "prizes", "starter", "first_to", "rounds", "scoring"
AIMS = {
    "average score": "score",
    "to win the round": "win",
    "not to come last": "avoid-last",
    "for a pot": "pot",
    "for prizes": "points",
}


@cache
def policy_of(**options):
    return solver.Game(**options).solve()


class Table(NamedTuple):
    """`options` are for a page's choices: a round's goal, and perhaps a match's length too."""

    options: dict

    @property
    def rules(self):
        return {name: value for name, value in self.options.items() if name not in TABLE_OPTIONS}

    @property
    def players(self):
        return self.options["players"]

    @property
    def is_match(self):
        return "first_to" in self.options or "rounds" in self.options

    def start(self):
        """A whole match, or else a round with its replays."""
        options = dict(self.options)
        if self.is_match:
            options |= {"goal": None, "unlimited": True}
            if self.options["goal"] == "points":
                options.setdefault("prizes", "3,2,1")
        elif self.players == 1:
            options = self.rules
        return solver.Game(**options).start()

    def alone(self):
        return solver.Game(**self.rules).start()

    def policy(self, goal, pot):
        if goal == "score":
            return policy_of(**self.rules)
        options = {"goal": goal, "players": self.players, "pot": pot}
        for name, its_goal in ("prizes", "points"), ("starter", "pot"):
            options[name] = self.options.get(name) if goal == its_goal else None
        return policy_of(**self.rules, **options)


class Evening(NamedTuple):
    """`state` is the game at the start of the present turn, and `turn` is that turn, played alone.

    Seat 1 of the game is the player `first`, counted from 0.
    """

    table: Table
    state: solver.State
    turn: solver.State
    tally: tuple
    first: int = 0
    replays: int = 0
    steps: tuple = ()  # the throws and moves of the turn, each a method's name and its argument
    fallen: tuple = ()
    picked: tuple | None = None  # the dice that the player has chosen to keep
    decisions: tuple = ()  # of the turns that were entered throw by throw: name, cargo, dice kept
    is_recorded: bool = True  # whether this turn is one of them

    @classmethod
    def at(cls, table):
        return cls(table, table.start(), table.alone(), (0,) * table.players)

    def player(self, seat):
        return (self.first + seat - 1) % self.table.players

    @property
    def candidates(self):
        """The seats that a roll-off or the Admiral can pick."""
        options = self.state.moves or self.state.chances()
        return [seat for seat in options if isinstance(seat, int)]

    @property
    def match_is_over(self):
        options, standings = self.table.options, self.state.standings
        if not self.table.is_match:
            return False
        has_all_played = len(self.state.scores) == self.table.players and self.state.seat is None
        is_reached = max(standings) >= options.get("first_to", float("inf"))
        return self.state.over or (has_all_played and is_reached)

    @property
    def in_hand(self):
        return len(next(iter(self.turn.chances()), ()))

    def step(self, method, argument):
        turn = getattr(self.turn, method)(argument)
        steps = (*self.steps, (method, argument))
        return self._replace(turn=turn, steps=steps, fallen=(), picked=None)

    def with_die(self, face):
        fallen = (*self.fallen, face)
        return (
            self.step("throw", fallen)
            if len(fallen) == self.in_hand
            else self._replace(fallen=fallen)
        )

    def cleared(self):
        fresh = {"steps": (), "fallen": (), "picked": None, "is_recorded": True}
        return self._replace(turn=self.table.alone(), **fresh)

    def ended(self):
        state, decisions = self.state, self.decisions
        name = f"Player {self.player(state.seat) + 1}"
        for method, argument in self.steps:
            if method == "play" and self.is_recorded:
                decisions += ((name, list(state.cargo), list(argument)),)
            state = getattr(state, method)(argument)
        is_replay = self.table.options["goal"] == "pot" and not state.scores
        ended = self._replace(replays=self.replays + is_replay, decisions=decisions)
        return ended.cleared().going_on(state)

    def picking(self, seat):
        return self.going_on(self.state.play(seat) if self.state.moves else self.state.throw(seat))

    def going_on(self, state):
        """Outside a match, a game that is over goes into the tally, and the next one starts."""
        options = self.table.options
        if self.table.is_match or not state.over:
            return self._replace(state=state)
        gains = {self.player(seat): payoff for seat, payoff in enumerate(state.payoffs, 1)}
        if options["goal"] == "avoid-last":
            gains = {player: 1 - gain for player, gain in gains.items()}
        ante = options["goal"] == "pot"  # a game's values leave out the ante that opens it
        tally = tuple(old + gains[player] - ante for player, old in enumerate(self.tally))
        first = self.player(state.order[0]) + (options.get("starter") != "fixed")
        return self._replace(state=self.table.start(), tally=tally, first=first, replays=0)

    # What the page has to show

    def board(self):
        """Each player's name, score and standing, in the round's order."""
        state, standings = self.state, self.state.standings or self.tally
        scores = [*map(score_name, state.scores), *[None] * self.table.players]
        players = map(self.player, state.order)
        return [(f"Player {n + 1}", score, standings[n]) for n, score in zip(players, scores)]

    def advice(self, aim):
        """The position's advice, for what the page says that it plays for."""
        goal = next(goal for words, goal in AIMS.items() if words in aim)
        pot = int(re.search(r"pot of (\d+)", aim)[1]) if goal == "pot" else None
        true_pot = self.table.players * (self.replays + 1) if goal == "pot" else None
        is_short = (goal, pot) != (self.table.options["goal"], true_pot)
        assert ("has no advice for" in aim) == is_short
        assert ("not for the whole match" in aim) == self.table.is_match
        turn, policy = self.turn, self.table.policy(goal, pot)
        where = {"held": turn.held} if turn.cargo is None else {"cargo": turn.cargo}
        where |= {"locked": turn.locked or None, "rolls_left": turn.rolls_left}
        where["scores"] = self.state.scores if self.state.scores and goal != "score" else None
        if not self.steps:
            return goal, policy.odds(scores=where["scores"])
        return goal, policy.advise(**where)


def shown(value, goal):
    return Notation().number(Number(value, chance=goal in ("win", "avoid-last"), bare=True))


def expected_moves(position, goal, low=False):
    best = position.moves[0]
    if position.cargo is None and low and goal == "score":
        return [["Re-roll", shown(best.value / position.crew, goal), "best"]]
    return [
        [
            move_name(position.cargo, move),
            shown(move.value, goal),
            "best" if move.best else shown(abs(best.value - move.value), goal),
        ]
        for move in position.moves
    ]


def check(evening, screen):
    """Holds that the screen shows the evening, and gives the dice that a die would now keep."""
    _check_board(evening, screen)
    if evening.match_is_over:
        assert "the match" in screen.verdict.lower()
    elif evening.candidates:
        names = {f"Player {evening.player(seat) + 1}" for seat in evening.candidates}
        assert set(screen.candidates) == names
    else:
        assert screen.prompt.startswith(f"Player {evening.player(evening.state.seat) + 1}, ")
        return _check_end(evening, screen) if evening.turn.over else _check_turn(evening, screen)
    return None


def _check_board(evening, screen):
    board = []
    for name, score, standing in screen.board:
        amount = re.search(r"-?[\d./]+", standing)
        board.append(
            (
                name,
                None if score in ("now", "\N{EN DASH}") else score,
                amount and Fraction(amount[0]),
            )
        )
    expected = evening.board()
    if evening.table.rules.get("low") and evening.table.options["goal"] == "score":
        expected = [(name, score, None) for name, score, _ in expected]
    if evening.match_is_over or (evening.candidates and evening.state.moves):
        board, expected = ({(name, n) for name, _, n in rows} for rows in (board, expected))
    assert board == expected


def _check_end(evening, screen):
    (score,) = evening.turn.payoffs
    assert screen.verdict == (f"Score {score_name(score)}." if score else "Bust.")
    assert (screen.moves, screen.next) == ([], "Next")


def _check_turn(evening, screen):
    turn, low = evening.turn, evening.table.rules.get("low")
    assert screen.tray.get("held", []) == list(turn.held)
    if evening.in_hand:
        assert screen.tray.get("loose", []) == list(evening.fallen)
        rolls = evening.table.alone().rolls_left
        missing = evening.in_hand - len(evening.fallen)
        assert f"roll {rolls - turn.rolls_left + 1} of {rolls}: tap in {missing} " in screen.prompt
    if evening.in_hand and turn.cargo is not None:
        assert (screen.tray.get("kept", []), screen.moves) == (list(turn.cargo), [])
        return None
    goal, answer = evening.advice(screen.aim)
    if not evening.steps:
        value = answer.mean_given_crew if low and goal == "score" else answer.value
        assert screen.reason.endswith(f"before the first roll: {shown(value, goal)}.")
        assert (screen.moves, screen.tray.get("thrown")) == ([], None)
        return None
    (position,) = answer.positions
    assert screen.verdict == answer.render("text").splitlines()[0]
    assert screen.moves == expected_moves(position, goal, low)
    if turn.cargo is None:
        assert shown(position.crew, "win") in screen.reason
        return None
    keep = position.moves[0].keep if evening.picked is None else evening.picked
    assert Counter(screen.tray.get("kept", [])) == Counter(keep)
    assert Counter(screen.tray.get("thrown", [])) == Counter(without(turn.cargo, keep))
    return keep
