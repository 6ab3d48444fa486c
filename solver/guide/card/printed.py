"""A card on paper, the size of a bank card: as a PDF, or as a page for a browser to print.

All lengths are in points.
"""

from collections.abc import Sequence
from functools import cache
from html import escape
from textwrap import shorten
from typing import NamedTuple

from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import FancyBboxPatch
from matplotlib.textpath import text_to_path

from solver.plots.draw import own_style, saved
from solver.plots.panels import BLUE, GREY, INK, QUIET

_MM = 72 / 25.4
WIDTH, HEIGHT, _CORNER = 85.6 * _MM, 53.98 * _MM, 3.18 * _MM  # the ID-1 size of ISO/IEC 7810
_MARGIN = 3 * _MM
_TITLE = "Ship, Captain, Crew: the cargo dice"
_FONT = "DejaVu Sans"  # it comes with matplotlib, and is wider than a browser's Arial or Helvetica
_LINE, _GAP, _INDENT = 1.17, 0.3, 0.9  # as multiples of the type size
_TITLE_SIZE, _LARGEST_SIZE, _LARGEST_NOTE = 9.0, 8.5, 5.5
_TOP = _MARGIN + _TITLE_SIZE * (_LINE + _GAP)  # of the rules
_LONGEST_GAME = 300  # characters; a payout can list any number of scores


class _Layout(NamedTuple):
    """The rules and the note on the game, broken into lines, and the type size of each."""

    rules: list[list[str]]
    size: float
    note: list[str]
    note_size: float


@own_style()
def _fitted(rules: Sequence[str], game: str) -> _Layout:
    """The layout in the largest type that fits."""
    size, width = _LARGEST_SIZE, WIDTH - 2 * _MARGIN
    while True:
        wrapped = [_wrapped(rule, width / size - _INDENT) for rule in rules]
        note_size = min(_LARGEST_NOTE, 0.8 * size)
        note = _wrapped(shorten(game, _LONGEST_GAME, placeholder=" ..."), width / note_size)
        height = size * sum(_LINE * len(lines) + _GAP for lines in wrapped)
        if _TOP + height + note_size * _LINE * len(note) <= HEIGHT - _MARGIN:
            return _Layout(wrapped, size, note, note_size)
        size *= 0.98


def _wrapped(text: str, room: float) -> list[str]:
    """The text in lines that are at most `room` times the type size wide."""
    lines: list[str] = []
    for word in text.split():
        if lines and _width(f"{lines[-1]} {word}") <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


@cache
def _width(text: str) -> float:
    font = FontProperties(family=_FONT, size=1)
    return text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]


def as_pdf(rules: Sequence[str], game: str) -> bytes:
    """One page of the card's own size, with an outline to cut along."""
    return saved(figure(rules, game), "pdf", {"Title": _TITLE})


@own_style()
def figure(rules: Sequence[str], game: str) -> Figure:
    layout = _fitted(rules, game)
    page = Figure((WIDTH / 72, HEIGHT / 72))
    axes = page.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(HEIGHT, 0))
    axes.set_axis_off()
    corners = f"round, pad=0, rounding_size={_CORNER}"
    outline = FancyBboxPatch((0.3, 0.3), WIDTH - 0.6, HEIGHT - 0.6, corners, fill=False)
    axes.add_patch(outline).set(edgecolor=GREY, linewidth=0.4)

    def write(lines: Sequence[str], left: float, top: float, size: float, colour: str) -> None:
        for number, line in enumerate(lines):
            baseline = top + size * (0.9 + _LINE * number)
            axes.text(left, baseline, line, size=size, color=colour, family=_FONT)

    axes.text(_MARGIN, _MARGIN + 0.9 * _TITLE_SIZE, _TITLE, size=_TITLE_SIZE, weight="bold", c=BLUE)
    top, size = _TOP, layout.size
    for lines in layout.rules:
        write(["\N{BULLET}"], _MARGIN, top, size, BLUE)
        write(lines, _MARGIN + _INDENT * size, top, size, INK)
        top += size * (_LINE * len(lines) + _GAP)
    top = HEIGHT - _MARGIN - layout.note_size * _LINE * len(layout.note)
    write(layout.note, _MARGIN, top, layout.note_size, QUIET)
    return page


def as_html(rules: Sequence[str], game: str) -> str:
    """A whole page with the card on it, and an outline to cut along."""
    layout = _fitted(rules, game)
    items = "\n".join(f"<li>{escape(rule)}</li>" for rule in rules)
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{_TITLE}</title>
<style>
.card {{
  box-sizing: border-box; width: {WIDTH / _MM:g}mm; height: {HEIGHT / _MM:g}mm;
  display: flex; flex-direction: column; padding: {_MARGIN:.2f}pt;
  outline: 0.4pt solid {GREY}; border-radius: {_CORNER:.2f}pt; background: white;
  color: {INK}; font: {layout.size:.2f}pt/{_LINE} "{_FONT}", Arial, Helvetica, sans-serif;
  text-rendering: geometricPrecision; -webkit-text-size-adjust: none;
}}
.card h1 {{ margin: 0 0 {_GAP}em; color: {BLUE}; font-size: {_TITLE_SIZE}pt }}
.card ul {{ margin: 0; padding-left: {_INDENT}em; list-style: "\\2022  " }}
.card li {{ margin-bottom: {_GAP}em }}
.card li::marker {{ color: {BLUE} }}
.card p {{ margin: auto 0 0; color: {QUIET}; font-size: {layout.note_size:.2f}pt }}
</style>
<main class="card">
<h1>{_TITLE}</h1>
<ul>
{items}
</ul>
<p>{escape(" ".join(layout.note))}</p>
</main>
</html>
"""
