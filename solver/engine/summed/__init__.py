"""Matches of summed cargo, in which every score is added to the player's standing.

A round has too many results to be solved as one step, so these matches are solved turn by turn.
`states` says where a turn leads, `numbering` lists the states, and `values` walks back through
them, either `in_integers` or `in_floats`. `cargo_match` answers questions about a round.
"""
