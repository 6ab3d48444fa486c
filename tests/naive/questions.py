"""Questions, asked with the keywords of the public API. Seats count from 1 here, as they do there.

Options are Python values, not text: `prizes=(2, 1)`, `styles=("best", "keep:4/5")`,
`payout={12: 8, 0: -1}`, `cargo_score={(1, 1): 13}`. They are taken to be a legal game.
"""

from fractions import Fraction

from .match import Game
from .rules import exact

VARIANTS = {
    "basic": {},
    "shifting-cargo": {"reroll": "one"},
    "dropping-anchor": {"bonus": 1},
    "long-voyage": {"ties": "replay"},
    "admirals-choice": {"starter": "admiral"},
    "loser-drinks": {"goal": "avoid-last"},
    "simple-tally": {"prizes": (1,)},
    "points-make-prizes": {"prizes": (3, 2, 1)},
}
VARIANT_GOALS = {"long-voyage": "pot", "points-make-prizes": "points"}
POSITION = ("held", "cargo", "locked", "rolls_left")


def values(**options):
    """The values by seat, after any `scores` and from any position of the seat to move."""
    asked = Question(**options)
    vector = asked.turn().value(**asked.position) if asked.position else asked.values()
    return tuple(Fraction(asked.sign * value) for value in vector)


def moves(**options):
    """The mover's value of each move on `cargo`, by the dice kept, in the order of equal moves.

    Keeping the whole cargo is stopping.
    """
    asked = Question(**options)
    turn, left = asked.turn(), options["rolls_left"]
    cargo, locked = tuple(sorted(options["cargo"])), tuple(sorted(options.get("locked") or ()))
    return {
        cargo if keep is None else keep: asked.sign * turn.move(cargo, left, keep)[turn.seat]
        for keep in turn.moves(cargo, left, locked)
    }


def distribution(**options):
    """The chance of each score of the seat to move, from any position."""
    asked = Question(**options)
    return asked.turn().distribution(**asked.position)


def tie(**options):
    """The chance that the place at stake is tied, before any tie rule."""
    asked = Question(**options)
    ending = asked.round.ending
    asked.round.ending = lambda scores: (*ending(scores), int(asked.game.tied(scores)))
    return asked.values()[-1]


def admiral_choices(admiral, **options):
    """The chance of the winner in seat `admiral`, for each seat that could start."""
    asked = Question(**options)
    game = asked.game
    table = asked.standings, asked.played, game.later(game.styles), game.repeats
    return tuple(game.started_by(seat, *table)[admiral - 1] for seat in range(game.players))


def final_standings(**options):
    """The chance of each final standing of a player alone, from the start of a round."""
    asked = Question(**options)
    return asked.game.final_standings(asked.standings, asked.played, asked.game.styles)


class Question:
    """A game, and how far it has got."""

    def __init__(
        self, scores=(), standings=None, played=None, leader_used=None, pot=None, **options
    ):
        given = {name: value for name, value in options.items() if value is not None}
        if pot is not None and "players" in given:
            given.setdefault("goal", "pot")
        self.position = {name: given.pop(name) for name in POSITION if name in given}
        self.scores, self.leader_used = tuple(map(exact, scores or ())), leader_used
        self.game = game = make_game(len(self.scores), **given)
        self.sign = game.sign if game.goal == "score" else 1
        self.standings = tuple(map(exact, standings or [0] * game.players))
        if game.goal == "match":
            self.played = rounds_played(game, self.standings, played)
            table = self.standings, self.played, game.styles, game.repeats
            self.round = game.match_round(*table, mover=len(self.scores))
        else:
            self.round = game.lone_round(game.styles, game.repeats, pot)

    def rolls(self):
        """The rolls of the seat to move."""
        limited = self.game.leader_sets_rolls and self.scores and self.scores[0] != 0
        if not limited or self.round.over(self.scores):
            return self.game.rolls
        if self.leader_used is None:
            raise ValueError("A later seat needs `leader_used`.")
        return self.leader_used

    def turn(self):
        return self.round.turn(self.scores, self.rolls())

    def values(self):
        return self.round.values(self.scores, self.rolls())


def make_game(mover, variant=(), best_of=None, style=None, opponents=None, **options):
    options = {"rounds": best_of, "styles": style} | options
    for name in [variant] if isinstance(variant, str) else variant:
        options = VARIANTS[name] | options
        lone = options.get("players", 1) > 1 and not (options.get("first_to") or options["rounds"])
        if lone and name in VARIANT_GOALS and "loser-drinks" not in variant:
            options.setdefault("goal", VARIANT_GOALS[name])
    game = Game(**options)
    if opponents:
        game.styles = tuple(s if seat == mover else opponents for seat, s in enumerate(game.styles))
    return game


def rounds_played(game, standings, played):
    if not game.rounds:
        return 0
    if played is not None or not any(standings):
        return played or 0
    if game.scoring == "cargo" or game.bust_prize is not None or game.ties == "all":
        raise ValueError("These standings need `played`.")
    return sum(standings) // sum(game.prizes[: game.players])
