"""Pictures. A result becomes plain data, which `draw` hands to matplotlib."""
