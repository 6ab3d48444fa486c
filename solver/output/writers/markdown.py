"""Markdown, with pipe tables."""

import re

from solver.output.document import (
    Block,
    Bullet,
    Bullets,
    Document,
    Figure,
    Heading,
    Line,
    Math,
    Paragraph,
    Table,
)
from solver.output.notation import Notation

_SPECIAL = re.compile(r"[\\`*_\[\]|]|^[#>]")
_ENTITIES = str.maketrans({"<": "&lt;", "&": "&amp;", "$": "&#36;", "~": "&#126;"})


def write(document: Document, notation: Notation) -> str:
    return "\n\n".join(_block(block, notation) for block in document.blocks) + "\n"


def _block(block: Block, notation: Notation) -> str:
    if isinstance(block, Heading):
        return f"{'#' * block.level} {escaped(block.text)}"
    if isinstance(block, Paragraph):
        text = escaped(notation.sentence(block))
        return f"**{text}**" if block.tone == "strong" else text
    if isinstance(block, Line):
        return "```text\n" + block.text.replace("```", "'''") + "\n```"
    if isinstance(block, Math):
        from solver.output.equations import as_markdown

        return as_markdown(block)
    if isinstance(block, Figure):
        return f"![{escaped(block.alt)}]({block.path})"
    if isinstance(block, Bullets):
        return "\n".join(f"- {_lead(item)}{escaped(item.rest)}" for item in block.items)
    return _table(block, notation)


def _table(table: Table, notation: Notation) -> str:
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


def _lead(item: Bullet) -> str:
    lead = escaped(item.lead)
    return f"[{lead}]({item.address})" if item.address else f"**{lead}**"
