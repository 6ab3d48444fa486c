"""Matches in which everybody has a fixed style after this turn or round, for large tables."""
