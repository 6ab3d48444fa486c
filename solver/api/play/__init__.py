"""play: a game in the terminal, with a tutor."""
