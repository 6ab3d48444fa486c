"""The least that a typer command with a rich table can take: the floor for starting up."""

import typer
from rich.console import Console
from rich.table import Table


def main(cargo: int = 6):
    table = Table("Move", "Expected score")
    table.add_row("Stop", str(cargo))
    Console().print(table)


if __name__ == "__main__":
    typer.run(main)
