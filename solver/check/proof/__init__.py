"""The checker behind verify. It reads the rules in `game`, and imports nothing from the engine.

It never searches for best play. It is handed the solver's values and policies (`claims`), plays
those policies out exactly, and tries every single change of move. From the inside out:

- `turn` checks one turn for given payoffs;
- `situations` lists the earlier scores that each seat of a round can face;
- `finishes` says what the end of a round is worth;
- `round` checks every seat in every situation;
- `game` checks every round that can come up;
- `answers` works out the figures that the commands print.
"""
