"""What looking less far costs, in percentage points of the chance to win the match.

    python -m tests.benchmarks.lookahead_cost

The first table is from seeded matches in which everybody plays for the whole match. At every turn
the lookahead's advice and chances are held against those of the whole match. The second table has
the worst of all the states of a race, however rarely they come up.
"""

from fractions import Fraction
from itertools import product
from random import Random
from statistics import fmean

import numpy as np

import solver
from solver.answers.solution import Solution
from solver.engine.bulk.float_turns import best_policies
from solver.engine.lookahead.totals import Totals
from solver.engine.round_states import Turns
from solver.engine.summed.cargo_match import SummedMatch
from solver.game.state import RollOff, start
from solver.game.styles import SCORE
from solver.options.given import read_options
from solver.options.setup import read_setup
from solver.output.wording import length_in_words

CARGO = {"scoring": "cargo", "floats": True}
RACES = [{"players": 2, "first_to": 50, **CARGO}, {"players": 4, "first_to": 21, **CARGO}]
GAMES = [
    {"players": 3, "first_to": 3},
    {"players": 4, "rounds": 3, "prizes": (3, 2, 1)},
    {"players": 4, "rounds": 3, **CARGO},
    *RACES,
]
MATCHES = 150


def setup_of(options, lookahead="match"):
    near = {} if lookahead == "match" else {"lookahead": lookahead, "floats": None}
    return read_setup(read_options(solver.match, options | near))


def move_losses(turn, moves, payoffs):
    """By rolls left and position, what the `moves` give away against the best ones, under the basic
    rules. `payoffs` are by outcome and state."""
    throw = np.array(turn.table.ways_after([1])) / turn.reroll_ways
    values, losses = payoffs[turn.stops[0]], []
    for left in range(1, turn.rules.rolls):
        stop, reroll = payoffs[turn.stops[left]], throw @ values
        values = np.maximum(stop, reroll)
        losses.append(values - np.where(moves[left] < 0, stop, reroll))
    return np.array(losses)


def in_play(options):
    """For each lookahead and for playing for score: what one player loses in a match, the worst
    move, and the mean and the worst error of the mover's chance after the turn."""
    setup, random = setup_of(options), Random(1)
    whole = Solution(setup)
    near = {name: Solution(setup_of(options, name)) for name in ("round", "turn")}
    rows = {name: [] for name in (*near, "score")}
    for _ in range(MATCHES):
        state = start(setup)
        while not state.over:
            if isinstance(state, RollOff):
                state = state.throw(random.choice(list(state.chances())))
                continue
            now = state.progress.now
            best = whole.seat_turn(now)
            payoffs = np.array([payoff / best.unit for payoff in best.payoffs])
            shares = [ways / best.turn.denominator for ways in best.policy.ways]
            seats = {
                name: each.seat_turn(now._replace(lookahead=each.setup.lookahead, floats=False))
                for name, each in near.items()
            }
            seats["score"] = best._replace(policy=best.turn.in_style(SCORE))
            for name, seat in seats.items():
                lost = best.earned() - best.expected(seat.policy.ways)
                worst = move_losses(best.turn, np.array(seat.policy.moves), payoffs).max()
                off = abs(np.array([payoff / seat.unit for payoff in seat.payoffs]) - payoffs)
                rows[name].append((lost, worst, np.average(off, weights=shares), off.max()))
            ((score, _),) = random.choices(best.turn.outcomes, shares)
            state = state.end(int(score), 0)
    for name, turns in rows.items():
        lost, worst, off, most_off = zip(*turns)
        chances = (fmean(off), max(most_off)) if name in near else ()
        yield name, (sum(lost) / MATCHES / setup.players, max(worst), *chances)


def at_worst(options):
    """The worst move and the worst chance of `--lookahead turn`, over every state of a race."""
    setup = setup_of(options)
    turns, players, line = Turns(setup), setup.players, setup.first_to
    turn, whole, totals = turns.turn(0, 3), SummedMatch(setup, turns, True), Totals(turns, 1.0)
    gains = np.array([int(score) for score, _ in turn.outcomes])
    before, after = ([0, *range(2, end)] for end in (line, line + 12))
    worst_move = worst_chance = 0
    for seat in range(players):
        now = setup._replace(scores=(Fraction(0),) * (seat + 1))
        grid = [after] * (seat + 1) + [before] * (players - seat - 1)
        exact = whole.chances(now, np.array(list(product(*grid))), 1)
        rough = totals.chances(now._replace(styles=(SCORE,) * players), grid, 1)
        ends = np.searchsorted(after, gains[:, None] + before)
        exact, rough = (  # by outcome, state and player
            np.moveaxis(each.reshape(*map(len, grid), -1), seat, 0)[ends].reshape(12, -1, players)
            for each in (exact, rough)
        )
        played = best_policies(turn, rough[..., seat], np.delete(rough, seat, 2).sum(2))
        moves = np.array([policy.moves for policy in turn.policies])[played].transpose(1, 2, 0)
        worst_move = max(worst_move, move_losses(turn, moves, exact[..., seat]).max())
        worst_chance = max(worst_chance, abs(exact - rough).max())
    return worst_move, worst_chance


def show(options, *cells):
    game = f"{options['players']} players, {length_in_words(setup_of(options))}"
    texts = (cell if isinstance(cell, str) else f"{100 * float(cell):.3f}" for cell in cells)
    print("|", " | ".join([game, *texts]), "|", flush=True)


def main():
    print("| Match | Play | Lost in a match | Worst move | Chance off | Worst chance |")
    for options in GAMES:
        for name, figures in in_play(options):
            show(options, name, *figures)
    print("\n| Race | Worst move | Worst chance |")
    for options in RACES:
        show(options, *at_worst(options))


if __name__ == "__main__":
    main()
