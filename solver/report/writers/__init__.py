"""A module for each format has a function `write(document, notation)`."""
