"""The turn as a graph of states. Only `command` loads without networkx."""

from typing import Annotated

from solver.options.catalog import format_choice

GraphFormat = Annotated[
    str | None,
    format_choice(
        ("dot", "graphml", "mermaid", "prism"), "dot (default), graphml, mermaid or prism."
    ),
]
