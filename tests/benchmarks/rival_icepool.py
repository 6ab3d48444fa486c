"""One turn for the best mean, written with icepool as one of its users would.

It prints JSON: the `mean`, the `distribution`, and `solve_s`, the seconds after the imports.
"""

import argparse
import json
import time
from fractions import Fraction
from functools import cache

import icepool


class CrewReader(icepool.MultisetEvaluator):
    """Turns a throw into (crew dice still lacking, cargo). It reads the faces from the top."""

    def __init__(self, faces, lacking):
        self.faces, self.lacking = faces, lacking

    def initial_state(self, order, *_):
        if order != icepool.Order.Descending:
            raise icepool.UnsupportedOrder
        return self.lacking, ()

    def extra_outcomes(self, outcomes):
        return range(1, self.faces + 1)

    def next_state(self, state, order, face, count):
        lacking, cargo = state
        wanted = self.faces - 3 + lacking
        if lacking and (face < wanted or (face == wanted and not count)):
            return lacking, ()
        taken = bool(lacking) and face == wanted
        return lacking - taken, (face,) * (count - taken) + cargo


class WholeCargo:
    """Moves are chosen on cached means, and of each size only the highest dice are tried."""

    def __init__(self, game):
        self.game, self.die, self.size = game, icepool.d(game.faces), game.dice - 3
        self.mean, self.score, self.best = cache(self.mean), cache(self.score), cache(self.best)

    def with_one_more(self, dice):
        return [tuple(sorted((*dice, face))) for face in self.die]

    def best(self, cargo, left):
        """The best mean and the dice to keep for it. Of equal moves it keeps the most."""
        thrown = {"both": [self.size], "any": range(1, self.size + 1)}[self.game.reroll]
        rerolls = [(self.mean(cargo[n:], left - 1), cargo[n:]) for n in thrown if left]
        stop = sum(cargo) + self.game.bonus * left, cargo
        return max([stop, *rerolls], key=lambda move: move[0])

    def mean(self, dice, left):
        """The mean once the missing cargo dice have fallen, with `left` rolls after that."""
        if len(dice) == self.size:
            return self.best(dice, left)[0]
        return Fraction(
            sum(self.mean(more, left) for more in self.with_one_more(dice)), len(self.die)
        )

    def score(self, dice, left):
        """The same as a die of final scores."""
        if not left:
            missing = self.size - len(dice)
            return missing @ self.die + sum(dice) if missing else sum(dice)
        if len(dice) < self.size:
            return icepool.Die([self.score(more, left) for more in self.with_one_more(dice)])
        keep = self.best(dice, left)[1]
        return sum(dice) + self.game.bonus * left if keep == dice else self.score(keep, left - 1)


class PerDie:
    """Under `any` with no bonus, each cargo die is a stopping problem of its own."""

    def __init__(self, game):
        die = icepool.d(game.faces)
        self.thrown = [die]  # how one die ends, by the rolls left after it falls
        for _ in range(game.rolls):
            again, enough = self.thrown[-1], self.thrown[-1].mean()
            self.thrown.append(icepool.Die([face if face >= enough else again for face in die]))
        self.means = [die.mean() for die in self.thrown]
        self.several = cache(lambda count, left: count @ self.thrown[left])
        self.total = cache(lambda points, count, left: self.several(count, left) + points)

    def score(self, cargo, left):
        if not left:
            return sum(cargo)
        keep = [face for face in cargo if face >= self.means[left - 1]]
        return self.total(sum(keep), len(cargo) - len(keep), left - 1)


def turn(game):
    player, die = (PerDie if game.per_die else WholeCargo)(game), icepool.d(game.faces)
    throws = {n: CrewReader(game.faces, n)(die.pool(game.dice - 3 + n)) for n in (1, 2, 3)}

    @cache
    def roll(lacking, left):
        def then(still_lacking, cargo):
            return roll(still_lacking, left - 1) if still_lacking else player.score(cargo, left - 1)

        return throws[lacking].map(then, star=True) if left else icepool.Die([0])

    return roll(3, game.rolls)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for name, default in {"dice": 5, "faces": 6, "rolls": 3, "bonus": 0}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--reroll", choices=["both", "any"], default="both")
    parser.add_argument("--per-die", action="store_true", help=PerDie.__doc__)
    game = parser.parse_args()
    if game.per_die and (game.reroll != "any" or game.bonus):
        parser.error("--per-die needs --reroll any and no bonus")
    start = time.process_time()
    scores = turn(game)
    chances = {s: str(c) for s, c in zip(scores.outcomes(), scores.probabilities()) if c}
    answer = {"mean": str(scores.mean()), "distribution": chances}
    print(json.dumps(answer | {"solve_s": time.process_time() - start}))


if __name__ == "__main__":
    main()
