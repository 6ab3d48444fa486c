"""An HTML fragment that needs no style sheet."""

from html import escape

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


def write(document: Document, notation: Notation) -> str:
    blocks = "\n".join(_block(block, notation) for block in document.blocks)
    in_ascii = blocks.encode("ascii", "xmlcharrefreplace").decode()  # a fragment names no encoding
    return f'<div class="scc-solve">\n{in_ascii}\n</div>\n'


def _block(block: Block, notation: Notation) -> str:
    if isinstance(block, Heading):
        return f"<h{block.level}>{escape(block.text)}</h{block.level}>"
    if isinstance(block, Paragraph):
        return f"<p>{_text(notation.sentence(block), block.tone == 'strong')}</p>"
    if isinstance(block, Line):
        tag = "pre" if "\n" in block.text else "p"
        return f"<{tag}><code>{escape(block.text)}</code></{tag}>"
    if isinstance(block, Math):
        from solver.output.equations import as_html

        return as_html(block)
    if isinstance(block, Figure):
        source, alt = escape(block.path), escape(block.alt)
        return f'<p><img src="{source}" alt="{alt}" style="max-width:100%"></p>'
    if isinstance(block, Bullets):
        items = (f"<li>{_lead(item)}{escape(item.rest)}</li>" for item in block.items)
        return "\n".join(["<ul>", *items, "</ul>"])
    return _table(block, notation)


def _table(table: Table, notation: Notation) -> str:
    columns, rows, numeric = notation.grid(table)
    styles = [f'style="text-align:{"right" if n else "left"};padding:0 .5em"' for n in numeric]
    head = "".join(f'<th scope="col" {s}>{escape(c)}</th>' for c, s in zip(columns, styles))
    body = [
        "".join(f"<td {s}>{_text(cell, i in table.marked)}</td>" for cell, s in zip(row, styles))
        for i, row in enumerate(rows)
    ]
    caption = [f"<caption>{escape(table.caption)}</caption>"] if table.caption else []
    lines = [f"<thead><tr>{head}</tr></thead>", "<tbody>", *(f"<tr>{row}</tr>" for row in body)]
    frame = '<div style="margin:1em 0;overflow-x:auto">'
    return "\n".join([frame, "<table>", *caption, *lines, "</tbody>", "</table>", "</div>"])


def _text(text: str, strong: bool) -> str:
    return f"<strong>{escape(text)}</strong>" if strong and text else escape(text)


def _lead(item: Bullet) -> str:
    if not item.address:
        return _text(item.lead, strong=True)
    return f'<a href="{escape(item.address)}">{escape(item.lead)}</a>'
