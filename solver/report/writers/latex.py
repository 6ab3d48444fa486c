"""A LaTeX fragment that fits the article class. It needs no package, but graphicx for a figure."""

from solver.report.document import (
    Block,
    Bullet,
    Bullets,
    Document,
    Figure,
    Heading,
    Line,
    Math,
    Paragraph,
)
from solver.report.notation import Notation
from solver.report.writers.latex_table import table
from solver.report.writers.latex_text import escaped, paragraph

_SHORT_HEADING = 40  # characters that are sure to fit one line


def write(document: Document, notation: Notation) -> str:
    has_figures = any(isinstance(block, Figure) for block in document.blocks)
    needs = [r"% The figures need \usepackage{graphicx}."] * has_figures
    return "\n\n".join([*needs, *(_block(block, notation) for block in document.blocks)]) + "\n"


def _block(block: Block, notation: Notation) -> str:
    if isinstance(block, Heading):
        heading = rf"\{'sub' * min(block.level - 1, 2)}section*{{{escaped(block.text)}}}"
        return f"{{\\raggedright\n{heading}\n}}" if len(block.text) > _SHORT_HEADING else heading
    if isinstance(block, Paragraph):
        return paragraph(notation.sentence(block), block.tone == "strong")
    if isinstance(block, Line):
        lines = "\\par\n".join(escaped(line, quotes=False) for line in block.text.splitlines())
        return rf"\begin{{flushleft}}\small\ttfamily {lines}\end{{flushleft}}"
    if isinstance(block, Math):
        from solver.report.equations import as_latex

        return as_latex(block)
    if isinstance(block, Figure):
        return rf"\noindent\includegraphics[width=\linewidth]{{{block.path}}}"
    if isinstance(block, Bullets):
        items = (rf"\item {_lead(item)}{escaped(item.rest)}" for item in block.items)
        return "\n".join([r"\begin{itemize}\raggedright", *items, r"\end{itemize}"])
    return table(block, notation)


def _lead(item: Bullet) -> str:
    if not item.address:
        return escaped(item.lead, strong=True)
    return rf"{escaped(item.lead)} (\texttt{{{escaped(item.address)}}})"
