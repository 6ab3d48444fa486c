"""One round played for many stakes at once, in numpy, with exactly the results of plain play.

`batch` walks back through the round's seats. `float_filter` guesses each turn's moves with floats,
and says what has to be checked with integers for a guess to be right.
"""
