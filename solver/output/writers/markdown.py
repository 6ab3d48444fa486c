"""Markdown, with pipe tables."""

import re

from solver.output import document as doc
from solver.output.notation import Notation

_SPECIAL = re.compile(r"[\\`*_\[\]|{]|^[#>]")
_ENTITIES = str.maketrans({"<": "&lt;", "&": "&amp;", "$": "&#36;", "~": "&#126;"})


def write(document: doc.Document, notation: Notation) -> str:
    return "\n\n".join(_block(block, notation) for block in document.blocks) + "\n"


def _block(block: doc.Block, notation: Notation) -> str:
    match block:
        case doc.Heading(text, level):
            return f"{'#' * level} {escaped(text)}"
        case doc.Paragraph():
            text = escaped(notation.sentence(block))
            return f"**{text}**" if block.tone == "strong" else text
        case doc.Line(text):
            return "```text\n" + text.replace("```", "'''") + "\n```"
        case doc.Math():
            from solver.output.equations import as_markdown

            return as_markdown(block)
        case doc.Figure(path, alt):
            return f"![{escaped(alt)}]({path})"
        case doc.Bullets(items):
            return "\n".join(f"- {_lead(item)}{escaped(item.rest)}" for item in items)
    return _table(block, notation)


def _table(table: doc.Table, notation: Notation) -> str:
    columns, rows, numeric = notation.grid(table)
    lines = [list(map(escaped, columns)), ["---:" if n else "---" for n in numeric]]
    for number, row in enumerate(rows):
        stress = "**" if number in table.marked else ""
        lines.append([f"{stress}{escaped(cell)}{stress}" if cell else "" for cell in row])
    caption = f"**{escaped(table.caption)}**\n\n" if table.caption else ""
    return caption + "\n".join(f"| {' | '.join(line)} |" for line in lines)


def escaped(text: str) -> str:
    """Text that GitHub and MkDocs both show as it is. MkDocs has no backslash for some signs."""
    return _SPECIAL.sub(r"\\\g<0>", " ".join(text.split())).translate(_ENTITIES)


def _lead(item: doc.Bullet) -> str:
    lead = escaped(item.lead)
    return f"[{lead}]({item.address})" if item.address else f"**{lead}**"
