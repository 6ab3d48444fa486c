"""The checker behind verify. It reads the rules in `game`, and imports nothing from the engine."""
