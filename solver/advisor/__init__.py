"""The pocket advisor: one page for a phone, with its scripts and styles."""
