"""Matches of summed cargo, solved turn by turn: a state is the standings and the seat to move."""
