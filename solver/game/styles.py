"""Fixed styles of play. A style is its name: `best`, `score` or `stop-at:N`."""

from solver.game.rules import STOP, Cargo, Keep, Rules

Styles = tuple[str, ...]  # by seat

BEST = "best"
SCORE = "score"
STOP_AT = "stop-at:"
NICKNAMES = {"cautious": "stop-at:5", "reckless": "stop-at:10"}


def habit(rules: Rules, style: str, cargo: Cargo) -> Keep:
    """The move of a `stop-at:N` player who has a roll left."""
    enough = int(style.removeprefix(STOP_AT))
    if rules.reroll == "none" or rules.sign * sum(cargo) >= rules.sign * enough:
        return STOP
    if rules.reroll == "one":
        return cargo[:-1] if rules.low else cargo[1:]
    return ()
