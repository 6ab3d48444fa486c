"""Reading a record of play: its lines, the throws of a turn, and who plays when."""
