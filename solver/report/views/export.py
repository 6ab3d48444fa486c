"""What `export` has written, or found stale."""

import os
from collections.abc import Iterator

from solver.numerals import counted
from solver.output.document import Block, Cell, Document, Line, Record, Table, say
from solver.questions.export import LEFT_OVER, MANIFEST, TABLES, Export


def view(export: Export) -> Document:
    def records() -> Iterator[Record]:
        names = dict.fromkeys([*export.files, *export.stale])
        return ({"file": name, "stale": export.stale.get(name)} for name in names)

    return Document(list(_blocks(export)), export, records)


def _blocks(export: Export) -> Iterator[Block]:
    root, files = _printable(export.folder, TABLES), counted(len(export.files), "file")
    if not export.stale:
        yield say(f"All {files} in {root} are up to date.")
    elif export.checked:
        rows: list[list[Cell]] = [
            [_printable(export.folder, n), t] for n, t in export.stale.items()
        ]
        yield say(f"{export._headline()}.", tone="strong")
        yield Table(["File", "Trouble"], rows)
        yield say("To bring them up to date:")
        yield Line(export._asked._replace(own={**export._asked.own, "check": None}).command_line())
    else:
        removed = list(export.stale.values()).count(LEFT_OVER)
        written = len(export.stale.keys() | {f"{TABLES}/{MANIFEST}"}) - removed
        done = f"Wrote {files}" if written == len(export.files) else f"Updated {written} of {files}"
        gone = f", and removed {removed} left over" * bool(removed)
        yield say(f"{done} in {root}{gone}. Start at {_printable(export.folder, export.files[0])}.")


def _printable(folder: str, name: str) -> str:
    path = os.path.join(folder, name)
    return path if path.isprintable() else ascii(path)
