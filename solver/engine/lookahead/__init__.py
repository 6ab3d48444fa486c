"""Matches for large tables, in which `best` players look only to the end of this turn or round.

Beyond that lookahead everybody has a fixed style, so later rounds need chances and no choices. All
is in doubles. Chances are only added and multiplied, so each has a small relative error.

    afresh       finds and solves the simpler game of each turn
    this_round   the turns that are played for the match, backwards from the values after them
    places       those values in a match for prizes by place. They come from
      wins         a formula, where each round has one winner and the same chances
      standings    or else from all the standings that can follow
    summed       those values in a match of summed cargo. They come from
      totals       each player's own chances, where players do not affect each other
    count        which of these applies, and a rough count of its work
"""
