"""Second opinions on the solver. They read the same rules in `game`, and nothing of the engine."""
