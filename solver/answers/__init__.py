"""The basic commands, one module each; the base of every result; and Game, Policy and State."""
