"""A LaTeX fragment that needs no package (but graphicx, for a figure)."""

from solver.report.document import (
    Block,
    Document,
    Figure,
    Heading,
    Line,
    Links,
    Math,
    Paragraph,
    Table,
)
from solver.report.notation import Notation

_ROWS = 36  # a tabular cannot break across pages, so a long table is several
_ESCAPES = str.maketrans(
    {char: "\\" + char for char in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "[": "{[}",
        "*": "{*}",
        "\n": " ",
    }
)


def write(document: Document, notation: Notation) -> str:
    return "\n\n".join(_block(block, notation) for block in document.blocks) + "\n"


def _block(block: Block, notation: Notation) -> str:
    if isinstance(block, Heading):
        return f"\\{'sub' * min(block.level - 1, 2)}section*{{{_text(block.text)}}}"
    if isinstance(block, Paragraph):
        return r"\noindent " + _text(notation.sentence(block), block.tone == "strong")
    if isinstance(block, Line):
        return rf"\begin{{flushleft}}\small\ttfamily {_text(block.text)}\end{{flushleft}}"
    if isinstance(block, Math):
        from solver.report.equations import as_latex

        return as_latex(block)
    if isinstance(block, Figure):
        return rf"\noindent\includegraphics[width=\linewidth]{{{block.path}}}"
    if isinstance(block, Links):
        items = (
            rf"\item {_text(text)} (\texttt{{{_text(to)}}}){': ' * bool(note)}{_text(note)}"
            for text, to, note in block.items
        )
        return "\n".join([r"\begin{itemize}", *items, r"\end{itemize}"])
    return _table(block, notation)


def _table(table: Table, notation: Notation) -> str:
    columns, rows, numeric = notation.grid(table)
    body = [_row(row, number in table.marked) for number, row in enumerate(rows)]
    opening = [r"\begin{center}"]
    if table.caption:
        opening.append(_text(table.caption, strong=True) + r"\\*[0.5ex]")
    layout = "".join("r" if n else "l" for n in numeric)
    opening += [rf"\begin{{tabular}}{{{layout}}}", r"\hline", _row(columns), r"\hline"]
    closing = [r"\hline", r"\end{tabular}", r"\end{center}"]
    pieces = (body[start : start + _ROWS] for start in range(0, len(body) or 1, _ROWS))
    return "\n".join(line for piece in pieces for line in (*opening, *piece, *closing))


def _row(cells: list[str], strong: bool = False) -> str:
    return " & ".join(_text(cell, strong) for cell in cells) + r" \\"


def _text(text: str, strong: bool = False) -> str:
    escaped = text.translate(_ESCAPES).replace("--", "-{}-")
    return rf"\textbf{{{escaped}}}" if strong and text else escaped
