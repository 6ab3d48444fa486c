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

MATCH_OPTIONS = "first_to", "rounds", "finish_round"
ROUND_OPTIONS = "prizes", "ties", "leader_sets_rolls"
TABLE_OPTIONS = "goal", "players", "starter", *MATCH_OPTIONS, *ROUND_OPTIONS


@cache
def game_of(**options):
    return solver.Game(**options)


@cache
def policy_of(**options):
    return game_of(**options).solve()


@cache
def state_after(game, steps):
    state = game.start()
    for method, argument in steps:
        state = getattr(state, method)(argument)
    return state


def name_of(player):
    return f"Player {player + 1}"


def starting_with(players, first):
    seat = players.index(first)
    return players[seat:] + players[:seat]


class Table(NamedTuple):
    """A page's choices, as options. The goal "total" is summed cargo."""

    options: dict

    def only(self, *names):
        return {name: value for name, value in self.options.items() if name in names}

    @property
    def rules(self):
        return {name: value for name, value in self.options.items() if name not in TABLE_OPTIONS}

    @property
    def goal(self):
        return self.options["goal"]

    @property
    def starter(self):
        return self.options.get(
            "starter", "rotate" if self.options.get("finish_round", True) else "fixed"
        )

    def round_options(self, players):
        """Those of one round, played for its own goal."""
        options = (
            self.rules | self.only(*ROUND_OPTIONS) | {"players": players if players > 1 else None}
        )
        is_replayed = self.goal == "pot" or options.get("ties") == "replay"
        starter = (
            {"starter": self.starter} if is_replayed and self.starter in ("fixed", "back") else {}
        )
        return options | starter | {"goal": "score" if self.goal == "total" else self.goal}

    @property
    def is_match(self):
        return bool(self.only("first_to", "rounds"))

    @property
    def unit(self):
        """The goal whose values the advice has."""
        return "win" if self.is_match else self.goal

    def match_options(self, players):
        options = self.rules | self.only(*ROUND_OPTIONS, *MATCH_OPTIONS)
        options |= {"players": players, "starter": self.starter}
        if self.goal == "total":
            return options | {"scoring": "cargo", "lookahead": "turn"}
        prizes = self.options.get("prizes", "3,2,1") if self.goal == "points" else "1"
        return options | {"prizes": prizes, "lookahead": "round"}

    def is_over(self, standings, played):
        top = max(standings, default=0)
        return top >= self.options.get("first_to", top + 1) or played == self.options.get("rounds")


class Turn(NamedTuple):
    steps: tuple  # its throws and moves, each a method's name and its argument
    score: Fraction
    is_recorded: bool  # whether the page was told the throws

    @property
    def rolls(self):
        return sum(method == "throw" for method, _ in self.steps)


class Round(NamedTuple):
    order: tuple  # of players, counted from 0
    turns: tuple = ()
    picks: tuple = ()  # the seats that were named in roll-offs

    def state(self, table):
        steps = [step for turn in self.turns for step in turn.steps]
        steps += [("throw", seat) for seat in self.picks]
        return state_after(game_of(**table.round_options(len(self.order))), tuple(steps))

    def roll_off(self, table):
        seats = [seat for seat in self.state(table).chances() if isinstance(seat, int)]
        return [self.order[seat - 1] for seat in seats]


class Tally(NamedTuple):
    standings: Counter
    staked: Counter
    played: int = 0
    is_over: bool = False

    def after(self, round, table):
        state = round.state(table)
        is_cut_short = len(round.turns) < len(round.order)
        if self.is_over or round.roll_off(table):
            return self
        staked = self.staked + Counter(round.order if table.goal == "pot" else ())
        if not state.over and not is_cut_short:
            return self._replace(staked=staked)
        standings = self.standings.copy()
        standings.subtract(staked)
        gains = [turn.score for turn in round.turns] if is_cut_short else state.payoffs
        for player, gain in zip(round.order, gains):
            if table.goal == "pot":
                gain = staked.total() if gain > 0 else 0
            standings[player] += 1 - gain if table.goal == "avoid-last" else gain
        is_over = table.is_over([standings[player] for player in round.order], self.played + 1)
        return Tally(standings, Counter(), self.played + 1, is_over)


class Evening(NamedTuple):
    """`turn` is the present turn, played alone. Every total is worked out from the rounds."""

    table: Table
    seats: tuple
    round: Round
    turn: solver.State = None
    rounds: tuple = ()
    admiral: int | None = None
    steps: tuple = ()
    fallen: tuple = ()
    picked: tuple | None = None  # the dice that the player has chosen to keep
    is_recorded: bool = True

    @classmethod
    def at(cls, table):
        seats = tuple(range(table.options["players"]))
        return cls(table, seats, Round(seats)).cleared()

    @property
    def tally(self):
        tally = Tally(Counter(), Counter())
        for round in self.rounds:
            tally = tally.after(round, self.table)
        return tally

    @property
    def mover(self):
        return self.round.order[len(self.round.turns)]

    @property
    def rolls(self):
        leader = self.round.turns[:1] if "leader_sets_rolls" in self.table.options else ()
        return leader[0].rolls if leader else game_of(**self.table.rules).settings["rolls"]

    @property
    def due_roll_off(self):
        """The number of the first round that waits for one. The round under way is the last."""
        rounds = enumerate((*self.rounds, self.round))
        return next((n for n, round in rounds if round.roll_off(self.table)), None)

    @property
    def candidates(self):
        """The players whom a roll-off or the Admiral can pick."""
        due = self.due_roll_off
        if self.tally.is_over and due in (None, len(self.rounds)):
            return []
        if due is not None:
            return (*self.rounds, self.round)[due].roll_off(self.table)
        return [] if self.admiral is None else list(self.seats)

    @property
    def match_is_over(self):
        return self.tally.is_over and not self.candidates

    @property
    def in_hand(self):
        return len(next(iter(self.turn.chances()), ()))

    # A turn

    def step(self, method, argument):
        turn = getattr(self.turn, method)(argument)
        steps = (*self.steps, (method, argument))
        return self._replace(turn=turn, steps=steps, fallen=(), picked=None)

    def with_die(self, face):
        fallen = (*self.fallen, face)
        is_whole = len(fallen) == self.in_hand
        return self.step("throw", fallen) if is_whole else self._replace(fallen=fallen)

    def without_die(self, place):
        """One of the throw that is being entered, or else of the last."""
        evening, dice = self, self.fallen
        if not dice:
            evening, dice = self.cleared()._replace(is_recorded=self.is_recorded), self.steps[-1][1]
            for step in self.steps[:-1]:
                evening = evening.step(*step)
        return evening._replace(fallen=dice[:place] + dice[place + 1 :])

    def cleared(self):
        turn = game_of(**self.table.rules | {"rolls": self.rolls}).start()
        return self._replace(turn=turn, steps=(), fallen=(), picked=None, is_recorded=True)

    def as_turn(self):
        return Turn(self.steps, self.turn.payoffs[0], self.is_recorded)

    def ended(self):
        round = self.round._replace(turns=(*self.round.turns, self.as_turn()))
        return self._replace(round=round).settled().cleared()

    # A round

    def settled(self):
        round, table = self.round, self.table
        is_won = table.options.get("finish_round") is False and (
            max(self.totals().values(), default=0) >= table.options["first_to"]
        )
        if (len(round.turns) < len(round.order) and not is_won) or round.roll_off(table):
            return self
        state, first, admiral = round.state(table), round.order[1 % len(round.order)], None
        if table.starter in ("fixed", "back"):
            first = round.order[0 if table.starter == "fixed" else -1]
        elif table.starter != "rotate" and state.over:
            winner = round.order[state.payoffs.index(max(state.payoffs))]
            if winner in self.seats:
                first, admiral = winner, winner if table.starter == "admiral" else None
        next_round = self.round_from(
            starting_with(round.order[:: -1 if table.starter == "back" else 1], first)
        )
        return self._replace(
            rounds=(*self.rounds, round), round=next_round, admiral=admiral
        ).cleared()

    def round_from(self, starters):
        first = next((player for player in starters if player in self.seats), self.seats[0])
        return Round(starting_with(self.seats, first))

    def with_round(self, number, round):
        if number == len(self.rounds):
            return self._replace(round=round).settled()
        return self._replace(rounds=(*self.rounds[:number], round, *self.rounds[number + 1 :]))

    def picking(self, player):
        due = self.due_roll_off
        if due is None:
            return self._replace(round=self.round_from([player]), admiral=None)
        round = (*self.rounds, self.round)[due]
        picks = (*round.picks, round.order.index(player) + 1)
        return self.with_round(due, round._replace(picks=picks))

    def corrected(self, number, seat, turn):
        round = (*self.rounds, self.round)[number]
        turns = (*round.turns[:seat], turn, *round.turns[seat + 1 :])
        return self.with_round(number, round._replace(turns=turns))

    def seated(self, seats):
        """A leaver who has not played drops out of this round. A newcomer waits for the next."""
        evening, (order, turns, _) = self._replace(seats=seats), self.round
        if turns:
            staying = [p for n, p in enumerate(order) if n < len(turns) or p in seats]
            round = self.round._replace(order=tuple(staying))
        else:
            round = evening.round_from(order)
        evening = evening._replace(round=round)
        has_mover = round.order[len(turns) :][:1] == (self.mover,)
        return evening if has_mover else evening.settled().cleared()

    # What the page has to show

    def totals(self):
        totals = self.tally.standings.copy()
        if self.table.goal in ("score", "total") and not self.tally.is_over:
            totals.update({p: turn.score for p, turn in zip(self.round.order, self.round.turns)})
        return totals

    def board(self):
        """Each player's name, score and standing, in the round's order."""
        round, totals = self.round, self.totals()
        if self.match_is_over:
            so_far = (self._replace(rounds=self.rounds[: n + 1]) for n in range(len(self.rounds)))
            round = next(each.rounds[-1] for each in so_far if each.tally.is_over)
        players = [*round.order, *(player for player in self.seats if player not in round.order)]
        scores = [score_name(turn.score) for turn in round.turns] + [None] * len(players)
        return [(name_of(player), score, totals[player]) for player, score in zip(players, scores)]

    def decisions(self):
        """Of the turns that were entered throw by throw: name, cargo and the dice kept."""
        for round in (*self.rounds, self.round):
            for number, (player, turn) in enumerate(zip(round.order, round.turns)):
                state = (
                    self._replace(round=round._replace(turns=round.turns[:number])).cleared().turn
                )
                for method, argument in turn.steps if turn.is_recorded else ():
                    if method == "play":
                        yield name_of(player), list(state.cargo), list(argument)
                    state = getattr(state, method)(argument)

    def starters(self):
        """The Admiral's chance in the match, by whom they make start."""
        options = self.table.match_options(len(self.seats))
        played = self.tally.played if "rounds" in self.table.options else None

        def chance(order):
            standings = [self.tally.standings[player] for player in order]
            values = solver.match(**options, standings=standings, played=played).values
            return values[order.index(self.admiral)]

        return {player: chance(starting_with(self.seats, player)) for player in self.seats}

    def advice(self):
        """The exact solver's answer for the position."""
        table, (order, turns, _), tally, turn = self.table, self.round, self.tally, self.turn
        options = table.round_options(len(order))
        where = {"scores": [each.score for each in turns] or None}
        if table.goal == "score":
            options, where = table.rules | {"rolls": self.rolls}, {}
        elif table.is_match:
            options = table.match_options(len(order))
            where["standings"] = [tally.standings[player] for player in order]
            where["played"] = tally.played if "rounds" in options else None
        elif table.goal == "pot":
            options["pot"] = tally.staked.total() + len(order)
        if turns and "leader_sets_rolls" in options:
            where["leader_used"] = self.rolls
        if not self.steps:
            return policy_of(**options).odds(**where)
        where |= {"held": turn.held} if turn.cargo is None else {"cargo": turn.cargo}
        where |= {"locked": turn.locked or None, "rolls_left": turn.rolls_left}
        return policy_of(**options).advise(**where)


def shown(value, goal):
    return Notation().number(
        Number(value, chance=goal in ("win", "avoid-last", "total"), bare=True)
    )


def net(value, share):
    """What follows a value on the page: for a pot, that value less the seat's share of it."""
    return [("+" if value > share else "") + shown(value - share, "pot")] if share else []


def expected_moves(position, goal, low, share):
    best = position.moves[0]
    if position.cargo is None and low and goal == "score":
        return [["Re-roll", shown(best.value / position.crew, goal), "best"]]
    return [
        [
            move_name(position.cargo, move),
            shown(move.value, goal),
            *net(move.value, share),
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
        assert set(screen.candidates) == set(map(name_of, evening.candidates))
        if evening.due_roll_off is None and evening.table.is_match:
            rows = {f"{name_of(p)} starts": shown(v, "win") for p, v in evening.starters().items()}
            assert {name: value for name, value, _ in screen.moves} == rows
            assert rows[screen.moves[0][0]] == shown(max(evening.starters().values()), "win")
            assert screen.reason == f"The winner does best if {screen.moves[0][0]}."
    else:
        assert screen.prompt.startswith(f"{name_of(evening.mover)}, ")
        return _check_end(evening, screen) if evening.turn.over else _check_turn(evening, screen)
    return None


def _check_board(evening, screen):
    board = []
    for name, score, standing in screen.board:
        amount = re.search(r"-?[\d./]+", standing)
        board.append(
            (
                name,
                None if score in ("now", "waits", "\N{EN DASH}") else score,
                amount and Fraction(amount[0]),
            )
        )
    expected = evening.board()
    if evening.table.rules.get("low") and evening.table.options["goal"] == "score":
        expected = [(name, score, None) for name, score, _ in expected]
    assert board == expected, f"{board} is not {expected}"


def _check_end(evening, screen):
    (score,) = evening.turn.payoffs
    assert screen.verdict == (f"Score {score_name(score)}." if score else "Bust.")
    assert (screen.moves, screen.next) == ([], "Next")


def _check_turn(evening, screen):
    turn, low = evening.turn, evening.table.rules.get("low")
    assert screen.tray.get("held", []) == list(turn.held)
    if evening.in_hand:
        assert screen.tray.get("loose", []) == list(evening.fallen)
        rolls = evening.rolls
        missing = evening.in_hand - len(evening.fallen)
        assert f"roll {rolls - turn.rolls_left + 1} of {rolls}: tap in {missing} " in screen.prompt
    if evening.in_hand and turn.cargo is not None:
        assert (screen.tray.get("kept", []), screen.moves) == (list(turn.cargo), [])
        return None
    goal, answer = evening.table.unit, evening.advice()
    assert ("to win the match" in screen.aim) == evening.table.is_match
    assert screen.title.startswith(f"Round {evening.tally.played + 1}") == evening.table.is_match
    players = len(evening.round.order)
    share = Fraction(evening.tally.staked.total() + players, players) if goal == "pot" else 0
    if not evening.steps:
        value = answer.mean_given_crew if low and goal == "score" else answer.value
        words = shown(value, goal) + "".join(f" (net {each})" for each in net(value, share))
        assert screen.reason.endswith(f"before the first roll: {words}.")
        assert (screen.moves, screen.tray.get("thrown")) == ([], None)
        return None
    (position,) = answer.positions
    assert screen.verdict == answer.render("text").splitlines()[0]
    assert screen.moves == expected_moves(position, goal, low, share)
    if turn.cargo is None:
        assert shown(position.crew, "win") in screen.reason
        return None
    keep = position.moves[0].keep if evening.picked is None else evening.picked
    assert Counter(screen.tray.get("kept", [])) == Counter(keep)
    assert Counter(screen.tray.get("thrown", [])) == Counter(without(turn.cargo, keep))
    return keep
