"""An equation as text, Markdown, LaTeX or HTML.

An expression may be in pieces: cases with conditions, of which the first that holds applies.
This module imports sympy, so a writer loads it only when it meets an equation.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from threading import RLock
from typing import Any

import sympy
from sympy.printing.latex import LatexPrinter
from sympy.printing.mathml import mathml
from sympy.printing.precedence import PRECEDENCE

from solver.output.document import Math

Expr = Any  # sympy has no type information

_PRINTING = RLock()  # the limit on digits is the whole program's, so threads take turns with it


@contextmanager
def _any_length() -> Iterator[None]:
    """Lift Python's limit of 4,300 digits on `str(number)`, with which sympy prints numbers."""
    with _PRINTING:
        limit = sys.get_int_max_str_digits()
        sys.set_int_max_str_digits(0)
        try:
            yield
        finally:
            sys.set_int_max_str_digits(limit)


def pieces(expression: Expr) -> list[tuple[Expr, Expr]]:
    """Each case as a value and its condition. A plain expression is one case that always holds."""
    if isinstance(expression, sympy.Piecewise):
        return [tuple(piece) for piece in expression.args]
    return [(expression, sympy.true)]


# Text


@_any_length()
def as_text(expression: Expr) -> str:
    return str(expression)


def text_lines(math: Math) -> list[str]:
    """An equation with a line for each case, never wrapped, so that a program can read it."""
    left, cases = f"{math.name}({', '.join(math.variables)}) =", pieces(math.expression)
    if len(cases) == 1:
        return [f"{left} {as_text(math.expression)}"]
    tests = [f"if {as_text(t.lhs)} {t.rel_op} {as_text(t.rhs)}:" for _, t in cases[:-1]]
    tests.append("otherwise:")
    width = max(map(len, tests))
    return [left, *(f"  {t:<{width}}  {as_text(value)}" for t, (value, _) in zip(tests, cases))]


# LaTeX, and Markdown, which embeds it

_LATEX_WORDS = {name: rf"\mathit{{{name}}}" for name in ("faces", "rolls", "bonus")}
_SYMBOLS = {sympy.Symbol(word): latex for word, latex in _LATEX_WORDS.items()}
_SETTINGS = {"symbol_names": _SYMBOLS, "mul_symbol": r"\,"}


@_any_length()
def as_latex(expression: Expr) -> str:
    return str(LatexPrinter(_SETTINGS).doprint(expression))


def as_markdown(math: Math) -> str:
    """An equation in a fence. Between `$$` signs GitHub reads backslashes and stars as Markdown."""
    return f"```math\n{_latex_left_side(math)} = {as_latex(math.expression)}\n```"


@_any_length()
def latex_display(math: Math) -> str:
    """An equation for a LaTeX document. It needs no package, and breaks across lines and pages."""
    left, latex = _latex_left_side(math), _BreakableLatex(_SETTINGS).doprint
    *cases, (last, _) = pieces(math.expression)
    rows = [(value, rf" \quad if ${latex(test)}$") for value, test in cases]
    rows.append((last, r" \quad otherwise" if cases else ""))
    lines = (rf"$\displaystyle {left} = {latex(value)}${test}" for value, test in rows)
    opening = r"\begin{flushleft}\lineskiplimit=1ex \lineskip=1ex"
    return "\n".join([opening, "\n\n".join(lines), r"\end{flushleft}"])


def _latex_left_side(math: Math) -> str:
    upright = math.name.replace(" ", r"\ ")
    return rf"\mathrm{{{upright}}}({', '.join(_LATEX_WORDS.get(v, v) for v in math.variables)})"


class _BreakableLatex(LatexPrinter):  # type: ignore[misc]
    """TeX breaks no line inside a fraction or between sized brackets, so long sums get neither."""

    def _print_Mul(self, product: Expr) -> str:
        long = [factor for factor in product.args if _is_long_sum(factor.as_base_exp()[0])]
        if not long:
            return str(super()._print_Mul(product))
        short = sympy.Mul(*(factor for factor in product.args if factor not in long))
        front = [self.parenthesize(short, PRECEDENCE["Mul"], strict=True)] if short != 1 else []
        long.sort(key=lambda factor: bool(factor.as_base_exp()[1].is_negative))
        return " ".join([*front, *map(self._bracketed, long)])

    def _print_Pow(self, power: Expr) -> str:
        if _is_long_sum(power.base):
            return self._bracketed(power)
        return str(super()._print_Pow(power))

    def _bracketed(self, factor: Expr) -> str:
        base, power = factor.as_base_exp()
        raised = "" if power == 1 else f"^{{{self._print(power)}}}"
        return rf"\Bigl({self._print(base)}\Bigr){raised}"


def _is_long_sum(expression: Expr) -> bool:
    return bool(expression.is_Add) and len(expression.args) > 2


# HTML, as MathML, which browsers and notebooks set by themselves


@_any_length()
def as_html(math: Math) -> str:
    """An equation with a line for each case."""
    left = f"<mtext>{escape(math.name)}({', '.join(math.variables)})</mtext><mo>=</mo>"
    *cases, (last, _) = pieces(math.expression)
    rows = [(value, f"<mtext>&#8195;if&#160;</mtext>{_mathml(test)}") for value, test in cases]
    rows.append((last, "<mtext>&#8195;otherwise</mtext>" if cases else ""))
    line = '<div style="overflow-x:auto;padding:.5em 0"><math displaystyle="true">{}</math></div>'
    return "\n".join(line.format(left + _mathml(value) + test) for value, test in rows)


def _mathml(expression: Expr) -> str:
    """Without a dot between them, the digits of two factors would run together."""
    source: str = mathml(expression, printer="presentation", mul_symbol="dot")
    return source.replace("<mo>-</mo>", "<mo>&#8722;</mo>")
