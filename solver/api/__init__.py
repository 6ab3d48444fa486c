"""The public functions. Each reads its options and asks one question."""
