"""card: a few rules to remember, found for the game at hand."""
