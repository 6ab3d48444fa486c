"""What `--lookahead turn` costs a player who asks for it at every turn, against best play.

    python -m tests.benchmarks.lookahead_cost

The player starts the match, and the others play as in the exact solution. No dice are thrown: the
chance of every state is carried forward, in floats, until less than 1e-13 of it is left.
"""

from collections import Counter

import solver
from solver.engine.solved_game import SolvedGame
from solver.game.state import GameOver, RollOff, start
from solver.game.styles import SCORE
from solver.options.given import read_options
from solver.options.setup import read_setup
from solver.output.wording import length_in_words

CARGO = {"scoring": "cargo"}
GAMES = [
    {"players": 2, "first_to": 3},
    {"players": 3, "first_to": 3},
    {"players": 3, "rounds": 3, "prizes": (3, 2, 1)},
    {"players": 2, "rounds": 3, **CARGO},
    {"players": 2, "rounds": 5, **CARGO},
    {"players": 3, "rounds": 3, **CARGO},
    {"players": 3, "rounds": 5, **CARGO},
    {"players": 2, "first_to": 21, **CARGO},
]


def losses(options):
    """The chance to win that is lost by looking one turn ahead, and by playing for score."""
    exact, near = (
        read_setup(read_options(solver.match, options | {"lookahead": name}))
        for name in ("match", "turn")
    )
    best, ahead = SolvedGame(exact, keep_all=True), SolvedGame(near, keep_all=True)
    rounds = {}

    def best_play(now):
        whole = now.started_by(0)
        if whole not in rounds:
            rounds[whole] = best.round(whole)
        return rounds[whole].policy(now.scores)

    def one_turn(now):
        return ahead.round(now._replace(lookahead=near.lookahead)).policy(now.scores)

    def for_score(now):
        turn, _ = best_play(now)
        return turn, turn.in_style(SCORE)

    most = float(best.round().values()[0])
    return [most - chance(exact, own, best_play) for own in (one_turn, for_score)]


def chance(setup, own, others):
    """The first player's chance. `own` and `others` give the policy of the seat to move."""
    first = start(setup)
    states, steps = {key(first): first}, {}
    chances, won = Counter({key(first): 1.0}), 0.0
    while chances.total() > 1e-13:
        before, chances = chances, Counter()
        for name, reached in before.items():
            if isinstance(state := states[name], GameOver):
                won += reached * state.payoffs[0]
                continue
            if name not in steps:
                after = [(key(each), each, c) for each, c in following(state, own, others)]
                states.update((name, each) for name, each, _ in after)
                steps[name] = [(name, c) for name, _, c in after]
            for later, step in steps[name]:
                chances[later] += reached * step
    return won


def following(state, own, others):
    if isinstance(state, RollOff):
        return [(state.throw(player), float(c)) for player, c in state.chances().items()]
    turn, policy = (others if state.player else own)(state.progress.now)
    ends = zip(turn.outcomes, policy.ways)
    return [(state.end(int(score), 0), n / turn.denominator) for (score, _), n in ends if n]


def key(state):
    """States with the same future have the same key."""
    now, players, scores = state.progress[:3]
    if isinstance(state, GameOver):
        return state.payoffs
    if isinstance(state, RollOff) or not now.goal.sums_cargo:
        return state
    totals = now.totals(scores)
    origin = 0 if now.first_to else max(totals)
    return players, now.played, len(scores), *(total - origin for total in totals)


def main():
    print("| Players | Match | `--lookahead turn` | Playing for score |")
    print("| ---: | --- | ---: | ---: |")
    for options in GAMES:
        length = length_in_words(read_setup(read_options(solver.match, options)))
        lost = (f"{100 * loss:.4f}" for loss in losses(options))
        print("|", " | ".join([str(options["players"]), length, *lost]), "|", flush=True)


if __name__ == "__main__":
    main()
