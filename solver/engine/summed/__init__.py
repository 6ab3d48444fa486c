"""Matches of summed cargo, in which every score is added to the player's standing.

A round has too many results to be solved as one step, so these matches are solved turn by turn.
`states` lists the states, `values` solves them, and `cargo_match` answers questions about a round.
"""
