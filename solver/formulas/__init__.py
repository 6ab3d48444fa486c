"""Closed forms, with sympy: one module for each symbol. Each is derived, and none is fitted."""
