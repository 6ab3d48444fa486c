"""How far the players of a match look ahead. Beyond that, style `best` becomes style `score`."""

from typing import NamedTuple


class Lookahead(NamedTuple):
    """A lookahead is `afresh` if it starts again with every turn, as it does for people who ask
    for advice at each of their turns. In `Setup.simpler_game` it counts from one turn alone."""

    name: str
    words: str = ""  # the line in which an answer says that it is approximate
    whole_round: bool = True
    whole_match: bool = False
    afresh: bool = True


_WORDS = (
    "This looks ahead only to the end of the {}, and plays for a good average after that, "
    "so the chances are approximate"
)

WHOLE_MATCH = Lookahead("match", whole_match=True)
THIS_ROUND = Lookahead("round", _WORDS.format("round"))
THIS_TURN = Lookahead("turn", _WORDS.format("turn"), whole_round=False)

LOOKAHEADS = {each.name: each for each in (WHOLE_MATCH, THIS_ROUND, THIS_TURN)}  # farthest first
AUTO = "auto"  # the first of them that is quick
