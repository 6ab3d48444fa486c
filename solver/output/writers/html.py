"""An HTML fragment that needs no style sheet."""

from html import escape

from solver.output import document as doc
from solver.output.notation import Notation


def write(document: doc.Document, notation: Notation) -> str:
    blocks = "\n".join(_block(block, notation) for block in document.blocks)
    in_ascii = blocks.encode("ascii", "xmlcharrefreplace").decode()  # a fragment names no encoding
    return f'<div class="scc-solve">\n{in_ascii}\n</div>\n'


def _block(block: doc.Block, notation: Notation) -> str:
    match block:
        case doc.Heading(text, level):
            return f"<h{level}>{escape(text)}</h{level}>"
        case doc.Paragraph():
            return f"<p>{_text(notation.sentence(block), block.tone == 'strong')}</p>"
        case doc.Line(text):
            tag = "pre" if "\n" in text else "p"
            return f"<{tag}><code>{escape(text)}</code></{tag}>"
        case doc.Math():
            from solver.output.equations import as_html

            return as_html(block)
        case doc.Figure(path, alt):
            return f'<p><img src="{escape(path)}" alt="{escape(alt)}" style="max-width:100%"></p>'
        case doc.Bullets(items):
            entries = (f"<li>{_lead(item)}{escape(item.rest)}</li>" for item in items)
            return "\n".join(["<ul>", *entries, "</ul>"])
    return _table(block, notation)


def _table(table: doc.Table, notation: Notation) -> str:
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


def _lead(item: doc.Bullet) -> str:
    if not item.address:
        return _text(item.lead, strong=True)
    return f'<a href="{escape(item.address)}">{escape(item.lead)}</a>'
