"""How much work a question is, how far it has got, and the refusal of one that is too large."""
