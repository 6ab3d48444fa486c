"""The numpy path: one round played for many payoffs at once, with the plain path's results."""
