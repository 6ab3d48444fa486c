"""What is best: a turn, a round and a match, solved exactly or, if large, in doubles.

Questions enter at `solve`. From the bottom up:

    recurrence, turn     one turn, played for a given payoff of each outcome
    round_states, round  a round: that turn, seat by seat, from the last seat back
    loops, pot           rounds that are played again after a tie
    match                a match for prizes: that round, standings by standings
    summed, lookahead    matches of summed cargo, and matches that look only so far ahead
    bulk                 one round for many stakes at once, in numpy
    floats               where the solvers that work in doubles hand over their values
    count, effort        how much work each solver has, counted before it starts

Numbers are integers over a common denominator, often called the `unit`. *Ways* are chances in that
form: 5 ways out of 36.
"""
