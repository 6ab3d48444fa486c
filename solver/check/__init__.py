"""Second opinions on the solver. Nothing here imports the engine: it knows only the game."""
