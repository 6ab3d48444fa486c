"""A LaTeX fragment that fits the article class. It needs no package, but graphicx for a figure.

Plain LaTeX lets a table run off the page. So a cell with a long fraction moves to a note below,
other cells wrap, and a table that is still too wide or too long becomes several.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from textwrap import wrap

from solver.output import document as doc
from solver.output.notation import Notation

_LINE, _PAGE = 68, 40  # the characters across a table that fit a page, and its lines
_PADDING = 2  # characters around each column
_LONGEST_WORD = 32  # characters, so that any two columns fit


def write(document: doc.Document, notation: Notation) -> str:
    has_figures = any(isinstance(block, doc.Figure) for block in document.blocks)
    needs = [r"% The figures need \usepackage{graphicx}."] if has_figures else []
    blocks = [_block(block, notation) for block in document.blocks]
    if any(map(_BEYOND_PDFLATEX.search, blocks)):
        needs.append(
            "% pdflatex spells some names in plain Latin letters. XeLaTeX and LuaLaTeX do not."
        )
    return "\n\n".join([*needs, *blocks]) + "\n"


def _block(block: doc.Block, notation: Notation) -> str:
    match block:
        case doc.Heading(text, level):
            return rf"{{\raggedright\{'sub' * min(level - 1, 2)}section*{{{_escaped(text)}}}}}"
        case doc.Paragraph():
            return _paragraph(notation.sentence(block), block.tone == "strong")
        case doc.Line(text):
            lines = "\\par\n".join(_escaped(line, quotes=False) for line in text.splitlines())
            return rf"\begin{{flushleft}}\small\ttfamily {lines}\end{{flushleft}}"
        case doc.Math():
            from solver.output.equations import latex_display

            return latex_display(block)
        case doc.Figure(path):
            size = r"width=\linewidth,height=0.45\textheight,keepaspectratio"
            return rf"\noindent\includegraphics[{size}]{{{path}}}"
        case doc.Bullets(items):
            entries = (rf"\item {_lead(item)}{_escaped(item.rest)}" for item in items)
            return "\n".join([r"\begin{itemize}\raggedright", *entries, r"\end{itemize}"])
    return _table(block, notation)


def _lead(item: doc.Bullet) -> str:
    if not item.address:
        return _escaped(item.lead, strong=True)
    return rf"{_escaped(item.lead)} (\texttt{{{_escaped(item.address)}}})"


# Text

_BREAK = "\0"  # marks a place where a long word may break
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
        _BREAK: r"\allowbreak{}",
    }
)
# All but the letters that pdflatex can set with no package: Latin ones with the usual accents.
_BEYOND_PDFLATEX = re.compile(
    "[^\0-\x7f\xc0-\xcf\xd1-\xd6\xd8-\xdd\xdf-\xef\xf1-\xf6\xf8-\xfd\xff"
    "\u0100-\u0103\u0106-\u010f\u0112-\u0117\u011a-\u0125\u0128-\u012d\u0130\u0131"
    "\u0139-\u013e\u0141-\u0148\u014c-\u0165\u0168-\u0171\u0174-\u017e"
    "\u2013\u2014\u2018\u2019\u201c\u201d]+"
)


def _escaped(text: str, strong: bool = False, quotes: bool = True) -> str:
    """Text as LaTeX source that prints just that. With `quotes`, pairs of quotes are curled."""
    text = re.sub(r"\S{41,}", lambda word: _BREAK.join(wrap(word[0], 10)), text)
    text = text.translate(_ESCAPES).replace("--", "-{}-")
    text = _BEYOND_PDFLATEX.sub(_for_each_engine, text)
    if quotes:
        text = re.sub(r'"([^"]*)"', r"``\1''", text)
    return rf"\textbf{{{text}}}" if strong and text else text


def _for_each_engine(letters: re.Match[str]) -> str:
    """Letters as they are for XeLaTeX and LuaLaTeX, and in Latin ones for pdflatex: Ivan, Li."""
    from anyascii import anyascii

    latin = anyascii(letters[0]).translate(_ESCAPES)
    return rf"\ifdefined\Umathcode{{}}{letters[0]}\else{{}}{latin}\fi{{}}"


def _paragraph(text: str, strong: bool = False) -> str:
    return rf"{{\raggedright {_escaped(text, strong)}\par}}\smallskip"


# Tables


def _table(table: doc.Table, notation: Notation) -> str:
    headings, rows, numeric = notation.grid(table)
    notes: list[str] = []
    for row in rows:
        for n, text in enumerate(row):
            if any(len(word) > _LONGEST_WORD for word in text.split()):
                notes.append(f"Note {len(notes) + 1}: {text}")
                rounded = text.split()[0]  # the fraction follows it
                row[n] = f"{rounded if len(rounded) <= _LONGEST_WORD else ''} (note {len(notes)})"
    cells, tabulars = [headings, *rows], list[str]()
    for widths in _fitted(list(zip(*cells))):
        marked = (n - 1 in table.marked for n in range(len(cells)))
        heading, *body = (_row(row, widths, strong) for row, strong in zip(cells, marked))
        alignment = "".join("r" if numeric[n] else "l" for n in widths)
        caption = [_escaped(table.caption, strong=True) + r"\\*[0.5ex]"] if table.caption else []
        top = [r"\begin{center}\small", *caption, rf"\begin{{tabular}}{{{alignment}}}", r"\hline"]
        bottom = [r"\hline", r"\end{tabular}", r"\end{center}"]
        pages: list[list[str]] = [[]]
        for lines in body:
            if pages[-1] and len(heading + pages[-1] + lines) > _PAGE:
                pages.append([])
            pages[-1] += lines
        for page in pages:
            tabulars += [*top, *heading, r"\hline", *page, *bottom]
    return "\n".join([*tabulars, *map(_paragraph, notes)])


def _fitted(columns: Sequence[Sequence[str]]) -> Iterator[dict[int, int]]:
    """Sets of columns that fit a line, each with the first column: their widths, by their index."""
    words = ([len(word) for cell in column for word in cell.split()] for column in columns)
    narrowest = [min(max(lengths, default=1), _LONGEST_WORD) for lengths in words]
    parts = [[0]]
    for n in range(1, len(columns)):
        if sum(narrowest[each] + _PADDING for each in [*parts[-1], n]) > _LINE:
            parts.append([0])
        parts[-1].append(n)
    for part in parts:
        widths = {n: max(1, *map(len, columns[n])) for n in part}
        while sum(widths.values()) + _PADDING * len(part) > _LINE:
            widths[max(part, key=lambda n: widths[n] - narrowest[n])] -= 1
        yield widths


def _row(cells: Sequence[str], widths: dict[int, int], strong: bool) -> list[str]:
    """The lines of a row, whose cells wrap at their `widths`."""
    wrapped = (wrap(cells[n], width, break_on_hyphens=False) or [""] for n, width in widths.items())
    lines = zip_longest(*wrapped, fillvalue="")
    return [" & ".join(_escaped(text, strong) for text in line) + r" \\" for line in lines]
