"""Records of play: reading one, reviewing it, and playing a game that writes one."""
