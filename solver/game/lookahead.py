"""How far the players of a match look ahead. Beyond that, style `best` becomes style `score`."""

from typing import NamedTuple


class Lookahead(NamedTuple):
    """A lookahead is `afresh` if it starts again with every turn, as it does for people who ask
    for advice at each of their turns. In `Setup.simpler_game` it counts from one turn alone."""

    name: str
    words: str = ""  # the line with which an answer owns up to it
    whole_round: bool = True
    whole_match: bool = False
    afresh: bool = True


_FOR_SCORE = "best play is replaced by play for the best average score"

WHOLE_MATCH = Lookahead("match", whole_match=True)
THIS_ROUND = Lookahead("round", f"This looks only to the end of the round: after it, {_FOR_SCORE}")
THIS_TURN = Lookahead(
    "turn", f"This looks only to the end of the turn: after it, {_FOR_SCORE}", whole_round=False
)

LOOKAHEADS = {each.name: each for each in (WHOLE_MATCH, THIS_ROUND, THIS_TURN)}  # farthest first
