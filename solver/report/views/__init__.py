"""One module for each command, with a function `view(result)` that gives its Document."""
