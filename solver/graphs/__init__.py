"""The turn as a graph of states. Only `command` loads without networkx."""
