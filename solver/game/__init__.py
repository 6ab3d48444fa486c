"""What is legal: rules, positions, moves and who gets what. Nothing here solves anything."""
