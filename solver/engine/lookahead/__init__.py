"""Matches for large tables, in which `best` players look only to the end of this turn or round.

Beyond that lookahead everybody has a fixed style, so later rounds need chances and no choices.

    afresh       what both kinds of match share: each turn has its own simpler game
    places       a match for prizes by place. Its later rounds come from
      fixed_round  the chances of one round, and then from
      wins, alike  the match, with one winner a round or with any prizes
    summed       a match of summed cargo. Its later rounds come from
      totals       each player's own chances, where players do not affect each other
    size         the work of each of these
"""
