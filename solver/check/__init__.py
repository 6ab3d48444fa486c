"""verify and simulate: second opinions on the solver."""
