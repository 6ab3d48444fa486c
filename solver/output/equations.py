"""An equation as text or LaTeX. This imports sympy, so a writer loads it only when it has one."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import sympy
from sympy.printing.latex import LatexPrinter
from sympy.printing.precedence import PRECEDENCE

from solver.output.document import Math

Expr = Any  # sympy has no type information
LATEX_NAMES = {sympy.Symbol(name): rf"\mathit{{{name}}}" for name in ("faces", "rolls", "bonus")}


_BRACED_PIECES = 16  # more of them, or longer ones, would run off a page
_BRACED_LENGTH = 110


@contextmanager
def any_length() -> Iterator[None]:
    """sympy prints numbers with `str`, which Python refuses for more than 4,300 digits."""
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.set_int_max_str_digits(limit)


@any_length()
def as_text(expression: Expr) -> str:
    return str(expression)


@any_length()
def as_latex(expression: Expr) -> str:
    return str(Latex().doprint(expression))


class Latex(LatexPrinter):  # type: ignore[misc]
    """A fraction stands before what it multiplies, so that no power is set inside one."""

    def __init__(self) -> None:
        super().__init__({"symbol_names": LATEX_NAMES})

    def _print_Mul(self, product: Expr) -> str:
        number, rest = product.as_coeff_Mul()
        if number.q > 1 and (rest.is_Symbol or (rest.is_Pow and not rest.exp.is_negative)):
            return rf"{self._print(number)} \, {self._print(rest)}"
        return str(super()._print_Mul(product))


def pieces(expression: Expr) -> list[tuple[Expr, Expr]]:
    """Its cases, to be tried in order. A plain expression is one case, whose condition is true."""
    if isinstance(expression, sympy.Piecewise):
        return [tuple(piece) for piece in expression.args]
    return [(expression, sympy.true)]


def _condition(relation: Expr) -> str:
    return f"{as_text(relation.lhs)} {relation.rel_op} {as_text(relation.rhs)}"


def text_lines(math: Math) -> list[str]:
    """Never wrapped, so that it can be pasted into a program."""
    cases = pieces(math.expression)
    if len(cases) == 1:
        return [f"{math.name} = {as_text(math.expression)}"]
    tests = [f"if {_condition(test)}:" for _, test in cases[:-1]] + ["otherwise:"]
    width = max(map(len, tests))
    rows = (f"  {test:<{width}}  {as_text(value)}" for test, (value, _) in zip(tests, cases))
    return [f"{math.name} =", *rows]


def as_markdown(math: Math) -> str:
    """In a fence, because between `$$` signs GitHub reads backslashes and stars as Markdown."""
    return f"```math\n{_latex_name(math)} = {as_latex(math.expression)}\n```"


@any_length()
def latex_display(math: Math) -> str:
    """It needs no package, and a long formula breaks across lines and pages."""
    name, latex = _latex_name(math), _Breakable().doprint
    *cases, (last, _) = pieces(math.expression)
    rows = [(latex(value), rf"\mbox{{if }} {latex(test)}") for value, test in cases]
    rows.append((latex(last), r"\mbox{otherwise}" if cases else ""))
    if 1 < len(rows) <= _BRACED_PIECES and max(len(value) for value, _ in rows) <= _BRACED_LENGTH:
        body = " \\\\[2ex]\n".join(rf"\displaystyle {value} & {test}" for value, test in rows)
        return (
            f"\\[ {name} = \\left\\{{ \\begin{{array}}{{ll}}\n{body}\n\\end{{array}} \\right. \\]"
        )
    lines = (
        rf"$\displaystyle {name} = {value}$" + rf" \quad ${test}$" * bool(test)
        for value, test in rows
    )
    opening = r"\begin{flushleft}\lineskiplimit=1ex \lineskip=1ex"
    return "\n".join([opening, "\n\n".join(lines), r"\end{flushleft}"])


def _latex_name(math: Math) -> str:
    name, _, variables = math.name.removesuffix(")").partition("(")
    italic = (LATEX_NAMES.get(sympy.Symbol(v), v) for v in variables.split(", "))
    return r"\mathrm{" + name.replace(" ", r"\ ") + f"}}({', '.join(italic)})"


class _Breakable(Latex):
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
